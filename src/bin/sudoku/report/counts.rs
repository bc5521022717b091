//! The records of `count`.

use ninefold::prose;
use ninefold::read::Record;
use ninefold::{Count, Grid, Status};

use super::columns::Format;
use super::diagnosis::remark;
use super::fields::Fields;
use super::records::Report;

fn push_count(fields: &mut Fields<'_>, count: Count) {
    fields.number("count", count.solutions);
    fields.literal("limit_reached", if count.limit_reached { "true" } else { "false" });
}

impl Report<'_> {
    pub fn counted(&mut self, record: &Record, puzzle: &Grid, count: Count) {
        self.note_count(record, puzzle, count);
        if self.is_structured() {
            self.count_fields(record, puzzle, count);
        } else if count.status == Status::Timeout {
            self.no_result(count.status);
        } else {
            self.word(&format!("{}{}", if count.limit_reached { ">=" } else { "" }, count.solutions));
        }
    }

    /// One solution of `count --list`, with the whole count if that is known beforehand.
    pub fn listed(&mut self, record: &Record, puzzle: &Grid, status: Status, count: Option<Count>, solution: &Grid) {
        if !self.is_structured() {
            return self.grid(solution, puzzle);
        }
        let mut fields = self.fields(record, status);
        count.into_iter().for_each(|count| push_count(&mut fields, count));
        fields.grid("solution", solution);
        fields.finish(None);
    }

    /// Each list ends in an empty line, so the next starts afresh.
    pub fn end_list(&mut self, record: &Record, puzzle: &Grid, count: Count) {
        self.note_count(record, puzzle, count);
        if count.limit_reached {
            self.warn(record, || format!("stopped at the limit of {}", prose::counted(count.solutions, "solution")));
        }
        self.at_start = true;
        let has_no_result = count.solutions == 0 || count.status == Status::Timeout;
        match self.format {
            Format::Json | Format::Csv if has_no_result => self.count_fields(record, puzzle, count),
            Format::Json | Format::Csv => {}
            _ if has_no_result => self.no_result(count.status),
            _ => self.word(""),
        }
    }

    fn note_count(&mut self, record: &Record, puzzle: &Grid, count: Count) {
        self.page.summary.add(count.status);
        self.page.summary.limit_reached |= count.limit_reached;
        self.warn_of_clash(record, puzzle, count.status);
        if count.status == Status::Timeout {
            self.warn(record, || {
                format!("gave up at the time limit, after {}", prose::counted(count.solutions, "solution"))
            });
        }
    }

    fn count_fields(&mut self, record: &Record, puzzle: &Grid, count: Count) {
        let mut fields = self.fields(record, count.status);
        if count.status != Status::Timeout {
            push_count(&mut fields, count);
        }
        fields.finish(remark(puzzle, count.status).filter(|_| count.status != Status::Multiple).as_deref());
    }
}
