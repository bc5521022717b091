//! A value for each cell: what the values mean, and how they are written once they have moved.

use std::borrow::Cow;
use std::ops::Range;

use crate::canon::transform::Transform;
use crate::grid::Grid;

const QUOTES: [char; 2] = ['"', '\''];

/// Where one value stands.
#[derive(Clone, Debug)]
pub struct ValueSlot {
    pub field: usize,
    pub span: Range<usize>,
}

impl ValueSlot {
    fn text<'a>(&self, texts: &'a [Cow<'_, str>]) -> &'a str {
        &texts[self.field][self.span.clone()]
    }
}

/// How digits are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigitSpelling {
    /// In the puzzle's own symbols.
    Symbols,
    /// As numbers, of which this one stands for the lowest digit.
    From(i32),
}

/// The usual ways first. Some models count from 2, since they keep 0 for padding and 1 for a blank.
const SPELLINGS: [DigitSpelling; 4] =
    [DigitSpelling::Symbols, DigitSpelling::From(1), DigitSpelling::From(0), DigitSpelling::From(2)];

#[derive(Debug)]
pub struct CellLayer {
    /// Where each cell's value stands.
    pub slots: Vec<ValueSlot>,
    /// Nothing unless it has digits, which are relabelled. All other values only change places.
    spelling: Option<DigitSpelling>,
    /// By cell, the digit or 0. In a mask, whether the value is unlike the first.
    values: Vec<u8>,
}

/// What a cell is to hold: a digit or 0, written in the manner of the value in some cell.
#[derive(Clone, Copy)]
pub struct NewValue {
    digit: u8,
    like: usize,
}

/// What stands before a value, the value, and what follows it: `"5.0"` is `"`, `5` and `.0"`.
fn parts(text: &str) -> [&str; 3] {
    let start = text.len() - text.trim_start_matches(QUOTES).len();
    let value = text[start..].trim_end_matches(QUOTES);
    let value = value.strip_suffix(".0").unwrap_or(value);
    [&text[..start], value, &text[start + value.len()..]]
}

impl DigitSpelling {
    /// 0 if the text is no digit.
    pub fn digit(self, text: &str, puzzle: &Grid) -> u8 {
        let (value, size) = (if text.len() == 1 { text } else { parts(text)[1] }, puzzle.shape().size() as u8);
        match (self, value.as_bytes()) {
            (Self::Symbols, &[digit @ b'1'..=b'9']) if puzzle.is_plain() => Some(digit - b'0'),
            (Self::Symbols, &[symbol]) => {
                (1..=size).find(|&own| puzzle.symbol(own).eq_ignore_ascii_case(&symbol.into()))
            }
            (Self::Symbols, _) => None,
            (Self::From(lowest), _) => {
                value.parse::<i16>().ok().and_then(|own| u8::try_from(i32::from(own) - lowest + 1).ok())
            }
        }
        .filter(|&digit| digit <= size)
        .unwrap_or(0)
    }

    /// Nothing unless all that is no digit is one and the same blank.
    fn digits(self, texts: &[&str], puzzle: &Grid) -> Option<Vec<u8>> {
        let digits: Vec<u8> = texts.iter().map(|text| self.digit(text, puzzle)).collect();
        let mut blanks = texts.iter().zip(&digits).filter(|&(_, &digit)| digit == 0).map(|(text, _)| text);
        let first = blanks.next();
        // Among numbers, a lone `10` is a digit, and among letters `A` is.
        let is_digit = |text: &&str| SPELLINGS[..2].iter().any(|usual| usual.digit(text, puzzle) > 0);
        let is_other_digit = SPELLINGS[..2].contains(&self) && first.is_some_and(is_digit);
        (blanks.all(|blank| Some(blank) == first) && !is_other_digit).then_some(digits)
    }
}

/// How many of the puzzle's givens some digits repeat, and how many they change.
fn agreement(digits: &[u8], puzzle: &Grid) -> (usize, usize) {
    let both = || digits.iter().zip(puzzle.values()).filter(|&(&own, &given)| own != 0 && given != 0);
    let repeated = both().filter(|(own, given)| own == given).count();
    (repeated, both().count() - repeated)
}

fn transposed<T: Clone>(items: &[T]) -> Vec<T> {
    let size = items.len().isqrt();
    (0..items.len()).map(|cell| items[cell % size * size + cell / size].clone()).collect()
}

/// Whether the cells with a value are just the givens, or else just the others.
fn pattern(values: &[u8], puzzle: &Grid) -> Option<bool> {
    let mut matches = values.iter().zip(puzzle.values()).map(|(&own, &given)| (own != 0) == (given != 0));
    matches.next().filter(|&first| matches.all(|own| own == first))
}

