//! Cells as tokens: how a line is cut into them, and the one-byte *code* that each then has.
//!
//! A code is the cell's character, or [`NUMBER`] plus its value, or [`EMPTY`] or [`TEXT`].

use std::ops::Range;

use super::characters::{self, BAR, BLANK, CELL, LETTER, Profile, SPACING, SYMBOL, is, spaced_words, unquote};
use super::window::{Window, first_bits};

/// The cells of the smallest grid.
pub const FEWEST_CELLS: usize = 16;

/// The code of a cell in which nothing is written.
pub const EMPTY: u8 = b' ';
/// Added to the value of a number of two digits.
pub const NUMBER: u8 = 0x80;
/// The code of a token that is no cell in any grid.
pub const TEXT: u8 = 0xff;

/// The code of a cell that has a word, field or list item to itself.
pub fn code(token: &[u8]) -> u8 {
    match *token {
        [] | [b'\t'] => EMPTY,
        [character] if character < NUMBER => character,
        _ => code_of_word(token),
    }
}

fn code_of_word(token: &[u8]) -> u8 {
    let token = match unquote(token) {
        [b'*', b'*', bold @ .., b'*', b'*'] if !bold.is_empty() => bold,
        [b'`', inner @ .., b'`'] | [b'=', b'"', inner @ .., b'"'] => inner,
        token => token,
    };
    // A spreadsheet's 5.0 and NumPy's 5.000e+00, in which each digit of the exponent moves the point.
    let (digits, is_tens) = match token {
        [digits @ .., b'e' | b'E', b'+' | b'0', b'0', exponent @ (b'0' | b'1')] => (digits, *exponent == b'1'),
        _ => (token, false),
    };
    let is_whole = |fraction: &[u8]| match fraction {
        [] => true,
        [b'.' | b',', zeros @ ..] => zeros.len() <= 22 && zeros.iter().all(|&zero| zero == b'0'),
        _ => false,
    };
    let two_digits = |tens: u8, units: u8| {
        if [tens, units] == *b"00" { units } else { NUMBER + (tens - b'0') * 10 + (units - b'0') }
    };
    match *digits {
        [] => EMPTY,
        [character] if character < NUMBER && !is_tens => character,
        [tens @ b'1'..=b'9', b'.', units @ b'0'..=b'9', ref rest @ ..] if is_tens => {
            if rest.iter().all(|&zero| zero == b'0') { two_digits(tens, units) } else { TEXT }
        }
        [digit @ b'0'..=b'9', ref rest @ ..] if is_whole(rest) && !is_tens => digit,
        [tens @ b'0'..=b'9', units @ b'0'..=b'9', ref rest @ ..] if is_whole(rest) && rest != b"." => {
            two_digits(tens, units)
        }
        [b'-', b'1', ref rest @ ..] if is_whole(rest) => b'.',
        _ => match token {
            b".." | b"--" | b"__" | b"[]" | b"null" | b"NULL" | b"None" | b"Nothing" | b"nil" | b"nan" | b"NaN" => b'.',
            b"NA" | b"N/A" | b"n/a" | b"<NA>" | b"#N/A" | b"undefined" => b'.',
            _ => TEXT,
        },
    }
}

/// The code of a value from 0 to 99.
pub fn code_of_value(value: usize) -> u8 {
    match value {
        0 => b'.',
        1..10 => b'0' + value as u8,
        10..100 => NUMBER + value as u8,
        _ => TEXT,
    }
}

/// The value that a code has among the usual symbols: 0 for a blank, nothing if it is no symbol.
pub fn usual_value(code: u8) -> Option<usize> {
    match code {
        EMPTY => Some(0),
        TEXT => None,
        NUMBER.. => Some((code - NUMBER).into()),
        _ if is(code, BLANK) => Some(0),
        _ => char::from(code).to_digit(36).map(|value| value as usize),
    }
}

