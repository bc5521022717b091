//! X-wing, swordfish and jellyfish.

use super::board::Board;
use super::deduction::{Deduction, Pattern};
use super::sets::{ALL, COLUMNS, Cells, HOUSES, ROWS, Set, each, locked, select, size};
use super::sieve::with_locked_sets;
use super::technique::Technique;

pub fn lines(kind: usize, lines: Set) -> Cells {
    each(lines).fold(0, |cells, line| cells | HOUSES[kind + line])
}

pub fn find(board: &Board, count: usize) -> Vec<Deduction> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][count - 2];
    // A bit for each digit with columns as the base, then for each with rows.
    let digits = |cell: usize| u32::from(board.marks.digits[cell]);
    let sets = std::array::from_fn(|place| {
        std::array::from_fn(|line| digits(place * 9 + line) | digits(line * 9 + place) << 9)
    });
    let (likely, mut found) = (with_locked_sets(&sets, count, !0), Vec::new());
    for (base_kind, cover_kind, likely) in [(COLUMNS, ROWS, likely), (ROWS, COLUMNS, likely >> 9)] {
        for digit in each(likely as Set & ALL) {
            let places: [Set; 9] = std::array::from_fn(|line| board.marks.places[base_kind + line][digit]);
            if size(select(&places, |places| places != 0)) < 2 * count {
                continue;
            }
            for (bases, covers) in locked(places, count) {
                let eliminations = board.candidates(lines(cover_kind, covers) & !lines(base_kind, bases), 1 << digit);
                let step = Deduction::eliminating(
                    technique,
                    eliminations,
                    Pattern::Fish { digit, base_kind, bases, cover_kind, covers },
                );
                found.extend(step.map(|step| ((cover_kind, bases, digit), step)));
            }
        }
    }
    // The scale scans the sets of lines first, and the digits within each.
    found.sort_by_key(|&(order, _)| order);
    found.into_iter().map(|(_, step)| step).collect()
}
