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

/// Leaves out of a stretch the lines that its length shows to be no rows.
pub type Tidy<'f, 'a> = &'f dyn Fn(&[Row<'a>]) -> Vec<Row<'a>>;

/// The rows of each grid, whole or not.
pub fn grids<'a>(rows: &[Row<'a>], size: usize, tidy: Tidy<'_, 'a>) -> Vec<Vec<Row<'a>>> {
    let rows = tidy(rows);
    let strongest = rows.iter().skip(1).map(|row| row.parted).max().unwrap_or(0);
    if rows.len().is_multiple_of(size)
        && has_period(&rows, size)
        && (strongest < TITLE || rows.len() > size || rows.is_empty())
    {
        return rows.chunks(size).map(<[Row<'_>]>::to_vec).collect();
    }
    let pieces: Vec<&[Row<'a>]> = rows.chunk_by(|_, next| next.parted < strongest).collect();
    if pieces.len() == 1 || strongest == 0 {
        return vec![rows];
    }
    let least_alone = if strongest == RULE { size } else { size - 1 };
    let is_part = |piece: &&[Row<'_>]| strongest < TITLE && piece.len() < least_alone;
    let runs = pieces.chunk_by(|piece, next| is_part(piece) && is_part(next));
    runs.flat_map(|run| if let [alone] = run { grids(alone, size, tidy) } else { from_bands(run, size, tidy) })
        .collect()
}

/// Bands are counted off from both ends, so a damaged grid shifts neither those before it nor
/// those after. What is left between them is one record.
fn from_bands<'a>(mut pieces: &[&[Row<'a>]], size: usize, tidy: Tidy<'_, 'a>) -> Vec<Vec<Row<'a>>> {
    // Equal pieces give no hint of which grid lacks one.
    let is_even = |pieces: &[&[Row<'_>]]| pieces.iter().all(|piece| piece.len() == pieces[0].len());
    let bands = |piece: &&[Row<'_>]| size.is_multiple_of(piece.len()).then_some(size / piece.len());
    if is_even(pieces) && bands(&pieces[0]).is_none_or(|bands| !pieces.len().is_multiple_of(bands)) {
        return if pieces[0].len() * 2 > size {
            pieces.iter().map(|piece| piece.to_vec()).collect()
        } else {
            vec![pieces.concat()]
        };
    }
    let (mut first, mut last) = (Vec::new(), Vec::new());
    while let Some((grid, rest)) = pieces.first().and_then(bands).and_then(|bands| pieces.split_at_checked(bands))
        && is_even(grid)
    {
        first.push(grid.concat());
        pieces = rest;
    }
    while let Some(start) = pieces.last().and_then(bands).and_then(|bands| pieces.len().checked_sub(bands))
        && is_even(&pieces[start..])
    {
        last.push(pieces[start..].concat());
        pieces = &pieces[..start];
    }
    let between = Some(tidy(&pieces.concat())).filter(|rows| !rows.is_empty());
    first.into_iter().chain(between).chain(last.into_iter().rev()).collect()
}
