//! A variant as it is put together from another program's constraints. Cells count from 0 in reading order.

use super::bars::Bars;
use crate::grid::rules::error::MOST_RULES;
use crate::grid::{Grid, House, Place, Rule, RuleError, Shape};
use crate::read::decode::context::Context;
use crate::read::error::Fault;
use crate::read::fields::Flags;
use crate::read::record::{Doubt, Record};
use crate::read::rules::titles;

/// Rules, each with the text that it was read from.
pub type Rules<'a> = Vec<(Rule, &'a [u8])>;

/// Whether a constraint could be added, or else where and why not.
pub type Added<'a> = Result<(), Fault<'a>>;

pub struct Draft<'a> {
    shape: Shape,
    rules: Rules<'a>,
    pub givens: Vec<u8>,
    /// The digits of a game in progress.
    pub progress: Vec<u8>,
    pub bars: Bars,
    /// The constraint that is being read. Its rules and its errors stand there.
    pub at: &'a [u8],
    /// The first sign of a rule that is not read.
    doubt: Option<&'static str>,
    /// The fields of the record, such as its title.
    facts: Vec<(&'static str, String)>,
}

impl<'a> Draft<'a> {
    /// An empty grid with the usual boxes.
    pub fn new(width: usize, height: usize, at: &'a [u8]) -> Result<Self, Fault<'a>> {
        let shape = Shape::for_regions(width).filter(|_| width == height);
        let shape = shape.ok_or_else(|| (at, format!("a {height}x{width} grid is not a square from 4x4 to 25x25")))?;
        let (givens, progress) = (vec![0; shape.cell_count()], vec![0; shape.cell_count()]);
        Ok(Self {
            shape,
            rules: Vec::new(),
            givens,
            progress,
            bars: Bars::default(),
            at,
            doubt: None,
            facts: Vec::new(),
        })
    }

    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// The cell in a row and column that count from 1.
    pub fn cell(&self, (row, column): (usize, usize)) -> Result<usize, Fault<'a>> {
        let size = self.size();
        match [row, column].iter().all(|index| (1..=size).contains(index)) {
            true => Ok((row - 1) * size + column - 1),
            false => Err(self.fault(RuleError::OffGrid { what: format!("r{row}c{column}"), size })),
        }
    }

