//! A puzzle on one line, among ids, ratings, comments, rules or the parts of a link.

use std::ops::Range;

use smallvec::SmallVec;

use super::apps::links::{self, Payload};
use super::apps::{hodoku, iss, solo};
use super::choice::{self, Finding};
use super::context::Context;
use super::run::{CellRun, MIN_CELLS_TO_BE_SURE};
use crate::grid::Status;
use crate::read::error::ReadError;
use crate::read::layout::Hints;
use crate::read::names::is_one_of;
use crate::read::record::{Content, Record};
use crate::read::rules::{Stated, StatedLayout, remark, statement};
use crate::read::syntax::characters::{
    self, BRACKET, CELL, DIGIT, DOT, Folded, LETTER, NUMERAL, QUOTE, SPACE, contains, is, trim_separators,
};
use crate::read::syntax::programs;
use crate::read::syntax::tokens::{self, FEWEST_CELLS, is_beside_puzzle};

/// Rules with no `rules:` are looked for in so many fields or phrases after the puzzle.
const MOST_REMARKS: usize = 16;

/// Adds the record of a line, if it has one.
pub fn read(cx: &Context<'_>, raw: &[u8], hints: &Hints, is_required: bool, found: &mut Vec<Finding>) {
    let (mut line, first) = (Folded::new(raw), found.len());
    let Some(stated) = StatedLayout::find(&line.text).filter(|stated| stated.columns.start > FEWEST_CELLS) else {
        return read_folded(cx, line, hints, is_required, found);
    };
    if line.text[stated.columns.end..].trim_ascii().is_empty() {
        line = Folded::new(line.written(0..stated.columns.start - 1));
    } else {
        line.text.to_mut()[stated.columns.clone()].fill(b' ');
    }
    read_folded(cx, line, &stated.hints(*hints), is_required, found);
    found[first..].iter_mut().for_each(|each| stated.lay_on(&mut each.record));
}

fn read_folded(cx: &Context<'_>, line: Folded<'_>, hints: &Hints, is_required: bool, found: &mut Vec<Finding>) {
    let first = found.len();
    let (text, mut runs) = (&line.text[..], SmallVec::<[Range<usize>; 4]>::new());
    let has_words = find_runs(cx, &line, 0..text.len(), hints, &mut runs, found);
    if (has_words || text.starts_with(b":"))
        && let Some(record) = read_worded(cx, &line, hints, &runs)
    {
        found.truncate(first);
        return found.push(Finding::sure(record));
    }
    let Some((mut record, columns)) =
        choose(cx, &line, hints, &runs, found, first).or_else(|| in_place_of_puzzle(cx, &line, hints, is_required))
    else {
        return;
    };
    let remarks = [&text[..columns.start], &text[columns.end..]];
    remarks.into_iter().filter(|_| has_words).for_each(|text| record.add_doubt(remark::doubt(trim_separators(text))));
    label(cx, &mut record, &line, columns);
    found.push(Finding::sure(record));
}

/// Adds the words that are grids or nearly, each with the index of its columns in `runs`. Returns whether the rest
/// has letters.
fn find_runs(
    cx: &Context<'_>,
    line: &Folded<'_>,
    columns: Range<usize>,
    hints: &Hints,
    runs: &mut SmallVec<[Range<usize>; 4]>,
    found: &mut Vec<Finding>,
) -> bool {
    let (text, mut start, mut has_letters) = (&line.text[..columns.end], columns.start, false);
    let mut add = |candidate: Finding, columns: Range<usize>, runs: &mut SmallVec<_>| {
        found.push(Finding { member: runs.len(), ..candidate });
        runs.push(columns);
    };
    while let Some(&first) = text.get(start) {
        let ends_word =
            |length: usize| text.get(start + length).is_none_or(|&next| is_beside_puzzle(next) || next == b'#');
        if is_beside_puzzle(first) {
            start += 1;
        } else if first == b'#' && !runs.is_empty() && text.get(start + 1).is_none_or(|&next| next != b'#') {
            return has_letters || characters::count(&text[start..], LETTER) > 0;
        } else if let Some(grid) = text
            .get(start..start + 81)
            .filter(|cells| ends_word(81) && !cells.contains(&b' '))
            .and_then(|cells| cx.bare_grid(cells, hints))
        {
            add(Finding::sure(cx.record(line.raw, Ok(grid))), start..start + 81, runs);
            start += 81;
        } else {
            let length = text[start..].iter().position(|&byte| is_beside_puzzle(byte)).unwrap_or(text.len() - start);
            let (word, mut columns) = (&text[start..start + length], start..start + length);
            has_letters |= word.iter().any(|&byte| is(byte, LETTER | characters::CROSS));
            if length >= FEWEST_CELLS - 1 || tokens::is_rounded_number(word) {
                columns = without_wrapping(word, text, columns);
                CellRun::new(cx, line, columns.clone(), hints)
                    .examine()
                    .into_iter()
                    .for_each(|candidate| add(candidate, columns.clone(), runs));
            }
            start += length;
        }
    }
    has_letters
}

