//! Unique, hidden and avoidable rectangles: four cells in which two digits could swap.

use super::board::PlayerBoard;
use super::finds::Finds;
use crate::grid::CellSet;
use crate::logic::bits::{Bits, Flow, GO_ON, SetChoices, count, each, first, those};
use crate::logic::deduction::{Candidate, Deduction, Escape, Pattern, Subset};
use crate::logic::technique::Technique;
use crate::logic::view::View;

/// In the naked set of type 3, beside the two corners.
const MOST_HELPERS: usize = 5;

struct Rectangle<'a, const W: usize> {
    board: &'a PlayerBoard<W>,
    /// The rectangle's cells, in order round it.
    corners: [usize; 4],
    digits: Bits,
}

/// Visits each rectangle that starts at one of `starts`, has its other corners among `others`, and could swap.
fn each_rectangle<const W: usize>(
    board: &PlayerBoard<W>,
    (start, digits): (usize, Bits),
    others: CellSet<W>,
    mut visit: impl FnMut(Rectangle<W>) -> Flow,
) -> Flow {
    let terrain = &board.terrain;
    let along = |line: usize| (board.house(line) & others) - CellSet::just(start);
    for beside in along(terrain.row_of(start)) {
        for below in along(terrain.column_of(start)) {
            let rectangle = Rectangle { board, corners: [start, beside, below + beside - start, below], digits };
            if others.has(rectangle.corners[2]) && rectangle.could_swap() {
                visit(rectangle)?;
            }
        }
    }
    GO_ON
}

pub fn unique<const W: usize>(board: &PlayerBoard<W>, technique: Technique, finds: &mut Finds) -> Flow {
    for start in board.pairs() {
        let digits = board.marks[start];
        // A corner may have lost one of the digits: the solution would not depend on how it was found.
        let others = each(digits).fold(CellSet::NONE, |all, digit| all | board.holders[digit]);
        each_rectangle(board, (start, digits), others, |rectangle| {
            let is_first = rectangle.corners.iter().all(|&corner| corner >= start || board.marks[corner] != digits);
            match technique {
                Technique::HiddenRectangle => finds.offer(rectangle.hidden()),
                _ if is_first => finds.offer(rectangle.of_type(technique)),
                _ => GO_ON,
            }
        })?;
    }
    GO_ON
}

/// Two or three corners have been filled, though not by the setter.
pub fn avoidable<const W: usize>(board: &PlayerBoard<W>, technique: Technique, finds: &mut Finds) -> Flow {
    let is_entry = |&cell: &usize| board.values[cell] != 0 && board.puzzle.values()[cell] == 0;
    let mut entries = vec![CellSet::NONE; board.size];
    (0..board.values.len()).filter(is_entry).for_each(|cell| entries[usize::from(board.values[cell]) - 1].insert(cell));
    let starts = if technique == Technique::AvoidableRectangle2 { board.pairs() } else { board.empty };
    for (start, own) in starts.flat_map(|cell| each(board.marks[cell]).map(move |digit| (cell, digit))) {
        // A corner beside the start has the other digit, and one beyond that has the start's own.
        let lines = board.house(board.terrain.row_of(start)) | board.house(board.terrain.column_of(start));
        for other in (0..board.size).filter(|&other| entries[other].meets(lines) && !entries[own].is_none()) {
            let open = if technique == Technique::AvoidableRectangle2 { board.holders[other] } else { CellSet::NONE };
            let digits = 1 << own | 1 << other;
            each_rectangle(board, (start, digits), entries[own] | entries[other] | open, |rectangle| {
                let [_, beside, opposite, below] = rectangle.corners;
                let roof: CellSet<W> = CellSet::of(&rectangle.corners) & board.empty;
                let is_deadly =
                    entries[own].has(opposite) && [beside, below].iter().all(|&side| !entries[own].has(side));
                finds.offer(match (technique, roof.size()) {
                    _ if !is_deadly || roof.min() != Some(start) => None,
                    (Technique::AvoidableRectangle1, 1) => {
                        rectangle.step(technique, Escape::OneCell, board.candidates(roof, 1 << own))
                    }
                    (Technique::AvoidableRectangle2, 2) => rectangle.one_digit(technique, roof),
                    _ => None,
                })
            })?;
        }
    }
    GO_ON
}

