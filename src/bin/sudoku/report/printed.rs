//! What `print` says of its records.

use ninefold::read::{Content, Record};
use ninefold::report::remark;
use ninefold::{Grid, Outcome, Status};

use super::records::{Note, Report};

impl Report<'_> {
    /// The solution of a unique puzzle. Any other is an error, since a misprint is costly.
    pub fn fit_to_print(&mut self, record: &Record, puzzle: &Grid, outcome: Outcome) -> Option<Grid> {
        self.page.summary.add(outcome.status);
        let Some(fault) = remark(puzzle, outcome.status) else { return outcome.solution };
        self.page.notes.push(Note::Error(self.located(record, &fault)));
        None
    }

    /// For a command that needs a puzzle in every record.
    pub fn refuse_status_words(&mut self, records: &[Record]) {
        for record in records {
            if let Content::Status(status) = *record.content()
                && status != Status::Unreadable
            {
                self.note_refusal(record, &format!("the word `{status}` stands in place of a puzzle"));
            }
        }
    }
}
