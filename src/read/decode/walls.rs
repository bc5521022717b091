//! A grid with a line of walls between any two rows, which draw its regions or cages.

use super::cells;
use super::context::Context;
use crate::grid::{Grid, Place, Rule, Shape};
use crate::read::error::ReadError;
use crate::read::frame::PITCH;
use crate::read::frame::frames::Line;
use crate::read::layout::Hints;
use crate::read::record::Record;
use crate::read::rules::Stated;
use crate::read::syntax::characters::{self, Folded};
use crate::read::syntax::tokens;

const NOT_REGIONS: &str =
    "these walls do not part the grid into regions of equal size; write its rules above it, or use `rules=none`";

/// `lines` are borders and rows in turn. Where `stated` has regions or cages, the walls only show them.
pub fn read(cx: &Context<'_>, lines: &[Line], stated: Option<&Stated>, hints: &Hints) -> Record {
    let drawing: Vec<Folded<'_>> = lines.iter().map(|line| Folded::new(cx.raw(line).trim_ascii())).collect();
    let size = drawing.len() / 2;
    let rules = stated.map_or(Ok(Vec::new()), Stated::rules);
    let read = rules.and_then(|rules| {
        let are_shown = rules.iter().any(|(rule, _)| ["regions", "no-boxes", "cage"].contains(&rule.name()));
        let regions = match are_shown || cx.layout.options.classic && regions(&drawing).is_none() {
            true => check_sums(cx, &drawing, &rules).map(|()| None)?,
            false => Some(
                check_sums(cx, &drawing, &rules)
                    .and_then(|()| regions(&drawing).ok_or_else(|| cx.error(drawing[0].raw, NOT_REGIONS)))?,
            ),
        };
        let boxes = regions.as_ref().and_then(Shape::drawn_by);
        let regions = regions.filter(|_| boxes.is_none());
        let hints = Hints { shape: if regions.is_some() { Shape::for_regions(size) } else { hints.shape }, ..*hints };
        let grid = grid(cx, &drawing, boxes, &hints)?;
        grid.with_rules(regions).map_err(|misfit| cx.error(drawing[0].raw, misfit.error.to_string()))
    });
    Record { spans_lines: true, ..Record::new(lines[1].number, read) }
}

fn grid(cx: &Context<'_>, drawing: &[Folded<'_>], boxes: Option<Shape>, hints: &Hints) -> Result<Grid, ReadError> {
    let size = drawing.len() / 2;
    let place = |cell: usize| (&drawing[2 * (cell / size) + 1], cell % size * PITCH + 1..(cell % size + 1) * PITCH);
    let code =
        |(row, columns): (&Folded<'_>, _)| tokens::code(row.text.get(columns).map_or(&[][..], <[u8]>::trim_ascii));
    cells::read(&(0..size * size).map(place).map(code).collect::<Vec<u8>>(), boxes, hints).map_err(|flaw| {
        let (row, columns) = place(flaw.cell());
        let written = row.written(columns).trim_ascii();
        cx.error(written, flaw.cause(written))
    })
}

/// The regions that the walls enclose. Where every cell has walls, only the thick ones count.
fn regions(drawing: &[Folded<'_>]) -> Option<Rule> {
    let size = drawing.len() / 2;
    let wall = |cell: usize, other: usize| {
        let (line, column) = (cell / size + other / size + 1, (cell % size + other % size + 1) * PITCH / 2);
        String::from_utf8_lossy(drawing[line].written(column..column + 1)).chars().next().unwrap_or(' ')
    };
    let neighbours = |cell: usize| {
        let beside = [(!cell.is_multiple_of(size)).then(|| cell - 1), (cell % size + 1 < size).then_some(cell + 1)];
        beside
            .into_iter()
            .chain([cell.checked_sub(size), Some(cell + size).filter(|&below| below < size * size)])
            .flatten()
    };
    let has_openings = (0..size * size).any(|cell| neighbours(cell).any(|other| wall(cell, other).is_whitespace()));
    let is_open = |wall: char| if has_openings { wall.is_whitespace() } else { !"#=━┃═║".contains(wall) };
    let (mut map, mut names) = (vec!['.'; size * size], 'a'..='z');
    while let Some(first) = map.iter().position(|&name| name == '.') {
        let (name, mut reached) = (names.next()?, vec![first]);
        while let Some(cell) = reached.pop() {
            map[cell] = name;
            reached.extend(neighbours(cell).filter(|&other| map[other] == '.' && is_open(wall(cell, other))));
        }
    }
    Rule::new("regions", &[], Place::Map(map)).ok()
}

/// Someone who mends a sum only in the drawing must not be left to think that it counts.
fn check_sums(cx: &Context<'_>, drawing: &[Folded<'_>], rules: &[(Rule, u64)]) -> Result<(), ReadError> {
    for (row, border) in (1..).zip(drawing.iter().step_by(2)) {
        for digits in characters::words(&border.text, |character| !character.is_ascii_digit()) {
            let (column, sum) = (digits.start / PITCH + 1, characters::number(&border.text[digits.clone()]));
            let is_its_cage = |(rule, _): &(Rule, u64)| {
                rule.total().map(|total| total as usize) == sum
                    && matches!(rule.place(), Place::Cells(cells) if cells.contains(&(row, column)))
            };
            if !rules.iter().any(is_its_cage) {
                let cause = format!(
                    "no cage among the rules above has this sum at r{row}c{column}; a drawing only shows \
                     cages, and `rules=…` cannot add them"
                );
                return Err(cx.error(border.written(digits), cause));
            }
        }
    }
    Ok(())
}
