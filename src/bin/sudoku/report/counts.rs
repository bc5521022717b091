//! The records of `count`.

use ninefold::read::Record;
use ninefold::{Count, Estimate, Grid, Status, prose, report};

use super::columns::Format;
use super::records::Report;

impl Report<'_> {
    pub fn counted(&mut self, record: &Record, puzzle: &Grid, count: Count) {
        self.note_count(record, puzzle, count);
        if self.is_structured() {
            self.row(record, |row| report::counted(row, puzzle, count));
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
        self.row(record, |row| report::listed(row, puzzle, status, count, solution));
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
            Format::Json | Format::Csv if has_no_result => self.row(record, |row| report::counted(row, puzzle, count)),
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

    pub fn estimated(&mut self, record: &Record, puzzle: &Grid, found: Estimate) {
        self.page.summary.add(found.status);
        self.warn_of_clash(record, puzzle, found.status);
        if let Some(message) = report::estimate_remark(puzzle, &found).filter(|_| found.status != Status::Unsolvable) {
            self.warn(record, || message);
        }
        match (found.status, found.exact) {
            _ if self.is_structured() => self.row(record, |row| report::estimated(row, puzzle, &found)),
            (Status::Timeout | Status::Stuck, _) => self.no_result(found.status),
            (_, Some(count)) => self.word(&count.to_string()),
            (_, None) => self.word(&format!("~{}", found.estimate)),
        }
    }
}
