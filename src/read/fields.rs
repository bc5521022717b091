//! The columns, keys or attributes of a record.

use std::ops::Range;

/// The only field of plain text: the title above a grid, or the rest of a puzzle's line.
pub const LABEL: &str = "label";

/// A column, key or attribute of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    name: &'a str,
    text: &'a str,
    flags: Flags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub is_json: bool,
    pub holds_puzzle: bool,
    pub is_garbled: bool,
}

impl<'a> Field<'a> {
    /// Its name in the file.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Its value, with quotes and escapes undone.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether the text is JSON: a number, list or other value that was no string.
    pub fn is_json(&self) -> bool {
        self.flags.is_json
    }

    /// Whether the record's puzzle or its rules were read from it.
    pub fn holds_puzzle(&self) -> bool {
        self.flags.holds_puzzle
    }

    /// Whether its name or text is not UTF-8, and so has U+FFFD in place of some characters.
    /// [`Options::encoding`](super::Options::encoding) mends that.
    pub fn is_garbled(&self) -> bool {
        self.flags.is_garbled
    }
}

/// All the fields of one record, as spans of one text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    text: String,
    spans: Vec<(Range<usize>, Range<usize>, Flags)>,
}

impl Fields {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Field<'_>> + Clone {
        self.spans.iter().map(|(name, text, flags)| Field {
            name: &self.text[name.clone()],
            text: &self.text[text.clone()],
            flags: *flags,
        })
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
        self.spans.push((name, text, flags));
    }

    /// Adds those of `inner` whose names are not taken.
    pub fn extend_with(&mut self, inner: &Self) {
        let own = self.spans.len();
        for field in inner.iter() {
            if self.iter().take(own).all(|outer| outer.name != field.name) {
                self.push(field.name.as_bytes(), field.text.as_bytes(), field.flags);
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