/// The cells within Markdown's stars, or after the `?` or `#` of a link.
fn without_wrapping(word: &[u8], line: &[u8], columns: Range<usize>) -> Range<usize> {
    match word.iter().rposition(|byte| b"?#".contains(byte)) {
        Some(mark) if contains(&line[..columns.start], "://") && word.len() != 81 => {
            columns.start + mark + 1..columns.end
        }
        _ if word.len() == 85 && word.starts_with(b"**") && word.ends_with(b"**") => columns.start + 2..columns.end - 2,
        _ => columns,
    }
}

/// Takes the candidates from `first` on out of `found`, and gives the line's record with its columns.
fn choose(
    cx: &Context<'_>,
    line: &Folded<'_>,
    hints: &Hints,
    runs: &[Range<usize>],
    found: &mut Vec<Finding>,
    first: usize,
) -> Option<(Record, Range<usize>)> {
    choice::choose(found, first);
    let is_weak = found.get(first).is_none_or(|best| best.is_doubtful && best.record.error().is_some());
    if is_weak
        && runs.iter().all(|run| run.len() != 81 || runs.len() == 1)
        && let Some(spread) = spread_out(cx, line, hints)
    {
        found.truncate(first);
        return Some(spread);
    }
    let asked_for =
        cx.layout.options.field.as_ref().and_then(|field| field.parse::<usize>().ok()).filter(|_| found.len() > first);
    let has_second = found.len() > first + 1 && asked_for.is_none();
    let Some(candidate) = found.drain(first..).nth(asked_for.map_or(0, |place| place.wrapping_sub(1))) else {
        return asked_for.map(|place| (cx.refusal(line.raw, format!("this line has no puzzle number {place}")), 0..0));
    };
    let columns = runs[candidate.member].clone();
    if line.text.len() > columns.len()
        && runs.len() == 1
        && candidate.is_solution()
        && has_lost_its_puzzle(&line.text, &columns)
    {
        return Some((cx.refusal(line.raw, "the puzzle beside this solution is missing or cut short"), columns));
    }
    let mut record = candidate.record;
    if has_second {
        let number = record.line;
        leave_out_second(&mut record, number);
    }
    Some((record, columns))
}

pub fn leave_out_second(record: &mut Record, line: u64) {
    let cause = "this line has a second puzzle, which is not read; give each a line of its own, or \
        choose with `field=1` or `field=2`";
    record.extras().left_out = Some(Box::new(ReadError::on_line(line, cause)));
}

/// Whether a full grid stands among keys, after an empty first field, or beside what is left of a puzzle.
fn has_lost_its_puzzle(text: &[u8], solution: &Range<usize>) -> bool {
    let is_remnant = |word: &[u8]| {
        let has_blanks = characters::count(word, DOT) > 2 || (word.len() >= FEWEST_CELLS && word.contains(&b'0'));
        has_blanks && characters::count(word, CELL) + 1 >= word.len() && characters::count(word, NUMERAL) > 0
    };
    let (before, after) = (&text[..solution.start], &text[solution.end..]);
    let mut words = [before, after].into_iter().flat_map(|side| side.split(|&character| is_beside_puzzle(character)));
    let first_field = before.iter().position(|character| b",;".contains(character)).map(|end| &before[..end]);
    first_field.is_some_and(|first| tokens::usual_value(tokens::code(first)) == Some(0) && first != b"0")
        || memchr::memmem::find_iter(text, b"\":").count() > 1
        || words.any(is_remnant)
}

