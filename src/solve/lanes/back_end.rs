//! The kernel as it is built for one kind of CPU.

use super::rounds::{LoneRounds, WideRounds};
use super::vector::Vector;
use super::wide::Wide;

pub struct BackEnd {
    pub name: &'static str,
    pub lanes: usize,
    pub wide: fn() -> Box<dyn WideRounds>,
    pub lone: &'static dyn LoneRounds,
    /// A wide round pays from this many nodes up.
    pub fewest_in_block: usize,
}

impl BackEnd {
    pub const fn new<V: Vector>(name: &'static str, lone: &'static dyn LoneRounds) -> Self {
        Self { name, lanes: V::LANES, wide: || Box::new(Wide::<V>::new()), lone, fewest_in_block: V::LANES / 8 }
    }
}
