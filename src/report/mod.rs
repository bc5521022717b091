//! Results as the command line gives them: in words, and as named fields.
//!
//! ```
//! use ninefold::report::{self, Fields};
//! use ninefold::{Grid, Solver};
//!
//! struct Names(Vec<&'static str>);
//!
//! impl Fields for Names {
//!     fn text(&mut self, name: &'static str, _: &str) {
//!         self.0.push(name);
//!     }
//! }
//!
//! let (puzzle, mut names): (Grid, _) = ("4..2.1....41.4..".parse()?, Names(Vec::new()));
//! report::checked(&mut names, &puzzle, Solver::new().check(&puzzle));
//! assert_eq!(names.0, ["puzzle", "status", "clues", "box", "symbols"]);
//! # Ok::<(), ninefold::ReadError>(())
//! ```

mod diagnosis;
mod diagnosis_fields;
mod fields;
mod grades;
mod results;
mod rules;
mod verdicts;
mod walkthrough;

pub use diagnosis::{Origin, describe, headline, remark};
pub use diagnosis_fields::diagnosed;
pub use fields::{Fields, plain};
pub use grades::{digit, explained, graded, hinted, shortfall};
pub use results::{checked, converted, counted, estimate_remark, estimated, generated, listed, solved};
pub use rules::Subject;
pub use verdicts::{no_game, verdict_remark, verified};
pub use walkthrough::walkthrough;
