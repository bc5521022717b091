//! Tokens to values: blanks, numbers, and which symbols a grid is written in.
//!
//! Every syntax first gives each cell a one-byte *code*: its character, or [`NUMBER`] plus its value.

use super::hints::Hints;
use super::line::{Class, class, is_blank_mark, is_letter, unquote};
use crate::grid::{Grid, Shape, Symbols};

/// The cells of the smallest grid.
pub const FEWEST_CELLS: usize = 16;

/// The code of a cell in which nothing is written.
pub const EMPTY: u8 = b' ';
/// Added to the value of a number of two digits.
pub const NUMBER: u8 = 0x80;
/// The code of a token that is no cell in any grid.
pub const TEXT: u8 = 0xff;

pub const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNOP";
pub const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXY";

/// Why cells make no grid.
#[derive(Clone, Debug)]
pub enum Flaw {
    /// This cell is none of the grid's symbols.
    Cell(usize, Symbols),
    /// This cell is a letter among numbers, or a number among letters.
    OtherSpelling(usize),
    UnclearZero(usize),
    NoBoxes(usize),
    Samurai,
}

/// The code of a cell that has a word, field or list item to itself.
#[inline]
pub fn code(token: &[u8]) -> u8 {
    match *token {
        [] | [b'\t'] => EMPTY,
        [character] if character < NUMBER => character,
        _ => code_of_word(token),
    }
}

fn code_of_word(token: &[u8]) -> u8 {
    let token = match unquote(token) {
        [b'*', b'*', bold @ .., b'*', b'*'] if !bold.is_empty() => bold,
        [b'`', inner @ .., b'`'] => inner,
        token => token,
    };
    // A spreadsheet's 5.0 and NumPy's 5.000e+00, in which each digit of the exponent moves the point.
    let (digits, is_tens) = match token {
        [digits @ .., b'e' | b'E', b'+' | b'0', b'0', exponent @ (b'0' | b'1')] => (digits, *exponent == b'1'),
        _ => (token, false),
    };
    let is_whole = |fraction: &[u8]| match fraction {
        [] => true,
        [b'.' | b',', zeros @ ..] => zeros.len() <= 22 && zeros.iter().all(|&zero| zero == b'0'),
        _ => false,
    };
    let two_digits = |tens: u8, units: u8| {
        if [tens, units] == *b"00" { units } else { NUMBER + (tens - b'0') * 10 + (units - b'0') }
    };
    match *digits {
        [] => EMPTY,
        [character] if character < NUMBER && !is_tens => character,
        [tens @ b'1'..=b'9', b'.', units @ b'0'..=b'9', ref rest @ ..] if is_tens => {
            if rest.iter().all(|&zero| zero == b'0') { two_digits(tens, units) } else { TEXT }
        }
        [digit @ b'0'..=b'9', ref rest @ ..] if is_whole(rest) && !is_tens => digit,
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', ref rest @ ..] if is_whole(rest) && rest != b"." => {
            two_digits(tens, units)
        }
        [b'-', b'1', ref rest @ ..] if is_whole(rest) => b'.',
        _ => match token {
            b".." | b"--" | b"__" | b"[]" | b"null" | b"NULL" | b"None" | b"Nothing" | b"nil" | b"nan" | b"NaN" => b'.',
            b"NA" | b"N/A" | b"n/a" | b"<NA>" | b"#N/A" | b"undefined" => b'.',
            _ => TEXT,
        },
    }
}

/// The value that a code has among the usual symbols: 0 for a blank, nothing if it is no symbol.
#[inline]
pub fn usual_value(code: u8) -> Option<usize> {
    match code {
        EMPTY => Some(0),
        TEXT => None,
        NUMBER.. => Some((code - NUMBER).into()),
        _ if is_blank_mark(code) => Some(0),
        _ => char::from(code).to_digit(36).map(|value| value as usize),
    }
}

/// The least size of a grid that can have this code.
pub fn least_size(code: u8) -> usize {
    if is_letter(code) { usize::from(code.to_ascii_uppercase() - b'A') + 1 } else { usual_value(code).unwrap_or(0) }
}

/// The size of the grid that has this many cells.
pub fn size_of(cells: usize) -> Option<usize> {
    Hints::default().size_of(cells)
}

