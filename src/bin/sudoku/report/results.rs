//! The records of `solve`, `check` and `count`.

use std::time::Duration;

use ninefold::diagnose::Diagnosis;
use ninefold::read::{Content, Record};
use ninefold::{Brief, Count, Grid, Outcome, Status};

use super::columns::Format;
use super::fields::Fields;
use super::records::{Note, Report};
use super::round_trip::caveat;
use super::rules::Ruled;
use super::{diagnosis, text};

/// What a status needs said about it. `searched` is false where the givens were found to clash.
pub(super) fn remark(puzzle: &Grid, status: Status, searched: bool) -> Option<String> {
    let clash = || (!searched).then(|| puzzle.first_clash()).flatten().map(|clash| diagnosis::clash(puzzle, &clash));
    match status {
        Status::Unsolvable => Some(
            clash()
                .or_else(|| puzzle.breaches().next().map(|breach| Ruled { puzzle, record: None }.breach(&breach)))
                .map_or_else(|| "no solution".to_owned(), |cause| format!("no solution: {cause}")),
        ),
        Status::Multiple => Some("more than one solution".to_owned()),
        Status::Stuck => Some("singles and locked candidates go no further; `explain` does".to_owned()),
        Status::Timeout => Some("gave up at the time limit".to_owned()),
        _ => None,
    }
}

fn push_count(fields: &mut Fields<'_>, count: Count) {
    fields.number("count", count.solutions);
    fields.literal("limit_reached", if count.limit_reached { "true" } else { "false" });
}

