//! Says where one grid's rows end and the next one's begin, from what lies between the rows.

use super::line::Line;

/// How strongly each kind of line parts the rows around it.
pub const RULE: usize = 1;
pub const GAP: usize = 2;
pub const TITLE: usize = 1000;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: &'a Line,
    /// Among the lines of its block.
    pub index: usize,
    /// How strongly it is parted from the row before.
    pub parted: usize,
}

/// Whether every `size` rows have their rules and gaps in the same places.
pub fn has_period(rows: &[Row<'_>], size: usize) -> bool {
    (size..rows.len()).all(|index| index % size == 0 || rows[index].parted == rows[index - size].parted)
}

/// The rows of each grid, whole or not. `tidy` leaves out what a stretch shows to be no rows.
pub fn grids<'a>(rows: &[Row<'a>], size: usize, tidy: &dyn Fn(&[Row<'a>]) -> Vec<Row<'a>>) -> Vec<Vec<Row<'a>>> {
    let rows = tidy(rows);
    let strongest = rows.iter().skip(1).map(|row| row.parted).max().unwrap_or(0);
    if rows.len().is_multiple_of(size)
        && has_period(&rows, size)
        && (strongest < TITLE || rows.len() > size || rows.is_empty())
    {
        return rows.chunks(size).map(<[Row<'_>]>::to_vec).collect();
    }
    let pieces: Vec<usize> = rows.chunk_by(|_, next| next.parted < strongest).map(<[Row<'_>]>::len).collect();
    // Equal pieces, such as bands, give no hint of which grid lacks one.
    let are_bands = strongest < TITLE && pieces[0] * 2 <= size && pieces.iter().all(|&piece| piece == pieces[0]);
    if strongest == 0 || are_bands {
        return vec![rows];
    }
    let (mut found, mut rest, mut pieces) = (Vec::new(), &rows[..], pieces.into_iter().peekable());
    while let Some(mut length) = pieces.next() {
        while let Some(next) = pieces.next_if(|next| {
            strongest < TITLE
                && (*next < size - 1 || (strongest == RULE && *next < size))
                && (length + next).abs_diff(size) < length.abs_diff(size)
        }) {
            length += next;
        }
        if length == rows.len() {
            return vec![rows];
        }
        found.extend(grids(&rest[..length], size, tidy));
        rest = &rest[length..];
    }
    found
}
