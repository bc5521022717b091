//! Each item of ISS as our rules.

use super::item::{self, IssItem, Word};
use super::puzzle::Puzzle;
use crate::grid::fpuzzles::diagonal_from;
use crate::grid::{Place, RuleError};
use crate::read::decode::apps::bars::EdgeMark;
use crate::read::decode::apps::draft::{Added, each_once, figures};
use crate::read::error::Fault;

/// In each of these tables, the name in ISS and then ours.
const WHOLE_GRID: &[(&str, &str)] = &[
    ("AntiKnight", "anti-knight"),
    ("AntiKing", "anti-king"),
    ("AntiTaxicab", "anti-taxicab"),
    ("Windoku", "windows"),
    ("GlobalEntropy", "global-entropy"),
    ("GlobalMod", "global-modular"),
    ("DutchFlatmates", "dutch-flatmates"),
];

/// `.Name~CELLS`
const OF_CELLS: &[(&str, &str)] = &[
    ("CountingCircles", "counting-circles"),
    ("CountDistinct", "count-distinct"),
    ("EqualityCage", "equality-cage"),
    ("ValueIndexing", "value-indexing"),
];

/// Lines, written `.Name~CELLS`. A line of one cell asks nothing.
const LINES: &[(&str, &str)] = &[
    ("Thermo", "thermo"),
    ("Renban", "renban"),
    ("Between", "between"),
    ("Palindrome", "palindrome"),
    ("Entropic", "entropic"),
];

/// `.Name~NUMBER~CELLS`
const NUMBERED: &[(&str, &str)] = &[
    ("Lunchbox", "lunchbox"),
    ("RellikCage", "rellik"),
    ("Lockout", "lockout"),
    ("SameValues", "same-values"),
    ("SumLine", "sum-line"),
];

/// `.Name~LINE~NUMBER~NUMBER`
const OUTSIDE: &[(&str, &str)] = &[
    ("XSum", "x-sum"),
    ("Skyscraper", "skyscraper"),
    ("HiddenSkyscraper", "hidden-skyscraper"),
    ("NumberedRoom", "numbered-room"),
    ("FullRank", "full-rank"),
];

/// Items that add no rule where they stand. `Or` is refused, so `And` and `End` only bracket what holds anyway.
const PASSED_OVER: &[&str] =
    &["Shape", "NoBoxes", "Jigsaw", "AntiConsecutive", "StrictKropki", "StrictXV", "SearchPriority", "And", "End"];

const NOT_READ: &str = "this constraint of ISS is not read; remove it to solve without it";

