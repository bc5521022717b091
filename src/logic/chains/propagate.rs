//! Follows one assumption as far as it goes, on a scratch copy of the candidates.

use std::cell::RefCell;
use std::mem::take;
use std::sync::Arc;

use super::family::{Family, FindAll};
use super::graph::Numbering;
use super::inner;
use super::pool::Conclusion;
use crate::grid::Deadline;
use crate::logic::board::{CandidateTable, RatingBoard};
use crate::logic::classic_sets::{Set, cell_at, each, first, places_of, size};
use crate::logic::deduction::{Candidate, Deduction};

#[derive(Clone, Copy)]
pub enum ConsequenceCause {
    Assumed,
    Cell,
    House(u8),
    /// An index into [`Consequences::steps`].
    Deduction(u16),
}

#[derive(Clone, Copy)]
pub struct Consequence {
    pub candidate: Candidate,
    pub holds: bool,
    pub cause: ConsequenceCause,
    /// The node that was being served when this one was found.
    pub parent: u16,
    /// The nodes on the way here through `parent`: a floor on the size of its proof.
    pub depth: u16,
}

/// What follows from an assumption, in the order found. The first node is the assumption.
pub struct Consequences {
    pub nodes: Vec<Consequence>,
    /// By candidate number and truth, a node's index plus one.
    slots: Vec<[u16; 2]>,
    /// Inner steps, each with the false nodes that made it possible.
    pub steps: Vec<(Arc<Deduction>, Vec<u16>)>,
    /// The last node contradicts this one, and is not among the consequences proper.
    pub contradicted: Option<usize>,
}

type Buffers = (Vec<Consequence>, Vec<[u16; 2]>);

thread_local! {
    /// Hundreds are made and dropped at each step, and the allocator would hand their memory
    /// back to the system every time.
    static SPARE: RefCell<Vec<Buffers>> = const { RefCell::new(Vec::new()) };
}

impl Drop for Consequences {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push((take(&mut self.nodes), take(&mut self.slots))));
    }
}

impl Consequences {
    fn empty(candidates: usize) -> Self {
        let (mut nodes, mut slots) = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        nodes.clear();
        slots.clear();
        slots.resize(candidates, [0; 2]);
        Self { nodes, slots, steps: Vec::new(), contradicted: None }
    }

    pub fn index_of(&self, numbering: &Numbering, (candidate, holds): Conclusion) -> Option<usize> {
        usize::from(self.slots[numbering.of(candidate.cell(), candidate.digit())][usize::from(holds)]).checked_sub(1)
    }

    pub fn proper(&self) -> &[Consequence] {
        &self.nodes[..self.nodes.len() - usize::from(self.contradicted.is_some())]
    }
}

pub struct Propagator<'a> {
    pub board: &'a RatingBoard,
    pub numbering: &'a Numbering,
    pub family: Family,
    pub find_all: FindAll,
    pub deadline: Deadline,
}

/// The state of one propagation.
struct Propagation<'a> {
    numbering: &'a Numbering,
    found: Consequences,
    /// The candidates whose false node has not been served yet.
    scratch: CandidateTable,
    /// The candidates that have no false node yet.
    open: CandidateTable,
    true_queue: Vec<u16>,
}

