//! Finned and sashimi fish: a fish but for some candidates, and a cell that sees them all.

use super::board::PlayerBoard;
use super::finds::{Finds, SearchArea};
use crate::grid::CellSet;
use crate::logic::bits::{Bits, Flow, GO_ON, SetChoices, count, each, those};
use crate::logic::deduction::{ChosenLines, Deduction, Fish, Pattern};
use crate::logic::technique::Technique;
use crate::logic::view::View;

/// By size from 2: finned, and sashimi.
const NAMES: [[Technique; 2]; 3] = [
    [Technique::FinnedXWing, Technique::SashimiXWing],
    [Technique::FinnedSwordfish, Technique::SashimiSwordfish],
    [Technique::FinnedJellyfish, Technique::SashimiJellyfish],
];

/// Sashimi fish come after all finned ones of their size.
pub fn find<const W: usize>(board: &PlayerBoard<W>, size: usize, finds: &mut Finds) -> Flow {
    let (rows, columns) = (board.terrain.first_row, board.terrain.first_column());
    let ([finned, sashimi], mut waiting) = (NAMES[size - 2], Vec::new());
    for digit in (0..board.size).filter(|&digit| board.holders[digit].size() > size) {
        finds.in_time()?;
        let (patch, candidates, known) = (SearchArea::Fish { size, digit }, board.holders[digit].size(), waiting.len());
        if finds.memory.was_fruitless(patch, candidates) {
            continue;
        }
        for kinds in [[rows, columns], [columns, rows]] {
            let fish = lines_of_fish(board, digit, kinds, size).into_iter();
            let steps: Vec<(ChosenLines, Deduction)> =
                fish.filter_map(|[base, cover]| Some((base, conclude(board, digit, base, cover)?))).collect();
            finds.offer_with_twins(finned, &steps)?;
            waiting.extend((!steps.is_empty()).then_some(steps));
        }
        if waiting.len() == known {
            finds.memory.note_fruitless(patch, candidates);
        }
    }
    waiting.iter().try_for_each(|steps| finds.offer_with_twins(sashimi, steps))
}

/// If a victim were true, the base lines would have one cover line too few between them.
fn lines_of_fish<const W: usize>(
    board: &PlayerBoard<W>,
    digit: usize,
    kinds: [usize; 2],
    size: usize,
) -> Vec<[ChosenLines; 2]> {
    let ([base_kind, cover_kind], mut found) = (kinds, Vec::new());
    let is_by_rows = base_kind < cover_kind;
    let place = |cell: usize| {
        if is_by_rows { (cell / board.size, cell % board.size) } else { (cell % board.size, cell / board.size) }
    };
    let whole: Vec<Bits> = (0..board.size).map(|line| board.places(base_kind + line, digit)).collect();
    let mut left = whole.clone();
    for victim in board.holders[digit] {
        let ((own, crossing), mut finned) = (place(victim), 0);
        left.copy_from_slice(&whole);
        for (line, position) in (board.peers(victim) & board.holders[digit]).map(place) {
            left[line] &= !(1 << position);
            finned |= Bits::from(position != crossing && line != own) << line;
        }
        if finned == 0 {
            continue;
        }
        let among = those(board.size, |line| line != own && (1..size).contains(&count(left[line])));
        let choices = SetChoices { set: |line: usize| left[line], most_sets: size, most_members: size - 1 };
        let _ = choices.each(among, |bases, covers| {
            if count(bases) == size && count(covers) == size - 1 && bases & finned != 0 {
                found.push([
                    ChosenLines { kind: base_kind, chosen: bases },
                    ChosenLines { kind: cover_kind, chosen: covers | 1 << crossing },
                ]);
            }
            GO_ON
        });
    }
    found.sort_by_key(|[base, cover]| (base.chosen, cover.chosen));
    found.dedup();
    found
}

fn conclude<const W: usize>(
    board: &PlayerBoard<W>,
    digit: usize,
    base: ChosenLines,
    cover: ChosenLines,
) -> Option<Deduction> {
    let cells = |lines: ChosenLines| {
        lines.houses().fold(CellSet::NONE, |all, house| all | board.house(house)) & board.holders[digit]
    };
    let fins = cells(base) - cells(cover);
    if fins.is_none() {
        return None;
    }
    let is_sashimi = each(base.chosen).any(|line| count(board.places(base.kind + line, digit) & cover.chosen) < 2);
    let eliminations = board.candidates((cells(cover) - cells(base)) & board.seen_by(fins), 1 << digit);
    let pattern = Pattern::Fish(Fish { digit, base, cover, fins: fins.collect() });
    Deduction::eliminating(NAMES[count(base.chosen) - 2][usize::from(is_sashimi)], eliminations, pattern)
}