impl<const W: usize> Rectangle<'_, W> {
    /// Whether every rule that holds with the digits one way round holds with them the other way too.
    fn could_swap(&self) -> bool {
        let (board, [a, b, c, d]) = (self.board, self.corners);
        let is_even = |[a, b, c, d]: [bool; 4]| u8::from(a) + u8::from(c) == u8::from(b) + u8::from(d);
        let is_even_house = |house: CellSet<W>| is_even([house.has(a), house.has(b), house.has(c), house.has(d)]);
        let has_even_houses =
            |&cell: &usize| board.terrain.homes[cell].iter().all(|&(house, _)| is_even_house(board.house(house)));
        let is_free = |&cell: &usize| self.digits & !board.puzzle.allowed(cell).0 == 0 && !board.terrain.is_bound[cell];
        self.corners.iter().all(has_even_houses)
            && self.corners.iter().all(is_free)
            && board.terrain.groups.iter().all(|cells| is_even(self.corners.map(|cell| cells.contains(&cell))))
    }

    fn step(&self, technique: Technique, escape: Escape, eliminations: Vec<Candidate>) -> Option<Deduction> {
        let cells = if eliminations.is_empty() { Vec::new() } else { self.corners.into() };
        Deduction::eliminating(technique, eliminations, Pattern::Loop { cells, digits: self.digits, escape })
    }

    fn of_type(&self, technique: Technique) -> Vec<Deduction> {
        let (board, digits) = (self.board, self.digits);
        let roof: CellSet<W> = self.corners.into_iter().filter(|&corner| board.marks[corner] & !digits != 0).collect();
        let is_side = roof.size() == 2 && roof.has(self.corners[1]) != roof.has(self.corners[3]);
        let roof_houses = || board.houses().filter(move |&house| roof.lies_in(board.house(house)));
        let steps: Vec<Option<Deduction>> = match (technique, roof.size()) {
            (Technique::UniqueRectangle1, 1) => {
                vec![self.step(technique, Escape::OneCell, board.candidates(roof, digits))]
            }
            (Technique::UniqueRectangle2, 2) if is_side => vec![self.one_digit(technique, roof)],
            (Technique::UniqueRectangle3, 2) => {
                return roof_houses().flat_map(|house| self.with_naked_sets(house, roof)).collect();
            }
            (Technique::UniqueRectangle4, 2) if is_side => each(digits)
                .map(|digit| {
                    let house = roof_houses().find(|&house| self.confines(house, digit))?;
                    self.step(
                        technique,
                        Escape::Conjugate { house, digit },
                        board.candidates(roof, digits & !(1 << digit)),
                    )
                })
                .collect(),
            (Technique::UniqueRectangle5, 2 | 3) if !is_side => vec![self.one_digit(technique, roof)],
            (Technique::UniqueRectangle6, 2) if !is_side => each(digits)
                .filter(|&digit| self.lines_confine(0, digit) && self.lines_confine(2, digit))
                .map(|digit| self.step(technique, Escape::Cross { digit }, board.candidates(roof, 1 << digit)))
                .collect(),
            _ => Vec::new(),
        };
        steps.into_iter().flatten().collect()
    }

    /// Whether a house needs the digit, and has it only in corners.
    fn confines(&self, house: usize, digit: usize) -> bool {
        let holders = self.board.holders[digit] & self.board.house(house);
        !holders.is_none() && holders.lies_in(CellSet::of(&self.corners))
    }

    fn lines_confine(&self, corner: usize, digit: usize) -> bool {
        let (terrain, cell) = (&self.board.terrain, self.corners[corner]);
        self.confines(terrain.row_of(cell), digit) && self.confines(terrain.column_of(cell), digit)
    }

    fn one_digit(&self, technique: Technique, roof: CellSet<W>) -> Option<Deduction> {
        let extra = Some(self.board.digits_of(roof) & !self.digits).filter(|extras| extras.is_power_of_two())?;
        let victims = self.board.seen_by(roof & self.board.holders[first(extra)]);
        self.step(technique, Escape::OneDigit, self.board.candidates(victims, extra))
    }

    /// The roof's other candidates act as one cell of the set.
    fn with_naked_sets(&self, house: usize, roof: CellSet<W>) -> Vec<Deduction> {
        let (board, mut steps) = (self.board, Vec::new());
        let extras = board.digits_of(roof) & !self.digits;
        let among = those(board.size, |position| (board.empty - roof).has(board.cell_at(house, position)));
        let set = |position: usize| board.marks[board.cell_at(house, position)] | extras;
        let _ = SetChoices { set, most_sets: MOST_HELPERS, most_members: MOST_HELPERS + 1 }.each(
            among,
            |positions, digits| {
                if count(digits) == count(positions) + 1 {
                    let cells = board.cells_at(house, positions);
                    let within = |digit: usize| if extras >> digit & 1 != 0 { cells | roof } else { cells };
                    let eliminations = board
                        .gather(digits, |digit| board.seen_by(within(digit) & board.holders[digit]) - roof - cells);
                    steps.extend(self.step(
                        Technique::UniqueRectangle3,
                        Escape::Naked(Subset { house, positions, digits }),
                        eliminations,
                    ));
                }
                GO_ON
            },
        );
        steps.sort_by_key(|step| {
            if let Pattern::Loop { escape: Escape::Naked(set), .. } = step.pattern { count(set.digits) } else { 0 }
        });
        steps
    }

    fn hidden(&self) -> impl Iterator<Item = Deduction> {
        let opposite = CellSet::just(self.corners[2]);
        each(self.digits).filter(|&digit| self.lines_confine(2, digit)).filter_map(move |digit| {
            let eliminations = self.board.candidates(opposite, self.digits & !(1 << digit));
            self.step(Technique::HiddenRectangle, Escape::Corner { digit }, eliminations)
        })
    }
}
