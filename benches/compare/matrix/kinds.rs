//! The rows of the matrix: fresh puzzles of each size and rule, with their solutions.

use anyhow::{Context, Result};
use ninefold::generate::{Generator, Recipe};
use ninefold::{Grid, Shape, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Kind {
    pub name: &'static str,
    size: usize,
    /// As `generate --rules` takes it.
    rule: Option<&'static str>,
    has_marks: bool,
    /// About as many as take a second to make.
    count: u64,
}

const fn kind(name: &'static str, size: usize, rule: Option<&'static str>, count: u64) -> Kind {
    Kind { name, size, rule, has_marks: false, count }
}

pub const KINDS: [Kind; 9] = [
    kind("4x4", 4, None, 20_000),
    kind("6x6", 6, None, 10_000),
    kind("9x9", 9, None, 20_000),
    Kind { has_marks: true, ..kind("marks", 9, None, 10_000) },
    kind("16x16", 16, None, 20),
    kind("diagonal", 9, Some("diagonal"), 300),
    kind("anti-knight", 9, Some("anti-knight"), 100),
    kind("jigsaw", 9, Some("jigsaw"), 300),
    kind("killer", 9, Some("killer"), 300),
];

pub struct Sample {
    pub puzzle: Grid,
    pub solution: Grid,
}

impl Kind {
    /// What `generate` takes to make these, if it can.
    pub fn flags(&self) -> Option<String> {
        let rules = self.rule.map(|rule| format!(" --rules {rule}")).unwrap_or_default();
        (!self.has_marks).then(|| format!("--size {}{rules}", self.size))
    }

    pub fn samples(&self, seed: u64) -> Result<Vec<Sample>> {
        let mut recipe = Recipe::default();
        recipe.shape = Shape::of_size(self.size).context("no such size")?;
        match self.rule {
            Some("jigsaw") => recipe.jigsaw = true,
            Some("killer") => recipe.killer = true,
            Some(rule) => recipe.rules.push(rule.parse()?),
            None => {}
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let made = Generator::new(recipe, seed, Solver::new())?.puzzles(1..self.count + 1)?;
        (made.into_iter())
            .map(|made| {
                let puzzle =
                    if self.has_marks { marked(&made.puzzle, &made.solution, &mut random)? } else { made.puzzle };
                Ok(Sample { puzzle, solution: made.solution })
            })
            .collect()
    }
}

/// Each empty cell gets its own digit and about three in four of the others.
fn marked(puzzle: &Grid, solution: &Grid, random: &mut Xoshiro256PlusPlus) -> Result<Grid> {
    let mut text = String::new();
    for (&given, &own) in puzzle.values().iter().zip(solution.values()) {
        for digit in 1..=9 {
            let is_marked = digit == own || given == 0 && !random.next_u32().is_multiple_of(4);
            text.push(if is_marked { char::from(b'0' + digit) } else { '.' });
        }
    }
    Ok(text.parse()?)
}
