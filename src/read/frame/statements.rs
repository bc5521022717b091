//! Where the lines that state a rule above a grid end.

use super::frames::{Line, LineKind};
use super::scanner::{Scanner, Wait};
use crate::grid::Rule;
use crate::read::rules::statement::{self, Head};
use crate::read::rules::{is_evident_map, labels, spelling};
use crate::read::syntax::characters::{self, CELL, DRAWING, LETTER, NUMERAL};
use crate::read::syntax::tokens::FEWEST_CELLS;

/// Room for the largest map with a frame and empty lines, or for a rule or sums that go on and on.
const MOST_LINES_IN_A_STATEMENT: usize = 128;

/// What the statements above a grid have said so far.
#[derive(Clone, Copy, Default)]
pub struct StatedSoFar {
    pub has_rules: bool,
    /// Some rule names cells, so that it can be meant for one puzzle only.
    pub has_places: bool,
    /// Some are written for people.
    pub has_prose: bool,
    has_cage_map: bool,
}

/// If `line` states a rule, adds it to the scanner's lines with those that go on with it, and moves past them.
pub fn take(scanner: &mut Scanner<'_>, line: &Line, earlier: &mut StatedSoFar) -> Result<bool, Wait> {
    let folded = characters::Folded::new(&scanner.text[line.raw.clone()]);
    if !line.profile.has(LETTER) || !earlier.has_rules && !may_be_statement(&folded.text, line) {
        return Ok(false);
    }
    let has_cells =
        characters::spaced_words(&folded.text).any(|word| characters::count(word, CELL) >= FEWEST_CELLS - 1);
    let written = String::from_utf8_lossy(&folded.text);
    let own = statement::tidy(&written);
    let (place, first) = (scanner.place, scanner.frames.lines.len());
    scanner.frames.lines.push(Line { kind: LineKind::Statement, ..line.clone() });
    let head = statement::head(own);
    let is_taken = match head {
        _ if earlier.has_rules && statement::lacks_name(own) && !has_cells => true,
        _ if !own.starts_with(|first: char| first.is_ascii_alphabetic()) => false,
        Some((Head::List, rest)) if statement::is_prose(rest) => {
            scanner.frames.lines.truncate(first + usize::from(!has_cells));
            earlier.has_prose |= !has_cells;
            return Ok(!has_cells);
        }
        Some((Head::List, _)) => take_more(scanner, statement::is_more_cells).map(|_| true)?,
        Some((Head::Regions | Head::Cages, rest)) => take_map(scanner, labels(rest).len())?.is_some(),
        Some((Head::Sums, rest)) if rest.contains('=') || earlier.has_cage_map => {
            take_more(scanner, is_sums).map(|_| true)?
        }
        Some((Head::Sums, _)) => false,
        None if has_cells
            && (!own.contains(';') || line.kind == LineKind::Puzzle && !statement::is_rule_line(own, false)) =>
        {
            false
        }
        None => take_without_head(scanner, own, earlier.has_rules)?,
    };
    if is_taken {
        let has_places = scanner.frames.lines.len() > first + 1 || own.contains(|each: char| each.is_ascii_digit());
        earlier.has_rules = true;
        earlier.has_places |= has_places || matches!(head, Some((Head::Regions | Head::Cages, _)));
        earlier.has_cage_map |= own.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("cages"));
    } else {
        scanner.place = place;
        scanner.frames.lines.truncate(first);
    }
    Ok(is_taken)
}

/// Most titles are passed at a glance: a rule names a cell, or starts with its name and has digits only after a colon.
fn may_be_statement(text: &[u8], line: &Line) -> bool {
    let may_be_named = line.profile.has(DRAWING | characters::DASH) || !line.profile.has(NUMERAL);
    statement::has_place(text) || may_be_named && spelling::may_start_name(characters::trim(text, b" \t-*`\"'|[,;"))
}

