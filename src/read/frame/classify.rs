//! What a line of plain text is, as far as the line alone can show.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use super::frames::{Line, LineKind};
use super::tidy;
use crate::grid::{Shape, Status, Symbols};
use crate::read::names::{TOTALS, is_one_of};
use crate::read::rules::{StatedLayout, statement};
use crate::read::syntax::characters::{
    self, BAR, BLANK, BRACKET, CELL, DASH, DELIMITER, DIGIT, DOT, DRAWING, FOREIGN, HASH, LETTER, NUMERAL, OTHER,
    Profile, QUOTE, SPACE, SPACING, SYMBOL, TAB, UNUSUAL, contains, is, is_number, spaced_words,
};
use crate::read::syntax::programs;
use crate::read::syntax::tokens::{self, CellSpacing, EMPTY, FEWEST_CELLS, TEXT};

/// More cells than this on a line are no row, even of grids side by side.
const WIDEST_ROW: usize = 64;

/// `edited` takes the line's text if that has to be folded or tidied.
pub fn line(chunk: &[u8], raw: Range<usize>, number: u64, edited: &mut Vec<u8>, symbols: Option<Symbols>) -> Line {
    let mut text = Cow::Borrowed(&chunk[raw.clone()]);
    let mut profile = Profile::of(&text);
    if profile.has(UNUSUAL) {
        text = characters::fold(&text).map(|(byte, _)| byte).collect();
        profile = Profile::of(&text);
    }
    let mut line = Line { profile, ..Line::new(LineKind::Title, number, raw) };
    if profile.has_only(SPACING | (CELL & !HASH)) {
        judge_as_row(&mut line, &text, symbols);
    } else if let Some(kind) = kind_by_words(&text, &profile) {
        line.kind = kind;
    } else if let Some(row) = tidy::row(&text, &profile) {
        let (skipped, is_literal, profile) = (row.skipped as u32, row.is_literal, Profile::of(&row.text));
        let mut tidied = Line { skipped, is_literal, profile, ..line.clone() };
        judge_as_row(&mut tidied, &row.text, symbols);
        match tidied.kind {
            LineKind::Title | LineKind::Puzzle => line.kind = tidied.kind,
            LineKind::Empty | LineKind::Border if profile.has(LETTER) || line.profile.has(LETTER) => {}
            _ => (line, text) = (tidied, row.text.into()),
        }
    } else {
        judge_as_row(&mut line, &text, symbols);
    }
    if line.kind == LineKind::Title && profile.symbols >= 30 && has_too_many_cells(&text) {
        line.kind = LineKind::Puzzle;
    }
    if let Cow::Owned(text) = text {
        line.edited = Some(edited.len()..edited.len() + text.len());
        edited.extend(text);
    }
    line
}

/// Whether a line has more cells than a title could, so that it is a damaged puzzle at least.
fn has_too_many_cells(text: &[u8]) -> bool {
    characters::count(text, CELL) > WIDEST_ROW || tokens::is_full_of_cells(text)
}

/// For a line with more than cells and spacing. Nothing if it may yet be a row.
fn kind_by_words(text: &[u8], profile: &Profile) -> Option<LineKind> {
    let trimmed = text.trim_ascii();
    let has_puzzle = || usize::from(profile.symbols) >= 11 && puzzle_words(text).any(tokens::is_cell_run);
    if is_comment(trimmed, profile) {
        let is_id = matches!(trimmed, [b'#', b'0'..=b'9', ..])
            && puzzle_words(&trimmed[1..]).skip(1).any(|word| is_whole_puzzle(word) || tokens::is_cell_run(word));
        Some(if is_id { LineKind::Puzzle } else { LineKind::Comment })
    } else if profile.words == 1 && Status::from_word(trimmed).is_some() || has_puzzle() || has_code(text, profile) {
        Some(LineKind::Puzzle)
    } else if has_small_puzzle(text, profile) {
        Some(LineKind::PuzzleOrRow)
    } else if matches!(trimmed, [b'A'..=b'Z', b'a'..=b'w' | b'y' | b'z', ..]) && profile.delimiters < 3 {
        let first = spaced_words(trimmed).next()?;
        let may_be_row = first.starts_with(b"Row")
            || tokens::code(first) != TEXT
            || (profile.has(BRACKET | QUOTE) && text.contains(&b'='));
        (!may_be_row && usize::from(profile.symbols) <= WIDEST_ROW).then_some(LineKind::Title)
    } else {
        None
    }
}

