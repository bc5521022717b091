//! Damaged JSON of f-puzzles. Its grid would still read, as a puzzle that has silently lost its rules.

use memchr::memmem;

use super::brackets::{Fault, Kind, Node, Parser};
use crate::read::apps::fpuzzles::record::{Document, has_rule};
use crate::read::context::{Context, Taken};
use crate::read::line::{Class, Line};

pub const CUT_OFF: &str = "damage to the JSON around this grid has cut it off from its rules";

/// A line that was one such object, and no longer parses as whole ones, is one damaged record.
pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let has = |mark: &str| memmem::find(&line.text, mark.as_bytes()).is_some();
    if line.counts.get(Class::Opener) < 16
        || !matches!(line.trimmed(), [b'{' | b'}' | b']' | b'"', .., b'}' | b']'])
        || !(has("size") && has("grid") && ["{},{}", "{}, {}", "\"given\""].into_iter().any(has))
    {
        return Ok(None);
    }
    let mut parser = Parser::new(&cx.text[..line.span.end], line.span.start);
    let (offset, cause) = loop {
        let (first, start) = (parser.peek(), parser.at);
        match first {
            None => return Ok(None),
            Some(b',') => parser.advance(),
            Some(b'{') if parser.value(0).kind == Kind::Object && parser.fault.is_none() => {}
            _ => match parser.fault {
                // It may go on in the next line.
                Some(Fault::Short | Fault::TooDeep | Fault::TooMany) => return Ok(None),
                Some(Fault::Broken(offset, cause)) => break (offset, cause),
                None => break (start, "a bracket or quote is lost or astray before this"),
            },
        }
    };
    cx.refuse(offset, cause);
    Ok(Some(line.next))
}

/// Whether an unfinished object must be taken whole or not at all.
pub fn is_one_puzzle(text: &[u8], node: &Node) -> bool {
    Document::of(text, node).is_some() || has_rule(text, node)
}

/// Whether a value that is read on its own is the `grid` of such an object.
pub fn is_cut_off(cx: &Context<'_>, node: &Node) -> bool {
    let before = cx.text[cx.place.offset.min(node.span.start)..node.span.start].trim_ascii_end();
    let has_empty_cell =
        || node.items.iter().flat_map(|row| &row.items).any(|cell| cx.text[cell.span.clone()] == *b"{}");
    before.ends_with(b"grid\":") && has_empty_cell()
}
