//! What a line is where only the lines around it can tell.

use super::block;
use super::frames::{Form, Line, LineKind};
use super::scanner::{Scanner, Wait};
use crate::read::syntax::characters::{self, BLANK, DELIMITER, LETTER, NUMERAL, ZERO, contains, spaced_words};
use crate::read::syntax::programs;
use crate::read::syntax::tokens::{self, CellSpacing, FEWEST_CELLS};

/// A 4x4 puzzle has no fewer givens.
const FEWEST_TRIPLES: usize = 4;

const FEWEST_ROWS: usize = 4;

/// More moves than a game has, and more givens than a grid.
const MOST_LINES_IN_A_LIST: usize = 10_000;

/// What the frame before was.
#[derive(Clone, Copy)]
pub struct Previous {
    pub is_line: bool,
    pub is_rows: bool,
    pub is_json: bool,
    pub is_json_line: bool,
    pub has_title: bool,
    pub has_rules: bool,
    /// What followed its leading number, if it had one.
    after_id: Option<u8>,
    is_link: bool,
    pub length: usize,
}

impl Previous {
    pub fn of(form: Form, text: &[u8], is_one_line: bool, has_title: bool, has_rules: bool) -> Self {
        let (is_line, is_json) = (form == Form::Line, form == Form::Json);
        let (after_id, is_link) = (after_id(text).filter(|_| is_line), is_line && text.starts_with(b"http"));
        Self {
            is_line,
            is_rows: matches!(form, Form::Rows(_) | Form::Grid),
            is_json,
            is_json_line: is_json && is_one_line,
            has_title,
            has_rules,
            after_id,
            is_link,
            length: text.len(),
        }
    }

    /// Whether a line is like cells, and about as long as this one.
    fn is_as_long_as(self, line: &Line, text: &[u8]) -> bool {
        let is_word = line.profile.words == 1 && line.profile.has(BLANK);
        line.raw.len().abs_diff(self.length) <= 1
            && (is_word || self.length > 64 && characters::count(text, LETTER) <= 2)
    }
}

/// The character after a number of up to twelve digits at the start of a line, if it may part an id from a puzzle.
fn after_id(text: &[u8]) -> Option<u8> {
    let digits = text.iter().take(13).position(|byte| !byte.is_ascii_digit()).filter(|_| text.len() != 81)?;
    Some(text[digits]).filter(|mark| digits > 0 && b" ,;\t:".contains(mark))
}

/// Whether a line that was taken for a puzzle must be a record, even if it turns out to hold none.
pub fn is_required(text: &[u8], line: &Line, previous: Option<Previous>) -> bool {
    let is_like_previous = |previous: Previous| {
        previous.is_line
            && (after_id(text).is_some() || !line.profile.has(LETTER) || previous.is_as_long_as(line, text))
    };
    is_puzzle_link(text)
        || after_id(text).is_some_and(|mark| mark != b' ' && line.profile.words <= 3)
        || previous.is_some_and(is_like_previous)
}

/// A link to a puzzle site, alone on its line.
fn is_puzzle_link(text: &[u8]) -> bool {
    let is_link = |link: &[u8]| {
        [&b"http"[..], b"www.", b"sudokupad.app/", b"f-puzzles.com/"].iter().any(|start| link.starts_with(start))
            && !link.contains(&b' ')
    };
    is_link(text.trim_ascii())
        && ["sudoku", "puzzle", "crackingthecryptic"].iter().any(|site| contains(&text.to_ascii_lowercase(), site))
}

/// The kind of a line that starts a frame or belongs to its lead. `previous` is the frame before, unless a title or
/// rules have come since.
pub fn settle(
    scanner: &mut Scanner<'_>,
    line: &Line,
    previous: Option<Previous>,
    touches_previous: bool,
    has_rules: bool,
) -> Result<LineKind, Wait> {
    let follows_line = previous.is_some_and(|previous| previous.is_line);
    Ok(match line.kind {
        LineKind::Marks(mark) if !block::is_first_row_of_blanks(scanner, line, has_rules)? => {
            if mark == characters::SPACE { LineKind::Empty } else { LineKind::Border }
        }
        LineKind::PuzzleOrRow
            if !has_rules && previous.is_some_and(|previous| previous.is_line && touches_previous) =>
        {
            LineKind::Puzzle
        }
        LineKind::PuzzleOrRow if !has_wide_row_below(scanner, line, has_rules)? => LineKind::Puzzle,
        LineKind::SukakuRow if follows_line || !has_marks_below(scanner, line)? => LineKind::Puzzle,
        LineKind::Triple if has_triples_below(scanner)? => LineKind::Triple,
        LineKind::Title | LineKind::TitleOrRow | LineKind::Triple | LineKind::Row
            if lacks_its_puzzle(scanner, line, previous.filter(|_| touches_previous))? =>
        {
            LineKind::Puzzle
        }
        LineKind::TitleOrRow | LineKind::Triple if starts_grid(scanner, line)? => LineKind::TitleOrRow,
        LineKind::TitleOrRow | LineKind::Triple => LineKind::Title,
        kind => kind,
    })
}

