//! Making variants: a full grid that keeps the rules, its regions and cages, and as few givens as will do.

mod cages;
mod draft;
mod fill;
mod regions;
mod setter;
#[cfg(test)]
mod tests;
mod ties;

pub use setter::Setter;
