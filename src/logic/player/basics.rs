//! Where to look for the patterns that the rating scale has too.

use super::board::{PlayerBoard, sorted};
use super::finds::Finds;
use crate::grid::CellSet;
use crate::logic::bits::{Flow, GO_ON, count, each, is_pair, those};
use crate::logic::deduction::{Candidate, Deduction, Escape, Pattern};
use crate::logic::technique::Technique;
use crate::logic::view::View;
use crate::logic::{fish, intersections, singles, subsets, wings};

pub fn last_cells<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    finds.offer(board.houses().filter_map(|house| {
        let mut empty = board.house(house) & board.empty;
        singles::last_in(board, house, empty.next().filter(|_| empty.is_none())?)
    }))
}

pub fn naked_singles<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    let cells = board.empty.filter(|&cell| board.marks[cell].is_power_of_two());
    finds.offer(cells.map(|cell| singles::naked_at(board, cell)))
}

pub fn hidden_singles<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    let single = board.places.iter().enumerate().filter(|(_, places)| places.is_power_of_two());
    finds.offer(single.map(|(index, _)| singles::hidden_in(board, index / board.size, index % board.size)))
}

/// Pointing starts from a box, a region or the like, and claiming from a line.
pub fn locked_candidates<const W: usize>(board: &PlayerBoard<W>, technique: Technique, finds: &mut Finds) -> Flow {
    let lines = board.terrain.first_row..board.terrain.first_column() + board.size;
    let both_ways = board.sight.crossings.iter().flat_map(|&[one, other]| [[one, other], [other, one]]);
    for houses in both_ways.filter(|[base, _]| lines.contains(base) == (technique == Technique::Claiming)) {
        let [base, cover] = houses.map(|house| board.house(house));
        let digits = each(board.digits_of(base & cover & board.empty))
            .filter(|&digit| !board.holders[digit].meets(base - cover) && board.holders[digit].meets(cover - base));
        finds.offer(digits.filter_map(|digit| intersections::locked_in(board, technique, houses, digit)))?;
    }
    GO_ON
}

/// Pointing, at cells that see a digit's places by way of several houses or of other rules.
pub fn seen_places<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    for house in board.houses().filter(|_| board.puzzle.has_rules()) {
        finds.offer(each(board.digits_of(board.house(house) & board.empty)).filter_map(|digit| {
            let victims = board.seen_by(board.house(house) & board.holders[digit]) & board.holders[digit];
            Deduction::eliminating(
                Technique::Pointing,
                board.candidates(victims, 1 << digit),
                Pattern::Seen { digit, house },
            )
        }))?;
    }
    GO_ON
}

pub fn naked_sets<const W: usize>(board: &PlayerBoard<W>, size: usize, finds: &mut Finds) -> Flow {
    finds.offer(roomy_houses(board, size).flat_map(|house| subsets::naked_in(board, house, size)))
}

pub fn hidden_sets<const W: usize>(board: &PlayerBoard<W>, size: usize, finds: &mut Finds) -> Flow {
    finds.offer(roomy_houses(board, size).flat_map(|house| subsets::hidden_in(board, house, size)))
}

fn roomy_houses<const W: usize>(board: &PlayerBoard<W>, size: usize) -> impl Iterator<Item = usize> {
    board.houses().filter(move |&house| (board.house(house) & board.empty).size() > size)
}

/// A naked set that removes candidates from two houses.
pub fn locked_sets<const W: usize>(board: &PlayerBoard<W>, size: usize, finds: &mut Finds) -> Flow {
    let technique = [Technique::LockedPair, Technique::LockedTriple][size - 2];
    let small: CellSet<W> = board.empty.filter(|&cell| count(board.marks[cell]) <= size).collect();
    for &[house, other] in &board.sight.crossings {
        let shared = board.house(house) & board.house(other) & small;
        if shared.size() < size {
            continue;
        }
        finds.offer(subsets::naked_in(board, house, size).filter_map(|step| {
            let Pattern::NakedSet(set) = step.pattern else { return None };
            let more = board.candidates(board.house(other) - board.house(house), set.digits);
            if more.is_empty() || !board.cells_at(house, set.positions).lies_in(shared) {
                return None;
            }
            Deduction::eliminating(
                technique,
                sorted([step.eliminations, more].concat()),
                Pattern::LockedSet(set, other),
            )
        }))?;
    }
    GO_ON
}

pub fn basic_fish<const W: usize>(board: &PlayerBoard<W>, size: usize, finds: &mut Finds) -> Flow {
    let (rows, columns) = (board.terrain.first_row, board.terrain.first_column());
    for digit in (0..board.size).filter(|&digit| board.holders[digit].size() > 2 * size) {
        for kinds in [[rows, columns], [columns, rows]] {
            finds.offer(fish::of_digit(board, digit, kinds, size).map(|(_, step)| step))?;
        }
    }
    GO_ON
}

pub fn wings<const W: usize>(board: &PlayerBoard<W>, pivot_size: usize, finds: &mut Finds) -> Flow {
    let pairs = board.pairs();
    for pivot in board.empty.filter(|&cell| count(board.marks[cell]) == pivot_size) {
        let mut pincers = pairs & board.peers(pivot);
        while let Some(one) = pincers.next() {
            finds.offer(pincers.filter_map(|other| wings::wing(board, pivot, [one, other])))?;
        }
    }
    GO_ON
}

/// But for one candidate, every cell has two and every digit two places. Only houses let the two ways swap.
pub fn bug_plus_one<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    let (terrain, mut crowded) = (&board.terrain, board.empty - board.pairs());
    let Some(cell) = crowded.next().filter(|&cell| crowded.is_none() && count(board.marks[cell]) == 3) else {
        return GO_ON;
    };
    let has_only_houses = board.empty.into_iter().all(|cell| !terrain.is_bound[cell])
        && terrain.groups.iter().all(|cells| !CellSet::of(cells).meets(board.empty));
    let leaves_a_grave = |&extra: &usize| {
        board.houses().all(|house| {
            let own = those(board.size, |position| board.cell_at(house, position) == cell);
            let places = |digit: usize| board.places(house, digit) & !if digit == extra { own } else { 0 };
            (0..board.size).all(|digit| board.places(house, digit) == 0 || is_pair(places(digit)))
        })
    };
    let extra = each(board.marks[cell]).find(leaves_a_grave).filter(|_| has_only_houses);
    finds.offer(extra.and_then(|extra| {
        let pattern = Pattern::Bug { extras: vec![Candidate::new(cell, extra)], escape: Escape::OneCell };
        Deduction::eliminating(Technique::BugPlusOne, board.candidates(CellSet::just(cell), !(1 << extra)), pattern)
    }))
}
