//! Grids in kept fields, moved as their puzzle was and written as they were.

use std::ops::Range;

use ninefold::Grid;
use ninefold::canon::Transform;
use ninefold::read::{Options, Reader};
use serde_json::value::RawValue;

use super::kept::KeptValue;

const BLANKS: &[u8] = b".0_*-xX?";
const BLANK_WORDS: [&str; 5] = ["-1", "null", "None", "NA", "NaN"];

#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub transform: &'a Transform,
    pub from: &'a Grid,
    pub to: &'a Grid,
}

/// Where a cell stands in a text, and its value.
type Cell = (Range<usize>, u8);

impl Move<'_> {
    /// Nothing if the field holds no grid of the puzzle's size.
    pub(super) fn field(self, value: &KeptValue<'_>) -> Option<KeptValue<'static>> {
        let text = Some(&*value.text).filter(|text| text.len() >= self.from.values().len())?;
        let text = self.in_words(text).or_else(|| self.in_any_form(text))?;
        // A number may now start with 0, and a list may have become a line.
        Some(KeptValue {
            is_json: value.is_json && serde_json::from_str::<&RawValue>(&text).is_ok(),
            text: text.into(),
        })
    }

    /// Moves each grid that is written as one word.
    fn in_words(self, text: &str) -> Option<String> {
        let cells = self.characters(text, BLANKS);
        let stands_alone = |word: &&[Cell]| {
            let (before, after) = (&text[..word[0].0.start], &text[word[word.len() - 1].0.end..]);
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        };
        let words = cells.chunk_by(|left, right| left.0.end == right.0.start);
        let grids: Vec<&[Cell]> =
            words.filter(|word| word.len() == self.from.values().len()).filter(stands_alone).collect();
        (!grids.is_empty()).then(|| self.rewritten(text, &grids, false))?
    }

    /// Moves the grids that the reader finds. One whose cells cannot be told in the text becomes a line.
    fn in_any_form(self, text: &str) -> Option<String> {
        let mut options = Options::default();
        options.shape = Some(self.from.shape()).filter(|shape| shape.box_height() > 1);
        (options.symbols, options.skip_fields) = (Some(self.from.symbols()).filter(|own| !own.are_usual()), true);
        let records = Reader::new(text.as_bytes(), options).with_readiness(|_| true).flatten();
        let grids = records.filter_map(|record| record.puzzle().cloned());
        let grids: Vec<Grid> = grids.filter(|grid| grid.values().len() == self.from.values().len()).collect();
        let first = grids.first()?;
        let in_place = |cells: Vec<Cell>, as_numbers: bool| {
            let mut rest = &cells[..];
            let find = |grid: &Grid| {
                let is_grid = |run: &[Cell]| run.iter().map(|cell| cell.1).eq(grid.values().iter().copied());
                let start = rest.windows(grid.values().len()).position(is_grid).filter(|_| !grid.has_marks())?;
                rest.split_off(..start + grid.values().len()).map(|passed| &passed[start..])
            };
            self.rewritten(text, &grids.iter().map(find).collect::<Option<Vec<&[Cell]>>>()?, as_numbers)
        };
        let as_line = || {
            let moved = self.transform.apply(first).or_else(|| self.transform.move_values(first));
            moved.map(|grid| grid.to_string())
        };
        in_place(self.numbers(text), true)
            .or_else(|| BLANKS.chunks(1).find_map(|blank| in_place(self.characters(text, blank), false)))
            .or_else(as_line)
    }

    /// Each character that is one of the puzzle's symbols, or one of these blanks.
    fn characters(self, text: &str, blanks: &[u8]) -> Vec<Cell> {
        let mut values: [Option<u8>; 256] = [None; _];
        blanks.iter().for_each(|&blank| values[usize::from(blank)] = Some(0));
        for value in 1..=self.from.shape().size() as u8 {
            let symbol = self.from.symbol(value);
            values[symbol.to_ascii_lowercase() as usize] = Some(value);
            values[symbol.to_ascii_uppercase() as usize] = Some(value);
        }
        text.bytes().enumerate().filter_map(|(at, byte)| Some((at..at + 1, values[usize::from(byte)]?))).collect()
    }

    /// Each word that is a value as a number, or a blank.
    fn numbers(self, text: &str) -> Vec<Cell> {
        let cell = |word: &str| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let is_blank = BLANK_WORDS.contains(&word) || matches!(word.as_bytes(), [mark] if BLANKS.contains(mark));
            let number = word.parse::<u8>().ok().filter(|&number| usize::from(number) <= self.from.shape().size());
            Some((start..start + word.len(), if is_blank { 0 } else { number? }))
        };
        text.split(|each: char| each.is_whitespace() || ",;|[](){}\"'".contains(each)).filter_map(cell).collect()
    }

    fn rewritten(self, text: &str, grids: &[&[Cell]], as_numbers: bool) -> Option<String> {
        let (mut moved, mut passed) = (String::with_capacity(text.len()), 0);
        for cells in grids {
            let values: Vec<u8> = cells.iter().map(|cell| cell.1).collect();
            let grid = self.transform.move_values(&Grid::new(self.from.shape(), &values).ok()?)?;
            let blank = cells.iter().find(|cell| cell.1 == 0).map_or(".", |cell| &text[cell.0.clone()]);
            for ((span, _), &value) in cells.iter().zip(grid.values()) {
                moved.push_str(&text[std::mem::replace(&mut passed, span.end)..span.start]);
                match value {
                    0 => moved.push_str(blank),
                    _ if as_numbers => moved.push_str(itoa::Buffer::new().format(value)),
                    _ => moved.push(self.to.symbol(value)),
                }
            }
        }
        Some(moved + &text[passed..])
    }
}
