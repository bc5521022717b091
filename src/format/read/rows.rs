//! Cuts the nine rows of one grid into cells.

use std::ops::Range;

use super::ReadError;
use super::cell::{self, is_bar, is_blank_mark};
use super::line::Line;
use crate::grid::{Grid, Shape};

type Cut = Vec<Vec<Range<usize>>>;

/// Rows of at most nine columns, in which only spaces can be the blanks.
pub fn spaces_are_blanks<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> bool {
    let fits = |line: &Line| {
        line.text.trim_ascii_end().len() <= 9
            && line.text.iter().all(|character| matches!(character, b' ' | b'1'..=b'9'))
    };
    lines.clone().all(fits) && lines.filter(|line| line.text.trim_ascii_end().contains(&b' ')).count() >= 3
}

/// A sheet whose blanks are empty fields, saved without those at the end of each row.
pub fn is_trimmed_sheet<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> bool {
    let Some(delimiter) = cell::delimiter(lines.clone().map(|line| &line.text[..])) else { return false };
    let ends_in_value =
        |line: &Line| line.text.iter().rfind(|&&character| character != b' ').is_none_or(|&last| last != delimiter);
    let fields = |line: &Line| cell::fields(&line.text, delimiter);
    let has_empty_field = |line: &Line| fields(line).into_iter().any(|field| line.text[field].trim_ascii().is_empty());
    lines.clone().all(ends_in_value)
        && lines.clone().filter(|line| has_empty_field(line)).count() >= 3
        && lines.clone().any(|line| fields(line).len() < 9)
}

pub fn read(lines: [&Line; 9]) -> Result<Grid, ReadError> {
    let Some(unlabelled) = without_labels(lines) else { return read_unlabelled(lines) };
    let is_sheet = cell::delimiter(lines.iter().map(|line| &line.text[..]));
    let has_tenth_field =
        is_sheet.is_some_and(|delimiter| lines.iter().any(|line| cell::fields(&line.text, delimiter).len() > 9));
    // A first column can count up and still be cells, so labels are labels only if they are extra.
    let is_set_off = |line: &&Line| {
        let after = label(&line.text).map_or(&[][..], |(_, end)| line.text[end..].trim_ascii_start());
        after.starts_with(b"|") && after.iter().filter(|&&character| is_bar(character)).count() <= 4
    };
    let counts = lines[0].trimmed().first() != lines[1].trimmed().first();
    let as_cells =
        if (has_tenth_field && counts) || lines.iter().all(is_set_off) { None } else { read_unlabelled(lines).ok() };
    as_cells.map_or_else(|| read_unlabelled(unlabelled.each_ref()), Ok)
}

/// The rows with spaces in place of their labels, if they have bullets, or labels that count up.
fn without_labels(lines: [&Line; 9]) -> Option<[Line; 9]> {
    let labels = lines.iter().map(|line| label(&line.text)).collect::<Option<Vec<(u8, usize)>>>()?;
    let symbols: Vec<u8> = labels.iter().map(|(symbol, _)| symbol.to_ascii_uppercase()).collect();
    if !matches!(
        &symbols[..],
        b"123456789" | b"012345678" | b"ABCDEFGHI" | b"ABCDEFGHJ" | b"---------" | b"*********" | b">>>>>>>>>"
    ) {
        return None;
    }
    let repeats = |row: usize| matches!(lines[row].trimmed(), &[.., b'|', b' ', last] if last == labels[row].0);
    let on_both_sides = (0..9).all(repeats);
    Some(std::array::from_fn(|row| {
        let mut line = lines[row].clone();
        line.text[..labels[row].1].fill(b' ');
        line.text.truncate(if on_both_sides { line.text.trim_ascii_end().len() - 1 } else { line.text.len() });
        line
    }))
}

