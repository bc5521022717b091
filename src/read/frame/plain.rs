//! Cuts plain text into frames. Each starts afresh, so the text may change its form at any of them.

use std::sync::Arc;

use super::frames::{BlockExtent, Body, Form, Frame, Line, LineKind, Surroundings};
use super::lead::{EarlierLead, LeadLines};
use super::neighbours::{self, Previous};
use super::scanner::{Halt, InputState, Scanner, TextPosition, Wait};
use super::sections::{self, CodeLiteral};
use super::{block, data_set, json, series, statements};
use crate::read::error::ReadError;
use crate::read::layout::Heading;
use crate::read::limits;
use crate::read::options::InputFormat;
use crate::read::syntax::characters::{self, CELL, DOT, NUMERAL, SPACING};
use crate::read::syntax::code;

const DIMACS: &str =
    "these are DIMACS clauses for a SAT solver, which are not read; give the grid that they were made from";

/// What is carried from one frame to the next.
#[derive(Default)]
pub struct PlainText {
    heading: Option<Arc<Heading>>,
    document: json::OpenJson,
    previous: Option<Previous>,
    earlier: EarlierLead,
    is_code: bool,
    /// A literal was never closed, and none is looked for before this line.
    no_literal_before: u64,
    /// The first line of a grid that stands in a comment.
    pub commented_grid: Option<u64>,
}

/// A form, and whether it must be a record.
type Opened = (Form, bool);

impl PlainText {
    pub fn new(is_code: bool) -> Self {
        Self { is_code, ..Self::default() }
    }

    /// Adds the next frame, or passes a bracket or comma of a long document. On a wait, nothing that it did counts.
    pub fn next(&mut self, scanner: &mut Scanner<'_>) -> Result<(), Halt> {
        if self.take_series(scanner).is_some() {
            return Ok(());
        }
        let mut lead = LeadLines::new(scanner, self.is_code);
        loop {
            let (before, lead_length) = (scanner.place, scanner.frames.lines.len() - lead.first_line);
            let was_open = self.document.is_open();
            let body = match self.step(scanner, &mut lead)? {
                Some(body) => body,
                None if was_open || self.document.is_open() => return Ok(()),
                None if scanner.place.offset > before.offset => continue,
                None if lead.rules.has_rules || lead.rules.has_prose && self.previous.is_some() => {
                    let form = Form::RulesAlone { is_first: self.previous.is_none() };
                    Body(form, before.offset..before.offset, before.line, false)
                }
                None => {
                    (scanner.place.offset, self.commented_grid) =
                        (lead.start, self.commented_grid.or(lead.commented_grid));
                    return Err(Halt::Ended);
                }
            };
            self.commit(scanner, &mut lead, lead_length, body);
            return Ok(());
        }
    }

    /// Takes the records that plainly have the form of the one before. Nothing if there is none.
    fn take_series(&mut self, scanner: &mut Scanner<'_>) -> Option<()> {
        let (previous, options) = (self.previous?, &scanner.layout.options);
        let is_titled_grid = previous.has_title && previous.is_rows;
        if self.is_code || self.document.is_open() || !is_titled_grid && self.earlier.may_hold() {
            return None;
        }
        let (form, body) = match &self.heading {
            Some(heading) if !options.by_line && heading.first_cell.is_none() => {
                let form = scanner.frames.row_under(heading);
                (form, series::lines(scanner, form, true, |text| data_set::usual_row(text, heading.delimiter))?)
            }
            Some(_) => return None,
            None if previous.is_line && matches!(previous.length, 16 | 36) => {
                let size = previous.length.isqrt();
                (Form::Line, series::lines(scanner, Form::Line, true, |text| series::small_line(text, size))?)
            }
            None if previous.is_line => {
                // Where each record's own text is wanted, each needs a frame.
                let bare = (!options.keep_text).then(|| series::bare_lines(scanner)).flatten();
                (Form::Line, bare.or_else(|| series::lines(scanner, Form::Line, options.by_line, series::puzzle_line))?)
            }
            None if previous.is_json_line => (Form::Json, series::lines(scanner, Form::Json, true, series::json_line)?),
            None if previous.is_rows && scanner.layout.hints.symbols.is_none() => {
                let last = series::grids(scanner, is_titled_grid)?;
                self.earlier.replace(&LeadLines::default(), &scanner.text[last.title]);
                (Form::Grid, last.body)
            }
            None => return None,
        };
        self.previous = Some(Previous::of(
            form,
            &scanner.text[body],
            form != Form::Grid,
            is_titled_grid && form == Form::Grid,
            false,
        ));
        Some(())
    }

