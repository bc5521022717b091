//! The order of the techniques on the Sudoku Explainer 1.2.1 scale.
//!
//! A rating depends on which instance is applied first, so the scan order of every technique is
//! part of the scale.

use super::board::RatingBoard;
use super::chains::{self, Family};
use super::deduction::Deduction;
use super::technique::Rating;
use super::{bug, exclusion, fish, intersections, loops, singles, subsets, wings};
use crate::grid::Deadline;

type Finder = fn(&RatingBoard, Deadline) -> Option<Deduction>;

/// Each finder after the hidden singles, with the lowest rating it can give in tenths.
pub const LADDER: &[(u8, Finder)] = &[
    (17, |board, _| intersections::direct(board)),
    (20, |board, _| subsets::direct_hidden(board, 2)),
    (23, |board, _| singles::naked(board).next()),
    (25, |board, _| subsets::direct_hidden(board, 3)),
    (26, |board, _| intersections::first_locked(board)),
    (30, |board, _| subsets::naked(board, 2).next()),
    (32, |board, _| fish::find(board, 2).into_iter().next()),
    (34, |board, _| subsets::hidden(board, 2).next()),
    (36, |board, _| subsets::naked(board, 3).next()),
    (38, |board, _| fish::find(board, 3).into_iter().next()),
    (40, |board, _| subsets::hidden(board, 3).next()),
    (42, |board, _| wings::find(board, 2)),
    (44, |board, _| wings::find(board, 3)),
    (45, |board, _| loops::find(board)),
    (50, |board, _| subsets::naked(board, 4).next()),
    (52, |board, _| fish::find(board, 4).into_iter().next()),
    (54, |board, _| subsets::hidden(board, 4).next()),
    (56, |board, _| bug::find(board)),
    (62, |board, _| exclusion::find(board, 2)),
    (65, |board, deadline| chains::best(board, Family::Static, deadline)),
    (75, |board, _| exclusion::find(board, 3)),
    (75, |board, deadline| chains::best(board, Family::Nishio, deadline)),
    (80, |board, deadline| chains::best(board, Family::Multiple, deadline)),
    (85, |board, deadline| chains::best(board, Family::Dynamic(0), deadline)),
    (90, |board, deadline| chains::best(board, Family::Dynamic(1), deadline)),
    (95, |board, deadline| chains::best(board, Family::Dynamic(2), deadline)),
    (100, |board, deadline| chains::best(board, Family::Dynamic(3), deadline)),
    (105, |board, deadline| chains::best(board, Family::Dynamic(4), deadline)),
    (110, |board, deadline| chains::best(board, Family::Dynamic(5), deadline)),
];

/// The next step of a unique puzzle's path. Nothing if it is above `ceiling`, or out of time.
pub fn next_step(board: &RatingBoard, ceiling: Rating, deadline: Deadline) -> Option<Deduction> {
    // Nine steps in ten are singles, which are quicker found in line than called for.
    let mut step = singles::last_cell(board).or_else(|| singles::first_hidden(board));
    if step.is_none() {
        let mut within_reach = LADDER.iter().take_while(|(lowest, _)| *lowest <= ceiling.0 && !deadline.passed());
        step = within_reach.find_map(|(_, find)| find(board, deadline));
    }
    step.filter(|step| step.rating <= ceiling)
}
