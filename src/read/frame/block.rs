//! Where a block of rows ends.
//!
//! Rows with nothing between them are a *paragraph*. Borders, empty lines and comments are *gaps*. A block takes one
//! paragraph after another for as long as that brings it nearer to a whole grid, so a lost row stays in its own grid.

use super::frames::{BlockExtent, Line, LineKind};
use super::scanner::{InputState, Scanner, TextPosition, Wait};
use crate::read::syntax::characters::{
    self, BAR, BLANK, BRACKET, Classes, DELIMITER, NUMERAL, SPACE, SPACING, SYMBOL, ZERO, is, spaced_words,
};
use crate::read::syntax::tokens::{self, CellSpacing, EMPTY};

/// Grids with nothing between them are cut into frames after this many rows.
const LONGEST_PARAGRAPH: usize = 1200;

/// A gap of more lines than this ends any block.
const LONGEST_GAP: usize = 8;

/// What the rows so far have in common.
#[derive(Clone, Copy, Default)]
struct RowsSoFar {
    count: usize,
    /// The commonest width, and by how many rows it leads.
    width: usize,
    lead: usize,
    widest: usize,
    is_uneven: bool,
    classes: Classes,
    is_sheet: bool,
    has_ruler: bool,
    /// The code of the last row's first word, and how many rows count on from the one above, as labels do.
    last_label: u8,
    labelled: usize,
    /// How many end in a delimiter.
    open_ended: usize,
    /// The bars of the last row.
    bars: u16,
    /// While no blank has been seen, a bit for each column in which a word ends.
    columns: u128,
}

impl RowsSoFar {
    fn add(&mut self, line: &Line, text: &[u8]) {
        self.is_uneven |= self.count > 0 && line.width != self.width;
        if self.lead == 0 {
            self.width = line.width;
        }
        self.lead = if line.width == self.width { self.lead + 1 } else { self.lead - 1 };
        (self.count, self.widest) = (self.count + 1, self.widest.max(line.width));
        self.classes |= line.profile.classes;
        self.is_sheet |= matches!(line.style, CellSpacing::Fields(_) | CellSpacing::Bars);
        self.open_ended += usize::from(text.last().is_some_and(|&last| is(last, DELIMITER)));
        self.bars = line.profile.bars;
        if line.width != 9 || self.is_uneven {
            let label = spaced_words(text).next().map_or(EMPTY, tokens::code);
            self.labelled += usize::from(tokens::is_next(self.last_label, label));
            self.last_label = label;
        }
        let words = characters::words(text, |byte| is(byte, SPACING));
        if self.may_have_spaces_for_blanks() && line.profile.has(BAR) && words.clone().all(|word| word.len() <= 2) {
            words.for_each(|word| self.columns |= 1 << (word.end % 128));
        }
    }

    fn may_have_spaces_for_blanks(&self) -> bool {
        !characters::has_blanks(self.classes) && !self.is_sheet
    }

    /// Whether spaces seem to be its blanks, so that a row's width says little. One odd row is only damage.
    fn is_loose(&self) -> bool {
        let is_ragged = self.is_uneven && self.widest <= 9 || self.lead + 2 < self.count;
        let has_holes = self.columns.count_ones() as usize > self.widest;
        self.may_have_spaces_for_blanks() && (self.count < 4 || is_ragged || has_holes)
    }

    fn size(&self) -> usize {
        let is_loose = self.is_loose();
        let width = match self.is_sheet {
            // Where blanks are written, an empty last field is none.
            true => self.widest - usize::from(self.open_ended == self.count && characters::has_blanks(self.classes)),
            false if is_loose => self.widest.max(self.columns.count_ones() as usize),
            false => self.width,
        };
        // An odd number of bars parts an even number of boxes.
        let is_even = is_loose && self.bars % 2 == 1;
        let size = width.saturating_sub(usize::from((width != 9 || is_even) && self.labelled * 2 > self.count));
        match is_loose {
            true if is_even => size.next_multiple_of(2).max(4),
            true => size.max(9),
            false => size.max(4),
        }
    }

    fn needed(&self) -> usize {
        self.size() + usize::from(self.has_ruler)
    }

    /// Whether the paragraph since `before` has brought them nearer to a whole grid, and is none by itself.
    fn are_nearer_than(&self, before: &Self) -> bool {
        let is_part = self.count - before.count < self.size() || self.has_ruler && before.count == 1;
        is_part && self.count.abs_diff(self.needed()) < before.count.abs_diff(self.needed())
    }

