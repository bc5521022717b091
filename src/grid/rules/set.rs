//! The rules of one puzzle, laid on its grid.

use std::sync::Arc;

use super::error::{MOST_RULES, Misfit, RuleError};
use super::kind::{Numbers, Takes};
use super::kinds::{no_boxes, windows};
use super::layout::{Clue, RuleLayout};
use super::partial::Partial;
use super::plan::Plan;
use super::rule::{Edge, Place, Rule};
use crate::grid::shape::Shape;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RuleSet {
    pub rules: Vec<Rule>,
    /// With a clue for each rule, in the same order.
    pub layout: RuleLayout,
    /// False if regions replace them, or nothing does.
    pub has_boxes: bool,
}

impl RuleSet {
    pub fn new(shape: Shape, rules: Vec<Rule>) -> Result<Self, Misfit> {
        let (mut clues, mut map) = (Vec::with_capacity(rules.len()), None);
        for (index, rule) in rules.iter().enumerate() {
            let misfit = |error: RuleError| Misfit { rule: index, error };
            if index == MOST_RULES {
                return Err(misfit(RuleError::TooMany));
            }
            clues.push(lay(rule, shape).map_err(misfit)?);
            if let Place::Map(own) = &rule.place
                && map.replace(own).is_some()
            {
                return Err(misfit(RuleError::SecondMap));
            }
        }
        let is_latin = rules.iter().any(|rule| *rule.kind == no_boxes::KIND);
        let region_of: Vec<Option<u8>> = match map {
            Some(map) => map.iter().map(|&letter| (letter as u8).checked_sub(b'a')).collect(),
            None if is_latin => vec![None; shape.cell_count()],
            None => (0..shape.cell_count()).map(|cell| Some(shape.houses_of(cell)[2].index as u8)).collect(),
        };
        let mut regions = vec![Vec::new(); shape.size()];
        for (cell, region) in region_of.iter().enumerate() {
            region.iter().for_each(|&region| regions[usize::from(region)].push(cell));
        }
        regions.retain(|cells| !cells.is_empty());
        Ok(Self {
            has_boxes: map.is_none() && !is_latin,
            layout: RuleLayout { shape, region_of, regions, clues },
            rules,
        })
    }

    /// Nothing if they do not fit.
    pub fn adding(&self, more: impl IntoIterator<Item = Rule>) -> Option<Arc<Self>> {
        Self::new(self.layout.shape, self.rules.iter().cloned().chain(more).collect()).ok().map(Arc::new)
    }

    pub fn plan(&self) -> Plan<'_> {
        let mut plan = Plan::new(&self.layout);
        if self.has_boxes {
            self.layout.regions.iter().for_each(|cells| plan.keep_distinct(cells));
        }
        for (index, (rule, clue)) in
            self.rules.iter().zip(&self.layout.clues).enumerate().filter(|(_, (rule, _))| !rule.is_waived)
        {
            plan.rule = index;
            (rule.kind.constrain)(clue, &mut plan);
        }
        plan
    }

    /// What one rule adds to the rows, columns and regions.
    pub fn plan_of(&self, index: usize) -> Plan<'_> {
        let mut plan = Plan::new(&self.layout);
        self.layout.regions.iter().for_each(|cells| plan.keep_distinct(cells));
        let usual = plan.distinct.len();
        (self.rules[index].kind.constrain)(&self.layout.clues[index], &mut plan);
        plan.distinct.drain(..usual);
        plan
    }

    /// Whether a rule may still be kept, where 0 is an empty cell.
    pub fn is_obeyed(&self, index: usize, values: &[u8]) -> bool {
        let (rule, clue) = (&self.rules[index], &self.layout.clues[index]);
        rule.is_waived || (rule.kind.is_obeyed)(clue, &Partial { layout: &self.layout, values })
    }

    pub fn are_obeyed(&self, values: &[u8]) -> bool {
        (0..self.rules.len()).all(|index| self.is_obeyed(index, values))
    }

    /// Whether a cell's value can matter to a rule.
    pub fn concerns(&self, index: usize, cell: usize) -> bool {
        matches!(self.rules[index].kind.takes, Takes::Nothing | Takes::Map | Takes::Pointers | Takes::ComparedLine)
            || self.layout.clues[index].cells.contains(&cell)
    }
}

fn lay(rule: &Rule, shape: Shape) -> Result<Clue, RuleError> {
    let size = shape.size();
    let is_on = |index: usize| (1..=size).contains(&index);
    let off = |what: String| RuleError::OffGrid { what, size };
    if let Some(digit) =
        rule.numbers.iter().find(|&&digit| rule.kind.numbers == Numbers::Digits && !is_on(digit as usize))
    {
        return Err(off(format!("the digit {digit}")));
    }
    if rule.kind.numbers == Numbers::Groups && rule.numbers.len() != size {
        return Err(RuleError::Form { name: rule.name(), takes: "a number for each digit of the grid" });
    }
    if *rule.kind == windows::KIND && windows::of(shape).is_empty() {
        return Err(RuleError::NoWindows);
    }
    let cell = |(row, column): (usize, usize)| match is_on(row) && is_on(column) {
        true => Ok((row - 1) * size + column - 1),
        false => Err(off(format!("r{row}c{column}"))),
    };
    let cells = match rule.place {
        Place::Map(ref map) if map.len() != shape.cell_count() => return Err(RuleError::MapSize(map.len())),
        Place::Grid | Place::Map(_) => Vec::new(),
        Place::Cells(ref cells) => cells.iter().copied().map(cell).collect::<Result<_, _>>()?,
        Place::Line(Edge::Left | Edge::Right, row) if !is_on(row) => return Err(off(format!("row {row}"))),
        Place::Line(_, column) if !is_on(column) => return Err(off(format!("column {column}"))),
        Place::Line(edge, index) => {
            let along = |step: usize| match edge {
                Edge::Left => (index, step),
                Edge::Right => (index, size + 1 - step),
                Edge::Top => (step, index),
                Edge::Bottom => (size + 1 - step, index),
            };
            (1..=size).map(along).map(cell).collect::<Result<_, _>>()?
        }
    };
    Ok(Clue { name: rule.name(), numbers: rule.numbers.clone(), cells, is_waived: rule.is_waived })
}
