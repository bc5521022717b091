//! The fourth stage: frames in, records out. It depends on nothing but a frame and the layout, so any thread can do it.

pub(super) mod apps;
mod attempt;
mod attempt_field;
mod bars;
mod cells;
mod choice;
mod context;
mod data_set;
mod html;
mod json;
mod kept;
mod latex;
mod lead;
mod line;
mod lists;
mod literal;
mod marks;
mod members;
mod placement;
mod plain;
mod reply;
mod rows;
mod run;
mod scope;
mod sheet;
mod table;
mod triples;
mod value;
mod walls;
mod xml;

pub use self::cells::fill_classic;

use self::apps::{TEXT_FORMS, sdk, simple_sudoku};
use self::choice::Finding;
use self::context::Context;
pub use self::context::Scratch;
use self::lead::Lead;
use super::claims::ChosenField;
use super::error::ReadError;
use super::frame::frames::{Form, Frame, Frames};
use super::frame::{Framer, InputState};
use super::layout::{Hints, InputLayout};
use super::options::{AttemptField, InputFormat, Options};
use super::record::{Content, Record};
use super::syntax::tokens;
use crate::grid::{Grid, Status};

/// Text within a field within a text is as deep as real files go.
const DEEPEST_TEXT: usize = 3;

/// This many bytes of an input settle which field holds its attempts, since the first records may lack theirs.
pub const BYTES_TO_CHOOSE: usize = 256 << 10;
const FRAMES_TO_CHOOSE: usize = 200;

/// Decodes the frames of one chunk.
pub struct Decoder<'a> {
    frames: &'a Frames,
    cx: Context<'a>,
    found: Vec<Finding>,
    /// The options ask for something to be done to every record.
    has_options: bool,
}

impl<'a> Decoder<'a> {
    /// `depth` counts the texts that this one was taken out of.
    pub fn new(
        text: &'a [u8],
        frames: &'a Frames,
        layout: &'a InputLayout,
        scratch: &'a mut Scratch,
        depth: usize,
    ) -> Self {
        let Options { by_line, classic, rules, .. } = &layout.options;
        let has_options = *by_line || *classic || !rules.is_empty() || layout.attempt_field().is_some();
        Self { frames, cx: Context::new(text, &frames.edited, layout, scratch, depth), found: Vec::new(), has_options }
    }

    /// Adds the records of a frame.
    #[inline(always)]
    pub fn frame(&mut self, frame: &Frame, records: &mut Vec<Record>) {
        match frame.form {
            Form::BareLines(pitch) => self.bare_lines(frame, pitch, records),
            _ => self.single_frame(frame, records),
        }
    }

    #[inline(never)]
    fn bare_lines(&mut self, frame: &Frame, pitch: u32, records: &mut Vec<Record>) {
        for line in frame.bare_lines(pitch) {
            let (first, cells) = (records.len(), self.cx.chunk[line.start..].first_chunk());
            if self.has_options || cells.and_then(|cells| self.cx.push_bare(cells, line.line, records)).is_none() {
                records.truncate(first);
                self.single_frame(&line, records);
            }
        }
    }

    #[inline(always)]
    fn single_frame(&mut self, frame: &Frame, records: &mut Vec<Record>) {
        let first = records.len();
        if self.plain_frame(frame, records).is_none() {
            records.truncate(first);
            self.any_frame(frame, records);
        }
        if self.has_options {
            follow_options(self.cx.layout, frame.line, records, first);
        }
    }

    /// Nothing unless the frame is a classic puzzle that nothing above it or in it bears on.
    #[inline(always)]
    fn plain_frame(&self, frame: &Frame, records: &mut Vec<Record>) -> Option<()> {
        let (cx, line) = (&self.cx, frame.line);
        let text = &cx.chunk[frame.body.clone()];
        if frame.surroundings.is_under_earlier_rules
            || frame.surroundings.is_in_code
            || frame.lead_length > 0 && !Lead::is_idle(cx, &self.frames.lines[frame.lines.clone()])
        {
            return None;
        }
        match frame.form {
            Form::Line => plain::line(cx, text, line, records),
            Form::Grid => {
                cx.push_bare(&plain::cells_of_grid(&cx.chunk[frame.body.start..])?, line, records)?;
                records.last_mut().map(|record| record.spans_lines = true)
            }
            _ if cx.layout.options.attempts_only => None,
            Form::DataRow(heading) => plain::row(cx, text, &self.frames.headings[heading as usize], line, records),
            Form::Json => plain::json(cx, text, line, records),
            Form::JsonEntry(wrapper) if self.frames.wrappers[wrapper as usize] == b"{}" => {
                plain::json(cx, text, line, records)
            }
            _ => None,
        }
    }