impl Propagator<'_> {
    pub fn follow(&self, (candidate, holds): Conclusion) -> Consequences {
        let found = Consequences::empty(self.numbering.candidates.len());
        let (scratch, open) = (self.board.marks, self.board.marks);
        let mut run =
            Propagation { numbering: self.numbering, found, scratch, open, true_queue: Vec::with_capacity(64) };
        run.add(Consequence { candidate, holds, cause: ConsequenceCause::Assumed, parent: 0, depth: 1 });
        self.serve_queues(&mut run);
        run.found
    }

    /// Ends with nothing at a contradiction, or when nothing more follows.
    fn serve_queues(&self, run: &mut Propagation<'_>) -> Option<()> {
        let within_cells = self.family != Family::Nishio;
        let (mut next_true, mut next_false) = (0, 0);
        loop {
            if let Some(&index) = run.true_queue.get(next_true) {
                next_true += 1;
                run.serve_true(index, within_cells)?;
            } else if let Some(&node) = run.found.nodes.get(next_false) {
                if !node.holds {
                    run.serve_false(next_false as u16, within_cells)?;
                    if self.family != Family::Multiple {
                        run.scratch.remove(node.candidate.cell(), node.candidate.digit());
                    }
                }
                next_false += 1;
            } else if !self.add_inner_steps(run) {
                return None;
            }
        }
    }

    /// Returns whether there were any.
    fn add_inner_steps(&self, run: &mut Propagation<'_>) -> bool {
        let Family::Dynamic(level @ 1..) = self.family else { return false };
        let known = run.found.nodes.len();
        let narrowed = self.board.narrowed_to(&run.scratch);
        for (step, premises) in inner::steps(self.board, &narrowed, level, self.deadline, self.find_all) {
            let removed = inner::removed_by(&narrowed, &step);
            if !removed.iter().any(|&candidate| run.open.has(candidate)) {
                continue;
            }
            let premises: Vec<u16> = premises
                .into_iter()
                .filter_map(|premise| run.found.index_of(self.numbering, (premise, false)))
                .map(|index| index as u16)
                .collect();
            let depth =
                1 + premises.iter().map(|&premise| run.found.nodes[usize::from(premise)].depth).max().unwrap_or(0);
            let cause = ConsequenceCause::Deduction(run.found.steps.len() as u16);
            for candidate in removed {
                if run.open.has(candidate) {
                    run.add(Consequence { candidate, holds: false, cause, parent: 0, depth });
                }
            }
            run.found.steps.push((Arc::new(step), premises));
        }
        run.found.nodes.len() > known
    }
}

impl Propagation<'_> {
    fn add(&mut self, node: Consequence) {
        let (cell, digit) = (node.candidate.cell(), node.candidate.digit());
        if node.holds {
            self.true_queue.push(self.found.nodes.len() as u16)
        } else {
            self.open.remove(cell, digit)
        }
        self.found.nodes.push(node);
        self.found.slots[self.numbering.of(cell, digit)][usize::from(node.holds)] = self.found.nodes.len() as u16;
    }

    /// Nothing if it contradicts what is known.
    fn derive(&mut self, cell: usize, digit: usize, holds: bool, cause: ConsequenceCause, parent: u16) -> Option<()> {
        let slots = self.found.slots[self.numbering.of(cell, digit)];
        let node = Consequence {
            candidate: Candidate::new(cell, digit),
            holds,
            cause,
            parent,
            depth: self.found.nodes[usize::from(parent)].depth + 1,
        };
        if slots[usize::from(!holds)] != 0 {
            self.found.contradicted = Some(usize::from(slots[usize::from(!holds)]) - 1);
            self.found.nodes.push(node);
            return None;
        }
        if slots[usize::from(holds)] == 0 {
            self.add(node);
        }
        Some(())
    }

    fn serve_true(&mut self, index: u16, within_cells: bool) -> Option<()> {
        let candidate = self.found.nodes[usize::from(index)].candidate;
        let (cell, digit) = (candidate.cell(), candidate.digit());
        if within_cells {
            for other in each(self.open.digits[cell] & !(1 << digit)) {
                self.derive(cell, other, false, ConsequenceCause::Cell, index)?;
            }
        }
        for (house, position) in places_of(cell) {
            for other in each(self.open.places[house][digit] & !(1 << position)) {
                self.derive(cell_at(house, other), digit, false, ConsequenceCause::House(house as u8), index)?;
            }
        }
        Some(())
    }

    fn serve_false(&mut self, index: u16, within_cells: bool) -> Option<()> {
        let candidate = self.found.nodes[usize::from(index)].candidate;
        let (cell, digit) = (candidate.cell(), candidate.digit());
        let only = |set: Set| (size(set) == 1).then(|| first(set));
        if within_cells && let Some(other) = only(self.scratch.digits[cell] & !(1 << digit)) {
            self.derive(cell, other, true, ConsequenceCause::Cell, index)?;
        }
        for (house, position) in places_of(cell) {
            if let Some(other) = only(self.scratch.places[house][digit] & !(1 << position)) {
                self.derive(cell_at(house, other), digit, true, ConsequenceCause::House(house as u8), index)?;
            }
        }
        Some(())
    }
}
