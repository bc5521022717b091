//! Where a data set starts, and where each of its rows ends.

use std::ops::Range;

use super::frames::{Line, LineKind};
use super::scanner::{InputState, Scanner, Wait};
use crate::read::detect;
use crate::read::error::ReadError;
use crate::read::layout::Heading;
use crate::read::limits;
use crate::read::options::InputFormat;
use crate::read::syntax::characters::{self, BAR, DELIMITER, LETTER, Profile, QUOTE, SPACING, SYMBOL};
use crate::read::syntax::csv::{self, RowEnd};
use crate::read::syntax::window;

/// The delimiter of a Markdown table.
pub const MARKDOWN: u8 = b'|';

/// The rows under a header that are looked at for a puzzle, since the first may be damaged.
const ROWS_SAMPLED: usize = 4;

/// A row this long has a puzzle or a long text, and so is nothing else.
const MIN_CERTAIN_ROW_LENGTH: usize = 64;

/// The heading that `line` is, if it is one.
pub fn heading(scanner: &mut Scanner<'_>, line: &Line) -> Result<Option<Result<Heading, ReadError>>, Wait> {
    let (options, raw) = (&scanner.layout.options, &scanner.text[line.raw.clone()]);
    let is_forced = options.format == Some(InputFormat::Csv) && line.kind != LineKind::Comment;
    let may_be_one = line.profile.has(DELIMITER | BAR)
        || (options.field.is_some() || options.attempts_only) && line.profile.words == 1;
    let has_names = line.profile.has(LETTER) || line.profile.delimiters >= 80 || options.field.is_some() || is_forced;
    if !may_be_one || !has_names || options.format == Some(InputFormat::Text) || raw.len() > limits::LINE / 16 {
        return Ok(None);
    }
    let delimiter =
        if line.profile.has(DELIMITER) || !line.profile.has(BAR) { line.profile.delimiter(raw) } else { MARKDOWN };
    if delimiter == MARKDOWN && line.kind.may_be_row() && !is_forced {
        return Ok(None);
    }
    let names = split(raw, delimiter);
    // A title with a comma in it is told by the one line under it.
    let is_alone = |next: &[u8]| {
        next.len() < MIN_CERTAIN_ROW_LENGTH
            && !next.contains(&delimiter)
            && !next.contains(&b'"')
            && !next.trim_ascii().is_empty()
    };
    if let Some(heading) = detect::heading(&names, &[], delimiter, options) {
        return Ok(Some(heading));
    } else if scanner.peek(Scanner::next_raw)?.is_none_or(is_alone) {
        return Ok(None);
    }
    scanner.peek(|scanner| {
        let mut rows = Vec::new();
        for _ in 0..2 * ROWS_SAMPLED {
            let Some(span) = next_row(scanner, delimiter)?.filter(|_| rows.len() < ROWS_SAMPLED) else { break };
            let row = &scanner.text[span];
            if matches!(row.trim_ascii(), [b'{', b'"', ..] | [b'[', b'[', ..]) {
                break;
            } else if !is_markdown_rule(row) {
                rows.push(split(row, delimiter));
            }
            if let Some(heading) = detect::heading(&names, &rows, delimiter, options) {
                return Ok(Some(heading));
            } else if !rows.is_empty() && !detect::names_puzzle(&names) {
                break;
            }
        }
        Ok(None)
    })
}

fn split(row: &[u8], delimiter: u8) -> Vec<&[u8]> {
    csv::fields(row, delimiter).map(|field| field.map_or_else(|rest| rest, |field| field.text).trim_ascii()).collect()
}

pub fn is_markdown_rule(row: &[u8]) -> bool {
    row.contains(&b'-') && row.contains(&MARKDOWN) && row.iter().all(|byte| b"|-: ".contains(byte))
}

