//! XY-wing and XYZ-wing.

use super::board::Board;
use super::deduction::{Deduction, Pattern};
use super::sets::{PEERS, each, each_cell, each_peer, has_two, size};
use super::technique::Technique;

/// The pivot has two candidates in an XY-wing and three in an XYZ-wing.
pub fn find(board: &Board, pivot_size: usize) -> Option<Deduction> {
    let technique = if pivot_size == 2 { Technique::XyWing } else { Technique::XyzWing };
    let (digits, pairs) = (&board.marks.digits, board.cells_with(2));
    for pivot in each_cell(board.cells_with(pivot_size)) {
        let shares = each(digits[pivot])
            .fold([0; 2], |[one, two], digit| [one | board.holders[digit], two | one & board.holders[digit]]);
        // A pincer has one of the pivot's digits in an XY-wing, and two in an XYZ-wing.
        let pairs = pairs & PEERS[pivot] & if pivot_size == 2 { shares[0] & !shares[1] } else { shares[1] };
        if !has_two(pairs) {
            continue;
        }
        for one in each_peer(pivot, pairs) {
            for other in each_peer(pivot, pairs) {
                let shared = digits[one] & digits[other];
                let is_wing = size(digits[pivot] | digits[one] | digits[other]) == 3
                    && size(shared) == 1
                    && size(shared & digits[pivot]) == pivot_size - 2;
                if !is_wing {
                    continue;
                }
                let victims = PEERS[one] & PEERS[other] & if pivot_size == 3 { PEERS[pivot] } else { !0 };
                let step = Deduction::eliminating(
                    technique,
                    board.candidates(victims, shared),
                    Pattern::Wing { pivot, pincers: [one, other] },
                );
                if step.is_some() {
                    return step;
                }
            }
        }
    }
    None
}