impl<'a> Puzzle<'a> {
    pub fn add(&mut self, item: &IssItem<'a>) -> Added<'a> {
        let (name, words) = (&*item.name, &item.arguments[..]);
        let ours = |table: &[(&str, &'static str)]| table.iter().find(|own| own.0 == name).map(|own| own.1);
        let (first, rest) = words.split_first().map_or(("", words), |(first, rest)| (first, rest));
        if let Some(rule) = ours(WHOLE_GRID) {
            return self.draft.add_whole_grid(rule);
        } else if let Some(rule) = ours(OF_CELLS) {
            return self.draft.add(rule, &[], &self.cells(words)?);
        } else if let Some(rule) = ours(LINES) {
            return self.draft.add_line(rule, &[], &self.cells(words)?);
        } else if let Some(rule) = ours(NUMBERED) {
            let ring = rest.split_last().filter(|(last, _)| rule == "sum-line" && *last == "LOOP");
            let (rule, cells) = ring.map_or((rule, rest), |(_, cells)| ("sum-loop", cells));
            return self.draft.add(rule, &[self.number(first)?], &self.cells(cells)?);
        } else if let Some(rule) = ours(OUTSIDE) {
            return self.add_outside(
                if rule == "full-rank" && self.allows_ties { "tied-rank" } else { rule },
                first,
                rest,
            );
        }
        match (name, first) {
            _ if PASSED_OVER.contains(&name) => Ok(()),
            ("", _) => words.iter().try_for_each(|word| self.add_given(word)),
            ("Diagonal", "1") => self.draft.add_whole_grid("diagonal-up"),
            ("Diagonal", "-1") => self.draft.add_whole_grid("diagonal-down"),
            ("FullRankTies", "none") => self.draft.add_whole_grid("no-rank-ties"),
            ("FullRankTies", "any" | "only-unclued") => Ok(()),
            ("Indexing", "R") => self.draft.add("row-indexer", &[], &each_once(&self.cells(rest)?)),
            ("Indexing", "C") => self.draft.add("column-indexer", &[], &each_once(&self.cells(rest)?)),
            ("Diagonal" | "FullRankTies" | "Indexing", _) => Err(self.unexpected(first)),
            ("DisjointSets", _) => self.add_disjoint_sets(),
            ("AllDifferent", _) => self.draft.add("house", &[], &each_once(&self.cells(words)?)),
            ("Cage", _) => self.draft.add_cage(Some(self.number(first)?).filter(|&sum| sum > 0), &self.cells(rest)?),
            ("Sum", _) => self.add_sum(first, &self.cells(rest)?),
            ("EqualSum", _) => {
                let sets = words.split(|word| word == "-").map(|set| self.cells(set));
                self.draft.add_equal_sums(&sets.collect::<Result<Vec<_>, _>>()?)
            }
            ("Arrow", _) => self.add_arrow(1, &self.cells(words)?),
            ("PillArrow", "2" | "3") => self.add_arrow(self.number(first)? as usize, &self.cells(rest)?),
            ("PillArrow", _) => Err(self.unexpected(first)),
            ("DoubleArrow", _) => self.draft.add_double_arrow(&self.cells(words)?),
            ("Zipper", _) => self.add_zipper(&self.cells(words)?),
            ("RegionSumLine", _) => self.add_region_sum(&self.cells(words)?),
            ("Whisper", _) if item::cell(first).is_ok() => self.draft.add_whisper(5, &self.cells(words)?),
            ("Whisper", _) => self.draft.add_whisper(self.number(first)?, &self.cells(rest)?),
            ("Modular", _) => self.add_modular(self.number(first)?, &self.cells(rest)?),
            ("WhiteDot", _) => self.add_marks(EdgeMark::Difference, &[], words),
            ("BlackDot", _) => self.add_marks(EdgeMark::Ratio, &[], words),
            ("X", _) => self.add_marks(EdgeMark::Sum, &[10], words),
            ("V", _) => self.add_marks(EdgeMark::Sum, &[5], words),
            ("GreaterThan", _) => self
                .neighbours(words)?
                .into_iter()
                .try_for_each(|[high, low]| self.draft.add("thermo", &[], &[low, high])),
            ("Quad", _) => self.add_quad(first, rest),
            ("ContainAtLeast", _) => self.draft.add("quadruple", &self.numbers(first)?, &self.cells(rest)?),
            ("ContainExact", _) => {
                let mut digits = self.numbers(first)?;
                digits.sort_unstable();
                let pairs = digits.chunk_by(u32::eq).flat_map(|same| [same.len() as u32, same[0]]);
                self.draft.add("look-and-say", &pairs.collect::<Vec<u32>>(), &self.cells(rest)?)
            }
            ("LookAndSay", _) => self.draft.add(
                "look-and-say",
                &figures(first).ok_or_else(|| self.unexpected(first))?,
                &self.cells(rest)?,
            ),
            ("Sandwich", _) => {
                self.add_outside("sandwich", rest.first().map_or("", AsRef::as_ref), &words[..words.len().min(1)])
            }
            ("LittleKiller", _) => self.add_little_killer(first, rest.first().map_or("", AsRef::as_ref)),
            _ => Err(self.draft.fault(NOT_READ)),
        }
    }

    fn checked<T>(&self, read: Result<T, RuleError>) -> Result<T, Fault<'a>> {
        read.map_err(|error| self.draft.fault(error))
    }

    fn unexpected(&self, word: &str) -> Fault<'a> {
        self.draft.fault(format!("`{}` cannot stand here", item::excerpt(word).escape_debug()))
    }

    fn number(&self, word: &str) -> Result<u32, Fault<'a>> {
        self.checked(item::number(word))
    }

