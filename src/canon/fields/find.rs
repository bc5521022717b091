//! Where the values of a layer stand: in columns of their own, or within the text of one field.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::layer::{CellLayer, DigitSpelling, ValueSlot};
use super::places;
use crate::grid::Grid;
use crate::read::{Field, FieldClaim, Options, Reader, Record};

const BLANKS: &str = ".0_*-xX?#";
const VALUE_WORDS: [&str; 6] = ["null", "None", "NA", "NaN", "true", "false"];

/// Each is looked for in the whole text, so a field of thousands would take minutes.
const MOST_GRIDS: usize = 100;

/// As `,\n  "row_12": "` is.
const LONGEST_ROW_LABEL: usize = 24;

/// It is written over what has been found, so that nothing is found twice.
const COVER: &str = "z";

type Spans = Vec<Range<usize>>;

pub enum Found {
    Layers(Vec<CellLayer>),
    /// The whole field is a grid of pencil marks.
    Marks(Grid),
    /// It has values for the cells that are not understood.
    Unknown,
}

/// The runs of characters for which `is_within` holds.
fn words(text: &str, is_within: impl Fn(u8) -> bool) -> Spans {
    let (mut words, mut start) = (Vec::new(), 0);
    for run in text.as_bytes().chunk_by(|&one, &other| is_within(one) == is_within(other)) {
        words.extend(is_within(run[0]).then_some(start..start + run.len()));
        start += run.len();
    }
    words
}

/// The items of lists, and the words of prose.
fn items(text: &str) -> Spans {
    words(text, |byte| byte.is_ascii_graphic() && !b",;:|&[](){}<>\\`".contains(&byte))
}

fn characters(span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    span.map(|at| at..at + 1)
}

fn is_symbol_or_blank(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || BLANKS.as_bytes().contains(&byte)
}

/// Whether an item may be the value of a cell.
fn is_value(item: &str, puzzle: &Grid) -> bool {
    let item = item.trim_matches(['"', '\'']);
    item.is_empty()
        || item.len() == 1 && (BLANKS.contains(item) || DigitSpelling::Symbols.digit(item, puzzle) > 0)
        || item.len() < 4 && item.parse::<i16>().is_ok()
        || (item.contains('.') || item.starts_with('-'))
            && !item.ends_with('.')
            && item.len() > 2
            && item.parse::<f64>().is_ok()
        || VALUE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(item))
}

/// Whether a word may have the value of a cell in each character. An id or a hash has too many different ones.
fn is_run_of_values(word: &str, puzzle: &Grid) -> bool {
    let kinds = word.bytes().fold(0_u128, |kinds, byte| kinds | 1 << (byte % 128));
    let is_own =
        |at: usize| BLANKS.contains(&word[at..=at]) || DigitSpelling::Symbols.digit(&word[at..=at], puzzle) > 0;
    word.contains(|each: char| each != '-') && (kinds.count_ones() <= 2 || (0..word.len()).all(is_own))
}

/// The layers that have a field for each cell, as `s0` to `s80` or `r1c1` to `r9c9`, or one for each row.
pub fn in_columns(record: &Record, puzzle: &Grid) -> Vec<Vec<ValueSlot>> {
    let (size, mut by_stem) = (puzzle.shape().size(), BTreeMap::<String, Vec<(Vec<u64>, usize, &str)>>::new());
    for (index, field) in record.fields().enumerate().filter(|_| record.fields().len() > size) {
        let name = field.name();
        let mut place: Vec<u64> = name.split(|each: char| !each.is_ascii_digit()).flat_map(str::parse).collect();
        let stem = match name.as_bytes() {
            _ if place.is_empty() => continue,
            // The letter of `A1` is its row, if there are such names for all rows.
            &[row @ b'A'..=b'Y', b'1'..=b'9', ..]
                if place.len() == 1 && record.field("B1").and(record.field("A1")).is_some() =>
            {
                place.insert(0, row.into());
                String::new()
            }
            _ => name.replace(|each: char| each.is_ascii_digit(), ""),
        };
        by_stem.entry(stem).or_default().push((place, index, field.text()));
    }
    let slots = |mut fields: Vec<(Vec<u64>, usize, &str)>| {
        fields.sort_unstable();
        let spans = |text: &str| match items(text) {
            _ if fields.len() == size * size => Vec::from_iter(Some(0..text.len())),
            items if items.len() == 1 => characters(items[0].clone()).collect(),
            items => items,
        };
        let of_field =
            |&(_, field, text): &(_, usize, &str)| spans(text).into_iter().map(move |span| ValueSlot { field, span });
        let slots: Vec<ValueSlot> = fields.iter().flat_map(of_field).collect();
        ([size, size * size].contains(&fields.len()) && slots.len() == size * size).then_some(slots)
    };
    by_stem.into_values().filter_map(slots).collect()
}

