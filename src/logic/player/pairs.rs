//! Cells with the same two candidates: remote pairs and W-wings.

use super::board::PlayerBoard;
use super::finds::Finds;
use crate::grid::CellSet;
use crate::logic::bits::{Flow, GO_ON, each, first};
use crate::logic::deduction::{Alternating, Bond, Candidate, Deduction, Pattern, Strong};
use crate::logic::technique::Technique;

/// A longer one is left to XY-chains.
const MOST_REMOTE_CELLS: usize = 8;

fn alike<const W: usize>(board: &PlayerBoard<W>, cell: usize, pairs: CellSet<W>) -> CellSet<W> {
    each(board.marks[cell]).fold(pairs, |alike, digit| alike & board.holders[digit])
}

fn in_cell(cell: usize, digits: [usize; 2]) -> Strong {
    Strong::between(digits.map(|digit| Candidate::new(cell, digit)), Bond::Cell)
}

pub fn remote_pairs<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    let pairs = board.pairs();
    for start in pairs {
        let alike = alike(board, start, pairs);
        if alike.size() >= 4 {
            extend(board, &mut vec![start], alike - CellSet::just(start), finds);
        }
    }
    GO_ON
}

fn extend<const W: usize>(board: &PlayerBoard<W>, cells: &mut Vec<usize>, unused: CellSet<W>, finds: &mut Finds) {
    let (last, digits) = (cells[cells.len() - 1], board.marks[cells[0]]);
    if cells.len() >= 4 && cells.len().is_multiple_of(2) && cells[0] < last {
        let mut victims = CellSet::NONE;
        for (index, &one) in cells.iter().enumerate() {
            let opposite = cells.iter().skip(index + 3).step_by(2);
            victims = opposite.fold(victims, |victims, &other| victims | (board.peers(one) & board.peers(other)));
        }
        let eliminations = board.candidates(victims & board.empty, digits);
        if !eliminations.is_empty() {
            let (low, high) = (first(digits), digits.ilog2() as usize);
            let links = cells
                .iter()
                .zip([[low, high], [high, low]].into_iter().cycle())
                .map(|(&cell, digits)| in_cell(cell, digits));
            let pattern = Pattern::Alternating(Alternating { links: links.collect(), is_loop: false });
            finds.weigh(cells.len(), Deduction::eliminating(Technique::RemotePair, eliminations, pattern));
        }
    }
    if cells.len() < MOST_REMOTE_CELLS && finds.would_take(cells.len() + 1) {
        for next in unused & board.peers(last) {
            cells.push(next);
            extend(board, cells, unused - CellSet::just(next), finds);
            cells.pop();
        }
    }
}

pub fn w_wings<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    let links: Vec<Vec<(usize, [usize; 2])>> = (0..board.size).map(|digit| board.conjugates(digit)).collect();
    let mut pairs = board.pairs();
    while let Some(one) = pairs.next() {
        for (other, linked) in
            alike(board, one, pairs).flat_map(|other| each(board.marks[one]).map(move |digit| (other, digit)))
        {
            let gone = first(board.marks[one] & !(1 << linked));
            let victims = board.peers(one) & board.peers(other) & board.holders[gone];
            let both_ways = links[linked].iter().flat_map(|&(house, [a, b])| [(house, [a, b]), (house, [b, a])]);
            let joins = |&(_, [near, far]): &(usize, [usize; 2])| {
                board.peers(one).has(near) && board.peers(other).has(far) && near != other && far != one
            };
            finds.offer(both_ways.take_while(|_| !victims.is_none()).filter(joins).filter_map(|(house, ends)| {
                let bridge = Strong::between(ends.map(|cell| Candidate::new(cell, linked)), Bond::House(house));
                let links = vec![in_cell(one, [gone, linked]), bridge, in_cell(other, [linked, gone])];
                let pattern = Pattern::Alternating(Alternating { links, is_loop: false });
                Deduction::eliminating(Technique::WWing, board.candidates(victims, 1 << gone), pattern)
            }))?;
        }
    }
    GO_ON
}