/// The least size of a grid that can have this code.
pub fn least_size(code: u8) -> usize {
    if is(code, LETTER) { usize::from(code.to_ascii_uppercase() - b'A') + 1 } else { usual_value(code).unwrap_or(0) }
}

/// Whether one code comes next after another, as in `8 9 10`, `9 A B` or `H J K`.
pub fn is_next(before: u8, code: u8) -> bool {
    let value = |code: u8| match code {
        NUMBER.. => usual_value(code),
        _ => char::from(code).to_digit(36).map(|value| value as usize),
    };
    let skips_i = before.eq_ignore_ascii_case(&b'H') && code.eq_ignore_ascii_case(&b'J');
    skips_i || value(before).zip(value(code)).is_some_and(|(before, value)| value == before + 1)
}

/// Whether the codes that are written count up from 0, 1 or A, as the numbers of columns do.
pub fn is_ruler(codes: &[u8]) -> bool {
    let written = || codes.iter().copied().filter(|&code| code != EMPTY && code != TEXT);
    written().next().is_some_and(|first| b"01aA".contains(&first))
        && written().zip(written().skip(1)).all(|(before, code)| is_next(before, code))
        && written().count() >= 4
}

/// Whether a row of a sheet is a title: it starts with a word where a grid could, and has next to no cells.
pub fn is_title_row(codes: &[u8]) -> bool {
    let first = codes.iter().position(|&code| code != EMPTY);
    let cells = codes.iter().filter(|&&code| code != EMPTY && code != TEXT).count();
    first.is_some_and(|first| codes[first] == TEXT && first < 10) && cells < 3
}

/// Whether a word may be the pencil marks of a cell: symbols in rising order.
pub fn may_be_marks(word: &[u8]) -> bool {
    let word = word.strip_prefix(b"u").filter(|digit| characters::is_number(digit)).unwrap_or(word);
    word == b"." || (word.iter().all(u8::is_ascii_alphanumeric) && word.is_sorted_by(|left, right| left < right))
}

/// Such as `4.30021E+78`: what a spreadsheet makes of 81 digits.
pub fn is_rounded_number(text: &[u8]) -> bool {
    match text {
        [mantissa @ .., b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9'] => {
            !mantissa.is_empty() && mantissa.iter().all(|character| matches!(character, b'0'..=b'9' | b'.' | b','))
        }
        _ => false,
    }
}

/// Whether a word is long enough, and has enough digits and blanks, to be meant as a puzzle of 6x6 or more.
pub fn is_cell_run(word: &[u8]) -> bool {
    if word.len() < 26 {
        return is_rounded_number(word);
    }
    let (cells, blanks) = (characters::count(word, CELL), characters::count(word, BLANK));
    let is_one_case = !word.iter().any(|byte| (b'a'..b'x').contains(byte)) || !word.iter().any(u8::is_ascii_uppercase);
    let is_near_square = || (6..=25_usize).any(|size| word.len().abs_diff(size * size) <= 2);
    let is_lettered = || {
        characters::count(word, SYMBOL) + 2 >= word.len()
            && is_one_case
            && (blanks * 5 > word.len() || is_near_square())
    };
    let has_odd_blanks = || word.len().abs_diff(81) <= 3 && cells >= 17;
    let is_border =
        characters::count(word, characters::DASH | characters::HASH | characters::DRAWING) + 4 >= word.len();
    !is_border && (cells * 5 >= word.len() * 4 || is_lettered() || has_odd_blanks())
}

