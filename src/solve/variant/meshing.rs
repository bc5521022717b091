//! A network as the lists and circuits that the kernel's lanes run.

use std::array;

use super::links::Relation;
use super::network::{Network, Task, TaskWork};
use super::weights::ConflictSite;
use super::wiring;
use crate::grid::{CellSet, Digits};
use crate::solve::lanes::ruled::{DIGITS, Mesh, Pointing, Support, Wired};

pub struct Meshed {
    pub mesh: Mesh,
    /// For each of the mesh's sites.
    pub kinds: Vec<ConflictSite>,
    /// The tasks that have no circuit.
    pub unwired: Vec<usize>,
}

/// For nodes that have no candidates but those `allowed`.
pub fn of<const WORDS: usize>(net: &Network<WORDS>, allowed: &[Digits]) -> Meshed {
    let cells = 0..allowed.len();
    let houses_of =
        |cell: usize| (0..).zip(&net.houses).filter(|(_, cells)| cells.has(cell)).map(|(house, _)| house).collect();
    let links = |cell: usize| net.links.of_cell[cell].iter().map(|&link| supports(net, link)).collect();
    let suspects = |cells: CellSet<WORDS>, digits: Digits| -> Vec<u16> {
        let numbers =
            |cell: usize| (allowed[cell] & digits).map(move |digit| (cell * DIGITS) as u16 + u16::from(digit) - 1);
        cells.filter(|&cell| !allowed[cell].is_single()).flat_map(numbers).collect()
    };
    let all = Digits::up_to(DIGITS);
    let mut sites: Vec<(ConflictSite, Vec<u16>)> =
        cells.clone().map(|cell| (ConflictSite::Cell, suspects(CellSet::just(cell), all))).collect();
    for &house in &net.houses {
        sites.extend(all.map(|digit| (ConflictSite::House, suspects(house, Digits::of(digit)))));
    }
    let (mut wired, mut unwired) = (Vec::new(), Vec::new());
    for (number, task) in net.tasks.iter().enumerate() {
        match wire(net, task, allowed) {
            Some(own) => {
                wired.push(own);
                sites.push((task.site(), suspects(task.set, all)));
            }
            None => unwired.push(number),
        }
    }
    let (kinds, sites) = sites.into_iter().unzip();
    let mesh = Mesh {
        size: net.size,
        houses: net.houses.iter().copied().map(listed).collect(),
        houses_of: cells.clone().map(houses_of).collect(),
        strangers: cells.clone().map(|cell| listed(net.strangers(cell))).collect(),
        pointings: net.houses.iter().flat_map(|&house| pointings(net, house)).collect(),
        links: cells.map(links).collect(),
        wired,
        sites,
    };
    Meshed { mesh, kinds, unwired }
}

fn listed<const WORDS: usize>(cells: CellSet<WORDS>) -> Vec<u8> {
    cells.map(|cell| cell as u8).collect()
}

fn supports<const WORDS: usize>(net: &Network<WORDS>, link: Relation) -> (u8, [Support; DIGITS]) {
    let support = |index: usize| {
        let leaves = |&digit: &u8| net.links.support(link, Digits::of(digit)).has(index as u8 + 1);
        Support::of(Digits::up_to(net.size).filter(leaves).collect())
    };
    (link.other as u8, array::from_fn(support))
}

fn wire<const WORDS: usize>(net: &Network<WORDS>, task: &Task<WORDS>, allowed: &[Digits]) -> Option<Wired> {
    let (circuit, sets) = match &task.work {
        TaskWork::Balance(balance) => wiring::of_balance(balance, allowed)?,
        TaskWork::Sets(sets) => wiring::of_sets(&task.cells, sets, allowed)?,
        TaskWork::Automaton(automaton) => wiring::of_automaton(&task.cells, automaton, allowed)?,
        TaskWork::Pruner(_) => return None,
    };
    let pointings = if sets.is_empty() { Vec::new() } else { pointings(net, task.set) };
    Some(Wired { circuit, sets, pointings })
}

/// The cells outside a group that see two of its cells or more, by those that they do not see.
fn pointings<const WORDS: usize>(net: &Network<WORDS>, cells: CellSet<WORDS>) -> Vec<Pointing> {
    let mut found: Vec<(CellSet<WORDS>, CellSet<WORDS>)> = Vec::new();
    for victim in (0..net.sees.len()).filter(|&cell| !cells.has(cell) && (net.sees[cell] & cells).size() >= 2) {
        let others = cells - net.sees[victim];
        match found.iter_mut().find(|(known, _)| *known == others) {
            Some((_, victims)) => victims.insert(victim),
            None => found.push((others, CellSet::just(victim))),
        }
    }
    found.into_iter().map(|(others, victims)| Pointing { others: listed(others), victims: listed(victims) }).collect()
}
