//! What a search is reckoned to take, in nanoseconds.
//!
//! The figures were fitted to diagnoses of every size and rule, and are near the most that any of those took.

use crate::grid::Grid;

#[derive(Clone, Copy)]
pub struct Costs {
    start: u64,
    /// To lay out a variant's rules, which searches in a row with the same rules share.
    pub rules: u64,
    call: u64,
    /// After this many calls a small variant moves to the lanes, which takes long and makes further calls cheap.
    calls_before_lanes: u64,
    move_to_lanes: u64,
    call_in_lanes: u64,
}

impl Costs {
    pub fn of(puzzle: &Grid) -> Self {
        let (cells, rules) = (puzzle.values().len() as u64, puzzle.rules().len() as u64);
        let alone = |start, rules, call| Self {
            start,
            rules,
            call,
            calls_before_lanes: u64::MAX,
            move_to_lanes: 0,
            call_in_lanes: 1,
        };
        match (puzzle.has_rules(), cells) {
            (true, ..=81) => Self {
                calls_before_lanes: 200,
                move_to_lanes: 4_000_000,
                call_in_lanes: 800,
                ..alone(1_200 * cells, 20_000 * rules, 2_000)
            },
            (true, _) => alone(200 * cells, 6 * cells * cells + 20_000 * rules, 22_000),
            (false, _) => {
                let candidates: u64 = puzzle.candidates().iter().map(|digits| digits.len() as u64).sum();
                alone(40 * candidates, 0, 3_000 + 3 * candidates)
            }
        }
    }

    pub fn of_search(self, calls: u64) -> u64 {
        let in_lanes = calls.saturating_sub(self.calls_before_lanes);
        let lanes = if in_lanes > 0 { self.move_to_lanes + in_lanes * self.call_in_lanes } else { 0 };
        self.start + (calls - in_lanes) * self.call + lanes
    }

    /// The calls that a search can make for this much.
    pub fn calls_for(self, cost: u64) -> u64 {
        let before_lanes = (cost.saturating_sub(self.start) / self.call).min(self.calls_before_lanes);
        let left = cost.saturating_sub(self.of_search(before_lanes) + self.move_to_lanes);
        before_lanes + if before_lanes == self.calls_before_lanes { left / self.call_in_lanes } else { 0 }
    }
}
