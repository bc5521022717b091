//! Under its rules, a grid in a frame that draws regions and cages, with a line of walls between any two rows.
//! The rules say what the walls show, so only the cells are read.

use std::ops::Range;

use crate::grid::{Place, Rule, Shape};
use crate::read::cells;
use crate::read::context::{Context, Taken};
use crate::read::error::ReadError;
use crate::read::limits;
use crate::read::line::{self, Line};
use crate::read::rules::Stated;
use crate::read::state::Form;

/// The columns from one cell to the next.
const PITCH: usize = 4;

fn is_between_cells(character: u8) -> bool {
    b" \t|#:".contains(&character)
}

fn cells_of(row: &Line<'_>) -> Vec<Range<usize>> {
    line::words(&row.text, is_between_cells).collect::<Vec<_>>()
}

fn is_border(line: &Line<'_>) -> bool {
    let has_corner = line.text.iter().any(|mark| b"+=".contains(mark));
    let is_drawn =
        |&mark: &u8| is_between_cells(mark) || b"+=-~".contains(&mark) || (has_corner && mark.is_ascii_digit());
    !line.trimmed().is_empty() && line.text.iter().all(is_drawn)
}

pub fn open(cx: &mut Context<'_>, top: &Line<'_>) -> Taken {
    let Some(stated) = cx.state.pending.clone().filter(|stated| stated.has_rules()) else { return Ok(None) };
    let (size, hints) = (top.trimmed().len() / PITCH, cx.hints().without_unusual_boxes());
    if top.trimmed().len() % PITCH != 1 || Shape::for_regions(size).is_none() || !is_border(top) {
        return Ok(None);
    }
    let (mut lines, mut next) = (vec![top.clone()], top.next);
    while lines.len() <= 2 * size
        && let Some(below) = cx.line(next)?.filter(|below| below.next - top.span.start < limits::LINE)
    {
        match below.trimmed().first() {
            None => {}
            Some(b'+' | b'=' | b'|' | b'#') => lines.push(below.clone()),
            Some(_) => break,
        }
        next = below.next;
        if lines.len() == 3 && (cells_of(&lines[1]).len().abs_diff(size) > 1 || !is_border(&lines[2])) {
            return Ok(None);
        }
    }
    if lines.len() < 3 {
        return Ok(None);
    }
    let (borders, rows): (Vec<&Line<'_>>, Vec<&Line<'_>>) = lines.iter().partition(|line| is_border(line));
    let read = check_sums(cx, &borders, &stated).and_then(|()| {
        let codes = codes(cx, top, &rows, size)?;
        cells::read(&codes, None, &hints).map_err(|flaw| {
            let row = rows[flaw.cell() / size];
            let columns = cells_of(row).swap_remove(flaw.cell() % size);
            cx.error(row.offset(columns.start), flaw.cause(row.written(columns), flaw.cell() % size))
        })
    });
    let mut record = cx.record(lines[1].span.start, read);
    record.spans_lines = true;
    cx.emit(record, Form::Other);
    Ok(Some(next))
}

fn codes(cx: &Context<'_>, top: &Line<'_>, rows: &[&Line<'_>], size: usize) -> Result<Vec<u8>, ReadError> {
    if let Some(row) = rows.iter().find(|row| cells_of(row).len() != size) {
        return Err(cx.error(row.span.end, cells::uneven_row(cells_of(row).len(), size)));
    }
    let cause = match cx.hints().shape_of(size) {
        None => cells::no_boxes(size),
        Some(_) if rows.len() != size => format!("the grid starting here has {} rows, {size} needed", rows.len()),
        Some(_) => {
            let row_codes = |row: &&Line<'_>| {
                cells_of(row).into_iter().map(|cell| cells::code(&row.text[cell])).collect::<Vec<_>>()
            };
            return Ok(rows.iter().flat_map(row_codes).collect::<Vec<_>>());
        }
    };
    Err(cx.error(top.span.start, cause))
}

/// Someone who mends a sum only in the drawing must not be left to think that it counts.
fn check_sums(cx: &Context<'_>, borders: &[&Line<'_>], stated: &Stated) -> Result<(), ReadError> {
    let rules = stated.rules()?;
    for (row, border) in (1..).zip(borders).filter(|(_, border)| border.trimmed().len() == borders[0].trimmed().len()) {
        for digits in line::words(&border.text, |character| !character.is_ascii_digit()) {
            let (column, sum) =
                ((digits.start - border.indent()) / PITCH + 1, line::number(&border.text[digits.clone()]));
            let is_its_cage = |(rule, _): &(Rule, u64)| {
                rule.total().map(|total| total as usize) == sum
                    && matches!(rule.place(), Place::Cells(cells) if cells.contains(&(row, column)))
            };
            if !rules.iter().any(is_its_cage) {
                let cause = format!(
                    "no cage among the rules above has this sum at r{row}c{column}; the drawing only shows them"
                );
                return Err(cx.error(border.offset(digits.start), cause));
            }
        }
    }
    Ok(())
}
