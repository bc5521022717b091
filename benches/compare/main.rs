//! Times `sudoku` against peers: whole processes, interleaved, with every answer checked.
//!
//!     cargo bench --bench compare -- --peer 'other=/path/to/other solve {}' puzzles.txt

mod attempts;
mod booklet;
mod chart;
mod disguises;
mod forms;
mod hints;
mod matrix;
mod one_by_one;
mod oracle;
mod puzzles;
mod sat;
mod variants;
mod verify;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Instant, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

use crate::forms::Form;
use crate::matrix::Matrix;
use crate::puzzles::{MOST_CLUES, Puzzle};

#[derive(Parser)]
struct Args {
    /// Files with a puzzle at the start of each line [default: puzzles/batch.txt]
    files: Vec<PathBuf>,

    /// NAME=COMMAND, run by `sh`; `{}` is the input file, which is also standard input.
    /// For `generate`, `{}` is the number of puzzles
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<String>,

    /// NAME=COMMAND for a SAT solver, which gets each puzzle as a DIMACS file `{}` and must print a model
    #[arg(long = "sat", value_name = "NAME=COMMAND")]
    sat_solvers: Vec<String>,

    /// Also time `sudoku` on the same puzzles in these forms
    #[arg(long, value_enum, value_delimiter = ',')]
    forms: Vec<Form>,

    #[arg(long, value_enum, default_value_t = Job::Solve)]
    job: Job,

    /// Flags for `sudoku`
    #[arg(long, default_value = "-j 1", allow_hyphen_values = true)]
    flags: String,

    /// The back end of `sudoku`
    #[arg(long, default_value = "auto")]
    kernel: String,

    /// Peers must write just what `sudoku` does, as another release must for a seed
    #[arg(long)]
    same: bool,

    /// Repeat the input until the slowest command takes this long
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,

    /// Timed runs of each command; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,

    /// Relabel, transpose and shuffle each copy of a puzzle
    #[arg(long)]
    scramble: bool,

    /// For the matrix's puzzles [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,

    /// Only the matrix's rows whose names contain this
    #[arg(long, default_value = "")]
    only: String,

    /// Draw the ratios as an SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,

    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,

