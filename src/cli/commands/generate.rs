//! `sudoku generate`.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::Shape;
use ninefold::internal::{
    Budget, Columns, Format, GaveUp, Generator, Level, Page, Rating, Recipe, Report, Supply, Symmetry, Technique, Turn,
    run_batch, text,
};

use crate::cli::Exit;
use crate::cli::console::{self, Console};
use crate::cli::options::{GridArgs, OutputArgs, SearchArgs};
use crate::cli::pace::{Effort, Pace};

const EXAMPLES: &str = "\
Examples:
  sudoku generate -n 10 --difficulty hard --symmetry rotate180
  sudoku generate --rating 7.0-7.5 --needs x-wing -f json
  sudoku generate --seed 7 --skip 1000 -n 1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed and options give the same puzzles [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Leave out the seed's first N puzzles, to resume or share a run
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,

    /// Make full grids
    #[arg(long, conflicts_with_all = ["difficulty", "rating", "needs", "symmetry", "clues"])]
    solved: bool,

    /// The level to aim at
    #[arg(long, value_name = "LEVEL", value_parser = one_of(Level::ALL, Level::name))]
    difficulty: Option<Level>,

    /// The rating to aim at, such as 4.2 or 7.0-7.5
    #[arg(long, value_name = "R|MIN-MAX", value_parser = |text: &str| range(text, rating))]
    rating: Option<RangeInclusive<Rating>>,

    /// A technique that the rated path must use, such as x-wing; may be repeated
    #[arg(long, value_name = "TECHNIQUE")]
    needs: Vec<Technique>,

    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// The number of clues [default: as few as the solution allows]
    #[arg(long, value_name = "N|MIN-MAX", value_parser = |text: &str| range(text, |number| number.parse::<usize>().ok()))]
    clues: Option<RangeInclusive<usize>>,

    /// Give up on a puzzle after this many grids
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    attempts: u64,

    /// The cells in a row, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    #[command(flatten)]
    grid: GridArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name))
        .try_map(move |text| all.into_iter().find(|&each| name(each) == text).ok_or("unknown"))
}

fn range<T: PartialOrd>(text: &str, parse: fn(&str) -> Option<T>) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let range = parse(low)
        .zip(parse(high))
        .map(|(low, high)| low..=high)
        .ok_or("expected a number, or two with a dash between; a rating has one decimal and a count none")?;
    if range.is_empty() { Err("the lower value comes first") } else { Ok(range) }
}

fn rating(text: &str) -> Option<Rating> {
    let tenths = text.parse::<f64>().ok()? * 10.0;
    (tenths >= 0.0 && (tenths - tenths.round()).abs() < 1e-6).then(|| Rating(tenths.round() as u8))
}

#[derive(Default)]
struct Output {
    page: Page,
    gave_up: Option<GaveUp>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let seed =
        args.seed.map_or_else(getrandom::u64, Ok).map_err(|error| anyhow!("cannot get a random seed: {error}"))?;
    let generator = Generator::new(args.recipe()?, seed, args.search.solver()?)?;
    let first = args.skip.saturating_add(1);
    let mut waiting = first..first.checked_add(args.count).context("--skip and --count are too large together")?;
    let (format, style) = (args.output.format().unwrap_or(Format::Line), args.output.style());
    if args.seed.is_none() && !args.output.run.quiet {
        console::say(&format!("Seed {seed}"));
    }
    if format == Format::Csv {
        console::write(Columns::GENERATE.csv_header().as_bytes());
    }
    let mut console = Console::new(&args.output.run);
    let bar = console.watch(|| Some(args.count));
    let (pace, attempts) = (Pace::new(Effort::Heavy), AtomicU64::new(0));
    let budget = Budget { attempts: args.attempts, timeout: args.search.timeout };
    let take = |indices: &mut Range<u64>| {
        *indices = waiting.start..waiting.end.min(waiting.start.saturating_add(pace.wanted() as u64));
        waiting.start = indices.end;
        if indices.is_empty() {
            Supply::Ended
        } else if waiting.is_empty() {
            Supply::Partial
        } else {
            Supply::Full
        }
    };
    let work = |indices: &Range<u64>, output: &mut Output, _: &Turn<'_, Output>| {
        let (start, at_start) = (Instant::now(), indices.start == first);
        let mut report =
            Report { page: &mut output.page, format, style, columns: Columns::GENERATE, source: "", at_start };
        let show = |more: u64| {
            let total = attempts.fetch_add(more, Relaxed) + more;
            bar.iter().for_each(|bar| bar.set_prefix(text::counted(total, "attempt")));
        };
        output.gave_up =
            generator.generate(indices.clone(), budget, |generated| report.generated(&generated, seed), show).err();
        pace.record((indices.end - indices.start) as usize, start.elapsed());
    };
    run_batch(
        || args.output.run.threads(),
        take,
        work,
        |output| {
            console.print(&mut output.page);
            bar.iter().for_each(|bar| bar.set_position(console.summary.records()));
            if let Some(gave_up) = output.gave_up {
                // Later puzzles are not wanted, and other threads may be a long way from theirs.
                console.abort(&gave_up.to_string(), Exit::GaveUp);
            }
        },
    );
    console.finish();
    Ok(Exit::Success)
}

impl Args {
    fn recipe(&self) -> Result<Recipe> {
        let hints = self.grid.hints()?;
        let implied = hints.shape.map(Shape::size).or(hints.symbols.as_ref().map(|symbols| symbols.len()));
        let size = self.size.or(implied).unwrap_or(9);
        ensure!(implied.is_none_or(|implied| implied == size), "--size {size} does not fit --box or --symbols");
        let usual = || {
            Shape::of_size(size).context("--size must be from 4 to 25 and not a prime, so that it divides into boxes")
        };
        Ok(Recipe {
            shape: hints.shape.map_or_else(usual, Ok)?,
            symbols: hints.symbols.map(|symbols| symbols.to_vec()),
            solved: self.solved,
            symmetry: self.symmetry,
            clues: self.clues.clone(),
            level: self.difficulty,
            rating: self.rating.clone(),
            needs: self.needs.clone(),
        })
    }
}
