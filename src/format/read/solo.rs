//! Game ids of Simon Tatham's Solo, such as `3x3:a2b9_6c`.

use super::ReadError;
use super::line::Line;
use crate::grid::{Grid, Shape};

pub fn read(line: &Line) -> Option<Result<Grid, ReadError>> {
    let text = line.trimmed();
    let colon = text.iter().position(|&character| character == b':')?;
    let (kind, cells) = (&text[..colon], &text[colon + 1..]);
    let is_kind = matches!(kind, [b'2'..=b'9', b'x', b'2'..=b'9', ..] | [b'4'..=b'9', b'j', ..])
        && kind.iter().all(u8::is_ascii_alphanumeric);
    let is_coded =
        cells.len() > 8 && cells.iter().all(|character| matches!(character, b'a'..=b'z' | b'0'..=b'9' | b'_' | b','));
    if !is_kind || !is_coded || !cells.iter().any(u8::is_ascii_lowercase) {
        return None;
    }
    let variant = match kind {
        b"3x3" => return Some(decode(line, line.indent() + colon + 1, cells)),
        [_, b'j', ..] => "jigsaw",
        [_, _, _, b'x', ..] => "X (diagonal)",
        [_, _, _, b'k', ..] => "killer",
        _ => "non-standard",
    };
    Some(Err(line.error(line.indent(), format!("this is Solo's {variant} variant, which is not supported"))))
}

/// A letter is a run of blanks, and `_` only parts two digits.
fn decode(line: &Line, start: usize, cells: &[u8]) -> Result<Grid, ReadError> {
    let mut values = Vec::new();
    for (offset, &character) in cells.iter().enumerate() {
        match character {
            b'_' => {}
            b'a'..=b'z' => values.resize(values.len() + usize::from(character - b'a') + 1, 0),
            b'1'..=b'9' if !cells.get(offset + 1).is_some_and(u8::is_ascii_digit) => values.push(character - b'0'),
            _ => return Err(line.error(start + offset, "not a value from 1 to 9")),
        }
    }
    Grid::new(Shape::CLASSIC, &values).map_err(|error| line.error(line.text.len(), error.to_string()))
}
