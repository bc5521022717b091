//! The flags that say how and where results are written.

use std::io::{IsTerminal, stderr, stdout};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, ValueEnum, ValueHint};
use ninefold::Style;

use crate::destination;
use crate::options::{RunArgs, WRITING};
use crate::report::Format;

/// The marks that the reader takes for an empty cell, but for `#`, which may also start a comment.
const BLANKS: &str = ".0_*-xX?";

#[derive(Args)]
pub struct OutputArgs {
    /// How to write results
    #[arg(short, long, value_enum, default_value_t = FormatName::Auto, help_heading = WRITING)]
    format: FormatName,

    /// Write to this file; a name that ends in .csv, .json or .jsonl chooses the format, and .gz compresses
    #[arg(short, long = "output", value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = WRITING)]
    output_file: Option<PathBuf>,

    /// Write only these fields in JSON and CSV, in this order; NEW=OLD renames one
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = NonEmptyStringValueParser::new(), help_heading = WRITING)]
    pub fields: Vec<String>,

    /// The mark for an empty cell, such as 0 [default: .]
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true, value_parser = parse_blank, help_heading = WRITING)]
    pub blank: Option<u8>,

    /// When to use colour; `auto` respects NO_COLOR
    #[arg(long, value_name = "WHEN", default_value_t = clap::ColorChoice::Auto, help_heading = WRITING)]
    color: clap::ColorChoice,

    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FormatName {
    /// `grid` on a terminal or if the first puzzle spans lines, and else `line`
    Auto,
    /// Rows in a frame
    Grid,
    /// One line for each puzzle
    Line,
    /// A JSON object on each line
    Json,
    /// A header, and a row for each puzzle
    Csv,
    /// A link to play on SudokuPad; for convert, filter and generate
    Link,
    /// As in the input, with only the grids changed; for convert and filter
    Same,
}

fn parse_blank(text: &str) -> Result<u8, String> {
    match text.as_bytes() {
        &[blank] if BLANKS.contains(text) => Ok(blank),
        _ => Err(format!("expected one of {BLANKS}, since no other would read back as an empty cell")),
    }
}

impl OutputArgs {
    /// Nothing for standard output, which `-` names too.
    fn file(&self) -> Option<&Path> {
        self.output_file.as_deref().filter(|&path| path != "-")
    }

    pub fn is_terminal(&self) -> bool {
        self.file().is_none() && stdout().is_terminal()
    }

    /// Sends all results to the file, if one is named.
    pub fn open(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        self.file().map_or(Ok(()), |path| destination::open(path, inputs))
    }

    /// Whether records are to be written as their file had them.
    pub fn is_same(&self) -> bool {
        self.format == FormatName::Same
    }

    /// Whether a flag asks for records in some other form than they came in.
    pub fn asks_for_rewriting(&self) -> bool {
        !matches!(self.format, FormatName::Auto | FormatName::Same) || !self.fields.is_empty()
    }

    /// Nothing if the input is to decide.
    pub fn format(&self) -> Option<Format> {
        match self.format {
            FormatName::Auto => self.format_of_file().or(self.is_terminal().then_some(Format::Grid)),
            FormatName::Grid => Some(Format::Grid),
            FormatName::Line => Some(Format::Line),
            FormatName::Json => Some(Format::Json),
            FormatName::Csv => Some(Format::Csv),
            FormatName::Link => Some(Format::Link),
            FormatName::Same => None,
        }
    }

    fn format_of_file(&self) -> Option<Format> {
        let path = self.file()?;
        let unpacked = if destination::is_packed(path) { Path::new(path.file_stem()?) } else { path };
        match unpacked.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Format::Csv),
            "json" | "jsonl" => Some(Format::Json),
            _ => None,
        }
    }

    pub fn style(&self) -> Style {
        let automatic = || if self.file().is_some() { ColorChoice::Never } else { AutoStream::choice(&stdout()) };
        Style::default().unicode(self.is_terminal()).color(self.is_colored(automatic)).blank(self.blank)
    }

    /// For a grid among the messages.
    pub fn message_style(&self) -> Style {
        Style::default().unicode(stderr().is_terminal()).color(self.is_colored(|| AutoStream::choice(&stderr())))
    }

    fn is_colored(&self, automatic: impl FnOnce() -> ColorChoice) -> bool {
        match self.color {
            clap::ColorChoice::Auto => automatic() != ColorChoice::Never,
            choice => choice == clap::ColorChoice::Always,
        }
    }
}