/// A leading `4`, `D:`, `r4` or `Row 4`: its symbol, and where it ends.
fn label(text: &[u8]) -> Option<(u8, usize)> {
    let mut rest = text.trim_ascii_start();
    rest = rest.strip_prefix(b"|").or(rest.strip_prefix(b"\"")).unwrap_or(rest).trim_ascii_start();
    let word = rest.iter().take_while(|character| b"rRoOwW".contains(character)).count();
    let (&symbol, after) = rest[word..].trim_ascii_start().split_first()?;
    let punctuation = match after {
        [b'"', b',' | b';' | b'\t', ..] | [b'.', b' ', b'0'..=b'9' | b'.' | b'|', b'0'..=b'9' | b'.' | b' ', ..] => 2,
        [b':' | b')' | b',' | b';' | b'\t', ..] => 1,
        [] | [b' ' | b'|', ..] => 0,
        _ => return None,
    };
    Some((symbol, text.len() - after.len() + punctuation))
}

fn read_unlabelled(lines: [&Line; 9]) -> Result<Grid, ReadError> {
    let mut values = Vec::with_capacity(81);
    let by_column = spaces_are_blanks(lines.into_iter()) || commas_are_blanks(lines);
    let cut = if by_column { Some(by_columns(lines)) } else { by_fields(lines).or_else(|| between_bars(lines)) };
    for (line, cells) in lines.iter().zip(cut.unwrap_or_else(|| by_words_or_characters(lines))) {
        for (index, columns) in cells.iter().enumerate() {
            let token = &line.text[columns.clone()];
            let value = if by_column && token == b"," { Some(0) } else { cell::from_token(token) };
            values.push(value.ok_or_else(|| cell::not_a_cell(line, columns.clone(), index))?);
        }
        if cells.len() != 9 {
            let column = cells.get(9).map_or(line.text.trim_ascii_end().len(), |surplus| surplus.start);
            return Err(line.error(column, format!("this row has {} cells, 9 needed", cells.len())));
        }
    }
    Ok(Grid::from_checked(Shape::CLASSIC, &values))
}

fn commas_are_blanks(lines: [&Line; 9]) -> bool {
    let fits = |line: &&Line| {
        line.text.trim_ascii_end().len() == 9
            && line.trimmed().iter().all(|character| matches!(character, b',' | b'1'..=b'9'))
    };
    lines.iter().all(fits)
}

/// One column, or an empty stretch past the end of the line.
fn column_of(line: &Line, column: usize) -> Range<usize> {
    column.min(line.text.len())..(column + 1).min(line.text.len())
}

fn by_columns(lines: [&Line; 9]) -> Cut {
    lines.iter().map(|line| (0..9).map(|column| column_of(line, column)).collect()).collect()
}

/// A spreadsheet's rows.
fn by_fields(lines: [&Line; 9]) -> Option<Cut> {
    let delimiter = cell::delimiter(lines.iter().map(|line| &line.text[..]))?;
    let mut cut: Cut = lines.iter().map(|line| cell::fields(&line.text, delimiter)).collect();
    for (line, fields) in lines.iter().zip(&mut cut) {
        fields.retain(|field| line.text[field.clone()].trim_ascii() != b"|");
    }
    let tokens =
        || lines.iter().zip(&cut).flat_map(|(line, fields)| fields.iter().map(|field| &line.text[field.clone()]));
    let is_row_or_triple = |token: &[u8]| cell::from_token(token).is_none() && token.trim_ascii().len() >= 3;
    if tokens().count() < 27 || tokens().filter(|token| is_row_or_triple(token)).count() >= 9 {
        return None;
    }
    let width = cut.iter().map(Vec::len).max()?;
    if width <= 9 && is_trimmed_sheet(lines.into_iter()) {
        for (line, fields) in lines.iter().zip(&mut cut) {
            fields.resize(9, column_of(line, line.text.len()));
        }
    } else if width > 9 {
        drop_empty_columns(lines, &mut cut);
    }
    Some(cut)
}