    fn numbers(&self, word: &str) -> Result<Vec<u32>, Fault<'a>> {
        self.checked(item::numbers(word))
    }

    fn cell(&self, word: &str) -> Result<usize, Fault<'a>> {
        self.draft.cell(self.checked(item::cell(word))?)
    }

    fn cells(&self, words: &[Word<'_>]) -> Result<Vec<usize>, Fault<'a>> {
        let cells: Vec<usize> = words.iter().map(|word| self.cell(word)).collect::<Result<_, _>>()?;
        if cells.is_empty() { Err(self.draft.fault("it names no cells")) } else { Ok(cells) }
    }

    /// Every two of the cells that share an edge, in the order of the list.
    fn neighbours(&self, words: &[Word<'_>]) -> Result<Vec<[usize; 2]>, Fault<'a>> {
        let (cells, size) = (each_once(&self.cells(words)?), self.draft.size());
        let steps =
            |[one, other]: [usize; 2]| (one / size).abs_diff(other / size) + (one % size).abs_diff(other % size);
        let pairs = cells
            .iter()
            .enumerate()
            .flat_map(|(index, &one)| cells[index + 1..].iter().map(move |&other| [one, other]));
        let pairs: Vec<[usize; 2]> = pairs.filter(|&pair| steps(pair) == 1).collect();
        if pairs.is_empty() { Err(self.draft.fault("no two of its cells share an edge")) } else { Ok(pairs) }
    }

    /// ISS would keep only the last of two such clues, and that is likelier a slip than meant.
    fn check_sole(&mut self, place: String, clue: String) -> Added<'a> {
        match self.sole_clues.insert(place, clue.clone()) {
            Some(earlier) if earlier != clue => Err(self.draft.fault("this place has another such clue already")),
            _ => Ok(()),
        }
    }

    /// `R1C2_5`, or `R1C2_1_3` for a choice.
    fn add_given(&mut self, word: &str) -> Added<'a> {
        let (cell, digits) = word.split_once('_').ok_or_else(|| self.unexpected(word))?;
        let (cell, digits) = (self.cell(cell)?, self.numbers(digits)?);
        match digits[..] {
            [digit] if [0, digit].contains(&self.draft.givens[cell].into()) => {
                self.draft.givens[cell] = self.draft.digit(digit)?;
                Ok(())
            }
            _ => self.draft.add("candidates", &digits, &[cell]),
        }
    }

    /// ISS takes its disjoint sets from the usual boxes, even in a puzzle without boxes.
    fn add_disjoint_sets(&mut self) -> Added<'a> {
        if self.has_boxes {
            return self.draft.add_whole_grid("disjoint");
        }
        let boxes = self.draft.usual_boxes();
        let set = |place: usize| boxes.iter().map(|cells| cells[place]).collect::<Vec<usize>>();
        (0..boxes.len()).try_for_each(|place| self.draft.add("house", &[], &set(place)))
    }

    /// The total may go on with a factor for each cell, as in `12_=_2_-1`.
    fn add_sum(&mut self, word: &str, cells: &[usize]) -> Added<'a> {
        let (total, factors) = match word.split_once("_=_") {
            Some((total, factors)) => (total, self.checked(item::numbers(factors))?),
            None => (word, vec![1; cells.len()]),
        };
        if factors.len() != cells.len() {
            return Err(self.draft.fault(format!("it has {} factors for {} cells", factors.len(), cells.len())));
        }
        self.draft.add_sum(self.checked(item::number(total))?, cells.iter().copied().zip(factors))
    }

    fn add_arrow(&mut self, pill: usize, cells: &[usize]) -> Added<'a> {
        let parts = cells.split_at_checked(pill).filter(|(_, shaft)| !shaft.is_empty());
        let (pill, shaft) = parts.ok_or_else(|| self.draft.fault("it has no cells to add up"))?;
        // Only the first cell of a pill may hold two figures.
        let first = pill.iter().min();
        let later: Vec<usize> =
            pill.iter().filter(|&cell| Some(cell) != first && self.draft.size() > 9).copied().collect();
        self.draft.add("candidates", &Vec::from_iter(1..=9), &later)?;
        self.draft.add_arrow(pill, shaft)
    }

    fn add_zipper(&mut self, line: &[usize]) -> Added<'a> {
        let pair = |index: usize| match line.len() - 1 - index {
            other if other == index => vec![line[index]],
            other => vec![line[index], line[other]],
        };
        let pairs: Vec<Vec<usize>> = (0..line.len().div_ceil(2)).map(pair).collect();
        self.draft.add_balanced_line("zipper", line, &pairs)
    }

    fn add_region_sum(&mut self, line: &[usize]) -> Added<'a> {
        let region = |cell: &usize| self.regions.iter().position(|cells| cells.contains(cell));
        let runs: Vec<Vec<usize>> = line.chunk_by(|one, other| region(one) == region(other)).map(Vec::from).collect();
        self.draft.add_balanced_line("region-sum", line, &runs)
    }

    fn add_modular(&mut self, divisor: u32, line: &[usize]) -> Added<'a> {
        let size = self.draft.size() as u32;
        match divisor {
            3 => self.draft.add_line("modular", &[], line),
            _ if (1..=size).contains(&divisor) => {
                self.draft.add_line("group-line", &Vec::from_iter((0..size).map(|digit| digit % divisor + 1)), line)
            }
            _ => Err(self.unexpected(&divisor.to_string())),
        }
    }

    fn add_marks(&mut self, mark: EdgeMark, numbers: &[u32], words: &[Word<'_>]) -> Added<'a> {
        self.neighbours(words)?.into_iter().try_for_each(|[one, other]| {
            self.marked.push((mark, [one.min(other), one.max(other)]));
            self.draft.add(mark.rule(), numbers, &[one, other])
        })
    }

    fn add_quad(&mut self, top_left: &str, digits: &[Word<'_>]) -> Added<'a> {
        let (row, column) = self.checked(item::cell(top_left))?;
        self.check_sole(format!("quad {row} {column}"), digits.join("~"))?;
        let square = [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
        let digits: Vec<u32> = digits.iter().map(|digit| self.number(digit)).collect::<Result<_, _>>()?;
        if digits.is_empty() { Ok(()) } else { self.draft.add_at("quadruple", &digits, Place::Cells(square.into())) }
    }

    /// Either clue may be empty.
    fn add_outside(&mut self, rule: &str, line: &str, clues: &[Word<'_>]) -> Added<'a> {
        let places = item::line(line).ok_or_else(|| self.unexpected(line))?;
        for (place, clue) in places.into_iter().zip(clues).filter(|(_, clue)| !clue.is_empty()) {
            self.check_sole(format!("{rule} {place:?}"), clue.to_string())?;
            self.draft.add_at(rule, &[self.number(clue)?], place)?;
        }
        Ok(())
    }

    /// The side on which its first cell lies says where it points.
    fn add_little_killer(&mut self, total: &str, start: &str) -> Added<'a> {
        let (size, cell) = (self.draft.size(), self.cell(start)?);
        let (row, column) = (cell / size + 1, cell % size + 1);
        let step = match () {
            _ if column == 1 && row < size => (1, 1),
            _ if row == 1 => (1, -1),
            _ if column == size => (-1, -1),
            _ if row == size && column > 1 => (-1, 1),
            _ => return Err(self.unexpected(start)),
        };
        self.check_sole(format!("little killer {cell}"), total.to_owned())?;
        let cells = [vec![(row, column)], diagonal_from((row, column), step, size)].concat();
        self.draft.add_at("sum", &[self.number(total)?], Place::Cells(cells))
    }
}
