//! The grids among the literals on some lines of source code.

use super::choice::{self, Finding};
use super::context::Context;
use crate::grid::Grid;
use crate::read::layout::Hints;
use crate::read::record::Content;
use crate::read::rules::remark;
use crate::read::syntax::characters::contains;
use crate::read::syntax::code::{self, Ending, Lexer, Token};
use crate::read::syntax::json::Json;

/// Adds the grids. False if a bracket or quote of the text is lost or astray.
pub fn read(cx: &Context<'_>, text: &[u8], hints: &Hints, found: &mut Vec<Finding>) -> bool {
    let (first, mut lexer, mut is_sound) = (found.len(), Lexer::new(text, 0), true);
    loop {
        let mut ahead = lexer.clone();
        let is_data = match ahead.next() {
            None => break,
            Some(Token::Opener(opener)) => code::opens_data(ahead.clone()) || opener == b'{' && lexer.at == 0,
            Some(Token::String(_)) if ahead.clone().next() != Some(Token::Sign(b':')) => true,
            token => {
                is_sound &= !matches!(token, Some(Token::Closer(b']' | b'}') | Token::Sign(b'"') | Token::String(_)));
                false
            }
        };
        if !is_data {
            lexer = ahead;
            continue;
        }
        let (start, before) = (lexer.at, found.len());
        let restated = code::restate(&mut lexer);
        match Json::parse(&restated.json).ok().filter(|_| restated.ending == Ending::Closed) {
            Some(json) => cx.restated(&restated.json, &text[start..]).records_in_json(json, hints, found),
            None => is_sound = false,
        }
        if let [only] = &mut found[before..]
            && is_by_columns(&text[..lexer.at])
            && let Some(grid) = only.record.puzzle()
        {
            only.record.content = Content::Puzzle(transposed(grid));
        }
    }
    choice::choose(found, first);
    // The damage may have swallowed the puzzle that a solution belongs to.
    if !is_sound && found[first..].iter().all(Finding::is_solution) {
        found.truncate(first);
    }
    if cx.is_in_code || found[first..].iter().any(Finding::is_solution) {
        choice::keep_puzzles_of_code(found, first);
    } else if found[first..].iter().all(|each| each.is_doubtful && each.record.error().is_some())
        && !text.trim_ascii_start().starts_with(b"[")
        && !cx.layout.has_puzzles
    {
        found.truncate(first);
    }
    if found.len() == first && !is_sound && (text.len() > 200 || cx.layout.has_puzzles && !cx.is_in_code) {
        found.push(Finding::sure(cx.refusal(text, "a bracket, quote or key of this literal is lost or astray")));
    }
    let outside = &text[text.iter().rposition(|byte| b"]})\"'".contains(byte)).map_or(0, |last| last + 1)..];
    found[first..]
        .iter_mut()
        .filter(|_| !cx.is_in_code)
        .for_each(|each| each.record.add_doubt(remark::doubt(outside.trim_ascii())));
    is_sound
}

/// R fills a matrix column by column, unless it is told otherwise. `code` ends with the matrix's arguments.
fn is_by_columns(code: &[u8]) -> bool {
    let mut squeezed = Vec::new();
    for token in Lexer::new(if contains(code, "matrix") || contains(code, "structure") { code } else { &[] }, 0) {
        match token {
            Token::Word(word) => squeezed.extend(word),
            Token::Opener(sign) | Token::Closer(sign) | Token::Sign(sign) => squeezed.push(sign),
            _ => {}
        }
    }
    let has = |part: &str| contains(&squeezed, part);
    // The arguments of the matrix itself, without what is in their own brackets.
    let mut depth = 0;
    let own = squeezed.iter().filter(|&&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 1
    });
    let own: Vec<u8> = own.copied().collect();
    let is_true = |argument: &[u8]| matches!(argument.strip_prefix(b"byrow=").unwrap_or(argument), b"T" | b"TRUE");
    let is_by_rows = has("byrow=T") || own.split(|&comma| comma == b',').any(is_true);
    (has("matrix(c(") || has("matrix(data=c(") || has("structure(c(")) && is_by_rows == has("t(matrix(")
}

fn transposed(grid: &Grid) -> Grid {
    let size = grid.shape().size();
    grid.with_values(&(0..size * size).map(|cell| grid.values()[cell % size * size + cell / size]).collect::<Vec<u8>>())
}
