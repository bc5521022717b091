//! How hard a puzzle is, and how a person would solve it.
//!
//! ```
//! use ninefold::logic::Level;
//! use ninefold::{Grid, Solver, rate};
//!
//! let puzzle: Grid = "..29.8.1.7...6.5....95....7.41.26.5..87...34..6.48.19.1....52....8.4...5.7.6.28..".parse()?;
//! assert_eq!(rate::rate(&Solver::new(), &puzzle)?.level(), Level::Easy);
//!
//! let explanation = rate::explain(&Solver::new(), &puzzle, None)?;
//! assert_eq!(explanation.steps.len(), 81 - puzzle.clues());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::grid::{Grid, Status};
use crate::logic::{Grade, Path, Position, Step};
use crate::read::Record;
use crate::solve::Solver;

/// The order in which techniques are tried. Where none is given, it is the scale's wherever that is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// As the rating scale takes them, for classic 9x9 puzzles.
    Rating,
    /// As players learn them, by the names they use.
    Player,
}

/// Why a puzzle has no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoPath {
    /// It is not shown to have exactly one solution. [`diagnose`](crate::diagnose) can say why.
    #[error("only a puzzle with one solution can be rated, and the status of this one is `{0}`")]
    Improper(Status),
    /// [`Order::Rating`] was asked for a puzzle that the scale is not made for.
    #[error("the rating scale is for classic 9x9 puzzles only; use `path=player`")]
    NotClassic,
}

/// A path that has been walked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The digits before the first step.
    pub start: Grid,
    /// The digits after the last step.
    pub end: Grid,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The grade of those steps.
    pub grade: Grade,
    /// It ends with the first digit that is placed.
    pub is_hint: bool,
}

impl Explanation {
    /// Walks a path to its end, or with `is_hint` to its first digit.
    pub fn of(path: Path, is_hint: bool) -> Self {
        let mut path = path.hint(is_hint);
        let (start, steps, end) = (path.grid(), path.by_ref().collect(), path.grid());
        Self { start, end, steps, grade: path.grade(), is_hint }
    }
}

/// The rating of a classic 9x9 puzzle, and the level of any.
pub fn rate(solver: &Solver, puzzle: &Grid) -> Result<Grade, NoPath> {
    rate_all(solver, [puzzle]).swap_remove(0)
}

/// As [`rate`] for each puzzle, in their order.
pub fn rate_all<'a>(solver: &Solver, puzzles: impl IntoIterator<Item = &'a Grid>) -> Vec<Result<Grade, NoPath>> {
    let records: Vec<Record> = puzzles.into_iter().cloned().map(Record::from).collect();
    paths(solver, &records, None).map(|path| path.map(Path::grade)).collect()
}

/// Every step of a puzzle's solution.
pub fn explain(solver: &Solver, puzzle: &Grid, order: Option<Order>) -> Result<Explanation, NoPath> {
    path(solver, &puzzle.clone().into(), solver.check(puzzle), order).map(|path| Explanation::of(path, false))
}

/// The path of each record that is a puzzle, from where its player has got to. The solver's time limit for each starts as
/// it is given out.
pub fn paths(solver: &Solver, records: &[Record], order: Option<Order>) -> impl Iterator<Item = Result<Path, NoPath>> {
    let statuses = solver.check_all(records.iter().filter_map(Record::puzzle));
    let puzzles = records.iter().filter(|record| record.puzzle().is_some());
    puzzles.zip(statuses).map(move |(record, status)| path(solver, record, status, order))
}

/// For a record whose status is known.
pub(crate) fn path(solver: &Solver, record: &Record, status: Status, order: Option<Order>) -> Result<Path, NoPath> {
    let puzzle = record.puzzle().ok_or(NoPath::Improper(Status::Unreadable))?;
    let path = match (order != Some(Order::Player)).then(|| Path::new(puzzle)).flatten() {
        None if order == Some(Order::Rating) => return Err(NoPath::NotClassic),
        _ if status != Status::Unique => return Err(NoPath::Improper(status)),
        rated => rated.unwrap_or_else(|| players_path(solver, record, puzzle)),
    };
    Ok(path.until(solver.deadline()))
}

fn players_path(solver: &Solver, record: &Record, puzzle: &Grid) -> Path {
    // Entries and marks are the player's if the givens have one solution without them.
    let givens = record.givens().filter(|givens| givens != puzzle && solver.check(givens) == Status::Unique);
    let position = givens.and_then(|givens| Position::in_progress(&givens, puzzle));
    let path = Path::player(position.unwrap_or_else(|| Position::new(puzzle)));
    match solver.solve(puzzle).solution {
        Some(solution) => path.solution(&solution),
        None => path,
    }
}
