//! Plain text, line by line. A line either opens a form of its own, or joins a block of rows.

use std::sync::Arc;

use super::openings::{may_open, open_any};
use super::{broken_line, candidate_grid, link_line, one_line};
use crate::grid::Shape;
use crate::read::apps::simple_sudoku;
use crate::read::cells::FEWEST_CELLS;
use crate::read::context::{Context, End, Taken, Wait};
use crate::read::limits;
use crate::read::line::{self, Class, Line};
use crate::read::record::{Doubt, Record};
use crate::read::rules::statement;
use crate::read::state::Form;
use crate::read::table::{Extent, GAP, Item, Located, locate, parting, triples};
use crate::read::titles::{self, Kind};
use crate::read::trace::Free;

/// A longer line is no row of a grid.
const MOST_BYTES_IN_A_ROW: usize = 4096;

/// The lines of a block that are kept before its first row, and in all.
const LONGEST_LEAD: usize = 64;
const LONGEST_BLOCK: usize = 2048;

#[derive(Default)]
struct Block<'a> {
    items: Vec<Item<'a>>,
    rows: usize,
    has_firm_row: bool,
    /// The symbols in the last row, and the most in any.
    last_width: usize,
    widest: usize,
    /// The strongest parting between its rows, and what has come since the last of them.
    inner: usize,
    parted: usize,
}

pub fn step(cx: &mut Context<'_>) -> Taken {
    let (mut block, mut next) = (Block::default(), cx.place.offset);
    loop {
        let line = match cx.line(next) {
            Ok(Some(line)) => line,
            Ok(None) => return block.finish(cx),
            Err(Wait) => return block.at_pause(cx),
        };
        next = line.next;
        let may_open = may_open(cx, &line)
            || (block.rows == 0 && broken_line::may_start(cx, &line))
            || (!block.has_firm_row && candidate_grid::may_start(&line));
        if may_open && !block.goes_on_in_brackets(&line, cx) {
            match block.open(cx, &line) {
                Ok(None) => {}
                Err(Wait) => return block.at_pause(cx),
                taken => return taken,
            }
        }
        if block.push(line, cx)
            && let Some(located) =
                locate(cx, &block.items, if block.parted >= GAP { Extent::AtGap } else { Extent::AtPause })
        {
            return block.commit(cx, located);
        }
        let is_long = block.items.len() >= LONGEST_BLOCK || next - cx.place.offset > limits::LINE;
        if block.rows == 0 && (is_long || block.items.len() >= LONGEST_LEAD) {
            return Ok(Some(next));
        }
        if is_long || block.rows >= block.horizon() {
            let extent = if block.parted > block.inner { Extent::Here } else { Extent::Open };
            return block.commit(cx, locate(cx, &block.items, extent).unwrap_or_default());
        }
    }
}

impl<'a> Block<'a> {
    /// The rows that show whether a run of grids is in step: seven grids' worth, or a list of triples.
    fn horizon(&self) -> usize {
        match self.widest {
            _ if !self.has_firm_row || self.may_be_triples() => 700,
            ..=12 => 64,
            _ => 256,
        }
    }

    /// A long list of them has a row for each cell of the largest grid.
    fn may_be_triples(&self) -> bool {
        self.rows >= 64
            && self.items.iter().rfind(|item| item.is_written()).is_some_and(|item| triples::is_like_one(&item.line))
    }

