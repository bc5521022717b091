//! The records depend on the text alone: not on how it arrives, is cut into chunks, or is parsed.

use std::io::{self, Read};

use super::forms::{Damage, FORMS, Form, any_shape, for_each_form, samples, saved_again};
use super::{records, spell};
use crate::grid::Shape;
use crate::read::layout::InputLayout;
use crate::read::{AttemptField, Chunk, Options, ReadError, Reader, Record, decode};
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

/// Parses the chunks from the last to the first.
pub fn out_of_order(text: &[u8], dice: &mut Dice) -> Vec<Result<Record, ReadError>> {
    let (mut reader, mut chunks) = (Reader::new(text, lean()).with_readiness(|_| true), vec![Chunk::default()]);
    while chunks.last_mut().is_some_and(|chunk| reader.next_chunk(chunk, 1 + dice.below(20_000))) {
        chunks.push(Chunk::default());
    }
    let parse = |chunk: &mut Chunk| {
        let mut records = Vec::new();
        let failure = chunk.parse(&mut records).err();
        records.into_iter().map(Ok).chain(failure.map(Err)).collect::<Vec<Result<Record, ReadError>>>()
    };
    let last_first: Vec<_> = chunks.iter_mut().rev().map(parse).collect();
    last_first.into_iter().rev().flatten().collect()
}

#[test]
fn chunks_give_the_same_records_in_any_order() {
    for_each_form(6, |form, dice| {
        let oddities = dice.below(4);
        let text = long_file(form, dice, 600, oddities);
        compare(&out_of_order(text.as_bytes(), dice), &records(text.as_bytes(), lean()), b"")
    });
}

#[test]
fn a_plain_record_is_what_it_would_be_with_everything_weighed() {
    for_each_form(40, |form, dice| {
        let attempt = if dice.below(2) == 0 { AttemptField::Usual } else { AttemptField::None };
        let layout = InputLayout::new(Options { skip_fields: dice.below(2) == 0, attempt, ..Options::default() });
        let text = long_file(form, dice, 20, 4);
        let [plain, weighed] =
            [decode::all(text.as_bytes(), &layout, 0, false), decode::all_weighed(text.as_bytes(), &layout)];
        let are_alike =
            |(own, other): (&Record, &Record)| own.fields().eq(other.fields()) && own.attempt() == other.attempt();
        let have_same_extras = plain.iter().zip(&weighed).all(are_alike);
        let [plain, weighed] = [plain, weighed].map(|records| records.into_iter().map(Ok).collect::<Vec<_>>());
        compare(&plain, &weighed, text.as_bytes()).and(have_same_extras.then_some(()).ok_or(text))
    });
}

#[test]
fn a_run_of_small_or_marked_lines_is_what_it_would_be_with_everything_weighed() {
    let mut dice = Dice::new(2);
    for size in [4, 6, 9].repeat(12) {
        let shape = Shape::of_size(size).expect("a size");
        let line = |_| {
            let (full, blank) = (dice.regular_grid(shape), dice.pick(&['.', '0']));
            let mut shown = |value: u8, is_true: bool| match dice.below(3) {
                0 if size < 9 || !is_true => blank,
                _ => char::from(b'0' + value),
            };
            let marks = full.values().iter().flat_map(|&value| (1..=9).map(move |digit| (digit, digit == value)));
            let line: String = match size {
                9 => marks.map(|(digit, is_true)| shown(digit, is_true)).collect(),
                _ => full.values().iter().map(|&value| shown(value, true)).collect(),
            };
            if dice.below(8) == 0 { dice.pick(&Damage::ALL).done_to(&line, &mut dice) } else { line }
        };
        let text = (0..60).map(line).collect::<Vec<String>>().join("\n");
        let mut layout = InputLayout::new(lean());
        let first = records(text.as_bytes(), lean()).into_iter().flatten().find_map(|own| own.puzzle().cloned());
        layout.hints.settled = first.map(|first| (first.shape(), first.symbols()));
        let [plain, weighed] =
            [decode::all(text.as_bytes(), &layout, 0, false), decode::all_weighed(text.as_bytes(), &layout)];
        assert!(plain.iter().map(Record::puzzle).eq(weighed.iter().map(Record::puzzle)), "{text}");
        assert!(plain.iter().filter_map(Record::puzzle).count() > 40, "{text}");
    }
}

#[test]
fn lines_that_are_cut_short_one_after_another_are_an_error_each() {
    for whole in ["312..431..1212.3".to_owned(), Dice::new(3).thinned(30).to_string()] {
        let cut = [whole.as_str(), &whole[..13], &whole[..12], &whole[..13], &whole, &whole].join("\n");
        let are_read: Vec<bool> =
            records(cut.as_bytes(), lean()).iter().flatten().map(|own| own.puzzle().is_some()).collect();
        assert_eq!(are_read, [true, false, false, false, true, true], "{cut}");
    }
}

#[test]
fn a_long_file_gives_the_same_records_byte_by_byte() {
    for_each_form(10, |form, dice| {
        let text = long_file(form, dice, 12, 2);
        let mut reader =
            Reader::new(Trickle(text.as_bytes(), 1, Dice::new(1)), lean()).with_readiness(|wait| !wait.is_zero());
        compare(&Vec::from_iter(&mut reader), &records(text.as_bytes(), lean()), text.as_bytes())
    });
}

#[test]
fn keeping_fields_changes_no_puzzle() {
    for_each_form(20, |form, dice| {
        let text = long_file(form, dice, 20, 3);
        compare(&records(text.as_bytes(), Options::default()), &records(text.as_bytes(), lean()), text.as_bytes())
    });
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
