//! Pencil marks as input: candidate grids, .sdx, Sukaku lines and HoDoKu's library lines.

use std::ops::Range;

use super::line::Line;
use super::{ReadError, cell, field};
use crate::grid::{Digits, Grid};

/// With fewer cells of several digits, a grid is more likely a full one with typos.
const FEWEST_OPEN_CELLS: usize = 4;

/// Each cell's nine characters are its candidates in place, or blanks.
pub fn from_field(line: &Line, columns: Range<usize>) -> Option<Result<Grid, ReadError>> {
    let text = Some(&line.text[columns.clone()]).filter(|text| text.len() == 729)?;
    if let Some(stray) = text.iter().enumerate().position(|each| !is_in_place(each)) {
        let cause =
            format!("729 characters are read as pencil marks, and this one can only be {} or a blank", stray % 9 + 1);
        return text
            .iter()
            .all(|&character| cell::is_cell(character))
            .then(|| Err(line.error(columns.start + stray, cause)));
    }
    Some(Ok(Grid::from_marks(cells_in_place(text))))
}

fn is_in_place((index, &character): (usize, &u8)) -> bool {
    cell::from_character(character).is_some_and(|value| value == 0 || usize::from(value) == index % 9 + 1)
}

fn cells_in_place(text: &[u8]) -> Vec<Digits> {
    text.chunks(9).map(|cell| cell.iter().filter_map(|&mark| cell::from_character(mark)).collect()).collect()
}

/// The words of a line, if each is a rising run of digits or a blank, which has none.
/// In .sdx, `u` marks a player's digit.
fn groups(text: &[u8]) -> Option<Vec<Digits>> {
    let group = |word: Range<usize>| {
        let digits = text[word.clone()].strip_prefix(b"u").unwrap_or(&text[word]);
        if matches!(digits, b"." | b"0") {
            return Some(Digits::NONE);
        }
        let is_group = !digits.is_empty()
            && digits.is_sorted_by(|a, b| a < b)
            && digits.iter().all(|digit| (b'1'..=b'9').contains(digit));
        is_group.then(|| digits.iter().map(|digit| digit - b'0').collect())
    };
    cell::words(text, |character| b" \t|!,;".contains(&character)).map(group).collect()
}

/// About nine groups, not all of one digit.
pub fn is_row(text: &[u8]) -> bool {
    let is_marked = |groups: &Vec<Digits>| groups.iter().any(|digits| digits.len() > 1) || text.contains(&b'u');
    text.len() < 200 && groups(text).filter(is_marked).is_some_and(|groups| (8..=10).contains(&groups.len()))
}

/// A ninth of a Sukaku: nine cells, each with its candidates in place.
fn sukaku_row(text: &[u8]) -> Option<Vec<Digits>> {
    let marks: Vec<u8> = text.iter().copied().filter(|character| !b" |".contains(character)).take(82).collect();
    let is_in_place = marks.len() == 81 && marks.iter().enumerate().all(is_in_place);
    is_in_place.then(|| cells_in_place(&marks)).filter(|cells| !cells.contains(&Digits::NONE))
}

pub fn is_sukaku_row(text: &[u8]) -> bool {
    sukaku_row(text).is_some()
}

/// With at most one mark in each cell, or all in every one, it is likelier a puzzle of its own.
pub fn may_start_sukaku(text: &[u8]) -> bool {
    sukaku_row(text).is_some_and(|cells| (10..81).contains(&cells.iter().map(Digits::len).sum::<usize>()))
}

pub fn from_rows(lines: [&Line; 9]) -> Option<Result<Grid, ReadError>> {
    if let Some(rows) = lines.iter().map(|line| sukaku_row(&line.text)).collect::<Option<Vec<Vec<Digits>>>>() {
        return Some(Ok(Grid::from_marks(rows.concat())));
    }
    let rows = lines
        .iter()
        .map(|line| groups(&line.text).filter(|groups| groups.len() >= 8))
        .collect::<Option<Vec<Vec<Digits>>>>()?;
    let marks = rows.concat();
    let is_sdx = lines.iter().any(|line| line.text.contains(&b'u'));
    (is_sdx || marks.iter().filter(|digits| digits.len() > 1).count() >= FEWEST_OPEN_CELLS).then(|| {
        match lines.iter().zip(&rows).find(|(_, row)| row.len() != 9) {
            Some((line, row)) => {
                Err(line.error(line.text.len(), format!("this row has {} cells of pencil marks, 9 needed", row.len())))
            }
            None => Ok(Grid::from_marks(
                marks.into_iter().map(|digits| if digits.is_empty() { Digits::up_to(9) } else { digits }).collect(),
            )),
        }
    })
}

/// `:0000:x:CELLS:REMOVED:...`, with `+` before a placed digit and each removed candidate as its
/// digit, row and column.
pub fn from_library_line(line: &Line) -> Option<Result<Grid, ReadError>> {
    let fields = Some(cell::fields(&line.text, b':'))
        .filter(|fields| fields.len() >= 5 && fields[0].is_empty() && fields[3].len() > 70)?;
    let cells: Vec<u8> = line.text[fields[3].clone()].iter().copied().filter(|&character| character != b'+').collect();
    let removed = fields[4].clone();
    Some(field::read(&Line::new(line.number, &cells), 0..cells.len()).and_then(|grid| {
        let mut marks = grid.candidates();
        for word in cell::words(&line.text[removed.clone()], |character| character == b' ') {
            let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] =
                line.text[removed.clone()][word.clone()]
            else {
                return Err(line
                    .error(removed.start + word.start, "a removed candidate is three digits: digit, row and column"));
            };
            let cell = usize::from((row - b'1') * 9 + column - b'1');
            marks[cell] = marks[cell] - Digits::of(digit - b'0');
        }
        Ok(if removed.is_empty() { grid } else { grid.with_marks(marks) })
    }))
}
