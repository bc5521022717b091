//! The engine for variants: pruning by every rule, and guessing where conflicts have been.
//!
//! A search starts with one node at a time. If it goes on for long on a grid up to 9x9, the kernel's lanes take over
//! the nodes that are waiting.

mod board;
mod links;
mod memo;
mod meshing;
mod narrow;
mod network;
mod progress;
mod searcher;
mod sets;
mod sight;
mod state;
#[cfg(test)]
mod tests;
mod weights;
mod wide;
mod wiring;

pub use searcher::Searcher;
