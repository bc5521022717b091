//! Damage within brackets: how it shows, what around it still holds records, and where the next one starts.

use super::brackets::{Fault, Kind, Node, Parser, is_closer, is_opener, is_quote};
use super::lists;
use super::objects::{self, Found};
use super::torn;
use crate::read::context::{Context, End, Wait};
use crate::read::hints::Hints;
use crate::read::limits;
use crate::read::line::{self, Class, is_cell};
use crate::read::names::Name;
use crate::read::state::Collection;

/// A collection that has not closed within this many bytes is entered.
pub const HORIZON: usize = 128 << 10;

/// No row of a grid is this long without a space.
pub const SURELY_A_PUZZLE: usize = 30;

const LONGEST_KEY: usize = 64;

const MISPLACED_BRACKET: &str = "a bracket is lost or astray here";

pub struct Item {
    pub node: Node,
    pub start: usize,
    pub end: usize,
    pub fault: Option<Fault>,
}

/// Parses no further than `reach` bytes.
pub fn parse(cx: &Context<'_>, start: usize, reach: usize, outer: &Collection) -> Item {
    let text = &cx.text[..cx.text.len().min(start + reach)];
    let mut parser = Parser::new(text, start);
    let node = match (outer.is_object, parser.sees_key()) {
        (true, _) => parser.item(0),
        (false, true) => parser.members(),
        (false, false) => parser.value(0),
    };
    let end = parser.at;
    let goes_on = || text.get(end).is_some_and(|&next| !b" \t\r\n,;".contains(&next) && !is_closer(next));
    let fault = parser.fault.or_else(|| match node.kind {
        Kind::Object if !outer.is_object && is_closed_too_soon(text, start, end, outer) => {
            Some(Fault::Broken(end - 1, MISPLACED_BRACKET))
        }
        Kind::Object if text.get(end).is_some_and(u8::is_ascii_digit) => {
            Some(Fault::Broken(end - 1, MISPLACED_BRACKET))
        }
        Kind::Word | Kind::String if goes_on() => Some(Fault::Broken(end, "a comma or quote is missing here")),
        _ => None,
    });
    Item { node, start, end, fault }
}

/// A stray closing brace leaves the rest of its object behind. A key that the object has already
/// starts the next one, whose opening brace is lost.
fn is_closed_too_soon(text: &[u8], start: usize, end: usize, outer: &Collection) -> bool {
    let mut after = Parser::new(text, end);
    if after.peek() == Some(b',') {
        after.advance();
    }
    let is_near = after.peek().is_some() && (outer.line > 0 || !after.has_passed_line);
    text[end - 1] == b'}'
        && is_near
        && after.sees_key()
        && memchr::memmem::find(&text[start..end], &lead(text, after.at)).is_none()
}

/// Lists of lists still close with a bracket lost or astray, but then rows stand beside cells or grids.
pub fn misplaced_bracket(cx: &Context<'_>, item: &Item, outer: &Collection, hints: &Hints) -> Option<Fault> {
    let node = &item.node;
    let is_in_list = outer.line > 0 && !outer.is_object;
    let is_fragment = |node: &Node| node.is_row() && objects::find(cx, node, hints).is_empty();
    let is_piece = || {
        let has_fragments = is_fragment(node) || node.items.iter().any(Node::is_row);
        has_fragments && !has_puzzle(&objects::find(cx, node, hints))
    };
    let offset = if is_in_list && outer.has_puzzles && node.kind == Kind::List && has_row_after(cx.text, item.end) {
        is_piece().then_some(node.span.end - 1)
    } else {
        None
    };
    offset.or_else(|| out_of_depth(cx.text, node, &is_fragment)).map(|offset| Fault::Broken(offset, MISPLACED_BRACKET))
}

/// Where the first item stands that is deeper or shallower than the rows of its list.
fn out_of_depth(text: &[u8], node: &Node, is_fragment: &dyn Fn(&Node) -> bool) -> Option<usize> {
    if node.kind != Kind::List || text[node.span.start] == b'(' {
        return None;
    }
    let is_grid = |item: &Node| item.kind == Kind::List && item.items.iter().filter(|row| row.is_row()).count() >= 4;
    let strays = || node.items.iter().filter(|item| item.is_cell() || is_grid(item));
    let stray = strays().next().filter(|_| node.items.iter().any(|item| item.items.len() >= 4 && is_fragment(item)));
    let within = || node.items.iter().find_map(|item| out_of_depth(text, item, is_fragment));
    stray.map(|stray| stray.span.start).or_else(within)
}

/// Whether the rest of a grid follows an item of a list: a cell or a row, perhaps after stray brackets.
fn has_row_after(text: &[u8], end: usize) -> bool {
    let rest =
        text[end..].iter().take(LONGEST_KEY).filter(|&&each| !each.is_ascii_whitespace() && !b",]".contains(&each));
    rest.take(2).any(|&next| starts_cell(next))
}

