//! Small unsigned numbers, one to a lane, as a plane for each bit from the lowest.

use super::vector::Vector;

/// Sets the bits of `label` in the chosen lanes.
#[inline(always)]
pub fn add_label<V: Vector>(number: &mut [V], label: usize, lanes: V) {
    for (bit, plane) in number.iter_mut().enumerate() {
        if label >> bit & 1 != 0 {
            *plane = *plane | lanes;
        }
    }
}

/// Adds `addend`, which has no more bits than `sum`.
#[inline(always)]
pub fn add<V: Vector, const SUM: usize, const ADDEND: usize>(sum: &mut [V; SUM], addend: [V; ADDEND]) {
    let mut carry = sum[0] & addend[0];
    sum[0] = sum[0] ^ addend[0];
    for bit in 1..SUM {
        let own = sum[bit];
        (sum[bit], carry) = if bit < ADDEND {
            (V::parity(own, addend[bit], carry), V::majority(own, addend[bit], carry))
        } else {
            (own ^ carry, own & carry)
        };
    }
}

/// The lanes in which `a < b`.
#[inline(always)]
pub fn less<V: Vector, const BITS: usize>(a: &[V; BITS], b: &[V; BITS]) -> V {
    let mut less = V::zeros();
    for bit in 0..BITS {
        less = (a[bit] ^ b[bit]).select(b[bit], less);
    }
    less
}

/// Nine planes as one that counts once and four that count twice.
#[inline(always)]
fn one_and_twos<V: Vector>([a, b, c, d, e, f, g, h, i]: [V; 9]) -> (V, [V; 4]) {
    let (first, x) = (V::parity(a, b, c), V::majority(a, b, c));
    let (second, y) = (V::parity(d, e, f), V::majority(d, e, f));
    let (third, z) = (V::parity(g, h, i), V::majority(g, h, i));
    (V::parity(first, second, third), [x, y, z, V::majority(first, second, third)])
}

/// How many of nine planes are set.
#[inline(always)]
pub fn count_nine<V: Vector>(planes: [V; 9]) -> [V; 4] {
    let (one, [a, b, c, d]) = one_and_twos(planes);
    let mut halves = [V::parity(a, b, c), V::majority(a, b, c), V::zeros()];
    add(&mut halves, [d]);
    [one, halves[0], halves[1], halves[2]]
}

/// The lanes in which at least three, and at least four, of nine planes are set.
#[inline(always)]
pub fn three_and_four<V: Vector>(planes: [V; 9]) -> (V, V) {
    let (one, [a, b, c, d]) = one_and_twos(planes);
    let four = (a & b).or_both(c, d).or_both(a | b, c | d);
    (four.or_both(one, V::any(a | b, c, d)), four)
}

/// The lanes in which at least two of nine planes are set.
#[inline(always)]
pub fn at_least_two<V: Vector>([a, b, c, d, e, f, g, h, i]: [V; 9]) -> V {
    let within = V::any(V::majority(a, b, c), V::majority(d, e, f), V::majority(g, h, i));
    within | V::majority(V::any(a, b, c), V::any(d, e, f), V::any(g, h, i))
}

/// The least key offered so far, in each lane.
pub struct Least<V, const BITS: usize>(pub [V; BITS]);

impl<V: Vector, const BITS: usize> Least<V, BITS> {
    /// Returns the lanes in which `key` is `eligible` and the least so far.
    #[inline(always)]
    pub fn offer(&mut self, key: [V; BITS], eligible: V) -> V {
        let better = less(&key, &self.0) & eligible;
        for (least, key) in self.0.iter_mut().zip(&key) {
            *least = better.select(*key, *least);
        }
        better
    }
}

/// Turns "better than all before it" for each option into "best of all". Returns the lanes that have a best.
#[inline(always)]
pub fn keep_last<V: Vector>(options: &mut [V]) -> V {
    let mut later = V::zeros();
    for option in options.iter_mut().rev() {
        (*option, later) = (option.without(later), later | *option);
    }
    later
}