fn is_whole_puzzle(word: &[u8]) -> bool {
    word.len() >= FEWEST_CELLS && word.len().isqrt().pow(2) == word.len() && word.iter().all(|&byte| is(byte, SYMBOL))
}

/// The words of a line that may hold a puzzle among other things.
fn puzzle_words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| tokens::is_beside_puzzle(byte))
}

fn is_comment(trimmed: &[u8], profile: &Profile) -> bool {
    match trimmed {
        [b'#', ..] => {
            let is_of_cells = profile.has_only(SPACING | NUMERAL | HASH) && characters::count(trimmed, HASH) >= 2;
            let (is_spaced, length) = (profile.symbols == profile.words, usize::from(profile.symbols));
            !(is_of_cells && (is_spaced && length >= 4 || matches!(length, 9 | 81) && profile.words != 2))
        }
        [b'%', ..] | [b'/', b'/', ..] | [b'/', b'*', .., b'*', b'/'] | [b';', b';', b' ', ..] => true,
        [b'-', b'-', b' ', rest @ ..] => {
            profile.has(BRACKET) || rest.windows(3).any(|part| part.iter().all(u8::is_ascii_lowercase))
        }
        _ => false,
    }
}

/// Parts of the links that hold a puzzle.
const LINK_SIGNS: [&str; 3] = ["sudokupad.app/sc", "sudokumaker.app/?", "Sudoku-Solver/?"];

/// Whether it may have a link, packed data or an id of Solo that holds a puzzle, or rules, boxes or symbols after one.
fn has_code(text: &[u8], profile: &Profile) -> bool {
    let is_solo = |word: &[u8]| match word {
        [b'2'..=b'9', b'x', b'2'..=b'9', ..]
        | [b'4'..=b'9', b'j', ..]
        | [b'1' | b'2', b'0'..=b'9', b'j' | b'x', ..]
        | [b'2', b'x', b'1', ..] => word.iter().position(|byte| b":#%".contains(byte)).is_some_and(|mark| {
            word.len() > mark + 1 && !word.iter().any(u8::is_ascii_uppercase) || word.contains(&b'%')
        }),
        _ => false,
    };
    let has_solo =
        || text.split(|byte| b" \t\"'`(#".contains(byte)).chain(text.split(|&byte| byte == b' ')).any(is_solo);
    let has_rules = || {
        let marker = statement::marker(text).or_else(|| Some(StatedLayout::find(text)?.columns));
        let before = marker.map_or(&[][..], |marker| &text[..marker.start]);
        characters::count(before, CELL) >= FEWEST_CELLS - 1 || spaced_words(before).any(is_whole_puzzle)
    };
    let is_long = usize::from(profile.symbols) > 36;
    profile.has(DRAWING | HASH) && (has_solo() || has_rules())
        || is_long
            && (programs::has_packed_data(text)
                || text.contains(&b'/') && LINK_SIGNS.iter().any(|sign| contains(text, sign)))
        || profile.has(characters::DOT) && (contains(text, "/scf") || programs::iss_within(text).is_some())
}

/// Whether a word among others may be a 4x4 puzzle.
fn has_small_puzzle(text: &[u8], profile: &Profile) -> bool {
    let is_small = |word: &[u8]| {
        word.len().abs_diff(FEWEST_CELLS) <= 1
            && tokens::is_within(word, 4)
            && word.iter().any(|&byte| !is(byte, DASH | HASH))
    };
    usize::from(profile.symbols) >= FEWEST_CELLS && profile.words > 1 && puzzle_words(text).any(is_small)
}

/// Gives a line its kind, style and width, by its text and profile.
fn judge_as_row(line: &mut Line, text: &[u8], symbols: Option<Symbols>) {
    let profile = &line.profile;
    (line.style, line.width) = CellSpacing::of(text, profile);
    line.kind = if !profile.has(NUMERAL | LETTER) {
        kind_of_marks(text, line)
    } else if profile.has(DRAWING | DASH) && is_border_with_digits(text.trim_ascii(), profile) {
        LineKind::Border
    } else if profile.has_only(SPACING | CELL) {
        kind_of_numbers(text, line)
    } else {
        kind_of_lettered(text, line, symbols)
    };
}