impl Report<'_> {
    /// Answers a repeat that takes just 81 digits or a word, as nearly all of a large batch do. False for any other.
    #[inline(always)]
    pub fn solved_briefly(&mut self, brief: Brief<'_>) -> bool {
        let is_warned_of = !matches!(brief.status, Status::Unique | Status::Solved);
        if self.format != Format::Line || (is_warned_of && !self.has_shown_warnings()) {
            return false;
        }
        if let Some(values) = brief.solution {
            let mut line = *values;
            line.iter_mut().for_each(|value| *value += b'0');
            self.page.bytes.extend_from_slice(&line);
            self.page.bytes.push(b'\n');
        } else {
            self.word(brief.status.word());
        }
        self.page.summary.warnings += u64::from(is_warned_of);
        self.page.summary.add_search(brief.status, brief.calls, brief.max_depth);
        true
    }

    pub fn solved(&mut self, record: &Record, puzzle: &Grid, outcome: &Outcome, elapsed: Option<Duration>) {
        self.page.summary.add_outcome(outcome);
        let remark = || remark(puzzle, outcome.status, outcome.calls > 0);
        if !matches!(outcome.status, Status::Unique | Status::Solved) {
            self.warn(record, || remark().unwrap_or_default());
            self.warn_of_doubt(record, outcome.status);
        }
        if let Some(elapsed) = elapsed {
            let figures = text::one_puzzle(
                outcome.status,
                elapsed,
                outcome.calls,
                outcome.max_depth,
                outcome.iterations.map(u64::from),
            );
            self.page.notes.push(Note::Statistics(self.located(record, &figures)));
        }
        if !self.is_structured() {
            return match outcome.solution.as_ref().or(outcome.remaining.as_deref()) {
                Some(solution) => {
                    if let Some(caveat) = caveat(solution, self.format) {
                        self.warn(record, || caveat);
                    }
                    self.grid(solution, puzzle)
                }
                None => self.no_result(outcome.status),
            };
        }
        let mut fields = self.fields(record, outcome.status);
        if let Some(solution) = &outcome.solution {
            fields.grid("solution", solution);
        }
        fields.number("calls", outcome.calls);
        fields.number("max_depth", outcome.max_depth.into());
        if let Some(iterations) = outcome.iterations {
            fields.number("iterations", iterations.into());
        }
        if let Some(elapsed) = elapsed {
            fields.number("elapsed_us", elapsed.as_micros() as u64);
        }
        if let Some(remaining) = &outcome.remaining {
            fields.nested("candidates", || remaining.to_string().into());
        }
        fields.finish(remark().as_deref());
    }

    /// Answers a repeat that takes just a word. False for any other.
    #[inline(always)]
    pub fn checked_briefly(&mut self, status: Status) -> bool {
        // The givens of an unsolvable one may clash, which takes a warning.
        let is_brief = !self.is_structured() && status != Status::Unsolvable;
        if is_brief {
            self.page.summary.add(status);
            self.word(status.word());
        }
        is_brief
    }

    #[inline]
    pub fn checked(&mut self, record: &Record, puzzle: &Grid, status: Status, diagnosis: Option<&Diagnosis>) {
        self.page.summary.add(status);
        self.warn_of_doubt(record, status);
        if self.is_structured() {
            let mut fields = self.fields(record, status);
            fields.number("clues", puzzle.clues() as u64);
            if let Some(diagnosis) = diagnosis {
                diagnosis::push_fields(&mut fields, Ruled { puzzle, record: Some(record) }, diagnosis);
            }
            let headline = diagnosis.map(|diagnosis| diagnosis::headline(puzzle, diagnosis));
            return fields.finish(headline.or_else(|| remark(puzzle, status, false)).as_deref());
        }
        self.word(status.word());
        match diagnosis {
            Some(diagnosis) => self.why(record, puzzle, diagnosis),
            None => self.warn_of_clash(record, puzzle, status),
        }
    }

    /// A diagnosis in words, indented so that the status words stand out.
    pub(super) fn why(&mut self, record: &Record, puzzle: &Grid, diagnosis: &Diagnosis) {
        let heading = format!("{}, line {}:", text::escape(self.source), record.line());
        let words = diagnosis::describe(Ruled { puzzle, record: Some(record) }, diagnosis, self.style);
        for line in heading.lines().chain(words.lines()).chain([""]) {
            self.word(format!("  {line}").trim_end());
        }
    }

    pub(super) fn warn_of_clash(&mut self, record: &Record, puzzle: &Grid, status: Status) {
        if status == Status::Unsolvable && (puzzle.first_clash().is_some() || puzzle.breaches().next().is_some()) {
            self.warn(record, || remark(puzzle, status, false).unwrap_or_default());
        }
    }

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
            self.warn(record, || format!("stopped at the limit of {}", text::counted(count.solutions, "solution")));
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
        self.warn_of_doubt(record, count.status);
        if count.status == Status::Timeout {
            self.warn(record, || {
                format!("gave up at the time limit, after {}", text::counted(count.solutions, "solution"))
            });
        }
    }

    fn count_fields(&mut self, record: &Record, puzzle: &Grid, count: Count) {
        let mut fields = self.fields(record, count.status);
        if count.status != Status::Timeout {
            push_count(&mut fields, count);
        }
        fields.finish(remark(puzzle, count.status, false).filter(|_| count.status != Status::Multiple).as_deref());
    }

    /// The solution of a unique puzzle. Any other is an error, since a misprint is costly.
    pub fn fit_to_print(&mut self, record: &Record, puzzle: &Grid, outcome: Outcome) -> Option<Grid> {
        self.page.summary.add(outcome.status);
        self.warn_of_doubt(record, outcome.status);
        let Some(fault) = remark(puzzle, outcome.status, outcome.calls > 0) else { return outcome.solution };
        self.page.notes.push(Note::Error(self.located(record, &fault)));
        None
    }

    /// For a command that needs a puzzle in every record.
    pub fn refuse_status_words(&mut self, records: &[Record]) {
        for record in records {
            if let Content::Status(status) = *record.content()
                && status != Status::Unreadable
            {
                self.page.notes.push(Note::Error(
                    self.located(record, &format!("the word `{status}` stands in place of a puzzle")),
                ));
            }
        }
    }
}
