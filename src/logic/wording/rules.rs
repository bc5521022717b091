//! The steps of a variant's own rules, in plain words.

use std::cmp::Reverse;

use super::notation::capital;
use crate::grid::rules::distinct;
use crate::grid::rules::plan::Side;
use crate::grid::{Digits, Place};
use crate::logic::bits::{Bits, Flow, GO_ON, SetChoices, count};
use crate::logic::demand::DemandSource;
use crate::logic::scene::Scene;
use crate::prose::list;

/// More combinations than this are not written out.
const MOST_COMBINATIONS: usize = 6;

/// Such as `the cage of 10 at r1c1`.
pub fn name(scene: &Scene, index: usize) -> String {
    let demand = &scene.terrain.demands[index];
    let corner = scene.cell(demand.cells[0]);
    match &demand.source {
        DemandSource::Cage(sum) => format!("the cage of {sum} at {corner}"),
        DemandSource::InniesOuties { name, sides, .. } => format!("the sum {} from {name}", equation(scene, sides)),
        &DemandSource::Rule(rule) => match &scene.puzzle.rules()[rule] {
            own if *own.place() == Place::Grid => format!("the {} rule", own.name()),
            own => format!("the rule `{own}`"),
        },
    }
}

pub fn describe(scene: &Scene, index: usize, cells: &[usize], needs: Option<usize>) -> String {
    let demand = &scene.terrain.demands[index];
    let reason = match &demand.source {
        &DemandSource::Cage(sum) => cage(scene, &demand.cells, sum),
        &DemandSource::Rule(rule) => {
            let own = scene.puzzle.rules()[rule].demand_at(scene.puzzle.shape());
            format!("By {}, {own}. Weigh what is left in {}.", name(scene, index), scene.cells(cells, "and"))
        }
        DemandSource::InniesOuties { name, area, sides } => {
            let total = area.len() / scene.terrain.size * Digits::up_to(scene.terrain.size).total() as usize;
            let (innies, outies): (Vec<usize>, Vec<usize>) = demand.cells.iter().partition(|cell| area.contains(cell));
            let kinds = [("innie", innies), ("outie", outies)].into_iter().filter(|(_, cells)| !cells.is_empty());
            let left = kinds.map(|(kind, cells)| {
                format!("the {kind}{} {}", if cells.len() > 1 { "s" } else { "" }, scene.cells(&cells, "and"))
            });
            format!(
                "The digits of {name} add up to {total}. Taking away the sums there leaves {}: {}.",
                list(left, "and"),
                equation(scene, sides)
            )
        }
    };
    let needed = needs.map(|digit| {
        let places: Vec<usize> = scene.candidates(cells, 1 << digit).iter().map(|place| place.cell()).collect();
        format!(
            " Every way has {} in {}, and a cell that sees all those cannot have it.",
            scene.digit(digit),
            scene.cells(&places, "or")
        )
    });
    capital(&reason) + &needed.unwrap_or_default()
}

fn equation(scene: &Scene, sides: &[Side]) -> String {
    let term = |&(cell, weight): &(usize, i32)| {
        if weight == 1 { scene.cell(cell) } else { format!("{weight} x {}", scene.cell(cell)) }
    };
    let side = |side: &Side| {
        let terms = side.terms.iter().map(term).collect::<Vec<_>>().join(" + ");
        match side.number {
            number if terms.is_empty() => number.to_string(),
            0 => terms,
            number => format!("{terms} {} {}", if number < 0 { '-' } else { '+' }, number.abs()),
        }
    };
    sides.iter().map(side).collect::<Vec<_>>().join(" = ")
}

fn cage(scene: &Scene, cells: &[usize], sum: i32) -> String {
    let (empty, filled): (Vec<usize>, Vec<usize>) = cells.iter().partition(|&&cell| scene.values[cell] == 0);
    let rest = sum - filled.iter().map(|&cell| i32::from(scene.values[cell])).sum::<i32>();
    let start = match filled.is_empty() {
        true => format!("The cage {} adds up to {sum}", scene.cells(&empty, "and")),
        false => format!("The cage of {sum} needs {rest} more in {}", scene.cells(&empty, "and")),
    };
    let spell = |set: &Bits| Digits(*set).map(|value| value.to_string()).collect::<Vec<_>>().join("+");
    match combinations(scene, &empty, rest) {
        _ if empty.len() == 1 => start + ".",
        Some(sets) => format!(
            "{start}, which can only be {}, in an order that the candidates allow.",
            list(sets.iter().map(spell), "or")
        ),
        None => format!("{start}, from different digits that the candidates allow."),
    }
}

/// Nothing if they are too many to write out, or to look through.
fn combinations(scene: &Scene, cells: &[usize], total: i32) -> Option<Vec<Bits>> {
    const MOST_TRIES: usize = 20_000;
    let (mut sets, mut tries) = (Vec::new(), 0);
    let choices = SetChoices { set: |digit: usize| 1 << digit, most_sets: cells.len(), most_members: cells.len() };
    let search = choices.each(scene.digits_of(cells), |set, _| {
        if count(set) == cells.len() && Digits(set).total() as i32 == total {
            let mut marks: Vec<Digits> = cells.iter().map(|&cell| Digits(scene.marks[cell])).collect();
            sets.extend(distinct::prune_to_sets(&mut marks, &[Digits(set)]).map(|_| set));
        }
        tries += 1;
        if sets.len() > MOST_COMBINATIONS || tries > MOST_TRIES { Flow::Break(()) } else { GO_ON }
    });
    // In the order of their digits, the lowest first.
    sets.sort_by_key(|set| Reverse(set.reverse_bits()));
    search.is_continue().then_some(sets)
}
