//! Pencil marks as cells: groups of digits, and Sukaku's nine characters in place.

use super::line::{is_blank_mark, is_cell};
use crate::grid::{Digits, Grid};

/// With fewer cells of several digits, a grid is more likely a full one with typos.
const FEWEST_OPEN_CELLS: usize = 4;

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
    let entry =
        |(token, digits): (&[u8], &Digits)| if token.contains(&b'u') && digits.len() == 1 { digits.sum() } else { 0 };
    let entries: Vec<u8> = tokens.zip(&groups).map(entry).collect();
    let open_cells = groups.iter().filter(|digits| digits.len() > 1).count();
    if groups.len() != 81 || (open_cells < FEWEST_OPEN_CELLS && entries == [0; 81]) {
        return None;
    }
    let allowed = |digits: Digits| if digits.is_empty() { Digits::up_to(9) } else { digits };
    Some((Grid::from_marks(groups.into_iter().map(allowed).collect()), entries))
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
