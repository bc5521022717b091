//! Turns the cells of a grid of any size into values, working out which symbols it uses.

use super::cell;
use super::hints::Hints;
use crate::grid::{Grid, Shape};

const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNOP";
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXY";

/// The index of the offending cell, and the cause.
pub type Flaw = (usize, String);

/// `drawn` is the shape that borders show.
pub fn read(cells: &[&[u8]], drawn: Option<Shape>, hints: &Hints) -> Result<Grid, Flaw> {
    let size = cells.len().isqrt();
    let fits = |shape: &Shape| shape.size() == size;
    let shape = hints
        .shape
        .filter(fits)
        .or(drawn.filter(fits))
        .or(Shape::of_size(size))
        .ok_or((0, "no grid has this size".to_owned()))?;
    let cells: Vec<&[u8]> = cells.iter().map(|&cell| cell::unquote(cell)).collect();
    if cells.iter().any(|cell| cell.len() > 1) {
        let value = |cell: &[u8]| cell::number(cell).filter(|&value| usize::from(value) <= size);
        return build(shape, &cells, value, &format!("a number from 1 to {size}"));
    }
    let symbols = match hints.symbols.as_ref().filter(|symbols| symbols.len() == size) {
        Some(symbols) => symbols.to_vec(),
        None => infer(&cells.concat(), size, cells.iter().any(|cell| cell.is_empty()))?,
    };
    let value = |cell: &[u8]| match symbols.iter().position(|symbol| cell.eq_ignore_ascii_case(&[*symbol])) {
        Some(index) => Some(index as u8 + 1),
        None => cell.iter().all(|&mark| cell::is_blank_mark(mark)).then_some(0),
    };
    let expected = format!("one of {}; --symbols names others", String::from_utf8_lossy(&symbols));
    Ok(build(shape, &cells, value, &expected)?.with_symbols(&symbols))
}

fn build(shape: Shape, cells: &[&[u8]], value: impl Fn(&[u8]) -> Option<u8>, expected: &str) -> Result<Grid, Flaw> {
    let size = shape.size();
    let flaw = |index: usize| (index, format!("in a {size}x{size} grid a cell is blank or {expected}"));
    let values = cells
        .iter()
        .enumerate()
        .map(|(index, cell)| value(cell).ok_or_else(|| flaw(index)))
        .collect::<Result<Vec<u8>, Flaw>>()?;
    Ok(Grid::from_checked(shape, &values))
}

fn infer(written: &[u8], size: usize, has_empty_cells: bool) -> Result<Vec<u8>, Flaw> {
    let count = |symbol: u8| written.iter().filter(|other| other.eq_ignore_ascii_case(&symbol)).count();
    let (from_one, from_zero) = (&FROM_ZERO[1..=size], &FROM_ZERO[..size]);
    let has_digits = (b'1'..=b'9').any(|digit| count(digit) > 0);
    let has_other_blank = has_empty_cells || written.iter().any(|&mark| mark != b'0' && cell::is_blank_mark(mark));
    let symbols = if !has_digits && written.iter().any(|&symbol| cell::is_letter(symbol)) {
        &LETTERS[..size]
    } else if size < 10 || count(b'0') == 0 || count(from_one[size - 1]) > 0 || !has_digits {
        from_one
    } else if has_other_blank || count(b'0') == size {
        from_zero
    } else {
        let [from_zero, from_one] = [from_zero, from_one].map(String::from_utf8_lossy);
        return Err((
            0,
            format!("0 may be a blank or a value here; say which with --symbols {from_one} or --symbols {from_zero}"),
        ));
    };
    let is_lower_case = written.iter().any(|&symbol| symbol.is_ascii_lowercase() && symbol != b'x');
    Ok(if is_lower_case { symbols.to_ascii_lowercase() } else { symbols.to_vec() })
}
