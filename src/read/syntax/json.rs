//! JSON as spans of its text, each of which is parsed only when it is asked for.
//!
//! `serde_json` checks and unescapes. Only three kinds of value are measured here, since data sets have them by the
//! million and `serde_json` takes several times as long: a string with no escape, a whole number, and a 9x9 grid.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::characters::{self, contains};
use super::listed::classic_grid;
use super::window;
use crate::read::error::Fault;
use crate::read::limits;
use crate::read::names::is_one_of;

/// One JSON value, as it is written. Its syntax has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Json<'a> {
    pub raw: &'a [u8],
}

/// An item of a list, whose key is `null`, or a member of an object.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub key: Json<'a>,
    pub value: Json<'a>,
}

impl<'a> Json<'a> {
    pub const NULL: Self = Self { raw: b"null" };

    /// The value at the start of some text, and the text after it.
    pub fn split_first(text: &'a [u8]) -> Result<(Self, &'a [u8]), Fault<'a>> {
        let length = match text.first() {
            Some(b'"') => plain_string_length(text),
            Some(b'1'..=b'9') => whole_number_length(text),
            Some(b'[') if text.len() > 2 * 81 => classic_grid(text, &mut [0; 81]),
            _ => None,
        };
        let (raw, rest) = text.split_at(length.map_or_else(|| checked_length(text), Ok)?);
        Ok((Self { raw }, rest))
    }

    /// The one value that is all of some text.
    pub fn parse(text: &'a [u8]) -> Result<Self, Fault<'a>> {
        match Self::split_first(text.trim_ascii())? {
            (value, []) => Ok(value),
            (_, rest) => Err(syntax_error(rest, "trailing characters")),
        }
    }

    pub fn is_list(self) -> bool {
        self.raw.starts_with(b"[")
    }

    pub fn is_object(self) -> bool {
        self.raw.starts_with(b"{")
    }

    pub fn is_string(self) -> bool {
        self.raw.starts_with(b"\"")
    }

    pub fn is_scalar(self) -> bool {
        !self.is_list() && !self.is_object()
    }

    /// False for `null`, `false`, and an empty string, list or object.
    pub fn is_set(self) -> bool {
        match self.raw {
            b"null" | b"false" => false,
            [b'"' | b'[' | b'{', inner @ .., _] => !inner.trim_ascii().is_empty(),
            _ => true,
        }
    }

    pub fn is_true(self) -> bool {
        is_one_of(&self.text(), &["true", "1"])
    }

    /// A string's text, or any other value as it is written.
    pub fn text(self) -> Cow<'a, [u8]> {
        match self.raw {
            [b'"', inner @ .., b'"'] if window::find(inner, *b"\\").is_none() => inner.into(),
            [b'"', inner @ .., b'"'] => match serde_json::from_str::<String>(&String::from_utf8_lossy(self.raw)) {
                Ok(text) => text.into_bytes().into(),
                // Half of a surrogate pair is no character.
                Err(_) => inner.into(),
            },
            other => other.into(),
        }
    }

    /// A whole number, also within a string. A data frame may have added `.0`.
    pub fn number(self) -> Option<usize> {
        let text = self.text();
        characters::number(text.trim_ascii().strip_suffix(b".0").unwrap_or(text.trim_ascii()))
    }

    /// The entries of a list or an object; none for any other value.
    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> + Clone {
        Entries::new(self.raw).map_while(Result::ok)
    }

    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.entries().map(|entry| entry.value)
    }

    /// The member with one of these names. Of several the last counts, as in JavaScript.
    pub fn member(self, names: &[&str]) -> Option<Self> {
        let is_wanted = |entry: &Entry<'_>| entry.key.is_string() && is_one_of(&entry.key.text(), names);
        self.entries().filter(is_wanted).last().map(|entry| entry.value)
    }

    /// Appends it with no space between its tokens.
    pub fn push_compact(self, out: &mut Vec<u8>) {
        if !contains(self.raw, "\"") {
            let (start, mut count) = (out.len(), 0);
            out.resize(start + self.raw.len(), 0);
            let room = &mut out[start..];
            for &byte in self.raw {
                room[count] = byte;
                count += usize::from(byte > b' ');
            }
            return out.truncate(start + count);
        }
        let (mut is_in_string, mut is_escaped) = (false, false);
        for &byte in self.raw {
            is_in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            out.extend((is_in_string || byte > b' ').then_some(byte));
        }
    }
}

/// Walks a list or an object whose syntax is not yet checked. An error is the last item.
#[derive(Clone)]
pub struct Entries<'a> {
    /// What is left to read; after the last entry, what follows the list or object.
    pub rest: &'a [u8],
    closer: Option<u8>,
    count: usize,
}

