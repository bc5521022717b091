//! The steps that an assumption makes possible, for when its plain consequences run out.

use super::family::{Family, FindAll};
use crate::grid::Deadline;
use crate::logic::board::RatingBoard;
use crate::logic::classic_sets::{ALL, ClassicCells, HOUSES, Set, cells_at, each};
use crate::logic::deduction::{Candidate, Chain, ChainShape, ChosenLines, Deduction, Pattern, Reason};
use crate::logic::{fish, intersections, subsets};

/// All instances of the first technique that works on `narrowed` thanks to what it has lost
/// since `real`, each with those lost candidates.
pub fn steps(
    real: &RatingBoard,
    narrowed: &RatingBoard,
    level: u8,
    deadline: Deadline,
    find_all: FindAll,
) -> Vec<(Deduction, Vec<Candidate>)> {
    let families: &[Family] = match level {
        1 => &[],
        2 => &[Family::Static],
        3 => &[Family::Static, Family::Multiple],
        4 => &[Family::Dynamic(0)],
        _ => &[Family::Dynamic(0), Family::Dynamic(2)],
    };
    let patterns: [fn(&RatingBoard) -> Vec<Deduction>; 4] = [
        intersections::all_locked,
        |board| subsets::hidden(board, 2).collect(),
        |board| subsets::naked(board, 2).collect(),
        |board| fish::find(board, 2),
    ];
    let chains = families.iter().take_while(|_| !deadline.passed()).map(|&family| find_all(narrowed, family, deadline));
    let with_premises = |steps: Vec<Deduction>| -> Vec<(Deduction, Vec<Candidate>)> {
        let steps = steps.into_iter().map(|step| (premises(real, narrowed, &step), step));
        steps.filter(|(premises, _)| !premises.is_empty()).map(|(premises, step)| (step, premises)).collect()
    };
    patterns
        .iter()
        .map(|find| find(narrowed))
        .chain(chains)
        .map(with_premises)
        .find(|steps| !steps.is_empty())
        .unwrap_or_default()
}

/// A placement counts as removing the cell's other candidates.
pub fn removed_by(board: &RatingBoard, step: &Deduction) -> Vec<Candidate> {
    match step.placement {
        Some(placed) => board.candidates(1 << placed.cell(), ALL & !(1 << placed.digit())),
        None => step.eliminations.clone(),
    }
}

fn premises(real: &RatingBoard, narrowed: &RatingBoard, step: &Deduction) -> Vec<Candidate> {
    let mut premises = Vec::new();
    let mut needs_gone = |cells: ClassicCells, digits: Set| {
        let lost = each(digits).fold(0, |lost, digit| lost | real.holders[digit] & !narrowed.holders[digit]);
        premises.extend(
            real.candidates(cells & lost, digits).into_iter().filter(|&candidate| !narrowed.marks.has(candidate)),
        );
    };
    match &step.pattern {
        &Pattern::Locked { digit, base, cover, .. } => needs_gone(HOUSES[base] & !HOUSES[cover], 1 << digit),
        Pattern::HiddenSet(set) => {
            needs_gone(HOUSES[set.house] & !cells_at(set.house, set.positions), set.digits as Set)
        }
        Pattern::NakedSet(set) => needs_gone(cells_at(set.house, set.positions), ALL & !set.digits as Set),
        Pattern::Fish(fish) => {
            let cells = |lines: ChosenLines| lines.houses().fold(0, |cells, house| cells | HOUSES[house]);
            needs_gone(cells(fish.base) & !cells(fish.cover), 1 << fish.digit);
        }
        Pattern::Chain(chain) => strong_links(chain, &mut needs_gone),
        _ => {}
    }
    for link in if let Pattern::Chain(chain) = &step.pattern { &chain.branches[..] } else { &[] }.iter().flatten() {
        if let Reason::Deduction(deeper) = &link.reason {
            premises.extend(self::premises(real, narrowed, deeper));
        }
    }
    premises.sort_unstable();
    premises.dedup();
    premises
}

/// Calls `visit` with each cell, and each digit in a house, that the chain takes as complete.
fn strong_links(chain: &Chain, visit: &mut impl FnMut(ClassicCells, Set)) {
    for link in chain.links().filter(|link| link.holds) {
        match (&link.reason, chain.shape) {
            (Reason::Cell, _) | (Reason::Assumed, ChainShape::Cell) => visit(1 << link.candidate.cell(), ALL),
            (&Reason::House(house), _) | (Reason::Assumed, ChainShape::Region(house)) => {
                visit(HOUSES[house], 1 << link.candidate.digit())
            }
            _ => {}
        }
    }
}
