//! Why a puzzle has no solution or several, and what would mend it.
//!
//! ```
//! use ninefold::diagnose::{Diagnosis, Edit, diagnose};
//! use ninefold::{Grid, Solver};
//!
//! let puzzle: Grid = "53864...9.2.9....3...3.51.8.164.7....49..32.......14964..7......75..6........493.".parse()?;
//! let solver = Solver::new();
//! let status = solver.solve(&puzzle).status;
//!
//! let Some(Diagnosis::Unsolvable { repairs, .. }) = diagnose(&solver, &puzzle, status) else { panic!() };
//! assert_eq!((puzzle.shape().cell_name(repairs[0].cell).as_str(), repairs[0].edit), ("r6c6", Edit::Change(2)));
//! # Ok::<(), ninefold::ReadError>(())
//! ```

mod combined;
mod conflict;
mod costs;
mod diagnosis;
mod inquiry;
mod repair;
mod rule_repair;
#[cfg(test)]
mod tests;

pub use combined::CombinedRepair;
pub use diagnosis::{Diagnosis, diagnose, diagnose_in_progress, diagnose_record};
pub use repair::{Edit, Repair};
pub use rule_repair::RuleRepair;
