//! A file repeats itself. Once the stages have read a record, the next ones that are written just
//! like it have their cells gathered without them.
//!
//! The stages leave a [`Trace`] of where the cells stood and of what else may differ without
//! changing how a record is read. Anything that does not match goes the long way.

use std::ops::Range;

use super::marks;
use super::record::{Content, Record};
use crate::grid::{Grid, Shape};

const CELLS: usize = 81;

/// A line with more blanks than this after its puzzle may hold a second one.
pub const MOST_BLANKS_IN_A_REMARK: usize = 9;

/// Longer records gain little, and their patterns would be slow to try.
const LONGEST_RECORD: usize = 4096;

/// Text that may differ from record to record.
#[derive(Clone, Copy, Debug)]
pub enum Free {
    /// As many digits as there were.
    Digits,
    /// The digits of a full grid.
    Solution,
    /// An id or a number, too short to be taken for a puzzle.
    Word,
    /// The rest of a title: short words and numbers.
    Title,
    /// The rest of a line.
    Remark,
    /// The inside of a JSON string, of at most this length.
    String(usize),
    /// A field of CSV with this delimiter, quoted or not.
    Field(u8),
}

/// How a step found its record. Places are offsets in the input.
#[derive(Debug, Default)]
pub struct Trace {
    pub cells: Vec<Range<usize>>,
    /// If the cells are a sheet's fields, which may be empty.
    pub delimiter: Option<u8>,
    pub free: Vec<(Range<usize>, Free)>,
    pub spans_lines: bool,
    /// Whether a grid with no blanks would be the puzzle too.
    pub may_be_full: bool,
    /// How many more must follow a record for it to be known to end there. With more than one,
    /// nothing parts the grids, and none of them may clash.
    pub confirmations: usize,
}

#[derive(Debug)]
enum Piece {
    /// Each byte is from its `lowest` to that plus its `spread`, and cells stand at some offsets.
    Fixed {
        lowest: Vec<u8>,
        spread: Vec<u8>,
        cells: Vec<u16>,
    },
    /// All the cells, side by side.
    Run,
    /// A row of a sheet, with this delimiter.
    Row(u8),
    Free(Free),
}

pub struct Shortcut {
    pieces: Vec<Piece>,
    blank: u8,
    /// The line ends in a record, and those before the line that it is said to start on.
    lines: u64,
    lead: u64,
    spans_lines: bool,
    may_be_full: bool,
    confirmations: usize,
    /// A CR at the end might be half of the next record's line end.
    ends_in_cr: bool,
}

