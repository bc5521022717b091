//! Many classic puzzles below 9x9 at once: the lanes fill in their singles, and leave the rest to the general engine.

use super::lanes::Kernel;
use super::lanes::ruled::{Filled, MOST_CELLS, Mesh};
use super::tally::{Goal, SearchEnd, Tally};
use crate::grid::{Grid, Houses};

/// Fewer would not pay for setting up the lanes.
const FEWEST: usize = 48;

/// Settles some of the puzzles whose tallies are lost, and gives them the tallies that the general engine would.
pub fn search(
    kernel: Kernel,
    puzzles: &[&Grid],
    tallies: &mut [Tally],
    goal: Goal,
    on_solution: &mut impl FnMut(usize, &[u8]),
) {
    let is_small = |puzzle: &Grid| puzzle.values().len() <= MOST_CELLS && !puzzle.has_rules() && !puzzle.has_marks();
    let Some(shape) = puzzles.iter().find(|puzzle| is_small(puzzle)).map(|puzzle| puzzle.shape()) else { return };
    let indices: Vec<usize> =
        (0..puzzles.len()).filter(|&index| puzzles[index].shape() == shape && is_small(puzzles[index])).collect();
    if indices.len() < FEWEST || goal.deadline.passed() {
        return;
    }
    let (mesh, root) = (Mesh::of_houses(Houses::of(shape)), Tally { calls: 1, max_depth: 1, ..Tally::default() });
    let grids: Vec<&[u8]> = indices.iter().map(|&index| puzzles[index].values()).collect();
    kernel.ruled_rounds(&mesh).fill_singles(&mesh, &grids, &mut |place, filled| {
        let index = indices[place];
        tallies[index] = match filled {
            Filled::Solved(values) => {
                if goal.keep > 0 {
                    on_solution(index, values);
                }
                Tally { solutions: 1, ..root }
            }
            // Only those who ask for a solution are told the calls.
            Filled::Refuted if goal.keep > 0 && puzzles[index].first_clash().is_some() => Tally::default(),
            Filled::Refuted => root,
            Filled::Open => Tally { end: SearchEnd::Lost, ..Tally::default() },
        };
    });
}
