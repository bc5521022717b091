use crate::{EASY, HARD, piped};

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
