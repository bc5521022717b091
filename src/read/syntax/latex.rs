//! LaTeX's tables and matrices, and the grids of its `sudoku` package.

use memchr::memmem::{find, find_iter};

use super::sheet::{self, Row};
use crate::read::context::{Context, End, Taken};
use crate::read::limits;
use crate::read::line::{Class, Line};
use crate::read::state::Form;

const BEGIN: &[u8] = b"\\begin{";

/// Environments by how their names end, and the arguments that come before their first cell.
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
    // In JSON it is the text of one field, which need not be the puzzle's.
    let is_json =
        || line.trimmed().iter().find(|&each| !b"{[ ".contains(each)) == Some(&b'"') && line.trimmed()[0] != b'"';
    if line.counts.get(Class::Opener) == 0 || line.counts.get(Class::Other) == 0 || is_json() {
        return Ok(None);
    }
    let mut end = None;
    while let Some(next) = environment(cx, end.unwrap_or(line.span.start), line.span.end)? {
        end = Some(next);
    }
    Ok(end)
}

/// Reads the first one that begins between two offsets.
fn environment(cx: &mut Context<'_>, from: usize, to: usize) -> Taken {
    let raw = cx.text.get(from..to).unwrap_or_default();
    let environment = find_iter(raw, BEGIN).find_map(|begin| {
        let name = raw[begin + BEGIN.len()..].split(|&character| character == b'}').next()?;
        let &(_, arguments) = ENVIRONMENTS.iter().find(|(known, _)| name.ends_with(known.as_bytes()))?;
        Some((to.min(from + begin + BEGIN.len() + name.len() + 1), name, arguments))
    });
    let Some((start, name, arguments)) = environment else { return Ok(None) };
    let rest = &cx.text[start..cx.text.len().min(start + limits::LINE)];
    let (another, closing) = (find(rest, &[BEGIN, name, b"}"].concat()), [b"\\end{", name, b"}"].concat());
    let Some(length) = find(&rest[..another.unwrap_or(rest.len())], &closing) else {
        if another.is_none() && rest.len() < limits::LINE {
            cx.wait_unless(End::Ended)?;
        }
        return Ok(None);
    };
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
