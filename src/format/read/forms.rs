//! Decides which form each line belongs to, and keeps the state of those that span lines.

use super::block::Block;
use super::brackets::{self, Document, Progress};
use super::clean::Place;
use super::columns::Header;
use super::line::Line;
use super::nested::Found;
use super::row::{self, Kind};
use super::{Content, Hints, MAX_DOCUMENT, ReadError, Record, cell, marks, one_line, other_rows, solo, xml};
use crate::grid::{Grid, Shape, Status};

/// The most characters in a line that is not part of a JSON or XML document.
const MAX_PLAIN_LINE: usize = 1 << 20;

/// The most in a row of a grid, which is kept until the grid ends.
const MAX_ROW: usize = 4096;

#[derive(Default)]
pub struct Forms {
    hints: Hints,
    /// The last puzzle was 9x9.
    follows_classic: bool,
    block: Block,
    header: Option<Header>,
    document: Option<Document>,
    /// The first line and the text so far.
    xml: Option<(u64, String)>,
    /// Within a section of a .sdk file other than `[Puzzle]`.
    in_other_section: bool,
    /// A line that is neither empty nor a comment has been read.
    started: bool,
}

impl Forms {
    pub fn new(hints: Hints) -> Self {
        Self { hints, ..Self::default() }
    }

    /// Where the next lines have their puzzle, if the fast path may take them.
    pub fn clean_column(&self) -> Option<Place> {
        let is_free = self.follows_classic
            && self.block.is_empty()
            && self.document.is_none()
            && self.xml.is_none()
            && !self.in_other_section;
        match self.header {
            _ if !is_free || self.hints.reads_by_symbols(9) => None,
            Some(header) => header.confirmed.then_some(Place::Column(header.puzzle)),
            None => Some(Place::Start),
        }
    }

    pub fn holds_whole_grids(&self) -> bool {
        self.block.holds_whole_grids()
    }

    /// Answers the grids at hand without waiting to see the line after them.
    pub fn release_whole_grids(&mut self, records: &mut Vec<Record>) {
        if self.holds_whole_grids() {
            self.block.finish(records);
        }
    }

    pub fn finish(&mut self, records: &mut Vec<Record>) {
        self.block.finish(records);
        if let Some(document) = self.document.take() {
            records.extend(document.abandon(None).into_iter().map(Found::into_record));
        }
        if let Some((first_line, text)) = self.xml.take()
            && let Err(error) = xml::read(&text, first_line, records)
        {
            records.push(Record::unreadable(error));
        }
    }

    /// An error is a limit passed, after which nothing is read.
    pub fn read(&mut self, mut line: Line, records: &mut Vec<Record>) -> Result<(), ReadError> {
        line.follows_classic = self.follows_classic;
        line.hints =
            if line.text.starts_with(b"{\"") { self.hints.with_json_fields(&line.text) } else { self.hints.clone() };
        let known = records.len();
        self.route(line, records)?;
        if let Some(puzzle) = records[known..].last().and_then(Record::puzzle) {
            self.follows_classic = puzzle.shape() == Shape::CLASSIC;
        }
        Ok(())
    }

    fn route(&mut self, line: Line, records: &mut Vec<Record>) -> Result<(), ReadError> {
        if !self.started && xml::opens_document(&line) {
            self.xml.get_or_insert((line.number, String::new()));
        }
        if let Some((_, text)) = &mut self.xml {
            text.extend([line.original(), "\n"]);
            let cause = || format!("an XML document may have at most {} MiB", MAX_DOCUMENT >> 20);
            return if text.len() > MAX_DOCUMENT { Err(ReadError::on_line(line.number, cause())) } else { Ok(()) };
        }
        if self.document.as_ref().is_some_and(|document| document.is_interrupted_by(&line)) {
            self.finish(records);
        }
        let is_skipped = is_comment(&line) && !self.header.is_some_and(|header| header.has_hash_id(&line));
        if self.document.is_none() && (is_skipped || self.skips_section(&line, records)) {
            return Ok(());
        }
        let is_first = !self.started;
        self.started |= !line.trimmed().is_empty();
        if self.read_bracketed(&line, records)? {
            return Ok(());
        }
        if !(is_first && is_count(&line)) {
            self.read_plain(line, records);
        } else if line.text.len() == 6 {
            // Or else it is the first row of a 6x6 grid.
            self.block.push(Kind::Wide, line, records);
        }
        Ok(())
    }

    fn skips_section(&mut self, line: &Line, records: &mut Vec<Record>) -> bool {
        if let [b'[', name @ .., b']'] = line.trimmed() {
            let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
            let is_other = ["State", "PencilMarks", "Colours", "Colors", "Solution"].into_iter().any(is);
            if is_other || is("Puzzle") {
                self.block.finish(records);
                self.in_other_section = is_other;
                return true;
            }
        }
        self.in_other_section
    }