    /// Passed to itself for `--job one-by-one`
    #[arg(long, hide = true)]
    solve_one_by_one: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Job {
    Solve,
    /// `Solver::solve`, one puzzle a call
    OneByOne,
    Check,
    Count,
    /// `verify` on `puzzle,solution` rows, against `solve` on the puzzles
    Verify,
    /// `convert --canonical`, best with `--scramble`; a peer must write the same form, with `.` or `0` for blanks
    Canonical,
    /// `filter --clues`, against `solve`
    Filter,
    /// `convert --shuffle`, against `solve`
    Shuffle,
    Rate,
    /// `explain --path player`; a peer too must write its placements as `r1c2=3`
    Explain,
    /// `hint`, a process for each puzzle, with no peer
    Hint,
    Generate,
    /// `print --solutions`; a peer too must write `{}.pdf`
    Print,
    /// `Solver::solve` on each variant of a table, against one peer that stays running
    Variants,
    /// Each command by form, size and rule, on fresh puzzles; a peer is the path of another build of `sudoku`
    Matrix,
}

struct Contender {
    name: String,
    command: String,
    /// Nothing for bare lines.
    form: Option<Form>,
    is_sat_solver: bool,
    job: Job,
}

/// Median seconds a puzzle for one list, in the order of the contenders.
struct Row {
    list: String,
    seconds: Vec<f64>,
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if let Some(file) = &args.solve_one_by_one {
        return one_by_one::solve(file, &args.kernel);
    }
    let peer = args.peers.first().and_then(|peer| peer.split_once('=')).map(|(_, command)| command);
    if args.job == Job::Matrix {
        let seed = args.seed.unwrap_or(UNIX_EPOCH.elapsed()?.as_secs());
        return Matrix { seed, only: &args.only, peer, seconds: args.seconds, runs: args.runs }.run();
    }
    if args.job == Job::Variants {
        let peer = peer.context("give a peer as NAME=COMMAND")?;
        return args.files.iter().try_for_each(|file| variants::compare(file, peer, &args.kernel, args.runs));
    }
    if args.files.is_empty() {
        args.files.push(Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles/batch.txt"));
    }
    if args.job == Job::Hint {
        return args.files.iter().try_for_each(|file| hints::time(file, args.runs));
    }
    let contenders = contenders(&args)?;
    let mut rows = Vec::new();
    for file in &args.files {
        let row = measure(&args, &contenders, file).with_context(|| file.display().to_string())?;
        print!("{:<14}", row.list);
        for (contender, seconds) in contenders.iter().zip(&row.seconds) {
            print!("  {} {:>9.3} µs ({:>5.2}x)", contender.name, seconds * 1e6, seconds / row.seconds[0]);
        }
        println!();
        rows.push(row);
    }
    if let Some(path) = &args.chart {
        fs::write(path, chart::draw(&contenders, &rows))?;
    }
    Ok(())
}

fn contenders(args: &Args) -> Result<Vec<Contender>> {
    let Args { flags, kernel, .. } = args;
    let job = args.job.to_possible_value().context("every job has a name")?;
    let running = |command: &str| format!("'{}' {command} -q -f line {flags}", env!("CARGO_BIN_EXE_sudoku"));
    let sudoku = running(job.get_name());
    let ours = match args.job {
        Job::OneByOne => format!("'{}' --kernel {kernel} --solve-one-by-one {{}}", std::env::current_exe()?.display()),
        Job::Generate => format!("{sudoku} --kernel {kernel} -n {{}}"),
        Job::Explain => format!("{sudoku} --path player --kernel {kernel} {{}}"),
        Job::Canonical => format!("{} {{}}", running("convert --canonical")),
        Job::Shuffle => format!("{} {{}}", running("convert --shuffle --seed 1")),
        Job::Print => format!("'{}' print -q --solutions {flags} -o {{}}.pdf {{}}", env!("CARGO_BIN_EXE_sudoku")),
        // With no format named, records pass as they were written.
        Job::Filter => format!("'{}' filter -q --clues 0-{MOST_CLUES} {flags} {{}}", env!("CARGO_BIN_EXE_sudoku")),
        _ => format!("{sudoku} --kernel {kernel} {{}}"),
    };
    let contender = |name: &str, command: &str| Contender {
        name: name.to_owned(),
        command: command.to_owned(),
        form: None,
        is_sat_solver: false,
        job: args.job,
    };
    let mut contenders = vec![contender("sudoku", &ours)];
    if matches!(args.job, Job::Verify | Job::Filter | Job::Shuffle) {
        ensure!(args.forms.is_empty() && args.sat_solvers.is_empty() && !args.same, "this job takes only --peer");
        let solve = format!("{} --kernel {kernel} {{}}", running("solve"));
        contenders.push(Contender { job: Job::Solve, ..contender("solve", &solve) });
    }
    for &form in &args.forms {
        let name = form.to_possible_value().context("every form has a name")?;
        contenders.push(Contender { form: Some(form), ..contender(name.get_name(), &ours) });
    }
    for (peers, is_sat_solver) in [(&args.peers, false), (&args.sat_solvers, true)] {
        for peer in peers {
            let (name, command) = peer.split_once('=').context("a peer is NAME=COMMAND")?;
            contenders.push(Contender { is_sat_solver, ..contender(name, command) });
        }
    }
    Ok(contenders)
}

fn measure(args: &Args, contenders: &[Contender], file: &Path) -> Result<Row> {
    let mut list = puzzles::read(file)?;
    if args.job == Job::Generate {
        list.truncate(1);
    }
    let scratch = tempfile::tempdir()?;
    let output = scratch.path().join("answers.txt");
    let input =
        |form: Option<Form>| scratch.path().join(format!("puzzles-{}.txt", form.map_or(0, |form| form as u8 + 1)));
    let rows = scratch.path().join("attempts.csv");
    let round = |puzzles: &[Puzzle], known: &mut Vec<String>| -> Result<Vec<f64>> {
        known.resize(contenders.len(), String::new());
        let mut seconds = Vec::new();
        for (index, contender) in contenders.iter().enumerate() {
            if contender.is_sat_solver {
                seconds.push(sat::time(&contender.command, puzzles, &scratch.path().join("clauses.cnf"))?);
                continue;
            }
            let input = if contender.job == Job::Verify { rows.clone() } else { input(contender.form) };
            let argument =
                if args.job == Job::Generate { puzzles.len().to_string() } else { format!("'{}'", input.display()) };
            seconds.push(time(&contender.command.replace("{}", &argument), &input, &output)?);
            if args.job == Job::Print {
                let pdf = input.with_added_extension("pdf");
                if known[index].is_empty() {
                    booklet::check(puzzles, &pdf).with_context(|| contender.name.clone())?;
                    known[index] = format!("{}: {} bytes", contender.name, fs::metadata(&pdf)?.len());
                    eprintln!("{} for {} puzzles", known[index], puzzles.len());
                }
                fs::remove_file(pdf)?;
                continue;
            }
            let answers = fs::read_to_string(&output)?;
            if answers.is_empty() || answers != known[index] {
                known[index] = answers;
                ensure!(!args.same || known[index] == known[0], "{} wrote something else", contender.name);
                let ours = &known[if contender.job == args.job { 0 } else { index }];
                verify::answers(contender.job, puzzles, &known[index], ours).with_context(|| contender.name.clone())?;
            }
        }
        Ok(seconds)
    };
    let mut copies = 1;
    let (puzzles, mut known, first) = loop {
        let (puzzles, mut known) = (puzzles::repeat(&list, copies, args.scramble), Vec::new());
        let lines: Vec<String> = puzzles.iter().map(|puzzle| puzzle.cells.clone()).collect();
        fs::write(input(None), lines.join("\n") + "\n")?;
        args.forms.iter().try_for_each(|&form| fs::write(input(Some(form)), form.file(&lines)))?;
        if args.job == Job::Verify {
            fs::write(&rows, attempts::file(&lines)?)?;
        }
        let seconds = round(&puzzles, &mut known)?;
        let slowest = seconds.iter().copied().fold(0.0, f64::max);
        if slowest > 0.6 * args.seconds {
            break (puzzles, known, seconds);
        }
        copies = (copies as f64 * args.seconds / slowest).ceil() as usize;
    };
    let rounds = [Ok(first)]
        .into_iter()
        .chain((1..args.runs).map(|_| round(&puzzles, &mut known)))
        .collect::<Result<Vec<Vec<f64>>>>()?;
    let median = |contender: usize| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[contender]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2] / puzzles.len() as f64
    };
    let list = if args.job == Job::Generate {
        "generate".into()
    } else {
        file.file_stem().unwrap_or_default().to_string_lossy()
    };
    Ok(Row { list: list.into_owned(), seconds: (0..contenders.len()).map(median).collect() })
}

fn time(command: &str, input: &Path, output: &Path) -> Result<f64> {
    // A new file each time: truncating the old one would make the file system flush it.
    let _ = fs::remove_file(output);
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).stdin(File::open(input)?).stdout(File::create(output)?).stderr(Stdio::null());
    let start = Instant::now();
    let status = shell.status()?;
    let seconds = start.elapsed().as_secs_f64();
    // Status 1 only says that some puzzle is not unique.
    ensure!(matches!(status.code(), Some(0 | 1)), "`{command}` ended with {status}");
    Ok(seconds)
}