/// What the field of this index holds. Its text becomes a line if it is a grid whose values cannot be moved in place.
pub fn in_field(index: usize, field: &Field<'_>, texts: &mut [Cow<'_, str>], puzzle: &Grid) -> Found {
    let (length, cells) = (field.text().len(), puzzle.values().len());
    let is_attempt = || FieldClaim::of_name(field.name().as_bytes()).is_some_and(|claim| claim <= FieldClaim::Answer);
    if length != cells && length.abs_diff(cells) <= cells / 20 && is_run_of_symbols(field.text()) && is_attempt() {
        return Found::Unknown;
    } else if length < cells {
        return Found::Layers(Vec::new());
    }
    let is_attempt = is_attempt();
    let mut search = LayerSearch { index, is_attempt, puzzle, rest: field.text().to_owned(), layers: Vec::new() };
    if search.add_words(texts) && search.rest.len() <= puzzle.values().len() + 2 {
        return Found::Layers(search.layers);
    }
    let lists = search.add_lists(texts) + usize::from(search.add_mask(texts));
    let mut astray = grids_in(&search.rest, puzzle);
    astray.retain(|grid| !search.add_located(grid, texts));
    let has_prose = has_prose(field.text(), puzzle);
    match &astray[..] {
        [grid] if search.layers.is_empty() && !has_prose && grid.has_marks() => Found::Marks(grid.clone()),
        [grid]
            if search.layers.is_empty()
                && !has_prose
                && !grid.has_rules()
                && field.text().contains(['\n', ','])
                && !places::names_cells(field.text(), puzzle)
                && !places::is_of_blanks_or_givens(field.text(), puzzle) =>
        {
            let mut line = Vec::new();
            grid.write_cells(&mut line);
            search.rest = String::from_utf8_lossy(&line).into_owned();
            texts[index] = search.rest.clone().into();
            if search.add_words(texts) { Found::Layers(search.layers) } else { Found::Unknown }
        }
        [] if !search.has_values_left() && places::lists_of_cells(field.text(), puzzle) <= lists => {
            Found::Layers(search.layers)
        }
        _ => Found::Unknown,
    }
}

fn is_run_of_symbols(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
}

fn has_prose(text: &str, puzzle: &Grid) -> bool {
    let mut words = text.split(|each: char| !each.is_ascii_alphabetic());
    words.any(|word| word.len() > 2 && !is_value(word, puzzle) && !is_run_of_values(word, puzzle))
}

/// The grids of the puzzle's size that a text holds as a file would, and the one that it holds as an attempt.
fn grids_in(text: &str, puzzle: &Grid) -> Vec<Grid> {
    let (mut options, mut answered) = (Options::default(), Record::from(puzzle.clone()));
    options.shape = Some(puzzle.shape()).filter(|shape| shape.box_height() > 1);
    (options.symbols, options.skip_fields) = (Some(puzzle.symbols()).filter(|own| !own.are_usual()), true);
    answered.read_attempt(text);
    let records = Reader::new(text.as_bytes(), options).with_readiness(|_| true).flatten();
    let mut grids: Vec<Grid> = records.filter_map(|record| record.puzzle().cloned()).take(MOST_GRIDS).collect();
    let attempt = answered.attempt().and_then(Result::ok);
    grids.extend(attempt.filter(|own| grids.iter().all(|grid| grid.values() != own.values())).cloned());
    grids.retain(|grid| grid.values().len() == puzzle.values().len() && grid.clues() > 0);
    grids
}