/// Cells in groups, each in a field or word of its own, or with spaces for blanks; after a label at most.
fn spread_out(cx: &Context<'_>, line: &Folded<'_>, hints: &Hints) -> Option<(Record, Range<usize>)> {
    let text = &line.text[..];
    let has_spaces_for_blanks =
        characters::count(text, DIGIT | SPACE) == text.len() && characters::count(text, DIGIT) < MIN_CELLS_TO_BE_SURE;
    if has_spaces_for_blanks
        && (60..90).contains(&text.len())
        && characters::spaced_words(text).count() != 36
        && text.len() != 81
    {
        let cause = format!("{} columns; where spaces are blanks, a line needs exactly 81", text.len());
        return Some((cx.refusal(line.written(text.len()..text.len()), cause), 0..text.len()));
    }
    let label_end =
        text[..text.len().min(40)].iter().rposition(|byte| b":=".contains(byte)).map_or(0, |colon| colon + 1);
    let end = memchr::memmem::find(text, b" # ")
        .filter(|_| characters::count(text, characters::HASH) == 1)
        .unwrap_or(text.len());
    let quoted = characters::words(text, |byte| is(byte, QUOTE))
        .filter(|_| characters::count(text, QUOTE) == 2)
        .max_by_key(Range::len);
    let columns = quoted.unwrap_or(label_end.min(end)..end);
    // Where each column is a cell, a bracket is a typo, and a space in its place would be a blank.
    let unwrapped = |&byte: &u8| if is(byte, BRACKET) && columns.len() != 81 { b' ' } else { byte };
    let bare = Folded { raw: line.raw, text: text.iter().map(unwrapped).collect() };
    let run = CellRun::new(cx, &bare, columns.clone(), hints);
    let (candidate, count) = (run.examine()?, run.codes.len());
    let written = run.codes.iter().filter(|&&code| tokens::usual_value(code) != Some(0)).count();
    // One field that is too long for a band shows that the others are ids, and no more cells of it.
    let is_remnant_among_numbers =
        || run.is_loose && text.contains(&b',') && text.split(|&byte| byte == b',').any(|field| field.len() > 54);
    let is_believable = match candidate.record.puzzle() {
        Some(grid) if count < 81 => written >= grid.shape().size() && !run.is_loose,
        Some(_) => !is_remnant_among_numbers(),
        None => {
            count > 40
                && written > 9
                && (characters::count(text, LETTER) * 3 < characters::count(text, CELL) || !candidate.is_doubtful)
                && !cx.is_in_code
                && !has_other_numbers(text, hints)
        }
    };
    is_believable.then_some((candidate.record, columns))
}

/// Whether it is a line of figures, such as timings, which no puzzle of the expected size has.
fn has_other_numbers(text: &[u8], hints: &Hints) -> bool {
    let words = || characters::spaced_words(text);
    let is_figure = |word: &&[u8]| {
        word.len() > 1 && tokens::least_size(tokens::code(word)) > hints.expected_size().unwrap_or(9)
            || tokens::code(word) == tokens::TEXT
    };
    words().count() > 12
        && words().filter(is_figure).count() > 3
        && words().count() != 27
        && hints.expected_size().is_none_or(|size| size <= 9)
}

/// A status word, or the error of a line that has to be a record and holds no puzzle.
fn in_place_of_puzzle(
    cx: &Context<'_>,
    line: &Folded<'_>,
    hints: &Hints,
    is_required: bool,
) -> Option<(Record, Range<usize>)> {
    let text = &line.text[..];
    if let Some(status) = Status::from_word(text.trim_ascii()) {
        return Some((cx.record(line.raw, Content::Status(status)), 0..text.len()));
    } else if !is_required {
        return None;
    }
    let longest = characters::words(text, is_beside_puzzle).max_by_key(Range::len).unwrap_or_default();
    let record = match links::find(text).next() {
        Some(link) => link.read(cx, line.raw),
        None if contains(text, "://") => cx.refusal(
            line.raw,
            "this link does not hold 81 cells; links are never fetched and packed codes are not read",
        ),
        None if longest.len() > 3 && characters::count(&text[longest.clone()], CELL) == longest.len() => {
            CellRun::new(cx, line, longest.clone(), hints).read()
        }
        None if characters::count(text, CELL) >= FEWEST_CELLS && characters::count(text, LETTER) == 0 => {
            CellRun::new(cx, line, 0..text.len(), hints).read()
        }
        None => Record::unreadable(ReadError::on_line(cx.line_of(line.raw), "no puzzle on this line")),
    };
    Some((record, 0..0))
}