    fn any_frame(&mut self, frame: &Frame, records: &mut Vec<Record>) {
        self.cx.enter(frame);
        let (cx, first) = (&self.cx, records.len());
        let (above, lines) = self.frames.lines[frame.lines.clone()].split_at(frame.lead_length as usize);
        let lead = Lead::of(cx, above, frame.surroundings);
        let own_hints = lead.as_ref().and_then(|lead| lead.hints(cx.layout.hints));
        let (hints, text) = (own_hints.as_ref().unwrap_or(&cx.layout.hints), &cx.chunk[frame.body.clone()]);
        let (found, is_required) = (&mut self.found, frame.surroundings.is_required);
        match frame.form {
            Form::Line => line::read(cx, text, hints, is_required, found),
            Form::BareLines(pitch) => return frame.bare_lines(pitch).for_each(|line| self.any_frame(&line, records)),
            Form::Grid => {
                let codes = plain::cells_of_grid(&cx.chunk[frame.body.start..]).expect("framing has measured its rows");
                let read = cells::read(&codes, None, hints).map_err(|flaw| cx.error(text, flaw.cause(b"")));
                records.push(Record { spans_lines: true, ..cx.record(text, read) });
            }
            Form::Rows(extent) => rows::read(cx, lines, extent, hints, found),
            Form::DataRow(heading) => data_set::read(cx, text, &self.frames.headings[heading as usize], hints, found),
            Form::Json => json::read(cx, text, hints, is_required, found),
            Form::JsonEntry(wrapper) => {
                json::read_entry(cx, text, &self.frames.wrappers[wrapper as usize], hints, is_required, found)
            }
            Form::Literal => drop(literal::read(cx, text, hints, found)),
            Form::Xml => xml::read(cx, text, hints, found),
            Form::Html => html::read(cx, text, hints, found),
            Form::Latex => latex::read(cx, text, hints, found),
            Form::Workbook => sheet::read_workbook(cx, &self.frames.sheets, hints, found),
            Form::Picture => records.extend_from_slice(&self.frames.pictured),
            Form::Walls => records.push(walls::read(cx, lines, lead.as_ref().map(|lead| &lead.stated), hints)),
            Form::Triples if cx.is_in_code && lines.iter().any(|line| line.edited.is_some()) => {}
            Form::Triples => records.push(triples::of_lines(cx, lines, hints)),
            Form::Coordinates => records.push(triples::of_three_lists(cx, text, hints)),
            Form::SimpleSudoku(length) => simple_sudoku::read(cx, lines.split_at(length as usize), hints, found),
            Form::Sdk => records.extend(sdk::read(cx, text, hints)),
            Form::Listed(index) => (TEXT_FORMS[index as usize].read)(cx, text, records),
            Form::RulesAlone { is_first } => {
                records.extend(lead.iter().filter_map(|lead| lead.without_grid(cx, is_first)))
            }
            Form::Refusal(cause) => records.push(cx.refusal(text, &self.frames.refusals[cause as usize])),
        }
        records.extend(found.drain(..).map(|candidate| candidate.record));
        let is_of_cells = matches!(frame.form, Form::Line | Form::Rows(_)) && !cx.is_in_code;
        if records.len() == first && is_of_cells && tokens::is_full_of_cells(text) {
            records.push(cx.refusal(text, "the cells that start here make no grid; one may be lost, or a mark astray"));
        }
        if let Some(lead) = lead.filter(|_| !matches!(frame.form, Form::RulesAlone { .. })) {
            lead.lay_on(cx, records, first);
        }
    }
}

/// Does to the records from `first` on, which are those of one frame, what the options ask for every record.
fn follow_options(layout: &InputLayout, line: u64, records: &mut Vec<Record>, first: usize) {
    let options = &layout.options;
    if options.by_line {
        if let Some(second) = records.get(first + 1).map(Record::line) {
            records.truncate(first + 1);
            line::leave_out_second(&mut records[first], second);
        } else if records.len() == first {
            records.push(Record::unreadable(ReadError::on_line(line, "no puzzle on this line")));
        }
    }
    for record in &mut records[first..] {
        if options.classic || !options.rules.is_empty() {
            record.extras.iter_mut().for_each(|extras| extras.doubt = None);
            record.add_rules(options.rules.iter().map(|rule| (rule.clone(), None)));
        }
        if options.attempt.is_label()
            && record.attempt().is_none()
            && let Some(label) = record.label().map(str::to_owned)
        {
            record.read_attempt(&label);
        }
        layout.attempt_field().inspect(|field| check_attempt(record, field, &options.attempt));
    }
}

/// Bars a record from being judged if it lacks the attempt that it should have, or has one with no puzzle to it.
fn check_attempt(record: &mut Record, field: &str, wanted: &AttemptField) {
    let may_lack = *wanted == AttemptField::Played || wanted.is_chosen() && record.entries().is_some();
    let is_lacking = match (&record.content, record.attempt()) {
        // A full grid may stand beside itself, as its own solution.
        (Content::Puzzle(puzzle), Some(attempt)) if puzzle.is_full() && record.entries().is_none() => {
            if attempt.map(Grid::values) != Ok(puzzle.values()) {
                record.bar_from_judging(attempt::NOTHING_TO_FILL);
            }
            false
        }
        (Content::Puzzle(_), attempt) => attempt.is_none() && !may_lack,
        (Content::Status(Status::Read), _) => record.extras.as_ref().is_some_and(|own| own.attempt_text.is_none()),
        _ => false,
    };
    if is_lacking {
        record.bar_from_judging(format!("this record has no field `{field}` to take as its attempt"));
    }
}

