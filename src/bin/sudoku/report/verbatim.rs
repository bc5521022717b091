//! Records as they were written, joined so that they still read as themselves.

use std::sync::Arc;

use ninefold::read::{Excerpts, Heading, Options, Record};
use ninefold::{Grid, Shape, Status, Style, Symbols};

use super::columns::Format;
use super::own_fields;
use super::records::Report;
use super::round_trip::reads_back;
use super::text;
use crate::destination;

pub const OTHER_HEADER: &str = "its header is not that of the records before it, so these are left out of the table; \
    use -f csv or -f json, with --keep";

/// What the output so far ends in. Records must come to it in order.
#[derive(Default)]
pub struct Verbatim {
    is_for_terminal: bool,
    /// The flags that the input is read with, and so the output will be.
    options: Options,
    /// The header of the first record. A table has one, so all others must have the same.
    heading: Option<Option<Arc<Heading>>>,
    /// The first puzzle settles how the others are read: its text, its boxes and its symbols.
    first: Option<(Vec<u8>, Shape, Symbols)>,
    /// The input of the last record that was written, and whether that record spanned lines.
    last: Option<(usize, bool)>,
    lacks_line_end: bool,
    /// The last record that was read has been copied, so what is left of it follows.
    is_copying: bool,
}

/// A record's text in its input, with the header that it stands under.
type HeadedText<'a> = (&'a [u8], Option<&'a Arc<Heading>>);

impl Verbatim {
    pub fn new(is_for_terminal: bool, options: Options) -> Self {
        Self { is_for_terminal, options, ..Self::default() }
    }

    /// Writes a record of an input, which has this index among `excerpts`. False if it is left out, with an error.
    pub fn write(
        &mut self,
        report: &mut Report<'_>,
        record: &Record,
        input: usize,
        (excerpts, index): (&Excerpts, usize),
    ) -> bool {
        let excerpt = excerpts.get(index);
        let heading = excerpt.and_then(|(_, heading)| heading);
        self.is_copying = false;
        if self.heading.as_ref().is_some_and(|first| first.as_ref() != heading) {
            report.error_once(format!("header of input {input}"), report.located(record, OTHER_HEADER));
            return false;
        }
        let copy =
            excerpt.filter(|&excerpt| record.puzzle().is_none_or(|puzzle| self.would_read_back(excerpt, puzzle)));
        let rewritten = match (copy, record.puzzle()) {
            (Some(_), _) => Vec::new(),
            (None, None) => format!("{}\n", record.status_in_place()).into_bytes(),
            (None, Some(puzzle)) if heading.is_none() => self.rewritten(record, puzzle, report.format),
            (None, Some(_)) => {
                report.note_refusal(record, "this row alone does not show its boxes or symbols; use -f csv or -f json");
                return false;
            }
        };
        let (text, out) = (copy.map_or(&rewritten[..], |(text, _)| text), &mut report.page.bytes);
        let spans_lines = if copy.is_some() { record.spans_lines() } else { text.trim_ascii().contains(&b'\n') };
        self.end_line(out);
        match self.last.replace((input, spans_lines)) {
            None if excerpts.has_bom() && copy.is_some() && !self.is_for_terminal => out.extend("\u{feff}".bytes()),
            // Rows that run on may not show where a grid ends.
            Some((last, true)) if (last != input || copy.is_none()) && spans_lines && heading.is_none() => {
                out.push(b'\n')
            }
            _ => {}
        }
        if self.heading.is_none() {
            self.heading = Some(heading.cloned());
            heading.inspect(|heading| self.push(out, heading.text()));
        }
        self.push(out, text);
        self.is_copying = copy.is_some();
        if let Some(puzzle) = record.puzzle() {
            report.page.summary.add(Status::Read);
            if self.first.is_none() {
                let whole = [heading.map_or(&[][..], |heading| heading.text()), text, b"\n"].concat();
                self.first = Some((whole, puzzle.shape(), puzzle.symbols()));
            }
        }
        true
    }

