//! One attempt at a variant, from its full grid on.

use std::sync::Arc;
use std::time::Duration;

use super::draft::{LARGEST_SEARCHED, SolvedVariant};
use super::fill::{fill, refill};
use super::regions::{self, Regions};
use super::ties::Ties;
use crate::generate::large_grid;
use crate::generate::obstacles::Obstacle;
use crate::generate::recipe::Recipe;
use crate::grid::rules::set::RuleSet;
use crate::grid::{Deadline, Grid, Random, Rule};
use crate::solve::Solver;

/// Rules that are not shown to be impossible in this time get their attempts.
const TIME_TO_REFUTE: Duration = Duration::from_secs(2);

/// After this many attempts, a regular grid is a start, if it keeps the rules.
const ATTEMPTS_FROM_EMPTY: u64 = 8;

pub struct Setter {
    recipe: Recipe,
    solver: Solver,
    orbits: Vec<Vec<usize>>,
    /// The whole-grid rules.
    rules: Arc<RuleSet>,
    /// With those, the boxes or what stands in for them.
    start: Arc<RuleSet>,
    ties: Ties,
    /// The ties that hold whatever the regions are.
    fixed_ties: Ties,
}

impl Setter {
    pub fn new(recipe: &Recipe, orbits: Vec<Vec<usize>>, solver: Solver) -> Result<Self, Obstacle> {
        let (shape, size) = (recipe.shape, recipe.shape.size());
        // However they were listed, the same rules give the same puzzles.
        let named = |name: &str| recipe.rules.iter().find(|rule| rule.name() == name).cloned();
        let listed: Vec<Rule> = Rule::names().filter_map(named).collect();
        let lay = |rules: Vec<Rule>| {
            RuleSet::new(shape, rules).map(Arc::new).map_err(|misfit| Obstacle::Misfit(misfit.error.to_string()))
        };
        let rows = regions::rule((0..shape.cell_count()).map(|cell| cell / size));
        let fixed = lay(listed.iter().filter(|rule| rule.name() != "disjoint").cloned().chain(rows).collect())?;
        let stairs = regions::stairs(size).filter(|_| shape.box_height() == 1 && recipe.jigsaw);
        let (start, rules) = (lay(listed.iter().cloned().chain(stairs).collect())?, lay(listed)?);
        let (ties, fixed_ties) = (Ties::new(&start), Ties::new(&fixed));
        let (loosest, loosest_ties) = if recipe.jigsaw { (&fixed, &fixed_ties) } else { (&rules, &ties) };
        if is_impossible(loosest, loosest_ties, solver) {
            return Err(Obstacle::Rules);
        }
        // Where no rule tells digits apart, two that are missing from the clues could swap.
        let has_too_few = recipe.clues.as_ref().is_some_and(|clues| *clues.end() < size - 1);
        if has_too_few && !recipe.killer && ties.are_digits_alike() {
            return Err(Obstacle::Clues(size - 1, shape.cell_count()));
        }
        Ok(Self { recipe: recipe.clone(), solver, orbits, rules, start, ties, fixed_ties })
    }

    /// A puzzle and its solution. What it gives once the deadline has passed means nothing.
    pub fn attempt(&self, number: u64, random: &mut Random, deadline: Deadline) -> Option<(Grid, Grid)> {
        let Recipe { killer, jigsaw, solved, ref clues, .. } = self.recipe;
        let (values, rules) = if jigsaw {
            self.jigsaw(number, random, deadline)?
        } else {
            (self.full_grid(number, random, deadline)?, Arc::clone(&self.rules))
        };
        let draft = SolvedVariant::new(&values, rules, self.solver, deadline);
        if killer && !solved && clues.as_ref().is_none_or(|clues| *clues.end() == 0) {
            return Some((draft.killer(random)?, draft.solution));
        }
        let cages = if killer { draft.cages().draw(random) } else { Vec::new() };
        let mut orbits: Vec<&Vec<usize>> = self.orbits.iter().collect();
        random.shuffle(&mut orbits);
        Some((draft.dig(&cages, &orbits, self.recipe.fewest_clues())?, draft.solution))
    }

    fn full_grid(&self, number: u64, random: &mut Random, deadline: Deadline) -> Option<Vec<u8>> {
        if number >= ATTEMPTS_FROM_EMPTY && self.ties.size > LARGEST_SEARCHED && self.ties.are_digits_alike() {
            let regular = match self.recipe.shape {
                shape if shape.box_height() == 1 => regions::stair_grid(shape.size(), random),
                shape => large_grid::regular(shape, random),
            };
            if self.start.are_obeyed(&regular) {
                return Some(refill(&self.ties, regular, random, deadline));
            }
        }
        fill(&self.ties, patience(number), random, deadline)
    }

    fn jigsaw(&self, number: u64, random: &mut Random, deadline: Deadline) -> Option<(Vec<u8>, Arc<RuleSet>)> {
        let mut regions = Regions::new(&self.start.layout);
        // Shapes drawn first are the wilder, but large ones are hard to fill, and few allow other rules.
        if number.is_multiple_of(2) && self.ties.size <= LARGEST_SEARCHED {
            regions.reshape(number / 2, random);
            let rules = self.rules.adding([regions.rule()?])?;
            return Some((fill(&Ties::new(&rules), patience(number), random, deadline)?, rules));
        }
        let mut values = self.full_grid(number, random, deadline)?;
        regions.reshape_around(&mut values, &self.fixed_ties, random, deadline);
        let rules = self.rules.adding([regions.rule()?])?;
        rules.are_obeyed(&values).then_some((values, rules))
    }
}

/// Guesses for each cell. Most attempts are short, and each power of two of them is followed by a longer one.
fn patience(attempt: u64) -> u64 {
    2 << (attempt / 2 + 1).trailing_zeros()
}

fn is_impossible(rules: &Arc<RuleSet>, ties: &Ties, solver: Solver) -> bool {
    let deadline = solver.deadline().or_sooner(Deadline::after(Some(TIME_TO_REFUTE)));
    let is_filled = |attempt: u64| fill(ties, patience(attempt), &mut Random::new(0, 0, attempt), deadline).is_some();
    let mut start = Grid::empty(rules.layout.shape).with_rule_set(Some(Arc::clone(rules)));
    if ties.are_digits_alike() {
        (0..ties.size).for_each(|cell| start.set(cell, cell as u8 + 1));
    }
    !(0..ATTEMPTS_FROM_EMPTY).any(is_filled) && solver.until(deadline).may_be_solvable(&[&start]) == [false]
}