impl<'a> Entries<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        match text {
            [opener @ (b'[' | b'{'), rest @ ..] => Self { rest, closer: Some(opener + 2), count: 0 },
            _ => Self { rest: text, closer: None, count: 0 },
        }
    }

    /// For text that starts within an object, at a key.
    pub fn of_members(text: &'a [u8]) -> Self {
        Self { rest: text, closer: Some(b'}'), count: 0 }
    }

    fn expect(&mut self, mark: u8) -> Result<(), Fault<'a>> {
        let rest = self.rest.trim_ascii_start();
        let after = rest.strip_prefix(&[mark]).ok_or_else(|| match rest {
            [] => syntax_error(rest, "a bracket is never closed"),
            _ => syntax_error(rest, &format!("expected `{}`", char::from(mark))),
        });
        self.rest = after?.trim_ascii_start();
        Ok(())
    }

    fn value(&mut self) -> Result<Json<'a>, Fault<'a>> {
        let value;
        (value, self.rest) = Json::split_first(self.rest)?;
        Ok(value)
    }

    fn entry(&mut self, closer: u8) -> Result<Entry<'a>, Fault<'a>> {
        if self.count > 0 {
            self.expect(b',')?;
        }
        self.count += 1;
        if self.count > limits::VALUES {
            return Err((self.rest, limits::too_many("a list or object within one record", "values")));
        } else if closer == b']' {
            return Ok(Entry { key: Json::NULL, value: self.value()? });
        } else if !self.rest.starts_with(b"\"") {
            return Err(syntax_error(self.rest, "key must be a string"));
        }
        let key = self.value()?;
        self.expect(b':')?;
        Ok(Entry { key, value: self.value()? })
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<Entry<'a>, Fault<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let closer = self.closer.take()?;
        self.rest = self.rest.trim_ascii_start();
        if let Some(after) = self.rest.strip_prefix(&[closer]) {
            self.rest = after;
            return None;
        }
        Some(self.entry(closer).inspect(|_| self.closer = Some(closer)))
    }
}

/// Gives `take` each key and value of an object, with the cells of a value that is a 9x9 grid in brackets.
///
/// Nothing if it is not all of the text, is spread out, has an escape in a key, or `take` gives nothing.
#[inline(always)]
pub fn for_each_member<'a>(
    text: &'a [u8],
    mut take: impl FnMut(&'a [u8], Json<'a>, Option<&[u8; 81]>) -> Option<()>,
) -> Option<()> {
    let without_space = |text: &'a [u8]| text.strip_prefix(b" ").unwrap_or(text);
    let (mut rest, mut codes) = (text.strip_prefix(b"{")?, [0; 81]);
    loop {
        let (key, after) = rest.split_at(plain_string_length(Some(rest).filter(|rest| rest.starts_with(b"\""))?)?);
        rest = without_space(after.strip_prefix(b":")?);
        let (length, is_grid) = match rest.first()? {
            b'"' => (plain_string_length(rest), false),
            b'1'..=b'9' => (whole_number_length(rest), false),
            b'[' if rest.len() > 2 * 81 => (classic_grid(rest, &mut codes), true),
            _ => (None, false),
        };
        let (raw, after) = rest.split_at(length.or_else(|| checked_length(rest).ok())?);
        take(&key[1..key.len() - 1], Json { raw }, (is_grid && length.is_some()).then_some(&codes))?;
        rest = match after {
            b"}" => return Some(()),
            _ => without_space(after.strip_prefix(b",")?),
        };
    }
}

pub fn syntax_error<'a>(at: &'a [u8], cause: &str) -> Fault<'a> {
    (at, format!("this is not valid JSON: {cause}"))
}

fn checked_length(text: &[u8]) -> Result<usize, Fault<'_>> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Ok(_)) => Ok(values.byte_offset()),
        Some(Err(error)) => {
            let lines = text.split_inclusive(|&byte| byte == b'\n').take(error.line().saturating_sub(1));
            let offset = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
            let cause = error.to_string();
            Err(syntax_error(&text[offset.min(text.len())..], cause.split(" at line ").next().unwrap_or_default()))
        }
        None => Err(syntax_error(text, "expected value")),
    }
}

/// With both quotes. Nothing if it has an escape or a control character.
#[inline(always)]
fn plain_string_length(text: &[u8]) -> Option<usize> {
    let length = window::find_by(&text[1..], |window| window.any_of(*b"\"\\") | window.between(0, b' ' - 1))?;
    (text[1 + length] == b'"').then_some(length + 2)
}

fn whole_number_length(text: &[u8]) -> Option<usize> {
    text.iter().position(|byte| !byte.is_ascii_digit()).filter(|&length| b",}] ".contains(&text[length]))
}
