//! The records of `hint`. Every format gives away the same.

use ninefold::hint::Hint;
use ninefold::prose::wrapped;
use ninefold::read::Record;
use ninefold::report;
use ninefold::{Grid, Status};

use super::columns::Format;
use super::records::Report;
use super::text;

impl Report<'_> {
    pub fn hinted(&mut self, record: &Record, progress: &Grid, hint: &Hint) {
        self.page.summary.add(hint.status);
        if self.is_structured() {
            return self.row(record, |row| report::hinted(row, record.puzzle().unwrap_or(progress), hint));
        }
        let words = text::with_flags(&hint.text);
        // On one line, so that line N answers puzzle N, unless a drawing was asked for.
        if self.format == Format::Line && hint.candidates().is_none() {
            self.at_start = false;
            return self.word(&words.split_whitespace().collect::<Vec<&str>>().join(" "));
        }
        self.start_section();
        self.head_with_place();
        hint.write_marks(&mut self.page.bytes, self.layout.style);
        self.page.bytes.extend(wrapped(&words).bytes());
        if let Some(mistakes) = &hint.wrong_cells {
            progress.write_bracketed(&mut self.page.bytes, &mistakes.cells(), self.layout.style);
        }
    }

    /// The answer to `--cell`, which does not even say whether there are mistakes.
    pub fn digit(&mut self, record: &Record, puzzle: &Grid, symbol: char) {
        self.page.summary.add(Status::Unique);
        if !self.is_structured() {
            return self.word(&symbol.to_string());
        }
        self.row(record, |row| report::digit(row, record.puzzle().unwrap_or(puzzle), symbol));
    }
}
