//! The techniques that players name, in the order that they try them, at any size and under any rules.

mod almost_locked;
mod alternating;
mod basics;
mod blossom;
mod board;
mod colouring;
mod finds;
mod finned;
mod forcing;
mod graph;
mod order;
mod pairs;
mod rectangles;
mod ruled;
mod search;
mod seers;
mod study;
mod sue_de_coq;
#[cfg(test)]
mod tests;
mod turbots;

pub use board::PlayerBoard;
pub use finds::FruitlessSearches;
pub use order::{HIGHEST_RANK, Rank, ranks_of};