/// Whether cells follow a closing bracket, on its line or the next.
pub fn has_cells_after(text: &[u8], end: usize) -> bool {
    let mut line_ends = 0;
    let mut is_passed = |character: &&u8| {
        line_ends += usize::from(**character == b'\n');
        line_ends < 2 && (line::is_spacing(**character) || b"\r\n".contains(character))
    };
    text[end..].iter().take(LONGEST_KEY).find(|character| !is_passed(character)).is_some_and(|&next| starts_cell(next))
}

/// As a digit, a blank or `None` does.
fn starts_cell(character: u8) -> bool {
    is_cell(character) || character == b'N'
}

/// Whether it was meant as an object, however its first key is damaged.
pub fn has_keys(text: &[u8], node: &Node) -> bool {
    let start = &text[node.span.start..text.len().min(node.span.start + LONGEST_KEY)];
    let has_quoted_key = || {
        matches!(start[1..].trim_ascii_start(), [] | [b'"', b'"' | b'a'..=b'z', ..])
            || start.starts_with(b"{\"")
            || memchr::memmem::find(start, b"\":").is_some()
    };
    match start.first() {
        Some(b'{') => node.kind == Kind::Object || has_quoted_key(),
        first => node.kind == Kind::Object && first.is_some_and(|&first| is_quote(first)),
    }
}

/// Whether a list starts with the first key of its first object.
pub fn has_lost_first_brace(text: &[u8], node: &Node) -> bool {
    text[node.span.start] == b'[' && Parser::new(text, node.span.start + 1).sees_key()
}

