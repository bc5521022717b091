//! Results as text, JSON and CSV. Nothing is printed or solved here: a report words results into a page.

mod columns;
mod converted;
mod counts;
mod fields;
mod generated;
mod grades;
mod hints;
mod improper;
mod kept;
mod layout;
mod own_fields;
mod passed;
mod printed;
mod rating;
mod records;
mod results;
mod round_trip;
mod summary;
pub mod text;
mod verbatim;
mod verdicts;

pub use columns::{Columns, Format};
pub use improper::{Improper, Placing};
pub use kept::Kept;
pub use layout::OutputLayout;
pub use passed::Passed;
pub use records::{ChunkOutput, Note, Report, WARNINGS_SHOWN, no_rules_in};
pub use summary::Summary;
pub use verbatim::{OTHER_HEADER, Verbatim};
