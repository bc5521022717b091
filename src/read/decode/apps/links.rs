//! Links to setters' programs, and their data without the link. Nothing is ever fetched.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;
use percent_encoding::percent_decode;

use super::fpuzzles::record::FpuzzlesDocument;
use super::lz_string::{self, Failure};
use super::sudoku_pad::{scf, short_form};
use super::{iss, sudoku_maker, sudoku_pad, sudoku_wiki};
use crate::grid::fpuzzles::MOST_UNPACKED;
use crate::read::decode::context::Context;
use crate::read::fields::Flags;
use crate::read::limits;
use crate::read::record::Record;
use crate::read::syntax::characters::{self, CELL};
use crate::read::syntax::json::Json;
use crate::read::syntax::programs;

/// How every packed JSON object starts, and how its short form does.
const OBJECT: &[u8] = b"N4Ig";
const SHORT_OBJECT: &[u8] = b"N4";

/// Less than any packed puzzle, and more than any name that starts like one.
const SHORTEST_DATA: usize = 40;

/// The places that are tried for a slash that was lost.
const MOST_SLASHES: usize = 128;

const SUDOKUPAD_HOSTS: [&str; 3] = ["sudokupad.app", "app.crackingthecryptic.com", "sudokupad://puzzle"];

/// The characters that end any link.
const BORDERS: &[u8] = b"\"`<>[]|";

/// The characters that end packed data, but may stand within the plain text of a link.
const PUNCTUATION: &[u8] = b"'(){},;*";

const STOPS: &[u8] = b".:!?";

const SHORT_LINK: &str = "this short link holds no puzzle, and links are never fetched; export the long link: open \
    the puzzle in the program that it was set in, and copy the link that f-puzzles gives under Export, or the address \
    of SudokuMaker's page";

pub enum Payload {
    /// Packed JSON, of whichever program.
    Packed(Vec<u8>),
    /// SudokuPad's JSON or its short form, mostly packed.
    SudokuPad(Vec<u8>),
    Scf(Vec<u8>),
    Iss(Vec<u8>),
    SudokuWiki(Vec<u32>),
    /// The name of a puzzle on a server.
    Name,
}

pub struct PuzzleLink {
    pub columns: Range<usize>,
    pub payload: Payload,
}

/// The links in some text, from left to right.
pub fn find(text: &[u8]) -> impl Iterator<Item = PuzzleLink> {
    let has_signs = || memchr::memchr3(b'/', b'%', b'?', text).is_some() || programs::has_packed_data(text);
    let text = if text.len() <= limits::LINE && has_signs() { text } else { &[] };
    let is_border = |byte: u8| byte.is_ascii_whitespace() || BORDERS.contains(&byte);
    let words = characters::words(text, move |byte| is_border(byte) || PUNCTUATION.contains(&byte));
    words.filter(|columns| columns.len() > SUDOKUPAD_HOSTS[0].len()).filter_map(move |mut columns| {
        // The sentence around a link may end right after it.
        columns.end -= text[columns.clone()].iter().rev().take_while(|byte| STOPS.contains(byte)).count();
        // A link within another link is percent-encoded as a whole.
        let word = &text[columns.clone()];
        let mut payload = held_by(word).or_else(|| held_by(&Cow::from(percent_decode(word))))?;
        if matches!(payload, Payload::Scf(_) | Payload::Iss(_)) {
            let rest = text[columns.end..].split(|&byte| is_border(byte)).next()?;
            columns.end += rest
                .iter()
                .rposition(|byte| !PUNCTUATION.contains(byte) && !STOPS.contains(byte))
                .map_or(0, |last| last + 1);
            payload = held_by(&text[columns.clone()]).unwrap_or(payload);
        }
        Some(PuzzleLink { columns, payload })
    })
}

fn held_by(word: &[u8]) -> Option<Payload> {
    let lower = word.to_ascii_lowercase();
    let after = |mark: &str| memmem::find(&lower, mark.as_bytes()).map(|start| &word[start + mark.len()..]);
    let part = |rest: &[u8]| {
        percent_decode(rest.split(|byte| b"?&#".contains(byte)).next().unwrap_or_default()).collect::<Vec<u8>>()
    };
    if let Some(path) = SUDOKUPAD_HOSTS.into_iter().find_map(after) {
        let id = part(after("puzzleid=").or(path.strip_prefix(b"/sudoku/")).or(path.strip_prefix(b"/"))?);
        let scf = id.strip_prefix(b"scf").filter(|data| id.len() > 12 && scf::split(data).is_some());
        // A classic puzzle may stand there as its cells.
        let is_name = !id.is_empty() && characters::count(&id, CELL) < 81;
        held_by_id(&id).or(scf.map(|data| Payload::Scf(data.to_vec()))).or(is_name.then_some(Payload::Name))
    } else if after("sudokumaker.app").is_some() {
        after("puzzle=").map(|data| Payload::Packed(part(data)))
    } else if after("interactive-sudoku-solver").is_some() {
        // The text may also be a classic puzzle's cells.
        let text = part(&after("q=")?.iter().map(|&byte| if byte == b'+' { b' ' } else { byte }).collect::<Vec<u8>>());
        text.iter().any(|byte| b"~aeiou".contains(byte)).then_some(Payload::Iss(text))
    } else if after("f-puzzles.com").is_some() {
        after("load=").map(|data| Payload::Packed(part(data))).or(after("id=").map(|_| Payload::Name))
    } else {
        let id = part(after("?load=").or(after("?puzzle=")).or(after("bd=")).unwrap_or(word));
        let start = &id[..id.len().min(12)];
        let is_packed = memmem::find(start, OBJECT).is_some() || start.get(3..5) == Some(SHORT_OBJECT);
        let packed = || held_by_id(&id).or_else(|| id.starts_with(OBJECT).then(|| Payload::Packed(id.clone())));
        (is_packed && id.len() >= SHORTEST_DATA)
            .then(packed)
            .flatten()
            .or_else(|| sudoku_wiki::numbers(&id).map(Payload::SudokuWiki))
    }
}

