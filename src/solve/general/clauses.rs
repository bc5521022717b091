//! What has been learned: clauses, of which at least one literal holds in every solution.

use super::board::{AssignmentReason, ChoiceBoard, MADE, OPEN, STRUCK};
use super::net::Choice;

/// Before its literals, a clause has their number and a count of the conflicts that it has had a part in.
const HEADER: usize = 2;

/// Says that a choice is made, or that it is struck out.
#[derive(Clone, Copy)]
pub struct Literal(u16);

impl Literal {
    /// The opposite of what the board has for a choice that is not open.
    pub fn against(board: &ChoiceBoard<'_>, choice: Choice) -> Self {
        Self(choice << 1 | u16::from(board.state(choice) == STRUCK))
    }

    pub fn choice(self) -> Choice {
        self.0 >> 1
    }

    /// The state of its choice in which it holds.
    fn wanted(self) -> u8 {
        (self.0 & 1) as u8 * MADE
    }

    fn holds(self, board: &ChoiceBoard<'_>) -> bool {
        board.state(self.choice()) == self.wanted()
    }

    fn fails(self, board: &ChoiceBoard<'_>) -> bool {
        board.state(self.choice()) == MADE - self.wanted()
    }

    pub fn enforce(self, board: &mut ChoiceBoard<'_>, reason: AssignmentReason) {
        if self.wanted() == MADE { board.make(self.choice(), reason) } else { board.strike(self.choice(), reason) }
    }
}

#[derive(Clone, Copy)]
struct Watch {
    place: u32,
    /// Another literal of the clause. While it holds, the clause need not be looked at.
    other: Literal,
}

pub struct Clauses {
    /// Each clause is a header and its literals, of which the first two are watched.
    store: Vec<Literal>,
    places: Vec<u32>,
    /// The clauses that watch each literal.
    watches: Vec<Vec<Watch>>,
}

fn literals(store: &[Literal], place: u32) -> &[Literal] {
    &store[place as usize + HEADER..][..store[place as usize].0.into()]
}

impl Clauses {
    pub fn new(choices: usize) -> Self {
        Self { store: Vec::new(), places: Vec::new(), watches: vec![Vec::new(); 2 * choices] }
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn literals(&self, place: u32) -> &[Literal] {
        literals(&self.store, place)
    }

    /// It needs two literals or more, and the first two must be the last to fail.
    pub fn add(&mut self, literals: impl Iterator<Item = Literal>, uses: u16) -> u32 {
        let start = self.store.len();
        self.store.extend([Literal(0), Literal(uses)].into_iter().chain(literals));
        self.store[start].0 = (self.store.len() - start - HEADER) as u16;
        let (place, first, second) = (start as u32, self.store[start + HEADER], self.store[start + HEADER + 1]);
        self.places.push(place);
        self.watches[usize::from(first.0)].push(Watch { place, other: second });
        self.watches[usize::from(second.0)].push(Watch { place, other: first });
        place
    }

    pub fn note_use(&mut self, place: u32) {
        let uses = &mut self.store[place as usize + 1].0;
        *uses = uses.saturating_add(1);
    }

    /// Keeps the half with the fewest literals for each use, and halves the uses. No guess may stand, since places change.
    pub fn forget_half(&mut self) {
        let (store, mut places) = (std::mem::take(&mut self.store), std::mem::take(&mut self.places));
        let uses = |place: u32| store[place as usize + 1].0;
        places.reverse();
        places.sort_by_cached_key(|&place| 100 * literals(&store, place).len() / (1 + usize::from(uses(place))));
        self.watches.iter_mut().for_each(Vec::clear);
        for &place in &places[..places.len() / 2] {
            self.add(literals(&store, place).iter().copied(), uses(place) / 2);
        }
    }

    /// Follows singles and clauses until nothing more follows. Fails with a group or a clause that cannot be met.
    pub fn propagate(&mut self, board: &mut ChoiceBoard<'_>) -> Result<(), AssignmentReason> {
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
    fn visit(
        &mut self,
        watches: &mut Vec<Watch>,
        failed: Literal,
        board: &mut ChoiceBoard<'_>,
    ) -> Result<(), AssignmentReason> {
        let mut index = 0;
        while let Some(watch) = watches.get_mut(index) {
            index += 1;
            if watch.other.holds(board) {
                continue;
            }
            let length = self.store[watch.place as usize].0.into();
            let (watched, rest) = self.store[watch.place as usize + HEADER..][..length].split_at_mut(2);
            watch.other = Literal(watched[0].0 ^ watched[1].0 ^ failed.0);
            if watch.other.holds(board) {
                continue;
            }
            if let Some(next) = rest.iter_mut().find(|literal| !literal.fails(board)) {
                (watched[0], watched[1], *next) = (watch.other, *next, failed);
                index -= 1;
                self.watches[usize::from(watched[1].0)].push(watches.swap_remove(index));
            } else if board.state(watch.other.choice()) == OPEN {
                watch.other.enforce(board, AssignmentReason::Clause(watch.place));
            } else {
                return Err(AssignmentReason::Clause(watch.place));
            }
        }
        Ok(())
    }
}
