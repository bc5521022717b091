//! One way to read a table: which of its lines are rows, and what its grids then hold.

use std::ops::Range;

use super::block::{GAP, Item, RULE, parting};
use super::columns::{Columns, is_cell, is_ruler};
use super::rows::{CLASH, Cost, FLAWED, Part, Row, SKIP_EMPTY, SKIP_HEADING};
use super::ruling::{Ruling, Table, Token};
use super::strays;
use crate::grid::{Grid, Shape};
use crate::read::cells::{self, EMPTY, Flaw, TEXT};
use crate::read::context::Context;
use crate::read::error::ReadError;
use crate::read::hints::Hints;
use crate::read::line::{Class, Line, is_bar};
use crate::read::marks;
use crate::read::record::Record;
use crate::read::titles::{Kind, is_next, is_packed_date};

pub struct Reading<'a> {
    pub items: &'a [Item<'a>],
    pub table: &'a Table,
    pub columns: Columns,
    pub rows: Vec<Row>,
    hints: Hints,
    /// Empty rows of a sheet have been left out.
    is_closed_up: bool,
}

enum Fault {
    /// This row has too few or too many cells.
    Width(usize),
    Cells(Flaw),
    /// It is more likely a damaged 9x9 grid.
    Size,
    /// This row's label belongs to another place.
    Order(usize),
    /// This cell has a blank mark, where spaces are the blanks.
    SecondBlank(usize),
    /// At this row and column, punctuation may stand in place of a digit.
    Stray(usize, usize),
}

