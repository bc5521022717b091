//! The grammar of bracketed text: JSON, and the array literals of Python, C, R, MATLAB and the like.
//!
//! It is lax about dialect and strict about commas, since a missing comma is how damage shows.

use std::borrow::Cow;
use std::ops::Range;

use crate::read::limits;
use crate::read::line::{self, Class, fold};

const LONGEST_COMMENT: usize = 16 << 10;

/// A few cells more than the largest grid has.
const MOST_ITEMS_IN_A_ROW: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    String,
    List,
    Object,
}

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    /// With its brackets, but without its quotes.
    pub span: Range<usize>,
    pub key: Option<Range<usize>>,
    /// A line end, semicolon or bar stands before it.
    pub starts_row: bool,
    pub items: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The text ends first.
    Short,
    Broken(usize, &'static str),
    TooDeep,
    TooMany,
}

pub struct Parser<'a> {
    text: &'a [u8],
    pub at: usize,
    pub fault: Option<Fault>,
    /// A line end has been passed since this was last cleared.
    pub has_passed_line: bool,
    values: usize,
}

impl Node {
    pub fn is_scalar(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::String)
    }

    /// Whether it may be one row of a grid.
    pub fn is_row(&self) -> bool {
        self.kind == Kind::List
            && (1..=MOST_ITEMS_IN_A_ROW).contains(&self.items.len())
            && self.items.iter().all(Self::is_cell)
    }

    pub fn is_cell(&self) -> bool {
        self.is_scalar() && self.span.len() <= "None".len()
    }

    pub fn name<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        self.key.clone().map_or(&[], |key| &text[key])
    }

    /// A scalar's text, with its escapes undone.
    pub fn text<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        let raw = &text[self.span.clone()];
        if self.kind != Kind::String || !raw.contains(&b'\\') {
            return raw.into();
        }
        let quoted = [b"\"", raw, b"\""].concat();
        let lines = || String::from_utf8_lossy(raw).replace("\\n", "\n").replace("\\'", "'");
        serde_json::from_slice::<String>(&quoted).unwrap_or_else(|_| lines()).into_bytes().into()
    }

    /// Appends it as JSON, whatever dialect it was in.
    pub fn push_json(&self, text: &[u8], out: &mut String) {
        let quoted = |text: &[u8]| serde_json::Value::from(String::from_utf8_lossy(text)).to_string();
        match (self.kind, &*self.text(text)) {
            (Kind::List | Kind::Object, _) => {
                out.push(if self.kind == Kind::List { '[' } else { '{' });
                for (index, item) in self.items.iter().enumerate() {
                    out.extend((index > 0).then_some(','));
                    out.extend((self.kind == Kind::Object).then(|| quoted(item.name(text)) + ":"));
                    item.push_json(text, out);
                }
                out.push(if self.kind == Kind::List { ']' } else { '}' });
            }
            (Kind::Word, b"None" | b"") => out.push_str("null"),
            (Kind::Word, word @ (b"True" | b"False")) => out.push_str(if word == b"True" { "true" } else { "false" }),
            (Kind::Word, word) if serde_json::from_slice::<serde_json::Value>(word).is_ok() => {
                out.push_str(&String::from_utf8_lossy(word))
            }
            (_, other) => out.push_str(&quoted(other)),
        }
    }
}

pub fn is_opener(character: u8) -> bool {
    line::class(character) == Class::Opener
}

pub fn is_closer(character: u8) -> bool {
    matches!(character, b']' | b'}' | b')')
}

pub fn is_quote(character: u8) -> bool {
    matches!(character, b'"' | b'\'' | b'`')
}

