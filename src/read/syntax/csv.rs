//! Data sets: delimited rows under a header, with the puzzle in one column.

use std::ops::Range;
use std::sync::Arc;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::grid::Status;
use crate::lean::LeanIterator;
use crate::read::attempt;
use crate::read::cells::{self, TEXT, unquote};
use crate::read::context::{Context, End, Taken, Wait};
use crate::read::error::ReadError;
use crate::read::field::{self, Candidate, Value};
use crate::read::limits;
use crate::read::line::{self, Class, Line};
use crate::read::names::{LIKELY_PUZZLE, Name, is_one_of};
use crate::read::options::AttemptField;
use crate::read::record::{Content, Field, Record};
use crate::read::rules::Stated;
use crate::read::state::{Form, Header, Mode};
use crate::read::titles;
use crate::read::trace::{Free, Trace};

/// The delimiter of a table whose fields are padded, and whose header has a rule under it.
const MARKDOWN: u8 = b'|';

/// Room for the largest grid, framed, and a few lines about it.
const MOST_LINES_IN_A_ROW: usize = 64;

struct Row {
    /// All fields, with their quotes undone.
    text: Vec<u8>,
    /// Each one's place in `text`, and in the input.
    fields: Vec<(Range<usize>, Range<usize>)>,
    next: usize,
}

impl Row {
    /// Whether each field is quoted as a whole, or has no quote.
    fn is_neat(&self, input: &[u8]) -> bool {
        self.fields.iter().all(|(_, span)| match input[span.clone()].trim_ascii() {
            [b'"', inner @ .., b'"'] => !has_open_quote(inner),
            bare => !bare.contains(&b'"'),
        })
    }

