//! The second stage: what kind of input some text is, from its head, and which line is a data set's header.

use super::claims::FieldClaim;
use super::error::ReadError;
use super::layout::Heading;
use super::names::{Role, is_one_of};
use super::options::{AttemptField, InputFormat, Options};
use super::rules::keys;
use super::syntax::characters::{self, CELL, NUMERAL, UNUSUAL, is, unquote};
use super::syntax::tokens::{self, FEWEST_CELLS, TEXT};

/// The kinds of text, each of which is framed in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    /// Lines, rows, data sets, source code and JSON, which may follow one another.
    Plain,
    Xml,
    Html,
    Binary,
}

const HTML_NAMES: &[&str] = &[
    "html", "head", "body", "table", "div", "p", "pre", "h1", "h2", "h3", "a", "span", "center", "img", "meta",
    "title", "script", "style", "link", "form", "ul", "br", "b", "code", "section", "main", "picture", "details",
];

/// Nothing if more of the head is needed.
pub fn kind(head: &[u8], is_whole: bool, format: Option<InputFormat>) -> Option<TextKind> {
    let rest = head.trim_ascii_start();
    let first_line = rest.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    if !is_whole && first_line.len() == rest.len() && rest.len() < 1024 {
        return None;
    }
    let start = &first_line[..first_line.len().min(1024)];
    let controls = start.iter().filter(|&&byte| byte < b' ' && is(byte, UNUSUAL) && !b"\x1b\x0c".contains(&byte));
    match format {
        None if controls.count() > 2 => Some(TextKind::Binary),
        None if rest.starts_with(b"<") => kind_of_markup(rest, is_whole, false),
        Some(InputFormat::Xml) => kind_of_markup(&rest[memchr::memchr(b'<', rest).unwrap_or(0)..], is_whole, true),
        _ => Some(TextKind::Plain),
    }
}

/// The first element says which markup it is. Declarations and comments may stand before it.
///
/// `is_asked_for` says that the caller has named the input as XML or HTML.
fn kind_of_markup(mut rest: &[u8], is_whole: bool, is_asked_for: bool) -> Option<TextKind> {
    let mut is_declared = is_asked_for;
    loop {
        let closer = match rest {
            [b'<', b'?', after @ ..] if !after.starts_with(b"php") => "?>",
            [b'<', b'!', b'-', b'-', ..] => "-->",
            [b'<', b'!', ..] => ">",
            _ => break,
        };
        let Some(end) = memchr::memmem::find(rest, closer.as_bytes()) else {
            return is_whole.then_some(TextKind::Plain);
        };
        if rest[..end].to_ascii_lowercase().starts_with(b"<!doctype html") {
            return Some(TextKind::Html);
        }
        (is_declared, rest) = (is_declared || closer != "-->", rest[end + closer.len()..].trim_ascii_start());
    }
    let name_end = rest.iter().position(|byte| byte.is_ascii_whitespace() || b"/>".contains(byte));
    match (rest, name_end) {
        ([] | [b'<', ..], None) if !is_whole && rest.len() < 1024 => None,
        ([b'<', ..], Some(end))
            if is_one_of(&rest[1..end], HTML_NAMES) && (!is_declared || rest[1..end] == *b"html" || is_asked_for) =>
        {
            Some(TextKind::Html)
        }
        ([b'<', first, ..], _) if first.is_ascii_alphabetic() || *first > 0x7f => Some(TextKind::Xml),
        _ => Some(if is_declared { TextKind::Xml } else { TextKind::Plain }),
    }
}

