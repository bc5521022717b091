//! Candidate elimination on a block: straight-line logic, the same for every lane.
//!
//! A sweep narrows each box in turn, so a box already sees what the boxes before it learned.

use super::node::{Boxes, COLUMNS, ROWS, Triads};
use super::number::{count_nine, one_and_two};
use super::vector::Vector;

/// What a sweep learned about each lane.
pub struct Swept<V> {
    /// No contradiction has shown up.
    pub consistent: V,
    /// Every cell has one digit left.
    pub decided: V,
    /// Something was eliminated. Kept only by a sweep that is told to `watch`.
    pub changed: V,
}

/// A plane for each cell of a box, by row and column.
type Cells<V> = [[V; 3]; 3];

/// Diagonal by diagonal, so that each box follows fresh news from its band and its stack.
const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// Pencil marks, by box and digit.
pub type Allowed<V> = [[Cells<V>; 9]; 9];

/// Without `fill`, the dearest rule is left out; it finds little just after a split.
#[inline(always)]
pub fn sweep<V: Vector>(
    boxes: &mut Boxes<V>,
    allowed: Option<&Allowed<V>>,
    fill: bool,
    watch: bool,
    consistent: V,
) -> Swept<V> {
    V::apart(
        #[inline(always)]
        || {
            let mut swept = Swept { consistent, decided: V::ones(), changed: V::zeros() };
            let mut digits = [[[V::zeros(); 3]; 2]; 9];
            for index in BOX_ORDER {
                let free = lock_candidates(boxes, index, &mut digits);
                if fill {
                    fill_triads(&mut digits, &mut swept);
                }
                // Written thrice so that a sweep pays for neither marks nor watching unless it has to.
                let own = &mut boxes[index];
                match allowed {
                    None if !watch => settle_cells(&digits, None, &free, false, own, &mut swept),
                    None => settle_cells(&digits, None, &free, true, own, &mut swept),
                    Some(allowed) => settle_cells(&digits, Some(&allowed[index]), &free, true, own, &mut swept),
                }
            }
            swept
        },
    )
}

#[inline(always)]
fn settle_cells<V: Vector>(
    digits: &[Triads<V>; 9],
    allowed: Option<&[Cells<V>; 9]>,
    free: &Cells<V>,
    watch: bool,
    own: &mut [Triads<V>; 9],
    swept: &mut Swept<V>,
) {
    let naked = find_naked_singles(digits, allowed, free, swept);
    for digit in 0..9 {
        let narrowed = narrow_to_cells(&digits[digit], allowed.map(|allowed| &allowed[digit]), free, &naked, swept);
        if watch {
            let mut changed = V::zeros();
            for (&old, &new) in own[digit].as_flattened().iter().zip(narrowed.as_flattened()) {
                changed = changed.or_differing(old, new);
            }
            swept.changed = swept.changed | changed;
        }
        own[digit] = narrowed;
    }
}

/// The lines of `own` that leave a different line for each of the chute's other two boxes.
#[inline(always)]
pub fn supported<V: Vector>(own: &[V; 3], a: &[V; 3], b: &[V; 3]) -> [V; 3] {
    [
        own[0] & (a[1] & b[2]).or_both(a[2], b[1]),
        own[1] & (a[0] & b[2]).or_both(a[2], b[0]),
        own[2] & (a[0] & b[1]).or_both(a[1], b[0]),
    ]
}

/// The lanes in which a digit has one row and one column left in a box.
#[inline(always)]
pub fn pinned<V: Vector>(&[[a, b, c], [d, e, f]]: &Triads<V>) -> V {
    V::ones().without_either(V::majority(a, b, c), V::majority(d, e, f))
}

/// Pointing and claiming, from the band and the stack. Returns the cells no digit is pinned to.
#[inline(always)]
fn lock_candidates<V: Vector>(boxes: &Boxes<V>, index: usize, narrowed: &mut [Triads<V>; 9]) -> Cells<V> {
    let band = index / 3 * 3;
    let neighbours = [[band + (index + 1) % 3, band + (index + 2) % 3], [(index + 3) % 9, (index + 6) % 9]];
    let mut taken = [[V::zeros(); 3]; 3];
    for digit in 0..9 {
        let mut triads = boxes[index][digit];
        for direction in [ROWS, COLUMNS] {
            let [a, b] = neighbours[direction];
            triads[direction] = supported(&triads[direction], &boxes[a][digit][direction], &boxes[b][digit][direction]);
        }
        narrowed[digit] = triads;
        let pinned = pinned(&triads);
        for row in 0..3 {
            let in_row = triads[ROWS][row] & pinned;
            for column in 0..3 {
                taken[row][column] = taken[row][column].or_both(in_row, triads[COLUMNS][column]);
            }
        }
    }
    for cell in taken.as_flattened_mut() {
        *cell = *cell ^ V::ones();
    }
    taken
}

