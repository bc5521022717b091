//! Aligned pair and triplet exclusion: ways to fill a few cells that would empty a common peer.

use super::board::Board;
use super::sets::{ALL, Cells, PEERS, Set, each, each_cell, each_peer, sees, size};
use super::step::{Pattern, Step};
use super::technique::Technique;

fn has_two(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// `count` is 2 or 3.
pub fn find(board: &Board, count: usize) -> Option<Step> {
    let small = board.cells_where(|digits| (2..=count).contains(&digits));
    let listed: Cells = each_cell(board.cells_where(|digits| digits >= 2))
        .filter(|&cell| PEERS[cell] & small != 0)
        .fold(0, |listed, cell| listed | 1 << cell);
    for second in each_cell(listed) {
        for first in each_cell(listed & ((1 << second) - 1)) {
            let excluders = PEERS[first] & PEERS[second] & small;
            if !has_two(excluders) {
                continue;
            }
            let step = if count == 2 {
                exclude(board, [first, second], None, excluders)
            } else {
                let thirds = small & listed & !(1 << first | 1 << second);
                let thirds = each_peer(first, thirds).chain(each_peer(second, thirds & !PEERS[first]));
                let mut thirds = thirds.filter(|&third| has_two(excluders & PEERS[third]));
                thirds.find_map(|third| exclude(board, [first, second], Some(third), excluders & PEERS[third]))
            };
            if step.is_some() {
                return step;
            }
        }
    }
    None
}

fn exclude(board: &Board, [first, second]: [usize; 2], third: Option<usize>, excluders: Cells) -> Option<Step> {
    let digits = &board.marks.digits;
    // The digits that no possible filling has used yet.
    let mut unused = [digits[first], digits[second], third.map_or(0, |third| digits[third])];
    let barred = |cell: usize, other: usize, digit: usize| Set::from(sees(cell, other)) << digit;
    for one in each(digits[first]) {
        for two in each(digits[second] & !barred(first, second, one)) {
            let mut last =
                third.map_or(ALL, |third| digits[third] & !barred(first, third, one) & !barred(second, third, two));
            for excluder in each_cell(excluders) {
                let left = digits[excluder] & !(1 << one | 1 << two);
                last &= match size(left) {
                    0 => 0,
                    1 if third.is_some() => !left,
                    _ => ALL,
                };
            }
            if last != 0 {
                unused = [unused[0] & !(1 << one), unused[1] & !(1 << two), unused[2] & !last];
                if unused == [0; 3] {
                    return None;
                }
            }
        }
    }
    let cells: Vec<usize> = [first, second].into_iter().chain(third).collect();
    let eliminations =
        cells.iter().zip(unused).flat_map(|(cell, digits)| board.candidates(1 << cell, digits)).collect();
    let technique = if third.is_some() { Technique::AlignedTripletExclusion } else { Technique::AlignedPairExclusion };
    Step::eliminating(technique, eliminations, Pattern::Exclusion { cells, excluders })
}
