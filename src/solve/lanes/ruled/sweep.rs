//! The passes of each kind of constraint over a block of nodes.

use super::circuit::{MOST_WIRES, Signal, at};
use super::mesh::{Mesh, Pointing};
use super::node::{CELLS, CellLanes, DIGITS};
use crate::solve::lanes::vector::Vector;

/// A house's digits are counted this many at a time, so that the counts stay in registers.
const AT_ONCE: usize = 3;

#[derive(Clone, Copy)]
pub struct HouseLanes<V> {
    is_placed: CellLanes<V>,
    has_several: CellLanes<V>,
}

pub struct Sweeper<V> {
    /// By cell, the lanes in which it had several candidates when they were last counted.
    pub is_open: [V; CELLS],
    houses: Vec<HouseLanes<V>>,
    /// Empty if there is no circuit.
    signals: Vec<Signal<V>>,
    pub is_alive: V,
    /// By site, the lanes that died there.
    pub deaths: Vec<V>,
}

/// Notes the lanes that are the first to fail a test.
#[inline(always)]
fn require<V: Vector>(holds: V, is_alive: &mut V, deaths: &mut V) {
    *deaths = *deaths | is_alive.without(holds);
    *is_alive = *is_alive & holds;
}

impl<V: Vector> Sweeper<V> {
    pub fn new(mesh: &Mesh) -> Self {
        let none = V::zeros();
        Self {
            is_open: [none; CELLS],
            houses: vec![HouseLanes { is_placed: [none; DIGITS], has_several: [none; DIGITS] }; mesh.houses.len()],
            signals: vec![Signal { holds: none, is_used: none }; if mesh.wired.is_empty() { 0 } else { MOST_WIRES }],
            is_alive: none,
            deaths: vec![none; mesh.sites.len()],
        }
    }

    /// Counts the candidates of each cell, and the places of each digit in each house.
    #[inline(always)]
    pub fn count(&mut self, mesh: &Mesh, block: &[CellLanes<V>; CELLS]) {
        let mut is_alive = self.is_alive;
        let (cell_deaths, house_deaths) = self.deaths.split_at_mut(mesh.houses_of.len());
        for ((cell, is_open), deaths) in block.iter().zip(&mut self.is_open).zip(cell_deaths) {
            let (mut any, mut several) = (V::zeros(), V::zeros());
            for &lanes in cell {
                (any, several) = (any | lanes, several.or_both(any, lanes));
            }
            *is_open = several;
            require(any, &mut is_alive, deaths);
        }
        let house_deaths = house_deaths.as_chunks_mut::<DIGITS>().0;
        for ((cells, house), deaths) in mesh.houses.iter().zip(&mut self.houses).zip(house_deaths) {
            for first in [0, AT_ONCE, 2 * AT_ONCE].into_iter().filter(|&first| first < mesh.size) {
                let [mut any, mut several, mut placed, mut twice] = [[V::zeros(); AT_ONCE]; 4];
                for &cell in cells {
                    let (cell, is_open) = (&block[usize::from(cell)], self.is_open[usize::from(cell)]);
                    for step in 0..AT_ONCE {
                        let (lanes, settled) = (cell[first + step], cell[first + step].without(is_open));
                        (any[step], several[step]) = (any[step] | lanes, several[step].or_both(any[step], lanes));
                        (placed[step], twice[step]) =
                            (placed[step] | settled, twice[step].or_both(placed[step], settled));
                    }
                }
                for step in 0..AT_ONCE {
                    (house.is_placed[first + step], house.has_several[first + step]) = (placed[step], several[step]);
                    if first + step < mesh.size {
                        require(any[step].without(twice[step]), &mut is_alive, &mut deaths[first + step]);
                    }
                }
            }
        }
        self.is_alive = is_alive;
    }

