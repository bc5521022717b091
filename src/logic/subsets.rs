//! Naked and hidden pairs, triples and quads.

use super::bits::{Bits, count, each, first, locked};
use super::board::RatingBoard;
use super::classic_sets::cell_at;
use super::deduction::{Candidate, Deduction, Pattern, Subset};
use super::sieve::{in_scan_order, transposed, with_locked_sets};
use super::technique::Technique;
use super::view::View;

pub fn naked_in(board: &impl View, house: usize, size: usize) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][size - 2];
    let sets = locked(board.size(), |position| board.digits(board.cell_at(house, position)), size);
    sets.into_iter().filter_map(move |(positions, digits)| {
        let pattern = Pattern::NakedSet(Subset { house, positions, digits });
        Deduction::eliminating(technique, board.candidates_at(house, !positions, digits), pattern)
    })
}

fn hidden_sets(board: &impl View, house: usize, size: usize) -> impl Iterator<Item = Subset> {
    let sets = locked(board.size(), |digit| board.places(house, digit), size);
    sets.into_iter().map(move |(digits, positions)| Subset { house, positions, digits })
}

pub fn hidden_in(board: &impl View, house: usize, size: usize) -> impl Iterator<Item = Deduction> {
    let technique = [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][size - 2];
    hidden_sets(board, house, size).filter_map(move |set| {
        Deduction::eliminating(
            technique,
            board.candidates_at(house, set.positions, !set.digits),
            Pattern::HiddenSet(set),
        )
    })
}

pub fn naked(board: &RatingBoard, size: usize) -> impl Iterator<Item = Deduction> {
    let roomy = board.houses_where(|empty| empty >= 2 * size);
    in_scan_order(with_locked_sets(&transposed(&board.slices), size, roomy))
        .flat_map(move |house| naked_in(board, house, size))
}

pub fn hidden(board: &RatingBoard, size: usize) -> impl Iterator<Item = Deduction> {
    let roomy = board.houses_where(|empty| empty > 2 * size);
    in_scan_order(with_locked_sets(&board.slices, size, roomy)).flat_map(move |house| hidden_in(board, house, size))
}

/// The hidden set that leaves another digit one place in the house, and places it.
pub fn direct_hidden(board: &RatingBoard, size: usize) -> Option<Deduction> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][size - 2];
    // Steps that only eliminate come later on the scale, so before one this search found nothing.
    let roomy = board.houses_where(|empty| empty > size) & board.just_changed;
    let houses = in_scan_order(with_locked_sets(&board.slices, size, roomy));
    houses.flat_map(|house| hidden_sets(board, house, size)).find_map(|set| {
        let places = |digit: usize| -> Bits { board.places(set.house, digit) };
        let is_left_one = |&digit: &usize| count(places(digit)) >= 2 && count(places(digit) & !set.positions) == 1;
        let digit = each(!set.digits).take_while(|&digit| digit < 9).find(is_left_one)?;
        let placement = Candidate::new(cell_at(set.house, first(places(digit) & !set.positions)), digit);
        Some(Deduction::placing(technique, placement, Pattern::HiddenSet(set)))
    })
}
