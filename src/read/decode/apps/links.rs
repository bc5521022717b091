//! Links to f-puzzles and SudokuPad, and their data without the link. Nothing is ever fetched.

use std::ops::Range;

use memchr::memmem;
use percent_encoding::percent_decode;

use super::fpuzzles::record::Document;
use super::lz_string::{self, Failure};
use crate::grid::fpuzzles::MOST_UNPACKED;
use crate::read::decode::context::Context;
use crate::read::fields::Flags;
use crate::read::limits;
use crate::read::record::Record;
use crate::read::syntax::characters::{self, CELL};
use crate::read::syntax::json::Json;

/// How every packed JSON object starts.
const OBJECT: &[u8] = b"N4Ig";

/// Less than any packed puzzle, and more than any name that starts like one.
const SHORTEST_DATA: usize = 40;

/// The places that are tried for a slash that was lost.
const MOST_SLASHES: usize = 128;

const SUDOKUPAD_HOSTS: [&str; 3] = ["sudokupad.app", "app.crackingthecryptic.com", "sudokupad://puzzle"];

pub const SUDOKU_MAKER: &str = "a SudokuMaker puzzle";
pub const SUDOKU_PAD: &str = "a puzzle in one of SudokuPad's own formats";
pub const ISS: &str = "a puzzle with rules of Interactive Sudoku Solver (ISS)";

/// Why a puzzle in one of the forms above is refused.
pub fn not_read(form: &str) -> String {
    format!(
        "this is {form}, which is not read; use an f-puzzles link, or write its rules above its grid or as `rules=…`"
    )
}

pub enum Payload {
    /// Packed f-puzzles JSON.
    Data(Vec<u8>),
    /// A puzzle in a form that is not read, and the name of that form.
    Unread(&'static str),
    /// The name of a puzzle on a server.
    Name,
}

pub struct Link {
    pub columns: Range<usize>,
    pub payload: Payload,
}

/// The links in some text, from left to right.
pub fn find(text: &[u8]) -> impl Iterator<Item = Link> {
    let has_signs = || memchr::memchr2(b'/', b'N', text).is_some();
    let text = if text.len() <= limits::LINE && has_signs() { text } else { &[] };
    characters::words(text, |character| character.is_ascii_whitespace() || b"\"'`<>()[]{}|,;*".contains(&character))
        .filter(|columns| columns.len() > SUDOKUPAD_HOSTS[0].len())
        .filter_map(|columns| {
            let word: Vec<u8> = percent_decode(&text[columns.clone()]).collect::<Vec<_>>();
            Some(Link { payload: held_by(&word)?, columns })
        })
}

fn held_by(word: &[u8]) -> Option<Payload> {
    let lower = word.to_ascii_lowercase();
    let after = |mark: &str| memmem::find(&lower, mark.as_bytes()).map(|start| &word[start + mark.len()..]);
    if let Some(path) = SUDOKUPAD_HOSTS.into_iter().find_map(after) {
        let id = after("puzzleid=").or(path.strip_prefix(b"/sudoku/")).or(path.strip_prefix(b"/"))?;
        let id = id.split(|character| b"?&#".contains(character)).next()?;
        // A classic puzzle may stand there as its cells.
        let is_name = !id.is_empty() && characters::count(id, CELL) < 81;
        return held_by_id(id).or(is_name.then_some(Payload::Name));
    }
    if after("sudokumaker.app").is_some() && after("puzzle=").is_some() {
        return Some(Payload::Unread(SUDOKU_MAKER));
    } else if after("interactive-sudoku-solver/?q=").is_some() {
        return Some(Payload::Unread(ISS));
    } else if after("f-puzzles.com").is_some() {
        return after("load=").map(|data| Payload::Data(data.to_vec())).or(after("id=").map(|_| Payload::Name));
    }
    let is_packed = |id: &&[u8]| memmem::find(&id[..id.len().min(12)], OBJECT).is_some() && id.len() >= SHORTEST_DATA;
    let id = after("?load=").or(Some(word)).filter(is_packed)?;
    held_by_id(id).or_else(|| id.starts_with(OBJECT).then(|| Payload::Data(id.to_vec())))
}

fn held_by_id(id: &[u8]) -> Option<Payload> {
    let is_long = id.len() >= SHORTEST_DATA;
    match id.strip_prefix(b"fpuzzles").or(id.strip_prefix(b"fpuz")) {
        Some(data) if is_long || data.starts_with(OBJECT) => Some(Payload::Data(data.to_vec())),
        _ => (is_long && matches!(&id[..3], b"scl" | b"ctc") || id.len() > 12 && id.starts_with(b"scf"))
            .then_some(Payload::Unread(SUDOKU_PAD)),
    }
}

impl Link {
    /// `at` is where it stands in the input.
    pub fn read(&self, cx: &Context<'_>, at: &[u8]) -> Record {
        let read = match &self.payload {
            Payload::Data(data) => read_data(cx, data, cx.line_of(at)),
            Payload::Unread(form) => Err(not_read(form)),
            Payload::Name => Err("this short link holds no puzzle, and links are never fetched; \
                 open it and export the long link, which has `load=` or `fpuzzles` in it"
                .to_owned()),
        };
        read.unwrap_or_else(|cause| cx.refusal(at, cause))
    }
}

fn read_data(cx: &Context<'_>, data: &[u8], line: u64) -> Result<Record, String> {
    let json = unpack_mending(data).map_err(|failure| match failure {
        Failure::Damaged => "the data of this link is cut short or damaged; copy the whole link again".to_owned(),
        Failure::TooLarge => limits::too_large("a link's data, unpacked,", MOST_UNPACKED),
    })?;
    let root = Json { raw: json.trim().as_bytes() };
    let document = Document::of(root).ok_or("this link holds no f-puzzles `size` and `grid`")?;
    let mut record = document.read(&|_| line).map_err(|(_, cause)| cause)?;
    record.spans_lines = false;
    for name in ["title", "author", "ruleset"].into_iter().filter(|_| cx.keeps_fields()) {
        if let Some(text) = root.member(&[name]).filter(|text| text.is_set()) {
            record.extras().fields.push(name.as_bytes(), &text.text(), Flags::default());
        }
    }
    Ok(record)
}

/// Some sites make one slash of two. Data that is out of step from there on never gives whole JSON.
fn unpack_mending(data: &[u8]) -> Result<String, Failure> {
    let unpack = |data: &[u8]| {
        let json = lz_string::unpack(data)?;
        let is_whole = Json::parse(json.as_bytes()).is_ok_and(|json| !json.is_scalar());
        if is_whole { Ok(json) } else { Err(Failure::Damaged) }
    };
    let doubled = |slash: usize| unpack(&[&data[..=slash], &data[slash..]].concat()).ok();
    unpack(data).or_else(|failure| match failure {
        Failure::Damaged => memchr::memchr_iter(b'/', data).take(MOST_SLASHES).find_map(doubled).ok_or(failure),
        Failure::TooLarge => Err(failure),
    })
}
