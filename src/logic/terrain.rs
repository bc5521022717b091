//! A puzzle's houses, peers and other rules, as a player thinks of them.

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use super::demand::{self, Demand, DemandSource, PrunedCells};
use crate::grid::rules::innies_outies::{self, Area};
use crate::grid::rules::layout::every_two;
use crate::grid::rules::plan::{Plan, Side};
use crate::grid::rules::set::RuleSet;
use crate::grid::{Digits, Grid, Place, Shape};

/// Nobody adds up more innies and outies than this.
pub const MOST_INNIES_OUTIES: usize = 7;

pub struct NamedHouse {
    pub name: String,
    pub cells: Vec<usize>,
}

pub struct Terrain {
    pub size: usize,
    /// Boxes or regions, rows, columns, and then those that rules add.
    pub houses: Vec<NamedHouse>,
    pub first_row: usize,
    /// By cell, its houses and its position in each.
    pub homes: Vec<Vec<(usize, usize)>>,
    /// By cell, those that cannot have its digit, in reading order.
    pub peers: Vec<Vec<usize>>,
    /// Cages and the like: no digit repeats, and it is all one which cell has which.
    pub groups: Vec<Vec<usize>>,
    /// By cell, whether any other rule looks at it.
    pub is_bound: Vec<bool>,
    /// The smaller ones first.
    pub demands: Vec<Demand>,
    /// The houses and peers as sets of cells, whose type depends on the grid's size.
    pub sight: AssertUnwindSafe<OnceLock<Arc<dyn Any + Send + Sync>>>,
}

impl Terrain {
    pub fn of(puzzle: &Grid) -> Arc<Self> {
        static CLASSIC: OnceLock<Arc<Terrain>> = OnceLock::new();
        let build = || Arc::new(Self::new(puzzle));
        if puzzle.shape() == Shape::CLASSIC && !puzzle.has_rules() {
            CLASSIC.get_or_init(build).clone()
        } else {
            build()
        }
    }

    fn new(puzzle: &Grid) -> Self {
        let (size, cells) = (puzzle.shape().size(), puzzle.shape().cell_count());
        let mut terrain = Self {
            size,
            houses: Vec::new(),
            first_row: 0,
            homes: vec![Vec::new(); cells],
            peers: vec![Vec::new(); cells],
            groups: Vec::new(),
            is_bound: vec![false; cells],
            demands: Vec::new(),
            sight: AssertUnwindSafe(OnceLock::new()),
        };
        let mut add = |kind: &str, index_of: &dyn Fn(usize) -> Option<usize>| {
            for index in 0..size {
                let own = (0..cells).filter(|&cell| index_of(cell) == Some(index)).collect();
                terrain.add_house(format!("{kind} {}", index + 1), own);
            }
        };
        add(if puzzle.has_boxes() { "box" } else { "region" }, &|cell| puzzle.region(cell));
        add("row", &|cell| Some(cell / size));
        add("column", &|cell| Some(cell % size));
        terrain.first_row = terrain.houses.len() - 2 * size;
        let rules = puzzle.rule_set();
        let plans: Vec<Plan> =
            rules.iter().flat_map(|set| (0..set.rules.len()).map(|rule| set.plan_of(rule))).collect();
        for (plan, rule) in plans.iter().zip(puzzle.rules()) {
            terrain.add_peers(plan, matches!(rule.place(), Place::Grid | Place::Map(_)));
        }
        for peers in &mut terrain.peers {
            peers.sort_unstable();
            peers.dedup();
        }
        for (index, plan) in plans.into_iter().enumerate() {
            terrain.add_demands(index, plan, *puzzle.rules()[index].place() == Place::Grid);
        }
        rules.into_iter().for_each(|set| terrain.add_innies_outies(set));
        terrain.demands.sort_by_key(|demand| demand.cells.len());
        terrain
    }

    fn add_house(&mut self, name: String, cells: Vec<usize>) {
        every_two(&cells).for_each(|pair| self.join(pair));
        if cells.len() == self.size {
            cells.iter().enumerate().for_each(|(position, &cell)| self.homes[cell].push((self.houses.len(), position)));
            self.houses.push(NamedHouse { name, cells });
        }
    }

    fn join(&mut self, [one, other]: [usize; 2]) {
        self.peers[one].push(other);
        self.peers[other].push(one);
    }