impl<'a> Reading<'a> {
    /// `empty_rows` are the lines among which an empty one is a row of blanks.
    pub fn new(
        items: &'a [Item<'a>],
        table: &'a Table,
        columns: Columns,
        empty_rows: Range<usize>,
        hints: Hints,
    ) -> Self {
        let mut reading =
            Self { items, table, columns, rows: Vec::with_capacity(items.len()), hints, is_closed_up: false };
        let mut parted = 0;
        for item in 0..items.len() {
            match reading.role(item, empty_rows.contains(&item)) {
                Ok(skip) => {
                    let is_misfit = !table.is_trimmed() && table.row(item).len() != table.width;
                    reading.rows.push(Row { item, parted: std::mem::take(&mut parted), skip, is_misfit });
                }
                Err(Kind::Rule | Kind::Marks(_)) if is_markdown_rule(table, &items[item].line) => {}
                Err(kind) => parted = parting(parted, kind),
            }
        }
        // A number that stands under a grid, and above none, is no title.
        for row in 1..reading.rows.len() {
            let is_last = reading.rows.get(row + 1).is_none_or(|next| next.parted >= GAP);
            let is_number = || reading.tokens(row).iter().filter(|token| is_cell(token)).count() == 1;
            if is_last && reading.rows[row].parted == 0 && reading.rows[row].skip == Some(SKIP_HEADING) && is_number() {
                reading.rows[row].skip = None;
            }
        }
        reading
    }

    /// The same without a sheet's empty rows, if those among the others just part the bands of one grid.
    pub fn closed_up(&self) -> Option<Self> {
        let is_spacer = |row: &Row| row.skip == Some(SKIP_EMPTY);
        let first = self.rows.iter().position(|row| row.skip.is_none())?;
        let bands: Vec<&[Row]> =
            self.rows[first..].split(is_spacer).filter(|band| !band.is_empty()).collect::<Vec<_>>();
        let is_band = |band: &&[Row]| band.len() * bands.len() == self.columns.size && band.len() > 1;
        (bands.len() > 1 && bands.iter().all(is_band)).then(|| Self {
            rows: bands.concat(),
            is_closed_up: true,
            ..*self
        })
    }

    /// What skipping a row costs, if it may be skipped; or what a line is that is no row.
    fn role(&self, item: usize, may_be_empty: bool) -> Result<Option<Cost>, Kind> {
        let (Item { line, kind }, row, table) = (&self.items[item], self.table.row(item), self.table);
        let others = || self.items.iter().filter(|item| item.is_written()).map(|item| &item.line);
        let misfit = if table.is_trimmed() {
            row.len().saturating_sub(table.width.max(self.columns.end()))
        } else {
            row.len().abs_diff(table.width)
        };
        let inside =
            || row.iter().enumerate().filter(|&(column, _)| self.columns.covers(column)).map(|(_, token)| token);
        let is_bare = || inside().all(|token| token.code == EMPTY) && !row.iter().any(is_cell);
        let is_start_of_row = || is_broken_off(line) && row.len() < self.columns.end() && row[0].code.is_ascii_digit();
        let is_ruled_off = |item: usize| {
            self.items.get(item + 1).is_some_and(|below| !below.is_written() && is_markdown_rule(table, &below.line))
        };
        let is_header = || is_ruled_off(item) && !is_ruled_off(item + 2);
        match *kind {
            Kind::Empty if table.ruling == Ruling::Columns(b' ') && line.text.len() == 9 => Ok(Some(SKIP_EMPTY)),
            Kind::Empty if may_be_empty => Ok(Some(SKIP_EMPTY)),
            Kind::Marks(mark @ (b'-' | b'_' | b'*'))
                if misfit == 0
                    && row.iter().all(|token| token.code != TEXT)
                    && others().any(|other| other.text.contains(&mark)) =>
            {
                Ok(None)
            }
            Kind::Marks(b'.' | b'x' | b'X' | b'?') if misfit <= 2 => Ok(None),
            Kind::Row | Kind::Heading if row.is_empty() => Err(Kind::Rule),
            // A piece of a row that was broken in two.
            Kind::Row if table.is_trimmed() && is_bare() && row.len() < self.columns.end() => Ok(None),
            Kind::Rule if table.is_trimmed() && line.trimmed().iter().all(|mark| b",;".contains(mark)) => Ok(None),
            Kind::Heading if table.is_trimmed() && is_start_of_row() => Ok(None),
            Kind::Row | Kind::Heading if is_bare() => Ok(Some(if is_header() { SKIP_HEADING } else { SKIP_EMPTY })),
            Kind::Row | Kind::Heading if is_ruler(row) || is_named_ruler(line) => {
                let has_bars = |line: &Line<'_>| line.counts.get(Class::Bar) > 0;
                let is_unframed =
                    !has_bars(line) && others().filter(|other| has_bars(other)).count() * 2 > others().count();
                if misfit > 0 || is_unframed || !is_ruler(row) { Err(Kind::Empty) } else { Ok(Some(SKIP_HEADING)) }
            }
            Kind::Heading if table.has_margins() => {
                let is_cell_here = |(column, token): (usize, &Token)| {
                    if self.columns.covers(column) {
                        token.code != TEXT && cells::usual_value(token.code) <= Some(self.columns.size.max(9))
                    } else {
                        !is_cell(token)
                    }
                };
                let fits = row.iter().enumerate().all(is_cell_here) && (misfit == 0 || row.len() > 3);
                // A wrong cell right under a row is in one more row, unless it stands alone where titles do.
                let is_below_row =
                    item > 0 && self.items[item - 1].kind == Kind::Row && table.row(item - 1).iter().any(is_cell);
                let is_typo = is_below_row
                    && (line.counts.letters() == 0 && row[0].code == EMPTY
                        || misfit == 0 && row.iter().filter(|token| is_cell(token)).count() >= 2);
                if fits || is_typo { Ok(fits.then_some(SKIP_HEADING)) } else { Err(Kind::Title) }
            }
            Kind::Heading if table.is_trimmed() => {
                Ok((line.indent() == 0 && line.counts.get(Class::Space) == 0).then_some(SKIP_HEADING))
            }
            Kind::Heading if misfit > 1 || (misfit == 1 && (row.len() <= 4 || is_packed_date(line))) => {
                Err(Kind::Title)
            }
            Kind::Heading => {
                let is_word = line.counts.get(Class::Digit) + line.counts.blanks() == 0 && !is_full_row(row);
                Ok(is_word.then_some(SKIP_HEADING))
            }
            Kind::Row => Ok(None),
            kind => Err(kind),
        }
    }

    /// Whether its symbols fall short of its size, as those of a smaller grid within margins do.
    pub fn is_too_large(&self) -> bool {
        let (size, highest) = (self.columns.size, self.values().max().unwrap_or(0));
        size != 9 && highest + usize::from(self.columns.is_exactly(self.table.width)) < size
    }

    /// Whether it makes grids of another size out of a 9x9 grid's digits, by adding margins or cutting it up.
    pub fn is_far_fetched(&self) -> bool {
        let size = self.columns.size;
        if size == 9 || self.hints.expects(size) || self.columns.is_exactly(self.table.width) {
            return false;
        }
        let too_high = self.values().filter(|&value| value > size).count();
        too_high * 4 > self.values().count() || (size > 9 && self.values().all(|value| value <= 9))
    }

    /// Those of the cells that are not blank.
    fn values(&self) -> impl Iterator<Item = usize> {
        let tokens = (0..self.rows.len()).filter(|&row| self.rows[row].skip.is_none()).flat_map(|row| self.tokens(row));
        tokens.filter_map(|token| cells::usual_value(token.code)).filter(|&value| value > 0)
    }

    /// Whether a grid's first row numbers the columns, and stands in for a row that is lost.
    pub fn starts_with_ruler(&self, start: usize) -> bool {
        is_ruler(self.tokens(start))
            && self.firsts(start).any(|first| {
                self.read(start, first).is_ok_and(|(grid, _)| has_foreign_top(&grid, self.hints.houses_of(&grid)))
            })
    }

    fn has_clash(&self, grid: &Grid) -> bool {
        self.hints.houses_of(grid).has_clash(grid.values())
    }

    pub fn line(&self, row: usize) -> &'a Line<'a> {
        &self.items[self.rows[row].item].line
    }

    pub fn tokens(&self, row: usize) -> &'a [Token] {
        self.table.row(self.rows[row].item)
    }

    /// Whether a row has its cells and no others. A note may stand beside them.
    fn is_whole(&self, row: usize) -> bool {
        let (tokens, end, width) = (self.tokens(row), self.columns.end(), self.table.width);
        if tokens.len() == width && self.columns.is_exactly(width) && !self.table.is_trimmed() {
            return true;
        }
        let has_no_strays =
            tokens.iter().enumerate().all(|(column, token)| self.columns.covers(column) || !is_cell(token));
        let has_note = || tokens[end..].iter().any(|token| token.code == TEXT);
        // List rows have a comma after them, except perhaps the last.
        let lacks_last_comma = || tokens.len() == end && tokens[end - 1].code != EMPTY && row + 1 == self.rows.len();
        let is_long_enough = if self.table.is_trimmed() {
            let has_last_cell_below = || self.rows.get(row + 1).is_some_and(|_| self.tokens(row + 1).len() == 1);
            !is_broken_off(self.line(row)) || (tokens.len() >= end && !has_last_cell_below())
        } else {
            tokens.len() >= end && (tokens.len() == width || has_note() || lacks_last_comma())
        };
        has_no_strays && is_long_enough && (self.table.has_margins() || tokens.len() <= end)
    }

    /// The cells of the grid that starts at a row and a column, each with its row.
    pub fn cells(&self, start: usize, first: usize) -> impl Iterator<Item = (usize, Option<Token>)> + Clone {
        let size = self.columns.size;
        (start..start + size)
            .flat_map(move |row| (first..first + size).map(move |column| (row, self.tokens(row).get(column).copied())))
    }

    fn text(&self, (row, token): (usize, Option<Token>)) -> &'a [u8] {
        &self.line(row).text[token.map_or(0..0, Token::columns)]
    }

    /// The grid, and the entries among its cells.
    fn read(&self, start: usize, first: usize) -> Result<(Grid, Vec<u8>), Fault> {
        let size = self.columns.size;
        let mut codes = Vec::with_capacity(size * size);
        for row in start..start + size {
            if !self.is_whole(row) {
                return Err(Fault::Width(row));
            }
            codes.extend(self.tokens(row).iter().skip(first).take(size).map(|token| token.code));
            codes.resize((row + 1 - start) * size, EMPTY);
        }
        if let Some(row) = self.misplaced_row(start) {
            return Err(Fault::Order(row));
        }
        let is_written_blank = |token: Token| !token.columns().is_empty() && cells::usual_value(token.code) == Some(0);
        if self.table.ruling == Ruling::Columns(b' ')
            && let Some(cell) = self.cells(start, first).position(|(_, token)| token.is_some_and(is_written_blank))
        {
            return Err(Fault::SecondBlank(cell));
        }
        let own = |row: usize| {
            let tokens = self.tokens(row);
            (self.line(row), &tokens[first.min(tokens.len())..tokens.len().min(first + size)])
        };
        if let Some((row, column)) = strays::find(&(start..start + size).map(own).collect::<Vec<_>>()) {
            return Err(Fault::Stray(start + row, column));
        }
        let is_numbered = || {
            let side: Vec<Token> =
                (start + 1..start + size).filter_map(|row| self.tokens(row).first().copied()).collect::<Vec<_>>();
            is_ruler(self.tokens(start)) || is_ruler(&side)
        };
        let may_be_classic = |grid: &Grid| match size {
            8 | 10 if is_numbered() && self.has_clash(grid) => true,
            // A variant may well have an empty edge, and its regions need not be boxes.
            8 | 10 if self.hints.has_rules && self.columns.is_exactly(self.table.width) => false,
            8 | 10 => !cells::is_unlike_classic(grid),
            _ => size > 9 && self.table.has_margins() && !cells::is_unlike_classic(grid),
        };
        match cells::read(&codes, self.drawn_shape(start, first), &self.hints) {
            Ok(grid) if !self.hints.expects(size) && may_be_classic(&grid) => Err(Fault::Size),
            Ok(grid) => Ok((grid, Vec::new())),
            Err(flaw) => {
                marks::from_groups(self.cells(start, first).map(|cell| self.text(cell))).ok_or(Fault::Cells(flaw))
            }
        }
    }

    /// The first row that is out of place, if a grid's labels count up in another order than they stand in.
    fn misplaced_row(&self, start: usize) -> Option<usize> {
        let label = |row: &Row| *self.table.labels.get(row.item)?;
        let labels: Vec<u8> = self.rows[start..start + self.columns.size].iter().map(label).collect::<Option<_>>()?;
        let mut sorted = labels.clone();
        sorted.sort_unstable();
        let misplaced = labels.iter().zip(&sorted).position(|(label, due)| label != due)?;
        sorted.is_sorted_by(|&before, &label| is_next(before, label)).then_some(start + misplaced)
    }

    /// The first bar or wider gap gives the width of a box, or else the first rule its height.
    fn drawn_shape(&self, start: usize, first: usize) -> Option<Shape> {
        let size = self.columns.size;
        if size == 9 {
            return None;
        }
        let (tokens, text) = (self.tokens(start).get(first..first + size).unwrap_or_default(), &self.line(start).text);
        let between = |index: usize| &text[tokens[index - 1].columns().end..tokens[index].columns().start];
        let bars = |index: usize| between(index).iter().filter(|&&character| is_bar(character)).count();
        let is_unspaced = self.table.ruling == Ruling::Characters;
        let is_border = |&index: &usize| {
            bars(index) > bars(1) || (is_unspaced && between(1).is_empty() && !between(index).is_empty())
        };
        let by_width = (2..tokens.len()).find(is_border).and_then(|width| Shape::new(size / width, width));
        let parted = |row: usize| {
            let between = &self.items[self.rows[start + row - 1].item..self.rows[start + row].item];
            let comments = between.iter().filter(|item| item.kind == Kind::Comment).count();
            self.rows[start + row].parted.saturating_sub(RULE * comments)
        };
        let height = (2..size)
            .find(|&row| parted(row) > parted(1))
            .filter(|&height| (height..size).step_by(height).all(|row| parted(row) == parted(height)));
        by_width
            .into_iter()
            .chain(height.and_then(|height| Shape::new(height, size / height)))
            .find(|shape| shape.size() == size)
    }

    fn is_unwritten(&self, start: usize, first: usize) -> bool {
        self.cells(start, first).all(|(_, token)| token.is_none_or(|token| token.code == EMPTY))
    }

    /// The first columns of the grids that start at a row. Beside others, an unwritten one is none.
    pub fn firsts(&self, start: usize) -> impl Iterator<Item = usize> {
        let is_alone = self.columns.starts().count() == 1
            && (self.rows.len() == self.columns.size || !self.table.has_margins() && !self.table.is_trimmed());
        self.columns.starts().filter(move |&first| is_alone || !self.is_unwritten(start, first))
    }

    pub fn cost_of_cells(&self, start: usize) -> Option<Cost> {
        let is_empty_line = |row: usize| self.line(row).text.is_empty();
        let is_whole_block = self.rows.len() == self.columns.size;
        if !is_whole_block && (is_empty_line(start) || is_empty_line(start + self.columns.size - 1)) {
            return None;
        }
        let rows = &self.rows[start..start + self.columns.size];
        let is_margin = |half: &[Row]| half.iter().all(|row| row.skip == Some(SKIP_EMPTY));
        let is_half_margin = !is_whole_block && rows.chunks_exact(rows.len() / 2).any(is_margin);
        let cost = |first: usize| match self.read(start, first) {
            Ok((grid, _)) if self.is_closed_up && self.has_clash(&grid) => FLAWED,
            Ok((grid, _)) if is_half_margin || self.has_clash(&grid) => CLASH,
            Ok(_) => 0,
            Err(_) => FLAWED,
        };
        self.firsts(start).map(cost).max()
    }

    pub fn rows_of(&self, part: &Part) -> Range<usize> {
        match *part {
            Part::Grid(start) | Part::Unsure(start) => start..start + self.columns.size,
            Part::Damaged(ref rows) => rows.clone(),
        }
    }

    pub fn records(&self, cx: &Context<'_>, part: &Part, records: &mut Vec<Record>) {
        let (rows, size) = (self.rows_of(part), self.columns.size);
        let top = self.line(rows.start);
        let refusal = |cause: String| Record::unreadable(cx.error(top.offset(top.indent()), cause));
        let name = if size == 9 { "grid".to_owned() } else { format!("{size}x{size} grid") };
        let ends_in_spacer = rows.len() == size && self.rows[rows.end - 1].skip == Some(SKIP_EMPTY);
        // A few long rows do not make a damaged grid two.
        let is_there = |&(index, first): &(usize, usize)| {
            index == 0 || rows.clone().filter(|&row| self.tokens(row).len() > first).count() * 2 >= size
        };
        let grids = || self.columns.starts().enumerate().filter(is_there);
        match part {
            Part::Grid(start) => records.extend(self.firsts(*start).map(|first| self.record(cx, *start, first))),
            Part::Damaged(_) if rows.len() != size || ends_in_spacer => {
                let count = rows.len() - usize::from(ends_in_spacer);
                let has_spacers = rows.len() > size && rows.clone().any(|row| self.rows[row].skip == Some(SKIP_EMPTY));
                let advice = if has_spacers { "; remove the empty rows that are not part of it" } else { "" };
                let noun = if count == 1 { "row" } else { "rows" };
                let cause = format!("the {name} starting here has {count} {noun}, {size} needed{advice}");
                records.extend(grids().map(|_| refusal(cause.clone())));
            }
            Part::Damaged(_) if self.starts_with_ruler(rows.start) => {
                let cause = format!("the {name} under these column numbers has {} rows, {size} needed", size - 1);
                records.extend(grids().map(|_| refusal(cause.clone())));
            }
            _ => {
                let is_split = self.rows[rows.clone()].iter().skip(1).any(|row| row.parted >= GAP);
                let cause = if is_split {
                    "is broken up by other lines"
                } else {
                    "may have rows of the grid or the sheet beside it"
                };
                records.extend(grids().map(|_| refusal(format!("the {name} starting here {cause}"))));
            }
        }
    }

    fn record(&self, cx: &Context<'_>, start: usize, first: usize) -> Record {
        let (grid, entries) = match self.read(start, first) {
            Ok((grid, entries)) => (Ok(grid), entries),
            Err(fault) => (Err(self.error(cx, start, first, &fault)), Vec::new()),
        };
        let mut record = cx.record(self.line(start).span.start, grid);
        if !entries.is_empty() {
            record.set_entries(&entries);
        }
        record
    }

    fn error(&self, cx: &Context<'_>, start: usize, first: usize, fault: &Fault) -> ReadError {
        let size = self.columns.size;
        match fault {
            Fault::Width(row) => {
                let (line, tokens) = (self.line(*row), self.tokens(*row));
                let needed = if self.table.has_margins() && self.table.width >= self.columns.end() {
                    self.table.width
                } else {
                    self.columns.end()
                };
                let is_stray = |&(column, token): &(usize, &Token)| {
                    column >= needed || (is_cell(token) && !self.columns.covers(column))
                };
                let column = tokens
                    .iter()
                    .enumerate()
                    .find(is_stray)
                    .map_or(line.text.trim_ascii_end().len(), |(_, token)| token.columns().start);
                let cause = match tokens.len() {
                    found if found == needed => "this cell is outside the columns of the grid".to_owned(),
                    found => cells::uneven_row(found, needed),
                };
                cx.error(line.offset(column), cause)
            }
            Fault::Cells(flaw) => {
                let (row, token) = self.cells(start, first).nth(flaw.cell()).unwrap_or((start, None));
                let (line, columns) = (self.line(row), token.map_or(0..0, Token::columns));
                let indent = line.text[columns.clone()].iter().take_while(|&&space| space == b' ').count();
                cx.error(line.offset(columns.start + indent), flaw.cause(line.written(columns), flaw.cell() % size))
            }
            Fault::Order(row) => {
                let line = self.line(*row);
                cx.error(line.span.start, "this row's label is out of order; sort the rows, or remove the labels")
            }
            Fault::SecondBlank(cell) => {
                let cause = "spaces are the blanks of this grid; write all of its blanks the same way";
                cx.error(self.line(start + cell / size).offset(cell % size), cause)
            }
            &Fault::Stray(row, column) => {
                let mark = String::from_utf8_lossy(self.line(row).written(column..column + 1));
                cx.error(
                    self.line(row).offset(column),
                    format!("'{mark}' is astray, and may stand in place of a digit"),
                )
            }
            Fault::Size => {
                let cause = format!(
                    "the grid starting here has {size} rows of {size}, 9 of 9 needed{}",
                    cells::advice(size * size)
                );
                cx.error(self.line(start).span.start, cause)
            }
        }
    }
}

