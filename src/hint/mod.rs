//! The least that will get a stuck player moving.
//!
//! ```
//! use ninefold::hint::{Request, Reveal, hint};
//! use ninefold::verify::Game;
//! use ninefold::{Grid, Solver, Status};
//!
//! let puzzle: Grid = "4..2.1....41.4..".parse()?;
//! let so_far: Grid = "4..23134..41.4..".parse()?;
//! let game = Game::new(&puzzle, &so_far).expect("the grids have one size");
//! let hint = hint(&Solver::new(), &game, Request::default().reveal(Reveal::Pattern))?;
//!
//! assert_eq!((hint.status, hint.text.as_str()), (Status::Wrong, "1 entry is wrong, in box 1."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod mistakes;
mod request;
mod way;

pub use advice::{Hint, HintError, hint};
pub use mistakes::Mistakes;
pub use request::{Request, Reveal};
