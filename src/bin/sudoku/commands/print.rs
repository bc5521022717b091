//! `sudoku print`.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Error, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueHint, value_parser};
use ninefold::logic::{Level, Path, Position};
use ninefold::{Grid, Solver, Status};

use crate::batch::lock;
use crate::clock::Clock;
use crate::console::{self, say};
use crate::exit::Exit;
use crate::options::{InputArgs, RunArgs, SearchArgs};
use crate::pace::Effort;
use crate::pipeline::{Pipeline, puzzles};
use crate::print::{self, BookPuzzle, Booklet, Design, FEWEST_BOOK_PAGES, Fonts, FrontMatter, Output, Paper, Words};
use crate::report::text;

/// A booklet is built in memory.
const MOST_PUZZLES: usize = 100_000;

/// The bytes of the file for --front or --words.
const LONGEST_TEXT: u64 = 1 << 20;

const EXAMPLES: &str = "\
Examples:
  sudoku generate -n 60 --difficulty hard | sudoku print --solutions -o book.pdf
  sudoku generate -n 100 | sudoku print --book --paper 6x9 --author 'Our Club' -o book.pdf
  sudoku print --per-page 1 --title 'Puzzle of the day' -o today.svg puzzle.txt
  sudoku print --bare -o grid.png puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The file to write, ending in .pdf, .svg or .png; an n in braces in the name gives each page a numbered file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Puzzles on a page [default: up to 4, as many as leave room to write in]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse::<usize>()))]
    per_page: Option<usize>,

    /// a4, a5, letter, legal, or a width and a height: 6x9 in inches, 15x20cm or 150x200mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,

    /// The heading of each page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,

    /// Add answer pages at the back; with --bare, draw the answers instead
    #[arg(long)]
    solutions: bool,

    /// Answers on a page, up to 12 [default: 6, or fewer if they would be too small]
    #[arg(long, value_name = "N", requires = "solutions", value_parser = value_parser!(u8).range(1..=12))]
    solutions_per_page: Option<u8>,

    /// Make the inside of a book for print on demand: mirrored margins, a section for each level, an even page count
    #[arg(long)]
    book: bool,

    /// Give the book a title page with this author, a table of contents and a page on how to play
    #[arg(long, value_name = "NAME", requires = "book")]
    author: Option<String>,

    /// A second line for the title page; it brings the same pages as --author
    #[arg(long, value_name = "TEXT", requires = "book")]
    subtitle: Option<String>,

    /// A text file with the copyright notice, a foreword or the like; it brings the same pages as --author
    #[arg(long, value_name = "FILE", requires = "book", value_hint = ValueHint::FilePath)]
    front: Option<PathBuf>,

    /// A text file that replaces the printed words, with lines such as `easy = Leicht`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    words: Option<PathBuf>,

    /// The first puzzle's number
    #[arg(long, value_name = "N", default_value_t = 1)]
    start: u32,

    /// A TrueType or OpenType font to use
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    font: Option<PathBuf>,

    /// Draw only the grid, one to a file, with no page round it
    #[arg(long, conflicts_with_all = ["per_page", "paper", "title", "solutions_per_page", "book", "start"])]
    bare: bool,

    /// Pixels to the inch in a PNG; a bare grid's cell is half an inch
    #[arg(long, value_name = "N", default_value_t = 150, value_parser = value_parser!(u16).range(10..=2400))]
    dpi: u16,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let output = Output::new(
        &args.output,
        args.input
            .inputs
            .iter()
            .map(PathBuf::from)
            .chain([&args.font, &args.front, &args.words].into_iter().flatten().cloned())
            .collect(),
    )?;
    let in_font =
        || args.font.as_ref().map(|path| text::escape(&path.to_string_lossy()).into_owned()).unwrap_or_default();
    let font = args.font.as_ref().map(fs::read).transpose().with_context(in_font)?;
    let design = Design {
        kind: output.kind,
        paper: args.paper,
        fonts: Fonts::new(font.as_deref()).context("not a TrueType or OpenType font").with_context(in_font)?,
        per_page: args.per_page,
        solutions_per_page: args.solutions_per_page.map(usize::from),
        title: args.title.clone(),
        words: args.words.as_ref().map_or(Ok(Words::default()), |path| read_text(path, Words::parse))?,
        front: args.front_matter()?,
        first_number: args.start.into(),
        solutions: args.solutions,
        is_book: args.book,
        dpi: args.dpi.into(),
    };
    design.check()?;
    let solver = args.search.solver()?;
    let exit =
        if args.bare { pictures(args, &solver, &design, &output) } else { booklet(args, &solver, &design, &output) }?;
    let english = design.words.unreplaced();
    if !english.is_empty() && exit == Exit::Success && !args.run.quiet {
        say(&format!(
            "sudoku: warning: these are printed in English, since --words lacks them: {}",
            english.join(", ")
        ));
    }
    Ok(exit)
}

