//! Solving as a person would: the steps through a puzzle, and its rating.
//!
//! ```
//! use ninefold::Grid;
//! use ninefold::logic::{Level, Path, Position, Technique};
//!
//! let puzzle: Grid = "..29.8.1.7...6.5....95....7.41.26.5..87...34..6.48.19.1....52....8.4...5.7.6.28..".parse()?;
//!
//! let grade = Path::new(&puzzle).expect("it is 9x9").grade();
//! assert_eq!((grade.rating.to_string().as_str(), grade.level()), ("1.2", Level::Easy));
//!
//! let step = Path::new(&puzzle).expect("it is 9x9").next().expect("the grid is not full");
//! assert_eq!(step.technique(), Technique::HiddenSingle);
//! assert_eq!(step.reasoning()[0].text, "In box 1, 8 has only one place left. So r3c1 is 8.");
//!
//! let player = Path::player(Position::new(&puzzle)).grade();
//! assert_eq!((player.level(), player.hardest), (Level::Easy, Some(Technique::NakedSingle)));
//! # Ok::<(), ninefold::ReadError>(())
//! ```

mod bits;
mod board;
mod bug;
mod chains;
pub(crate) mod classic_sets;
mod deduction;
mod demand;
mod exclusion;
mod fish;
mod grade;
mod grounds;
pub(crate) mod intersections;
mod level;
mod loops;
mod path;
mod player;
mod position;
mod scale;
mod scene;
mod sieve;
pub(crate) mod singles;
mod step;
mod subsets;
mod technique;
mod terrain;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod view;
mod wings;
mod wording;

pub(crate) use board::RatingBoard;
pub use deduction::Candidate;
pub(crate) use deduction::Deduction;
pub use grade::Grade;
pub use level::Level;
pub use path::Path;
pub(crate) use player::{HIGHEST_RANK, Rank, ranks_of};
pub use position::Position;
pub use step::Step;
pub use technique::{Rating, Technique, Unknown};
pub(crate) use terrain::Terrain;
pub use wording::Paragraph;