/// Three digits that are confined to a triad push the others out of it; four are a contradiction.
#[inline(always)]
fn fill_triads<V: Vector>(digits: &mut [Triads<V>; 9], swept: &mut Swept<V>) {
    for direction in [ROWS, COLUMNS] {
        let mut full = [V::zeros(); 3];
        for line in 0..3 {
            let mut confined = [V::zeros(); 9];
            for digit in 0..9 {
                let lines = &digits[digit][direction];
                confined[digit] = lines[line].without_either(lines[(line + 1) % 3], lines[(line + 2) % 3]);
            }
            let [one, two, four, eight] = count_nine(confined);
            swept.consistent = swept.consistent.without_either(four, eight);
            full[line] = one & two;
        }
        for triads in digits.iter_mut() {
            let [a, b, c] = triads[direction];
            let loose = V::majority(a, b, c);
            triads[direction] =
                [a.without_both(loose, full[0]), b.without_both(loose, full[1]), c.without_both(loose, full[2])];
        }
    }
}

/// Returns the cells with one candidate. A cell with none is a contradiction.
#[inline(always)]
fn find_naked_singles<V: Vector>(
    digits: &[Triads<V>; 9],
    allowed: Option<&[Cells<V>; 9]>,
    free: &Cells<V>,
    swept: &mut Swept<V>,
) -> Cells<V> {
    let mut naked = [[V::zeros(); 3]; 3];
    for row in 0..3 {
        for column in 0..3 {
            let mut candidates = [V::zeros(); 9];
            for digit in 0..9 {
                candidates[digit] = digits[digit][ROWS][row] & digits[digit][COLUMNS][column];
                if let Some(allowed) = allowed {
                    candidates[digit] = candidates[digit] & allowed[digit][row][column];
                }
            }
            let (one, two) = one_and_two(candidates);
            swept.consistent = swept.consistent & one;
            swept.decided = swept.decided.without(free[row][column] & two);
            naked[row][column] = one.without(two);
        }
    }
    naked
}

/// Keeps the triads in which a digit has a free cell, or only those of its naked single.
#[inline(always)]
fn narrow_to_cells<V: Vector>(
    triads: &Triads<V>,
    allowed: Option<&Cells<V>>,
    free: &Cells<V>,
    naked: &Cells<V>,
    swept: &mut Swept<V>,
) -> Triads<V> {
    let ([rows, columns], pinned) = (*triads, pinned(triads));
    let mut cells = [[V::zeros(); 3]; 3];
    let mut forced = [V::zeros(); 3];
    for row in 0..3 {
        for column in 0..3 {
            cells[row][column] = V::all(rows[row], columns[column], free[row][column]);
            if let Some(allowed) = allowed {
                cells[row][column] = cells[row][column] & allowed[row][column];
                swept.consistent =
                    swept.consistent.without(V::all(pinned, rows[row], columns[column]).without(allowed[row][column]));
            }
            forced[row] = forced[row].or_both(cells[row][column], naked[row][column]);
        }
    }
    let unforced = V::any(forced[0], forced[1], forced[2]) ^ V::ones();
    for row in 0..3 {
        for column in 0..3 {
            cells[row][column] = cells[row][column].and_either(naked[row][column], unforced);
        }
    }
    let mut narrowed = [rows, columns];
    for line in 0..3 {
        narrowed[ROWS][line] = V::any(cells[line][0], cells[line][1], cells[line][2]).or_both(pinned, rows[line]);
        narrowed[COLUMNS][line] = V::any(cells[0][line], cells[1][line], cells[2][line]).or_both(pinned, columns[line]);
    }
    let [[a, b, c], [d, e, f]] = narrowed;
    swept.consistent = V::all(swept.consistent, V::any(a, b, c), V::any(d, e, f));
    narrowed
}

/// The lanes with a triad that has fewer than three digits left, or a cell that two are pinned to.
///
/// Sweeps find these only once the box is nearly full, which on a sparse grid can take millions
/// of guesses. Looking once a round costs little.
#[inline(always)]
pub fn overbooked<V: Vector>(boxes: &Boxes<V>) -> V {
    let mut overbooked = V::zeros();
    for digits in boxes {
        for triad in 0..6 {
            let mut present = [V::zeros(); 9];
            for digit in 0..9 {
                present[digit] = digits[digit][triad / 3][triad % 3];
            }
            let [one, two, four, eight] = count_nine(present);
            overbooked = overbooked | V::ones().without_either(four.or_both(one, two), eight);
        }
        let mut taken = [[V::zeros(); 3]; 3];
        for triads in digits {
            let pinned = pinned(triads);
            for cell in 0..9 {
                let here = V::all(pinned, triads[ROWS][cell / 3], triads[COLUMNS][cell % 3]);
                overbooked = overbooked.or_both(here, taken[cell / 3][cell % 3]);
                taken[cell / 3][cell % 3] = taken[cell / 3][cell % 3] | here;
            }
        }
    }
    overbooked
}
