//! The records of `generate`.

use ninefold::generate::Generated;
use ninefold::{Status, report};

use super::columns::Format;
use super::fields::FieldWriter;
use super::records::{Note, Report};

impl Report<'_> {
    pub fn generated(&mut self, generated: &Generated, seed: u64) {
        let Generated { index, puzzle, .. } = generated;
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
        let mut row = FieldWriter::new(&mut self.page.bytes, self.format, self.layout);
        report::generated(&mut row, generated, seed);
        row.finish(None);
    }
}
