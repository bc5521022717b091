//! Splits each lane of a block in two: a digit is inside one triad, or else outside it.
//!
//! The digit and its chute (a band or a stack) are the first of the highest `worth`. The triad is the digit's first
//! in the first box where it has two lines, or with no such box, in the chute's first.

use super::node::{BoxPlanes, Boxes, COLUMNS, ROWS, box_in_chute, confined, lines, triad};
use super::number::{at_least_two, keep_last, less};
use super::vector::Vector;
use super::worth::{self, BoxCrowding, WORTH_BITS, Worth};

/// Where each lane splits.
pub struct Split<V> {
    pub chutes: [V; 6],
    /// By box of the chute, and digit.
    pub places: [V; 27],
    /// Of two or more lines, one is the first or the second.
    pub first_line: V,
}

impl<V: Vector> Split<V> {
    #[inline(always)]
    pub fn choose(nodes: &Boxes<V>) -> Self {
        let mut crowds = [BoxCrowding::new([[V::zeros(); 3]; 3], [[V::zeros(); 3]; 2]); 9];
        for index in 0..9 {
            crowds[index] = crowd(&nodes[index]);
        }
        let mut best = Best { worth: [V::zeros(); WORTH_BITS], chutes: [V::zeros(); 6], digits: [V::zeros(); 9] };
        for line in 0..3 {
            best.offer_chute::<ROWS>(nodes, &crowds, line);
        }
        for line in 0..3 {
            best.offer_chute::<COLUMNS>(nodes, &crowds, 3 + line);
        }
        keep_last(&mut best.chutes);
        Self::of_digits(nodes, best.chutes, &best.digits)
    }

    #[inline(always)]
    fn of_digits(nodes: &Boxes<V>, chutes: [V; 6], digits: &[V; 9]) -> Self {
        let mut barred = [[V::zeros(); 3]; 3];
        for (chute, &lanes) in chutes.iter().enumerate() {
            for position in 0..3 {
                for line in 0..3 {
                    let (planes, mut own) =
                        (&nodes[box_in_chute(chute, position)][triad(chute / 3, line, 0)..], V::zeros());
                    for digit in 0..9 {
                        own = own.or_both(digits[digit], planes[digit]);
                    }
                    barred[position][line] = barred[position][line].or_both(lanes, own);
                }
            }
        }
        let [first, second, third] = barred;
        let has_two = |[a, b, c]: [V; 3]| V::parity(a, b, c);
        let in_second = has_two(second).without(has_two(first));
        let in_third = has_two(third).without_either(has_two(first), in_second);
        let in_first = V::ones().without_either(in_second, in_third);
        let mut places = [V::zeros(); 27];
        for digit in 0..9 {
            (places[digit], places[9 + digit], places[18 + digit]) =
                (in_first & digits[digit], in_second & digits[digit], in_third & digits[digit]);
        }
        let first_line = V::any(in_first.without(first[0]), in_second.without(second[0]), in_third.without(third[0]));
        Self { chutes, places, first_line }
    }

    /// Makes `nodes` their children, on the outside but for the lanes `inside`, and `siblings` the other ones.
    #[inline(always)]
    pub fn apply(&self, inside: V, nodes: &mut Boxes<V>, mut siblings: Option<&mut Boxes<V>>) {
        let lost = [self.first_line ^ inside, self.first_line ^ inside ^ V::ones(), inside];
        for (chute, &lanes) in self.chutes.iter().enumerate() {
            for position in 0..3 {
                let index = box_in_chute(chute, position);
                for digit in 0..9 {
                    let here = lanes & self.places[position * 9 + digit];
                    for line in 0..3 {
                        let (bit, lost) = (triad(chute / 3, line, digit), here & lost[line]);
                        if let Some(siblings) = &mut siblings {
                            siblings[index][bit] = nodes[index][bit].or_differing(here, lost);
                        }
                        nodes[index][bit] = nodes[index][bit] | lost;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn crowd<V: Vector>(own: &BoxPlanes<V>) -> BoxCrowding<V> {
    let (mut taken, mut residents) = ([[V::zeros(); 3]; 3], [[[V::zeros(); 9]; 3]; 2]);
    for digit in 0..9 {
        let (rows, columns) = (confined(lines(own, ROWS, digit)), confined(lines(own, COLUMNS, digit)));
        for line in 0..3 {
            (residents[ROWS][line][digit], residents[COLUMNS][line][digit]) = (rows[line], columns[line]);
            for column in 0..3 {
                taken[line][column] = taken[line][column].or_both(rows[line], columns[column]);
            }
        }
    }
    let mut nearly_full = [[V::zeros(); 3]; 2];
    for line in 0..6 {
        nearly_full[line / 3][line % 3] = at_least_two(residents[line / 3][line % 3]);
    }
    BoxCrowding::new(taken, nearly_full)
}

/// The worthiest digit so far.
struct Best<V> {
    worth: [V; WORTH_BITS],
    /// By chute, the lanes in which it was better than all before it.
    chutes: [V; 6],
    digits: [V; 9],
}

impl<V: Vector> Best<V> {
    #[inline(always)]
    fn offer_chute<const DIRECTION: usize>(&mut self, nodes: &Boxes<V>, crowds: &[BoxCrowding<V>; 9], chute: usize) {
        let mut worths = [[Worth { is_open: V::zeros(), points: [V::zeros(); 4] }; 9]; 3];
        for (position, worths) in worths.iter_mut().enumerate() {
            let (own, crowd) = (&nodes[box_in_chute(chute, position)], &crowds[box_in_chute(chute, position)]);
            for (digit, worth) in worths.iter_mut().enumerate() {
                *worth = crowd.worth(&[lines(own, ROWS, digit), lines(own, COLUMNS, digit)], DIRECTION, V::ones());
            }
        }
        let mut digits = [V::zeros(); 9];
        for (digit, is_better) in digits.iter_mut().enumerate() {
            let worth = worth::of_chute(&worths[0][digit], &worths[1][digit], &worths[2][digit]);
            *is_better = less(&self.worth, &worth);
            for bit in 0..WORTH_BITS {
                self.worth[bit] = is_better.select(worth[bit], self.worth[bit]);
            }
        }
        self.chutes[chute] = keep_last(&mut digits);
        for digit in 0..9 {
            self.digits[digit] = digits[digit] | self.digits[digit].without(self.chutes[chute]);
        }
    }
}
