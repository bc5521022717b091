//! A line, or a ring, that can be cut into runs with one sum.

use crate::grid::digits::Digits;
use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::kind::{CellOrder, Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const LINE: Kind = Kind {
    name: "sum-line",
    demand: "the line can be cut into runs that each add up to the number",
    numbers: Numbers::Total,
    takes: Takes::Path,
    is_obeyed,
    constrain,
    exact_demand: Some(demand),
    fault,
    order: CellOrder::EitherWay,
};

pub const LOOP: Kind = Kind {
    name: "sum-loop",
    demand: "the cells make a ring that can be cut into runs that each add up to the number",
    exact_demand: None,
    ..LINE
};

fn demand(numbers: &[u32], _: usize) -> String {
    format!("the line can be cut into runs that each add up to {}", numbers[0])
}

/// A ring is followed with a bit of a word for each sum, and the work grows with its length.
fn fault(numbers: &[u32], cells: usize) -> Option<&'static str> {
    (!(1..=50).contains(&numbers[0]) || cells > 256).then_some("a sum from 1 to 50, and up to 256 cells")
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let total = clue.numbers[0];
    let can_be_cut = |values: &[u32]| {
        let add = |sum: u32, value: &u32| Some(sum % total + value).filter(|&sum| sum <= total);
        values.iter().try_fold(0, add) == Some(total)
    };
    let turns = if clue.name == LOOP.name { clue.cells.len() } else { 1 };
    grid.all(&clue.cells)
        .is_none_or(|values| (0..turns).any(|turn| can_be_cut(&[&values[turn..], &values[..turn]].concat())))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let total = clue.numbers[0];
    if clue.name == LOOP.name {
        return plan.prune(&clue.cells, move |cells| prune_ring(cells, total as usize));
    }
    // The state is the sum of the run that is under way.
    let step = |sum: u32, _, digit: u32| (sum + digit <= total).then_some((sum + digit) % total);
    plan.follow(&clue.cells, Automaton::new(clue.cells.len(), plan.layout.digits(), [0], step, |sum| sum == 0));
}

/// A ring must end with the sum that was under way at its start. All such starts are followed at once, as the bits of a
/// word, where an automaton would need a state for each.
fn prune_ring(cells: &mut [Digits], total: usize) -> Option<Digits> {
    let steps = |sum: usize, digits: Digits| {
        let next =
            digits.map(move |digit| (digit, sum + usize::from(digit))).take_while(move |&(_, next)| next <= total);
        next.map(move |(digit, next)| (digit, if next == total { 0 } else { next }))
    };
    // By the cells passed and the sum under way, the starts that lead there.
    let mut reached = vec![0_u64; (cells.len() + 1) * total];
    (0..total).for_each(|sum| reached[sum] = 1 << sum);
    for (index, &digits) in cells.iter().enumerate() {
        let (before, after) = reached[index * total..].split_at_mut(total);
        for (sum, &starts) in before.iter().enumerate().filter(|&(_, &starts)| starts != 0) {
            steps(sum, digits).for_each(|(_, next)| after[next] |= starts);
        }
    }
    (0..total).for_each(|sum| reached[cells.len() * total + sum] &= 1 << sum);
    // Going back, only the starts that also lead on to the end are kept.
    for (index, digits) in cells.iter_mut().enumerate().rev() {
        let ((before, after), mut useful) = (reached[index * total..].split_at_mut(total), Digits::NONE);
        for (sum, starts) in before.iter_mut().enumerate().filter(|(_, starts)| **starts != 0) {
            let mut kept = 0;
            for (digit, next) in steps(sum, *digits) {
                kept |= *starts & after[next];
                useful = useful | Digits::of(if *starts & after[next] == 0 { 0 } else { digit });
            }
            *starts = kept;
        }
        *digits = useful.some()?;
    }
    Some(Digits::NONE)
}
