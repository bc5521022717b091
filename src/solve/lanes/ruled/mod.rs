//! A round of a variant's search: every constraint applied to many nodes at once, and a guess chosen for each.
//!
//! It serves grids up to 9x9. The same nodes give the same results on every back end.

mod choice;
mod circuit;
mod mesh;
mod node;
mod round;
mod singles;
mod sweep;

pub use choice::{Ranking, Rivals};
pub use circuit::{Circuit, MOST_WIRES, TRUE, Wire, input};
pub use mesh::{Blame, Mesh, Pointing, Support, Wired};
pub use node::{DIGITS, Finding, RuledNode};
pub use round::{Round, RuledRounds};
pub use singles::{Filled, MOST_CELLS};
