//! The literals of source code: lists and strings in Python, C, R, MATLAB and their like.
//!
//! A literal is restated as JSON, line for line, so that one decoder serves every language.

use super::characters::{self, CELL, LETTER, NUMERAL, is};
use super::tokens::{self, TEXT};
use crate::read::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Opener(u8),
    Closer(u8),
    /// What stands between its quotes.
    String(&'a [u8]),
    /// A name, a number or a blank mark.
    Word(&'a [u8]),
    LineEnd,
    /// Any other character, such as a comma or a quote that is never closed.
    Sign(u8),
}

/// The tokens of some code, without its spaces and comments.
#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a [u8],
    pub at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Self {
        Self { text, at }
    }

    /// The next token that is no line end.
    pub fn next_written(&mut self) -> Option<Token<'a>> {
        self.find(|token| *token != Token::LineEnd)
    }

    /// A string ends on its line, unless a backslash carries it on.
    fn string(&self, quote: u8) -> Option<&'a [u8]> {
        let follows_word = self.at > 0 && self.text[self.at - 1].is_ascii_alphanumeric();
        let (rest, mut length) = (&self.text[self.at + 1..], 0);
        loop {
            match rest.get(length..)? {
                [] | [b'\n' | b'\r', ..] => return None,
                [b'\\', b'\r', b'\n', ..] => length += 3,
                [b'\\', ..] => length += 2,
                // After a letter, it is an apostrophe.
                [end, ..] if *end == quote => return (!follows_word || quote == b'"').then_some(&rest[..length]),
                _ => length += 1,
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = self.text.get(self.at..)?;
            let line_length = || memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let is_of_word = |byte: &&u8| is(**byte, CELL | LETTER) && **byte != b'#';
            let (length, token) = match *rest {
                [] => return None,
                [b'\r', b'\n', ..] => (2, Some(Token::LineEnd)),
                [b'\n' | b'\r', ..] => (1, Some(Token::LineEnd)),
                [0xc2, 0xa0, ..] => (2, None),
                [b' ' | b'\t' | b'\\', ..] => (1, None),
                [b'#' | b'%', ..] | [b'/', b'/', ..] | [b';', b';', b' ', ..] => (line_length(), None),
                [b'-', b'-', b' ', b'A'..=b'z', ..] => (line_length(), None),
                [b'/', b'*', ..] => {
                    let line = &rest[..line_length()];
                    (memchr::memmem::find(line, b"*/").map_or(line.len(), |end| end + 2), None)
                }
                [opener @ (b'[' | b'{' | b'('), ..] => (1, Some(Token::Opener(opener))),
                [closer @ (b']' | b'}' | b')'), ..] => (1, Some(Token::Closer(closer))),
                [quote @ (b'"' | b'\'' | b'`'), ..] => match self.string(quote) {
                    Some(inner) => (inner.len() + 2, Some(Token::String(inner))),
                    None => (1, Some(Token::Sign(quote))),
                },
                [first, ..] => match rest.iter().take_while(is_of_word).count() {
                    0 => (1, Some(Token::Sign(first))),
                    // The plus of an exponent, as in `4.0e+00`.
                    length if matches!(rest[length - 1..], [b'e', b'+', b'0', _, ..]) && is(first, NUMERAL) => {
                        (length + 3, Some(Token::Word(&rest[..length + 3])))
                    }
                    length => (length, Some(Token::Word(&rest[..length]))),
                },
            };
            self.at += length;
            if token.is_some() {
                return token;
            }
        }
    }
}

/// A word without the suffix that gives a number its type, as in `5L` or `5u8`.
fn without_suffix(word: &[u8]) -> &[u8] {
    let digits = word.iter().take_while(|digit| digit.is_ascii_digit()).count();
    let is_typed =
        matches!(&word[digits..], b"." | b"L" | b"l" | b"u" | b"U" | b"f" | b"u8" | b"i8" | b"u32" | b"i32" | b"usize");
    if digits > 0 && is_typed { &word[..digits] } else { word }
}

/// Whether a string is mostly the cells of a grid.
pub fn is_string_of_cells(text: &[u8]) -> bool {
    let (cells, letters) = (characters::count(text, CELL), characters::count(text, LETTER));
    let is_border = characters::count(text, NUMERAL | characters::DOT) == 0 && text.contains(&b'+');
    let is_lettered = !text.iter().any(|byte| (b'a'..b'x').contains(byte)) && cells >= 2;
    !is_border && (cells > 2 * letters || is_lettered || text.trim_ascii().is_empty())
}

