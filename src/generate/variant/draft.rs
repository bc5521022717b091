//! From a full grid with rules to a puzzle: cages are drawn, and givens taken out.

use std::sync::Arc;

use super::cages::Cages;
use super::ties::{Cage, Ties};
use crate::grid::rules::set::RuleSet;
use crate::grid::{Deadline, Digits, Grid, Place, Random, Rule, Status};
use crate::solve::Solver;

/// Above this size a search can take hours, so uniqueness has to follow from singles.
pub const LARGEST_SEARCHED: usize = 9;

/// Sets of cages that are drawn over one grid.
const DRAWINGS: usize = 20;

pub struct SolvedVariant {
    pub solution: Grid,
    rules: Arc<RuleSet>,
    ties: Ties,
    solver: Solver,
    deadline: Deadline,
}

impl SolvedVariant {
    pub fn new(values: &[u8], rules: Arc<RuleSet>, solver: Solver, deadline: Deadline) -> Self {
        let solution = Grid::from_checked(rules.layout.shape, values);
        Self { solution, ties: Ties::new(&rules), rules, solver: solver.until(deadline), deadline }
    }

    pub fn cages(&self) -> Cages<'_> {
        Cages { layout: &self.rules.layout, values: self.solution.values() }
    }

    fn with_rules(&self, grid: Grid, mut cages: Vec<Cage>) -> Grid {
        cages.sort_by_key(|cage| cage.cells[0]);
        let shape = grid.shape();
        let rule = |cage: &Cage| {
            let cells = cage.cells.iter().map(|&cell| shape.position(cell)).collect();
            Rule::new("cage", &[cage.sum], Place::Cells(cells)).ok()
        };
        grid.with_rule_set(self.rules.adding(cages.iter().filter_map(rule)))
    }

    /// A killer with no givens.
    pub fn killer(&self, random: &mut Random) -> Option<Grid> {
        let (cages, count) = (self.cages(), self.solution.values().len());
        let puzzle = |cages: Vec<Cage>| self.with_rules(Grid::empty(self.solution.shape()), cages);
        if self.ties.size <= LARGEST_SEARCHED {
            let drawings = (0..DRAWINGS).map(|_| cages.draw(random));
            let mut hopeful = drawings.filter(|drawn| !cages.allow_swap(drawn, &self.ties)).map(puzzle);
            return hopeful.find(|puzzle| self.solver.check_all([puzzle]) == [Status::Unique]);
        }
        let is_solved = |cages: &[Cage]| {
            let mut cells = vec![Digits::up_to(self.ties.size); count];
            !self.deadline.passed()
                && self.ties.settle(&mut cells, Vec::new(), cages).is_some()
                && cells.iter().all(|digits| digits.is_single())
        };
        let lone = (0..count).map(|cell| cages.lone(cell)).collect();
        Some(puzzle([1, 2].into_iter().fold(lone, |drawn, size| cages.merge(drawn, size, random, is_solved))))
    }

    /// Takes out each of `orbits` in turn that leaves one solution, and `fewest_clues`.
    pub fn dig(&self, cages: &[Cage], orbits: &[&Vec<usize>], fewest_clues: usize) -> Option<Grid> {
        let (mut puzzle, values) = (self.with_rules(self.solution.clone(), cages.to_vec()), self.solution.values());
        let mut searcher = self.solver.searcher(puzzle.rule_set()?);
        for orbit in orbits.iter().take_while(|_| !self.deadline.passed()) {
            let mut thinner = puzzle.clone();
            let may_go = |&cell: &usize| {
                thinner.set(cell, 0);
                let mut rival: Vec<Digits> = (0..values.len()).map(|cell| thinner.allowed(cell)).collect();
                rival[cell] = rival[cell] - Digits::of(values[cell]);
                if self.ties.size <= LARGEST_SEARCHED {
                    !self.solver.may_solve(&mut searcher, &thinner.clone().with_marks(rival))
                } else {
                    self.ties.settle(&mut rival, (0..values.len()).collect(), cages).is_none()
                }
            };
            if puzzle.clues() >= fewest_clues + orbit.len() && orbit.iter().all(may_go) {
                puzzle = thinner;
            }
        }
        Some(puzzle)
    }
}
