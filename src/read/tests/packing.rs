//! gzip, zip and encodings.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::forms::{any_shape, for_each_form, samples, saved_again};
use super::{read, records, spell};
use crate::read::limits::DOCUMENT;
use crate::read::{InputFormat, Options, Reader};
use crate::testing::Dice;

pub fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).expect("a member");
        archive.write_all(bytes.as_ref()).expect("memory");
    }
    archive.finish().expect("an archive").into_inner()
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).expect("memory");
    encoder.finish().expect("memory")
}

#[test]
fn packing_changes_no_record() {
    for_each_form(6, |form, dice| {
        let shape = any_shape(dice);
        let text = form.file(&form.records(&samples(dice, shape, 3)));
        let bytes = saved_again(dice, &text);
        let (start, rest) = bytes.split_at(dice.below(bytes.len()));
        let packings =
            [gzip(&bytes), [gzip(start), gzip(rest)].concat(), zip(&[("a", &bytes)]), zip(&[("a.gz", gzip(&bytes))])];
        if packings.iter().all(|packed| read(packed) == read(&bytes)) { Ok(()) } else { Err(text) }
    });
}

#[test]
fn each_member_of_a_zip_is_an_input_of_its_own() {
    let puzzle = Dice::new(1).thinned(30).to_string();
    let inner = zip(&[("deep.txt", &puzzle)]);
    let archive = zip(&[
        ("README.md", puzzle.as_bytes()),
        ("set/a.csv", format!("id,puzzle\n1,{puzzle}").as_bytes()),
        ("__MACOSX/set/._a.csv", b"\0\x05\x16\x07"),
        ("notes.txt", b"nothing here"),
        ("inner.zip", &inner),
    ]);
    let (mut reader, mut found) = (Reader::new(&archive[..], Options::default()), Vec::new());
    while let Some(record) = reader.next() {
        found.push(format!("{} {:.17}", reader.member().expect("a member"), spell(&record)));
    }
    let start = &puzzle[..17];
    assert_eq!(
        found,
        [format!("set/a.csv {start}"), "notes.txt failed: no puzzle".into(), format!("inner.zip/deep.txt {start}")]
    );
}

#[test]
fn the_records_before_damage_in_packed_data_are_read() {
    let mut dice = Dice::new(2);
    let lines: Vec<String> = (0..500).map(|_| dice.thinned(30).to_string()).collect();
    let packed = gzip(lines.join("\n"));
    let mut found = read(&packed[..packed.len() / 2]);
    assert!(found.pop().is_some_and(|last| last.starts_with("failed: cannot be read")));
    assert!(found.len() > 100 && found == lines[..found.len()]);
}

#[test]
fn packed_data_past_a_limit_is_refused() {
    let line = format!("{}\n", Dice::new(3).thinned(30));
    let nothing = gzip(" \n".repeat(1 << 20)).repeat(DOCUMENT >> 19);
    for (packed, cause) in [(gzip(gzip(gzip(gzip(&line)))), "at most 3 deep"), (nothing, "at most 64 MiB")] {
        let found = read(packed);
        assert!(found.len() == 1 && found[0].contains(cause), "{cause}: {found:?}");
    }
}

#[test]
fn text_is_in_the_encoding_that_is_named() {
    let text = [b"author,puzzle\nRen\xe9e,", Dice::new(4).thinned(30).to_string().as_bytes()].concat();
    let author = |label: Option<&str>| {
        let options = Options { encoding: label.map(|label| label.parse().expect("a label")), ..Options::default() };
        let record = records(&text, options).remove(0).expect("a record");
        record.field("author").map(|author| (author.text().to_owned(), author.is_garbled()))
    };
    assert_eq!(
        [author(Some("latin1")), author(None)],
        [Some(("Renée".into(), false)), Some(("Ren\u{fffd}e".into(), true))]
    );
}

#[test]
fn a_named_format_overrules_the_content() {
    let puzzle = Dice::new(5).thinned(30).to_string();
    let read_as = |format: InputFormat, text: String| {
        records(text.as_bytes(), Options { format: Some(format), ..Options::default() })
            .iter()
            .map(spell)
            .collect::<Vec<String>>()
    };
    assert_eq!(read_as(InputFormat::Text, format!("<a note\n{puzzle}\n")), [puzzle.as_str()]);
    assert_eq!(read_as(InputFormat::Csv, format!("1,2\n7,{puzzle}\n")), [puzzle.as_str()]);
    assert!(read_as(InputFormat::Json, format!("{puzzle}\n"))[0].contains("not valid JSON"));
    assert_eq!(read_as(InputFormat::Workbook, puzzle), ["failed: this is no xlsx or ods workbook"]);
}
