//! Finds the houses in which a pattern may be, by looking at all 27 at once, one to each bit.
//!
//! The techniques then scan only those houses, in the order of the scale.

use super::classic_sets::{BOXES, COLUMNS, ROWS, Set, each};

/// Any of the 27 houses.
pub type HouseSet = u32;

const NINE: HouseSet = 0x1ff;

/// The first of each three houses, among nine and the nine after them.
const FIRST_OF_THREES: HouseSet = 0o111_111;

/// By position and digit, the houses that have that candidate.
pub type Slices = [[HouseSet; 9]; 9];

/// In the order in which most techniques scan: boxes, columns, rows.
pub fn in_scan_order(houses: HouseSet) -> impl Iterator<Item = usize> {
    let mut left = houses & NINE | (houses >> COLUMNS) << ROWS | (houses >> ROWS & NINE) << COLUMNS;
    std::iter::from_fn(move || {
        let place = (left != 0).then(|| left.trailing_zeros() as usize)?;
        left &= left - 1;
        Some([BOXES, COLUMNS, ROWS][place / 9] + place % 9)
    })
}

pub fn transposed(slices: &Slices) -> Slices {
    std::array::from_fn(|first| std::array::from_fn(|second| slices[second][first]))
}

/// For each second index, the houses that have at least one first index, and at least two.
fn one_and_two(slices: &Slices) -> ([HouseSet; 9], [HouseSet; 9]) {
    let (mut one, mut two) = ([0; 9], [0; 9]);
    for slice in slices {
        for index in 0..9 {
            two[index] |= one[index] & slice[index];
            one[index] |= slice[index];
        }
    }
    (one, two)
}

/// By digit, the houses in which it has one place.
pub fn hidden_singles(slices: &Slices) -> [HouseSet; 9] {
    let (one, two) = one_and_two(slices);
    std::array::from_fn(|digit| one[digit] & !two[digit])
}

/// For each third of a house and each digit, the houses in which it lies in that third alone.
fn confined(slices: &Slices, [across, along]: [usize; 2]) -> [[HouseSet; 9]; 3] {
    let third =
        |third: usize, digit: usize| (0..3).fold(0, |any, step| any | slices[third * across + step * along][digit]);
    let mut confined = [[0; 9]; 3];
    for digit in 0..9 {
        let [a, b, c] = [third(0, digit), third(1, digit), third(2, digit)];
        (confined[0][digit], confined[1][digit], confined[2][digit]) = (a & !b & !c, b & !a & !c, c & !a & !b);
    }
    confined
}

/// The houses in which a digit lies within a crossing house that has it elsewhere too.
pub fn with_locked_candidates(slices: &Slices) -> HouseSet {
    let (runs, combs) = (confined(slices, [3, 1]), confined(slices, [1, 3]));
    // Both views have the 27 triads of the rows, then those of the columns with the grid turned.
    let (mut from_boxes, mut from_lines) = ([[0; 9]; 3], [[0; 9]; 3]);
    for third in 0..3 {
        for digit in 0..9 {
            from_boxes[third][digit] = runs[third][digit] & NINE | turned(combs[third][digit]) << 9;
            from_lines[third][digit] = runs[third][digit] >> ROWS;
        }
    }
    let (mut boxes, mut lines) = (0, 0);
    for line in 0..3 {
        for position in 0..3 {
            let (mut pointing, mut claiming) = (0, 0);
            for digit in 0..9 {
                let (in_box, in_line) = (from_boxes[line][digit] >> position, from_lines[position][digit] >> line);
                (pointing, claiming) = (pointing | in_box & !in_line, claiming | in_line & !in_box);
            }
            boxes |= (pointing & FIRST_OF_THREES) << position;
            lines |= (claiming & FIRST_OF_THREES) << line;
        }
    }
    boxes & NINE | turned(boxes >> 9) | lines << ROWS
}

/// The boxes that these become when rows and columns trade places.
fn turned(boxes: HouseSet) -> HouseSet {
    boxes & 0o421 | (boxes & 0o42) << 2 | boxes >> 2 & 0o42 | (boxes & 4) << 4 | boxes >> 4 & 4
}

