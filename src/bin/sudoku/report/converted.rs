//! The records of `convert`.

use ninefold::read::{Options, Record};
use ninefold::report::{self, remark};
use ninefold::{Grid, Status, Style};

use super::columns::Format;
use super::records::Report;
use super::round_trip::reads_back;

impl Report<'_> {
    /// A puzzle with no single solution, or one that took too long.
    pub fn not_minimized(&mut self, record: &Record, puzzle: &Grid, status: Status) {
        self.page.summary.add(status);
        let remark = remark(puzzle, status);
        self.warn(record, || format!("not minimized: {}", remark.as_deref().unwrap_or_default()));
        if self.is_structured() {
            self.row(record, |row| report::plain(row, record.puzzle(), status, remark.as_deref()));
        } else {
            self.no_result(status);
        }
    }

    /// `puzzle` stands in place of the record's own. A canonical form comes with its automorphisms.
    pub fn converted(&mut self, record: &Record, puzzle: &Grid, automorphisms: Option<u64>) {
        if self.format == Format::Link {
            return self.linked(record, puzzle);
        }
        if self.format == Format::Grid && puzzle.has_marks() && !marks_read_back(puzzle) {
            let cause = "as a grid its pencil marks would not read back as they are; use -f json, csv or line";
            return self.refused(record, cause);
        }
        self.page.summary.add(Status::Read);
        if self.is_structured() {
            self.row(record, |row| report::converted(row, puzzle, automorphisms));
        } else {
            self.puzzle(puzzle);
        }
    }

    fn linked(&mut self, record: &Record, puzzle: &Grid) {
        let [title, author] =
            ["title", "author"].map(|name| record.field(name).map(|field| field.text()).unwrap_or_default());
        match puzzle.titled_link(title, author) {
            Ok(link) => {
                self.page.summary.add(Status::Read);
                self.word(&link);
            }
            Err(error) => self.refused(record, &format!("{error}; use another format")),
        }
    }
}

/// Too few marks pass for typos, and a cell with none for a gap.
fn marks_read_back(puzzle: &Grid) -> bool {
    let mut text = Vec::new();
    puzzle.write_puzzle_frame(&mut text, Style::default());
    reads_back(&text, 1, puzzle, &Options::default())
}