    /// Returns whether the line parts the rows above it from what follows, more than any line among them does.
    fn push(&mut self, mut line: Line<'a>, cx: &Context<'_>) -> bool {
        let kind = if line.text.len() > MOST_BYTES_IN_A_ROW {
            Kind::Title
        } else {
            titles::classify(&mut line, cx.options.symbols)
        };
        let (delimiters, width) = (line.counts.delimiter().1, width(&line));
        let is_row = match kind {
            Kind::Row => true,
            Kind::Heading if delimiters >= 3 => line.counts.letters() == 0,
            Kind::Heading => {
                self.rows == 0
                    || width.abs_diff(self.last_width) <= 1
                    || line.counts.get(Class::Space) > 0 && !self.has_firm_row
            }
            Kind::Marks(mark @ (b'-' | b'_' | b'*')) => {
                self.rows < 3 && width <= 50
                    || self.items.iter().any(|item| item.is_written() && item.line.text.contains(&mark))
            }
            Kind::Marks(_) => true,
            _ => false,
        };
        self.items.push(Item { line, kind });
        let was_closed = self.parted > self.inner && (self.parted >= GAP || parting(self.parted, kind) < GAP);
        if is_row {
            let is_lead = self.rows < 3 && !self.has_firm_row;
            (self.inner, self.parted) = (if is_lead { 0 } else { self.inner.max(self.parted) }, 0);
            (self.rows, self.last_width, self.widest) = (self.rows + 1, width, self.widest.max(width));
            self.has_firm_row |= kind == Kind::Row || width > 3 && kind == Kind::Heading;
            return false;
        }
        self.parted = parting(self.parted, kind);
        self.rows >= 4 && !was_closed && self.parted > self.inner
    }

    /// Whether a line with a bracket is a row like the one just above it, so that its bracket opens nothing.
    fn goes_on_in_brackets(&self, line: &Line<'_>, cx: &Context<'_>) -> bool {
        let is_row = |kind: Kind| matches!(kind, Kind::Row | Kind::Marks(_));
        let is_below_row =
            self.items.last().is_some_and(|last| is_row(last.kind)) && self.last_width <= 2 * Shape::MAX_SIZE;
        let has_puzzle = || line::words(&line.text, line::is_spacing).any(|word| word.len() > Shape::MAX_SIZE);
        if !is_below_row || line.counts.get(Class::Opener) == 0 || line.text.len() > MOST_BYTES_IN_A_ROW || has_puzzle()
        {
            return false;
        }
        let (mut line, slack) = (line.clone(), 1 + self.last_width / 4);
        is_row(titles::classify(&mut line, cx.options.symbols)) && width(&line).abs_diff(self.last_width) <= slack
    }

    /// Tries the line as the start of another form. If it is one, the rows before it come first.
    fn open(&self, cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
        let (state, known) = (cx.state.clone(), cx.records.len());
        let taken = open_any(cx, line, &self.items);
        if self.items.is_empty() && taken.is_ok() || matches!(taken, Ok(None)) {
            return taken;
        }
        let (mut records, state_after) = (cx.records.split_off(known), std::mem::replace(&mut cx.state, state));
        let end = taken?;
        if self.rows > 0
            && let Some(located) = locate(cx, &self.items, Extent::Here).filter(|located| !located.records.is_empty())
        {
            return self.commit(cx, located);
        }
        let has_new_rules = state_after.pending != cx.state.pending;
        let next = state_after.last_form.filter(|_| !records.is_empty());
        self.refuse_remnants(cx, next.or(has_new_rules.then_some(Form::Other)));
        cx.state = state_after;
        let title = self
            .items
            .iter()
            .rfind(|item| item.kind != Kind::Empty)
            .filter(|item| matches!(item.kind, Kind::Title | Kind::Heading));
        if let (Some(title), Some(stated), true) =
            (title, &mut cx.state.pending, has_new_rules && !cx.options.skip_fields)
            && stated.label.is_empty()
        {
            Arc::make_mut(stated).label = label(cx.text, title).to_vec();
        }
        match (records.first_mut(), &mut cx.state.pending) {
            (Some(record), _) => record.add_doubt(doubt(cx.text, &self.items)),
            (None, Some(stated)) if has_new_rules => {
                Arc::make_mut(stated).doubt = stated.doubt.max(doubt(cx.text, &self.items))
            }
            _ => {}
        }
        if let (Some(title), [record]) = (title, &mut records[..]) {
            if cx.keeps_fields() && record.fields().is_empty() {
                record.set_label(label(cx.text, title));
            }
            let may_be_record = title.kind == Kind::Heading || link_line::short_link(&title.line).is_some();
            if may_be_record && cx.state.last_form == Some(Form::Line) && cx.records.len() == known {
                cx.state.last_form = Some(Form::TitledLine);
            }
        }
        cx.records.append(&mut records);
        self.trace_lead(cx, self.items.len());
        Ok(end)
    }

