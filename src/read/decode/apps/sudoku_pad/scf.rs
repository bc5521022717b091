//! SudokuPad's shortest form: the givens of a 9x9 grid, and then perhaps `*` and some flags.

use crate::read::decode::apps::draft::Draft;
use crate::read::decode::context::Context;
use crate::read::error::Fault;
use crate::read::record::Record;

/// A character stands for a digit, or 0 for a blank, and then for so many more blanks.
fn digit_and_blanks(character: u8) -> Option<(u8, usize)> {
    let place = (b'0'..=b'9').chain(b'A'..=b'Z').chain(b'a'..=b'x').position(|own| own == character)?;
    Some(((place % 10) as u8, place / 10))
}

const CUT_SHORT: &str = "its data ends before the last cell, so the link may be cut short";

/// The givens as far as they are listed, and the flags. Nothing if the data is not of this form.
pub fn split(data: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let (mut givens, mut rest) = (Vec::new(), data);
    while let [character, after @ ..] = rest
        && *character != b'*'
        && givens.len() < 81
    {
        let (digit, blanks) = digit_and_blanks(*character)?;
        givens.push(digit);
        givens.resize(givens.len() + blanks, 0);
        rest = after;
    }
    Some((givens, rest.strip_prefix(b"*").unwrap_or(rest)))
}

pub fn read<'a>(cx: &Context<'_>, data: &[u8], at: &'a [u8]) -> Result<Record, Fault<'a>> {
    let mut draft = Draft::new(9, 9, at)?;
    let mut flags;
    (draft.givens, flags) = split(data).ok_or_else(|| draft.fault("this is not the data of an scf link"))?;
    if draft.givens.len() < 81 {
        draft.doubt(CUT_SHORT);
    }
    draft.givens.resize(81, 0);
    // What follows a comma or the like is the text around the link.
    while let Some(&flag) = flags.split_off_first().filter(|flag| flag.is_ascii_alphanumeric() || **flag == b'*') {
        match flag {
            b'x' => draft.add_whole_grid("diagonal")?,
            b'w' => draft.add_whole_grid("windows")?,
            b't' => draft.add_fact("title", take_text(&mut flags)),
            b'a' => draft.add_fact("author", take_text(&mut flags)),
            _ => {}
        }
    }
    draft.finish(cx, at, None)
}

/// It runs to a single `*`. Two stand for an asterisk.
fn take_text(flags: &mut &[u8]) -> String {
    let mut text = Vec::new();
    while let Some(&byte) = flags.split_off_first() {
        match flags.strip_prefix(b"*") {
            Some(rest) if byte == b'*' => *flags = rest,
            _ if byte == b'*' => break,
            _ => {}
        }
        text.push(byte);
    }
    String::from_utf8_lossy(&text).into_owned()
}