/// Whether the bracket that `lexer` has just passed holds data, and not statements or arguments.
pub fn opens_data(mut lexer: Lexer<'_>) -> bool {
    // Calls such as `c(` and `listOf(` only wrap data, and so do keys.
    for _ in 0..limits::NESTING {
        let token = lexer.next_written();
        let next = lexer.clone().next();
        match (token, next) {
            (Some(Token::Opener(_) | Token::Sign(b'|' | b'\'')), _) => {}
            (Some(Token::Word(b"Just")), _) => {}
            (Some(Token::String(_)), Some(Token::Sign(b':'))) => return true,
            (Some(Token::String(text)), _) => return text.len() <= 1 || is_string_of_cells(text),
            (Some(Token::Word(word)), Some(Token::Opener(_) | Token::Sign(b'!'))) if is(word[0], LETTER) => {
                lexer.next();
            }
            (Some(Token::Word(word)), _) => return tokens::code(without_suffix(word)) != TEXT && !is_name(word),
            (Some(Token::Closer(_)), Some(Token::Sign(b','))) => return true,
            _ => return false,
        }
    }
    true
}

/// A small letter is more likely a variable than the value of a large grid.
fn is_name(word: &[u8]) -> bool {
    matches!(word, [b'a'..=b'w' | b'y' | b'z'])
}

/// How a literal ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Closed,
    /// The text ends first.
    Unfinished,
    /// It has a bracket of the wrong kind, a quote that is never closed, or too many levels.
    Broken,
}

/// A list or object that is being restated.
struct OpenLiteral {
    opener: u8,
    /// Where its opener stands in the JSON.
    start: usize,
    is_object: bool,
    /// The keys and values so far.
    count: usize,
}

/// A literal as JSON.
pub struct Restated {
    /// It has the line ends of the source, and a tab where a `;` or `|` ended a row.
    pub json: Vec<u8>,
    pub ending: Ending,
    /// The characters of its strings, and its other values, that may be cells.
    pub cells: usize,
}

/// Restates the string or the brackets that start with the next token, and leaves the lexer after them.
pub fn restate(lexer: &mut Lexer<'_>) -> Restated {
    let (mut json, mut levels, mut cells) = (Vec::new(), Vec::<OpenLiteral>::new(), 0);
    let ending = loop {
        let Some(token) = lexer.next() else { break Ending::Unfinished };
        let is_call = || matches!(lexer.clone().next(), Some(Token::Opener(_) | Token::Sign(b'!')));
        match token {
            Token::LineEnd => json.push(b'\n'),
            Token::Sign(b';' | b'|') => json.push(b'\t'),
            Token::Sign(b'"') => break Ending::Broken,
            Token::Sign(b':') => match levels.last_mut().filter(|level| level.opener == b'{') {
                Some(level) if level.count == 1 => (level.is_object, json[level.start]) = (true, b'{'),
                Some(level) if !level.is_object || level.count.is_multiple_of(2) => break Ending::Broken,
                _ => {}
            },
            // A stray mark in place of a digit must not vanish.
            Token::Sign(mark @ (b'@' | b'$' | b'^' | b'~' | b'<' | b'>' | 0x7f..)) => {
                start_value(&mut json, &mut levels);
                push_string(&mut json, if mark.is_ascii() { [mark] } else { [characters::FOREIGN] }.as_slice());
            }
            Token::Sign(_) | Token::Word(b"Just") => {}
            Token::Word(word) if is(word[0], LETTER) && tokens::code(word) != b'.' && is_call() => {}
            Token::Word(key)
                if lexer.clone().next() == Some(Token::Sign(b':'))
                    && levels.last().is_some_and(|level| level.opener == b'{') =>
            {
                start_value(&mut json, &mut levels);
                push_string(&mut json, key);
            }
            Token::Word(word) => {
                start_value(&mut json, &mut levels);
                push_word(&mut json, without_suffix(word));
                cells += usize::from(tokens::code(without_suffix(word)) != TEXT);
            }
            Token::String(first) => {
                start_value(&mut json, &mut levels);
                let (text, lines) = joined_string(first, lexer);
                push_string(&mut json, &text);
                json.extend(std::iter::repeat_n(b'\n', lines));
                cells += if is_string_of_cells(&text) { text.len().max(1) } else { 0 };
            }
            Token::Opener(_) if levels.len() == limits::NESTING => break Ending::Broken,
            Token::Opener(opener) => {
                start_value(&mut json, &mut levels);
                levels.push(OpenLiteral { opener, start: json.len(), is_object: false, count: 0 });
                json.push(b'[');
            }
            Token::Closer(closer) => match levels.pop() {
                Some(level) if closer - level.opener.min(closer) <= 2 && closer > level.opener => {
                    json.push(if level.is_object { b'}' } else { b']' });
                }
                _ => break Ending::Broken,
            },
        }
        if levels.is_empty() {
            break Ending::Closed;
        }
    };
    Restated { json, ending, cells }
}

