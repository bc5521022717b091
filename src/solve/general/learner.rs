//! Conflict learning, for what singles and guessing cannot finish.

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};

use super::state::State;
use crate::grid::{Deadline, Digits, Houses};

struct Clock(Deadline);

impl Callbacks for Clock {
    fn stop(&self) -> bool {
        self.0.passed()
    }
}

pub enum Answer {
    /// Each cell's digit.
    Solution(Vec<Digits>),
    None,
    OutOfTime,
}

/// A SAT solver over the candidates that the root has left.
pub struct Learner {
    solver: batsat::Solver<Clock>,
    root: Vec<Digits>,
    /// By cell, a literal for each digit, unless the cell is filled at the root.
    literals: Vec<Vec<(Digits, Lit)>>,
}

impl Learner {
    pub fn new(root: &State, houses: &Houses, deadline: Deadline) -> Self {
        let options = SolverOpts {
            var_decay: 0.99,
            restart_first: 500,
            min_learnts_lim: 3000,
            learntsize_factor: 0.0,
            ..SolverOpts::default()
        };
        let mut solver = batsat::Solver::new(options, Clock(deadline));
        let mut of_cell = |&digits: &Digits| -> Vec<(Digits, Lit)> {
            digits
                .filter(|_| digits.len() > 1)
                .map(|digit| (Digits::of(digit), Lit::new(solver.new_var_default(), true)))
                .collect()
        };
        let literals: Vec<Vec<(Digits, Lit)>> = root.candidates.iter().map(&mut of_cell).collect();
        let mut learner = Self { solver, root: root.candidates.clone(), literals };
        for cell in 0..learner.root.len() {
            learner.exactly_one(learner.literals[cell].iter().map(|&(_, literal)| literal).collect());
        }
        for cells in &houses.cells {
            for digit in houses.digits.map(Digits::of) {
                learner.exactly_one(cells.iter().filter_map(|&cell| learner.literal(cell.into(), digit)).collect());
            }
        }
        learner
    }

    fn literal(&self, cell: usize, digit: Digits) -> Option<Lit> {
        self.literals[cell].iter().find(|&&(own, _)| own == digit).map(|&(_, literal)| literal)
    }

    /// An empty group is a cell or a digit that is settled already.
    fn exactly_one(&mut self, mut literals: Vec<Lit>) {
        for (index, &first) in literals.iter().enumerate() {
            for &second in &literals[..index] {
                self.solver.add_clause_reuse(&mut vec![!first, !second]);
            }
        }
        if !literals.is_empty() {
            self.solver.add_clause_reuse(&mut literals);
        }
    }

    /// Looks for a solution that has each guessed digit in its cell.
    pub fn solve(&mut self, guesses: &[(usize, Digits)]) -> Answer {
        let assumptions: Vec<Lit> = guesses.iter().filter_map(|&(cell, digit)| self.literal(cell, digit)).collect();
        let verdict = self.solver.solve_limited(&assumptions);
        if verdict != lbool::TRUE {
            return if verdict == lbool::FALSE { Answer::None } else { Answer::OutOfTime };
        }
        let chosen = |cell: usize| {
            self.literals[cell].iter().find(|&&(_, literal)| self.solver.value_lit(literal) == lbool::TRUE)
        };
        Answer::Solution(
            (0..self.root.len()).map(|cell| chosen(cell).map_or(self.root[cell], |&(digit, _)| digit)).collect(),
        )
    }

    pub fn decisions(&self) -> u64 {
        self.solver.num_decisions()
    }
}
