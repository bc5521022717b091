//! Estimates how many of the solutions make each choice, by belief propagation.
//!
//! A choice's odds are the product of what its groups say, and a group says one over the sum of
//! its other members' odds, leaving out its own part in them. Only sums, products and quotients
//! are used, which are the same on every CPU.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::board::ChoiceBoard;
use super::net::{Choice, Group, LAYERS, Net};
use crate::grid::Shape;

/// Lines and boxes overlap, so that evidence goes round and counts twice. Leaving this share of a
/// choice's own odds among its rivals' keeps the estimates from running away.
const DOUBT: f32 = 0.08;

/// A fresh start tilts each choice's odds by up to this much, so that no two go the same way.
const NOISE: f32 = 0.2;

/// Room for the groups of any grid, which spares the check of each index.
const MOST_GROUPS: usize = (LAYERS * Shape::MAX_SIZE * Shape::MAX_SIZE).next_power_of_two();

pub struct ChoiceOdds {
    random: SplitMix64,
    /// By choice.
    tilts: Vec<f32>,
    /// By choice and layer, the odds of its rivals in that layer's group.
    rivals: Vec<[f32; LAYERS]>,
    /// By group, the odds of its members.
    sums: Box<[f32; MOST_GROUPS]>,
}

/// The open choices' groups and rivals in one layer, side by side, as vector arithmetic needs them.
struct OddsLayer {
    groups: Vec<Group>,
    rivals: Vec<f32>,
}

impl ChoiceOdds {
    pub fn new() -> Self {
        Self { random: SplitMix64::seed_from_u64(0), tilts: Vec::new(), rivals: Vec::new(), sums: Box::new([0.0; _]) }
    }

    pub fn start_over(&mut self, net: &Net) {
        let tilt = |_| 1.0 + NOISE * (f32::from(self.random.next_u32() as i16) / f32::from(i16::MAX));
        self.tilts = net.choices.iter().map(tilt).collect();
        self.rivals = net.groups_of.iter().map(|groups| groups.map(|group| net.members(group).len() as f32)).collect();
    }

    /// Goes on from the last estimates for some passes, and returns the `count` likeliest open choices, the best last.
    pub fn likeliest(&mut self, board: &ChoiceBoard<'_>, passes: usize, count: usize) -> Vec<Choice> {
        let open = board.open_choices();
        let mut layers: [OddsLayer; LAYERS] =
            std::array::from_fn(|_| OddsLayer { groups: vec![0; open.len()], rivals: vec![0.0; open.len()] });
        let (mut odds, mut own_sums) = (vec![0.0; open.len()], vec![0.0; open.len()]);
        let columns = layers.each_mut().map(|layer| (&mut layer.groups[..open.len()], &mut layer.rivals[..open.len()]));
        for (index, &choice) in open.iter().enumerate() {
            let (groups, rivals) = (board.net.groups(choice), self.rivals[usize::from(choice)]);
            for layer in 0..LAYERS {
                (columns[layer].0[index], columns[layer].1[index]) = (groups[layer], rivals[layer]);
            }
            odds[index] = self.tilts[usize::from(choice)] / rivals.iter().product::<f32>();
        }
        for _ in 0..passes {
            self.sums[..board.net.group_count()].fill(0.0);
            layers.iter_mut().for_each(|layer| layer.revise(&mut odds, &mut self.sums, &mut own_sums));
        }
        let revised = layers.each_ref().map(|layer| &layer.rivals[..open.len()]);
        let mut best: Vec<(f32, Choice)> = Vec::with_capacity(count + 1);
        for (index, (&choice, &odds)) in open.iter().zip(&odds).enumerate() {
            self.rivals[usize::from(choice)] = revised.map(|rivals| rivals[index]);
            if best.len() < count || odds >= best[0].0 {
                best.insert(best.partition_point(|&(known, _)| known <= odds), (odds, choice));
                best.drain(..best.len().saturating_sub(count));
            }
        }
        best.into_iter().map(|(_, choice)| choice).collect()
    }
}

impl OddsLayer {
    /// `sums` is by group and starts at zero; `own_sums` is room for each choice's.
    fn revise(&mut self, odds: &mut [f32], sums: &mut [f32; MOST_GROUPS], own_sums: &mut [f32]) {
        odds.iter_mut().zip(&self.rivals).for_each(|(odds, rivals)| *odds *= rivals);
        self.groups.iter().zip(&*odds).for_each(|(&group, odds)| sums[usize::from(group) % MOST_GROUPS] += odds);
        self.groups.iter().zip(&mut *own_sums).for_each(|(&group, sum)| *sum = sums[usize::from(group) % MOST_GROUPS]);
        for ((odds, rivals), sum) in odds.iter_mut().zip(&mut self.rivals).zip(own_sums) {
            *rivals = (*sum - *odds * (1.0 - DOUBT)).clamp(1e-7, 1e7);
            *odds /= *rivals;
        }
    }
}
