//! Where JSON values end. A long list is framed item by item, so that it streams.

use super::frames::{Body, Form};
use super::scanner::{Halt, InputState, Scanner, TextPosition, Wait};
use crate::read::limits;
use crate::read::names::Role;
use crate::read::options::InputFormat;
use crate::read::rules::keys;
use crate::read::syntax::characters::contains;
use crate::read::syntax::json::Json;
use crate::read::syntax::window;

/// A list that is longer is no grid, and is read item by item.
const LONGEST_WHOLE_LIST: usize = 1 << 20;

/// An object that is longer is taken for a wrapper of many records, and is read member by member.
const LONGEST_WHOLE_OBJECT: usize = 8 << 20;

/// Whether some text starts as JSON does, and not as a row in brackets or a title does.
pub fn starts(text: &[u8]) -> bool {
    let Some((&opener, rest)) = text.split_first() else { return false };
    match (opener, rest[..rest.len().min(256)].trim_ascii_start()) {
        // A table of TOML.
        (b'[', [b'[', b'a'..=b'm' | b'o'..=b'z', ..]) => false,
        (b'{', [b'"', ..]) | (b'[', [b'[' | b'{', ..]) => true,
        (b'[', [b'"', ..] | [b'0'..=b'9', b',', ..] | [b'n', b'u', b'l', b'l', b',', ..] | [b'-', b'1', b',', ..]) => {
            // A list of cells is only a row if it closes within the length of one.
            let Some(end) = rest.iter().take(150).position(|&byte| byte == b']') else { return true };
            rest[..end].contains(&b'\n') || end > 80 && rest[0] == b'"' && rest[2] != b'"'
        }
        _ => false,
    }
}

/// Whether JSON comes next. If so, moves past the indent before it.
pub fn is_next(scanner: &mut Scanner<'_>, follows_json_line: bool, is_in_code: bool) -> Result<bool, Wait> {
    let (rest, options) = (scanner.rest(), &scanner.layout.options);
    let indent = rest.iter().take(64).take_while(|&&byte| byte == b' ' || byte == b'\t').count();
    let value = &rest[indent..];
    if !matches!(value.first(), Some(b'{' | b'[')) || options.by_line || is_in_code && indent > 0 {
        return Ok(false);
    } else if value.len() < 256
        && (value[1..].trim_ascii().is_empty() || memchr::memchr2(b'\n', b'\r', value).is_none())
    {
        scanner.wait_unless(InputState::Ended)?;
    }
    let is_long = || memchr::memchr2(b'\n', b'\r', value).unwrap_or(value.len()) > 64;
    let is_json = starts(value)
        || options.format == Some(InputFormat::Json)
        || follows_json_line && (value[0] == b'{' || is_long());
    scanner.place.offset += if is_json { indent } else { 0 };
    Ok(is_json)
}

/// Whether a line is what is left of an object that was closed too early, or never opened.
pub fn is_remnant(raw: &[u8], follows_json: bool) -> bool {
    let keys = || memchr::memmem::find_iter(raw, b"\":").count();
    match raw.trim_ascii() {
        [b'"', ..] if follows_json => keys() > 0,
        [b'"' | b']' | b'}', .., b'}'] => keys() > 2,
        _ => false,
    }
}

enum ValueExtent {
    Closed(usize),
    Unfinished,
    /// It has a bracket of the wrong kind, a string that runs past its line, or too many levels.
    Broken,
}

/// How far the value at the start of `text` reaches, by its brackets and quotes alone.
fn measure(text: &[u8]) -> ValueExtent {
    let (mut closers, mut depth, mut at) = ([0; limits::NESTING], 0, 0);
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'"' => loop {
                let Some(length) = window::find(&text[at.min(text.len())..], *b"\"\\\n") else {
                    return ValueExtent::Unfinished;
                };
                at += length + 1;
                match text[at - 1] {
                    b'"' => break,
                    b'\\' => at += 1,
                    _ => return ValueExtent::Broken,
                }
            },
            b'[' | b'{' if depth == closers.len() => return ValueExtent::Broken,
            b'[' | b'{' => (closers[depth], depth) = (closer_of(byte), depth + 1),
            b']' | b'}' | b',' | b':' | b' ' | b'\n' | b'\r' if depth == 0 => return ValueExtent::Closed(at - 1),
            b']' | b'}' if closers[depth - 1] != byte => return ValueExtent::Broken,
            b']' | b'}' => depth -= 1,
            _ => continue,
        }
        if depth == 0 {
            return ValueExtent::Closed(at);
        }
    }
    ValueExtent::Unfinished
}

