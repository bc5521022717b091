//! A link to ISS that a mail program has wrapped. Its first line alone would be a puzzle too, with fewer rules.

use crate::read::decode::apps::text_form::TextForm;
use crate::read::decode::context::Context;
use crate::read::decode::line;
use crate::read::record::Record;
use crate::read::syntax::characters::contains;
use crate::read::syntax::programs;

pub const WRAPPED_LINK: TextForm = TextForm { starts: ends_with_link, goes_on: is_rest_of_link, read };

fn is_of_link(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"~_=-.%".contains(byte)
}

fn ends_with_link(line: &[u8]) -> bool {
    let Some(query) = memchr::memrchr(b'?', line).filter(|&mark| line[mark..].starts_with(b"?q=")) else {
        return false;
    };
    contains(&line[..query].to_ascii_lowercase(), "interactive-sudoku-solver")
        && line[query + 1..].iter().all(is_of_link)
}

fn is_rest_of_link(line: &[u8]) -> bool {
    let has_argument =
        programs::continues_iss(line) || contains(line, "%7E") || matches!(line, [b'_', b'1'..=b'9', ..]);
    line.iter().all(is_of_link) && (has_argument || programs::is_iss(line))
}

fn read(cx: &Context<'_>, text: &[u8], records: &mut Vec<Record>) {
    let lines = text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii).enumerate();
    let parts = lines.filter(|&(index, line)| index == 0 || is_rest_of_link(line)).map(|(_, line)| line);
    let (joined, mut found) = (parts.collect::<Vec<&[u8]>>().concat(), Vec::new());
    line::read(&cx.restated(&joined, text), &joined, &cx.layout.hints, true, &mut found);
    let spans_lines = joined.len() < text.trim_ascii().len();
    records.extend(found.into_iter().map(|finding| Record { spans_lines, ..finding.record }));
}