    /// Follows up the naked and hidden singles of the last count.
    #[inline(always)]
    pub fn singles(&self, mesh: &Mesh, block: &mut [CellLanes<V>; CELLS]) {
        for (index, (houses, strangers)) in mesh.houses_of.iter().zip(&mesh.strangers).enumerate() {
            let (mut elsewhere, mut is_forced) = ([V::ones(); DIGITS], V::zeros());
            for &house in houses {
                let house = &self.houses[usize::from(house)];
                for digit in 0..DIGITS {
                    elsewhere[digit] = elsewhere[digit] & house.has_several[digit];
                }
            }
            for digit in 0..DIGITS {
                is_forced = is_forced | block[index][digit].without(elsewhere[digit]);
            }
            let mut cell = elsewhere;
            for digit in 0..DIGITS {
                cell[digit] = block[index][digit].without(is_forced & elsewhere[digit]);
            }
            for &house in houses {
                let house = &self.houses[usize::from(house)];
                for digit in 0..DIGITS {
                    cell[digit] = cell[digit].without(self.is_open[index] & house.is_placed[digit]);
                }
            }
            for &stranger in strangers {
                let (stranger, is_open) = (&block[usize::from(stranger)], self.is_open[usize::from(stranger)]);
                for digit in 0..DIGITS {
                    cell[digit] = cell[digit].without(stranger[digit].without(is_open));
                }
            }
            block[index] = cell;
        }
    }

    #[inline(always)]
    pub fn circuits(&mut self, mesh: &Mesh, block: &mut [CellLanes<V>; CELLS]) {
        let first = self.deaths.len() - mesh.wired.len();
        let Some(signals) = self.signals.first_chunk_mut() else { return };
        for (wired, deaths) in mesh.wired.iter().zip(&mut self.deaths[first..]) {
            require(wired.circuit.prune(block, signals), &mut self.is_alive, deaths);
            let mut is_avoidable = [V::zeros(); DIGITS];
            for &(set, wire) in &wired.sets {
                let is_used = signals[at(wire)].is_used;
                for (index, lanes) in is_avoidable.iter_mut().enumerate() {
                    *lanes = lanes.or_both(is_used, V::splat((set.0 >> index & 1).wrapping_sub(1) as u8));
                }
            }
            point(&wired.pointings, is_avoidable, block);
        }
    }
}

#[inline(always)]
pub fn links<V: Vector>(mesh: &Mesh, block: &mut [CellLanes<V>; CELLS]) {
    // By count, whether the cell has one of so many lowest digits, or highest.
    let [mut lowest, mut highest] = [[V::zeros(); 16]; 2];
    for (cell, links) in mesh.links.iter().enumerate().filter(|(_, links)| !links.is_empty()) {
        let own = block[cell];
        for count in 0..DIGITS {
            lowest[count + 1] = lowest[count] | own[count];
            highest[count + 1] = highest[count] | own[DIGITS - 1 - count];
        }
        for (other, supports) in links {
            for (lanes, support) in block[usize::from(*other)].iter_mut().zip(supports) {
                let mut kept = lowest[usize::from(support.lowest) % 16] | highest[usize::from(support.highest) % 16];
                for digit in support.rest {
                    kept = kept | own[usize::from(digit) - 1];
                }
                *lanes = *lanes & kept;
            }
        }
    }
}

/// A digit is taken from no victim in the lanes where it `is_avoidable`.
#[inline(always)]
pub fn point<V: Vector>(pointings: &[Pointing], is_avoidable: CellLanes<V>, block: &mut [CellLanes<V>; CELLS]) {
    for pointing in pointings {
        let mut is_spared = is_avoidable;
        for &other in &pointing.others {
            let other = &block[usize::from(other)];
            for digit in 0..DIGITS {
                is_spared[digit] = is_spared[digit] | other[digit];
            }
        }
        for &victim in &pointing.victims {
            let victim = &mut block[usize::from(victim)];
            for digit in 0..DIGITS {
                victim[digit] = victim[digit] & is_spared[digit];
            }
        }
    }
}
