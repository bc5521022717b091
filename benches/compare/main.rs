//! Times `sudoku` against peers: whole processes, interleaved, with every answer checked.
//!
//!     cargo bench --bench compare -- --peer 'other=/path/to/other solve {}' puzzles.txt

mod chart;
mod forms;
mod puzzles;
mod verify;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

use crate::forms::Form;

#[derive(Parser)]
struct Args {
    /// Files with a puzzle at the start of each line [default: puzzles/batch.txt]
    files: Vec<PathBuf>,

    /// NAME=COMMAND, run by `sh`; `{}` is the input file, which is also standard input.
    /// For `generate`, `{}` is the number of puzzles
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<String>,

    /// Also time `sudoku` on the same puzzles in these forms
    #[arg(long, value_enum, value_delimiter = ',')]
    forms: Vec<Form>,

    #[arg(long, value_enum, default_value_t = Job::Solve)]
    job: Job,

    /// Flags for `sudoku`
    #[arg(long, default_value = "-j 1", allow_hyphen_values = true)]
    flags: String,

    /// Repeat the input until the slowest command takes this long
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,

    /// Timed runs of each command; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,

    /// Relabel, transpose and shuffle each copy of a puzzle
    #[arg(long)]
    scramble: bool,

    /// Draw the ratios as an SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,

    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Job {
    Solve,
    Check,
    Count,
    Rate,
    Generate,
}

struct Contender {
    name: String,
    command: String,
    /// Nothing for bare lines.
    form: Option<Form>,
}

/// Median seconds a puzzle for one list, in the order of the contenders.
struct Row {
    list: String,
    seconds: Vec<f64>,
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if args.files.is_empty() {
        args.files.push(Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles/batch.txt"));
    }
    let job = args.job.to_possible_value().context("every job has a name")?;
    let count = if args.job == Job::Generate { "-n" } else { "" };
    let ours = format!("'{}' {} -q -f line {} {count} {{}}", env!("CARGO_BIN_EXE_sudoku"), job.get_name(), args.flags);
    let mut contenders = vec![Contender { name: "sudoku".to_owned(), command: ours.clone(), form: None }];
    for &form in &args.forms {
        let name = form.to_possible_value().context("every form has a name")?.get_name().to_owned();
        contenders.push(Contender { name, command: ours.clone(), form: Some(form) });
    }
    for peer in &args.peers {
        let (name, command) = peer.split_once('=').context("a peer is NAME=COMMAND")?;
        contenders.push(Contender { name: name.to_owned(), command: command.to_owned(), form: None });
    }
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

fn measure(args: &Args, contenders: &[Contender], file: &Path) -> Result<Row> {
    let list = puzzles::read(file)?;
    let scratch = tempfile::tempdir()?;
    let output = scratch.path().join("answers.txt");
    let input =
        |form: Option<Form>| scratch.path().join(format!("puzzles-{}.txt", form.map_or(0, |form| form as u8 + 1)));
    let round = |puzzles: &[String], known: &mut Vec<String>| -> Result<Vec<f64>> {
        known.resize(contenders.len(), String::new());
        let mut seconds = Vec::new();
        for (index, contender) in contenders.iter().enumerate() {
            let input = input(contender.form);
            let argument =
                if args.job == Job::Generate { puzzles.len().to_string() } else { format!("'{}'", input.display()) };
            seconds.push(time(&contender.command.replace("{}", &argument), &input, &output)?);
            let answers = fs::read_to_string(&output)?;
            if answers.is_empty() || answers != known[index] {
                known[index] = answers;
                verify::answers(args.job, puzzles, &known[index], &known[0]).with_context(|| contender.name.clone())?;
            }
        }
        Ok(seconds)
    };
    let mut copies = 1;
    let (puzzles, mut known) = loop {
        let (puzzles, mut known) = (puzzles::repeat(&list, copies, args.scramble), Vec::new());
        fs::write(input(None), puzzles.join("\n") + "\n")?;
        args.forms.iter().try_for_each(|&form| fs::write(input(Some(form)), form.file(&puzzles)))?;
        let slowest = round(&puzzles, &mut known)?.into_iter().fold(0.0, f64::max);
        if slowest > 0.6 * args.seconds {
            break (puzzles, known);
        }
        copies = (copies as f64 * args.seconds / slowest).ceil() as usize;
    };
    let rounds = (0..args.runs).map(|_| round(&puzzles, &mut known)).collect::<Result<Vec<Vec<f64>>>>()?;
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