/// A heading that lacks its colon is a title, unless rules or a map plainly follow.
fn take_without_head(scanner: &mut Scanner<'_>, own: &str, is_among_rules: bool) -> Result<bool, Wait> {
    let (first, after) = own.split_once([' ', '\t']).unwrap_or((own, ""));
    Ok(match statement::head_named(first) {
        Some(Head::List) if statement::is_rule_line(after, false) || after.parse::<Rule>().is_ok() => {
            take_more(scanner, statement::is_more_cells).map(|_| true)?
        }
        Some(Head::Regions | Head::Cages) if !statement::is_rule_line(own, is_among_rules) => {
            take_map(scanner, labels(after).len())?.is_some_and(|rows| is_evident_map(&format!("{after}{rows}")))
        }
        _ if statement::is_rule_line(own, is_among_rules) => {
            take_more(scanner, statement::is_more_cells).map(|_| true)?
        }
        _ => statement::is_name_alone(own) && take_more(scanner, statement::is_more_cells)? > 0,
    })
}

fn is_sums(text: &str) -> bool {
    text.split_once('=').is_some_and(|(cage, _)| (1..=3).contains(&cage.trim().len()) && cage != "+")
}

/// The next line as it stands, whatever it would be by itself.
fn next_text(scanner: &mut Scanner<'_>) -> Result<Option<(Line, String)>, Wait> {
    let line = scanner.next_line()?;
    Ok(line.map(|line| {
        let text = String::from_utf8_lossy(&characters::Folded::new(&scanner.text[line.raw.clone()]).text).into_owned();
        (line, text)
    }))
}

/// Takes the lines under a statement that go on with it. Returns how many.
fn take_more(scanner: &mut Scanner<'_>, goes_on: fn(&str) -> bool) -> Result<usize, Wait> {
    for count in 0..MOST_LINES_IN_A_STATEMENT {
        let before = scanner.place;
        match next_text(scanner)?.filter(|(_, text)| goes_on(statement::tidy(text))) {
            Some((line, _)) => scanner.frames.lines.push(Line { kind: LineKind::Continuation, ..line }),
            None => {
                scanner.place = before;
                return Ok(count);
            }
        }
    }
    Ok(MOST_LINES_IN_A_STATEMENT)
}

/// Takes the rows of a map, which has `own` labels on the line of its name. Returns their text, unless they are no map.
fn take_map(scanner: &mut Scanner<'_>, own: usize) -> Result<Option<String>, Wait> {
    let (mut text, mut band) = (String::new(), None);
    let mut widths = Vec::from_iter((own > 0).then_some(own));
    // After each row, and before the first: the place, and how many lines are taken.
    let mut ends = vec![(scanner.place, scanner.frames.lines.len()); widths.len() + 1];
    for _ in 0..MOST_LINES_IN_A_STATEMENT {
        if widths.len() >= height(&widths) {
            break;
        }
        let Some((line, written)) = next_text(scanner)? else { break };
        // A gap that parts no bands ends a map that lacks a row, which must not take its grid's first.
        if let (LineKind::Empty, Some(&width)) = (line.kind, widths.first()) {
            let band = *band.get_or_insert(widths.len());
            if !widths.len().is_multiple_of(band) || !(width.is_multiple_of(band) || band * 2 < width) {
                break;
            }
        }
        let row = if written.trim_start().starts_with("# ") { Vec::new() } else { labels(statement::tidy(&written)) };
        if written.contains(':') && !row.is_empty() || widths.first().is_some_and(|first| row.len() > 2 * first) {
            break;
        } else if !row.is_empty() {
            text.extend(["\n", &row.join(" ")]);
            scanner.frames.lines.push(Line { kind: LineKind::MapRow, ..line });
            widths.push(row.len());
            ends.push((scanner.place, scanner.frames.lines.len()));
        }
    }
    let as_wide = widths.iter().take(3).filter(|&&width| width == widths[0]).count();
    match widths.first() {
        Some(1..FEWEST_CELLS) if own > 0 && as_wide < 3 => return Ok(None),
        Some(16 | 25) if as_wide < 3 => widths.truncate(1),
        _ => {}
    }
    let (place, lines) = ends[widths.len()];
    scanner.place = place;
    scanner.frames.lines.truncate(lines);
    Ok(Some(text))
}

/// The rows that a map needs, as far as its first ones show. A line of 16 or 25 may be a row or a whole map.
fn height(widths: &[usize]) -> usize {
    match *widths {
        [first, ..] if first > 25 => 1,
        [first @ (16 | 25), second, ..] if first != second => 1,
        [_, second, third, ..] if second == third => second,
        [first, _, _, ..] => first,
        _ => 3,
    }
}
