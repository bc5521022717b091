//! The flags that commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use ninefold::read::{Encoding, InputFormat, Options};
use ninefold::{Kernel, NotWholeGrid, Shape, Solver, Symbols};

/// The address space that a thread may take: its stack, its chunks, and the allocator's arena.
const BYTES_PER_THREAD: u64 = 160 << 20;

/// The headings in the help. A command's own flags have none, and so come first.
const READING: &str = "Reading";
pub const WRITING: &str = "Writing";
const RUNNING: &str = "Running";

#[derive(Args, Clone)]
pub struct InputArgs {
    /// Files or photos to read, or the puzzles themselves; with none, or with `-`, standard input is read
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// Take every line for one puzzle, even an empty one, so that line N of the output answers line N
    #[arg(long, help_heading = READING)]
    lines: bool,

    /// The CSV column or JSON key that holds the puzzle; write `a.b` for a nested key
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = READING)]
    field: Option<String>,

    /// Add rules to every puzzle, such as diagonal,anti-knight; with `none`, titles and prose are not taken for rules
    #[arg(long, value_name = "LIST", value_parser = parse_rules, help_heading = READING)]
    rules: Vec<String>,

    /// The kind of input, if it is guessed wrongly
    #[arg(long, value_name = "KIND", value_enum, default_value_t = InputFormatName::Auto, help_heading = READING)]
    input_format: InputFormatName,

    /// The encoding of text that is not UTF-8 or UTF-16, such as latin1 or shift_jis
    #[arg(long, value_name = "LABEL", help_heading = READING)]
    encoding: Option<Encoding>,

    #[command(flatten)]
    grid: GridArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputFormatName {
    Auto,
    Text,
    Csv,
    Json,
    Xml,
    Workbook,
    Picture,
}

// For a command that answers each record of its input. As a doc comment, this would head the command's help.
#[derive(Args)]
pub struct RecordArgs {
    #[command(flatten)]
    pub input: InputArgs,

    /// Copy these columns or keys of the input, or `all`, into JSON and CSV output
    #[arg(long, value_name = "NAMES", conflicts_with = "fields", value_delimiter = ',', value_parser = NonEmptyStringValueParser::new(), help_heading = WRITING)]
    pub keep: Vec<String>,

    /// Write FILE:LINE: before each result [default on a terminal, with several inputs]
    #[arg(short = 'H', long, help_heading = WRITING)]
    pub with_filename: bool,
}

#[derive(Args)]
pub struct AttemptArgs {
    /// What has been filled in: a grid, or a file of grids that are paired with the puzzles by id or in order
    #[arg(long, value_name = "FILE|GRID", value_hint = ValueHint::FilePath)]
    pub attempt: Option<OsString>,

    /// The column or key that holds what has been filled in; it may be free text with a grid in it
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    pub attempt_field: Option<String>,
}

#[derive(Args, Clone)]
pub struct GridArgs {
    /// The height and width of a box, such as 3x2, where it is not the usual one
    #[arg(long = "box", value_name = "HxW", help_heading = "Other sizes")]
    shape: Option<Shape>,

    /// The symbols of the grid from the lowest up, such as 0123456789ABCDEF
    #[arg(long, help_heading = "Other sizes")]
    symbols: Option<Symbols>,
}

impl InputArgs {
    /// Other inputs, to be read in the same way.
    pub fn with_inputs(&self, inputs: &[OsString]) -> Self {
        Self { inputs: inputs.to_vec(), ..self.clone() }
    }

    pub fn has_stdin(&self) -> bool {
        self.inputs.is_empty() || self.inputs.iter().any(|input| input == "-")
    }

    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        (options.shape, options.symbols) = self.grid.shape_and_symbols()?;
        (options.field, options.by_line, options.skip_fields) = (self.field.clone(), self.lines, true);
        self.rules.iter().try_for_each(|list| options.add_rules(list))?;
        options.encoding = self.encoding;
        options.format = match self.input_format {
            InputFormatName::Auto => None,
            InputFormatName::Text => Some(InputFormat::Text),
            InputFormatName::Csv => Some(InputFormat::Csv),
            InputFormatName::Json => Some(InputFormat::Json),
            InputFormatName::Xml => Some(InputFormat::Xml),
            InputFormatName::Workbook => Some(InputFormat::Workbook),
            InputFormatName::Picture => Some(InputFormat::Picture),
        };
        Ok(options)
    }
}

impl GridArgs {
    pub fn shape_and_symbols(&self) -> Result<(Option<Shape>, Option<Symbols>)> {
        if let Some((shape, symbols)) = self.shape.zip(self.symbols) {
            ensure!(
                shape.size() == symbols.size(),
                "--box {shape} needs {} symbols, and --symbols has {}",
                shape.size(),
                symbols.size()
            );
        }
        Ok((self.shape, self.symbols))
    }
}

#[derive(Args)]
pub struct RunArgs {
    /// Threads to use, up to two for each core [default: one for each]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = RUNNING)]
    threads: Option<u16>,

    /// Show no statistics, warnings or progress; errors are still shown
    #[arg(short, long, help_heading = RUNNING)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct SearchArgs {
    /// Give up on a puzzle after this long; decimals are allowed
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = RUNNING)]
    pub timeout: Option<Duration>,

    /// The instruction set of the fast engine; all give the same answers
    #[arg(long, default_value = "auto", value_parser = ["auto", "avx512", "avx2", "neon", "portable"], help_heading = RUNNING)]
    kernel: String,
}

impl RunArgs {
    /// More than two for each core gain nothing, and under a memory cap they would use it up.
    pub fn threads(&self) -> usize {
        let cores = available_parallelism().map_or(1, NonZeroUsize::get);
        #[cfg(unix)]
        let cap = rustix::process::getrlimit(rustix::process::Resource::As).current;
        #[cfg(not(unix))]
        let cap: Option<u64> = None;
        let affordable = usize::try_from(cap.unwrap_or(u64::MAX) / BYTES_PER_THREAD).unwrap_or(usize::MAX);
        self.threads.map_or(cores, usize::from).min(2 * cores).min(affordable).max(1)
    }
}

impl SearchArgs {
    pub fn solver(&self) -> Result<Solver> {
        let kernel = Kernel::available().find(|kernel| self.kernel == "auto" || self.kernel == kernel.name());
        let kernel = kernel.with_context(|| {
            let available: Vec<&str> = Kernel::available().map(Kernel::name).collect();
            format!("this CPU cannot run --kernel {}; it has {}", self.kernel, available.join(", "))
        })?;
        Ok(Solver::new().kernel(kernel).timeout(self.timeout))
    }
}

pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name))
        .try_map(move |text| all.iter().copied().find(|&each| name(each) == text).ok_or("unknown"))
}

pub fn range<T: PartialOrd + FromStr>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let range = low
        .parse()
        .ok()
        .zip(high.parse().ok())
        .map(|(low, high)| low..=high)
        .ok_or("expected a number, or two with a dash between; a rating has one decimal and a count none")?;
    if range.is_empty() { Err("the lower value comes first") } else { Ok(range) }
}

pub fn seed_or_fresh(seed: Option<u64>) -> Result<u64> {
    seed.map_or_else(getrandom::u64, Ok).map_err(|error| anyhow!("cannot get a random seed: {error}"))
}

/// Checks the names, so that a bad one is an error of usage.
fn parse_rules(list: &str) -> Result<String, NotWholeGrid> {
    Options::default().add_rules(list).map(|()| list.to_owned())
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}