    fn finish(&self, cx: &mut Context<'_>) -> Taken {
        let Some(last) = self.items.last() else { return Ok(None) };
        match locate(cx, &self.items, Extent::Here).filter(|located| !located.records.is_empty()) {
            Some(located) => self.commit(cx, located),
            None => {
                self.refuse_remnants(cx, None);
                Ok(Some(last.line.next))
            }
        }
    }

    fn at_pause(&self, cx: &mut Context<'_>) -> Taken {
        cx.wait_unless(End::Paused)?;
        let is_mid_line = self.items.last().is_none_or(|last| last.line.next < cx.text.len());
        if self.rows < 4 || is_mid_line {
            return Err(Wait);
        }
        let extent = if cx.end == End::Paused { Extent::AtPause } else { Extent::AtGap };
        let located =
            locate(cx, &self.items, extent).filter(|located| !located.records.iter().any(Record::is_unreadable));
        self.commit(cx, located.ok_or(Wait)?)
    }

    fn commit(&self, cx: &mut Context<'_>, located: Located) -> Taken {
        let Located { mut records, items, partings, padding, trace } = located;
        cx.partings.extend(partings.into_iter().map(|below| self.items[below - 1].line.next));
        let used = if records.is_empty() && items.end == 0 { self.items.len() } else { items.end };
        let mut end = self.items[used - 1].line.next;
        cx.trace = cx.trace.take().and(trace);
        self.trace_lead(cx, items.start);
        if let [record] = &mut records[..]
            && self.items[..items.start].iter().rev().take(2).any(|above| simple_sudoku::is_frame(&above.line))
        {
            end = simple_sudoku::add_progress(cx, record, end)?;
        }
        let mut passed = 0;
        for record in &mut records {
            let own = (record.line.saturating_sub(cx.place.line) as usize).clamp(passed, self.items.len());
            record.add_doubt(doubt(cx.text, &self.items[std::mem::replace(&mut passed, own)..own]));
        }
        if cx.keeps_fields() {
            records
                .chunk_by_mut(|left, right| left.line == right.line)
                .for_each(|side_by_side| self.label(cx, side_by_side));
        }
        if !records.is_empty() {
            cx.state.padding = padding;
        }
        records.into_iter().for_each(|record| cx.emit(record, Form::Other));
        Ok(Some(end))
    }