fn ends_word(character: u8) -> bool {
    matches!(character, b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b':' | b'=' | b'|' | b'"')
        || is_opener(character)
        || is_closer(character)
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at, fault: None, has_passed_line: false, values: 0 }
    }

    fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// The next character that is no space or comment. Nothing, with a fault, if the text ends first.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            let rest = &self.text[self.at..];
            let line_length = || memchr::memchr2(b'\n', b'\r', rest);
            let length = match *rest {
                [] | [b'/' | b'-'] => None,
                [b' ' | b'\t', ..] => Some(1),
                [b'\n' | b'\r', ..] => {
                    self.has_passed_line = true;
                    Some(1)
                }
                [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'-', b'-', b' ', b'A'..=b'z', ..] => line_length(),
                [b'/', b'*', ..] => match memchr::memmem::find(&rest[2..rest.len().min(LONGEST_COMMENT)], b"*/") {
                    None if rest.len() >= LONGEST_COMMENT => {
                        self.fail(Fault::Broken(self.at, "this comment is never closed"));
                        None
                    }
                    length => length.map(|length| length + 4),
                },
                [character @ b' '..=b'~', ..] => return Some(character),
                _ => match fold(rest) {
                    (None | Some(b' '), length) => Some(length),
                    (character, _) => return character,
                },
            };
            let Some(length) = length else {
                self.fail(Fault::Short);
                return None;
            };
            self.at += length;
        }
    }

    /// Passes the character that `peek` gave.
    #[inline]
    pub fn advance(&mut self) {
        self.at += fold(&self.text[self.at..]).1;
    }

    /// Whether a quoted key and its colon come next.
    pub fn sees_key(&self) -> bool {
        let mut ahead = Parser::new(self.text, self.at);
        ahead.peek().is_some_and(is_quote)
            && ahead.value(0).kind == Kind::String
            && ahead.fault.is_none()
            && ahead.text[ahead.at..].iter().find(|&&space| space != b' ') == Some(&b':')
    }

    /// The value that starts here. After a fault it is as much of one as there was.
    pub fn value(&mut self, depth: usize) -> Node {
        let first = self.peek();
        let mut node =
            Node { kind: Kind::Word, span: self.at..self.at, key: None, starts_row: false, items: Vec::new() };
        self.values += 1;
        match first {
            None => {}
            Some(_) if self.values > limits::VALUES => self.fail(Fault::TooMany),
            Some(opener) if is_opener(opener) && depth >= limits::NESTING => self.fail(Fault::TooDeep),
            Some(opener) if is_opener(opener) => {
                self.advance();
                self.items(&mut node, opener, depth);
            }
            Some(quote) if is_quote(quote) => self.string(&mut node, quote),
            Some(_) => {
                self.word();
                node.span.end = self.at;
                match self.text.get(self.at) {
                    _ if node.span.is_empty() => self.fail(Fault::Broken(self.at, "a value is missing here")),
                    None => self.fail(Fault::Short),
                    // The name in `array(...)` or `vec![...]` is no value.
                    Some(&next) if is_opener(next) && self.text[node.span.start].is_ascii_alphabetic() => {
                        return self.value(depth);
                    }
                    Some(b'"') if matches!(self.text[node.span.clone()], [b'b' | b'f' | b'r' | b'u' | b'L' | b'@']) => {
                        return self.value(depth);
                    }
                    Some(b'"') => self.fail(Fault::Broken(self.at, "a quote is lost or astray here")),
                    Some(_) => {}
                }
            }
        }
        node
    }

    fn word(&mut self) {
        while let Some(&byte) = self.text.get(self.at) {
            let (character, length) =
                if byte.is_ascii_graphic() { (Some(byte), 1) } else { fold(&self.text[self.at..]) };
            if character.is_none_or(ends_word) {
                break;
            }
            self.at += length;
        }
    }

    fn string(&mut self, node: &mut Node, quote: u8) {
        let (opening, is_plain) = (self.at, self.text[self.at] == quote);
        let fence = if self.text[self.at..].starts_with(&[quote; 3]) { 3 } else { 1 };
        (0..fence).for_each(|_| self.advance());
        (node.kind, node.span) = (Kind::String, self.at..self.at);
        loop {
            let rest = &self.text[self.at..];
            let stop =
                if is_plain { memchr::memchr3(quote, b'\\', b'\n', rest) } else { (!rest.is_empty()).then_some(0) };
            let Some(stop) = stop else { return self.fail(Fault::Short) };
            self.at += stop;
            node.span.end = self.at;
            match rest[stop..] {
                [b'\\'] => return self.fail(Fault::Short),
                [b'\\', ..] => self.at += 2,
                [b'\n', ..] if fence == 1 && quote != b'`' => {
                    return self.fail(Fault::Broken(opening, "this string is never closed"));
                }
                _ if fold(&rest[stop..]).0 == Some(quote) && (fence == 1 || rest[stop..].starts_with(&[quote; 3])) => {
                    return (0..fence).for_each(|_| self.advance());
                }
                _ => self.advance(),
            }
        }
    }

    /// A value, with its key if it has one.
    pub fn item(&mut self, depth: usize) -> Node {
        let first = self.value(depth);
        let (end, had_passed_line) = (self.at, self.has_passed_line);
        if self.fault.is_some() || matches!(self.text.get(end), Some(b',')) {
            return first;
        }
        if !matches!(self.peek(), Some(b':' | b'=')) {
            // What follows a value is no part of it, and whoever asked will look at that.
            (self.at, self.has_passed_line) = (end, had_passed_line);
            return first;
        }
        self.advance();
        self.at += usize::from(self.text[self.at..].starts_with(b">"));
        Node { key: Some(first.span), ..self.value(depth) }
    }

    /// The members of an object that has lost its opening brace, or never had one.
    pub fn members(&mut self) -> Node {
        let mut node =
            Node { kind: Kind::Object, span: self.at..self.at, key: None, starts_row: false, items: Vec::new() };
        loop {
            node.items.push(self.item(1));
            node.span.end = self.at;
            let mut ahead = Parser::new(self.text, self.at);
            match ahead.peek() {
                _ if self.fault.is_some() => return node,
                Some(b',') => ahead.advance(),
                Some(b'}') => {
                    (self.at, node.span.end) = (ahead.at + 1, ahead.at + 1);
                    return node;
                }
                _ => return node,
            }
            if !ahead.sees_key() {
                let is_unfinished = ahead.peek().is_none_or(is_quote)
                    && memchr::memchr2(b'\n', b'\r', &self.text[ahead.at..]).is_none();
                self.fault = is_unfinished.then_some(Fault::Short);
                return node;
            }
            self.at = ahead.at;
        }
    }

    fn items(&mut self, node: &mut Node, opener: u8, depth: usize) {
        let closer = if opener == b'(' { b')' } else { opener + 2 };
        let (mut is_parted, mut has_commas, mut starts_row) = (true, false, false);
        let (mut row_breaks, mut last_break) = (0, 0);
        node.kind = Kind::List;
        while self.fault.is_none() {
            let last_end = self.at;
            self.has_passed_line = false;
            let Some(next) = self.peek() else { break };
            starts_row |= self.has_passed_line;
            match next {
                _ if is_closer(next) => {
                    if next != closer {
                        self.fail(Fault::Broken(self.at, "this bracket does not match the one that is open"));
                    }
                    self.advance();
                    break;
                }
                b',' if is_parted && matches!(self.text[last_end - 1], b';' | b'|') => {
                    self.fail(Fault::Broken(last_end - 1, "a value is missing here"));
                }
                b',' if is_parted && node.kind == Kind::List => {
                    node.items.push(Node {
                        kind: Kind::Word,
                        span: self.at..self.at,
                        key: None,
                        starts_row,
                        items: Vec::new(),
                    });
                    (self.values, starts_row, has_commas) = (self.values + 1, false, true);
                    self.fault = (self.values > limits::VALUES).then_some(Fault::TooMany);
                    self.advance();
                }
                b',' | b';' | b'|' => {
                    (is_parted, has_commas, starts_row) =
                        (true, has_commas || next == b',', starts_row || next != b',');
                    if next != b',' {
                        (row_breaks, last_break) = (row_breaks + 1, self.at);
                    }
                    self.advance();
                }
                _ => {
                    let (start, is_on_new_line) = (self.at, self.has_passed_line);
                    let item = Node { starts_row: std::mem::take(&mut starts_row), ..self.item(depth + 1) };
                    if node.items.is_empty() && item.key.is_some() {
                        node.kind = Kind::Object;
                    }
                    let may_lack_comma = match node.kind {
                        Kind::Object => is_on_new_line && self.text[start] != b'"',
                        _ if item.is_scalar() => {
                            start > last_end
                                && (!has_commas || item.kind == Kind::Word)
                                && (item.span.len() < 30 || item.kind == Kind::String)
                        }
                        _ => !has_commas || (item.is_row() && node.items.last().is_some_and(Node::is_row)),
                    };
                    let is_misplaced = item.key.is_some() != (node.kind == Kind::Object)
                        && opener != b'('
                        && self.fault != Some(Fault::Short);
                    if is_misplaced || !(is_parted || may_lack_comma) {
                        let cause = if is_misplaced {
                            "a bracket or quote is lost or astray before this"
                        } else {
                            "a comma, bracket or quote is missing before this"
                        };
                        self.fault = Some(Fault::Broken(start, cause));
                    } else if item.kind != Kind::Word || self.text[item.span.clone()] != *b"..." {
                        if node.items.capacity() == 0 {
                            node.items.reserve(9);
                        }
                        node.items.push(item);
                    }
                    is_parted = false;
                }
            }
        }
        // No grid has two rows, and the mark may have taken the place of a digit or a sign.
        let is_on_cell = || self.text.get(last_break + 1).is_some_and(|&next| next == b'.' || next.is_ascii_digit());
        if row_breaks == 1 && is_on_cell() && node.is_row() {
            self.fail(Fault::Broken(last_break, "this mark is astray within a row"));
        }
        node.span.end = self.at;
    }
}