/// The extent of a value that is to be one frame. Nothing if it is too long for that.
fn measure_whole(scanner: &Scanner<'_>, text: &[u8]) -> Result<Option<ValueExtent>, Wait> {
    let longest = if text.starts_with(b"[") { LONGEST_WHOLE_LIST } else { LONGEST_WHOLE_OBJECT };
    let is_one_value = || !text.starts_with(b"[") && (text[0] != b'{' || contains(&text[..256], "\"cell_type\""));
    let extent = match measure(&text[..text.len().min(longest)]) {
        // A string cannot be read in parts, nor can a notebook.
        ValueExtent::Unfinished if text.len() >= longest && is_one_value() => measure(text),
        ValueExtent::Unfinished if text.len() >= longest => return Ok(None),
        extent => extent,
    };
    if matches!(extent, ValueExtent::Unfinished) {
        scanner.wait_unless(InputState::Ended)?;
    }
    Ok(Some(extent))
}

/// A list or object that is read entry by entry.
#[derive(Clone, Copy)]
struct OpenBracket {
    closer: u8,
    /// It stands under a key such as `solutions`.
    is_skipped: bool,
    /// The length that the wrapper had before it.
    wrapper_length: usize,
}

/// The lists and objects that are open.
#[derive(Clone, Default)]
pub struct OpenJson {
    levels: Vec<OpenBracket>,
    /// The members of the open objects that bear on the records within, as written, each with a comma after it.
    wrapper: Vec<u8>,
    is_comma_due: bool,
    has_entries: bool,
}

