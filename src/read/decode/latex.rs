//! The tables of LaTeX, as sheets.

use super::choice::Finding;
use super::context::Context;
use super::sheet;
use crate::read::layout::Hints;
use crate::read::sheet::{Sheet, SheetRow};
use crate::read::syntax::programs;

/// Commands with arguments that are not the cell's text, and how many.
const DECORATIONS: &[(&str, usize)] = &[
    ("cline", 1),
    ("hhline", 1),
    ("cmidrule", 1),
    ("Xhline", 1),
    ("specialrule", 3),
    ("noalign", 1),
    ("cellcolor", 1),
    ("rowcolor", 1),
    ("color", 1),
    ("textcolor", 1),
    ("multicolumn", 2),
    ("phantom", 1),
    ("hphantom", 1),
    ("vphantom", 1),
    ("hspace", 1),
    ("vspace", 1),
    ("rule", 2),
];

/// Adds the grids of each table that begins in some text.
pub fn read(cx: &Context<'_>, mut text: &[u8], hints: &Hints, found: &mut Vec<Finding>) {
    while let Some((start, name, arguments)) = programs::latex_table(text) {
        let (rest, closer) = (&text[start..], [b"\\end{", name, b"}"].concat());
        let length = memchr::memmem::find(rest, &closer).unwrap_or(rest.len());
        // A table that lacks its end stops at the next one.
        let body = &rest[..memchr::memmem::find(&rest[..length], &[b"\\begin{", name].concat()).unwrap_or(length)];
        let rows = rows(cx, body, arguments, name.starts_with(b"sudoku"));
        sheet::read(cx, &Sheet { rows, ..Sheet::default() }, None, hints, found);
        text = &rest[body.len()..];
    }
}

/// The `sudoku` package writes a row as `|2| |5|.`
fn rows(cx: &Context<'_>, body: &[u8], arguments: usize, has_bars: bool) -> Vec<SheetRow> {
    let (mut rows, mut cells, mut line) = (Vec::new(), vec![Vec::new()], None);
    let mut at = past_arguments(body, 0, arguments);
    while at <= body.len() {
        let (length, ends_row) = match body[at..] {
            [] => (1, true),
            [b'%', ..] => (memchr::memchr2(b'\n', b'\r', &body[at..]).unwrap_or(body.len() - at), false),
            [b'\\', b'\\', ..] => (past_arguments(body, at + 2, 0) - at, true),
            [b'|', b'.', ..] if has_bars => (2, true),
            [b'\\', ref rest @ ..] => {
                let name = &rest[..rest.iter().take_while(|letter| letter.is_ascii_alphabetic()).count()];
                let decoration = DECORATIONS.iter().find(|(known, _)| known.as_bytes() == name);
                let end = (at + 1 + name.len().max(1)).min(body.len());
                (
                    decoration.map_or(end, |&(_, arguments)| past_arguments(body, end, arguments)) - at,
                    name == b"tabularnewline",
                )
            }
            [separator @ (b'&' | b'|'), ..] if (separator == b'|') == has_bars => {
                line.get_or_insert_with(|| cx.line_of(&body[at..]));
                cells.push(Vec::new());
                (1, false)
            }
            [character, ..] => {
                cells
                    .last_mut()
                    .into_iter()
                    .for_each(|cell| cell.extend((!b"{}$~\r\n".contains(&character)).then_some(character)));
                (1, false)
            }
        };
        at += length;
        if ends_row {
            let cells = std::mem::replace(&mut cells, vec![Vec::new()]).split_off(has_bars.into());
            let is_written = cells.len() > 1 || cells.iter().any(|cell| !cell.trim_ascii().is_empty());
            let line = line.take().unwrap_or_else(|| cx.line_of(&body[at.min(body.len())..]));
            rows.extend(is_written.then(|| SheetRow::of_texts(rows.len(), line, cells)));
        }
    }
    rows
}

/// Passes a command's options in square brackets, and `count` arguments in braces. Each ends with its line.
fn past_arguments(body: &[u8], mut at: usize, mut count: usize) -> usize {
    loop {
        let start = at + body[at..].iter().take_while(|&&space| space == b' ').count();
        let (opener, closer) = match body.get(start) {
            Some(b'[') => (b'[', b']'),
            Some(b'{') if count > 0 => (b'{', b'}'),
            _ => return at,
        };
        let mut depth = 0;
        let length = body[start..].iter().position(|&character| {
            depth += i32::from(character == opener) - i32::from(character == closer);
            depth == 0 || matches!(character, b'\n' | b'\r')
        });
        (at, count) = (length.map_or(body.len(), |length| start + length + 1), count - usize::from(opener == b'{'));
    }
}
