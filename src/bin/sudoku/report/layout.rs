//! What all the results of a run have in common: their format, and which fields they have.

use anyhow::{Result, ensure};
use ninefold::read::Record;
use ninefold::{Grid, Style};

use super::columns::{Columns, Format};
use super::kept::{Kept, PREFIX};
use super::text::push_csv_text;

#[derive(Debug)]
pub struct OutputLayout {
    pub columns: Columns,
    pub kept: Kept,
    pub style: Style,
    pub blank: Option<u8>,
    /// Each result starts with its file and line.
    pub names_sources: bool,
    /// The command's own columns of CSV.
    pub(super) scalar: Vec<&'static str>,
    /// The names that a kept field may not have.
    pub(super) taken: Vec<&'static str>,
    /// What `--fields` asks for, each with the name to write.
    pub(super) chosen: Vec<(String, Chosen)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Chosen {
    Own(&'static str),
    /// By its place among those that are kept.
    Kept(usize),
}

impl OutputLayout {
    pub fn new(columns: Columns, keep: &[String]) -> Self {
        let (scalar, taken) = (columns.scalar(), columns.all());
        let (kept, style) = (Kept::new(keep, &taken), Style::default());
        Self { columns, kept, style, blank: None, names_sources: false, scalar, taken, chosen: Vec::new() }
    }

    /// Takes the list of `--fields`. A name that is none of the command's own is one of the input's.
    pub fn choose(&mut self, fields: &[String], format: Option<Format>) -> Result<()> {
        let mut inputs = Vec::new();
        for field in fields {
            ensure!(matches!(format, Some(Format::Json | Format::Csv)), "--fields needs -f json or -f csv");
            let (new, old) = field.split_once('=').unwrap_or((field, field));
            ensure!(!new.is_empty() && !old.is_empty(), "--fields: `{field}` lacks a name; write NEW=OLD");
            ensure!(self.chosen.iter().all(|(earlier, _)| earlier != new), "--fields has `{new}` twice");
            let chosen = match self.taken.iter().find(|&&own| own == old) {
                Some(own) => {
                    ensure!(
                        format == Some(Format::Json) || self.scalar.contains(own),
                        "only JSON has room for `{own}`"
                    );
                    Chosen::Own(own)
                }
                None => {
                    inputs.push(old.strip_prefix(PREFIX).filter(|name| self.taken.contains(name)).unwrap_or(old));
                    Chosen::Kept(inputs.len() - 1)
                }
            };
            self.chosen.push((new.to_owned(), chosen));
        }
        if !inputs.is_empty() {
            self.kept = Kept::named(inputs, &self.taken);
        }
        Ok(())
    }

    /// CSV has one header, so there `--keep all` means the fields of the first record.
    pub fn settle_for_csv(&mut self, first: Option<&Record>) {
        if matches!(self.kept, Kept::All) {
            self.kept = Kept::as_first(first, &self.taken);
        }
    }

    pub fn csv_header(&self) -> Vec<u8> {
        let names: Vec<&str> = match self.chosen.is_empty() {
            true => self.scalar.iter().copied().chain(self.kept.header()).collect(),
            false => self.chosen.iter().map(|(name, _)| name.as_str()).collect(),
        };
        let mut header = Vec::new();
        for name in names {
            push_csv_text(&mut header, name);
            header.push(b',');
        }
        header.pop();
        header.push(b'\n');
        header
    }

    /// Why a puzzle cannot be written with the blank that was asked for.
    pub fn blank_fault(&self, puzzle: &Grid) -> Option<String> {
        let blank = char::from(self.blank.filter(|_| !puzzle.is_plain())?);
        let is_symbol = puzzle.symbols().to_string().chars().any(|symbol| symbol.eq_ignore_ascii_case(&blank));
        is_symbol.then(|| format!("--blank {blank} is also one of this puzzle's symbols"))
    }

    /// Puts that blank in a line that has been written. Its cells are its first word.
    #[inline]
    pub(super) fn mark_blanks(&self, line: &mut [u8]) {
        if let Some(blank) = self.blank {
            let cells = memchr::memchr(b' ', line).unwrap_or(line.len());
            line[..cells].iter_mut().for_each(|cell| *cell = if *cell == b'.' { blank } else { *cell });
        }
    }
}