fn has_puzzle(found: &[Found<'_>]) -> bool {
    found.iter().any(|found| found.candidate.record.puzzle().is_some())
}

/// Whether an unfinished value is a collection of records, and not itself one.
pub fn holds_records(cx: &Context<'_>, node: &Node, hints: &Hints) -> bool {
    if node.is_scalar() || torn::is_one_puzzle(cx.text, node) {
        return false;
    }
    if has_lost_first_brace(cx.text, node) || starts_with_puzzle(cx.text, node) {
        return true;
    }
    let Some((last, whole)) = node.items.split_last() else { return false };
    let find = |item| objects::find(cx, item, hints);
    let is_solution = |item: &Node| Name::of(item.name(cx.text), cx.field_name()) == Name::Solution;
    let is_record = |found: &[Found<'_>]| has_puzzle(found) || found.iter().any(|found| !found.candidate.is_doubtful);
    let items = whole.iter().filter(|item| item.kind != Kind::Word && !is_solution(item));
    let records: Vec<&Node> = items.filter(|item| is_record(&find(item))).take(3).collect::<Vec<_>>();
    if node.kind == Kind::Object {
        return records.len() > 2
            || records.iter().any(|item| item.kind == Kind::List && holds_records(cx, item, hints))
            || (records.is_empty() && !is_solution(last) && holds_records(cx, last, hints));
    }
    let first = &node.items[0];
    let is_unclosed_grid = first.is_row() && !has_keys(cx.text, first) && find(first).is_empty();
    let is_unclosed_row = first.is_cell() && cx.text[first.span.clone()] != *b"null";
    let starts_with_grid = first.kind == Kind::List && first.items.first().is_some_and(|row| row.kind == Kind::List);
    let is_short_line = node.span.len() < HORIZON / 2 && !cx.text[node.span.clone()].contains(&b'\n');
    let is_with_solution = node.items.len() == 2
        && is_short_line
        && first.kind != Kind::Object
        && find(last).iter().any(|found| found.candidate.is_full());
    let is_one_record = is_unclosed_grid || is_unclosed_row || is_with_solution;
    let is_cell = |item: &Node| item.items.iter().any(|member| lists::is_key_of_cell(member.name(cx.text)));
    !is_one_record && (!records.is_empty() || starts_with_grid || (has_keys(cx.text, first) && !is_cell(first)))
}

/// Whether a list starts with a puzzle in a string, whatever has become of its quotes, and has a third item.
fn starts_with_puzzle(text: &[u8], node: &Node) -> bool {
    let rest = &text[node.span.start + 1..text.len().min(node.span.start + HORIZON)];
    let own = rest.split(|&character| character == b']').next().unwrap_or_default();
    node.kind == Kind::List
        && starts_like_puzzle(rest.trim_ascii_start())
        && memchr::memmem::find(own, b"\":").is_none()
        && (own.contains(&b'\n') || memchr::memchr_iter(b',', own).nth(1).is_some())
}

pub fn starts_like_puzzle(text: &[u8]) -> bool {
    let fits = |&character: &u8| character.is_ascii_alphanumeric() || is_cell(character) || character == b'"';
    text.get(..SURELY_A_PUZZLE).is_some_and(|start| start.iter().all(fits))
}

/// How an item begins: its brackets, and an object's first key. Its neighbours begin alike.
pub fn lead(text: &[u8], start: usize) -> Vec<u8> {
    let mut lead: Vec<u8> = Vec::new();
    for &byte in text[start..].iter().take(256).filter(|byte| !byte.is_ascii_whitespace()).take(24) {
        let is_in_key = lead.contains(&b'{') || Parser::new(text, start).sees_key();
        if !is_in_key && !is_opener(byte) {
            lead.extend(is_quote(byte).then_some(byte));
            break;
        }
        lead.push(byte);
        if byte == b':' {
            break;
        }
    }
    lead
}

/// How a damaged item was laid out, which the next one is taken to share.
struct Layout {
    /// Nothing if something else stands before it on its line.
    indent: Option<usize>,
    /// Its members have lines of their own.
    is_spread: bool,
    /// It starts with a key, so its opening brace is lost.
    is_headless: bool,
    is_outermost: bool,
    own_lead: Vec<u8>,
    last_lead: Vec<u8>,
}

impl Layout {
    fn of(cx: &Context<'_>, text: &[u8], start: usize, outer: &Collection) -> Self {
        let column = cx.place_of(start).column;
        let before = &text[start.saturating_sub(column).max(cx.place.offset.min(start))..start];
        let is_indent = |&character: &u8| matches!(line::class(character), Class::Space | Class::Tab);
        let own_line = text[start..].split(|end| b"\r\n".contains(end)).next().unwrap_or_default().trim_ascii();
        let is_headless = is_quote(text[start]);
        let opens_lines = own_line.last().is_some_and(|&last| is_opener(last)) && own_line.len() < 24;
        Self {
            indent: (before.len() == column && before.iter().all(is_indent)).then_some(column),
            is_spread: opens_lines || (is_headless && outer.lead.starts_with(b"{")),
            is_headless,
            is_outermost: outer.line == 0,
            own_lead: lead(text, start),
            last_lead: outer.lead.clone(),
        }
    }

    /// Whether a line, whose first character is at `offset` and `column`, is past the item.
    fn is_past(&self, text: &[u8], offset: usize, column: usize) -> bool {
        let first = text[offset];
        let goes_on = is_closer(first) || first == b',';
        let is_alike = || first == b'{' || (self.own_lead.len() > 1 && lead(text, offset) == self.own_lead);
        match self.indent {
            Some(indent) if column < indent => {
                !((self.is_headless && first == b'}') || (self.is_spread && first == b'"'))
            }
            Some(indent) => column == indent && !goes_on && (!self.is_spread || is_alike()),
            None => self.is_outermost && column == 0 && !goes_on && !is_quote(first),
        }
    }

    fn has_sibling_at(&self, cx: &Context<'_>, offset: usize) -> bool {
        let (lead, own, last) = (lead(cx.text, offset), &self.own_lead, &self.last_lead);
        let has_puzzle = || {
            let item = parse(cx, offset, HORIZON, &Collection::default());
            let is_puzzle = |found: &Found<'_>| {
                found.candidate.record.puzzle().is_some_and(|grid| !grid.is_full() || lead == *last)
            };
            item.fault.is_none() && objects::find(cx, &item.node, &cx.hints()).iter().any(is_puzzle)
        };
        if lead.starts_with(b"{") {
            return lead == *last || lead == *own || (last.is_empty() && self.indent.is_none() && has_puzzle());
        }
        let is_within_object = own.contains(&b':') || own.starts_with(b"{");
        let may_be_second = lead == *own || (!is_within_object && lead.len() >= own.len().min(2));
        (lead == *last || (last.is_empty() && may_be_second)) && has_puzzle()
    }
}

/// Where the item after a damaged one starts: on a line as little indented, or with the same lead.
pub fn next_item(cx: &Context<'_>, start: usize, outer: &Collection) -> Result<usize, Wait> {
    let text = &cx.text[..cx.text.len().min(start + limits::LINE)];
    if start >= text.len() {
        return Ok(start);
    }
    let (layout, mut indent) = (Layout::of(cx, text, start, outer), None);
    for offset in start + 1..text.len() {
        let follows_item = || text[..offset].trim_ascii_end().ends_with(b",") || text[offset - 1] == b'}';
        indent = match (text[offset], indent) {
            (b'\n' | b'\r', _) => Some(0),
            (b' ' | b'\t', Some(column)) => Some(column + 1),
            (_, Some(column)) if layout.is_past(text, offset, column) => return Ok(offset - column),
            (first, _) if !is_opener(first) && !is_quote(first) => None,
            _ if (indent.is_some() || follows_item()) && layout.has_sibling_at(cx, offset) => return Ok(offset),
            _ => None,
        };
    }
    if text.len() == cx.text.len() {
        let is_whole_line = indent == Some(0) && !layout.is_spread && layout.is_outermost;
        cx.wait_unless(if is_whole_line { End::Paused } else { End::Ended })?;
    }
    Ok(text.len())
}