/// Whether some text is nearly all cells, and has enough for a puzzle, however they are parted.
pub fn is_full_of_cells(text: &[u8]) -> bool {
    let (mut cells, mut others) = (0, 0);
    for word in text.split(|&byte| !is(byte, SYMBOL)).filter(|word| !word.is_empty()) {
        let (blanks, is_one_case) =
            (characters::count(word, characters::DOT), !word.iter().any(u8::is_ascii_lowercase));
        let is_run =
            blanks > 1 && is_one_case || word.len() >= 9 && word.contains(&b'0') && characters::is_number(word);
        match code(word) {
            TEXT if is_run && characters::count(word, characters::NUMERAL) > 0 => cells += word.len(),
            code if code != TEXT && least_size(code) <= 25 => cells += usize::from(!is(code, characters::DASH)),
            _ => others += 1,
        }
    }
    let is_one_run = others == 0 && cells == text.trim_ascii().len() && cells >= FEWEST_CELLS && text.contains(&b'.');
    is_one_run || cells >= 30 && others * 6 < cells
}

/// How the cells of a row are set apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CellSpacing {
    /// Each character is a cell, as in `53. .7. ...`.
    #[default]
    Characters,
    /// Each word is a cell, as in `5 3 . | 12 . .`.
    Words,
    /// Each field between these delimiters is a cell, and may be empty.
    Fields(u8),
    /// A bar stands between any two cells, which may be empty.
    Bars,
}

impl CellSpacing {
    /// The style of a row, and how many cells it then has.
    pub fn of(text: &[u8], profile: &Profile) -> (Self, usize) {
        let Profile { symbols, words, delimiters, bars, .. } = *profile;
        if delimiters >= 3 && words <= delimiters + 1 + delimiters / 4 || delimiters >= 8 && !profile.has(BAR) {
            let delimiter = profile.delimiter(text);
            let width = match (profile.classes & characters::DELIMITER).count_ones() {
                1 if !profile.has(characters::QUOTE) => usize::from(delimiters) + 1,
                _ => Self::Fields(delimiter).cells(text).count(),
            };
            (Self::Fields(delimiter), width)
        } else if bars >= 3 && words <= bars + 1 && is_walled(text) {
            (Self::Bars, Self::Bars.cells(text).count())
        } else if symbols == words {
            (Self::Words, words.into())
        } else if words <= 3 || are_groups(text) {
            (Self::Characters, usize::from(symbols) - label_length(text).saturating_sub(1))
        } else {
            (Self::Words, words.into())
        }
    }

    /// The columns of each cell.
    pub fn cells(self, text: &[u8]) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        let words = characters::words(text, |byte| is(byte, SPACING));
        match self {
            Self::Words => Box::new(words),
            Self::Characters => {
                let (indent, label) = (text.iter().take_while(|&&byte| is(byte, SPACING)).count(), label_length(text));
                let rest = words.skip(usize::from(label > 0)).flatten().map(|column| column..column + 1);
                Box::new((label > 0).then_some(indent..indent + label).into_iter().chain(rest))
            }
            Self::Fields(delimiter) => Box::new(fields(text, delimiter)),
            Self::Bars => {
                let is_edge = |field: &Range<usize>| {
                    (field.start == 0 || field.end == text.len()) && text[field.clone()].trim_ascii().is_empty()
                };
                Box::new(fields(text, b'|').filter(move |field| !is_edge(field)))
            }
        }
    }

    /// Appends the code of each cell.
    pub fn push_codes(self, text: &[u8], profile: &Profile, codes: &mut Vec<u8>) {
        let start = codes.len();
        let are_single = profile.symbols == profile.words;
        // Which cells are empty is a matter of chance, so the loops for single characters have no branch on it.
        match self {
            Self::Characters if usize::from(profile.symbols) == text.len() => codes.extend_from_slice(text),
            Self::Words if are_single => {
                codes.resize(start + text.len(), EMPTY);
                let mut count = start;
                for &byte in text {
                    codes[count] = byte;
                    count += usize::from(!is(byte, SPACING));
                }
                codes.truncate(count);
            }
            Self::Fields(delimiter) if are_single && profile.has_only(SYMBOL | characters::class(delimiter)) => {
                codes.resize(start + text.len() + 2, EMPTY);
                let mut count = start;
                for &byte in text {
                    let is_delimiter = byte == delimiter;
                    count += usize::from(is_delimiter);
                    codes[count] = if is_delimiter { EMPTY } else { byte };
                }
                codes.truncate(count + 1);
            }
            _ => codes.extend(self.cells(text).map(|cell| code(&text[cell]))),
        }
    }
}

