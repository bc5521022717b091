//! Innies and outies: the sums that follow when cages are taken from some whole houses.

use std::cmp::{Ordering, Reverse};

use super::layout::every_two;
use super::plan::{Plan, Side};
use crate::grid::cell_set::CellSet;
use crate::grid::shape::Shape;

/// Some houses that do not overlap. Everything counts from 0.
#[derive(Clone, Copy)]
pub enum Area {
    /// Its place among the plan's groups with no repeats.
    House(usize),
    /// The first and the last.
    Rows(usize, usize),
    Columns(usize, usize),
    Regions([usize; 2]),
}

impl Area {
    pub fn cells(self, plan: &Plan) -> Vec<usize> {
        let (layout, size) = (plan.layout, plan.layout.size());
        match self {
            Self::House(index) => plan.distinct[index].clone(),
            Self::Rows(first, last) => (first * size..(last + 1) * size).collect(),
            Self::Columns(first, last) => (first..=last).flat_map(|column| layout.column(column)).collect(),
            Self::Regions(two) => two.map(|region| &layout.regions[region][..]).concat(),
        }
    }
}

/// The values of some cells, less those of others, come to the total.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Equation<const WORDS: usize> {
    plus: CellSet<WORDS>,
    minus: CellSet<WORDS>,
    total: i32,
}

impl<const WORDS: usize> Equation<WORDS> {
    fn of(left: &Side, right: &Side) -> Option<Self> {
        let cells =
            |side: &Side| side.terms.iter().map(|&(cell, weight)| (weight == 1).then_some(cell)).collect::<Option<_>>();
        Some(Self { plus: cells(left)?, minus: cells(right)?, total: right.number - left.number }.normal())
    }

