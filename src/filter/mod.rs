//! Picking records: by their clues, status or level, and by whether another puzzle is the same.
//!
//! ```
//! use ninefold::filter::{Condition, Conditions, Filter, Outcome};
//! use ninefold::read::Record;
//! use ninefold::{Grid, Solver, canon};
//!
//! let puzzle: Grid = "4..2.1....41.4..".parse()?;
//! let records = [canon::shuffle(&puzzle, 7, 1, 1), puzzle].map(Record::from);
//! let mut conditions = Conditions::default();
//! conditions.distinct = true;
//!
//! let outcomes = Filter::new(conditions, Solver::new()).apply(&records);
//! assert_eq!(outcomes, [Outcome::Meets, Outcome::Fails(Condition::Distinct)]);
//! # Ok::<(), ninefold::ReadError>(())
//! ```

mod conditions;
mod fingerprints;
mod outcome;
mod sieve;

pub use conditions::Conditions;
pub use outcome::{Condition, Outcome};
pub use sieve::{Filter, Judgement};
