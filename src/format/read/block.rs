//! Finds the grids in a block: a stretch of rows, rules and empty lines.
//!
//! Nothing is read until it is known where each grid ends, so that a missing or extra row spoils
//! its own grid and never shifts the next.

use super::cell::is_letter;
use super::line::Line;
use super::partition::{self, GAP, RULE, Row, TITLE};
use super::row::{self, Kind};
use super::{Record, field, marks, other_rows, rows, sizes};
use crate::grid::Grid;

/// A block that grows this long is cut at its likeliest boundary, which keeps memory bounded.
const LONGEST_BLOCK: usize = 4000;

/// The lines of a 25x25 grid with a rule between all its rows, and a heading.
const LONGEST_GRID: usize = 60;

#[derive(Default)]
pub struct Block {
    lines: Vec<(Kind, Line)>,
    /// Lines that are surely or possibly rows.
    rows: usize,
    /// The last block was too short for a grid, and ended on this line.
    fragment_end: Option<u64>,
    /// The last section of a sheet had an empty row to spare before the next title.
    had_spacer: bool,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether the last row is one of a 16x16 grid, and not a 4x4 puzzle with a typo.
    pub fn has_wide_rows(&self) -> bool {
        let is_high = |symbol: &&u8| symbol.is_ascii_alphanumeric() && !b"01234ABCDabcdxX".contains(symbol);
        let mut rows = self.lines.iter().rev().filter(|(kind, _)| matches!(kind, Kind::Row | Kind::Wide)).take(16);
        rows.any(|(_, line)| line.text.iter().filter(is_high).count() >= 2 && other_rows::width(line) >= 16)
    }

    pub fn ends_in_sukaku(&self) -> bool {
        self.lines.last().is_some_and(|(_, line)| marks::is_sukaku_row(&line.text))
    }

    pub fn push(&mut self, kind: Kind, line: Line, records: &mut Vec<Record>) {
        if kind == Kind::Empty
            && line.text.is_empty()
            && (self.is_one_closed_grid() || (self.lines.len() <= LONGEST_GRID && are_whole_other_sizes(&self.lines)))
        {
            return self.finish(records);
        }
        if self.changes_size_at(kind, &line) {
            self.finish(records);
        }
        self.rows += usize::from(!matches!(kind, Kind::Rule | Kind::Empty));
        self.lines.push((kind, line));
        if self.lines.len() >= LONGEST_BLOCK {
            let rest = self.lines.split_off(self.likeliest_boundary());
            self.finish(records);
            self.rows = rest.len();
            self.lines = rest;
        }
    }

    fn likeliest_boundary(&self) -> usize {
        let mut near_the_end = self.lines.len() - LONGEST_GRID..self.lines.len();
        if other_rows::read(&self.lines).is_some()
            && let Some(end) = near_the_end.rfind(|&end| are_whole_other_sizes(&self.lines[..end]))
        {
            return end;
        }
        let rows = self.rows();
        let later = rows.iter().enumerate().skip(rows.len() / 2 + 1);
        let regular = partition::has_period(&rows, 9);
        let cut =
            later.max_by_key(|&(count, row)| (regular && count % 90 == 0, row.parted, count % 90 == 0, count % 9 == 0));
        cut.map_or(self.lines.len(), |(_, row)| row.index)
    }

    /// Whether a row after an empty line is plainly of another size than a damaged grid before it.
    fn changes_size_at(&self, kind: Kind, line: &Line) -> bool {
        let is_short = kind.is_written() && self.lines.len() <= LONGEST_GRID;
        let Some(last) = is_short.then(|| self.lines.iter().rposition(|(kind, _)| kind.is_written())).flatten() else {
            return false;
        };
        let before = &self.lines[last].1;
        self.lines[last..].iter().any(|(kind, _)| *kind == Kind::Empty)
            && before.text.len() != line.text.len()
            && other_rows::width(before).abs_diff(other_rows::width(line)) > 1
            && other_rows::read(&self.lines).is_some()
    }

