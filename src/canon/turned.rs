//! A canonical form for a variant: the least of its eight turns and reflections.
//!
//! Rules are compared by what they ask, in the terms of their [`Plan`], so neither their order nor that of a cage's
//! cells makes a difference.

use xxhash_rust::xxh3::xxh3_128;

use super::moved_rules::{are_digits_alike, turned_relation};
use crate::grid::rules::plan::{Plan, Side};
use crate::grid::rules::set::RuleSet;
use crate::grid::{Digits, Grid, Rule};

/// For each cell, where it goes.
type CellTargets = Vec<usize>;

/// What a hash is of, so that equal numbers of two kinds do not give equal hashes.
#[derive(Clone, Copy)]
enum HashTag {
    Digit,
    Cells,
    Allowed,
    Group,
    Relation,
    Pair,
    Side,
    Balance,
    Sets,
    Clue,
    Puzzle,
}

/// A hash that two variants share just if one is a turn or reflection of the other, relabelled if the rules allow.
pub fn hash(puzzle: &Grid, rules: &RuleSet) -> u128 {
    let (plan, turns) = (rules.plan(), turns(puzzle.shape().size()));
    let may_relabel = are_digits_alike(&plan);
    let cells: Vec<u128> = turns.iter().map(|turn| of_cells(puzzle, turn, may_relabel)).collect();
    // The rules take far longer, so they only settle ties.
    let least = cells.iter().copied().min().unwrap_or(0);
    let tied = turns.iter().zip(cells).filter(|&(_, own)| own == least);
    in_order(HashTag::Puzzle, [least, tied.map(|(turn, _)| of_rules(rules, &plan, turn)).min().unwrap_or(0)])
}

/// The hash that all turns of a variant's solution share, whatever the rules were.
pub fn hash_of_solution(solution: &Grid) -> u128 {
    turns(solution.shape().size()).iter().map(|turn| of_cells(solution, turn, true)).min().unwrap_or(0)
}

fn turns(size: usize) -> Vec<CellTargets> {
    let turn = |way: usize| {
        let mirrored = |line: usize, bit: usize| if way & bit == 0 { line } else { size - 1 - line };
        let target = |cell: usize| match (mirrored(cell / size, 1), mirrored(cell % size, 2)) {
            (row, column) if way < 4 => row * size + column,
            (row, column) => column * size + row,
        };
        (0..size * size).map(target).collect()
    };
    (0..8).map(turn).collect()
}

fn in_order(kind: HashTag, items: impl IntoIterator<Item = u128>) -> u128 {
    let mut bytes = vec![kind as u8];
    items.into_iter().for_each(|item| bytes.extend(item.to_le_bytes()));
    xxh3_128(&bytes)
}

fn in_any_order(kind: HashTag, items: impl IntoIterator<Item = u128>) -> u128 {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    in_order(kind, items)
}

fn of_cells(grid: &Grid, turn: &CellTargets, may_relabel: bool) -> u128 {
    let (size, all) = (grid.shape().size(), Digits::up_to(grid.shape().size()));
    // For each digit, its kind and then a byte for each cell: 1 where it is given, and 2 where pencil marks lack it.
    let mut places = vec![vec![HashTag::Digit as u8; 1 + turn.len()]; size];
    for (cell, &value) in grid.values().iter().enumerate() {
        let (digits, mark) = if value == 0 { (all - grid.allowed(cell), 2) } else { (Digits::of(value), 1) };
        digits.for_each(|digit| places[usize::from(digit) - 1][1 + turn[cell]] = mark);
    }
    let digits = places.iter().map(|places| xxh3_128(places));
    if may_relabel { in_any_order(HashTag::Cells, digits) } else { in_order(HashTag::Cells, digits) }
}

fn of_rules(rules: &RuleSet, plan: &Plan<'_>, turn: &CellTargets) -> u128 {
    let moved = |&cell: &usize| turn[cell] as u128;
    let group = |cells: &Vec<usize>| in_any_order(HashTag::Group, cells.iter().map(moved));
    let side = |Side { number, terms }: &Side| {
        let term = |(cell, weight): &(usize, i32)| moved(cell) << 32 | u128::from(weight.cast_unsigned());
        in_any_order(HashTag::Side, terms.iter().map(term).chain([u128::from(number.cast_unsigned()) << 64]))
    };
    let mut parts: Vec<u128> = plan.distinct.iter().map(group).collect();
    for (cell, allowed) in plan.allowed.iter().enumerate().filter(|(_, own)| **own != plan.layout.digits()) {
        parts.push(in_order(HashTag::Allowed, [moved(&cell), allowed.0.into()]));
    }
    for pairs in &plan.pairs {
        let [forward, backward] = [&pairs.partners, &turned_relation(&pairs.partners)]
            .map(|partners| in_order(HashTag::Relation, partners.iter().map(|digits| digits.0.into())));
        let pair = |cells: &[usize; 2]| match cells.each_ref().map(moved) {
            [first, second] if first < second => in_order(HashTag::Pair, [first, second, forward]),
            [first, second] => in_order(HashTag::Pair, [second, first, backward]),
        };
        parts.extend(pairs.cells.iter().map(pair));
    }
    parts.extend(plan.balances.iter().map(|sides| in_any_order(HashTag::Balance, sides.iter().map(side))));
    for (cells, sets) in &plan.sets {
        parts.push(in_any_order(HashTag::Sets, sets.iter().map(|set| set.0.into()).chain([group(cells)])));
    }
    for (rule, cells) in &plan.opaque {
        let named = &plan.layout.clues[*rule].cells;
        parts.push(of_rule(&rules.rules[*rule], if named.is_empty() { cells } else { named }, turn));
    }
    parts.sort_unstable();
    parts.dedup();
    in_order(HashTag::Puzzle, parts)
}

fn of_rule(rule: &Rule, cells: &[usize], turn: &CellTargets) -> u128 {
    let cells = rule.in_least_order(cells.iter().map(|&cell| turn[cell]).collect());
    let numbers = rule.numbers().iter().map(|&number| number.into());
    let numbers =
        if rule.lists_digits() { in_any_order(HashTag::Clue, numbers) } else { in_order(HashTag::Clue, numbers) };
    let place = in_order(HashTag::Clue, cells.into_iter().map(|cell| cell as u128));
    in_order(HashTag::Clue, [xxh3_128(rule.name().as_bytes()), numbers, place])
}
