//! What solving a puzzle gives.

use crate::grid::{Grid, Status};

/// The result of solving one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The verdict.
    pub status: Status,
    /// A solution, if one was found. Of several, always the same one.
    pub solution: Option<Grid>,
    /// Nodes of the search tree that were visited. Zero if the givens clash.
    pub calls: u64,
    /// The deepest level reached; the root's is 1.
    pub max_depth: u32,
    /// The passes of [`Engine::Logic`](super::Engine::Logic), the last of which changed nothing.
    pub iterations: Option<u32>,
    /// Where [`Engine::Logic`](super::Engine::Logic) is stuck: the grid so far, with its candidates as pencil marks.
    pub remaining: Option<Box<Grid>>,
}

impl Outcome {
    /// With room for a 9x9 solution.
    pub(super) const BLANK: Self = Self {
        status: Status::Unsolvable,
        solution: Some(Grid::classic(&[0; 81])),
        calls: 0,
        max_depth: 0,
        iterations: None,
        remaining: None,
    };

    pub(super) fn without_solution() -> Self {
        Self { status: Status::Unsolvable, solution: None, calls: 0, max_depth: 0, iterations: None, remaining: None }
    }
}
