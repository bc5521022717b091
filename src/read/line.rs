//! A line of input, with look-alike characters folded to ASCII and invisible ones dropped.

use std::borrow::Cow;
use std::ops::Range;

/// Stands for a character that has no counterpart in ASCII.
pub const FOREIGN: u8 = 0x7f;
/// Stands for a control character.
const CONTROL: u8 = 0x01;
/// Stands for bytes that are not UTF-8. It parts cells as a space does, and is itself never a cell.
const UNDECODED: u8 = 0x1f;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Digit,
    /// `.` and `?`: blanks that draw nothing.
    Dot,
    /// `-`, `_` and `*`: blanks that also draw rules.
    Dash,
    /// `x` and `X`: blanks that are also letters.
    Cross,
    Upper,
    Lower,
    Space,
    Comma,
    Semicolon,
    Tab,
    Bar,
    /// What only frames are drawn with.
    Drawing,
    Opener,
    /// Quotes and closing brackets.
    Wrapping,
    Other,
    /// Before folding, anything but printable ASCII; after it, control characters.
    Unprintable,
}

static CLASSES: [Class; 256] = {
    let (mut classes, mut byte) = ([Class::Unprintable; 256], 0);
    while byte < 0x80 {
        classes[byte as usize] = match byte {
            b'0'..=b'9' => Class::Digit,
            b'.' | b'?' => Class::Dot,
            b'-' | b'_' | b'*' => Class::Dash,
            b'x' | b'X' => Class::Cross,
            b'A'..=b'Z' => Class::Upper,
            b'a'..=b'z' => Class::Lower,
            b' ' | UNDECODED => Class::Space,
            b',' => Class::Comma,
            b';' => Class::Semicolon,
            b'\t' => Class::Tab,
            b'|' | b'!' => Class::Bar,
            b'+' | b'=' | b':' | b'~' | b'^' => Class::Drawing,
            b'[' | b'{' | b'(' => Class::Opener,
            b']' | b'}' | b')' | b'"' | b'\'' | b'`' => Class::Wrapping,
            b'#'.. => Class::Other,
            _ => Class::Unprintable,
        };
        byte += 1;
    }
    classes
};

#[inline]
pub fn class(character: u8) -> Class {
    CLASSES[usize::from(character)]
}

#[inline]
pub fn is_blank_mark(character: u8) -> bool {
    matches!(class(character), Class::Dot | Class::Dash | Class::Cross)
}

/// A cell of a grid that is written in digits.
#[inline]
pub fn is_cell(character: u8) -> bool {
    character.is_ascii_digit() || is_blank_mark(character)
}

/// Any letter but the `x` that stands for a blank.
#[inline]
pub fn is_letter(character: u8) -> bool {
    matches!(class(character), Class::Upper | Class::Lower)
}

#[inline]
pub fn is_bar(character: u8) -> bool {
    class(character) == Class::Bar
}

/// How many characters of each class a text has.
#[derive(Clone, Copy)]
pub struct Counts([u32; Class::Unprintable as usize + 1]);

impl Counts {
    #[inline]
    pub fn of(text: &[u8]) -> Self {
        // A byte for each class in one register is far quicker than counters in memory.
        static ONES: [u128; 256] = {
            let (mut ones, mut byte) = ([0; 256], 0);
            while byte < 256 {
                ones[byte] = 1 << (8 * CLASSES[byte] as usize);
                byte += 1;
            }
            ones
        };
        let mut counts = Self([0; _]);
        for part in text.chunks(u8::MAX.into()) {
            let packed: u128 = part.iter().map(|&character| ONES[usize::from(character)]).sum();
            counts.0.iter_mut().zip(packed.to_le_bytes()).for_each(|(count, more)| *count += u32::from(more));
        }
        counts
    }

    #[inline]
    pub fn get(&self, class: Class) -> usize {
        self.0[class as usize] as usize
    }

    pub fn blanks(&self) -> usize {
        self.get(Class::Dot) + self.get(Class::Dash) + self.get(Class::Cross)
    }

    pub fn cells(&self) -> usize {
        self.get(Class::Digit) + self.blanks()
    }

    pub fn letters(&self) -> usize {
        self.get(Class::Upper) + self.get(Class::Lower)
    }

    /// The commonest of comma, semicolon and tab, and how often it occurs.
    pub fn delimiter(&self) -> (u8, usize) {
        let options = [(b'\t', Class::Tab), (b',', Class::Comma), (b';', Class::Semicolon)];
        let counted = options.map(|(delimiter, class)| (delimiter, self.get(class)));
        counted.into_iter().fold((b',', 0), |most, next| if next.1 >= most.1.max(1) { next } else { most })
    }
}

#[derive(Clone)]
pub struct Line<'a> {
    /// Where it stands in the input, without its line end.
    pub span: Range<usize>,
    /// Where the next line starts.
    pub next: usize,
    /// One byte for each visible character.
    pub text: Cow<'a, [u8]>,
    pub counts: Counts,
    raw: &'a [u8],
    /// Where each character of `text` starts within the span; empty if nothing was folded.
    offsets: Vec<u32>,
}

impl<'a> Line<'a> {
    /// `raw` stands in the input at `start`.
    #[inline]
    pub fn new(raw: &'a [u8], start: usize, next: usize) -> Self {
        let mut line = Self {
            span: start..start + raw.len(),
            next,
            text: raw.into(),
            counts: Counts::of(raw),
            raw,
            offsets: Vec::new(),
        };
        if line.counts.get(Class::Unprintable) > 0 {
            line.fold(raw);
        }
        line
    }

