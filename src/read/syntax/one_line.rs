//! A puzzle on one line, among ids, ratings, comments or the parts of a link.

use std::ops::Range;

use crate::read::apps::links;
use crate::read::candidate::{self, Candidate};
use crate::read::cells::{self, EMPTY, FEWEST_CELLS, NUMBER};
use crate::read::context::{Context, End, Taken, Wait};
use crate::read::hints::Hints;
use crate::read::line::{self, Class, Line, is_cell, is_spacing};
use crate::read::record::Record;
use crate::read::rules::{remark, statement};
use crate::read::state::Form;
use crate::read::stretch::{self, Stretch};
use crate::read::table::Item;
use crate::read::titles;
use crate::read::trace::{Free, MOST_BLANKS_IN_A_REMARK, Trace};

/// More cells than this on a line cannot be one row of a grid.
const MOST_CELLS_IN_A_ROW: usize = 40;

/// Room for the 729 characters of pencil marks, each quoted and spaced.
const LONGEST_SPREAD: usize = 8192;

pub const PACKED_LINK: &str = "this link does not hold 81 cells; links are never fetched and packed codes are not read";

struct Found {
    candidate: Candidate,
    columns: Range<usize>,
    /// How many cells it has.
    cells: usize,
}

/// `above` are the lines before it that belong to no record yet.
pub fn open(cx: &mut Context<'_>, line: &Line<'_>, above: &[Item<'_>]) -> Taken {
    let (hints, is_link) = (cx.hints(), is_link(line));
    let end = if is_link { line.text.len() } else { comment_start(line) };
    let mut words = in_words(cx, line, end, is_link, &hints);
    let chosen = candidate::choose(words.iter().map(|found| &found.candidate)).map(|chosen| words.remove(chosen));
    let is_one_word = chosen.is_some();
    let found = match chosen {
        Some(found) if !found.candidate.is_doubtful || found.candidate.record.puzzle().is_some() => Some(found),
        doubtful if is_link => doubtful.or_else(|| packed_link(cx, line)),
        doubtful => spread_out(cx, line, end, &hints).or(doubtful),
    };
    let Some(Found { mut candidate, columns, cells }) = found else { return Ok(None) };
    let is_alone = line.counts.cells() + line.counts.letters() <= cells + 2 || !is_one_word;
    let is_half = |item: &Item<'_>| item.kind == titles::Kind::Row && cells.abs_diff(2 * measure(&item.line, 0).0) <= 1;
    let is_two_rows =
        || cells < stretch::SURELY_MEANT && candidate.record.is_unreadable() && above.last().is_some_and(is_half);
    if is_alone && (is_two_rows() || is_row_of_wider_grid(cx, line, cells, above)?) {
        return Ok(None);
    }
    let is_only_grid =
        is_one_word && words.iter().all(|other| other.cells < cells || columns.contains(&other.columns.start));
    if is_only_grid && candidate.is_full() && has_lost_its_puzzle(&line.text, &columns) {
        let cause = "the puzzle beside this solution is missing or cut short";
        candidate.record = Record::unreadable(cx.error(line.span.start, cause));
    }
    let is_second = |other: &Found| {
        other.cells == cells
            && candidate.is_other_than(&other.candidate)
            && other
                .candidate
                .record
                .puzzle()
                .is_some_and(|second| cells < 81 || cells - second.clues() > MOST_BLANKS_IN_A_REMARK)
    };
    if !cx.state.has_warned && words.iter().any(is_second) {
        candidate.record.extras().warning = Some("only the first puzzle of a line is read, and this has another");
        cx.state.has_warned = true;
    }
    candidate.record.add_doubt(remark::doubt(&line.text[columns.end..]));
    if cx.keeps_fields() {
        candidate.record.set_label(&cx.beside(line, columns.clone()));
    }
    if cx.trace.is_some() {
        cx.trace = trace(cx, line, columns, is_one_word && !is_link, &hints);
    }
    cx.emit(candidate.record, if is_link { Form::Link } else { Form::Line });
    Ok(Some(line.next))
}

fn is_separator(character: u8) -> bool {
    (is_spacing(character) && !matches!(character, b'+' | b'!')) || b"=&#<>".contains(&character)
}

fn in_words(cx: &Context<'_>, line: &Line<'_>, end: usize, is_link: bool, hints: &Hints) -> Vec<Found> {
    let examine = |columns: Range<usize>| {
        let stretch = Stretch::new(cx, line, columns.clone(), hints);
        Some(Found { candidate: stretch.examine()?, columns, cells: stretch.tokens.codes.len() })
    };
    if titles::has_odd_blanks(line) && line.text.len() >= 81 {
        return vec![Found {
            candidate: Candidate::sure(Stretch::new(cx, line, 0..line.text.len(), hints).read()),
            columns: 0..line.text.len(),
            cells: 81,
        }];
    }
    if line.counts.cells() + line.counts.letters() == end {
        return Vec::from_iter(examine(0..end));
    }
    let words = line::words(&line.text[..end], |character| is_separator(character) || (is_link && character == b'?'));
    let is_long =
        |word: &Range<usize>| word.len() >= FEWEST_CELLS - 1 || stretch::is_rounded_number(&line.text[word.clone()]);
    words.filter(is_long).filter_map(examine).collect::<Vec<_>>()
}

/// Cells in groups, each in a field or word of its own, or with spaces for blanks; after a label at most.
fn spread_out(cx: &Context<'_>, line: &Line<'_>, end: usize, hints: &Hints) -> Option<Found> {
    let (counts, digits) = (&line.counts, line.counts.get(Class::Digit));
    let whole = |record: Record| Some(Found { candidate: Candidate::sure(record), columns: 0..end, cells: 81 });
    if digits + counts.get(Class::Space) == line.text.len() && !line.text.contains(&b'0') && digits > 9 {
        let has_long_words = || line::words(&line.text, |space| space == b' ').any(|word| word.len() > 2);
        if line.text.len() == 81 {
            return whole(Stretch::new(cx, line, 0..81, hints).read());
        } else if (MOST_CELLS_IN_A_ROW..90).contains(&line.text.len())
            && (13..stretch::SURELY_MEANT).contains(&digits)
            && has_long_words()
            && !has_rising_words(line)
        {
            let cause = format!("{} columns; where spaces are blanks, a line needs exactly 81", line.text.len());
            return whole(Record::unreadable(cx.error(line.span.end, cause)));
        }
    }
    if end > LONGEST_SPREAD && counts.cells() * 3 < end
        || counts.cells() + counts.letters() + counts.delimiter().1 < FEWEST_CELLS
    {
        return None;
    }
    let start = line.text[..end.min(MOST_CELLS_IN_A_ROW)]
        .iter()
        .rposition(|character| b":=".contains(character))
        .map_or(0, |colon| colon + 1);
    let mut bare = line.clone();
    // Where each column is a cell, a bracket is a typo, and a space in its place would be a blank.
    let has_space_blanks = end - start == 81 && counts.cells() == digits && !line.text.contains(&b'0');
    if counts.get(Class::Opener) + counts.get(Class::Wrapping) > 0 && !has_space_blanks {
        bare.edit(|text| text.iter_mut().filter(|mark| b"[](){}".contains(mark)).for_each(|mark| *mark = b' '));
    }
    let stretch = Stretch::new(cx, &bare, start..end, hints);
    let (candidate, codes) = (stretch.examine()?, &stretch.tokens.codes);
    let written = codes.iter().filter(|&&code| cells::usual_value(code) != Some(0)).count();
    let is_believable = match candidate.record.puzzle() {
        Some(grid) if codes.len() < 81 => {
            written >= grid.shape().size()
                && !stretch.tokens.is_loose
                && counts.get(Class::Bar) == 0
                && !has_rising_words(line)
        }
        Some(_) => (written > 9 || !codes.contains(&EMPTY)) && !is_remnant_among_numbers(line),
        None => {
            let has_large_numbers = || {
                line::words(&line.text, is_spacing)
                    .filter(|word| word.len() == 2 && cells::code(&line.text[word.clone()]) > NUMBER)
                    .count()
                    > 3
            };
            let is_mostly_cells = counts.letters() * 3 < counts.cells() || !candidate.is_doubtful;
            codes.len() > MOST_CELLS_IN_A_ROW
                && written > 9
                && is_mostly_cells
                && !has_rising_words(line)
                && (!has_large_numbers() || hints.last_size() > Some(9) && cx.state.last_form == Some(Form::Line))
        }
    };
    is_believable.then_some(Found { candidate, columns: start..end, cells: codes.len() })
}

/// Whether one field is too long for a band, so that the others are ids and no more cells of it.
fn is_remnant_among_numbers(line: &Line<'_>) -> bool {
    let (delimiter, count) = line.counts.delimiter();
    count > 1
        && line::fields(&line.text, delimiter).any(|field| field.len() > 2 * 27 && line::is_number(&line.text[field]))
}

/// Whether it is a row of pencil marks.
fn has_rising_words(line: &Line<'_>) -> bool {
    let mut words = line::words(&line.text, is_spacing).map(|word| &line.text[word]);
    (8..=11).contains(&words.clone().take(12).count()) && words.all(|word| crate::read::marks::group(word).is_some())
}

/// The cells of a line, and how many of them are too high for a grid of `size`.
fn measure(line: &Line<'_>, size: usize) -> (usize, usize) {
    let (delimiter, delimiters) = line.counts.delimiter();
    let words = || line::words(&line.text, is_spacing).map(|word| &line.text[word]);
    let codes: Vec<u8> = if delimiters >= FEWEST_CELLS - 1 {
        line::fields(&line.text, delimiter).map(|field| cells::code(&line.text[field])).collect::<Vec<_>>()
    } else if words().count() >= FEWEST_CELLS {
        words().map(cells::code).collect::<Vec<_>>()
    } else {
        words().flatten().copied().collect::<Vec<_>>()
    };
    (codes.len(), codes.iter().filter(|&&code| code != cells::TEXT && cells::least_size(code) > size).count())
}

/// Sixteen cells may be a 4x4 puzzle or a row of a 16x16 one, which has others like it above or below.
fn is_row_of_wider_grid(cx: &Context<'_>, line: &Line<'_>, cells: usize, above: &[Item<'_>]) -> Result<bool, Wait> {
    let is_spaced = line.trimmed().len() > cells + 2;
    if cells >= 81 || (cells > 25 && !is_spaced) {
        return Ok(false);
    }
    let is_nearly = |size: &usize| cells.abs_diff(size * size) <= 1;
    let size = cx.hints().size_of(cells).or(cx.hints().last_size().filter(is_nearly)).unwrap_or(0);
    if cx.hints().symbols.is_some_and(|symbols| symbols.size() == size) {
        return Ok(false);
    }
    let is_wide_row = |line: &Line<'_>| {
        matches!(measure(line, size), (count, 2..) if count.abs_diff(cells) <= 1)
            && !statement::is_rule_line(&String::from_utf8_lossy(&line.text), true)
    };
    if above.iter().rev().take(3 * FEWEST_CELLS).any(|item| item.is_written() && is_wide_row(&item.line))
        || (size > 0 && is_wide_row(line))
    {
        return Ok(true);
    }
    // Rules hold for one puzzle, so under them sixteen such lines are one grid, however few its givens.
    let is_alike = |line: &Line<'_>| cx.hints().has_rules && measure(line, size).0 == cells;
    if above.iter().any(|item| item.may_be_row() && is_alike(&item.line)) {
        return Ok(true);
    }
    let follows_its_like = !cx.hints().has_rules
        && above.is_empty()
        && cx.hints().last_size() == Some(size)
        && cx.state.last_form == Some(Form::Line);
    if follows_its_like || cx.options.by_line {
        return Ok(false);
    }
    let (mut next, mut rows) = (line.next, 1);
    for _ in 0..FEWEST_CELLS {
        let below = if cx.hints().expects(size) && next == cx.text.len() && cx.end >= End::Paused {
            None
        } else {
            cx.further_line(next)?
        };
        let Some(below) = below else { break };
        let is_filler = below.counts.get(Class::Digit) + below.counts.letters() == 0 && !below.text.is_empty();
        rows += usize::from(is_alike(&below));
        if is_wide_row(&below) || rows == cells {
            return Ok(true);
        } else if size == 0 || !(is_filler || measure(&below, size).0 == cells) {
            break;
        }
        next = below.next;
    }
    Ok(false)
}

/// Whether a full grid stands among keys, after an empty first field, or beside what is left of a puzzle.
fn has_lost_its_puzzle(text: &[u8], solution: &Range<usize>) -> bool {
    let is_remnant = |word: &[u8]| {
        let count = |is_wanted: fn(u8) -> bool| word.iter().filter(|&&character| is_wanted(character)).count();
        let has_blanks = count(|mark| mark == b'.') > 2 || (word.len() >= FEWEST_CELLS && word.contains(&b'0'));
        has_blanks && count(is_cell) + 1 >= word.len() && count(|digit| digit.is_ascii_digit()) > 0
    };
    let (before, after) = (&text[..solution.start], &text[solution.end..]);
    let mut words = [before, after].into_iter().flat_map(|side| side.split(|&character| is_separator(character)));
    let first_field = before.iter().position(|character| b",;".contains(character)).map(|end| &before[..end]);
    first_field.is_some_and(|first| line::unquote(first).is_empty())
        || memchr::memmem::find_iter(text, b"\":").count() > 1
        || words.any(is_remnant)
}

/// Where a comment starts after some cells, or the length if none does.
fn comment_start(line: &Line<'_>) -> usize {
    let text = &line.text[..];
    if line.counts.get(Class::Other) == 0 {
        return text.len();
    }
    let after_cells = (0..text.len()).filter(|&column| is_cell(text[column])).nth(8).unwrap_or(text.len());
    let opens = |&column: &usize| {
        (text[column] == b'#' || text[column..].starts_with(b"//")) && text[column - 1].is_ascii_whitespace()
    };
    (after_cells..text.len()).find(opens).unwrap_or(text.len())
}

fn is_link(line: &Line<'_>) -> bool {
    line.counts.get(Class::Lower) >= 3
        && (line.text.windows(3).any(|part| part == b"://") || line.trimmed().starts_with(b"www."))
}

/// A link to a puzzle site, alone on its line.
pub fn is_puzzle_link(line: &Line<'_>) -> bool {
    let names = |word: &[u8]| line.text.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word));
    is_link(line)
        && !line.trimmed().contains(&b' ')
        && [&b"sudoku"[..], b"puzzle", b"crackingthecryptic"].into_iter().any(names)
}

