//! The fields of ratings, explanations and hints.

use serde_json::{Value, json};

use super::fields::{Fields, candidate, end, place, start};
use crate::grid::{Grid, Shape, Status};
use crate::hint::{Hint, Mistakes};
use crate::logic::{Candidate, Grade, Step};
use crate::rate::Explanation;

/// Why a grade is only a lower bound, if it is.
pub fn shortfall(grade: &Grade) -> Option<&'static str> {
    match grade.status {
        Status::Timeout if !grade.is_rated() => Some("gave up at the time limit; the level is a lower bound"),
        Status::Stuck if !grade.is_rated() => Some("no technique applies; the level is a lower bound"),
        Status::Timeout => Some("gave up at the time limit; the rating is a lower bound"),
        Status::Stuck => Some("no technique of the scale applies; the rating is a lower bound"),
        _ => None,
    }
}

/// A hint's path ends at the first placement, so it knows only the figures that end there too.
fn push_grade(fields: &mut impl Fields, grade: &Grade, is_hint: bool) {
    let ratings = [("rating", grade.rating), ("ep", grade.pearl), ("ed", grade.diamond)];
    for (name, rating) in ratings.into_iter().skip(usize::from(is_hint)).filter(|_| grade.is_rated()) {
        fields.decimal(name, &rating.to_string());
    }
    if is_hint {
        return;
    }
    fields.text("level", grade.level().name());
    if let Some(hardest) = grade.hardest {
        fields.text("hardest", hardest.name());
    }
    fields.nested("techniques", || grade.techniques().map(|(technique, uses)| (technique.name(), uses)).collect());
}

fn step_as_data(shape: Shape, step: &Step, is_rated: bool) -> Value {
    let data = |each: &Candidate| candidate(shape, each.cell(), each.value());
    let paragraphs: Vec<String> = step.reasoning().iter().map(|part| "  ".repeat(part.depth) + &part.text).collect();
    let mut data = json!({
        "technique": step.technique().name(),
        "rating": f64::from(step.rating().tenths()) / 10.0,
        "text": paragraphs.join("\n"),
        "placements": step.placement().iter().map(data).collect::<Value>(),
        "eliminations": step.eliminations().iter().map(data).collect::<Value>(),
        "eureka": step.eureka(),
    });
    if let Value::Object(fields) = &mut data {
        fields.retain(|name, value| !value.is_null() && (is_rated || name != "rating"));
    }
    data
}

/// The fields of `rate`.
pub fn graded(fields: &mut impl Fields, puzzle: &Grid, grade: &Grade) {
    start(fields, puzzle, grade.status);
    push_grade(fields, grade, false);
    end(fields, puzzle, shortfall(grade));
}

/// The fields of `explain`.
pub fn explained(fields: &mut impl Fields, puzzle: &Grid, explanation: &Explanation) {
    let Explanation { steps, grade, is_hint, .. } = explanation;
    start(fields, puzzle, grade.status);
    push_grade(fields, grade, *is_hint);
    fields.nested("steps", || steps.iter().map(|step| step_as_data(puzzle.shape(), step, grade.is_rated())).collect());
    end(fields, puzzle, shortfall(grade));
}

/// The fields of `hint`.
pub fn hinted(fields: &mut impl Fields, puzzle: &Grid, hint: &Hint) {
    let shape = puzzle.shape();
    start(fields, puzzle, hint.status);
    hint.technique.into_iter().for_each(|technique| fields.text("technique", technique.name()));
    fields.text("text", &hint.text);
    fields.number("mistakes", hint.mistakes as u64);
    if let Some(mistakes) = &hint.wrong_cells {
        // The digit that marks lack is the solution's, so it is left out.
        fields.nested("wrong_cells", || match mistakes {
            Mistakes::Entries(entries) => entries.iter().map(|&(cell, digit)| candidate(shape, cell, digit)).collect(),
            Mistakes::Marks(cells) => cells.iter().map(|&cell| place(shape, cell)).collect(),
        });
    }
    if !hint.cells.is_empty() {
        fields.nested("cells", || hint.cells.iter().map(|&cell| place(shape, cell)).collect());
    }
    if !hint.steps.is_empty() {
        fields.nested("steps", || hint.steps.iter().map(|step| step_as_data(shape, step, false)).collect());
    }
    hint.candidates().iter().for_each(|grid| fields.nested("candidates", || grid.to_string().into()));
    end(fields, puzzle, None);
    if hint.step > 0 {
        fields.number("step", hint.step as u64);
        fields.number("steps_to_digit", hint.steps_to_digit as u64);
    }
}

/// The fields of a hint that is one cell's symbol and nothing else.
pub fn digit(fields: &mut impl Fields, puzzle: &Grid, symbol: char) {
    start(fields, puzzle, Status::Unique);
    fields.text("text", &symbol.to_string());
    end(fields, puzzle, None);
}
