//! A file repeats itself. Once the stages have read a record, the next ones that are written just
//! like it have their cells gathered without them.
//!
//! The pattern comes from the [`Trace`] that the stages leave. Anything that does not match goes the long way.

use std::ops::Range;

use super::context::Context;
use super::marks;
use super::options::AttemptField;
use super::pieces::{self, Holds};
use super::record::{Content, Record};
use super::trace::{Free, LONGEST_RECORD, Trace};
use crate::grid::{Grid, Shape};

const CELLS: usize = 81;

/// Bytes are compared this many at a time, which any CPU does at once.
const BLOCK: usize = 16;

type Block = [u8; BLOCK];

/// Text of a fixed length. Each byte is from its `lowest` to that plus its `spread`.
#[derive(Debug, Default)]
struct Pattern {
    length: usize,
    /// Past the length, any byte fits.
    blocks: Vec<(Block, Block)>,
    /// Where cells stand.
    cells: Vec<u16>,
}

#[derive(Debug)]
enum Segment {
    Fixed(Pattern),
    /// All the cells, side by side.
    Cells,
    /// All the cells of the attempt, side by side.
    Attempt,
    /// A row of a sheet, with this delimiter.
    Row(u8),
    Free(Free),
}

pub struct Shortcut {
    segments: Vec<Segment>,
    blank: u8,
    /// The line ends in a record, and those before the line that it is said to start on.
    lines: u64,
    lead: u64,
    spans_lines: bool,
    may_be_full: bool,
    confirmations: usize,
    /// A CR at the end might be half of the next record's line end.
    ends_in_cr: bool,
    /// What the text of each record is, where that is kept.
    holds: Holds,
}

impl Shortcut {
    /// From a record that stood at `span` of `text`, had `lines` line ends, and `lead` before its own line.
    pub fn learn(text: &[u8], span: Range<usize>, trace: Trace, [lead, lines]: [u64; 2], holds: Holds) -> Option<Self> {
        let Trace { cells, delimiter, free, attempt, spans_lines, may_be_full, confirmations } = trace;
        let written = || cells.iter().map(|cell| &text[cell.clone()]);
        let blank = if written().any(|cell| cell == b"0") { b'0' } else { b'.' };
        let is_plain = |cell: &[u8]| matches!(*cell, [digit] if digit == blank || (b'1'..=b'9').contains(&digit));
        if cells.len() != CELLS
            || span.len() > LONGEST_RECORD
            || !written().all(|cell| cell.is_empty() || is_plain(cell))
        {
            return None;
        }
        let mut holes: Vec<(Range<usize>, Option<Segment>)> =
            free.into_iter().map(|(span, free)| (span, Some(Segment::Free(free)))).collect::<Vec<_>>();
        if let Some(attempt) = attempt {
            if attempt.len() != CELLS || !decode_attempt(text.get(attempt.start..)?.first_chunk()?, &mut [0; CELLS]) {
                return None;
            }
            holes.push((attempt, Some(Segment::Attempt)));
        }
        let has_empty_cells = written().any(<[u8]>::is_empty);
        if has_empty_cells {
            let is_tight = |row: &[Range<usize>]| row.is_sorted_by(|left, right| left.end + 1 == right.start);
            if !cells.chunks(9).all(is_tight) || written().any(|cell| cell == [blank]) {
                return None;
            }
            let delimiter = delimiter?;
            holes.extend(cells.chunks(9).map(|row| (row[0].start..row[8].end, Some(Segment::Row(delimiter)))));
        } else if cells.is_sorted_by(|left, right| left.end == right.start) {
            holes.push((cells[0].start..cells[CELLS - 1].end, Some(Segment::Cells)));
        } else if cells.is_sorted_by_key(|cell| cell.start) {
            holes.extend(cells.into_iter().map(|cell| (cell, None)));
        } else {
            return None;
        }
        holes.sort_by_cached_key(|(span, _)| (span.start, span.end));
        let (mut segments, mut passed) = (Vec::new(), span.start);
        for (hole, segment) in holes {
            text.get(passed..hole.start)?.iter().for_each(|&byte| push_fixed(&mut segments, byte, byte, false));
            match segment {
                None => push_fixed(&mut segments, 0, u8::MAX, true),
                Some(Segment::Free(Free::Digits)) => {
                    hole.clone().for_each(|_| push_fixed(&mut segments, b'0', b'9', false))
                }
                Some(Segment::Free(Free::Solution)) => {
                    hole.clone().for_each(|_| push_fixed(&mut segments, b'1', b'9', false))
                }
                Some(segment) => segments.push(segment),
            }
            passed = hole.end;
        }
        text.get(passed..span.end)?.iter().for_each(|&byte| push_fixed(&mut segments, byte, byte, false));
        let (blank, ends_in_cr) = (if has_empty_cells { 0 } else { blank }, text[span.end - 1] == b'\r');
        Some(Self { segments, blank, lines, lead, spans_lines, may_be_full, confirmations, ends_in_cr, holds })
    }

