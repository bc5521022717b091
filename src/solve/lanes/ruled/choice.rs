//! Choosing a guess for every lane at once: the heaviest candidate that has few rivals.

use super::mesh::Mesh;
use super::node::{CELLS, CellLanes, DIGITS, GUESS_BITS};
use crate::solve::lanes::vector::Vector;

/// The ways in which a candidate can have few rivals.
#[derive(Clone, Copy)]
pub enum Rivals {
    OneInCell,
    TwoInCell,
    ThreeInCell,
    MoreInCell,
    OneInHouse,
    TwoInHouse,
}

impl Rivals {
    pub const ALL: [Self; 6] =
        [Self::OneInCell, Self::TwoInCell, Self::ThreeInCell, Self::MoreInCell, Self::OneInHouse, Self::TwoInHouse];
}

const WAYS: usize = Rivals::ALL.len();
const IN_CELL: usize = Rivals::OneInHouse as usize;

/// The bits of a float are close to its logarithm, so weights and worths are multiplied by adding these.
#[derive(Default)]
pub struct Ranking {
    /// Each candidate below the bits of its weight, the heaviest first.
    keys: Vec<u32>,
    /// By [`Rivals`], what having no more is worth.
    worths: [i32; WAYS],
}

impl Ranking {
    /// Every candidate that may have to be guessed must be among `weights`.
    pub fn set(&mut self, weights: impl Iterator<Item = (u16, f32)>, worth: impl Fn(Rivals) -> f32) {
        let key = |(candidate, weight): (u16, f32)| weight.to_bits() >> GUESS_BITS << GUESS_BITS | u32::from(candidate);
        self.keys.clear();
        self.keys.extend(weights.map(key));
        self.keys.sort_unstable_by(|one, other| other.cmp(one));
        self.worths = Rivals::ALL.map(|rivals| worth(rivals).to_bits().cast_signed());
    }

    #[inline(always)]
    fn score(&self, way: usize, place: usize) -> i64 {
        self.keys.get(place).map_or(-1, |&key| i64::from(key) + i64::from(self.worths[way]))
    }
}

/// By the number of rivals, the lanes in which a group has no more than that, and some.
pub struct Chooser<V> {
    in_cell: Vec<[V; IN_CELL]>,
    in_house: Vec<CellLanes<[V; WAYS - IN_CELL]>>,
}

/// The lanes that have more than 0, 1 and so on of the candidates.
#[inline(always)]
fn more_than<V: Vector, const COUNTS: usize>(counts: &mut [V; COUNTS], lanes: V) {
    for count in (1..COUNTS).rev() {
        counts[count] = counts[count].or_both(counts[count - 1], lanes);
    }
    counts[0] = counts[0] | lanes;
}

impl<V: Vector> Chooser<V> {
    pub fn new(mesh: &Mesh) -> Self {
        Self { in_cell: vec![[V::zeros(); _]; CELLS], in_house: vec![[[V::zeros(); _]; DIGITS]; mesh.houses.len()] }
    }

    /// Gives the lanes among `wanted` that have an open cell, and the bits of their guesses.
    #[inline(always)]
    pub fn choose(
        &mut self,
        mesh: &Mesh,
        ranking: &Ranking,
        block: &[CellLanes<V>; CELLS],
        wanted: V,
    ) -> (V, [V; GUESS_BITS]) {
        let is_open = self.count_rivals(mesh, block) & wanted;
        let (mut is_left, mut guess) = (is_open, [V::zeros(); GUESS_BITS]);
        let (mut places, mut scores) = ([0; WAYS], [0; WAYS]);
        for way in 0..WAYS {
            scores[way] = ranking.score(way, 0);
        }
        while !is_left.is_zero() {
            let way = (1..WAYS).fold(0, |best, way| if scores[way] > scores[best] { way } else { best });
            let candidate = ranking.keys[places[way]] as usize % (1 << GUESS_BITS);
            places[way] += 1;
            scores[way] = ranking.score(way, places[way]);
            let (cell, digit) = (candidate / DIGITS, candidate % DIGITS);
            let mut has_few = V::zeros();
            if way < IN_CELL {
                has_few = self.in_cell[cell][way];
            } else {
                for &house in &mesh.houses_of[cell] {
                    has_few = has_few | self.in_house[usize::from(house)][digit][way - IN_CELL];
                }
                has_few = has_few & self.in_cell[cell][IN_CELL - 1];
            }
            let is_taken = V::all(is_left, has_few, block[cell][digit]);
            if !is_taken.is_zero() {
                is_left = is_left.without(is_taken);
                for bit in 0..GUESS_BITS {
                    guess[bit] =
                        guess[bit].or_both(is_taken, V::splat(0_u8.wrapping_sub((candidate >> bit & 1) as u8)));
                }
            }
        }
        (is_open, guess)
    }

    /// Gives the lanes that have an open cell.
    #[inline(always)]
    fn count_rivals(&mut self, mesh: &Mesh, block: &[CellLanes<V>; CELLS]) -> V {
        let mut is_open = V::zeros();
        for (own, cell) in self.in_cell.iter_mut().zip(block) {
            let mut counts = [V::zeros(); 5];
            for &lanes in cell {
                more_than(&mut counts, lanes);
            }
            let [_, one, two, three, four] = counts;
            (*own, is_open) = ([one.without(two), one.without(three), one.without(four), one], is_open | one);
        }
        for (own, cells) in self.in_house.iter_mut().zip(&mesh.houses) {
            for first in [0, 3, 6] {
                let mut counts = [[V::zeros(); 4]; 3];
                for &cell in cells {
                    for step in 0..3 {
                        more_than(&mut counts[step], block[usize::from(cell)][first + step]);
                    }
                }
                for (step, [_, one, two, three]) in counts.into_iter().enumerate() {
                    own[first + step] = [one.without(two), one.without(three)];
                }
            }
        }
        is_open
    }
}
