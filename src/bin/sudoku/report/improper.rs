//! The record of a puzzle that is not unique: its verdict, and then why.

use ninefold::diagnose::Diagnosis;
use ninefold::read::Record;
use ninefold::report::{self, Origin, Subject, describe, headline, remark};
use ninefold::{Grid, Status, Style};

use super::records::{ChunkOutput, Report, WARNINGS_SHOWN};
use super::text;

/// Where a diagnosis stands in the formats for people.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placing {
    /// Indented under the status word.
    Below,
    /// The diagnosis is part of the result, with an empty line between records.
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
        send: impl FnOnce(&mut ChunkOutput),
        diagnose: impl FnOnce() -> Option<Diagnosis>,
    ) {
        self.page.summary.add(status);
        let subject = Subject { puzzle, record: Some(record) };
        let headline = |found: &Option<Diagnosis>| {
            found.as_ref().map(|found| headline(puzzle, found, origin)).or_else(|| remark(puzzle, status))
        };
        if self.is_structured() {
            let (found, has_clues) = (diagnose(), self.layout.scalar.contains(&"clues"));
            let found = found.as_ref().map(|found| (found, origin));
            return self.row(record, |row| report::diagnosed(row, subject, status, found, has_clues));
        }
        if placing == Placing::Section {
            self.start_section();
        } else if self.layout.columns.tabular {
            self.cells(|out| puzzle.write_puzzle_line(out));
            self.page.bytes.extend_from_slice(b"\t\t");
        }
        self.word(status.word());
        // A plain 9x9 puzzle takes less time to diagnose than its verdict does to write.
        if !puzzle.is_plain() {
            send(self.page);
        }
        if matches!(placing, Placing::Below | Placing::Section) {
            return diagnose().iter().for_each(|found| self.why(subject, found, origin, record.line()));
        }
        let found = (!self.is_quiet && self.page.summary.warnings < WARNINGS_SHOWN).then(diagnose).flatten();
        let words = found.as_ref().filter(|_| placing == Placing::Warning);
        let words = words.map(|found| format!("\n{}", describe(subject, found, origin, Style::default()).trim_end()));
        self.warn(record, || headline(&found).unwrap_or_default() + &words.unwrap_or_default());
    }

    /// A diagnosis in words, indented so that the status words stand out.
    fn why(&mut self, subject: Subject<'_>, diagnosis: &Diagnosis, origin: Origin, line: u64) {
        let heading = format!("{}, line {line}:", text::escape(self.source));
        let words = describe(subject, diagnosis, origin, self.layout.style);
        for line in heading.lines().chain(text::with_flags(&words).lines()).chain([""]) {
            self.word(format!("  {line}").trim_end());
        }
    }

    pub(super) fn start_section(&mut self) {
        if !std::mem::take(&mut self.at_start) {
            self.word("");
        }
    }
}