impl Args {
    fn front_matter(&self) -> Result<Option<FrontMatter>> {
        let text = self.front.as_ref().map(|path| read_text(path, |text| Ok(text.to_owned()))).transpose()?;
        let is_wanted = text.is_some() || self.author.is_some() || self.subtitle.is_some();
        let [subtitle, author, text] =
            [self.subtitle.clone(), self.author.clone(), text].map(Option::unwrap_or_default);
        Ok(is_wanted.then_some(FrontMatter { subtitle, author, text }))
    }
}

/// What `parse` makes of a text file. An error names the file.
fn read_text<T>(path: &PathBuf, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(LONGEST_TEXT + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= LONGEST_TEXT, "this file may have at most {} MiB", LONGEST_TEXT >> 20);
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_malformed, "this is not UTF-8 text; save it as UTF-8");
        parse(&text.replace("\r\n", "\n").replace('\r', "\n"))
    };
    read().with_context(|| text::escape(&path.to_string_lossy()).into_owned())
}

/// Picture N is of record N. Numbered ones are written as they come, and a lone one once it is known to be alone.
fn pictures(args: &Args, solver: &Solver, design: &Design, output: &Output) -> Result<Exit> {
    let (seen, lone) = (AtomicU64::new(0), Mutex::new(None));
    let finished = Pipeline::without_output(&args.input, &args.run, Effort::Heavy).run(|records, report, turn| {
        // Waiting for the earlier chunks keeps the numbers in order.
        turn.flush(report.page);
        let first = seen.fetch_add(records.len() as u64, Relaxed) + 1;
        let numbers = records.iter().zip(first..).filter_map(|(record, number)| record.puzzle().map(|_| number));
        report.each(records, numbers, |report, record, puzzle, number| {
            let solution = args.solutions.then(|| report.fit_to_print(record, puzzle, solver.solve(puzzle))).flatten();
            if !args.solutions {
                report.page.summary.add(Status::Read);
            } else if solution.is_none() {
                return;
            }
            let page = print::bare(design, puzzle, solution.as_ref());
            if !output.is_numbered() {
                *lock(&lone) = Some(page);
            } else if let Err(error) = output.write(design, page, number) {
                give_up(&error);
            }
        });
        report.refuse_status_words(records);
    })?;
    if let Some(page) = lock(&lone).take() {
        let count = seen.into_inner();
        ensure!(count == 1, "--bare puts one grid in a file, and there are {count}; put {{n}} in the name");
        output.write(design, page, 1)?;
    }
    Ok(finished.exit)
}

fn booklet(args: &Args, solver: &Solver, design: &Design, output: &Output) -> Result<Exit> {
    let entries = Mutex::new(Vec::new());
    let finished = Pipeline::without_output(&args.input, &args.run, Effort::Uneven).run(|records, report, turn| {
        let mut own = Vec::new();
        report.each(records, solver.solve_all(puzzles(records)), |report, record, puzzle, outcome| {
            if puzzle.has_marks() {
                report.refused(record, "a puzzle with pencil marks is drawn only with --bare");
            } else if let Some(solution) = report.fit_to_print(record, puzzle, outcome) {
                match level(puzzle, Clock::start(args.search.timeout)) {
                    Some(level) => own.push(BookPuzzle { puzzle: puzzle.clone(), solution, level }),
                    None => report.refused(record, "the time limit came before its level was known; raise --timeout"),
                }
            }
        });
        report.refuse_status_words(records);
        // Waiting for the earlier chunks keeps the entries in order.
        turn.flush(report.page);
        let mut entries = lock(&entries);
        entries.append(&mut own);
        if entries.len() > MOST_PUZZLES {
            give_up(&anyhow!("a booklet may have at most {MOST_PUZZLES} puzzles"));
        }
    })?;
    let mut entries = std::mem::take(&mut *lock(&entries));
    if finished.exit != Exit::Success {
        let has_improper = finished.summary.count(Status::Multiple) + finished.summary.count(Status::Unsolvable) > 0;
        say(&format!("sudoku: nothing was written{}", if has_improper { "; --bare draws any grid" } else { "" }));
        return Ok(finished.exit);
    }
    let mut warnings = if args.run.quiet { Vec::new() } else { print::duplicates(&entries) };
    let booklet = Booklet::new(design, &mut entries)?;
    output.write_all(design, booklet.pages(), booklet.page_count())?;
    if args.book && booklet.page_count() < FEWEST_BOOK_PAGES && !args.run.quiet {
        warnings.push(format!(
            "printers take books of {FEWEST_BOOK_PAGES} pages or more, and this has {}",
            booklet.page_count()
        ));
    }
    warnings.iter().for_each(|warning| say(&format!("sudoku: warning: {warning}")));
    Ok(Exit::Success)
}

fn level(puzzle: &Grid, clock: Clock) -> Option<Level> {
    let level = Path::new(puzzle).unwrap_or_else(|| Path::player(Position::new(puzzle)).timeout(clock.left())).level();
    (level < Level::Extreme || !clock.has_run_out()).then_some(level)
}

/// For a worker, which has nobody to return an error to.
fn give_up(error: &Error) -> ! {
    std::process::exit(console::fail(error) as i32)
}
