//! Chooses among the likely readings of a grid's givens: a printed puzzle has one solution.

use crate::grid::{Grid, Status};
use crate::solve::Solver;

/// A value that is less likely than this is never tried, so a cell that was read with confidence stays as it is.
pub const PLAUSIBLE: f32 = 0.003;

/// A reading stands if it has this share of the likelihood of all that are puzzles.
const DECISIVE: f32 = 0.95;

/// A reading is tried only if it is at least this share as likely as the likeliest.
const UNLIKELIEST: f32 = 1e-4;

/// Puzzles have so many times as many blanks for each digit as the network has learnt from.
const BLANKS_ARE_COMMONER: f32 = 5.0;

/// The readings that are tried for a grid of up to 9x9, and for a larger one.
const READINGS: [usize; 2] = [1024, 16];

/// The calls that the search of one reading may take.
pub const MOST_CALLS: u64 = 20_000;

/// How likely each value of a cell is, from 0 for a blank. What is left of 1 is for something that is no value.
#[derive(Clone, Debug)]
pub struct CellOdds(pub Vec<f32>);

impl CellOdds {
    pub fn likeliest(&self) -> u8 {
        (0..self.0.len()).max_by(|&one, &other| self.0[one].total_cmp(&self.0[other])).unwrap_or(0) as u8
    }

    pub fn of(&self, value: u8) -> f32 {
        self.0[usize::from(value)]
    }

    pub fn confidence(&self) -> f32 {
        self.of(self.likeliest())
    }

    /// Whether it most likely holds something else: a blot, say, or a letter among digits.
    pub fn is_foreign(&self) -> bool {
        self.0.iter().sum::<f32>() < 0.2
    }
}

pub enum ChosenReading {
    Puzzle(Grid),
    /// Several readings are puzzles, and differ in these cells.
    Open(Vec<usize>),
    NoPuzzle,
}

/// `likeliest` has the likeliest value in each of `cells`, and the others are blank.
pub fn choose(likeliest: &Grid, odds: &[CellOdds], cells: &[usize]) -> ChosenReading {
    let (size, mut readings) = (likeliest.shape().size(), vec![(1.0_f32, likeliest.clone())]);
    for &cell in cells {
        let (odds, read) = (&odds[cell], likeliest.values()[cell]);
        let others = (0..=size as u8).filter(|&value| value != read && odds.of(value) >= PLAUSIBLE);
        let changed = |value: u8| {
            let factor = odds.of(value) / odds.of(read);
            readings.iter().map(move |(share, grid)| (share * factor, grid.with_cell(cell, value)))
        };
        let more: Vec<(f32, Grid)> = others.flat_map(changed).filter(|&(share, _)| share >= UNLIKELIEST).collect();
        readings.extend(more);
        readings.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        readings.truncate(READINGS[usize::from(size > 9)]);
    }
    let statuses = Solver::new().within(MOST_CALLS).check_all(readings.iter().map(|(_, grid)| grid));
    // A digit that fits the solution is unlikely to be a smudge, which would fit only by chance.
    let fitted = |(share, grid): (f32, Grid)| {
        (share * (size as f32 / BLANKS_ARE_COMMONER).powi(grid.clues() as i32 - likeliest.clues() as i32), grid)
    };
    let puzzles = readings.into_iter().zip(statuses).filter(|&(_, status)| status == Status::Unique);
    let mut puzzles: Vec<(f32, Grid)> = puzzles.map(|(reading, _)| fitted(reading)).collect();
    puzzles.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    let Some((best_share, best)) = puzzles.first() else { return ChosenReading::NoPuzzle };
    let total: f32 = puzzles.iter().map(|(share, _)| share).sum();
    let is_open = |&cell: &usize| {
        let agreeing = puzzles.iter().filter(|(_, grid)| grid.values()[cell] == best.values()[cell]);
        agreeing.map(|(share, _)| share).sum::<f32>().max(*best_share) < DECISIVE * total
    };
    let open: Vec<usize> = cells.iter().copied().filter(is_open).collect();
    if open.is_empty() { ChosenReading::Puzzle(best.clone()) } else { ChosenReading::Open(open) }
}
