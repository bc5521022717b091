//! The rules that have been stated for one puzzle, until they are laid on its grid.

use std::collections::HashSet;

use super::map::{self, NO_LABEL};
use super::spelling::{mistyped, rule_for, rules_of_variant};
use super::statement::{self, Head};
use super::titles;
use crate::grid::rules::error::{MOST_NUMBER, MOST_RULES};
use crate::grid::{Grid, Place, Rule, RuleError, Shape};
use crate::read::error::ReadError;
use crate::read::layout::Hints;
use crate::read::record::{Doubt, Record};
use crate::read::syntax::characters::{FOREIGN, Folded};

const PROSE: &str = "its rules are written for people, and are not read";

const NAMELESS: &str = "a rule starts with its name, as `cage 10: r5c5 r5c6`, and givens go in a grid under the rules";

const OVERLAP: &str =
    "its cages overlap, so these may be the rules of several puzzles, which each need a grid of blanks under them";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    /// The rules so far, each with its line.
    rules: Vec<(Rule, u64)>,
    cages: Option<(Vec<String>, u64)>,
    sums: Vec<Sum>,
    /// The size of the grid, if a map has shown it.
    size: Option<usize>,
    has_regions: bool,
    /// Variants that were named as if they were rules: the rules that would make each, and the error if there is none.
    variants: Vec<(&'static [&'static str], ReadError)>,
    /// The first thing wrong. No rule is kept beside it.
    fault: Option<ReadError>,
    /// Where the first rule stands.
    pub line: Option<u64>,
    /// Raised by prose among them, or by the lines above them.
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Sum {
    cage: String,
    total: Option<u32>,
    line: u64,
}

