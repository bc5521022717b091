//! The last resort: suppose a candidate, and follow singles and rules until something is left with nothing.

use super::board::PlayerBoard;
use super::finds::Finds;
use crate::grid::{Deadline, Digits};
use crate::logic::bits::{Bits, Flow, GO_ON, each, first, is_pair};
use crate::logic::deduction::{Candidate, Chain, ChainShape, Deduction, Link, Need, Pattern, Reason};
use crate::logic::demand::DemandSource;
use crate::logic::technique::Technique;
use crate::logic::view::View;

/// A net follows innies and outies of up to this many cells.
const MOST_INNIES_OUTIES_IN_A_NET: usize = 4;

#[derive(Clone, Copy)]
enum EventCause {
    Assumed,
    /// The true event, in the same cell or in a peer, that makes it false.
    Rival(usize),
    /// What has nothing else left, or has no use for it.
    Need(Need),
}

#[derive(Clone, Copy)]
struct ForcedEvent {
    candidate: Candidate,
    holds: bool,
    cause: EventCause,
}

struct Trial<'a, const W: usize> {
    board: &'a PlayerBoard<W>,
    /// A chain follows only the links that the board already has.
    is_net: bool,
    marks: Vec<Bits>,
    places: Vec<Bits>,
    is_settled: Vec<bool>,
    trail: Vec<ForcedEvent>,
    /// By candidate, the event that made it false. Stale unless it has left `marks`.
    denials: Vec<usize>,
    /// By cell, the demands that look at it.
    wakes: Vec<Vec<usize>>,
    woken: Vec<usize>,
}

pub fn find<const W: usize>(board: &PlayerBoard<W>, technique: Technique, finds: &mut Finds) -> Flow {
    refute_each(board, technique, finds.deadline, |trial, candidate, need| {
        // A step that frees a digit is worth a longer proof.
        let (cell, digit) = (candidate.cell(), candidate.digit());
        let frees_a_digit = is_pair(board.marks[cell])
            || board.terrain.homes[cell].iter().any(|&(house, _)| is_pair(board.places(house, digit)));
        let events = trial.proof(need);
        let cost = events.len() * if frees_a_digit { 1 } else { 3 };
        if finds.would_take(cost) {
            let chain = Chain {
                shape: ChainShape::Emptying(need),
                complexity: events.len(),
                branches: vec![trial.links(&events)],
            };
            finds.weigh(cost, Deduction::eliminating(technique, vec![candidate], Pattern::Chain(chain)));
        }
    })
}

/// All that it would remove here, as one step with no proof.
pub fn all_at_once<const W: usize>(
    board: &PlayerBoard<W>,
    technique: Technique,
    deadline: Deadline,
) -> Option<Deduction> {
    let mut refuted = Vec::new();
    refute_each(board, technique, deadline, |_, candidate, _| refuted.push(candidate)).continue_value()?;
    Deduction::eliminating(technique, refuted, Pattern::Revealed)
}

