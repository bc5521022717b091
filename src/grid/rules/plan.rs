//! The few kinds of constraint that every rule is put in terms of. An engine knows only these.

use std::panic::RefUnwindSafe;

use super::layout::Layout;
use crate::grid::digits::Digits;

/// Takes from each cell's candidates some that fit no way to keep a rule, and gives digits that must be
/// among the cells. It gives nothing if it sees no way at all, as it always does once a full set breaks the rule.
pub type Pruner = Box<dyn Fn(&mut [Digits]) -> Option<Digits> + Send + Sync + RefUnwindSafe>;

/// Pairs of cells in one relation.
pub struct Pairs {
    pub cells: Vec<[usize; 2]>,
    /// For each digit of the first cell from 1 up, what the second may be.
    pub partners: Vec<Digits>,
}

/// A number, plus the values of some cells, each times its weight.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Side {
    pub number: i32,
    pub terms: Vec<(usize, i32)>,
}

impl Side {
    pub fn number(number: u32) -> Self {
        Self { number: number as i32, terms: Vec::new() }
    }

    pub fn sum_of(cells: &[usize]) -> Self {
        Self { number: 0, terms: cells.iter().map(|&cell| (cell, 1)).collect() }
    }
}

pub struct Plan<'a> {
    pub layout: &'a Layout,
    /// By cell.
    pub allowed: Vec<Digits>,
    /// Groups with no repeats. One with a cell for each digit is a house.
    pub distinct: Vec<Vec<usize>>,
    /// What a player calls those that rules add in plain sight.
    pub names: Vec<(String, Vec<usize>)>,
    pub pairs: Vec<Pairs>,
    /// The sides of each are equal, and no cell is in it twice.
    pub balances: Vec<Vec<Side>>,
    /// Groups with no repeats, each with the sets of digits that it may hold.
    pub sets: Vec<(Vec<usize>, Vec<Digits>)>,
    pub pruners: Vec<(Vec<usize>, Pruner)>,
}

impl<'a> Plan<'a> {
    /// Rows and columns, and nothing more.
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            allowed: vec![layout.digits(); layout.shape.cell_count()],
            distinct: (0..layout.size()).flat_map(|index| [layout.row(index), layout.column(index)]).collect(),
            names: Vec::new(),
            pairs: Vec::new(),
            balances: Vec::new(),
            sets: Vec::new(),
            pruners: Vec::new(),
        }
    }

    fn digits_that(&self, fit: impl Fn(u32) -> bool) -> Digits {
        self.layout.digits().filter(|&digit| fit(digit.into())).collect()
    }

    pub fn allow(&mut self, cell: usize, fits: impl Fn(u32) -> bool) {
        self.allowed[cell] = self.allowed[cell] & self.digits_that(fits);
    }

    pub fn keep_distinct(&mut self, cells: &[usize]) {
        self.distinct.push(cells.to_vec());
    }

    pub fn add_house(&mut self, name: String, cells: Vec<usize>) {
        self.keep_distinct(&cells);
        self.names.push((name, cells));
    }

    pub fn relate(&mut self, pairs: impl IntoIterator<Item = [usize; 2]>, fits: impl Fn(u32, u32) -> bool) {
        let (alone, cells): (Vec<[usize; 2]>, _) = pairs.into_iter().partition(|[first, second]| first == second);
        for [cell, _] in alone {
            self.allow(cell, |digit| fits(digit, digit));
        }
        let partners =
            self.layout.digits().map(|first| self.digits_that(|second| fits(first.into(), second))).collect();
        self.pairs.push(Pairs { cells, partners });
    }

    pub fn balance(&mut self, sides: impl IntoIterator<Item = Side>) {
        self.balances.push(sides.into_iter().collect());
    }

    pub fn add_up(&mut self, cells: &[usize], total: u32) {
        self.balance([Side::sum_of(cells), Side::number(total)]);
    }

    pub fn hold_one_of(&mut self, cells: &[usize], sets: impl IntoIterator<Item = Digits>) {
        self.keep_distinct(cells);
        self.sets.push((cells.to_vec(), sets.into_iter().collect()));
    }

    pub fn prune(
        &mut self,
        cells: &[usize],
        pruner: impl Fn(&mut [Digits]) -> Option<Digits> + Send + Sync + RefUnwindSafe + 'static,
    ) {
        self.pruners.push((cells.to_vec(), Box::new(pruner)));
    }
}

/// Prunes by cases: `narrow` prunes a copy of the cells for one case, and what is left in any case stays.
pub fn prune_by_cases<Case>(
    cells: &mut [Digits],
    cases: impl IntoIterator<Item = Case>,
    narrow: impl Fn(Case, &mut [Digits]) -> Option<Digits>,
) -> Option<Digits> {
    let mut room = vec![Digits::NONE; 2 * cells.len()];
    let (left, copy) = room.split_at_mut(cells.len());
    let mut needed: Option<Digits> = None;
    for case in cases {
        copy.copy_from_slice(cells);
        if let Some(own) = narrow(case, copy).filter(|_| !copy.contains(&Digits::NONE)) {
            needed = Some(needed.map_or(own, |needed| needed & own));
            left.iter_mut().zip(&*copy).for_each(|(left, &digits)| *left = *left | digits);
        }
    }
    cells.copy_from_slice(left);
    needed
}
