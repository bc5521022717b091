//! The records of `hint`. Every format gives away the same.

use ninefold::hint::{Hint, Mistakes};
use ninefold::prose::wrapped;
use ninefold::read::Record;
use ninefold::{Grid, Shape, Status};
use serde_json::Value;

use super::columns::Format;
use super::diagnosis_fields::{candidate, place};
use super::rating::step_as_data;
use super::records::Report;

/// The digit that marks lack is the solution's, so it is left out.
fn mistakes_as_data(shape: Shape, mistakes: &Mistakes) -> Value {
    match mistakes {
        Mistakes::Entries(entries) => entries.iter().map(|&(cell, digit)| candidate(shape, cell, digit)).collect(),
        Mistakes::Marks(cells) => cells.iter().map(|&cell| place(shape, cell)).collect(),
    }
}

/// With the flags that give more.
fn words(hint: &Hint) -> String {
    let Hint { step, steps_to_digit, .. } = hint;
    let mut words = hint.text.clone();
    if hint.is_shortened {
        words += "\nThe proof is longer than this; --full shows the whole of it.";
    }
    if step < steps_to_digit && hint.steps.len() < *steps_to_digit {
        words += &format!("\nThat is step {step} of {steps_to_digit} to a digit; --step {} gives the next.", step + 1);
    }
    words
}

impl Report<'_> {
    pub fn hinted(&mut self, record: &Record, progress: &Grid, hint: &Hint) {
        self.page.summary.add(hint.status);
        if self.is_structured() {
            return self.hint_as_data(record, progress.shape(), hint);
        }
        // On one line, so that line N answers puzzle N, unless a drawing was asked for.
        if self.format == Format::Line && hint.candidates().is_none() {
            self.at_start = false;
            return self.word(&words(hint).split_whitespace().collect::<Vec<&str>>().join(" "));
        }
        self.start_section();
        hint.write_marks(&mut self.page.bytes, self.style);
        self.page.bytes.extend(wrapped(&words(hint)).bytes());
        if let Some(mistakes) = &hint.wrong_cells {
            progress.write_bracketed(&mut self.page.bytes, &mistakes.cells(), self.style);
        }
    }

    fn hint_as_data(&mut self, record: &Record, shape: Shape, hint: &Hint) {
        let mut fields = self.fields(record, hint.status);
        hint.technique.into_iter().for_each(|technique| fields.text("technique", technique.name()));
        fields.text("text", &words(hint));
        fields.number("mistakes", hint.mistakes as u64);
        hint.wrong_cells.iter().for_each(|cells| fields.nested("wrong_cells", || mistakes_as_data(shape, cells)));
        if !hint.cells.is_empty() {
            fields.nested("cells", || hint.cells.iter().map(|&cell| place(shape, cell)).collect());
        }
        if !hint.steps.is_empty() {
            fields.nested("steps", || hint.steps.iter().map(|step| step_as_data(shape, step, false)).collect());
        }
        hint.candidates().iter().for_each(|grid| fields.nested("candidates", || grid.to_string().into()));
        fields.finish_with(None, |fields| {
            if hint.step > 0 {
                fields.number("step", hint.step as u64);
                fields.number("steps_to_digit", hint.steps_to_digit as u64);
            }
        });
    }

    /// The answer to `--cell`, which does not even say whether there are mistakes.
    pub fn digit(&mut self, record: &Record, symbol: char) {
        self.page.summary.add(Status::Unique);
        if !self.is_structured() {
            return self.word(&symbol.to_string());
        }
        let mut fields = self.fields(record, Status::Unique);
        fields.text("text", &symbol.to_string());
        fields.finish(None);
    }
}
