//! What a drawing can show of a puzzle's rules, and the words for the rest. Pages and links both go by it.
//!
//! ```
//! use ninefold::Grid;
//! use ninefold::legend::{Legend, Sign};
//!
//! let puzzle: Grid = "................ rules: thermo: r1c1 r1c2; thermo: r2c1 r2c3".parse()?;
//! let legend = Legend::of(&puzzle);
//!
//! // A line through the second one's cells would seem to take in r2c2.
//! assert_eq!(legend.signs, [Sign::Thermometer { is_slow: false }, Sign::None]);
//! assert!(legend.key.starts_with("Thermo at r2c1 r2c3: "));
//! # Ok::<(), ninefold::ReadError>(())
//! ```

mod choice;
mod crowding;
mod sign;

use self::choice::{capital, is_one_piece};
use self::crowding::{Drawn, TakenSites};
use self::sign::name_copies;
pub use self::sign::{Frame, Look, Sign, Spot, cell_of_sum, pill_length};
use crate::grid::{Edge, Grid, Place, Rule};

const LOOKS: [(Look, &str); 7] = [
    (Look::Broad, "Grey lines"),
    (Look::Dashed, "Dashed lines"),
    (Look::Hollow, "Hollow lines"),
    (Look::Dotted, "Dotted lines"),
    (Look::Thin, "Thin lines"),
    (Look::Beaded, "Beaded lines"),
    (Look::Barred, "Barred lines"),
];

/// How a puzzle's rules are shown in black and white.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Legend {
    /// The sign of each rule.
    pub signs: Vec<Sign>,
    /// For each rule, the sentence that states it. Like rules have the same one.
    pub sentences: Vec<String>,
    /// All the rules in words: each of those sentences once, and then the values of any symbols that are no digits.
    pub text: String,
    /// The part of that which a player who knows the customary signs still needs.
    pub key: String,
    /// For each rule, whether its customary drawing, beside those of the others, shows just which cells it is about.
    pub(super) is_clear: Vec<bool>,
}

impl Legend {
    /// A rule that has no drawing as it lies, or whose sign would be mixed up with another, is written out.
    pub fn of(puzzle: &Grid) -> Self {
        let (mut signs, mut lines, mut crowd) = (Vec::new(), Vec::new(), TakenSites::default());
        let (mut sentences, mut text, mut key) = (Vec::new(), Vec::new(), Vec::new());
        let (looks, mut is_clear) = (looks(puzzle), vec![true; puzzle.rules().len()]);
        for (index, rule) in puzzle.rules().iter().enumerate() {
            let (size, spots) = (puzzle.shape().size() as isize, spots(puzzle, puzzle.cells_of_rule(index)));
            let mut chosen = choice::sign(rule, &spots, size, &looks, &mut lines).filter(|(sign, _)| match sign {
                Sign::Candidates => !puzzle.has_marks(),
                _ => rule.name() != "regions" || regions_in_pieces(puzzle).is_empty(),
            });
            while let Some((sign, _)) = &chosen
                && let Err(others) = crowd.admit(Drawn { puzzle, rule: index, sign }, &signs)
            {
                others.into_iter().chain([index]).for_each(|rule| is_clear[rule] = false);
                chosen = (*sign == Sign::Shaded && !spots.is_empty()).then(|| (Sign::Cage, "Cages".to_owned()));
            }
            let is_customary = chosen.as_ref().is_some_and(|(sign, _)| sign.is_customary() || rule.name() == "regions");
            is_clear[index] &=
                chosen.is_some() && rule.name() != "clone" && !crowding::runs_into_its_like(puzzle, index);
            let (sign, subject) = chosen.unwrap_or_else(|| (Sign::None, capital(&spelled_out(puzzle, rule))));
            let demand = match sign {
                Sign::Copies(_) => "they hold the same digit".to_owned(),
                _ => rule.demand_at(puzzle.shape()),
            };
            let sentence = format!("{subject}: {demand}.");
            if !text.contains(&sentence) {
                key.extend((!is_customary).then(|| sentence.clone()));
                text.push(sentence.clone());
            }
            sentences.push(sentence);
            signs.push(sign);
        }
        name_copies(puzzle, &mut signs);
        text.extend(values_of_symbols(puzzle));
        key.extend(values_of_symbols(puzzle).filter(|_| !puzzle.symbols().are_usual()));
        Self { signs, sentences, text: text.join(" "), key: key.join(" "), is_clear }
    }
}

/// A broad line that meets a thermometer, or ends in a grey circle, would look like one.
fn looks(puzzle: &Grid) -> Vec<(Look, &'static str)> {
    let has = |name: &str| puzzle.rules().iter().any(|rule| rule.name() == name);
    let is_free = |(look, _): &(Look, &str)| match look {
        Look::Broad => !has("thermo") && !has("odd"),
        Look::Hollow => !has("slow-thermo"),
        _ => true,
    };
    LOOKS.into_iter().filter(is_free).collect()
}

fn spots(puzzle: &Grid, cells: &[usize]) -> Vec<Spot> {
    let size = puzzle.shape().size() as isize;
    cells.iter().map(|&cell| (cell as isize / size, cell as isize % size)).collect()
}

/// Walls do not show which pieces belong together.
fn regions_in_pieces(puzzle: &Grid) -> Vec<&Vec<usize>> {
    let regions = puzzle.rule_set().into_iter().flat_map(|rules| &rules.layout.regions);
    regions.filter(|cells| !is_one_piece(&spots(puzzle, cells))).collect()
}

/// A rule with its cells, as the subject of a sentence: `thermo at r1c1 r1c3`.
pub(super) fn spelled_out(puzzle: &Grid, rule: &Rule) -> String {
    let text = rule.to_string().replace(':', " at");
    let cells: Vec<&str> = text.split(' ').skip_while(|&word| word != "at").skip(1).collect();
    let names =
        |cells: &&Vec<usize>| cells.iter().map(|&cell| puzzle.shape().cell_name(cell)).collect::<Vec<_>>().join(" ");
    match rule.name() {
        "regions" => {
            let regions: Vec<String> = regions_in_pieces(puzzle).iter().map(names).collect();
            format!("regions, of which one is {}", regions.join(", and one is "))
        }
        "clone" => {
            let pairs = cells.iter().zip(&cells[cells.len() / 2..]).map(|(own, copy)| format!("{own}={copy}"));
            format!("{text} (so {})", pairs.collect::<Vec<String>>().join(", "))
        }
        "arrow" if pill_length(rule) > 1 => {
            format!("{text} (the number is read {})", cells[..pill_length(rule)].join(" then "))
        }
        _ => match rule.place() {
            Place::Line(Edge::Left, _) => text + " left",
            Place::Line(Edge::Top, _) => text + " top",
            _ => text,
        },
    }
}

/// Such as `A=10, B=11.`, where the rules count with symbols that are not their own values.
fn values_of_symbols(puzzle: &Grid) -> Option<String> {
    let is_unlike = |&value: &u8| puzzle.symbol(value).to_digit(10) != Some(value.into());
    let unlike = (1..=puzzle.shape().size() as u8).filter(is_unlike);
    let values: Vec<String> = unlike.map(|value| format!("{}={value}", puzzle.symbol(value))).collect();
    let has_numbers = puzzle.rules().iter().any(|rule| !rule.numbers().is_empty());
    (has_numbers && !values.is_empty()).then(|| values.join(", ") + ".")
}
