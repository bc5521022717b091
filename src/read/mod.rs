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

mod apps;
mod attempt;
mod candidate;
mod cells;
mod chunk;
mod context;
mod error;
mod excerpts;
mod field;
mod hints;
mod limits;
mod line;
mod marks;
mod names;
mod options;
mod pairing;
mod parser;
mod pending;
mod pieces;
mod reader;
mod record;
mod repeats;
mod rules;
mod shortcut;
mod source;
mod state;
mod stretch;
mod syntax;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod tidy;
mod titles;
mod tokens;
mod trace;

pub use chunk::Chunk;
pub use error::ReadError;
pub use excerpts::{Excerpts, Heading};
pub use options::{AttemptField, Options};
pub use reader::Reader;
pub use record::{Content, Field, Record};
pub use repeats::Repeats;
