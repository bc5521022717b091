//! The records of `verify`.

use ninefold::read::Record;
use ninefold::verify::Verdict;
use ninefold::{Status, report};

use super::records::Report;
use super::text;

impl Report<'_> {
    /// `input` names the input of attempts, if they have one of their own.
    pub fn verified(&mut self, record: &Record, verdict: &Verdict, input: Option<&str>) {
        if let Some(cause) = record.cannot_be_judged() {
            return self.refused(record, &text::escape(cause));
        }
        self.page.summary.add_verdict(verdict);
        let remark = || report::verdict_remark(record, verdict, input).map(|remark| text::escape(&remark).into_owned());
        if self.is_structured() {
            return self.row(record, |row| report::verified(row, record, verdict, remark().as_deref()));
        }
        if matches!(verdict.status, Status::Wrong | Status::Timeout) {
            self.warn(record, || remark().unwrap_or_default());
        }
        self.word(verdict.status.word());
    }
}
