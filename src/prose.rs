//! Small pieces of English, as the crate's own texts have them.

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
