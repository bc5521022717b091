//! A person at a real terminal.
#![cfg(unix)]

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::fs::{Mode, OFlags, open};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::{HARD, HARD_SOLUTION, command};

struct Terminal {
    keyboard_and_screen: File,
    child: Child,
}

impl Terminal {
    fn running(arguments: &str) -> Self {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).expect("a terminal");
        let name = grantpt(&ours).and_then(|()| unlockpt(&ours)).and_then(|()| ptsname(&ours, [])).expect("its name");
        let theirs =
            || open(&name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).expect("its other end");
        let child = command(arguments).stdin(theirs()).stdout(theirs()).stderr(theirs()).spawn().expect("it runs");
        Self { keyboard_and_screen: ours.into(), child }
    }

    /// Waits for some text, and gives all that has come. It fails if the program ends first.
    fn until(&mut self, wanted: &str) -> String {
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(wanted.as_bytes()) {
            let has_read = self.keyboard_and_screen.read_exact(&mut byte).is_ok();
            assert!(has_read, "no `{wanted}` in {}", String::from_utf8_lossy(&seen));
            seen.push(byte[0]);
        }
        String::from_utf8_lossy(&seen).into_owned()
    }

    /// Waits for a prompt, and types.
    fn answer(&mut self, prompt: &str, keys: &str) -> String {
        let seen = self.until(prompt);
        self.keyboard_and_screen.write_all(keys.as_bytes()).expect("a terminal");
        seen
    }

    fn ends_with(mut self, text: &str) -> Option<i32> {
        self.until(text);
        self.child.wait().expect("it ends").code()
    }
}

fn row(number: usize) -> String {
    format!("{}\n", &HARD[9 * (number - 1)..][..9])
}

#[test]
fn a_bad_row_is_asked_for_again_and_the_last_row_gives_the_answer() {
    let mut terminal = Terminal::running("solve -f line");
    terminal.answer("Row 1: ", "8 0 0 | 0 0 0 | 0 0 0\n");
    terminal.answer("Row 2: ", "..36....\n");
    assert!(terminal.answer("Row 2: ", "..3b.....\n").contains("Row 2 has 8 cells, and needs 9."));
    assert!(terminal.answer("Row 2: ", "8.36.....\n").contains("has `b` in cell 4"));
    assert!(terminal.answer("Row 2: ", "..35.....\n").contains("8 is at both r1c1 and r2c1"));
    terminal.answer("Row 3: ", "back\n");
    for number in 2..=9 {
        terminal.answer(&format!("Row {number}: "), &row(number));
    }
    assert_eq!(terminal.ends_with(HARD_SOLUTION), Some(0));
}

#[test]
fn a_paste_is_answered_whole_though_its_last_line_has_no_end() {
    let killer = std::fs::read_to_string("puzzles/killer.txt").expect("a sample");
    let rows: String = (1..=9).map(row).collect();
    for paste in [killer.trim_end(), rows.trim_end(), &format!("{HARD}\n")] {
        let mut terminal = Terminal::running("check -f json");
        terminal.answer("Row 1: ", paste);
        assert_eq!(terminal.ends_with("\"status\":\"unique\""), Some(0));
    }
}

#[test]
fn only_the_bad_row_of_a_paste_is_asked_for_again() {
    let mut terminal = Terminal::running("solve -f line");
    terminal.answer(
        "Row 1: ",
        &(1..=9).map(|number| if number == 4 { "123\n".into() } else { row(number) }).collect::<String>(),
    );
    terminal.answer("Row 4: ", &row(4));
    assert_eq!(terminal.ends_with(HARD_SOLUTION), Some(0));
}
