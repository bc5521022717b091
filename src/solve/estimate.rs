//! Counts that are too large to finish.

use std::fmt;

use super::sampler::{SampledNode, Sampler};
use super::solver::Solver;
use crate::grid::{Grid, Random, Status};

/// Up to here, counting is quicker than estimating.
const MOST_COUNTED: u64 = 100_000;

/// The first guesses only show how many more to make. They have this many cells between them.
const FIRST_CELLS: usize = 40_000;

/// What a guess leaves to an exact count, on average.
const SOLUTIONS_IN_A_TAIL: f64 = 100.0;

/// Guesses whose last levels are counted together.
const BATCH: usize = 1024;

/// As a share of the count.
const WANTED_ERROR: f64 = 0.002;

/// About a second's.
const MOST_WORK: f64 = 5e8;

/// With a wider interval than this from end to end, a few guesses outweigh all the others.
const WIDEST_TRUSTED: f64 = 1.2;

/// Of a normal distribution, 95% lies within this many standard deviations.
const SPREAD: f64 = 1.96;

/// A number that may be too large for an `f64`. `Display` gives three digits, or as many after the point as are
/// asked for: `6.67e21`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude(f64);

impl Magnitude {
    /// Its logarithm to base 10.
    pub fn log10(self) -> f64 {
        self.0 / std::f64::consts::LN_10
    }

    /// Infinite above 1.8e308.
    pub fn to_f64(self) -> f64 {
        self.0.exp()
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The standard library rounds, and carries into the exponent, once the number is within its range.
        let shift = self.log10().floor().max(0.0);
        let text = format!("{:.*e}", formatter.precision().unwrap_or(2), 10_f64.powf(self.log10() - shift));
        let (digits, exponent) = text.split_once('e').ok_or(fmt::Error)?;
        write!(formatter, "{digits}e{}", shift + exponent.parse::<f64>().map_err(|_| fmt::Error)?)
    }
}

/// About how many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// As for a [`Count`](super::Count), or [`Status::Stuck`] if next to no descent reached a solution. Then, and with
    /// [`Status::Timeout`], the numbers are only the solutions that were seen.
    pub status: Status,
    /// The count, if it was small enough to finish. The other numbers are then the same.
    pub exact: Option<u64>,
    /// Its mean over all seeds is the true count.
    pub estimate: Magnitude,
    /// The lower end of a 95% confidence interval.
    pub low: Magnitude,
    /// The upper end.
    pub high: Magnitude,
}

impl Estimate {
    /// Whether the sample was too small for its spread, as on large grids. `low` and `high` are then no
    /// interval to trust: the count may lie well above both.
    pub fn is_rough(&self) -> bool {
        self.high.0 - self.low.0 > WIDEST_TRUSTED.ln()
    }
}

impl Solver {
    /// Counts up to 100,000 solutions, and beyond that estimates by random descents of the search tree. It aims at
    /// an interval of 0.4% either way, or as near as about a second's work gets. Within a release, the result
    /// depends only on the puzzle and the seed, unless the time limit cuts the work short.
    pub fn estimate(&self, puzzle: &Grid, seed: u64) -> Estimate {
        let deadline = self.deadline();
        let count = self.until(deadline).count(puzzle, MOST_COUNTED + 1);
        let seen = Magnitude((count.solutions as f64).ln());
        let counted = Estimate { status: count.status, exact: None, estimate: seen, low: seen, high: seen };
        match count.status {
            Status::Timeout => counted,
            _ if count.solutions <= MOST_COUNTED => Estimate { exact: Some(count.solutions), ..counted },
            _ => match sample(self.until(deadline), puzzle, seed) {
                Some([low, estimate, high]) => {
                    Estimate { low: Magnitude(low.0.max(seen.0).min(estimate.0)), estimate, high, ..counted }
                }
                None => Estimate { status: if deadline.passed() { Status::Timeout } else { Status::Stuck }, ..counted },
            },
        }
    }
}

struct Survey<'a> {
    solver: Solver,
    puzzle: &'a Grid,
    sampler: Sampler,
    root: SampledNode,
    random: Random,
}

impl Survey<'_> {
    /// The logarithms of some guesses. Each counts the solutions under the first node that has this weight.
    fn guesses(&mut self, count: usize, weight: f64) -> Vec<f64> {
        let (mut guesses, deadline) = (Vec::new(), self.solver.deadline());
        while guesses.len() < count && !deadline.passed() {
            let batch = (guesses.len()..count).take(BATCH).take_while(|_| !deadline.passed());
            let ends: Vec<Option<SampledNode>> =
                batch.map(|_| self.sampler.descend(self.root.clone(), weight, &mut self.random)).collect();
            let open = ends.iter().flatten().filter(|node| !node.is_full());
            let grids: Vec<Grid> = open.map(|node| node.laid_on(self.puzzle)).collect();
            let mut counts = self.solver.count_all(&grids, MOST_COUNTED, 1).into_iter();
            for end in ends {
                let count = end.as_ref().filter(|node| !node.is_full()).and_then(|_| counts.next());
                guesses.push(match (end, count) {
                    (_, Some(count)) if count.status == Status::Timeout => return guesses,
                    (Some(node), Some(count)) if count.solutions < MOST_COUNTED => {
                        node.weight + (count.solutions as f64).ln()
                    }
                    (end, _) => {
                        let full = end.and_then(|node| self.sampler.descend(node, f64::INFINITY, &mut self.random));
                        full.map_or(f64::NEG_INFINITY, |full| full.weight)
                    }
                });
            }
        }
        guesses
    }
}

