//! What a line may be within a grid that spans lines.

use super::cell::{self, is_bar, is_blank_mark, is_cell, is_letter};
use super::line::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A row, or nearly one.
    Row,
    /// Nine of this mark and nothing else: a row where the mark is the blank, else a rule.
    Marks(u8),
    /// A few digits: a row inside a grid, a title outside.
    Short,
    /// Letters and digits that are a title, unless they are one of the rows of a larger grid.
    Wide,
    Rule,
    Empty,
    Prose,
}

impl Kind {
    /// Whether the line has cells written on it, if it is a row at all.
    pub fn is_written(self) -> bool {
        matches!(self, Self::Row | Self::Short | Self::Wide)
    }
}

pub fn classify(text: &[u8]) -> Kind {
    let count = |wanted: &dyn Fn(u8) -> bool| text.iter().filter(|&&character| wanted(character)).count();
    let (digits, cells) = (count(&|character| character.is_ascii_digit()), count(&is_cell));
    let delimiters = count(&|character| matches!(character, b',' | b';' | b'\t'));
    let words = cell::words(text, |character| !character.is_ascii_alphabetic() && !is_letter(character));
    let is_text = |word: &[u8]| cell::from_token(word).is_none() && !word.eq_ignore_ascii_case(b"row") && word != b"e";
    let letters: usize = words
        .map(|word| &text[word])
        .filter(|word| is_text(word))
        .map(|word| word.iter().filter(|&&character| is_letter(character)).count())
        .sum();
    if is_row_with_odd_blank(text.trim_ascii()) {
        return Kind::Row;
    }
    if letters > 0 {
        let starts_with_word =
            matches!(text.trim_ascii_start(), &[first, second, ..] if is_letter(first) && is_letter(second));
        let is_row =
            (cells >= 7 && cells > 2 * letters && !starts_with_word) || (letters <= 2 && delimiters >= 7 && digits > 1);
        let is_labelled_row = letters == 1 && (delimiters >= 7 || count(&is_bar) >= 2);
        let is_ruler = letters <= 27 && ruler_digits(text);
        return if (is_row && (digits > 0 || cells <= 10)) || is_labelled_row || is_ruler {
            Kind::Row
        } else {
            Kind::Prose
        };
    }
    if digits == 0 {
        return classify_without_digits(text, cells, delimiters);
    }
    if is_date(text) || is_size(text) || (cells != 9 && is_decorated_number(text)) {
        Kind::Prose
    } else if is_packed_date(text) {
        Kind::Wide
    } else if cells >= 5 || count(&is_bar) >= 2 || delimiters > 0 {
        if count(&|character| matches!(character, b'-' | b'=' | b'*')) > 12 { Kind::Prose } else { Kind::Row }
    } else {
        Kind::Short
    }
}

fn classify_without_digits(text: &[u8], cells: usize, delimiters: usize) -> Kind {
    let mark = text.iter().copied().find(|&character| is_blank_mark(character));
    let is_drawing = text.iter().any(|character| b"+=:~`^".contains(character));
    let is_uniform = text.iter().all(|&character| !is_blank_mark(character) || Some(character) == mark);
    match mark {
        _ if is_drawing || !is_uniform => Kind::Rule,
        Some(mark @ (b'-' | b'_' | b'*')) => {
            if cells == 9 {
                Kind::Marks(mark)
            } else {
                Kind::Rule
            }
        }
        Some(_) if (7..=11).contains(&cells) => Kind::Row,
        Some(_) => Kind::Rule,
        None if delimiters >= 3 || text.iter().filter(|&&character| is_bar(character)).count() >= 2 => Kind::Row,
        None if text.trim_ascii().is_empty() => Kind::Empty,
        None if text.iter().any(u8::is_ascii_alphabetic) => Kind::Prose,
        None => Kind::Rule,
    }
}

fn ruler_digits(text: &[u8]) -> bool {
    let digits = || text.iter().copied().filter(u8::is_ascii_digit);
    digits().eq(b'1'..=b'9') || digits().eq(b'0'..=b'8')
}

/// Whether the line numbers the columns, or else is a row that happens to count up.
pub fn is_ruler(line: &Line) -> bool {
    ruler_digits(&line.text) && !line.text.iter().any(|&character| character != b'0' && is_blank_mark(character))
}

pub fn has_bars(line: &Line) -> bool {
    line.text.iter().any(|&character| is_bar(character))
}

/// Whether the line is only delimiters, bars and spaces.
pub fn is_bare(line: &Line) -> bool {
    !line.text.iter().any(|&character| is_cell(character) || is_letter(character))
}

/// Starts like `2024-03-04` or `4.3.2024`, and has not the nine cells of a row.
fn is_date(text: &[u8]) -> bool {
    let word = text.trim_ascii().split(|character| b" ,;\t".contains(character)).next().unwrap_or_default();
    let parts = || word.split(|character| b"-./".contains(character));
    let lengths: Vec<usize> = parts().map(<[u8]>::len).collect();
    let is_numeric = word.iter().all(|character| matches!(character, b'0'..=b'9' | b'-' | b'.' | b'/'));
    let has_year = parts().any(|part| matches!(part, [b'1', b'9', _, _] | [b'2', b'0', _, _]));
    is_numeric
        && has_year
        && matches!(lengths[..], [4, 2, 2] | [1 | 2, 1 | 2, 4])
        && (word.len() != 9 || word.contains(&b'/'))
}

/// Such as `20240304`, which may also be a row of an 8x8 grid.
fn is_packed_date(text: &[u8]) -> bool {
    matches!(
        text.trim_ascii(),
        [b'2', b'0', b'0'..=b'9', b'0'..=b'9', b'0' | b'1', b'0'..=b'9', b'0'..=b'3', b'0'..=b'9']
    )
}

/// Such as `16x16`.
fn is_size(text: &[u8]) -> bool {
    let sides: Vec<&[u8]> =
        text.trim_ascii().split(|character| b"xX".contains(character)).map(<[u8]>::trim_ascii).collect();
    matches!(sides[..], [height, width] if height == width && matches!(height, [b'4'..=b'9'] | [b'1' | b'2', b'0'..=b'9']))
}

/// Such as `--- 12 ---`.
fn is_decorated_number(text: &[u8]) -> bool {
    let words: Vec<&[u8]> = text.trim_ascii().split(|&character| character == b' ').collect();
    let is_ornament = |word: &[u8]| word.len() >= 2 && word.iter().all(|mark| b"-*=~".contains(mark));
    matches!(words[..], [before, number, after] if before == after && is_ornament(before) && number.iter().all(u8::is_ascii_digit))
}

/// Whether a line is a title of a kind that no grid has as a row.
pub fn is_heading(text: &[u8]) -> bool {
    is_date(text)
        || is_size(text)
        || is_decorated_number(text)
        || matches!(text.trim_ascii_start(), [b'A'..=b'Z', b'a'..=b'w' | b'y' | b'z', ..])
}

/// Such as `53oo7oooo`: digits and one other character, many times over.
pub fn is_row_with_odd_blank(text: &[u8]) -> bool {
    let mut others = text.iter().filter(|character| !character.is_ascii_digit());
    let is_odd = |&&mark: &&u8| mark == b'#' || is_letter(mark);
    let repeats = others
        .next()
        .filter(is_odd)
        .is_some_and(|mark| others.clone().count() >= 2 && others.all(|other| other == mark));
    repeats && matches!(text.len(), 9 | 81) && text.iter().any(u8::is_ascii_digit)
}