    /// Whether a line that directly follows is the title or border of the next grid.
    fn end_before(&self, line: &Line, is_band_whole: bool) -> bool {
        let size = self.size();
        let is_whole = self.count >= 4 && (self.count + 1) % size <= 1 + usize::from(self.has_ruler);
        let is_short_row = self.is_loose() && self.count < 9 && self.bars == 0
            || self.is_sheet && (self.is_uneven || line.profile.has(DELIMITER));
        match line.kind {
            LineKind::TitleOrRow | LineKind::Triple => {
                is_whole && !is_short_row && (line.width != size || self.is_loose())
            }
            // A first row that counts up may be no ruler, but marks that are set apart as cells are no border.
            LineKind::Marks(_) => {
                self.count == if line.profile.words > 1 { self.needed() } else { size } && is_band_whole
            }
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Gap {
    borders: usize,
    empty: usize,
    comments: usize,
}

impl Gap {
    fn lines(self) -> usize {
        self.borders + self.empty + self.comments
    }

    /// Whether it parts two grids. `inner` is like the gaps within this one.
    fn parts_grids(self, inner: Self, rows: &RowsSoFar) -> bool {
        let is_nearly_whole = rows.count + 2 >= rows.size() && inner.lines() > 0;
        self.lines() > LONGEST_GAP
            || self.borders >= 2 && rows.count > 1
            || is_nearly_whole
                && (self.empty > inner.empty + inner.empty * self.borders || self.comments > inner.comments)
    }
}

/// A place where the block may end: after so many of the scanner's lines, with these rows.
#[derive(Clone, Copy)]
struct PossibleEnd {
    place: TextPosition,
    lines: usize,
    rows: RowsSoFar,
}

/// A block that is being gathered.
struct OpenBlock {
    rows: RowsSoFar,
    /// After its last row, or the border under that.
    end: PossibleEnd,
    before_paragraph: Option<PossibleEnd>,
    /// Where it had just the rows that it needs.
    whole: Option<PossibleEnd>,
    first_paragraph: usize,
    gap: Gap,
    /// The most that the gaps within it have had.
    inner: Gap,
}

impl OpenBlock {
    fn mark(&self, scanner: &Scanner<'_>) -> PossibleEnd {
        PossibleEnd { place: scanner.place, lines: scanner.frames.lines.len(), rows: self.rows }
    }

    /// The rows since the last gap.
    fn paragraph(&self) -> usize {
        self.rows.count - self.before_paragraph.map_or(0, |before| before.rows.count)
    }

    /// False if the row belongs to what comes next.
    fn take_row(&mut self, scanner: &mut Scanner<'_>, line: Line) -> bool {
        if self.gap.lines() > 0 {
            if self.gap.parts_grids(self.inner, &self.rows) || is_title_after_gap(&line, &self.rows) {
                return false;
            }
            let Gap { empty, comments, .. } = std::mem::take(&mut self.gap);
            self.inner =
                Gap { borders: 1, empty: self.inner.empty.max(empty), comments: self.inner.comments.max(comments) };
            self.before_paragraph = Some(self.end);
        } else if self.rows.end_before(&line, self.paragraph() >= self.first_paragraph) {
            return false;
        }
        self.rows.add(&line, scanner.text_of(&line));
        scanner.frames.lines.push(line);
        self.end = self.mark(scanner);
        if self.before_paragraph.is_none() {
            self.first_paragraph = self.rows.count;
        } else if self.rows.count == self.rows.needed() {
            self.whole = Some(self.end);
        }
        self.rows.count < LONGEST_PARAGRAPH
    }

    /// False if no more rows are wanted.
    fn take_gap(&mut self, scanner: &mut Scanner<'_>, line: Line) -> bool {
        if self.before_paragraph.is_some_and(|before| !self.rows.are_nearer_than(&before.rows)) {
            return false;
        }
        // In Markdown, a lone row with a rule under it starts a table.
        let starts_table =
            line.kind == LineKind::Border && self.rows.is_sheet && self.paragraph() == 1 && self.inner.empty > 0;
        if let Some(before) = self.before_paragraph.take_if(|_| starts_table && self.gap.lines() == 0) {
            self.end = before;
            return false;
        }
        let (kind, is_foot) = (line.kind, line.kind == LineKind::Border && self.gap.lines() == 0);
        self.gap.borders += usize::from(kind == LineKind::Border);
        self.gap.empty += usize::from(kind == LineKind::Empty);
        self.gap.comments += usize::from(kind == LineKind::Comment);
        scanner.frames.lines.push(line);
        if is_foot {
            self.end = self.mark(scanner);
        }
        self.rows.count < self.rows.needed() && self.gap.lines() <= LONGEST_GAP
    }

    fn best_end(&self) -> PossibleEnd {
        let Some(before) = self.before_paragraph else { return self.end };
        // Where only bands have gaps between them, the first band of the next grid follows at once.
        let (band, size) = (self.first_paragraph, self.rows.size());
        let is_banded = band * 2 < size || band * 2 == size && self.inner.empty == 0;
        match self.whole {
            Some(whole)
                if is_banded
                    && before.rows.count + band == whole.rows.count
                    && self.rows.count == whole.rows.count + band =>
            {
                whole
            }
            _ if self.rows.are_nearer_than(&before.rows) => self.end,
            _ => before,
        }
    }
}

/// Adds to the scanner's lines those of the block that starts with `first`, and moves past them.
pub fn gather(scanner: &mut Scanner<'_>, first: Line, has_rules: bool) -> Result<BlockExtent, Wait> {
    let rows = RowsSoFar { has_ruler: is_ruler(scanner, &first), ..RowsSoFar::default() };
    let is_lone_number = first.profile.words <= 1 && first.style != CellSpacing::Characters;
    let is_certain = !rows.has_ruler && first.kind == LineKind::Row && !is_lone_number;
    let start = PossibleEnd { place: scanner.place, lines: scanner.frames.lines.len(), rows };
    let (gap, inner) = Default::default();
    let mut block = OpenBlock { rows, end: start, before_paragraph: None, whole: None, first_paragraph: 0, gap, inner };
    let (mut goes_on, mut extent) = (block.take_row(scanner, first), BlockExtent::Whole);
    while goes_on {
        let mut line = match scanner.next_line() {
            Ok(Some(line)) => line,
            Ok(None) => {
                let has_last_end = scanner.text.last().is_some_and(|end| b"\r\n".contains(end));
                extent =
                    if scanner.place.line - u64::from(has_last_end) == 9 { BlockExtent::NineLines } else { extent };
                break;
            }
            Err(Wait) if is_due(scanner, &block.rows, is_certain) => break,
            Err(Wait) => return Err(Wait),
        };
        line.kind = kind_among(scanner, &line, &block.rows, has_rules)?;
        goes_on = match line.kind {
            LineKind::Border | LineKind::Empty | LineKind::Comment => block.take_gap(scanner, line),
            kind => (kind.may_be_row() || matches!(kind, LineKind::Marks(_))) && block.take_row(scanner, line),
        };
    }
    if block.first_paragraph == LONGEST_PARAGRAPH {
        cut_between_grids(scanner, start.lines, block.rows.size());
        return Ok(BlockExtent::Cut);
    }
    let end = block.best_end();
    if block.whole.is_some_and(|whole| whole.lines == end.lines && whole.rows.count < block.rows.count) {
        extent = BlockExtent::Cut;
    }
    scanner.place = end.place;
    scanner.frames.lines.truncate(end.lines);
    Ok(extent)
}

/// What a line is under these rows.
fn kind_among(scanner: &mut Scanner<'_>, line: &Line, rows: &RowsSoFar, has_rules: bool) -> Result<LineKind, Wait> {
    let is_only_blanks = !line.profile.has(SYMBOL & !BLANK) && rows.classes & BLANK != 0;
    Ok(match line.kind {
        LineKind::Marks(mark) if !is_row_of_blanks(scanner, line, Some(rows), has_rules)? => {
            if mark == SPACE {
                LineKind::Empty
            } else {
                LineKind::Border
            }
        }
        LineKind::Row if is_only_blanks && line.width.abs_diff(rows.width) > 1 && !rows.is_sheet => LineKind::Border,
        LineKind::PuzzleOrRow if line.width > 32 && rows.count == 1 => LineKind::Puzzle,
        _ if (line.edited.is_some() || line.profile.has(BRACKET)) && opens_literal(&scanner.text[line.raw.clone()]) => {
            LineKind::Title
        }
        kind => kind,
    })
}

/// Whether it is like `board = [[1, 2],`, and so starts a frame of its own.
fn opens_literal(raw: &[u8]) -> bool {
    let count = |brackets: &[u8]| raw.iter().filter(|byte| brackets.contains(byte)).count();
    raw.contains(&b'=') && count(b"[{(") > count(b"]})")
}

/// Whether a lone number after a gap is a title, though the block above lacks rows.
fn is_title_after_gap(line: &Line, rows: &RowsSoFar) -> bool {
    matches!(line.kind, LineKind::TitleOrRow | LineKind::Triple)
        && line.width != rows.width
        && (!rows.is_loose() || rows.bars > 0)
        && !line.profile.has(DELIMITER)
}

/// Whether the rows so far are to be answered while the input pauses.
fn is_due(scanner: &Scanner<'_>, rows: &RowsSoFar, is_certain: bool) -> bool {
    match scanner.end {
        _ if !scanner.rest().is_empty() => false,
        InputState::Paused => is_certain && !rows.is_uneven && rows.width == 9 && rows.count.is_multiple_of(9),
        InputState::Stalled => rows.count.is_multiple_of(rows.size()) || (rows.count >= 9 && rows.size() <= 11),
        _ => false,
    }
}

fn is_ruler(scanner: &Scanner<'_>, line: &Line) -> bool {
    let text = scanner.text_of(line);
    let is_cell = |byte: &&u8| byte.is_ascii_alphanumeric();
    // The first two cells rule it out nearly always.
    let mut cells = text.iter().filter(is_cell);
    let starts_like_one =
        cells.next().zip(cells.next()).is_some_and(|(&first, &second)| tokens::is_next(first, second));
    starts_like_one && !line.profile.has(BLANK) && {
        let mut codes = Vec::new();
        line.style.push_codes(text, &line.profile, &mut codes);
        tokens::is_ruler(&codes)
    }
}

/// Whether a line of dashes, hashes or spaces is a row: it must be as wide as the others, and have their blank.
pub fn is_first_row_of_blanks(scanner: &mut Scanner<'_>, line: &Line, has_rules: bool) -> Result<bool, Wait> {
    is_row_of_blanks(scanner, line, None, has_rules)
}

fn is_row_of_blanks(
    scanner: &mut Scanner<'_>,
    line: &Line,
    above: Option<&RowsSoFar>,
    has_rules: bool,
) -> Result<bool, Wait> {
    let LineKind::Marks(mark) = line.kind else { return Ok(false) };
    let mut rows = above.copied().unwrap_or_default();
    // Until some row has shown the blank, the rows below must.
    if rows.classes & (BLANK | ZERO) == 0 && rows.count < 4 {
        scanner.peek(|scanner| {
            for _ in 0..2 * LONGEST_GAP {
                match scanner.further_line()? {
                    Some(below) if below.kind.may_be_row() => rows.add(&below, scanner.text_of(&below)),
                    Some(below) if below.kind == line.kind && has_rules && below.width == line.width => {
                        rows.add(&below, scanner.text_of(&below))
                    }
                    Some(below)
                        if matches!(below.kind, LineKind::Marks(_) | LineKind::Border)
                            || below.kind == LineKind::Empty && rows.count > 0 => {}
                    _ => break,
                }
                if rows.classes & (BLANK | ZERO) != 0 || rows.count == 4 {
                    break;
                }
            }
            Ok(())
        })?;
    }
    Ok(match mark {
        SPACE => rows.classes & NUMERAL != 0 && rows.is_loose() && rows.widest <= 9,
        _ => rows.classes & mark != 0 && line.width == rows.width,
    })
}

/// Shortens a long paragraph to whole grids, each with the ruler or the empty rows that go with it.
fn cut_between_grids(scanner: &mut Scanner<'_>, first: usize, width: usize) {
    let lines = &scanner.frames.lines[first..];
    let size = match width {
        4 | 5 => 4,
        6 | 7 => 6,
        8 | 12 | 16 | 20 | 25 => width,
        13 | 17 | 26 => width - 1,
        _ => 9,
    };
    let is_spacer = |line: &Line| line.profile.symbols == 0 || is_ruler(scanner, line);
    let spacer_in = |period: usize| (0..period).find(|&offset| lines[offset..].iter().step_by(period).all(is_spacer));
    let (period, offset) =
        (size + 1..=size + 3).find_map(|period| Some((period, spacer_in(period)?))).unwrap_or((size, 0));
    let kept = (lines.len() - 1 - offset) / period * period + offset;
    scanner.place = TextPosition { offset: lines[kept].raw.start, line: lines[kept].number };
    scanner.frames.lines.truncate(first + kept);
}
