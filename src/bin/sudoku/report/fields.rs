//! One record as a JSON object or a CSV row.

use ninefold::read::Record;
use ninefold::{Grid, Rule, Shape, Status};
use serde_json::Value;

use super::columns::{Columns, Format};
use super::kept::{Kept, KeptValue};
use super::text::{self, push_csv_text};

/// Fields are given in their order. One that is left out is absent in JSON and empty in CSV.
pub struct Fields<'a> {
    out: &'a mut Vec<u8>,
    format: Format,
    columns: Columns,
    written: usize,
    puzzle: Option<&'a Grid>,
    kept: Option<(&'a Kept, &'a Record)>,
}

impl<'a> Fields<'a> {
    pub fn new(out: &'a mut Vec<u8>, format: Format, columns: Columns) -> Self {
        Self { out, format, columns, written: 0, puzzle: None, kept: None }
    }

    /// Ends with these of the record's own fields.
    pub fn keeping(self, kept: &'a Kept, record: &'a Record) -> Self {
        Self { kept: (!matches!(kept, Kept::None)).then_some((kept, record)), ..self }
    }

    fn start(&mut self, name: &str) {
        if self.format == Format::Json {
            self.out.extend_from_slice(if self.written == 0 { b"{\"" } else { b",\"" });
            self.out.extend_from_slice(name.as_bytes());
            self.out.extend_from_slice(b"\":");
            self.written += 1;
        } else {
            let passed = (self.written..).map_while(|index| self.columns.name(index)).position(|column| column == name);
            let passed = passed.expect("fields come in order");
            self.out.resize(self.out.len() + passed + usize::from(self.written > 0), b',');
            self.written += passed + 1;
        }
    }

    /// A number or a boolean, already spelled.
    pub fn literal(&mut self, name: &str, value: &str) {
        self.start(name);
        self.out.extend_from_slice(value.as_bytes());
    }

    pub fn number(&mut self, name: &str, value: u64) {
        self.literal(name, itoa::Buffer::new().format(value));
    }

    pub fn text(&mut self, name: &str, text: &str) {
        self.start(name);
        if self.format == Format::Json {
            push_json_string(self.out, text);
        } else {
            push_csv_text(self.out, &text::escape(text));
        }
    }

    pub fn grid(&mut self, name: &str, grid: &Grid) {
        self.start(name);
        let quote: &[u8] = if self.format == Format::Json { b"\"" } else { b"" };
        self.out.extend_from_slice(quote);
        grid.write_cells(self.out);
        self.out.extend_from_slice(quote);
    }

    /// A list or an object, which only JSON has.
    pub fn nested(&mut self, name: &str, value: impl FnOnce() -> Value) {
        if self.format == Format::Json {
            self.literal(name, &value().to_string());
        }
    }

    pub fn puzzle(&mut self, puzzle: Option<&'a Grid>, status: Status) {
        self.puzzle = puzzle;
        if let Some(puzzle) = puzzle {
            self.grid("puzzle", puzzle);
        }
        self.text("status", status.word());
    }

    pub fn finish(self, message: Option<&str>) {
        self.finish_with(message, |_| {});
    }

    /// `append` gives the fields that follow the rules.
    pub fn finish_with(mut self, message: Option<&str>, append: impl FnOnce(&mut Self)) {
        if let Some(puzzle) = self.puzzle.filter(|puzzle| !puzzle.is_plain() && !is_usual(puzzle)) {
            // A jigsaw of a prime size has no boxes.
            if puzzle.shape().box_height() > 1 {
                self.text("box", &puzzle.shape().to_string());
            }
            self.text("symbols", &puzzle.symbols().to_string());
        }
        message.into_iter().for_each(|message| self.text("message", message));
        match self.puzzle.map_or(&[][..], Grid::rules) {
            [] => {}
            rules if self.format == Format::Csv => self.text("rules", &spelled(rules).join("; ")),
            rules => self.nested("rules", || spelled(rules).into()),
        }
        append(&mut self);
        if self.format == Format::Csv {
            self.out.resize(self.out.len() + self.columns.count() - self.written, b',');
        }
        if let Some((kept, record)) = self.kept {
            kept.for_each(record, self.columns, |name, value| self.push_kept(name, value));
        }
        self.out.extend_from_slice(if self.format == Format::Json { b"}\n" } else { b"\n" });
    }

    fn push_kept(&mut self, name: &str, value: Option<KeptValue<'_>>) {
        if self.format == Format::Csv {
            self.out.push(b',');
            let value = value.filter(|value| !(value.is_json && value.text == "null"));
            push_csv_text(self.out, value.as_ref().map_or("", |value| &value.text));
        } else if let Some(KeptValue { text, is_json }) = value {
            self.out.push(b',');
            push_json_string(self.out, name);
            self.out.push(b':');
            if is_json { push_json(self.out, &text) } else { push_json_string(self.out, &text) }
        }
    }
}

fn is_usual(puzzle: &Grid) -> bool {
    puzzle.shape() == Shape::CLASSIC && puzzle.symbols().are_usual()
}

fn spelled(rules: &[Rule]) -> Vec<String> {
    rules.iter().map(Rule::to_string).collect()
}

pub(super) fn push_json_string(out: &mut Vec<u8>, text: &str) {
    if text::is_printable_without(text, *b"\"\\") {
        return [b"\"", text.as_bytes(), b"\""].into_iter().for_each(|part| out.extend_from_slice(part));
    }
    push_json(out, &Value::from(text).to_string());
}

/// Also escapes the controls that JSON allows raw, since a terminal would act on them.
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