/// Writes the comma or colon that is due. Commas in the source do not count, since NumPy and Lisp have none.
fn start_value(json: &mut Vec<u8>, levels: &mut [OpenLiteral]) {
    if let Some(level) = levels.last_mut() {
        let mark = if level.is_object && level.count % 2 == 1 { b':' } else { b',' };
        json.extend((level.count > 0).then_some(mark));
        level.count += 1;
    }
}

/// A string with the pieces that follow it, side by side or after a plus, and the line ends among them.
fn joined_string(first: &[u8], lexer: &mut Lexer<'_>) -> (Vec<u8>, usize) {
    let (mut text, start) = (unescaped(first), lexer.at - first.len() - 1);
    loop {
        let mut ahead = lexer.clone();
        match ahead.find(|token| !matches!(token, Token::LineEnd | Token::Sign(b'+' | b'&'))) {
            // Single characters side by side are NumPy's cells, and whole puzzles are no pieces.
            Some(Token::String(piece))
                if (2..81).contains(&first.len()) && ahead.clone().next() != Some(Token::Sign(b':')) =>
            {
                text.extend(unescaped(piece));
                *lexer = ahead;
            }
            _ => return (text, characters::count_line_ends(&lexer.text[start..lexer.at]) as usize),
        }
    }
}

fn unescaped(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    loop {
        let byte;
        (byte, text) = match text {
            [] => return plain,
            [b'\\', b'\r', b'\n', rest @ ..] | [b'\\', b'\n' | b'\r' | b'r', rest @ ..] => (None, rest),
            [b'\\', b'n', rest @ ..] => (Some(b'\n'), rest),
            [b'\\', b'u', rest @ ..] if code_point(rest).is_some() => {
                plain.extend(String::from_iter(code_point(rest)).bytes());
                (None, &rest[4..])
            }
            [b'\\', b't', rest @ ..] => (Some(b'\t'), rest),
            [b'\\', byte @ (b'\\' | b'"' | b'\''), rest @ ..] | [byte, rest @ ..] => (Some(*byte), rest),
        };
        plain.extend(byte);
    }
}

fn code_point(hex: &[u8]) -> Option<char> {
    char::from_u32(u32::from_str_radix(str::from_utf8(hex.get(..4)?).ok()?, 16).ok()?)
}

fn push_word(json: &mut Vec<u8>, word: &[u8]) {
    match word {
        b"None" | b"null" => json.extend(b"null"),
        b"True" | b"true" => json.extend(b"true"),
        b"False" | b"false" => json.extend(b"false"),
        _ if serde_json::from_slice::<serde_json::Number>(word).is_ok() => json.extend(word),
        _ => push_string(json, word),
    }
}

fn push_string(json: &mut Vec<u8>, text: &[u8]) {
    json.extend(serde_json::Value::from(String::from_utf8_lossy(text)).to_string().bytes());
}

/// Whether a line is plainly a statement of a program.
pub fn is_statement(line: &[u8]) -> bool {
    const STARTS: &[&str] =
        &["import ", "def ", "class ", "package ", "using ", "function ", "public ", "fn ", "module "];
    let line = line.trim_ascii();
    let has_sign = line.iter().any(|byte| b"=(".contains(byte));
    line.first().is_some_and(u8::is_ascii_lowercase)
        && (STARTS.iter().any(|start| line.starts_with(start.as_bytes())) && !line.ends_with(b".")
            || has_sign && matches!(line.last(), Some(b';' | b'{')))
}

/// For a line that opens a comment of several lines: where that ends, if it does within the text.
pub fn pass_comment_block(text: &[u8], start: usize) -> Option<Option<usize>> {
    let rest =
        text[start + text[start..].iter().take_while(|byte| b" \t".contains(byte)).count()..].strip_prefix(b"/*")?;
    Some(memchr::memmem::find(rest, b"*/").map(|length| text.len() - rest.len() + length + 2))
}
