//! What goes into a booklet, and how it looks.

use ninefold::Grid;
use ninefold::logic::Level;

use super::font;

const LONGEST_TITLE: usize = 80;

pub struct Entry {
    pub puzzle: Grid,
    pub solution: Grid,
    /// Only a 9x9 puzzle has one.
    pub level: Option<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pdf,
    Svg,
}

/// How a booklet looks.
pub struct Design {
    pub kind: FileKind,
    pub paper: Paper,
    /// 1, 2, 4 or 6.
    pub per_page: usize,
    pub title: String,
    pub solutions: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PrintError {
    #[error("the font cannot show {0:?} (U+{code:04X}) in the title; it has the Western European letters only", code = u32::from(*.0))]
    Glyph(char),
    #[error("the title may have at most {LONGEST_TITLE} characters")]
    LongTitle,
    #[error(
        "an SVG file holds one page, and this makes {0}; write a PDF, or leave out --solutions and the puzzles beyond --per-page"
    )]
    Pages(usize),
}

impl Design {
    /// What can be checked before any puzzle is read.
    pub fn check(&self) -> Result<(), PrintError> {
        // An SVG viewer finds a font for any text.
        let can_show = |character: char| {
            font::encode(character).is_some() || (self.kind == FileKind::Svg && font::is_printable(character))
        };
        match self.title.chars().find(|&character| !can_show(character)) {
            Some(character) => Err(PrintError::Glyph(character)),
            None if self.title.chars().count() > LONGEST_TITLE => Err(PrintError::LongTitle),
            None => Ok(()),
        }
    }
}
