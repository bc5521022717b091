//! Records as they were written, each with the lines that belong to it.

use std::ops::Range;
use std::sync::Arc;

use super::frame::frames::{Form, Frame, Frames};
use super::layout::Heading;
use super::record::Record;

/// The text of a [`Chunk`](super::Chunk)'s records, in UTF-8, if [`Options::keep_text`](super::Options::keep_text)
/// asks for it.
#[derive(Debug, Default)]
pub struct Excerpts {
    text: Vec<u8>,
    /// For each record, its place in the text and that of its header among the headings.
    cuts: Vec<Option<(Range<usize>, Option<u32>)>>,
    headings: Vec<Arc<Heading>>,
    overhang: Range<usize>,
    has_bom: bool,
}

impl Excerpts {
    /// The lines of the chunk's record of this index, from 0, and the header that they stand under. Nothing for
    /// one that cannot be cut from its file, as in a JSON array, XML or a workbook.
    pub fn get(&self, index: usize) -> Option<(&[u8], Option<&Arc<Heading>>)> {
        let (span, heading) = self.cuts.get(index)?.as_ref()?;
        Some((&self.text[span.clone()], heading.map(|heading| &self.headings[heading as usize])))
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
            [_] if is_whole => self.cuts.push(Some((frame.start..frame.end, heading))),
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
                    self.cuts.push(Some((std::mem::replace(&mut start, end)..end, None)));
                }
            }
            _ => self.cuts.resize(self.cuts.len() + records.len(), None),
        }
        records.is_empty() || self.cuts.last().is_some_and(Option::is_some)
    }

    /// At the end of the input, the text from `rest` on goes with the last record.
    pub(super) fn finish(&mut self, rest: Option<usize>) {
        match (rest, self.cuts.last_mut()) {
            (Some(rest), Some(Some((span, _)))) if span.end == rest => span.end = self.text.len(),
            (Some(rest), None) => self.overhang = rest..self.text.len(),
            _ => {}
        }
    }
}
