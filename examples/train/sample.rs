//! A patch, with what the network should say of it.

use std::ops::Range;

use crate::vision::network::OUTPUTS;
use crate::vision::patch::Patch;

pub struct Sample {
    pub patch: Patch,
    pub answers: Answers,
}

/// For each output, its right probability. Nothing where that is not known, and then nothing is learnt.
#[derive(Clone, Copy)]
pub struct Answers(pub [Option<f32>; OUTPUTS]);

impl Answers {
    pub const UNKNOWN: Self = Self([None; OUTPUTS]);

    pub fn say(&mut self, output: usize, is_so: bool) {
        self.0[output] = Some(is_so.into());
    }

    /// Of some outputs, the one at this index is right.
    pub fn choose(&mut self, outputs: Range<usize>, right: usize) {
        outputs.enumerate().for_each(|(index, output)| self.say(output, index == right));
    }

    pub fn forget(&mut self, outputs: Range<usize>) {
        self.0[outputs].fill(None);
    }
}
