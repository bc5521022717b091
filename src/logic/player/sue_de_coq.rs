//! Sue de Coq: cells where two houses cross, and some in each, with a digit for every cell.

use std::cell::OnceCell;

use super::board::PlayerBoard;
use super::finds::{Finds, SearchArea};
use crate::grid::CellSet;
use crate::logic::bits::{Bits, Flow, GO_ON, SetChoices, count, those};
use crate::logic::deduction::{Deduction, Pattern};
use crate::logic::technique::Technique;
use crate::logic::view::View;

/// In the centre, or in an arm.
const MOST_CELLS: usize = 4;

/// Some cells of one house, with their candidates.
type HousePart = (Bits, Bits);

fn parts<const W: usize>(
    board: &PlayerBoard<W>,
    house: usize,
    cells: CellSet<W>,
    most_digits: usize,
) -> Vec<HousePart> {
    let (among, mut parts) = (those(board.size, |position| cells.has(board.cell_at(house, position))), Vec::new());
    let set = |position: usize| board.marks[board.cell_at(house, position)];
    let _ = SetChoices { set, most_sets: MOST_CELLS, most_members: most_digits }.each(among, |positions, digits| {
        parts.push((positions, digits));
        GO_ON
    });
    parts
}

pub fn find<const W: usize>(board: &PlayerBoard<W>, finds: &mut Finds) -> Flow {
    let by_house: Vec<OnceCell<Vec<HousePart>>> = vec![OnceCell::new(); board.houses().len()];
    let candidates_in = |house: usize| (0..board.size).map(|digit| count(board.places(house, digit))).sum::<usize>();
    let candidates: Vec<usize> = board.houses().map(candidates_in).collect();
    for (index, &houses) in board.sight.crossings.iter().enumerate() {
        finds.in_time()?;
        let (patch, candidates) = (SearchArea::Crossing(index), candidates[houses[0]] + candidates[houses[1]]);
        if finds.memory.was_fruitless(patch, candidates) {
            continue;
        }
        let [one, other] = houses.map(|house| board.house(house) & board.empty);
        let mut centres = parts(board, houses[0], one & other, 2 * MOST_CELLS + 1);
        centres.retain(|&(positions, digits)| count(positions) >= 2 && count(digits) >= count(positions) + 2);
        if centres.is_empty() {
            continue;
        }
        let arms = houses.map(|house| {
            by_house[house].get_or_init(|| parts(board, house, board.house(house) & board.empty, MOST_CELLS + 3))
        });
        for (positions, digits) in centres {
            let centre = board.cells_at(houses[0], positions);
            // An arm's own digits take up that many of its cells, and the others take digits of the centre.
            let useful = |side: usize| {
                let own = those(board.size, |position| centre.has(board.cell_at(houses[side], position)));
                let takes = move |&(cells, held): &HousePart| {
                    let taken = count(cells)
                        .checked_sub(count(held & !digits))
                        .filter(|&taken| taken > 0 && cells & own == 0)?;
                    Some((cells, held, taken))
                };
                arms[side].iter().filter_map(takes)
            };
            let seconds: Vec<(Bits, Bits, usize)> = useful(1).collect();
            for (first, in_first, taken) in useful(0) {
                for &(second, in_second, more) in &seconds {
                    if in_first & in_second & digits == 0 && count(positions) + taken + more == count(digits) {
                        let arms = [board.cells_at(houses[0], first), board.cells_at(houses[1], second)];
                        finds.weigh(
                            count(positions) + count(first) + count(second),
                            conclude(board, houses, centre, arms),
                        );
                    }
                }
            }
        }
        if finds.steps.is_empty() {
            finds.memory.note_fruitless(patch, candidates);
        }
    }
    GO_ON
}

fn conclude<const W: usize>(
    board: &PlayerBoard<W>,
    houses: [usize; 2],
    centre: CellSet<W>,
    arms: [CellSet<W>; 2],
) -> Option<Deduction> {
    if arms[0].meets(arms[1]) {
        return None;
    }
    let locked =
        [0, 1].map(|side| board.digits_of(arms[side]) | board.digits_of(centre) & !board.digits_of(arms[1 - side]));
    let eliminations = board.gather(locked[0] | locked[1], |digit| {
        let sides = (0..2).filter(|&side| locked[side] >> digit & 1 != 0);
        sides.fold(CellSet::NONE, |victims, side| victims | (board.house(houses[side]) - centre - arms[side]))
    });
    let pattern = Pattern::SueDeCoq { houses, centre: centre.collect(), arms: arms.map(Iterator::collect) };
    Deduction::eliminating(Technique::SueDeCoq, eliminations, pattern)
}
