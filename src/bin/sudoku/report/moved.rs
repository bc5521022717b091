//! Grids in kept fields, moved as their puzzle was and written as they were.

use std::ops::Range;

use ninefold::Grid;
use ninefold::canon::Transform;
use ninefold::read::{Options, Reader, Record};
use serde_json::value::RawValue;

use super::kept::KeptValue;

const BLANKS: &[u8] = b".0_*-xX?";
const BLANK_WORDS: [&str; 5] = ["-1", "null", "None", "NA", "NaN"];

/// Each is looked for in the whole text, so a field of thousands would take minutes.
const MOST_GRIDS: usize = 100;

#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub transform: &'a Transform,
    pub from: &'a Grid,
    pub to: &'a Grid,
}

/// Where a cell stands in a text, and its value.
type Cell = (Range<usize>, u8);

/// A grid's cells in a text.
struct Written {
    cells: Vec<Cell>,
    is_in_numbers: bool,
}

impl Written {
    fn is(&self, grid: &Grid) -> bool {
        are_cells_of(&self.cells, grid)
    }
}

fn are_cells_of(cells: &[Cell], grid: &Grid) -> bool {
    !grid.has_marks() && cells.iter().map(|cell| cell.1).eq(grid.values().iter().copied())
}

impl Move<'_> {
    /// Nothing if this field of the record holds no grid of the puzzle's size.
    pub(super) fn field(self, record: &Record, value: &KeptValue<'_>) -> Option<KeptValue<'static>> {
        let (text, cells) = (&*value.text, self.from.values().len());
        if text.len() < cells {
            return None;
        }
        let mut found = self.words(text);
        let mut others = if text.len() < (found.len() + 1) * cells { Vec::new() } else { self.read(record, text) };
        others.retain(|grid| !found.iter().any(|word| word.is(grid)));
        found.extend(others.iter().flat_map(|grid| self.locate(text, grid)));
        found.sort_by_key(|grid| grid.cells[0].0.start);
        found.dedup_by(|later, earlier| later.cells[0].0.start < earlier.cells[cells - 1].0.end);
        let text = match (&found[..], others.first()) {
            // Pencil marks, and blanks that are empty fields, cannot be moved in place.
            ([], Some(grid)) => self.transform.apply(grid).or_else(|| self.transform.move_values(grid))?.to_string(),
            ([], None) => return None,
            _ => self.rewritten(text, &found)?,
        };
        // A number may now start with 0, and a list may have become a line.
        Some(KeptValue {
            is_json: value.is_json && serde_json::from_str::<&RawValue>(&text).is_ok(),
            text: text.into(),
        })
    }

    /// The grids that are written as one word.
    fn words(self, text: &str) -> Vec<Written> {
        let grid = |word: &[Cell]| {
            // A full stop after it looks like one more blank.
            let word = match word.split_last() {
                Some((last, rest)) if rest.len() == self.from.values().len() && &text[last.0.clone()] == "." => rest,
                _ => word,
            };
            let (before, after) = (&text[..word[0].0.start], &text[word[word.len() - 1].0.end..]);
            let stands_alone = !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
            (word.len() == self.from.values().len() && stands_alone)
                .then(|| Written { cells: word.to_vec(), is_in_numbers: false })
        };
        self.characters(text, BLANKS).chunk_by(|left, right| left.0.end == right.0.start).filter_map(grid).collect()
    }

    /// The grids that the text holds as a file would, and the one that it holds as an attempt.
    fn read(self, record: &Record, text: &str) -> Vec<Grid> {
        let (mut options, mut answered) = (Options::default(), record.clone());
        options.shape = Some(self.from.shape()).filter(|shape| shape.box_height() > 1);
        (options.symbols, options.skip_fields) = (Some(self.from.symbols()).filter(|own| !own.are_usual()), true);
        answered.read_attempt(text);
        let records = Reader::new(text.as_bytes(), options).with_readiness(|_| true).flatten();
        let mut grids: Vec<Grid> = records.filter_map(|record| record.puzzle().cloned()).take(MOST_GRIDS).collect();
        grids.extend(answered.attempt().and_then(Result::ok).cloned());
        grids.retain(|grid| grid.values().len() == self.from.values().len());
        grids.dedup();
        grids
    }

    /// Wherever a grid stands, in the first spelling that shows it.
    fn locate(self, text: &str, grid: &Grid) -> Vec<Written> {
        let in_characters = BLANKS.chunks(1).map(|blank| (self.characters(text, blank), false));
        // Between rows that are words of their own, there may be labels with digits in them.
        let in_rows = BLANKS.chunks(1).map(|blank| {
            let cells = self.characters(text, blank);
            let words = cells.chunk_by(|left, right| left.0.end == right.0.start);
            (words.filter_map(|word| word.get(..grid.shape().size())).flatten().cloned().collect(), false)
        });
        let find = |(cells, is_in_numbers): (Vec<Cell>, bool)| {
            let runs = cells.windows(grid.values().len()).filter(|run| are_cells_of(run, grid)).take(MOST_GRIDS);
            runs.map(|run| Written { cells: run.to_vec(), is_in_numbers }).collect::<Vec<Written>>()
        };
        [(self.numbers(text), true)]
            .into_iter()
            .chain(in_characters)
            .chain(in_rows)
            .map(find)
            .find(|found| !found.is_empty())
            .unwrap_or_default()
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

    fn rewritten(self, text: &str, grids: &[Written]) -> Option<String> {
        let (mut moved, mut passed) = (String::with_capacity(text.len()), 0);
        for Written { cells, is_in_numbers } in grids {
            let values: Vec<u8> = cells.iter().map(|cell| cell.1).collect();
            let grid = self.transform.move_values(&Grid::new(self.from.shape(), &values).ok()?)?;
            let blank = cells.iter().find(|cell| cell.1 == 0).map_or(".", |cell| &text[cell.0.clone()]);
            // More 1s than a grid can hold, and no other digit, are a mask: they mark places.
            let is_mask = values.iter().all(|&value| value <= 1) && grid.clues() > grid.shape().size();
            let is_marked = |&value: &u8| if is_mask { value.min(1) } else { value };
            for ((span, _), value) in cells.iter().zip(grid.values().iter().map(is_marked)) {
                moved.push_str(&text[std::mem::replace(&mut passed, span.end)..span.start]);
                match value {
                    0 => moved.push_str(blank),
                    _ if *is_in_numbers || is_mask => moved.push_str(itoa::Buffer::new().format(value)),
                    _ => moved.push(self.to.symbol(value)),
                }
            }
        }
        Some(moved + &text[passed..])
    }
}
