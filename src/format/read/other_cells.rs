//! Cuts the rows of a grid of any size into cells.

use std::ops::Range;

use super::cell::{self, bars, is_bar, is_blank_mark};
use super::line::Line;

pub type Cells = Vec<Range<usize>>;

/// What sets the cells of a block's rows apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    /// Delimiters or spaces, or else each character is a cell.
    Plain,
    /// A bar on each side of every cell.
    Walls,
    /// Spaces are the blanks, and cells stand this far apart between bars.
    Pitch(usize),
}

fn between_bars(text: &[u8]) -> Cells {
    bars(text).windows(2).map(|pair| pair[0] + 1..pair[1]).filter(|part| !part.is_empty()).collect()
}

fn words(text: &[u8]) -> Cells {
    cell::words(text, |character| b" |!:+\"'".contains(&character)).collect()
}

impl Ruling {
    pub fn of(rows: &[&Line]) -> Self {
        let framed: Vec<&[u8]> = rows.iter().map(|line| line.trimmed()).filter(|text| bars(text).len() >= 3).collect();
        let parts = || framed.iter().flat_map(|text| between_bars(text).into_iter().map(|part| &text[part]));
        let lengths = || parts().map(|part| part.trim_ascii().len());
        if framed.len() * 2 <= rows.len() {
            return Self::Plain;
        }
        let has_many_parts = parts().count() >= 4 * framed.len();
        // Boxes two cells wide look the same, but that none of their parts is shorter.
        if has_many_parts && lengths().all(|length| length <= 2) && lengths().any(|length| length < 2) {
            return Self::Walls;
        }
        let width = parts().next().map_or(0, <[u8]>::len);
        let pitch = 1 + parts().flat_map(words).map(|word| word.len()).max().unwrap_or(1);
        let has_blank_marks = parts().flatten().any(|&mark| is_blank_mark(mark) && !mark.is_ascii_alphanumeric());
        let is_aligned = |part: &[u8]| part.len() == width && part.iter().step_by(pitch).all(|&space| space == b' ');
        let is_closed = framed.iter().all(|text| text.last().is_some_and(|&last| is_bar(last)));
        if pitch <= 3 && width % pitch == 1 && is_closed && !has_blank_marks && parts().all(is_aligned) {
            Self::Pitch(pitch)
        } else {
            Self::Plain
        }
    }

    pub fn cut(self, text: &[u8]) -> Cells {
        if let Some(delimiter) = cell::delimiter([text].into_iter()) {
            return cell::fields(text, delimiter);
        }
        let bars = bars(text);
        let (Some(&first), Some(&last), true) = (bars.first(), bars.last(), self != Self::Plain) else {
            return by_words_or_characters(text);
        };
        let outside = |columns: Range<usize>| (!text[columns.clone()].trim_ascii().is_empty()).then_some(columns);
        let split = |part: Range<usize>| match self {
            Self::Pitch(pitch) => {
                (part.start + 1..part.end).step_by(pitch).map(|start| start..part.end.min(start + pitch)).collect()
            }
            _ => vec![part],
        };
        let inner = between_bars(text).into_iter().flat_map(split);
        outside(0..first).into_iter().chain(inner).chain(outside(last + 1..text.len())).collect()
    }
}

fn by_words_or_characters(text: &[u8]) -> Cells {
    let words = words(text);
    let is_number = |word: &&Range<usize>| word.len() == 1 || cell::number(&text[(*word).clone()]).is_some();
    // A typo may spoil one number.
    if words.len() >= 9
        && words.iter().filter(is_number).count() + 1 >= words.len()
        && words.iter().all(|word| word.len() <= 3)
    {
        return words;
    }
    words.into_iter().flatten().map(|column| column..column + 1).collect()
}
