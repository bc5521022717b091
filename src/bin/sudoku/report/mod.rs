//! Results as text, JSON and CSV. Nothing is printed or solved here: a report words results into a page.

mod columns;
mod converted;
mod counts;
pub mod diagnosis;
mod diagnosis_fields;
mod estimates;
mod fields;
mod generated;
mod grades;
mod hints;
mod improper;
mod kept;
mod own_fields;
mod printed;
mod rating;
mod records;
mod results;
mod round_trip;
pub mod rules;
mod summary;
pub mod text;
mod verbatim;
mod verdicts;
mod walkthrough;

pub use columns::{Columns, Format};
pub use improper::{Improper, Placing};
pub use kept::Kept;
pub use records::{Note, Page, Report, WARNINGS_SHOWN, no_rules_in, status_in_place};
pub use summary::Summary;
pub use verbatim::Verbatim;
pub use verdicts::AttemptSource;
pub use walkthrough::Explanation;