/// A row of Sukaku is also a sparse puzzle, unless another row follows that is no copy of it.
fn has_marks_below(scanner: &mut Scanner<'_>, line: &Line) -> Result<bool, Wait> {
    next_is(scanner, |scanner, next| {
        let is_copy = scanner.text_of(next) == scanner.text_of(line) && line.profile.has(BLANK | ZERO);
        next.kind == LineKind::Border || next.kind.may_be_row() && !is_copy
    })
}

fn next_is(scanner: &mut Scanner<'_>, is_wanted: impl FnOnce(&Scanner<'_>, &Line) -> bool) -> Result<bool, Wait> {
    scanner.peek(|scanner| Ok(scanner.further_line()?.is_some_and(|next| is_wanted(scanner, &next))))
}

/// Whether a line with no puzzle stands in the place of one, among lines like it.
fn lacks_its_puzzle(scanner: &mut Scanner<'_>, line: &Line, previous: Option<Previous>) -> Result<bool, Wait> {
    let text = scanner.text_of(line);
    let (own_id, previous) = (after_id(text), previous.filter(|previous| previous.is_line));
    let is_one_of_list = previous.is_some_and(|previous| !previous.has_title);
    if (line.kind == LineKind::Title || line.raw.len() > 64)
        && previous.is_some_and(|previous| previous.is_as_long_as(line, text))
    {
        return Ok(true);
    } else if line.kind == LineKind::Title && line.profile.has(characters::OTHER) && is_puzzle_link(text) {
        // Above a grid, a link is its source.
        let is_source = |_: &Scanner<'_>, next: &Line| {
            next.kind != LineKind::Empty && (next.kind != LineKind::Puzzle || !next.profile.has(LETTER))
        };
        return Ok(previous.is_some_and(|previous| previous.is_link)
            || !next_is(scanner, is_source)? && programs::is_link_to_puzzle(&scanner.text[line.raw.clone()]));
    } else if own_id.is_some() && line.kind != LineKind::Row && line.profile.words <= 6 {
        let is_like_it = |scanner: &Scanner<'_>, next: &Line| {
            next.kind == LineKind::Puzzle
                && after_id(scanner.text_of(next)) == own_id
                && next.profile.delimiters == line.profile.delimiters
        };
        return Ok(previous.is_some_and(|previous| previous.after_id == own_id)
            || own_id != Some(b' ') && next_is(scanner, is_like_it)?);
    }
    let is_short = line.kind == LineKind::TitleOrRow || line.kind == LineKind::Row && line.profile.words == 1;
    let is_remnant = is_short && !line.profile.has(LETTER) && (line.profile.has(BLANK) || line.width > 9);
    Ok(is_one_of_list && is_remnant && !has_rows_below(scanner, line)?)
}

/// Rows that are too few for a grid, with a puzzle's line under them, are lines that were cut short.
fn has_rows_below(scanner: &mut Scanner<'_>, line: &Line) -> Result<bool, Wait> {
    scanner.peek(|scanner| {
        for rows in 0..FEWEST_ROWS - 1 {
            match scanner.further_line()?.map(|below| (below.kind, below.width)) {
                Some((LineKind::Border, _)) => break,
                Some((LineKind::Puzzle, _)) => return Ok(false),
                Some((LineKind::PuzzleOrRow, width)) => return Ok(rows > 0 && width == line.width),
                Some((kind, _)) if kind.may_be_row() => {}
                _ => return Ok(rows > 0),
            }
        }
        Ok(true)
    })
}

