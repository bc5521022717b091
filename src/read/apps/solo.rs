//! Simon Tatham's Solo: game ids such as `3x3:a2b9_6c`, alone or in a link, and saved games.

use crate::grid::{Grid, Shape};
use crate::read::context::{Context, Taken};
use crate::read::limits;
use crate::read::line::{self, Class, Line};
use crate::read::state::Form;

/// What may follow the size without changing a rule: a symmetry, then a difficulty.
const SYMMETRIES: &[&str] = &["md2", "md4", "r2", "r4", "m2", "m4", "m8", "a"];
const DIFFICULTIES: &[&str] = &["dt", "db", "di", "da", "de", "du"];

pub fn open_id(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if line.counts.get(Class::Lower) + line.counts.get(Class::Cross) == 0 || line.counts.get(Class::Drawing) == 0 {
        return Ok(None);
    }
    let text = line.trimmed();
    let link =
        text.iter().position(|&character| character == b'#').filter(|_| text.starts_with(b"http")).map(|hash| hash + 1);
    let id = String::from_utf8_lossy(&text[link.unwrap_or(0)..]).replace("%3A", ":").replace("%2C", ",");
    let Some((parameters, cells)) = id.split_once(':') else { return Ok(None) };
    let is_coded = |character: u8| matches!(character, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',');
    let has_size = matches!(parameters.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', ..] | [b'4'..=b'9', b'j', ..]);
    let is_plain_line = !cells.contains(|run: char| run.is_ascii_lowercase() || run == '_')
        || cells.len() == 81
            && !cells.contains('_')
            && !cells.contains(|run: char| run.is_ascii_lowercase() && run != 'x');
    if !has_size || !parameters.bytes().all(is_coded) || !cells.bytes().all(is_coded) || is_plain_line {
        return Ok(None);
    }
    let read = decode(parameters, cells).map_err(|cause| cx.error(line.offset(line.indent()), cause));
    cx.emit(cx.record(line.span.start, read), if link.is_some() { Form::Link } else { Form::Line });
    Ok(Some(line.next))
}

fn decode(parameters: &str, cells: &str) -> Result<Grid, String> {
    let size_end = parameters
        .char_indices()
        .skip(3)
        .find(|(_, digit)| !digit.is_ascii_digit())
        .map_or(parameters.len(), |(end, _)| end);
    let (size, rules) = parameters.split_at(size_end);
    let without = |text: &str, endings: &[&str]| {
        endings.iter().find_map(|ending| text.strip_suffix(ending)).unwrap_or(text).to_owned()
    };
    let rules = without(&without(rules, DIFFICULTIES), SYMMETRIES);
    let variant = match rules.chars().next() {
        _ if parameters.contains('j') => "jigsaw",
        None => {
            return decode_cells(
                size.parse().map_err(|_| format!("Solo's size {size} is past the limit of 25x25"))?,
                cells,
            );
        }
        Some('x') => "X (diagonal)",
        Some('k') => "killer",
        Some(_) => "non-standard",
    };
    Err(format!("this is Solo's {variant} variant, which is not supported"))
}

/// A letter is a run of blanks, and `_` only parts two numbers.
fn decode_cells(shape: Shape, cells: &str) -> Result<Grid, String> {
    let mut values = Vec::new();
    for run in cells.as_bytes().chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit()) {
        match *run {
            [b'_'] => {}
            [letter @ b'a'..=b'z'] => values.resize(values.len() + usize::from(letter - b'a') + 1, 0),
            _ => {
                let value = line::number(run).filter(|value| (1..=shape.size()).contains(value));
                values.push(value.ok_or_else(|| {
                    format!(
                        "{} is not a value from 1 to {}",
                        String::from_utf8_lossy(&run[..run.len().min(24)]),
                        shape.size()
                    )
                })? as u8);
            }
        }
    }
    Grid::new(shape, &values).map_err(|error| error.to_string())
}

/// Each line of a saved game is `KEY:LENGTH:VALUE`, with the key padded to eight characters.
fn entry(line: &Line<'_>) -> Option<(String, String)> {
    let (key, rest) = str::from_utf8(line.trimmed()).ok()?.split_once(':').filter(|(key, _)| key.len() == 8)?;
    Some((key.trim_end().to_owned(), rest.split_once(':')?.1.to_owned()))
}

pub fn open_save(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if !line.trimmed().starts_with(b"SAVEFILE:") {
        return Ok(None);
    }
    let (mut entries, mut next) = (Vec::new(), line.next);
    while let Some(below) = cx.further_line(next)?.filter(|below| below.next - line.span.start < limits::LINE)
        && let Some(entry) = entry(&below).filter(|(key, _)| key != "SAVEFILE")
    {
        entries.push(entry);
        next = below.next;
    }
    let value = |wanted: &str| entries.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str());
    let read = match (value("GAME"), value("CPARAMS").or(value("PARAMS")), value("DESC")) {
        (Some("Solo"), Some(parameters), Some(cells)) => decode(parameters, cells),
        (Some("Solo") | None, ..) => Err("this saved game lacks its GAME, PARAMS or DESC line".to_owned()),
        (Some(game), ..) => Err(format!("this is a saved game of {game}, and only Solo is Sudoku")),
    };
    let mut record = cx.record(line.span.start, read.map_err(|cause| cx.error(line.span.start, cause)));
    if let Some(shape) = record.puzzle().map(Grid::shape) {
        // Moves past the position have been undone. `R3,4,5` puts 5 in column 3 and row 4, from 0.
        let played = value("STATEPOS")
            .and_then(|position| position.parse().ok())
            .map_or(usize::MAX, |position: usize| position.saturating_sub(1));
        let mut progress = vec![0; shape.cell_count()];
        for (key, value) in
            entries.iter().filter(|(key, _)| ["MOVE", "SOLVE", "RESTART"].contains(&key.as_str())).take(played)
        {
            let numbers: Vec<usize> = value
                .strip_prefix('R')
                .unwrap_or_default()
                .split(',')
                .filter_map(|number| number.parse().ok())
                .collect();
            match numbers[..] {
                [column, row, digit] if column.max(row) < shape.size() && digit <= shape.size() => {
                    progress[row * shape.size() + column] = digit as u8
                }
                _ if key == "RESTART" => progress.fill(0),
                _ => {}
            }
        }
        record.set_progress(&progress);
    }
    cx.emit(record, Form::Other);
    Ok(Some(next))
}