struct LayerSearch<'a> {
    index: usize,
    is_attempt: bool,
    puzzle: &'a Grid,
    /// The field's text, with the values of the layers so far covered.
    rest: String,
    layers: Vec<CellLayer>,
}

impl LayerSearch<'_> {
    /// Adds the layers that these values are, if all are understood. Several in a row must be states of the puzzle.
    fn add(&mut self, spans: &[Range<usize>], texts: &[Cow<'_, str>]) -> bool {
        let cells = self.puzzle.values().len();
        let layer = |spans: &[Range<usize>]| {
            let slots = spans.iter().map(|span| ValueSlot { field: self.index, span: span.clone() }).collect();
            CellLayer::read(slots, texts, self.puzzle, self.is_attempt)
        };
        let is_whole = !spans.is_empty() && spans.len().is_multiple_of(cells);
        let layers = is_whole.then(|| spans.chunks(cells).map(layer).collect::<Option<Vec<CellLayer>>>()).flatten();
        let Some(layers) = layers.filter(|own| own.len() == 1 || own.iter().all(|each| each.agrees_with(self.puzzle)))
        else {
            return false;
        };
        let whole = spans[0].start..spans[spans.len() - 1].end;
        self.rest.replace_range(whole.clone(), &COVER.repeat(whole.len()));
        self.layers.extend(layers);
        true
    }

    /// The runs of words that have a character for each cell: a grid in each, or a row.
    fn runs_of_characters(&self) -> Vec<Spans> {
        let size = self.puzzle.shape().size();
        let mut words = words(&self.rest, is_symbol_or_blank);
        // A full stop after it looks like one more blank.
        for word in words.iter_mut().filter(|word| [size + 1, size * size + 1].contains(&word.len())) {
            word.end -= usize::from(self.rest[word.clone()].ends_with('.'));
        }
        let is_new = |word: &Range<usize>| !self.rest[word.clone()].starts_with(COVER);
        let has_values = |word: &Range<usize>| is_new(word) && is_run_of_values(&self.rest[word.clone()], self.puzzle);
        words.retain(|word| (word.len() == size || word.len().is_multiple_of(size * size)) && has_values(word));
        let is_next_row = |one: &Range<usize>, other: &Range<usize>| {
            [one.len(), other.len()] == [size; 2] && other.start - one.end <= LONGEST_ROW_LABEL
        };
        let runs = words.chunk_by(is_next_row).filter(|run| run.len() >= size || run[0].len() > size);
        runs.map(|run| run.iter().cloned().flat_map(characters).collect()).collect()
    }

    /// The runs of items that are a value each, and enough for a grid. Neither the lines of a frame nor the labels of
    /// rows part them.
    fn runs_of_items(&self) -> Vec<Spans> {
        let (size, mut items) = (self.puzzle.shape().size(), items(&self.rest));
        let is_value = |item: &Range<usize>| is_value(&self.rest[item.clone()], self.puzzle);
        items.retain(|item| is_value(item) || self.rest[item.clone()].contains(char::is_alphanumeric));
        let mut runs: Vec<&[Range<usize>]> = items.chunk_by(|one, other| is_value(one) && is_value(other)).collect();
        runs.retain(|run| run.len() >= size);
        let is_next_row = |one: &&[Range<usize>], other: &&[Range<usize>]| {
            one.len() == other.len()
                && one.len() <= size + 1
                && other[0].start - one[one.len() - 1].end <= LONGEST_ROW_LABEL
        };
        // A row that is too long starts with its number.
        let joined = |rows: &[&[Range<usize>]]| {
            rows.iter().flat_map(|row| &row[usize::from(row.len() == size + 1)..]).cloned().collect()
        };
        runs.chunk_by(is_next_row).map(joined).filter(|run: &Spans| run.len() >= size * size).collect()
    }

    /// Whether it found any.
    fn add_words(&mut self, texts: &[Cow<'_, str>]) -> bool {
        self.runs_of_characters().iter().filter(|run| self.add(run, texts)).count() > 0
    }

    /// Returns how many layers it found.
    fn add_lists(&mut self, texts: &[Cow<'_, str>]) -> usize {
        let known = self.layers.len();
        for run in self.runs_of_items() {
            self.add(&run, texts);
        }
        self.layers.len() - known
    }

    /// Adds a field that is nothing but two words or two signs, one for each cell, as `Y N N` or `■□□` is.
    fn add_mask(&mut self, texts: &[Cow<'_, str>]) -> bool {
        let signs = self.rest.char_indices().filter(|(_, sign)| !sign.is_whitespace());
        let signs: Spans = signs.map(|(at, sign)| at..at + sign.len_utf8()).collect();
        let is_mask = |spans: &Spans| {
            let kinds: BTreeSet<&str> = spans.iter().map(|span| &self.rest[span.clone()]).collect();
            spans.len() == self.puzzle.values().len() && kinds.len() == 2
        };
        let mask = [items(&self.rest), signs].into_iter().filter(|_| self.layers.is_empty()).find(is_mask);
        mask.is_some_and(|spans| self.add(&spans, texts))
    }

    /// Adds a grid that stands among other digits, such as the labels of its rows. False if it is nowhere to be seen.
    fn add_located(&mut self, grid: &Grid, texts: &[Cow<'_, str>]) -> bool {
        let (size, known) = (grid.shape().size(), self.layers.len());
        for way in self.ways_to_write(size) {
            let digit = |span: &Range<usize>| {
                let text = &self.rest[span.clone()];
                DigitSpelling::Symbols.digit(text, self.puzzle).max(if text.len() > 1 {
                    DigitSpelling::From(1).digit(text, self.puzzle)
                } else {
                    0
                })
            };
            let digits: Vec<u8> = way.iter().map(digit).collect();
            for start in memchr::memmem::find_iter(&digits, grid.values()).take(MOST_GRIDS) {
                if !grid.has_marks() && !self.rest[way[start].clone()].starts_with(COVER) {
                    self.add(&way[start..][..size * size], texts);
                }
            }
            if self.layers.len() > known {
                return true;
            }
        }
        false
    }

    /// For each way to write cells, the spans of the text that would be some: items or characters, with one mark for
    /// a blank; all of them, or only the last of each line that make a row.
    fn ways_to_write(&self, size: usize) -> Vec<Spans> {
        let text = &self.rest;
        let mut ways =
            vec![items(text).into_iter().filter(|item| is_value(&text[item.clone()], self.puzzle)).collect()];
        for blank in BLANKS.chars().filter(|&blank| blank == '.' || text.contains(blank)) {
            let is_cell = |byte: u8| {
                byte == blank as u8
                    || byte.is_ascii_alphanumeric()
                        && self.puzzle.symbols().as_bytes().iter().any(|own| own.eq_ignore_ascii_case(&byte))
            };
            let words = words(text, is_cell);
            ways.push(words.iter().cloned().flat_map(characters).collect());
            ways.push(
                words
                    .iter()
                    .filter(|word| word.len() >= size)
                    .flat_map(|word| characters(word.clone()).take(size))
                    .collect(),
            );
        }
        let in_rows = |way: &Spans| {
            let lines = way.chunk_by(|one, other| !text[one.end..other.start].contains('\n'));
            lines.filter_map(|line| line.get(line.len().checked_sub(size)?..)).flatten().cloned().collect()
        };
        let rows: Vec<Spans> = ways.iter().map(in_rows).collect();
        [ways, rows].concat()
    }

    fn has_values_left(&self) -> bool {
        !self.runs_of_characters().is_empty() || !self.runs_of_items().is_empty()
    }
}
