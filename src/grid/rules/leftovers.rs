//! Innies and outies: the sums that follow when cages are taken from some whole houses.

use std::cmp::Reverse;

use super::layout::every_two;
use super::plan::{Plan, Side};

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

/// The values of the cells, each times its factor, add up to the total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Equation {
    terms: Vec<(usize, i32)>,
    total: i32,
}

impl Equation {
    fn of(left: &Side, right: &Side) -> Option<Self> {
        let terms = left.terms.iter().copied().chain(right.terms.iter().map(|&(cell, weight)| (cell, -weight)));
        let equation = Self { terms: terms.collect(), total: right.number - left.number };
        equation.terms.iter().all(|&(_, factor)| factor.abs() == 1).then(|| equation.normal())
    }

    /// In reading order and starting with a plus, so that equal ones compare equal.
    fn normal(mut self) -> Self {
        self.terms.sort_unstable();
        let sign = self.terms.first().map_or(1, |&(_, factor)| factor.signum());
        self.terms.iter_mut().for_each(|(_, factor)| *factor *= sign);
        Self { total: self.total * sign, ..self }
    }

    fn sides(&self) -> Vec<Side> {
        let terms = |sign: i32| {
            self.terms.iter().map(|&(cell, factor)| (cell, factor * sign)).filter(|&(_, weight)| weight > 0).collect()
        };
        vec![Side { number: 0, terms: terms(1) }, Side { number: self.total, terms: terms(-1) }]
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
    let pairs = plan.balances.iter().flat_map(|sides| sides.windows(2));
    let mut stated: Vec<Equation> = pairs.filter_map(|sides| Equation::of(&sides[0], &sides[1])).collect();
    if stated.is_empty() {
        return Vec::new();
    }
    stated.sort_by_key(|equation| Reverse(equation.terms.len()));
    let (size, house_total) = (plan.layout.size(), plan.layout.digits().total() as i32);
    let mut found = Vec::new();
    let mut factors = vec![0; size * size];
    for source in areas(plan) {
        let area = source.cells(plan);
        for taking in [Taking::Inside, Taking::Mostly, Taking::Touching] {
            factors.fill(0);
            area.iter().for_each(|&cell| factors[cell] = 1);
            let (mut total, mut count) = ((area.len() / size) as i32 * house_total, area.len());
            for equation in &stated {
                let Some(sign) = taking.sign(equation, &factors) else { continue };
                for &(cell, factor) in &equation.terms {
                    count -= usize::from(factors[cell] != 0);
                    factors[cell] -= sign * factor;
                    count += usize::from(factors[cell] != 0);
                }
                total -= sign * equation.total;
            }
            let is_house = area.len() == size && matches!(taking, Taking::Inside);
            let most = if is_house { size - 1 } else { most_cells };
            if count <= most && (count > 0 || total != 0) {
                let terms = factors.iter().copied().enumerate().filter(|&(_, factor)| factor != 0).collect();
                found.push((Equation { terms, total }.normal(), source));
            }
        }
    }
    found.sort_by(|(one, _), (other, _)| (one.terms.len(), one).cmp(&(other.terms.len(), other)));
    found.dedup_by(|(one, _), (other, _)| one == other);
    found.retain(|(equation, _)| !stated.contains(equation));
    found.iter().map(|(equation, area)| (equation.sides(), *area)).collect()
}

impl Taking {
    /// Whether to take an equation from `factors`, and which way round.
    fn sign(self, equation: &Equation, factors: &[i32]) -> Option<i32> {
        let (mut same, mut opposite) = (0, 0);
        for &(cell, factor) in &equation.terms {
            same += usize::from(factors[cell] == factor);
            opposite += usize::from(factors[cell] == -factor);
        }
        let (cancelled, doubled) = (same.max(opposite), same.min(opposite));
        let is_taken = match self {
            Self::Inside => cancelled == equation.terms.len(),
            Self::Mostly => 2 * cancelled > equation.terms.len(),
            Self::Touching => same > 0 && opposite == 0,
        };
        (is_taken && doubled == 0).then_some(if same > 0 { 1 } else { -1 })
    }
}

/// Each house, each run of rows or columns, and each two regions.
fn areas(plan: &Plan) -> Vec<Area> {
    let (layout, size) = (plan.layout, plan.layout.size());
    let houses = (0..plan.distinct.len()).filter(|&index| plan.distinct[index].len() == size);
    let mut areas: Vec<Area> = houses.map(Area::House).collect();
    for first in 0..size {
        areas.extend((first + 1..size).flat_map(|last| [Area::Rows(first, last), Area::Columns(first, last)]));
    }
    let is_house = |&region: &usize| plan.distinct.contains(&layout.regions[region]);
    let regions: Vec<usize> = (0..layout.regions.len()).filter(is_house).collect();
    areas.extend(every_two(&regions).map(Area::Regions));
    areas
}
