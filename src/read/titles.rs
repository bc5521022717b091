//! Which lines are titles, frames or prose, and which may be rows: one table of named rules.

use super::cells::{self, EMPTY, TEXT};
use super::line::{self, Class, Line, is_blank_mark, is_cell, is_letter, is_number, is_spacing};
use super::names::is_one_of;
use super::tidy::{erase_code, erase_exponent_signs, note_start};
use crate::grid::{Shape, Symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Comment,
    /// Part of a frame.
    Rule,
    /// This mark and nothing else: a row where it is the blank and the count is right, else a rule.
    Marks(u8),
    Title,
    /// A title, unless it fits among the rows around it.
    Heading,
    /// A row, or nearly one.
    Row,
}

/// The first rule that knows a line decides. One that none knows is a row.
type Rule = fn(&Line<'_>, Option<Symbols>) -> Option<Kind>;

/// These see the line as it was written.
const AS_WRITTEN: &[Rule] =
    &[odd_blanks, comment, no_symbols, spoiled_rule, date, size, ornament, game_move, totals, sheet_row, sentence];

/// These see it without its code, label and note.
const TIDIED: &[Rule] = &[no_symbols, lettered, lone_numbers];

/// Also takes out of a row what is not its cells.
pub fn classify(line: &mut Line<'_>, symbols: Option<Symbols>) -> Kind {
    let ask = |rules: &[Rule], line: &Line<'_>| rules.iter().find_map(|rule| rule(line, symbols));
    if names_the_digits(line) {
        return Kind::Title;
    }
    if line.counts.get(Class::Opener) + line.counts.get(Class::Other) + line.counts.get(Class::Wrapping) > 0
        && !is_comment(line)
    {
        erase_code(line);
    }
    if line.counts.get(Class::Lower) >= 4 && line.counts.get(Class::Drawing) >= 4 {
        erase_exponent_signs(line);
    }
    if let Some(kind) = ask(AS_WRITTEN, line) {
        return kind;
    }
    if let Some(start) = note_start(line) {
        line.edit(|text| text.truncate(start));
    }
    ask(TIDIED, line).unwrap_or(Kind::Row)
}

/// Such as `DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9]` in a program.
fn names_the_digits(line: &Line<'_>) -> bool {
    let is_assignment = line.counts.letters() > 0 && line.counts.get(Class::Drawing) > 0;
    let Some(equals) = is_assignment.then(|| memchr::memchr(b'=', &line.text)).flatten() else { return false };
    let digits = || line.text[equals..].iter().copied().filter(|&character| is_cell(character));
    !line.text[..equals].iter().any(u8::is_ascii_digit) && (digits().eq(b'1'..=b'9') || digits().eq(b'0'..=b'9'))
}

pub fn is_comment(line: &Line<'_>) -> bool {
    matches!(line.trimmed(), [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'/', b'*', .., b'*', b'/'])
        && !has_odd_blanks(line)
}

/// Such as `53oo7oooo`: digits and one other character, many times over. It is refused, not skipped.
pub fn has_odd_blanks(line: &Line<'_>) -> bool {
    let text = line.trimmed();
    let mut others = text.iter().filter(|character| !character.is_ascii_digit());
    let is_odd = |&&mark: &&u8| mark == b'#' || mark == line::FOREIGN || is_letter(mark);
    matches!(text.len(), 9 | 81)
        && line.counts.get(Class::Digit) > 0
        && others
            .next()
            .filter(is_odd)
            .is_some_and(|mark| others.clone().count() >= 2 && others.all(|other| other == mark))
}

fn odd_blanks(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    has_odd_blanks(line).then_some(Kind::Row)
}

fn comment(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    is_comment(line).then_some(Kind::Comment)
}

/// Empty lines, frames, and rows with nothing but blanks.
fn no_symbols(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    let counts = &line.counts;
    if counts.get(Class::Digit) + counts.letters() > 0 {
        return None;
    }
    let mut marks = line.text.iter().copied().filter(|&mark| is_blank_mark(mark));
    Some(match marks.next() {
        Some(mark)
            if counts.get(Class::Dash) > 0 && counts.get(Class::Drawing) > 0 || marks.any(|other| other != mark) =>
        {
            Kind::Rule
        }
        Some(_) if counts.blanks() < 3 || line.text.contains(&b'=') => Kind::Rule,
        Some(mark) => Kind::Marks(mark),
        None if counts.get(Class::Drawing) > 0 => Kind::Rule,
        None if counts.delimiter().1 >= 3 || counts.get(Class::Bar) >= 2 => Kind::Row,
        None if line.text.iter().all(|&character| matches!(line::class(character), Class::Space | Class::Tab)) => {
            Kind::Empty
        }
        None if counts.get(Class::Other) > 1 && line.text.contains(&line::FOREIGN) => Kind::Title,
        None => Kind::Rule,
    })
}

/// Part of a frame, with one stray character in it.
fn spoiled_rule(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    (is_spoiled_rule(line) && ornament(line, None).is_none()).then_some(Kind::Rule)
}

pub fn is_spoiled_rule(line: &Line<'_>) -> bool {
    let counts = &line.counts;
    let count = |mark: u8| line.text.iter().filter(|&&character| character == mark).count();
    // Two quotes may as well be those of a string.
    let (corners, dots) = match *line.trimmed() {
        [b'*', b'-', .., b'*'] | [b'*', .., b'-', b'*'] => (2, 0),
        [b'.', b'-', .., b'.'] | [b'.', .., b'-', b'.'] => (2, count(b'.')),
        [b'\'', .., b'\''] if count(b'\'') > 2 => (2, 0),
        _ => (0, 0),
    };
    let drawn = counts.get(Class::Drawing) + corners;
    let strays = counts.cells() + counts.letters() - counts.get(Class::Dash) - dots;
    let is_drawn = drawn >= 2 && drawn + counts.get(Class::Dash) >= 7 && counts.get(Class::Space) < 4;
    let is_markdown = counts.get(Class::Bar) > 4 && counts.get(Class::Dash) > Shape::MAX_SIZE;
    strays == 1 && (is_drawn || is_markdown) && counts.cells() != 9
}

/// Starts like `2024-03-04` or `4.3.2024`, and has not the nine cells of a row.
fn date(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    let word = line.trimmed().split(|character| b" ,;\tT".contains(character)).next()?;
    let mut parts = word.split(|character| b"-./".contains(character));
    let is_year = |part: &[u8]| matches!(part, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    let is_short = |part: &[u8]| part.len() <= 2;
    let [first, middle, last] = [(); 3].map(|()| parts.next().filter(|part| is_number(part)));
    let is_date = (is_year(first?) && middle?.len() == 2 && last?.len() == 2)
        || (is_short(first?) && is_short(middle?) && is_year(last?));
    (is_date && parts.next().is_none() && (word.len() != 9 || word.contains(&b'/'))).then_some(Kind::Title)
}

/// Such as `20240304`, which may also be a row that has lost a cell.
pub fn is_packed_date(line: &Line<'_>) -> bool {
    matches!(line.trimmed(), [b'2', b'0', _, _, b'0' | b'1', _, b'0'..=b'3', _])
}

/// Such as `16x16`, or the `800x600:24 JPG` of a photograph.
fn size(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    if line.counts.blanks() != 1 || line.counts.get(Class::Cross) != 1 {
        return None;
    }
    let mut sides = line.trimmed().split(|character| b"xX".contains(character)).map(<[u8]>::trim_ascii);
    let (height, rest) = (sides.next().filter(|height| is_number(height))?, sides.next()?);
    let width = &rest[..rest.iter().take_while(|digit| digit.is_ascii_digit()).count()];
    let is_side = |side: &[u8]| (3..=4).contains(&side.len()) && side[0] != b'0';
    let is_picture = is_side(height) && is_side(width) && (width.len() < rest.len() || height.contains(&b'0'));
    let is_row = line.counts.letters() == 0 && rest.iter().filter(|digit| digit.is_ascii_digit()).count() > 3;
    ((height == width && !is_row) || is_picture).then_some(Kind::Title)
}

/// Such as `--- 12 ---`.
fn ornament(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    let text = line.trimmed();
    let is_ornament = |mark: &&u8| b"-*=~ ".contains(mark);
    let (before, after) =
        (text.iter().take_while(is_ornament).count(), text.iter().rev().take_while(is_ornament).count());
    let is_set_off = before >= 2 && after >= 2 && is_number(&text[before..text.len() - after]);
    let is_spaced = || before == after && text[before - 1] == b' ' && text[1] != b' ' && line.counts.cells() != 9;
    (is_set_off && (is_spaced() || line.counts.get(Class::Drawing) > 0 || line.counts.get(Class::Dash) > 25))
        .then_some(Kind::Title)
}

/// Simple Sudoku's `I017` and `E30001`.
pub fn is_game_move(line: &Line<'_>) -> bool {
    matches!(line.trimmed(), [b'I' | b'E', digits @ ..] if is_number(digits) && matches!(digits.len(), 3 | 5))
}

fn game_move(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    is_game_move(line).then_some(Kind::Title)
}

/// The sums under a sheet's columns.
fn totals(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    let first = line::words(&line.text, is_spacing).next().filter(|_| line.counts.letters() >= 3)?;
    is_one_of(&line.text[first], &["total", "totals", "sum", "sums"]).then_some(Kind::Title)
}

/// A line of a sheet is a row if its cells outnumber its words, and a lone first field may be either.
fn sheet_row(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    let (delimiter, 3..) = line.counts.delimiter() else { return None };
    let codes = line::fields(&line.text, delimiter).map(|field| cells::code(&line.text[field]));
    let (mut empty, mut texts, mut cells) = (0, 0, 0);
    if line.counts.letters() == 0 && line.counts.get(Class::Other) == 0 {
        // A digit is more likely a row's only given, unless it is in the first field.
        let mut written = codes.enumerate().filter(|&(_, code)| code != EMPTY);
        let is_title = |(column, code): (usize, u8)| code > cells::NUMBER || (column == 0 && code.is_ascii_digit());
        let is_number_alone =
            written.next().is_some_and(is_title) && written.next().is_none() && line.counts.get(Class::Wrapping) != 1;
        return Some(if is_number_alone { Kind::Heading } else { Kind::Row });
    }
    codes.for_each(|code| {
        *(if code == EMPTY {
            &mut empty
        } else if code == TEXT {
            &mut texts
        } else {
            &mut cells
        }) += 1
    });
    match (texts, cells) {
        (0, _) => Some(Kind::Row),
        (_, 3..) if cells > texts => Some(Kind::Row),
        // An indent of tabs is no sheet.
        _ if empty >= 3 && (delimiter != b'\t' || !line.text.starts_with(b"\t") || line.text.ends_with(b"\t")) => {
            Some(Kind::Heading)
        }
        _ => None,
    }
}

/// Starts with a capital and small letters, as no row does.
pub fn is_sentence(line: &Line<'_>) -> bool {
    let word =
        line.trimmed().split(|&character| is_spacing(character)).find(|word| !word.is_empty()).unwrap_or_default();
    matches!(word, [b'A'..=b'Z', second, ..] if line::class(*second) == Class::Lower)
        && cells::code(word) == TEXT
        && label(line).is_none()
}

fn sentence(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    is_sentence(line).then_some(Kind::Title)
}

/// Letters make a row if they are few among digits, or could all be symbols of a grid that wide.
fn lettered(line: &Line<'_>, symbols: Option<Symbols>) -> Option<Kind> {
    if line.counts.letters() + line.counts.get(Class::Other) == 0 {
        return None;
    }
    let text = &line.text[label(line).map_or(0, |(_, end)| end)..];
    let words = line::words(text, is_spacing).map(|word| &text[word]);
    let (mut cells, mut strays, mut letters) = (0, 0, Vec::new());
    for word in words.clone() {
        let code = [cells::code(word)];
        for &character in if code != [TEXT] {
            &code
        } else if word[0] == b'u' && is_number(&word[1..]) {
            &word[1..]
        } else {
            word
        } {
            match character {
                _ if is_letter(character) => letters.push(character),
                _ if is_cell(character) || character > cells::NUMBER => cells += 1,
                _ => strays += 1,
            }
        }
    }
    let is_framed = line.counts.get(Class::Bar) >= 3 && words.clone().all(|word| word.len() <= 2);
    let starts_with_word = matches!(text.trim_ascii_start(), &[first, second, ..] if !is_cell(first) && !is_spacing(first) && (is_letter(second) || second == line::FOREIGN));
    if is_framed || (cells >= 5 && cells > 2 * (letters.len() + strays) && !starts_with_word) {
        return Some(Kind::Row);
    }
    let width = cells + letters.len() + (line.text.len() - text.len()).min(2);
    let is_symbol = |letter: &&u8| match symbols {
        Some(symbols) if symbols.as_bytes().iter().any(|symbol| symbol.eq_ignore_ascii_case(letter)) => true,
        _ => cells::least_size(**letter) <= width,
    };
    let is_repeat = |&index: &usize| letters[..index].contains(&letters[index]);
    let misfits = strays + letters.len() - letters.iter().filter(is_symbol).count();
    let is_mixed_case =
        line.counts.get(Class::Upper) > 1 && letters.iter().filter(|letter| letter.is_ascii_lowercase()).count() > 1;
    let is_prose =
        !(3..=30).contains(&width) || misfits > 1 || is_mixed_case || (0..letters.len()).filter(is_repeat).count() > 2;
    Some(if is_prose {
        Kind::Title
    } else if line.counts.get(Class::Dot) + line.counts.get(Class::Dash) >= 2 {
        Kind::Row
    } else {
        Kind::Heading
    })
}

/// Such as `12`, `4.5`, `9 3 3` or `20240315`.
fn lone_numbers(line: &Line<'_>, _: Option<Symbols>) -> Option<Kind> {
    let (text, counts) = (line.trimmed(), &line.counts);
    let is_heading = if is_number(text) {
        // An id is seldom so long with so many zeros, as a small or broken puzzle is.
        let is_puzzle = text.len() >= 4 * 4 && text.iter().filter(|&&zero| zero == b'0').count() * 2 > text.len();
        text.len() <= 4 || (text[0] != b'0' && text.len() != 9 && !is_puzzle)
    } else {
        let mut words = line::words(text, is_spacing).map(|word| &text[word]);
        counts.get(Class::Bar) == 0
            && counts.blanks() <= 1
            && (counts.cells() <= 4
                || (counts.cells() <= 6
                    && words.clone().count() > 1
                    && words.all(|word| word.len() <= 2)
                    && counts.get(Class::Space) <= 2))
    };
    is_heading.then_some(Kind::Heading)
}

/// A leading `4`, `D:`, `r4`, `Row 4` or bullet: its place in a count, and where it ends.
pub fn label(line: &Line<'_>) -> Option<(Label, usize)> {
    let mut rest = line.text.trim_ascii_start();
    if line.text[..line.indent()].contains(&b'\t') && line.counts.get(Class::Tab) > 2 {
        return None;
    }
    rest = rest.strip_prefix(b"|").or(rest.strip_prefix(b"\"")).unwrap_or(rest).trim_ascii_start();
    let is_named = |prefix: &[u8]| rest.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    let named = [&b"row "[..], b"row", b"r"]
        .into_iter()
        .find(|prefix| is_named(prefix) && rest.get(prefix.len()).is_some_and(u8::is_ascii_alphanumeric));
    rest = &rest[named.map_or(0, <[u8]>::len)..];
    let (symbol, after) = rest.split_at_checked(if rest.get(..2).is_some_and(is_number) { 2 } else { 1 })?;
    let punctuation = match after {
        [b'"', b',' | b';' | b'\t', ..] => 2,
        [b'.', b'0', b',' | b';' | b'\t', ..] => 3,
        [b'.', b' ', ..] if line.counts.get(Class::Dot) != line.counts.get(Class::Digit) => 1,
        [b':' | b')' | b',' | b';' | b'\t', ..] => 1,
        [] | [b' ' | b'|', ..] => 0,
        _ => return None,
    };
    let label = match *symbol {
        [bullet @ (b'-' | b'*' | b'>')] => Label::Bullet(bullet),
        _ if symbol[0].is_ascii_alphanumeric() => Label::Place(cells::code(symbol)),
        _ => return None,
    };
    Some((label, line.text.len() - after.len() + punctuation))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Bullet(u8),
    /// The code of a number or letter.
    Place(u8),
}

/// Whether one code comes next after another, as in `8 9 10`, `9 A B` or `H J K`.
pub fn is_next(before: u8, code: u8) -> bool {
    let value = |code: u8| {
        if code > cells::NUMBER {
            cells::usual_value(code)
        } else {
            char::from(code).to_digit(36).map(|value| value as usize)
        }
    };
    let skips_i = before.eq_ignore_ascii_case(&b'H') && code.eq_ignore_ascii_case(&b'J');
    skips_i || value(before).zip(value(code)).is_some_and(|(before, value)| value == before + 1)
}
