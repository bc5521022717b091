//! Two strong links of one digit: skyscraper, two-string kite, turbot fish and empty rectangle.

use super::board::PlayerBoard;
use super::finds::Finds;
use crate::grid::CellSet;
use crate::logic::bits::{Flow, GO_ON};
use crate::logic::deduction::{Alternating, Bond, Claim, Deduction, Pattern, Strong};
use crate::logic::technique::Technique;

fn link<const W: usize>(digit: usize, house: usize, ends: [CellSet<W>; 2]) -> Strong {
    Strong { ends: ends.map(|cells| Claim { digit, cells: cells.collect() }), bond: Bond::House(house) }
}

fn chain(links: [Strong; 2]) -> Pattern {
    Pattern::Alternating(Alternating { links: links.into(), is_loop: false })
}

/// Any two links whose inner ends see each other are a turbot fish. The other two names are for its common shapes.
pub fn find<const W: usize>(board: &PlayerBoard<W>, technique: Technique, finds: &mut Finds) -> Flow {
    let terrain = &board.terrain;
    let in_row = |[one, other]: [usize; 2]| terrain.row_of(one) == terrain.row_of(other);
    let in_column = |[one, other]: [usize; 2]| terrain.column_of(one) == terrain.column_of(other);
    let has_shape = |one: [usize; 2], other: [usize; 2]| {
        let (inner, outer) = ([one[1], other[0]], [one[0], other[1]]);
        match technique {
            Technique::Skyscraper if in_row(one) => in_row(other) && in_column(inner) && !in_column(outer),
            Technique::Skyscraper => in_column(one) && in_column(other) && in_row(inner) && !in_row(outer),
            Technique::TwoStringKite => (in_row(one) && in_column(other)) || (in_column(one) && in_row(other)),
            _ => true,
        }
    };
    for digit in 0..board.size {
        let both_ways = |&(house, [one, other]): &(usize, [usize; 2])| [(house, [one, other]), (house, [other, one])];
        let links: Vec<(usize, [usize; 2])> = board.conjugates(digit).iter().flat_map(both_ways).collect();
        let mut steps = Vec::new();
        for &(house, one) in &links {
            for &(next, other) in
                links.iter().filter(|(_, other)| one[1] < other[0] && board.peers(one[1]).has(other[0]))
            {
                let victims = board.peers(one[0]) & board.peers(other[1]) & board.holders[digit];
                if !victims.is_none() && !other.iter().any(|cell| one.contains(cell)) && has_shape(one, other) {
                    let links = [(house, one), (next, other)]
                        .map(|(house, ends)| link::<W>(digit, house, ends.map(CellSet::just)));
                    let step = Deduction::eliminating(technique, board.candidates(victims, 1 << digit), chain(links));
                    steps.extend(step.map(|step| ([one[1], other[0]], step)));
                }
            }
        }
        match technique {
            Technique::TwoStringKite => finds.offer_with_twins(technique, &steps)?,
            _ => finds.offer(steps.into_iter().map(|(_, step)| step))?,
        }
    }
    GO_ON
}

/// In a box the digit lies on a cross. A strong link that rules out one arm leaves the other.
pub fn empty_rectangles<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    let terrain = &board.terrain;
    for digit in 0..board.size {
        let (links, mut steps) = (board.conjugates(digit), Vec::new());
        for region in 0..terrain.first_row {
            let own = board.house(region) & board.holders[digit];
            for centre in board.house(region).filter(|_| !own.is_none()) {
                let [row, column] = [terrain.row_of(centre), terrain.column_of(centre)].map(|line| board.house(line));
                if !own.lies_in(row | column) || own.lies_in(row) || own.lies_in(column) {
                    continue;
                }
                let outside = links.iter().filter(|(_, ends)| !CellSet::of(ends).meets(board.house(region)));
                for (house, [far, near]) in outside.flat_map(|&(house, [a, b])| [(house, [a, b]), (house, [b, a])]) {
                    for (arm, other) in
                        [(row, column), (column, row)].into_iter().filter(|(arm, _)| arm.has(near) && !arm.has(far))
                    {
                        let victims = (other & board.peers(far)) - board.house(region);
                        let eliminations = board.candidates(victims & board.holders[digit], 1 << digit);
                        if !eliminations.is_empty() {
                            let links = [
                                link::<W>(digit, house, [far, near].map(CellSet::just)),
                                link(digit, region, [own & arm, own - arm]),
                            ];
                            let step = Deduction::eliminating(Technique::EmptyRectangle, eliminations, chain(links));
                            steps.extend(step.map(|step| (region, step)));
                        }
                    }
                }
            }
        }
        finds.offer_with_twins(Technique::EmptyRectangle, &steps)?;
    }
    GO_ON
}