impl Shortcut {
    /// From a record that stood at `span` of `text`, had `lines` line ends, and `lead` before its own line.
    pub fn learn(text: &[u8], span: Range<usize>, trace: Trace, [lead, lines]: [u64; 2]) -> Option<Self> {
        let Trace { cells, delimiter, free, spans_lines, may_be_full, confirmations } = trace;
        let written = || cells.iter().map(|cell| &text[cell.clone()]);
        let blank = if written().any(|cell| cell == b"0") { b'0' } else { b'.' };
        let is_plain = |cell: &[u8]| matches!(*cell, [digit] if digit == blank || (b'1'..=b'9').contains(&digit));
        if cells.len() != CELLS
            || span.len() > LONGEST_RECORD
            || !written().all(|cell| cell.is_empty() || is_plain(cell))
        {
            return None;
        }
        let mut holes: Vec<(Range<usize>, Option<Piece>)> =
            free.into_iter().map(|(span, free)| (span, Some(Piece::Free(free)))).collect();
        let has_empty_cells = written().any(<[u8]>::is_empty);
        if has_empty_cells {
            let is_tight = |row: &[Range<usize>]| row.is_sorted_by(|left, right| left.end + 1 == right.start);
            if !cells.chunks(9).all(is_tight) || written().any(|cell| cell == [blank]) {
                return None;
            }
            let delimiter = delimiter?;
            holes.extend(cells.chunks(9).map(|row| (row[0].start..row[8].end, Some(Piece::Row(delimiter)))));
        } else if cells.is_sorted_by(|left, right| left.end == right.start) {
            holes.push((cells[0].start..cells[CELLS - 1].end, Some(Piece::Run)));
        } else if cells.is_sorted_by_key(|cell| cell.start) {
            holes.extend(cells.into_iter().map(|cell| (cell, None)));
        } else {
            return None;
        }
        holes.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut pieces, mut passed) = (Vec::new(), span.start);
        for (hole, piece) in holes {
            text.get(passed..hole.start)?.iter().for_each(|&byte| push_fixed(&mut pieces, byte, byte, false));
            match piece {
                None => push_fixed(&mut pieces, 0, u8::MAX, true),
                Some(Piece::Free(Free::Digits)) => {
                    hole.clone().for_each(|_| push_fixed(&mut pieces, b'0', b'9', false))
                }
                Some(Piece::Free(Free::Solution)) => {
                    hole.clone().for_each(|_| push_fixed(&mut pieces, b'1', b'9', false))
                }
                Some(piece) => pieces.push(piece),
            }
            passed = hole.end;
        }
        text.get(passed..span.end)?.iter().for_each(|&byte| push_fixed(&mut pieces, byte, byte, false));
        let (blank, ends_in_cr) = (if has_empty_cells { 0 } else { blank }, text[span.end - 1] == b'\r');
        Some(Self { pieces, blank, lines, lead, spans_lines, may_be_full, confirmations, ends_in_cr })
    }

    /// Takes the records that match from the start of `text`, which is on `line`. Returns their bytes and line ends.
    pub fn take(&self, text: &[u8], mut line: u64, records: &mut Vec<Record>) -> (usize, u64) {
        let (known, mut end) = (records.len(), 0);
        let mut ends = [0; 16];
        loop {
            // Read into its place: copying 81 freshly written bytes stalls the CPU.
            records
                .push(Record::new(line + self.lead, Content::Puzzle(Grid::from_checked(Shape::CLASSIC, &[0; CELLS]))));
            let Some(Record { content: Content::Puzzle(grid), spans_lines, .. }) = records.last_mut() else { break };
            *spans_lines = self.spans_lines;
            let Some(length) = grid.classic_values_mut().and_then(|values| self.gather(&text[end..], values)) else {
                break;
            };
            (end, line) = (end + length, line + self.lines);
            ends[(records.len() - known) % ends.len()] = end;
        }
        let taken = (records.len() - 1 - known).saturating_sub(self.confirmations);
        records.truncate(known + taken);
        (if taken == 0 { 0 } else { ends[taken % ends.len()] }, taken as u64 * self.lines)
    }

    /// Returns the length of the record.
    #[inline]
    fn gather(&self, text: &[u8], values: &mut [u8; CELLS]) -> Option<usize> {
        let (mut rest, mut gathered, mut count, mut run) = (text, [0; CELLS], 0, None);
        for piece in &self.pieces {
            let length = match piece {
                Piece::Run => {
                    run = Some(rest.first_chunk()?);
                    CELLS
                }
                Piece::Fixed { lowest, spread, cells } => {
                    let part = rest.get(..lowest.len()).filter(|part| is_within(part, lowest, spread))?;
                    gathered[count..]
                        .iter_mut()
                        .zip(cells)
                        .for_each(|(cell, &offset)| *cell = part[usize::from(offset)]);
                    count += cells.len();
                    part.len()
                }
                Piece::Row(delimiter) => {
                    count += 9;
                    gather_row(rest, *delimiter, gathered[count - 9..].first_chunk_mut()?)?
                }
                Piece::Free(free) => free.length(rest)?,
            };
            rest = &rest[length..];
        }
        let cells = run.unwrap_or(&gathered);
        let is_cut_short = self.ends_in_cr && rest.first() == Some(&b'\n');
        (self.decode(cells, values) && self.is_ordinary(cells, values) && !is_cut_short)
            .then_some(text.len() - rest.len())
    }

    /// Written without branches, so that it compiles to a few vector instructions.
    #[inline]
    fn decode(&self, cells: &[u8; CELLS], values: &mut [u8; CELLS]) -> bool {
        let (mut highest, mut lowest) = (0, u8::MAX);
        for (value, &cell) in values.iter_mut().zip(cells) {
            let below = if cell == self.blank { 0 } else { cell.wrapping_sub(b'1') };
            *value = if cell == self.blank { 0 } else { below.wrapping_add(1) };
            (highest, lowest) = (highest.max(below), lowest.min(*value));
        }
        highest < 9 && (lowest == 0 || self.may_be_full)
    }

    /// Whether the cells themselves give the stages no reason to look twice.
    #[inline]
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

