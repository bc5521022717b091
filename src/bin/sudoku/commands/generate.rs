//! `sudoku generate`.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::ops::{Range, RangeInclusive};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ninefold::generate::{GaveUp, Generator, Pattern, Recipe, Symmetry};
use ninefold::logic::{Level, Rating, Technique};
use ninefold::prose;
use ninefold::read::{Options, Reader};
use ninefold::{Grid, Shape};

use crate::batch::{self, OutputTurn, Supply};
use crate::console::{self, Console};
use crate::destination;
use crate::exit::Exit;
use crate::inputs;
use crate::options::{GridArgs, SearchArgs, one_of, range, seed_or_fresh};
use crate::output_options::OutputArgs;
use crate::pace::{Effort, Pace};
use crate::report::{ChunkOutput, Columns, Format, OutputLayout, Report};
use crate::technique_name::TechniqueName;

const EXAMPLES: &str = "\
Examples:
  sudoku generate -n 10 --difficulty hard --symmetry rotate180
  sudoku generate --rating 7.0-7.5 --needs x-wing -f json
  sudoku generate --hardest skyscraper
  sudoku generate --rules killer,diagonal -f grid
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
    #[arg(long, conflicts_with_all = ["difficulty", "rating", "needs", "hardest", "symmetry", "clues", "pattern"])]
    solved: bool,

    /// The level to aim at, or several to take in turn, such as easy,medium,hard
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', value_parser = one_of(Level::ALL, Level::name))]
    difficulty: Vec<Level>,

    /// The rating to aim at, such as 4.2 or 7.0-7.5
    #[arg(long, value_name = "R|MIN-MAX", value_parser = range::<Rating>)]
    rating: Option<RangeInclusive<Rating>>,

    /// A technique that the puzzle must need, such as x-wing; may be repeated
    #[arg(long, value_name = "TECHNIQUE", value_parser = TechniqueName, hide_possible_values = true)]
    needs: Vec<Technique>,

    /// The hardest technique that the puzzle is to need, to practise it
    #[arg(long, value_name = "TECHNIQUE", value_parser = TechniqueName, hide_possible_values = true)]
    hardest: Option<Technique>,

    /// The symmetry of the pattern of clues
    #[arg(long, default_value = "none", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// The number of clues [default: as few as the solution allows]
    #[arg(long, value_name = "N|MIN-MAX", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,

    /// Put clues in just the cells that are not blank in GRID: a file or a line, with a puzzle or with x for each clue
    #[arg(long, value_name = "GRID", conflicts_with_all = ["symmetry", "clues"], allow_hyphen_values = true)]
    pattern: Option<OsString>,

    /// Make variants: killer, jigsaw, or whole-grid rules such as diagonal,anti-knight
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    rules: Vec<String>,

    /// Give up on a puzzle after this many grids [default: 1000000, or fewer where there may be no such puzzle]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    attempts: Option<u64>,

    /// The cells in a row, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<usize>,

    #[command(flatten)]
    grid: GridArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Default)]
struct GeneratedChunk {
    page: ChunkOutput,
    gave_up: Option<GaveUp>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let seed = seed_or_fresh(args.seed)?;
    let recipe = args.recipe()?;
    let layout = args.layout(&recipe)?;
    let generator = Generator::new(recipe, seed, args.search.solver()?)?;
    let generator = args.attempts.into_iter().fold(generator, Generator::attempts);
    let why = || generator.commonest_miss().map(|miss| format!("; most {miss}")).unwrap_or_default();
    let first = args.skip.saturating_add(1);
    let mut waiting = first..first.checked_add(args.count).context("--skip and --count are too large together")?;
    let format = args.output.format().unwrap_or(Format::Line);
    args.output.open(None::<&str>)?;
    if args.seed.is_none() && !args.output.run.quiet {
        console::say(&format!("Seed {seed}"));
    }
    if format == Format::Csv {
        console::write(&layout.csv_header());
    }
    let mut console = Console::new(&args.output.run);
    let bar = console.watch(|| Some(args.count));
    bar.iter().for_each(|bar| bar.set_prefix("on the first attempt"));
    let (pace, attempts) = (Pace::new(Effort::Bulk), AtomicU64::new(0));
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
    let work = |indices: &mut Range<u64>, output: &mut GeneratedChunk, _: &OutputTurn<'_, GeneratedChunk>| {
        let (start, at_start) = (Instant::now(), indices.start == first);
        let mut report = Report {
            page: &mut output.page,
            format,
            layout: &layout,
            source: "",
            is_quiet: args.output.run.quiet,
            at_start,
            first_shape: None,
        };
        let show = |more: u64| {
            let total = attempts.fetch_add(more, Relaxed) + more;
            bar.iter().for_each(|bar| bar.set_prefix(format!("after {}{}", prose::counted(total, "attempt"), why())));
        };
        output.gave_up =
            generator.generate(indices.clone(), |generated| report.generated(&generated, seed), show).err();
        pace.record((indices.end - indices.start) as usize, start.elapsed());
    };
    batch::run(
        || args.output.run.threads(),
        take,
        work,
        |output| {
            console.print(&mut output.page);
            bar.iter().for_each(|bar| bar.set_position(console.summary.records()));
            if let Some(gave_up) = output.gave_up {
                // Later puzzles are not wanted, and other threads may be a long way from theirs.
                let why = generator.commonest_miss().map(|miss| format!(" (most attempts {miss})"));
                console.abort(&format!("{gave_up}{}", why.unwrap_or_default()), Exit::GaveUp);
            }
        },
    );
    let exit = Exit::of(&console.finish());
    destination::finish().map(|()| exit)
}

