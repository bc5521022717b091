//! Turns a contradiction into a clause, and keeps track of which choices contradictions involve.
//!
//! A choice that was struck out by a rival is always blamed on that rival. One made choice then
//! stands for many struck ones, which halves the clauses and the number of conflicts.

use super::board::{Board, Reason};
use super::clauses::{Clauses, Literal};
use super::net::Choice;

/// Each conflict counts this much more than the one before.
const RECENCY: f32 = 1.005;

/// How far back a literal is traced to see whether the others imply it.
const DEEPEST_TRACE: u32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, or implied by what is.
    Blamed,
    NotImplied,
}

pub struct Analysis {
    /// By choice, how much it has had to do with conflicts of late.
    pub activity: Vec<f32>,
    bump: f32,
    marks: Vec<Mark>,
    marked: Vec<Choice>,
    clause: Vec<Literal>,
}

/// Calls `visit` with the choices that a reason rests on, but for the one that it is the reason of, while it returns true.
#[inline]
fn all_behind(
    reason: Reason,
    own: Option<Choice>,
    board: &Board<'_>,
    clauses: &Clauses,
    mut visit: impl FnMut(Choice) -> bool,
) -> bool {
    let mut other = |choice: Choice| Some(choice) == own || visit(choice);
    match reason {
        Reason::Guess => false,
        Reason::Group(group) => board.net.members(group).iter().all(|&choice| other(choice)),
        Reason::Clause(place) => clauses.literals(place).iter().all(|literal| other(literal.choice())),
    }
}

fn level_of(board: &Board<'_>, cause: Choice) -> usize {
    board.events[usize::from(cause)].level.into()
}

impl Analysis {
    pub fn new(choices: usize) -> Self {
        let (activity, marks) = (vec![f32::EPSILON; choices], vec![Mark::Unseen; choices]);
        Self { activity, bump: 1.0, marks, marked: Vec::new(), clause: Vec::new() }
    }

    /// Learns from a conflict under some guess, goes back to where the clause first applies, and applies it.
    pub fn learn(&mut self, conflict: Reason, board: &mut Board<'_>, clauses: &mut Clauses) {
        let turning_point = self.trace(conflict, board, clauses);
        let mut clause = std::mem::take(&mut self.clause);
        let level_bit = |literal: &Literal| 1_u64 << (level_of(board, literal.choice()) % 64);
        let levels = clause.iter().fold(0, |levels, literal| levels | level_bit(literal));
        clause.retain(|literal| !self.is_implied(literal.choice(), levels, 0, board, clauses));
        self.marked.drain(..).for_each(|choice| self.marks[usize::from(choice)] = Mark::Unseen);

        let enforced = Literal::against(board, turning_point);
        let reason = match (0..clause.len()).max_by_key(|&index| level_of(board, clause[index].choice())) {
            Some(latest) => {
                board.back_to(level_of(board, clause[latest].choice()));
                clause.swap(0, latest);
                clause.insert(0, enforced);
                Reason::Clause(clauses.add(&clause, levels.count_ones()))
            }
            None => {
                board.back_to(0);
                Reason::Guess
            }
        };
        enforced.enforce(board, reason);
        clause.clear();
        self.clause = clause;
        self.bump *= RECENCY;
        if self.bump > 1e20 {
            // The floor keeps clear of subnormal numbers, which are slow.
            self.activity.iter_mut().for_each(|activity| *activity = activity.max(1e-10) / 1e20);
            self.bump /= 1e20;
        }
    }

    /// Follows reasons back to the last event since the latest guess that the conflict depends on
    /// alone, and returns it. What it depends on from before that guess goes in the clause.
    fn trace(&mut self, conflict: Reason, board: &Board<'_>, clauses: &Clauses) -> Choice {
        let (mut reason, mut own, mut pending) = (conflict, None, 0);
        let mut trail = board.trail.iter().rev();
        loop {
            all_behind(reason, own, board, clauses, |choice| {
                let cause = board.causes[usize::from(choice)];
                let (level, mark) = (level_of(board, cause), &mut self.marks[usize::from(cause)]);
                self.activity[usize::from(choice)] += self.bump;
                if *mark == Mark::Unseen && level > 0 {
                    *mark = Mark::Blamed;
                    self.marked.push(cause);
                    self.activity[usize::from(cause)] += self.bump;
                    if level == board.level() { pending += 1 } else { self.clause.push(Literal::against(board, cause)) }
                }
                true
            });
            let &latest = trail
                .find(|&&choice| self.marks[usize::from(choice)] == Mark::Blamed)
                .expect("a conflict has a cause since the last guess");
            pending -= 1;
            if pending == 0 {
                return latest;
            }
            (reason, own) = (board.events[usize::from(latest)].reason, Some(latest));
        }
    }

    /// Whether all that an event rests on is blamed already. `levels` has a bit for each level in the clause.
    fn is_implied(&mut self, event: Choice, levels: u64, depth: u32, board: &Board<'_>, clauses: &Clauses) -> bool {
        all_behind(board.events[usize::from(event)].reason, Some(event), board, clauses, |choice| {
            let cause = board.causes[usize::from(choice)];
            let level = level_of(board, cause);
            if level > 0 && self.marks[usize::from(cause)] == Mark::Unseen {
                let may_be = levels >> (level % 64) & 1 != 0 && depth < DEEPEST_TRACE;
                let is_implied = may_be && self.is_implied(cause, levels, depth + 1, board, clauses);
                self.marks[usize::from(cause)] = if is_implied { Mark::Blamed } else { Mark::NotImplied };
                self.marked.push(cause);
            }
            level == 0 || self.marks[usize::from(cause)] == Mark::Blamed
        })
    }
}