/// Whether it clashes more than a typo would, and not at all with a blank row in some band instead of its first.
fn has_foreign_top(grid: &Grid, shape: Shape) -> bool {
    let (values, size) = (grid.values(), grid.shape().size());
    let is_typo = |cell: usize| !shape.has_clash(&[&values[..cell], &[0], &values[cell + 1..]].concat());
    let is_lost = |row: usize| {
        let (above, below) = values[size..].split_at(row * size);
        !shape.has_clash(&[above, &vec![0; size], below].concat())
    };
    (0..size).step_by(shape.box_height()).any(is_lost) && !grid.givens().any(is_typo)
}

/// What drops empty fields leaves none at the end, so there a row that has one was broken in two.
fn is_broken_off(line: &Line<'_>) -> bool {
    line.trimmed().last().is_some_and(|last| b",;".contains(last))
}

/// It stands under a table's first row, and parts nothing.
fn is_markdown_rule(table: &Table, line: &Line<'_>) -> bool {
    matches!(table.ruling, Ruling::Walls { .. })
        && line.counts.get(Class::Bar) + 1 >= table.width
        && line.text.iter().all(|character| b"|:- ".contains(character))
}

/// Such as `c1 c2 c3`, or a ruler under a word: it numbers the columns and has letters too.
fn is_named_ruler(line: &Line<'_>) -> bool {
    let digits = || line.text.iter().copied().filter(u8::is_ascii_digit);
    line.counts.letters() >= 2
        && line.counts.blanks() == 0
        && line.counts.letters() >= line.counts.get(Class::Digit)
        && line.text.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1] == b'1')
        && line.text.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1] == b'2')
        && (digits().eq(b'1'..=b'9') || digits().eq(b'0'..=b'8'))
}

/// Whether it has each letter of its width once, as a word hardly does.
fn is_full_row(row: &[Token]) -> bool {
    (1..=row.len()).all(|value| row.iter().any(|token| cells::least_size(token.code) == value))
}