/// For a line with neither digits nor letters.
fn kind_of_marks(text: &[u8], line: &Line) -> LineKind {
    let profile = &line.profile;
    // Among dots, an X is a symbol of the grid.
    let marks = Some(profile.classes & BLANK).filter(|&marks| marks != DOT | characters::CROSS).unwrap_or(DOT);
    let is_drawn = profile.has(DRAWING) && (marks != DOT || text.contains(&b'='));
    match marks {
        0 if profile.has_only(SPACE) && text.len() == 9 => LineKind::Marks(SPACE),
        0 if profile.has_only(SPACE | TAB) && profile.delimiters < 3 => LineKind::Empty,
        0 if text.contains(&FOREIGN) => LineKind::Title,
        _ if is_drawn || marks.count_ones() > 1 || profile.has(QUOTE | OTHER | BRACKET) => LineKind::Border,
        0 if profile.delimiters >= 3 || profile.bars >= 2 => LineKind::Row,
        _ if line.width < 4 => LineKind::Border,
        // The rule of a Markdown table has several dashes for each cell.
        DASH if line.style == CellSpacing::Bars && profile.symbols > profile.words => LineKind::Border,
        DASH | HASH => LineKind::Marks(marks),
        _ => kind_by_width(text, line),
    }
}

/// A wall with the sums of cages in it, or a border with one stray character.
fn is_border_with_digits(text: &[u8], profile: &Profile) -> bool {
    let (drawn, strays) = (characters::count(text, DRAWING | DASH), characters::count(text, NUMERAL | LETTER));
    let has_corners = matches!(
        text,
        [b'+' | b'=', .., b'+' | b'='] | [b'*', b'-', .., b'-', b'*'] | [b'.' | b'\'', b'-', .., b'-', b'.' | b'\'']
    );
    let is_ornament = text.contains(&b'=') || drawn > Shape::MAX_SIZE && profile.symbols < 64;
    drawn >= 7
        && (has_corners && drawn > strays && !profile.has(LETTER)
            || strays == 1 && (has_corners || is_ornament && !profile.has(SPACE)))
}

/// For a line of digits, blanks and spacing.
fn kind_of_numbers(text: &[u8], line: &Line) -> LineKind {
    let (profile, trimmed, symbols) = (&line.profile, text.trim_ascii(), usize::from(line.profile.symbols));
    let has_run = || symbols >= 26 && puzzle_words(text).any(tokens::is_cell_run) && !is_sukaku_row(text);
    if profile.words == 1 && profile.has(DELIMITER) && is_date(characters::trim(trimmed, b",;\t")) {
        LineKind::Title
    } else if matches!(line.style, CellSpacing::Fields(_) | CellSpacing::Bars) && symbols < FEWEST_CELLS {
        kind_by_width(text, line)
    } else if is_triple(text, profile) {
        LineKind::Triple
    } else if has_run() || has_spaces_for_blanks(text, profile) {
        LineKind::Puzzle
    } else if has_small_puzzle(text, profile) {
        LineKind::PuzzleOrRow
    } else if profile.has(BAR) {
        kind_by_width(text, line)
    } else if is_date(trimmed) || is_size_or_ornament(trimmed, line) {
        LineKind::Title
    } else if line.width < 4 || may_be_serial_number(trimmed, line) {
        LineKind::TitleOrRow
    } else {
        kind_by_width(text, line)
    }
}

fn is_triple(text: &[u8], profile: &Profile) -> bool {
    let is_small_number = |word: &[u8]| matches!(word, [b'0'..=b'9'] | [b'1' | b'2', b'0'..=b'9']);
    profile.words == 3 && !profile.has(BAR) && spaced_words(text).all(is_small_number)
}

/// Such as `1000.` or `20240315`.
fn may_be_serial_number(text: &[u8], line: &Line) -> bool {
    match line.width {
        ..=6 => is_number(text.strip_suffix(b".").or(text.strip_suffix(b":")).unwrap_or(text)),
        9 | 15.. => false,
        _ => is_number(text) && text[0] != b'0',
    }
}

