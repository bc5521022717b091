//! The records of `generate`.

use ninefold::Status;
use ninefold::generate::Generated;

use super::columns::Format;
use super::fields::Fields;
use super::records::{Note, Report};

impl Report<'_> {
    pub fn generated(&mut self, generated: &Generated, seed: u64) {
        let Generated { index, puzzle, solution, grade, .. } = generated;
        self.page.summary.add(Status::Unique);
        if self.format == Format::Link {
            return match puzzle.link() {
                Ok(link) => self.word(&link),
                Err(error) => {
                    self.page.summary.add(Status::Unreadable);
                    self.page.notes.push(Note::Error(format!("puzzle {index}: {error}; use another format")));
                }
            };
        }
        if !self.is_structured() {
            return self.puzzle(puzzle);
        }
        let mut fields = Fields::new(&mut self.page.bytes, self.format, self.columns);
        fields.puzzle(Some(puzzle), Status::Unique);
        fields.grid("solution", solution);
        fields.number("clues", puzzle.clues() as u64);
        // As a number, JavaScript would round it.
        fields.text("seed", itoa::Buffer::new().format(seed));
        fields.number("index", *index);
        if let Some(grade) = grade {
            if grade.is_rated() {
                fields.literal("rating", &grade.rating.to_string());
            }
            fields.text("level", grade.level().name());
        }
        fields.finish(None);
    }
}
