//! Candidate elimination on a block: straight-line logic, the same for every lane.
//!
//! A sweep narrows each box in turn, so a box already sees what the boxes before it learned.

use std::hint::black_box;

use super::node::{BoxPlanes, Boxes, COLUMNS, ROWS, Triads, confined, lines, triad};
use super::number::{count_nine, three_and_four};
use super::vector::Vector;

/// Each box, with the other two of its band and of its stack. They go diagonal by diagonal, so that
/// each follows fresh news from both.
const BOX_ORDER: [(usize, [[usize; 2]; 2]); 9] = {
    let (mut order, mut step) = ([(0, [[0; 2]; 2]); 9], 0);
    while step < 9 {
        let (band, stack) = (step % 3, (step + step / 3) % 3);
        let index = band * 3 + stack;
        order[step] =
            (index, [[band * 3 + (stack + 1) % 3, band * 3 + (stack + 2) % 3], [(index + 3) % 9, (index + 6) % 9]]);
        step += 1;
    }
    order
};

/// A plane for each cell of a box, by row and column.
type CellPlanes<V> = [[V; 3]; 3];

/// What pencil marks rule out in a box, by row, and then by column and digit.
type BoxMarks<V> = [[V; 32]; 3];

pub type MarkPlanes<V> = [BoxMarks<V>; 9];

/// A box once its band and its stack have had their say, by digit.
pub struct Locked<V> {
    barred: [Triads<V>; 9],
    confined: [Triads<V>; 9],
}

impl<V: Vector> Locked<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { barred: [[[V::zeros(); 3]; 2]; 9], confined: [[[V::zeros(); 3]; 2]; 9] }
    }
}

/// What all the digits of a box say together.
struct Crowding<V> {
    /// Triads that three digits are confined to.
    full: Triads<V>,
    /// Cells that a digit is pinned to.
    taken: CellPlanes<V>,
    /// Cells with one candidate.
    naked: CellPlanes<V>,
}

/// Locked candidates and hidden singles alone, at half the price of a whole sweep. They do most of
/// the work on a fresh puzzle, and of following up what a sweep has found.
#[inline(always)]
pub fn skim<V: Vector>(boxes: &mut Boxes<V>, digits: &mut Locked<V>, dead: &mut V) {
    V::apart(
        #[inline(always)]
        || {
            let (none, mut failed) = ([[V::zeros(); 3]; 3], *dead);
            for &(index, ref neighbours) in &BOX_ORDER {
                lock_candidates(boxes, index, neighbours, digits, &mut failed);
                let mut taken = none;
                for [rows, columns] in &digits.confined {
                    for cell in 0..9 {
                        taken[cell / 3][cell % 3] =
                            taken[cell / 3][cell % 3].or_both(rows[cell / 3], columns[cell % 3]);
                    }
                }
                for digit in 0..9 {
                    let (barred, mut shut) = (&digits.barred[digit], [[V::ones(); 3]; 2]);
                    for cell in 0..9 {
                        let (row, column) = (cell / 3, cell % 3);
                        let is_shut = V::any(barred[ROWS][row], barred[COLUMNS][column], taken[row][column]);
                        (shut[ROWS][row], shut[COLUMNS][column]) =
                            (shut[ROWS][row] & is_shut, shut[COLUMNS][column] & is_shut);
                    }
                    for line in 0..6 {
                        let (direction, line) = (line / 3, line % 3);
                        boxes[index][triad(direction, line, digit)] =
                            shut[direction][line].without(digits.confined[digit][direction][line]);
                    }
                }
            }
            *dead = failed;
        },
    )
}

