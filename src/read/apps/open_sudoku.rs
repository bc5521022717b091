//! OpenSudoku's cell lists: `version: N`, then for each cell its value, its notes and whether it
//! can be edited, each with a bar after it. Later versions have more kinds of note.

use crate::grid::{Grid, Shape};
use crate::read::context::Context;
use crate::read::field::Value;
use crate::read::record::Record;

/// Nothing if the data is not such a list.
pub fn read(cx: &Context<'_>, data: &Value<'_>) -> Option<Record> {
    let version = data.text.trim_ascii().strip_prefix(b"version:")?.trim_ascii_start();
    let list = version[version.iter().take_while(|digit| digit.is_ascii_digit()).count()..].trim_ascii();
    let parts: Vec<&[u8]> = list.strip_suffix(b"|").unwrap_or(list).split(|&bar| bar == b'|').collect::<Vec<_>>();
    let cell = |parts: &[&[u8]]| match *parts {
        [&[value @ b'0'..=b'9'], .., &[editable @ (b'0' | b'1')]] => Some((value - b'0', editable == b'1')),
        _ => None,
    };
    let cells = parts
        .chunks((parts.len() / 81).max(1))
        .map(cell)
        .collect::<Option<Vec<(u8, bool)>>>()
        .filter(|cells| cells.len() == 81);
    let Some(cells) = cells else {
        return Some(Record::unreadable(cx.error(data.offset, "this OpenSudoku game does not list 81 cells")));
    };
    let givens: Vec<u8> =
        cells.iter().map(|&(value, is_editable)| if is_editable { 0 } else { value }).collect::<Vec<_>>();
    let mut record = cx.record(data.offset, Ok(Grid::from_checked(Shape::CLASSIC, &givens)));
    record.set_progress(&cells.iter().map(|&(value, _)| value).collect::<Vec<_>>());
    Some(record)
}
