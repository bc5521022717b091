//! A block: consecutive lines that may be the rows of grids, and what stands between them.

use crate::read::line::Line;
use crate::read::titles::Kind;

/// How strongly each kind of line parts the rows around it.
pub const RULE: usize = 1;
pub const GAP: usize = 2;
pub const TITLE: usize = 1 << 20;

#[derive(Clone)]
pub struct Item<'a> {
    pub line: Line<'a>,
    pub kind: Kind,
}

impl Item<'_> {
    pub fn is_written(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Heading)
    }

    pub fn may_be_row(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::Heading | Kind::Marks(_))
    }
}

/// What parts two rows, once a line of this kind is added to what did. A title outdoes all else.
pub fn parting(so_far: usize, kind: Kind) -> usize {
    let more = match kind {
        Kind::Empty => GAP,
        Kind::Rule | Kind::Marks(_) | Kind::Comment => RULE,
        Kind::Title | Kind::Heading | Kind::Row => TITLE,
    };
    TITLE.min(so_far + more)
}
