//! Pointing and claiming: a digit that, in one house, lies within another.

use super::board::Board;
use super::deduction::{Candidate, Deduction, Pattern};
use super::sets::{ALL, BOXES, COLUMNS, HOUSES, ROWS, Set, cell_at, each, places_of, select, size};
use super::sieve::with_locked_candidates;
use super::technique::Technique;
use super::view::View;

/// The positions that the first of three crossing houses takes up, and how far apart they lie.
const RUN: (Set, usize) = (0b000_000_111, 3);
const COMB: (Set, usize) = (0b001_001_001, 1);

/// Each base house, crossing house, and digit that has two or more places, all in both.
/// Houses in which none could eliminate anything are left out.
fn confined(board: &Board) -> impl Iterator<Item = (usize, usize, usize)> {
    let passes = [(BOXES, COLUMNS, COMB), (BOXES, ROWS, RUN), (COLUMNS, BOXES, RUN), (ROWS, BOXES, RUN)];
    let houses = with_locked_candidates(&board.slices);
    passes.into_iter().take(if houses == 0 { 0 } else { 4 }).flat_map(
        move |(base_kind, cover_kind, (shared, stride))| {
            let bases = each((houses >> base_kind) as Set & ALL).map(move |index| base_kind + index);
            bases.flat_map(move |base| [0, stride, 2 * stride].map(|shift| (base, shift))).flat_map(
                move |(base, shift)| {
                    let digits = select(&board.marks.places[base], |places| {
                        (places & !(shared << shift) == 0) & (places & places.wrapping_sub(1) != 0)
                    });
                    each(digits).map(move |digit| (base, places_of(cell_at(base, shift))[cover_kind / 9].0, digit))
                },
            )
        },
    )
}

pub fn locked(board: &Board) -> impl Iterator<Item = Deduction> {
    confined(board)
        .filter(|&(base, cover, digit)| board.holders[digit] & HOUSES[cover] & !HOUSES[base] != 0)
        .filter_map(|(base, cover, digit)| {
            locked_in(board, if base < ROWS { Technique::Pointing } else { Technique::Claiming }, [base, cover], digit)
        })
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
pub fn direct(board: &Board) -> Option<Deduction> {
    confined(board).find_map(|(base, cover, digit)| {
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
