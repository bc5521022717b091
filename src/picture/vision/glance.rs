//! What the network makes of one cell.

use std::ops::Range;

use super::network::{NeuralNetwork, OUTPUTS};
use super::patch::Patch;

/// A cell shows nothing, one of the symbols `1` to `9` and `A` to `P` by its value, or something else.
pub const BLANK: usize = 0;
pub const UNKNOWN: usize = 26;

/// The letter I, which in some fonts is just like a one.
pub const STROKE: usize = 18;

/// The letter O, which a zero is also taken for.
pub const ROUND: usize = 24;

/// Where each answer lies in the network's outputs.
pub const SYMBOLS: Range<usize> = 0..UNKNOWN + 1;
pub const TURNS: Range<usize> = 27..31;
pub const MARKS: Range<usize> = 31..40;
pub const LOOSE_MARKS: usize = 40;
pub const HANDWRITTEN: usize = 41;
pub const DECORATED: usize = 42;

/// The share of the cells that the network learnt from that were turned.
pub const TURNED: f32 = 0.15;

/// The patches that are taken at a time, which keeps a layer's windows in the cache.
const BATCH: usize = 8;

/// Each answer is a probability.
#[derive(Clone, Debug)]
pub struct Glance {
    /// What it shows, if it is upright.
    pub symbols: Vec<f32>,
    /// How likely it is that its symbol lies so many quarter turns clockwise.
    pub turns: Vec<f32>,
    /// For each of 1 to 9, that it stands small in its own ninth of the cell.
    pub marks: Vec<f32>,
    /// How likely it is that it has small digits in some other layout.
    pub loose_marks: f32,
    pub handwritten: f32,
    /// How likely it is that it has a part of a cage, a line or a dot, as variants do.
    pub decorated: f32,
}

/// Turns scores of which just one is right into probabilities.
pub fn softmax(scores: &[f32]) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - highest).exp()).sum();
    scores.iter().map(|score| (score - highest).exp() / total).collect()
}

/// Turns the score of a yes into a probability.
pub fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

impl Glance {
    /// The likeliest.
    pub fn symbol(&self) -> usize {
        SYMBOLS.max_by(|&one, &other| self.symbols[one].total_cmp(&self.symbols[other])).unwrap_or(BLANK)
    }

    pub fn of_each(network: &NeuralNetwork, patches: &[Patch]) -> Vec<Self> {
        let outputs: Vec<f32> = patches.chunks(BATCH).flat_map(|batch| network.run(batch, drop)).collect();
        let glance = |scores: &[f32]| Self {
            symbols: softmax(&scores[SYMBOLS]),
            turns: softmax(&scores[TURNS]),
            marks: scores[MARKS].iter().copied().map(sigmoid).collect(),
            loose_marks: sigmoid(scores[LOOSE_MARKS]),
            handwritten: sigmoid(scores[HANDWRITTEN]),
            decorated: sigmoid(scores[DECORATED]),
        };
        outputs.chunks(OUTPUTS).map(glance).collect()
    }
}
