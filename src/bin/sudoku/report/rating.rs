//! The records of `rate` and `explain`.

use ninefold::logic::{Candidate, Grade, Step, Technique};
use ninefold::read::Record;
use ninefold::{Grid, Shape, Status};
use serde_json::{Value, json};

use super::diagnosis_fields::candidate;
use super::fields::Fields;
use super::records::Report;
use super::text;
use super::walkthrough::{self, Explanation};

const TERMINAL_WIDTH: usize = 80;

fn shortfall(grade: &Grade) -> Option<&'static str> {
    match grade.status {
        Status::Timeout if !grade.is_rated() => Some("gave up at the time limit; the level is a lower bound"),
        Status::Stuck if !grade.is_rated() => Some("no technique applies; the level is a lower bound"),
        Status::Timeout => Some("gave up at the time limit; the rating is a lower bound"),
        Status::Stuck => Some("no technique of the scale applies; the rating is a lower bound"),
        _ => None,
    }
}

/// A hint's path ends at the first placement, so it knows only the figures that end there too.
fn push_grade(fields: &mut Fields<'_>, grade: &Grade, is_hint: bool) {
    let ratings = [("rating", grade.rating), ("ep", grade.pearl), ("ed", grade.diamond)];
    for (name, rating) in ratings.into_iter().skip(usize::from(is_hint)).filter(|_| grade.is_rated()) {
        fields.literal(name, &rating.to_string());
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

pub(super) fn step_as_data(shape: Shape, step: &Step, is_rated: bool) -> Value {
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

impl Report<'_> {
    pub fn rated(&mut self, record: &Record, puzzle: &Grid, grade: &Grade) {
        self.note_grade(record, grade);
        self.page.summary.grades.add(grade);
        if self.is_structured() {
            let mut fields = self.fields(record, grade.status);
            push_grade(&mut fields, grade, false);
            return fields.finish(shortfall(grade));
        }
        let (bound, level) = (if grade.status == Status::Unique { "" } else { ">=" }, grade.level().name());
        if !self.columns.tabular {
            let rating = if grade.is_rated() { format!("{bound}{}", grade.rating) } else { bound.to_owned() };
            let hardest = grade.hardest.map(Technique::title).unwrap_or_default();
            let start = format!("{rating:>6}  {level:<7}  {hardest:<31}  ");
            let place = format!("{}:{}", text::escape(self.source), record.line());
            return self.word(&format!("{start}{}", text::tail(&place, TERMINAL_WIDTH.saturating_sub(start.len()))));
        }
        puzzle.write_puzzle_line(&mut self.page.bytes);
        self.word(&match grade.is_rated() {
            true => format!("\t{bound}{}\t{level}", grade.rating),
            false => format!("\t\t{bound}{level}\t{}", grade.hardest.map_or("", Technique::name)),
        });
    }

    pub fn explained(&mut self, record: &Record, puzzle: &Grid, explanation: &Explanation, with_marks: bool) {
        let Explanation { steps, grade, is_hint, .. } = explanation;
        self.note_grade(record, grade);
        if self.is_structured() {
            let mut fields = self.fields(record, grade.status);
            push_grade(&mut fields, grade, *is_hint);
            fields.nested("steps", || {
                steps.iter().map(|step| step_as_data(puzzle.shape(), step, grade.is_rated())).collect()
            });
            return fields.finish(shortfall(grade));
        }
        self.start_section();
        self.page.bytes.extend(walkthrough::write(puzzle, explanation, self.style, with_marks).bytes());
    }

    fn note_grade(&mut self, record: &Record, grade: &Grade) {
        self.page.summary.add(grade.status);
        if let Some(message) = shortfall(grade) {
            self.warn(record, || message.to_owned());
        }
    }
}
