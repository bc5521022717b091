//! KSudoku's saved games. Values run down the columns, with `_` for a blank and `b` for 1.

use crate::grid::{Grid, Shape};
use crate::read::cells;
use crate::read::context::{Context, End, Taken};
use crate::read::limits;
use crate::read::state::{Form, Mode};
use crate::read::tags::{Event, events};

/// Reads the document whose root tag ends at `start`.
pub fn read(cx: &mut Context<'_>, start: usize) -> Taken {
    let rest = &cx.text[start..cx.text.len().min(start + limits::DOCUMENT)];
    let end = memchr::memmem::find(rest, b"</ksudoku>").map(|length| length + b"</ksudoku>".len());
    if end.is_none() && rest.len() < limits::DOCUMENT {
        cx.wait_unless(End::Ended)?;
    }
    let (mut kind, mut values, mut is_in_values) = (b"unknown".to_vec(), None, false);
    for (event, span) in events(&rest[..end.unwrap_or(rest.len())]) {
        match event {
            Event::Start(tag) if tag.name == b"graph" => {
                kind = tag.attribute("specific-type").unwrap_or(b"unknown").to_vec()
            }
            // An irregular grid is saved as Plain too, with its regions as cliques.
            Event::Start(tag) if tag.name == b"clique" && kind == b"Plain" => kind = b"jigsaw".to_vec(),
            Event::Start(tag) => is_in_values = tag.name == b"values",
            Event::Text(text) if is_in_values && values.is_none() => values = Some((text, start + span.start)),
            _ => is_in_values = false,
        }
    }
    let (text, offset) = values.unwrap_or((Vec::new(), start));
    let read = if kind == b"Plain" {
        decode(text.trim_ascii())
    } else {
        Err(format!("this KSudoku game is of type {}; only Plain is read", String::from_utf8_lossy(&kind)))
    };
    cx.emit(cx.record(offset, read.map_err(|cause| cx.error(offset, cause))), Form::Other);
    cx.state.mode = Mode::Lines;
    Ok(Some(start + end.unwrap_or(rest.len())))
}

fn decode(text: &[u8]) -> Result<Grid, String> {
    let shape = cells::size_of(text.len())
        .and_then(Shape::of_size)
        .ok_or_else(|| format!("{} cells, 81 needed", text.len()))?;
    let value = |cell: usize| match text[cell % shape.size() * shape.size() + cell / shape.size()] {
        b'_' => Ok(0),
        letter @ b'b'..=b'z' => Ok(letter - b'a'),
        other => Err(format!("'{}' is not a KSudoku value", char::from(other))),
    };
    Grid::new(shape, &(0..text.len()).map(value).collect::<Result<Vec<u8>, String>>()?)
        .map_err(|error| error.to_string())
}
