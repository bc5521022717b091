//! Why a picture gives no grids.

use super::limits;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error("this is no PNG, JPEG, WebP or PDF file")]
    Unknown,
    #[error("this picture is damaged or cut short: {0}")]
    Damaged(String),
    #[error("a picture may have at most {most} million pixels, and this one has {0} by {1}", most = limits::PIXELS / 1_000_000)]
    TooLarge(u64, u64),
    #[error("a picture, or a part of a PDF file, may unpack to at most {} MiB", limits::UNPACKED_BYTES >> 20)]
    UnpacksTooFar,
    #[error("this PDF file is encrypted; save a copy with no password")]
    Encrypted,
    #[error("a PDF file may have at most {most} pages, and this one has {0}", most = limits::PAGES)]
    TooManyPages(usize),
    #[error("this page has too much to draw, or draws itself without end; the pages after it may not be read")]
    Endless,
    #[error("only {0} rows and {1} columns of a grid can be seen; take the picture again, with all of the grid in it")]
    PartOfGrid(usize, usize),
    #[error("no Sudoku grid was found in this picture; it must show all of the grid's lines, with its digits legible")]
    NoGrid,
}

impl PictureError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}
