//! `sudoku print`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::logic;
use same_file::Handle;

use crate::console::say;
use crate::exit::Exit;
use crate::options::{InputArgs, RunArgs, SearchArgs};
use crate::pace::Effort;
use crate::pipeline::Pipeline;
use crate::print::{self, Design, Entry, FileKind, Paper};

/// The whole file is built in memory.
const MOST_PUZZLES: usize = 100_000;

const EXAMPLES: &str = "\
Examples:
  sudoku generate -n 60 --difficulty hard | sudoku print --solutions -o book.pdf
  sudoku print --per-page 1 --title 'Puzzle of the day' -o today.svg puzzle.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The file to write, ending in .pdf or .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Puzzles on a page [default: 4, or 1 or 2 if there are no more]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse::<usize>()))]
    per_page: Option<usize>,

    /// The size of the pages
    #[arg(long, default_value = "a4", value_parser = ["a4", "letter"], ignore_case = true)]
    paper: String,

    /// The heading of each page
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,

    /// Add answer pages at the back
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let mut design = args.design()?;
    design.check()?;
    args.check_output()?;
    let solver = args.search.solver()?;
    let entries = Mutex::new(Vec::new());
    let pipeline = Pipeline::without_output(&args.input, &args.run, Effort::Uneven);
    let finished = pipeline.run(|records, report, turn| {
        let mut own = Vec::new();
        report.each_without_rules(
            records,
            "`print`",
            |puzzles| solver.solve_all(puzzles),
            |report, record, puzzle, outcome| {
                if let Some(solution) = report.fit_to_print(record, puzzle, outcome) {
                    own.push(Entry {
                        puzzle: puzzle.clone(),
                        solution,
                        level: logic::Path::new(puzzle).map(logic::Path::level),
                    });
                }
            },
        );
        report.refuse_status_words(records);
        report.page.bytes.clear();
        // Waiting for the earlier chunks keeps the entries in order.
        turn.flush(report.page);
        let mut entries = entries.lock().unwrap_or_else(PoisonError::into_inner);
        entries.append(&mut own);
        if entries.len() > MOST_PUZZLES {
            say(&format!("sudoku: a booklet may have at most {MOST_PUZZLES} puzzles"));
            std::process::exit(Exit::Trouble as i32);
        }
    })?;
    let entries = entries.into_inner().unwrap_or_else(PoisonError::into_inner);
    if finished.exit != Exit::Success || entries.len() as u64 != finished.summary.records() {
        say("sudoku: nothing was written");
        return Ok(if finished.exit == Exit::Success { Exit::Trouble } else { finished.exit });
    }
    design.per_page = args.per_page.unwrap_or(if entries.len() <= 2 { entries.len() } else { 4 });
    write_whole(&args.output, &print::render(&design, &entries)?)
        .with_context(|| format!("cannot write {}", args.output.display()))?;
    Ok(Exit::Success)
}

impl Args {
    fn design(&self) -> Result<Design> {
        let kind = match self.output.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => FileKind::Pdf,
            Some(extension) if extension == "svg" => FileKind::Svg,
            _ => bail!("{}: the output's name must end in .pdf or .svg", self.output.display()),
        };
        let paper = if self.paper.eq_ignore_ascii_case("letter") { Paper::Letter } else { Paper::A4 };
        Ok(Design { kind, paper, per_page: 1, title: self.title.clone(), solutions: self.solutions })
    }

    fn check_output(&self) -> Result<()> {
        let Ok(existing) = fs::metadata(&self.output) else { return Ok(()) };
        ensure!(existing.is_file(), "{}: this is not a plain file, so it is not replaced", self.output.display());
        let is_stdin =
            || Handle::stdin().is_ok_and(|stdin| Handle::from_path(&self.output).is_ok_and(|output| output == stdin));
        // Opening a named pipe to compare it would wait for a writer.
        let is_output = |input: &Path| input.is_file() && same_file::is_same_file(input, &self.output).unwrap_or(false);
        let is_input = is_stdin() || self.input.inputs.iter().any(|input| is_output(Path::new(input)));
        ensure!(!is_input, "{}: this is also an input, so it is not replaced", self.output.display());
        Ok(())
    }
}

/// Writes beside the file and then renames, so that it is never seen half written.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let mut file = tempfile::Builder::new().prefix(".sudoku-").make_in(folder, |name| fs::File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
