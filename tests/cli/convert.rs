use crate::{EASY, HARD, HARD_SOLUTION, piped, sudoku};

#[test]
fn every_format_reads_back_with_its_statuses() {
    let lines = format!("{EASY}\nunsolvable\n{HARD}\nunreadable\n{EASY}\n");
    for format in ["line", "grid", "json", "csv", "grid --color always"] {
        let converted = piped(&format!("convert -f {format}"), lines.clone()).out;
        assert_eq!(piped("convert -f line", converted).out, lines, "{format}");
    }
}

#[cfg(unix)]
#[test]
fn a_hostile_file_name_stays_text() {
    let folder = tempfile::tempdir().expect("a folder");
    let name = "=cmd,\"a\"\x1b[2J.txt";
    std::fs::write(folder.path().join(name), format!("{EASY}\n\x1b]0;{}", &HARD[1..])).expect("a file");
    for format in ["csv", "json"] {
        let output =
            crate::command(&format!("convert -f {format}")).arg(name).current_dir(&folder).output().expect("it runs");
        assert!(!output.stdout.contains(&0x1b) && !output.stderr.contains(&0x1b));
        assert!(format == "json" || String::from_utf8_lossy(&output.stdout).contains("\n\"'=cmd,\"\"a\"\""));
        assert_eq!(piped("convert -f line", output.stdout).lines(), [EASY, "unreadable"]);
    }
}

#[test]
fn equivalent_puzzles_have_one_canonical_form() {
    let forms = piped("convert --canonical", sudoku(&format!("convert --shuffle --copies 50 --seed 1 {HARD}")).out).out;
    assert_eq!(forms, sudoku(&format!("convert --canonical {HARD}")).out.repeat(50));
    let records = piped("convert --canonical --box 2x2 -f json", "...4............\n4321214334121234\n").json();
    assert_eq!((&records[0]["puzzle"], &records[0]["automorphisms"]), (&"...............1".into(), &8.into()));
    assert_eq!((&records[1]["puzzle"], &records[1]["automorphisms"]), (&"1234341221434321".into(), &32.into()));
}

#[test]
fn a_record_with_no_form_is_refused_with_the_reason() {
    let run =
        sudoku("convert --canonical -f line puzzles/killer.txt tests/cases/other/size16-a-p.txt puzzles/easy.txt");
    assert_eq!((&run.lines()[..2], run.lines()[2].len(), run.status), (&["unreadable"; 2][..], 81, 2));
    assert!(
        run.err.contains("other rules has no canonical form") && run.err.contains("size16-a-p.txt: line 1: only 4x4"),
        "{}",
        run.err
    );
}

#[test]
fn a_minimized_puzzle_can_spare_no_given() {
    let run = sudoku(&format!("convert --minimize --seed 7 {HARD_SOLUTION}"));
    assert_eq!(run.out, ".1....6......821.5...49.28...42.7.963...4..........5......74.....85..91...6......\n");
    assert_eq!(piped("solve", &*run.out).lines(), [HARD_SOLUTION]);
    let without = |(cell, _): (usize, &str)| crate::verify::with(&run.out, &[(cell, '.')]);
    let thinner: String = run.out.match_indices(char::is_numeric).map(without).collect();
    assert_eq!(piped("check", &*thinner).out, "multiple\n".repeat(thinner.lines().count()));
    let run = sudoku("convert --minimize --seed 7 -f line puzzles/several-solutions.txt");
    assert_eq!((run.lines(), run.status), (vec!["multiple"], 1));
}
