//! Properties of the reader. The writers here share no code with it.

mod attempts;
mod classic;
mod excerpts;
mod extras;
mod forms;
mod iss;
mod limits;
mod marks;
mod packing;
mod programs;
mod quirks;
mod setters;
mod sizes;
mod streams;
mod sudoku_maker;
mod sudoku_pad;
mod variants;
mod workbooks;
mod written;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Content, Options, ReadError, Reader, Record};
use crate::grid::Grid;
use crate::testing::Dice;

/// The same cases on every run. PROPTEST_RNG_SEED gives others.
fn config(cases: u32) -> Config {
    let own = Config::default();
    let rng_seed = if own.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { own.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 200, ..own }
}

/// Checks a property on so many throws of the dice for each of some forms, and shows a failure of each.
fn for_each<F>(forms: &[F], name: fn(&F) -> &str, cases: u32, check: impl Fn(&F, &mut Dice) -> Result<(), String>) {
    let failure = |form: &F| {
        let holds = |seed: u64| check(form, &mut Dice::new(seed)).map_err(TestCaseError::fail);
        let error = TestRunner::new(config(cases)).run(&any::<u64>().no_shrink(), holds).err()?;
        Some(format!("==== {}: {error}", name(form)))
    };
    let failures: Vec<String> = forms.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// A line of cells, a status word or an error message.
fn spell(read: &Result<Record, ReadError>) -> String {
    match read.as_ref().map(Record::content) {
        Ok(Content::Puzzle(puzzle)) => puzzle.to_string(),
        Ok(Content::Status(status)) => status.to_string(),
        Ok(Content::Unreadable(error)) => error.to_string(),
        Err(error) => format!("failed: {error}"),
    }
}

fn records(text: &[u8], options: Options) -> Vec<Result<Record, ReadError>> {
    Reader::new(text, options).with_readiness(|_| true).collect()
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let left_out = |read: &Result<Record, ReadError>| Some(read.as_ref().ok()?.left_out()?.to_string());
    let records = records(text.as_ref(), Options { skip_fields: true, ..Options::default() });
    records.iter().flat_map(|read| [Some(spell(read)), left_out(read)]).flatten().collect()
}

/// Whether there is an error or several, and nothing else.
fn are_errors(records: &[String]) -> bool {
    !records.is_empty() && records.iter().all(|record| record.starts_with("line") || record.starts_with("failed: line"))
}

fn rows(puzzle: &Grid, blank: &str) -> Vec<Vec<String>> {
    let spell = |&value: &u8| if value == 0 { blank.to_owned() } else { puzzle.symbol(value).to_string() };
    puzzle.values().chunks(puzzle.shape().size()).map(|row| row.iter().map(spell).collect()).collect()
}