/// For a line that is surely meant as cells.
fn kind_by_width(text: &[u8], line: &Line) -> LineKind {
    if line.width < FEWEST_CELLS - 1 {
        return LineKind::Row;
    } else if is_sukaku_row(text) {
        return LineKind::SukakuRow;
    }
    let mut codes = Vec::new();
    line.style.push_codes(text, &line.profile, &mut codes);
    let size = (codes.len() + codes.len().isqrt()).isqrt();
    let (is_near_square, written) =
        (codes.len().abs_diff(size * size) <= 1, codes.iter().filter(|&&code| code != EMPTY).count());
    let is_of_sheet =
        matches!(line.style, CellSpacing::Fields(_)) && (written < size || codes.len() > WIDEST_ROW && written <= 9);
    match codes.len() {
        _ if is_of_sheet => LineKind::Row,
        count if count > WIDEST_ROW => LineKind::Puzzle,
        _ if is_near_square
            && tokens::is_within(&codes, size)
            && !line.profile.has(BAR)
            && (size != 5 || line.profile.words == 1) =>
        {
            LineKind::PuzzleOrRow
        }
        _ => LineKind::Row,
    }
}

/// Nine cells, each with a character for each digit, and some digit in each; or with all its digits in every cell.
fn is_sukaku_row(text: &[u8]) -> bool {
    let marks: Vec<u8> = text.iter().copied().filter(|&byte| !is(byte, SPACE | BAR)).take(82).collect();
    let is_in_place =
        |(index, &mark): (usize, &u8)| mark == b'1' + (index % 9) as u8 || is(mark, BLANK) || mark == b'0';
    marks.len() == 81
        && marks.iter().enumerate().all(is_in_place)
        && marks.chunks(9).all(|cell| cell.iter().any(|&mark| is(mark, DIGIT)))
}

/// Whether it is a line of about 81 columns in which spaces are the blanks, and no row of pencil marks.
fn has_spaces_for_blanks(text: &[u8], profile: &Profile) -> bool {
    let is_row_of_marks = || (8..=11).contains(&profile.words) && spaced_words(text).all(tokens::may_be_marks);
    (60..90).contains(&text.len())
        && profile.has_only(DIGIT | SPACE)
        && profile.symbols > 9
        && (text.len() == 81 && usize::from(profile.words) != Shape::MAX_SIZE
            || spaced_words(text).any(|word| word.len() > 2) && !spaced_words(text).all(tokens::may_be_marks))
        && !is_row_of_marks()
}

