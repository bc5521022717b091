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

/// For each value below `VALUES`, the lanes whose number is that value.
#[inline(always)]
pub fn decode<V: Vector, const VALUES: usize>(number: &[V]) -> [V; VALUES] {
    let mut lanes = [V::ones(); VALUES];
    for (value, lanes) in lanes.iter_mut().enumerate() {
        for (bit, &plane) in number.iter().enumerate() {
            *lanes = if value >> bit & 1 != 0 { *lanes & plane } else { lanes.without(plane) };
        }
    }
    lanes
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

/// How many of six planes are set.
#[inline(always)]
pub fn count_six<V: Vector>([a, b, c, d, e, f]: [V; 6]) -> [V; 3] {
    let mut count = [V::parity(a, b, c), V::majority(a, b, c), V::zeros()];
    add(&mut count, [V::parity(d, e, f), V::majority(d, e, f)]);
    count
}

/// How many of nine planes are set.
#[inline(always)]
pub fn count_nine<V: Vector>([a, b, c, d, e, f, g, h, i]: [V; 9]) -> [V; 4] {
    let ones = [V::parity(a, b, c), V::parity(d, e, f), V::parity(g, h, i)];
    let twos = [V::majority(a, b, c), V::majority(d, e, f), V::majority(g, h, i)];
    let mut halves = [V::parity(twos[0], twos[1], twos[2]), V::majority(twos[0], twos[1], twos[2]), V::zeros()];
    add(&mut halves, [V::majority(ones[0], ones[1], ones[2])]);
    [V::parity(ones[0], ones[1], ones[2]), halves[0], halves[1], halves[2]]
}

/// The lanes in which at least one, and at least two, of nine planes are set.
#[inline(always)]
pub fn one_and_two<V: Vector>([a, b, c, d, e, f, g, h, i]: [V; 9]) -> (V, V) {
    let (first, second, third) = (V::any(a, b, c), V::any(d, e, f), V::any(g, h, i));
    let within = V::any(V::majority(a, b, c), V::majority(d, e, f), V::majority(g, h, i));
    (V::any(first, second, third), within | V::majority(first, second, third))
}
