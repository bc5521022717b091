//! Death blossom: whichever digit a cell takes, it locks a set that holds one same digit.

use super::board::PlayerBoard;
use super::finds::Finds;
use super::seers::list_claims;
use super::study::{Als, Study};
use crate::grid::CellSet;
use crate::logic::bits::{Flow, GO_ON, count, each};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::technique::Technique;

const MOST_PETALS: usize = 5;

struct Stem<'a, const W: usize> {
    board: &'a PlayerBoard<W>,
    cell: usize,
    /// A digit to remove.
    digit: usize,
    /// For each candidate of the cell, the sets that it would lock.
    choices: Vec<(usize, Vec<&'a Als<W>>)>,
}

pub fn find<const W: usize>(board: &Study<'_, W>, finds: &mut Finds) -> Flow {
    let (sets, mut locked) = (board.almost_locked_sets(), <[Vec<usize>; MOST_PETALS]>::default());
    for cell in board.empty.filter(|&cell| (2..=MOST_PETALS).contains(&count(board.marks[cell]))) {
        finds.in_time()?;
        for (own, locked) in each(board.marks[cell]).zip(&mut locked) {
            list_claims(board.seers().of(cell, own), locked);
        }
        for digit in (0..board.size).filter(|&digit| board.marks[cell] >> digit & 1 == 0) {
            let mut choices: Vec<(usize, Vec<&Als<W>>)> = Vec::new();
            for (own, locked) in each(board.marks[cell]).zip(&locked) {
                let mut petals: Vec<&Als<W>> = Vec::new();
                for set in locked.iter().map(|&set| &sets[set]).filter(|set| set.exposed >> digit & 1 != 0) {
                    // Of the sets that would remove the same candidates, the smallest will do.
                    if petals.iter().all(|known| known.rivals[digit] != set.rivals[digit]) {
                        petals.push(set);
                    }
                }
                choices.push((own, petals));
            }
            Stem { board, cell, digit, choices }.grow(&mut Vec::new(), board.holders[digit], finds);
        }
    }
    GO_ON
}

impl<'a, const W: usize> Stem<'a, W> {
    fn grow(&self, petals: &mut Vec<(usize, &'a Als<W>)>, victims: CellSet<W>, finds: &mut Finds) {
        let cost = petals.iter().map(|(_, set)| set.size).sum();
        if victims.is_none() || !finds.would_take(cost) {
            return;
        }
        let Some((own, sets)) = self.choices.get(petals.len()) else {
            let digits = petals.iter().fold(!self.board.marks[self.cell], |digits, (_, set)| digits & set.exposed);
            let seeing_all =
                |digit: usize| petals.iter().fold(self.board.empty, |cells, (_, set)| cells & set.rivals[digit]);
            let eliminations = self.board.gather(digits, seeing_all);
            let petals = petals.iter().map(|&(own, set)| (own, set.cells.collect())).collect();
            let pattern = Pattern::Blossom { stem: self.cell, petals };
            return finds.weigh(cost, Deduction::eliminating(Technique::DeathBlossom, eliminations, pattern));
        };
        for &set in sets {
            petals.push((*own, set));
            self.grow(petals, victims & set.rivals[self.digit], finds);
            petals.pop();
        }
    }
}