impl Stated {
    /// From the texts of a `rules` field, each with the line that it stands on.
    pub fn of_field<'a>(texts: impl IntoIterator<Item = (&'a [u8], u64)>) -> Self {
        let folded = |text: &[u8]| {
            let lines = text.split(|&end| end == b'\n').map(|line| Folded::new(line).text.into_owned());
            String::from_utf8_lossy(&lines.collect::<Vec<_>>().join(&b'\n')).into_owned()
        };
        let lists: Vec<(String, u64)> = texts.into_iter().map(|(text, line)| (folded(text), line)).collect::<Vec<_>>();
        let whole = lists.iter().map(|(list, _)| list.as_str()).collect::<Vec<_>>().join(";");
        let mut stated = Self::default();
        match (statement::items(&whole), &lists[..]) {
            (items, _) if statement::are_prose(&items) => stated.add_prose(&whole),
            (items, &[(_, line)]) => stated.add_items(items, |_| line),
            _ => lists.iter().for_each(|(list, line)| stated.add(list, |_| *line)),
        }
        stated
    }

    /// Takes note of rules that are written for people.
    pub fn add_prose(&mut self, prose: &str) {
        self.doubt = self.doubt.max((!titles::is_classic_prose(prose)).then_some(Doubt::Always(PROSE)));
    }

    /// Adds a list. `line_of` gives the line of what stands after so many line ends in it.
    pub fn add(&mut self, list: &str, line_of: impl Fn(u64) -> u64) {
        self.add_items(statement::items(list), line_of);
    }

    fn add_items(&mut self, items: Vec<(u64, &str)>, line_of: impl Fn(u64) -> u64) {
        for (ends, item) in items {
            let line = line_of(ends);
            self.line.get_or_insert(line);
            if self.fault.is_none()
                && let Err((more, cause)) = self.add_item(item, &|more| line_of(ends + more))
            {
                // What stands for a character outside ASCII would mean nothing to the user.
                let cause = cause.replace(&char::from(FOREIGN).escape_debug().to_string(), "?");
                self.fault = Some(ReadError::on_line(line_of(ends + more), cause));
                (self.rules, self.sums) = Default::default();
            }
        }
    }

    fn add_item(&mut self, item: &str, line_of: &dyn Fn(u64) -> u64) -> Result<(), (u64, String)> {
        let line = line_of(0);
        let item = statement::head(item).filter(|&(head, _)| head == Head::List).map_or(item, |(_, rest)| rest);
        if let Some(rules) = rules_of_variant(statement::tidy(item)).filter(|_| self.variants.len() < MOST_RULES)
            && let Err((_, cause)) = rules_in(statement::tidy(item))
        {
            self.variants.push((rules, ReadError::on_line(line, cause)));
            return Ok(());
        }
        let added = match statement::head(item) {
            Some((head @ (Head::Regions | Head::Cages), text)) => self.add_map(head, &map::read(text)?, line),
            Some((Head::Sums, text)) => {
                let mut rows = (0..).zip(text.split('\n'));
                rows.try_for_each(|(ends, row)| self.add_sums(row, line_of(ends)).map_err(|cause| (ends, cause)))?;
                Ok(())
            }
            _ => {
                let rules = rules_in(statement::tidy(item))?;
                self.has_regions |= rules.iter().any(|rule| rule.name() == "no-boxes");
                self.rules.extend(rules.into_iter().map(|rule| (rule, line)));
                Ok(())
            }
        };
        let is_too_many = self.rules.len() + self.sums.len() > MOST_RULES;
        added.and(if is_too_many { Err(RuleError::TooMany.to_string()) } else { Ok(()) }).map_err(|cause| (0, cause))
    }

    fn add_map(&mut self, head: Head, labels: &[&str], line: u64) -> Result<(), String> {
        let size = labels.len().isqrt();
        if *self.size.get_or_insert(size) != size {
            return Err(RuleError::MapSize(labels.len()).to_string());
        }
        if head == Head::Regions {
            self.has_regions = true;
            let rule = Rule::new("regions", &[], Place::Map(map::as_characters(labels)?));
            self.rules.push((rule.map_err(|error| error.to_string())?, line));
        } else if self.cages.replace((labels.iter().map(|&label| label.to_owned()).collect::<Vec<_>>(), line)).is_some()
        {
            return Err("the map of cages is given twice".to_owned());
        }
        Ok(())
    }

    fn add_sums(&mut self, text: &str, line: u64) -> Result<(), String> {
        let mut words = text.split(|each: char| " \t,;=:\"".contains(each)).filter(|word| !word.is_empty());
        while let Some(cage) = words.next().filter(|_| self.sums.len() <= MOST_RULES) {
            let cage: String = cage.chars().take(8).collect();
            let total = match words.next() {
                Some("?") => None,
                word => word
                    .and_then(|word| word.parse().ok())
                    .filter(|&total| total <= MOST_NUMBER)
                    .map(Some)
                    .ok_or_else(|| {
                        format!("the sum of cage `{cage}` is not a number up to {MOST_NUMBER}; write sums as a=15 b=7")
                    })?,
            };
            if self.sums.iter().any(|sum| sum.cage == cage) {
                return Err(format!("cage `{cage}` has two sums"));
            }
            self.sums.push(Sum { cage, total, line });
        }
        Ok(())
    }

    pub fn has_rules(&self) -> bool {
        self.line.is_some()
    }

    /// Whether they say more than a title might.
    pub fn has_places(&self) -> bool {
        self.size.is_some() || self.fault.is_some() || self.rules.iter().any(|(rule, _)| *rule.place() != Place::Grid)
    }

    /// What they show of their grid.
    pub fn hints(&self, hints: Hints) -> Hints {
        let own = self.size.filter(|&size| hints.shape.map(Shape::size) != Some(size)).and_then(Shape::for_regions);
        let has_regions = self.has_regions || hints.has_regions;
        Hints { shape: own.or(hints.shape), has_rules: self.has_rules(), has_regions, ..hints }
    }

    /// Each with its line; the cages of a map have that of their sum.
    pub fn rules(&self) -> Result<Vec<(Rule, u64)>, ReadError> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let (labels, map_line) = self.cages.as_ref().map_or((&[][..], 0), |(labels, line)| (labels, *line));
        let has_sum = |label: &&String| *label == NO_LABEL || self.sums.iter().any(|sum| sum.cage == **label);
        if let Some(cage) = labels.iter().find(|label| !has_sum(label)) {
            let cause =
                format!("cage `{cage}` has no sum; add it to `sums:` under the map, as {cage}=? if it has none");
            return Err(ReadError::on_line(self.sums.last().map_or(map_line, |sum| sum.line), cause));
        }
        let size = labels.len().isqrt();
        let cage = |Sum { cage, total, line }: &Sum| {
            let cells = (0..labels.len()).filter(|&cell| labels[cell] == *cage && cage != NO_LABEL);
            let place = Place::Cells(cells.map(|cell| (cell / size + 1, cell % size + 1)).collect::<Vec<_>>());
            let lost = |_| ReadError::on_line(*line, format!("there is no cage `{cage}` in a `cages:` map"));
            Ok((Rule::new("cage", total.as_slice(), place).map_err(lost)?, *line))
        };
        let rules = self.rules.iter().cloned().map(Ok).chain(self.sums.iter().map(cage));
        let rules = rules.collect::<Result<Vec<(Rule, u64)>, ReadError>>()?;
        match self.variants.iter().find(|(needed, _)| rules.iter().all(|(rule, _)| !needed.contains(&rule.name()))) {
            Some((_, error)) => Err(error.clone()),
            None => Ok(rules),
        }
    }

    /// Gives the record's puzzle these rules, or makes it unreadable.
    pub fn lay_on(&self, record: &mut Record) {
        record.add_doubt(self.doubt);
        match self.rules() {
            Ok(rules) => record.add_rules(rules.into_iter().map(|(rule, line)| (rule, Some(line)))),
            Err(error) => record.content = Err(error).into(),
        }
    }

    /// The puzzle that they make with no givens, on the line of the first.
    pub fn without_grid(&self, hints: Hints) -> Record {
        let hints = self.hints(hints);
        let shape = hints.shape.or_else(|| Shape::of_size(hints.named_size().unwrap_or_else(|| self.likely_size())));
        let mut grid = Grid::empty(shape.unwrap_or_default());
        if let Some(symbols) = hints.symbols.filter(|symbols| symbols.size() == grid.shape().size()) {
            grid = grid.with_symbols(symbols);
        }
        let mut record = Record::new(self.line.unwrap_or(1), Ok(grid));
        self.lay_on(&mut record);
        if record.puzzle().is_some_and(has_overlapping_cages) {
            record.extras().doubt = Some(Doubt::Always(OVERLAP));
        }
        record
    }

    /// The size of the grid that the rules' cells nearly fill; else 9, or as large as they need both ways.
    /// A mistyped cell or two must not change it.
    fn likely_size(&self) -> usize {
        let cells_of = |(rule, _): &'_ (Rule, u64)| match rule.place() {
            Place::Cells(cells) => cells.clone(),
            _ => Vec::new(),
        };
        let cells: HashSet<(usize, usize)> = self.rules.iter().flat_map(cells_of).collect();
        let outside = |size: usize| cells.iter().filter(|&&(row, column)| row.max(column) > size).count();
        let is_filled = |&size: &usize| outside(size) <= 2 && (cells.len() - outside(size)) * 4 >= 3 * size * size;
        let is_large = cells.iter().any(|&(row, _)| row > 9) && cells.iter().any(|&(_, column)| column > 9);
        let sizes = || (4..=Shape::MAX_SIZE).filter(|&size| Shape::of_size(size).is_some());
        sizes().find(is_filled).or_else(|| sizes().find(|&size| is_large && outside(size) == 0)).unwrap_or(9)
    }
}

