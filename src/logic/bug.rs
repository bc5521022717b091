//! The bivalue universal grave: two candidates in every cell, and two places for every digit in
//! every house, allow no single solution.

use super::board::RatingBoard;
use super::classic_sets::{
    ALL, ClassicCells, HOUSES, Set, cells_at, common_peers, each, each_cell, first, select, shared_houses, size,
    subsets, union,
};
use super::deduction::{Candidate, Deduction, Escape, Pattern, Subset};
use super::technique::Technique;

pub fn find(board: &RatingBoard) -> Option<Deduction> {
    let extras = extras(board)?;
    let cells: ClassicCells = (0..81).filter(|&cell| extras[cell] != 0).fold(0, |cells, cell| cells | 1 << cell);
    let digits = extras.iter().fold(0, |digits, extra| digits | extra);
    let step = |rating: usize, escape: Escape, eliminations: Vec<Candidate>| {
        let extras = each_cell(cells)
            .flat_map(|cell| each(extras[cell]).map(move |digit| Candidate::new(cell, digit)))
            .collect();
        Deduction::eliminating(Technique::Bug, eliminations, Pattern::Bug { extras, escape })
            .map(|step| step.rated(rating))
    };
    let one_digit = || step(57, Escape::OneDigit, board.candidates(common_peers(cells), digits));
    let conjugate = || {
        let shared = each_cell(cells).fold(ALL & !digits, |shared, cell| shared & board.marks.digits[cell]);
        let house = shared_houses(cells).next().filter(|_| cells.count_ones() == 2 && size(shared) == 1)?;
        let eliminations =
            each_cell(cells).flat_map(|cell| board.candidates(1 << cell, ALL & !shared & !extras[cell])).collect();
        step(57, Escape::Conjugate { house, digit: first(shared) }, eliminations)
    };
    let naked_set = |house: usize| {
        let candidates = board.digits_in(house);
        let others = select(&candidates, |digits| size(digits) == 2);
        let mut sets = (2..=6).flat_map(|count| subsets(others, count - 1).map(move |positions| (count, positions)));
        sets.find_map(|(count, positions)| {
            let own = union(&candidates, positions);
            if size(own) != count || digits & !own != 0 {
                return None;
            }
            step(
                56 + count,
                Escape::Naked(Subset::new(house, positions, own)),
                board.candidates(HOUSES[house] & !cells & !cells_at(house, positions), own),
            )
        })
    };
    match (cells.count_ones(), size(digits)) {
        (0, _) => None,
        (1, _) => step(56, Escape::OneCell, board.candidates(cells, ALL & !digits)),
        (_, 1) => one_digit().or_else(conjugate),
        _ => conjugate().or_else(|| shared_houses(cells).find_map(naked_set)),
    }
}

/// By cell, the candidates without which the board would be a grave.
fn extras(board: &RatingBoard) -> Option<[Set; 81]> {
    let crowded = board.cells_with_at_least()[2];
    let (mut extras, mut grave) = ([0; 81], board.marks);
    let is_pair_or_none = |set: Set| matches!(size(set), 0 | 2);
    for house in 0..27 {
        for digit in (0..9).filter(|&digit| !is_pair_or_none(board.marks.places[house][digit])) {
            let suspects = board.holders[digit] & HOUSES[house] & crowded;
            if suspects == 0 {
                return None;
            }
            if suspects.is_power_of_two() {
                extras[suspects.trailing_zeros() as usize] |= 1 << digit;
                grave.remove(suspects.trailing_zeros() as usize, digit);
            }
        }
    }
    let cells_are_pairs = (0..81).all(|cell| board.values[cell] != 0 || size(grave.digits[cell]) == 2);
    (cells_are_pairs && grave.places.as_flattened().iter().all(|&places| is_pair_or_none(places))).then_some(extras)
}
