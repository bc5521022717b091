//! The rank of a row or column among the numbers that all of them spell, from either end.
//!
//! Each digit starts one line from each of the four sides. So a rank tells the first digit, and how many of the three
//! *rivals*, which start with that digit from the other sides, are less.

use std::cmp::Ordering;

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "full-rank",
    demand: "of the numbers that rows and columns spell from either end, this one has that rank from the lowest, with no tie",
    numbers: Numbers::Total,
    takes: Takes::ComparedLine,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

pub const TIED: Kind = Kind {
    name: "tied-rank",
    demand: "of the numbers that rows and columns spell from either end, this one has that rank from the lowest, perhaps with a tie",
    ..KIND
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let (rank, size) = (clue.numbers[0] as usize, grid.layout.size());
    let may_start = grid.value(clue.cells[0]).is_none_or(|first| first as usize == rank.div_ceil(4));
    let is_ranked = || {
        let own = grid.all(&clue.cells);
        let numbers: Vec<_> = grid.layout.lines_by_side().iter().flatten().map(|line| grid.all(line)).collect();
        let count = |wanted: Ordering| numbers.iter().filter(|&number| number.cmp(&own) == wanted).count();
        count(Ordering::Less) + 1 == rank && (clue.name == TIED.name || count(Ordering::Equal) == 1)
    };
    (1..=4 * size).contains(&rank) && may_start && (grid.values.contains(&0) || is_ranked())
}

/// The lines from one side that may be the rival. If a clue shows which it is, it also shows whether it is less.
struct RivalLines {
    lines: Vec<Vec<usize>>,
    is_less: Option<bool>,
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (layout, rank) = (plan.layout, clue.numbers[0]);
    plan.allow(clue.cells[0], |digit| digit == rank.div_ceil(4));
    if !(1..=4 * layout.size() as u32).contains(&rank) {
        return;
    }
    let is_rival = |other: &&Clue| !other.is_waived && other.numbers[0].div_ceil(4) == rank.div_ceil(4);
    let known: Vec<&Clue> =
        [KIND.name, TIED.name].into_iter().flat_map(|name| layout.clues_named(name)).filter(is_rival).collect();
    let rivals = |lines: Vec<Vec<usize>>| match known.iter().find(|other| lines.contains(&other.cells)) {
        Some(other) => RivalLines { lines: vec![other.cells.clone()], is_less: Some(other.numbers[0] < rank) },
        None => RivalLines { lines, is_less: None },
    };
    let sides = layout.lines_by_side().into_iter().filter(|lines| !lines.contains(&clue.cells));
    let ranked = Ranked {
        line: clue.cells.clone(),
        first: rank.div_ceil(4) as u8,
        less: (rank as usize - 1) % 4,
        may_tie: clue.name == TIED.name,
        sides: sides.map(rivals).collect(),
    };
    // Little follows until it is known which lines are the rivals.
    let starts = ranked.sides.iter().flat_map(|side| &side.lines).map(|line| line[0]);
    plan.favour(starts, Digits::of(ranked.first), 0.3);
    plan.prune(&Vec::from_iter(0..layout.shape.cell_count()), move |cells| ranked.prune(cells));
}

struct Ranked {
    line: Vec<usize>,
    first: u8,
    /// How many of the rivals are less.
    less: usize,
    may_tie: bool,
    sides: Vec<RivalLines>,
}

impl Ranked {
    /// The lower and the higher of this line and a rival, and whether they may be equal.
    fn ordered<'a>(&'a self, rival: &'a [usize], is_less: bool) -> (&'a [usize], &'a [usize], bool) {
        if is_less { (&rival[1..], &self.line[1..], false) } else { (&self.line[1..], &rival[1..], self.may_tie) }
    }

    fn may_be(&self, cells: &[Digits], side: &RivalLines, rival: &[usize], is_less: bool) -> bool {
        let (low, high, may_tie) = self.ordered(rival, is_less);
        side.is_less != Some(!is_less)
            && cells[rival[0]].has(self.first)
            && may_precede(cells, low, high, Digits::of(self.first), may_tie)
    }

    fn prune(&self, cells: &mut [Digits]) -> Option<Digits> {
        // For each side, a bit for each line that may be a greater rival, and for each that may be a lesser one.
        let lines_that = |side: &RivalLines, is_less: bool| {
            let lines = side.lines.iter().enumerate().filter(|(_, rival)| self.may_be(cells, side, rival, is_less));
            lines.fold(0_u32, |bits, (index, _)| bits | 1 << index)
        };
        let ways = [0, 1, 2].map(|side| [false, true].map(|is_less| lines_that(&self.sides[side], is_less)));
        let fewest = ways.iter().filter(|[greater, _]| *greater == 0).count();
        let most = ways.iter().filter(|[_, lesser]| *lesser != 0).count();
        (fewest..=most).contains(&self.less).then_some(())?;
        for (side, [mut greater, mut lesser]) in self.sides.iter().zip(ways) {
            if greater != 0 && lesser != 0 {
                (greater, lesser) =
                    (if most == self.less { 0 } else { greater }, if fewest == self.less { 0 } else { lesser });
            }
            let left = Some(greater | lesser).filter(|&left| left != 0)?;
            for (_, line) in side.lines.iter().enumerate().filter(|(index, _)| left >> index & 1 == 0) {
                cells[line[0]] = cells[line[0]] - Digits::of(self.first);
            }
            if left.is_power_of_two() && greater & lesser == 0 {
                let (low, high, may_tie) = self.ordered(&side.lines[left.trailing_zeros() as usize], lesser != 0);
                keep_in_order(cells, low, high, Digits::of(self.first), may_tie);
            }
        }
        Some(Digits::NONE)
    }
}

/// Whether the number that `low` spells may be less than that of `high`. Neither has any of the `used` digits, which
/// both have had before.
fn may_precede(cells: &[Digits], low: &[usize], high: &[usize], mut used: Digits, may_tie: bool) -> bool {
    for (&one, &other) in low.iter().zip(high) {
        let (lower, higher) = (cells[one] - used, cells[other] - used);
        let equal = lower & higher;
        if one != other && !(lower.above_lowest() & higher).is_empty() {
            return true;
        } else if equal.is_empty() {
            return false;
        }
        used = used | Digits::of(equal.value());
    }
    may_tie
}

/// Prunes up to the first place at which the two numbers may differ.
fn keep_in_order(cells: &mut [Digits], low: &[usize], high: &[usize], used: Digits, may_tie: bool) {
    for (index, (&one, &other)) in low.iter().zip(high).enumerate().filter(|(_, (one, other))| one != other) {
        let may_follow =
            |&digit: &u8| may_precede(cells, &low[index + 1..], &high[index + 1..], used | Digits::of(digit), may_tie);
        let equal: Digits = (cells[one] & cells[other]).filter(may_follow).collect();
        (cells[one], cells[other]) =
            (cells[one] & (cells[other].below_highest() | equal), cells[other] & (cells[one].above_lowest() | equal));
        if !cells[one].is_single() || cells[one] != cells[other] {
            return;
        }
    }
}
