//! Any bytes are read without a panic, keeping fields changes no puzzle, and each 9x9 puzzle reads back from its line.
#![no_main]

use std::io::{Cursor, Write};

use ninefold::Grid;
use ninefold::read::{AttemptField, Chunk, InputFormat, Options, Reader};
use zip::CompressionMethod;
use zip::write::{SimpleFileOptions, ZipWriter};

fn puzzles(bytes: &[u8], options: Options) -> Vec<(u64, Option<Grid>)> {
    let mut reader = Reader::new(bytes, options).with_readiness(|_| true);
    let (mut chunk, mut records, mut found) = (Chunk::default(), Vec::new(), Vec::new());
    while reader.next_chunk(&mut chunk, 1) {
        let _ = chunk.parse(&mut records);
        found.extend(records.iter().map(|record| (record.line(), record.puzzle().cloned())));
    }
    found
}

/// A workbook with this sheet, since the fuzzer would never find a zip archive's checksums.
fn workbook(is_ods: bool, sheet: &[u8]) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let (root, relations) = (relation("officeDocument", "xl/workbook.xml"), relation("worksheet", "worksheets/a.xml"));
    let files: &[(&str, &[u8])] = if is_ods {
        &[
            ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", b"<manifest:manifest/>"),
            ("content.xml", sheet),
        ]
    } else {
        &[
            ("_rels/.rels", root.as_bytes()),
            ("xl/workbook.xml", br#"<workbook><sheets><sheet name="a" r:id="a"/></sheets></workbook>"#),
            ("xl/_rels/workbook.xml.rels", relations.as_bytes()),
            ("xl/sharedStrings.xml", b"<sst><si><t>puzzle</t></si></sst>"),
            ("xl/worksheets/a.xml", sheet),
        ]
    };
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        archive.start_file(*name, stored).expect("a member");
        archive.write_all(bytes).expect("memory");
    }
    archive.finish().expect("an archive").into_inner()
}

/// A link that holds this data, since the fuzzer would never pack any.
fn link(site: usize, data: &[u8]) -> Vec<u8> {
    let start = ["https://sudokumaker.app/?puzzle=", "https://sudokupad.app/scl", "https://f-puzzles.com/?load="][site];
    (start.to_owned() + &lz_str::compress_to_base64(&*String::from_utf8_lossy(data))).into_bytes()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A first byte that no text starts with chooses how the rest is read.
    let mut options = Options::default();
    let bytes = match input {
        [kind @ (1 | 2), sheet @ ..] => workbook(*kind == 1, sheet),
        [kind @ 9..=11, data @ ..] => link(usize::from(kind - 9), data),
        [kind @ 3..=8, text @ ..] => {
            match kind {
                3 => options.by_line = true,
                4 => options.field = Some("a.b".to_owned()),
                5 => options.symbols = "ABCDEFGHI".parse().ok(),
                6 => options.attempt = AttemptField::Usual,
                7 => options.format = Some(InputFormat::Csv),
                _ => options.format = Some(InputFormat::Json),
            }
            text.to_vec()
        }
        text => text.to_vec(),
    };
    options.keep_text = true;
    let found = puzzles(&bytes, options.clone());
    (options.skip_fields, options.keep_text) = (true, false);
    assert_eq!(found, puzzles(&bytes, options));
    let is_classic = |puzzle: &Grid| puzzle.to_string().len() == 81 && puzzle.symbol(9) == '9' && puzzle.clues() > 9;
    for puzzle in found.into_iter().filter_map(|(_, puzzle)| puzzle).filter(is_classic) {
        assert_eq!(puzzle.to_string().parse::<Grid>().expect("it reads back").values(), puzzle.values());
    }
});
