//! Results as text, JSON and CSV. Nothing is printed or worked out here: a report words results into a page.

mod columns;
pub mod diagnosis;
mod fields;
mod generated;
mod hints;
mod kept;
mod rating;
mod records;
mod results;
mod round_trip;
pub mod rules;
mod summary;
pub mod text;
mod verdicts;
mod walkthrough;

pub use columns::{Columns, Format};
pub use hints::{Advice, Mistakes, Reveal};
pub use kept::Kept;
pub use records::{Note, Page, Report, WARNINGS_SHOWN, no_rules_in};
pub use summary::Summary;
pub use verdicts::AttemptSource;
pub use walkthrough::Explanation;
