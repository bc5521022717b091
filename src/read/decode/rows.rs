//! A block of rows in plain text, as a table.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use super::choice::{self, Finding};
use super::context::Context;
use super::table::{self, Table, TableSource};
use super::{bars, cells, line, marks};
use crate::grid::Shape;
use crate::read::error::ReadError;
use crate::read::frame::frames::{BlockExtent, Line, LineKind};
use crate::read::layout::Hints;
use crate::read::record::{Doubt, Record};
use crate::read::rules::titles;
use crate::read::syntax::characters::{self, BAR, BLANK, COMMA, Classes, DIGIT, NUMERAL, SPACE, SPACING, is};
use crate::read::syntax::tokens::{self, CellSpacing, EMPTY, FEWEST_CELLS, TEXT};

const IRREGULAR_WALLS: &str =
    "the walls of this grid are not those of boxes; write its `regions:` above it, or use `rules=none`";

const NO_GRID: &str = "the rows that start here make no grid; a row or a bar may be lost";

const OUT_OF_STEP: &str =
    "these grids clash, so a row before them may be lost or doubled; put an empty line between grids";

/// A row of the table, and the line that it is.
#[derive(Clone, Copy)]
struct TextRow<'a> {
    /// Nothing for an empty line that the input leaves out of its frame.
    line: Option<&'a Line>,
    number: u64,
    style: CellSpacing,
    /// The empty cells before its first.
    indent: usize,
    /// Its own number of cells, if that is wrong.
    wrong_width: Option<usize>,
}

