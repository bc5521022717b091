//! Punctuation that would pass for spacing, but may have taken the place of a cell or of part of one.

use super::ruling::Token;
use crate::read::cells::EMPTY;
use crate::read::line::{Line, is_spacing};

/// One row of a grid, and its cells.
pub type Cells<'a> = (&'a Line<'a>, &'a [Token]);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    Among,
    After,
}

struct Mark {
    row: usize,
    column: usize,
    character: u8,
    /// Of the row's cells.
    side: Side,
}

/// The row and column of a mark that has no like in the grid, and stands in a blank cell or against a long one.
pub fn find(rows: &[Cells<'_>]) -> Option<(usize, usize)> {
    let long_cells = |&(line, cells): &Cells<'_>| {
        cells.iter().filter(|cell| cell.columns().len() > 1 && line.text[cell.columns()].trim_ascii().len() > 1).count()
    };
    let has_long_cells = rows.iter().map(long_cells).sum::<usize>() >= rows.len();
    if !has_long_cells && !rows.iter().any(|(line, _)| line.is_edited()) {
        return None;
    }
    let marks: Vec<Mark> = rows.iter().enumerate().flat_map(|(row, cells)| marks(row, cells)).collect::<Vec<_>>();
    let (mut anywhere, mut among) = ([0_u32; 256], [0_u32; 256]);
    for mark in &marks {
        anywhere[usize::from(mark.character)] += 1;
        among[usize::from(mark.character)] += u32::from(mark.side == Side::Among);
    }
    let is_alone =
        |mark: &&Mark| if mark.side == Side::Among { &among } else { &anywhere }[usize::from(mark.character)] == 1;
    let has_brackets = marks.iter().filter(|mark| is_bracket(mark.character)).nth(1).is_some();
    let may_hide_a_digit = |mark: &&Mark| {
        let is_in_blank = is_bracket(mark.character) && is_in_blank(rows[mark.row], mark.column, rows.len());
        let is_around_grid = [(Side::Before, 0), (Side::After, rows.len() - 1)].contains(&(mark.side, mark.row));
        if is_around_grid {
            is_in_blank && !has_brackets
        } else {
            is_in_blank || (has_long_cells && touches_one_cell(rows[mark.row].0, mark.column))
        }
    };
    marks.iter().filter(is_alone).find(may_hide_a_digit).map(|mark| (mark.row, mark.column))
}

fn is_bracket(character: u8) -> bool {
    b"[]{}()".contains(&character)
}

/// A row may have left out its last blanks.
fn is_in_blank((_, cells): Cells<'_>, column: usize, size: usize) -> bool {
    let covers = |cell: &Token| cell.columns().start == column || cell.columns().contains(&column);
    cells.iter().any(|cell| cell.code == EMPTY && covers(cell)) || cells.len() < size
}

/// Between two cells it only stands for a space.
fn touches_one_cell(line: &Line<'_>, column: usize) -> bool {
    let is_written = |column: usize| line.text.get(column).is_some_and(|&character| !is_spacing(character));
    is_written(column.wrapping_sub(1)) != is_written(column + 1)
}

/// Those of a row as it was written, before code was taken out of it.
fn marks<'a>(row: usize, &(line, cells): &Cells<'a>) -> impl Iterator<Item = Mark> + 'a {
    let first_end = cells.first().map_or(usize::MAX, |first| first.columns().end.max(1));
    let last_start = cells.last().map_or(0, |last| last.columns().start);
    (0..line.text.len()).filter_map(move |column| {
        let character = *line.written(column..column + 1).first()?;
        let side = match column {
            _ if column < first_end => Side::Before,
            _ if column < last_start => Side::Among,
            _ => Side::After,
        };
        (is_spacing(character) && character.is_ascii_punctuation()).then_some(Mark { row, column, character, side })
    })
}
