//! What Amazon KDP asks of a paperback in black ink on white paper.

use std::ops::RangeInclusive;

use super::page::{Finest, Point};

pub const FINEST_IN_A_BOOK: Finest = Finest { line: 0.75, text: 7.0 };

pub const FEWEST_BOOK_PAGES: usize = 24;

/// In inches. The greatest height is that of A4.
const WIDTHS: RangeInclusive<f32> = 4.0..=8.5;
const HEIGHTS: RangeInclusive<f32> = 6.0..=11.69;

/// The most pages, by the largest width and height in inches that may have them.
const MOST_PAGES: [(Point, usize); 4] =
    [((8.0, 10.0), 828), ((8.25, 8.25), 800), ((8.27, 11.69), 780), ((8.5, 11.69), 590)];

/// The inside margin in inches, by the most pages that it serves.
const GUTTERS: [(usize, f32); 5] = [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (usize::MAX, 0.875)];

/// The most pages of a book whose sides have these lengths in inches. Nothing if no book may be of that size.
pub fn most_pages((width, height): Point) -> Option<usize> {
    let [width, height] = [width, height].map(|length| (length * 100.0).round() / 100.0);
    let fits = |&&((widest, highest), _): &&(Point, usize)| width <= widest && height <= highest;
    MOST_PAGES.iter().find(fits).map(|&(_, most)| most).filter(|_| WIDTHS.contains(&width) && HEIGHTS.contains(&height))
}

/// The least inside margin, in inches.
pub fn gutter(pages: usize) -> f32 {
    GUTTERS.iter().find(|&&(most, _)| pages <= most).map_or(0.0, |&(_, inches)| inches)
}
