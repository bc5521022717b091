//! Why no puzzle can meet a recipe.

use std::ops::RangeInclusive;

use super::recipe::Recipe;
use super::symmetry::Symmetry;
use crate::grid::{Grid, Place};
use crate::logic::{Level, Rating, Technique, Terrain, ranks_of};

/// The houses give 21 independent equations, so last cells alone fill at most 21 blanks.
const FEWEST_CLUES_FOR_LAST_CELLS: usize = 60;

/// It takes four blanks to leave no house with just one.
const MOST_CLUES_BEYOND_LAST_CELLS: usize = 77;

/// No harder puzzle is known.
const HIGHEST_RATING: Rating = Rating(119);

/// No puzzle can meet a recipe. `Display` says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Impossible(#[from] Obstacle);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("a full grid has no blanks and no rating")]
    Solved,
    #[error("a puzzle of this size with one solution has from {0} to {1} clues")]
    Clues(usize, usize),
    #[error("no puzzle with {0} symmetry has that many clues; the nearest count is {1}")]
    Symmetry(Symmetry, usize),
    #[error("the scale has no such rating; the nearest is {0}")]
    Rating(Rating),
    #[error("{0} puzzles are rated from {1} to {2}, which excludes that rating")]
    Level(Level, Rating, Rating),
    #[error("a puzzle that needs {0} is rated at least {lowest}", lowest = .0.lowest_rating())]
    Technique(Technique),
    #[error("a puzzle rated 1.0 has at least {FEWEST_CLUES_FOR_LAST_CELLS} clues; ask for that with `clues=…`")]
    LastCells,
    #[error("no path uses direct claiming: where it applies, direct pointing always comes first")]
    DirectClaiming,
    #[error("a puzzle with more than {MOST_CLUES_BEYOND_LAST_CELLS} clues needs only last cells, and is rated 1.0")]
    NearlyFull,
    #[error("the rating scale is for classic 9x9 puzzles only; ask for a level with `difficulty=…`")]
    Unrated,
    #[error("the player's path through such a puzzle never uses {0}")]
    Unused(Technique),
    #[error("{0} is harder than the hardest step that is asked for")]
    TooHard(Technique),
    #[error("a puzzle whose hardest step is {0} is rated at most {highest}", highest = Technique::NakedSingle.lowest_rating())]
    Singles(Technique),
    #[error("{0} is no {1} technique")]
    OtherLevel(Technique, Level),
    #[error("singles solve every classic 4x4 puzzle, so all are easy")]
    Tiny,
    #[error("a grid of this size needs {0} symbols")]
    Symbols(usize),
    #[error("`{0}` is no whole-grid rule")]
    LocalRule(&'static str),
    #[error("a grid of this size has no boxes, so it has to be a jigsaw")]
    NoBoxes,
    #[error("a jigsaw has regions, and `no-boxes` asks for none; choose one of them")]
    JigsawWithoutRegions,
    #[error("{0}")]
    Misfit(String),
    #[error("the pattern is {0}x{0}, and the grid {1}x{1}")]
    PatternSize(usize, usize),
    #[error(
        "two rows of one band, or two columns of one stack, have no clue, so they could trade places in any solution"
    )]
    TwinLines,
    #[error("no grid of this size keeps all of these rules")]
    Rules,
}

/// Loops, graves and chains fill the scale from 4.5 up, but for a gap before the first chain.
fn scale() -> impl Iterator<Item = Rating> + Clone {
    let named = Technique::ALL
        .iter()
        .filter(|&&technique| technique.is_on_scale() && technique != Technique::DirectClaiming)
        .map(|technique| technique.lowest_rating());
    named.chain([15].into_iter().chain(45..=62).chain(65..=HIGHEST_RATING.0).map(Rating))
}

impl Recipe {
    pub(super) fn check(&self) -> Result<(), Impossible> {
        Ok(self.find_obstacle()?)
    }

    fn find_obstacle(&self) -> Result<(), Obstacle> {
        if self.symbols.is_some_and(|symbols| symbols.size() != self.shape.size()) {
            return Err(Obstacle::Symbols(self.shape.size()));
        }
        if let Some(rule) = self.rules.iter().find(|rule| *rule.place() != Place::Grid) {
            return Err(Obstacle::LocalRule(rule.name()));
        }
        if self.shape.box_height() == 1 && self.has_boxes() {
            return Err(Obstacle::NoBoxes);
        }
        if self.jigsaw && self.rules.iter().any(|rule| rule.name() == "no-boxes") {
            return Err(Obstacle::JigsawWithoutRegions);
        }
        match &self.pattern {
            Some(pattern) if pattern.size() != self.shape.size() => {
                return Err(Obstacle::PatternSize(pattern.size(), self.shape.size()));
            }
            Some(pattern) if !self.is_variant() && pattern.has_twin_lines(self.shape) => {
                return Err(Obstacle::TwinLines);
            }
            _ => {}
        }
        let has_blanks = self.clues.as_ref().is_some_and(|clues| *clues.end() < self.shape.cell_count());
        if self.solved && (has_blanks || self.ratings().is_some() || self.ceiling().is_some()) {
            return Err(Obstacle::Solved);
        }
        self.clues.as_ref().map_or(Ok(()), |clues| self.check_clues(clues))?;
        self.check_player()?;
        let Some(wanted) = self.ratings() else { return Ok(()) };
        self.check_ratings(&wanted)?;
        // Singles alone solve a puzzle in either order or in neither.
        let lowest = self.rated_needs().map(Technique::lowest_rating).fold(*wanted.start(), Rating::max);
        let is_single = |technique: &Technique| ranks_of(*technique).all(|(level, _)| level == Level::Easy);
        match (self.hardest.filter(is_single), self.player_needs().chain(self.hardest).find(|own| !is_single(own))) {
            (Some(single), _) if lowest > Technique::NakedSingle.lowest_rating() => Err(Obstacle::Singles(single)),
            (_, Some(other)) if *wanted.end() < Technique::DirectPointing.lowest_rating() => {
                Err(Obstacle::TooHard(other))
            }
            _ => Ok(()),
        }
    }