fn has_overlapping_cages(puzzle: &Grid) -> bool {
    let cages = (0..puzzle.rules().len()).filter(|&rule| puzzle.rules()[rule].name() == "cage");
    let mut seen = HashSet::new();
    cages.flat_map(|cage| puzzle.cells_of_rule(cage)).any(|cell| !seen.insert(cell))
}

/// One rule, or whole-grid rules with only spaces between them. An error comes with the line ends before it.
fn rules_in(item: &str) -> Result<Vec<Rule>, (u64, String)> {
    let item = item.trim_end_matches('.');
    let names = item.split_whitespace().filter(|word| !statement::JOINERS.contains(word));
    item.parse().map(|rule| vec![rule]).or_else(|error: RuleError| {
        let cause = |_| match &error {
            _ if statement::lacks_name(item) => (0, NAMELESS.to_owned()),
            RuleError::NotANumber(word) if !item.contains(':') => {
                (0, format!("unknown rule `{}`; put # before a line that is meant for people", word.escape_debug()))
            }
            RuleError::NotACell(word) => {
                let has_word = |row: &str| row.split([' ', '\t', ',', ':']).any(|each| each == word);
                (item.lines().position(has_word).unwrap_or(0) as u64, error.to_string())
            }
            RuleError::Unknown(name) => {
                let meant = rule_for(name, item.contains(':'))
                    .or_else(|| mistyped(name))
                    .or_else(|| mistyped(name.split(' ').next()?))
                    .or_else(|| Some(rules_of_variant(name)?[0]));
                (0, meant.map_or_else(|| error.to_string(), |meant| format!("{error}; did you mean `{meant}`?")))
            }
            _ => (0, error.to_string()),
        };
        names.take(MOST_RULES).map(str::parse).collect::<Result<Vec<Rule>, _>>().map_err(cause)
    })
}
