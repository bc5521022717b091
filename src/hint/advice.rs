//! A game's hint: its mistakes if it has any, and else the way on.

use super::mistakes::Mistakes;
use super::request::{Request, Reveal};
use super::way;
use crate::grid::{Grid, Status};
use crate::logic::{Path, Position, Step, Technique};
use crate::prose::counted;
use crate::solve::Solver;
use crate::verify::{Game, verify};
use crate::write::Style;

/// The lines that the steps may take, and those that they may take beside a drawing of the candidates.
const SCREEN_LINES: usize = 39;
const LINES_BESIDE_MARKS: usize = 30;

/// A hint. It holds no more than was to be revealed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// `Unique` with a step to take, `Wrong` with mistakes, `Correct` for a full grid, or `Timeout`.
    pub status: Status,
    /// A line for each paragraph, which may be indented. It names any [setting](crate::prose) that gives more.
    pub text: String,
    /// How many cells have a wrong entry, or failing that wrong pencil marks.
    pub mistakes: usize,
    /// The cells that are wrong. Only [`Reveal::Answer`] gives them.
    pub wrong_cells: Option<Mistakes>,
    /// The technique of the step.
    pub technique: Option<Technique>,
    /// The step's number from 1, or 0 if there is none.
    pub step: usize,
    /// How many steps it takes to place the next digit.
    pub steps_to_digit: usize,
    /// From [`Reveal::Pattern`] up, the cells of the step's pattern.
    pub cells: Vec<usize>,
    /// With [`Reveal::Answer`], the step that was asked for, or else each up to the next digit.
    pub steps: Vec<Step>,
    /// The step whose candidates were asked for.
    marked: Option<(Step, Reveal)>,
}

/// Why a game gets no hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HintError {
    /// The puzzle is not shown to have exactly one solution. [`diagnose`](crate::diagnose) can say why.
    #[error("only a puzzle with one solution has hints, and the status of this one is `{0}`")]
    Improper(Status),
    /// The step that was asked for lies beyond the next digit, which takes so many.
    #[error("the next digit takes only {}; fill it in, and ask again", counted(*.0 as u64, "step"))]
    NoSuchStep(usize),
}

/// The hint for a game. The solver's time limit is for all of it.
pub fn hint(solver: &Solver, game: &Game, request: Request) -> Result<Hint, HintError> {
    let (Game { puzzle, progress, .. }, solver) = (game, solver.until(solver.deadline()));
    if progress.is_full() && verify(&solver, puzzle, progress).status == Status::Correct {
        return Ok(Hint::saying(Status::Correct, "The grid is full, and it is right.".to_owned()));
    }
    let outcome = solver.first(false).solve(puzzle);
    let solution = outcome.solution.filter(|_| outcome.status == Status::Unique);
    let solution = solution.ok_or(HintError::Improper(outcome.status))?;
    // A wrong entry takes true digits out of the marks around it, so those are judged only once it is mended.
    let mistakes = match (game.wrong_entries(&solution), game.wrong_marks(&solution)) {
        (entries, _) if !entries.is_empty() => Mistakes::Entries(entries),
        (_, marks) if !marks.is_empty() => Mistakes::Marks(marks),
        _ => {
            let position = Position::in_progress(puzzle, progress).unwrap_or_else(|| Position::new(progress));
            let mut path = Path::player(position).solution(&solution).until(solver.deadline());
            return Hint::of_way(path.to_next_digit(), path.status(), request);
        }
    };
    let (text, count) = (mistakes.sentence(progress, request.reveal), mistakes.cells().len());
    let wrong_cells = (request.reveal == Reveal::Answer).then_some(mistakes);
    Ok(Hint { mistakes: count, wrong_cells, ..Hint::saying(Status::Wrong, text) })
}

impl Hint {
    fn saying(status: Status, text: String) -> Self {
        Self {
            status,
            text,
            mistakes: 0,
            wrong_cells: None,
            technique: None,
            step: 0,
            steps_to_digit: 0,
            cells: Vec::new(),
            steps: Vec::new(),
            marked: None,
        }
    }

    fn of_way(way: Vec<Step>, status: Status, request: Request) -> Result<Self, HintError> {
        let (Request { reveal, .. }, number) = (request, request.step.map_or(1, usize::from));
        let step = match way.get(number - 1) {
            Some(step) => step,
            None if status == Status::Unique => return Err(HintError::NoSuchStep(way.len())),
            None => return Ok(Self::saying(status, "The time limit came before a step was found.".to_owned())),
        };
        let steps = match (reveal, request.step) {
            (Reveal::Answer, None) => way.clone(),
            (Reveal::Answer, Some(_)) => vec![step.clone()],
            _ => Vec::new(),
        };
        let (mut text, is_shortened) = match reveal {
            Reveal::Nudge => (step.nudge(), false),
            Reveal::Pattern => (step.outline(), false),
            Reveal::Answer if request.is_full => way::in_words(&steps, usize::MAX),
            Reveal::Answer => way::in_words(&steps, if request.has_marks { LINES_BESIDE_MARKS } else { SCREEN_LINES }),
        };
        if is_shortened {
            text += "\nThe proof is longer than this; `full=true` shows the whole of it.";
        }
        if number < way.len() && steps.len() < way.len() {
            text +=
                &format!("\nThat is step {number} of {} to a digit; `step={}` gives the next.", way.len(), number + 1);
        }
        Ok(Self {
            technique: Some(step.technique()),
            step: number,
            steps_to_digit: way.len(),
            cells: if reveal == Reveal::Nudge { Vec::new() } else { step.cells() },
            steps,
            marked: request.has_marks.then(|| (step.clone(), reveal)),
            ..Self::saying(status, text)
        })
    }

    /// If [marks](Request::marks) were asked for, the grid before the step with its candidates as pencil marks.
    pub fn candidates(&self) -> Option<Grid> {
        self.marked.as_ref().map(|(step, _)| step.before())
    }

    /// Appends a drawing of those candidates, with as much of the step marked as is revealed.
    pub fn write_marks(&self, out: &mut Vec<u8>, style: Style) {
        if let Some((step, reveal)) = &self.marked {
            let pattern = if *reveal == Reveal::Nudge { Vec::new() } else { step.pattern() };
            step.write_marks_with(out, &pattern, *reveal == Reveal::Answer, style);
        }
    }
}
