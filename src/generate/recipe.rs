//! What to generate, and whether that can exist at all.

use std::ops::RangeInclusive;

use super::Symmetry;
use crate::explain::Level;
use crate::grid::Shape;
use crate::techniques::{Rating, Technique};

/// McGuire, Tugemann and Civario proved that no 9x9 puzzle has fewer.
pub const FEWEST_CLUES: usize = 17;

/// The houses give 21 independent equations, so last cells alone fill at most 21 blanks.
const FEWEST_CLUES_FOR_LAST_CELLS: usize = 60;

/// It takes four blanks to leave no house with just one.
const MOST_CLUES_BEYOND_LAST_CELLS: usize = 77;

/// No harder puzzle is known.
const HIGHEST_RATING: Rating = Rating(119);

#[derive(Clone, Debug)]
pub struct Recipe {
    pub shape: Shape,
    /// One for each value, in place of the usual ones.
    pub symbols: Option<Vec<u8>>,
    /// Full grids, not puzzles.
    pub solved: bool,
    pub symmetry: Symmetry,
    pub clues: Option<RangeInclusive<usize>>,
    pub level: Option<Level>,
    pub rating: Option<RangeInclusive<Rating>>,
    pub needs: Vec<Technique>,
}

/// Why no puzzle can meet a recipe.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error("a puzzle of this size with one solution has from {0} to {1} clues")]
    Clues(usize, usize),
    #[error("no pattern with {name} symmetry has that many clues; the nearest count is {1}", name = .0.name())]
    Symmetry(Symmetry, usize),
    #[error("the scale has no such rating; the nearest is {0}")]
    Rating(Rating),
    #[error("{level} puzzles are rated from {1} to {2}, which excludes that rating", level = .0.name())]
    Level(Level, Rating, Rating),
    #[error("a puzzle that needs {} is rated at least {}", .0.name(), .0.lowest_rating())]
    Technique(Technique),
    #[error("a puzzle rated 1.0 has at least {FEWEST_CLUES_FOR_LAST_CELLS} clues; ask for that with --clues")]
    LastCells,
    #[error("no path uses direct claiming: where it applies, direct pointing always comes first")]
    DirectClaiming,
    #[error("a puzzle with more than {MOST_CLUES_BEYOND_LAST_CELLS} clues needs only last cells, and is rated 1.0")]
    NearlyFull,
    #[error("the rating scale and its techniques are for 9x9 puzzles only")]
    Shape,
}

/// Loops, graves and chains fill the scale from 4.5 up, but for a gap before the first chain.
fn scale() -> impl Iterator<Item = Rating> + Clone {
    let named = Technique::ALL
        .iter()
        .filter(|&&technique| technique != Technique::DirectClaiming)
        .map(|technique| technique.lowest_rating());
    named.chain([15].into_iter().chain(45..=62).chain(65..=HIGHEST_RATING.0).map(Rating))
}

impl Recipe {
    /// The ratings that are wanted, if puzzles have to be rated.
    pub(super) fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        let both = [self.rating.clone(), self.level.map(Level::ratings)].into_iter().flatten();
        let wanted = both.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()));
        wanted.or((!self.needs.is_empty()).then_some(Rating(0)..=Rating(u8::MAX)))
    }

    pub(super) fn fewest_clues(&self) -> usize {
        self.clues.as_ref().map_or(0, |clues| *clues.start())
    }

    pub(super) fn check(&self) -> Result<(), Impossible> {
        self.clues.as_ref().map_or(Ok(()), |clues| self.check_clues(clues))?;
        let Some(wanted) = self.ratings() else { return Ok(()) };
        if self.shape != Shape::CLASSIC {
            return Err(Impossible::Shape);
        }
        if let Some(asked) = self.rating.as_ref().filter(|asked| !scale().any(|rating| asked.contains(&rating))) {
            return Err(Impossible::Rating(
                scale().min_by_key(|rating| rating.0.abs_diff(asked.start().0)).unwrap_or_default(),
            ));
        }
        if let Some(level) = self.level.filter(|_| !scale().any(|rating| wanted.contains(&rating))) {
            let own = scale().filter(|rating| level.ratings().contains(rating));
            return Err(Impossible::Level(level, own.clone().min().unwrap_or_default(), own.max().unwrap_or_default()));
        }
        if let Some(&technique) = self.needs.iter().find(|technique| technique.lowest_rating() > *wanted.end()) {
            return Err(Impossible::Technique(technique));
        }
        if self.needs.contains(&Technique::DirectClaiming) {
            return Err(Impossible::DirectClaiming);
        }
        let needs_more = self.needs.iter().any(|&technique| technique != Technique::LastCell)
            || *wanted.start() > Technique::LastCell.lowest_rating();
        if needs_more && self.fewest_clues() > MOST_CLUES_BEYOND_LAST_CELLS {
            return Err(Impossible::NearlyFull);
        }
        let only_last_cells = *wanted.end() < Technique::HiddenSingle.lowest_rating();
        if only_last_cells && self.fewest_clues() < FEWEST_CLUES_FOR_LAST_CELLS {
            Err(Impossible::LastCells)
        } else {
            Ok(())
        }
    }

    fn check_clues(&self, clues: &RangeInclusive<usize>) -> Result<(), Impossible> {
        let fewest = match self.shape.size() {
            9 => FEWEST_CLUES,
            // Known from exhaustive searches.
            4 => 4,
            6 => 8,
            // With two digits missing from the clues, those two could swap.
            size => size - 1,
        };
        let cells = self.shape.cell_count();
        if *clues.end() < fewest || *clues.start() > cells {
            return Err(Impossible::Clues(fewest, cells));
        }
        let mut reachable = vec![false; cells + 1];
        reachable[0] = true;
        for orbit in self.symmetry.orbits(self.shape) {
            (orbit.len()..=cells).rev().for_each(|count| reachable[count] |= reachable[count - orbit.len()]);
        }
        let counts = (fewest..=cells).filter(|&count| reachable[count]);
        match counts.min_by_key(|count| (!clues.contains(count), count.abs_diff(*clues.end()))) {
            Some(nearest) if !clues.contains(&nearest) => Err(Impossible::Symmetry(self.symmetry, nearest)),
            _ => Ok(()),
        }
    }
}