    /// Nine rows with no empty line among them, which an empty line ends. The next grid may then
    /// be in quite another form.
    fn is_one_closed_grid(&self) -> bool {
        if !(9..=10).contains(&self.rows) {
            return false;
        }
        let mut written = self.lines.iter().skip_while(|(kind, _)| *kind == Kind::Empty);
        // Simple Sudoku, whose frames have stars, may go on with the same puzzle's pencil marks.
        let may_go_on =
            written.clone().next().is_some_and(|(kind, line)| *kind == Kind::Rule && line.trimmed().starts_with(b"*-"));
        let titles = written.clone().take(1).filter(|(kind, _)| *kind == Kind::Wide).count();
        self.rows == 9 + titles
            && !may_go_on
            && written.all(|(kind, line)| *kind != Kind::Empty || !line.text.is_empty())
    }

    /// Whether all that is here reads as grids which no further line could change.
    pub fn holds_whole_grids(&self) -> bool {
        if self.rows == 1 {
            return self.ends_in_sukaku();
        }
        if self.rows < 3 || self.rows > 40 && !self.rows.is_multiple_of(9) {
            return false;
        }
        if let Some(records) = other_rows::read(&self.lines) {
            return records.iter().all(|record| record.puzzle().is_some());
        }
        let rows = self.rows();
        let awaits_tenth_row = rows.len() == 9 && (row::is_ruler(rows[0].line) || row::is_bare(rows[0].line));
        let closed = self.lines.last().is_some_and(|(kind, _)| *kind == Kind::Empty);
        let mut records = Vec::new();
        read_grids(&rows, &mut records);
        (closed || !awaits_tenth_row) && !records.is_empty() && records.iter().all(|record| record.puzzle().is_some())
    }

    /// Where sections end in a spacer, that is no stand-in for a row that one of them has lost.
    pub fn finish_at_title(&mut self, records: &mut Vec<Record>) {
        let ends_bare = self.lines.last().is_some_and(|(kind, line)| *kind == Kind::Row && row::is_bare(line));
        if ends_bare && self.had_spacer && self.rows == 9 {
            self.lines.pop();
        } else if self.rows > 0 {
            self.had_spacer = ends_bare && self.rows == 10;
        }
        self.finish(records);
    }

    pub fn finish(&mut self, records: &mut Vec<Record>) {
        if let Some(other_sizes) = other_rows::read(&self.lines) {
            records.extend(other_sizes);
        } else if self.rows > 0 {
            let (rows, known) = (self.rows(), records.len());
            // After a title that cuts a grid in two, an empty row is no stand-in for the lost ones.
            let follows_fragment = |row: &&Row<'_>| self.fragment_end.is_some_and(|end| row.line.number <= end + 3);
            let spacer = rows.first().filter(follows_fragment).is_some_and(|row| row::is_bare(row.line));
            read_grids(&rows[usize::from(spacer)..], records);
            join_marks_to_givens(records, known);
            let is_fragment = rows.len() < 9 && !rows.iter().all(|row| row::is_bare(row.line));
            self.fragment_end = rows.last().filter(|_| is_fragment).map(|row| row.line.number);
        }
        self.lines.clear();
        self.rows = 0;
    }