/// Whether no two cells stand between the same bars, and there are more bars than a frame of boxes has.
fn is_walled(text: &[u8]) -> bool {
    let parts = || characters::trim(text.trim_ascii(), b"|").split(|&byte| byte == b'|');
    let is_cell = |part: &[u8]| !part.contains(&b' ') && (part.len() <= 2 || code(part) != TEXT);
    // A box with room for three cells may happen to hold one.
    let is_wider = |width: usize| parts().any(|part| part.len() > width);
    let are_boxes = match parts().count() {
        ..6 => is_wider(6) || are_groups(text),
        count => count == 6 && is_wider(10),
    };
    parts().count() >= 4 && parts().map(<[u8]>::trim_ascii).all(is_cell) && !are_boxes
}

/// Whether its words are runs of cells, as in `1.3. ..B4 .... 9..A`: all of one length, but for a label.
fn are_groups(text: &[u8]) -> bool {
    let mut words = spaced_words(text).peekable();
    let length = spaced_words(text).nth(1).map_or(0, <[u8]>::len);
    words.next_if(|label| label.len() != length && label.len() <= 3);
    let (count, are_alike) = (words.clone().count(), words.clone().all(|word| word.len() == length));
    let are_decimals = words.all(|word| word[0].is_ascii_digit() && word.get(1) == Some(&b'.') && code(word) != TEXT);
    let is_row = count * length <= 25 && count < 9;
    let has_worded_blank =
        spaced_words(text).any(|word| word.len() > 1 && word[0].is_ascii_alphabetic() && code(word) != TEXT);
    are_alike && !has_worded_blank && length > 1 && count > 1 && !are_decimals && (is_row || length == 3 || length == 9)
}

/// The length of a label of several characters before runs of cells, as in `1. 53..7....` or `12 A.4.`.
fn label_length(text: &[u8]) -> usize {
    let mut words = spaced_words(text);
    match (words.next(), words.next()) {
        (Some(label @ [b'1'..=b'9', b'0'..=b'9' | b'.']), Some(cells)) if cells.len() > 2 => label.len(),
        _ => 0,
    }
}

/// The stretches between delimiters, empty ones too. A delimiter within double quotes is text.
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

/// Whether a character may part a puzzle on one line from an id, a rating or the rest of a link.
pub fn is_beside_puzzle(character: u8) -> bool {
    use characters::{BRACKET, DELIMITER, QUOTE, SPACE};
    is(character, SPACE | DELIMITER | BRACKET | QUOTE) || b"|:=/&<>".contains(&character)
}

/// Whether all codes but perhaps one could be those of a grid of this size.
pub fn is_within(codes: &[u8], size: usize) -> bool {
    let is_misfit = |&&code: &&u8| usual_value(code).is_none() || least_size(code) > size;
    codes.iter().filter(is_misfit).nth(1).is_none()
}

/// Whether a text is nothing but digits up to `size` and one of the usual blanks, and has some of each.
#[inline(always)]
pub fn is_small_puzzle(text: &[u8], size: usize) -> bool {
    let (mut digits, mut dots, mut zeros) = (0, 0, 0);
    // The last window overlaps those before it.
    for start in [0, 16, 32].map(|start| start.min(text.len().saturating_sub(16))) {
        let Some(window) = Window::<1>::of(&text[start..]) else { return false };
        digits |= window.between(b'1', b'0' + size as u8) << start;
        (dots, zeros) = (dots | window.any_of(*b".") << start, zeros | window.any_of(*b"0") << start);
    }
    text.len() <= 48 && digits != 0 && (dots == 0) != (zeros == 0) && digits | dots | zeros == first_bits(text.len())
}
