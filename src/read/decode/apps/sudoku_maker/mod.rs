//! The JSON of SudokuMaker, which its files hold and its links pack.

mod constraints;
mod dots;
mod lines;
mod places;

use self::constraints::Constraints;
use super::draft::Draft;
use super::values::JsonValues;
use crate::read::decode::context::Context;
use crate::read::error::Fault;
use crate::read::record::Record;
use crate::read::rules::titles;
use crate::read::syntax::json::Json;

/// A later version may give a field another meaning.
const NEWEST_VERSION: (u32, u32) = (1, 6);

const IN_PROSE: &str = "its `comment` is not read, and may state rules that its constraints do not";

pub fn is_document(root: Json<'_>) -> bool {
    root.member(&["formatVersion"]).is_some() && root.member(&["puzzle", "sudoku"]).is_some_and(Json::is_object)
}

pub fn read<'a>(cx: &Context<'_>, root: Json<'a>) -> Result<Record, Fault<'a>> {
    let (version, puzzle) = (version(root)?, root.member(&["puzzle", "sudoku"]).unwrap_or(Json::NULL));
    let mut draft = empty_grid(puzzle)?;
    let cells = puzzle.items_of("cells")?;
    if cells.len() > draft.givens.len() {
        return Err(puzzle.fault(format!("it has {} cells, and its grid {}", cells.len(), draft.givens.len())));
    }
    for (index, cell) in cells.into_iter().enumerate() {
        draft.at = cell.raw;
        let Some(value) = cell.set_member("value").filter(|value| value.raw != b"0" || version > (1, 0)) else {
            continue;
        };
        // A value that is no given is the setter's entry, and often part of the solution.
        draft.progress[index] = draft.digit(value.count()?)?;
        draft.givens[index] = if cell.flag_or("given", false) { draft.progress[index] } else { 0 };
    }
    let mut draft = Constraints::read(draft, puzzle, version == (1, 0))?;
    let comment = puzzle.text_of("comment");
    if !titles::is_classic_prose(&comment) {
        draft.doubt(IN_PROSE);
    }
    draft.add_fact("title", puzzle.text_of("name"));
    draft.add_fact("author", puzzle.text_of("author"));
    draft.add_fact("ruleset", comment);
    let solution = (draft.has_doubt() && !draft.progress.contains(&0)).then(|| draft.progress.clone());
    draft.finish(cx, root.raw, solution.as_deref())
}

fn version(root: Json<'_>) -> Result<(u32, u32), Fault<'_>> {
    let (written, text) = (root.needed("formatVersion")?, root.text_of("formatVersion"));
    let mut numbers = text.split('.').map(|number| number.parse().ok());
    let version = numbers.next().flatten().zip(numbers.next().flatten()).filter(|&version| version <= NEWEST_VERSION);
    let (major, minor) = NEWEST_VERSION;
    version.ok_or_else(|| {
        written.fault(format!(
            "SudokuMaker's format `{}` is not read; {major}.{minor} is the newest that is",
            written.excerpt().escape_debug()
        ))
    })
}

fn empty_grid(puzzle: Json<'_>) -> Result<Draft<'_>, Fault<'_>> {
    let number = |name: &str, usual: u32| puzzle.count_or(name, usual).map(|number| number as usize);
    match puzzle.text_of("type").as_str() {
        "" | "sudoku" => Draft::new(number("size", 9)?, number("size", 9)?, puzzle.raw),
        "custom" => {
            let draft = Draft::new(number("width", 9)?, number("height", 9)?, puzzle.raw)?;
            // The highest digit is 9 unless it is named, whatever the width.
            let (lowest, highest, size) = (number("minDigit", 1)?, number("maxDigit", 9)?, draft.size());
            match (lowest, highest) == (1, size) {
                true => Ok(draft),
                false => Err(puzzle.fault(format!(
                    "its digits are {lowest} to {highest}, and those of a {size}x{size} Sudoku 1 to {size}"
                ))),
            }
        }
        _ => {
            Err(puzzle
                .fault(format!("a puzzle of type `{}` is not read", puzzle.needed("type")?.excerpt().escape_debug())))
        }
    }
}
