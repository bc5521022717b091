use std::fs;

use crate::{EASY, piped, sudoku};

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

#[test]
fn pictures_are_numbered_by_their_records() {
    let folder = tempfile::tempdir().expect("a folder");
    let print = |name: &str, input: String| {
        piped(&format!("print --bare --dpi 72 -o {}", folder.path().join(name).display()), input)
    };
    let run = print("grid-{n}.png", format!("{EASY}\nunsolvable\n{EASY} rules: sandwich 5: r1\n"));
    assert!(run.status == 2 && run.err.contains("line 2: the word `unsolvable`"), "{}", run.err);
    assert!(print("apart.svg", format!("{EASY} rules: white: r1c1 r9c9")).err.is_empty());
    assert!(fs::read_to_string(folder.path().join("apart.svg")).is_ok_and(|svg| svg.contains("White at r1c1 r9c9")));
    let width = |name: &str| fs::read(folder.path().join(name)).ok().map(|png| u16::from_be_bytes([png[18], png[19]]));
    assert_eq!(["grid-1.png", "grid-2.png", "grid-3.png"].map(width), [Some(9 * 36 + 6), None, Some(11 * 36 + 2)]);
    let run = print("lone.svg", format!("{EASY}\n{EASY}\n"));
    assert!(run.status == 2 && run.err.contains("put {n} in the name") && !folder.path().join("lone.svg").exists());
}

#[test]
fn repeats_and_a_thin_book_are_warned_of() {
    let folder = tempfile::tempdir().expect("a folder");
    let print = |flags: &str, input: String| {
        piped(&format!("print {flags} -o {}", folder.path().join("a.pdf").display()), input).err
    };
    let relabelled = EASY.replace('1', "x").replace('2', "1").replace('x', "2");
    assert!(print("", format!("{EASY}\n{relabelled}\n")).contains("1 puzzle is the same as an earlier one"));
    let levels = [70, 75].map(|clues| sudoku(&format!("generate --seed 1 -n 30 --clues {clues}")).out);
    assert!(print("", levels.concat()).contains("filter --distinct --same solution"));
    assert_eq!(print("--title=", levels[0].clone()), "");
    let killers =
        [70, 75].map(|clues| sudoku(&format!("generate --seed 1 --rules killer --clues {clues}")).out).concat();
    assert!(print("", killers.clone()).contains("--same solution"));
    assert_eq!(piped("filter --distinct --same solution", killers).lines().len(), 1);
    assert!(print("--book", levels[0].clone()).contains("24 pages or more, and this has 8"));
}

#[cfg(unix)]
#[test]
fn a_link_to_a_missing_file_is_written_through() {
    let folder = tempfile::tempdir().expect("a folder");
    let link = folder.path().join("link.svg");
    std::os::unix::fs::symlink("target.svg", &link).expect("a link");
    assert_eq!(piped(&format!("print -o {}", link.display()), EASY).status, 0);
    assert!(link.is_symlink() && folder.path().join("target.svg").is_file());
}

#[test]
fn a_title_may_look_like_a_puzzle() {
    let folder = tempfile::tempdir().expect("a folder");
    let (page, title) = (folder.path().join("page.svg"), "-----SUDOKU-2026-----");
    assert_eq!(piped(&format!("print --title {title} -o {}", page.display()), EASY).status, 0);
    assert!(fs::read_to_string(page).expect("a file").contains(title));
}
