//! SudokuPad's cages, which may be killer cages, houses, fog or mere outlines.

use super::area::{GridArea, positions};
use crate::read::decode::apps::draft::{Draft, has_repeats};
use crate::read::decode::apps::values::JsonValues;
use crate::read::error::Fault;
use crate::read::syntax::json::Json;

const FOG: [&str; 2] = ["FOW", "FOGLIGHT"];

const DRAWN: &str = "it has `cages` that are not marked `unique`, which are only drawn and may stand for any rule";
const LABELLED: &str = "a cage has a label that is not read as its sum";

/// Returns the cells of the cages that are houses. Those that are a row, a column or a region add no rule.
pub fn add<'a>(
    draft: &mut Draft<'a>,
    root: Json<'a>,
    area: &GridArea,
    regions: &[Vec<usize>],
    solution: Option<&[u8]>,
) -> Result<Vec<Vec<usize>>, Fault<'a>> {
    let (usual, mut houses): (Vec<Vec<usize>>, _) = (area.lines().chain(regions.iter().cloned()).collect(), Vec::new());
    for cage in root.items_of("cages")? {
        let label = cage.text_of("value");
        let Some(cells) = cage.set_member("cells").filter(|_| !FOG.contains(&label.as_str())) else { continue };
        let Some(cells) = area.cells(&positions(cells)?) else {
            draft.doubt(DRAWN);
            continue;
        };
        draft.at = cage.raw;
        let is_extra_region = cage.text_of("style") == "extraregion";
        let is_house = is_extra_region
            || cage.flag_or("hidden", false)
            || ["rowcol", "disjoint"].contains(&&*cage.text_of("type"));
        let sum =
            cage.set_member("sum").or(cage.set_member("value")).and_then(|sum| sum.count().ok()).filter(|&sum| sum > 0);
        let is_unique = match cage.member(&["unique"]) {
            Some(unique) => unique.is_true(),
            // Old killer cages lack the mark, and only the solution can show that this is one.
            None => {
                draft.doubt(DRAWN);
                solution.is_some_and(|solution| is_killer_cage(&cells, sum, solution))
            }
        };
        if !is_unique {
            draft.doubt(DRAWN);
            continue;
        } else if !label.trim().is_empty() && (sum.is_none() || is_house) {
            draft.doubt(LABELLED);
        }
        match is_house {
            true if usual.contains(&cells) => {}
            true => draft.add("house", &[], &cells)?,
            false => draft.add_cage(sum, &cells)?,
        }
        houses.extend(is_house.then_some(cells));
    }
    Ok(houses)
}

fn is_killer_cage(cells: &[usize], sum: Option<u32>, solution: &[u8]) -> bool {
    let digits: Vec<usize> = cells.iter().map(|&cell| solution[cell].into()).collect();
    !digits.contains(&0) && !has_repeats(&digits) && sum == Some(digits.iter().sum::<usize>() as u32)
}
