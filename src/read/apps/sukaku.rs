//! Sukaku in nine lines of 81 characters: each a row of nine cells, with their candidates in place.

use crate::grid::{Digits, Grid};
use crate::read::context::{Context, Taken};
use crate::read::line::{Class, Line};
use crate::read::marks;
use crate::read::state::Form;

fn row(line: &Line<'_>) -> Option<Vec<Digits>> {
    if line.counts.cells() != 81 || line.counts.letters() > 0 {
        return None;
    }
    let cells = || line.text.iter().copied().filter(|character| !b" |".contains(character));
    if marks::first_out_of_place(&cells().take(9).collect::<Vec<_>>()).is_some() {
        return None;
    }
    let text: Vec<u8> = cells().collect::<Vec<_>>();
    let is_in_place = text.len() == 81 && marks::first_out_of_place(&text).is_none();
    is_in_place.then(|| marks::in_place(&text)).filter(|cells| !cells.contains(&Digits::NONE))
}

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some(mut cells) = row(line) else { return Ok(None) };
    let marks_in_first: usize = cells.iter().map(Digits::len).sum();
    let (mut next, mut end) = (line.next, line.next);
    while cells.len() < 81
        && let Some(below) = cx.further_line(next)?
    {
        next = below.next;
        match row(&below) {
            Some(more) => (cells, end) = ([cells, more].concat(), next),
            None if below.counts.get(Class::Dash) > 8 && below.counts.get(Class::Digit) == 0 && next - end < 4096 => {}
            None => break,
        }
    }
    // With one mark in each cell, or all in every one, a line is likelier a puzzle of its own.
    if cells.len() == 9
        || (cells.len() < 81 && !(10..81).contains(&marks_in_first))
        || cells.chunks(9).all(|row| *row == cells[..9]) && marks_in_first < 81
    {
        return Ok(None);
    }
    let read = match cells.len() / 9 {
        9 => Ok(Grid::from_marks(cells)),
        rows => Err(cx.error(line.span.start, format!("the pencil marks starting here have {rows} rows, 9 needed"))),
    };
    let mut record = cx.record(line.span.start, read);
    record.spans_lines = true;
    cx.emit(record, Form::Other);
    Ok(Some(end))
}
