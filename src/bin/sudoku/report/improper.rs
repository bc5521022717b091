//! The record of a puzzle that is not unique: its verdict, and then why.

use ninefold::diagnose::Diagnosis;
use ninefold::read::Record;
use ninefold::{Grid, Status, Style};

use super::diagnosis::{Origin, describe, headline, remark};
use super::diagnosis_fields::push_diagnosis;
use super::records::{Page, Report, WARNINGS_SHOWN};
use super::rules::Ruled;
use super::text;

/// Where a diagnosis stands in the formats for people.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placing {
    /// Indented under the status word.
    Below,
    /// The same, with an empty line between records.
    Section,
    /// In a warning, so that line N answers puzzle N.
    Warning,
    /// Only its first sentence, in a warning.
    Headline,
}

/// A puzzle that has no solution or several, or whose search gave up.
pub struct Improper<'a> {
    pub record: &'a Record,
    pub puzzle: &'a Grid,
    pub status: Status,
    pub origin: Origin,
}

impl Report<'_> {
    /// Writes the verdict, has `send` pass on the page, and only then asks for the diagnosis, if it would be seen.
    pub fn diagnosed(
        &mut self,
        Improper { record, puzzle, status, origin }: Improper<'_>,
        placing: Placing,
        send: impl FnOnce(&mut Page),
        diagnose: impl FnOnce() -> Option<Diagnosis>,
    ) {
        self.page.summary.add(status);
        let ruled = Ruled { puzzle, record: Some(record) };
        let headline = |found: &Option<Diagnosis>| {
            found.as_ref().map(|found| headline(puzzle, found, origin)).or_else(|| remark(puzzle, status))
        };
        if self.is_structured() {
            let (found, has_clues) = (diagnose(), self.columns.uses("clues"));
            let mut fields = self.fields(record, status);
            if has_clues {
                fields.number("clues", puzzle.clues() as u64);
            }
            found.iter().for_each(|found| push_diagnosis(&mut fields, ruled, found));
            return fields.finish(headline(&found).as_deref());
        }
        if placing == Placing::Section {
            self.start_section();
        } else if self.columns.tabular {
            puzzle.write_puzzle_line(&mut self.page.bytes);
            self.page.bytes.extend_from_slice(b"\t\t");
        }
        self.word(status.word());
        // A plain 9x9 puzzle takes less time to diagnose than its verdict does to write.
        if !puzzle.is_plain() {
            send(self.page);
        }
        if matches!(placing, Placing::Below | Placing::Section) {
            return diagnose().iter().for_each(|found| self.why(ruled, found, origin, record.line()));
        }
        let found = (!self.is_quiet && self.page.summary.warnings < WARNINGS_SHOWN).then(diagnose).flatten();
        let words = found.as_ref().filter(|_| placing == Placing::Warning);
        let words = words.map(|found| format!("\n{}", describe(ruled, found, origin, Style::default()).trim_end()));
        self.warn(record, || headline(&found).unwrap_or_default() + &words.unwrap_or_default());
    }

    /// A diagnosis in words, indented so that the status words stand out.
    fn why(&mut self, ruled: Ruled<'_>, diagnosis: &Diagnosis, origin: Origin, line: u64) {
        let heading = format!("{}, line {line}:", text::escape(self.source));
        let words = describe(ruled, diagnosis, origin, self.style);
        for line in heading.lines().chain(words.lines()).chain([""]) {
            self.word(format!("  {line}").trim_end());
        }
    }

    pub(super) fn start_section(&mut self) {
        if !std::mem::take(&mut self.at_start) {
            self.word("");
        }
    }
}
