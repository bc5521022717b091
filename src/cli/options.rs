//! The flags that commands share.

use std::ffi::OsString;
use std::io::{IsTerminal, stderr, stdout};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, ValueHint};
use ninefold::internal::{Format, GridStyle, Hints};
use ninefold::{Kernel, Shape, Solver};

#[derive(Args)]
pub struct InputArgs {
    /// Files to read, or puzzles written out; `-` or nothing is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    #[command(flatten)]
    pub grid: GridArgs,
}

#[derive(Args)]
pub struct GridArgs {
    /// The height and width of a box, such as 3x2, where it is not the usual one
    #[arg(long = "box", value_name = "HxW", value_parser = Hints::parse_shape)]
    shape: Option<Shape>,

    /// A grid's values in order, such as 0123456789ABCDEF
    #[arg(long, value_parser = Hints::parse_symbols)]
    symbols: Option<Arc<[u8]>>,
}

impl GridArgs {
    pub fn hints(&self) -> Result<Hints> {
        if let Some((shape, symbols)) = self.shape.zip(self.symbols.as_ref()) {
            ensure!(
                shape.size() == symbols.len(),
                "--box {shape} needs {} symbols, and --symbols has {}",
                shape.size(),
                symbols.len()
            );
        }
        Ok(Hints { shape: self.shape, symbols: self.symbols.clone() })
    }
}

#[derive(Args)]
pub struct OutputArgs {
    /// How to write results; `auto` is a grid on a terminal and follows the input in a pipe
    #[arg(short, long, value_enum, default_value_t = FormatName::Auto)]
    format: FormatName,

    /// When to use colour; `auto` respects NO_COLOR
    #[arg(long, value_name = "WHEN", default_value_t = clap::ColorChoice::Auto)]
    color: clap::ColorChoice,

    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Args)]
pub struct RunArgs {
    /// Threads to use [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// No statistics, warnings or progress
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct SearchArgs {
    /// Give up on a puzzle after this long; decimals are allowed
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,

    /// The instruction set of the fast engine; all give the same answers
    #[arg(long, default_value = "auto", value_parser = ["auto", "avx512", "avx2", "neon", "portable"])]
    kernel: String,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FormatName {
    Auto,
    Grid,
    Line,
    Json,
    Csv,
}

impl OutputArgs {
    /// Nothing if the input is to decide.
    pub fn format(&self) -> Option<Format> {
        match self.format {
            FormatName::Auto => stdout().is_terminal().then_some(Format::Grid),
            FormatName::Grid => Some(Format::Grid),
            FormatName::Line => Some(Format::Line),
            FormatName::Json => Some(Format::Json),
            FormatName::Csv => Some(Format::Csv),
        }
    }

    pub fn style(&self) -> GridStyle {
        GridStyle { unicode: stdout().is_terminal(), color: self.is_colored(|| AutoStream::choice(&stdout())) }
    }

    /// For a grid among the messages.
    pub fn message_style(&self) -> GridStyle {
        GridStyle { unicode: stderr().is_terminal(), color: self.is_colored(|| AutoStream::choice(&stderr())) }
    }

    fn is_colored(&self, automatic: impl FnOnce() -> ColorChoice) -> bool {
        match self.color {
            clap::ColorChoice::Auto => automatic() != ColorChoice::Never,
            choice => choice == clap::ColorChoice::Always,
        }
    }
}

impl RunArgs {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(|| available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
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

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}