impl Args {
    fn layout(&self, recipe: &Recipe) -> Result<OutputLayout> {
        ensure!(!self.output.is_same(), "-f same keeps the form of an input, and `generate` has none");
        let (mut layout, mut sample) = (OutputLayout::new(Columns::GENERATE, &[]), Grid::empty(recipe.shape));
        (layout.style, layout.blank) = (self.output.style(), self.output.blank);
        layout.choose(&self.output.fields, self.output.format())?;
        recipe.symbols.into_iter().try_for_each(|symbols| sample.set_symbols(symbols))?;
        match layout
            .kept
            .first_unfound()
            .map(|name| format!("`generate` has no field `{name}`"))
            .or(layout.blank_fault(&sample))
        {
            Some(fault) => bail!(fault),
            None => Ok(layout),
        }
    }

    fn recipe(&self) -> Result<Recipe> {
        let (shape, symbols) = self.grid.shape_and_symbols()?;
        let implied = shape.map(Shape::size).or(symbols.map(|symbols| symbols.size()));
        let pattern = self.pattern.as_deref().map(read_pattern).transpose().context("--pattern")?;
        let size = self.size.or(implied).or(pattern.as_ref().map(Pattern::size)).unwrap_or(9);
        ensure!(implied.is_none_or(|implied| implied == size), "--size {size} does not fit --box or --symbols");
        let mut recipe = Recipe::default();
        for list in &self.rules {
            recipe.add_rules(list).map_err(|error| anyhow!("{error}; here also killer and jigsaw"))?;
        }
        let usual = || {
            let sizes = "--size must be from 4 to 25; a prime does not divide into boxes, and needs --rules jigsaw";
            recipe.shape_of_size(size).context(sizes)
        };
        (recipe.shape, recipe.symbols) = (shape.map_or_else(usual, Ok)?, symbols);
        (recipe.solved, recipe.symmetry, recipe.clues) = (self.solved, self.symmetry, self.clues.clone());
        (recipe.levels_in_turn, recipe.rating, recipe.needs) =
            (self.difficulty.clone(), self.rating.clone(), self.needs.clone());
        (recipe.hardest, recipe.pattern) = (self.hardest, pattern);
        Ok(recipe)
    }
}

/// `6`, or `6x6`.
fn parse_size(text: &str) -> Result<usize, &'static str> {
    let (height, width) = text.split_once(['x', 'X']).unwrap_or((text, text));
    height.parse().ok().filter(|_| height == width).ok_or("expected the cells in a row of a square grid, such as 6")
}

/// The cells of a 4x4 grid. A shorter argument can only be the name of a file.
const SHORTEST_PATTERN: usize = 16;

/// A drawing, or else the first puzzle of any input.
fn read_pattern(argument: &OsStr) -> Result<Pattern> {
    let text = match fs::read(argument) {
        Ok(bytes) => bytes,
        Err(_) if argument == "-" => std::io::read_to_string(std::io::stdin())?.into_bytes(),
        Err(error)
            if argument.len() < SHORTEST_PATTERN || Path::new(argument).extension().is_some_and(|end| end == "txt") =>
        {
            return Err(error).context(inputs::name(argument));
        }
        Err(_) => argument.as_encoded_bytes().to_vec(),
    };
    if let Some(pattern) = Pattern::from_drawing(&encoding_rs::UTF_8.decode(&text).0) {
        return Ok(pattern);
    }
    let mut records = Reader::new(&text[..], Options::default());
    let needed = || {
        format!(
            "{}: a file or a line is needed that has a puzzle, or x for each clue and . for each blank",
            inputs::name(argument)
        )
    };
    let record = records.next().context("no puzzle").and_then(|record| Ok(record?)).with_context(needed)?;
    match record.error() {
        Some(error) => Err(anyhow!(error.clone()).context(needed())),
        None => Pattern::from_puzzle(record.puzzle().with_context(needed)?).with_context(needed),
    }
}
