//! How grids are drawn.

pub const BOLD: &str = "\x1b[1m";
pub const CYAN: &str = "\x1b[36m";
pub const GREEN: &str = "\x1b[1;32m";
pub const RED: &str = "\x1b[1;31m";
const PLAIN: &str = "\x1b[0m";

/// How a grid is drawn. The default is plain ASCII.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub(super) unicode: bool,
    pub(super) color: bool,
    pub(super) blank: Option<u8>,
}

impl Style {
    /// The ASCII character for an empty cell in a frame, in place of `.`.
    #[must_use]
    pub fn blank(self, blank: Option<u8>) -> Self {
        Self { blank: blank.filter(u8::is_ascii), ..self }
    }

    /// Whether frames are made of box-drawing characters.
    #[must_use]
    pub fn unicode(self, unicode: bool) -> Self {
        Self { unicode, ..self }
    }

    /// Whether to use a terminal's colour codes.
    #[must_use]
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }
}

pub fn push_colored(out: &mut Vec<u8>, text: &[u8], color: &str, style: Style) {
    let (before, after) = if style.color { (color, PLAIN) } else { ("", "") };
    for part in [before.as_bytes(), text, after.as_bytes()] {
        out.extend_from_slice(part);
    }
}
