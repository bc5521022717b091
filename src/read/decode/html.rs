//! A web page, tokenised by `html5gum`: its tables are sheets, and the rest is plain text.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::choice::Finding;
use super::context::Context;
use super::sheet;
use crate::read::detect::may_hold_puzzle;
use crate::read::layout::Hints;
use crate::read::limits;
use crate::read::names::is_one_of;
use crate::read::sheet::{Sheet, SheetRow};
use crate::read::syntax::characters::{self, count_line_ends};

/// Elements that stand within a line. Any other starts a new one.
const INLINE: &[&str] =
    &["a", "b", "i", "u", "em", "strong", "span", "font", "code", "tt", "small", "big", "mark", "sup", "sub"];

/// A table within a cell that is no larger than this is a box of its grid.
const LARGEST_BOX: usize = 5;

/// The cells of a table. Each is a block of texts, since it may hold a box as a table of its own.
type TableCells = Vec<(u64, Vec<Vec<Vec<Vec<u8>>>>)>;

struct HtmlPage<'a, 'b> {
    cx: &'a Context<'b>,
    hints: &'a Hints,
    found: &'a mut Vec<Finding>,
    /// The text since the last table, and the line of the input for each of its lines.
    text: Vec<u8>,
    lines: Vec<u64>,
    /// The tables that are open, the outermost first.
    tables: Vec<TableCells>,
    cells: usize,
    tag: Vec<u8>,
    attribute: Vec<u8>,
}

/// Adds the records of a page or of a table.
pub fn read(cx: &Context<'_>, text: &[u8], hints: &Hints, found: &mut Vec<Finding>) {
    let (tag, attribute) = Default::default();
    let mut page = HtmlPage {
        cx,
        hints,
        found,
        text: Vec::new(),
        lines: vec![cx.line_of(text)],
        tables: Vec::new(),
        cells: 0,
        tag,
        attribute,
    };
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let line = cx.line_of(&text[span.start.min(text.len())..]);
        page.take(event, line).err()
    });
    emitter.naively_switch_states(true);
    let failure = Tokenizer::new_with_emitter(text, emitter).flatten().next();
    match failure {
        Some(cause) => page.found.push(Finding::sure(cx.refusal(text, cause))),
        None => {
            while !page.tables.is_empty() {
                page.close_table();
            }
            page.read_text(false);
        }
    }
}

