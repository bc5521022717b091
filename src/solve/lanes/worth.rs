//! How much follows from settling a digit's line in a box, by which a node chooses its split.
//!
//! A split is good if both of its children lose much at once. So a digit earns points for what happens on either of its
//! two lines, and more for what happens on both. The points are those that a search over such features found to give
//! the fewest nodes for their price, on lists of every difficulty.
//!
//! A bit of a register may be a node, as in a block, or a digit of a box, as in a lone node.

use super::bitwise::Logic;

/// The bits of the worth of a digit in a chute, of which the lowest says that it has a choice of lines there.
pub const WORTH_BITS: usize = 6;

/// What all the digits of a box have in common.
#[derive(Clone, Copy)]
pub struct BoxCrowding<L> {
    /// The cells that a digit is pinned to, by row and column.
    taken: [[L; 3]; 3],
    /// The triads that have one cell left, or none, by direction and line.
    narrow: [[L; 3]; 2],
    /// The triads that one more digit would fill.
    nearly_full: [[L; 3]; 2],
    /// At least two cells are taken, and at least three.
    two_taken: L,
    three_taken: L,
}

impl<L: Logic> BoxCrowding<L> {
    #[inline(always)]
    pub fn new(taken: [[L; 3]; 3], nearly_full: [[L; 3]; 2]) -> Self {
        let [[a, b, c], [d, e, f], [g, h, i]] = taken;
        let rows = [L::majority(a, b, c), L::majority(d, e, f), L::majority(g, h, i)];
        let narrow = [rows, [L::majority(a, d, g), L::majority(b, e, h), L::majority(c, f, i)]];
        let (top, middle, bottom) = (L::parity(a, b, c), L::parity(d, e, f), L::parity(g, h, i));
        let (one, carry) = (L::parity(top, middle, bottom), L::majority(top, middle, bottom));
        let two_in_row = L::any(rows[0], rows[1], rows[2]);
        let four = L::majority(rows[0], rows[1], rows[2]).or_both(two_in_row, carry);
        let two_taken = two_in_row | carry;
        Self { taken, narrow, nearly_full, two_taken, three_taken: four.or_both(two_taken, one) }
    }

    /// For a digit that is barred from these triads, by direction and line. `all` has every bit that counts.
    #[inline(always)]
    pub fn worth(&self, barred: &[[L; 3]; 2], direction: usize, all: L) -> Worth<L> {
        let ([a, b, c], [x, y, z]) = (barred[direction], barred[1 - direction]);
        let (has_two, has_three) = (L::parity(a, b, c), all.without(L::any(a, b, c)));
        let (has_two_across, is_fixed_across) = (L::parity(x, y, z), L::majority(x, y, z));
        let (mut both_lose, mut both_matter) = (all, all);
        let (mut neither_pins, mut neither_fills) = (all, all);
        for (line, &is_barred) in barred[direction].iter().enumerate() {
            let [first, second, third] = match direction {
                0 => self.taken[line],
                _ => [self.taken[0][line], self.taken[1][line], self.taken[2][line]],
            };
            // In this line the digit would lose a line across, since their cell is taken.
            let loses = L::any(first.without(x), second.without(y), third.without(z));
            let (pins, fills) =
                (self.narrow[direction][line].or_both(loses, has_two_across), self.nearly_full[direction][line]);
            both_lose = both_lose.and_either(is_barred, loses);
            both_matter = both_matter & L::any(is_barred, loses, fills);
            neither_pins = neither_pins.without(pins.without(is_barred));
            neither_fills = neither_fills.without(fills.without(is_barred));
        }
        let doubles = [both_lose, all.without_either(neither_pins, is_fixed_across), all.without(self.two_taken)];
        let singles = [both_matter, all.without(neither_fills), all.without(self.three_taken)];
        let ([one, carry], [two, four]) = (count(singles), count(doubles));
        let points = [one, two ^ carry, four ^ (two & carry), L::all(four, two, carry)];
        // With three lines, one child would keep a choice, and that is worth a flat two points.
        Worth {
            is_open: has_two | has_three,
            points: [
                points[0] & has_two,
                has_three.or_both(points[1], has_two),
                points[2] & has_two,
                points[3] & has_two,
            ],
        }
    }
}

/// Of a digit in one box, up to nine points.
#[derive(Clone, Copy)]
pub struct Worth<L> {
    pub is_open: L,
    pub points: [L; 4],
}

#[inline(always)]
fn count<L: Logic>([a, b, c]: [L; 3]) -> [L; 2] {
    [L::parity(a, b, c), L::majority(a, b, c)]
}

/// The worth of a digit in a chute, from that in each of its boxes.
#[inline(always)]
pub fn of_chute<L: Logic>(a: &Worth<L>, b: &Worth<L>, c: &Worth<L>) -> [L; WORTH_BITS] {
    let column = |bit: usize| count([a.points[bit], b.points[bit], c.points[bit]]);
    let ([one, to_two], [two, to_four], [four, to_eight], [eight, to_sixteen]) =
        (column(0), column(1), column(2), column(3));
    let [four, carry] = count([four, to_four, two & to_two]);
    let [eight, carry] = count([eight, to_eight, carry]);
    [L::any(a.is_open, b.is_open, c.is_open), one, two ^ to_two, four, eight, to_sixteen | carry]
}