#[inline]
fn may_be_sukaku(cells: &[u8; CELLS], blank: u8) -> bool {
    let start_in_place = cells
        .iter()
        .zip(b"12345678912345678912345678912345")
        .fold(true, |so_far, (&cell, &own)| so_far & ((cell == own) | (cell == blank)));
    start_in_place && marks::first_out_of_place(cells).is_none()
}

fn push_fixed(pieces: &mut Vec<Piece>, low: u8, high: u8, is_cell: bool) {
    if !matches!(pieces.last(), Some(Piece::Fixed { .. })) {
        pieces.push(Piece::Fixed { lowest: Vec::new(), spread: Vec::new(), cells: Vec::new() });
    }
    if let Some(Piece::Fixed { lowest, spread, cells }) = pieces.last_mut() {
        cells.extend(is_cell.then_some(lowest.len() as u16));
        lowest.push(low);
        spread.push(high - low);
    }
}

#[inline]
fn is_within(text: &[u8], lowest: &[u8], spread: &[u8]) -> bool {
    let excess = |((byte, lowest), spread): ((&u8, &u8), &u8)| byte.wrapping_sub(*lowest).saturating_sub(*spread);
    text.iter().zip(lowest).zip(spread).map(excess).fold(0, |any, excess| any | excess) == 0
}

/// Nine fields, each a digit or empty. Returns their length.
#[inline]
fn gather_row(text: &[u8], delimiter: u8, cells: &mut [u8; 9]) -> Option<usize> {
    let mut offset = 0;
    let mut is_sound = true;
    let text: &[u8; 32] = text.first_chunk()?;
    for (index, cell) in cells.iter_mut().enumerate() {
        let byte = text[offset % text.len()];
        let is_written = byte.is_ascii_digit();
        *cell = if is_written { byte } else { 0 };
        offset += usize::from(is_written) + 1;
        is_sound &= (text[(offset - 1) % text.len()] == delimiter) | (index == 8);
    }
    is_sound.then_some(offset - 1)
}

impl Free {
    /// How much of the start of `text` is of this kind.
    #[inline]
    pub fn length(self, text: &[u8]) -> Option<usize> {
        let within = |longest: usize| &text[..text.len().min(longest)];
        match self {
            Self::Digits | Self::Solution => None,
            Self::Word => {
                let length = within(60)
                    .iter()
                    .take_while(|&&byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
                    .count();
                text.first().is_some_and(u8::is_ascii_alphanumeric).then_some(length)
            }
            Self::Title => {
                let length = within(15)
                    .iter()
                    .take_while(|&&byte| byte.is_ascii_alphanumeric() || b" .-".contains(&byte))
                    .count();
                text.first().is_some_and(u8::is_ascii_alphanumeric).then_some(length)
            }
            Self::Remark => {
                let length = memchr::memchr2(b'\n', b'\r', within(LONGEST_RECORD))?;
                let blanks = || {
                    text[..length]
                        .iter()
                        .filter(|&&byte| matches!(byte, b'0' | b'.' | b'_' | b'*' | b'-' | b'x' | b'X' | b'?' | 0x80..))
                        .count()
                };
                (length < CELLS || blanks() <= MOST_BLANKS_IN_A_REMARK).then_some(length)
            }
            Self::String(longest) => length_before(within(longest.saturating_add(1)), [b'"', b'\\']),
            Self::Field(delimiter) => match text.strip_prefix(b"\"") {
                Some(inner) => {
                    length_before(inner, [b'"', b'"']).filter(|&length| inner[length] == b'"').map(|length| length + 2)
                }
                None => length_before(text, [delimiter, b'"']),
            },
        }
    }
}

/// The bytes before one of `stops` or a control character.
#[inline]
fn length_before(text: &[u8], [one, other]: [u8; 2]) -> Option<usize> {
    let is_stop = |byte: u8| (byte == one) | (byte == other) | (byte < b' ');
    let (blocks, _) = text[..text.len().min(LONGEST_RECORD)].as_chunks::<16>();
    let passed =
        16 * blocks.iter().take_while(|block| !block.iter().fold(false, |any, &byte| any | is_stop(byte))).count();
    text[passed..].iter().take(16).position(|&byte| is_stop(byte)).map(|length| passed + length)
}
