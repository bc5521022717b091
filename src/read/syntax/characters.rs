//! Classes of characters, and the folding of look-alikes to ASCII.

use std::borrow::Cow;
use std::ops::Range;

use super::window;

/// A set of the classes below, a bit for each.
pub type Classes = u32;

/// 1 to 9.
pub const DIGIT: Classes = 1;
pub const ZERO: Classes = 1 << 1;
/// `.` and `?`: blanks that draw nothing.
pub const DOT: Classes = 1 << 2;
/// `-`, `_` and `*`: blanks that also draw borders.
pub const DASH: Classes = 1 << 3;
/// `x` and `X`: blanks that are also letters.
pub const CROSS: Classes = 1 << 4;
/// `#`: a blank that also starts a comment.
pub const HASH: Classes = 1 << 5;
pub const LETTER: Classes = 1 << 6;
pub const SPACE: Classes = 1 << 7;
pub const COMMA: Classes = 1 << 8;
pub const SEMICOLON: Classes = 1 << 9;
pub const TAB: Classes = 1 << 10;
/// `|` and `!`.
pub const BAR: Classes = 1 << 11;
/// What only borders are drawn with.
pub const DRAWING: Classes = 1 << 12;
pub const BRACKET: Classes = 1 << 13;
pub const QUOTE: Classes = 1 << 14;
pub const OTHER: Classes = 1 << 15;
/// Anything but printable ASCII. Folding leaves only control characters of it.
pub const UNUSUAL: Classes = 1 << 16;

pub const BLANK: Classes = DOT | DASH | CROSS | HASH;
pub const NUMERAL: Classes = DIGIT | ZERO;
/// A cell of a grid that is written in digits.
pub const CELL: Classes = NUMERAL | BLANK;
/// A cell of any grid.
pub const SYMBOL: Classes = CELL | LETTER;
pub const DELIMITER: Classes = COMMA | SEMICOLON | TAB;
/// What may stand between the cells of a row.
pub const SPACING: Classes = SPACE | DELIMITER | BAR | DRAWING;

/// Stands for a character that has no counterpart in ASCII.
pub const FOREIGN: u8 = 0x7f;

const fn class_of(byte: u8) -> Classes {
    match byte {
        b'1'..=b'9' => DIGIT,
        b'0' => ZERO,
        b'.' | b'?' => DOT,
        b'-' | b'_' | b'*' => DASH,
        b'x' | b'X' => CROSS,
        b'#' => HASH,
        b'A'..=b'Z' | b'a'..=b'z' => LETTER,
        b' ' => SPACE,
        b',' => COMMA,
        b';' => SEMICOLON,
        b'\t' => TAB,
        b'|' | b'!' => BAR,
        b'+' | b'=' | b':' | b'~' | b'^' => DRAWING,
        b'[' | b']' | b'{' | b'}' | b'(' | b')' => BRACKET,
        b'"' | b'\'' | b'`' => QUOTE,
        b'$'..=FOREIGN => OTHER,
        _ => UNUSUAL,
    }
}

/// The bits of each count in an entry of [`TABLE`].
const COUNT_BITS: u32 = 15;

/// For each byte, from the lowest bit: a count of one symbol, of one delimiter and of one bar, and then its class.
/// Adding entries counts all three at once.
static TABLE: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        let class = class_of(byte as u8);
        table[byte] = (class & (SPACING | UNUSUAL) == 0) as u64
            | ((class & DELIMITER != 0) as u64) << COUNT_BITS
            | ((class & BAR != 0) as u64) << (2 * COUNT_BITS)
            | (class as u64) << (3 * COUNT_BITS);
        byte += 1;
    }
    table
};

pub fn class(byte: u8) -> Classes {
    (TABLE[usize::from(byte)] >> (3 * COUNT_BITS)) as Classes
}

pub fn is(byte: u8, classes: Classes) -> bool {
    class(byte) & classes != 0
}

/// Whether text with these classes writes its blanks. Among letters, an X is one too, and a drawn 0 may be a symbol.
pub fn has_blanks(classes: Classes) -> bool {
    let unsure = match (classes & LETTER, classes & BAR) {
        (0, _) => 0,
        (_, 0) => CROSS,
        _ => CROSS | ZERO,
    };
    classes & (BLANK | ZERO) & !unsure != 0
}

