//! A whole path as numbered steps, for an 80-column terminal.

use super::notation::{cell, house};
use super::steps::{self, Line};
use super::text::{self, push_wrapped};
use crate::explain::Grade;
use crate::format::{GridStyle, Highlight, push_candidates, push_grid};
use crate::grid::Grid;
use crate::techniques::{Board, Candidate, Pattern, Step, Technique};

/// Stands for a space at which a line must not break.
const GLUE: &str = "\0";

pub struct Walkthrough {
    out: String,
    puzzle: Grid,
    style: GridStyle,
    with_marks: bool,
    hint: bool,
    steps: usize,
    /// The run of singles that has not been written yet.
    singles: Vec<String>,
    /// As it stands after the last step.
    board: Board,
}

impl Walkthrough {
    pub fn new(puzzle: &Grid, board: &Board, style: GridStyle, with_marks: bool, hint: bool) -> Self {
        let (out, singles) = (String::new(), Vec::new());
        let mut walkthrough =
            Self { out, puzzle: puzzle.clone(), style, with_marks, hint, steps: 0, singles, board: board.clone() };
        if !hint {
            walkthrough.draw_values();
        }
        walkthrough
    }

    pub fn add(&mut self, board: &Board, step: &Step) {
        if let (Pattern::Single { house: within }, Some(placed), false) = (&step.pattern, step.placement, self.hint) {
            let why = match within {
                Some(within) if step.technique == Technique::LastCell => format!("last in {}", house(*within)),
                Some(within) => format!("only {} in {}", placed.value(), house(*within)),
                None => "only candidate".to_owned(),
            };
            self.singles.push(format!("{}={} ({why})", cell(placed.cell()), placed.value()).replace(' ', GLUE));
        } else {
            self.end_singles();
            self.write_step(board, step);
        }
        self.steps += 1;
        self.board.apply(step);
    }

    fn write_step(&mut self, board: &Board, step: &Step) {
        self.start_paragraph();
        push_wrapped(
            &mut self.out,
            "",
            &format!("{}. {} ({})", self.steps + 1, steps::title(step.technique), step.rating),
        );
        if self.with_marks && !step.is_single() {
            self.draw_marks(board, step);
        }
        for Line { depth, text } in steps::describe(board, step) {
            let bullet = if depth % 2 == 1 { "- " } else { "" };
            push_wrapped(&mut self.out, &format!("   {}{bullet}", "  ".repeat(depth / 2 * 2)), &text);
        }
    }

    fn end_singles(&mut self) {
        let singles = std::mem::take(&mut self.singles);
        if singles.is_empty() {
            return;
        }
        self.start_paragraph();
        let heading = match singles.len() {
            1 => format!("{}. Single\n", self.steps),
            count => format!("{}-{}. Singles\n", self.steps + 1 - count, self.steps),
        };
        let mut run = heading;
        push_wrapped(&mut run, "   ", &(singles.join(", ") + "."));
        self.out += &run.replace(GLUE, " ");
    }

    fn start_paragraph(&mut self) {
        if !self.out.is_empty() {
            self.out.push('\n');
        }
    }

    fn draw_values(&mut self) {
        let mut frame = Vec::new();
        push_grid(&mut frame, &self.puzzle.with_values(&self.board.values), &self.puzzle, self.style);
        self.start_paragraph();
        self.out += &String::from_utf8_lossy(&frame);
    }

    fn draw_marks(&mut self, board: &Board, step: &Step) {
        let pattern = steps::pattern_candidates(board, step);
        let highlight = |cell: usize, value: u8| match Candidate::new(cell, usize::from(value) - 1) {
            candidate if step.placement == Some(candidate) => Highlight::Placed,
            candidate if step.eliminations.contains(&candidate) => Highlight::Removed,
            candidate if pattern.contains(&candidate) => Highlight::Pattern,
            _ => Highlight::Plain,
        };
        let mut frame = Vec::new();
        push_candidates(&mut frame, &board.to_grid(), highlight, self.style);
        self.out += &String::from_utf8_lossy(&frame);
    }

    pub fn finish(mut self, grade: &Grade) -> String {
        self.end_singles();
        if self.hint && grade.complete && self.steps > 0 {
            return self.out;
        }
        if !self.hint && self.steps > 0 {
            self.draw_values();
        }
        self.start_paragraph();
        let (steps, level) = (text::counted(self.steps as u64, "step"), grade.level().name());
        let verdict = match grade.hardest {
            _ if !grade.complete => {
                format!("Gave up after {steps}. The rating is at least {} ({level}).", grade.rating)
            }
            Some(hardest) => format!(
                "Solved in {steps}. Rating {} ({level}); hardest step: {}.",
                grade.rating,
                steps::title(hardest)
            ),
            None => "The grid is already full, and it is right.".to_owned(),
        };
        push_wrapped(&mut self.out, "", &verdict);
        self.out
    }
}