impl OpenJson {
    pub fn is_open(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Frames the value that starts at the scanner's place, or opens it if it is long.
    pub fn start(&mut self, scanner: &mut Scanner<'_>, follows_json_line: bool) -> Result<Option<Body>, Wait> {
        let (start, text) = (scanner.place, scanner.rest());
        let line_end = memchr::memchr2(b'\n', b'\r', text);
        let first_line = text[..line_end.unwrap_or(text.len())].trim_ascii_end();
        let ends_as_it_starts = first_line.len() > 32 && first_line.last() == Some(&closer_of(text[0]));
        let next_line = || text[first_line.len()..].trim_ascii_start();
        let is_like_next =
            || [b"{\"", b"[["].iter().any(|lead| text.starts_with(*lead) && next_line().starts_with(*lead));
        let opens_list_of_them = || text.starts_with(b"[[[") || text[0] == b'{' && !next_line().starts_with(&text[..6]);
        // JSON Lines are not measured, so that damage stays on its line.
        let is_plainly_line = follows_json_line && line_end.is_some() && ends_as_it_starts
            || is_like_next() && !matches!(first_line.last(), Some(b'[' | b',' | b':'));
        let extent = if is_plainly_line { Some(ValueExtent::Broken) } else { measure_whole(scanner, text)? };
        let may_be_line = || {
            follows_json_line
                || ends_as_it_starts && text[0] == b'{'
                || is_like_next() && first_line.len() > 32 && !opens_list_of_them()
        };
        let end = match extent {
            None => {
                self.open(scanner, start.offset, false);
                return Ok(None);
            }
            Some(ValueExtent::Closed(length)) => return Ok(Some(pass_value(scanner, length)?)),
            Some(_) if is_plainly_line || may_be_line() => scanner.next_span()?.unwrap_or_default().end,
            Some(_) => pass_damaged_document(scanner)?,
        };
        Ok(Some(Body(Form::Json, start.offset..end, start.line, true)))
    }

    fn open(&mut self, scanner: &mut Scanner<'_>, offset: usize, is_skipped: bool) {
        let closer = closer_of(scanner.text[offset]);
        self.levels.push(OpenBracket { closer, is_skipped, wrapper_length: self.wrapper.len() });
        (self.is_comma_due, self.has_entries) = (false, self.has_entries && self.levels.len() > 1);
        scanner.move_to(offset + 1);
    }

    /// Takes the next entry, comma or bracket of the innermost open list or object.
    pub fn next(&mut self, scanner: &mut Scanner<'_>) -> Result<Option<Body>, Halt> {
        let level = self.levels[self.levels.len() - 1];
        scanner.move_to(scanner.text.len() - scanner.rest().trim_ascii_start().len());
        match scanner.rest().first() {
            None => {
                scanner.wait_unless(InputState::Ended)?;
                return broken(scanner, "a bracket is never closed");
            }
            Some(&byte) if byte == level.closer => {
                self.levels.pop();
                self.wrapper.truncate(level.wrapper_length);
                self.is_comma_due = true;
            }
            Some(b',') if self.is_comma_due => self.is_comma_due = false,
            Some(_) if self.is_comma_due => return broken(scanner, "expected `,`"),
            Some(_) => return self.entry(scanner, level),
        }
        scanner.place.offset += 1;
        Ok(None)
    }

    fn entry(&mut self, scanner: &mut Scanner<'_>, level: OpenBracket) -> Result<Option<Body>, Halt> {
        let is_item = level.closer == b']';
        let (key, value) = if is_item { (Json::NULL, scanner.rest()) } else { split_key(scanner)? };
        let role = if is_item { Role::Fact } else { Role::of(&key.text()) };
        let (is_skipped, value_start) = (level.is_skipped || role == Role::Solution, scanner.text.len() - value.len());
        let length = match measure_whole(scanner, value)? {
            None if self.levels.len() == limits::NESTING => return scanner.fail(limits::too_deep("brackets")),
            None => {
                self.open(scanner, value_start, is_skipped);
                return Ok(None);
            }
            Some(ValueExtent::Closed(length @ 1..)) => length,
            Some(_) => return broken(scanner, "a bracket or quote of this value is lost or astray"),
        };
        let (TextPosition { offset: start, line }, end) = (scanner.place, value_start + length);
        let may_state_rules = role == Role::Other && keys::may_state_rules(&key.text());
        let bears_on_records = role.is_context() || role == Role::Title || may_state_rules;
        if bears_on_records && (Json { raw: &value[..length] }).is_set() {
            if self.has_entries && !matches!(role, Role::Size | Role::Title) {
                let name = String::from_utf8_lossy(&key.text()).into_owned();
                return scanner.fail(format!(
                    "`{name}` comes too late for the long list above it; put it first, or use `rules=…`"
                ));
            } else if self.wrapper.len() + length > limits::LINE {
                return scanner.fail(limits::too_large("the keys beside a long list", limits::LINE));
            }
            self.wrapper.extend(scanner.text[start..end].iter().chain(b","));
        }
        self.is_comma_due = true;
        scanner.move_to(end);
        if is_skipped || bears_on_records {
            return Ok(None);
        }
        self.has_entries |= is_item || length > 80;
        let (members, wrappers) = (self.wrapper.strip_suffix(b",").unwrap_or_default(), &mut scanner.frames.wrappers);
        if wrappers.last().is_none_or(|last| last[1..last.len() - 1] != *members) {
            wrappers.push([b"{", members, b"}"].concat());
        }
        Ok(Some(Body(Form::JsonEntry(wrappers.len() as u32 - 1), start..end, line, is_item)))
    }
}

fn closer_of(opener: u8) -> u8 {
    if opener == b'[' { b']' } else { b'}' }
}

fn broken<T>(scanner: &Scanner<'_>, cause: &str) -> Result<T, Halt> {
    scanner.fail(format!("this is not valid JSON: {cause}; the rest is not read"))
}

/// The key at the scanner's place, and the text from its value on.
fn split_key<'a>(scanner: &Scanner<'a>) -> Result<(Json<'a>, &'a [u8]), Halt> {
    let rest = scanner.rest();
    let length = if let ValueExtent::Closed(length) = measure(rest) { length } else { rest.len() };
    match rest[length..].trim_ascii_start() {
        [b':', value @ ..] if rest[0] == b'"' => Ok((Json { raw: &rest[..length] }, value.trim_ascii_start())),
        [] if scanner.end < InputState::Ended => Err(Halt::Wait),
        _ => broken(scanner, "expected a key and `:`"),
    }
}

/// Passes a value of this length, and the rest of its line unless another object follows at once.
fn pass_value(scanner: &mut Scanner<'_>, length: usize) -> Result<Body, Wait> {
    let start = scanner.place;
    scanner.move_to(start.offset + length);
    let is_one_line = scanner.place.line == start.line;
    let rest_of_line = if let [b'{', ..] | [b' ', b'{', ..] = scanner.rest() { None } else { scanner.next_span()? };
    let end = rest_of_line.map_or(start.offset + length, |rest| rest.end);
    Ok(Body(Form::Json, start.offset..end, start.line, is_one_line))
}

/// Passes a document that has a syntax error: up to an empty line or a closing bracket at the start of a line, after
/// which something new starts. Returns where its last line ends.
pub fn pass_damaged_document(scanner: &mut Scanner<'_>) -> Result<usize, Wait> {
    let (mut end, mut may_end) = (scanner.place.offset, false);
    loop {
        let before = scanner.place;
        let Some(span) = scanner.next_span()? else { return Ok(end) };
        let line = &scanner.text[span.clone()];
        if may_end && line.first().is_some_and(|first| !b" \t]},\"".contains(first)) {
            scanner.place = before;
            return Ok(end);
        }
        (end, may_end) = (span.end, matches!(line.trim_ascii_end(), b"" | b"]" | b"}"));
    }
}
