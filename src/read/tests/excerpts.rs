//! The text that is kept for each record is all of the file, and reads back without the others.

use std::sync::Arc;

use super::forms::{any_shape, for_each_form, samples};
use super::streams::{lean, long_file};
use super::{read, spell};
use crate::read::{Chunk, Heading, Options, Reader};
use crate::testing::Dice;

#[derive(Debug, PartialEq)]
struct Cut {
    puzzle: String,
    text: Option<Vec<u8>>,
    heading: Option<Arc<Heading>>,
}

fn cuts(text: &str, most_bytes: usize, dice: &mut Dice) -> Vec<Cut> {
    let mut reader = Reader::new(text.as_bytes(), Options { keep_text: true, ..lean() }).with_readiness(|_| true);
    let (mut chunk, mut records, mut all) = (Chunk::default(), Vec::new(), Vec::<Cut>::new());
    while reader.next_chunk(&mut chunk, 1 + dice.below(most_bytes)) {
        let _ = chunk.parse(&mut records);
        if let Some(text) = all.last_mut().and_then(|last| last.text.as_mut()) {
            text.extend(chunk.excerpts().overhang());
        }
        for (index, record) in records.drain(..).enumerate() {
            let excerpt = chunk.excerpts().get(index);
            let (text, heading) = excerpt.map(|(text, heading)| (text.to_vec(), heading.cloned())).unzip();
            all.push(Cut { puzzle: spell(&Ok(record)), text, heading: heading.flatten() });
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
        let cuts = cuts(&text, 5000, dice);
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
        let [piecemeal, whole] = [20_000, 1 << 30].map(|bytes| cuts(&text, bytes, dice));
        let shown = |cut: &Cut| format!("{} {:?}", cut.puzzle, cut.text.as_deref().map(String::from_utf8_lossy));
        match piecemeal.iter().zip(&whole).find(|(piecemeal, whole)| piecemeal != whole) {
            Some((piecemeal, whole)) => Err(format!("{} in place of {}", shown(piecemeal), shown(whole))),
            None => (piecemeal.len() == whole.len()).then_some(()).ok_or("records are lost".to_owned()),
        }
    });
}
