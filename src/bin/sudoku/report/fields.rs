//! One record as a JSON object or a CSV row.

use ninefold::Grid;
use ninefold::read::Record;
use ninefold::report::Fields;
use serde_json::Value;

use super::columns::Format;
use super::kept::KeptValue;
use super::layout::{Chosen, OutputLayout};
use super::text::{self, push_csv_text};

/// Fields are given in their order. One that is left out is absent in JSON and empty in CSV.
pub struct FieldWriter<'a> {
    out: &'a mut Vec<u8>,
    is_json: bool,
    layout: &'a OutputLayout,
    /// The members so far in JSON, and the columns in CSV.
    written: usize,
    /// With `--fields`, values are first written bare. Each has its name here, and where it starts.
    bare: Vec<(&'static str, usize)>,
}

impl<'a> FieldWriter<'a> {
    pub fn new(out: &'a mut Vec<u8>, format: Format, layout: &'a OutputLayout) -> Self {
        Self { out, is_json: format == Format::Json, layout, written: 0, bare: Vec::with_capacity(layout.chosen.len()) }
    }

    /// False if the field is not wanted.
    #[inline]
    fn start(&mut self, name: &'static str) -> bool {
        if !self.layout.chosen.is_empty() {
            let is_chosen =
                self.layout.chosen.iter().any(|(_, chosen)| matches!(chosen, Chosen::Own(own) if *own == name));
            self.bare.extend(is_chosen.then_some((name, self.out.len())));
            return is_chosen;
        } else if self.is_json {
            self.out.extend_from_slice(if self.written == 0 { b"{\"" } else { b",\"" });
            self.out.extend_from_slice(name.as_bytes());
            self.out.extend_from_slice(b"\":");
            self.written += 1;
        } else {
            let passed = self.layout.scalar[self.written..].iter().position(|&column| column == name);
            let passed = passed.expect("fields come in order");
            self.out.resize(self.out.len() + passed + usize::from(self.written > 0), b',');
            self.written += passed + 1;
        }
        true
    }

    /// Ends it with the fields that are kept of a record.
    pub fn finish(mut self, record: Option<&Record>) {
        let OutputLayout { kept, scalar, taken, chosen, .. } = self.layout;
        if chosen.is_empty() {
            if !self.is_json {
                self.out.resize(self.out.len() + scalar.len() - self.written, b',');
            }
            record
                .into_iter()
                .for_each(|record| kept.for_each(record, taken, |name, value| self.push_kept(name, value)));
        } else {
            self.put_in_chosen_order(record);
        }
        self.out.extend_from_slice(if self.is_json { b"}\n" } else { b"\n" });
    }

    fn put_in_chosen_order(&mut self, record: Option<&Record>) {
        let (bare, end) = (std::mem::take(&mut self.bare), self.out.len());
        self.out.extend(self.is_json.then_some(b'{'));
        for (name, chosen) in &self.layout.chosen {
            match *chosen {
                Chosen::Kept(index) => {
                    self.push_kept(name, record.and_then(|record| self.layout.kept.value(index, record)))
                }
                Chosen::Own(own) => match bare.iter().position(|&(written, _)| written == own) {
                    Some(place) => {
                        self.push_name(name);
                        self.out.extend_from_within(bare[place].1..bare.get(place + 1).map_or(end, |next| next.1));
                    }
                    None => self.push_kept(name, None),
                },
            }
        }
        // Readers of CSV pass over an empty line, and the rows would then be out of step.
        if self.out.len() == end {
            self.out.extend_from_slice(b"\"\"");
        }
        self.out.drain(bare.first().map_or(end, |first| first.1)..end);
    }

    /// For a name that is the user's.
    fn push_name(&mut self, name: &str) {
        self.out.extend((self.written > 0).then_some(b','));
        self.written += 1;
        if self.is_json {
            push_json_string(self.out, name);
            self.out.push(b':');
        }
    }

    fn push_kept(&mut self, name: &str, value: Option<KeptValue<'_>>) {
        if !self.is_json {
            self.push_name(name);
            let value = value.filter(|value| !(value.is_json && value.text == "null"));
            push_csv_text(self.out, value.as_ref().map_or("", |value| &value.text));
        } else if let Some(KeptValue { text, is_json }) = value {
            self.push_name(name);
            if is_json { push_json(self.out, &text) } else { push_json_string(self.out, &text) }
        }
    }
}

impl Fields for FieldWriter<'_> {
    #[inline]
    fn text(&mut self, name: &'static str, text: &str) {
        let text = if matches!(name, "message" | "text") { text::with_flags(text) } else { text.into() };
        match self.start(name) {
            true if self.is_json => push_json_string(self.out, &text),
            true => push_csv_text(self.out, &text::escape(&text)),
            false => {}
        }
    }

    #[inline]
    fn number(&mut self, name: &'static str, value: u64) {
        self.decimal(name, itoa::Buffer::new().format(value));
    }

    #[inline]
    fn decimal(&mut self, name: &'static str, value: &str) {
        if self.start(name) {
            self.out.extend_from_slice(value.as_bytes());
        }
    }

    fn flag(&mut self, name: &'static str, value: bool) {
        self.decimal(name, if value { "true" } else { "false" });
    }

    #[inline]
    fn grid(&mut self, name: &'static str, grid: &Grid) {
        if self.start(name) {
            self.out.extend(self.is_json.then_some(b'"'));
            let start = self.out.len();
            grid.write_cells(self.out);
            self.layout.mark_blanks(&mut self.out[start..]);
            self.out.extend(self.is_json.then_some(b'"'));
        }
    }

    fn rules(&mut self, name: &'static str, rules: &[String]) {
        if self.is_json { self.nested(name, || rules.into()) } else { self.text(name, &rules.join("; ")) }
    }

    fn nested(&mut self, name: &'static str, value: impl FnOnce() -> Value) {
        if self.is_json && self.start(name) {
            self.out.extend_from_slice(value().to_string().as_bytes());
        }
    }
}

pub(super) fn push_json_string(out: &mut Vec<u8>, text: &str) {
    if text::is_printable_without(text, *b"\"\\") {
        return [b"\"", text.as_bytes(), b"\""].into_iter().for_each(|part| out.extend_from_slice(part));
    }
    push_json(out, &Value::from(text).to_string());
}

/// Appends JSON, and escapes the controls that JSON allows raw, since a terminal would act on them.
pub(super) fn push_json(out: &mut Vec<u8>, json: &str) {
    if text::is_printable_without(json, []) {
        return out.extend_from_slice(json.as_bytes());
    }
    for character in json.chars() {
        if text::is_unsafe(character) {
            out.extend(format!("\\u{:04x}", u32::from(character)).bytes());
        } else {
            out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