    /// Takes the records that match from the place of `cx` on. Returns their bytes and line ends.
    pub fn take(&self, cx: &mut Context<'_>) -> (usize, u64) {
        // Bare lines are most of the world's puzzles, and the loop over segments would double their cost.
        if let [Segment::Cells, Segment::Fixed(Pattern { length, blocks, .. })] = &self.segments[..]
            && let [block] = blocks[..]
        {
            return self.take_each(cx, |text, values, _| {
                let (cells, after) = text.split_first_chunk()?;
                let fits = excess(after.first_chunk()?, &block) == [0; BLOCK];
                (fits && self.accepts(cells, values, &after[*length..])).then_some(CELLS + length)
            });
        }
        // The same goes for rows of a puzzle and its solution.
        if let [Segment::Cells, Segment::Fixed(between), Segment::Attempt, Segment::Fixed(end)] = &self.segments[..]
            && let ([first], [second]) = (&between.blocks[..], &end.blocks[..])
        {
            return self.take_each(cx, |text, values, attempt| {
                let (cells, after) = text.split_first_chunk()?;
                let (answer, rest) = after.get(between.length..)?.split_first_chunk()?;
                let fits = excess(after.first_chunk()?, first) == [0; BLOCK]
                    && excess(rest.first_chunk()?, second) == [0; BLOCK];
                (fits && self.accepts(cells, values, &rest[end.length..]) && decode_attempt(answer, attempt))
                    .then_some(2 * CELLS + between.length + end.length)
            });
        }
        let mut gathered = [0; CELLS];
        self.take_each(cx, |text, values, attempt| self.gather(text, &mut gathered, values, attempt))
    }

    /// `read` fills in the values and the attempt of the record at the start of some text, and returns its length.
    #[inline(never)]
    fn take_each(
        &self,
        cx: &mut Context<'_>,
        mut read: impl FnMut(&[u8], &mut [u8; CELLS], &mut [u8; CELLS]) -> Option<usize>,
    ) -> (usize, u64) {
        let (text, first_line) = (&cx.text[cx.place.offset..], cx.place.line + self.lead);
        let has_attempts = self.segments.iter().any(|segment| matches!(segment, Segment::Attempt));
        let mut apart =
            cx.repeats.as_deref_mut().filter(|_| has_attempts == (cx.options.attempt != AttemptField::None));
        let (mut count, mut end, mut ends, mut own_attempt) = (0, 0, [0; 16], [0; CELLS]);
        loop {
            // Read into its place: copying 81 freshly written bytes stalls the CPU.
            let (values, attempt) = match &mut apart {
                Some(repeats) if has_attempts => (push_cells(&mut repeats.cells), push_cells(&mut repeats.attempts)),
                Some(repeats) => (push_cells(&mut repeats.cells), &mut own_attempt),
                None => (self.push_record(&mut cx.records, first_line + count as u64 * self.lines), &mut own_attempt),
            };
            let Some(length) = read(&text[end..], values, attempt) else { break };
            if let Some(record) = cx.records.last_mut().filter(|_| has_attempts && apart.is_none()) {
                record.attempt = Some(Box::new(Ok(Grid::classic(&own_attempt))));
            }
            (count, end) = (count + 1, end + length);
            ends[count % ends.len()] = end;
            if cx.options.keep_text {
                cx.pieces.push(pieces::Piece { end: cx.place.offset + end, holds: self.holds.clone() });
            }
        }
        let taken = count.saturating_sub(self.confirmations);
        if cx.options.keep_text {
            cx.pieces.truncate(cx.pieces.len() - count + taken);
        }
        // The one that did not match has a place too.
        let spare = 1 + count - taken;
        match apart {
            Some(repeats) => repeats.end_run(spare, cx.records.len(), [first_line, self.lines], self.spans_lines),
            None => cx.records.truncate(cx.records.len() - spare),
        }
        (if taken == 0 { 0 } else { ends[taken % ends.len()] }, taken as u64 * self.lines)
    }

