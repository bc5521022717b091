//! The rules of a block's `sweep`, `skim` and `audit`, for a lone node.

use super::node::Diagonals;
use super::strips::Strips;
use crate::solve::lanes::node::{COLUMNS, ROWS};
use crate::solve::lanes::rounds::SWEEPS;

/// The nine cells of each box in three sets: in set `n`, a row's line has the cell `n` columns on.
#[inline(always)]
fn cells<S: Strips>([rows, columns]: [S; 2]) -> [S; 3] {
    [rows & columns, rows & columns.turn_lines::<1>(), rows & columns.turn_lines::<2>()]
}

/// The digits that such cells have in each row and in each column.
#[inline(always)]
fn triads<S: Strips>([a, b, c]: [S; 3]) -> [S; 2] {
    [a | b | c, a | b.turn_lines::<2>() | c.turn_lines::<1>()]
}

#[inline(always)]
fn supported<S: Strips>(a: S, b: S) -> S {
    ((a & b.turn_lines::<1>()) | (a.turn_lines::<1>() & b)).turn_lines::<1>()
}

/// The digits that are confined to each line. Those with no line at all are added to `dead`.
#[inline(always)]
fn confined<S: Strips>(open: S, dead: &mut S) -> S {
    let confined = open.beside().others();
    *dead = *dead | confined.without(open);
    confined
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SweepPass {
    Whole,
    Skim,
}

impl<S: Strips> Diagonals<S> {
    /// Sweeps until nothing changes. Says whether it came upon a contradiction.
    #[inline(always)]
    pub fn settle(&mut self) -> bool {
        loop {
            let (before, mut differences, mut dead) = (*self, S::new([0; 3]), S::new([0; 3]));
            for _ in 0..3 {
                self.step(SweepPass::Whole, &mut dead);
            }
            for (&new, &old) in self.0.as_flattened().iter().zip(before.0.as_flattened()) {
                differences = differences | (new ^ old);
            }
            if dead.has_digit() || !differences.has_digit() {
                return dead.has_digit();
            }
        }
    }

    /// Says the same of each child. Each step waits for the one before it, so the two take turns to keep the CPU busy.
    #[inline(always)]
    pub fn sweep_children([first, second]: &mut [Self; 2]) -> [bool; 2] {
        let mut dead = [S::new([0; 3]); 2];
        for _ in 0..SWEEPS {
            for _ in 0..3 {
                first.step(SweepPass::Whole, &mut dead[0]);
                second.step(SweepPass::Whole, &mut dead[1]);
            }
            for _ in 0..3 {
                first.step(SweepPass::Skim, &mut dead[0]);
                second.step(SweepPass::Skim, &mut dead[1]);
            }
        }
        [dead[0].has_digit(), dead[1].has_digit()]
    }

    /// Narrows the first diagonal, and moves it to the end.
    #[inline(always)]
    fn step(&mut self, pass: SweepPass, dead: &mut S) {
        let [own, next, last] = self.0;
        let rows = own[ROWS] & supported(next[ROWS], last[ROWS]);
        let columns = own[COLUMNS] & supported(next[COLUMNS].turn_boxes::<2>(), last[COLUMNS].turn_boxes::<1>());
        self.0 = [next, last, narrowed([rows, columns], pass, dead)];
    }

    /// Whether it is solved, unless it is contradicted.
    #[inline(always)]
    pub fn audit(&self) -> Option<bool> {
        let (mut dead, mut uncovered) = (S::new([0; 3]), S::new([0; 3]));
        for [rows, columns] in self.0 {
            for open in [rows, columns] {
                dead = dead | open.without_lowest().without_lowest().where_empty();
            }
            for pinned in cells([confined(rows, &mut dead), confined(columns, &mut dead)]) {
                (dead, uncovered) = (dead | pinned.without_lowest(), uncovered | pinned.where_empty());
            }
        }
        if dead.has_digit() { None } else { Some(!uncovered.has_digit()) }
    }
}

#[inline(always)]
fn narrowed<S: Strips>(open: [S; 2], pass: SweepPass, dead: &mut S) -> [S; 2] {
    let confined = [confined(open[ROWS], dead), confined(open[COLUMNS], dead)];
    let (candidates, pinned) = (cells(open), cells(confined));
    let (mut free, mut naked) = (candidates, candidates);
    for set in 0..3 {
        free[set] = candidates[set] & pinned[set].where_empty();
    }
    let mut room = triads(free);
    if pass == SweepPass::Skim {
        return [room[ROWS] | confined[ROWS], room[COLUMNS] | confined[COLUMNS]];
    }
    for set in 0..3 {
        *dead = *dead | candidates[set].where_empty();
        naked[set] = candidates[set] & candidates[set].without_lowest().where_empty();
    }
    let singles = triads(naked);
    for direction in [ROWS, COLUMNS] {
        let past_two = confined[direction].without_lowest().without_lowest();
        *dead = *dead | past_two.without_lowest();
        room[direction] =
            ((room[direction] & past_two.where_empty()) | confined[direction]).without(singles[direction].beside());
    }
    room
}
