//! Digging for as long as a player could still solve the puzzle.
//!
//! A large or variant puzzle with no clue to spare is hardly ever easy, so waiting for one is no use.

use super::recipe::Recipe;
use crate::grid::{Deadline, Grid, Random, Status};
use crate::logic::{Level, Path, Position, Rank};
use crate::solve::Solver;

/// Above this size, each try at a hard puzzle takes so long that digging stops once the level is reached.
const LARGEST_DUG_THROUGH: usize = 9;

pub struct Guide {
    ceiling: Rank,
    orbits: Vec<Vec<usize>>,
    fewest_clues: usize,
    most_clues: usize,
    solver: Solver,
}

impl Guide {
    /// Nothing for a recipe that the usual digging serves.
    pub fn new(recipe: &Recipe, solver: Solver) -> Option<Self> {
        let has_aim = recipe.level.is_some() || recipe.hardest.is_some();
        let ceiling = recipe.ceiling().filter(|_| has_aim && !recipe.is_classic() && recipe.pattern.is_none())?;
        let most_clues = recipe.clues.as_ref().map_or(usize::MAX, |clues| *clues.end());
        Some(Self {
            ceiling,
            orbits: recipe.symmetry.orbits(recipe.shape),
            fewest_clues: recipe.fewest_clues(),
            most_clues,
            solver,
        })
    }

    /// What it gives once the deadline has passed means nothing.
    pub fn dig(&self, mut puzzle: Grid, random: &mut Random, deadline: Deadline) -> Grid {
        let mut orbits: Vec<&Vec<usize>> = self.orbits.iter().filter(|orbit| puzzle.values()[orbit[0]] != 0).collect();
        random.shuffle(&mut orbits);
        let (aim, is_large) = (self.ceiling.0, puzzle.shape().size() > LARGEST_DUG_THROUGH);
        for orbit in orbits.into_iter().take_while(|_| !deadline.passed()) {
            let mut dug = puzzle.clone();
            orbit.iter().for_each(|&cell| dug.set(cell, 0));
            if dug.clues() < self.fewest_clues {
                continue;
            }
            let level = Path::player(Position::new(&dug)).until(deadline).up_to_rank(self.ceiling).level();
            // Some techniques assume one solution, so a path that ends does not prove it.
            if level <= aim && self.solver.until(deadline).check_all([&dug]) == [Status::Unique] {
                puzzle = dug;
                if is_large && level == aim && aim >= Level::Hard && puzzle.clues() <= self.most_clues {
                    break;
                }
            }
        }
        puzzle
    }
}
