//! The words that a page prints, and their replacements for other languages.

use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use ninefold::legend::{Legend, Look, Sign};
use ninefold::{Edge, Grid, Place, Rule};

use crate::batch::lock;

/// Each name with its English text. A word in braces stands for something that is filled in.
pub const ENGLISH: &[(&str, &str)] = &[
    ("easy", "Easy"),
    ("medium", "Medium"),
    ("hard", "Hard"),
    ("expert", "Expert"),
    ("extreme", "Extreme"),
    ("solutions", "Solutions"),
    ("solution-on-page", "Solution on page {page}"),
    ("page", "Page {page}"),
    ("contents", "Contents"),
    ("puzzles", "Puzzles {numbers}"),
    ("how-to-play", "How to play"),
    (
        "play-boxes",
        "Fill the empty cells so that each row, each column and each box with a thick border holds {symbols}, once each.",
    ),
    (
        "play-regions",
        "Fill the empty cells so that each row, each column and each region with a thick border holds {symbols}, once each.",
    ),
    (
        "play-no-boxes",
        "Where a grid has no boxes, fill it so that each row and each column holds {symbols}, once each.",
    ),
    ("play-rules", "These rules hold too, wherever they are named under a puzzle:"),
    ("play-logic", "Every puzzle has exactly one solution, and it can be found by logic alone."),
    (
        "play-start",
        "To begin, pick a digit that is already there several times. Follow its rows and columns across the grid, and look for a place where it fits in only one cell. Then look for a cell in which only one digit fits.",
    ),
    (
        "play-cages",
        "Begin with the cages whose sums can be made in only one way. Two cells that add up to 3 must hold 1 and 2.",
    ),
    (
        "play-notes",
        "When nothing more can be filled in, note the digits that are still possible in each cell in pencil, and strike them out as you go.",
    ),
    ("play-levels", "The puzzles are sorted by level, from the easiest to the hardest."),
    ("play-solutions", "The solutions are at the back. Under each puzzle is the page that has its solution."),
    ("grey-lines", "Grey lines"),
    ("dashed-lines", "Dashed lines"),
    ("hollow-lines", "Hollow lines"),
    ("dotted-lines", "Dotted lines"),
    ("thin-lines", "Thin lines"),
    ("beaded-lines", "Beaded lines"),
    ("barred-lines", "Barred lines"),
];

/// The longest text that is no paragraph. It has to fit in a heading or under a grid.
const LONGEST_LABEL: usize = 30;

#[derive(Default)]
pub struct Words {
    replacements: HashMap<String, String>,
    /// The names of the texts that were printed in English.
    unreplaced: Mutex<BTreeSet<String>>,
}

impl Words {
    /// From lines such as `easy = Leicht`. A line that starts with `#` is a comment.
    pub fn parse(text: &str) -> Result<Self> {
        let mut words = Self::default();
        let lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        for (number, line) in lines {
            let Some((name, text)) = line.split_once('=').map(|(name, text)| (name.trim().to_lowercase(), text.trim()))
            else {
                bail!("line {number}: write a name, `=` and its text, such as `easy = Leicht`");
            };
            let english = ENGLISH.iter().find(|(own, _)| *own == name.replace([' ', '_'], "-"));
            let Some(name) = english.map(|(own, _)| (*own).to_owned()).or_else(|| rule_name(&name)) else {
                bail!(
                    "line {number}: `{}` is neither a word that pages print nor a rule; docs/printing.md lists them",
                    name.escape_debug()
                );
            };
            let is_label = english.is_some() && !name.starts_with("play-");
            ensure!(
                !is_label || text.chars().count() <= LONGEST_LABEL,
                "line {number}: `{name}` may have at most {LONGEST_LABEL} characters"
            );
            // Most languages put the number last, so it may be left out.
            let slot = english.and_then(|(_, english)| english.split_whitespace().find(|word| word.starts_with('{')));
            let text = match slot.map(|slot| slot.trim_end_matches(',')).filter(|slot| !text.contains(slot)) {
                Some(slot) if is_label => format!("{text} {slot}"),
                _ => text.to_owned(),
            };
            ensure!(words.replacements.insert(name.clone(), text).is_none(), "line {number}: `{name}` is given twice");
        }
        Ok(words)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.replacements.values().map(String::as_str)
    }

    /// The names of the texts that were printed in English, if any others were replaced.
    pub fn unreplaced(&self) -> Vec<String> {
        lock(&self.unreplaced).iter().cloned().collect()
    }

