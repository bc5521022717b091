//! Steps that a variant's own rules give: cage combinations, innies and outies, and the rest in their own words.

use super::board::PlayerBoard;
use super::finds::Finds;
use crate::grid::CellSet;
use crate::logic::bits::{Flow, each};
use crate::logic::deduction::{Candidate, Deduction, Pattern};
use crate::logic::demand::{Demand, DemandSource};
use crate::logic::technique::Technique;

fn technique_of(demand: &Demand) -> Technique {
    match demand.source {
        DemandSource::Rule(_) => Technique::Rule,
        DemandSource::Cage(_) => Technique::CageCombination,
        DemandSource::InniesOuties { .. } => Technique::InniesOuties,
    }
}

fn open_demands<const W: usize>(board: &PlayerBoard<W>) -> impl Iterator<Item = (usize, &Demand, usize)> {
    let empty = |demand: &Demand| demand.cells.iter().filter(|&&cell| board.values[cell] == 0).count();
    board
        .terrain
        .demands
        .iter()
        .enumerate()
        .map(move |(index, demand)| (index, demand, empty(demand)))
        .filter(|&(_, _, empty)| empty > 0)
}

/// Removes what a demand with few enough empty cells has no use for.
pub fn narrowings<const W: usize>(
    board: &PlayerBoard<W>,
    technique: Technique,
    most_empty: usize,
    finds: &mut Finds,
) -> Flow {
    let demands =
        open_demands(board).filter(|&(_, demand, empty)| technique_of(demand) == technique && empty <= most_empty);
    finds.offer(demands.filter_map(|(index, demand, _)| {
        let narrowed = demand.narrow(|cell| board.allowed(cell))?;
        let lost =
            demand.cells.iter().zip(narrowed.left).flat_map(|(&cell, left)| {
                each(board.marks[cell] & !left.0).map(move |digit| Candidate::new(cell, digit))
            });
        Deduction::eliminating(
            technique,
            lost.collect(),
            Pattern::Demand { index, cells: narrowed.involved, needs: None },
        )
    }))
}

pub fn required_by_rules<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    required_digits(board, |source| source != Technique::InniesOuties, finds)
}

pub fn required_by_innies_outies<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    required_digits(board, |source| source == Technique::InniesOuties, finds)
}

/// A digit that some cells must have leaves whatever sees all its places among them.
fn required_digits<const W: usize>(
    board: &PlayerBoard<W>,
    is_wanted: fn(Technique) -> bool,
    finds: &mut Finds,
) -> Flow {
    let demands = open_demands(board).filter(|&(_, demand, _)| is_wanted(technique_of(demand)));
    finds.offer(demands.flat_map(|(index, demand, _)| {
        let needed = demand.narrow(|cell| board.allowed(cell)).map_or(0, |narrowed| narrowed.needed.0);
        let is_missing =
            move |&digit: &usize| demand.cells.iter().all(|&cell| usize::from(board.values[cell]) != digit + 1);
        each(needed).filter(is_missing).filter_map(move |digit| {
            let victims = board.seen_by(CellSet::of(&demand.cells) & board.holders[digit]) & board.holders[digit];
            let pattern = Pattern::Demand { index, cells: demand.cells.clone(), needs: Some(digit) };
            Deduction::eliminating(Technique::RequiredDigit, board.candidates(victims, 1 << digit), pattern)
        })
    }))
}
