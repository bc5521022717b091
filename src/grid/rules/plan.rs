//! The few kinds of constraint that every rule is put in terms of. An engine knows only these.

use std::collections::BTreeMap;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::automaton::Automaton;
use super::layout::RuleLayout;
use crate::grid::digits::Digits;

/// Takes from each cell's candidates some that fit no way to keep a rule, and gives digits that must be
/// among the cells. It gives nothing if it sees no way at all, as it always does once a full set breaks the rule.
pub type Pruner = Box<dyn Fn(&mut [Digits]) -> Option<Digits> + Send + Sync + RefUnwindSafe>;

/// A group that may hold more sets of digits than this gets a pruner, and no list of them.
const MOST_SETS: usize = 2000;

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
    pub layout: &'a RuleLayout,
    /// The digits that each cell may take.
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
    /// Each must accept the digits of its cells, in their order.
    pub automata: Vec<(Vec<usize>, Arc<Automaton>)>,
    pub pruners: Vec<(Vec<usize>, Pruner)>,
    /// The rule and the cells of each automaton and pruner. Those cannot be compared, so their rules stand for them.
    pub opaque: Vec<(usize, Vec<usize>)>,
    /// Candidates that are good first guesses, each with how good. They change no answer.
    pub favourites: Vec<(usize, Digits, f32)>,
    /// The place among the puzzle's of the rule that is being added.
    pub(super) rule: usize,
}

impl<'a> Plan<'a> {
    /// Rows and columns, and nothing more.
    pub fn new(layout: &'a RuleLayout) -> Self {
        Self {
            layout,
            allowed: vec![layout.digits(); layout.shape.cell_count()],
            distinct: (0..layout.size()).flat_map(|index| [layout.row(index), layout.column(index)]).collect(),
            names: Vec::new(),
            pairs: Vec::new(),
            balances: Vec::new(),
            sets: Vec::new(),
            automata: Vec::new(),
            pruners: Vec::new(),
            opaque: Vec::new(),
            favourites: Vec::new(),
            rule: 0,
        }
    }

    fn digits_that(&self, fit: impl Fn(u32) -> bool) -> Digits {
        self.layout.digits().filter(|&digit| fit(digit.into())).collect()
    }

    pub fn allow(&mut self, cell: usize, fits: impl Fn(u32) -> bool) {
        self.allowed[cell] = self.allowed[cell] & self.digits_that(fits);
    }

    /// Says that the search should first settle where some digits stand among these cells. A `weight` of 1 is as much
    /// as a conflict counts.
    pub fn favour(&mut self, cells: impl IntoIterator<Item = usize>, digits: Digits, weight: f32) {
        self.favourites.extend(cells.into_iter().map(|cell| (cell, digits, weight)));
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

    /// The values, each times its factor, add up to the total. A cell may be named more than once.
    pub fn add_up_weighted(&mut self, terms: impl IntoIterator<Item = (usize, i32)>, total: i32) {
        let mut factors = BTreeMap::new();
        terms.into_iter().for_each(|(cell, factor)| *factors.entry(cell).or_insert(0) += factor);
        let with_sign = |sign: i32| {
            let terms = factors.iter().map(|(&cell, &factor)| (cell, sign * factor));
            Side { number: (-sign * total).max(0), terms: terms.filter(|&(_, weight)| weight > 0).collect() }
        };
        if total != 0 || factors.values().any(|&factor| factor != 0) {
            self.balance([with_sign(1), with_sign(-1)]);
        }
    }

    /// The cells differ, and `may_hold` is true of their digits. It must then be true of any part of those too.
    pub fn hold_a_set_that(
        &mut self,
        cells: &[usize],
        may_hold: impl Fn(Digits) -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) {
        let (all, mut sets) = (self.layout.digits(), vec![Digits::NONE]);
        for _ in cells {
            let higher = |set: Digits| all - set - set.below_highest();
            let larger = sets.iter().flat_map(|&set| higher(set).map(move |digit| set | Digits::of(digit)));
            sets = larger.filter(|&set| may_hold(set)).take(MOST_SETS).collect();
            if sets.len() == MOST_SETS {
                self.keep_distinct(cells);
                return self.prune(cells, move |cells| {
                    let placed: Digits = cells.iter().map(|digits| digits.value()).collect();
                    for digits in cells {
                        *digits = digits.filter(|&digit| may_hold(placed | Digits::of(digit))).collect();
                    }
                    Some(Digits::NONE)
                });
            }
        }
        self.hold_one_of(cells, sets);
    }

    pub fn follow(&mut self, cells: &[usize], automaton: impl Into<Arc<Automaton>>) {
        self.opaque.push((self.rule, cells.to_vec()));
        self.automata.push((cells.to_vec(), automaton.into()));
    }

    /// Takes out the pruners, and the automata as more of them.
    pub fn take_pruners(&mut self) -> Vec<(Vec<usize>, Pruner)> {
        let as_pruner = |(cells, automaton): (Vec<usize>, Arc<Automaton>)| -> (Vec<usize>, Pruner) {
            (cells, Box::new(move |cells| automaton.prune(cells)))
        };
        self.automata.drain(..).map(as_pruner).chain(self.pruners.drain(..)).collect()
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
        self.opaque.push((self.rule, cells.to_vec()));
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