/// Reads the cells of a grid, whose number must have a [`size_of`]. `drawn` is what its borders show.
pub fn read(codes: &[u8], drawn: Option<Shape>, hints: &Hints) -> Result<Grid, Flaw> {
    let size = codes.len().isqrt();
    let settled = hints.last.filter(|(shape, _)| shape.size() == size);
    let shape = hints.shape_drawn_as(size, drawn).ok_or(Flaw::NoBoxes(size))?;
    let named = hints.symbols.filter(|symbols| symbols.size() == size);
    if named.is_none()
        && let Some(grid) = in_digits(shape, codes)
    {
        return Ok(grid);
    }
    if codes.iter().any(is_zero_padded) {
        return read(&without_padding(codes)?, drawn, hints);
    }
    if is_samurai(codes) {
        return Err(Flaw::Samurai);
    }
    let is_in_numbers = codes.iter().any(|code| (NUMBER..TEXT).contains(code));
    if let Some(cell) = other_spelling(codes).filter(|_| size > 9) {
        return Err(Flaw::OtherSpelling(cell));
    }
    if let Some(symbols) = named.filter(|_| !is_in_numbers) {
        return spelled(shape, codes, symbols);
    }
    let settled = settled.map(|(_, symbols)| symbols);
    let inferred = infer(codes, is_in_numbers, named.or(settled)).and_then(|symbols| spelled(shape, codes, symbols));
    inferred.or_else(|flaw| settled.and_then(|symbols| spelled(shape, codes, symbols).ok()).ok_or(flaw))
}

/// The first of the rarer kind, where there are both letters and numbers: `o` among numbers is no 24.
fn other_spelling(codes: &[u8]) -> Option<usize> {
    let kinds: [fn(&u8) -> bool; 2] = [|&code| is_letter(code), |code| (NUMBER..TEXT).contains(code)];
    let rarer = kinds.into_iter().min_by_key(|is_kind| codes.iter().filter(|code| is_kind(code)).count())?;
    codes.iter().position(rarer)
}

fn is_zero_padded(code: &u8) -> bool {
    (NUMBER..NUMBER + 10).contains(code)
}

/// `05` is 5 where all numbers are written so. Among single digits it is two cells run together.
fn without_padding(codes: &[u8]) -> Result<Vec<u8>, Flaw> {
    let singles = codes.iter().filter(|code| (b'1'..=b'9').contains(code)).count();
    match codes.iter().position(is_zero_padded) {
        Some(cell) if singles > codes.iter().filter(|code| is_zero_padded(code)).count() => {
            Err(Flaw::Cell(cell, Symbols::from_checked(&FROM_ZERO[1..=codes.len().isqrt()])))
        }
        _ => Ok(codes
            .iter()
            .map(|code| if is_zero_padded(code) { code - NUMBER + b'0' } else { *code })
            .collect::<Vec<_>>()),
    }
}

/// Nearly every grid is at most 9x9 and in digits, which leaves nothing to work out.
#[inline]
fn in_digits(shape: Shape, codes: &[u8]) -> Option<Grid> {
    static VALUES: [u8; 256] = {
        let (mut values, mut index) = ([u8::MAX; 256], 0);
        let cells = b"0123456789 ._*-xX?";
        while index < cells.len() {
            values[cells[index] as usize] = if index < 10 { index as u8 } else { 0 };
            index += 1;
        }
        values
    };
    let mut values = [0; 81];
    let values = values.get_mut(..codes.len())?;
    values.iter_mut().zip(codes).for_each(|(value, &code)| *value = VALUES[usize::from(code)]);
    let highest = values.iter().fold(0, |highest, &value| value.max(highest));
    (usize::from(highest) <= shape.size()).then(|| Grid::from_checked(shape, values))
}

fn spelled(shape: Shape, codes: &[u8], symbols: Symbols) -> Result<Grid, Flaw> {
    let mut by_code = [None; 256];
    b" 0._*-xX?".iter().for_each(|&blank| by_code[usize::from(blank)] = Some(0));
    for (&symbol, value) in symbols.as_bytes().iter().zip(1..) {
        let number = char::from(symbol).to_digit(36).filter(|&number| number > 9).map(|number| NUMBER + number as u8);
        let spellings = [symbol.to_ascii_uppercase(), symbol.to_ascii_lowercase()].into_iter().chain(number);
        spellings.for_each(|code| by_code[usize::from(code)] = Some(value));
    }
    let value = |(index, &code): (usize, &u8)| by_code[usize::from(code)].ok_or(Flaw::Cell(index, symbols));
    let values = codes.iter().enumerate().map(value).collect::<Result<Vec<u8>, Flaw>>()?;
    Ok(Grid::from_checked(shape, &values).with_symbols(symbols))
}

/// `known` settles what the cells leave open.
fn infer(codes: &[u8], is_in_numbers: bool, known: Option<Symbols>) -> Result<Symbols, Flaw> {
    let size = codes.len().isqrt();
    let count = |is_wanted: &dyn Fn(u8) -> bool| codes.iter().filter(|&&code| is_wanted(code)).count();
    let (from_one, from_zero) = (&FROM_ZERO[1..=size], &FROM_ZERO[..size]);
    let (digits, zeros) = (count(&|code| matches!(code, b'1'..=b'9')), count(&|code| code == b'0'));
    let has_other_blank = count(&|code| code == EMPTY || is_blank_mark(code)) > 0;
    let known_start = known.map(|symbols| symbols.as_bytes()[0]);
    let symbols = if digits == 0 && !is_in_numbers && count(&is_letter) > 0 {
        &LETTERS[..size]
    } else if size < 10 || digits == 0 || count(&|code| usual_value(code) == Some(size)) > 0 {
        from_one
    } else if zeros == 0 {
        if known_start == Some(b'0') { from_zero } else { from_one }
    } else if is_in_numbers && (zeros > size || (!has_other_blank && zeros < size)) {
        from_one
    } else if has_other_blank || (zeros == size && known_start != Some(b'1')) {
        from_zero
    } else if known_start == Some(b'1') {
        from_one
    } else {
        return Err(Flaw::UnclearZero(size));
    };
    let is_lower_case = count(&|code| class(code) == Class::Lower) > 0;
    Ok(Symbols::from_checked(&if is_lower_case { symbols.to_ascii_lowercase() } else { symbols.to_vec() }))
}

