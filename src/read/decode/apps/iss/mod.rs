//! The text of Interactive Sudoku Solver (ISS): `.Shape~6x6.Cage~7~R1C1~R1C2.~R2C3_5`.

mod constraints;
mod item;
mod puzzle;
mod wrapped_link;

use std::collections::{HashMap, HashSet};

use self::item::IssItem;
use self::puzzle::Puzzle;
pub use self::wrapped_link::WRAPPED_LINK;
use super::text_form::TextForm;
use crate::read::decode::context::Context;
use crate::read::record::Record;
use crate::read::syntax::programs;

pub const TEXT: TextForm = TextForm {
    starts: programs::is_iss,
    goes_on: |line| programs::is_iss(line) || programs::continues_iss(line),
    read,
};

/// Two parts of a text whose cages share more cells are two killer puzzles.
const MOST_SHARED_CELLS: usize = 16;

/// Text that is known to be one puzzle, such as a link's.
pub fn read_one(cx: &Context<'_>, text: &[u8]) -> Record {
    let read = item::all(text).and_then(|items| Puzzle::read(&items, text)?.finish(cx, text, None));
    read.unwrap_or_else(|(at, cause)| cx.refusal(at, cause))
}

/// ISS takes all lines for one puzzle. Where they cannot be one, they are a list with a puzzle in each paragraph, or
/// else on each line.
fn read(cx: &Context<'_>, text: &[u8], records: &mut Vec<Record>) {
    let lines: Vec<&[u8]> = text.split_inclusive(|byte| b"\r\n".contains(byte)).collect();
    if lines.len() == 1 || !are_several(&lines) {
        return records.push(read_one(cx, text));
    }
    let paragraphs = paragraphs(text);
    let is_one = |paragraph: &&[u8]| !are_several(&paragraph.split(|&byte| byte == b'\n').collect::<Vec<&[u8]>>());
    let parts = if paragraphs.len() > 1 && paragraphs.iter().all(is_one) { paragraphs } else { lines };
    let parts = parts.into_iter().filter(|part| item::all(part).map_or(true, |items| !items.is_empty()));
    // A list of lines that each say one thing is one puzzle with a slip in it.
    if parts.clone().all(|part| item::all(part).is_ok_and(|items| items.len() > 1 || items[0].name.is_empty())) {
        records.extend(parts.map(|part| read_one(cx, part.trim_ascii())));
    } else {
        records.push(cx.refusal(text, SEVERAL));
    }
}

const SEVERAL: &str = "these lines of ISS give one cell two digits or two cages, or the grid two shapes; if they are \
    several puzzles, put each on a line of its own or a blank line between them";

fn paragraphs(text: &[u8]) -> Vec<&[u8]> {
    let (mut paragraphs, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        end += line.len();
        if line.trim_ascii().is_empty() || end == text.len() {
            paragraphs.push(&text[start..end]);
            start = end;
        }
    }
    paragraphs
}

/// Whether two of the lines each have a shape, differ in a given, or have cages on many of the same cells.
fn are_several(lines: &[&[u8]]) -> bool {
    let (mut has_shape, mut givens, mut caged) = (false, HashMap::new(), HashSet::new());
    lines.iter().filter_map(|line| item::all(line).ok()).any(|items| {
        let words = |name: &'static str| {
            let named = items.iter().filter(move |item| item.name == name);
            named.flat_map(|item| &item.arguments).map(|word| word.to_ascii_lowercase())
        };
        let single =
            words("").filter_map(|word| word.split_once('_').map(|(cell, digit)| (cell.to_owned(), digit.to_owned())));
        let own_givens: Vec<(String, String)> = single.filter(|(_, digit)| !digit.contains('_')).collect();
        let own_cells: HashSet<String> = words("Cage").filter(|word| word.starts_with('r')).collect();
        let own_shape = items.iter().any(|item: &IssItem<'_>| item.name == "Shape");
        let is_another = has_shape && own_shape
            || own_givens.iter().any(|(cell, digit)| givens.get(cell).is_some_and(|known| known != digit))
            || own_cells.intersection(&caged).count() > MOST_SHARED_CELLS;
        has_shape |= own_shape;
        givens.extend(own_givens);
        caged.extend(own_cells);
        is_another
    })
}
