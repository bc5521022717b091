//! Replays what the releases of format versions 1 and 2 wrote. In those files `$` starts a command and its output,
//! `?` gives the exit status, and each `<` is a record that the output reads back as.

use assert_cmd::Command;
use serde_json::{Map, Value};

/// Fields whose presence is promised, and not their value.
const FREE_FIELDS: [&str; 5] = ["calls", "max_depth", "elapsed_us", "message", "text"];

struct Entry {
    arguments: &'static str,
    output: &'static str,
    status: i32,
    records: Vec<&'static str>,
}

fn transcript() -> impl Iterator<Item = Entry> {
    let files = [include_str!("version-1.txt"), include_str!("version-2.txt")];
    files.into_iter().flat_map(|file| file[2..].split("\n$ ")).map(|entry| {
        let (run, result) = entry.rsplit_once("? ").expect("an exit status");
        let (arguments, output) = run.split_once('\n').expect("a command");
        let records = result.lines().skip(1).map(|line| &line[2..]).collect();
        Entry { arguments, output, status: result[..1].parse().expect("a digit"), records }
    })
}

fn run(arguments: &str, input: &str) -> (String, Option<i32>) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
    command.args(arguments.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR")).write_stdin(input);
    let output = command.output().expect("the binary runs");
    (String::from_utf8(output.stdout).expect("output is UTF-8"), output.status.code())
}

fn json_records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
}

/// Only a message may hold a comma, and no released column follows it.
fn csv_records(text: &str) -> Vec<Value> {
    let names = text.lines().next().unwrap_or_default().split(',').map(str::to_owned);
    let record = |line: &str| names.clone().zip(line.split(',').map(Value::from)).collect::<Map<String, Value>>();
    text.lines().skip(1).map(|line| record(line).into()).collect()
}

/// Whether `new` is `old` with fields added, at most.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(name, old)| {
            new.get(name).is_some_and(|new| FREE_FIELDS.contains(&name.as_str()) || extends(new, old))
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn seeds_fields_and_exit_statuses_are_as_released() {
    // A link must still open, but may be packed in another way.
    for Entry { arguments, output: old, status, .. } in
        transcript().filter(|entry| !entry.arguments.contains("-f link"))
    {
        let (new, new_status) = run(arguments, "");
        let is_kept = if arguments.contains("-f json") {
            extends(&json_records(&new).into(), &json_records(old).into())
        } else if arguments.contains("-f csv") {
            new.starts_with(old.lines().next().expect("a header"))
                && extends(&csv_records(&new).into(), &csv_records(old).into())
        } else {
            // A line says what its boxes are where they are unusual, or follow those of another size.
            ["3x2", "4x2", "2x3", "2x2"].iter().fold(new.clone(), |new, own| new.replace(&format!(" box: {own}"), ""))
                == old
        };
        assert!(is_kept && new_status == Some(status), "{arguments}: {new_status:?}\n{new}\nwas {status}\n{old}");
    }
}

#[test]
fn what_the_release_wrote_still_opens() {
    let spell = |record: &Value| {
        let first = if record["puzzle"].is_null() { "status" } else { "puzzle" };
        let (cells, rules) = ([first, "box", "symbols"].map(|name| &record[name]), record["rules"].as_array());
        let parts = cells.into_iter().chain(rules.into_iter().flatten());
        parts.filter_map(Value::as_str).collect::<Vec<&str>>().join(" ")
    };
    let files: Vec<Entry> = transcript().filter(|entry| !entry.records.is_empty()).collect();
    assert!(files.len() > 30);
    for Entry { arguments, output, records, .. } in files {
        let read: Vec<String> = json_records(&run("convert -q -f json", output).0).iter().map(spell).collect();
        assert_eq!(read, records, "{arguments}");
    }
}