/// One whose code is long, and not 81 plain cells.
fn packed_link(cx: &Context<'_>, line: &Line<'_>) -> Option<Found> {
    let code = line::words(&line.text, |character| !character.is_ascii_alphanumeric()).max_by_key(Range::len)?;
    (is_puzzle_link(line) && code.len() >= 20).then(|| {
        let known = links::find(&line.text).next().map(|link| link.read(cx, line.offset(link.columns.start)));
        let record = known.unwrap_or_else(|| Record::unreadable(cx.error(line.offset(code.start), PACKED_LINK)));
        Found { candidate: Candidate::sure(record), columns: code, cells: 81 }
    })
}

/// A puzzle in a word of its own is chosen whatever ids stand before it, and whatever follows it.
fn trace(cx: &Context<'_>, line: &Line<'_>, columns: Range<usize>, is_one_word: bool, hints: &Hints) -> Option<Trace> {
    let offsets = Stretch::new(cx, line, columns.clone(), hints).offsets();
    let mut trace =
        Trace { cells: offsets.into_iter().map(|offset| offset..offset + 1).collect::<Vec<_>>(), ..Trace::default() };
    trace.may_be_full = line.trimmed().len() == 81;
    if !is_one_word || columns.len() != 81 {
        let is_fixed = line.counts.blanks() + line.text.iter().filter(|&&zero| zero == b'0').count() > 0
            && line::words(&line.text, is_spacing).count() > 11;
        return Some(trace).filter(|_| is_fixed || is_link(line));
    }
    let has_comment_marks =
        line.text[..columns.start].iter().any(|mark| b"#/".contains(mark) || line::class(*mark) == Class::Opener);
    for word in line::words(&line.text[..columns.start], is_separator).filter(|_| !has_comment_marks) {
        let text = &line.text[word.clone()];
        let free = if text.len() == 81 && line::is_number(text) { Free::Solution } else { Free::Word };
        if text.len() == 81 || free.length(text) == Some(text.len()) {
            trace.free.push((line.offset(word.start)..line.offset(word.end), free));
        }
    }
    if columns.end < line.text.len() {
        trace.free.push((line.offset(columns.end + 1)..line.span.end, Free::Remark));
    }
    Some(trace)
}
