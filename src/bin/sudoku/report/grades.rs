//! How hard a batch is: a histogram of its levels, and its commonest hardest techniques.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ninefold::logic::{Grade, Level, Technique};
use ninefold::prose;

const LONGEST_BAR: u64 = 24;
const TECHNIQUES_SHOWN: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Grades {
    levels: [u64; Level::ALL.len()],
    /// By name, so that ties come in a set order.
    hardest: BTreeMap<&'static str, u64>,
}

impl Grades {
    pub(super) fn add(&mut self, grade: &Grade) {
        self.levels[grade.level() as usize] += 1;
        if let Some(hardest) = grade.hardest.map(Technique::name) {
            *self.hardest.entry(hardest).or_default() += 1;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.levels.iter_mut().zip(other.levels).for_each(|(total, count)| *total += count);
        other.hardest.iter().for_each(|(name, count)| *self.hardest.entry(name).or_default() += count);
    }

    /// Nothing unless several of the run's `records` were graded.
    pub fn chart(&self, records: u64) -> Option<String> {
        let rated = Some(self.levels.iter().sum::<u64>()).filter(|&rated| rated > 1)?;
        let levels: Vec<(&str, u64)> = Level::ALL.iter().map(|level| level.name()).zip(self.levels).collect();
        let mut hardest: Vec<(&str, u64)> = self.hardest.iter().map(|(&name, &count)| (name, count)).collect();
        hardest.sort_by_key(|&(_, count)| Reverse(count));
        hardest.truncate(TECHNIQUES_SHOWN);
        let name_width = levels.iter().chain(&hardest).map(|(name, _)| name.len()).max()?;
        let most = levels.iter().chain(&hardest).map(|&(_, count)| count).max()?;
        let count_width = prose::grouped(most).len();
        let row = |&(name, count): &(&str, u64)| {
            let (share, bar) =
                (100.0 * count as f64 / rated as f64, "█".repeat((count * LONGEST_BAR).div_ceil(most) as usize));
            format!("\n  {name:<name_width$}  {:>count_width$}  {share:>5.1}%  {bar}", prose::grouped(count))
                .trim_end()
                .to_owned()
        };
        let mut chart = format!("Rated {} of {}", prose::grouped(rated), prose::grouped(records));
        chart.extend(levels.iter().map(row));
        chart.extend(hardest.first().map(|_| "\nCommonest hardest steps"));
        chart.extend(hardest.iter().map(row));
        Some(chart)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_chart_fits_a_terminal() {
        let hardest =
            Technique::ALL.iter().map(|technique| (technique.name(), 100_000_000 * technique.name().len() as u64));
        let chart = Grades { levels: [9_000_000_000, 0, 1, 0, 0], hardest: hardest.collect() }.chart(9_000_000_005);
        let lines: Vec<String> = chart.iter().flat_map(|chart| chart.lines()).map(str::to_owned).collect();
        assert_eq!((lines.len(), lines[0].as_str()), (12, "Rated 9,000,000,001 of 9,000,000,005"));
        assert!(lines.iter().all(|line| line.chars().count() <= 80), "{lines:?}");
        assert_eq!([1, 2, 3].map(|row| lines[row].matches('█').count()), [24, 0, 1]);
    }
}
