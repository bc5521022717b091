//! Any bytes are read without a panic, the shortcut finds the puzzles that the long way does, and
//! each 9x9 puzzle reads back from its line.
#![no_main]

use ninefold::Grid;
use ninefold::read::{Options, Reader};

/// Keeping fields takes every record the long way.
fn puzzles(bytes: &[u8], mut options: Options, skip_fields: bool) -> Vec<(u64, Option<Grid>)> {
    options.skip_fields = skip_fields;
    let records = Reader::new(bytes, options).with_readiness(|_| true).flatten();
    records.map(|record| (record.line(), record.puzzle().cloned())).collect()
}

/// A workbook with this sheet, since the fuzzer would never find a zip archive's checksums.
fn workbook(is_ods: bool, sheet: &[u8]) -> Vec<u8> {
    let files: &[(&str, &[u8])] = if is_ods {
        &[("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", sheet)]
    } else {
        &[
            ("xl/workbook.xml", b"<sheet id=a>"),
            ("xl/_rels/workbook.xml.rels", b"<relationship id=a target=sheet>"),
            ("xl/sharedStrings.xml", sheet),
            ("xl/sheet", sheet),
        ]
    };
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let (mut entry, config) = archive.new_file(*name).start().expect("an entry");
        let mut writer = config.wrap(&mut entry);
        std::io::Write::write_all(&mut writer, bytes).expect("memory");
        let (_, descriptor) = writer.finish().expect("its checksum");
        entry.finish(descriptor).expect("its end");
    }
    archive.finish().expect("an archive")
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A first byte that no text starts with chooses how the rest is read.
    let mut options = Options::default();
    let bytes = match input {
        [kind @ (1 | 2), sheet @ ..] => workbook(*kind == 1, sheet),
        [kind @ 3..=5, text @ ..] => {
            options.by_line = *kind == 3;
            options.field = (*kind == 4).then(|| "a.b".to_owned());
            options.symbols = "ABCDEFGHI".parse().ok().filter(|_| *kind == 5);
            text.to_vec()
        }
        text => text.to_vec(),
    };
    let found = puzzles(&bytes, options.clone(), true);
    assert_eq!(found, puzzles(&bytes, options, false));
    let is_classic = |puzzle: &Grid| puzzle.to_string().len() == 81 && puzzle.symbol(9) == '9' && puzzle.clues() > 9;
    for puzzle in found.into_iter().filter_map(|(_, puzzle)| puzzle).filter(is_classic) {
        assert_eq!(puzzle.to_string().parse::<Grid>().expect("it reads back").values(), puzzle.values());
    }
});
