//! OpenSudoku's cell lists: `version: N`, then for each cell its value, its notes and whether it
//! can be edited, each with a bar after it. Later versions have more kinds of note.

use crate::grid::{Grid, Shape};
use crate::read::decode::context::Context;
use crate::read::record::Record;

/// Nothing if the data is not such a list. `at` is where it stands.
pub fn read(cx: &Context<'_>, data: &[u8], at: &[u8]) -> Option<Record> {
    let version = data.trim_ascii().strip_prefix(b"version:").filter(|rest| rest.contains(&b'|'))?.trim_ascii_start();
    let list = version[version.iter().take_while(|digit| digit.is_ascii_digit()).count()..].trim_ascii();
    let parts: Vec<&[u8]> = list.strip_suffix(b"|").unwrap_or(list).split(|&bar| bar == b'|').collect();
    let cell = |parts: &[&[u8]]| match *parts {
        [&[value @ b'0'..=b'9'], .., &[editable @ (b'0' | b'1')]] => Some((value - b'0', editable == b'1')),
        _ => None,
    };
    let cells: Option<Vec<(u8, bool)>> = parts.chunks((parts.len() / 81).max(1)).map(cell).collect();
    let Some(cells) = cells.filter(|cells| cells.len() == 81) else {
        return Some(cx.refusal(at, "this OpenSudoku game does not list 81 cells"));
    };
    let givens: Vec<u8> = cells.iter().map(|&(value, is_editable)| if is_editable { 0 } else { value }).collect();
    let mut record = cx.record(at, Ok(Grid::from_checked(Shape::CLASSIC, &givens)));
    record.set_progress(&cells.iter().map(|&(value, _)| value).collect::<Vec<u8>>());
    Some(record)
}
