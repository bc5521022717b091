//! X-wing, swordfish and jellyfish.

use super::bits::{count, each, locked, those};
use super::board::RatingBoard;
use super::classic_sets::{ALL, COLUMNS, ROWS, Set};
use super::deduction::{Candidate, ChosenLines, Deduction, Fish, Pattern};
use super::sieve::with_locked_sets;
use super::technique::Technique;
use super::view::View;

/// Each fish of a digit with its base. The kinds, of the base and the cover, are their first houses.
pub fn of_digit(
    board: &impl View,
    digit: usize,
    [base_kind, cover_kind]: [usize; 2],
    size: usize,
) -> impl Iterator<Item = (ChosenLines, Deduction)> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    let found = locked(board.size(), |line| board.places(base_kind + line, digit), size);
    found.into_iter().filter_map(move |(bases, covers)| {
        let (base, cover) =
            (ChosenLines { kind: base_kind, chosen: bases }, ChosenLines { kind: cover_kind, chosen: covers });
        let mut eliminations: Vec<Candidate> =
            cover.houses().flat_map(|house| board.candidates_at(house, !bases, 1 << digit)).collect();
        eliminations.sort_unstable();
        let pattern = Pattern::Fish(Fish { digit, base, cover, fins: Vec::new() });
        Some((base, Deduction::eliminating(technique, eliminations, pattern)?))
    })
}

pub fn find(board: &RatingBoard, size: usize) -> Vec<Deduction> {
    // A bit for each digit with columns as the base, then for each with rows.
    let sets = std::array::from_fn(|place| {
        std::array::from_fn(|line| board.digits(place * 9 + line) | board.digits(line * 9 + place) << 9)
    });
    let (likely, mut found) = (with_locked_sets(&sets, size, !0), Vec::new());
    for (kinds, likely) in [([COLUMNS, ROWS], likely), ([ROWS, COLUMNS], likely >> 9)] {
        let is_roomy = |&digit: &usize| count(those(9, |line| board.places(kinds[0] + line, digit) != 0)) >= 2 * size;
        for digit in each(likely as Set & ALL).filter(is_roomy) {
            found
                .extend(of_digit(board, digit, kinds, size).map(|(base, step)| ((kinds[1], base.chosen, digit), step)));
        }
    }
    // The scale scans the sets of lines first, and the digits within each.
    found.sort_by_key(|&(order, _)| order);
    found.into_iter().map(|(_, step)| step).collect()
}
