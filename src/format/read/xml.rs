//! XML documents: OpenSudoku, KSudoku, and any other with puzzles in attributes or text.

use roxmltree::{Document, Node, ParsingOptions};

use super::field::{self, Candidate, Name};
use super::line::Line;
use super::{MAX_NESTING, ReadError, Record};
use crate::grid::Grid;

/// With the limit on bytes, this bounds the memory of the tree.
const MAX_NODES: u32 = 4_000_000;

pub fn opens_document(line: &Line) -> bool {
    matches!(line.trimmed(), [b'<', b'?', ..] | [b'<', b'!', b'D' | b'd', ..] | [b'<', b'a'..=b'z' | b'A'..=b'Z', .., b'>'])
        && !line.trimmed().starts_with(b"<http")
}

/// Reads the document `text`, which starts on line `first_line`.
pub fn read(text: &str, first_line: u64, records: &mut Vec<Record>) -> Result<(), ReadError> {
    check_shape(text, first_line)?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|error| {
        let line = if error.pos().row > 1 { u64::from(error.pos().row) - 1 } else { 0 };
        ReadError::on_line(first_line + line, format!("this is not well-formed XML: {error}"))
    })?;
    let (mut line, mut counted) = (first_line, 0);
    for element in document.descendants().filter(Node::is_element) {
        let start = element.range().start.max(counted);
        line += memchr::memchr_iter(b'\n', &document.input_text().as_bytes()[counted..start]).count() as u64;
        counted = start;
        if let Some(read) = puzzle_of(element, line) {
            records.push(Record::new(line, false, read));
        }
    }
    Ok(())
}

/// The parser recurses and expands entities, so depth and entities are checked before it runs.
fn check_shape(text: &str, first_line: u64) -> Result<(), ReadError> {
    let bytes = text.as_bytes();
    let refuse = |offset: usize, cause: String| {
        Err(ReadError::on_line(first_line + memchr::memchr_iter(b'\n', &bytes[..offset]).count() as u64, cause))
    };
    let (mut depth, mut offset) = (0_usize, 0);
    while let Some(found) = memchr::memchr(b'<', &bytes[offset..]) {
        offset += found + 1;
        let rest = &bytes[offset..];
        let past = |end: &[u8]| memchr::memmem::find(rest, end).unwrap_or(rest.len());
        match rest {
            [b'!', b'E', b'N', ..] => return refuse(offset, "XML entities are not read".to_owned()),
            [b'!', b'-', b'-', ..] => offset += past(b"-->"),
            [b'!', b'[', ..] => offset += past(b"]]>"),
            [b'?', ..] => offset += past(b"?>"),
            [b'!', ..] => {}
            [b'/', ..] => depth = depth.saturating_sub(1),
            _ => depth += usize::from(!closes_itself(rest)),
        }
        if depth > MAX_NESTING {
            return refuse(offset, format!("XML may be nested at most {MAX_NESTING} levels deep"));
        }
    }
    Ok(())
}

fn closes_itself(tag: &[u8]) -> bool {
    let mut quote = None;
    for (offset, &byte) in tag.iter().enumerate() {
        match (byte, quote) {
            (b'<', _) => break,
            (b'>', None) => return tag[..offset].ends_with(b"/"),
            (b'"' | b'\'', None) => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    false
}

fn puzzle_of(element: Node<'_, '_>, number: u64) -> Option<Result<Grid, ReadError>> {
    let tag = element.tag_name().name();
    if tag == "values" && element.document().root_element().has_tag_name("ksudoku") {
        return Some(ksudoku_values(element, number));
    }
    let texts = element
        .attributes()
        .map(|attribute| (attribute.name(), attribute.value()))
        .chain(element.text().map(|text| (tag, text)));
    let mut candidates = Vec::new();
    for (name, text) in texts {
        let line = Line::new(number, text.replace(['\n', '\r'], " ").as_bytes());
        let columns = 0..line.text.len();
        match Name::of(name.as_bytes()) {
            Name::Solution => {}
            _ if tag == "game" && name == "data" => return Some(field::read(&line, columns)),
            Name::Puzzle if name != tag => return Some(field::read(&line, columns)),
            _ => candidates.extend(field::examine(&line, columns)),
        }
    }
    field::choose(candidates.iter())
        .map(|chosen| candidates.swap_remove(chosen))
        .map(|candidate: Candidate| candidate.read)
}

/// KSudoku writes 1 as `b`.
fn ksudoku_values(values: Node<'_, '_>, number: u64) -> Result<Grid, ReadError> {
    let graph = values.prev_siblings().take(8).find(|sibling| sibling.has_tag_name("graph"));
    let kind = graph.and_then(|graph| graph.attribute("specific-type")).unwrap_or("unknown");
    if kind != "Plain" {
        return Err(ReadError::on_line(number, format!("this KSudoku game is of type {kind}; only Plain is read")));
    }
    let digit = |symbol: u8| if matches!(symbol, b'b'..=b'j') { symbol - b'b' + b'1' } else { symbol };
    let line = Line::new(number, &values.text().unwrap_or("").trim().bytes().map(digit).collect::<Vec<u8>>());
    field::read(&line, 0..line.text.len())
}
