//! What neighbours may not be. Each program has its own idea of which dots lift such a bar, so its reader lists the
//! bars edge by edge, and our whole-grid rules take the place of those that they say exactly.

use std::collections::BTreeSet;

use crate::grid::{Place, Rule, Shape};

/// What may stand on the edge between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeMark {
    /// A white dot.
    Difference,
    /// A black dot.
    Ratio,
    /// An X or a V.
    Sum,
}

impl EdgeMark {
    pub fn rule(self) -> &'static str {
        ["white", "black", "sum"][self as usize]
    }

    pub fn barring_rule(self) -> &'static str {
        ["not-white", "not-black", "not-sum"][self as usize]
    }

    /// The number that its rule has unless it names another.
    pub fn usual_number(self) -> Option<u32> {
        [Some(1), Some(2), None][self as usize]
    }
}

/// A mark with its number, on two cells of which the earlier is first.
pub type Marked = (EdgeMark, u32, [usize; 2]);

#[derive(Default)]
pub struct Bars(BTreeSet<Marked>);

impl Bars {
    pub fn add(&mut self, mark: EdgeMark, number: u32, edges: impl IntoIterator<Item = [usize; 2]>) {
        self.0.extend(edges.into_iter().map(|edge| (mark, number, edge)));
    }

    /// The names of the whole-grid rules that ask nothing but some of the bars, beside these rules; and the other bars.
    pub fn into_rules(
        mut self,
        edges: &[[usize; 2]],
        rules: &[&Rule],
        shape: Shape,
    ) -> (Vec<&'static str>, Vec<Marked>) {
        let marks = if self.0.is_empty() { Vec::new() } else { marks(rules, shape) };
        let is_dot = |&(mark, ..): &Marked| mark != EdgeMark::Sum;
        let is_x_or_v = |&(mark, number, _): &Marked| mark == EdgeMark::Sum && [5, 10].contains(&number);
        let mut ratios: Vec<u32> = marks.iter().filter(|own| own.0 == EdgeMark::Ratio).map(|own| own.1).collect();
        ratios.extend(EdgeMark::Ratio.usual_number().filter(|_| ratios.is_empty()));
        let mut take = |mark: EdgeMark, numbers: &[u32], lifts: &dyn Fn(&Marked) -> bool| {
            let lifted: BTreeSet<[usize; 2]> = marks.iter().filter(|own| lifts(own)).map(|own| own.2).collect();
            let open = edges.iter().filter(|&edge| !lifted.contains(edge));
            let asked = || open.clone().flat_map(|&edge| numbers.iter().map(move |&number| (mark, number, edge)));
            let is_wanted = asked().next().is_some() && asked().all(|bar| self.0.contains(&bar));
            asked().take_while(|_| is_wanted).for_each(|bar| _ = self.0.remove(&bar));
            is_wanted
        };
        let names = [
            take(EdgeMark::Difference, &[1], &is_dot).then_some("non-consecutive"),
            take(EdgeMark::Ratio, &ratios, &is_dot).then_some("negative-ratio"),
            take(EdgeMark::Sum, &[5, 10], &is_x_or_v).then_some("negative-xv"),
        ];
        (names.into_iter().flatten().collect(), self.0.into_iter().collect())
    }
}

/// The dots, and the sums of two cells.
fn marks(rules: &[&Rule], shape: Shape) -> Vec<Marked> {
    let cell = |(row, column): (usize, usize)| (row - 1) * shape.size() + column - 1;
    let marked = rules.iter().filter_map(|rule| {
        let mark = [EdgeMark::Difference, EdgeMark::Ratio, EdgeMark::Sum]
            .into_iter()
            .find(|mark| mark.rule() == rule.name())?;
        let Place::Cells(cells) = rule.place() else { return None };
        let [one, other] = <[(usize, usize); 2]>::try_from(&cells[..]).ok()?.map(cell);
        Some((mark, rule.numbers().first().copied().or(mark.usual_number())?, [one.min(other), one.max(other)]))
    });
    marked.collect()
}