/// Adds the lanes with a contradiction to `dead`. If told to `watch`, returns those that have
/// changed and have a cell left to fill.
#[inline(always)]
pub fn sweep<V: Vector>(
    boxes: &mut Boxes<V>,
    digits: &mut Locked<V>,
    marks: Option<&MarkPlanes<V>>,
    watch: bool,
    dead: &mut V,
) -> V {
    V::apart(
        #[inline(always)]
        || {
            let (mut changed, mut decided, mut failed) = (V::zeros(), V::ones(), *dead);
            let none = [[V::zeros(); 3]; 3];
            let mut crowding = Crowding { full: [[V::zeros(); 3]; 2], taken: none, naked: none };
            for &(index, ref neighbours) in &BOX_ORDER {
                lock_candidates(boxes, index, neighbours, digits, &mut failed);
                find_full_triads(digits, &mut crowding, &mut failed);
                // Written out so that a sweep pays for neither marks nor watching unless it has to.
                let own = &mut boxes[index];
                if let Some(marks) = marks {
                    find_singles(digits, Some(&marks[index]), &mut crowding, &mut failed);
                    narrow(digits, Some(&marks[index]), &crowding, own, Some(&mut changed));
                } else {
                    find_singles(digits, None, &mut crowding, &mut failed);
                    if !watch {
                        narrow(digits, None, &crowding, own, None);
                        continue;
                    }
                    narrow(digits, None, &crowding, own, Some(&mut changed));
                }
                for (&taken, &naked) in crowding.taken.as_flattened().iter().zip(crowding.naked.as_flattened()) {
                    decided = decided.and_either(taken, naked);
                }
            }
            *dead = failed;
            changed.without_either(decided, failed)
        },
    )
}

/// The lines that do not leave a different one for each of the chute's other two boxes.
#[inline(always)]
fn unsupported<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [(a[1] | b[2]).and_either(a[2], b[1]), (a[0] | b[2]).and_either(a[2], b[0]), (a[0] | b[1]).and_either(a[1], b[0])]
}

/// Pointing and claiming, from the band and the stack.
#[inline(always)]
fn lock_candidates<V: Vector>(
    boxes: &Boxes<V>,
    index: usize,
    neighbours: &[[usize; 2]; 2],
    digits: &mut Locked<V>,
    dead: &mut V,
) {
    for digit in 0..9 {
        for direction in [ROWS, COLUMNS] {
            let [a, b] = neighbours[direction];
            let lost = unsupported(lines(&boxes[a], direction, digit), lines(&boxes[b], direction, digit));
            let own = lines(&boxes[index], direction, digit);
            let barred = [own[0] | lost[0], own[1] | lost[1], own[2] | lost[2]];
            let confined = confined(barred);
            *dead = dead.or_both(barred[0], confined[0]);
            (digits.barred[digit][direction], digits.confined[digit][direction]) = (barred, confined);
        }
    }
}

/// Four digits in one triad are a contradiction.
#[inline(always)]
fn find_full_triads<V: Vector>(digits: &Locked<V>, crowding: &mut Crowding<V>, dead: &mut V) {
    for direction in [ROWS, COLUMNS] {
        for line in 0..3 {
            let mut confined = [V::zeros(); 9];
            for digit in 0..9 {
                confined[digit] = digits.confined[digit][direction][line];
            }
            let (three, four) = three_and_four(confined);
            (crowding.full[direction][line], *dead) = (three, *dead | four);
        }
    }
}

#[inline(always)]
fn barred_cell<V: Vector>(
    digits: &Locked<V>,
    marks: Option<&BoxMarks<V>>,
    digit: usize,
    row: usize,
    column: usize,
) -> V {
    let barred = &digits.barred[digit];
    match marks {
        Some(marks) => V::any(barred[ROWS][row], barred[COLUMNS][column], marks[row][9 * column + digit]),
        None => barred[ROWS][row] | barred[COLUMNS][column],
    }
}

