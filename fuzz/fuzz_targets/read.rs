//! Any bytes are read without a panic, and each puzzle found in them reads back from its line.
#![no_main]

use ninefold::Grid;
use ninefold::internal::{Content, Reader, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Reader::read_all(bytes) {
        match record.content {
            Content::Puzzle(puzzle) if puzzle.values().len() == 81 => {
                let line = puzzle.to_string();
                let again = line.parse::<Grid>().expect("it reads back");
                // In pencil marks, a cell with one candidate comes back filled.
                assert!(again.values() == puzzle.values() || line.len() == 729);
            }
            Content::Unreadable(error) => assert!(!text::read_error("input", &error).contains('\x1b')),
            _ => {}
        }
    }
});