    fn values(&self, input: &[u8]) -> Vec<Value<'_>> {
        let offset = |span: &Range<usize>| span.start + usize::from(input.get(span.start) == Some(&b'"'));
        self.fields
            .iter()
            .map(|(text, span)| Value { text: &self.text[text.clone()], offset: offset(span) })
            .collect_vec()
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

fn is_markdown_rule(line: &Line<'_>) -> bool {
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
fn read_row(cx: &mut Context<'_>, line: &Line<'_>, delimiter: u8, columns: usize) -> Result<Option<Row>, Wait> {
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

/// The names on a line that may be a header, and their delimiter.
fn names(cx: &Context<'_>, line: &Line<'_>) -> Option<(u8, Vec<Vec<u8>>)> {
    let (delimiter, delimiters) = match line.counts.delimiter() {
        (_, 0) if line.text.contains(&MARKDOWN) => (MARKDOWN, line.counts.get(Class::Bar)),
        commonest => commonest,
    };
    if line.counts.letters() == 0 && cx.field_name().is_none() || line.text.len() > limits::LINE / 16 {
        return None;
    }
    let name = |field: Range<usize>| unquote(line.written(field)).to_vec();
    let names: Vec<Vec<u8>> = line::fields(&line.text, delimiter).map(name).collect_vec();
    let is_named = names.iter().any(|name| Name::of(name, cx.field_name()) == Name::Puzzle);
    let words = names.iter().filter(|name| cells::code(name) == TEXT).count();
    let is_data = |name: &Vec<u8>| {
        name.iter().filter(|&&character| character.is_ascii_digit() || character == b'.').count() >= field::FEWEST_CELLS
    };
    let is_header = (is_named && (delimiters > 0 || cx.field_name().is_some()))
        || (delimiters > 0
            && (delimiter != MARKDOWN || cx.field_name().is_some())
            && (words >= 1 || cx.field_name().is_some())
            && names.iter().filter(|name| !name.is_empty()).count() >= 2);
    (is_header && !names.iter().any(is_data)).then_some((delimiter, names))
}

pub fn header(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some((delimiter, mut names)) = names(cx, line) else { return Ok(None) };
    // NumPy writes its header as a comment.
    if let (true, Some(name)) = (titles::is_comment(line), names[0].strip_prefix(b"# ")) {
        names[0] = name.to_vec();
    }
    let position = |wanted: Name| names.iter().position(|name| Name::of(name, cx.field_name()) == wanted);
    let (solution, status, shape, symbols) =
        (position(Name::Solution), position(Name::Status), position(Name::Box), position(Name::Symbols));
    let rules = position(Name::Rules);
    let attempt = cx.options.attempt.position(names.iter().map(Vec::as_slice));
    let by_preference =
        || ["puzzle", "quizzes"].iter().find_map(|best| names.iter().position(|name| is_one_of(name, &[best])));
    let beside_solution = || solution.and(names.iter().position(|name| is_one_of(name, LIKELY_PUZZLE)));
    let named = if cx.field_name().is_some() {
        position(Name::Puzzle)
    } else {
        by_preference().or(position(Name::Puzzle)).or_else(beside_solution)
    };
    let is_asked_for = named.is_some() && (cx.field_name().is_some() || cx.options.by_line);
    let found = if is_asked_for {
        None
    } else {
        first_puzzle_column(cx, line.next, delimiter, names.len(), named.is_some(), [status, rules, attempt])?
    };
    let Some(found) = found.or(named.filter(|_| is_asked_for).map(Some)) else { return Ok(None) };
    let missing_attempt = match &cx.options.attempt {
        AttemptField::Named(name) if attempt.is_none() => Some(name.as_str()),
        _ => None,
    };
    let is_data_set = named.or(found).is_some();
    if let Some(field) = cx.field_name().filter(|_| named.is_none()).or(missing_attempt.filter(|_| is_data_set)) {
        let names = String::from_utf8_lossy(&names.join(&b", "[..])).into_owned();
        let cause = format!("there is no column `{field}`; the columns are {names}");
        cx.state.mode = Mode::Stopped(Some(ReadError::on_line(cx.place_of(line.span.start).line, cause)));
        return Ok(Some(line.next));
    }
    let Some(puzzle) = named.or(found).or(solution.filter(|_| names.len() == 2).map(|solution| 1 - solution)) else {
        return Ok(None);
    };
    let attempt = attempt.filter(|&attempt| attempt != puzzle);
    cx.state.header =
        Some(Arc::new(Header { delimiter, names, puzzle, width: 1, status, shape, symbols, rules, attempt }));
    Ok(Some(line.next))
}

/// A header with a column for each cell of a 9x9 grid, such as `id,r1c1,r1c2` or `0,1,2`.
pub fn header_of_cells(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let (delimiter, 80..200) = line.counts.delimiter() else { return Ok(None) };
    let names: Vec<Vec<u8>> =
        line::fields(&line.text, delimiter).map(|name| unquote(&line.text[name]).to_vec()).collect_vec();
    let is_cells = |run: &[Vec<u8>]| {
        let is_new = |index: usize| !run[..index].contains(&run[index]);
        (0..run.len()).all(|index| {
            run[index].len() < field::FEWEST_CELLS && run[index].iter().any(u8::is_ascii_digit) && is_new(index)
        })
    };
    let Some(puzzle) = names.windows(81).position(is_cells) else { return Ok(None) };
    let rules = names.iter().position(|name| Name::of(name, None) == Name::Rules);
    let attempt = cx.options.attempt.position(names.iter().map(Vec::as_slice));
    let (status, shape, symbols) = (None, None, None);
    cx.state.header =
        Some(Arc::new(Header { delimiter, names, puzzle, width: 81, status, shape, symbols, rules, attempt }));
    Ok(Some(line.next))
}

/// Whether rows of a data set follow, and which of their columns first has a grid with blanks.
fn first_puzzle_column(
    cx: &mut Context<'_>,
    mut next: usize,
    delimiter: u8,
    columns: usize,
    is_named: bool,
    [status, rules, attempt]: [Option<usize>; 3],
) -> Result<Option<Option<usize>>, Wait> {
    let (mut rows_left, hints) = (if is_named { 4 } else { 1 }, cx.hints());
    for _ in 0..8 {
        let Some(line) = cx.line(next)?.filter(|_| rows_left > 0) else { break };
        next = line.next;
        if is_markdown_rule(&line) {
            continue;
        }
        if line.text.iter().all(|&character| line::is_spacing(character)) {
            // Without a name to go by, a line above a gap is a title.
            rows_left *= usize::from(is_named);
            continue;
        }
        rows_left -= 1;
        if line.trimmed().starts_with(b"{\"") || line.trimmed().starts_with(b"[[") {
            break;
        }
        if !line.text.contains(&delimiter) && !line.text.starts_with(b"\"") {
            continue;
        }
        if is_named && (line.text.contains(&b'"') || rules.is_some() && line.text.contains(&b':')) {
            return Ok(Some(None));
        }
        let Some(row) = read_row(cx, &line, delimiter, columns)? else { continue };
        let values = row.values(cx.text);
        let has_status =
            status.and_then(|status| values.get(status)).is_some_and(|status| Status::from_word(status.text).is_some());
        let mut found: Vec<(usize, Candidate)> = values
            .iter()
            .enumerate()
            .filter_map(|(index, value)| Some((index, value.puzzle(cx, &hints, false)?)))
            .collect_vec();
        let is_long =
            |value: &Value<'_>| value.text.len() >= field::FEWEST_CELLS && cells::size_of(value.text.len()).is_some();
        if (has_status || !found.is_empty() || is_named && values.iter().any(is_long))
            && (is_named || values.len() == columns)
        {
            found.retain(|&(index, _)| Some(index) != attempt);
            let chosen = field::choose(found.iter().map(|(_, candidate)| candidate)).map(|chosen| &found[chosen]);
            return Ok(Some(
                chosen
                    .filter(|(_, candidate)| !candidate.is_full() && candidate.record.puzzle().is_some())
                    .map(|&(index, _)| index),
            ));
        }
        if rows_left == 0 || values.iter().all(|value| cells::code(value.text) != TEXT) && values.len() > 3 {
            break;
        }
    }
    Ok(None)
}

/// The record on a line under a header, unless the line is plainly something else.
pub fn row(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some(header) = cx.state.header.clone().filter(|_| line.span.len() <= limits::LINE) else { return Ok(None) };
    let (columns, text) = (header.names.len(), line.trimmed());
    let has_fields = columns == 1 || text.starts_with(b"\"") || line.text.contains(&header.delimiter);
    if !has_fields || text.is_empty() {
        cx.state.header.take_if(|header| header.delimiter == MARKDOWN);
        return Ok(None);
    }
    if header.delimiter == MARKDOWN && is_markdown_rule(line) {
        return Ok(Some(line.next));
    }
    if text.iter().all(|&character| line::is_spacing(character))
        && (line.counts.delimiter().1 + 1 == columns || columns < 4)
    {
        return Ok(Some(line.next));
    }
    let Some(row) = read_row(cx, line, header.delimiter, columns)? else {
        let quote = line.text.iter().rposition(|&character| character == b'"').unwrap_or(0);
        cx.refuse(line.offset(quote), "a quote is lost or astray on this line");
        return next_row(cx, line.next, &header).map(Some);
    };
    let values = row.values(cx.text);
    let text_of =
        |index: Option<usize>| index.and_then(|index| values.get(index)).map_or(&[][..], |value| unquote(value.text));
    let number = cx.place_of(line.span.start).line;
    let stated =
        Some(text_of(header.rules)).filter(|text| !text.is_empty()).map(|text| Stated::of_field([(text, number)]));
    let hints = cx.hints().with_fields(text_of(header.shape), text_of(header.symbols));
    let hints = stated.as_ref().map_or(hints, |stated| stated.hints(hints));
    let mut record = match (values.get(header.puzzle), Status::from_word(text_of(header.status))) {
        (_, Some(status)) if text_of(Some(header.puzzle)).is_empty() => {
            cx.record(line.span.start, Content::Status(status))
        }
        (Some(first), _) if header.width > 1 => {
            // A field too many or too few must show, wherever it is.
            let end = values.len().saturating_sub(columns - header.puzzle - header.width).max(header.puzzle);
            let cells: Vec<&[u8]> = values[header.puzzle..end].iter().map(|cell| cell.text).collect_vec();
            Value { text: &cells.join(&b','), offset: first.offset }.puzzle_beside(&[], cx, &hints)
        }
        (Some(value), _) => value.puzzle_beside(&values, cx, &hints),
        (None, _) => {
            let cause = format!("no field {}, which the header names as the puzzle", header.puzzle + 1);
            Record::unreadable(cx.error(line.span.end, cause))
        }
    };
    if record.is_unreadable() && is_no_row(cx, line, &values, &header) {
        return Ok(None);
    }
    if values.len() != columns && record.puzzle().is_some_and(|grid| grid.is_full()) && header.puzzle > 0 {
        let cause =
            format!("this row has {} fields and the header {columns}, so this may be its solution", values.len());
        record = Record::unreadable(cx.error(values[header.puzzle].offset, cause));
    }
    let has_rules = stated.as_ref().is_some_and(Stated::has_rules);
    if let Some(surplus) = values.iter().skip(columns).find(|value| has_rules && !value.text.is_empty()) {
        let cause = format!("this row has {} fields and the header {columns}; put its rules in quotes", values.len());
        record = Record::unreadable(cx.error(surplus.offset, cause));
    }
    record.line = number;
    stated.iter().for_each(|stated| stated.lay_on(&mut record));
    if let Some(column) = header.attempt.filter(|_| cx.wants_attempt_of(&record)) {
        attempt::add(cx, &mut record, text_of(Some(column)));
    }
    if cx.keeps_fields() {
        let field = |(index, (name, value)): (usize, (&Vec<u8>, &Value<'_>))| Field {
            holds_puzzle: index == header.puzzle || (has_rules && Some(index) == header.rules),
            ..Field::new(name, if header.delimiter == MARKDOWN { value.text.trim_ascii() } else { value.text })
        };
        record.extras().fields = header
            .names
            .iter()
            .zip(&values)
            .enumerate()
            .filter(|(index, _)| !(header.puzzle + 1..header.puzzle + header.width).contains(index))
            .filter(|(_, (name, value))| !name.is_empty() || !value.text.is_empty())
            .map(field)
            .collect_vec();
    }
    if cx.trace.is_some() {
        cx.trace = trace(&row, &values, &header).filter(|_| row.next == line.next && line.next > line.span.end);
    }
    let written = &cx.text[line.span.start..row.next];
    let is_torn =
        record.is_unreadable() && written.contains(&b'"') && (values.len() != columns || !row.is_neat(cx.text));
    let may_be_first_row =
        record.is_unreadable() && !has_rules && text_of(Some(header.puzzle)).len() < field::SURELY_MEANT;
    cx.emit(record, Form::Other);
    if !is_torn && (!may_be_first_row || row.next == cx.text.len() && cx.end != End::More) {
        return Ok(Some(row.next));
    }
    // The rows of a grid whose opening quote is lost still end in a closing one.
    let next = next_row(cx, row.next, &header)?;
    Ok(Some(if is_torn || cx.text[row.next..next].contains(&b'"') { next } else { row.next }))
}

/// Passes the lines that are left of a row whose quotes are damaged. `from` if no row follows soon.
fn next_row(cx: &mut Context<'_>, from: usize, header: &Header) -> Result<usize, Wait> {
    let (columns, mut next) = (header.names.len(), from);
    for _ in 0..MOST_LINES_IN_A_ROW {
        let Some(line) = cx.further_line(next)? else { return Ok(next) };
        let has_puzzle = line::words(&line.text, line::is_spacing).any(|word| word.len() >= field::SURELY_MEANT);
        let is_row = |row: Row, text: &[u8]| row.fields.len() == columns && row.is_neat(text);
        if has_puzzle || read_row(cx, &line, header.delimiter, columns)?.is_some_and(|row| is_row(row, cx.text)) {
            return Ok(next);
        }
        next = line.next;
    }
    Ok(from)
}

/// A comment, another header, or the start of another file that was joined on.
fn is_no_row(cx: &Context<'_>, line: &Line<'_>, values: &[Value<'_>], header: &Header) -> bool {
    let has_puzzle = || values.iter().any(|value| value.puzzle(cx, &cx.hints(), false).is_some());
    let is_other_width = values.len() != header.names.len();
    let is_sheet =
        || header.width == 1 && values.len() > 3 && values.iter().all(|value| cells::code(value.text) != TEXT);
    let is_document =
        line.trimmed().starts_with(b"{\"") && line.trimmed().ends_with(b"}") || line.trimmed().starts_with(b"[[");
    let is_named = |(_, names): (u8, Vec<Vec<u8>>)| {
        names.iter().any(|name| Name::of(name, cx.field_name()) == Name::Puzzle || *name == header.names[header.puzzle])
    };
    if titles::is_comment(line) {
        return is_other_width || !has_puzzle() || (header.puzzle == 0 && line.trimmed().get(1) == Some(&b' '));
    }
    is_document
        || names(cx, line).is_some_and(is_named)
        || (is_other_width && is_sheet() && !values.iter().all(|value| value.text.is_empty()))
        || (is_other_width && values.len() > 3 && values.iter().all(|value| value.text.is_empty()))
}

/// Under a header, one word that nothing else has taken is a row that has lost its other fields.
pub fn cut_short(cx: &mut Context<'_>, line: &Line<'_>) -> Option<usize> {
    let header = cx.state.header.as_ref()?;
    let is_word = !line.trimmed().is_empty() && line.counts.get(Class::Space) + line.counts.delimiter().1 == 0;
    let goes_on = |next: Option<Line<'_>>| {
        next.is_some_and(|next| line::fields(&next.text, header.delimiter).count() == header.names.len())
    };
    let is_stump =
        line.counts.get(Class::Digit) > 0 && line.text.len() != 9 && cx.end == End::Ended && line.next == line.span.end;
    if !is_word
        || line.counts.get(Class::Dash) == line.text.len()
        || !(is_stump || cx.line(line.next).is_ok_and(goes_on))
    {
        return None;
    }
    cx.refuse(line.span.end, format!("this row has 1 field, and the header {}", header.names.len()));
    Some(line.next)
}

/// Once the puzzle's column reads, only `box`, `symbols` and `rules` bear on it.
fn trace(row: &Row, values: &[Value<'_>], header: &Header) -> Option<Trace> {
    let puzzle = values
        .get(header.puzzle)
        .filter(|puzzle| puzzle.text.len() == 81 && header.width == 1 && values.len() == header.names.len())?;
    let is_free = |&(index, _): &(usize, _)| {
        ![Some(header.puzzle), header.shape, header.symbols, header.rules, header.attempt].contains(&Some(index))
    };
    let free = row
        .fields
        .iter()
        .enumerate()
        .filter(is_free)
        .map(|(_, (_, span))| (span.clone(), Free::Field(header.delimiter)));
    let cells = (puzzle.offset..puzzle.offset + 81).map(|offset| offset..offset + 1).collect_vec();
    let attempt = header.attempt.map(|column| values[column].offset..values[column].offset + values[column].text.len());
    Some(Trace { cells, free: free.collect_vec(), attempt, may_be_full: true, ..Trace::default() })
}
