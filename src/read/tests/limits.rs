//! Input past a limit, and files that are not text.

use super::read;
use crate::read::limits::{DOCUMENT, LINE, NESTING, VALUES};
use crate::testing::Dice;

#[test]
fn each_limit_is_named() {
    for (text, limit) in [
        ("7".repeat(LINE + 1), "a line outside JSON or XML may have at most 1 MiB"),
        ("[".repeat(NESTING + 1) + &"]".repeat(NESTING + 1), "nested at most 64 levels deep"),
        (format!("{{\"puzzle\": \"{}", "a".repeat(DOCUMENT + 2 * LINE)), "may have at most 64 MiB"),
        (format!("{{\"a\": [{}]}}", "0,".repeat(VALUES + 1)), "at most 1 million values"),
        (format!("<doc>{}", "a".repeat(DOCUMENT + 2 * LINE)), "may have at most 64 MiB"),
        ("<table><tr><td>".repeat(NESTING + 2), "nested at most 64 levels deep"),
        (format!("<table>{}", "<td>".repeat(VALUES + 1)), "at most 1 million cells"),
        (("36,0,".repeat(17) + "1,0\n").repeat(36), "a 36x36 grid is past the limit of 25x25"),
    ] {
        let records = read(&text);
        assert!(records.len() == 1 && records[0].contains(limit), "{limit}: {records:?}");
    }
}

#[test]
fn reading_goes_on_after_a_line_that_is_too_long() {
    let puzzle = Dice::new(1).thinned(30).to_string();
    let records = read(format!("{puzzle}\n{}\r\n{puzzle}", "7".repeat(3 * LINE)));
    assert!(
        matches!(&records[..], [first, error, last] if *first == puzzle && error.starts_with("line 2") && first == last)
    );
}

#[test]
fn a_file_that_is_not_text_is_named_once() {
    for (start, name) in [
        (&b"\x93NUMPY\x01\x00"[..], "NumPy .npy file"),
        (b"GIF89a", "GIF image"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "heif-convert"),
        (b"PAR1\x15\x04", "Parquet file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Office file"),
        (b"\x03\x02\x05\x06", "binary data"),
    ] {
        let records = read([start, &b"\x01\x02\xfe\x90\x03\n".repeat(50)].concat());
        assert!(records.len() == 1 && records[0].contains(name), "{name}: {records:?}");
    }
}