impl HtmlPage<'_, '_> {
    /// After an error, the rest of the page is not read.
    fn take(&mut self, event: CallbackEvent<'_>, line: u64) -> Result<(), String> {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = name.to_vec();
                self.open(name, line)?;
            }
            CallbackEvent::AttributeName { name } => self.attribute = name.to_vec(),
            CallbackEvent::AttributeValue { value } => match (&self.tag[..], &self.attribute[..]) {
                (b"input", b"value") if value.len() <= 2 => self.add_text(value, line),
                (b"td" | b"th", b"colspan") => {
                    let more = characters::number(value).unwrap_or(1).clamp(1, 64) - 1;
                    (0..more).try_for_each(|_| self.open(b"td", line))?;
                }
                (_, b"src" | b"style" | b"d" | b"points" | b"integrity" | b"srcset" | b"content") => {}
                (_, name)
                    if self.tables.is_empty()
                        && value.len() > 64
                        && may_hold_puzzle(value)
                        && !characters::contains(name, "solution") =>
                {
                    self.add_text(&[b"\n", value, b"\n"].concat(), line);
                }
                _ => {}
            },
            CallbackEvent::EndTag { name } => {
                match name {
                    b"table" => self.close_table(),
                    b"script" => self.read_text(true),
                    _ if is_one_of(name, INLINE) || !self.tables.is_empty() => {}
                    _ => self.end_line(line),
                }
                self.tag.clear();
            }
            CallbackEvent::Error(html5gum::Error::EofInTag) => {
                return Err("a tag or a quote is never closed".to_owned());
            }
            CallbackEvent::String { value } if self.tag != b"style" => self.add_text(value, line),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, name: &[u8], line: u64) -> Result<(), String> {
        let depth = self.tables.len();
        match (name, self.tables.last_mut()) {
            (b"table", _) if depth == limits::NESTING => return Err(limits::too_deep("tables")),
            (b"table", _) => self.tables.push(Vec::new()),
            (b"tr", Some(rows)) => rows.push((line, Vec::new())),
            (b"td" | b"th", Some(rows)) => {
                rows.extend(rows.is_empty().then(|| (line, Vec::new())));
                rows.last_mut().into_iter().for_each(|(_, cells)| cells.push(vec![vec![Vec::new()]]));
                self.cells += 1;
            }
            (b"script", None) => self.read_text(false),
            (b"br", Some(_)) => self.add_text(b"\n", line),
            (_, None) if !is_one_of(name, INLINE) => self.end_line(line),
            _ => {}
        }
        if self.cells > limits::VALUES { Err(limits::too_many("a page", "cells")) } else { Ok(()) }
    }

    fn end_line(&mut self, line: u64) {
        if !self.text.is_empty() && !self.text.ends_with(b"\n") {
            self.add_text(b"\n", line);
        }
    }

    fn add_text(&mut self, text: &[u8], line: u64) {
        let cell = self.tables.last_mut().and_then(|rows| rows.last_mut()?.1.last_mut()?.last_mut()?.last_mut());
        match cell {
            Some(cell) => cell.extend(text),
            // The line end after a `<br>` or a closing tag adds no line to the page.
            None => {
                let text = if self.text.ends_with(b"\n") && self.tag != b"pre" {
                    text.strip_prefix(b"\n").unwrap_or(text)
                } else {
                    text
                };
                self.text.extend(text);
                self.lines.extend((1..=count_line_ends(text)).map(|ends| line + if text.len() > 1 { ends } else { 0 }));
            }
        }
    }

    /// Adds the records of the text so far.
    fn read_text(&mut self, is_code: bool) {
        for mut record in self.cx.records_within(&self.text, self.hints, is_code) {
            record.relocate(|own| self.lines[(own.max(1) as usize - 1).min(self.lines.len() - 1)], "");
            self.found.push(Finding::sure(record));
        }
        self.text.clear();
        self.lines.drain(..self.lines.len() - 1);
    }

    fn close_table(&mut self) {
        let Some(table) = self.tables.pop() else { return };
        let mut rows: Vec<(u64, Vec<Vec<u8>>)> = Vec::new();
        for (line, blocks) in table {
            let texts = |row: usize| blocks.iter().flat_map(move |block| block.get(row).cloned().unwrap_or_default());
            rows.extend((0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(|row| (line, texts(row).collect())));
        }
        let is_box = rows.len() <= LARGEST_BOX
            && rows
                .iter()
                .all(|(_, cells)| cells.len() <= LARGEST_BOX && cells.iter().all(|cell| cell.trim_ascii().len() <= 2));
        if let Some(block) = self
            .tables
            .last_mut()
            .and_then(|outer| outer.last_mut()?.1.last_mut())
            .filter(|_| is_box && !rows.is_empty())
        {
            *block = rows.into_iter().map(|(_, cells)| cells).collect();
            return;
        }
        // The last line above a table is its title.
        let title = self.text.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap_or_default().to_vec();
        let title = (!may_hold_puzzle(&title) && !title.is_empty()).then(|| (title, self.lines[self.lines.len() - 1]));
        self.text.truncate(self.text.trim_ascii_end().len() - title.as_ref().map_or(0, |(title, _)| title.len()));
        self.read_text(false);
        let row = |(index, (line, texts))| SheetRow::of_texts(index, line, texts);
        let sheet = Sheet { rows: rows.into_iter().enumerate().map(row).collect(), ..Sheet::default() };
        sheet::read(self.cx, &sheet, title, self.hints, self.found);
    }
}
