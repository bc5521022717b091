//! Sets of cells with the same digits. Its number says how many sets there are.

use smallvec::SmallVec;

use crate::grid::digits::Digits;
use crate::grid::rules::counts;
use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;

pub const KIND: Kind = Kind {
    name: "same-values",
    demand: "cut into that many equal sets, each holds the same digits as often, in any order",
    numbers: Numbers::List,
    takes: Takes::Sets,
    is_obeyed,
    constrain,
    fault,
    ..Kind::USUAL
};

fn fault(numbers: &[u32], cells: usize) -> Option<&'static str> {
    let fits = matches!(*numbers, [sets] if sets >= 2 && cells.is_multiple_of(sets as usize));
    (!fits).then_some("the number of sets, two or more, and then as many cells for each")
}

fn length(clue: &Clue) -> usize {
    clue.cells.len() / clue.numbers[0] as usize
}

fn is_obeyed(clue: &Clue, grid: &Partial) -> bool {
    (1..=grid.layout.size() as u32).all(|digit| {
        let counts = || clue.cells.chunks(length(clue)).map(|set| grid.counts(set, digit));
        counts().map(|own| *own.start()).max() <= counts().map(|own| *own.end()).min()
    })
}

fn constrain(clue: &Clue, plan: &mut Plan) {
    let (length, all) = (length(clue), plan.layout.digits());
    if length == 1 {
        return plan.relate(clue.steps(1), |first, second| first == second);
    }
    for two in clue.cells.windows(2 * length).step_by(length) {
        plan.add_up_weighted(
            two.iter().enumerate().map(|(index, &cell)| (cell, if index < length { 1 } else { -1 })),
            0,
        );
    }
    plan.prune(&clue.cells, move |cells| {
        let shared = |digit: u8| {
            let counts = cells.chunks(length).map(|set| counts::of(set, digit).into_inner());
            let (least, most) = counts.fold((0, length), |(least, most), own| (least.max(own.0), most.min(own.1)));
            (digit, least..=most)
        };
        let wanted: SmallVec<[_; 9]> = all.map(shared).collect();
        cells.chunks_mut(length).try_for_each(|set| counts::prune(set, wanted.iter().cloned()).map(drop))?;
        Some(Digits::NONE)
    });
}
