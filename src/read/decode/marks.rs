//! Pencil marks as cells: groups of symbols, and Sukaku's form, with a place for each candidate.

use super::cells::{FROM_ZERO, LETTERS};
use crate::grid::{Digits, Grid, Shape, Symbols};
use crate::read::layout::Hints;
use crate::read::syntax::characters::{self, BLANK, is};
use crate::read::syntax::tokens;

/// With fewer cells of several digits, a grid is more likely a full one with typos.
pub const FEWEST_OPEN_CELLS: usize = 4;

/// Whether a token can only be several candidates or a player's digit, and not the value of a grid this wide.
pub fn is_open_cell(token: &[u8], width: usize) -> bool {
    let is_value = || width > 10 && characters::number(token).is_some_and(|value| value <= width + 1);
    token.len() > 1 && tokens::may_be_marks(token) && !is_value()
}

/// The grid that a group for each cell makes, and the player's entries, which .sdx marks with `u`.
///
/// An error is the first cell that is no group, and the symbols that it should be in.
pub fn from_groups(groups: &[&[u8]], shape: Shape, hints: &Hints) -> Result<(Grid, Vec<u8>), (usize, Symbols)> {
    let entry = |group: &&'_ [u8]| if let [b'u', digit @ b'1'..=b'9'] = **group { digit - b'0' } else { 0 };
    let marks =
        |cell: usize, symbols: Symbols| group_in(&groups[cell][usize::from(entry(&groups[cell]) > 0)..], symbols);
    let has = |is_wanted: fn(&u8) -> bool| groups.iter().any(|group| entry(group) == 0 && group.iter().any(is_wanted));
    let choices = likely_symbols(shape.size(), hints, has(|&mark| mark == b'0'), has(u8::is_ascii_lowercase));
    let misfits = |&symbols: &Symbols| (0..groups.len()).filter(|&cell| marks(cell, symbols).is_none()).count();
    let symbols = choices.into_iter().min_by_key(misfits).unwrap_or_else(|| Grid::empty(shape).symbols());
    let marks = (0..groups.len()).map(|cell| marks(cell, symbols).ok_or((cell, symbols))).collect::<Result<_, _>>()?;
    Ok((Grid::from_marks(shape, marks).with_symbols(symbols), groups.iter().map(entry).collect()))
}

/// The sets of symbols that marks of this size may be in, likeliest first.
fn likely_symbols(size: usize, hints: &Hints, has_zero: bool, is_lower_case: bool) -> Vec<Symbols> {
    if let Some(named) = hints.symbols.filter(|named| named.size() == size) {
        return vec![named];
    }
    if Shape::for_regions(size).is_none() {
        return Vec::new();
    }
    let from_zero = (has_zero && size > 9).then(|| &FROM_ZERO[..size]);
    let sets = from_zero.into_iter().chain([&FROM_ZERO[1..=size], &LETTERS[..size]]);
    sets.map(|set| Symbols::from_checked(&if is_lower_case { set.to_ascii_lowercase() } else { set.to_vec() }))
        .collect::<Vec<_>>()
}

/// Some symbols in their order, or a blank, which allows them all.
fn group_in(token: &[u8], symbols: Symbols) -> Option<Digits> {
    if token.is_empty() {
        return Some(Digits::up_to(symbols.size()));
    }
    let value = |mark: &u8| Some(symbols.as_bytes().iter().position(|own| own.eq_ignore_ascii_case(mark))? as u8 + 1);
    match token.iter().map(value).collect::<Option<Vec<u8>>>() {
        Some(values) => values.is_sorted_by(|left, right| left < right).then(|| values.into_iter().collect()),
        None => matches!(token, b"." | b"0").then(|| Digits::up_to(symbols.size())),
    }
}

/// Sukaku's form at any size: each cell has a character for each symbol, which is that symbol or a blank.
///
/// Nothing unless the length fits and the text is surely meant so. An error has the first character that is out of
/// place, and the symbol that belongs there.
pub fn in_place(text: &[u8], hints: &Hints) -> Option<Result<Grid, (usize, char)>> {
    let size = (4..=Shape::MAX_SIZE).find(|size| size.pow(3) == text.len())?;
    let shape = hints.shape_drawn_as(size, None)?;
    let is_marked =
        |symbols: Symbols, index: usize| text[index].eq_ignore_ascii_case(&symbols.as_bytes()[index % size]);
    let is_stray =
        |symbols: Symbols, index: usize| !is_marked(symbols, index) && text[index] != b'0' && !is(text[index], BLANK);
    let strays = |symbols: Symbols| (0..text.len()).filter(move |&index| is_stray(symbols, index));
    let choices =
        likely_symbols(size, hints, text.contains(&b'0'), text.iter().any(|each| (b'a'..=b'w').contains(each)));
    let symbols = choices.into_iter().min_by_key(|&symbols| strays(symbols).count())?;
    // The 64 characters of a 4x4 grid may be an 8x8 puzzle, but one with so many givens in place would clash.
    let marks = (0..text.len()).filter(|&index| is_marked(symbols, index)).count();
    if size != 9 && (marks < shape.cell_count() || strays(symbols).count() > size / 2)
        || hints.named_size() == Some(8) && size == 4
    {
        return None;
    }
    if let Some(stray) = strays(symbols).next() {
        return Some(Err((stray, symbols.as_bytes()[stray % size].into())));
    }
    let marks_of = |cell: usize| {
        (1..=size as u8).filter(|&value| is_marked(symbols, cell * size + usize::from(value) - 1)).collect()
    };
    Some(Ok(Grid::from_marks(shape, (0..shape.cell_count()).map(marks_of).collect()).with_symbols(symbols)))
}
