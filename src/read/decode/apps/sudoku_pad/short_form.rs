//! SudokuPad's short form of JSON, written out in full.

/// The short keys that matter to a reader. The others are about looks.
const KEYS: [(&str, &str); 9] = [
    ("ce", "cells"),
    ("v", "value"),
    ("re", "regions"),
    ("ca", "cages"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("t", "title"),
];

/// What is no short form gives what is no JSON.
pub fn expanded(short: &str) -> String {
    let quote = if short.contains('"') { '"' } else { '\'' };
    let is_of_word = |each: char| each.is_ascii_alphanumeric() || "#.+-_".contains(each);
    let (mut json, mut rest) = (String::new(), short.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = if first == quote {
            push_string(rest, quote, &mut json)
        } else if is_of_word(first) {
            let (word, after) = rest.split_at(rest.find(|each| !is_of_word(each)).unwrap_or(rest.len()));
            push_word(word, after.trim_start().starts_with(':'), &mut json);
            word.len()
        } else {
            // An empty slot of a list is an empty object.
            let is_empty_slot = [',', ']'].contains(&first) && json.ends_with(['[', ',']);
            json.push_str(if is_empty_slot { "{}" } else { "" });
            json.push(first);
            first.len_utf8()
        };
        rest = rest[length..].trim_start();
    }
    json
}

/// Returns the length of the string that `text` starts with.
fn push_string(text: &str, quote: char, json: &mut String) -> usize {
    let mut characters = text.char_indices().skip(1);
    json.push('"');
    while let Some((index, character)) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some((_, '\'')) => json.push('\''),
                escaped => json.extend(escaped.into_iter().flat_map(|(_, escaped)| ['\\', escaped])),
            },
            _ if character == quote => {
                json.push('"');
                return index + 1;
            }
            _ => json.push(character),
        }
    }
    text.len()
}

fn push_word(word: &str, is_key: bool, json: &mut String) {
    let is_colour = word.starts_with('#') || word.len() == 6 && word.chars().all(|each| each.is_ascii_hexdigit());
    let follows_key = json.ends_with(':');
    match word {
        _ if is_key => json.extend(["\"", KEYS.iter().find(|key| key.0 == word).map_or(word, |key| key.1), "\""]),
        "t" if follows_key => json.push_str("true"),
        "f" if follows_key => json.push_str("false"),
        _ if follows_key && is_colour => json.extend(["\"", word, "\""]),
        _ => json.push_str(word),
    }
}
