//! A variant's rules on cells that have moved, if they still mean the same.

use std::collections::HashSet;

use crate::grid::rules::plan::Plan;
use crate::grid::rules::set::RuleSet;
use crate::grid::{Digits, Edge, Place};

/// Whether no rule asks more of two cells than to be equal or to differ.
pub fn are_digits_alike(plan: &Plan<'_>) -> bool {
    let all = plan.layout.digits();
    let is_relation = |partners: &[Digits], of: &dyn Fn(u8) -> Digits| partners.iter().copied().eq(all.map(of));
    let is_blind =
        |partners: &[Digits]| is_relation(partners, &Digits::of) || is_relation(partners, &|own| all - Digits::of(own));
    plan.balances.is_empty()
        && plan.sets.is_empty()
        && plan.opaque.is_empty()
        && plan.allowed.iter().all(|&allowed| allowed == all)
        && plan.pairs.iter().all(|pairs| is_blind(&pairs.partners))
}

/// `targets` has where each cell goes. Nothing unless the rules still mean the same.
pub fn moved_rules(rules: &RuleSet, targets: &[usize]) -> Option<RuleSet> {
    let moved = on_moved_cells(rules, targets)?;
    (placed(rules, &|cell| targets[cell]) == placed(&moved, &|cell| cell)).then_some(moved)
}

/// The rules with their cells moved, for a move that is known to keep their meaning.
pub fn on_moved_cells(rules: &RuleSet, targets: &[usize]) -> Option<RuleSet> {
    let shape = rules.layout.shape;
    let moved = rules.rules.iter().zip(&rules.layout.clues).map(|(rule, clue)| {
        let cells: Vec<(usize, usize)> = clue.cells.iter().map(|&cell| shape.position(targets[cell])).collect();
        let place = match rule.place() {
            Place::Grid => Place::Grid,
            Place::Cells(_) => Place::Cells(cells),
            Place::Line(..) => line_of(&cells)?,
            Place::Map(map) => {
                let mut moved = map.clone();
                map.iter().zip(targets).for_each(|(&region, &target)| moved[target] = region);
                Place::Map(moved)
            }
        };
        rule.moved_to(place).ok()
    });
    RuleSet::new(shape, moved.collect::<Option<_>>()?).ok()
}

/// Nothing unless the cells run straight across the grid.
fn line_of(cells: &[(usize, usize)]) -> Option<Place> {
    let ((row, column), size) = (cells[0], cells.len());
    let runs = |along: &dyn Fn(usize) -> (usize, usize)| cells.iter().copied().eq((1..=size).map(along));
    let ways = [
        (runs(&|step| (row, step)), Edge::Left, row),
        (runs(&|step| (row, size + 1 - step)), Edge::Right, row),
        (runs(&|step| (step, column)), Edge::Top, column),
        (runs(&|step| (size + 1 - step, column)), Edge::Bottom, column),
    ];
    ways.into_iter().find(|&(fits, ..)| fits).map(|(_, edge, index)| Place::Line(edge, index))
}

/// From what the second cell of a pair may be for each digit of the first, the same the other way round.
pub fn turned_relation(partners: &[Digits]) -> Vec<Digits> {
    let all = Digits::up_to(partners.len());
    all.map(|second| all.filter(|&first| partners[usize::from(first) - 1].has(second)).collect()).collect()
}

/// Whether a rule compares whole rows and columns, which only a turn or reflection of the grid keeps whole.
pub fn compares_lines(rules: &RuleSet) -> bool {
    rules.plan().opaque.iter().any(|(_, cells)| cells.len() == rules.layout.shape.cell_count())
}

/// The groups, the related pairs with their relations, and the cells of whole-grid rules' pruners. Only those can depend on
/// where a cell lies: all else in a plan is about the cells that a rule names, or their regions.
fn placed(rules: &RuleSet, target: &dyn Fn(usize) -> usize) -> HashSet<(Vec<usize>, Vec<u32>)> {
    let plan = rules.plan();
    let group = |cells: &Vec<usize>| {
        let mut cells: Vec<usize> = cells.iter().map(|&cell| target(cell)).collect();
        cells.sort_unstable();
        (cells, Vec::new())
    };
    let mut placed: HashSet<(Vec<usize>, Vec<u32>)> = plan.distinct.iter().map(group).collect();
    for (rule, cells) in plan.opaque.iter().filter(|(rule, _)| *rules.rules[*rule].place() == Place::Grid) {
        let moved = cells.iter().map(|&cell| target(cell)).collect();
        placed.insert((rules.rules[*rule].in_least_order(moved), vec![*rule as u32]));
    }
    for pairs in &plan.pairs {
        let forward: Vec<u32> = pairs.partners.iter().map(|partners| partners.0).collect();
        let backward: Vec<u32> = turned_relation(&pairs.partners).iter().map(|partners| partners.0).collect();
        for [first, second] in pairs.cells.iter().map(|pair| pair.map(target)) {
            placed.insert(if first < second {
                (vec![first, second], forward.clone())
            } else {
                (vec![second, first], backward.clone())
            });
        }
    }
    placed
}