    /// Returns whether the line belonged to a document. Brackets that close on their own line
    /// and hold no puzzle are left to the plain forms: they may be a row, or a remark.
    fn read_bracketed(&mut self, line: &Line, records: &mut Vec<Record>) -> Result<bool, ReadError> {
        let (mut from, mut taken) = (0, self.document.is_some());
        loop {
            let mut document = match self.document.take() {
                Some(document) => document,
                None => {
                    let Some(start) = brackets::document_start(line, from) else { return Ok(taken) };
                    from = start;
                    Document::new(line, start)
                }
            };
            let (found, end) = match document.feed(line, from)? {
                Progress::Open if !taken && from > 0 && one_line::read(line).is_some_and(|read| read.is_ok()) => {
                    return Ok(false);
                }
                Progress::Open => {
                    self.block.finish(records);
                    self.document = Some(document);
                    return Ok(true);
                }
                Progress::Broken(_) if !taken && line.text[from] == b'(' => return Ok(false),
                Progress::Broken(error) => (document.abandon(Some(error)), line.text.len()),
                Progress::Closed(found, end) if found.is_empty() && !taken && line.text.starts_with(b"{\"") => {
                    (vec![Found::damaged(line.error(0, "this object holds no puzzle"))], end)
                }
                Progress::Closed(found, end) => (found, end),
            };
            if found.is_empty() && !taken {
                return Ok(false);
            }
            self.block.finish(records);
            records.extend(found.into_iter().map(Found::into_record));
            from = end + line.text[end..].iter().take_while(|character| b", ;".contains(character)).count();
            taken = true;
        }
    }

    fn read_by_header(&mut self, line: &mut Line) -> Option<Record> {
        let header = self.header.as_mut()?;
        line.hints = header.hints(line);
        header.record(line)
    }

    fn read_one_line(&self, line: &Line) -> Option<Result<Grid, ReadError>> {
        let read = solo::read(line).or_else(|| marks::from_library_line(line)).or_else(|| one_line::read(line))?;
        // Sixteen cells may be a 4x4 puzzle or a row of a 16x16 one, which has other rows about it.
        let is_row = match &read {
            Ok(grid) => grid.shape().size() == 4 && self.block.has_wide_rows(),
            Err(_) => other_rows::may_be_row(line),
        };
        (!is_row).then_some(read)
    }

    fn read_plain(&mut self, mut line: Line, records: &mut Vec<Record>) {
        let number = line.number;
        let record = if line.text.len() > MAX_PLAIN_LINE {
            let cause = format!("a line outside JSON or XML may have at most {} MiB", MAX_PLAIN_LINE >> 20);
            Some(Record::unreadable(line.error(0, cause)))
        } else if let Some(status) = Status::from_word(line.trimmed()) {
            Some(Record { line: number, tall: false, content: Content::Status(status) })
        } else if let Some(header) = Header::read(&line) {
            self.header = Some(header);
            None
        } else if let Some(record) = self.read_by_header(&mut line) {
            Some(record)
        } else if self.block.ends_in_sukaku() && marks::is_sukaku_row(&line.text) {
            return self.block.push(Kind::Row, line, records);
        } else if marks::may_start_sukaku(&line.text) {
            self.block.finish(records);
            return self.block.push(Kind::Row, line, records);
        } else if marks::is_row(&line.text) {
            return self.block.push(Kind::Row, line, records);
        } else if let Some(read) = self.read_one_line(&line) {
            Some(Record::new(number, false, read))
        } else {
            line.text.truncate(one_line::comment_start(&line.text));
            blank_assignment(&mut line.text);
            line.text = cell::without_brackets(&line.text);
            match row::classify(&line.text) {
                Kind::Prose if other_rows::may_be_row(&line) => return self.block.push(Kind::Wide, line, records),
                Kind::Prose => return self.block.finish_at_title(records),
                _ if line.text.len() > MAX_ROW => None,
                kind => return self.block.push(kind, line, records),
            }
        };
        self.block.finish(records);
        records.extend(record);
    }
}

fn is_comment(line: &Line) -> bool {
    matches!(line.trimmed(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'/', b'*', .., b'*', b'/'])
        && !row::is_row_with_odd_blank(line.trimmed())
}

/// A number of puzzles, as some collections put first.
fn is_count(line: &Line) -> bool {
    matches!(&line.text[..], [b'1'..=b'9', rest @ ..] if (4..7).contains(&rest.len()) && rest.iter().all(u8::is_ascii_digit))
}

/// Clears the `puzzle = """` that a first row may share its line with.
fn blank_assignment(text: &mut [u8]) {
    if let Some(equals) = text.iter().position(|&character| character == b'=')
        && matches!(text[equals + 1..].trim_ascii_start(), [b'"' | b'\'' | b'`', ..])
        && text.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
    {
        text[..=equals].fill(b' ');
    }
}
