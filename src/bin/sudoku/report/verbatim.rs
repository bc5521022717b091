//! Records as they were written, joined so that they still read as themselves.

use std::sync::Arc;

use ninefold::Status;
use ninefold::read::{Excerpts, Heading, Record};

use super::columns::Format;
use super::records::Report;
use super::text;

/// What the output so far ends in. Records must come to it in order.
#[derive(Default)]
pub struct Verbatim {
    is_for_terminal: bool,
    heading: Option<Arc<Heading>>,
    /// The input of the last record that was written, and whether that record spanned lines.
    last: Option<(usize, bool)>,
    lacks_line_end: bool,
    /// The last record that was read has been copied, so what is left of it follows.
    is_copying: bool,
}

impl Verbatim {
    pub fn new(is_for_terminal: bool) -> Self {
        Self { is_for_terminal, ..Self::default() }
    }

    /// Writes the record of this index among `excerpts`. False if it cannot be cut from its input.
    pub fn copy(
        &mut self,
        report: &mut Report<'_>,
        record: &Record,
        input: usize,
        excerpts: &Excerpts,
        index: usize,
    ) -> bool {
        let Some((text, heading)) = excerpts.get(index) else { return false };
        if heading.is_none() && self.last.is_some_and(|(last, _)| last != input) && self.heading.take().is_some() {
            report.warn(record, || "this has no header, and comes under that of the input before; use -f".to_owned());
        }
        let out = &mut report.page.bytes;
        self.end_line(out);
        match self.last.replace((input, record.spans_lines())) {
            None if excerpts.has_bom() && !self.is_for_terminal => out.extend_from_slice("\u{feff}".as_bytes()),
            // Rows that run on from one file to the next may not show where a grid ends.
            Some((last, true)) if last != input && record.spans_lines() && heading.is_none() => out.push(b'\n'),
            _ => {}
        }
        if let Some(heading) = heading.filter(|&own| self.heading.as_ref().is_none_or(|last| !Arc::ptr_eq(last, own)))
            && self.heading.replace(Arc::clone(heading)).is_none_or(|last| last != *heading)
        {
            self.push(out, heading.text());
        }
        self.push(out, text);
        self.is_copying = true;
        if record.puzzle().is_some() {
            report.page.summary.add(Status::Read);
        }
        true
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

    /// Before a record that is written in another way.
    pub fn make_way(&mut self, report: &mut Report<'_>, input: usize) {
        self.end_line(&mut report.page.bytes);
        report.at_start = self.last.replace((input, report.format == Format::Grid)).is_none();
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
        let lines = String::from_utf8_lossy(written).replace("\r\n", "\n").replace('\r', "\n");
        out.extend(text::escape_where(&lines, |each| text::is_unsafe(each) && !matches!(each, '\n' | '\t')).bytes());
        self.end_line(out);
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
            Verbatim::new(is_for_terminal).push(&mut out, written.as_bytes());
            String::from_utf8(out).expect("text")
        });
        assert_eq!([piped, shown], [written, "a\tb\\u{1b}[2J\nc\n"]);
    }
}
