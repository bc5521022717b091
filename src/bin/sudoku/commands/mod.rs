//! One file for each command.

pub mod check;
pub mod convert;
pub mod count;
pub mod explain;
pub mod filter;
pub mod generate;
pub mod hint;
pub mod manual;
pub mod print;
pub mod rate;
pub mod solve;
pub mod verify;
