//! The forms of plain text whose first line announces them, and where each ends.

use super::frames::{Form, Line, LineKind};
use super::scanner::{InputState, Scanner, Wait};
use crate::read::decode::apps::TEXT_FORMS;
use crate::read::limits;
use crate::read::names::{COLUMN_KEYS, ROW_KEYS, VALUE_KEYS, is_one_of};
use crate::read::syntax::characters::{self, BLANK, BRACKET, DRAWING, LETTER, NUMERAL, OTHER, Profile, QUOTE};
use crate::read::syntax::code::{self, Ending, Lexer, Token};
use crate::read::syntax::programs::{self, SdkSection};
use crate::read::syntax::tokens::FEWEST_CELLS;

/// Moves past the form that `line` starts, if it is this one. The scanner comes at the line after it.
type Opening = fn(&mut Scanner<'_>, &Line, &[u8]) -> Result<Option<Form>, Wait>;

/// The first to take a line has it.
const OPENINGS: &[Opening] = &[sdk, latex, html_table, coordinates];

pub fn open(scanner: &mut Scanner<'_>, line: &Line) -> Result<Option<Form>, Wait> {
    let (after, raw) = (scanner.place, scanner.text[line.raw.clone()].trim_ascii());
    if line.profile.has(LETTER)
        && let Some(form) = listed(scanner, raw)?
    {
        return Ok(Some(form));
    }
    let has_signs = line.profile.has(LETTER) && line.profile.has(BRACKET | DRAWING | OTHER | characters::DOT);
    if !has_signs && !line.is_literal {
        return Ok(None);
    }
    for opening in OPENINGS {
        match opening(scanner, line, raw)? {
            Some(form) => return Ok(Some(form)),
            None => scanner.place = after,
        }
    }
    Ok(None)
}

/// `[Puzzle]` with other sections under it. Alone, it is only a title.
fn sdk(scanner: &mut Scanner<'_>, _: &Line, raw: &[u8]) -> Result<Option<Form>, Wait> {
    if programs::section(raw) != Some(SdkSection::Puzzle) {
        return Ok(None);
    }
    let (mut size, mut end) = (None, None);
    // The rows of the section that is under way, and the lines since its last.
    let (mut rows, mut strays) = (0, 0);
    while strays < 4 && rows < 100 {
        let Some(line) =
            (if size.is_some_and(|size| rows < size) { scanner.next_line()? } else { scanner.further_line()? })
        else {
            break;
        };
        match (programs::section(&scanner.text[line.raw.clone()]), line.kind) {
            (Some(SdkSection::Puzzle), _) | (None, LineKind::Comment) if size.is_some() || rows > 0 => break,
            (Some(_), _) => (size, rows, strays, end) = (size.or(Some(rows)), 0, 0, Some(scanner.place)),
            (None, LineKind::Border) => {}
            (None, LineKind::Empty | LineKind::Title | LineKind::Comment) => strays += 1,
            (None, _) => {
                (rows, strays) = (rows + 1, 0);
                end = end.map(|end| {
                    if size.is_some_and(|size| rows <= size.max(9)) && !(line.kind == LineKind::Puzzle && rows > 1) {
                        scanner.place
                    } else {
                        end
                    }
                });
            }
        }
    }
    Ok(end.map(|end| {
        scanner.place = end;
        Form::Sdk
    }))
}

/// Moves past the lines of the first of [`TEXT_FORMS`] that this line starts.
fn listed(scanner: &mut Scanner<'_>, raw: &[u8]) -> Result<Option<Form>, Wait> {
    let Some(index) = TEXT_FORMS.iter().position(|form| (form.starts)(raw)) else { return Ok(None) };
    let mut end = scanner.place;
    while let Some(line) = scanner.further_line()? {
        match line.kind {
            _ if (TEXT_FORMS[index].goes_on)(scanner.text[line.raw].trim_ascii()) => end = scanner.place,
            LineKind::Comment | LineKind::Empty => {}
            _ => break,
        }
    }
    scanner.place = end;
    Ok(Some(Form::Listed(index as u32)))
}

/// Moves past the line with `closer`, which may be `line` itself. False if there is none within the limit.
fn pass_closer(scanner: &mut Scanner<'_>, line: &Line, closer: &[u8]) -> Result<bool, Wait> {
    let text = &scanner.text[line.raw.start..scanner.text.len().min(line.raw.start + limits::LINE)];
    let Some(length) = memchr::memmem::find(text, closer) else {
        return if text.len() < limits::LINE {
            scanner.wait_unless(InputState::Ended).map(|()| false)
        } else {
            Ok(false)
        };
    };
    if line.raw.start + length >= scanner.place.offset {
        scanner.move_to(line.raw.start + length);
        scanner.next_span()?;
    }
    Ok(true)
}

/// A table that is never closed is the rest of the input's trouble: its rows are read as plain text.
fn latex(scanner: &mut Scanner<'_>, line: &Line, raw: &[u8]) -> Result<Option<Form>, Wait> {
    let Some((_, name, _)) = line.profile.has(OTHER).then(|| programs::latex_table(raw)).flatten() else {
        return Ok(None);
    };
    Ok(pass_closer(scanner, line, &[b"\\end{", name, b"}"].concat())?.then_some(Form::Latex))
}

/// A table within Markdown.
fn html_table(scanner: &mut Scanner<'_>, line: &Line, raw: &[u8]) -> Result<Option<Form>, Wait> {
    Ok((raw.starts_with(b"<table") && pass_closer(scanner, line, b"</table>")?).then_some(Form::Html))
}

/// Three lists, on a line each, that are named for the rows, the columns and the values of the givens.
fn coordinates(scanner: &mut Scanner<'_>, _: &Line, raw: &[u8]) -> Result<Option<Form>, Wait> {
    let is_named = |raw: &[u8], names: &[&str]| {
        let name = raw.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
        (is_one_of(name, names) || names == VALUE_KEYS && is_one_of(name, &["values", "vals", "k"]))
            && characters::count(raw, characters::COMMA) >= 3
    };
    let mut is_next_named =
        |names: &[&str]| Ok(scanner.next_raw()?.is_some_and(|next| is_named(next.trim_ascii(), names)));
    Ok((is_named(raw, ROW_KEYS) && is_next_named(COLUMN_KEYS)? && is_next_named(VALUE_KEYS)?)
        .then_some(Form::Coordinates))
}

/// What was found on a line of source code.
pub enum CodeLiteral {
    /// It has enough cells for a grid, and the scanner is past its last line.
    Whole,
    /// One is never closed, and so many more lines have been searched for its end.
    Unclosed(u64),
    None,
}

/// Looks for a list or string on `line` that may hold a grid. The scanner comes at the line after it.
pub fn literal(scanner: &mut Scanner<'_>, line: &Line) -> Result<CodeLiteral, Wait> {
    let profile = if line.edited.is_some() { Profile::of(&scanner.text[line.raw.clone()]) } else { line.profile };
    if !profile.has(BRACKET | QUOTE) {
        return Ok(CodeLiteral::None);
    }
    // Only whole lines are looked at, so that no token is cut off.
    let window = &scanner.text[..scanner.text.len().min(line.raw.start + limits::LINE)];
    let is_final = scanner.end == InputState::Ended || window.len() < scanner.text.len();
    let whole_lines = || memchr::memrchr2(b'\n', b'\r', window).map_or(0, |end| end + 1);
    let text = if scanner.end == InputState::Ended { window } else { &window[..whole_lines()] };
    let mut lexer = Lexer::new(text, line.raw.start);
    while lexer.at < line.raw.end {
        let mut ahead = lexer.clone();
        let is_data = match ahead.next() {
            None | Some(Token::LineEnd) => break,
            // A puzzle that stands bare on the line is no part of a literal, and outranks any.
            Some(Token::Word(word)) if word.len() > 64 && line.kind == LineKind::Puzzle => break,
            Some(Token::Opener(_)) if !is_final && ahead.clone().next_written().is_none() => return Err(Wait),
            Some(Token::Opener(_)) => code::opens_data(ahead.clone()),
            Some(Token::String(text)) => {
                let may_go_on = text.len() < 81 && (line.is_literal || text.len() > FEWEST_CELLS);
                let is_last = || ahead.clone().all(|token| matches!(token, Token::LineEnd | Token::Sign(b'+')));
                if may_go_on && !is_final && is_last() {
                    scanner.wait_unless(InputState::Stalled)?;
                }
                let has_cells = code::is_string_of_cells(text) && characters::count(text, NUMERAL | BLANK) > 0;
                has_cells && (may_go_on || text.contains(&b'\\') || text.contains(&b' '))
            }
            Some(_) => false,
        };
        if !is_data {
            lexer = ahead;
            continue;
        }
        let restated = code::restate(&mut lexer);
        // Three lists of three are the boxes of one row.
        let is_flat = lexer.at <= line.raw.end && (!restated.json.starts_with(b"[[") || restated.cells < FEWEST_CELLS);
        let is_row =
            is_flat && line.kind.may_be_row() && (line.is_literal || profile.bars > 0 || restated.cells <= line.width);
        match restated.ending {
            Ending::Unfinished if !is_final => return Err(Wait),
            Ending::Closed if restated.cells >= FEWEST_CELLS - 4 && !is_row => {
                if lexer.at > scanner.place.offset {
                    scanner.move_to(lexer.at);
                    scanner.next_span()?;
                }
                return Ok(CodeLiteral::Whole);
            }
            Ending::Closed => {}
            _ => return Ok(CodeLiteral::Unclosed(characters::count_line_ends(&text[line.raw.start..lexer.at]))),
        }
    }
    Ok(CodeLiteral::None)
}

/// The columns from one cell to the next in a grid with walls.
pub const PITCH: usize = 4;

/// A grid with a line of walls between any two rows, under the border `top`, unless each cell has the same walls
/// and no rules stand above it. Adds its lines to the scanner's.
pub fn walls(scanner: &mut Scanner<'_>, top: &Line, has_rules: bool) -> Result<bool, Wait> {
    let length = scanner.text_of(top).trim_ascii().len();
    let size = length / PITCH;
    if length % PITCH != 1 || !(4..=25).contains(&size) {
        return Ok(false);
    }
    let (after, first) = (scanner.place, scanner.frames.lines.len());
    scanner.frames.lines.push(top.clone());
    let (mut is_regular, mut first_walls) = (true, None);
    let (mut is_whole, mut has_openings) = (false, false);
    while let Some(line) = scanner.further_line()? {
        let (raw, index) = (&scanner.text[line.raw.clone()], scanner.frames.lines.len() - first);
        let text = characters::Folded::new(raw).text;
        let text = text.trim_ascii();
        let is_border = |byte: &u8| {
            b" |#:+=-~".contains(byte) || byte.is_ascii_digit() && text.iter().any(|mark| b"+=".contains(mark))
        };
        if text.is_empty() && index > 1 {
            continue;
        } else if text.len() != length || (index % 2 == 0) != text.iter().all(is_border) && index % 2 == 0 {
            break;
        } else if index % 2 == 1 {
            let walls: Vec<&[u8]> =
                (0..=size).map(|wall| characters::written(raw.trim_ascii(), wall * PITCH..wall * PITCH + 1)).collect();
            if walls.iter().any(|wall| wall.iter().any(|byte| byte.is_ascii_alphanumeric() || *byte == b'.')) {
                break;
            }
            has_openings |= walls.contains(&&b" "[..]) && walls[0] != b" ";
            is_regular &= *first_walls.get_or_insert_with(|| walls.clone()) == walls;
        }
        scanner.frames.lines.push(line);
        if index == 2 * size {
            is_whole = true;
            break;
        }
    }
    let is_taken = is_whole && (has_rules || !is_regular || has_openings);
    if !is_taken {
        scanner.place = after;
        scanner.frames.lines.truncate(first);
    }
    Ok(is_taken)
}
