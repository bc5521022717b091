//! One puzzle of ISS: its shape, its regions, and the items that bear on others.

use std::collections::HashMap;

use super::item::{self, IssItem};
use crate::read::decode::apps::bars::EdgeMark;
use crate::read::decode::apps::draft::{Added, Draft, cells_by_name};
use crate::read::error::Fault;

pub struct Puzzle<'a> {
    pub draft: Draft<'a>,
    /// The boxes, or failing those the pieces of the jigsaw.
    pub regions: Vec<Vec<usize>>,
    pub has_boxes: bool,
    /// Whether a rank may be shared.
    pub allows_ties: bool,
    /// The edges that have a dot, an X or a V.
    pub marked: Vec<(EdgeMark, [usize; 2])>,
    /// The clues of which a place may have only one, by their name and place.
    pub sole_clues: HashMap<String, String>,
}

impl<'a> Puzzle<'a> {
    pub fn read(items: &[IssItem<'a>], text: &'a [u8]) -> Result<Draft<'a>, Fault<'a>> {
        let named = |name: &'static str| items.iter().filter(move |item| item.name == name);
        let size = size(named("Shape"))?;
        let draft = Draft::new(size.1, size.0, named("Shape").next().map_or(text, |shape| shape.at))?;
        let regions = if named("NoBoxes").next().is_some() { Vec::new() } else { draft.usual_boxes() };
        let allows_ties = named("FullRankTies").next_back().is_some_and(|ties| ties.arguments == ["any"]);
        let (has_boxes, marked, sole_clues) = (!regions.is_empty(), Vec::new(), HashMap::new());
        let mut puzzle = Self { draft, regions, has_boxes, allows_ties, marked, sole_clues };
        puzzle.add_jigsaws(named("Jigsaw"))?;
        for item in items {
            puzzle.draft.at = item.at;
            puzzle.add(item).map_err(|(at, cause)| match item.name.is_empty() {
                true => (at, format!("in the givens: {cause}")),
                false => (at, format!("in `{}`: {cause}", item::excerpt(&item.name).escape_debug())),
            })?;
        }
        items.iter().for_each(|item| puzzle.add_bars(&item.name));
        Ok(puzzle.draft)
    }

    /// Beside boxes, the pieces are only further houses.
    fn add_jigsaws<'b>(&mut self, jigsaws: impl Iterator<Item = &'b IssItem<'a>>) -> Added<'a>
    where
        'a: 'b,
    {
        let (size, mut pieces) = (self.draft.size(), Vec::new());
        for jigsaw in jigsaws {
            self.draft.at = jigsaw.at;
            let map = jigsaw.arguments.last().map_or("", AsRef::as_ref);
            if map.chars().count() != size * size {
                return Err(self.draft.fault(format!("in `Jigsaw`: its map must have {} cells", size * size)));
            }
            // One group of another size holds the cells that are in no piece.
            let (own, others): (Vec<_>, Vec<_>) =
                cells_by_name(map.chars().enumerate()).into_iter().partition(|cells| cells.len() == size);
            if others.len() > 1 {
                return Err(self.draft.fault(format!("in `Jigsaw`: each piece must have {size} cells")));
            }
            pieces.extend(own);
        }
        if self.has_boxes {
            return pieces.iter().try_for_each(|piece| self.draft.add("house", &[], piece));
        }
        self.regions = pieces;
        self.draft.replace_boxes(&self.regions)
    }

    /// No dot lifts `AntiConsecutive`, and only an X or a V lifts `StrictXV`.
    fn add_bars(&mut self, name: &str) {
        let (bars, lifted_by): (&[(EdgeMark, u32)], &[EdgeMark]) = match name {
            "AntiConsecutive" => (&[(EdgeMark::Difference, 1)], &[]),
            "StrictKropki" => {
                (&[(EdgeMark::Difference, 1), (EdgeMark::Ratio, 2)], &[EdgeMark::Difference, EdgeMark::Ratio])
            }
            "StrictXV" => (&[(EdgeMark::Sum, 5), (EdgeMark::Sum, 10)], &[EdgeMark::Sum]),
            _ => return,
        };
        let mut edges = self.draft.edges();
        edges.retain(|&edge| lifted_by.iter().all(|&mark| !self.marked.contains(&(mark, edge))));
        bars.iter().for_each(|&(mark, number)| self.draft.bars.add(mark, number, edges.iter().copied()));
    }
}

/// The rows and the columns.
fn size<'a: 'b, 'b>(shapes: impl Iterator<Item = &'b IssItem<'a>>) -> Result<(usize, usize), Fault<'a>> {
    let mut known = None;
    for IssItem { arguments, at, .. } in shapes {
        let fault = |cause: &str| (*at, format!("in `Shape`: {cause}"));
        let sides = arguments.first().and_then(|sides| sides.split_once('x'));
        let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
        let (rows, columns): (usize, usize) = sides.ok_or_else(|| fault("a size such as `6x6` is needed"))?;
        let usual = [String::new(), rows.to_string(), format!("1-{rows}"), "Sudoku".to_owned()];
        if let Some(other) = arguments[1..].iter().find(|word| usual.iter().all(|own| own != *word)) {
            let other = item::excerpt(other);
            return Err(fault(&format!("`{}` is not read; a Sudoku has the digits 1 to {rows}", other.escape_debug())));
        } else if known.replace((rows, columns)).is_some_and(|known| known != (rows, columns)) {
            return Err(fault("the grid has another size already"));
        }
    }
    Ok(known.unwrap_or((9, 9)))
}
