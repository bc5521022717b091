//! The sections of a .sdk file. `[Puzzle]` has the givens and `[State]` the game in progress; the
//! others look like grids too.

use crate::read::decode::context::Context;
use crate::read::layout::Hints;
use crate::read::record::Record;
use crate::read::syntax::characters::offset_in;
use crate::read::syntax::programs::{self, SdkSection};

pub fn read(cx: &Context<'_>, text: &[u8], hints: &Hints) -> Vec<Record> {
    let heading = |line: &[u8]| Some((programs::section(line)?, offset_in(text, line)?, line.len()));
    let headings: Vec<(SdkSection, usize, usize)> =
        text.split(|end| b"\r\n".contains(end)).filter_map(heading).collect();
    let records_of = |wanted: SdkSection| {
        let index = headings.iter().position(|&(section, ..)| section == wanted)?;
        let (_, start, length) = headings[index];
        let body = &text[start + length..headings.get(index + 1).map_or(text.len(), |&(_, next, _)| next)];
        let (mut records, line) = (cx.records_within(body, hints, false), cx.line_of(body));
        records.iter_mut().for_each(|record| record.relocate(|own| line + own.max(1) - 1, ""));
        Some(records)
    };
    let mut records = records_of(SdkSection::Puzzle).unwrap_or_default();
    if let ([puzzle], Some(state)) = (&mut records[..], records_of(SdkSection::State)) {
        puzzle.set_progress(state.first().and_then(Record::puzzle).map_or(&[], |grid| grid.values()));
    }
    records.extend(records.is_empty().then(|| cx.refusal(text, "this `[Puzzle]` section holds no grid")));
    records
}
