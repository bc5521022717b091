//! Small pieces of English, as the crate's own texts have them.
//!
//! Where a message says which setting would help, it writes `` `rules=none` ``, or `` `rules=…` `` for a value that is the
//! reader's to choose. [`respell_settings`] puts that in the terms of your own program.

use std::borrow::Cow;

/// The settings that messages may name. `box` is the shape of a grid, and `difficulty` a recipe's level.
const SETTINGS: [&str; 14] = [
    "attempt",
    "attempt_field",
    "attempts",
    "box",
    "clues",
    "difficulty",
    "encoding",
    "field",
    "full",
    "path",
    "rules",
    "step",
    "symbols",
    "timeout",
];

/// Prose is wrapped to this many characters, to fit an 80-column terminal with some indent.
pub const WIDTH: usize = 76;

/// `49,158`.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// `1 call`, `7 calls`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`, where the conjunction is `and`.
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Appends a paragraph. `lead` starts its first line, and the others are indented as far.
pub fn push_wrapped(out: &mut String, lead: &str, paragraph: &str) {
    let mut line = lead.to_owned();
    for word in paragraph.split(' ') {
        if line.len() > lead.len() && line.len() + word.len() > WIDTH {
            out.extend([line.trim_end(), "\n"]);
            line = " ".repeat(lead.len());
        }
        line.extend([word, " "]);
    }
    out.extend([line.trim_end(), "\n"]);
}

/// Wraps a text that has a line for each paragraph. Each stays under its own indent.
pub fn wrapped(text: &str) -> String {
    let mut wrapped = String::new();
    for paragraph in text.lines() {
        let (indent, words) = paragraph.split_at(paragraph.len() - paragraph.trim_start().len());
        push_wrapped(&mut wrapped, indent, words);
    }
    wrapped
}

/// A message with each setting as `spell` writes it, from its name and any value.
///
/// ```
/// let flag = |name: &str, value: Option<&str>| format!("--{name} {}", value.unwrap_or("VALUE"));
/// assert_eq!(ninefold::prose::respell_settings("or say `rules=none`", flag), "or say --rules none");
/// ```
pub fn respell_settings(message: &str, mut spell: impl FnMut(&str, Option<&str>) -> String) -> Cow<'_, str> {
    let (mut respelled, mut passed) = (String::new(), 0);
    for (start, _) in message.match_indices('`') {
        let quoted = message[start + 1..].split_once('`').map_or("", |(quoted, _)| quoted);
        if let Some((name, value)) =
            quoted.split_once('=').filter(|(name, _)| start >= passed && SETTINGS.contains(name))
        {
            respelled.extend([&message[passed..start], &spell(name, Some(value).filter(|&value| value != "…"))]);
            passed = start + quoted.len() + 2;
        }
    }
    if passed == 0 { message.into() } else { (respelled + &message[passed..]).into() }
}
