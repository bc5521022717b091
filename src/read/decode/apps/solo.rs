//! Simon Tatham's Solo: game ids such as `3x3:a2b9_6c`, alone or in a link, and saved games.

use percent_encoding::percent_decode;

use super::solo_id::decode;
use super::text_form::TextForm;
use crate::grid::Grid;
use crate::read::decode::context::Context;
use crate::read::record::Record;
use crate::read::syntax::programs;

pub const SAVED_GAME: TextForm = TextForm {
    starts: |line| line.starts_with(b"SAVEFILE:"),
    goes_on: |line| programs::solo_entry(line).is_some_and(|(key, _)| key != "SAVEFILE"),
    read: |cx, text, records| records.push(read_save(cx, text)),
};

const SHORTEST_SEED: usize = 5;

/// Nothing unless the word is an id, a random seed, or a link to one of them.
pub fn read_id(cx: &Context<'_>, word: &[u8], at: &[u8]) -> Option<Record> {
    let link = word.starts_with(b"http").then(|| memchr::memchr(b'#', word)).flatten();
    let id = &word[link.map_or(0, |hash| hash + 1)..];
    let has_size = matches!(
        id,
        [b'2'..=b'9', b'x', b'2'..=b'9', ..]
            | [b'4'..=b'9', b'j', ..]
            | [b'1' | b'2', b'0'..=b'9', b'j', ..]
            | [b'1', b'0'..=b'2', b'x', b'2', ..]
            | [b'2', b'x', b'1', b'0'..=b'2', ..]
    );
    if !has_size {
        return None;
    }
    let id = percent_decode(id).decode_utf8_lossy();
    let (parameters, cells) = id.trim_end_matches(',').split_once([':', '#'])?;
    let is_coded = |character: u8| matches!(character, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',');
    let is_seed = id[parameters.len()..].starts_with('#');
    let is_plain_line = !cells.contains(|run: char| run.is_ascii_lowercase() || run == '_')
        || cells.len() == 81
            && !cells.contains('_')
            && !cells.contains(|run: char| run.is_ascii_lowercase() && run != 'x');
    let read = match is_seed {
        _ if !parameters.bytes().all(is_coded) || !cells.bytes().all(is_coded) => return None,
        // A shorter number is a title's, as in `3x3#12`.
        true if (SHORTEST_SEED..81).contains(&cells.len()) => {
            Err("this is a random seed of Solo, which holds no puzzle; copy the game id from Game, Specific".to_owned())
        }
        false if !is_plain_line => decode(parameters, cells),
        _ => return None,
    };
    Some(cx.record(at, read.map_err(|cause| cx.error(at, cause))))
}

fn read_save(cx: &Context<'_>, text: &[u8]) -> Record {
    let entries: Vec<(&str, &str)> = text.split(|end| b"\r\n".contains(end)).filter_map(programs::solo_entry).collect();
    let value = |wanted: &str| entries.iter().find(|&&(key, _)| key == wanted).map(|&(_, value)| value);
    let read = match (value("GAME"), value("CPARAMS").or(value("PARAMS")), value("DESC")) {
        (Some("Solo"), Some(parameters), Some(cells)) => decode(parameters, cells),
        (Some("Solo") | None, ..) => Err("this saved game lacks its GAME, PARAMS or DESC line".to_owned()),
        (Some(game), ..) => Err(format!("this is a saved game of {game}, and only Solo is Sudoku")),
    };
    let mut record = cx.record(text, read.map_err(|cause| cx.error(text, cause)));
    if let Some(shape) = record.puzzle().map(Grid::shape) {
        // Moves past the position have been undone. `R3,4,5` puts 5 in column 3 and row 4, from 0.
        let played = value("STATEPOS")
            .and_then(|position| position.parse().ok())
            .map_or(usize::MAX, |position: usize| position.saturating_sub(1));
        let mut progress = vec![0; shape.cell_count()];
        for (key, value) in entries.iter().filter(|(key, _)| ["MOVE", "SOLVE", "RESTART"].contains(key)).take(played) {
            let numbers: Vec<usize> = value
                .strip_prefix('R')
                .unwrap_or_default()
                .split(',')
                .filter_map(|number| number.parse().ok())
                .collect::<Vec<_>>();
            match numbers[..] {
                [column, row, digit] if column.max(row) < shape.size() && digit <= shape.size() => {
                    progress[row * shape.size() + column] = digit as u8
                }
                _ if *key == "RESTART" => progress.fill(0),
                _ => {}
            }
        }
        record.set_progress(&progress);
    }
    record
}
