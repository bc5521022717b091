//! The puzzle in the value of a column, key or attribute.

use std::ops::Range;

use super::apps::links::{self, Payload};
use super::apps::solo;
use super::candidate::{Candidate, choose};
use super::cells::FEWEST_CELLS;
use super::context::Context;
use super::hints::Hints;
use super::line::{Class, Line};
use super::record::{Content, Record};
use super::stretch::{Stretch, is_rounded_number};

/// The value of a column, key or attribute, with its quotes and escapes undone.
pub struct Value<'a> {
    pub text: &'a [u8],
    /// Where it starts in the input.
    pub offset: usize,
}

impl Value<'_> {
    /// The puzzle in it: the whole value, or a grid within its prose.
    ///
    /// If its name calls for a puzzle, whatever else it holds is an error.
    pub fn puzzle(&self, cx: &Context<'_>, hints: &Hints, is_required: bool) -> Option<Candidate> {
        if !is_required && self.text.len() < FEWEST_CELLS && !is_rounded_number(self.text) {
            return None;
        }
        let line = Line::new(self.text, self.offset, self.offset);
        if let Some(coded) = self.coded(cx, &line, is_required) {
            return Some(coded);
        }
        let has_lines = memchr::memchr2(b'\n', b'\r', self.text.trim_ascii()).is_some();
        let stretch = Stretch::new(cx, &line, without_wrapping(&line.text), hints);
        let whole = if is_required { Some(Candidate::sure(stretch.read())) } else { stretch.examine() };
        let has_prose =
            line.counts.get(Class::Space) + line.counts.get(Class::Opener) + line.counts.get(Class::Other) > 0;
        let is_read = whole.as_ref().is_some_and(|whole| whole.record.puzzle().is_some());
        if !has_lines && (is_read || !has_prose) {
            return whole;
        }
        let mut found: Vec<Candidate> =
            cx.read_within(self.text, hints, None).into_iter().map(Candidate::sure).collect::<Vec<_>>();
        found.retain(|each| !matches!(each.record.content, Content::Status(_)));
        // Prose is full of things that look like the start of a grid.
        found.iter_mut().for_each(|each| each.is_doubtful = each.record.is_unreadable());
        let within = choose(found.iter()).map(|chosen| found.swap_remove(chosen));
        let Some(Candidate { record, .. }) = within else { return whole };
        let is_object = line.trimmed().starts_with(b"{\"")
            && (is_required || memchr::memmem::find(self.text, b"\"grid\"").is_some());
        match &record.content {
            Content::Puzzle(_) => Some(Candidate::sure(record.within_field(cx.place_of(self.offset).line))),
            Content::Unreadable(error) if !is_read && (is_object || has_lines && whole.is_some()) => {
                Some(Candidate::sure(Record::unreadable(cx.error(self.offset, error.reason()))))
            }
            _ => whole,
        }
    }

    /// A link or an id of Solo that is the whole value. One that only names a puzzle may be just its source.
    fn coded(&self, cx: &Context<'_>, line: &Line<'_>, is_required: bool) -> Option<Candidate> {
        if line.counts.letters() == 0 {
            return None;
        }
        let word = &line.text[without_wrapping(&line.text)];
        let Some(link) = links::find(word).next().filter(|link| link.columns.len() == word.len()) else {
            return solo::read_id(cx, word, self.offset).map(Candidate::sure);
        };
        let record = (is_required || !matches!(link.payload, Payload::Name)).then(|| link.read(cx, self.offset))?;
        Some(Candidate { is_doubtful: !is_required && matches!(link.payload, Payload::Drawings), record })
    }

    /// As [`Value::puzzle`], but a full grid among the record's `others` may show what the symbols are.
    pub fn puzzle_beside(&self, others: &[Self], cx: &Context<'_>, hints: &Hints) -> Record {
        let read = |hints: &Hints| self.puzzle(cx, hints, true).map(|candidate| candidate.record);
        let first = read(hints).unwrap_or_else(|| Record::unreadable(cx.error(self.offset, "no puzzle")));
        if !first.is_unreadable() {
            return first;
        }
        let mut grids = others
            .iter()
            .filter(|other| other.text.len() == self.text.len())
            .filter_map(|other| other.puzzle(cx, hints, false));
        let solution = grids.find(Candidate::is_full);
        solution.and_then(|solution| read(&hints.after(solution.record.puzzle()?))).unwrap_or(first)
    }
}

/// Spreadsheets keep a number as text behind an apostrophe, or as `="..."`.
fn without_wrapping(text: &[u8]) -> Range<usize> {
    let has_space_blanks = text.len() == 81;
    let is_wrapping =
        |character: &&u8| b"\"'=`".contains(character) || (character.is_ascii_whitespace() && !has_space_blanks);
    let start = text.iter().take_while(is_wrapping).count();
    start..text.len() - text[start..].iter().rev().take_while(is_wrapping).count()
}