/// The record of a line whose words make it more than cells and remarks: it has rules, packed data or a program's code.
fn read_worded(cx: &Context<'_>, line: &Folded<'_>, hints: &Hints, runs: &[Range<usize>]) -> Option<Record> {
    let text = &line.text[..];
    let beside = runs.first().filter(|run| run.len() == 81).map_or(text, |run| &text[run.end..]);
    let is_of_digits = |run: &Range<usize>| run.len() == 81 && characters::count(&text[run.clone()], LETTER) == 0;
    if text.starts_with(b":") {
        return hodoku::read(cx, line, hints);
    } else if let Some(marker) = remark::may_hold_rules(beside).then(|| rules_marker(text)).flatten() {
        return read_with_rules(cx, line, marker, hints);
    } else if runs.first().is_some_and(is_of_digits) && text.len() < 81 + 40 {
        return None;
    }
    let mut links = links::find(text).filter(|link| !matches!(link.payload, Payload::Name));
    let (mut record, columns) = match (links.next(), programs::iss_within(text)) {
        (Some(link), _) => (link.read(cx, line.written(link.columns.clone())), link.columns),
        (None, Some(columns)) => (iss::read_one(cx, line.written(columns.clone())), columns),
        (None, None) => {
            let mut words =
                characters::words(text, |each| each.is_ascii_whitespace() || b"\"'`<>()[]|;*".contains(&each));
            words.find_map(|word| Some((solo::read_id(cx, &text[word.clone()], line.raw)?, word)))?
        }
    };
    if links.next().is_some() {
        leave_out_second(&mut record, cx.line_of(line.raw));
    }
    label(cx, &mut record, line, columns);
    Some(record)
}

/// The columns of `rules:`, or none just before the first rule.
fn rules_marker(text: &[u8]) -> Option<Range<usize>> {
    let written = statement::marker(text);
    let is_first_rule = |&start: &usize| {
        let rest = &text[start..written.as_ref().map_or(text.len(), |marker| marker.start.max(start))];
        remark::may_hold_rules(rest) && remark::starts_with_rule(rest)
    };
    remark::openings(text).take(MOST_REMARKS).find(is_first_rule).map(|start| start..start).or(written)
}

fn read_with_rules(cx: &Context<'_>, line: &Folded<'_>, marker: Range<usize>, hints: &Hints) -> Option<Record> {
    let stated = Stated::of_field([(without_verdict(&line.text[marker.end..]), cx.line_of(line.raw))]);
    let hints = &stated.hints(*hints);
    let before = Folded { raw: line.written(0..marker.start), text: line.text[..marker.start].into() };
    let (mut runs, mut found) = (SmallVec::new(), Vec::new());
    find_runs(cx, &before, 0..marker.start, hints, &mut runs, &mut found);
    let is_meant = characters::count(&before.text, CELL) >= FEWEST_CELLS - 1;
    let (mut record, columns) = choose(cx, &before, hints, &runs, &mut found, 0)
        .or_else(|| in_place_of_puzzle(cx, &before, hints, is_meant))?;
    stated.lay_on(&mut record);
    label(cx, &mut record, if stated.has_rules() { &before } else { line }, columns);
    Some(record)
}

/// `rate` writes a variant's level or status after an empty column.
fn without_verdict(list: &[u8]) -> &[u8] {
    let is_verdict = |&end: &usize| {
        let word = list[end + 2..].split(|&each| each == b'\t').next().unwrap_or_default().trim_ascii();
        let word = word.strip_prefix(b">=").unwrap_or(word);
        Status::from_word(word).is_some() || is_one_of(word, &["easy", "medium", "hard", "expert", "extreme"])
    };
    &list[..memchr::memmem::find(list, b"\t\t").filter(is_verdict).unwrap_or(list.len())]
}

/// Gives a record what its line says beside some columns.
fn label(cx: &Context<'_>, record: &mut Record, line: &Folded<'_>, columns: Range<usize>) {
    if cx.keeps_fields() && columns.len() < line.text.len() && !columns.is_empty() {
        let sides = [0..columns.start, columns.end..line.text.len()].map(|side| trim_separators(line.written(side)));
        cx.equip(record);
        record.set_label(sides.join(&b' ').trim_ascii());
    }
}
