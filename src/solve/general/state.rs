//! The candidates of a grid of any size, narrowed by naked and hidden singles.

use crate::grid::{Digits, Grid, Houses};

#[derive(Clone, Default)]
pub struct State {
    /// By cell; a filled cell has its one digit.
    pub candidates: Vec<Digits>,
}

fn is_single(digits: Digits) -> bool {
    digits.0 & digits.0.wrapping_sub(1) == 0
}

/// Work that is still to be done on a state.
#[derive(Default)]
pub struct Agenda {
    /// Cells whose one digit has not been cleared from their peers.
    filled: Vec<u16>,
    /// Houses that have lost a candidate, as bits.
    touched: u128,
}

impl State {
    /// Nothing if singles alone show that there is no solution.
    pub fn new(puzzle: &Grid, houses: &Houses, agenda: &mut Agenda) -> Option<Self> {
        let mut state = Self { candidates: puzzle.candidates() };
        agenda.touched = (1 << houses.cells.len()) - 1;
        agenda.filled = (0..state.candidates.len())
            .filter(|&cell| is_single(state.candidates[cell]))
            .map(|cell| cell as u16)
            .collect();
        (!state.candidates.contains(&Digits::NONE)).then_some(())?;
        state.propagate(houses, agenda)?;
        Some(state)
    }

    /// Keeps only `digits` in a cell, and follows that up. Nothing at a contradiction.
    pub fn assume(&mut self, cell: usize, digits: Digits, houses: &Houses, agenda: &mut Agenda) -> Option<()> {
        agenda.filled.clear();
        agenda.touched = 0;
        self.narrow(cell, digits, houses, agenda)?;
        self.propagate(houses, agenda)
    }

    /// The open cell with the fewest candidates.
    pub fn tightest_cell(&self) -> Option<usize> {
        let open = || self.candidates.iter().enumerate().filter(|&(_, &digits)| !is_single(digits));
        let pair = open().find(|(_, digits)| is_single(Digits(digits.0 & (digits.0 - 1))));
        pair.or_else(|| open().min_by_key(|(_, digits)| digits.len())).map(|(cell, _)| cell)
    }

    #[inline]
    fn narrow(&mut self, cell: usize, digits: Digits, houses: &Houses, agenda: &mut Agenda) -> Option<()> {
        (!digits.is_empty()).then_some(())?;
        self.candidates[cell] = digits;
        houses.of_cell[cell].iter().for_each(|house| agenda.touched |= 1 << house);
        if is_single(digits) {
            agenda.filled.push(cell as u16);
        }
        Some(())
    }

    fn propagate(&mut self, houses: &Houses, agenda: &mut Agenda) -> Option<()> {
        loop {
            if let Some(cell) = agenda.filled.pop() {
                self.clear_peers(cell, houses, agenda)?;
            } else if agenda.touched != 0 {
                let house = agenda.touched.trailing_zeros() as usize;
                agenda.touched &= agenda.touched - 1;
                self.fill_hidden_singles(&houses.cells[house], houses, agenda)?;
            } else {
                return Some(());
            }
        }
    }

    fn clear_peers(&mut self, cell: u16, houses: &Houses, agenda: &mut Agenda) -> Option<()> {
        let digit = self.candidates[usize::from(cell)];
        for &peer in &houses.peers[usize::from(cell)] {
            let digits = self.candidates[usize::from(peer)];
            if !(digits & digit).is_empty() {
                self.narrow(peer.into(), digits - digit, houses, agenda)?;
            }
        }
        Some(())
    }

    fn fill_hidden_singles(&mut self, cells: &[u16], houses: &Houses, agenda: &mut Agenda) -> Option<()> {
        let (mut once, mut twice) = (Digits::NONE, Digits::NONE);
        for digits in cells.iter().map(|&cell| self.candidates[usize::from(cell)]) {
            // A filled cell counts twice, so that it is not found again.
            twice = twice | if is_single(digits) { digits } else { once & digits };
            once = once | digits;
        }
        (once == houses.digits).then_some(())?;
        for &cell in if once == twice { &[] } else { cells } {
            let hidden = self.candidates[usize::from(cell)] - twice;
            if !hidden.is_empty() {
                is_single(hidden).then_some(())?;
                self.narrow(cell.into(), hidden, houses, agenda)?;
            }
        }
        Some(())
    }
}