    /// Settles which lines are rows.
    fn rows(&self) -> Vec<Row<'_>> {
        let of_kind = |wanted: Kind| self.lines.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, line)| line);
        let uses = |mark: u8| of_kind(Kind::Row).any(|line| line.text.contains(&mark));
        let marks: Vec<u8> = [b'-', b'_', b'*'].into_iter().filter(|&mark| uses(mark)).collect();
        let written = || of_kind(Kind::Row).chain(of_kind(Kind::Short));
        let spaces_are_blanks = rows::spaces_are_blanks(written());
        let is_trimmed = spaces_are_blanks || rows::is_trimmed_sheet(written());
        let empty_lines_are_rows = is_trimmed && self.spans_nine_lines();
        let has_bars = of_kind(Kind::Row).filter(|line| row::has_bars(line)).count() >= 5;
        let (mut rows, mut parted, mut run) = (Vec::new(), 0, 0_usize);
        for (index, (kind, line)) in self.lines.iter().enumerate() {
            let is_between_grids = run.is_multiple_of(9) || run >= 8 || parted >= GAP;
            let parting = match *kind {
                Kind::Row
                    if row::is_ruler(line)
                        && (line.text.iter().any(|&c| is_letter(c)) || (has_bars && !row::has_bars(line))) =>
                {
                    TITLE
                }
                Kind::Marks(mark) if !marks.contains(&mark) => RULE,
                Kind::Short
                    if !is_trimmed && is_between_grids && !self.starts_run(index) && !other_rows::is_no_title(line) =>
                {
                    TITLE
                }
                Kind::Empty
                    if !(empty_lines_are_rows && (self.lines.len() == 9 || (1..9).contains(&rows.len()))
                        || (spaces_are_blanks && line.text.len() == 9)) =>
                {
                    GAP
                }
                Kind::Rule => RULE,
                Kind::Wide | Kind::Prose if !other_rows::is_no_title(line) && !self.is_among_its_like(index) => TITLE,
                _ => 0,
            };
            parted += parting;
            if parting == 0 {
                rows.push(Row { line, index, parted });
                (parted, run) = (0, run + 1);
            } else if parting == TITLE {
                run = 0;
            }
        }
        rows
    }

    /// Whether four or more lines of letters about here are equally long, as titles never are.
    fn is_among_its_like(&self, index: usize) -> bool {
        let near = &self.lines[index.saturating_sub(5)..self.lines.len().min(index + 6)];
        near.iter()
            .filter(|(kind, line)| *kind == Kind::Wide && line.text.len() == self.lines[index].1.text.len())
            .count()
            >= 4
    }

    /// Whether this and the next few lines are all short, and so no titles.
    fn starts_run(&self, index: usize) -> bool {
        let next = self.lines.get(index..index + 3).unwrap_or_default();
        !next.is_empty() && next.iter().all(|(kind, line)| *kind == Kind::Short && line.trimmed().contains(&b' '))
    }

    /// Whether the block, or the part from its first row to its last, is nine lines.
    fn spans_nine_lines(&self) -> bool {
        let is_written = |(kind, _): &(Kind, Line)| *kind != Kind::Empty;
        let span = self.lines.iter().position(is_written).zip(self.lines.iter().rposition(is_written));
        self.lines.len() == 9 || span.is_some_and(|(first, last)| last - first == 8)
    }
}

fn are_whole_other_sizes(lines: &[(Kind, Line)]) -> bool {
    other_rows::read(lines).is_some_and(|records| records.iter().all(|record| record.puzzle().is_some()))
}

