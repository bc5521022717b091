//! LaTeX's tables and matrices, and the grids of its `sudoku` package.

use super::sheet::{self, Row};
use crate::read::context::{Context, Taken};
use crate::read::limits;
use crate::read::line::{Class, Line};
use crate::read::state::Form;

/// Environments by how their names start or end, and the arguments that come before their first cell.
const ENVIRONMENTS: &[(&str, usize)] = &[
    ("tabularx", 2),
    ("tabular*", 2),
    ("tabular", 1),
    ("Tabular", 1),
    ("array", 1),
    ("longtable", 1),
    ("tblr", 1),
    ("matrix", 0),
    ("sudoku", 0),
    ("sudoku-block", 0),
];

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

/// An environment that is never closed is left to plain text, which reads its rows as a sheet's.
pub fn open(cx: &mut Context<'_>, line: &Line<'_>) -> Taken {
    if line.counts.get(Class::Opener) == 0 || line.counts.get(Class::Other) == 0 {
        return Ok(None);
    }
    let raw = &cx.text[line.span.clone()];
    let environment = memchr::memmem::find_iter(raw, b"\\begin{").find_map(|start| {
        let name = raw[start + 7..].split(|&character| character == b'}').next()?;
        let &(_, arguments) = ENVIRONMENTS.iter().find(|(known, _)| name.ends_with(known.as_bytes()))?;
        Some((line.span.start + raw.len().min(start + 8 + name.len()), name, arguments))
    });
    let Some((start, name, arguments)) = environment else { return Ok(None) };
    let rest = &cx.text[start..cx.text.len().min(start + limits::LINE)];
    let closing = [b"\\end{", name, b"}"].concat();
    let Some(length) = memchr::memmem::find(rest, &closing) else {
        if rest.len() < limits::LINE {
            cx.wait_unless(crate::read::context::End::Ended)?;
        }
        return Ok(None);
    };
    if memchr::memmem::find(&rest[..length], &[b"\\begin{", name, b"}"].concat()).is_some() {
        return Ok(None);
    }
    let rows = rows(cx, start, &rest[..length], arguments, name.starts_with(b"sudoku"));
    sheet::read(cx, &rows, "").into_iter().for_each(|record| cx.emit(record, Form::Other));
    Ok(Some(start + length + closing.len()))
}

/// `body` stands in the input at `start`. The `sudoku` package writes a row as `|2| |5|.`
fn rows(cx: &Context<'_>, start: usize, body: &[u8], arguments: usize, has_bars: bool) -> Vec<Row> {
    let (mut rows, mut cells, mut line) = (Vec::new(), vec![Vec::new()], None);
    let mut at = past_arguments(body, 0, arguments);
    while at <= body.len() {
        let (length, ends_row) = match body[at..] {
            [] => (1, true),
            [b'%', ..] => (memchr::memchr(b'\n', &body[at..]).unwrap_or(body.len() - at), false),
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
                line.get_or_insert_with(|| cx.place_of(start + at).line);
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
            rows.extend(is_written.then(|| Row {
                line: line.take().unwrap_or_else(|| cx.place_of(start + at.min(body.len())).line),
                cells,
            }));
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