    pub fn digit(&self, number: u32) -> Result<u8, Fault<'a>> {
        let fits = (1..=self.size() as u32).contains(&number);
        fits.then_some(number as u8)
            .ok_or_else(|| self.fault(format!("{number} is not a digit from 1 to {}", self.size())))
    }

    /// Every two cells that share an edge, the earlier first.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        let (size, count) = (self.size(), self.shape.cell_count());
        let across = (1..count).filter(|cell| cell % size > 0).map(|cell| [cell - 1, cell]);
        across.chain((size..count).map(|cell| [cell - size, cell])).collect()
    }

    /// The cells of each usual box; none if the size has no boxes.
    pub fn usual_boxes(&self) -> Vec<Vec<usize>> {
        let cells_of = |index: usize| self.shape.cells_of(House { index, ..self.shape.houses_of(0)[2] }).collect();
        Shape::of_size(self.size()).map_or(Vec::new(), |_| (0..self.size()).map(cells_of).collect())
    }

    pub fn fault(&self, cause: impl ToString) -> Fault<'a> {
        (self.at, cause.to_string())
    }

    pub fn doubt(&mut self, cause: &'static str) {
        self.doubt.get_or_insert(cause);
    }

    pub fn has_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    pub fn add_fact(&mut self, name: &'static str, text: String) {
        self.facts.extend((!text.is_empty()).then_some((name, text)));
    }

    pub fn add_at(&mut self, name: &str, numbers: &[u32], place: Place) -> Added<'a> {
        let rule = Rule::new(name, numbers, place).map_err(|error| self.fault(error))?;
        if self.rules.len() == MOST_RULES {
            return Err(self.fault(RuleError::TooMany));
        } else if *rule.place() != Place::Grid || self.rules.iter().all(|(known, _)| *known != rule) {
            self.rules.push((rule, self.at));
        }
        Ok(())
    }

    pub fn add_whole_grid(&mut self, name: &str) -> Added<'a> {
        self.add_at(name, &[], Place::Grid)
    }

    /// A constraint that its setter has given no cells asks nothing.
    pub fn add(&mut self, name: &str, numbers: &[u32], cells: &[usize]) -> Added<'a> {
        let place = Place::Cells(cells.iter().map(|&cell| self.shape.position(cell)).collect());
        if cells.is_empty() { Ok(()) } else { self.add_at(name, numbers, place) }
    }

    /// A line of one cell asks nothing, nor does a between line with no cell between its ends.
    pub fn add_line(&mut self, name: &str, numbers: &[u32], cells: &[usize]) -> Added<'a> {
        if cells.len() < if name == "between" { 3 } else { 2 } { Ok(()) } else { self.add(name, numbers, cells) }
    }

    pub fn add_whisper(&mut self, least: u32, line: &[usize]) -> Added<'a> {
        let setting = Some(least).filter(|&least| least as usize != self.size().div_ceil(2));
        if least == 0 { Ok(()) } else { self.add_line("whisper", setting.as_slice(), line) }
    }

    /// A cell that is named twice counts twice.
    pub fn add_sum(&mut self, total: i32, terms: impl IntoIterator<Item = (usize, i32)>) -> Added<'a> {
        let (mut cells, mut factors) = (Vec::new(), Vec::<i32>::new());
        for (cell, factor) in terms {
            match cells.iter().position(|&known| known == cell) {
                Some(index) => factors[index] = factors[index].saturating_add(factor),
                None => {
                    cells.push(cell);
                    factors.push(factor);
                }
            }
        }
        match u32::try_from(total) {
            Ok(total) if factors.iter().all(|&factor| factor == 1) => self.add("sum", &[total], &cells),
            _ => {
                let numbers: Vec<u32> = [total].into_iter().chain(factors).map(i32::cast_unsigned).collect();
                self.add("weighted-sum", &numbers, &cells)
            }
        }
    }

    /// A cell that is named twice counts twice in the sum, and need not differ from itself.
    pub fn add_cage(&mut self, total: Option<u32>, cells: &[usize]) -> Added<'a> {
        let Some(total) = total.filter(|_| has_repeats(cells)) else {
            return self.add("cage", total.as_slice(), &each_once(cells));
        };
        self.add_sum(total.cast_signed(), cells.iter().map(|&cell| (cell, 1)))?;
        self.add("cage", &[], &each_once(cells))
    }

    pub fn add_equal_sums(&mut self, sets: &[Vec<usize>]) -> Added<'a> {
        let lengths: Vec<u32> = sets.iter().map(|set| set.len() as u32).collect();
        if sets.len() < 2 { Ok(()) } else { self.add("equal-sum", &lengths, &sets.concat()) }
    }

    /// A line on which some sets of cells have one sum. Only `equal-sum` can say so of a line that meets itself.
    pub fn add_balanced_line(&mut self, name: &str, line: &[usize], sets: &[Vec<usize>]) -> Added<'a> {
        if has_repeats(line) { self.add_equal_sums(sets) } else { self.add_line(name, &[], line) }
    }

    pub fn add_double_arrow(&mut self, line: &[usize]) -> Added<'a> {
        let [first, inner @ .., last] = line else { return Ok(()) };
        self.add_balanced_line("double-arrow", line, &[vec![*first, *last], inner.to_vec()])
    }

    /// A pill is read in reading order, whatever the order of its list.
    pub fn add_arrow(&mut self, pill: &[usize], shaft: &[usize]) -> Added<'a> {
        let mut pill = pill.to_vec();
        pill.sort_unstable();
        let cells = [&pill, shaft].concat();
        if pill.is_empty() || shaft.is_empty() {
            Ok(())
        } else if has_repeats(&cells) && pill.len() <= 3 {
            let places = pill.iter().rev().zip([-1, -10, -100]).map(|(&cell, factor)| (cell, factor));
            self.add_sum(0, places.chain(shaft.iter().map(|&cell| (cell, 1))))
        } else {
            self.add("arrow", Some(pill.len() as u32).filter(|&length| length > 1).as_slice(), &cells)
        }
    }

    /// Puts these in place of the boxes. One of the wrong size, or on the cells of an earlier one, is only a house.
    pub fn replace_boxes(&mut self, regions: &[Vec<usize>]) -> Added<'a> {
        let (mut map, mut letter) = (vec!['.'; self.shape.cell_count()], b'a');
        for cells in regions.iter().map(|cells| each_once(cells)) {
            if cells.len() == self.size() && cells.iter().all(|&cell| map[cell] == '.') {
                cells.iter().for_each(|&cell| map[cell] = char::from(letter));
                letter += 1;
            } else {
                self.add("house", &[], &cells)?;
            }
        }
        if letter == b'a' { self.add_whole_grid("no-boxes") } else { self.add_at("regions", &[], Place::Map(map)) }
    }

    /// The puzzle as a record that starts at `start`. If a solution is known, the rules as read must allow it.
    pub fn finish(mut self, cx: &Context<'_>, start: &'a [u8], solution: Option<&[u8]>) -> Result<Record, Fault<'a>> {
        let (edges, bars) = (self.edges(), std::mem::take(&mut self.bars));
        self.at = start;
        let (whole_grid, single) =
            bars.into_rules(&edges, &Vec::from_iter(self.rules.iter().map(|(rule, _)| rule)), self.shape);
        whole_grid.into_iter().try_for_each(|name| self.add_whole_grid(name))?;
        single.into_iter().try_for_each(|(mark, number, edge)| self.add(mark.barring_rule(), &[number], &edge))?;
        join_diagonals(&mut self.rules);
        let (shape, rules) = (self.take_boxes(), self.rules);
        let puzzle = Grid::from_checked(shape, &self.givens).with_rules(rules.iter().map(|(rule, _)| rule.clone()));
        let puzzle = puzzle.map_err(|misfit| {
            (rules[misfit.rule].1, format!("in `{}`: {}", rules[misfit.rule].0.name(), misfit.error))
        })?;
        if solution.is_some_and(|solution| puzzle.filled_from(&puzzle.with_values(solution)).is_broken()) {
            return Err((start, ALTERED.to_owned()));
        }
        let mut record = cx.record(start, Ok(puzzle));
        record.spans_lines = memchr::memchr2(b'\n', b'\r', start.trim_ascii()).is_some();
        record.set_progress(&self.progress);
        record.extras().rule_lines = rules.iter().map(|&(_, at)| Some(cx.line_of(at))).collect();
        record.add_doubt(self.doubt.map(Doubt::Always));
        let names_variant =
            self.facts.iter().any(|(name, text)| *name == "title" && titles::names_variant(text.as_bytes()));
        record.add_doubt(names_variant.then_some(Doubt::UnlessRuled(titles::NAMES_VARIANT)));
        for (name, text) in self.facts.iter().filter(|_| cx.keeps_fields()) {
            record.extras().fields.push(name.as_bytes(), text.as_bytes(), Flags::default());
        }
        Ok(record)
    }

    /// The shape of the grid. Regions that only draw its boxes are then no rule.
    fn take_boxes(&mut self) -> Shape {
        let has_windows = self.rules.iter().any(|(rule, _)| rule.name() == "windows");
        let drawn = self.rules.iter().enumerate().find_map(|(index, (rule, _))| Some((index, Shape::drawn_by(rule)?)));
        // The windows lie between the usual boxes.
        let Some((index, shape)) = drawn.filter(|(_, shape)| shape.is_usual() || !has_windows) else {
            return self.shape;
        };
        self.rules.remove(index);
        shape
    }
}