/// Such as `2024-03-04` or `1.10.2024`. One of nine characters with no 0 and no digit twice is more likely a row.
fn is_date(text: &[u8]) -> bool {
    if text.iter().take(8).filter(|byte| matches!(byte, b'-'..=b'/')).count() != 2 {
        return false;
    }
    let word = text.split(|character| b" ,;\tT".contains(character)).next().unwrap_or_default();
    let mut parts = word.split(|character| b"-./".contains(character));
    let is_year = |part: &[u8]| matches!(part, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    let [Some(first), Some(middle), Some(last)] = [(); 3].map(|()| parts.next().filter(|part| is_number(part))) else {
        return false;
    };
    let is_repeated = |index: usize| word[index].is_ascii_digit() && word[..index].contains(&word[index]);
    (is_year(first) && last.len() <= 2 || first.len() <= 2 && is_year(last))
        && middle.len() <= 2
        && parts.next().is_none()
        && (word.len() != 9 || word.contains(&b'0') || (0..word.len()).any(is_repeated))
}

/// A size, or a number between ornaments, as in `--- 12 ---`.
fn is_size_or_ornament(text: &[u8], line: &Line) -> bool {
    let is_ornament = line.profile.words == 3
        && line.width != 9
        && matches!(text, [b'-' | b'*', b'-' | b'*', .., b'-' | b'*', b'-' | b'*'])
        && is_number(characters::trim(text, b"-* "));
    is_ornament || line.profile.has(characters::CROSS) && is_size(text)
}

/// Such as `16x16`, or the `800x600:24` of a photograph.
fn is_size(text: &[u8]) -> bool {
    let mut sides = text.split(|byte| b"xX".contains(byte)).map(<[u8]>::trim_ascii);
    let [Some(height), Some(width), None] = [sides.next(), sides.next(), sides.next()] else { return false };
    is_number(height) && if height.len() <= 2 { height == width } else { width.contains(&b':') }
}

/// What the words of a line are made of.
#[derive(Default)]
struct WordCounts {
    /// Digits and blanks.
    cells: usize,
    letters: SmallVec<[u8; 32]>,
    strays: usize,
}

impl WordCounts {
    fn of(text: &[u8]) -> Self {
        let mut tally = Self::default();
        for word in spaced_words(text) {
            let code = [tokens::code(word)];
            let entry = word.strip_prefix(b"u").filter(|digit| is_number(digit));
            for &character in if code != [TEXT] { &code } else { entry.unwrap_or(word) } {
                match character {
                    _ if is(character, LETTER) => tally.letters.push(character),
                    _ if is(character, CELL) || character > tokens::NUMBER => tally.cells += 1,
                    _ => tally.strays += 1,
                }
            }
        }
        tally
    }
}

/// Letters make a row if they are few among digits, or could all be symbols of a grid that wide.
fn kind_of_lettered(text: &[u8], line: &Line, symbols: Option<Symbols>) -> LineKind {
    if let CellSpacing::Fields(_) = line.style {
        return kind_in_sheet(text, line);
    } else if is_size(text) {
        return LineKind::Title;
    }
    let (WordCounts { cells, letters, strays }, profile) = (WordCounts::of(text), &line.profile);
    let is_named =
        |letter: u8| symbols.is_some_and(|named| named.as_bytes().iter().any(|own| own.eq_ignore_ascii_case(&letter)));
    let misfits =
        strays + letters.iter().filter(|&&letter| !is_named(letter) && tokens::least_size(letter) > line.width).count();
    let is_whole = symbols.map_or(line.width.isqrt(), |named| named.size()).pow(2) == line.width;
    let is_marks = profile.words >= 4 && spaced_words(text).filter(|word| !tokens::may_be_marks(word)).count() <= 1;
    let is_framed = profile.bars >= 3 && spaced_words(text).all(|word| word.len() <= 2 || is_marks);
    let is_mostly_cells = cells >= 5 && cells > 2 * (letters.len() + strays) && !starts_with_word(text);
    let lower = letters.iter().filter(|letter| letter.is_ascii_lowercase()).count();
    let repeats = (0..letters.len().min(32)).filter(|&index| letters[..index].contains(&letters[index])).count();
    let is_mixed_case = lower > 1 && letters.len() - lower > 1;
    // The surest signs come first. A row has each symbol once, so a line with repeats is a title or a whole puzzle.
    if is_whole && misfits == 0 && symbols.is_some() {
        LineKind::Puzzle
    } else if is_framed || is_mostly_cells || has_odd_blanks(text, line) {
        kind_by_width(text, line)
    } else if line.width < 4 || misfits > 1 || is_mixed_case {
        LineKind::Title
    } else if is_marks && (lower == 0 || profile.has(NUMERAL) || misfits == 0 && profile.words >= 6) {
        LineKind::Row
    } else if repeats > 2 && !(is_whole && tokens::is_within(&letters, line.width.isqrt())) {
        LineKind::Title
    } else if characters::count(text, DOT | DASH) >= 2 || is_whole && repeats > 2 {
        kind_by_width(text, line)
    } else {
        LineKind::TitleOrRow
    }
}

fn starts_with_word(text: &[u8]) -> bool {
    let [first, second, ..] = *text.trim_ascii_start() else { return false };
    !is(first, CELL | SPACING) && (is(second, LETTER) || second == FOREIGN)
}

/// Whether it is nine cells with one stray sign, such as `o`, for every blank.
fn has_odd_blanks(text: &[u8], line: &Line) -> bool {
    let others = || text.iter().filter(|byte| !byte.is_ascii_digit());
    line.width == 9
        && line.profile.words == 1
        && (3..=7).contains(&others().count())
        && others().min() == others().max()
}

/// For a line of fields, some of which have letters or other signs.
fn kind_in_sheet(text: &[u8], line: &Line) -> LineKind {
    let mut codes = Vec::new();
    line.style.push_codes(text, &line.profile, &mut codes);
    let texts = codes.iter().filter(|&&code| code == TEXT).count();
    let is_totals = spaced_words(text).next().is_some_and(|first| is_one_of(first, TOTALS));
    let is_worded = tokens::is_title_row(&codes) || texts > 0 && codes.len() <= 2 * texts + 2;
    let are_marks = |cell: Range<usize>| tokens::may_be_marks(characters::unquote(&text[cell]));
    let is_marks = || line.profile.has(NUMERAL) && line.style.cells(text).all(are_marks);
    if is_totals || is_worded && !is_marks() { LineKind::Title } else { kind_by_width(text, line) }
}