/// Chooses the field of the attempts by the records of an input's first frames. Nothing if they have none.
pub fn choose_attempt_field(
    text: &[u8],
    frames: &Frames,
    layout: &InputLayout,
) -> Option<Result<ChosenField, ReadError>> {
    let (mut with_fields, mut scratch, mut records) = (layout.with_fields(), Scratch::default(), Vec::new());
    with_fields.options.attempt = AttemptField::None;
    let (mut decoder, mut claims) = (Decoder::new(text, frames, &with_fields, &mut scratch, 0), Vec::new());
    for frame in frames.list.iter().take(FRAMES_TO_CHOOSE).take_while(|frame| frame.start < BYTES_TO_CHOOSE) {
        decoder.frame(frame, &mut records);
    }
    for record in records.iter().take(FRAMES_TO_CHOOSE) {
        attempt_field::add_claims(&decoder.cx, record, &layout.options.attempt, &mut claims);
    }
    let line = records.first()?.line;
    Some(ChosenField::among(&claims, &layout.options.attempt).map_err(|cause| ReadError::on_line(line, cause)))
}

/// Decodes frames until one has a puzzle, or there have been `most` records. Returns how many there were, and the
/// layout that the puzzle has settled.
pub fn settle(text: &[u8], frames: &Frames, layout: &InputLayout, most: usize) -> (usize, Option<InputLayout>) {
    let options =
        Options { skip_fields: false, attempt: Default::default(), rules: Vec::new(), ..layout.options.clone() };
    let (with_fields, mut scratch, mut records) = (InputLayout::new(options), Scratch::default(), Vec::new());
    let mut decoder = Decoder::new(text, frames, &with_fields, &mut scratch, 0);
    for frame in &frames.list {
        let first = records.len();
        decoder.frame(frame, &mut records);
        let settles = |record: &Record| {
            let (puzzle, field) = (record.puzzle()?, record.fields().find(|field| field.holds_puzzle()));
            // A variant's boxes and symbols are its own.
            let is_own = puzzle.has_rules() || record.extras.as_ref().is_some_and(|extras| extras.has_own_layout);
            let hints = if is_own { layout.hints } else { layout.hints.settled_by(puzzle) };
            let puzzle_field = field.filter(|_| !puzzle.is_full()).map(|field| field.name().to_owned());
            Some(InputLayout { hints, puzzle_field, has_puzzles: true, ..layout.clone() })
        };
        let settled = records[first..].iter().find_map(settles);
        if settled.is_some() || records.len() >= most {
            return (records.len(), settled);
        }
    }
    (records.len(), None)
}

/// The records of a text that is all at hand. An error about the text as a whole is the last of them.
pub fn all(text: &[u8], layout: &InputLayout, depth: usize, is_code: bool) -> Vec<Record> {
    let (mut frames, mut scratch, mut records) = (Frames::default(), Scratch::default(), Vec::new());
    let cut = Framer::new(is_code).cut(text, InputState::Ended, layout, &mut frames);
    let mut decoder = Decoder::new(text, &frames, layout, &mut scratch, depth);
    frames.list.iter().for_each(|frame| decoder.frame(frame, &mut records));
    records.extend(cut.failure.map(Record::unreadable));
    records
}

/// The records of a text, with every frame sent through the general decoders and none through `plain`.
#[cfg(test)]
pub fn all_weighed(text: &[u8], layout: &InputLayout) -> Vec<Record> {
    let (mut frames, mut scratch, mut records) = (Frames::default(), Scratch::default(), Vec::new());
    let cut = Framer::new(false).cut(text, InputState::Ended, layout, &mut frames);
    let mut decoder = Decoder::new(text, &frames, layout, &mut scratch, 0);
    frames.list.iter().for_each(|frame| decoder.any_frame(frame, &mut records));
    records.extend(cut.failure.map(Record::unreadable));
    records
}

impl Context<'_> {
    /// The records of text that was taken out of a field or a page, with lines counted within it.
    fn records_within(&self, text: &[u8], hints: &Hints, is_code: bool) -> Vec<Record> {
        let Options { classic, skip_fields, .. } = self.layout.options;
        let format = (!text.trim_ascii_start().starts_with(b"<table")).then_some(InputFormat::Text);
        let options = Options { classic, skip_fields, format, ..Options::default() };
        let layout = InputLayout { hints: *hints, ..InputLayout::new(options) };
        if self.depth < DEEPEST_TEXT { all(text, &layout, self.depth + 1, is_code) } else { Vec::new() }
    }
}
