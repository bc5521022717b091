//! A cell that counts the different digits in some others.

use crate::grid::digits::Digits;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "count-distinct",
    demand: "the first digit says how many different digits the other cells have",
    numbers: Numbers::None,
    takes: Takes::Sets,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    let rest = &clue.cells[1..];
    let seen = rest.iter().map(|&cell| grid.values[cell]).collect::<Digits>().len();
    let counts = seen..=seen + rest.len() - grid.filled(rest).count();
    grid.value(clue.cells[0]).is_none_or(|count| counts.contains(&(count as usize)))
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    plan.prune(&clue.cells, |cells| {
        let (count, rest) = cells.split_first_mut()?;
        let placed: Digits = rest.iter().map(|digits| digits.value()).collect();
        let may_add = |digits: Digits| !(digits - placed).is_empty();
        // Cells with no candidate in common each add a digit.
        let (fewest, taken) = rest.iter().fold((placed.len(), placed), |(fewest, taken), &digits| {
            if (digits & taken).is_empty() { (fewest + 1, taken | digits) } else { (fewest, taken) }
        });
        let (any, by_cells) = (
            rest.iter().flat_map(|&digits| digits).collect::<Digits>(),
            placed.len() + rest.iter().filter(|&&own| may_add(own)).count(),
        );
        let counts = *count & (Digits::up_to(by_cells.min(any.len())) - Digits::up_to(fewest.saturating_sub(1)));
        let (low, high) = (usize::from(counts.min()?), usize::from(counts.max()?));
        *count = counts;
        for digits in rest {
            *digits = if high == fewest { *digits & taken } else { *digits };
            *digits = if low == by_cells && may_add(*digits) { *digits - placed } else { *digits };
        }
        Some(if low == any.len() { any } else { Digits::NONE })
    });
}
