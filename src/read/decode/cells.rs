//! The codes of cells to a grid: which are blanks, and which symbols the others are.

use crate::grid::{Grid, Shape, Symbols};
use crate::read::layout::Hints;
use crate::read::syntax::characters::{BLANK, LETTER, is, unquote};
use crate::read::syntax::tokens::{EMPTY, NUMBER, TEXT, usual_value};
use crate::read::syntax::window::{self, Window};

pub const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNOP";
pub const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXY";

/// Why cells make no grid.
#[derive(Clone, Debug)]
pub enum CellsFlaw {
    /// This cell is none of the grid's symbols.
    Cell(usize, Symbols),
    /// This cell is a letter among numbers, or a number among letters.
    OtherSpelling(usize),
    UnclearZero(usize),
    NoBoxes(usize),
    Samurai,
}

/// Reads the cells of a grid, whose number must be a square. `drawn` is what its borders show.
pub fn read(codes: &[u8], drawn: Option<Shape>, hints: &Hints) -> Result<Grid, CellsFlaw> {
    let size = codes.len().isqrt();
    let settled = hints.settled.filter(|(shape, _)| shape.size() == size);
    let shape = hints.shape_drawn_as(size, drawn).ok_or(CellsFlaw::NoBoxes(size))?;
    let named = hints.symbols.filter(|symbols| symbols.size() == size);
    if let Some(grid) = codes.try_into().ok().filter(|_| named.is_none() && shape == Shape::CLASSIC).and_then(classic) {
        return Ok(grid);
    }
    if codes.iter().any(is_zero_padded) {
        return read(&without_padding(codes)?, drawn, hints);
    }
    if is_samurai(codes) {
        return Err(CellsFlaw::Samurai);
    }
    let is_in_numbers = codes.iter().any(|code| (NUMBER..TEXT).contains(code));
    if let Some(cell) = other_spelling(codes).filter(|_| size > 9) {
        return Err(CellsFlaw::OtherSpelling(cell));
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
    let kinds: [fn(&u8) -> bool; 2] = [|&code| is(code, LETTER), |code| (NUMBER..TEXT).contains(code)];
    let rarer = kinds.into_iter().min_by_key(|is_kind| codes.iter().filter(|code| is_kind(code)).count())?;
    codes.iter().position(rarer)
}

fn is_zero_padded(code: &u8) -> bool {
    (NUMBER..NUMBER + 10).contains(code)
}

/// `05` is 5 where all numbers are written so. Among single digits it is two cells run together.
fn without_padding(codes: &[u8]) -> Result<Vec<u8>, CellsFlaw> {
    let singles = codes.iter().filter(|code| (b'1'..=b'9').contains(code)).count();
    match codes.iter().position(is_zero_padded) {
        Some(cell) if singles > codes.iter().filter(|code| is_zero_padded(code)).count() => {
            Err(CellsFlaw::Cell(cell, Symbols::from_checked(&FROM_ZERO[1..=codes.len().isqrt()])))
        }
        _ => Ok(codes
            .iter()
            .map(|code| if is_zero_padded(code) { code - NUMBER + b'0' } else { *code })
            .collect::<Vec<_>>()),
    }
}

/// A 9x9 grid in digits, unless it has anything else or a 0 that may be a digit.
pub fn classic(codes: &[u8; 81]) -> Option<Grid> {
    let mut values = [0; 81];
    fill_classic(codes, &mut values).then(|| Grid::classic(&values))
}

/// Reads 81 digits and blanks into a grid's values. With no branch on a cell, it compiles to a few vector instructions.
#[inline(always)]
pub fn fill_classic(codes: &[u8; 81], values: &mut [u8; 81]) -> bool {
    const BLOCK: usize = 16;
    let [mut others, mut zeros, mut dots] = [[0_u8; BLOCK]; 3];
    // Most files have one of these two blanks. Any other is whatever the first cell is that is no digit.
    let blank =
        if Window::<2>::of(codes).is_some_and(|start| start.any_of(*b".0") != 0) { b'.' } else { first_blank(codes) };
    for start in [0, 16, 32, 48, 64, 81 - BLOCK] {
        for lane in 0..BLOCK {
            let code = codes[start + lane];
            let is_blank = u8::from(code == blank).wrapping_neg();
            let value = code.wrapping_sub(b'0') & !is_blank;
            values[start + lane] = value;
            others[lane] |= value.saturating_sub(9);
            zeros[lane] |= u8::from(code == b'0');
            dots[lane] |= is_blank;
        }
    }
    others == [0; BLOCK] && (zeros == [0; BLOCK] || dots == [0; BLOCK])
}

fn first_blank(codes: &[u8; 81]) -> u8 {
    // The lowest and the highest are found with no branch, and a blank is below or above all digits.
    let (lowest, highest) = codes.iter().fold((u8::MAX, 0), |(low, high), &code| (code.min(low), code.max(high)));
    Some(if lowest < b'0' { lowest } else { highest }).filter(|&code| code == EMPTY || is(code, BLANK)).unwrap_or(b'.')
}

/// A shape and its symbols, ready to read many grids by.
#[derive(Clone, Debug)]
pub struct SymbolTable {
    /// By code; above any value for one that is no cell.
    values: [u8; 256],
    empty: Grid,
}

impl SymbolTable {
    pub fn new(shape: Shape, symbols: Symbols) -> Self {
        let mut values = [u8::MAX; 256];
        b" 0._*-xX?#".iter().for_each(|&blank| values[usize::from(blank)] = 0);
        for (&symbol, value) in symbols.as_bytes().iter().zip(1..) {
            let number =
                char::from(symbol).to_digit(36).filter(|&number| number > 9).map(|number| NUMBER + number as u8);
            let spellings = [symbol.to_ascii_uppercase(), symbol.to_ascii_lowercase()].into_iter().chain(number);
            spellings.for_each(|code| values[usize::from(code)] = value);
        }
        Self { values, empty: Grid::empty(shape).with_symbols(symbols) }
    }

    pub fn cell_count(&self) -> usize {
        self.empty.values().len()
    }

    /// An error is the first cell that is none of the symbols.
    pub fn read(&self, codes: &[u8]) -> Result<Grid, CellsFlaw> {
        let mut grid = self.empty.clone();
        self.fill(codes, &mut grid).map(|()| grid)
    }

    /// Reads the codes of cells into a grid of this table's size.
    pub fn fill(&self, codes: &[u8], grid: &mut Grid) -> Result<(), CellsFlaw> {
        grid.take_symbols_of(&self.empty);
        let (values, mut all) = (grid.values_mut(), 0);
        for (value, &code) in values.iter_mut().zip(codes) {
            *value = self.values[usize::from(code)];
            all |= *value;
        }
        let flaw = || CellsFlaw::Cell(window::find(values, [u8::MAX]).unwrap_or(0), self.empty.symbols());
        if all == u8::MAX { Err(flaw()) } else { Ok(()) }
    }
}

fn spelled(shape: Shape, codes: &[u8], symbols: Symbols) -> Result<Grid, CellsFlaw> {
    SymbolTable::new(shape, symbols).read(codes)
}

/// `known` settles what the cells leave open.
fn infer(codes: &[u8], is_in_numbers: bool, known: Option<Symbols>) -> Result<Symbols, CellsFlaw> {
    let size = codes.len().isqrt();
    let count = |is_wanted: &dyn Fn(u8) -> bool| codes.iter().filter(|&&code| is_wanted(code)).count();
    let (from_one, from_zero) = (&FROM_ZERO[1..=size], &FROM_ZERO[..size]);
    let (digits, zeros) = (count(&|code| matches!(code, b'1'..=b'9')), count(&|code| code == b'0'));
    let has_other_blank = count(&|code| code == EMPTY || is(code, BLANK)) > 0;
    let known_start = known.map(|symbols| symbols.as_bytes()[0]);
    let symbols = if digits == 0 && !is_in_numbers && count(&|code| is(code, LETTER)) > 0 {
        &LETTERS[..size]
    } else if digits == 0 || count(&|code| usual_value(code) == Some(size)) > 0 {
        from_one
    } else if size < 10 {
        if zeros > 0 && zeros <= size && has_other_blank { return Err(CellsFlaw::UnclearZero(size)) } else { from_one }
    } else if zeros == 0 {
        if known_start == Some(b'0') { from_zero } else { from_one }
    } else if is_in_numbers && (zeros > size || (!has_other_blank && zeros < size)) {
        from_one
    } else if has_other_blank || (zeros == size && known_start != Some(b'1')) {
        from_zero
    } else if known_start == Some(b'1') {
        from_one
    } else {
        return Err(CellsFlaw::UnclearZero(size));
    };
    let is_lower_case = count(&|code| is(code, LETTER) && code.is_ascii_lowercase()) > 0;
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
        || values.iter().filter(|&&value| grid.symbol(value).is_ascii_alphabetic()).count() > 1
        || (!grid.shape().has_clash(values) && !is_padded())
}

/// For the end of a message about cells that would make a grid of another size.
pub fn advice(cells: usize) -> String {
    match Hints::default().size_of(cells).and_then(Shape::of_size) {
        Some(shape) if cells != 81 => {
            format!("; if it is {0}x{0}, say so with `box={shape}` or its own box", shape.size())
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

pub fn too_large(size: usize) -> String {
    format!("a {size}x{size} grid is past the limit of {0}x{0}", Shape::MAX_SIZE)
}

pub fn wrong_height(found: usize, needed: usize) -> String {
    format!("the grid starting here has {found} row{}, {needed} needed", if found == 1 { "" } else { "s" })
}

const SAMURAI: &str = "this is a samurai puzzle of five overlapping grids, which is not supported";

impl CellsFlaw {
    /// The cell to point at.
    pub fn cell(&self) -> usize {
        if let Self::Cell(cell, _) | Self::OtherSpelling(cell) = self { *cell } else { 0 }
    }

    /// `written` is the text of that cell.
    pub fn cause(&self, written: &[u8]) -> String {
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
                    "0 may be a blank or a value here; say which with `symbols={from_one}` or `symbols={from_zero}`"
                )
            }
            Self::Cell(..) if written.contains('\u{fffd}') => {
                "this is not UTF-8; name its encoding with `encoding=…`".to_owned()
            }
            Self::Cell(_, symbols) if symbols.are_usual() && written.parse::<u64>().is_ok() => {
                let (row, column) = (self.cell() / symbols.size() + 1, self.cell() % symbols.size() + 1);
                format!("r{row}c{column} has the value {written}; a cell is 1 to {} or blank", symbols.size())
            }
            Self::Cell(_, symbols) if !symbols.are_usual() || symbols.size() > 9 => {
                format!(
                    "'{written}' is not a cell; write one of {symbols} or . for a blank, or name others with `symbols=…`"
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
