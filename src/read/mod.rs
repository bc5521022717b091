//! Reading puzzles from any of the forms that people keep them in, by content alone.
//!
//! ```
//! use ninefold::read::{Content, Options, Reader};
//!
//! let file = "id,puzzle\nfirst,4..2.1....41.4..\nsecond,4..2.1....41.4.\n";
//! let records = Reader::new(file.as_bytes(), Options::default()).collect::<Result<Vec<_>, _>>()?;
//!
//! assert_eq!(records[0].puzzle().map(|puzzle| puzzle.clues()), Some(6));
//! assert_eq!(records[0].field("id").map(|id| id.text()), Some("first"));
//!
//! // A damaged record keeps its place.
//! let Content::Unreadable(error) = records[1].content() else { panic!() };
//! assert_eq!(error.to_string(), "line 3, column 23: 15 cells, 16 needed");
//! # Ok::<(), ninefold::ReadError>(())
//! ```
//!
//! The command line reads a [`Chunk`] at a time and gives each to a thread. So can any program:
//!
//! ```
//! use ninefold::read::{Chunk, Options, Reader, Record};
//! use ninefold::{Solver, Status};
//!
//! let file = "4..2.1....41.4..\n".repeat(100);
//! let mut reader = Reader::new(file.as_bytes(), Options::default());
//! let (mut chunk, mut records, mut unique) = (Chunk::default(), Vec::new(), 0);
//! while reader.next_chunk(&mut chunk, 256 << 10) {
//!     chunk.parse(&mut records)?;
//!     let outcomes = Solver::new().solve_all(records.iter().filter_map(Record::puzzle));
//!     unique += outcomes.iter().filter(|outcome| outcome.status == Status::Unique).count();
//! }
//! assert_eq!(unique, 100);
//! # Ok::<(), ninefold::ReadError>(())
//! ```

// The stages, in the order in which data passes them.
mod source;

mod detect;

mod frame;

mod decode;

#[cfg_attr(not(feature = "pictures"), path = "no_pictures.rs")]
mod pictures;

mod chunk;
mod doubts;
mod excerpts;
mod reader;
mod single;

// What the stages share.
mod claims;
mod error;
mod fields;
mod layout;
mod limits;
mod names;
mod options;
mod record;
mod rules;
mod sheet;
mod syntax;

#[cfg(test)]
mod tests;

pub use chunk::Chunk;
pub use error::{ReadError, ReadErrorKind};
pub use excerpts::{Excerpt, Excerpts};
pub use fields::Field;
pub use layout::Heading;
pub use options::{AttemptField, Encoding, InputFormat, Options};
pub use reader::Reader;
pub use record::{Content, Record};

pub(crate) use claims::FieldClaim;
pub(crate) use names::ID_KEYS;
pub(crate) use rules::statement::has_cell;
