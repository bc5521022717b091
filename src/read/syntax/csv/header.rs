//! Whether a line is a data set's header, and which of its columns has the puzzle.

use std::ops::Range;
use std::sync::Arc;

use super::row::{MARKDOWN, is_markdown_rule, read_row};
use crate::grid::Status;
use crate::read::candidate::{self, Candidate};
use crate::read::cells::{self, TEXT};
use crate::read::context::{Context, Taken, Wait};
use crate::read::error::ReadError;
use crate::read::field::Value;
use crate::read::limits;
use crate::read::line::{self, Class, Line, unquote};
use crate::read::names::{LIKELY_PUZZLE, Name, is_one_of};
use crate::read::options::AttemptField;
use crate::read::state::{Header, Mode};
use crate::read::titles;

/// The names on a line that may be a header, and their delimiter.
pub fn names(cx: &Context<'_>, line: &Line<'_>) -> Option<(u8, Vec<Vec<u8>>)> {
    let (delimiter, delimiters) = match line.counts.delimiter() {
        (_, 0) if line.text.contains(&MARKDOWN) => (MARKDOWN, line.counts.get(Class::Bar)),
        commonest => commonest,
    };
    if line.counts.letters() == 0 && cx.field_name().is_none() || line.text.len() > limits::LINE / 16 {
        return None;
    }
    let name = |field: Range<usize>| unquote(line.written(field)).to_vec();
    let names: Vec<Vec<u8>> = line::fields(&line.text, delimiter).map(name).collect::<Vec<_>>();
    let is_named = names.iter().any(|name| Name::of(name, cx.field_name()) == Name::Puzzle);
    let words = names.iter().filter(|name| cells::code(name) == TEXT).count();
    let is_data = |name: &Vec<u8>| {
        name.iter().filter(|&&character| character.is_ascii_digit() || character == b'.').count() >= cells::FEWEST_CELLS
    };
    let is_header = (is_named && (delimiters > 0 || cx.field_name().is_some()))
        || (delimiters > 0
            && (delimiter != MARKDOWN || cx.field_name().is_some())
            && (words >= 1 || cx.field_name().is_some())
            && names.iter().filter(|name| !name.is_empty()).count() >= 2);
    (is_header && !names.iter().any(is_data)).then_some((delimiter, names))
}

pub fn header(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let Some((delimiter, mut names)) = names(cx, line) else { return Ok(None) };
    // NumPy writes its header as a comment.
    if let (true, Some(name)) = (titles::is_comment(line), names[0].strip_prefix(b"# ")) {
        names[0] = name.to_vec();
    }
    let position = |wanted: Name| names.iter().position(|name| Name::of(name, cx.field_name()) == wanted);
    let (solution, status, shape, symbols) =
        (position(Name::Solution), position(Name::Status), position(Name::Box), position(Name::Symbols));
    let rules = position(Name::Rules);
    let attempt = cx.options.attempt.position(names.iter().map(Vec::as_slice));
    let by_preference =
        || ["puzzle", "quizzes"].iter().find_map(|best| names.iter().position(|name| is_one_of(name, &[best])));
    let beside_solution = || solution.and(names.iter().position(|name| is_one_of(name, LIKELY_PUZZLE)));
    let named = if cx.field_name().is_some() {
        position(Name::Puzzle)
    } else {
        by_preference().or(position(Name::Puzzle)).or_else(beside_solution)
    };
    let is_asked_for = named.is_some() && (cx.field_name().is_some() || cx.options.by_line);
    let found = if is_asked_for {
        None
    } else {
        first_puzzle_column(cx, line.next, delimiter, names.len(), named.is_some(), [status, rules, attempt])?
    };
    let Some(found) = found.or(named.filter(|_| is_asked_for).map(Some)) else { return Ok(None) };
    let missing_attempt = match &cx.options.attempt {
        AttemptField::Named(name) if attempt.is_none() => Some(name.as_str()),
        _ => None,
    };
    let is_data_set = named.or(found).is_some();
    if let Some(field) = cx.field_name().filter(|_| named.is_none()).or(missing_attempt.filter(|_| is_data_set)) {
        let names = String::from_utf8_lossy(&names.join(&b", "[..])).into_owned();
        let cause = format!("there is no column `{field}`; the columns are {names}");
        cx.state.mode = Mode::Stopped(Some(ReadError::on_line(cx.place_of(line.span.start).line, cause)));
        return Ok(Some(line.next));
    }
    let Some(puzzle) = named.or(found).or(solution.filter(|_| names.len() == 2).map(|solution| 1 - solution)) else {
        return Ok(None);
    };
    let attempt = attempt.filter(|&attempt| attempt != puzzle);
    cx.state.header =
        Some(Arc::new(Header { delimiter, names, puzzle, width: 1, status, shape, symbols, rules, attempt }));
    Ok(Some(line.next))
}