const ALTERED: &str = "its own solution breaks its rules as they are read, so its drawings or its text change a rule";

pub fn each_once(cells: &[usize]) -> Vec<usize> {
    let mut is_seen = [false; Shape::MAX_SIZE * Shape::MAX_SIZE];
    cells.iter().copied().filter(|&cell| !std::mem::replace(&mut is_seen[cell], true)).collect()
}

pub fn has_repeats(cells: &[usize]) -> bool {
    each_once(cells).len() < cells.len()
}

/// The cells of each name, in the order in which the names first stand.
pub fn cells_by_name<T: PartialEq>(names: impl IntoIterator<Item = (usize, T)>) -> Vec<Vec<usize>> {
    let mut groups: Vec<(T, Vec<usize>)> = Vec::new();
    for (cell, name) in names {
        match groups.iter_mut().find(|(known, _)| *known == name) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((name, vec![cell])),
        }
    }
    groups.into_iter().map(|(_, cells)| cells).collect()
}

/// The numbers of `look-and-say`, from text such as `1324`.
pub fn figures(text: &str) -> Option<Vec<u32>> {
    text.trim().chars().map(|figure| figure.to_digit(10)).collect()
}

pub fn join_diagonals(rules: &mut Rules<'_>) {
    let [down, up] =
        ["diagonal-down", "diagonal-up"].map(|name| rules.iter().position(|(rule, _)| rule.name() == name));
    if let Some((down, up)) = down.zip(up) {
        rules[down.min(up)].0 = Rule::new("diagonal", &[], Place::Grid).expect("it is one of our rules");
        rules.remove(down.max(up));
    }
}