    /// A puzzle's boxes and symbols may have come from one above it that has not passed.
    fn would_read_back(&self, (text, heading): HeadedText<'_>, puzzle: &Grid) -> bool {
        let (above, records) = match &self.first {
            Some((_, shape, symbols))
                if (*shape, *symbols) == (puzzle.shape(), puzzle.symbols()) && shape.is_usual() =>
            {
                return true;
            }
            Some((first, ..)) => (&first[..], 2),
            None => (heading.map_or(&[][..], |heading| heading.text()), 1),
        };
        puzzle.is_plain() || reads_back(&[above, text].concat(), records, puzzle, &self.options)
    }

    /// A record that cannot be cut from its file: an object if it has fields, and else as `convert` would write it.
    fn rewritten(&self, record: &Record, puzzle: &Grid, format: Format) -> Vec<u8> {
        let mut plain = Vec::from_iter(
            record.label().into_iter().flat_map(|title| format!("# {}\n", title.replace('\n', " ")).into_bytes()),
        );
        match format {
            Format::Grid => puzzle.write_puzzle_frame(&mut plain, Style::default().unicode(self.is_for_terminal)),
            _ => {
                puzzle.write_puzzle_line(&mut plain);
                plain.push(b'\n');
            }
        }
        let as_read = if own_fields::has_any(record) { own_fields::as_read(record) } else { Some(plain) };
        let reads_back = |text: &Vec<u8>| match own_fields::has_any(record) && self.first.is_none() {
            true => reads_back(text, 1, puzzle, &self.options),
            false => self.would_read_back((text, None), puzzle),
        };
        as_read.filter(reads_back).unwrap_or_else(|| own_fields::beside_puzzle(record, puzzle))
    }

    /// More of the last record that was read.
    pub fn overhang(&mut self, report: &mut Report<'_>, text: &[u8]) {
        if self.is_copying && !text.is_empty() {
            self.push(&mut report.page.bytes, text);
        }
    }

    /// For a record that is left out.
    pub fn skip(&mut self) {
        self.is_copying = false;
    }

    fn end_line(&mut self, out: &mut Vec<u8>) {
        if std::mem::take(&mut self.lacks_line_end) {
            out.push(b'\n');
        }
    }

    fn push(&mut self, out: &mut Vec<u8>, written: &[u8]) {
        self.lacks_line_end = !matches!(written.last(), Some(b'\n' | b'\r'));
        if !self.is_for_terminal {
            return out.extend_from_slice(written);
        }
        push_for_terminal(out, written);
        self.end_line(out);
    }
}

fn push_for_terminal(out: &mut Vec<u8>, written: &[u8]) {
    let lines = String::from_utf8_lossy(written).replace("\r\n", "\n").replace('\r', "\n");
    out.extend(text::escape_where(&lines, |each| text::is_unsafe(each) && !matches!(each, '\n' | '\t')).bytes());
}

impl Report<'_> {
    /// Ends a user's text that has been put on the page from `start` on. A grid of several lines needs an empty one after it.
    pub fn end_as_written(&mut self, start: usize, spans_lines: bool) {
        let out = &mut self.page.bytes;
        if destination::is_terminal() {
            let written = out.split_off(start);
            push_for_terminal(out, &written);
        }
        out.extend((!matches!(out.last(), Some(b'\n' | b'\r'))).then_some(b'\n'));
        out.extend(spans_lines.then_some(b'\n'));
    }
}

#[cfg(test)]
mod tests {
    use super::Verbatim;

    #[test]
    fn only_a_terminal_is_spared_control_characters() {
        let written = "a\tb\x1b[2J\rc";
        let [piped, shown] = [false, true].map(|is_for_terminal| {
            let mut out = Vec::new();
            Verbatim::new(is_for_terminal, Default::default()).push(&mut out, written.as_bytes());
            String::from_utf8(out).expect("text")
        });
        assert_eq!([piped, shown], [written, "a\tb\\u{1b}[2J\nc\n"]);
    }
}