fn read_grids(rows: &[Row<'_>], records: &mut Vec<Record>) {
    for grid in partition::grids(rows, 9, &without_padding) {
        read_grid(&grid, records);
    }
}

/// Among the records from `start` on, a grid followed by its own pencil marks is one puzzle.
fn join_marks_to_givens(records: &mut Vec<Record>, start: usize) {
    for index in (start + 1..records.len()).rev() {
        let grids = records[index - 1].puzzle().zip(records[index].puzzle());
        let extends =
            |(givens, marks): (&Grid, &Grid)| givens.givens().all(|cell| marks.values()[cell] == givens.values()[cell]);
        if grids.filter(|(givens, marks)| marks.has_marks() && !givens.has_marks()).is_some_and(extends) {
            records[index].line = records[index - 1].line;
            records.remove(index - 1);
        }
    }
}

/// Leaves out rulers, table headers and empty sheet rows, where the count shows them to be extra.
fn without_padding<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let is_bare = |row: &Row<'_>| row::is_bare(row.line);
    if rows.len() != 9 && rows.iter().all(is_bare) {
        return Vec::new();
    }
    let is_ruler = |row: &Row<'_>| row::is_ruler(row.line);
    let every_tenth =
        |first: usize, is_extra: &dyn Fn(&Row<'_>) -> bool| rows.iter().skip(first).step_by(10).all(is_extra);
    let without =
        |first: usize| rows.iter().enumerate().filter(|(index, _)| index % 10 != first).map(|(_, row)| *row).collect();
    let is_table_header = rows.len() == 10 && is_bare(&rows[0]) && rows[1].parted > rows[2].parted;
    if rows.len().is_multiple_of(10) && (every_tenth(0, &is_ruler) || is_table_header) {
        return without(0);
    }
    if (rows.len() > 10 && rows.len() % 10 == 9 && every_tenth(9, &is_bare)) || (rows.len() == 10 && is_ruler(&rows[9]))
    {
        return without(9);
    }
    if rows.len() == 9 && is_ruler(&rows[0]) && rows[1].parted > rows[2].parted && !row::has_bars(rows[0].line) {
        return rows[1..].to_vec();
    }
    if rows.len() == 11 && is_ruler(&rows[0]) && is_ruler(&rows[10]) {
        return rows[1..10].to_vec();
    }
    // Only where one window of nine rows holds all that is written.
    let written = rows.iter().position(|row| !is_bare(row)).zip(rows.iter().rposition(|row| !is_bare(row)));
    match written {
        Some((first, last)) if rows.len() > 9 && last - first == 8 => rows[first..=last].to_vec(),
        Some((first, last)) if rows.len() > 10 && last - first == 9 && is_ruler(&rows[first]) => {
            rows[first + 1..=last].to_vec()
        }
        Some((0, last)) if rows.len() > 9 && last < 9 => rows[..9].to_vec(),
        Some((first, last)) if rows.len() > 9 && last + 1 == rows.len() && last - first < 9 => {
            rows[last - 8..].to_vec()
        }
        _ => rows.to_vec(),
    }
}

fn read_grid(rows: &[Row<'_>], records: &mut Vec<Record>) {
    let lines: Vec<&Line> = rows.iter().map(|row| row.line).collect();
    let cells = |line: &Line| line.text.iter().filter(|&&character| sizes::is_symbol(character)).count();
    if let Ok(nine) = <[&Line; 9]>::try_from(&lines[..]) {
        records.push(Record::new(nine[0].number, true, marks::from_rows(nine).unwrap_or_else(|| rows::read(nine))));
    } else if let Some(first) = lines.first().filter(|first| marks::is_sukaku_row(&first.text)) {
        let cause = format!("the pencil marks starting here have {} rows, 9 needed", lines.len());
        let read = if lines.len() == 1 { field::read(first, 0..first.text.len()) } else { Err(first.error(0, cause)) };
        records.push(Record::new(first.number, false, read));
    } else if lines.len() == 1
        || lines.iter().all(|line| cells(line) > 12 && !line.text.contains(&b',') && !marks::is_row(&line.text))
    {
        for line in lines {
            let cause = format!(
                "a line needs 81 cells and a grid 9 rows of 9, but this has {}{}",
                cells(line),
                sizes::advice(cells(line))
            );
            records.push(Record::unreadable(line.error(line.text.len(), cause)));
        }
    } else if let Some(first) = lines.first() {
        let hint = if lines.iter().any(|line| row::is_bare(line)) {
            "; remove the empty rows that are not part of it"
        } else {
            ""
        };
        let hint = if lines.len() > 9 { hint } else { "" };
        let cause = format!("the grid starting here has {} rows, 9 needed{hint}", lines.len());
        records.push(Record::new(first.number, true, Err(first.error(first.indent(), cause))));
    }
}