    fn check_player(&self) -> Result<(), Obstacle> {
        if self.rating.is_some() && !self.is_classic() {
            return Err(Obstacle::Unrated);
        }
        let is_tiny = self.shape.size() == 4 && !self.is_variant();
        if is_tiny && self.level.is_some_and(|level| level > Level::Easy) {
            return Err(Obstacle::Tiny);
        }
        for technique in self.player_needs().chain(self.hardest) {
            let may_occur = match technique {
                Technique::CageCombination | Technique::InniesOuties | Technique::RequiredDigit => self.killer,
                Technique::Rule => {
                    let ruled = Grid::empty(self.shape).with_rules(self.rules.iter().cloned());
                    ruled.is_ok_and(|ruled| !Terrain::of(&ruled).demands.is_empty())
                }
                Technique::DynamicChain | Technique::DynamicChainPlus | Technique::NestedChain => self.is_classic(),
                Technique::BruteForce => !self.is_classic(),
                _ => true,
            };
            match ranks_of(technique).min().filter(|_| may_occur) {
                None => return Err(Obstacle::Unused(technique)),
                Some((level, _)) if is_tiny && level > Level::Easy => return Err(Obstacle::Tiny),
                rank if rank > self.ceiling() => return Err(Obstacle::TooHard(technique)),
                _ => {}
            }
        }
        match self.hardest.zip(self.player_level()) {
            Some((hardest, level)) if ranks_of(hardest).all(|(own, _)| own != level) => {
                Err(Obstacle::OtherLevel(hardest, level))
            }
            _ => Ok(()),
        }
    }

    fn check_ratings(&self, wanted: &RangeInclusive<Rating>) -> Result<(), Obstacle> {
        if let Some(asked) = self.rating.as_ref().filter(|asked| !scale().any(|rating| asked.contains(&rating))) {
            return Err(Obstacle::Rating(
                scale().min_by_key(|rating| rating.0.abs_diff(asked.start().0)).unwrap_or_default(),
            ));
        }
        if let Some(level) = self.level.filter(|_| !scale().any(|rating| wanted.contains(&rating))) {
            let own = scale().filter(|rating| level.ratings().contains(rating));
            return Err(Obstacle::Level(level, own.clone().min().unwrap_or_default(), own.max().unwrap_or_default()));
        }
        if let Some(&technique) = self.needs.iter().find(|technique| technique.lowest_rating() > *wanted.end()) {
            return Err(Obstacle::Technique(technique));
        }
        if self.needs.contains(&Technique::DirectClaiming) {
            return Err(Obstacle::DirectClaiming);
        }
        let needs_more = self.needs.iter().any(|&technique| technique != Technique::LastCell)
            || *wanted.start() > Technique::LastCell.lowest_rating();
        if needs_more && self.fewest_clues() > MOST_CLUES_BEYOND_LAST_CELLS {
            return Err(Obstacle::NearlyFull);
        }
        let only_last_cells = *wanted.end() < Technique::HiddenSingle.lowest_rating();
        if only_last_cells && self.fewest_clues() < FEWEST_CLUES_FOR_LAST_CELLS {
            Err(Obstacle::LastCells)
        } else {
            Ok(())
        }
    }

    fn check_clues(&self, clues: &RangeInclusive<usize>) -> Result<(), Obstacle> {
        let fewest = if self.is_variant() { 0 } else { self.shape.fewest_clues() };
        let cells = self.shape.cell_count();
        if clues.is_empty() || *clues.end() < fewest || *clues.start() > cells {
            return Err(Obstacle::Clues(fewest, cells));
        }
        let mut reachable = vec![false; cells + 1];
        reachable[0] = true;
        for orbit in self.symmetry.orbits(self.shape) {
            (orbit.len()..=cells).rev().for_each(|count| reachable[count] |= reachable[count - orbit.len()]);
        }
        // All 49,158 puzzles of 17 clues are known, and none can be arranged to keep its pattern in a quarter turn.
        reachable[fewest] &= !self.is_classic() || !matches!(self.symmetry, Symmetry::Rotate90 | Symmetry::Full);
        let counts = (fewest..=cells).filter(|&count| reachable[count]);
        match counts.min_by_key(|count| (!clues.contains(count), count.abs_diff(*clues.end()))) {
            Some(nearest) if !clues.contains(&nearest) => Err(Obstacle::Symmetry(self.symmetry, nearest)),
            _ => Ok(()),
        }
    }
}