    fn cells(self) -> CellSet<WORDS> {
        self.plus | self.minus
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// Starting with a plus, so that equal ones compare equal.
    fn normal(self) -> Self {
        if self.cells().next().is_some_and(|first| self.minus.has(first)) { self.negated() } else { self }
    }

    /// For another that has no cell with the opposite sign.
    fn less(self, other: Self) -> Self {
        Self {
            plus: (self.plus - other.plus) | (other.minus - self.minus),
            minus: (self.minus - other.minus) | (other.plus - self.plus),
            total: self.total - other.total,
        }
    }

    /// The cells that both have, with the same sign.
    fn shared(self, other: Self) -> CellSet<WORDS> {
        (self.plus & other.plus) | (self.minus & other.minus)
    }

    /// By cells in reading order, each with its sign, and then by total.
    fn compare(&self, other: &Self) -> Ordering {
        let terms = |own: &Self| {
            own.cells().map({
                let plus = own.plus;
                move |cell| (cell, plus.has(cell))
            })
        };
        terms(self).cmp(terms(other)).then(self.total.cmp(&other.total))
    }

    fn sides(self) -> Vec<Side> {
        let terms = |cells: CellSet<WORDS>| cells.map(|cell| (cell, 1)).collect();
        vec![Side { number: 0, terms: terms(self.plus) }, Side { number: self.total, terms: terms(self.minus) }]
    }
}

/// Which sums to take from the houses.
#[derive(Clone, Copy)]
enum Taking {
    /// Leaves innies.
    Inside,
    /// Leaves as few cells as it can.
    Mostly,
    /// Leaves outies.
    Touching,
}

/// Sums that the plan implies and does not state: what is left of one house, and others of up to `most_cells`.
pub fn find(plan: &Plan, most_cells: usize) -> Vec<(Vec<Side>, Area)> {
    match plan.allowed.len() {
        _ if plan.balances.is_empty() => Vec::new(),
        ..=128 => find_in::<2>(plan, most_cells),
        _ => find_in::<{ (Shape::MAX_SIZE * Shape::MAX_SIZE).div_ceil(64) }>(plan, most_cells),
    }
}

fn find_in<const WORDS: usize>(plan: &Plan, most_cells: usize) -> Vec<(Vec<Side>, Area)> {
    let pairs = plan.balances.iter().flat_map(|sides| sides.windows(2));
    let mut stated: Vec<(Equation<WORDS>, usize)> =
        pairs.filter_map(|sides| Equation::of(&sides[0], &sides[1])).map(|own| (own, own.cells().size())).collect();
    stated.sort_by_key(|&(_, length)| Reverse(length));
    let have_overlap = stated
        .iter()
        .try_fold(CellSet::NONE, |all, (own, _)| (!all.meets(own.cells())).then(|| all | own.cells()))
        .is_none();
    let (size, house_total) = (plan.layout.size(), plan.layout.digits().total() as i32);
    let (mut found, mut near) = (Vec::new(), stated.clone());
    for (area, cells, houses) in areas(plan).into_iter().filter(|_| !stated.is_empty()) {
        // Only by way of another can a sum that lies outside the area come to matter.
        let mut count = 0;
        for &own in &stated {
            (near[count], count) = (own, count + usize::from(have_overlap | own.0.cells().meets(cells)));
        }
        for taking in [Taking::Inside, Taking::Mostly, Taking::Touching] {
            let whole = Equation { plus: cells, minus: CellSet::NONE, total: houses as i32 * house_total };
            let left = near[..count].iter().fold(whole, |left, &(own, length)| taking.take(own, length, left));
            let length = left.cells().size();
            let most = if houses == 1 && matches!(taking, Taking::Inside) { size - 1 } else { most_cells };
            if length <= most && (length > 0 || left.total != 0) {
                found.push((length, left.normal(), area));
            }
        }
    }
    found.sort_by(|one, other| one.0.cmp(&other.0).then_with(|| one.1.compare(&other.1)));
    found.dedup_by_key(|(_, equation, _)| *equation);
    found.retain(|&(length, equation, _)| !stated.contains(&(equation, length)));
    found.into_iter().map(|(_, equation, area)| (equation.sides(), area)).collect()
}

impl Taking {
    /// What is `left` once an equation with so many cells is taken from it, either way round, if it is to be.
    #[inline(always)]
    fn take<const WORDS: usize>(
        self,
        equation: Equation<WORDS>,
        length: usize,
        left: Equation<WORDS>,
    ) -> Equation<WORDS> {
        let (same, opposite) = (left.shared(equation), left.shared(equation.negated()));
        let cancelled = same | opposite;
        let is_taken = match self {
            Self::Inside => cancelled == equation.cells(),
            Self::Mostly => 2 * cancelled.size() > length,
            Self::Touching => !same.is_none(),
        };
        match (same.is_none(), opposite.is_none()) {
            (false, true) => std::hint::select_unpredictable(is_taken, left.less(equation), left),
            (true, _) if is_taken => left.less(equation.negated()),
            _ => left,
        }
    }
}

/// Each house, each run of rows or columns, and each two regions, with its cells and the number of its houses.
fn areas<const WORDS: usize>(plan: &Plan) -> Vec<(Area, CellSet<WORDS>, usize)> {
    let (layout, size) = (plan.layout, plan.layout.size());
    let houses = plan.distinct.iter().enumerate().filter(|(_, cells)| cells.len() == size);
    let mut areas: Vec<_> = houses.map(|(index, cells)| (Area::House(index), CellSet::of(cells), 1)).collect();
    // A plan starts with each row and column in turn.
    let lines: Vec<CellSet<WORDS>> = areas.iter().map(|&(_, cells, _)| cells).collect();
    for first in 0..size {
        let (mut rows, mut columns) = (lines[2 * first], lines[2 * first + 1]);
        for last in first + 1..size {
            (rows, columns) = (rows | lines[2 * last], columns | lines[2 * last + 1]);
            let count = last + 1 - first;
            areas.extend([(Area::Rows(first, last), rows, count), (Area::Columns(first, last), columns, count)]);
        }
    }
    let cells: Vec<CellSet<WORDS>> = layout.regions.iter().map(|cells| CellSet::of(cells)).collect();
    let regions: Vec<usize> = (0..cells.len()).filter(|&region| lines.contains(&cells[region])).collect();
    areas.extend(every_two(&regions).map(|two| (Area::Regions(two), cells[two[0]] | cells[two[1]], 2)));
    areas
}
