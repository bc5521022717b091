//! The kernel as it is built for one kind of CPU.

use super::rounds::{LoneRounds, WideRounds};
use super::ruled::{Mesh, Round, RuledRounds};
use super::vector::Vector;
use super::wide::Wide;

pub struct BackEnd {
    pub name: &'static str,
    pub lanes: usize,
    pub wide: fn() -> Box<dyn WideRounds>,
    pub lone: &'static dyn LoneRounds,
    pub ruled: fn(&Mesh) -> Box<dyn RuledRounds>,
    /// A wide round pays from this many nodes up.
    pub fewest_in_block: usize,
}

impl BackEnd {
    /// Variants run on `R`, since their rounds are too small to fill the widest vectors.
    pub const fn new<V: Vector, R: Vector>(name: &'static str, lone: &'static dyn LoneRounds) -> Self {
        Self {
            name,
            lanes: V::LANES,
            wide: || Box::new(Wide::<V>::new()),
            lone,
            ruled: Round::<R>::boxed,
            fewest_in_block: V::LANES / 8,
        }
    }
}