/// The interval's ends, with the estimate between them. Nothing if too few descents reached a solution to tell.
fn sample(solver: Solver, puzzle: &Grid, seed: u64) -> Option<[Magnitude; 3]> {
    let (sampler, root) = Sampler::new(puzzle)?;
    let mut survey = Survey { solver, puzzle, sampler, root, random: Random::new(seed, 0, 0) };
    let (cells, mut weight) = (puzzle.shape().cell_count(), f64::INFINITY);
    let first = FIRST_CELLS / cells;
    // Only the lane kernel counts faster than a descent goes. It also finds the dead ends that a hasty one misses.
    if puzzle.classic_values().is_some()
        && let Some((mean, _)) = mean_and_error(&survey.guesses(first, weight))
    {
        (weight, survey.sampler.is_thorough) = (mean - SOLUTIONS_IN_A_TAIL.ln(), false);
    }
    survey.sampler.work = 0;
    // To stop by what the guesses themselves show would bias their mean.
    let wanted =
        mean_and_error(&survey.guesses(first, weight)).map_or(f64::MAX, |(_, error)| (error / WANTED_ERROR).powi(2));
    let affordable = MOST_WORK / survey.sampler.work.max(1) as f64;
    let count = wanted.min(affordable).max(1.0) * first as f64;
    let (mean, error) = mean_and_error(&survey.guesses(count as usize, weight))?;
    // The guesses lean to the high side, and so does this interval.
    Some([mean - SPREAD * error, mean, mean + SPREAD * error].map(Magnitude))
}

/// For numbers given by their logarithms: that of their mean, and its standard error as a share of it.
fn mean_and_error(guesses: &[f64]) -> Option<(f64, f64)> {
    guesses.iter().filter(|guess| guess.is_finite()).nth(1)?;
    let (highest, count) = (guesses.iter().copied().fold(f64::MIN, f64::max), guesses.len() as f64);
    let scaled = || guesses.iter().map(|guess| (guess - highest).exp());
    let mean = scaled().sum::<f64>() / count;
    let variance = scaled().map(|guess| (guess - mean).powi(2)).sum::<f64>() / (count - 1.0);
    Some((highest + mean.ln(), (variance / count).sqrt() / mean))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;
    use crate::grid::rules::testing::rules;
    use crate::testing::{Dice, reference};

    #[test]
    fn the_empty_grids_are_within_a_hundredth() {
        for (size, known) in [(6, 28_200_960.0), (9, 6_670_903_752_021_072_936_960.0)] {
            let found = Solver::new().estimate(&Grid::empty(Shape::of_size(size).expect("a size")), 1);
            assert!((found.estimate.to_f64() / known - 1.0).abs() < 0.01 && !found.is_rough(), "{found:?}");
        }
        assert!(Solver::new().estimate(&Grid::empty(Shape::of_size(20).expect("a size")), 1).is_rough());
    }

    #[test]
    fn the_interval_mostly_holds_the_count() {
        let (mut dice, small) = (Dice::new(1), Grid::empty(Shape::of_size(4).expect("a size")));
        let variants = ["thermo: r1c1 r2c2 r3c3", "cage 7: r1c1 r1c2 r2c1", "diagonal", "sandwich 0: r1"];
        let variants = variants.map(|text| small.clone().with_rules(rules(text)).expect("they fit"));
        let puzzles: Vec<Grid> = (0..8).map(|_| dice.thinned(28)).chain(variants).collect();
        let holds = |(puzzle, seed): &(&Grid, u64)| {
            let count = reference().count(puzzle, u64::MAX).solutions as f64;
            let [low, estimate, high] = sample(Solver::new(), puzzle, *seed).expect("a sample").map(Magnitude::to_f64);
            assert!((estimate / count - 1.0).abs() < 0.02, "{puzzle}: {estimate} for {count}");
            (low - 1e-6..=high + 1e-6).contains(&count)
        };
        assert!(puzzles.iter().zip(0..).filter(holds).count() >= 10);
    }

    #[test]
    fn a_small_count_is_exact() {
        let found = Solver::new().estimate(&Grid::empty(Shape::of_size(4).expect("a size")), 1);
        assert_eq!((found.exact, found.high.to_string().as_str()), (Some(288), "2.88e2"));
    }

    #[test]
    fn a_magnitude_is_written_at_any_size() {
        let written = [0.0_f64.ln(), 0.0, 9996_f64.ln(), 4.36_f64.ln() + 308.0 * std::f64::consts::LN_10]
            .map(|own| Magnitude(own).to_string());
        assert_eq!(written, ["0.00e0", "1.00e0", "1.00e4", "4.36e308"]);
    }
}