    fn fold(&mut self, raw: &[u8]) {
        let (mut text, mut offset) = (Vec::with_capacity(raw.len()), 0);
        let mut has_typed_dots = None;
        self.offsets.reserve(raw.len() + 1);
        while offset < raw.len() {
            let (character, length) = fold(&raw[offset..]);
            let characters = if raw[offset..].starts_with(ELLIPSIS)
                && *has_typed_dots.get_or_insert_with(|| are_ellipses_blanks(raw))
            {
                b"..."
            } else {
                character.as_slice()
            };
            text.extend_from_slice(characters);
            self.offsets.resize(text.len(), offset as u32);
            offset += length;
        }
        self.offsets.push(raw.len() as u32);
        (self.counts, self.text) = (Counts::of(&text), text.into());
    }

    /// Where a character of `text`, or its end, stands in the input.
    #[inline]
    pub fn offset(&self, index: usize) -> usize {
        let index = index.min(self.text.len());
        self.span.start + self.offsets.get(index).map_or(index, |&offset| offset as usize)
    }

    /// The text that some of its columns were folded from.
    pub fn written(&self, columns: Range<usize>) -> &'a [u8] {
        let [start, end] = [self.offset(columns.start), self.offset(columns.end)];
        self.raw.get(start - self.span.start..end - self.span.start).unwrap_or_default()
    }

    /// Whether its text may differ from what was written.
    pub fn is_edited(&self) -> bool {
        matches!(self.text, Cow::Owned(_))
    }

    pub fn trimmed(&self) -> &[u8] {
        self.text.trim_ascii()
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_ascii_start().len()
    }

    /// Puts spaces in place of some characters, so that the others keep their columns.
    pub fn erase(&mut self, columns: Range<usize>) {
        self.edit(|text| text[columns].fill(b' '));
    }

    /// `change` may replace characters and cut off the end.
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<u8>)) {
        change(self.text.to_mut());
        self.counts = Counts::of(&self.text);
    }
}

const ELLIPSIS: &[u8] = "…".as_bytes();

/// Word processors and phones put one character in place of three dots. In `1 2 … 9`, or alone, it means more to come.
fn are_ellipses_blanks(line: &[u8]) -> bool {
    let is_alone = !line.contains(&b'.') && memchr::memmem::find_iter(line, ELLIPSIS).nth(1).is_none();
    line.iter().any(u8::is_ascii_digit) && !(is_alone && line.contains(&b' '))
}

/// The first character of `raw` as ASCII, or nothing if it is invisible, and its length in bytes.
#[inline]
pub fn fold(raw: &[u8]) -> (Option<u8>, usize) {
    if class(raw[0]) != Class::Unprintable {
        return (Some(raw[0]), 1);
    }
    if let Some(code) = raw.strip_prefix(b"\x1b[").or(raw.strip_prefix(b"\x1b(")) {
        let numbers = code.iter().take(64).take_while(|character| b"0123456789;:?".contains(character)).count();
        if code.get(numbers).is_some_and(u8::is_ascii_alphabetic) {
            return (None, numbers + 3);
        }
    }
    let start = raw[..raw.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    start.map_or((Some(UNDECODED), 1), |character| (to_ascii(character), character.len_utf8()))
}

fn to_ascii(character: char) -> Option<u8> {
    Some(match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => return None,
        '\n' | '\r' | '\x0b' | '\x0c' | '\x1a' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => b' ',
        '\0'..='\x1f' => CONTROL,
        '\u{fffd}' => UNDECODED,
        '\u{ff01}'..='\u{ff5e}' => (u32::from(character) - 0xfee0) as u8,
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' | '☐' | '○' | '〇' => b'.',
        '‐'..='―' | '−' => b'-',
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => b'|',
        // Never a blank, as an ASCII dash may be.
        '\u{2500}'..='\u{257f}' => b'=',
        _ => FOREIGN,
    })
}

/// The stretches of `text` between separators, empty ones left out.
#[inline]
pub fn words(text: &[u8], is_separator: impl Fn(u8) -> bool + Clone) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|&character| !is_separator(character))?;
        end = text[start..]
            .iter()
            .position(|&character| is_separator(character))
            .map_or(text.len(), |length| start + length);
        Some(start..end)
    })
}

/// The stretches between delimiters, empty ones too. A delimiter within double quotes is text.
#[inline]
pub fn fields(text: &[u8], delimiter: u8) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let (start, mut is_quoted) = (next?, false);
        let length = text[start..].iter().position(|&character| {
            is_quoted ^= character == b'"';
            character == delimiter && !is_quoted
        });
        next = length.map(|length| start + length + 1);
        Some(start..length.map_or(text.len(), |length| start + length))
    })
}

/// What may stand between the cells of a row.
#[inline]
pub fn is_spacing(character: u8) -> bool {
    use Class::*;
    matches!(class(character), Space | Tab | Comma | Semicolon | Bar | Opener | Wrapping)
        || matches!(character, b'+' | b':' | b'/')
}

pub fn unquote(token: &[u8]) -> &[u8] {
    match token.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
        bare => bare,
    }
}

pub fn trim_separators(text: &[u8]) -> &[u8] {
    let is_separator = |character: &&u8| b" \t,;:|\"'#=".contains(character);
    let text = &text[text.iter().take_while(is_separator).count()..];
    &text[..text.len() - text.iter().rev().take_while(is_separator).count()]
}

pub fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

pub fn number(text: &[u8]) -> Option<usize> {
    str::from_utf8(text).ok()?.parse().ok()
}