struct BlockOfRows<'a, 'b> {
    cx: &'a Context<'b>,
    lines: &'a [Line],
    rows: SmallVec<[TextRow<'a>; 10]>,
    width: usize,
    /// Where spaces are blanks, the columns of each cell.
    places: Vec<Range<usize>>,
}

fn is_row(line: &Line) -> bool {
    !matches!(line.kind, LineKind::Empty | LineKind::Border | LineKind::Comment)
}

/// Adds the grids of a block.
pub fn read(cx: &Context<'_>, lines: &[Line], extent: BlockExtent, hints: &Hints, found: &mut Vec<Finding>) {
    let row = |line| TextRow { line: Some(line), number: line.number, style: line.style, indent: 0, wrong_width: None };
    let rows: SmallVec<_> = lines.iter().filter(|line| is_row(line)).map(row).collect();
    let mut block = BlockOfRows { cx, lines, rows, width: 0, places: Vec::new() };
    let (first, classes) = (found.len(), block.written().fold(0, |all, line| all | line.profile.classes));
    if block.is_one_line_of_cells(hints) {
        return line::read(cx, cx.raw(&lines[0]), hints, false, found);
    } else if block.written().filter(|line| line.kind == LineKind::SukakuRow).count() * 2 > block.rows.len() {
        return block.read_sukaku(hints, found);
    }
    let is_few_blanks = classes & (characters::SYMBOL & !BLANK) == 0 && block.rows.len() < 4;
    if is_few_blanks || cx.is_in_code && block.is_of_statements() {
        return;
    }

    table::read(block.table(classes, extent), &block, hints, found);
    let is_drawn_row = |line: &&Line| line.profile.bars >= 2 && line.profile.symbols == line.profile.words;
    if cx.is_in_code {
        choice::keep_puzzles_of_code(found, first);
    } else if block.rows.len() < 3 && block.written().all(|line| line.is_literal) {
        // One or two lists are some other data, and no grid that has lost its rows.
        found.truncate(first);
    } else if found.len() == first && block.written().filter(is_drawn_row).count() >= 3 {
        found.push(Finding::sure(cx.refusal(cx.raw(&lines[0]), NO_GRID)));
    } else if extent == BlockExtent::Cut || block.is_parted_unevenly() {
        block.refuse_if_out_of_step(hints, found, first);
    }
    block.heed_signs_of_variant(classes, hints, &mut found[first..]);
}

impl<'a> BlockOfRows<'a, '_> {
    fn written(&self) -> impl Iterator<Item = &'a Line> + Clone {
        self.rows.iter().filter_map(|row| row.line)
    }

    /// Whether it has one row, which is long enough for a whole puzzle.
    fn is_one_line_of_cells(&self, hints: &Hints) -> bool {
        let line = &self.lines[0];
        let is_wider_than_any_row = line.width > FEWEST_CELLS + 10 && !matches!(line.style, CellSpacing::Fields(_));
        self.rows.len() == 1 && (is_wider_than_any_row || hints.has_rules && line.width >= FEWEST_CELLS)
    }

    /// A note beside a row may name a variant, and the walls between the cells may be those of a jigsaw.
    fn heed_signs_of_variant(&self, classes: Classes, hints: &Hints, found: &mut [Finding]) {
        let cx = self.cx;
        let has_note = |line: &&Line| line.edited.is_some() || line.profile.has(characters::LETTER);
        let is_named =
            !cx.is_in_code && self.written().filter(has_note).any(|line| titles::names_variant(cx.raw(line)));
        let is_jigsaw =
            classes & BAR != 0 && !hints.has_rules && !cx.layout.options.classic && self.has_irregular_walls();
        for Finding { record, .. } in found {
            record.add_doubt(is_named.then_some(Doubt::UnlessRuled(titles::NAMES_VARIANT)));
            if is_jigsaw && record.puzzle().is_some() {
                record.refuse(IRREGULAR_WALLS);
            }
        }
    }

    /// Whether its rows are calls with a few numbers among their arguments. Only whole rows of a grid make one.
    fn is_of_statements(&self) -> bool {
        let is_whole = |line: &Line| line.is_literal && line.width == self.rows.len() && line.width >= 9;
        self.written().any(|line| self.cx.raw(line).contains(&b'(')) && !self.written().all(is_whole)
    }

    /// The style and width that most rows have.
    fn commonest(&self) -> (CellSpacing, usize) {
        let kind = |line: &Line| (line.style, line.width);
        let count = |line: &&Line| self.written().take(32).filter(|other| kind(other) == kind(line)).count();
        let first = self.written().next().map(kind).unwrap_or_default();
        if self.written().all(|line| kind(line) == first) {
            return first;
        }
        let sheets = self.written().filter(|line| matches!(line.style, CellSpacing::Fields(_)));
        let is_sheet = sheets.clone().count() * 2 >= self.rows.len();
        let rank = |line: &&Line| (matches!(line.style, CellSpacing::Fields(_)) == is_sheet, count(line), line.width);
        self.written().take(32).max_by_key(rank).map_or(first, kind)
    }

    /// The table of a grid whose blanks are not written, so that a cell is known by where it stands in its line.
    fn table_by_position(
        &mut self,
        style: CellSpacing,
        width: usize,
        classes: Classes,
        extent: BlockExtent,
    ) -> Option<Table> {
        let has_gap = |line: &Line| self.cx.text(line).trim_ascii().windows(2).any(|pair| pair == b"  ");
        let is_whole_grids =
            self.rows.len().is_multiple_of(width.max(1)) || width >= 8 && width.abs_diff(self.rows.len()) <= 1;
        let is_full =
            self.written().all(|line| line.width == width) && (is_whole_grids || !self.written().any(has_gap));
        let has_bars = classes & BAR != 0;
        match style {
            CellSpacing::Fields(b',') if self.has_commas_for_blanks(classes) => Some(self.in_nine_columns()),
            CellSpacing::Fields(_) | CellSpacing::Bars => None,
            _ if characters::has_blanks(classes) || is_full && (width >= 8 || !has_bars) => None,
            _ if has_bars => self.between_bars(),
            _ if self.has_spaces_for_blanks() => {
                self.add_empty_lines(9, extent);
                Some(self.in_nine_columns())
            }
            _ => None,
        }
    }

    fn table(&mut self, classes: Classes, extent: BlockExtent) -> Table {
        let (style, width) = self.commonest();
        if let Some(table) = self.table_by_position(style, width, classes, extent) {
            return table;
        }
        let (has_blanks, is_even) = (characters::has_blanks(classes), self.written().all(|line| line.width == width));
        // Some programs leave off the empty fields at the end of a row.
        let ends_in_delimiter = |line: &Line| {
            line.profile.has(NUMERAL)
                && self.cx.text(line).last().is_some_and(|&last| style == CellSpacing::Fields(last))
        };
        let is_trimmed = matches!(style, CellSpacing::Fields(_))
            && !has_blanks
            && !is_even
            && !self.written().any(ends_in_delimiter);
        self.width = if is_trimmed { self.written().map(|line| line.width).max().unwrap_or(width) } else { width };
        if is_trimmed {
            self.add_empty_lines(self.width.max(self.rows.len() + 1).min(self.width.max(9)), extent);
        }
        let mut codes = Vec::with_capacity(self.rows.len() * self.width + 32);
        for index in 0..self.rows.len() {
            let start = codes.len();
            if let Some(line) = self.rows[index].line {
                let own = if line.width == self.width && !is_trimmed || style == CellSpacing::Bars {
                    line.style
                } else {
                    style
                };
                own.push_codes(self.cx.text(line), &line.profile, &mut codes);
                self.rows[index].style = own;
                if codes.len() - start != self.width && !is_trimmed {
                    self.fit(index, &mut codes, start, has_blanks);
                }
            }
            codes.resize(start + self.width, EMPTY);
        }
        let width = self.width;
        Table { codes, width, is_open: [is_trimmed && width < self.rows.len(), false], starts_at_corner: is_trimmed }
    }

    /// Deals with a row that is not as wide as the others, whose codes are those from `start` on.
    fn fit(&mut self, index: usize, codes: &mut Vec<u8>, start: usize, has_blanks: bool) {
        let (row, own, width) = (&mut self.rows[index], &codes[start..], self.width);
        let is_sheet = matches!(row.style, CellSpacing::Fields(_));
        let is_spare = own.len() > width
            && own[width..].iter().all(|&code| code == EMPTY)
            && (has_blanks || own.iter().all(|&code| code == EMPTY));
        let is_note = is_sheet && own.len() > width && own[width..].iter().find(|&&code| code != EMPTY) == Some(&TEXT);
        let starts_grid = index == 0 || codes[start.saturating_sub(width)..start].iter().all(|&code| code == EMPTY);
        let is_title =
            is_sheet && starts_grid && own.iter().filter(|&&code| code != EMPTY).count() <= 1 && own.len() < 3;
        // Where each row has a delimiter after it, the last may lack its own.
        let is_under_spare = codes[..start].last() == Some(&EMPTY);
        let lacks_spare = has_blanks && is_sheet && own.len() + 1 == width && is_under_spare;
        if tokens::is_ruler(own) && (1..=2).contains(&width.saturating_sub(own.len())) {
            row.indent = 1;
            codes.insert(start, EMPTY);
        } else if !(is_spare || is_note || is_title || lacks_spare) {
            row.wrong_width = Some(own.len());
        }
    }

    fn has_spaces_for_blanks(&self) -> bool {
        let texts = || self.written().map(|line| self.cx.text(line).trim_ascii_end());
        texts().all(|text| text.len() <= 9)
            && texts().filter(|text| text.contains(&b' ')).count() >= 2
            && self.rows.len() >= 6
    }

    fn has_commas_for_blanks(&self, classes: Classes) -> bool {
        classes == DIGIT | COMMA
            && self.written().all(|line| line.raw.len() == 9)
            && self.written().any(|line| line.profile.symbols > line.profile.words)
    }

    /// Takes empty lines for rows, where just that makes the grid whole.
    fn add_empty_lines(&mut self, size: usize, extent: BlockExtent) {
        let (first, last) = (self.rows[0].number, self.rows[self.rows.len() - 1].number);
        let kinds = || self.lines.iter().filter(|line| line.number < last).map(|line| line.kind);
        let numbers: Vec<u64> = match extent {
            _ if self.rows.len() >= size => return,
            BlockExtent::NineLines
                if size == 9 && self.lines.iter().all(|line| is_row(line) || line.kind == LineKind::Empty) =>
            {
                (1..=9).collect()
            }
            _ if self.rows.len() + kinds().filter(|&kind| kind == LineKind::Empty).count() != size => return,
            _ => self
                .lines
                .iter()
                .filter(|line| (first..=last).contains(&line.number) && (is_row(line) || line.kind == LineKind::Empty))
                .map(|line| line.number)
                .collect(),
        };
        let row = |number: u64| {
            self.rows.iter().copied().find(|row| row.number == number).unwrap_or(TextRow {
                line: None,
                number,
                ..self.rows[0]
            })
        };
        self.rows = numbers.into_iter().map(row).collect();
    }

    /// Each column is a cell.
    fn in_nine_columns(&mut self) -> Table {
        // A lone number above nine rows is their title.
        if self.rows.len() % 9 == 1 && self.rows[0].line.is_some_and(|line| line.kind == LineKind::TitleOrRow) {
            self.rows.remove(0);
        }
        (self.width, self.places) =
            (9, self.rows.iter().flat_map(|_| (0..9).map(|column| column..column + 1)).collect());
        let code = |cell: usize| match self.rows[cell / 9].line.and_then(|line| self.cx.text(line).get(cell % 9)) {
            None | Some(b' ') => EMPTY,
            Some(b',')
                if matches!(self.rows[0].style, CellSpacing::Fields(_))
                    || self.written().all(|line| !line.profile.has(SPACE)) =>
            {
                EMPTY
            }
            Some(&code) => {
                if is(code, SPACING) {
                    TEXT
                } else {
                    code
                }
            }
        };
        Table {
            codes: (0..self.places.len()).map(code).collect(),
            width: 9,
            is_open: [false; 2],
            starts_at_corner: false,
        }
    }

    /// A cell is known by its place between two bars. Nothing unless all rows agree on those places.
    fn between_bars(&mut self) -> Option<Table> {
        let rows: SmallVec<[TextRow<'a>; 10]> =
            self.rows.iter().copied().filter(|row| row.line.is_some_and(|line| line.profile.has(BAR))).collect();
        let texts: Vec<&[u8]> = rows.iter().filter_map(|row| Some(self.cx.text(row.line?))).collect();
        let (size, places) = bars::places(&texts).filter(|_| rows.len() + 2 >= self.rows.len())?;
        let code = |(cell, place): (usize, &Range<usize>)| tokens::code(&texts[cell / size][place.clone()]);
        let codes = places.iter().enumerate().map(code).collect();
        (self.rows, self.places, self.width) = (rows, places, size);
        Some(Table { codes, width: size, is_open: [false; 2], starts_at_corner: false })
    }

    /// The columns of a cell in its line's text.
    fn columns(&self, row: usize, column: usize) -> Option<(&'a Line, Range<usize>)> {
        let TextRow { line, style, indent, .. } = *self.rows.get(row)?;
        let text = self.cx.text(line?);
        let columns = match self.places.is_empty() {
            true => style.cells(text).nth(column.checked_sub(indent)?)?,
            false => self.places.get(row * self.width + column)?.clone(),
        };
        Some((line?, columns.start.min(text.len())..columns.end.min(text.len())))
    }

    /// Whether several rows have another number of bars than most do.
    fn has_irregular_walls(&self) -> bool {
        let bars = || self.written().map(|line| line.profile.bars).filter(|&bars| bars > 0);
        let first = bars().next();
        let most_alike =
            || bars().take(32).map(|own| bars().take(32).filter(|&other| other == own).count()).max().unwrap_or(0);
        bars().any(|own| Some(own) != first) && most_alike() + 3 <= bars().take(32).count()
    }

    /// Whether its paragraphs differ in length, as the bands of one grid would not.
    fn is_parted_unevenly(&self) -> bool {
        let is_uneven = |is_gap: fn(&Line) -> bool, shortest: usize| {
            let rows = |paragraph: &[Line]| paragraph.iter().filter(|line| is_row(line)).count();
            let mut lengths = self.lines.split(is_gap).map(rows).filter(|&length| length >= shortest);
            lengths.next().is_some_and(|first| lengths.any(|other| other.abs_diff(first) > 1))
        };
        // A ruler, or the first row in Markdown, has a border of its own. An empty line may be an empty row.
        self.lines.len() > self.rows.len()
            && (is_uneven(|line| !is_row(line), 2) || is_uneven(|line| line.kind == LineKind::Empty, 1))
    }

    /// With nothing between grids, only clashes show that the rows have gone out of step.
    fn refuse_if_out_of_step(&self, hints: &Hints, found: &mut Vec<Finding>, first: usize) {
        let has_clash =
            |each: &&Finding| each.record.puzzle().is_none_or(|grid| hints.houses_of(grid).has_clash(grid.values()));
        if found[first..].iter().rev().take(6).filter(has_clash).count() >= (found.len() - first).clamp(1, 3) {
            found.truncate(first);
            found.push(Finding::sure(Record::unreadable(ReadError::on_line(self.rows[0].number, OUT_OF_STEP))));
        }
    }

    /// Sukaku in nine lines of 81 characters.
    fn read_sukaku(&self, hints: &Hints, found: &mut Vec<Finding>) {
        for rows in self.rows.chunks(if self.rows.len().is_multiple_of(9) { 9 } else { self.rows.len() }) {
            let lines = || rows.iter().filter_map(|row| row.line);
            let text: Vec<u8> =
                lines().flat_map(|line| self.cx.text(line)).copied().filter(|&byte| !is(byte, SPACING)).collect();
            let at = lines()
                .find(|line| line.kind != LineKind::SukakuRow)
                .or(lines().next())
                .map_or(&[][..], |line| self.cx.raw(line));
            let cause = match rows.len() {
                9 => "this row of pencil marks needs each digit in its place, or a blank".to_owned(),
                count => format!("the pencil marks starting here have {count} rows, 9 needed"),
            };
            let read = marks::in_place(&text, hints)
                .and_then(Result::ok)
                .filter(|_| rows.len() == 9)
                .ok_or_else(|| self.cx.error(at, cause));
            found.push(Finding::sure(Record { spans_lines: true, ..Record::new(rows[0].number, read) }));
        }
    }
}