fn held_by_id(id: &[u8]) -> Option<Payload> {
    let is_long = id.len() >= SHORTEST_DATA;
    match id.strip_prefix(b"fpuzzles").or(id.strip_prefix(b"fpuz")) {
        Some(data) if is_long || data.starts_with(OBJECT) => Some(Payload::Packed(data.to_vec())),
        _ => id
            .strip_prefix(b"scl")
            .or(id.strip_prefix(b"ctc"))
            .filter(|_| is_long)
            .map(|data| Payload::SudokuPad(data.to_vec())),
    }
}

impl PuzzleLink {
    /// `at` is where it stands in the input.
    pub fn read(&self, cx: &Context<'_>, at: &[u8]) -> Record {
        cx.anchor_at(at);
        let read = match &self.payload {
            Payload::Packed(data) => {
                unpack_mending(data, whole_json).and_then(|json| read_json(cx, &json, cx.line_of(at)))
            }
            Payload::SudokuPad(data) => {
                let as_json = |text: &str| whole_json(text).or_else(|| whole_json(&short_form::expanded(text)));
                let json = as_json(&String::from_utf8_lossy(data)).map_or_else(|| unpack_mending(data, as_json), Ok);
                json.and_then(|json| sudoku_pad::read(cx, Json { raw: json.as_bytes() }).map_err(|(_, cause)| cause))
            }
            Payload::Scf(data) => scf::read(cx, data, at).map_err(|(_, cause)| cause),
            Payload::Iss(text) => Ok(iss::read_one(cx, text)),
            Payload::SudokuWiki(numbers) => Ok(sudoku_wiki::read(cx, numbers, at)),
            Payload::Name => Err(SHORT_LINK.to_owned()),
        };
        Record { spans_lines: false, ..read.unwrap_or_else(|cause| cx.refusal(at, cause)) }
    }
}

fn read_json(cx: &Context<'_>, json: &str, line: u64) -> Result<Record, String> {
    let root = Json { raw: json.as_bytes() };
    if sudoku_maker::is_document(root) {
        return sudoku_maker::read(cx, root).map_err(|(_, cause)| cause);
    } else if sudoku_pad::is_document(root) {
        return sudoku_pad::read(cx, root).map_err(|(_, cause)| cause);
    }
    let document =
        FpuzzlesDocument::of(root).ok_or("this link holds no puzzle of f-puzzles, SudokuMaker or SudokuPad")?;
    let mut record = document.read(&|_| line).map_err(|(_, cause)| cause)?;
    for name in ["title", "author", "ruleset"].into_iter().filter(|_| cx.keeps_fields()) {
        if let Some(text) = root.member(&[name]).filter(|text| text.is_set()) {
            record.extras().fields.push(name.as_bytes(), &text.text(), Flags::default());
        }
    }
    Ok(record)
}

fn whole_json(text: &str) -> Option<String> {
    Json::parse(text.as_bytes()).is_ok_and(|json| !json.is_scalar()).then(|| text.trim().to_owned())
}

/// Some sites make one slash of two. Data that is out of step from there on never gives whole JSON.
fn unpack_mending(data: &[u8], as_json: impl Fn(&str) -> Option<String>) -> Result<String, String> {
    let unpack = |data: &[u8]| as_json(&lz_string::unpack(data)?).ok_or(Failure::Damaged);
    let doubled = |slash: usize| unpack(&[&data[..=slash], &data[slash..]].concat()).ok();
    unpack(data).or_else(|failure| match failure {
        Failure::Damaged => memchr::memchr_iter(b'/', data)
            .take(MOST_SLASHES)
            .find_map(doubled)
            .ok_or_else(|| "the data of this link is cut short or damaged; copy the whole link again".to_owned()),
        Failure::TooLarge => Err(limits::too_large("a link's data, unpacked,", MOST_UNPACKED)),
    })
}
