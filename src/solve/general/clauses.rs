//! What has been learned: clauses, of which at least one literal holds in every solution.

use super::board::{Board, MADE, OPEN, Reason, STRUCK};
use super::net::Choice;

/// In ranking clauses, one more level counts as much as this many more literals.
const LITERALS_PER_LEVEL: usize = 8;

/// Says that a choice is made, or that it is struck out.
#[derive(Clone, Copy)]
pub struct Literal(u16);

impl Literal {
    /// The opposite of what the board has for a choice that is not open.
    #[inline]
    pub fn against(board: &Board<'_>, choice: Choice) -> Self {
        Self(choice << 1 | u16::from(board.state(choice) == STRUCK))
    }

    #[inline]
    pub fn choice(self) -> Choice {
        self.0 >> 1
    }

    /// The state of its choice in which it holds.
    #[inline]
    fn wanted(self) -> u8 {
        (self.0 & 1) as u8 * MADE
    }

    #[inline]
    fn holds(self, board: &Board<'_>) -> bool {
        board.state(self.choice()) == self.wanted()
    }

    #[inline]
    fn fails(self, board: &Board<'_>) -> bool {
        board.state(self.choice()) == MADE - self.wanted()
    }

    pub fn enforce(self, board: &mut Board<'_>, reason: Reason) {
        if self.wanted() == MADE { board.make(self.choice(), reason) } else { board.strike(self.choice(), reason) }
    }
}

#[derive(Clone, Copy)]
struct Watch {
    place: u32,
    /// Another literal of the clause. While it holds, the clause need not be looked at.
    other: Literal,
}

struct Summary {
    place: u32,
    /// How many levels its literals came from. The fewer, the sooner it applies again.
    levels: u32,
}

pub struct Clauses {
    /// Each clause is its length and its literals, of which the first two are watched.
    store: Vec<Literal>,
    summaries: Vec<Summary>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(choices: usize) -> Self {
        Self { store: Vec::new(), summaries: Vec::new(), watches: vec![Vec::new(); 2 * choices] }
    }

    pub fn len(&self) -> usize {
        self.summaries.len()
    }

    #[inline]
    pub fn literals(&self, place: u32) -> &[Literal] {
        &self.store[place as usize + 1..][..self.store[place as usize].0.into()]
    }

    /// It needs two literals or more, and the first two must be the last to fail.
    pub fn add(&mut self, literals: &[Literal], levels: u32) -> u32 {
        let place = self.store.len() as u32;
        self.store.push(Literal(literals.len() as u16));
        self.store.extend_from_slice(literals);
        self.summaries.push(Summary { place, levels });
        self.watches[usize::from(literals[0].0)].push(Watch { place, other: literals[1] });
        self.watches[usize::from(literals[1].0)].push(Watch { place, other: literals[0] });
        place
    }

    /// Keeps the better half. No guess may stand, since places change.
    pub fn forget_half(&mut self) {
        let (store, mut summaries) = (std::mem::take(&mut self.store), std::mem::take(&mut self.summaries));
        let length = |summary: &Summary| usize::from(store[summary.place as usize].0);
        summaries.reverse();
        summaries.sort_by_cached_key(|summary| summary.levels as usize * LITERALS_PER_LEVEL + length(summary));
        self.watches.iter_mut().for_each(Vec::clear);
        for summary in &summaries[..summaries.len() / 2] {
            self.add(&store[summary.place as usize + 1..][..length(summary)], summary.levels);
        }
    }

    /// Follows singles and clauses until nothing more follows. Fails with a group or a clause that cannot be met.
    pub fn propagate(&mut self, board: &mut Board<'_>) -> Result<(), Reason> {
        board.follow_singles()?;
        while let Some(choice) = board.news.pop() {
            let failed = Literal::against(board, choice);
            if !self.watches[usize::from(failed.0)].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[usize::from(failed.0)]);
                let outcome = self.visit(&mut watches, failed, board);
                self.watches[usize::from(failed.0)] = watches;
                outcome.and_then(|()| board.follow_singles())?;
            }
        }
        Ok(())
    }

    /// Each clause that watches a literal which has failed finds another to watch, or has its last one enforced.
    #[inline]
    fn visit(&mut self, watches: &mut Vec<Watch>, failed: Literal, board: &mut Board<'_>) -> Result<(), Reason> {
        let mut index = 0;
        while let Some(watch) = watches.get_mut(index) {
            index += 1;
            if watch.other.holds(board) {
                continue;
            }
            let length = self.store[watch.place as usize].0.into();
            let (watched, rest) = self.store[watch.place as usize + 1..][..length].split_at_mut(2);
            watch.other = Literal(watched[0].0 ^ watched[1].0 ^ failed.0);
            if watch.other.holds(board) {
                continue;
            }
            if let Some(next) = rest.iter_mut().find(|literal| !literal.fails(board)) {
                (watched[0], watched[1], *next) = (watch.other, *next, failed);
                index -= 1;
                self.watches[usize::from(watched[1].0)].push(watches.swap_remove(index));
            } else if board.state(watch.other.choice()) == OPEN {
                watch.other.enforce(board, Reason::Clause(watch.place));
            } else {
                return Err(Reason::Clause(watch.place));
            }
        }
        Ok(())
    }
}
