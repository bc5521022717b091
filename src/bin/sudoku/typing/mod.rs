//! A puzzle that a person types a row at a time, or pastes.

mod keyboard;
mod rows;

use std::io::{self, Write};

use ninefold::read::{Options, Reader};

use self::rows::TypedRows;
use crate::console::say;

const GREETING: &str = "Type the puzzle a row at a time, with . or 0 for an empty cell, or paste it in any form.
To type the last row again, say `back`. To leave, press Ctrl-C.";

/// In bytes. A longer line is meant as a whole puzzle.
const LONGEST_ROW: usize = 60;

/// The puzzle as text. If the input ends first, it is what there is of it.
pub fn ask(options: &Options) -> io::Result<Vec<u8>> {
    say(GREETING);
    let mut rows = TypedRows::new(options);
    while let Some(prompt) = rows.prompt() {
        write!(io::stderr(), "{prompt}")?;
        let Some(typed) = keyboard::next_lines()? else {
            say("");
            break;
        };
        let text = String::from_utf8_lossy(&typed);
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        // The reader says best what is wrong with a paste that is not made of rows.
        let is_other_form = !lines.iter().all(|line| rows::may_be_row(line));
        if rows.is_empty()
            && (is_whole(&typed, options) || is_other_form && (lines.len() > 1 || typed.len() > LONGEST_ROW))
        {
            return Ok(typed);
        }
        rows.add(&lines).iter().for_each(|complaint| say(complaint));
    }
    Ok(rows.text().into_bytes())
}

/// A row of 16 blanks is no empty 4x4 grid, nor is a stray word the name of a rule.
fn is_whole(text: &[u8], options: &Options) -> bool {
    let is_short = text.len() < 30;
    let mut records = Reader::new(text, options.clone()).flatten();
    records.any(|record| record.puzzle().is_some_and(|puzzle| !is_short || puzzle.clues() > 0))
}
