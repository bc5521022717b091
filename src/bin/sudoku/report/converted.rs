//! The records of `convert`.

use ninefold::canon::Canonical;
use ninefold::read::{Options, Record};
use ninefold::{Grid, Status};

use super::columns::Format;
use super::diagnosis::remark;
use super::moved::Move;
use super::records::Report;
use super::round_trip::{flags_for, reads_back};

impl Report<'_> {
    pub fn converted(&mut self, record: &Record, puzzle: &Grid, options: &Options) {
        self.rewritten(record, puzzle, None, None, options);
    }

    /// `from` is the grid that was put in this form.
    pub fn canonical(&mut self, record: &Record, from: &Grid, form: &Canonical, options: &Options) {
        let moved = Move { transform: &form.transform, from, to: &form.grid };
        self.rewritten(record, &form.grid, Some(moved), Some(form.automorphisms), options);
    }

    pub fn shuffled(&mut self, record: &Record, moved: Move<'_>, options: &Options) {
        self.rewritten(record, moved.to, Some(moved), None, options);
    }

    /// A puzzle with no single solution, or one that took too long.
    pub fn not_minimized(&mut self, record: &Record, puzzle: &Grid, status: Status) {
        self.page.summary.add(status);
        let remark = remark(puzzle, status);
        self.warn(record, || format!("not minimized: {}", remark.as_deref().unwrap_or_default()));
        if self.is_structured() {
            self.fields(record, status).finish(remark.as_deref());
        } else {
            self.no_result(status);
        }
    }

    fn rewritten(
        &mut self,
        record: &Record,
        puzzle: &Grid,
        moved: Option<Move<'_>>,
        automorphisms: Option<u64>,
        options: &Options,
    ) {
        if self.format == Format::Link {
            return self.linked(record, puzzle);
        }
        if !puzzle.is_plain() && !self.is_structured() && !reads_back(puzzle, self.format, options) {
            let cause = if puzzle.has_marks() && self.format == Format::Grid {
                "as a grid its pencil marks would not read back as they are; use -f json, csv or line".to_owned()
            } else {
                format!("this format does not name a box or symbols; use -f json or csv, or give {}", flags_for(puzzle))
            };
            return self.refused(record, &cause);
        }
        self.page.summary.add(Status::Read);
        if self.is_structured() {
            let mut fields = self.fields_with(record, Some(puzzle), Status::Read).moving(moved);
            automorphisms.into_iter().for_each(|count| fields.nested("automorphisms", || count.into()));
            fields.finish(None);
        } else {
            self.grid(puzzle, puzzle);
        }
    }

    fn linked(&mut self, record: &Record, puzzle: &Grid) {
        match puzzle.link() {
            Ok(link) => {
                self.page.summary.add(Status::Read);
                self.word(&link);
            }
            Err(error) => self.refused(record, &format!("{error}; use another format")),
        }
    }
}