impl TableSource for BlockOfRows<'_, '_> {
    fn text(&self, row: usize, column: usize) -> Cow<'_, [u8]> {
        self.columns(row, column)
            .map_or(&[][..], |(line, columns)| {
                let text = &self.cx.text(line)[columns.clone()];
                if text.contains(&characters::FOREIGN) { self.cx.written(line, columns) } else { text }
            })
            .into()
    }

    fn line(&self, row: usize) -> u64 {
        self.rows[row.min(self.rows.len() - 1)].number
    }

    fn error(&self, row: usize, column: usize, cause: String) -> ReadError {
        match self.columns(row, column) {
            Some((line, _)) if column == 0 && cause.starts_with("the grid") => self.cx.error(self.cx.raw(line), cause),
            Some((line, columns)) => self.cx.error(self.cx.written(line, columns).trim_ascii_start(), cause),
            None => ReadError::on_line(self.line(row), cause),
        }
    }

    fn fault(&self, rows: Range<usize>, _: Range<usize>, size: usize) -> Option<ReadError> {
        let (line, own) =
            self.rows.iter().take(rows.end).skip(rows.start).find_map(|row| row.line.zip(row.wrong_width))?;
        // Labels and margins are no cells, and neither count has them.
        let (text, cause) =
            (self.cx.text(line), cells::uneven_row((own + size).saturating_sub(self.width.max(size)), size));
        let stray = text.iter().position(|&byte| !is(byte, characters::SYMBOL | SPACING)).filter(|_| own > self.width);
        let end = stray.unwrap_or(text.trim_ascii_end().len());
        Some(self.cx.error(self.cx.written(line, end..end), cause))
    }

    /// The first bar or space between two cells gives the width of a box, and the first border its height.
    fn drawn_shape(&self, size: usize) -> Option<Shape> {
        let row = self.rows.last().filter(|_| size != 9)?;
        let (text, labels) = (self.cx.text(row.line?), self.width.saturating_sub(size));
        let cells: Vec<Range<usize>> = row.style.cells(text).skip(labels).collect();
        let is_parted = |pair: &[Range<usize>]| {
            let between = &text[pair[0].end..pair[1].start];
            if row.style == CellSpacing::Characters {
                !between.is_empty()
            } else {
                between.iter().any(|&byte| is(byte, BAR))
            }
        };
        let stacks = || {
            (usize::from(row.line?.profile.bars) + 1).checked_sub(if text.trim_ascii_end().ends_with(b"|") {
                2
            } else {
                0
            })
        };
        let width = if self.places.is_empty() {
            cells.windows(2).position(is_parted).map(|cells| cells + 1)
        } else {
            size.checked_div(stacks()?)
        };
        let is_border = |line: &&Line| matches!(line.kind, LineKind::Border | LineKind::Empty);
        let last_band = self
            .lines
            .iter()
            .rev()
            .skip_while(|line| !is_row(line))
            .take_while(|line| !is_border(line))
            .filter(|line| is_row(line))
            .count();
        let has_empty_rows = self.rows.iter().any(|row| row.line.is_none());
        let by_width =
            width.filter(|&width| size.is_multiple_of(width)).and_then(|width| Shape::new(size / width, width));
        by_width.or_else(|| {
            Shape::new(last_band, size / last_band.max(1)).filter(|shape| shape.size() == size && !has_empty_rows)
        })
    }
}
