//! Givens that break a rule as they stand.

use crate::grid::puzzle::Grid;

/// A rule that is broken before anything is solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// Its place in [`Grid::rules`].
    pub rule: usize,
    /// Givens that break it together, and not without any one of them. None if no digits at all could keep it.
    pub cells: Vec<usize>,
}

impl Grid {
    /// One for each of its [`Grid::rules`] that the givens plainly break.
    pub fn breaches(&self) -> impl Iterator<Item = Breach> {
        (0..self.rules().len()).filter_map(|rule| {
            let set = self.rule_set().filter(|set| !set.is_obeyed(rule, self.values()))?;
            let mut values = self.values().to_vec();
            let mut cells: Vec<usize> = self.givens().collect();
            cells.reverse();
            cells.retain(|&cell| {
                values[cell] = 0;
                let is_needed = set.concerns(rule, cell) && set.is_obeyed(rule, &values);
                values[cell] = if is_needed { self.values()[cell] } else { 0 };
                is_needed
            });
            cells.reverse();
            Some(Breach { rule, cells })
        })
    }

    /// Whether the givens break a rule of any kind, so that there is nothing to search.
    pub(crate) fn is_broken(&self) -> bool {
        self.first_clash().is_some() || self.breaches().next().is_some()
    }
}