/// A header with a column for each cell of a 9x9 grid, such as `id,r1c1,r1c2` or `0,1,2`.
pub fn header_of_cells(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    let (delimiter, 80..200) = line.counts.delimiter() else { return Ok(None) };
    let names: Vec<Vec<u8>> =
        line::fields(&line.text, delimiter).map(|name| unquote(&line.text[name]).to_vec()).collect::<Vec<_>>();
    let is_cells = |run: &[Vec<u8>]| {
        let is_new = |index: usize| !run[..index].contains(&run[index]);
        (0..run.len()).all(|index| {
            run[index].len() < cells::FEWEST_CELLS && run[index].iter().any(u8::is_ascii_digit) && is_new(index)
        })
    };
    let runs = names.windows(81).enumerate().filter(|(_, run)| is_cells(run));
    // A column such as `Unnamed: 0` has a digit too, and the solution's cells may come first.
    let drawbacks = |(_, run): &(usize, &[Vec<u8>])| {
        let [first, second] =
            [&run[0], &run[1]].map(|name| name.iter().copied().filter(u8::is_ascii_alphabetic).collect::<Vec<_>>());
        let is_other_grid = Name::of(&first, None) == Name::Solution || is_one_of(&first, &["sol", "mask"]);
        (is_other_grid, first.len() > 1 && first != second)
    };
    let Some((puzzle, _)) = runs.min_by_key(drawbacks) else { return Ok(None) };
    let rules = names.iter().position(|name| Name::of(name, None) == Name::Rules);
    let attempt = cx.options.attempt.position(names.iter().map(Vec::as_slice));
    let (status, shape, symbols) = (None, None, None);
    cx.state.header =
        Some(Arc::new(Header { delimiter, names, puzzle, width: 81, status, shape, symbols, rules, attempt }));
    Ok(Some(line.next))
}

/// Whether rows of a data set follow, and which of their columns first has a grid with blanks.
fn first_puzzle_column(
    cx: &mut Context<'_>,
    mut next: usize,
    delimiter: u8,
    columns: usize,
    is_named: bool,
    [status, rules, attempt]: [Option<usize>; 3],
) -> Result<Option<Option<usize>>, Wait> {
    let (mut rows_left, hints) = (if is_named { 4 } else { 1 }, cx.hints());
    for _ in 0..8 {
        let Some(line) = cx.line(next)?.filter(|_| rows_left > 0) else { break };
        next = line.next;
        if is_markdown_rule(&line) {
            continue;
        }
        if line.text.iter().all(|&character| line::is_spacing(character)) {
            // Without a name to go by, a line above a gap is a title.
            rows_left *= usize::from(is_named);
            continue;
        }
        rows_left -= 1;
        if line.trimmed().starts_with(b"{\"") || line.trimmed().starts_with(b"[[") {
            break;
        }
        if !line.text.contains(&delimiter) && !line.text.starts_with(b"\"") {
            continue;
        }
        if is_named && (line.text.contains(&b'"') || rules.is_some() && line.text.contains(&b':')) {
            return Ok(Some(None));
        }
        let Some(row) = read_row(cx, &line, delimiter, columns)? else { continue };
        let values = row.values(cx.text);
        let has_status =
            status.and_then(|status| values.get(status)).is_some_and(|status| Status::from_word(status.text).is_some());
        let mut found: Vec<(usize, Candidate)> = values
            .iter()
            .enumerate()
            .filter_map(|(index, value)| Some((index, value.puzzle(cx, &hints, false)?)))
            .collect::<Vec<_>>();
        let is_long =
            |value: &Value<'_>| value.text.len() >= cells::FEWEST_CELLS && cells::size_of(value.text.len()).is_some();
        if (has_status || !found.is_empty() || is_named && values.iter().any(is_long))
            && (is_named || values.len() == columns)
        {
            found.retain(|&(index, _)| Some(index) != attempt);
            let chosen = candidate::choose(found.iter().map(|(_, candidate)| candidate)).map(|chosen| &found[chosen]);
            return Ok(Some(
                chosen
                    .filter(|(_, candidate)| !candidate.is_full() && candidate.record.puzzle().is_some())
                    .map(|&(index, _)| index),
            ));
        }
        if rows_left == 0 || values.iter().all(|value| cells::code(value.text) != TEXT) && values.len() > 3 {
            break;
        }
    }
    Ok(None)
}
