//! Pencil marks as cells: groups of symbols, and Sukaku's form, with a place for each candidate.

use super::cells::{FROM_ZERO, LETTERS};
use super::hints::Hints;
use super::line::{is_blank_mark, is_cell};
use crate::grid::{Digits, Grid, Shape, Symbols};

/// With fewer cells of several digits, a grid is more likely a full one with typos.
pub const FEWEST_OPEN_CELLS: usize = 4;

/// A rising run of digits, or a blank, which has none. In .sdx, `u` marks a player's digit.
pub fn group(token: &[u8]) -> Option<Digits> {
    match token.trim_ascii().strip_prefix(b"u").filter(|digit| !digit.is_empty()).unwrap_or(token.trim_ascii()) {
        b"" | b"." | b"0" => Some(Digits::NONE),
        digits if digits.is_sorted_by(|a, b| a < b) && digits.iter().all(|digit| (b'1'..=b'9').contains(digit)) => {
            Some(digits.iter().map(|digit| digit - b'0').collect())
        }
        _ => None,
    }
}

/// The grid that 81 groups make, and the player's entries among its filled cells.
pub fn from_groups<'a>(tokens: impl Iterator<Item = &'a [u8]> + Clone) -> Option<(Grid, Vec<u8>)> {
    let groups: Vec<Digits> = tokens.clone().map(group).collect::<Option<_>>()?;
    let entry = |(token, digits): (&[u8], &Digits)| if token.contains(&b'u') { digits.value() } else { 0 };
    let entries: Vec<u8> = tokens.zip(&groups).map(entry).collect::<Vec<_>>();
    let open_cells = groups.iter().filter(|digits| digits.len() > 1).count();
    if groups.len() != 81 || (open_cells < FEWEST_OPEN_CELLS && entries == [0; 81]) {
        return None;
    }
    let allowed = |digits: Digits| if digits.is_empty() { Digits::up_to(9) } else { digits };
    Some((Grid::from_marks(groups.into_iter().map(allowed).collect::<Vec<_>>()), entries))
}

/// The first character that is neither a blank nor the digit of its place among nine.
pub fn first_out_of_place(text: &[u8]) -> Option<usize> {
    let is_in_place = |index: usize| {
        is_cell(text[index])
            && (text[index] == b'0' || is_blank_mark(text[index]) || text[index] == b'1' + (index % 9) as u8)
    };
    (0..text.len()).find(|&index| !is_in_place(index))
}

/// Each cell's candidates, from characters that are all in place.
pub fn in_place(text: &[u8]) -> Vec<Digits> {
    let digits = |cell: &[u8]| cell.iter().filter(|mark| mark.is_ascii_digit()).map(|digit| digit - b'0').collect();
    text.chunks(9).map(digits).collect()
}

/// The sets of symbols that marks of this size may be in, likeliest first.
pub fn likely_symbols(size: usize, hints: &Hints, has_zero: bool, is_lower_case: bool) -> Vec<Symbols> {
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
pub fn group_in(token: &[u8], symbols: Symbols) -> Option<Digits> {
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
pub fn in_place_at_any_size(text: &[u8], hints: &Hints) -> Option<Result<Grid, (usize, char)>> {
    let size = (4..=Shape::MAX_SIZE).find(|size| size.pow(3) == text.len())?;
    let shape = hints.shape_drawn_as(size, None)?;
    let is_marked =
        |symbols: Symbols, index: usize| text[index].eq_ignore_ascii_case(&symbols.as_bytes()[index % size]);
    let is_stray = |symbols: Symbols, index: usize| {
        !is_marked(symbols, index) && text[index] != b'0' && !is_blank_mark(text[index])
    };
    let strays = |symbols: Symbols| (0..text.len()).filter(move |&index| is_stray(symbols, index));
    let choices =
        likely_symbols(size, hints, text.contains(&b'0'), text.iter().any(|each| (b'a'..=b'w').contains(each)));
    let symbols = choices.into_iter().min_by_key(|&symbols| strays(symbols).count())?;
    // The 64 characters of a 4x4 grid may be an 8x8 puzzle, but one with so many givens in place would clash.
    let marks = (0..text.len()).filter(|&index| is_marked(symbols, index)).count();
    if marks < shape.cell_count() || strays(symbols).count() > size / 2 || hints.named_size() == Some(8) && size == 4 {
        return None;
    }
    if let Some(stray) = strays(symbols).next() {
        return Some(Err((stray, symbols.as_bytes()[stray % size].into())));
    }
    let marks_of = |cell: usize| {
        (1..=size as u8).filter(|&value| is_marked(symbols, cell * size + usize::from(value) - 1)).collect()
    };
    Some(Ok(Grid::from_marks_in(shape, (0..shape.cell_count()).map(marks_of).collect()).with_symbols(symbols)))
}
