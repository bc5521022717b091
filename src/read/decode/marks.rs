//! Pencil marks as cells: groups of symbols, and Sukaku's form, with a place for each candidate.

use super::cells::{FROM_ZERO, LETTERS};
use crate::grid::{Digits, Grid, Shape, Symbols};
use crate::read::layout::Hints;
use crate::read::syntax::characters::{self, BLANK, is};
use crate::read::syntax::tokens;
use crate::read::syntax::window::{self, Window};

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
    let choices = likely_symbols(shape.size(), hints, has(|&mark| mark == b'0'), || has(u8::is_ascii_lowercase));
    let misfits = |&symbols: &Symbols| (0..groups.len()).filter(|&cell| marks(cell, symbols).is_none()).count();
    let symbols = choices.min_by_key(misfits).unwrap_or_else(|| Grid::empty(shape).symbols());
    let marks = (0..groups.len()).map(|cell| marks(cell, symbols).ok_or((cell, symbols))).collect::<Result<_, _>>()?;
    Ok((Grid::from_marks(shape, marks).with_symbols(symbols), groups.iter().map(entry).collect()))
}

/// The sets of symbols that marks of this size may be in, likeliest first.
fn likely_symbols(
    size: usize,
    hints: &Hints,
    has_zero: bool,
    is_lower_case: impl Fn() -> bool,
) -> impl Iterator<Item = Symbols> {
    let named = hints.symbols.filter(|named| named.size() == size);
    let sets = [(has_zero && size > 9).then_some(FROM_ZERO), Some(&FROM_ZERO[1..]), Some(LETTERS)];
    let sets = sets.into_iter().flatten().filter(move |_| named.is_none() && Shape::for_regions(size).is_some());
    named.into_iter().chain(sets.map(move |set| match &set[..size] {
        set if set[size - 1].is_ascii_alphabetic() && is_lower_case() => {
            Symbols::from_checked(&set.to_ascii_lowercase())
        }
        set => Symbols::from_checked(set),
    }))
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
    let choices = likely_symbols(size, hints, size > 9 && text.contains(&b'0'), || {
        window::find_by(text, |own| own.between(b'a', b'w')).is_some()
    });
    let mut best: Option<InPlace> = None;
    for symbols in choices {
        let read = InPlace::of(text, symbols);
        if best.as_ref().is_none_or(|best| read.strays.len() < best.strays.len()) && best.insert(read).strays.is_empty()
        {
            break;
        }
    }
    let InPlace { symbols, marks, strays } = best?;
    // The 64 characters of a 4x4 grid may be an 8x8 puzzle, but one with so many givens in place would clash.
    let has_too_few = || marks.iter().map(ExactSizeIterator::len).sum::<usize>() < shape.cell_count();
    if size != 9 && (has_too_few() || strays.len() > size / 2) || hints.named_size() == Some(8) && size == 4 {
        return None;
    }
    Some(match strays.first() {
        Some(&stray) => Err((stray, symbols.as_bytes()[stray % size].into())),
        None => Ok(Grid::from_marks(shape, marks).with_symbols(symbols)),
    })
}

/// Sukaku's form, read in one set of symbols.
struct InPlace {
    symbols: Symbols,
    marks: Vec<Digits>,
    /// Where a character is neither its symbol nor a blank.
    strays: Vec<usize>,
}

impl InPlace {
    fn of(text: &[u8], symbols: Symbols) -> Self {
        let (size, mut room) = (symbols.size(), [0; 32]);
        let mut cases = [[0; 32]; 2];
        for (place, symbol) in symbols.as_bytes().iter().enumerate() {
            (cases[0][place], cases[1][place]) = (symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase());
        }
        let (mut marks, mut strays) = (Vec::with_capacity(size * size), Vec::new());
        for start in (0..text.len()).step_by(size) {
            let cell = window::first_padded(&text[start..], &mut room);
            let (marked, usual) = if size <= 16 { marks_of::<1>(cell, &cases) } else { marks_of::<2>(cell, &cases) };
            marks.push(Digits(marked) & Digits::up_to(size));
            for place in (Digits::up_to(size) - Digits(usual)).map(|digit| start + usize::from(digit) - 1) {
                strays.extend((!is(text[place], BLANK)).then_some(place));
            }
        }
        Self { symbols, marks, strays }
    }
}

/// The places of a cell that have their symbol in either case, and those that have that or a usual blank.
#[inline(always)]
fn marks_of<const BLOCKS: usize>(cell: &[u8; 32], [lower, upper]: &[[u8; 32]; 2]) -> (u32, u32) {
    let [Some(cell), Some(lower), Some(upper)] = [cell, lower, upper].map(|text| Window::<BLOCKS>::of(text)) else {
        return (0, 0);
    };
    let marked = (cell.same_as(lower) | cell.same_as(upper)) as u32;
    (marked, marked | cell.any_of(*b".0") as u32)
}
