//! Which records `filter` passes.

mod conditions;
mod fate;
mod fingerprints;
mod sameness;

pub use conditions::Conditions;
pub use fate::{Fate, Fates, Flag};
pub use fingerprints::Fingerprints;
pub use sameness::{Fingerprint, Fingerprinter, Same};
