//! Small grids, a lane for each, as far as singles go. That is all that nearly any of them needs.

use super::mesh::Mesh;
use super::node::{CELLS, CellLanes, DIGITS};
use super::sweep::Sweeper;
use crate::solve::lanes::cells::digit_planes;
use crate::solve::lanes::number::add_label;
use crate::solve::lanes::transpose::{LaneRow, Planes, ROW_BYTES};
use crate::solve::lanes::vector::Vector;

/// A grid's values are the bytes of one row.
pub const MOST_CELLS: usize = ROW_BYTES;

/// Passes go on until at most one lane in this many is still being filled.
const STRAGGLERS: usize = 128;

/// The bits of the first byte that say what has become of a grid.
const IS_SOLVED: usize = 6;
const IS_REFUTED: usize = 7;

/// What singles make of a grid.
pub enum Filled<'a> {
    Solved(&'a [u8]),
    Refuted,
    Open,
}

pub fn filled(row: &mut LaneRow, cells: usize) -> Filled<'_> {
    let flags = row.0[0];
    row.0[0] &= 15;
    match (flags >> IS_SOLVED & 1, flags >> IS_REFUTED) {
        (1, _) => Filled::Solved(&row.0[..cells]),
        (_, 1) => Filled::Refuted,
        _ => Filled::Open,
    }
}

/// Replaces the planes of the grids' values by those of their solutions, with their flags.
#[inline(always)]
pub fn fill<V: Vector>(
    sweeper: &mut Sweeper<V>,
    mesh: &Mesh,
    values: &mut Planes<V>,
    block: &mut [CellLanes<V>; CELLS],
) {
    let cells = mesh.houses_of.len();
    let values = &mut values.as_chunks_mut::<8>().0[..cells];
    for (cell, &[one, two, four, eight, ..]) in block.iter_mut().zip(&*values) {
        let is_empty = V::ones().without_either(V::any(one, two, four), eight);
        *cell = digit_planes(one, two, four, eight);
        cell[..mesh.size].iter_mut().for_each(|lanes| *lanes = *lanes | is_empty);
    }
    sweeper.is_alive = V::ones();
    let (mut was_open, mut has_just_filled) = ([V::ones(); MOST_CELLS], V::ones());
    let is_open = loop {
        sweeper.count(mesh, block);
        let (mut any_open, mut has_filled) = (V::zeros(), V::zeros());
        for (was_open, &is_open) in was_open.iter_mut().zip(&sweeper.is_open[..cells]) {
            (any_open, has_filled, *was_open) =
                (any_open | is_open, has_filled.or_differing(*was_open, is_open), is_open);
        }
        // A pass that fills no cell may still make a hidden single.
        let is_going = V::all(sweeper.is_alive, any_open, has_filled | has_just_filled);
        if is_going.count_ones() as usize <= V::LANES / STRAGGLERS {
            break any_open;
        }
        has_just_filled = has_filled;
        sweeper.singles(mesh, block);
    };
    for (bits, cell) in values.iter_mut().zip(&*block) {
        *bits = [V::zeros(); 8];
        for digit in 0..DIGITS {
            add_label(&mut bits[..4], digit + 1, cell[digit]);
        }
    }
    (values[0][IS_SOLVED], values[0][IS_REFUTED]) = (sweeper.is_alive.without(is_open), sweeper.is_alive ^ V::ones());
}