pub fn count(text: &[u8], classes: Classes) -> usize {
    text.iter().filter(|&&byte| is(byte, classes)).count()
}

/// What a line is made of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Profile {
    pub classes: Classes,
    /// The characters that are no spacing, and the unbroken runs of them.
    pub symbols: u16,
    pub words: u16,
    pub delimiters: u16,
    pub bars: u16,
}

impl Profile {
    /// Only the first 32,000 characters are counted, which is twice the longest puzzle.
    pub fn of(text: &[u8]) -> Self {
        let (counted, rest) = text.split_at(text.len().min(32_000));
        let (mut sum, mut any, mut words, mut previous) = (0_u64, 0, 0, 0);
        for &byte in counted {
            let entry = TABLE[usize::from(byte)];
            (sum, any, words, previous) =
                (sum.wrapping_add(entry), any | entry, words + (entry & !previous & 1), entry);
        }
        let count = |place: u32| (sum >> (place * COUNT_BITS)) as u16 & ((1 << COUNT_BITS) - 1);
        let mut classes = rest.iter().fold((any >> (3 * COUNT_BITS)) as Classes, |any, &byte| any | class(byte));
        // In a drawn row, the zero of a 10 or a 20 is no blank.
        let is_no_blank = |word: &[u8]| matches!(word, b"10" | b"20") || !word.contains(&b'0');
        if classes & (BAR | ZERO | SPACE) == BAR | ZERO | SPACE && spaced_words(text).all(is_no_blank) {
            classes &= !ZERO;
        }
        Self { classes, symbols: count(0), words: words as u16, delimiters: count(1), bars: count(2) }
    }

    pub fn has(&self, classes: Classes) -> bool {
        self.classes & classes != 0
    }

    pub fn has_only(&self, classes: Classes) -> bool {
        !self.has(!classes)
    }

    /// The commonest of comma, semicolon and tab in the text that this is the profile of.
    pub fn delimiter(&self, text: &[u8]) -> u8 {
        match self.classes & DELIMITER {
            SEMICOLON => b';',
            TAB => b'\t',
            0 | COMMA => b',',
            _ => *b"\t,;".iter().max_by_key(|&&each| memchr::memchr_iter(each, text).count()).unwrap_or(&b','),
        }
    }
}

/// Text with one byte of ASCII for each visible character, beside the text as it was written.
#[derive(Clone, Debug)]
pub struct Folded<'a> {
    pub raw: &'a [u8],
    pub text: Cow<'a, [u8]>,
}

impl<'a> Folded<'a> {
    pub fn new(raw: &'a [u8]) -> Self {
        let is_plain = raw.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\t'));
        Self { raw, text: if is_plain { raw.into() } else { fold(raw).map(|(byte, _)| byte).collect() } }
    }

    /// The text that some columns were folded from.
    pub fn written(&self, columns: Range<usize>) -> &'a [u8] {
        written(self.raw, columns)
    }
}

/// The part of `raw` that becomes these columns when it is folded.
pub fn written(raw: &[u8], columns: Range<usize>) -> &[u8] {
    let is_plain = raw.is_ascii() && !raw.contains(&ESCAPE);
    let offset = |column: usize| match is_plain {
        true => column.min(raw.len()),
        false => fold(raw).nth(column).map_or(raw.len(), |(_, offset)| offset),
    };
    &raw[offset(columns.start)..offset(columns.end.max(columns.start))]
}

const ESCAPE: u8 = 0x1b;
const ELLIPSIS: &[u8] = "…".as_bytes();

