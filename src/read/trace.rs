//! What the stages tell the shortcut about a record: where its cells stood, and what else may
//! differ without changing how it is read.

use std::ops::Range;

use super::line::{Line, is_blank_mark};
use super::rules::{remark, statement, titles};

/// A line with more blanks than this after its puzzle may hold a second one.
pub const MOST_BLANKS_IN_A_REMARK: usize = 9;

/// Longer records gain little, and their patterns would be slow to try.
pub const LONGEST_RECORD: usize = 4096;

/// How a step found its record. Places are offsets in the input.
#[derive(Debug, Default)]
pub struct Trace {
    pub cells: Vec<Range<usize>>,
    /// If the cells are a sheet's fields, which may be empty.
    pub delimiter: Option<u8>,
    pub free: Vec<(Range<usize>, Free)>,
    /// Where the record's attempt stood, if that was read.
    pub attempt: Option<Range<usize>>,
    pub spans_lines: bool,
    /// Whether a grid with no blanks would be the puzzle too.
    pub may_be_full: bool,
    /// How many more must follow a record for it to be known to end there. With more than one,
    /// nothing parts the grids, and none of them may clash.
    pub confirmations: usize,
}

/// Text that may differ from record to record.
#[derive(Clone, Copy, Debug)]
pub enum Free {
    /// As many digits as there were.
    Digits,
    /// The digits of a full grid.
    Solution,
    /// An id or a number, too short to be taken for a puzzle.
    Word,
    /// The rest of a title: short words and numbers.
    Title,
    /// The rest of a line, with no rules or packed puzzle in it.
    Remark,
    /// The inside of a JSON string, of at most this length.
    String(usize),
    /// A field of CSV with this delimiter, quoted or not.
    Field(u8),
}

impl Free {
    /// How much of the start of `text` is of this kind.
    #[inline(always)]
    pub fn length(self, text: &[u8]) -> Option<usize> {
        match self {
            Self::Digits | Self::Solution => None,
            Self::Word => name_length(text, 60, b'_'),
            Self::Title => name_length(text, 15, b' ').filter(|&length| !may_name_variant(&text[..length])),
            Self::Remark => remark_length(text),
            Self::String(longest) => length_before(text, [b'"', b'\\']).filter(|&length| length <= longest),
            Self::Field(delimiter) => match text.strip_prefix(b"\"") {
                Some(inner) => {
                    length_before(inner, [b'"', b'"']).filter(|&length| inner[length] == b'"').map(|length| length + 2)
                }
                None => length_before(text, [delimiter, b'"']),
            },
        }
    }
}

/// A letter or digit, then more of them, dots, dashes and `joiner`.
#[inline(always)]
fn name_length(text: &[u8], longest: usize, joiner: u8) -> Option<usize> {
    let is_within =
        |byte: u8| byte.is_ascii_digit() || byte.is_ascii_alphabetic() || [b'.', b'-', joiner].contains(&byte);
    let length = text.iter().take(longest).take_while(|&&byte| is_within(byte)).count();
    text.first().is_some_and(u8::is_ascii_alphanumeric).then_some(length)
}

#[inline(always)]
fn may_name_variant(title: &[u8]) -> bool {
    title.iter().any(u8::is_ascii_alphabetic) && (titles::names_variant(title) || statement::has_place(title))
}

fn remark_length(text: &[u8]) -> Option<usize> {
    let text = &text[..text.len().min(LONGEST_RECORD)];
    let stop = memchr::memchr3(b'\n', b'\r', b':', text)?;
    let length = if text[stop] == b':' { stop + memchr::memchr2(b'\n', b'\r', &text[stop..])? } else { stop };
    let remark = &text[..length];
    let has_rules = |folded: &[u8]| statement::marker(folded).is_some() || remark::may_hold_rules(folded);
    let is_simple = stop == length && remark.is_ascii();
    if (is_simple && remark::ends_like_rule(remark)) || (!is_simple && has_rules(&Line::new(remark, 0, 0).text)) {
        return None;
    }
    if length > 40 && memchr::memmem::find(remark, b"N4").is_some() {
        return None;
    }
    let may_be_blank = |&&byte: &&u8| byte == b'0' || is_blank_mark(byte) || !byte.is_ascii();
    (length < 81 || text[..length].iter().filter(may_be_blank).count() <= MOST_BLANKS_IN_A_REMARK).then_some(length)
}

/// The bytes before one of `stops` or a control character, found eight at a time.
#[inline(always)]
fn length_before(text: &[u8], stops: [u8; 2]) -> Option<usize> {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    // A borrow may mark later bytes too, but the first mark is always true.
    let below = |word: u64, bound: u8| word.wrapping_sub(each(bound)) & !word & each(0x80);
    let (words, _) = text[..text.len().min(LONGEST_RECORD)].as_chunks::<8>();
    words.iter().map(|word| u64::from_le_bytes(*word)).enumerate().find_map(|(index, word)| {
        let marks = below(word, b' ') | below(word ^ each(stops[0]), 1) | below(word ^ each(stops[1]), 1);
        (marks != 0).then(|| 8 * index + marks.trailing_zeros() as usize / 8)
    })
}
