//! What to generate.

use std::ops::RangeInclusive;

use super::pattern::Pattern;
use super::symmetry::Symmetry;
use crate::grid::{NotWholeGrid, Rule, Shape, Symbols};
use crate::logic::{HIGHEST_RANK, Level, Rank, Rating, Technique, ranks_of};

/// What to make. The default is 9x9 puzzles with as few clues as their solutions allow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The size of the grid and its boxes.
    pub shape: Shape,
    /// In place of the usual ones.
    pub symbols: Option<Symbols>,
    /// Full grids, not puzzles.
    pub solved: bool,
    /// Of the pattern of clues.
    pub symmetry: Symmetry,
    /// The number of clues.
    pub clues: Option<RangeInclusive<usize>>,
    /// The very cells of the clues, in place of `symmetry` and `clues`.
    pub pattern: Option<Pattern>,
    /// The level to aim at: by the rating of a classic 9x9 puzzle, and by the player's path through any other.
    pub level: Option<Level>,
    /// Several levels in place of `level`. Puzzle 1 has the first, puzzle 2 the second, and so on round.
    pub levels_in_turn: Vec<Level>,
    /// The rating to aim at.
    pub rating: Option<RangeInclusive<Rating>>,
    /// Techniques that must all be used: those of the scale on a classic puzzle's rated path, and any
    /// other on the player's.
    pub needs: Vec<Technique>,
    /// The technique of the hardest step on the player's path.
    pub hardest: Option<Technique>,
    /// Whole-grid rules, such as `diagonal`.
    pub rules: Vec<Rule>,
    /// Random regions in place of the boxes. See [`Shape::for_regions`] for the sizes that have none.
    pub jigsaw: bool,
    /// Random cages with sums, and no givens unless `clues` asks for some.
    pub killer: bool,
}

impl Recipe {
    /// Adds the rules in a list such as `killer,diagonal`: whole-grid rules, `killer` and `jigsaw`.
    pub fn add_rules(&mut self, list: &str) -> Result<(), NotWholeGrid> {
        for name in list.split([',', ';']) {
            match name.trim().to_lowercase().as_str() {
                "killer" => self.killer = true,
                "jigsaw" => self.jigsaw = true,
                _ => self.rules.extend(Rule::whole_grid(name)?),
            }
        }
        Ok(())
    }

    /// The usual shape of a grid with so many cells in a row. Only a jigsaw or a Latin square may have a prime size.
    pub fn shape_of_size(&self, size: usize) -> Option<Shape> {
        if self.has_boxes() { Shape::of_size(size) } else { Shape::for_regions(size) }
    }

    pub(super) fn has_boxes(&self) -> bool {
        !self.jigsaw && self.rules.iter().all(|rule| rule.name() != "no-boxes")
    }

    /// A recipe for each of the levels that take turns, or just this one.
    pub(super) fn turns(&self) -> Vec<Self> {
        let clues = self.pattern.as_ref().map(|pattern| pattern.cells().len()).map(|count| count..=count);
        let plain = Self { levels_in_turn: Vec::new(), clues: clues.or(self.clues.clone()), ..self.clone() };
        match self.levels_in_turn[..] {
            [] => vec![plain],
            ref levels => levels.iter().map(|&level| Self { level: Some(level), ..plain.clone() }).collect(),
        }
    }

    /// The ratings that are wanted, if puzzles have to be rated.
    pub(super) fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        if !self.is_classic() {
            return None;
        }
        let both = [self.rating.clone(), self.level.map(Level::ratings)].into_iter().flatten();
        let wanted = both.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()));
        wanted.or(self.rated_needs().next().map(|_| Rating(0)..=Rating(u8::MAX)))
    }

    pub(super) fn is_classic(&self) -> bool {
        self.shape == Shape::CLASSIC && !self.is_variant()
    }

    pub(super) fn rated_needs(&self) -> impl Iterator<Item = Technique> {
        self.needs.iter().copied().filter(|technique| self.is_classic() && technique.is_on_scale())
    }

    pub(super) fn player_needs(&self) -> impl Iterator<Item = Technique> {
        self.needs.iter().copied().filter(|technique| !self.is_classic() || !technique.is_on_scale())
    }

    pub(super) fn player_level(&self) -> Option<Level> {
        self.level.filter(|_| !self.is_classic())
    }

    /// The hardest step that the player's path may have, if puzzles have to be taken along it.
    pub(super) fn ceiling(&self) -> Option<Rank> {
        let by_level = self.player_level().map(|level| (level, usize::MAX));
        let by_technique = self.hardest.and_then(|hardest| ranks_of(hardest).max());
        by_level.into_iter().chain(by_technique).min().or(self.player_needs().next().map(|_| HIGHEST_RANK))
    }

    pub(super) fn fewest_clues(&self) -> usize {
        self.clues.as_ref().map_or(0, |clues| *clues.start())
    }

    pub(super) fn is_variant(&self) -> bool {
        self.jigsaw || self.killer || !self.rules.is_empty()
    }
}
