//! The records of `hint`. Every format gives away the same.

use clap::ValueEnum;
use ninefold::logic::{Step, Technique};
use ninefold::read::Record;
use ninefold::{Grid, Status};
use serde_json::Value;

use super::columns::Format;
use super::diagnosis_fields::{candidate, place};
use super::rating::step_as_data;
use super::records::Report;
use super::text;
use super::way::wrapped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Reveal {
    /// How many mistakes there are; or the technique, and a house or a digit to look at
    Nudge,
    /// The boxes with mistakes; or the cells of the pattern, and how the technique works
    Pattern,
    /// The cells with mistakes; or each step up to the next digit
    Answer,
}

/// The way on for a player who has made no mistake.
pub struct Advice {
    pub status: Status,
    pub technique: Option<Technique>,
    /// A line for each paragraph, which may be indented.
    pub text: String,
    /// None unless they are to be shown.
    pub steps: Vec<Step>,
}

pub enum Mistakes {
    /// Cells, each with the digit that was entered.
    Entries(Vec<(usize, u8)>),
    /// Cells whose pencil marks lack the true digit.
    Marks(Vec<usize>),
}

impl Mistakes {
    fn cells(&self) -> Vec<usize> {
        match self {
            Self::Entries(entries) => entries.iter().map(|&(cell, _)| cell).collect(),
            Self::Marks(cells) => cells.clone(),
        }
    }

    fn sentence(&self, progress: &Grid, reveal: Reveal) -> String {
        let cells = self.cells();
        let count = match (self, cells.len()) {
            (Self::Entries(_), 1) => "1 entry is wrong".to_owned(),
            (Self::Entries(_), count) => format!("{count} entries are wrong"),
            (Self::Marks(_), count) => {
                format!("The true digit is missing from the pencil marks of {}", text::counted(count as u64, "cell"))
            }
        };
        let names = || cells.iter().map(|&cell| progress.shape().cell_name(cell)).collect::<Vec<String>>();
        match reveal {
            Reveal::Nudge => format!("{count}."),
            Reveal::Pattern => format!("{count}, in {}.", areas(progress, &cells)),
            Reveal::Answer => format!("{count}: {}.", text::listed(&names())),
        }
    }

    /// The digit that marks lack is the solution's, so it is left out.
    fn as_data(&self, progress: &Grid) -> Value {
        let shape = progress.shape();
        match self {
            Self::Entries(entries) => entries.iter().map(|&(cell, digit)| candidate(shape, cell, digit)).collect(),
            Self::Marks(cells) => cells.iter().map(|&cell| place(shape, cell)).collect(),
        }
    }
}

/// The boxes or regions of some cells, or their rows if one is in no region.
fn areas(grid: &Grid, cells: &[usize]) -> String {
    let (nouns, mut numbers) = match cells.iter().map(|&cell| grid.region(cell)).collect::<Option<Vec<usize>>>() {
        Some(regions) => (if grid.has_boxes() { ["box", "boxes"] } else { ["region", "regions"] }, regions),
        None => (["row", "rows"], cells.iter().map(|&cell| cell / grid.shape().size()).collect()),
    };
    numbers.sort_unstable();
    numbers.dedup();
    let numbers: Vec<String> = numbers.iter().map(|index| (index + 1).to_string()).collect();
    format!("{} {}", nouns[usize::from(numbers.len() > 1)], text::listed(&numbers))
}

impl Report<'_> {
    pub fn mistaken(&mut self, record: &Record, progress: &Grid, mistakes: &Mistakes, reveal: Reveal) {
        self.page.summary.add(Status::Wrong);
        let (sentence, cells) = (mistakes.sentence(progress, reveal), mistakes.cells());
        if self.is_structured() {
            let mut fields = self.fields(record, Status::Wrong);
            fields.text("text", &sentence);
            fields.number("mistakes", cells.len() as u64);
            if reveal == Reveal::Answer {
                fields.nested("wrong_cells", || mistakes.as_data(progress));
            }
            return fields.finish(None);
        }
        self.paragraphs(&sentence);
        if reveal == Reveal::Answer && self.format == Format::Grid {
            progress.write_bracketed(&mut self.page.bytes, &cells, self.style);
        }
    }

    pub fn advised(&mut self, record: &Record, advice: &Advice) {
        self.page.summary.add(advice.status);
        if !self.is_structured() {
            return self.paragraphs(&advice.text);
        }
        let mut fields = self.fields(record, advice.status);
        advice.technique.into_iter().for_each(|technique| fields.text("technique", technique.name()));
        fields.text("text", &advice.text);
        fields.number("mistakes", 0);
        if !advice.steps.is_empty() {
            let shape = record.puzzle().map(Grid::shape).unwrap_or_default();
            fields.nested("steps", || advice.steps.iter().map(|step| step_as_data(shape, step, false)).collect());
        }
        fields.finish(None);
    }

    pub fn nothing_left(&mut self, record: &Record) {
        let text = "The grid is full, and it is right.".to_owned();
        self.advised(record, &Advice { status: Status::Correct, technique: None, text, steps: Vec::new() });
    }

    /// The answer to `--cell`, which does not even say whether there are mistakes.
    pub fn digit(&mut self, record: &Record, symbol: char) {
        self.page.summary.add(Status::Unique);
        if !self.is_structured() {
            return self.word(&symbol.to_string());
        }
        let mut fields = self.fields(record, Status::Unique);
        fields.text("text", &symbol.to_string());
        fields.finish(None);
    }

    /// In the `line` format all on one line, so that line N answers puzzle N.
    fn paragraphs(&mut self, text: &str) {
        if self.format == Format::Line {
            self.at_start = false;
            return self.word(&text.split_whitespace().collect::<Vec<&str>>().join(" "));
        }
        self.start_grid();
        self.page.bytes.extend(wrapped(text).bytes());
    }
}