/// Where a sheet is wider than the grid, and only one window of nine columns holds all of it.
fn drop_empty_columns(lines: [&Line; 9], cut: &mut Cut) {
    let is_used = |row: usize, column: usize| {
        cut[row].get(column).is_some_and(|field| !cell::unquote(&lines[row].text[field.clone()]).is_empty())
    };
    let width = cut[0].len();
    let used = || (0..width).filter(|&column| (0..9).any(|row| is_used(row, column)));
    // List rows have a comma after them, except perhaps the last.
    let is_even = (1..9).all(|row| cut[row].len() == width || (row == 8 && width == 10 && cut[row].len() == 9));
    let start = match (used().next(), used().next_back()) {
        (Some(first), Some(last)) if is_even && (last - first == 8 || (first == 0 && last < 9)) => first,
        (Some(first), Some(last)) if is_even && last + 1 == width && last - first < 9 && width > 9 => width - 9,
        _ => return,
    };
    for fields in cut {
        fields.truncate(start + 9);
        fields.drain(..start);
    }
}

/// A frame with a wall round each cell, or one with spaces as blanks.
fn between_bars(lines: [&Line; 9]) -> Option<Cut> {
    let walls: Vec<Vec<usize>> = lines.iter().map(|line| cell::bars(&line.text)).collect();
    if walls.iter().filter(|walls| walls.len() >= 8).count() >= 5 {
        return Some(lines.iter().zip(&walls).map(|(line, walls)| walled_cells(line, walls)).collect());
    }
    if lines.iter().any(|line| line.text.iter().any(|&character| is_blank_mark(character)))
        || walls.iter().any(|row| *row != walls[0])
    {
        return None;
    }
    let (&[_, left, right, _] | &[left, right]) = &walls[0][..] else { return None };
    let pitch = right - left;
    // Position within a box, the same in all three.
    let offset = |column: usize| (column + pitch * (left + 1) - left) % pitch;
    let written =
        || lines.iter().flat_map(|line| (0..line.text.len()).filter(|&column| !b" |!".contains(&line.text[column])));
    let mut offsets: Vec<usize> = written().map(offset).collect();
    offsets.sort_unstable();
    offsets.dedup();
    let &[first, _, _] = &offsets[..] else { return None };
    if left + first < pitch || written().any(|column| column + pitch <= left || column >= right + pitch) {
        return None;
    }
    let cells =
        |line: &Line| (0..9).map(|cell| column_of(line, left + cell / 3 * pitch + offsets[cell % 3] - pitch)).collect();
    Some(lines.iter().map(|line| cells(line)).collect())
}

fn walled_cells(line: &Line, walls: &[usize]) -> Vec<Range<usize>> {
    let (Some(&first), Some(&last)) = (walls.first(), walls.last()) else { return Vec::new() };
    // A doubled bar is one thick wall.
    let inner = walls.windows(2).map(|pair| pair[0] + 1..pair[1]).filter(|cell| !cell.is_empty() || walls.len() <= 10);
    let has_outer_walls = walls.len() != 8;
    let outside = |columns: Range<usize>| {
        (!has_outer_walls || !line.text[columns.clone()].trim_ascii().is_empty()).then_some(columns)
    };
    outside(0..first).into_iter().chain(inner).chain(outside(last + 1..line.text.len())).collect()
}

/// Words if most rows have nine, so that `10` is one wrong cell and not two right ones.
fn by_words_or_characters(lines: [&Line; 9]) -> Cut {
    let is_spacing = |character: u8| b" \t|!:+,;\"'".contains(&character);
    let words: Cut = lines.iter().map(|line| cell::words(&line.text, is_spacing).collect()).collect();
    if words.iter().filter(|words| words.len() == 9).count() >= 5 {
        return words;
    }
    words.into_iter().map(|words| words.into_iter().flatten().map(|column| column..column + 1).collect()).collect()
}
