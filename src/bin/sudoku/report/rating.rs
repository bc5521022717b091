//! The records of `rate` and `explain`.

use ninefold::logic::{Grade, Technique};
use ninefold::rate::Explanation;
use ninefold::read::Record;
use ninefold::{Grid, Status, report};

use super::records::Report;
use super::text;

const TERMINAL_WIDTH: usize = 80;

impl Report<'_> {
    pub fn rated(&mut self, record: &Record, puzzle: &Grid, grade: &Grade) {
        self.note_grade(record, grade);
        self.page.summary.grades.add(grade);
        if self.is_structured() {
            return self.row(record, |row| report::graded(row, puzzle, grade));
        }
        let (bound, level) = (if grade.status == Status::Unique { "" } else { ">=" }, grade.level().name());
        if !self.layout.columns.tabular {
            let rating = if grade.is_rated() { format!("{bound}{}", grade.rating) } else { bound.to_owned() };
            let hardest = grade.hardest.map(Technique::title).unwrap_or_default();
            let start = format!("{rating:>6}  {level:<7}  {hardest:<31}  ");
            let place = format!("{}:{}", text::escape(self.source), record.line());
            return self.word(&format!("{start}{}", text::tail(&place, TERMINAL_WIDTH.saturating_sub(start.len()))));
        }
        self.cells(|out| puzzle.write_puzzle_line(out));
        self.word(&match grade.is_rated() {
            true => format!("\t{bound}{}\t{level}", grade.rating),
            false => format!("\t\t{bound}{level}\t{}", grade.hardest.map_or("", Technique::name)),
        });
    }

    pub fn explained(&mut self, record: &Record, puzzle: &Grid, explanation: &Explanation, with_marks: bool) {
        self.note_grade(record, &explanation.grade);
        if self.is_structured() {
            return self.row(record, |row| report::explained(row, puzzle, explanation));
        }
        self.start_section();
        self.head_with_place();
        self.page.bytes.extend(report::walkthrough(puzzle, explanation, self.layout.style, with_marks).bytes());
    }

    fn note_grade(&mut self, record: &Record, grade: &Grade) {
        self.page.summary.add(grade.status);
        if let Some(message) = report::shortfall(grade) {
            self.warn(record, || message.to_owned());
        }
    }
}