impl CellLayer {
    /// Nothing if it is not known what the values are. An attempt is known to be digits, however wrong it is.
    pub fn read(slots: Vec<ValueSlot>, texts: &[Cow<'_, str>], puzzle: &Grid, is_attempt: bool) -> Option<Self> {
        let written: Vec<&str> = slots.iter().map(|slot| slot.text(texts)).collect();
        let mut readings: Vec<(DigitSpelling, Vec<u8>)> = Vec::new();
        for (spelling, values) in SPELLINGS.iter().filter_map(|&own| Some((own, own.digits(&written, puzzle)?))) {
            if matches!(agreement(&values, puzzle), (1.., 0)) {
                return Some(Self { slots, spelling: Some(spelling), values });
            }
            readings.push((spelling, values));
        }
        // Some files go down the columns. A few givens may fit that by chance.
        let fits_columns = |values: &[u8]| matches!(agreement(&transposed(values), puzzle), (8.., 0));
        if let Some((spelling, values)) = readings.iter().find(|(_, values)| fits_columns(values)) {
            return Some(Self { slots: transposed(&slots), spelling: Some(*spelling), values: transposed(values) });
        }
        let mut kinds = written.clone();
        kinds.sort_unstable();
        kinds.dedup();
        let has_digits = kinds.iter().any(|text| DigitSpelling::Symbols.digit(text, puzzle) > u8::from(!is_attempt));
        let is_fraction = |text: &&str| parts(text)[1].contains(['.', 'e']) && parts(text)[1].parse::<f64>().is_ok();
        // So many fractions cannot be the digits on another scale.
        if kinds.len() <= 2 && !has_digits || kinds.into_iter().filter(is_fraction).count() > puzzle.shape().size() + 1
        {
            let values: Vec<u8> = written.iter().map(|&text| u8::from(text != written[0])).collect();
            let is_by_columns = pattern(&values, puzzle).is_none() && pattern(&transposed(&values), puzzle).is_some();
            let (slots, values) =
                if is_by_columns { (transposed(&slots), transposed(&values)) } else { (slots, values) };
            return Some(Self { slots, spelling: None, values });
        }
        let (spelling, values) = likeliest(readings, puzzle)?;
        let (repeated, changed) = agreement(&values, puzzle);
        let has_few_clashes = || {
            let lines = Grid::from_checked(puzzle.shape().without_boxes(), &values);
            lines.clashes().nth(puzzle.shape().size()).is_none()
        };
        (is_attempt || repeated > changed || has_few_clashes()).then_some(Self {
            slots,
            spelling: Some(spelling),
            values,
        })
    }

    /// Whether its digits are just the puzzle's.
    pub fn is_copy_of(&self, puzzle: &Grid) -> bool {
        self.spelling.is_some() && self.values == puzzle.values()
    }

    /// Whether its digits have the puzzle's givens.
    pub fn agrees_with(&self, puzzle: &Grid) -> bool {
        self.spelling.is_some() && matches!(agreement(&self.values, puzzle), (repeated, changed) if repeated > changed)
    }

    /// Its values for the puzzle without the givens in the `dropped` cells. Nothing if they are not known.
    pub fn without_givens(&self, puzzle: &Grid, dropped: &[usize]) -> Option<Vec<NewValue>> {
        let digit = |cell: usize| if self.spelling.is_some() { self.values[cell] } else { 0 };
        let mut values: Vec<NewValue> =
            (0..self.values.len()).map(|like| NewValue { digit: digit(like), like }).collect();
        let open = puzzle.values().iter().position(|&given| given == 0);
        for &cell in dropped {
            values[cell] = match (self.spelling, pattern(&self.values, puzzle).zip(open)) {
                // A mask of the givens, or a copy of the puzzle.
                (None, Some((_, like))) | (_, Some((true, like))) => NewValue { digit: 0, like },
                // The digits that were to be filled in.
                (_, Some((false, like))) => NewValue { digit: puzzle.values()[cell], like },
                (None, None) => return None,
                (Some(_), None) => values[cell],
            };
        }
        Some(values)
    }

    /// A value's text once the transform has relabelled it. `result` has the symbols.
    pub fn spell<'a>(
        &self,
        value: NewValue,
        transform: &Transform,
        result: &Grid,
        texts: &'a [Cow<'_, str>],
    ) -> Cow<'a, str> {
        let text = self.slots[value.like].text(texts);
        let Some(spelling) = self.spelling.filter(|_| value.digit != 0) else { return text.into() };
        let (digit, [before, old, after]) = (transform.relabel(value.digit), parts(text));
        let new = match spelling {
            DigitSpelling::From(lowest) => (i32::from(digit) - 1 + lowest).to_string(),
            DigitSpelling::Symbols if result.is_plain() && text.len() == 1 => {
                return "0123456789"[digit.into()..][..1].into();
            }
            DigitSpelling::Symbols if old.contains(char::is_lowercase) => {
                result.symbol(digit).to_lowercase().to_string()
            }
            DigitSpelling::Symbols => result.symbol(digit).to_string(),
        };
        [before, &new, after].concat().into()
    }
}

/// Of digits that do not simply repeat the givens, the reading that comes nearest to that.
fn likeliest(readings: Vec<(DigitSpelling, Vec<u8>)>, puzzle: &Grid) -> Option<(DigitSpelling, Vec<u8>)> {
    let has_zero = readings.iter().any(|(spelling, values)| *spelling == DigitSpelling::From(0) && values.contains(&1));
    let fit = |(spelling, values): &(DigitSpelling, Vec<u8>)| {
        let (repeated, changed) = agreement(values, puzzle);
        // With no givens to go by, a full grid from 0 is likelier than one that lacks just its highest digit.
        let is_full = !values.contains(&0) && (changed == 0 || *spelling == DigitSpelling::From(0));
        (
            repeated.saturating_sub(changed),
            is_full && values.iter().filter(|&&own| own == 1).count() == puzzle.shape().size(),
        )
    };
    let is_likely = |(spelling, _): &(DigitSpelling, Vec<u8>)| match spelling {
        DigitSpelling::From(0) => has_zero,
        other => *other != DigitSpelling::From(2),
    };
    readings.into_iter().filter(is_likely).rev().max_by_key(fit)
}
