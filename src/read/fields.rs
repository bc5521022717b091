//! The columns, keys or attributes of a record.

use std::borrow::Cow;
use std::ops::Range;

use serde_json::value::RawValue;

/// The only field of plain text: the title above a grid, or the rest of a puzzle's line.
pub const LABEL: &str = "label";

/// A column, key or attribute of a record.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    all: &'a str,
    span: &'a FieldSpan,
}

/// Where a field's name and text stand in the text of all.
#[derive(Clone, Debug, PartialEq, Eq)]
struct FieldSpan {
    name: Range<usize>,
    text: Range<usize>,
    flags: Flags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub is_json: bool,
    pub holds_puzzle: bool,
    pub has_more_than_puzzle: bool,
    pub holds_other_puzzle: bool,
    pub is_garbled: bool,
}

impl PartialEq for Field<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.text(), self.span.flags) == (other.name(), other.text(), other.span.flags)
    }
}

impl Eq for Field<'_> {}

impl<'a> Field<'a> {
    /// Its name in the file.
    pub fn name(&self) -> &'a str {
        &self.all[self.span.name.clone()]
    }

    /// Its value, with quotes and escapes undone.
    pub fn text(&self) -> &'a str {
        &self.all[self.span.text.clone()]
    }

    /// Whether the text is JSON: a number, list or other value that was no string.
    pub fn is_json(&self) -> bool {
        self.span.flags.is_json
    }

    /// Whether the record's puzzle or its rules were read from it.
    pub fn holds_puzzle(&self) -> bool {
        self.span.flags.holds_puzzle
    }

    /// Whether it holds the puzzle and nothing that would be lost with it, such as the words of a prompt.
    pub fn is_only_puzzle(&self) -> bool {
        self.holds_puzzle() && !self.span.flags.has_more_than_puzzle
    }

    /// Whether another record of the same row or object has its puzzle from it.
    pub fn holds_other_puzzle(&self) -> bool {
        self.span.flags.holds_other_puzzle
    }

    /// Whether its name or text is not UTF-8, and so has U+FFFD in place of some characters.
    /// [`Options::encoding`](super::Options::encoding) mends that.
    pub fn is_garbled(&self) -> bool {
        self.span.flags.is_garbled
    }
}

/// All the fields of one record, as spans of one text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldStore {
    text: String,
    spans: Vec<FieldSpan>,
}

impl FieldStore {
    pub const NONE: &Self = &Self { text: String::new(), spans: Vec::new() };

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Field<'_>> + Clone {
        self.spans.iter().map(|span| Field { all: &self.text, span })
    }

    pub fn push(&mut self, name: &[u8], text: &[u8], mut flags: Flags) {
        let [name, text] = [name, text].map(|bytes| {
            let start = self.text.len();
            match str::from_utf8(bytes) {
                Ok(text) => self.text.push_str(text),
                Err(_) => {
                    self.text.push_str(&String::from_utf8_lossy(bytes));
                    flags.is_garbled = true;
                }
            }
            start..self.text.len()
        });
        self.spans.push(FieldSpan { name, text, flags });
    }

    /// The same fields with other texts.
    pub fn with_texts(&self, texts: &[Cow<'_, str>]) -> Self {
        let mut fields = Self { text: String::with_capacity(self.text.len()), spans: Vec::with_capacity(texts.len()) };
        for (field, text) in self.iter().zip(texts) {
            // A number may now start with 0, and a list may have become a line.
            let is_json = field.is_json() && (field.text() == text || serde_json::from_str::<&RawValue>(text).is_ok());
            fields.push(field.name().as_bytes(), text.as_bytes(), Flags { is_json, ..field.span.flags });
        }
        fields
    }

    /// Adds those of an object within the field `parent`. One whose name is taken goes by its path.
    pub fn extend_with(&mut self, inner: &Self, parent: &[u8]) {
        let own = self.spans.len();
        for field in inner.iter() {
            let (name, text) = (field.name().as_bytes(), field.text().as_bytes());
            if self.iter().take(own).all(|outer| outer.name() != field.name()) {
                self.push(name, text, field.span.flags);
            } else if !field.is_only_puzzle() {
                self.push(&[parent, b".", name].concat(), text, field.span.flags);
            }
        }
    }

    pub fn remove_first(&mut self, count: usize) {
        self.spans.drain(..count.min(self.spans.len()));
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }
}