    #[inline(always)]
    fn push_record<'a>(&self, records: &'a mut Vec<Record>, line: u64) -> &'a mut [u8; CELLS] {
        records.push(Record::new(line, Content::Puzzle(Grid::classic(&[0; CELLS]))));
        let Some(Record { content: Content::Puzzle(grid), spans_lines, .. }) = records.last_mut() else {
            unreachable!("a puzzle has just been pushed")
        };
        *spans_lines = self.spans_lines;
        grid.classic_values_mut().expect("it is 9x9")
    }

    /// `gathered` is room for cells that do not stand side by side.
    #[inline(always)]
    fn gather(
        &self,
        text: &[u8],
        gathered: &mut [u8; CELLS],
        values: &mut [u8; CELLS],
        attempt: &mut [u8; CELLS],
    ) -> Option<usize> {
        let (mut rest, mut count, mut run) = (text, 0, None);
        for segment in &self.segments {
            let length = match segment {
                Segment::Cells => {
                    run = Some(rest.first_chunk()?);
                    CELLS
                }
                Segment::Attempt => {
                    if !decode_attempt(rest.first_chunk()?, attempt) {
                        return None;
                    }
                    CELLS
                }
                Segment::Fixed(pattern) => {
                    pattern.gather(rest, &mut gathered[count..])?;
                    count += pattern.cells.len();
                    pattern.length
                }
                Segment::Row(delimiter) => {
                    count += 9;
                    gather_row(rest, *delimiter, gathered[count - 9..].first_chunk_mut()?)?
                }
                Segment::Free(free) => free.length(rest)?,
            };
            rest = &rest[length..];
        }
        self.accepts(run.unwrap_or(gathered), values, rest).then_some(text.len() - rest.len())
    }

    /// Fills in `values`. `rest` is the text after the record.
    #[inline(always)]
    fn accepts(&self, cells: &[u8; CELLS], values: &mut [u8; CELLS], rest: &[u8]) -> bool {
        let is_cut_short = self.ends_in_cr && rest.first() == Some(&b'\n');
        self.decode(cells, values) && self.is_ordinary(cells, values) && !is_cut_short
    }

    /// Written without branches, so that it compiles to a few vector instructions.
    #[inline(always)]
    fn decode(&self, cells: &[u8; CELLS], values: &mut [u8; CELLS]) -> bool {
        let (mut misfits, mut blanks) = ([0; BLOCK], [0; BLOCK]);
        for start in [0, 16, 32, 48, 64, CELLS - BLOCK] {
            for lane in 0..BLOCK {
                let is_blank = u8::from(cells[start + lane] == self.blank).wrapping_neg();
                let below = cells[start + lane].wrapping_sub(b'1');
                values[start + lane] = below.wrapping_add(1) & !is_blank;
                misfits[lane] |= below.saturating_sub(8) & !is_blank;
                blanks[lane] |= is_blank;
            }
        }
        misfits == [0; BLOCK] && (self.may_be_full || blanks != [0; BLOCK])
    }

    /// Whether the cells themselves give the stages no reason to look twice.
    #[inline(always)]
    fn is_ordinary(&self, cells: &[u8; CELLS], values: &[u8; CELLS]) -> bool {
        if !self.spans_lines {
            return !may_be_sukaku(cells, self.blank);
        }
        let counts_up = |start: usize, step: usize| {
            (0..3).all(|index| cells[start + index * step] + 1 == cells[start + (index + 1) * step])
        };
        let may_be_ruler_or_labels = counts_up(1, 1) || counts_up(27, 9) || counts_up(0, 9) || counts_up(45, 9);
        let is_sparse = || values.iter().filter(|&&value| value > 0).count() < Shape::CLASSIC.fewest_clues();
        !may_be_ruler_or_labels && !is_sparse() && (self.confirmations <= 1 || !Shape::CLASSIC.has_clash(values))
    }
}

