use std::fs;

use crate::{EASY, piped};

#[test]
fn a_file_is_written_whole_or_left_alone() {
    let folder = tempfile::tempdir().expect("a folder");
    let book = folder.path().join("book.pdf");
    let print = |options: &str, input: String| piped(&format!("print -o {} {options}", book.display()), input);
    assert_eq!(print("--solutions", format!("{EASY}\n").repeat(9)).status, 0);
    let written = fs::read(&book).expect("a file");
    assert!(written.starts_with(b"%PDF-") && String::from_utf8_lossy(&written).contains("/Count 5"));
    for (options, input, status, reason) in [
        ("", format!("{EASY}\n{}\n", ".".repeat(81)), 1, "line 2: more than one solution"),
        ("", format!("{EASY}\nunique\n"), 2, "line 2: the word `unique`"),
        ("--title 数独", EASY.to_owned(), 2, "cannot show '数'"),
        (&book.display().to_string(), String::new(), 2, "also an input"),
    ] {
        let run = print(options, input);
        assert!(run.status == status && run.err.contains(reason), "{}", run.err);
        assert!(
            fs::read(&book).is_ok_and(|bytes| bytes == written)
                && fs::read_dir(&folder).is_ok_and(|files| files.count() == 1)
        );
    }
}
