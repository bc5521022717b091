//! Naked and hidden pairs, triples and quads.

use super::board::Board;
use super::deduction::{Candidate, Deduction, Pattern, Subset};
use super::sets::{ALL, HOUSES, cell_at, cells_at, each, first, locked, size};
use super::sieve::{in_scan_order, transposed, with_locked_sets};
use super::technique::Technique;

pub fn naked(board: &Board, count: usize) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][count - 2];
    let roomy = board.houses_where(|empty| empty >= 2 * count);
    in_scan_order(with_locked_sets(&transposed(&board.slices), count, roomy)).flat_map(move |house| {
        locked(board.digits_in(house), count).filter_map(move |(positions, digits)| {
            each(digits).find(|&digit| board.marks.places[house][digit] & !positions != 0)?;
            let cells = cells_at(house, positions);
            Deduction::eliminating(
                technique,
                board.candidates(HOUSES[house] & !cells, digits),
                Pattern::NakedSet(Subset { house, cells, digits }),
            )
        })
    })
}

pub fn hidden(board: &Board, count: usize) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][count - 2];
    let roomy = board.houses_where(|empty| empty > 2 * count);
    in_scan_order(with_locked_sets(&board.slices, count, roomy)).flat_map(move |house| {
        locked(board.marks.places[house], count).filter_map(move |(digits, positions)| {
            let cells = cells_at(house, positions);
            Deduction::eliminating(
                technique,
                board.candidates(cells, ALL & !digits),
                Pattern::HiddenSet(Subset { house, cells, digits }),
            )
        })
    })
}

/// The hidden set that leaves another digit one place in the house, and places it.
pub fn direct_hidden(board: &Board, count: usize) -> Option<Deduction> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][count - 2];
    // Steps that only eliminate come later on the scale, so before one this search found nothing.
    let roomy = board.houses_where(|empty| empty > count) & board.just_changed;
    in_scan_order(with_locked_sets(&board.slices, count, roomy)).find_map(|house| {
        let places = board.marks.places[house];
        locked(places, count).find_map(|(digits, positions)| {
            let digit =
                each(ALL & !digits).find(|&digit| size(places[digit]) >= 2 && size(places[digit] & !positions) == 1)?;
            let placement = Candidate::new(cell_at(house, first(places[digit] & !positions)), digit);
            Some(Deduction::placing(
                technique,
                placement,
                Pattern::HiddenSet(Subset { house, cells: cells_at(house, positions), digits }),
            ))
        })
    })
}