    /// Takes a frame's body, or else a line or more of its lead.
    fn step(&mut self, scanner: &mut Scanner<'_>, lead: &mut LeadLines) -> Result<Option<Body>, Halt> {
        let (before, options) = (scanner.place, &scanner.layout.options);
        if self.document.is_open() {
            return self.document.next(scanner);
        }
        if let Some(heading) = lead.heading.as_ref().or(self.heading.as_ref()) {
            match data_set::next(scanner, heading)? {
                data_set::Next::Row(span) => {
                    return Ok(Some(Body(scanner.frames.row_under(heading), span, before.line, true)));
                }
                data_set::Next::Nothing => {
                    lead.start = if lead.has_title { lead.start } else { scanner.place.offset };
                    return Ok(None);
                }
                data_set::Next::Text => {}
                data_set::Next::Other => (self.heading, lead.heading) = (None, None),
            }
        }
        let follows_json_line = self.previous.is_some_and(|previous| previous.is_json_line);
        if json::is_next(scanner, follows_json_line, lead.is_code)? {
            return Ok(self.document.start(scanner, follows_json_line)?);
        }
        let Some(span) = scanner.next_span()? else { return Ok(None) };
        let raw = &scanner.text[span.clone()];
        let (form, is_required) = if raw.len() > limits::LINE {
            (scanner.frames.refusal(limits::too_large("a line outside JSON or XML", limits::LINE)), true)
        } else if options.format == Some(InputFormat::Json) && !raw.trim_ascii().is_empty() {
            (Form::Json, true)
        } else {
            let line = scanner.classify(span.clone(), before.line);
            let opened = self.open(scanner, lead, line, before)?;
            let body = span.start..span.end.max(scanner.last_line_end());
            return Ok(opened.map(|(form, is_required)| Body(form, body, before.line, is_required)));
        };
        Ok(Some(Body(form, span, before.line, is_required)))
    }

    /// Moves past the form that a line starts. Nothing if the line belongs to the lead.
    fn open(
        &mut self,
        scanner: &mut Scanner<'_>,
        lead: &mut LeadLines,
        line: Line,
        before: TextPosition,
    ) -> Result<Option<Opened>, Halt> {
        let raw = &scanner.text[line.raw.clone()];
        let is_bare_row = line.kind == LineKind::Row && line.profile.has_only(CELL | SPACING) && line.edited.is_none();
        let is_worded = !is_bare_row && !matches!(line.kind, LineKind::Empty | LineKind::Border | LineKind::Marks(_));
        if is_worded
            && !lead.is_code
            && let Some(heading) = data_set::heading(scanner, &line)?
        {
            let heading = heading.map_err(|error| Halt::Failed(error.moved_to(line.number, "")))?;
            return Ok(self.take_heading(scanner, lead, heading, before)?);
        } else if scanner.layout.options.by_line && line.kind == LineKind::Comment {
            return Ok(Some((scanner.frames.refusal("no puzzle on this line"), true)));
        } else if scanner.layout.options.by_line {
            return Ok(Some((if json::starts(raw.trim_ascii_start()) { Form::Json } else { Form::Line }, true)));
        }
        if line.kind != LineKind::Comment && !is_bare_row && self.take_comment_block(scanner, lead, &line)? {
            return Ok(None);
        } else if is_worded && line.kind != LineKind::Comment {
            if let Some(form) = self.open_announced(scanner, lead, &line, before)? {
                return Ok(Some((form, false)));
            } else if self.take_statement(scanner, lead, &line)? {
                return Ok(None);
            }
            lead.is_code |= line.kind != LineKind::Puzzle && code::is_statement(raw);
        }
        if line.kind != LineKind::Comment && line.number >= self.no_literal_before {
            match sections::literal(scanner, &line)? {
                CodeLiteral::Whole => return Ok(Some((Form::Literal, false))),
                CodeLiteral::Unclosed(lines) => self.no_literal_before = line.number + 1 + lines,
                CodeLiteral::None => {}
            }
        }
        Ok(self.open_cells(scanner, lead, line)?)
    }

    /// For the forms that a line's words announce.
    fn open_announced(
        &self,
        scanner: &mut Scanner<'_>,
        lead: &LeadLines,
        line: &Line,
        before: TextPosition,
    ) -> Result<Option<Form>, Halt> {
        let raw = &scanner.text[line.raw.clone()];
        let json_before = self.previous.filter(|previous| previous.is_json && !lead.has_title);
        if raw.starts_with(b"p cnf ") {
            return Err(Halt::Failed(ReadError::on_line(line.number, DIMACS)));
        } else if lead.is_code || !json::is_remnant(raw, json_before.is_some()) {
            return Ok(sections::open(scanner, line)?);
        } else if json_before.is_some_and(|previous| !previous.is_json_line) {
            scanner.place = before;
            json::pass_damaged_document(scanner)?;
        }
        Ok(Some(scanner.frames.refusal("this is not valid JSON: a bracket is lost or astray")))
    }

    /// For a line that is cells, or else belongs to the lead.
    fn open_cells(
        &self,
        scanner: &mut Scanner<'_>,
        lead: &mut LeadLines,
        mut line: Line,
    ) -> Result<Option<Opened>, Wait> {
        let (previous, has_rules) = (self.previous.filter(|_| !lead.is_written()), lead.rules.has_rules);
        line.kind = neighbours::settle(scanner, &line, previous, lead.start == line.raw.start, has_rules)?;
        let form = match line.kind {
            LineKind::Puzzle => {
                return Ok(Some((Form::Line, neighbours::is_required(scanner.text_of(&line), &line, previous))));
            }
            LineKind::Border if sections::walls(scanner, &line, has_rules)? => Form::Walls,
            LineKind::Triple => neighbours::gather_triples(scanner, line)?,
            kind if kind.may_be_row() || matches!(kind, LineKind::Marks(_)) => self.open_rows(scanner, lead, line)?,
            _ => {
                lead.add(scanner, line);
                return Ok(None);
            }
        };
        Ok(Some((form, false)))
    }

