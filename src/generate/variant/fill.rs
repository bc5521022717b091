//! Random full grids that keep some rules, by guessing in the cells with fewest digits.

use super::ties::Ties;
use crate::grid::{Deadline, Digits, Random};

/// Nothing if there is none, or it takes more than `patience` guesses for each cell.
pub fn fill(ties: &Ties, patience: u64, random: &mut Random, deadline: Deadline) -> Option<Vec<u8>> {
    complete(ties, vec![Digits::up_to(ties.size); ties.peers.len()], patience, random, deadline)
}

/// Another grid: many times over, some digits are taken out and their cells filled anew.
pub fn refill(ties: &Ties, mut values: Vec<u8>, random: &mut Random, deadline: Deadline) -> Vec<u8> {
    for _ in 0..2 * ties.size {
        let out: Digits = (0..ties.size / 3).map(|_| 1 + random.below(ties.size) as u8).collect();
        let start = values.iter().map(|&value| if out.has(value) { out } else { Digits::of(value) }).collect();
        values = complete(ties, start, 1, random, deadline).unwrap_or(values);
    }
    values
}

fn complete(
    ties: &Ties,
    start: Vec<Digits>,
    patience: u64,
    random: &mut Random,
    deadline: Deadline,
) -> Option<Vec<u8>> {
    let mut guesses = patience * start.len() as u64;
    let mut waiting = vec![(start, (0..ties.peers.len()).collect())];
    // Cells that have led to dead ends are taken sooner.
    let mut failures = vec![1; ties.peers.len()];
    loop {
        let (mut cells, changed): (Vec<Digits>, Vec<usize>) = waiting.pop()?;
        let guessed = changed[0];
        if ties.settle(&mut cells, changed, &[]).is_none() {
            failures[guessed] += 1;
            continue;
        }
        let open = (0..cells.len()).filter(|&cell| !cells[cell].is_single());
        let Some(cell) = open.min_by_key(|&cell| ((cells[cell].len() as u64) << 32) / failures[cell]) else {
            return Some(cells.into_iter().map(Iterator::sum).collect());
        };
        guesses = guesses.checked_sub(1).filter(|_| !deadline.passed())?;
        let digit = Digits::of(cells[cell].into_iter().nth(random.below(cells[cell].len()))?);
        let mut others = cells.clone();
        (others[cell], cells[cell]) = (others[cell] - digit, digit);
        waiting.extend([(others, vec![cell]), (cells, vec![cell])]);
    }
}
