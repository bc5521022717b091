//! Small pieces of wording, and the escaping that keeps users' text harmless on a terminal.

use std::borrow::Cow;
use std::time::Duration;

use ninefold::prose::{counted, grouped, respell_settings};
use ninefold::{ReadError, Status};
use unicode_width::UnicodeWidthStr;

use crate::destination;

/// Controls, and the marks that reorder the text around them.
pub(super) fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn escape(text: &str) -> Cow<'_, str> {
    escape_where(text, is_unsafe)
}

pub(super) fn escape_where(text: &str, is_escaped: fn(char) -> bool) -> Cow<'_, str> {
    if is_printable_without(text, []) || !text.contains(is_escaped) {
        return text.into();
    }
    let spell = |character: char| {
        if is_escaped(character) { character.escape_default().to_string() } else { character.to_string() }
    };
    text.chars().map(spell).collect::<String>().into()
}

/// Whether it is all printable ASCII, with none of `marks`. It has no early exit, so that it is vectorised.
pub(super) fn is_printable_without<const N: usize>(text: &str, marks: [u8; N]) -> bool {
    let is_plain = |byte: u8| marks.iter().fold(matches!(byte, b' '..=b'~'), |plain, &mark| plain & (byte != mark));
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// Line ends and tabs stay, within quotes. Other controls are escaped only where a terminal would act on them.
pub(super) fn push_csv_text(out: &mut Vec<u8>, text: &str) {
    if is_printable_without(text, *b"\",;") && !text.starts_with([' ', '=', '+', '-', '@']) {
        return out.extend_from_slice(text.as_bytes());
    }
    let text = match is_printable_without(text, []) || !destination::is_terminal() {
        true => Cow::Borrowed(text),
        false => escape_where(&text.replace("\r\n", "\n"), is_unsafe_in_csv).into_owned().into(),
    };
    // A spreadsheet would run such a field as a formula; the apostrophe keeps it text.
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = text.len() > 1 && text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number();
    if is_formula || text.contains(['"', ',', ';', '\n', '\r', '\t']) {
        let text = if text.contains('"') { text.replace('"', "\"\"").into() } else { text };
        [if is_formula { "\"'" } else { "\"" }, &text, "\""]
            .into_iter()
            .for_each(|part| out.extend_from_slice(part.as_bytes()));
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}

/// The marks of direction are part of Hebrew and Arabic text, and reorder nothing but its own punctuation.
fn is_unsafe_in_csv(character: char) -> bool {
    is_unsafe(character) && !matches!(character, '\n' | '\t' | '\u{200e}' | '\u{200f}')
}

/// A message of the library, with a flag for each setting that it names.
pub fn with_flags(message: &str) -> Cow<'_, str> {
    respell_settings(message, |name, value| match (name.replace('_', "-"), value) {
        (flag, None | Some("true")) => format!("--{flag}"),
        (flag, Some(value)) => format!("--{flag} {value}"),
    })
}

/// File, line and cause, then the offending line with a caret under the place.
pub fn read_error(source: &str, error: &ReadError) -> String {
    let message = escape(&format!("{source}: {error}")).into_owned();
    if let Some(drawing) = error.drawing() {
        return format!("{message}\n{}", drawing.trim_end());
    }
    let Some(parts) = error.excerpt() else { return message };
    let [before, after] = parts.map(|part| escape(&part.replace('\t', " ")).into_owned());
    let number = error.line().to_string();
    format!("{message}\n {number} | {before}{after}\n {} | {}^", " ".repeat(number.len()), " ".repeat(before.width()))
}

/// The end of a text, in at most so many characters.
pub(super) fn tail(text: &str, room: usize) -> Cow<'_, str> {
    match text.chars().count().checked_sub(room) {
        Some(excess @ 1..) => "…".chars().chain(text.chars().skip(excess + 1)).collect(),
        _ => text.into(),
    }
}

/// `2 of 3 (66.6%)`, rounded down so that only all is 100%.
pub(super) fn share(part: u64, whole: u64) -> String {
    let tenths = (part * 1000).checked_div(whole).unwrap_or(1000);
    format!("{} of {} ({}.{}%)", grouped(part), grouped(whole), tenths / 10, tenths % 10)
}

pub(super) fn duration(elapsed: Duration) -> String {
    match elapsed.as_micros() {
        micros @ ..1000 => format!("{micros} µs"),
        micros @ ..10_000 => format!("{}.{} ms", micros / 1000, micros % 1000 / 100),
        micros @ ..1_000_000 => format!("{} ms", micros / 1000),
        _ => format!("{:.2} s", elapsed.as_secs_f64()),
    }
}

pub(super) fn rate(per_second: f64) -> String {
    match per_second {
        1e6.. => format!("{:.1}M", per_second / 1e6),
        1e3.. => format!("{:.1}k", per_second / 1e3),
        _ => format!("{per_second:.1}"),
    }
}

pub(super) fn one_puzzle(
    status: Status,
    elapsed: Duration,
    calls: u64,
    max_depth: u32,
    iterations: Option<u64>,
) -> String {
    let iterations = iterations.map(|count| format!(" · {}", counted(count, "iteration"))).unwrap_or_default();
    let verb = if matches!(status, Status::Unique | Status::Multiple | Status::Solved) { "Solved" } else { "Stopped" };
    format!(
        "{verb} in {} · {} · max depth {max_depth}{iterations} · {status}",
        duration(elapsed),
        counted(calls, "call")
    )
}