    fn open_rows(&self, scanner: &mut Scanner<'_>, lead: &LeadLines, line: Line) -> Result<Form, Wait> {
        let is_starred =
            lead.border.as_ref().is_some_and(|border| scanner.text_of(border).trim_ascii().starts_with(b"*-"));
        let first = scanner.frames.lines.len();
        let extent = match block::gather(scanner, line, lead.rules.has_rules)? {
            BlockExtent::NineLines if lead.has_title || self.previous.is_some() => BlockExtent::Whole,
            extent => extent,
        };
        let rows = (scanner.frames.lines.len() - first) as u32;
        Ok(if is_starred && neighbours::gather_progress(scanner)? {
            Form::SimpleSudoku(rows)
        } else {
            Form::Rows(extent)
        })
    }

    /// The header goes with the lead, and so does the rule under it in Markdown.
    fn take_heading(
        &mut self,
        scanner: &mut Scanner<'_>,
        lead: &mut LeadLines,
        mut heading: Heading,
        before: TextPosition,
    ) -> Result<Option<Opened>, Wait> {
        let by_line = scanner.layout.options.by_line;
        let may_have_rule = heading.delimiter == data_set::MARKDOWN && !by_line;
        if may_have_rule && scanner.peek(Scanner::next_raw)?.is_some_and(data_set::is_markdown_rule) {
            scanner.next_span()?;
        }
        let start = if lead.rules.has_rules { before.offset } else { lead.start };
        heading.text = scanner.text[start..scanner.place.offset].to_vec();
        lead.heading = Some(Arc::new(heading));
        if by_line {
            return Ok(Some((scanner.frames.refusal("no puzzle on this line"), true)));
        } else if !lead.rules.has_rules {
            self.earlier.replace(lead, &scanner.text[lead.start..before.offset]);
            scanner.frames.lines.truncate(lead.first_line);
            (lead.start, lead.has_title) = (scanner.place.offset, false);
        }
        Ok(None)
    }

    /// False unless the line opens a comment of several lines.
    fn take_comment_block(&self, scanner: &mut Scanner<'_>, lead: &mut LeadLines, line: &Line) -> Result<bool, Wait> {
        match code::pass_comment_block(scanner.text, line.raw.start) {
            None => return Ok(false),
            Some(None) => scanner.wait_unless(InputState::Ended)?,
            Some(Some(end)) => {
                if characters::count(&scanner.text[line.raw.start..end], NUMERAL | DOT) >= 81 {
                    lead.commented_grid.get_or_insert(line.number);
                }
                lead.is_code |= end > scanner.place.offset;
                scanner.move_to(end.max(scanner.place.offset));
            }
        }
        Ok(true)
    }

    /// False unless the line states a rule.
    fn take_statement(&self, scanner: &mut Scanner<'_>, lead: &mut LeadLines, line: &Line) -> Result<bool, Wait> {
        let is_taken = !lead.is_code && statements::take(scanner, line, &mut lead.rules)?;
        if is_taken {
            let follows_classic = self.previous.is_some_and(|previous| !previous.has_rules);
            lead.touches_previous |= follows_classic && lead.start == line.raw.start;
            lead.border = None;
        }
        Ok(is_taken)
    }

    fn commit(&mut self, scanner: &mut Scanner<'_>, lead: &mut LeadLines, lead_length: usize, body: Body) {
        let (Body(form, body, line, is_required), has_lead) = (body, lead.is_written());
        if has_lead {
            self.earlier.replace(lead, &scanner.text[lead.start..body.start]);
        } else if lead.border.is_some() {
            // A border is how this program writes a classic puzzle after a variant.
            self.earlier = EarlierLead::default();
        }
        let surroundings = Surroundings {
            is_required,
            is_in_code: lead.is_code,
            is_under_earlier_rules: !has_lead && self.earlier.may_hold(),
            has_stray_rules: lead.has_stray_rules,
        };
        let is_one_line = scanner.place.line <= line + 1;
        self.previous =
            Some(Previous::of(form, &scanner.text[body.clone()], is_one_line, has_lead, lead.rules.has_rules));
        (self.is_code, self.commented_grid) = (lead.is_code, self.commented_grid.or(lead.commented_grid));
        if lead.heading.is_some() {
            self.heading = lead.heading.take();
        }
        let lines = lead.first_line..scanner.frames.lines.len();
        let lead_length = lead_length.min(lines.len()) as u32;
        let (start, end) = (lead.start.min(body.start), scanner.place.offset);
        scanner.frames.list.push(Frame { form, start, body, end, line, lines, lead_length, surroundings });
    }
}
