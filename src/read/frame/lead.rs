//! The titles, comments and rules above a frame.

use std::sync::Arc;

use super::frames::{Line, LineKind};
use super::scanner::Scanner;
use super::statements::StatedSoFar;
use crate::read::layout::Heading;
use crate::read::limits;
use crate::read::rules::titles;
use crate::read::syntax::characters::{self, DOT, NUMERAL};

/// The titles that are kept above one frame. A page of prose has more, and only its end is near the grid.
const MOST_TITLES: usize = 64;

#[derive(Default)]
pub struct LeadLines {
    pub start: usize,
    /// Its place among the scanner's lines.
    pub first_line: usize,
    pub rules: StatedSoFar,
    pub has_title: bool,
    pub is_code: bool,
    pub heading: Option<Arc<Heading>>,
    /// The line just above, if it is a border.
    pub border: Option<Line>,
    /// Its rules directly follow the grid before.
    pub touches_previous: bool,
    /// An empty line then parts them from their own.
    pub has_stray_rules: bool,
    /// The first line of a grid that stands in its comments.
    pub commented_grid: Option<u64>,
    commented_cells: usize,
}

impl LeadLines {
    pub fn new(scanner: &Scanner<'_>, is_code: bool) -> Self {
        Self { start: scanner.place.offset, first_line: scanner.frames.lines.len(), is_code, ..Self::default() }
    }

    pub fn is_written(&self) -> bool {
        self.has_title || self.rules.has_rules
    }

    /// Takes a line that is no rule and starts no frame.
    pub fn add(&mut self, scanner: &mut Scanner<'_>, line: Line) {
        let is_comment = line.kind == LineKind::Comment;
        let cells = if is_comment { characters::count(scanner.text_of(&line), NUMERAL | DOT) } else { 0 };
        self.commented_cells = if cells >= 9 { self.commented_cells + cells } else { 0 };
        if self.commented_cells >= 81 {
            self.commented_grid.get_or_insert(line.number.saturating_sub((self.commented_cells / cells) as u64 - 1));
        }
        self.has_stray_rules |= self.touches_previous && line.kind == LineKind::Empty;
        self.border = (line.kind == LineKind::Border).then(|| line.clone());
        if is_comment || line.kind == LineKind::Title {
            let lines = &mut scanner.frames.lines;
            if lines.len() - self.first_line == 2 * MOST_TITLES && !self.rules.has_rules {
                lines.drain(self.first_line..self.first_line + MOST_TITLES);
            }
            self.has_title = true;
            lines.extend((lines.len() - self.first_line < limits::VALUES / 10).then_some(line));
        }
    }
}

/// Whether what stood above an earlier frame may be meant for those that follow it with no lead of their own.
#[derive(Default)]
pub struct EarlierLead {
    /// Its text, until it is asked whether that names a variant. Most titles are never asked.
    text: Vec<u8>,
    has_rules: bool,
}

impl EarlierLead {
    pub fn replace(&mut self, lead: &LeadLines, text: &[u8]) {
        self.has_rules = lead.rules.has_rules && !lead.rules.has_places;
        self.text.clear();
        if !lead.rules.has_rules && !lead.is_code {
            self.text.extend(&text[text.len().saturating_sub(1024)..]);
        }
    }

    pub fn may_hold(&mut self) -> bool {
        if !self.text.is_empty() {
            self.has_rules = titles::names_variant(&self.text);
            self.text.clear();
        }
        self.has_rules
    }
}
