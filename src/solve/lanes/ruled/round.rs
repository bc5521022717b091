//! The order of the passes in a round, and the way of nodes into the lanes and out.

use std::array;

use super::choice::{Chooser, Ranking};
use super::mesh::{Blame, Mesh};
use super::node::{BYTES, CELLS, CellLanes, DIGITS, GUESS, GUESS_BITS, HAS_GUESS, IS_ALIVE, IS_SOLVED, RuledNode};
use super::singles::{self, Filled};
use super::sweep::{self, Sweeper};
use crate::solve::lanes::transpose::{self, LaneRow, Planes, ROW_BYTES, TileSlots};
use crate::solve::lanes::vector::{PIECE, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
enum RoundPass {
    /// Only finds the lanes that are dead or full.
    Count,
    /// That, and then singles and the links between two cells.
    Singles,
    /// Locked candidates, and every larger constraint.
    Circuits,
}

const PASSES: [RoundPass; 8] = {
    use RoundPass::{Circuits, Count, Singles};
    [Singles, Singles, Circuits, Singles, Singles, Circuits, Singles, Count]
};

const LAST_CIRCUITS: usize = 5;

pub trait RuledRounds {
    /// Narrows each node and gives it a verdict. `blames` has one for each site, to add to.
    fn run(&mut self, mesh: &Mesh, ranking: &Ranking, nodes: &mut [RuledNode], blames: &mut [Blame]);

    /// Tells `on_filled` what singles make of each grid, by its index. The grids are the values of small ones.
    fn fill_singles(&mut self, mesh: &Mesh, grids: &[&[u8]], on_filled: &mut dyn FnMut(usize, Filled<'_>));
}

pub struct Round<V> {
    /// A node takes a row of each.
    rows: [Vec<LaneRow>; 2],
    groups: Vec<TileSlots>,
    planes: Box<[Planes<V>; 2]>,
    at_start: Vec<V>,
    sweeper: Sweeper<V>,
    chooser: Chooser<V>,
}

impl<V: Vector> RuledRounds for Round<V> {
    fn run(&mut self, mesh: &Mesh, ranking: &Ranking, nodes: &mut [RuledNode], blames: &mut [Blame]) {
        for nodes in nodes.chunks_mut(V::LANES) {
            let [first, second] = &mut self.rows;
            for (lane, (first, second)) in first.iter_mut().zip(second).enumerate() {
                let bits = nodes.get(lane).map_or(&[0; BYTES], |node| &node.bits);
                first.0.copy_from_slice(&bits[..ROW_BYTES]);
                second.0[..BYTES - ROW_BYTES].copy_from_slice(&bits[ROW_BYTES..]);
            }
            for (rows, planes) in self.rows.iter().zip(&mut *self.planes) {
                transpose::to_planes(rows, &self.groups, planes);
            }
            V::apart(
                #[inline(always)]
                || self.run_block(mesh, ranking, blames),
            );
            for (rows, planes) in self.rows.iter_mut().zip(&mut *self.planes) {
                transpose::to_rows(planes, &self.groups[..nodes.len().div_ceil(PIECE)], rows);
            }
            for (node, (first, second)) in nodes.iter_mut().zip(self.rows[0].iter().zip(&self.rows[1])) {
                node.bits[..ROW_BYTES].copy_from_slice(&first.0);
                node.bits[ROW_BYTES..].copy_from_slice(&second.0[..BYTES - ROW_BYTES]);
            }
        }
    }

    fn fill_singles(&mut self, mesh: &Mesh, grids: &[&[u8]], on_filled: &mut dyn FnMut(usize, Filled<'_>)) {
        let ([rows, _], [planes, _]) = (&mut self.rows, &mut *self.planes);
        let Some(block) = self.at_start.as_chunks_mut().0.first_chunk_mut() else { return };
        for (first, grids) in (0..).step_by(V::LANES).zip(grids.chunks(V::LANES)) {
            rows[grids.len()..].fill(LaneRow::BLANK);
            rows.iter_mut().zip(grids).for_each(|(row, values)| row.0[..values.len()].copy_from_slice(values));
            transpose::to_planes(rows, &self.groups, planes);
            V::apart(
                #[inline(always)]
                || singles::fill(&mut self.sweeper, mesh, planes, block),
            );
            transpose::to_rows(planes, &self.groups, rows);
            for (lane, (row, values)) in rows.iter_mut().zip(grids).enumerate() {
                on_filled(first + lane, singles::filled(row, values.len()));
            }
        }
    }
}

impl<V: Vector> Round<V> {
    pub fn boxed(mesh: &Mesh) -> Box<dyn RuledRounds> {
        Box::new(Self {
            rows: array::from_fn(|_| vec![LaneRow::BLANK; V::LANES]),
            groups: (0..V::LANES / PIECE).map(|group| array::from_fn(|row| (group * PIECE + row) as u32)).collect(),
            planes: Box::new([[V::zeros(); _]; 2]),
            at_start: vec![V::zeros(); CELLS * DIGITS],
            sweeper: Sweeper::new(mesh),
            chooser: Chooser::new(mesh),
        })
    }

    #[inline(always)]
    fn run_block(&mut self, mesh: &Mesh, ranking: &Ranking, blames: &mut [Blame]) {
        let (planes, sweeper) = (self.planes.as_flattened_mut(), &mut self.sweeper);
        self.at_start.copy_from_slice(&planes[..CELLS * DIGITS]);
        sweeper.is_alive = planes[IS_ALIVE];
        let Some(block) = planes.as_chunks_mut().0.first_chunk_mut() else { return };
        let (is_solved, is_settled) = narrow(sweeper, mesh, block);
        let (has_guess, guess) = V::apart(
            #[inline(always)]
            || self.chooser.choose(mesh, ranking, block, sweeper.is_alive & is_settled),
        );
        planes[GUESS..GUESS + GUESS_BITS].copy_from_slice(&guess);
        (planes[IS_ALIVE], planes[IS_SOLVED], planes[HAS_GUESS]) = (sweeper.is_alive, is_solved, has_guess);
        for ((deaths, candidates), blame) in sweeper.deaths.iter_mut().zip(&mesh.sites).zip(blames) {
            if !deaths.is_zero() {
                blame.deaths += deaths.count_ones();
                for (count, &candidate) in blame.suspects.iter_mut().zip(candidates) {
                    *count += (self.at_start[usize::from(candidate)] & *deaths).count_ones();
                }
                *deaths = V::zeros();
            }
        }
    }
}

/// Gives the lanes that were full before the last pass of each kind, and those that have filled at most a cell since.
#[inline(always)]
fn narrow<V: Vector>(sweeper: &mut Sweeper<V>, mesh: &Mesh, block: &mut [CellLanes<V>; CELLS]) -> (V, V) {
    let mut was_open = sweeper.is_open;
    for (number, pass) in PASSES.into_iter().enumerate() {
        if number == LAST_CIRCUITS {
            was_open = sweeper.is_open;
        }
        if pass == RoundPass::Circuits {
            V::apart(
                #[inline(always)]
                || {
                    sweep::point(&mesh.pointings, [V::zeros(); DIGITS], block);
                    sweeper.circuits(mesh, block);
                },
            );
            continue;
        }
        V::apart(
            #[inline(always)]
            || {
                sweeper.count(mesh, block);
                if pass == RoundPass::Singles {
                    sweeper.singles(mesh, block);
                    sweep::links(mesh, block);
                }
            },
        );
    }
    let [mut any_open, mut one_filled, mut two_filled] = [V::zeros(); 3];
    for (&was_open, &is_open) in was_open.iter().zip(&sweeper.is_open) {
        let is_filled = was_open.without(is_open);
        (any_open, two_filled) = (any_open | was_open, two_filled.or_both(one_filled, is_filled));
        one_filled = one_filled | is_filled;
    }
    (V::ones().without(any_open), V::ones().without(two_filled))
}
