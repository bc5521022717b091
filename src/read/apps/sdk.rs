//! The sections of a .sdk file. `[Puzzle]` has the givens and `[State]` the game in progress; the
//! others look like grids too.

use crate::read::cells::FEWEST_CELLS;
use crate::read::context::{Context, Taken, Wait};
use crate::read::limits;
use crate::read::line::{Class, Line};
use crate::read::names::is_one_of;
use crate::read::record::Record;
use crate::read::state::Form;

/// Too few for a grid of another file.
const MOST_STRAY_LINES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Puzzle,
    State,
    /// One with a line for each row.
    OtherGrid,
    Other,
}

fn section(line: &Line<'_>) -> Option<Section> {
    let name = line.trimmed().strip_prefix(b"[")?.split(|&end| end == b']').next()?;
    if line.trimmed().len().abs_diff(name.len() + 2) > 1 {
        return None;
    }
    let sections: [(Section, &[&str]); 4] = [
        (Section::Puzzle, &["Puzzle"]),
        (Section::State, &["State"]),
        (Section::OtherGrid, &["Solution", "Colours", "Colors"]),
        (Section::Other, &["PencilMarks"]),
    ];
    sections.into_iter().find(|(_, names)| is_one_of(name, names)).map(|(section, _)| section)
}

/// Whether a line is no puzzle and no section, so that it is passed over if another section follows.
fn is_stray(line: &Line<'_>) -> bool {
    section(line).is_none() && line.counts.cells() < FEWEST_CELLS
}

pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some(mut kind) = section(line) else { return Ok(None) };
    let (mut start, mut records) = (line.next, Vec::<Record>::new());
    loop {
        let size = records.first().and_then(Record::puzzle).map(|puzzle| puzzle.shape().size());
        let end = section_end(cx, start, kind, size)?;
        let first_line = cx.place_of(start).line;
        let read = || {
            cx.read_within(&cx.text[start..end], &cx.hints(), None)
                .into_iter()
                .map(|record| record.starting_at(first_line))
        };
        match (kind, &mut records[..]) {
            (Section::Puzzle, _) => records.extend(read()),
            (Section::State, [puzzle]) => {
                read().take(1).for_each(|state| puzzle.set_progress(state.puzzle().map_or(&[], |grid| grid.values())))
            }
            _ => {}
        }
        let mut next = cx.further_line(end)?;
        for _ in 0..MOST_STRAY_LINES {
            if let Some(stray) = next.as_ref().filter(|next| is_stray(next)) {
                next = cx.further_line(stray.next)?;
            }
        }
        match next
            .and_then(|next| Some((section(&next)?, next.next)))
            .filter(|&(next, at)| next != Section::Puzzle && at - line.next < limits::LINE)
        {
            Some(more) => (kind, start) = more,
            None => {
                records.into_iter().for_each(|record| cx.emit(record, Form::Other));
                return Ok(Some(end));
            }
        }
    }
}

/// A section ends at the next one, or with its grid, since another file may have been joined on.
fn section_end(cx: &Context<'_>, start: usize, kind: Section, known: Option<usize>) -> Result<usize, Wait> {
    let (mut end, mut rows, mut size) = (start, 0, known.unwrap_or(9));
    while let Some(line) = if rows >= size { cx.further_line(end)? } else { cx.line(end)? } {
        let symbols = line.counts.cells() + line.counts.letters();
        let is_comment = line.trimmed().starts_with(b"#");
        let is_row = !is_comment && (symbols > line.counts.get(Class::Dash) + 2 || line.counts.delimiter().1 >= 3);
        let is_whole = rows >= size && (kind != Section::Puzzle && kind != Section::Other || line.trimmed().is_empty());
        if section(&line).is_some()
            || is_whole
            || (is_comment && (rows >= size || (kind == Section::Other && rows > 0)))
            || line.next - start > limits::LINE
        {
            break;
        }
        // A first row of 8 or 10 is more likely a damaged one of 9.
        size = if rows == 0 && is_row && known.is_none() && [4, 6, 12, 16, 25].contains(&symbols) {
            symbols
        } else if rows == 0 && symbols == size * size && kind != Section::Other {
            1
        } else {
            size
        };
        (end, rows) = (line.next, rows + usize::from(is_row));
    }
    Ok(end)
}