    /// A whole-grid rule may also plan houses that follow from it, but that a player does not see.
    fn add_peers(&mut self, plan: &Plan, is_whole_grid: bool) {
        plan.names.iter().for_each(|(name, cells)| self.add_house(name.clone(), cells.clone()));
        let is_house = |cells: &[usize]| cells.len() == plan.layout.size() && !plan.names.is_empty();
        for cells in plan.distinct.iter().filter(|cells| !is_whole_grid && !is_house(cells)) {
            every_two(cells).for_each(|pair| self.join(pair));
            self.groups.push(cells.clone());
        }
        for pairs in &plan.pairs {
            pairs.cells.iter().flatten().for_each(|&cell| self.is_bound[cell] = true);
            if pairs.partners.iter().zip(1..).all(|(partners, digit)| !partners.has(digit)) {
                pairs.cells.iter().for_each(|&pair| self.join(pair));
            }
        }
    }

    fn add_demands(&mut self, rule: usize, mut plan: Plan, is_whole_grid: bool) {
        let mut pruners = plan.take_pruners();
        let apart: Vec<Vec<PrunedCells>> = pruners.extract_if(.., |_| is_whole_grid).map(|part| vec![part]).collect();
        let all = Digits::up_to(self.size);
        let cage_sum = match (&plan.distinct[..], &plan.balances[..]) {
            ([cells], [sides]) if sides.len() == 2 && sides[0] == Side::sum_of(cells) && sides[1].terms.is_empty() => {
                Some(sides[1].number)
            }
            _ => None,
        };
        let relations = plan.pairs.into_iter().map(Arc::new).filter(|pairs| {
            pairs.partners.iter().zip(1..).any(|(&partners, digit)| partners != all - Digits::of(digit))
        });
        let pairs: Vec<_> =
            relations.flat_map(|own| own.cells.clone().into_iter().map(move |pair| (pair, own.clone()))).collect();
        let pairs_where = |wanted: &dyn Fn([usize; 2]) -> bool| -> Vec<PrunedCells> {
            pairs
                .iter()
                .filter(|(pair, _)| wanted(*pair))
                .map(|(pair, own)| demand::relating(*pair, own.clone()))
                .collect()
        };
        let mut parts = pairs_where(&|_| !is_whole_grid);
        let limited = plan.allowed.iter().enumerate().filter(|&(_, &allowed)| allowed != all);
        parts.extend(limited.map(|(cell, &allowed)| demand::allowing(cell, allowed)));
        parts.extend(plan.balances.iter().map(|sides| demand::balancing(sides, |one, other| self.sees(one, other))));
        parts.extend(plan.sets.into_iter().map(demand::holding).chain(pruners));
        let source = || cage_sum.map_or(DemandSource::Rule(rule), DemandSource::Cage);
        // A rule for the whole grid is taken a cell, or a pruner, at a time.
        let stars =
            (0..self.peers.len()).filter(|_| is_whole_grid).map(|cell| pairs_where(&|pair| pair.contains(&cell)));
        for parts in stars.chain(apart).chain([parts]).filter(|parts| !parts.is_empty()) {
            let demand = Demand::new(source(), parts);
            demand.cells.iter().for_each(|&cell| self.is_bound[cell] |= cage_sum.is_none());
            self.demands.push(demand);
        }
    }

    fn add_innies_outies(&mut self, rules: &RuleSet) {
        let plan = rules.plan();
        for (sides, source) in innies_outies::find(&plan, MOST_INNIES_OUTIES) {
            let area = source.cells(&plan);
            let name_of =
                |cells: &[usize]| self.houses.iter().find(|house| house.cells == cells).map(|house| &house.name);
            let name = match source {
                Area::House(_) => name_of(&area).cloned(),
                Area::Rows(first, last) => Some(format!("rows {} to {}", first + 1, last + 1)),
                Area::Columns(first, last) => Some(format!("columns {} to {}", first + 1, last + 1)),
                Area::Regions([one, other]) => {
                    Some(format!("{} and {}", self.houses[one].name, self.houses[other].name))
                }
            };
            let part = demand::balancing(&sides, |one, other| self.sees(one, other));
            if let Some(name) = name.filter(|_| !part.0.is_empty()) {
                self.demands.push(Demand::new(DemandSource::InniesOuties { name, area, sides }, vec![part]));
            }
        }
    }

    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.peers[cell].binary_search(&other).is_ok()
    }

    pub fn first_column(&self) -> usize {
        self.first_row + self.size
    }

    pub fn row_of(&self, cell: usize) -> usize {
        self.first_row + cell / self.size
    }

    pub fn column_of(&self, cell: usize) -> usize {
        self.first_column() + cell % self.size
    }

    pub fn is_in(&self, cell: usize, house: usize) -> bool {
        self.homes[cell].iter().any(|&(home, _)| home == house)
    }
}
