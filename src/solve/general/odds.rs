//! Estimates how many of the solutions make each choice, by belief propagation.
//!
//! A choice's odds are the product of what its groups say, and a group says one over the sum of
//! its other members' odds, leaving out its own part in them. Only sums, products and quotients
//! are used, which are the same on every CPU.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::board::Board;
use super::net::{Choice, Group, LAYERS, Net};

/// Lines and boxes overlap, so that evidence goes round and counts twice. Leaving this share of a
/// choice's own odds among its rivals' keeps the estimates from running away.
const DOUBT: f32 = 0.08;

/// A fresh start tilts each choice's odds by up to this much, so that no two go the same way.
const NOISE: f32 = 0.2;

pub struct Odds {
    random: SplitMix64,
    /// By choice.
    tilts: Vec<f32>,
    /// By choice and layer, the odds of its rivals in that layer's group.
    rivals: Vec<[f32; LAYERS]>,
}

/// The open choices' groups and rivals in one layer, side by side, as vector arithmetic needs them.
struct Layer {
    groups: Vec<Group>,
    rivals: Vec<f32>,
}

impl Odds {
    pub fn new() -> Self {
        Self { random: SplitMix64::seed_from_u64(0), tilts: Vec::new(), rivals: Vec::new() }
    }

    pub fn start_over(&mut self, net: &Net) {
        let tilt = |_| 1.0 + NOISE * (f32::from(self.random.next_u32() as i16) / f32::from(i16::MAX));
        self.tilts = net.choices.iter().map(tilt).collect();
        self.rivals = net.groups_of.iter().map(|groups| groups.map(|group| net.members(group).len() as f32)).collect();
    }

    /// Goes on from the last estimates for some passes, and returns the `count` likeliest open choices, the best last.
    pub fn likeliest(&mut self, board: &Board<'_>, passes: usize, count: usize) -> Vec<Choice> {
        let open = board.open_choices();
        let (groups, rivals) = (&board.net.groups_of[..], &mut self.rivals[..]);
        let mut layers: [Layer; LAYERS] = std::array::from_fn(|layer| Layer {
            groups: open.iter().map(|&choice| groups[usize::from(choice)][layer]).collect(),
            rivals: open.iter().map(|&choice| rivals[usize::from(choice)][layer]).collect(),
        });
        let own_odds =
            |&choice: &Choice| self.tilts[usize::from(choice)] / rivals[usize::from(choice)].iter().product::<f32>();
        let mut odds: Vec<f32> = open.iter().map(own_odds).collect();
        let (mut sums, mut own_sums) = (vec![0.0; board.net.group_count()], vec![0.0; open.len()]);
        for _ in 0..passes {
            sums.fill(0.0);
            layers.iter_mut().for_each(|layer| layer.revise(&mut odds, &mut sums, &mut own_sums));
        }
        for (layer, revised) in layers.iter().enumerate() {
            open.iter().zip(&revised.rivals).for_each(|(&choice, &sum)| rivals[usize::from(choice)][layer] = sum);
        }
        // Positive numbers are in the order of their bits.
        let mut ranked: Vec<u64> = odds
            .iter()
            .zip(open)
            .map(|(odds, choice)| u64::from(odds.to_bits()) << Choice::BITS | u64::from(choice))
            .collect();
        let others = ranked.len().saturating_sub(count);
        if others > 0 {
            ranked.select_nth_unstable(others);
        }
        ranked[others..].sort_unstable();
        ranked[others..].iter().map(|&ranked| ranked as Choice).collect()
    }
}

impl Layer {
    /// `sums` is by group and starts at zero; `own_sums` is room for each choice's.
    fn revise(&mut self, odds: &mut [f32], sums: &mut [f32], own_sums: &mut [f32]) {
        odds.iter_mut().zip(&self.rivals).for_each(|(odds, rivals)| *odds *= rivals);
        self.groups.iter().zip(&*odds).for_each(|(&group, odds)| sums[usize::from(group)] += odds);
        self.groups.iter().zip(&mut *own_sums).for_each(|(&group, sum)| *sum = sums[usize::from(group)]);
        for ((odds, rivals), sum) in odds.iter_mut().zip(&mut self.rivals).zip(own_sums) {
            *rivals = (*sum - *odds * (1.0 - DOUBT)).clamp(1e-7, 1e7);
            *odds /= *rivals;
        }
    }
}