/// The heading that these names make, if they are a data set's. `rows` has the fields of the next few lines.
///
/// An error if they are, but lack a column that the options name.
pub fn heading(
    names: &[&[u8]],
    rows: &[Vec<&[u8]>],
    delimiter: u8,
    options: &Options,
) -> Option<Result<Heading, ReadError>> {
    // NumPy writes its header as a comment.
    let name = |name: &[u8]| unquote(name.strip_prefix(b"# ").unwrap_or(name)).to_vec();
    let columns: Vec<(Vec<u8>, Role)> = names.iter().map(|own| (name(own), role(&name(own)))).collect();
    let has = |wanted: &str| columns.iter().any(|(name, _)| is_one_of(name, &[wanted]));
    let is_asked_for = options.field.as_deref().is_some_and(has);
    let is_named = is_asked_for || columns.iter().any(|(_, role)| matches!(role, Role::Puzzle | Role::Question));
    let first_cell = first_of_81(&columns).filter(|_| !is_named);
    let are_words = columns.iter().any(|(name, _)| is_word(name)) && !characters::is_number(names[0]);
    let is_data = |field: &&[u8]| may_hold_puzzle(field) || (field.len() >= 81 && !field.contains(&b' '));
    let is_row = |row: &Vec<&[u8]>| {
        let has_status = row.iter().any(|field| crate::grid::Status::from_word(field).is_some());
        (row.iter().any(is_data) || (is_named && has_status))
            && (row.len() == names.len() || (is_named && row.len() > 1))
    };
    let attempt = if let AttemptField::Named(name) = &options.attempt { Some(name.as_str()) } else { None };
    let names_attempt = || {
        let is_claimed =
            |(name, _): &(Vec<u8>, Role)| FieldClaim::of_name(name).is_some_and(|claim| claim < FieldClaim::Key);
        attempt.map_or_else(|| columns.len() > 1 && columns.iter().any(is_claimed), has)
    };
    let is_sure = || {
        let is_csv = options.format == Some(InputFormat::Csv);
        is_asked_for || is_csv || first_cell.is_some() || options.attempts_only && names_attempt()
    };
    // Otherwise the line could be a title, so the rows under it have to fit it. A name such as `puzzle` is a better sign
    // than any words, and allows for bad first rows.
    let has_rows = || match is_named {
        true => rows.iter().any(is_row),
        false => (are_words || options.field.is_some()) && rows.first().is_some_and(is_row),
    };
    let is_heading = !names.iter().any(is_data) && (is_sure() || names.len() > 1 && has_rows());
    let is_missing = |wanted: &&str| !has(wanted) && !wanted.split_once('.').is_some_and(|(column, _)| has(column));
    is_heading.then(|| match options.field.as_deref().into_iter().chain(attempt).find(is_missing) {
        Some(missing) => {
            let names: Vec<_> = columns.iter().map(|(name, _)| String::from_utf8_lossy(name)).collect();
            Err(ReadError::whole(format!("there is no column `{missing}`; the columns are {}", names.join(", "))))
        }
        None => Ok(Heading { delimiter, columns: columns.clone(), first_cell, text: Vec::new() }),
    })
}

/// A column that can state no rule is known to be a fact, so that no row need ask again.
fn role(name: &[u8]) -> Role {
    Some(Role::of(name)).filter(|&role| role != Role::Other || keys::may_state_rules(name)).unwrap_or(Role::Fact)
}

fn is_word(name: &[u8]) -> bool {
    tokens::code(name) == TEXT && characters::count(name, NUMERAL) * 4 <= name.len()
}

/// Whether a field has enough digits and blanks for a puzzle, or is a link or an id that may hold one.
pub fn may_hold_puzzle(field: &[u8]) -> bool {
    let is_coded = characters::contains(field, "://") || characters::contains(field, "N4Ig");
    characters::count(field, CELL) >= FEWEST_CELLS - 1 && characters::count(field, NUMERAL | characters::DOT) > 3
        || tokens::is_cell_run(field)
        || (field.len() >= FEWEST_CELLS && field.iter().all(|&byte| b"ABCD.".contains(&byte)))
        || (field.len() > 20 && (is_coded || matches!(field, [b'2'..=b'9', b'x' | b'j', ..])))
}

/// The first of 81 columns that are named for a cell each, as in `id,r1c1,r1c2` or `0,1,2`.
fn first_of_81(columns: &[(Vec<u8>, Role)]) -> Option<usize> {
    let is_of_cells = |run: &[(Vec<u8>, Role)]| {
        let is_new = |index: usize| !run[..index].contains(&run[index]);
        (0..run.len()).all(|index| {
            run[index].0.len() < FEWEST_CELLS && run[index].0.iter().any(u8::is_ascii_digit) && is_new(index)
        })
    };
    // A column such as `Unnamed: 0` has a digit too, and the solution's cells may come first.
    let drawbacks = |(_, run): &(usize, &[(Vec<u8>, Role)])| {
        let [first, second] =
            [0, 1].map(|index| run[index].0.iter().copied().filter(u8::is_ascii_alphabetic).collect::<Vec<u8>>());
        let is_other_grid = Role::of(&first) == Role::Solution || is_one_of(&first, &["s", "sol", "mask"]);
        (is_other_grid, first.len() > 1 && first != second)
    };
    let runs = columns.windows(81).take(250).enumerate().filter(|(_, run)| is_of_cells(run));
    runs.min_by_key(drawbacks).map(|(first, _)| first)
}

/// Whether one of a row's fields is a name that calls for a puzzle.
pub fn names_puzzle(names: &[&[u8]]) -> bool {
    names.iter().any(|name| matches!(Role::of(unquote(name)), Role::Puzzle | Role::Question))
}