#[inline(always)]
fn push_cells(list: &mut Vec<[u8; CELLS]>) -> &mut [u8; CELLS] {
    list.push([0; CELLS]);
    list.last_mut().expect("one has just been pushed")
}

/// False unless each cell is a digit or a dot. Only apart from its caller does it compile to vector instructions.
#[inline(never)]
fn decode_attempt(cells: &[u8; CELLS], values: &mut [u8; CELLS]) -> bool {
    let value = |cell: u8| if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') };
    let mut highest = 0;
    for index in 0..CELLS - 1 {
        values[index] = value(cells[index]);
        highest = highest.max(values[index]);
    }
    values[CELLS - 1] = value(cells[CELLS - 1]);
    highest.max(values[CELLS - 1]) <= 9
}

/// The first cells rule it out nearly always, and are tried a block at a time.
#[inline(always)]
fn may_be_sukaku(cells: &[u8; CELLS], blank: u8) -> bool {
    let places = b"12345678912345678912345678912345";
    let misplaced = cells.iter().zip(places).fold(0, |any, (cell, place)| any | (cell ^ blank).min(cell ^ place));
    misplaced == 0 && marks::first_out_of_place(cells).is_none()
}

fn push_fixed(segments: &mut Vec<Segment>, low: u8, high: u8, is_cell: bool) {
    if !matches!(segments.last(), Some(Segment::Fixed(_))) {
        segments.push(Segment::Fixed(Pattern::default()));
    }
    if let Some(Segment::Fixed(Pattern { length, blocks, cells })) = segments.last_mut() {
        blocks.resize(*length / BLOCK + 1, ([0; BLOCK], [u8::MAX; BLOCK]));
        let (lowest, spread) = &mut blocks[*length / BLOCK];
        (lowest[*length % BLOCK], spread[*length % BLOCK]) = (low, high - low);
        cells.extend(is_cell.then_some(*length as u16));
        *length += 1;
    }
}

impl Pattern {
    /// Nothing if the text does not match, or ends within the last block.
    #[inline(always)]
    fn gather(&self, text: &[u8], cells: &mut [u8]) -> Option<()> {
        let mut any = [0; BLOCK];
        for (bytes, block) in text.as_chunks().0.get(..self.blocks.len())?.iter().zip(&self.blocks) {
            any.iter_mut().zip(excess(bytes, block)).for_each(|(any, excess)| *any |= excess);
        }
        cells.iter_mut().zip(&self.cells).for_each(|(cell, &offset)| *cell = text[usize::from(offset)]);
        (any == [0; BLOCK]).then_some(())
    }
}

/// How far each byte is outside its range.
#[inline(always)]
fn excess(bytes: &Block, (lowest, spread): &(Block, Block)) -> Block {
    std::array::from_fn(|lane| bytes[lane].wrapping_sub(lowest[lane]).saturating_sub(spread[lane]))
}

/// Multiplying by it gathers the lowest bit of each of eight bytes in the top one.
const GATHER_BITS: u64 = 0x0102_0408_1020_4080;

/// Nine fields, each a digit or empty. Returns their length.
#[inline(always)]
fn gather_row(text: &[u8], delimiter: u8, cells: &mut [u8; 9]) -> Option<usize> {
    let text: &[u8; 32] = text.first_chunk()?;
    // A bit for each byte that may be a digit, so that no field has to wait for the one before to be loaded.
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    let bits = |index: usize| {
        let word = u64::from_le_bytes(text.as_chunks().0[index]);
        let marks =
            word.wrapping_add(each(0x80 - b'0')) & (word ^ each(delimiter)).wrapping_add(each(0x7f)) & each(0x80);
        ((marks >> 7).wrapping_mul(GATHER_BITS) >> 56) << (8 * index)
    };
    let (written, mut offset, mut is_sound) = (bits(0) | bits(1) | bits(2), 0, true);
    for (index, cell) in cells.iter_mut().enumerate() {
        let length = (written >> offset) as u8 & 1;
        *cell = text[offset % text.len()] & length.wrapping_neg();
        offset += usize::from(length) + 1;
        is_sound &= (text[(offset - 1) % text.len()] == delimiter) | (index == 8);
    }
    is_sound.then_some(offset - 1)
}
