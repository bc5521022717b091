//! What goes into a booklet, and how it looks.

use std::str::FromStr;

use ninefold::Grid;
use ninefold::logic::Level;

use super::font::Fonts;
use super::kdp::{self, FINEST_IN_A_BOOK};
use super::page::{Align, Finest, Point, Type};
use super::script::needs_shaping;

const LONGEST_TITLE: usize = 80;

pub const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;

/// Where no printer sets a limit.
const FINEST_LEGIBLE: Finest = Finest { line: 0.0, text: 5.0 };

pub struct Entry {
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
            size => size,
        };
        let (size, unit) =
            size.strip_suffix("mm").map_or((size.trim_end_matches("in"), INCH), |size| (size, MILLIMETRE));
        let length = |text: &str| {
            Some(text.trim().parse::<f32>().ok()? * unit).filter(|length| (3.0 * INCH..=48.0 * INCH).contains(length))
        };
        let sides = size.split_once('x').and_then(|(width, height)| length(width).zip(length(height)));
        sides
            .map(Self)
            .ok_or("expected a4, a5, letter, or WxH such as 6x9 or 150x200mm, with sides from 3 to 48 inches")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pdf,
    Svg,
    Png,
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
    #[error("a title cannot hold the control character {0:?}")]
    Control(char),
    #[error("the title may have at most {LONGEST_TITLE} characters")]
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
        if let Some(control) =
            self.title.chars().find(|&each| each.is_control() || matches!(each, '\u{fffe}' | '\u{ffff}'))
        {
            return Err(PrintError::Control(control));
        }
        if self.title.chars().count() > LONGEST_TITLE {
            return Err(PrintError::LongTitle);
        }
        self.check_length(0)?;
        self.check_text(&self.title, Type::new(1.0, Align::Left).bold())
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
