//! Records as they were written, each with the lines that belong to it.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::frame::frames::{Form, Frame, Frames};
use super::layout::Heading;
use super::record::Record;
use super::syntax::csv;

/// The text of a [`Chunk`](super::Chunk)'s records, in UTF-8, if [`Options::keep_text`](super::Options::keep_text)
/// asks for it.
#[derive(Debug, Default)]
pub struct Excerpts {
    text: Vec<u8>,
    /// Where each record stands in the text.
    cuts: Vec<Option<RecordSpan>>,
    headings: Vec<Arc<Heading>>,
    overhang: Range<usize>,
    has_bom: bool,
}

/// Where a record stands in the text.
#[derive(Clone, Debug)]
struct RecordSpan {
    span: Range<usize>,
    /// Without what stands above it, and without its last line end.
    body: Range<usize>,
    /// The place of its header among the headings.
    heading: Option<u32>,
    is_json: bool,
}

/// One record as it was written.
#[derive(Clone, Debug)]
pub struct Excerpt<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) body: Range<usize>,
    pub(crate) heading: Option<&'a Arc<Heading>>,
    pub(crate) is_json: bool,
}

impl<'a> Excerpt<'a> {
    /// Its lines, with the titles and comments above it.
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The header that it stands under, if it is a row of a data set.
    pub fn heading(&self) -> Option<&'a Arc<Heading>> {
        self.heading
    }

    /// Whether it is a JSON object.
    pub fn is_json(&self) -> bool {
        self.is_json
    }

    /// Each column or key, in their order.
    pub(crate) fn values(&self) -> Vec<WrittenValue<'a>> {
        let body = &self.text[self.body.clone()];
        let span = |part: &[u8]| {
            let start = part.as_ptr().addr() - self.text.as_ptr().addr();
            start..start + part.len()
        };
        let Some(heading) = self.heading else {
            let members: HashMap<String, &RawValue> = serde_json::from_slice(body).unwrap_or_default();
            let value = |(name, json): (String, &RawValue)| WrittenValue {
                name: name.into(),
                span: span(json.get().as_bytes()),
                is_quoted: json.get().starts_with('"'),
            };
            let mut values: Vec<WrittenValue<'_>> = members.into_iter().map(value).collect();
            values.sort_by_key(|value| value.span.start);
            return values;
        };
        let value = |((name, _), field): (&'a (Vec<u8>, _), csv::CsvField<'_>)| WrittenValue {
            name: String::from_utf8_lossy(name),
            span: span(field.text),
            is_quoted: field.is_quoted,
        };
        heading.columns.iter().zip(csv::fields(body, heading.delimiter).flatten()).map(value).collect()
    }
}

/// Where the value of a column or key stands in an [`Excerpt`]: in CSV within any quotes, and in JSON with them.
pub struct WrittenValue<'a> {
    pub name: Cow<'a, str>,
    pub span: Range<usize>,
    pub is_quoted: bool,
}

impl Excerpts {
    /// The lines of the chunk's record of this index, from 0, and the header that they stand under. Nothing for
    /// one that cannot be cut from its file, as in a JSON array, XML or a workbook.
    pub fn get(&self, index: usize) -> Option<(&[u8], Option<&Arc<Heading>>)> {
        self.excerpt(index).map(|excerpt| (excerpt.text, excerpt.heading))
    }

    /// A record's text in the form that [`AsWritten`](crate::canon::AsWritten) takes.
    pub fn excerpt(&self, index: usize) -> Option<Excerpt<'_>> {
        let RecordSpan { span, body, heading, is_json } = self.cuts.get(index)?.as_ref()?;
        let (body, heading) =
            (body.start - span.start..body.end - span.start, heading.map(|own| &self.headings[own as usize]));
        Some(Excerpt { text: &self.text[span.clone()], body, heading, is_json: *is_json })
    }

    /// What still belongs to the last record of the chunks before: the end of the file.
    pub fn overhang(&self) -> &[u8] {
        &self.text[self.overhang.clone()]
    }

    /// Whether the input starts with the byte order mark of UTF-8.
    pub fn has_bom(&self) -> bool {
        self.has_bom
    }

    pub(super) fn start(&mut self, text: &[u8], frames: &Frames, has_bom: bool) {
        text.clone_into(&mut self.text);
        self.headings.clone_from(&frames.headings);
        self.cuts.clear();
        (self.overhang, self.has_bom) = (0..0, has_bom);
    }

    /// Notes where the records of the next frame stand. False if they cannot be cut from it.
    pub(super) fn add(&mut self, frame: &Frame, frames: &Frames, records: &[Record]) -> bool {
        let (lines, body) = (&frames.lines[frame.lines.clone()], &self.text[frame.body.clone()]);
        let is_whole = match frame.form {
            Form::JsonEntry(_)
            | Form::Xml
            | Form::Html
            | Form::Latex
            | Form::Workbook
            | Form::Picture
            | Form::RulesAlone { .. } => false,
            // Rules above a header would come apart from their row.
            Form::DataRow(_) => !records.iter().any(|record| record.rule_line(0).is_some_and(|line| line < frame.line)),
            // A list with one record in it is still a list.
            Form::Json => {
                !body.starts_with(b"[") || body.iter().find(|byte| !b"[ \t\r\n".contains(byte)) != Some(&b'{')
            }
            _ => true,
        };
        let heading = if let Form::DataRow(heading) = frame.form { Some(heading) } else { None };
        match records {
            [_] if is_whole => {
                let is_json = heading.is_none() && body.trim_ascii_start().starts_with(b"{\"")
                    || matches!(frame.form, Form::Json) && body.starts_with(b"{");
                self.cuts.push(Some(RecordSpan {
                    span: frame.start..frame.end,
                    body: frame.body.clone(),
                    heading,
                    is_json,
                }));
            }
            [_, later @ ..]
                if matches!(frame.form, Form::Rows(_))
                    && records.is_sorted_by(|above, below| above.line < below.line) =>
            {
                let start_of = |record: &Record| {
                    lines
                        .get(lines.partition_point(|line| line.number < record.line))
                        .map_or(frame.end, |line| line.raw.start)
                };
                let mut start = frame.start;
                for end in later.iter().map(start_of).chain([frame.end]) {
                    let span = std::mem::replace(&mut start, end)..end;
                    self.cuts.push(Some(RecordSpan { body: span.clone(), span, heading: None, is_json: false }));
                }
            }
            _ => self.cuts.resize(self.cuts.len() + records.len(), None),
        }
        records.is_empty() || self.cuts.last().is_some_and(Option::is_some)
    }

    /// At the end of the input, the text from `rest` on goes with the last record.
    pub(super) fn finish(&mut self, rest: Option<usize>) {
        match (rest, self.cuts.last_mut()) {
            (Some(rest), Some(Some(RecordSpan { span, .. }))) if span.end == rest => span.end = self.text.len(),
            (Some(rest), None) => self.overhang = rest..self.text.len(),
            _ => {}
        }
    }
}
