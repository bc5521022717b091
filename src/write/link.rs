//! A link that opens a puzzle in SudokuPad, as packed f-puzzles JSON.

use serde_json::{Value, json};

use super::clues::{self, KeyedValue};
use super::legend::{Legend, Sign, spelled_out};
use super::sketches;
use crate::grid::fpuzzles::{MOST_UNPACKED, OTHER_RULES};
use crate::grid::{Digits, Grid, Rule, Shape};

const START: &str = "https://sudokupad.app/fpuzzles";

/// Why a puzzle has no [`Grid::link`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The pencil marks of this cell allow no digit, which the format would take for any.
    #[error("f-puzzles has no way to state that {0} can take no digit")]
    NoDigit(String),
    /// It would be too large to read back.
    #[error("a link's data, unpacked, may have at most {} MiB", MOST_UNPACKED >> 20)]
    TooLarge,
}

impl Grid {
    /// A link to play the puzzle in a browser. It reads back as a puzzle with the same solutions, in the usual symbols.
    pub fn link(&self) -> Result<String, LinkError> {
        self.titled_link("", "")
    }

    /// A [link](Self::link) that also shows a title and an author. Either may be empty.
    pub fn titled_link(&self, title: &str, author: &str) -> Result<String, LinkError> {
        let (mut entries, mut ruleset) = (Vec::<KeyedValue>::new(), vec!["Normal sudoku rules apply.".to_owned()]);
        let shown = self.clone().with_rules(clues::in_known_terms(self)).map_err(|_| LinkError::TooLarge)?;
        let Legend { signs, is_clear, .. } = Legend::of(&shown);
        for (index, rule) in shown.rules().iter().enumerate() {
            let known = clues::entries(rule, self);
            let is_shown = known.is_some() && is_clear[index];
            entries.extend(known.unwrap_or_else(|| vec![(OTHER_RULES, rule.to_string().into())]));
            // The site draws the rules that it knows, however they lie. Our own sketch is left out if it would mislead.
            if signs[index] != Sign::None {
                entries.extend(sketches::entries(rule, self.shape().size()));
            }
            let sentence = match rule.name() {
                "candidates" => sketches::sentence_for_marks(),
                _ if is_shown => sketches::sentence(rule),
                _ => format!("{}: {}.", spelled_out(&shown, rule), rule.demand_at(self.shape())),
            };
            ruleset.extend((!ruleset.contains(&sentence)).then_some(sentence));
        }
        let has_marks =
            (0..self.values().len()).any(|cell| (1..self.shape().size()).contains(&self.marks(cell).count()));
        ruleset.extend(Some(sketches::sentence_for_marks()).filter(|own| has_marks && !ruleset.contains(own)));
        let mut members: Vec<KeyedValue> = vec![("size", self.shape().size().into()), ("grid", rows(self)?)];
        let credits = [("title", title), ("author", author)].into_iter().filter(|(_, text)| !text.is_empty());
        members.extend(credits.map(|(key, text)| (key, text.into())));
        members.extend((ruleset.len() > 1).then(|| ("ruleset", ruleset.join("\n").into())));
        for (key, value) in entries {
            match members.iter_mut().find(|(known, _)| *known == key) {
                Some((_, Value::Array(list))) => list.push(value),
                Some(_) => {}
                None => members.push((key, if value.is_boolean() { value } else { json!([value]) })),
            }
        }
        let members: Vec<String> = members.iter().map(|(key, value)| format!("\"{key}\":{value}")).collect();
        let json = format!("{{{}}}", members.join(","));
        if json.len() > MOST_UNPACKED {
            return Err(LinkError::TooLarge);
        }
        // The crate pads with one sign too many.
        let packed = lz_str::compress_to_base64(&json);
        Ok(format!("{START}{}", &packed[..packed.len() / 4 * 4]))
    }
}

fn rows(puzzle: &Grid) -> Result<Value, LinkError> {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let mut allowed: Vec<Digits> = (0..shape.cell_count())
        .map(|cell| if puzzle.values()[cell] == 0 { puzzle.allowed(cell) } else { Digits::up_to(size) })
        .collect();
    for (index, rule) in puzzle.rules().iter().enumerate().filter(|(_, rule)| rule.name() == "candidates") {
        puzzle.cells_of_rule(index).iter().for_each(|&cell| allowed[cell] = allowed[cell] & listed(rule));
    }
    let usual = Shape::for_regions(size).unwrap_or(shape);
    let cell = |cell: usize| {
        let mut fields = json!({});
        if puzzle.values()[cell] != 0 {
            fields = json!({"given": true, "value": puzzle.values()[cell]});
        }
        if allowed[cell] != Digits::up_to(size) {
            let digits = allowed[cell].some().ok_or_else(|| LinkError::NoDigit(shape.cell_name(cell)))?;
            fields["givenPencilMarks"] = digits.collect();
            // The site shows only these.
            fields["centerPencilMarks"] = digits.collect();
        }
        if puzzle.region(cell) != Some(usual.houses_of(cell)[2].index) {
            fields["region"] = puzzle.region(cell).into();
        }
        Ok(fields)
    };
    (0..size).map(|row| (row * size..(row + 1) * size).map(cell).collect::<Result<Value, LinkError>>()).collect()
}

fn listed(rule: &Rule) -> Digits {
    rule.numbers().iter().map(|&digit| digit as u8).collect()
}