/// A cell with no candidate is a contradiction.
#[inline(always)]
fn find_singles<V: Vector>(digits: &Locked<V>, marks: Option<&BoxMarks<V>>, crowding: &mut Crowding<V>, dead: &mut V) {
    for row in 0..3 {
        // Or the compiler loads the columns once for all rows, only to spill them.
        let digits = black_box(digits);
        let (mut empty, mut naked, mut taken) = ([V::ones(); 3], [V::ones(); 3], [V::zeros(); 3]);
        for digit in 0..9 {
            let [rows, columns] = &digits.confined[digit];
            for column in 0..3 {
                let barred = barred_cell(digits, marks, digit, row, column);
                naked[column] = naked[column].and_either(empty[column], barred);
                empty[column] = empty[column] & barred;
                taken[column] = taken[column].or_both(rows[row], columns[column]);
            }
        }
        (crowding.taken[row], crowding.naked[row]) = (taken, naked);
        *dead = *dead | V::any(empty[0], empty[1], empty[2]);
    }
}

/// Bars each digit from the triads that have no room for it, and from those beside its naked single.
#[inline(always)]
fn narrow<V: Vector>(
    digits: &Locked<V>,
    marks: Option<&BoxMarks<V>>,
    crowding: &Crowding<V>,
    own: &mut BoxPlanes<V>,
    mut changed: Option<&mut V>,
) {
    for digit in 0..9 {
        // As above; and the cells are folded as they come, so that the registers suffice.
        let crowding = black_box(crowding);
        let (mut shut, mut singles) = ([[V::ones(); 3]; 2], [[V::zeros(); 3]; 2]);
        for row in 0..3 {
            for column in 0..3 {
                let barred = barred_cell(digits, marks, digit, row, column);
                let (is_shut, is_single) =
                    (barred | crowding.taken[row][column], crowding.naked[row][column].without(barred));
                for (direction, line) in [(ROWS, row), (COLUMNS, column)] {
                    shut[direction][line] = shut[direction][line] & is_shut;
                    singles[direction][line] = singles[direction][line] | is_single;
                }
            }
        }
        for direction in [ROWS, COLUMNS] {
            for line in 0..3 {
                let no_room = shut[direction][line] | crowding.full[direction][line];
                let pushed_out = no_room.without(digits.confined[digit][direction][line]);
                let barred = V::any(pushed_out, singles[direction][(line + 1) % 3], singles[direction][(line + 2) % 3]);
                let plane = &mut own[triad(direction, line, digit)];
                if let Some(changed) = &mut changed {
                    **changed = changed.or_differing(*plane, barred);
                }
                *plane = barred;
            }
        }
    }
}

/// Returns the lanes in which each cell has a digit pinned to it. Adds to `dead` those that have a
/// digit with no place, two in one cell, or a triad with fewer than three, which sweeps find only once
/// the box is nearly full.
#[inline(always)]
pub fn audit<V: Vector>(boxes: &Boxes<V>, marks: Option<&MarkPlanes<V>>, dead: &mut V) -> V {
    V::apart(
        #[inline(always)]
        || {
            let (mut covered, mut failed) = (V::ones(), *dead);
            for (index, own) in boxes.iter().enumerate() {
                let mut taken = [V::zeros(); 9];
                for digit in 0..9 {
                    let barred = [lines(own, ROWS, digit), lines(own, COLUMNS, digit)];
                    let (rows, columns) = (confined(barred[ROWS]), confined(barred[COLUMNS]));
                    failed = failed.or_both(barred[ROWS][0], rows[0]).or_both(barred[COLUMNS][0], columns[0]);
                    for cell in 0..9 {
                        let pinned = rows[cell / 3] & columns[cell % 3];
                        (failed, taken[cell]) = (failed.or_both(pinned, taken[cell]), taken[cell] | pinned);
                    }
                    if let Some(marks) = marks {
                        for cell in 0..9 {
                            let barred = marks[index][cell / 3][cell % 3 * 9 + digit];
                            failed = failed.or_both(barred, rows[cell / 3] & columns[cell % 3]);
                        }
                    }
                }
                for digits in own.as_chunks::<9>().0 {
                    let [one, two, four, eight] = count_nine(*digits);
                    failed = V::any(failed, V::all(one, two, four), eight);
                }
                for taken in taken {
                    covered = covered & taken;
                }
            }
            *dead = failed;
            covered.without(failed)
        },
    )
}
