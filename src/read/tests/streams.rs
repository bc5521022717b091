//! The records depend on the text alone: not on how it arrives, is cut into chunks, or is parsed.

use std::io::{self, Read};
use std::thread;

use super::forms::{Damage, FORMS, Form, any_shape, for_each_form, samples, saved_again};
use super::{records, spell};
use crate::grid::Shape;
use crate::read::context::{Context, End};
use crate::read::{Chunk, Options, ReadError, Reader, Record, Repeats, parser};
use crate::testing::Dice;

pub fn lean() -> Options {
    Options { skip_fields: true, ..Options::default() }
}

fn located(record: &Result<Record, ReadError>) -> String {
    let said = record.as_ref().map(|own| (own.line(), own.spans_lines(), own.warning(), own.doubt(), own.entries()));
    format!("{:?} {}", said.ok(), spell(record))
}

pub fn compare(
    found: &[Result<Record, ReadError>],
    expected: &[Result<Record, ReadError>],
    text: &[u8],
) -> Result<(), String> {
    let [found, expected] = [found, expected].map(|records| records.iter().map(located).collect::<Vec<String>>());
    let Some(index) = (0..found.len().max(expected.len())).find(|&index| found.get(index) != expected.get(index))
    else {
        return Ok(());
    };
    Err(format!("{:?} in place of {:?}\n{}", found.get(index), expected.get(index), String::from_utf8_lossy(text)))
}

/// Gives at most so many bytes at a time. To a reader, each short read is a pause.
struct Trickle<'a>(&'a [u8], usize, Dice);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 + self.2.below(self.1));
        self.0.read(&mut buffer[..most])
    }
}

pub fn trickled(text: &[u8], most: usize) -> Vec<Result<Record, ReadError>> {
    Reader::new(Trickle(text, most, Dice::new(1)), lean()).collect()
}

#[test]
fn the_records_are_the_same_however_the_bytes_arrive() {
    for_each_form(16, |form, dice| {
        let shape = any_shape(dice);
        let text = form.file(&form.records(&samples(dice, shape, 3)));
        let bytes = saved_again(dice, &text);
        compare(
            &trickled(&bytes, if shape.size() > 9 { 90 } else { dice.pick(&[1, 7, 90]) }),
            &records(&bytes, lean()),
            text.as_bytes(),
        )
    });
}

#[test]
fn so_are_those_of_every_case() {
    let folders = ["classic", "other", "forms"]
        .map(|folder| std::fs::read_dir(format!("{}/tests/cases/{folder}", env!("CARGO_MANIFEST_DIR"))));
    let files = folders.into_iter().flat_map(|folder| folder.expect("a folder")).map(|file| file.expect("a file"));
    for file in files.filter(|file| file.file_name() != "expected.tsv") {
        let bytes = std::fs::read(file.path()).expect("a case");
        let most = if bytes.len() > 4000 { 50 } else { 1 };
        assert_eq!(
            compare(&trickled(&bytes, most), &records(&bytes, lean()), b""),
            Ok(()),
            "{}",
            file.path().display()
        );
    }
}

/// Many records of one form, a few of them damaged, full, clashing or in another form.
pub fn long_file(form: Form, dice: &mut Dice, count: usize, oddities: usize) -> String {
    let mut samples = samples(dice, Shape::CLASSIC, count);
    for _ in 0..oddities {
        let each = &mut samples[dice.below(count)];
        match dice.below(5) {
            0 => each.puzzle = each.solution.clone(),
            1 => each.puzzle = dice.typo(&each.puzzle).0,
            2 => (0..9).for_each(|cell| each.puzzle.set(cell + 72 * dice.below(2), 0)),
            3 => (0..9).for_each(|cell| each.puzzle.set(cell, cell as u8 + 1)),
            _ => (0..9).for_each(|row| each.puzzle.set(row * 9, row as u8 + 1)),
        }
    }
    let mut records = form.records(&samples);
    for _ in 0..oddities {
        let place = dice.below(count);
        records[place] = match dice.below(4) {
            0 => dice.pick(FORMS).records(&samples[..1]).concat(),
            1 => records[place].replacen('\n', dice.pick(&["", "\n\n"]), 1),
            _ => dice.pick(&Damage::ALL).done_to(&records[place], dice),
        };
    }
    form.file(&records).replace('\n', dice.pick(&["\n", "\r\n"]))
}

#[test]
fn the_shortcut_equals_the_long_way() {
    for_each_form(30, |form, dice| {
        let text = long_file(form, dice, 40, 3);
        let options = Options { by_line: dice.below(8) == 0, ..lean() };
        let parse = |run: fn(&mut Context<'_>)| {
            let mut cx = Context::new(text.as_bytes(), End::Ended, &options, parser::parse);
            run(&mut cx);
            cx.records.into_iter().map(Ok).collect::<Vec<Result<Record, ReadError>>>()
        };
        compare(&parse(parser::parse), &parse(|cx| parser::parse_until(cx, |_| false)), text.as_bytes())
    });
}