/// Passes a row, which may have line ends within quotes. Nothing after the last.
fn next_row(scanner: &mut Scanner<'_>, delimiter: u8) -> Result<Option<Range<usize>>, Wait> {
    let (start, rest) = (scanner.place.offset, scanner.rest());
    let length = match csv::row_end(&rest[..rest.len().min(limits::LINE)], delimiter) {
        RowEnd::OneLine(length) => length,
        RowEnd::SeveralLines(length) => {
            scanner.move_to(start + length);
            length
        }
        RowEnd::Unfinished { .. } if rest.len() >= limits::LINE => return scanner.next_span(),
        RowEnd::Unfinished { is_in_quotes } => {
            scanner.wait_unless(InputState::Ended)?;
            if is_in_quotes || rest.is_empty() {
                return scanner.next_span();
            }
            scanner.move_to(scanner.text.len());
            rest.len()
        }
    };
    scanner.pass_line_end(start + length)?;
    Ok(Some(start..start + length))
}

/// What the next line is to a data set.
pub enum Next {
    Row(Range<usize>),
    /// Its own header again, or a row with nothing in it.
    Nothing,
    /// Plain text, after which the data set may go on.
    Text,
    /// The start of another file that was joined on.
    Other,
}

/// Moves past a row, or what counts as nothing.
pub fn next(scanner: &mut Scanner<'_>, heading: &Heading) -> Result<Next, Wait> {
    let (before, by_line) = (scanner.place, scanner.layout.options.by_line);
    let span = if by_line { scanner.next_span()? } else { next_row(scanner, heading.delimiter)? };
    let Some(span) = span else { return Ok(Next::Text) };
    let row = &scanner.text[span.clone()];
    let has_fields =
        heading.columns.len() == 1 && !row.is_empty() || memchr::memchr2(heading.delimiter, b'"', row).is_some();
    let is_usual = is_usual(row);
    let next = match () {
        _ if has_fields && (by_line || is_usual && heading.first_cell.is_none()) => Next::Row(span),
        _ if !has_fields => {
            if heading.delimiter == MARKDOWN {
                Next::Other
            } else {
                Next::Text
            }
        }
        _ => unusual_row(row, heading).unwrap_or(Next::Row(span)),
    };
    if matches!(next, Next::Text | Next::Other) {
        scanner.place = before;
    }
    Ok(next)
}

/// Whether it is long and has a blank, so that it is neither a header, a comment nor JSON.
#[inline(always)]
fn is_usual(row: &[u8]) -> bool {
    row.len() >= MIN_CERTAIN_ROW_LENGTH
        && !matches!(row[0], b'#' | b'%' | b'/' | b'{' | b'[' | b'|')
        && window::find(row, *b"0._").is_some()
}

/// The length of a row of one line that is plainly one of its data set.
#[inline(always)]
pub fn usual_row(text: &[u8], delimiter: u8) -> Option<usize> {
    let RowEnd::OneLine(length) = csv::row_end(&text[..text.len().min(limits::LINE)], delimiter) else { return None };
    (is_usual(&text[..length]) && window::find(&text[..length], [delimiter]).is_some()).then_some(length)
}

/// Nothing if it is a row after all.
fn unusual_row(row: &[u8], heading: &Heading) -> Option<Next> {
    let (profile, fields) = (Profile::of(row), split(row, heading.delimiter));
    let is_other_width = fields.len() != heading.columns.len();
    let has_puzzle = || fields.iter().any(|field| detect::may_hold_puzzle(field));
    let is_own_header =
        fields.iter().map(|name| characters::unquote(name)).eq(heading.columns.iter().map(|(name, _)| &name[..]));
    let is_sheet = profile.delimiters >= 3
        && profile.symbols == profile.words
        && heading.first_cell.is_none()
        && profile.has_only(SYMBOL | SPACING);
    let is_empty = profile.has_only(SPACING | QUOTE) && (!is_other_width || fields.len() < 4);
    let is_json = matches!(row.trim_ascii(), [b'{', b'"', .., b'}'] | [b'[', b'[', .., b']']);
    let are_names = || !fields.iter().any(|field| field.is_empty() || characters::is_number(field));
    let is_other_header = detect::names_puzzle(&fields) && !has_puzzle() && are_names();
    let is_comment = matches!(row, [b'#' | b'%', ..] | [b'/', b'/', ..]);
    if is_own_header || is_markdown_rule(row) || is_empty {
        Some(Next::Nothing)
    } else if is_other_header || is_other_width && (is_json || is_sheet) {
        Some(Next::Other)
    } else {
        (is_comment && is_other_width && !has_puzzle()).then_some(Next::Text)
    }
}
