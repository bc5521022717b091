//! One record as a JSON object or a CSV row.

use serde_json::Value;

use super::Format;
use crate::format::push_line;
use crate::grid::{Grid, Status};

/// A command's scalar fields, and how its plain output is laid out.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    leading: &'static [&'static str],
    own: &'static [&'static str],
    /// In the `grid` format its results are parted by empty lines.
    pub(super) draws_grids: bool,
    /// An empty line follows each record's results.
    pub(super) spaced: bool,
    /// A result is a puzzle and two more columns, parted by tabs.
    pub(super) tabular: bool,
}

const LEADING: &[&str] = &["source", "line", "puzzle", "status"];
const TRAILING: &[&str] = &["box", "symbols", "message"];

impl Columns {
    pub const SOLVE: Self =
        Self { draws_grids: true, ..Self::of(&["solution", "calls", "max_depth", "iterations", "elapsed_us"]) };
    pub const CHECK: Self = Self::of(&["clues"]);
    pub const COUNT: Self = Self::of(&["count", "limit_reached"]);
    pub const LIST: Self = Self { spaced: true, ..Self::of(&["count", "limit_reached", "solution"]) };
    pub const CONVERT: Self = Self { draws_grids: true, ..Self::of(&[]) };

    pub const EXPLAIN: Self = Self::of(&["rating", "ep", "ed", "level", "hardest"]);
    pub const RATE: Self = Self { tabular: true, ..Self::EXPLAIN };

    pub const GENERATE: Self = Self {
        leading: &["puzzle", "status"],
        draws_grids: true,
        ..Self::of(&["solution", "clues", "seed", "index", "rating", "level"])
    };

    const fn of(own: &'static [&'static str]) -> Self {
        Self { leading: LEADING, own, draws_grids: false, spaced: false, tabular: false }
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        self.leading.iter().chain(self.own).chain(TRAILING).copied()
    }

    pub fn csv_header(self) -> String {
        self.names().collect::<Vec<&str>>().join(",") + "\n"
    }
}

/// Fields are given in their order. One that is left out is absent in JSON and empty in CSV.
pub struct Fields<'a> {
    out: &'a mut Vec<u8>,
    format: Format,
    columns: Columns,
    written: usize,
    puzzle: Option<&'a Grid>,
}

impl<'a> Fields<'a> {
    pub fn new(out: &'a mut Vec<u8>, format: Format, columns: Columns) -> Self {
        Self { out, format, columns, written: 0, puzzle: None }
    }

    fn start(&mut self, name: &str) {
        if self.format == Format::Json {
            self.out.extend_from_slice(if self.written == 0 { b"{\"" } else { b",\"" });
            self.out.extend_from_slice(name.as_bytes());
            self.out.extend_from_slice(b"\":");
            self.written += 1;
        } else {
            let passed = self
                .columns
                .names()
                .skip(self.written)
                .position(|column| column == name)
                .expect("fields come in order");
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
            push_csv_text(self.out, text);
        }
    }

    pub fn grid(&mut self, name: &str, grid: &Grid) {
        self.start(name);
        let quote: &[u8] = if self.format == Format::Json { b"\"" } else { b"" };
        self.out.extend_from_slice(quote);
        push_line(self.out, grid);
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

    pub fn finish(mut self, message: Option<&str>) {
        if let Some(puzzle) = self.puzzle.filter(|puzzle| puzzle.plain_values().is_none() && !puzzle.has_marks()) {
            self.text("box", &puzzle.shape().to_string());
            self.text("symbols", &String::from_utf8_lossy(puzzle.symbols()));
        }
        match message {
            Some(message) => self.text("message", message),
            None if self.format == Format::Csv => self.start("message"),
            None => {}
        }
        self.out.extend_from_slice(if self.format == Format::Json { b"}\n" } else { b"\n" });
    }
}

/// Also escapes the controls that JSON allows raw, since a terminal would act on them.
fn push_json_string(out: &mut Vec<u8>, text: &str) {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        return [b"\"", text.as_bytes(), b"\""].into_iter().for_each(|part| out.extend_from_slice(part));
    }
    for character in Value::from(text).to_string().chars() {
        let spelled = if super::text::is_unsafe(character) {
            format!("\\u{:04x}", u32::from(character))
        } else {
            character.to_string()
        };
        out.extend_from_slice(spelled.as_bytes());
    }
}

fn push_csv_text(out: &mut Vec<u8>, text: &str) {
    let text = super::text::escape(text);
    // A spreadsheet would run such a field as a formula; the apostrophe keeps it text.
    let guard = if text.len() > 1 && text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains(['"', ',', ';']) || !guard.is_empty() {
        out.extend_from_slice(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}