/// Breaks when the time is up.
fn refute_each<const W: usize>(
    board: &PlayerBoard<W>,
    technique: Technique,
    deadline: Deadline,
    mut on_refuted: impl FnMut(&Trial<'_, W>, Candidate, Need),
) -> Flow {
    let mut trial = Trial::new(board, technique == Technique::ForcingNet);
    // What follows from a supposition that breaks nothing breaks nothing either.
    let mut untried = board.marks.clone();
    for cell in board.empty {
        if deadline.passed() {
            return Flow::Break(());
        }
        for digit in each(board.marks[cell]) {
            if untried[cell] >> digit & 1 == 0 {
                continue;
            } else if let Err(need) = trial.follow(Candidate::new(cell, digit)) {
                on_refuted(&trial, Candidate::new(cell, digit), need);
            } else {
                let held = trial.trail.iter().filter(|event| event.holds);
                held.for_each(|event| untried[event.candidate.cell()] &= !(1 << event.candidate.digit()));
            }
        }
    }
    GO_ON
}

impl<'a, const W: usize> Trial<'a, W> {
    fn new(board: &'a PlayerBoard<W>, is_net: bool) -> Self {
        let mut wakes = vec![Vec::new(); board.marks.len()];
        for (index, demand) in board.terrain.demands.iter().enumerate() {
            if is_net
                && (demand.cells.len() <= MOST_INNIES_OUTIES_IN_A_NET
                    || !matches!(demand.source, DemandSource::InniesOuties { .. }))
            {
                demand.cells.iter().for_each(|&cell| wakes[cell].push(index));
            }
        }
        let (marks, places, is_settled, trail, woken) = Default::default();
        Self {
            board,
            is_net,
            marks,
            places,
            is_settled,
            trail,
            denials: vec![0; board.marks.len() * board.size],
            wakes,
            woken,
        }
    }

    fn follow(&mut self, assumption: Candidate) -> Result<(), Need> {
        self.marks.clone_from(&self.board.marks);
        self.places.clone_from(&self.board.places);
        self.is_settled.clear();
        self.is_settled.resize(self.marks.len(), false);
        self.trail.clear();
        self.woken.clear();
        self.affirm(assumption, EventCause::Assumed);
        let mut next = 0;
        loop {
            if let Some(&event) = self.trail.get(next) {
                if event.holds {
                    self.deny_rivals(next)?
                } else {
                    self.affirm_singles(event.candidate)
                }
                next += 1;
            } else if let Some(demand) = self.woken.pop() {
                self.narrow(demand)?;
            } else {
                return Ok(());
            }
        }
    }

    fn affirm(&mut self, candidate: Candidate, cause: EventCause) {
        if !std::mem::replace(&mut self.is_settled[candidate.cell()], true) {
            self.trail.push(ForcedEvent { candidate, holds: true, cause });
        }
    }

    fn deny(&mut self, cell: usize, digit: usize, cause: EventCause) -> Result<(), Need> {
        if self.marks[cell] >> digit & 1 == 0 {
            return Ok(());
        }
        self.denials[cell * self.board.size + digit] = self.trail.len();
        self.trail.push(ForcedEvent { candidate: Candidate::new(cell, digit), holds: false, cause });
        self.marks[cell] &= !(1 << digit);
        if self.marks[cell] == 0 {
            return Err(Need::Cell(cell));
        }
        for &(house, position) in &self.board.terrain.homes[cell] {
            let places = &mut self.places[house * self.board.size + digit];
            *places &= !(1 << position);
            if *places == 0 {
                return Err(Need::Digit { house, digit });
            }
        }
        for &demand in &self.wakes[cell] {
            // The smallest is kept last, to be taken first.
            if let Err(place) = self.woken.binary_search_by(|other| demand.cmp(other)) {
                self.woken.insert(place, demand);
            }
        }
        Ok(())
    }

    fn deny_rivals(&mut self, event: usize) -> Result<(), Need> {
        let (cell, digit) = (self.trail[event].candidate.cell(), self.trail[event].candidate.digit());
        each(self.marks[cell] & !(1 << digit))
            .try_for_each(|other| self.deny(cell, other, EventCause::Rival(event)))?;
        (self.board.peers(cell) & self.board.holders[digit])
            .try_for_each(|peer| self.deny(peer, digit, EventCause::Rival(event)))
    }

    fn affirm_singles(&mut self, gone: Candidate) {
        let (board, cell, digit) = (self.board, gone.cell(), gone.digit());
        if self.marks[cell].is_power_of_two() && (self.is_net || is_pair(board.marks[cell])) {
            self.affirm(Candidate::new(cell, first(self.marks[cell])), EventCause::Need(Need::Cell(cell)));
        }
        for &(house, _) in &board.terrain.homes[cell] {
            let places = self.places[house * board.size + digit];
            if places.is_power_of_two() && (self.is_net || is_pair(board.places(house, digit))) {
                self.affirm(
                    Candidate::new(board.cell_at(house, first(places)), digit),
                    EventCause::Need(Need::Digit { house, digit }),
                );
            }
        }
    }

    fn narrow(&mut self, index: usize) -> Result<(), Need> {
        let (board, need) = (self.board, Need::Demand(index));
        let demand = &board.terrain.demands[index];
        let narrowed = demand.narrow(|cell| Digits(self.marks[cell]) | Digits::of(board.values[cell])).ok_or(need)?;
        for (&cell, left) in demand.cells.iter().zip(narrowed.left) {
            each(self.marks[cell] & !left.0).try_for_each(|digit| self.deny(cell, digit, EventCause::Need(need)))?;
        }
        Ok(())
    }

    /// Visits the events before `end` that took a candidate from what a need could use.
    fn losses(&self, need: Need, end: usize, visit: &mut impl FnMut(usize)) {
        let board = self.board;
        let mut look = |cell: usize, digits: Bits| {
            let lost = each(board.marks[cell] & !self.marks[cell] & digits);
            lost.map(|digit| self.denials[cell * board.size + digit])
                .filter(|&event| event < end)
                .for_each(&mut *visit);
        };
        match need {
            Need::Cell(cell) => look(cell, !0),
            Need::Digit { house, digit } => {
                each(board.places(house, digit)).for_each(|place| look(board.cell_at(house, place), 1 << digit))
            }
            Need::Demand(index) => board.terrain.demands[index].cells.iter().for_each(|&cell| look(cell, !0)),
        }
    }

    fn premises(&self, event: usize, visit: &mut impl FnMut(usize)) {
        match self.trail[event].cause {
            EventCause::Assumed => {}
            EventCause::Rival(rival) => visit(rival),
            EventCause::Need(need) => self.losses(need, event, visit),
        }
    }

    /// The events that a need's failure rests on, in order.
    fn proof(&self, need: Need) -> Vec<usize> {
        let mut is_needed = vec![false; self.trail.len()];
        is_needed[0] = true;
        self.losses(need, usize::MAX, &mut |event| is_needed[event] = true);
        for event in (0..self.trail.len()).rev() {
            if is_needed[event] {
                self.premises(event, &mut |premise| is_needed[premise] = true);
            }
        }
        (0..self.trail.len()).filter(|&event| is_needed[event]).collect()
    }

    fn links(&self, events: &[usize]) -> Vec<Link> {
        let link = |&event: &usize| {
            let (ForcedEvent { candidate, holds, cause }, mut premises) = (self.trail[event], Vec::new());
            self.premises(event, &mut |premise| premises.extend(events.binary_search(&premise)));
            let reason = match cause {
                EventCause::Assumed => Reason::Assumed,
                EventCause::Rival(rival) if self.trail[rival].candidate.cell() != candidate.cell() => Reason::Peer,
                EventCause::Rival(_) | EventCause::Need(Need::Cell(_)) => Reason::Cell,
                EventCause::Need(Need::Digit { house, .. }) => Reason::House(house),
                EventCause::Need(Need::Demand(index)) => Reason::Demand(index),
            };
            Link { candidate, holds, reason, premises }
        };
        events.iter().map(link).collect()
    }
}
