//! SudokuMaker's dots, Xs and Vs, and what their absence bars.

use super::places::Places;
use crate::read::decode::apps::bars::EdgeMark;
use crate::read::decode::apps::draft::{Added, Draft};
use crate::read::decode::apps::values::JsonValues;
use crate::read::syntax::json::Json;

/// No difference, ratio or sum of two digits is higher.
const HIGHEST_NUMBER: u32 = 50;

/// Each one bars every edge of the grid, and no real puzzle has more than a few.
const MOST_NEGATIVES: usize = 16;

#[derive(Default)]
pub struct Dots {
    dots: Vec<Dot>,
    negatives: Vec<Negative>,
}

struct Dot {
    mark: EdgeMark,
    number: u32,
    edge: [usize; 2],
    /// It also lifts the bars of the other colour.
    overrides: bool,
}

/// The numbers that are barred on all edges but those with a clue of the same constraint.
struct Negative {
    mark: EdgeMark,
    numbers: Vec<u32>,
    spared: Vec<[usize; 2]>,
}

impl Dots {
    pub fn bar_consecutive(&mut self) {
        self.negatives.push(Negative { mark: EdgeMark::Difference, numbers: vec![1], spared: Vec::new() });
    }

    pub fn add<'a>(&mut self, draft: &mut Draft<'a>, mark: EdgeMark, constraint: Json<'a>) -> Added<'a> {
        let flag = if mark == EdgeMark::Ratio { "overrideNegativeDifferences" } else { "overrideNegativeRatios" };
        let (overrides, mut spared) = (constraint.flag_or(flag, true), Vec::new());
        for clue in constraint.items_of("clues")? {
            let edge = Places(draft.size()).edge(clue.needed("edge")?)?;
            let number = clue.count_or("value", mark.usual_number().unwrap_or(0))?;
            match (mark, number) {
                (EdgeMark::Sum, 5 | 10) => draft.add("sum", &[number], &edge)?,
                (EdgeMark::Sum, _) => {}
                (EdgeMark::Difference, 0) => draft.add("clone", &[], &edge)?,
                _ => draft.add(
                    mark.rule(),
                    Some(number).filter(|&own| Some(own) != mark.usual_number()).as_slice(),
                    &edge,
                )?,
            }
            spared.push(edge);
            self.dots.extend((mark != EdgeMark::Sum).then_some(Dot { mark, number, edge, overrides }));
        }
        let mut numbers: Vec<u32> =
            constraint.items_of("negative")?.into_iter().map(Json::count).collect::<Result<_, _>>()?;
        numbers.retain(|&number| number <= HIGHEST_NUMBER);
        numbers.sort_unstable();
        numbers.dedup();
        self.negatives.extend((!numbers.is_empty()).then_some(Negative { mark, numbers, spared }));
        match self.negatives.len() > MOST_NEGATIVES {
            true => Err(draft.fault(format!("a puzzle may have at most {MOST_NEGATIVES} negative constraints"))),
            false => Ok(()),
        }
    }

    pub fn add_bars(&self, draft: &mut Draft<'_>) {
        for negative in &self.negatives {
            let lifting = self.dots.iter().filter(|dot| dot.lifts(negative, draft.size() as u32));
            let mut free: Vec<[usize; 2]> =
                lifting.map(|dot| dot.edge).chain(negative.spared.iter().copied()).collect();
            free.sort_unstable();
            let edges: Vec<[usize; 2]> =
                draft.edges().into_iter().filter(|edge| free.binary_search(edge).is_err()).collect();
            negative.numbers.iter().for_each(|&number| draft.bars.add(negative.mark, number, edges.iter().copied()));
        }
    }
}

impl Dot {
    fn lifts(&self, negative: &Negative, size: u32) -> bool {
        let is_barred = |difference: u32| negative.numbers.contains(&difference);
        match (self.mark, negative.mark) {
            (EdgeMark::Difference, EdgeMark::Difference) => self.number == 1 && is_barred(1),
            (EdgeMark::Difference, EdgeMark::Ratio) => self.overrides,
            (EdgeMark::Ratio, EdgeMark::Difference) => {
                self.overrides && (1..=size / self.number).any(|lower| is_barred(lower * (self.number - 1)))
            }
            _ => false,
        }
    }
}