/// The bits for which at most `most` of the nine are set; `most` is from 1 to 4.
#[inline(always)]
fn at_most([a, b, c, d, e, f, g, h, i]: [u32; 9], most: usize) -> u32 {
    let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | (a ^ b) & c);
    let ((a, twos_a), (b, twos_b), (c, twos_c)) = (add(a, b, c), add(d, e, f), add(g, h, i));
    let ((one, twos_d), (twos, fours)) = (add(a, b, c), add(twos_a, twos_b, twos_c));
    let (two, four_or_more) = (twos ^ twos_d, fours | twos & twos_d);
    match most {
        1 => !(four_or_more | two),
        2 => !(four_or_more | two & one),
        3 => !four_or_more,
        _ => !(four_or_more & (two | one) | fours & twos & twos_d),
    }
}

/// The bits among `wanted` for which `count` of nine sets have `count` members between them, and
/// share one with another set. `holders[member][set]` has the bits for which the set has the member.
pub fn with_locked_sets(holders: &Slices, count: usize, wanted: u32) -> u32 {
    match count {
        2 => LockedSets::<2>::find(holders, wanted),
        3 => LockedSets::<3>::find(holders, wanted),
        _ => LockedSets::<4>::find(holders, wanted),
    }
}

struct LockedSets<'a, const COUNT: usize> {
    holders: &'a Slices,
    eligible: [u32; 9],
}

impl<const COUNT: usize> LockedSets<'_, COUNT> {
    fn find(holders: &Slices, wanted: u32) -> u32 {
        let mut search = LockedSets::<COUNT> { holders, eligible: [0; 9] };
        for set in 0..9 {
            let members = search.join(&[0; 9], set);
            search.eligible[set] = wanted & at_most(members, COUNT) & !at_most(members, 1);
        }
        let lasts = (COUNT - 1..9).filter(|&last| search.eligible[last] != 0);
        lasts.fold(0, |found, last| {
            found | search.extend(1 << last, COUNT - 1, &search.join(&[0; 9], last), search.eligible[last])
        })
    }

    #[inline(always)]
    fn join(&self, union: &[u32; 9], set: usize) -> [u32; 9] {
        let mut union = *union;
        (0..9).for_each(|member| union[member] |= self.holders[member][set]);
        union
    }

    /// Adds `missing` more sets, all before those `chosen`, for the bits that are still `open`.
    fn extend(&self, chosen: Set, missing: usize, union: &[u32; 9], open: u32) -> u32 {
        // All eight are tried, needed or not, so that this compiles to vector instructions.
        let (mut still_open, mut worth_trying) = ([0; 8], 0);
        for set in 0..8 {
            // Two sets of two have no more between them only if they are the same.
            let fits = match COUNT {
                2 => !(0..9).fold(0, |differs, member| differs | union[member] ^ self.holders[member][set]),
                _ => at_most(self.join(union, set), COUNT),
            };
            still_open[set] = open & self.eligible[set] & fits;
        }
        (0..8).for_each(|set| worth_trying |= Set::from(still_open[set] != 0) << set);
        let mut found = 0;
        for set in each(worth_trying & !chosen & (chosen - 1) & !0 << (missing - 1)) {
            let (chosen, union, open) = (chosen | 1 << set, self.join(union, set), still_open[set]);
            found |= if missing > 1 {
                self.extend(chosen, missing - 1, &union, open)
            } else {
                open & self.shared(chosen, &union)
            };
        }
        found
    }

    #[inline(always)]
    fn shared(&self, chosen: Set, union: &[u32; 9]) -> u32 {
        let mut shared = [0; 9];
        for (holders, &members) in self.holders.iter().zip(union) {
            (0..9).for_each(|set| shared[set] |= members & holders[set]);
        }
        (0..9).fold(0, |any, set| any | shared[set] & u32::from(chosen >> set & 1).wrapping_sub(1))
    }
}