/// Five 9x9 grids that overlap at their corners fill a square of 21, but for a gap in each side.
fn is_samurai(codes: &[u8]) -> bool {
    let value = |cell: usize| usual_value(codes[cell]).unwrap_or(0);
    let is_gap = |along: usize, across: usize| (9..12).contains(&along) && !(6..15).contains(&across);
    let highest = |cell: usize| if is_gap(cell / 21, cell % 21) || is_gap(cell % 21, cell / 21) { 0 } else { 9 };
    codes.len() == 21 * 21
        && (0..codes.len()).all(|cell| value(cell) <= highest(cell))
        && (0..codes.len()).filter(|&cell| value(cell) > 0).count() > 21
}

/// Whether a grid is surely of its own size. A 9x9 puzzle that has lost or gained cells, read as
/// another size, nearly always clashes, unless what it gained is blank.
pub fn is_unlike_classic(grid: &Grid) -> bool {
    let (size, values) = (grid.shape().size(), grid.values());
    let is_blank = |start: usize, step: usize| values[start..].iter().step_by(step).take(size).all(|&value| value == 0);
    let has_margin =
        || is_blank(0, 1) || is_blank(values.len() - size, 1) || is_blank(0, size) || is_blank(size - 1, size);
    let is_padded = || size > 9 && grid.clues() > 0 && (grid.givens().all(|cell| cell < 81) || has_margin());
    size <= 6
        || values.iter().any(|&value| grid.symbol(value).is_ascii_alphabetic())
        || (!grid.shape().has_clash(values) && !is_padded())
}

/// For the end of a message about cells that would make a grid of another size.
pub fn advice(cells: usize) -> String {
    match size_of(cells).and_then(Shape::of_size) {
        Some(shape) if cells != 81 => {
            format!("; if it is {0}x{0}, say so with --box {shape} or its own box", shape.size())
        }
        _ => String::new(),
    }
}

pub fn no_boxes(size: usize) -> String {
    format!("a {size}x{size} grid has no boxes, so it needs `regions:` among its rules")
}

pub fn uneven_row(found: usize, needed: usize) -> String {
    format!("this row has {found} cells, {needed} needed")
}

pub const SAMURAI: &str = "this is a samurai puzzle of five overlapping grids, which is not supported";

impl Flaw {
    /// The cell to point at.
    pub fn cell(&self) -> usize {
        if let Self::Cell(cell, _) | Self::OtherSpelling(cell) = self { *cell } else { 0 }
    }

    /// `written` is the text of that cell, and `place` its index in its row or line.
    pub fn cause(&self, written: &[u8], place: usize) -> String {
        let written: String = String::from_utf8_lossy(unquote(written)).chars().take(24).collect();
        match self {
            Self::NoBoxes(size) => no_boxes(*size),
            Self::Samurai => SAMURAI.to_owned(),
            Self::OtherSpelling(_) => {
                format!("'{written}' is unlike the other cells; write values above 9 all as numbers or all as letters")
            }
            Self::UnclearZero(size) => {
                let [from_zero, from_one] = [&FROM_ZERO[..*size], &FROM_ZERO[1..=*size]].map(String::from_utf8_lossy);
                format!(
                    "0 may be a blank or a value here; say which with --symbols {from_one} or --symbols {from_zero}"
                )
            }
            Self::Cell(..) if written.contains('\u{fffd}') => "this is not UTF-8; save the file as UTF-8".to_owned(),
            Self::Cell(_, symbols) if symbols.are_usual() && written.parse::<u64>().is_ok() => {
                format!("cell {} has the value {written}; a cell is 1 to {} or blank", place + 1, symbols.size())
            }
            Self::Cell(_, symbols) if !symbols.are_usual() || symbols.size() > 9 => {
                format!(
                    "'{written}' is not a cell; write one of {symbols} or . for a blank, or name others with --symbols"
                )
            }
            Self::Cell(..) if written.eq_ignore_ascii_case("o") => {
                format!("the letter '{written}' is not a cell; for a blank write 0 or .")
            }
            Self::Cell(_, symbols) => {
                format!("'{written}' is not a cell; write 1 to {}, or . or 0 for a blank", symbols.size())
            }
        }
    }
}