/// Sixteen cells may be a 4x4 puzzle or a row of a 16x16 one, which has others like it below.
fn has_wide_row_below(scanner: &mut Scanner<'_>, line: &Line, has_rules: bool) -> Result<bool, Wait> {
    let size = (line.width + line.width.isqrt()).isqrt();
    if scanner.layout.hints.named_size() == Some(size) || line.width > 27 && line.style == CellSpacing::Characters {
        return Ok(false);
    }
    scanner.peek(|scanner| {
        for _ in 0..FEWEST_CELLS {
            match scanner.further_line()? {
                Some(below) if below.width.abs_diff(line.width) > 1 && below.kind != LineKind::Border => break,
                Some(below) if matches!(below.kind, LineKind::Row | LineKind::TitleOrRow) => return Ok(true),
                // Rules hold for one puzzle, so under them such lines are one grid, however few its givens.
                Some(below) if below.kind == LineKind::PuzzleOrRow && has_rules && below.width == line.width => {
                    if scanner.further_line()?.is_some_and(|third| third.width == line.width) {
                        return Ok(true);
                    }
                }
                Some(below) if matches!(below.kind, LineKind::PuzzleOrRow | LineKind::Border | LineKind::Marks(_)) => {}
                _ => break,
            }
        }
        Ok(false)
    })
}

/// Whether a line that may be a title is the first row of a grid, by the rows under it.
fn starts_grid(scanner: &mut Scanner<'_>, line: &Line) -> Result<bool, Wait> {
    scanner.peek(|scanner| {
        let (mut alike, mut short) = (0, 0);
        for _ in 0..FEWEST_CELLS {
            let Some(below) = scanner.next_line()? else { break };
            let has_blanks = below.profile.has(BLANK | ZERO);
            match below.kind {
                LineKind::Empty | LineKind::Border if alike + short > 0 || line.width >= 4 => continue,
                LineKind::Marks(_) => alike += usize::from(below.width == line.width),
                kind if !kind.may_be_row() => break,
                _ if below.width == line.width => alike += 1,
                // Where spaces or dropped fields are the blanks, any row may be short.
                _ if has_blanks || line.profile.has(BLANK | ZERO | LETTER) => break,
                _ if matches!(below.style, CellSpacing::Fields(_))
                    && !line.profile.has(DELIMITER)
                    && scanner.text_of(&below).ends_with(b",") =>
                {
                    break;
                }
                _ => short += 1,
            }
            if alike >= 2 && line.width >= 4 || alike + short >= 4 && short > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

fn has_triples_below(scanner: &mut Scanner<'_>) -> Result<bool, Wait> {
    scanner.peek(|scanner| {
        let mut count = 1;
        for _ in 0..FEWEST_TRIPLES {
            count += usize::from(scanner.next_line()?.is_some_and(|line| {
                line.kind == LineKind::Triple
                    && !scanner.text_of(&line).trim_ascii().windows(3).any(|part| part == b"   ")
            }));
        }
        Ok(count >= FEWEST_TRIPLES)
    })
}

/// Takes the lines of a list of triples, with any that is short enough to be one with a slip in it.
pub fn gather_triples(scanner: &mut Scanner<'_>, first: Line) -> Result<Form, Wait> {
    scanner.frames.lines.push(first);
    for _ in 0..MOST_LINES_IN_A_LIST {
        let before = scanner.place;
        match scanner.next_line()? {
            Some(line)
                if line.kind == LineKind::Triple
                    || line.kind != LineKind::Comment
                        && line.profile.has(NUMERAL)
                        && (2..=4).contains(&line.profile.words)
                        && line.profile.symbols <= 7
                        && spaced_words(scanner.text_of(&line)).all(|word| word.len() <= 3) =>
            {
                scanner.frames.lines.push(line);
            }
            _ => {
                scanner.place = before;
                break;
            }
        }
    }
    Ok(Form::Triples)
}

/// Takes what Simple Sudoku writes after a grid: the player's moves, or the same puzzle's pencil marks.
pub fn gather_progress(scanner: &mut Scanner<'_>) -> Result<bool, Wait> {
    let (after_grid, lines) = (scanner.place, scanner.frames.lines.len());
    let mut end = None;
    for _ in 0..MOST_LINES_IN_A_LIST {
        let Some(line) = scanner.further_line()? else { break };
        match line.kind {
            _ if programs::is_game_move(scanner.text_of(&line)) => {
                scanner.frames.lines.push(Line { kind: LineKind::Title, ..line });
                end = Some(scanner.place);
            }
            LineKind::Empty | LineKind::Border | LineKind::Marks(_) | LineKind::Comment
                if end.is_none() && line.number < after_grid.line + 6 => {}
            kind if kind.may_be_row()
                && end.is_none()
                && line.raw.len() > 26
                && (line.profile.words == 9 && spaced_words(scanner.text_of(&line)).all(tokens::may_be_marks)) =>
            {
                block::gather(scanner, line, false)?;
                return Ok(true);
            }
            _ => break,
        }
    }
    scanner.place = end.unwrap_or(after_grid);
    scanner.frames.lines.truncate(if end.is_some() { usize::MAX } else { lines });
    Ok(end.is_some())
}
