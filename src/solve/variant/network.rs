//! A plan made ready for the search: what each cell sees, and what to wake when it changes.

use std::sync::Arc;

use super::links::Relations;
use super::weights::ConflictSite;
use crate::grid::rules::automaton::Automaton;
use crate::grid::rules::balance::Balance;
use crate::grid::rules::innies_outies;
use crate::grid::rules::plan::{Plan, Pruner, Side};
use crate::grid::{CellSet, Digits};

/// The tightness of a cell in no task; one of three cells adds about as much.
const LOOSEST: f32 = 0.1;

#[expect(clippy::large_enum_variant, reason = "most tasks are sums, and a box would be an allocation for each")]
pub enum TaskWork {
    Balance(Balance),
    Sets(Vec<Digits>),
    Automaton(Arc<Automaton>),
    Pruner(Pruner),
}

/// A constraint on more than two cells.
pub struct Task<const WORDS: usize> {
    pub cells: Vec<usize>,
    pub set: CellSet<WORDS>,
    pub work: TaskWork,
}

impl<const WORDS: usize> Task<WORDS> {
    pub fn site(&self) -> ConflictSite {
        if matches!(self.work, TaskWork::Balance(_)) { ConflictSite::Sum } else { ConflictSite::OtherTask }
    }
}

pub struct Network<const WORDS: usize> {
    pub size: usize,
    /// By cell. One has no digit if the rules cannot be kept at all.
    pub allowed: Vec<Digits>,
    /// By cell, the others that it must differ from.
    pub sees: Vec<CellSet<WORDS>>,
    /// The rows come first.
    pub houses: Vec<CellSet<WORDS>>,
    /// By cell, all that share a house with it.
    housemates: Vec<CellSet<WORDS>>,
    /// The cells that have links or tasks.
    pub bound: CellSet<WORDS>,
    pub links: Relations,
    /// The cheaper ones first.
    pub tasks: Vec<Task<WORDS>>,
    /// For each cell in turn, `task_words` words with a bit for each of its tasks.
    pub wakes: Vec<u64>,
    pub task_words: usize,
    /// By cell, how strongly its tasks bind it: the first guesses go where this is high.
    pub tightness: Vec<f32>,
    pub favourites: Vec<(usize, Digits, f32)>,
}

impl<const WORDS: usize> Network<WORDS> {
    pub fn new(plan: Plan, longest_implied: usize) -> Self {
        let (size, cells) = (plan.layout.size(), plan.allowed.len());
        let implied: Vec<Vec<Side>> =
            innies_outies::find(&plan, longest_implied).into_iter().map(|(sides, _)| sides).collect();
        let mut network = Self {
            size,
            allowed: plan.allowed,
            sees: vec![CellSet::NONE; cells],
            houses: Vec::with_capacity(plan.distinct.len()),
            housemates: vec![CellSet::NONE; cells],
            bound: CellSet::NONE,
            links: Relations::new(cells),
            tasks: Vec::new(),
            wakes: Vec::new(),
            task_words: 0,
            tightness: vec![LOOSEST; cells],
            favourites: plan.favourites,
        };
        let (lines, groups) = plan.distinct.split_at(2 * size);
        let rows_first = lines.iter().step_by(2).chain(lines.iter().skip(1).step_by(2));
        rows_first.chain(groups).for_each(|cells| network.add_distinct(cells));
        plan.pairs.iter().for_each(|pairs| network.add_pairs(&pairs.cells, &pairs.partners));
        plan.pruners.into_iter().for_each(|(cells, pruner)| network.add_task(cells, TaskWork::Pruner(pruner)));
        plan.automata
            .into_iter()
            .for_each(|(cells, automaton)| network.add_task(cells, TaskWork::Automaton(automaton)));
        plan.sets.into_iter().for_each(|(cells, sets)| network.add_task(cells, TaskWork::Sets(sets)));
        plan.balances.iter().for_each(|sides| network.add_balance(sides));
        network.tasks.sort_by_key(|task| task.cells.len());
        implied.iter().for_each(|sides| network.add_balance(sides));
        network.task_words = network.tasks.len().div_ceil(64);
        network.wakes = vec![0; cells * network.task_words];
        for (index, task) in network.tasks.iter().enumerate() {
            for &cell in &task.cells {
                network.wakes[cell * network.task_words + index / 64] |= 1 << (index % 64);
                network.tightness[cell] += 1.0 / (task.cells.len() * task.cells.len()) as f32;
            }
        }
        network
    }

    /// Whether all that the rules ask is for some cells to differ.
    pub fn has_only_groups(&self) -> bool {
        self.bound.is_none()
    }

    /// The cells that a cell sees outside its houses.
    pub fn strangers(&self, cell: usize) -> CellSet<WORDS> {
        self.sees[cell] - self.housemates[cell]
    }

    fn add_distinct(&mut self, cells: &[usize]) {
        let set = CellSet::of(cells);
        cells.iter().for_each(|&cell| self.sees[cell] = self.sees[cell] | (set - CellSet::just(cell)));
        if cells.len() > self.size {
            self.allowed[0] = Digits::NONE;
        } else if cells.len() == self.size && !self.houses.contains(&set) {
            cells.iter().for_each(|&cell| self.housemates[cell] = self.housemates[cell] | set);
            self.houses.push(set);
        }
    }

    fn add_pairs(&mut self, pairs: &[[usize; 2]], partners: &[Digits]) {
        let all = Digits::up_to(self.size);
        let must_differ = partners.iter().zip(all).all(|(partners, digit)| !partners.has(digit));
        if must_differ {
            pairs.iter().for_each(|pair| self.add_distinct(pair));
        }
        if !must_differ || partners.iter().zip(all).any(|(&partners, digit)| partners | Digits::of(digit) != all) {
            self.links.add(pairs, partners);
            self.bound = self.bound | CellSet::of(pairs.as_flattened());
        }
    }

    fn add_balance(&mut self, sides: &[Side]) {
        let balance = Balance::new(sides, |cell, other| self.sees[cell].has(other));
        let (all, room) = (Digits::up_to(self.size), &mut Vec::new());
        let mut last = |cells: &mut [Digits]| balance.prune(cells, room).and(cells.last().copied()).unwrap_or_default();
        match balance.cells[..] {
            [] => self.allowed[0] = Digits::NONE,
            [cell] => self.allowed[cell] = self.allowed[cell] & last(&mut [all]),
            [first, second] => {
                let partners: Vec<Digits> = all.map(|digit| last(&mut [Digits::of(digit), all])).collect();
                self.add_pairs(&[[first, second]], &partners);
            }
            _ => self.add_task(balance.cells.to_vec(), TaskWork::Balance(balance)),
        }
    }

    fn add_task(&mut self, cells: Vec<usize>, work: TaskWork) {
        self.bound = self.bound | CellSet::of(&cells);
        self.tasks.push(Task { set: CellSet::of(&cells), cells, work });
    }
}
