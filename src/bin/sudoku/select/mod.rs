//! Which records `filter` passes.

mod conditions;
mod fate;
mod prints;
mod sameness;

pub use conditions::Conditions;
pub use fate::{Fate, Fates, Flag};
pub use prints::Prints;
pub use sameness::{Fingerprint, Fingerprinter, Same};
