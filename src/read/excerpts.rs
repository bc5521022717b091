//! Records as they were written, each with the lines that belong to it.

use std::ops::Range;
use std::sync::Arc;

use super::limits;
use super::line::Line;
use super::pieces::{Holds, Piece};
use super::record::Record;
use super::state::Header;

/// Room for the rules of any puzzle. More text than this between two records is not kept.
const LONGEST_LEAD: usize = 4 * limits::LINE;

/// The text of a [`Chunk`](super::Chunk)'s records, in UTF-8, if [`Options::keep_text`](super::Options::keep_text)
/// asks for it.
#[derive(Debug, Default)]
pub struct Excerpts {
    text: Vec<u8>,
    /// For each record, its place in the text and that of its header among the headings.
    cuts: Vec<Option<(Range<usize>, usize)>>,
    headings: Vec<Option<Arc<Heading>>>,
    overhang: Range<usize>,
    pub(super) has_bom: bool,
}

/// The header of a data set, with the comments above it. Two are equal if they name the same columns.
#[derive(Clone, Debug)]
pub struct Heading {
    header: Arc<Header>,
    text: Vec<u8>,
}

impl PartialEq for Heading {
    fn eq(&self, other: &Self) -> bool {
        self.header == other.header
    }
}

impl Heading {
    /// As it was written.
    pub fn text(&self) -> &[u8] {
        &self.text
    }
}

impl Excerpts {
    /// The lines of the chunk's record of this index, from 0, and the header that they stand under. Nothing for
    /// one that cannot be cut from its file, as in a JSON array, XML or a workbook.
    #[inline]
    pub fn get(&self, index: usize) -> Option<(&[u8], Option<&Arc<Heading>>)> {
        let (span, heading) = self.cuts.get(index)?.as_ref()?;
        Some((&self.text[span.clone()], self.headings[*heading].as_ref()))
    }

    /// What still belongs to the last record of the chunks before: the foot of its frame, or the end of the file.
    pub fn overhang(&self) -> &[u8] {
        &self.text[self.overhang.clone()]
    }

    /// Whether the input starts with the byte order mark of UTF-8.
    pub fn has_bom(&self) -> bool {
        self.has_bom
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.cuts.clear();
        self.headings.clear();
        self.overhang = 0..0;
    }

    /// Gives the last record the text up to `end`.
    fn extend_last(&mut self, end: usize) {
        match self.cuts.last_mut() {
            Some(Some((span, _))) => span.end = end,
            Some(None) => {}
            None => self.overhang.end = end,
        }
    }
}

/// What the text so far has left open. It goes from chunk to chunk.
#[derive(Default)]
pub struct Cutter {
    heading: Option<Arc<Heading>>,
    lead: Vec<u8>,
    /// Some of what belongs to the next record is not in its lead.
    is_lead_lost: bool,
    last: Last,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Nothing,
    Header,
    /// A grid that the next line may be the foot of.
    OpenGrid,
    Record,
}

impl Cutter {
    /// `pieces` divide the start of `text`, and hold `records` between them. `out` comes empty.
    pub fn cut(&mut self, text: &[u8], pieces: &[Piece], records: &[Record], out: &mut Excerpts) {
        let (carried, mut start, mut passed) = (self.lead.len(), 0, self.lead.len());
        out.text.append(&mut self.lead);
        out.text.extend_from_slice(&text[..pieces.last().map_or(0, |last| last.end)]);
        out.headings.push(self.heading.clone());
        for piece in pieces {
            let own = std::mem::replace(&mut passed, carried + piece.end)..carried + piece.end;
            if start == own.start && !matches!(piece.holds, Holds::Record { has_lead: false } | Holds::Bound(_)) {
                start += self.take_foot(own.clone(), out);
            }
            self.is_lead_lost |= own.start.saturating_sub(start) > LONGEST_LEAD;
            match &piece.holds {
                Holds::Lead => continue,
                Holds::Header { header, .. } if self.heading.as_ref().is_some_and(|old| old.header == *header) => {
                    continue;
                }
                Holds::Header { header, is_under_rules } => {
                    let from = if *is_under_rules || self.is_lead_lost { own.start.max(start) } else { start };
                    self.heading =
                        Some(Arc::new(Heading { header: Arc::clone(header), text: out.text[from..own.end].to_vec() }));
                    out.headings.push(self.heading.clone());
                    (self.is_lead_lost, self.last) = (*is_under_rules, Last::Header);
                }
                Holds::Record { .. } if !self.is_lead_lost => {
                    let is_open = records[out.cuts.len()].spans_lines && !ends_in_rule(&out.text[start..own.end]);
                    out.cuts.push(Some((start..own.end, out.headings.len() - 1)));
                    self.last = if is_open { Last::OpenGrid } else { Last::Record };
                }
                holds => {
                    let count = if let Holds::Bound(count) = *holds { count } else { 1 };
                    out.cuts.resize(out.cuts.len() + count, None);
                    (self.is_lead_lost, self.last) = (false, Last::Nothing);
                }
            }
            start = own.end;
        }
        self.is_lead_lost |= passed - start > LONGEST_LEAD;
        if !self.is_lead_lost {
            self.lead.extend_from_slice(&out.text[start..]);
        }
    }

    /// At the end of the input, what is left goes with the last record.
    pub fn finish(&mut self, records: &[Record], out: &mut Excerpts) {
        let has_no_more_records = out.cuts.len() == records.len();
        if matches!(self.last, Last::OpenGrid | Last::Record) && has_no_more_records && !self.is_lead_lost {
            out.extend_last(out.text.len());
        }
    }

    /// Gives a grid the foot of its frame, or a Markdown header the rule under it. Returns the bytes of that line.
    fn take_foot(&mut self, span: Range<usize>, out: &mut Excerpts) -> usize {
        if !matches!(self.last, Last::OpenGrid | Last::Header) {
            return 0;
        }
        let line = first_line(&out.text[span.clone()]);
        let length = if is_rule(line) { line.len() } else { 0 };
        if self.last == Last::OpenGrid {
            self.last = Last::Record;
            out.extend_last(span.start + length);
        } else if let Some(heading) = self.heading.as_mut().filter(|_| length > 0) {
            Arc::make_mut(heading).text.extend_from_slice(line);
            out.headings.push(self.heading.clone());
        }
        length
    }
}

/// With its line end.
fn first_line(text: &[u8]) -> &[u8] {
    let end = memchr::memchr2(b'\n', b'\r', text);
    &text[..end.map_or(text.len(), |end| end + 1 + usize::from(text[end..].starts_with(b"\r\n")))]
}

fn ends_in_rule(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    is_rule(&text[memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)..])
}

/// A line of a frame, or the fence of a block of code.
fn is_rule(line: &[u8]) -> bool {
    let line = Line::new(line.trim_ascii(), 0, 0);
    line.text.iter().filter(|mark| b"-=_~`".contains(mark)).count() >= 3
        && line.text.iter().all(|mark| b"-=_~`+*|:.'\\/ ".contains(mark))
}
