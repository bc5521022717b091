//! The limits that keep memory and time bounded on any picture. docs/pictures.md states them.

use std::time::Duration;

/// In an image, whether it is a file or lies in a PDF.
pub const PIXELS: u64 = 64_000_000;

/// What an image, or one stream of a PDF, may unpack to.
pub const UNPACKED_BYTES: usize = 256 << 20;

pub const PAGES: usize = 2000;

/// The drawing operations of one page of a PDF, with those of each figure as often as it is used.
pub const OPERATIONS: u64 = 1_000_000;

/// For a page whose work no count has foreseen.
pub const TIME_TO_DRAW: Duration = Duration::from_secs(10);
