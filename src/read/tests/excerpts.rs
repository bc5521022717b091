//! The text that is kept for each record is all of the file, and reads back without the others.

use std::sync::Arc;
use std::thread;

use super::forms::{any_shape, for_each_form, samples};
use super::streams::{lean, long_file};
use super::{read, spell};
use crate::read::{Chunk, Heading, Options, Reader, Record};
use crate::testing::Dice;

#[derive(Debug, PartialEq)]
struct Cut {
    puzzle: String,
    text: Option<Vec<u8>>,
    heading: Option<Arc<Heading>>,
}

/// With `is_racing`, every second chunk is parsed from a guess.
fn cuts(text: &str, most_bytes: usize, is_racing: bool, dice: &mut Dice) -> Vec<Cut> {
    let mut reader = Reader::new(text.as_bytes(), Options { keep_text: true, ..lean() }).with_readiness(|_| true);
    let parse = |mut chunk: Chunk| {
        let mut records: Vec<Record> = Vec::new();
        let _ = chunk.parse(&mut records);
        (Arc::clone(chunk.excerpts()), records)
    };
    let mut all: Vec<Cut> = Vec::new();
    while !reader.is_finished() {
        let [first, second] = [(); 2].map(|()| {
            let mut chunk = Chunk::default();
            reader.next_chunk(&mut chunk, 1 + dice.below(most_bytes));
            chunk
        });
        let parsed = thread::scope(|scope| {
            let later = scope.spawn(|| parse(second));
            thread::sleep(std::time::Duration::from_micros(200 * u64::from(is_racing)));
            [parse(first), later.join().expect("no panic")]
        });
        for (excerpts, records) in parsed {
            all.last_mut()
                .and_then(|last| last.text.as_mut())
                .into_iter()
                .for_each(|text| text.extend(excerpts.overhang()));
            for (index, record) in records.into_iter().enumerate() {
                let (text, heading) =
                    excerpts.get(index).map(|(text, heading)| (text.to_vec(), heading.cloned())).unzip();
                all.push(Cut { puzzle: spell(&Ok(record)), text, heading: heading.flatten() });
            }
        }
    }
    all
}

fn joined<'a>(cuts: impl IntoIterator<Item = &'a Cut>) -> Vec<u8> {
    let mut cuts = cuts.into_iter().peekable();
    let heading = cuts.peek().and_then(|first| first.heading.as_ref()).map_or(&[][..], |heading| heading.text());
    heading.iter().chain(cuts.flat_map(|cut| cut.text.iter().flatten())).copied().collect()
}

#[test]
fn the_records_make_up_the_file_and_any_of_them_read_back() {
    for_each_form(24, |form, dice| {
        let (shape, count) = (any_shape(dice), dice.pick(&[2, 3, 30]));
        let text = form
            .file(&form.records(&samples(dice, shape, count)))
            .replace("\r\n", "\n")
            .replace('\n', dice.pick(&["\n", "\r\n", "\r"]));
        let cuts = cuts(&text, 5000, false, dice);
        let is_bound = ["array", "xml", "html", "latex"].iter().any(|bound| form.name.contains(bound));
        let some: Vec<&Cut> = cuts
            .iter()
            .enumerate()
            .filter(|&(index, _)| index == 1 || dice.below(2) == 0)
            .map(|(_, cut)| cut)
            .collect();
        let shown = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        if is_bound {
            cuts.iter().all(|cut| cut.text.is_none()).then_some(()).ok_or(format!("it was cut\n{text}"))
        } else if joined(&cuts) != text.as_bytes() {
            Err(format!("{}\nin place of\n{text}", shown(joined(&cuts))))
        } else if !read(joined(some.clone())).iter().eq(some.iter().map(|cut| &cut.puzzle)) {
            Err(format!("these read as others\n{}", shown(joined(some))))
        } else {
            Ok(())
        }
    });
}

#[test]
fn they_are_the_same_however_the_chunks_fall() {
    for_each_form(3, |form, dice| {
        let oddities = dice.below(4);
        let text = long_file(form, dice, 600, oddities);
        let [raced, whole] =
            [(20_000, true), (1 << 30, false)].map(|(bytes, is_racing)| cuts(&text, bytes, is_racing, dice));
        let shown = |cut: &Cut| format!("{} {:?}", cut.puzzle, cut.text.as_deref().map(String::from_utf8_lossy));
        match raced.iter().zip(&whole).find(|(raced, whole)| raced != whole) {
            Some((raced, whole)) => Err(format!("{} in place of {}", shown(raced), shown(whole))),
            None => (raced.len() == whole.len()).then_some(()).ok_or("records are lost".to_owned()),
        }
    });
}
