//! Aligned pair and triplet exclusion: ways to fill a few cells that would empty a common peer.

use super::board::RatingBoard;
use super::classic_sets::{ALL, ClassicCells, PEERS, Set, each, each_cell, each_peer, sees, size};
use super::deduction::{Deduction, Pattern};
use super::technique::Technique;

/// `count` is 2 or 3.
pub fn find(board: &RatingBoard, count: usize) -> Option<Deduction> {
    let at_least = board.cells_with_at_least();
    let (small, outside) = (at_least[1] & !at_least[count], Outside::new(board));
    let listed: ClassicCells =
        each_cell(at_least[1]).filter(|&cell| PEERS[cell] & small != 0).fold(0, |listed, cell| listed | 1 << cell);
    let changed = board.unexamined[count - 2].get();
    for second in each_cell(listed) {
        let seeing_two = |cells: ClassicCells| {
            each_cell(cells).fold([0; 2], |[one, two], cell| [one | PEERS[cell], two | one & PEERS[cell]])[1]
        };
        for first in each_cell(listed & ((1 << second) - 1) & seeing_two(PEERS[second] & small)) {
            let excluders = PEERS[first] & PEERS[second] & small;
            let is_changed = (1 << first | 1 << second | excluders) & changed != 0;
            let step = if count == 2 {
                is_changed.then(|| exclude(board, &outside, [first, second], None, excluders)).flatten()
            } else {
                let wanted = if is_changed { !0 } else { changed };
                let near = small & listed & wanted & (PEERS[first] | PEERS[second]) & !(1 << first | 1 << second);
                if near == 0 {
                    continue;
                }
                let thirds = near & seeing_two(excluders);
                let exclude =
                    |third: usize| exclude(board, &outside, [first, second], Some(third), excluders & PEERS[third]);
                // The order matters only where there is something to find, which is seldom.
                each_cell(thirds).find_map(exclude).and_then(|_| {
                    each_peer(first, thirds).chain(each_peer(second, thirds & !PEERS[first])).find_map(exclude)
                })
            };
            if step.is_some() {
                return step;
            }
        }
    }
    board.unexamined[count - 2].set(0);
    None
}

/// For each set of three digits in a row, the cells that have one that is not in the set.
struct Outside([[ClassicCells; 8]; 3]);

impl Outside {
    fn new(board: &RatingBoard) -> Self {
        let lacking = |group: usize, set: usize| {
            each(!set as Set & 7).fold(0, |cells, digit| cells | board.holders[3 * group + digit])
        };
        Self(std::array::from_fn(|group| std::array::from_fn(|set| lacking(group, set))))
    }

    fn of(&self, digits: Set) -> ClassicCells {
        (0..3).fold(0, |cells, group| cells | self.0[group][usize::from(digits) >> (3 * group) & 7])
    }
}

/// A cell with a digit that nothing bars cannot help to exclude, and two cells that could do
/// without it are a simpler technique.
fn has_two_idle(digits: &[Set; 81], cells: [usize; 3], excluders: ClassicCells) -> bool {
    let barred = each_cell(excluders).fold(0, |barred, cell| barred | digits[cell]);
    let is_idle = |cell: usize| {
        let seen = cells.iter().fold(barred, |seen, &other| seen | (digits[other] * Set::from(sees(cell, other))));
        digits[cell] & !seen != 0
    };
    cells.into_iter().map(|cell| usize::from(is_idle(cell))).sum::<usize>() >= 2
}

fn exclude(
    board: &RatingBoard,
    outside: &Outside,
    [first, second]: [usize; 2],
    third: Option<usize>,
    excluders: ClassicCells,
) -> Option<Deduction> {
    let digits = &board.marks.digits;
    // The digits that no possible filling has used yet.
    let mut unused = [digits[first], digits[second], third.map_or(0, |third| digits[third])];
    let excluders = excluders & !outside.of(unused[0] | unused[1] | unused[2]);
    if excluders == 0 || third.is_some_and(|third| has_two_idle(digits, [first, second, third], excluders)) {
        return None;
    }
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
    Deduction::eliminating(technique, eliminations, Pattern::Exclusion { cells, excluders })
}
