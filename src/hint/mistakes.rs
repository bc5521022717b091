//! What a player has got wrong, in words.

use super::request::Reveal;
use crate::grid::Grid;
use crate::prose::{counted, list};

/// The cells that a player has to mend before going on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistakes {
    /// Cells, each with the digit that was entered.
    Entries(Vec<(usize, u8)>),
    /// Cells whose pencil marks lack the true digit.
    Marks(Vec<usize>),
}

impl Mistakes {
    /// The cells with a mistake, in reading order.
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Entries(entries) => entries.iter().map(|&(cell, _)| cell).collect(),
            Self::Marks(cells) => cells.clone(),
        }
    }

    pub(super) fn sentence(&self, progress: &Grid, reveal: Reveal) -> String {
        let cells = self.cells();
        let count = match (self, cells.len()) {
            (Self::Entries(_), 1) => "1 entry is wrong".to_owned(),
            (Self::Entries(_), count) => format!("{count} entries are wrong"),
            (Self::Marks(_), count) => {
                format!("The true digit is missing from the pencil marks of {}", counted(count as u64, "cell"))
            }
        };
        let names = cells.iter().map(|&cell| progress.shape().cell_name(cell));
        match reveal {
            Reveal::Nudge => format!("{count}."),
            Reveal::Pattern => format!("{count}, in {}.", areas(progress, &cells)),
            Reveal::Answer => format!("{count}: {}.", list(names, "and")),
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
    format!("{} {}", nouns[usize::from(numbers.len() > 1)], list(numbers.iter().map(|index| index + 1), "and"))
}
