//! What stands beside a grid and is no part of it: row labels, and a sheet's notes and sums.

use std::ops::Range;

use super::block::Item;
use super::ruling::{Ruling, Table};
use crate::grid::Shape;
use crate::read::cells;
use crate::read::line::{self, Class, Line};
use crate::read::titles::{self, Kind, Label};

/// The sheet with nothing in it but a 9x9 grid's columns, if an empty column parts these from the rest.
pub fn without_notes<'a>(table: &Table, items: &[Item<'a>]) -> Option<Vec<Item<'a>>> {
    let Ruling::Fields { delimiter, .. } = table.ruling else { return None };
    let is_digit = |code: u8| (b'1'..=b'9').contains(&code);
    let digits_in = |columns: Range<usize>| {
        let rows = (0..items.len()).map(|item| table.row(item).iter().take(columns.end).skip(columns.start));
        rows.flatten().filter(|token| is_digit(token.code)).count()
    };
    let is_set_off = |&first: &usize| digits_in(first.saturating_sub(1)..first) + digits_in(first + 9..first + 10) == 0;
    let firsts = 0..table.width.saturating_sub(8).min(2 * Shape::MAX_SIZE);
    let first = firsts.filter(is_set_off).max_by_key(|&first| digits_in(first..first + 9))?;
    let (inside, fewest) = (digits_in(first..first + 9), Shape::CLASSIC.fewest_clues());
    if inside < fewest || digits_in(0..usize::MAX) - inside >= fewest {
        return None;
    }
    let tidied = |Item { line, kind }: &Item<'a>| {
        let (mut line, mut kind) = (line.clone(), *kind);
        let fields: Vec<Range<usize>> = line::fields(&line.text, delimiter).collect::<Vec<_>>();
        let own = fields.iter().skip(first).take(9).map(|field| cells::code(&line.text[field.clone()]));
        let is_sums = own.filter(|&code| cells::usual_value(code) > Some(9) && code > cells::NUMBER).count() > 4;
        if fields.len() > first + 3 {
            let outside = fields.iter().enumerate().filter(|(column, _)| !(first..first + 9).contains(column));
            outside.for_each(|(_, field)| line.erase(field.clone()));
            kind = if is_sums { Kind::Title } else { titles::classify(&mut line, None) };
        }
        Item { line, kind }
    };
    Some(items.iter().map(tidied).collect::<Vec<_>>())
}

/// The block with spaces in place of its row labels, if it has bullets or labels that count up.
pub fn without_labels<'a>(items: &[Item<'a>]) -> Option<Vec<Item<'a>>> {
    let indented = without_empty_columns(items);
    let items = indented.as_deref().unwrap_or(items);
    let has_symbols = |item: &&Item<'_>| item.line.counts.cells() + item.line.counts.letters() > 0;
    let (mut last, mut steps, mut misses) = (None, 0, 0);
    for item in items.iter().filter(|item| item.is_written()).filter(has_symbols) {
        let label = titles::label(&item.line).map(|(label, _)| label);
        *(if follows(last, label) { &mut steps } else { &mut misses }) += 1;
        if misses > steps + 4 {
            return None;
        }
        last = label;
    }
    if steps < 3 || steps < misses {
        return None;
    }
    let written: Vec<usize> = (0..items.len()).filter(|&index| items[index].is_written()).collect::<Vec<_>>();
    let labels: Vec<Option<(Label, usize)>> =
        written.iter().map(|&index| titles::label(&items[index].line)).collect::<Vec<_>>();
    let is_step = |place: usize| {
        follows(labels[place].map(|(label, _)| label), labels.get(place + 1).copied().flatten().map(|(label, _)| label))
    };
    let mut unlabelled = items.to_vec();
    for (place, &index) in written.iter().enumerate() {
        let Item { line, kind } = &mut unlabelled[index];
        // Where rows have labels, a ruler is never one of them.
        if labels[place].is_none() && counts_on(line) && counting(line).all(|is_next| is_next) {
            *kind = Kind::Title;
        }
        match labels[place].filter(|_| is_step(place) || (place > 0 && is_step(place - 1))) {
            Some((_, end)) => erase_label(line, end),
            None => line.erase(
                0..corner_end(line)
                    .or(labels[place]
                        .filter(|_| (place > 0 || labels[0] == labels[1]) && !counts_on(line))
                        .map(|(_, end)| end))
                    .unwrap_or(0),
            ),
        }
    }
    Some(unlabelled)
}

/// The table of a block's `bare` rows, which remembers the labels that they had.
pub fn labelled_table(items: &[Item<'_>], bare: &[Item<'_>]) -> Table {
    let indented = without_empty_columns(items);
    let place = |item: &Item<'_>| match titles::label(&item.line)? {
        (Label::Place(code), _) => Some(code),
        (Label::Bullet(_), _) => None,
    };
    let mut table = Table::new(bare);
    table.labels = indented.as_deref().unwrap_or(items).iter().map(place).collect::<Vec<_>>();
    table
}

/// A sheet without the empty columns that all its rows start with.
fn without_empty_columns<'a>(items: &[Item<'a>]) -> Option<Vec<Item<'a>>> {
    let leading = |line: &Line<'_>| line.text.iter().take_while(|character| b",;\t".contains(character)).count();
    let empty = items.iter().filter(|item| item.kind == Kind::Row).map(|item| leading(&item.line)).min();
    let empty = empty.filter(|&empty| empty > 0)?;
    let mut items = items.to_vec();
    items.iter_mut().for_each(|item| item.line.erase(0..leading(&item.line).min(empty)));
    Some(items)
}

fn follows(before: Option<Label>, label: Option<Label>) -> bool {
    match (before, label) {
        (Some(Label::Place(before)), Some(Label::Place(code))) => titles::is_next(before, code),
        (Some(Label::Bullet(before)), Some(Label::Bullet(bullet))) => before == bullet,
        _ => false,
    }
}

/// For each word after the first, whether it counts on from the one before.
fn counting(line: &Line<'_>) -> impl Iterator<Item = bool> {
    let codes = line::words(&line.text, line::is_spacing).map(|word| cells::code(&line.text[word]));
    codes.clone().zip(codes.skip(1)).map(|(before, code)| titles::is_next(before, code))
}

/// Whether a line starts like a ruler, so that its first number is no label.
fn counts_on(line: &Line<'_>) -> bool {
    counting(line).take(2).eq([true; 2])
}

/// A frame may have the label on its other side too.
fn erase_label(line: &mut Line<'_>, end: usize) {
    let rest = line.text.trim_ascii_end().strip_suffix(line.text[..end].trim_ascii()).map(<[u8]>::trim_ascii_end);
    if let Some(kept) = rest.filter(|rest| rest.ends_with(b"|") && rest.len() > end).map(<[u8]>::len) {
        line.edit(|text| text.truncate(kept));
    }
    line.erase(0..end);
}

/// Where the field ends that stands above or among the labels of a sheet or a walled table.
fn corner_end(line: &Line<'_>) -> Option<usize> {
    let after_indent = line.indent() + 1;
    match line.counts.delimiter() {
        (delimiter, 3..) => line.text.iter().position(|&each| each == delimiter).map(|column| column + 1),
        _ if line.counts.get(Class::Bar) > 4 && line.trimmed().starts_with(b"|") => {
            line.text[after_indent..].iter().position(|&each| each == b'|').map(|length| after_indent + length)
        }
        _ => None,
    }
}
