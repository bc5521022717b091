//! What goes into a booklet, and how it looks.

use std::str::FromStr;

use ninefold::Grid;
use ninefold::logic::Level;

use super::font::Fonts;
use super::kdp::{self, FINEST_IN_A_BOOK};
use super::page::{Align, Finest, Point, Type};
use super::script::needs_shaping;
use super::words::Words;

const LONGEST_TITLE: usize = 120;

pub const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;

/// Where no printer sets a limit.
const FINEST_LEGIBLE: Finest = Finest { line: 0.0, text: 5.0 };

pub struct BookPuzzle {
    pub puzzle: Grid,
    pub solution: Grid,
    pub level: Level,
}

/// A page's width and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(pub Point);

impl FromStr for Paper {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.to_ascii_lowercase();
        let size = match name.as_str() {
            "a4" => "210x297mm",
            "a5" => "148x210mm",
            "letter" => "8.5x11",
            "legal" => "8.5x14",
            size => size,
        };
        let units = [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH)];
        let (size, unit) =
            units.iter().find_map(|&(name, unit)| Some((size.strip_suffix(name)?, unit))).unwrap_or((size, INCH));
        let length = |text: &str| {
            Some(text.trim().parse::<f32>().ok()? * unit).filter(|length| (3.0 * INCH..=48.0 * INCH).contains(length))
        };
        let sides = size.split_once('x').and_then(|(width, height)| length(width).zip(length(height)));
        sides
            .map(Self)
            .ok_or("expected a4, a5, letter, legal, or a width and a height such as 6x9 (inches), 15x20cm or 150x200mm, with sides from 3 to 48 inches")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pdf,
    Svg,
    Png,
}

/// What the publisher has given for the pages before the puzzles.
#[derive(Default)]
pub struct FrontMatter {
    pub subtitle: String,
    pub author: String,
    /// Paragraphs between empty lines. A line that starts with `# ` is a heading that starts a page, and one with `## `
    /// a heading within the page.
    pub text: String,
}

/// How a booklet looks.
pub struct Design<'a> {
    pub kind: FileKind,
    pub paper: Paper,
    pub fonts: Fonts<'a>,
    /// Nothing for as many as are easy to read.
    pub per_page: Option<usize>,
    pub solutions_per_page: Option<usize>,
    pub title: String,
    pub words: Words,
    /// Nothing for a book that starts with its puzzles.
    pub front: Option<FrontMatter>,
    pub first_number: u64,
    pub solutions: bool,
    pub is_book: bool,
    pub dpi: f32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PrintError {
    #[error("the font cannot show {0:?} (U+{code:04X}); name one that can with --font FILE", code = u32::from(*.0))]
    Glyph(char),
    #[error("{0:?} is of a script that runs from right to left or joins its letters, which only an SVG can show")]
    Script(char),
    #[error("KDP takes books with widths of 4 to 8.5 inches and heights of 6 to 11.69; choose another --paper")]
    Trim,
    #[error("KDP takes at most {0} pages of this size, and this book has {1}; put more on a page, or make two books")]
    Length(usize, usize),
    #[error("a page cannot show the control character {0:?}")]
    Control(char),
    #[error("the title, the subtitle and the author may each have at most {LONGEST_TITLE} characters")]
    LongTitle,
    #[error("the title does not fit this paper in type of {0} points; shorten it")]
    WideTitle(u8),
    #[error("puzzle {0} would be too small to read with {1} on a page; ask for fewer, or for larger paper")]
    Crowded(u64, usize),
    #[error("puzzle {0} would be too small to read even on a page of its own; ask for larger paper")]
    SmallPaper(u64),
    #[error("the font cannot be embedded: {0}")]
    Embedding(String),
    #[error("a picture may have at most {0} million pixels; lower --dpi")]
    Pixels(u8),
}

impl Design<'_> {
    pub fn finest(&self) -> Finest {
        if self.is_book { FINEST_IN_A_BOOK } else { FINEST_LEGIBLE }
    }

    /// What can be checked before any puzzle is read.
    pub fn check(&self) -> Result<(), PrintError> {
        let front = self.front.iter();
        let titles =
            || [&self.title].into_iter().chain(front.clone().flat_map(|front| [&front.subtitle, &front.author]));
        if titles().any(|title| title.chars().count() > LONGEST_TITLE) {
            return Err(PrintError::LongTitle);
        }
        self.check_length(0)?;
        let words = front.clone().flat_map(|front| front.text.split_whitespace()).chain(self.words.texts());
        titles().map(String::as_str).chain(words).try_for_each(|text| {
            let control = text.chars().find(|&each| each.is_control() || matches!(each, '\u{fffe}' | '\u{ffff}'));
            control.map_or(Ok(()), |control| Err(PrintError::Control(control)))?;
            self.check_text(text, Type::new(1.0, Align::Left))
        })
    }

    /// Whether a printer would take so many pages of this paper.
    pub fn check_length(&self, pages: usize) -> Result<(), PrintError> {
        match kdp::most_pages((self.paper.0.0 / INCH, self.paper.0.1 / INCH)) {
            None if self.is_book => Err(PrintError::Trim),
            Some(most) if self.is_book && pages > most => Err(PrintError::Length(most, pages)),
            _ => Ok(()),
        }
    }

    pub fn check_text(&self, text: &str, style: Type) -> Result<(), PrintError> {
        // An SVG viewer finds a font for any text, and shapes it.
        if self.kind == FileKind::Svg {
            return Ok(());
        }
        let unshaped = text.chars().find(|&character| needs_shaping(character)).map(PrintError::Script);
        unshaped.or_else(|| self.fonts.first_missing(text, style).map(PrintError::Glyph)).map_or(Ok(()), Err)
    }
}
