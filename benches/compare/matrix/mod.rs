//! Every command on every kind of puzzle and form of file, sorted by its cost over the work that it needs.
//!
//! The need is the library's time on the same puzzles, and the time that `convert` takes for as many bytes of bare lines.

mod kinds;
mod tasks;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use self::kinds::{KINDS, Kind, Sample};
use self::tasks::{Answer, TASKS, Task, puzzle_line};
use crate::time;

const SUDOKU: &str = env!("CARGO_BIN_EXE_sudoku");

/// The first is timed with each task, and the others with `solve`.
const FORMS: [&str; 4] = ["line", "grid", "csv", "json"];

/// The library gets as many at once as the command gives it.
const BATCH: usize = 4096;

/// No input has more puzzles, however quick the task.
const MOST_PUZZLES: usize = 1_000_000;

pub struct Matrix<'a> {
    pub seed: u64,
    /// Only the rows whose names contain this.
    pub only: &'a str,
    /// Another build of `sudoku`.
    pub peer: Option<&'a str>,
    pub seconds: f64,
    pub runs: u8,
}

/// Median seconds a puzzle.
struct Row {
    name: String,
    command: f64,
    two_threads: f64,
    peer: Option<f64>,
    library: f64,
    /// The library with one puzzle a call.
    singly: f64,
    /// A whole process for one puzzle.
    process: f64,
    bytes: f64,
}

