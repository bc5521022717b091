//! The candidates of a grid of any size, narrowed by naked and hidden singles.

use crate::grid::{Digits, Grid, Houses};

/// By cell; a filled cell has its one digit. Nothing if singles alone show that there is no solution.
pub fn candidates(puzzle: &Grid, houses: &Houses) -> Option<Vec<Digits>> {
    let mut candidates: Vec<Digits> = (0..houses.of_cell.len()).map(|cell| puzzle.allowed(cell)).collect();
    let mut open: Vec<usize> = (0..candidates.len()).collect();
    // By house: the digits of its filled cells, and those that its open cells have once and twice or more.
    let mut placed = vec![Digits::NONE; houses.cells.len()];
    let (mut once, mut twice) = (placed.clone(), placed.clone());
    // By house, the digits that were left with one cell by the last pass.
    let mut hidden = placed.clone();
    loop {
        let (before, mut kept) = (open.len(), 0);
        for index in 0..before {
            let (cell, mut forced) = (open[index], Digits::NONE);
            let (own, mut digits) = (houses.of_cell[cell].map(usize::from), candidates[cell]);
            for house in own {
                (digits, forced) = (digits - placed[house], forced | (digits & hidden[house]));
            }
            if !forced.is_empty() {
                digits = Some(digits & forced).filter(|_| forced.is_single())?;
            }
            (!digits.is_empty()).then_some(())?;
            let filled = if digits.is_single() { digits } else { Digits::NONE };
            for house in own {
                placed[house] = placed[house] | filled;
                (once[house], twice[house]) = (once[house] | digits, twice[house] | (once[house] & digits));
            }
            (candidates[cell], open[kept]) = (digits, cell);
            kept += usize::from(filled.is_empty());
        }
        open.truncate(kept);
        let mut has_hidden = false;
        for house in 0..placed.len() {
            (once[house] | placed[house] == houses.digits).then_some(())?;
            hidden[house] = once[house] - twice[house] - placed[house];
            has_hidden |= !hidden[house].is_empty();
            (once[house], twice[house]) = (Digits::NONE, Digits::NONE);
        }
        if kept == before && !has_hidden {
            return Some(candidates);
        }
    }
}
