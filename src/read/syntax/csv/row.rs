//! One delimited row, which may span lines or have lost a quote.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::read::cells;
use crate::read::context::{Context, Wait};
use crate::read::field::Value;
use crate::read::limits;
use crate::read::line::{self, Line, unquote};

/// The delimiter of a table whose fields are padded, and whose header has a rule under it.
pub const MARKDOWN: u8 = b'|';

pub struct Row {
    /// All fields, with their quotes undone.
    text: Vec<u8>,
    /// Each one's place in `text`, and in the input.
    pub fields: Vec<(Range<usize>, Range<usize>)>,
    pub next: usize,
}

impl Row {
    /// Whether each field is quoted as a whole, or has no quote.
    pub fn is_neat(&self, input: &[u8]) -> bool {
        self.fields.iter().all(|(_, span)| match input[span.clone()].trim_ascii() {
            [b'"', inner @ .., b'"'] => !has_open_quote(inner),
            bare => !bare.contains(&b'"'),
        })
    }

    pub fn values(&self, input: &[u8]) -> Vec<Value<'_>> {
        let offset = |span: &Range<usize>| span.start + usize::from(input.get(span.start) == Some(&b'"'));
        self.fields
            .iter()
            .map(|(text, span)| Value { text: &self.text[text.clone()], offset: offset(span) })
            .collect::<Vec<_>>()
    }
}

/// The row in `span`, which ends with its line end or the input.
fn split(cx: &mut Context<'_>, span: Range<usize>, delimiter: u8) -> Row {
    if cx.csv_parser.as_ref().is_none_or(|(own, _)| *own != delimiter) {
        cx.csv_parser = Some((delimiter, Box::new(ReaderBuilder::new().delimiter(delimiter).build())));
    }
    let mut row = Row { text: vec![0; span.len() + 1], fields: Vec::new(), next: span.end };
    let Some((_, parser)) = &mut cx.csv_parser else { return row };
    parser.reset();
    let (mut read, mut written, mut start) = (span.start, 0, (0, span.start));
    loop {
        let (result, more_read, more_written) = parser.read_field(&cx.text[read..span.end], &mut row.text[written..]);
        (read, written) = (read + more_read, written + more_written);
        if let ReadFieldResult::Field { record_end } = result {
            row.fields.push((start.0..written, start.1..read - more_read.min(1)));
            start = (written, read);
            if record_end {
                return row;
            }
        } else if result != ReadFieldResult::InputEmpty {
            return row;
        }
    }
}

pub fn is_markdown_rule(line: &Line<'_>) -> bool {
    line.text.contains(&MARKDOWN) && line.text.iter().all(|character| b"|:-+ ".contains(character))
}

fn has_open_quote(text: &[u8]) -> bool {
    memchr::memchr_iter(b'"', text).count() % 2 == 1
}

/// Whether a quote has text on both sides, so that it neither opens, closes nor is doubled.
fn has_quote_within_field(text: &[u8], delimiter: u8) -> bool {
    let is_text = |character: u8| character != b'"' && character != delimiter && character != b' ';
    text.windows(3).any(|part| part[1] == b'"' && is_text(part[0]) && is_text(part[2]))
}

/// The row that starts on a line. Nothing if a quote is lost or astray, and would swallow other rows.
pub fn read_row(cx: &mut Context<'_>, line: &Line<'_>, delimiter: u8, columns: usize) -> Result<Option<Row>, Wait> {
    let first = split(cx, line.span.start..line.next, delimiter);
    let goes_on = first.fields.last().is_some_and(|(text, span)| {
        cx.text.get(span.start) == Some(&b'"')
            && (matches!(first.text[text.clone()].last(), Some(b'\n' | b'\r'))
                || has_open_quote(&cx.text[span.start..line.span.end]))
    });
    if !goes_on {
        return Ok(Some(first));
    }
    let (mut next, mut is_open) = (line.next, true);
    while is_open {
        let Some(more) = cx.line(next)?.filter(|more| more.next - line.span.start <= limits::LINE) else {
            return Ok(None);
        };
        let fields = || line::fields(&more.text, delimiter);
        let is_puzzle = |field: Range<usize>| {
            cells::size_of(unquote(&more.text[field.clone()]).len()).is_some()
                && !more.text[field].trim_ascii().contains(&b' ')
        };
        let toggles = has_open_quote(&cx.text[more.span.clone()]);
        let is_row_of_its_own = !toggles && fields().count() == columns && fields().any(is_puzzle);
        if is_row_of_its_own || has_quote_within_field(&more.text, delimiter) {
            return Ok(None);
        }
        (next, is_open) = (more.next, is_open ^ toggles);
    }
    let row = split(cx, line.span.start..next, delimiter);
    let is_closed = |(_, span): &(Range<usize>, Range<usize>)| {
        !cx.text[span.clone()].starts_with(b"\"")
            || cx.text[span.clone()].trim_ascii_end().ends_with(b"\"")
            || span.end + 1 >= next
    };
    Ok((row.fields.len() == columns && row.fields.iter().all(is_closed)).then_some(row))
}
