//! Turns a contradiction into a clause, and keeps track of which choices contradictions involve.
//!
//! Choices that were struck out by a rival are blamed on that rival. One made choice then stands for
//! many struck ones, which halves the clauses and the number of conflicts. Where it would stand for
//! just one, that one is named, since other rivals may strike it out too.

use super::board::{AssignmentReason, ChoiceBoard};
use super::clauses::{Clauses, Literal};
use super::net::Choice;

/// Each conflict counts this much more than the one before.
const RECENCY: f32 = 1.005;

/// How far back a literal is traced to see whether the others imply it.
const DEEPEST_TRACE: u32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlameState {
    Unseen,
    /// In the clause, or implied by what is.
    Blamed,
    NotImplied,
}

pub struct Analysis {
    /// By choice, how much it has had to do with conflicts of late.
    pub activity: Vec<f32>,
    bump: f32,
    marks: Vec<BlameState>,
    marked: Vec<Choice>,
    /// By marked choice, the only one of those it struck out that has come up; if there is no such, itself.
    stand_ins: Vec<Choice>,
    /// What the conflict depends on from before the latest guess.
    earlier: Vec<Choice>,
}

/// Calls `visit` with the choices that a reason rests on, but for the one that it is the reason of, while it returns true.
fn all_behind(
    reason: AssignmentReason,
    own: Option<Choice>,
    board: &ChoiceBoard<'_>,
    clauses: &Clauses,
    mut visit: impl FnMut(Choice) -> bool,
) -> bool {
    let mut other = |choice: Choice| Some(choice) == own || visit(choice);
    match reason {
        AssignmentReason::Guess => false,
        AssignmentReason::Group(group) => board.net.members(group).iter().all(|&choice| other(choice)),
        AssignmentReason::Clause(place) => clauses.literals(place).iter().all(|literal| other(literal.choice())),
    }
}

fn level_of(board: &ChoiceBoard<'_>, cause: Choice) -> usize {
    board.events[usize::from(cause)].level.into()
}

impl Analysis {
    pub fn new(choices: usize) -> Self {
        let (activity, marks) = (vec![f32::EPSILON; choices], vec![BlameState::Unseen; choices]);
        Self { activity, bump: 1.0, marks, marked: Vec::new(), stand_ins: vec![0; choices], earlier: Vec::new() }
    }

    /// Learns from a conflict under some guess, goes back to where the clause first applies, and applies it.
    pub fn learn(&mut self, conflict: AssignmentReason, board: &mut ChoiceBoard<'_>, clauses: &mut Clauses) {
        let turning_point = self.trace(conflict, board, clauses);
        let mut causes = std::mem::take(&mut self.earlier);
        let levels = causes.iter().fold(0, |levels, &cause| levels | 1 << (level_of(board, cause) % 64));
        causes.retain(|&cause| !self.is_implied(cause, levels, 0, board, clauses));
        self.marked.drain(..).for_each(|choice| self.marks[usize::from(choice)] = BlameState::Unseen);

        let against = |cause: Choice| Literal::against(board, self.stand_ins[usize::from(cause)]);
        let enforced = against(turning_point);
        let reason = match (0..causes.len()).max_by_key(|&index| level_of(board, causes[index])) {
            Some(latest) => {
                causes.swap(0, latest);
                let place = clauses.add([enforced].into_iter().chain(causes.iter().map(|&cause| against(cause))), 0);
                board.back_to(level_of(board, causes[0]));
                AssignmentReason::Clause(place)
            }
            None => {
                board.back_to(0);
                AssignmentReason::Guess
            }
        };
        enforced.enforce(board, reason);
        causes.clear();
        self.earlier = causes;
        self.bump *= RECENCY;
        if self.bump > 1e20 {
            // The floor keeps clear of subnormal numbers, which are slow.
            self.activity.iter_mut().for_each(|activity| *activity = activity.max(1e-10) / 1e20);
            self.bump /= 1e20;
        }
    }

    /// Follows reasons back to the last event since the latest guess that the conflict depends on
    /// alone, and returns it.
    fn trace(&mut self, conflict: AssignmentReason, board: &ChoiceBoard<'_>, clauses: &mut Clauses) -> Choice {
        let (mut reason, mut own, mut pending) = (conflict, None, 0);
        let mut trail = board.trail.iter().rev();
        loop {
            if let AssignmentReason::Clause(place) = reason {
                clauses.note_use(place);
            }
            all_behind(reason, own, board, clauses, |choice| {
                let cause = self.cause_of(choice, board);
                let (level, mark) = (level_of(board, cause), &mut self.marks[usize::from(cause)]);
                self.activity[usize::from(choice)] += self.bump;
                if *mark == BlameState::Unseen && level > 0 {
                    *mark = BlameState::Blamed;
                    self.marked.push(cause);
                    if level == board.level() { pending += 1 } else { self.earlier.push(cause) }
                }
                true
            });
            let &latest = trail
                .find(|&&choice| self.marks[usize::from(choice)] == BlameState::Blamed)
                .expect("a conflict has a cause since the last guess");
            pending -= 1;
            if pending == 0 {
                return latest;
            }
            (reason, own) = (board.events[usize::from(latest)].reason, Some(latest));
        }
    }

    /// The choice that struck out `choice`. It also notes that `choice` has come up.
    fn cause_of(&mut self, choice: Choice, board: &ChoiceBoard<'_>) -> Choice {
        let cause = board.causes[usize::from(choice)];
        let stand_in = &mut self.stand_ins[usize::from(cause)];
        *stand_in =
            if self.marks[usize::from(cause)] == BlameState::Unseen || *stand_in == choice { choice } else { cause };
        cause
    }

    /// Whether all that an event rests on is blamed already. `levels` has a bit for each level in the clause.
    fn is_implied(
        &mut self,
        event: Choice,
        levels: u64,
        depth: u32,
        board: &ChoiceBoard<'_>,
        clauses: &Clauses,
    ) -> bool {
        all_behind(board.events[usize::from(event)].reason, Some(event), board, clauses, |choice| {
            let cause = self.cause_of(choice, board);
            let level = level_of(board, cause);
            if level > 0 && self.marks[usize::from(cause)] == BlameState::Unseen {
                let may_be = levels >> (level % 64) & 1 != 0 && depth < DEEPEST_TRACE;
                let is_implied = may_be && self.is_implied(cause, levels, depth + 1, board, clauses);
                self.marks[usize::from(cause)] = if is_implied { BlameState::Blamed } else { BlameState::NotImplied };
                self.marked.push(cause);
            }
            level == 0 || self.marks[usize::from(cause)] == BlameState::Blamed
        })
    }
}
