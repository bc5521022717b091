//! The records of `rate` and `explain`.

use serde_json::{Value, json};

use super::diagnosis::{self, candidate};
use super::fields::Fields;
use super::results::remark;
use super::walkthrough::Walkthrough;
use super::{Note, Report, steps};
use crate::diagnose::Diagnosis;
use crate::explain::{Grade, Reach, follow};
use crate::format::{Record, push_line};
use crate::grid::{Grid, Shape, Status};
use crate::techniques::{Board, Candidate, Step};

/// The status of a unique puzzle once its path has been followed.
fn status_of(grade: &Grade, reach: Reach) -> Status {
    match grade.complete {
        true => Status::Unique,
        false if reach.deadline.passed() => Status::Timeout,
        false => Status::Stuck,
    }
}

fn shortfall(status: Status) -> Option<&'static str> {
    match status {
        Status::Timeout => Some("gave up at the time limit; the rating is a lower bound"),
        Status::Stuck => Some("no technique of the scale applies; the rating is a lower bound"),
        _ => None,
    }
}

/// A hint's path ends at the first placement, so it knows only the figures that end there too.
fn push_grade(fields: &mut Fields<'_>, grade: &Grade, reach: Reach) {
    if !reach.hint {
        fields.literal("rating", &grade.rating.to_string());
    }
    fields.literal("ep", &grade.pearl.to_string());
    fields.literal("ed", &grade.diamond.to_string());
    if reach.hint {
        return;
    }
    fields.text("level", grade.level().name());
    if let Some(hardest) = grade.hardest {
        fields.text("hardest", hardest.name());
    }
    fields.nested("techniques", || grade.techniques().map(|(technique, uses)| (technique.name(), uses)).collect());
}

fn step_as_data(board: &Board, step: &Step) -> Value {
    let data = |each: &Candidate| candidate(Shape::CLASSIC, each.cell(), each.value());
    json!({
        "technique": step.technique.name(),
        "rating": f64::from(step.rating.0) / 10.0,
        "text": steps::describe(board, step).iter().map(|line| "  ".repeat(line.depth) + &line.text).collect::<Vec<String>>().join("\n"),
        "placements": step.placement.iter().map(data).collect::<Value>(),
        "eliminations": step.eliminations.iter().map(data).collect::<Value>(),
    })
}

impl Report<'_> {
    /// Rates a puzzle that is known to be unique.
    pub fn rated(&mut self, record: &Record, puzzle: &Grid, board: Board, reach: Reach) {
        let grade = follow(board, reach, |_, _| {});
        let status = self.note_grade(record, &grade, reach);
        if self.is_structured() {
            let mut fields = self.fields(record, status);
            push_grade(&mut fields, &grade, reach);
            return fields.finish(shortfall(status));
        }
        push_line(&mut self.page.bytes, puzzle);
        self.word(&format!("\t{}{}\t{}", if grade.complete { "" } else { ">=" }, grade.rating, grade.level().name()));
    }

    /// Explains a puzzle that is known to be unique.
    pub fn explained(&mut self, record: &Record, puzzle: &Grid, board: Board, reach: Reach, with_marks: bool) {
        if self.is_structured() {
            let mut steps = Vec::new();
            let grade = follow(board, reach, |board, step| steps.push(step_as_data(board, step)));
            let status = self.note_grade(record, &grade, reach);
            let mut fields = self.fields(record, status);
            push_grade(&mut fields, &grade, reach);
            fields.nested("steps", || steps.into());
            return fields.finish(shortfall(status));
        }
        let mut walkthrough = Walkthrough::new(puzzle, &board, self.style, with_marks, reach.hint);
        let grade = follow(board, reach, |board, step| walkthrough.add(board, step));
        self.note_grade(record, &grade, reach);
        self.start_section();
        self.page.bytes.extend(walkthrough.finish(&grade).bytes());
    }

    fn start_section(&mut self) {
        if !std::mem::take(&mut self.at_start) {
            self.word("");
        }
    }

    fn note_grade(&mut self, record: &Record, grade: &Grade, reach: Reach) -> Status {
        let status = status_of(grade, reach);
        self.page.summary.add(status);
        if let Some(message) = shortfall(status) {
            self.warn(record, || message.to_owned());
        }
        status
    }

    /// A puzzle that is not unique gets its diagnosis in place of a rating or an explanation.
    pub fn not_rated(&mut self, record: &Record, puzzle: &Grid, status: Status, diagnosis: Option<&Diagnosis>) {
        self.page.summary.add(status);
        let headline =
            diagnosis.map(|diagnosis| diagnosis::headline(puzzle, diagnosis)).or_else(|| remark(puzzle, status, false));
        if self.is_structured() {
            let mut fields = self.fields(record, status);
            diagnosis.into_iter().for_each(|diagnosis| diagnosis::push_fields(&mut fields, puzzle, diagnosis));
            return fields.finish(headline.as_deref());
        }
        if self.columns.tabular {
            push_line(&mut self.page.bytes, puzzle);
            self.no_result(status);
            let style = crate::format::GridStyle::default();
            let why = || {
                diagnosis
                    .map(|diagnosis| format!("\n{}", diagnosis.describe(puzzle, style).trim_end()))
                    .unwrap_or_default()
            };
            return self.warn(record, || headline.unwrap_or_default() + &why());
        }
        self.start_section();
        self.word(status.word());
        diagnosis.into_iter().for_each(|diagnosis| self.why(record, puzzle, diagnosis));
    }

    /// Whether a diagnosis would be seen: `rate` has room for it only in a warning.
    pub fn would_show_diagnosis(&self) -> bool {
        self.is_structured() || !self.columns.tabular || self.page.summary.warnings < super::WARNINGS_SHOWN
    }

    /// A puzzle that this command cannot work on at all.
    pub fn refused(&mut self, record: &Record, cause: &str) {
        self.page.notes.push(Note::Error(self.located(record, cause)));
        self.without_puzzle(record, Status::Unreadable, Some(cause));
    }
}