    /// Gives grids the title above them, or each its own part of it.
    fn label(&self, cx: &Context<'_>, records: &mut [Record]) {
        let above = &self.items[..self.items.len().min((records[0].line - cx.place.line) as usize)];
        let is_title = |item: &&Item<'_>| {
            matches!(item.kind, Kind::Title | Kind::Heading | Kind::Comment) && !item.line.text.starts_with(b"```")
        };
        let is_apart = |item: &&Item<'_>| item.kind != Kind::Row || item.line.counts.blanks() == 0;
        let Some(title) =
            above.iter().rev().take(8).take_while(is_apart).find(is_title).map(|title| label(cx.text, title))
        else {
            return;
        };
        let text = String::from_utf8_lossy(title).replace("  ", "\t");
        let parts: Vec<&str> =
            text.split(['\t', ',', ';']).map(str::trim).filter(|part| !part.is_empty()).collect::<Vec<_>>();
        let is_shared = records.len() == 1 || parts.len() != records.len();
        for (index, record) in records.iter_mut().enumerate() {
            record.set_label(if is_shared { title } else { parts[index].as_bytes() });
        }
    }

    /// Among puzzles on one line, a few cells or a short link are what is left of one, and no title.
    fn refuse_remnants(&self, cx: &mut Context<'_>, next: Option<Form>) {
        for Item { line, kind } in &self.items {
            let (text, last, known) = (line.trimmed(), cx.state.last_form, cx.records.len());
            let is_among = |form: Form| last == Some(form) || (last.is_none() && next == Some(form));
            let has_blanks = line.counts.blanks() > 0 && text.len() > 3
                || text.starts_with(b".")
                || (last.is_some() && text.len() >= 3 && (text.contains(&b'0') || text.len() > 4));
            let is_last = line.next == line.span.end && (text.len() > 4 || text.starts_with(b"."));
            let is_no_title = is_among(Form::Line) || (last.is_some() && (is_last || text.len() >= FEWEST_CELLS));
            if *kind == Kind::Heading
                && is_no_title
                && has_blanks
                && line.counts.cells() == text.len()
                && !titles::is_packed_date(line)
            {
                let needed = cx.hints().last_size().unwrap_or(9).pow(2);
                cx.refuse(
                    line.span.end,
                    if last.is_some() {
                        format!("{} cells, {needed} needed", text.len())
                    } else {
                        format!("{} cells are too few for a puzzle", text.len())
                    },
                );
            } else if let Some(link) = link_line::short_link(line) {
                // Above or below a grid it only says where that came from.
                if matches!(last, Some(Form::Line | Form::Link))
                    || last.is_none() && matches!(next, None | Some(Form::Link))
                {
                    cx.emit(link.read(cx, line.offset(link.columns.start)), Form::Link);
                }
            } else if *kind == Kind::Title
                && one_line::is_puzzle_link(line)
                && (is_among(Form::Link) || last.or(next).is_none() && self.items.len() == 1)
            {
                cx.refuse(line.span.start, one_line::PACKED_LINK);
            }
            cx.partings.extend((cx.records.len() > known).then_some(line.next));
        }
    }

    /// Lets the shortcut pass over the numbers in titles.
    fn trace_lead(&self, cx: &mut Context<'_>, lead: usize) {
        let Some(trace) = &mut cx.trace else { return };
        for Item { line, kind } in &self.items[..lead] {
            let text = &line.text[..];
            let is_plain = line.counts.get(Class::Opener) == 0
                && line.counts.delimiter().1 == 0
                && line.counts.cells() < 12
                && text.len() < 40;
            let free = match (kind, line::words(text, |space| space == b' ').nth(1)) {
                (Kind::Title | Kind::Comment, Some(second))
                    if is_plain
                        && (*kind == Kind::Comment || titles::is_sentence(line))
                        && Free::Title.length(&text[second.start..]) == Some(text.len() - second.start)
                        && second.start < 14 =>
                {
                    Some((second.start..text.len(), Free::Title))
                }
                (Kind::Title | Kind::Comment, _) | (Kind::Heading, _)
                    if titles::is_sentence(line)
                        || *kind == Kind::Comment
                        || (trace.spans_lines && line::is_number(text) && text.len() <= 4) =>
                {
                    line::words(text, |character| !character.is_ascii_digit())
                        .next()
                        .filter(|digits| digits.len() < 10)
                        .map(|digits| (digits, Free::Digits))
                }
                _ => None,
            };
            trace.free.extend(free.map(|(columns, free)| (line.offset(columns.start)..line.offset(columns.end), free)));
        }
    }
}

fn doubt(text: &[u8], above: &[Item<'_>]) -> Option<Doubt> {
    let is_title = |item: &&Item<'_>| matches!(item.kind, Kind::Title | Kind::Heading | Kind::Comment);
    // An item has lost what looked like a note after a row.
    let whole = |title: &Item<'_>| Line::new(&text[title.line.span.clone()], 0, 0);
    above.iter().filter(is_title).filter_map(|title| statement::doubt(&whole(title).text)).max()
}

/// The fields of a line, or else its symbols.
fn width(line: &Line<'_>) -> usize {
    match line.counts.delimiter() {
        (_, delimiters @ 3..) => delimiters + 1,
        _ => line.counts.cells() + line.counts.letters(),
    }
}

/// A title as it was written, without the marks of a comment, heading or sheet around it.
fn label<'a>(text: &'a [u8], title: &Item<'_>) -> &'a [u8] {
    let line = &text[title.line.span.clone()];
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    line::trim_separators(if title.kind == Kind::Comment {
        &line[line.iter().take_while(|mark| b"#%/* \t".contains(mark)).count()..]
    } else {
        line
    })
}