#[test]
fn the_shortcut_takes_nearly_all_of_a_file_that_repeats_itself() {
    let names = [
        "bare",
        "id",
        "remark",
        "pair",
        "csv",
        "quoted csv",
        "json lines",
        "nested json lines",
        "array",
        "pretty array",
        "rows",
        "back to back",
        "titled",
        "framed",
        "framed and joined",
        "sheet",
        "titled sheet",
    ];
    for form in names.map(|name| FORMS.iter().find(|form| form.name == name).expect(name)) {
        // A short array is taken whole, and needs no shortcut.
        let (text, options) = (long_file(*form, &mut Dice::new(1), 1000, 0), lean());
        let mut cx = Context::new(text.as_bytes(), End::Ended, &options, parser::parse);
        let steps = parser::parse_counting(&mut cx);
        assert!(cx.records.len() == 1000 && steps < 50, "{}: {steps} steps", form.name);
    }
}

/// Parses each chunk on a thread of its own, the last first, so that all but one start from a guess.
pub fn in_parallel(text: &[u8], dice: &mut Dice) -> Vec<Result<Record, ReadError>> {
    let (mut reader, mut all) = (Reader::new(text, lean()).with_readiness(|_| true), Vec::new());
    let is_apart = dice.below(2) == 0;
    let parse = |mut chunk: Chunk| {
        let (mut others, mut repeats, mut records) = (Vec::new(), Repeats::default(), Vec::new());
        let failure =
            if is_apart { chunk.parse_apart(&mut others, &mut repeats) } else { chunk.parse(&mut others) }.err();
        for (others, indices) in repeats.among(&others) {
            records.extend(others.iter().cloned().chain(indices.filter_map(|index| repeats.record(index))));
        }
        records.into_iter().map(Ok).chain(failure.map(Err)).collect::<Vec<Result<Record, ReadError>>>()
    };
    while !reader.is_finished() {
        let mut next = || {
            Some(Chunk::default())
                .and_then(|mut chunk| reader.next_chunk(&mut chunk, 1 + dice.below(20_000)).then_some(chunk))
        };
        let [first, second, third] = [next(), next(), next()];
        thread::scope(|scope| {
            let later = [third, second].map(|chunk| scope.spawn(move || chunk.map(parse).unwrap_or_default()));
            thread::sleep(std::time::Duration::from_micros(200));
            all.extend(first.map(parse).unwrap_or_default());
            all.extend(later.into_iter().rev().flat_map(|thread| thread.join().expect("no panic")));
        });
    }
    all
}

#[test]
fn chunks_that_are_parsed_side_by_side_give_the_same_records() {
    for_each_form(3, |form, dice| {
        let oddities = dice.below(4);
        let text = long_file(form, dice, 600, oddities);
        compare(&in_parallel(text.as_bytes(), dice), &records(text.as_bytes(), lean()), b"")
    });
}

#[test]
fn only_records_that_are_wanted_for_their_cells_alone_are_set_apart() {
    let text = format!("{} label\n", Dice::new(1).thinned(30)).repeat(100);
    let set_apart = |options: Options| {
        let (mut chunk, mut others, mut repeats) = (Chunk::default(), Vec::new(), Repeats::default());
        Reader::new(text.as_bytes(), options).with_readiness(|_| true).next_chunk(&mut chunk, 1 << 20);
        assert_eq!((chunk.parse_apart(&mut others, &mut repeats), others.len() + repeats.count()), (Ok(()), 100));
        assert_eq!(repeats.record(repeats.count()), None);
        repeats.count()
    };
    assert!(set_apart(lean()) > 90);
    let rules = vec!["diagonal".parse().expect("a rule")];
    let attempt = crate::read::AttemptField::Named("label".to_owned());
    let wanting_more =
        [Options { rules, ..lean() }, Options { attempt, ..lean() }, Options { keep_text: true, ..lean() }];
    assert_eq!(wanting_more.map(set_apart), [0; 3]);
    assert_eq!(set_apart(Options::default()), 0);
}

#[test]
fn a_chunk_that_is_never_parsed_holds_up_no_other() {
    let text = format!("{}\n", Dice::new(1).thinned(30)).repeat(1000);
    let (mut reader, mut chunks) = (Reader::new(text.as_bytes(), lean()), [Chunk::default(), Chunk::default()]);
    assert!(chunks.iter_mut().all(|chunk| reader.next_chunk(chunk, 10_000)));
    let [first, mut second] = chunks;
    drop(first);
    assert!(second.parse(&mut Vec::new()).is_err_and(|error| error.to_string().contains("never parsed")));
}

/// With a number of changes that is a power of two, some of which put in one of `marks`.
pub fn mangled(dice: &mut Dice, text: &str, doublings: usize, marks: &[u8]) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..1 << dice.below(doublings) {
        let (place, other) = (dice.below(bytes.len()), dice.below(bytes.len()));
        match dice.below(4) {
            0 => bytes[place] = dice.below(256) as u8,
            1 => bytes.insert(place, bytes[other]),
            2 if bytes.len() > 50 => drop(bytes.drain(place..bytes.len().min(place + dice.below(30)))),
            _ => bytes[place] = dice.pick(marks),
        }
    }
    bytes
}

#[test]
fn mangled_input_never_panics_and_stays_within_its_lines() {
    for_each_form(150, |form, dice| {
        let shape = any_shape(dice);
        let text = form.file(&form.records(&samples(dice, shape, 2)));
        let bytes = mangled(dice, &text, 6, b"\n\n ,\t|\"[]{}<>\\#:");
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
        let found = records(&bytes, Options::default());
        if found.iter().flatten().all(|record| record.line() <= lines) {
            Ok(())
        } else {
            Err(String::from_utf8_lossy(&bytes).into())
        }
    });
}
