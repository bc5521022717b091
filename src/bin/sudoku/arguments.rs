//! The command line as a whole, and the command that it asks for.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{check, convert, count, explain, filter, generate, hint, manual, print, rate, solve, verify};
use crate::console;
use crate::exit::Exit;
use crate::report::text;

const EXAMPLES: &str = "\
Examples:
  sudoku solve puzzle.txt               Solve, and prove the solution unique
  sudoku solve -f line batch.txt        Solve many, with one solution on each line
  sudoku check --why broken.txt         Say what is wrong and how to mend it
  sudoku hint puzzle.txt                Get a hint that gives little away
  sudoku generate -n 12 | sudoku print -o book.pdf

Exit status:
  0  All is well
  1  A puzzle has no solution or several, or a filled-in grid is not correct
  2  The command line or an input could not be read
  3  The command gave up, as at a time limit";

/// A very fast Sudoku solver that reads any file and says why a puzzle is broken or hard
#[derive(Parser)]
#[command(name = "sudoku", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Building every command's arguments would take a tenth of a one-puzzle run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve puzzles, and prove whether each solution is the only one
    Solve(solve::Args),
    /// Say whether each puzzle has one solution, several or none
    Check(check::Args),
    /// Count or list the solutions of each puzzle
    Count(count::Args),
    /// Write puzzles in another format, or shuffle or minimize them, without solving them
    Convert(convert::Args),
    /// Keep the puzzles that meet some conditions, and drop duplicates
    Filter(filter::Args),
    /// Say whether a filled-in grid is correct, incomplete or wrong
    Verify(verify::Args),
    /// Help a stuck player: point out a mistake, or else the next step
    Hint(hint::Args),
    /// Solve as a person would, step by step
    Explain(explain::Args),
    /// Say how hard each puzzle is, as a level and, for classic 9x9, a rating
    Rate(rate::Args),
    /// Make puzzles with exactly one solution, or full grids
    Generate(generate::Args),
    /// Lay puzzles out as a PDF booklet or book, or draw them as SVG or PNG
    Print(print::Args),
    /// Write a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Write the manual page, in roff
    #[command(after_help = "Examples:\n  sudoku man | man -l -")]
    Man,
}

pub fn run() -> Result<Exit> {
    let arguments = arguments();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            // The message quotes what was wrong, so it is made from arguments that are safe to show.
            let escaped = arguments.iter().map(|argument| text::escape(&argument.to_string_lossy()).into_owned());
            let mut error = Cli::try_parse_from(escaped).err().unwrap_or(error);
            if error.kind() == ErrorKind::InvalidSubcommand && arguments.get(1).is_some_and(is_like_input) {
                let tip = "to solve a puzzle, put the command first: sudoku solve FILE";
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            if let Some(flag) = flag_meant(&error, &arguments) {
                error.remove(ContextKind::Suggested);
                error.remove(ContextKind::Usage);
                error.insert(ContextKind::SuggestedArg, ContextValue::String(format!("--{flag}")));
            }
            error.exit()
        }
        Err(help) => return help.print().map(|()| Exit::Success).or_else(console::write_failed),
    };
    match cli.command {
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Count(args) => count::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Filter(args) => filter::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Hint(args) => hint::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Rate(args) => rate::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Print(args) => print::run(&args),
        Command::Completions(args) => manual::completions(&args, Cli::command()),
        Command::Man => manual::man(Cli::command()),
    }
}

/// The flag of the command that has the sense of an unknown one. Clap itself goes only by the spelling.
fn flag_meant(error: &clap::Error, arguments: &[OsString]) -> Option<&'static str> {
    const OTHER_WORDS: [(&str, &str); 6] = [
        ("--level", "difficulty"),
        ("--column", "field"),
        ("--answer", "attempt"),
        ("--answers", "solutions"),
        ("--size", "paper"),
        ("--language", "words"),
    ];
    let typed = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?.to_string();
    let (_, flag) = OTHER_WORDS.into_iter().find(|(word, _)| *word == typed)?;
    let mut cli = Cli::command();
    cli.build();
    cli.find_subcommand(arguments.get(1)?)?.get_arguments().any(|own| own.get_long() == Some(flag)).then_some(flag)
}

/// The arguments of the process, with any that can be a puzzle made to look like no option.
fn arguments() -> Vec<OsString> {
    let (mut arguments, mut given) = (Vec::<OsString>::new(), std::env::args_os());
    while arguments.last().is_none_or(|last| last != "--")
        && let Some(argument) = given.next()
    {
        match (arguments.last_mut(), undashed(&argument)) {
            (Some(flag), Some(_)) if flag == "--title" => flag.extend([OsString::from("="), argument]),
            (_, puzzle) => arguments.push(puzzle.map_or(argument, OsString::from)),
        }
    }
    arguments.extend(given);
    arguments
}

/// No command has more than letters in its name.
fn is_like_input(argument: &OsString) -> bool {
    argument.as_encoded_bytes().iter().any(|each| !each.is_ascii_alphabetic()) || Path::new(argument).is_file()
}

/// A puzzle with dashes for blanks may start like an option; dots mean the same and do not. So does
/// `-1` after a space.
fn undashed(argument: &OsStr) -> Option<String> {
    let text = argument.to_str().filter(|text| text.starts_with('-') && text.len() >= 16)?;
    match text {
        _ if text.bytes().any(|each| each.is_ascii_lowercase()) => None,
        _ if text.starts_with("-1 ") || text.starts_with("-1,") => Some(format!(" {text}")),
        _ => Some(text.replace('-', ".")),
    }
}
