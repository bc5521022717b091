//! SudokuWiki's packed position: `S9B`, and then two characters of base 36 for each cell.

use crate::grid::{Digits, Grid, Shape};
use crate::read::decode::context::Context;
use crate::read::record::Record;

const HEADER: &[u8] = b"S9B";

/// Up to 9 a number is a given, and up to this the player's digit plus 9. Above it, it is this plus a mask of candidates.
const HIGHEST_ENTRY: u32 = 18;

/// The number of each cell. Nothing if the word is not such a position.
pub fn numbers(word: &[u8]) -> Option<Vec<u32>> {
    let pairs = word.strip_prefix(HEADER).filter(|pairs| pairs.len() == 2 * 81)?.chunks(2);
    let number = |pair: &[u8]| Some(char::from(pair[0]).to_digit(36)? * 36 + char::from(pair[1]).to_digit(36)?);
    pairs.map(|pair| number(pair).filter(|&number| number <= HIGHEST_ENTRY + Digits::up_to(9).0)).collect()
}

pub fn read(cx: &Context<'_>, numbers: &[u32], at: &[u8]) -> Record {
    let digits_up_to = |highest: u32| -> Vec<u8> {
        numbers
            .iter()
            .map(|&number| if (1..=highest).contains(&number) { (number as u8 - 1) % 9 + 1 } else { 0 })
            .collect()
    };
    let marks =
        numbers.iter().map(|number| Digits(number.saturating_sub(HIGHEST_ENTRY)).some().unwrap_or(Digits::up_to(9)));
    let progress = Grid::from_checked(Shape::CLASSIC, &digits_up_to(HIGHEST_ENTRY));
    let mut record = cx.record(at, Ok(Grid::from_checked(Shape::CLASSIC, &digits_up_to(9))));
    record.set_progress(progress.values());
    if numbers.iter().any(|&number| number > HIGHEST_ENTRY) {
        record.extras().players_marks = Some(Box::new(progress.with_marks(marks.collect())));
    }
    record
}
