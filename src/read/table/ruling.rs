//! What sets the cells of a block's rows apart, and the table of tokens that cutting there gives.

use std::ops::Range;

use super::block::Item;
use super::triples;
use crate::grid::Shape;
use crate::read::cells::{self, EMPTY, NUMBER, TEXT};
use crate::read::line::{self, Class, Line, is_bar, is_spacing};
use crate::read::marks;
use crate::read::titles::Kind;

/// The first rows speak for the block.
const SAMPLE: usize = 9;

#[derive(Clone, Copy)]
pub struct Token {
    start: u16,
    end: u16,
    pub code: u8,
}

impl Token {
    pub fn columns(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// A sheet, which `is_trimmed` if its rows have lost their last empty fields.
    Fields {
        delimiter: u8,
        is_trimmed: bool,
    },
    /// A bar beside every cell.
    Walls {
        is_closed: bool,
        has_thick_walls: bool,
    },
    /// Spaces are the blanks, and a cell ends at each of these columns, counted from the first bar.
    Positions {
        ends: Vec<isize>,
        pitch: usize,
        bars: Vec<usize>,
    },
    /// Each column is a cell, and this character is the blank.
    Columns(u8),
    Words,
    Characters,
}

pub struct Table {
    pub ruling: Ruling,
    tokens: Vec<Token>,
    /// Where each line's tokens end.
    ends: Vec<usize>,
    /// The usual number of tokens in a row; the most, if rows are trimmed.
    pub width: usize,
    /// By line, the code of the number or letter that labelled it; empty if rows have no labels.
    pub labels: Vec<Option<u8>>,
}

impl Table {
    pub fn new(items: &[Item<'_>]) -> Self {
        let sample = sample(items);
        let lines: Vec<&Line<'_>> = sample.iter().map(|&index| &items[index].line).collect::<Vec<_>>();
        let ruling = Ruling::of(&lines);
        let mut table = Self {
            ruling,
            tokens: Vec::with_capacity(128),
            ends: Vec::with_capacity(items.len()),
            width: 0,
            labels: Vec::new(),
        };
        for item in items {
            if item.may_be_row() {
                table.ruling.cut(&item.line.text, &mut table.tokens);
            }
            table.ends.push(table.tokens.len());
        }
        let widths = || sample.iter().map(|&index| table.row(index).len());
        let usual = widths()
            .filter(|&width| width > 0)
            .max_by_key(|&width| (widths().filter(|&other| other == width).count(), width == 9, width));
        table.width = if table.is_trimmed() { widths().max() } else { usual }.unwrap_or(0);
        table
    }

    /// The tokens of a line of the block.
    #[inline]
    pub fn row(&self, item: usize) -> &[Token] {
        &self.tokens[item.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[item]]
    }

    /// Whether blanks at the end of a row may be left out.
    pub fn is_trimmed(&self) -> bool {
        matches!(self.ruling, Ruling::Fields { is_trimmed: true, .. } | Ruling::Columns(b' '))
    }

    /// Whether a grid may stand anywhere within it.
    pub fn has_margins(&self) -> bool {
        matches!(self.ruling, Ruling::Fields { .. } | Ruling::Walls { .. })
    }
}

/// The first few rows, short of a gap that may lead to another form.
fn sample(items: &[Item<'_>]) -> Vec<usize> {
    let mut sample = Vec::with_capacity(2 * SAMPLE);
    for (index, item) in items.iter().enumerate() {
        match item.kind {
            Kind::Row | Kind::Heading => sample.push(index),
            Kind::Empty | Kind::Title if sample.len() >= 3 => break,
            _ => {}
        }
        if sample.len() == 2 * SAMPLE {
            break;
        }
    }
    let is_firm =
        |&index: &usize| items[index].kind == Kind::Row || !items[index].line.text.iter().any(u8::is_ascii_digit);
    if let Some(first) = sample.iter().position(is_firm).filter(|&first| sample.len() - first > first.max(3)) {
        sample.drain(..first);
    }
    sample.truncate(SAMPLE);
    if sample.is_empty() {
        sample.extend(
            (0..items.len())
                .filter(|&index| matches!(items[index].kind, Kind::Marks(b'.' | b'x' | b'X' | b'?')))
                .take(SAMPLE),
        );
    }
    sample
}

fn is_true_of_most(lines: &[&Line<'_>], holds: impl Fn(&Line<'_>) -> bool) -> bool {
    lines.iter().filter(|line| holds(line)).count() * 2 > lines.len()
}

fn bars(text: &[u8]) -> impl Iterator<Item = usize> + Clone {
    (0..text.len()).filter(|&column| is_bar(text[column]))
}

fn between_bars(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    bars(text).zip(bars(text).skip(1)).map(|(left, right)| left + 1..right)
}

impl Ruling {
    fn of(lines: &[&Line<'_>]) -> Self {
        let found = Self::columns(lines)
            .or_else(|| Self::fields(lines))
            .or_else(|| Self::walls(lines))
            .or_else(|| Self::positions(lines));
        found.unwrap_or_else(|| {
            if is_true_of_most(lines, has_a_cell_in_each_word) { Self::Words } else { Self::Characters }
        })
    }

    fn columns(lines: &[&Line<'_>]) -> Option<Self> {
        let is_digits_and = |blank: Class, line: &Line<'_>| {
            line.counts.get(Class::Digit) + line.counts.get(blank) == line.text.len() && !line.text.contains(&b'0')
        };
        if lines.len() < 3 {
            return None;
        }
        if is_true_of_most(lines, |line| {
            line.text.len() == 9 && is_digits_and(Class::Comma, line) && line.counts.get(Class::Comma) > 0
        }) && lines.iter().any(|line| line.counts.get(Class::Comma) != lines[0].counts.get(Class::Comma))
            && lines.iter().filter(|line| line.text.len() != 9).count() <= 1
        {
            return Some(Self::Columns(b','));
        }
        let spaces = |line: &Line<'_>| {
            line.text
                .trim_ascii_end()
                .iter()
                .fold(1_u32, |spaces, &each| spaces << 1 | u32::from(!each.is_ascii_digit()))
        };
        let is_alike =
            |line: &&Line<'_>| lines.iter().filter(|other| spaces(other) == spaces(line)).count() * 2 >= lines.len();
        let fits = |line: &Line<'_>| line.text.trim_ascii_end().len() <= 9 && is_digits_and(Class::Space, line);
        let has_spaces = || lines.iter().filter(|line| line.counts.get(Class::Space) > 0).count() >= 2;
        let are_triples = || {
            lines.iter().all(|line| triples::is_like_one(line))
                && lines.iter().any(|line| line.counts.get(Class::Digit) > 3)
        };
        (is_true_of_most(lines, fits) && has_spaces() && !lines.iter().any(is_alike) && !are_triples())
            .then_some(Self::Columns(b' '))
    }

    fn fields(lines: &[&Line<'_>]) -> Option<Self> {
        let (delimiter, 2..) = lines.iter().map(|line| line.counts.delimiter()).max_by_key(|&(_, count)| count)? else {
            return None;
        };
        let (mut delimited, mut empty, mut texts, mut cells, mut ends_empty) = (0, 0, 0, 0, 0);
        for line in lines {
            let (mut count, mut last) = (0, TEXT);
            for field in line::fields(&line.text, delimiter) {
                (count, last) = (count + 1, cells::code(&line.text[field]));
                *(if last == EMPTY {
                    &mut empty
                } else if last > NUMBER + 64 {
                    &mut texts
                } else {
                    &mut cells
                }) += 1;
            }
            (delimited, ends_empty) = (delimited + usize::from(count > 2), ends_empty + usize::from(last == EMPTY));
        }
        let is_even =
            is_true_of_most(lines, |line| line.counts.delimiter() == lines[lines.len() / 2].counts.delimiter());
        let is_trimmed = empty >= 3 && (ends_empty == 0 || (ends_empty == 1 && !is_even));
        (delimited * 2 >= lines.len() && texts <= cells / 2 + usize::from(empty > 8 * texts))
            .then_some(Self::Fields { delimiter, is_trimmed })
    }

    fn walls(lines: &[&Line<'_>]) -> Option<Self> {
        let is_walled = |line: &Line<'_>| {
            let is_cell = |part: &Range<usize>| cells::code(&line.text[part.clone()]) != TEXT;
            line.counts.get(Class::Bar) >= 3
                && between_bars(&line.text).filter(|part| !is_cell(part)).count()
                    <= usize::from(line.counts.get(Class::Bar) > 5)
        };
        if !is_true_of_most(lines, is_walled) {
            return None;
        }
        // Boxes two cells wide look the same, but that none of their parts is shorter.
        let parts = || lines.iter().flat_map(|line| between_bars(&line.text).map(|part| &line.text[part]));
        let middle = lines[lines.len() / 2];
        let is_narrow = middle.counts.get(Class::Bar) < 7 && parts().any(|part| cells::code(part) > NUMBER);
        if is_narrow || parts().all(|part| part.trim_ascii().len() == 2) {
            return None;
        }
        let has_thick_walls =
            is_true_of_most(lines, |line| line.text.len() == middle.text.len() && line.counts.get(Class::Space) > 0);
        let inner = between_bars(&middle.text).filter(|part| !has_thick_walls || !part.is_empty()).count();
        let is_open = |line: &Line<'_>| line.trimmed().last().is_some_and(|&last| !is_bar(last));
        let is_closed = Shape::of_size(inner).is_some()
            && (lines.iter().filter(|line| is_open(line)).count() < 2 || Shape::of_size(inner + 2).is_none());
        (is_closed || Shape::of_size(inner + 2).is_some()).then_some(Self::Walls { is_closed, has_thick_walls })
    }

    fn positions(lines: &[&Line<'_>]) -> Option<Self> {
        let has_no_blanks = |line: &Line<'_>| {
            line.counts.get(Class::Bar) >= 2 && line.counts.get(Class::Dot) + line.counts.get(Class::Dash) == 0
        };
        if !is_true_of_most(lines, has_no_blanks) {
            return None;
        }
        let from_first = |line: &Line<'_>| {
            bars(&line.text).map(|bar| bar - bars(&line.text).next().unwrap_or(0)).collect::<Vec<_>>()
        };
        let bars = lines
            .iter()
            .take(3)
            .map(|line| from_first(line))
            .find(|bars| is_true_of_most(lines, |line| from_first(line) == *bars))?;
        let stride = *bars.get(1)?;
        let is_closed =
            bars.len() > 2 && is_true_of_most(lines, |line| line.trimmed().last().is_some_and(|&last| is_bar(last)));
        let (first, boxes) = if is_closed { (0, bars.len() - 1) } else { (-1, bars.len() + 1) };
        // Where words end, and where any character stands, within their box.
        let (mut word_ends, mut characters) = (Vec::new(), Vec::new());
        for line in lines.iter().filter(|line| from_first(line) == bars) {
            let origin = line.text.iter().position(|&bar| is_bar(bar))?;
            let inside = origin..origin + bars[bars.len() - 1];
            for word in line::words(&line.text, is_spacing).filter(|word| inside.contains(&word.start)) {
                word_ends.push((word.end - 1 - origin) % stride);
                characters.extend(word.map(|column| (column - origin) % stride));
            }
        }
        let widths = [boxes, boxes + 1, boxes - 1, boxes + 2, 2 * boxes]
            .into_iter()
            .chain(2..=Shape::MAX_SIZE / 2)
            .filter(|&width| Shape::new(boxes, width).is_some());
        let layouts = widths.flat_map(|width| (1..=stride / width).rev().map(move |pitch| (width, pitch)));
        let fit = |(width, pitch): (usize, usize)| {
            let (used, extent) = (if pitch == 1 { &characters } else { &word_ends }, (width - 1) * pitch);
            let is_cell = |start: usize, column: usize| {
                (start..=start + extent).contains(&column) && (column - start).is_multiple_of(pitch)
            };
            let fits = |&start: &usize| {
                used.iter().filter(|&&column| !is_cell(start, column)).count() <= usize::from(used.len() > 8)
            };
            let is_spread = |&start: &usize| {
                stride - extent <= 2 * pitch + 2
                    && (pitch == 1 || (characters.len() - word_ends.len() <= 1 || pitch > 2) && start <= pitch + 1)
            };
            let start = (1..stride - extent)
                .filter(is_spread)
                .filter(fits)
                .min_by_key(|start| (2 * start + extent).abs_diff(stride))?;
            let box_ends = move |index: isize| {
                (0..width).map(move |cell| index * stride as isize + (start + cell * pitch) as isize)
            };
            Some(Self::Positions {
                ends: (first..).take(boxes).flat_map(box_ends).collect::<Vec<_>>(),
                pitch,
                bars: bars.clone(),
            })
        };
        let has_zero = |line: &&Line<'_>| {
            line::words(&line.text, is_spacing).filter(|word| line.text[word.clone()] == *b"0").count() > 1
        };
        if bars.iter().enumerate().any(|(index, &bar)| bar != index * stride) || lines.iter().any(has_zero) {
            return None;
        }
        layouts.into_iter().find_map(fit)
    }

    fn cut(&self, text: &[u8], tokens: &mut Vec<Token>) {
        let mut push = |columns: Range<usize>| {
            tokens.push(Token {
                code: cells::code(&text[columns.clone()]),
                start: columns.start as u16,
                end: columns.end as u16,
            });
        };
        let is_written = |columns: &Range<usize>| !text[columns.clone()].trim_ascii().is_empty();
        let first_bar = || bars(text).next().unwrap_or(text.len());
        match self {
            Self::Fields { delimiter, .. } => {
                line::fields(text, *delimiter).filter(|field| text[field.clone()].trim_ascii() != b"|").for_each(push);
            }
            Self::Walls { is_closed, has_thick_walls } => {
                let outside = |columns: Range<usize>| Some(columns).filter(|columns| !is_closed || is_written(columns));
                let after = bars(text).last().map(|last| last + 1..text.len()).and_then(outside);
                let inner = between_bars(text).filter(|part| !has_thick_walls || !part.is_empty());
                outside(0..first_bar()).into_iter().chain(inner).chain(after).for_each(push);
            }
            Self::Positions { ends, pitch, bars: usual }
                if bars(text).map(|bar| bar - first_bar()).eq(usual.iter().copied()) =>
            {
                let (origin, mut passed) = (first_bar() as isize, 0);
                for &end in ends {
                    let end = usize::try_from(origin + end + 1).unwrap_or(0).min(text.len());
                    let start = end.saturating_sub(*pitch).max(passed);
                    line::words(&text[passed..start], is_spacing)
                        .for_each(|stray| push(passed + stray.start..passed + stray.end));
                    // Between bars, a comma or quote in a cell's own column is a typo and no blank.
                    let is_typo = |column: usize| {
                        column + 1 == end
                            && (first_bar()..first_bar() + usual[usual.len() - 1]).contains(&column)
                            && !matches!(line::class(text[column]), Class::Space | Class::Bar)
                    };
                    let written =
                        (start..end).find(|&column| !is_spacing(text[column]) || is_typo(column)).unwrap_or(end);
                    // A digit halfway between two cells is one too many, since either may be meant.
                    if *pitch == 2 && written + 1 < end && is_spacing(text[end - 1]) {
                        push(written..end);
                    }
                    push(written..end);
                    passed = end;
                }
                line::words(&text[passed..], is_spacing)
                    .for_each(|stray| push(passed + stray.start..passed + stray.end));
            }
            Self::Columns(blank) => {
                let is_blank = |column: usize| text[column] == *blank || line::class(text[column]) == Class::Space;
                let length = text.trim_ascii_end().len().max(text.len().min(9));
                (0..length).for_each(|column| push(column..column + usize::from(!is_blank(column))));
            }
            Self::Words | Self::Positions { .. } => line::words(text, is_spacing).for_each(push),
            Self::Characters => {
                (0..text.len()).filter(|&column| !is_spacing(text[column])).for_each(|column| push(column..column + 1))
            }
        }
    }
}

/// So that `10` is one wrong cell and not two right ones. A typo may spoil one word.
fn has_a_cell_in_each_word(line: &Line<'_>) -> bool {
    let (mut words, mut groups, mut misfits, mut highest) = (0, 0, 0, 0);
    for word in line::words(&line.text, is_spacing).map(|word| &line.text[word]) {
        let code = cells::code(word);
        words += 1;
        if word.len() > 1 {
            groups += usize::from(marks::group(word).is_some());
            misfits += usize::from(code == TEXT);
            highest = highest.max(cells::usual_value(code).filter(|_| word.len() == 2).unwrap_or(0));
        }
    }
    let is_marks = (8..=11).contains(&words) && groups >= misfits;
    words >= 3 + usize::from(line.counts.get(Class::Bar) > 0)
        && (is_marks
            || (misfits <= usize::from(words > 5)
                && highest <= if words > 6 { 2 * words } else { Shape::MAX_SIZE * usize::from(words == 3) }))
}