/// Each visible character as ASCII, with its offset in `raw`. Line ends become spaces.
pub fn fold(raw: &[u8]) -> impl Iterator<Item = (u8, usize)> {
    let (mut offset, mut dots_due, mut has_typed_dots) = (0, 0, None);
    std::iter::from_fn(move || {
        if dots_due > 0 {
            dots_due -= 1;
            return Some((b'.', offset - ELLIPSIS.len()));
        }
        loop {
            let (start, rest) = (offset, raw.get(offset..).filter(|rest| !rest.is_empty())?);
            let (character, length) = fold_first(rest);
            offset += length;
            if rest.starts_with(ELLIPSIS) && *has_typed_dots.get_or_insert_with(|| are_ellipses_blanks(raw)) {
                dots_due = 2;
                return Some((b'.', start));
            } else if let Some(character) = character {
                return Some((character, start));
            }
        }
    })
}

/// Word processors and phones put one character in place of three dots. In `1 2 … 9`, or alone, it means more to come.
fn are_ellipses_blanks(line: &[u8]) -> bool {
    let is_alone = !line.contains(&b'.') && memchr::memmem::find_iter(line, ELLIPSIS).nth(1).is_none();
    line.iter().any(u8::is_ascii_digit) && !(is_alone && line.contains(&b' '))
}

/// The first character of `raw` as ASCII, or nothing if it is invisible, and its length in bytes.
fn fold_first(raw: &[u8]) -> (Option<u8>, usize) {
    if !is(raw[0], UNUSUAL) {
        return (Some(raw[0]), 1);
    }
    if let [ESCAPE, b'[' | b'(', code @ ..] = raw {
        let numbers = code.iter().take(64).take_while(|character| b"0123456789;:?".contains(character)).count();
        if code.get(numbers).is_some_and(u8::is_ascii_alphabetic) {
            return (None, numbers + 3);
        }
    }
    let start = raw[..raw.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    start.map_or((Some(FOREIGN), 1), |character| (to_ascii(character), character.len_utf8()))
}

fn to_ascii(character: char) -> Option<u8> {
    Some(match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => return None,
        '\n' | '\r' | '\x0b' | '\x0c' | '\x1a' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => b' ',
        '\0'..='\x1f' => character as u8,
        '\u{ff01}'..='\u{ff5e}' => (u32::from(character) - 0xfee0) as u8,
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' | '☐' | '○' | '〇' => b'.',
        '‐'..='―' | '−' => b'-',
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => b'|',
        // A drawn line is never a blank, as an ASCII dash may be.
        '\u{2500}'..='\u{257f}' => b'=',
        _ => FOREIGN,
    })
}

/// The stretches of `text` between separators, empty ones left out.
pub fn words(text: &[u8], is_separator: impl Fn(u8) -> bool + Clone) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|&character| !is_separator(character))?;
        let length = text[start..].iter().position(|&character| is_separator(character));
        end = length.map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

/// The words between [`SPACING`].
pub fn spaced_words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| is(byte, SPACING)).filter(|word| !word.is_empty())
}

/// The line ends in some text: LF, CRLF or CR.
pub fn count_line_ends(text: &[u8]) -> u64 {
    let Some(first) = window::find(text, *b"\n\r") else { return 0 };
    let text = &text[first..];
    if text.len() < 16 {
        return (0..text.len())
            .filter(|&at| text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'))
            .count() as u64;
    }
    let lone_returns = memchr::memchr_iter(b'\r', text).filter(|&end| text.get(end + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

pub fn contains(text: &[u8], part: &str) -> bool {
    memchr::memmem::find(text, part.as_bytes()).is_some()
}

/// Where `part` starts, if it is a slice of `whole`.
pub fn offset_in(whole: &[u8], part: &[u8]) -> Option<usize> {
    let offset = part.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    (offset + part.len() <= whole.len()).then_some(offset)
}

pub fn unquote(token: &[u8]) -> &[u8] {
    match token.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
        bare => bare,
    }
}

/// Without any of `marks` at either end.
pub fn trim<'a>(text: &'a [u8], marks: &[u8]) -> &'a [u8] {
    let text = &text[text.iter().take_while(|byte| marks.contains(byte)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|byte| marks.contains(byte)).count()]
}

pub fn trim_separators(text: &[u8]) -> &[u8] {
    trim(text, b" \t,;:|\"'#=")
}

pub fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

pub fn number(text: &[u8]) -> Option<usize> {
    str::from_utf8(text).ok()?.parse().ok()
}
