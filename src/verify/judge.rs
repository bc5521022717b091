//! Verdicts, with as few searches as each needs.

use std::borrow::Cow;

use super::full;
use super::game::Game;
use super::verdict::Verdict;
use crate::grid::{Grid, Status};
use crate::read::Record;
use crate::solve::{Engine, Solver};

/// Judges one attempt, which may repeat the givens or leave them out. One of another size is wrong.
///
/// Any solution is correct. The puzzle's pencil marks are part of it, and the attempt's marks and rules are ignored.
pub fn verify(solver: &Solver, puzzle: &Grid, attempt: &Grid) -> Verdict {
    verify_all(solver, [(puzzle, attempt)]).swap_remove(0)
}

/// As [`verify`] for pairs of a puzzle and an attempt, in their order.
pub fn verify_all<'a>(solver: &Solver, pairs: impl IntoIterator<Item = (&'a Grid, &'a Grid)>) -> Vec<Verdict> {
    let mut judge = Judge::default();
    pairs.into_iter().for_each(|(puzzle, attempt)| judge.add(puzzle, attempt));
    judge.finish(solver)
}

/// A verdict on the [`Game`] of each record that is a puzzle, and none for the others. An attempt that is no grid is wrong.
///
/// A grid with no attempt, entries or pencil marks is its own attempt: all its digits count as entries. A record
/// that [cannot be judged](Record::cannot_be_judged) has the status [`Status::Unreadable`].
pub fn verify_records(solver: &Solver, records: &[Record]) -> Vec<Verdict> {
    let mut judge = Judge { verdicts: Vec::with_capacity(records.len()), ..Judge::default() };
    for record in records {
        let Some(grid) = record.puzzle() else { continue };
        let is_bare = record.entries().is_none() && !grid.has_marks();
        match record.attempt() {
            _ if record.cannot_be_judged().is_some() => judge.add_unfilled(Status::Unreadable, grid),
            Some(Ok(attempt)) if is_bare => judge.add(grid, attempt),
            None if is_bare => judge.add_own(grid),
            _ => match Game::of(solver, record) {
                Some(game) => judge.add_in_full(Cow::Owned(game.puzzle), &game.progress),
                None => judge.add_unfilled(Status::Wrong, record.givens().as_ref().unwrap_or(grid)),
            },
        }
    }
    judge.finish(solver)
}

#[derive(Default)]
struct Judge<'a> {
    verdicts: Vec<Verdict>,
    /// With no mistake to be seen, and not full.
    unfinished: Vec<Case<'a>>,
    /// Wrong, in cells that are yet to be named.
    wrong: Vec<Case<'a>>,
}

/// An attempt whose verdict waits for a search.
struct Case<'a> {
    index: usize,
    puzzle: Cow<'a, Grid>,
    /// The puzzle with the attempt's digits.
    progress: Grid,
}

fn open_cells(puzzle: &Grid) -> usize {
    puzzle.values().len() - puzzle.clues()
}

impl<'a> Judge<'a> {
    fn add_if_solved(&mut self, givens: &[u8; 81], answer: &[u8; 81]) -> bool {
        let Some(open) = full::open_cells_if_solved(givens, answer) else { return false };
        self.verdicts.push(Verdict::without_mistakes(Status::Correct, open, open));
        true
    }

    fn add(&mut self, puzzle: &'a Grid, attempt: &Grid) {
        let values = puzzle.plain_values().zip(attempt.plain_values());
        if !values.is_some_and(|(givens, answer)| self.add_if_solved(givens, answer)) {
            self.add_in_full(Cow::Borrowed(puzzle), attempt);
        }
    }

    fn add_own(&mut self, grid: &Grid) {
        if !grid.plain_values().is_some_and(|values| self.add_if_solved(&[0; _], values)) {
            let empty = Grid::empty(grid.shape()).with_rule_set(grid.rule_set().cloned());
            self.add_in_full(Cow::Owned(empty), grid);
            // Its digits may all be givens, which earn nothing.
            self.verdicts
                .last_mut()
                .filter(|own| own.status != Status::Correct)
                .into_iter()
                .for_each(|own| own.right = 0);
        }
    }

    fn add_unfilled(&mut self, status: Status, puzzle: &Grid) {
        self.verdicts.push(Verdict::without_mistakes(status, open_cells(puzzle), 0));
    }

