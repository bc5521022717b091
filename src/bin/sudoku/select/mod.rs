//! Which records `filter` passes.

mod conditions;
mod fate;
mod fingerprints;

pub use conditions::Conditions;
pub use fate::{Fate, Fates, Flag};
pub use fingerprints::Fingerprints;
