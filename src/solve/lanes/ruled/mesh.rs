//! A puzzle's constraints as the lists that a sweep runs through.

use super::circuit::{Circuit, Wire};
use super::node::DIGITS;
use crate::grid::{Digits, Houses};

pub struct Mesh {
    pub size: usize,
    pub houses: Vec<Vec<u8>>,
    /// The houses of each cell.
    pub houses_of: Vec<Vec<u16>>,
    /// By cell, those that it sees outside its houses.
    pub strangers: Vec<Vec<u8>>,
    /// Of the houses.
    pub pointings: Vec<Pointing>,
    /// By cell, each other cell that it is related to, with the support of each digit there.
    pub links: Vec<Vec<(u8, [Support; DIGITS])>>,
    pub wired: Vec<Wired>,
    /// The candidates of each place where a node can die: each cell, each digit of each house, each circuit.
    pub sites: Vec<Vec<u16>>,
}

/// If a digit that some cells need is in none of the `others`, the `victims` see all its places.
pub struct Pointing {
    pub others: Vec<u8>,
    pub victims: Vec<u8>,
}

/// The digits of one cell that leave another some digit: a run from each end, and the rest.
#[derive(Clone, Copy)]
pub struct Support {
    pub lowest: u8,
    pub highest: u8,
    pub rest: Digits,
}

/// A constraint on more than two cells.
pub struct Wired {
    pub circuit: Circuit,
    /// If its cells all differ, the wire of each set of digits that they may hold.
    pub sets: Vec<(Digits, Wire)>,
    /// For the digits that all those sets have.
    pub pointings: Vec<Pointing>,
}

/// The nodes that died at one site.
pub struct Blame {
    pub deaths: u32,
    /// By candidate of the site, how many of them had it when their round began.
    pub suspects: Vec<u32>,
}

impl Mesh {
    /// Enough for the singles of a classic grid.
    pub fn of_houses(houses: &Houses) -> Self {
        let (cells, count) = (houses.of_cell.len(), houses.cells.len());
        Self {
            size: houses.shape.size(),
            houses: houses.cells.iter().map(|cells| cells.iter().map(|&cell| cell as u8).collect()).collect(),
            houses_of: houses.of_cell.iter().map(|own| own.map(u16::from).into()).collect(),
            strangers: vec![Vec::new(); cells],
            pointings: Vec::new(),
            links: Vec::new(),
            wired: Vec::new(),
            sites: vec![Vec::new(); cells + count * DIGITS],
        }
    }
}

impl Support {
    pub fn of(digits: Digits) -> Self {
        let (lowest, highest) = (digits.0.trailing_ones(), (digits.0 << (32 - DIGITS)).leading_ones());
        let rest = (digits & Digits::up_to(DIGITS - highest as usize)) - Digits::up_to(lowest as usize);
        Self { lowest: lowest as u8, highest: highest as u8, rest }
    }
}