    #[inline(never)]
    fn add_in_full(&mut self, puzzle: Cow<'a, Grid>, attempt: &Grid) {
        if attempt.values().len() != puzzle.values().len() {
            return self.add_unfilled(Status::Wrong, &puzzle);
        }
        let mut progress = Grid::clone(&puzzle);
        attempt.givens().for_each(|cell| progress.set(cell, attempt.values()[cell]));
        let is_sound = disallowed(&puzzle, &progress).next().is_none() && !breaks_a_rule(&progress);
        let status = match (is_sound, progress.is_full()) {
            (true, true) => Status::Correct,
            (true, false) => Status::Incomplete,
            (false, _) => Status::Wrong,
        };
        let (index, open) = (self.verdicts.len(), open_cells(&puzzle));
        self.verdicts.push(Verdict::without_mistakes(status, open, open - open_cells(&progress)));
        match status {
            Status::Correct => {}
            Status::Incomplete => self.unfinished.push(Case { index, puzzle, progress }),
            _ => self.wrong.push(Case { index, puzzle, progress }),
        }
    }

    fn finish(self, solver: &Solver) -> Vec<Verdict> {
        let (Self { mut verdicts, unfinished, mut wrong }, solver) = (self, solver.engine(Engine::Fast));
        if !unfinished.is_empty() {
            let completions = solver.first(true).solve_all(unfinished.iter().map(|case| &case.progress));
            for (case, completion) in unfinished.into_iter().zip(completions) {
                match completion.status {
                    Status::Unsolvable => wrong.push(case),
                    Status::Timeout => verdicts[case.index].give_up(),
                    _ => {}
                }
            }
        }
        if !wrong.is_empty() {
            let outcomes = solver.first(false).solve_all(wrong.iter().map(|case| &*case.puzzle));
            for (case, outcome) in wrong.iter().zip(outcomes) {
                let verdict = &mut verdicts[case.index];
                match (outcome.status, outcome.solution) {
                    (Status::Timeout, _) => verdict.give_up(),
                    (Status::Unique, Some(solution)) => {
                        verdict.blame(&case.puzzle, Status::Unique, case.progress.differences(&solution).collect())
                    }
                    (status, _) => verdict.blame(&case.puzzle, status, plain_mistakes(&case.puzzle, &case.progress)),
                }
            }
        }
        verdicts
    }
}

/// The cells with a digit that the puzzle's given or pencil marks there rule out.
fn disallowed(puzzle: &Grid, progress: &Grid) -> impl Iterator<Item = usize> {
    progress.givens().filter(|&cell| !puzzle.allowed(cell).has(progress.values()[cell]))
}

fn breaks_a_rule(grid: &Grid) -> bool {
    let houses = if grid.has_boxes() { grid.shape() } else { grid.shape().without_boxes() };
    houses.has_clash(grid.values()) || grid.rule_set().is_some_and(|rules| !rules.are_obeyed(grid.values()))
}

/// The mistakes that show without a solution. An entry is judged against the true givens, whatever was written over them.
fn plain_mistakes(puzzle: &Grid, progress: &Grid) -> Vec<(usize, u8)> {
    let mut entered = progress.clone();
    puzzle.givens().for_each(|cell| entered.set(cell, puzzle.values()[cell]));
    let clashing = entered.clashes().flat_map(|clash| clash.cells);
    let entries = clashing.chain(breaking(puzzle, &entered)).filter(|&cell| puzzle.values()[cell] == 0);
    let mut cells: Vec<usize> = entries.chain(disallowed(puzzle, progress)).collect();
    cells.sort_unstable();
    cells.dedup();
    cells.into_iter().map(|cell| (cell, progress.values()[cell])).collect()
}

/// The cells that break a variant's rules. A rule is shown broken in one place at a time, so those are emptied in turn.
fn breaking(puzzle: &Grid, entered: &Grid) -> Vec<usize> {
    let (mut rest, mut cells) = (entered.clone(), Vec::new());
    loop {
        let broken = rest.breaches().flat_map(|breach| breach.cells);
        let entries: Vec<usize> = broken.filter(|&cell| puzzle.values()[cell] == 0).collect();
        if entries.is_empty() {
            return cells;
        }
        entries.iter().for_each(|&cell| rest.set(cell, 0));
        cells.extend(entries);
    }
}