    fn replacement(&self, name: &str) -> Option<&str> {
        let found = self.replacements.get(name);
        if found.is_none() && !self.replacements.is_empty() {
            lock(&self.unreplaced).insert(name.to_owned());
        }
        found.map(String::as_str)
    }

    /// `name` is one of [`ENGLISH`].
    pub fn get(&self, name: &str) -> &str {
        self.replacement(name)
            .unwrap_or_else(|| ENGLISH.iter().find(|(own, _)| *own == name).map_or("", |(_, text)| text))
    }

    /// A text with a value in place of its word in braces.
    pub fn filled(&self, name: &str, slot: &str, value: impl ToString) -> String {
        self.get(name).replace(&format!("{{{slot}}}"), &value.to_string())
    }

    /// The sentence for each of a puzzle's rules.
    pub fn sentences(&self, puzzle: &Grid, legend: &Legend) -> Vec<String> {
        let sentence = |(index, rule): (usize, &Rule)| {
            let has_own_demand = !rule.numbers().is_empty() && rule.demand_at(puzzle.shape()) != rule.demand();
            let name =
                if has_own_demand { format!("{} {}", rule.name(), numbers(rule)) } else { rule.name().to_owned() };
            match (self.replacement(&name), &legend.signs[index]) {
                (None, _) => legend.sentences[index].clone(),
                (Some(text), &Sign::Line(look)) => format!("{}: {text}", self.get(look_name(look))),
                (Some(text), Sign::None) if !has_no_cells(rule) => format!("{}: {text}", spelled_out(rule)),
                (Some(text), _) => text.to_owned(),
            }
        };
        puzzle.rules().iter().enumerate().map(sentence).collect()
    }

    /// A legend's `text` or `key`, with each of its sentences replaced.
    pub fn rules(&self, puzzle: &Grid, part: fn(&Legend) -> &str) -> String {
        let legend = Legend::of(puzzle);
        let (mut rest, mut own) = (part(&legend), Vec::new());
        for (english, sentence) in legend.sentences.iter().zip(self.sentences(puzzle, &legend)) {
            if let Some(after) = rest.strip_prefix(english.as_str()) {
                rest = after.trim_start();
            } else if !part(&legend).contains(english) {
                continue;
            }
            own.extend((!own.contains(&sentence)).then_some(sentence));
        }
        // What is left has no words: it gives the values of the symbols.
        own.push(rest.to_owned());
        own.join(" ")
    }
}

/// Our own spelling of a rule's name, with any numbers after it.
fn rule_name(written: &str) -> Option<String> {
    let mut words = written.split_whitespace();
    let name = words.next().and_then(|first| Rule::names().find(|&name| name == first))?;
    let numbers: Vec<&str> = words.collect();
    numbers.iter().all(|word| word.parse::<u32>().is_ok()).then(|| [&[name], &numbers[..]].concat().join(" "))
}

pub fn has_no_cells(rule: &Rule) -> bool {
    matches!(rule.place(), Place::Grid | Place::Map(_))
}

fn numbers(rule: &Rule) -> String {
    rule.numbers().iter().map(|number| number.cast_signed().to_string()).collect::<Vec<String>>().join(" ")
}

/// The cells and the numbers of a rule that has no drawing, in no language: `r1c1 r1c3 (10)`.
fn spelled_out(rule: &Rule) -> String {
    let place = match rule.place() {
        Place::Cells(cells) => {
            cells.iter().map(|(row, column)| format!("r{row}c{column}")).collect::<Vec<String>>().join(" ")
        }
        Place::Line(Edge::Left, row) => format!("r{row} \u{2192}"),
        Place::Line(Edge::Right, row) => format!("r{row} \u{2190}"),
        Place::Line(Edge::Top, column) => format!("c{column} \u{2193}"),
        Place::Line(Edge::Bottom, column) => format!("c{column} \u{2191}"),
        _ => String::new(),
    };
    if rule.numbers().is_empty() { place } else { format!("{place} ({})", numbers(rule)) }
}

fn look_name(look: Look) -> &'static str {
    match look {
        Look::Broad => "grey-lines",
        Look::Dashed => "dashed-lines",
        Look::Hollow => "hollow-lines",
        Look::Dotted => "dotted-lines",
        Look::Thin => "thin-lines",
        Look::Beaded => "beaded-lines",
        Look::Barred => "barred-lines",
    }
}