impl Matrix<'_> {
    pub fn run(&self) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let (classic, convert) =
            (KINDS.iter().find(|kind| kind.name == "9x9"), TASKS.iter().find(|task| task.command == "convert"));
        let (classic, convert) = classic.zip(convert).context("bare lines are in the matrix")?;
        let bare = self.measure(convert, classic, "line", &classic.samples(self.seed)?, scratch.path())?;
        let need = |row: &Row| row.library + row.bytes * bare.command / bare.bytes;
        let mut rows = Vec::new();
        for kind in &KINDS {
            let cells = TASKS.iter().flat_map(|task| FORMS.map(|form| (task, form)));
            let cells: Vec<_> = cells
                .filter(|&(task, form)| form == FORMS[0] || task.command == "solve")
                .filter(|&(task, form)| name(task.command, kind, form).contains(self.only))
                .collect();
            let samples = if cells.is_empty() { Vec::new() } else { kind.samples(self.seed)? };
            for (task, form) in cells {
                let row = self.measure(task, kind, form, &samples, scratch.path());
                rows.push(row.with_context(|| name(task.command, kind, form))?);
            }
        }
        rows.sort_by(|one, other| (other.command / need(other)).total_cmp(&(one.command / need(one))));
        println!("Seed {}. Times are in µs a puzzle.", self.seed);
        println!("{:<50}  / need    command    library     singly  process  2 threads   peer", "");
        for row in &rows {
            let [command, library, singly, process] =
                [row.command, row.library, row.singly, row.process].map(|time| time * 1e6);
            let peer = row.peer.map(|peer| format!("{:.2}x", peer / row.command)).unwrap_or_default();
            println!(
                "{:<50} {:>7.1} {command:>10.2} {library:>10.2} {singly:>10.2} {process:>8.0} {:>9.2}x {peer:>6}",
                row.name,
                row.command / need(row),
                row.command / row.two_threads
            );
        }
        KINDS.iter().try_for_each(|kind| self.time_generating(kind, scratch.path()))
    }

    fn measure(&self, task: &Task, kind: &Kind, form: &str, samples: &[Sample], scratch: &Path) -> Result<Row> {
        let output = scratch.join("answers");
        let run = |binary: &str, threads: u8, input: &Path| {
            time(&format!("'{binary}' {} -q -f line -j {threads} '{}'", task.command, input.display()), input, &output)
        };
        let one = write_input(&[&samples[0]], task, form, scratch, "one")?;
        let process = median((0..self.runs).map(|_| run(SUDOKU, 1, &one)))?;
        let mut count = 4;
        let (chosen, input) = loop {
            let chosen: Vec<&Sample> = samples.iter().cycle().take(count).collect();
            let input = write_input(&chosen, task, form, scratch, "many")?;
            let seconds = run(SUDOKU, 1, &input)?;
            if seconds > 0.5 * self.seconds || count == MOST_PUZZLES {
                break (chosen, input);
            }
            count = ((count as f64 * (self.seconds / seconds).min(30.0)) as usize).min(MOST_PUZZLES);
        };
        let answers = fs::read_to_string(&output)?;
        task.answer.check(&chosen, &answers)?;
        let checked = |binary: &str, threads: u8| -> Result<f64> {
            let seconds = run(binary, threads, &input)?;
            ensure!(fs::read_to_string(&output)? == answers, "{binary} on {threads} threads answers otherwise");
            Ok(seconds / count as f64)
        };
        let in_library = |samples: &[&Sample], batch: usize| {
            let start = Instant::now();
            samples.chunks(batch).for_each(task.in_library);
            start.elapsed().as_secs_f64() / samples.len() as f64
        };
        let mut rounds = Vec::new();
        for _ in 0..self.runs {
            let peer = self.peer.map(|peer| checked(peer, 1)).transpose()?.unwrap_or_default();
            let (library, singly) = (in_library(&chosen, BATCH), in_library(&chosen[..count.min(BATCH)], 1));
            rounds.push([checked(SUDOKU, 1)?, checked(SUDOKU, 2)?, peer, library, singly]);
        }
        let column = |index: usize| median(rounds.iter().map(|round| Ok(round[index])));
        Ok(Row {
            name: name(task.command, kind, form),
            command: column(0)?,
            two_threads: column(1)?,
            peer: self.peer.map(|_| column(2)).transpose()?,
            library: column(3)?,
            singly: column(4)?,
            process,
            bytes: (fs::metadata(&input)?.len() as usize + answers.len()) as f64 / count as f64,
        })
    }

    /// Generating reads nothing, so it has no need to be held against.
    fn time_generating(&self, kind: &Kind, scratch: &Path) -> Result<()> {
        let name = name("generate", kind, FORMS[0]);
        let Some(flags) = kind.flags().filter(|_| name.contains(self.only)) else { return Ok(()) };
        let samples = kind.samples(self.seed)?;
        let (output, count) = (scratch.join("puzzles"), samples.len());
        let run = |binary: &str, threads: u8| -> Result<f64> {
            let command =
                format!("'{binary}' generate {flags} --seed {} -n {count} -q -f line -j {threads}", self.seed);
            let seconds = time(&command, Path::new(SUDOKU), &output)?;
            Answer::Puzzle.check(&Vec::from_iter(&samples), &fs::read_to_string(&output)?).context(command)?;
            Ok(seconds / count as f64)
        };
        let round = |_| Ok([run(SUDOKU, 1)?, run(SUDOKU, 2)?, self.peer.map_or(Ok(0.0), |peer| run(peer, 1))?]);
        let rounds = (0..self.runs).map(round).collect::<Result<Vec<[f64; 3]>>>()?;
        let column = |index: usize| median(rounds.iter().map(|round| Ok(round[index])));
        let (one, two, peer) = (column(0)?, column(1)?, column(2)?);
        let peer = self.peer.map(|_| format!("{:.2}x", peer / one)).unwrap_or_default();
        println!("{name:<58} {:>10.2} {:>40.2}x {peer:>6}", one * 1e6, one / two);
        Ok(())
    }
}

fn name(command: &str, kind: &Kind, form: &str) -> String {
    format!("{command}: {} as {form}", kind.name)
}

fn median(times: impl Iterator<Item = Result<f64>>) -> Result<f64> {
    let mut times = times.collect::<Result<Vec<f64>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// Any form but lines is as `convert` writes it.
fn write_input(samples: &[&Sample], task: &Task, form: &str, scratch: &Path, name: &str) -> Result<PathBuf> {
    let line = |sample: &&Sample| match task.takes_attempts {
        true => format!("\"{}\",{}\n", puzzle_line(&sample.puzzle), sample.solution),
        false => puzzle_line(&sample.puzzle) + "\n",
    };
    let header = if task.takes_attempts { "puzzle,solution\n" } else { "" };
    let (lines, converted) = (scratch.join(format!("{name}.txt")), scratch.join(format!("{name}.{form}")));
    fs::write(&lines, header.to_owned() + &String::from_iter(samples.iter().map(line)))?;
    if form == FORMS[0] {
        return Ok(lines);
    }
    time(&format!("'{SUDOKU}' convert -f {form}"), &lines, &converted)?;
    Ok(converted)
}
