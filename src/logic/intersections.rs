//! Pointing and claiming: a digit that, in one house, lies within another.

use super::board::RatingBoard;
use super::classic_sets::{ALL, BOXES, COLUMNS, HOUSES, ROWS, Set, cell_at, each, places_of, select, size};
use super::deduction::{Candidate, Deduction, Pattern};
use super::sieve::with_locked_candidates;
use super::technique::Technique;
use super::view::View;

/// The positions that the first of three crossing houses takes up, and how far apart they lie.
const RUN: (Set, usize) = (0b000_000_111, 3);
const COMB: (Set, usize) = (0b001_001_001, 1);

/// Tries each base house, crossing house, and digit that has two or more places, all in both, until one gives a
/// step. Houses in which none could eliminate anything are left out.
fn find_confined(
    board: &RatingBoard,
    mut find: impl FnMut(usize, usize, usize) -> Option<Deduction>,
) -> Option<Deduction> {
    let passes = [(BOXES, COLUMNS, COMB), (BOXES, ROWS, RUN), (COLUMNS, BOXES, RUN), (ROWS, BOXES, RUN)];
    let houses = with_locked_candidates(&board.slices);
    for (base_kind, cover_kind, (shared, stride)) in passes {
        for base in each((houses >> base_kind) as Set & ALL).map(|index| base_kind + index) {
            for shift in [0, stride, 2 * stride] {
                let digits = select(&board.marks.places[base], |places| {
                    (places & !(shared << shift) == 0) & (places & places.wrapping_sub(1) != 0)
                });
                for digit in each(digits) {
                    if let Some(step) = find(base, places_of(cell_at(base, shift))[cover_kind / 9].0, digit) {
                        return Some(step);
                    }
                }
            }
        }
    }
    None
}

fn locked_at(board: &RatingBoard, base: usize, cover: usize, digit: usize) -> Option<Deduction> {
    if board.holders[digit] & HOUSES[cover] & !HOUSES[base] == 0 {
        return None;
    }
    locked_in(board, if base < ROWS { Technique::Pointing } else { Technique::Claiming }, [base, cover], digit)
}

pub fn first_locked(board: &RatingBoard) -> Option<Deduction> {
    find_confined(board, |base, cover, digit| locked_at(board, base, cover, digit))
}

pub fn all_locked(board: &RatingBoard) -> Vec<Deduction> {
    let mut steps = Vec::new();
    find_confined(board, |base, cover, digit| {
        steps.extend(locked_at(board, base, cover, digit));
        None
    });
    steps
}

/// For a digit whose places in `base` all lie in `cover`.
pub fn locked_in(
    board: &impl View,
    technique: Technique,
    [base, cover]: [usize; 2],
    digit: usize,
) -> Option<Deduction> {
    let mut eliminations = board.candidates_at(cover, board.places(cover, digit), 1 << digit);
    eliminations.retain(|candidate| !board.is_in(candidate.cell(), base));
    Deduction::eliminating(technique, eliminations, Pattern::Locked { digit, base, cover, then: None })
}

/// The form that leaves a hidden single in a parallel house, and places it.
pub fn direct(board: &RatingBoard) -> Option<Deduction> {
    find_confined(board, |base, cover, digit| {
        let crossed =
            each(board.marks.places[cover][digit]).map(|position| places_of(cell_at(cover, position))[base / 9].0);
        crossed.filter(|&other| other != base && size(board.marks.places[other][digit]) >= 2).find_map(|other| {
            let outside = board.holders[digit] & HOUSES[other] & !HOUSES[cover];
            let technique = if base < ROWS { Technique::DirectPointing } else { Technique::DirectClaiming };
            let pattern = Pattern::Locked { digit, base, cover, then: Some(other) };
            outside.is_power_of_two().then(|| {
                Deduction::placing(technique, Candidate::new(outside.trailing_zeros() as usize, digit), pattern)
            })
        })
    })
}
