//! A puzzle in progress, with its candidates seen both by cell and by house.

use std::cell::Cell;

use super::bits::Bits;
use super::classic_sets::{
    ClassicCells, HOUSES, PEERS, Set, cell_at, common_peers, each, each_cell, houses_of, places_of, size,
};
use super::deduction::{Candidate, Deduction};
use super::sieve::{HouseSet, Slices};
use super::view::View;
use crate::grid::{Digits, Grid};

/// The candidates alone, which is all that following an assumption needs to copy.
#[derive(Clone, Copy)]
pub struct CandidateTable {
    /// By cell; empty once the cell is filled.
    pub digits: [Set; 81],
    /// For each house and digit, the positions that the digit may take.
    pub places: [[Set; 9]; 27],
}

impl CandidateTable {
    pub fn remove(&mut self, cell: usize, digit: usize) {
        self.digits[cell] &= !(1 << digit);
        for (house, position) in places_of(cell) {
            self.places[house][digit] &= !(1 << position);
        }
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.digits[candidate.cell()] >> candidate.digit() & 1 != 0
    }
}

#[derive(Clone)]
pub struct RatingBoard {
    /// From 1, with 0 for an empty cell.
    pub values: [u8; 81],
    pub marks: CandidateTable,
    /// By digit, the cells that have it as a candidate.
    pub holders: [ClassicCells; 9],
    /// By house, the positions of its empty cells.
    pub empty: [Set; 27],
    pub with_one_empty: HouseSet,
    pub slices: Slices,
    /// The cells that have changed since a search for pair exclusions last found none, and for triplet exclusions.
    pub unexamined: [Cell<ClassicCells>; 2],
    /// The houses that the last step changed, if it only eliminated; else all.
    pub just_changed: HouseSet,
}

impl RatingBoard {
    /// Nothing for a grid that is not 9x9. The givens must not clash.
    pub fn new(puzzle: &Grid) -> Option<Self> {
        let values = *puzzle.classic_values()?;
        let marks = CandidateTable { digits: [0; 81], places: [[0; 9]; 27] };
        let mut board = Self {
            values,
            marks,
            holders: [0; 9],
            empty: [0; 27],
            with_one_empty: 0,
            slices: [[0; 9]; 9],
            unexamined: [Cell::new(!0), Cell::new(!0)],
            just_changed: !0,
        };
        let mut used: [Set; 27] = [0; 27];
        for cell in 0..81 {
            places_of(cell).into_iter().for_each(|(house, _)| used[house] |= Digits::of(values[cell]).0 as Set);
        }
        for cell in (0..81).filter(|&cell| values[cell] == 0) {
            let places = places_of(cell);
            let digits = places.iter().fold(puzzle.allowed(cell).0 as Set, |digits, &(house, _)| digits & !used[house]);
            board.marks.digits[cell] = digits;
            places.iter().for_each(|&(house, position)| board.empty[house] |= 1 << position);
            for digit in each(digits) {
                board.holders[digit] |= 1 << cell;
                for (house, position) in places {
                    board.marks.places[house][digit] |= 1 << position;
                    board.slices[position][digit] |= 1 << house;
                }
            }
        }
        board.with_one_empty = board.houses_where(|empty| empty == 1);
        Some(board)
    }

    /// This board with fewer candidates.
    pub fn narrowed_to(&self, marks: &CandidateTable) -> Self {
        let mut board = self.clone();
        for cell in 0..81 {
            each(self.marks.digits[cell] & !marks.digits[cell])
                .for_each(|digit| board.eliminate(Candidate::new(cell, digit)));
        }
        board
    }

    /// The values, with the candidates as pencil marks while there are any.
    pub fn to_grid(&self) -> Grid {
        let grid = Grid::classic(&self.values);
        let marks = (0..81).map(|cell| Digits(self.marks.digits[cell].into()) | Digits::of(self.values[cell]));
        grid.with_marks(marks.collect())
    }

    pub fn is_full(&self) -> bool {
        self.empty[..9] == [0; 9]
    }

    pub fn eliminate(&mut self, candidate: Candidate) {
        for (house, position) in places_of(candidate.cell()) {
            self.slices[position][candidate.digit()] &= !(1 << house);
        }
        self.marks.remove(candidate.cell(), candidate.digit());
        self.holders[candidate.digit()] &= !(1 << candidate.cell());
        self.unexamined.iter_mut().for_each(|cells| *cells.get_mut() |= 1 << candidate.cell());
    }

    /// Fills a cell, and clears its digit from the cell's peers.
    pub fn place(&mut self, candidate: Candidate) {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        self.values[cell] = digit as u8 + 1;
        // Clearing all nine digits, there or not, is quicker than a loop that cannot be predicted.
        self.marks.digits[cell] = 0;
        self.holders.iter_mut().for_each(|holders| *holders &= !(1 << cell));
        for (house, position) in places_of(cell) {
            self.marks.places[house].iter_mut().for_each(|places| *places &= !(1 << position));
            self.slices[position].iter_mut().for_each(|houses| *houses &= !(1 << house));
            self.empty[house] &= !(1 << position);
            self.with_one_empty =
                self.with_one_empty & !(1 << house) | HouseSet::from(size(self.empty[house]) == 1) << house;
        }
        each_cell(self.holders[digit] & PEERS[cell]).for_each(|peer| self.eliminate(Candidate::new(peer, digit)));
    }

    pub fn apply(&mut self, step: &Deduction) {
        let houses = step.eliminations.iter().map(|candidate| houses_of(candidate.cell()));
        self.just_changed = houses.fold(if step.placement.is_some() { !0 } else { 0 }, |all, houses| all | houses);
        step.eliminations.iter().for_each(|&candidate| self.eliminate(candidate));
        step.placement.into_iter().for_each(|candidate| self.place(candidate));
    }

    /// The candidates of each cell of a house.
    pub fn digits_in(&self, house: usize) -> [Set; 9] {
        std::array::from_fn(|position| self.marks.digits[cell_at(house, position)])
    }

    /// The houses whose number of empty cells is `wanted`.
    pub fn houses_where(&self, wanted: impl Fn(usize) -> bool) -> HouseSet {
        (0..27).fold(0, |houses, house| houses | HouseSet::from(wanted(size(self.empty[house]))) << house)
    }

    /// The cells with at least one candidate, at least two, three and four.
    pub fn cells_with_at_least(&self) -> [ClassicCells; 4] {
        self.holders.iter().fold([0; 4], |[one, two, three, four], cells| {
            [one | cells, two | one & cells, three | two & cells, four | three & cells]
        })
    }

    /// The cells with exactly `count` candidates, from 1 to 3.
    pub fn cells_with(&self, count: usize) -> ClassicCells {
        let at_least = self.cells_with_at_least();
        at_least[count - 1] & !at_least[count]
    }

    /// The candidates for `digits` in `cells`.
    pub fn candidates(&self, cells: ClassicCells, digits: Set) -> Vec<Candidate> {
        let holders = each(digits).fold(0, |holders, digit| holders | self.holders[digit]);
        let of_cell =
            |cell: usize| each(self.marks.digits[cell] & digits).map(move |digit| Candidate::new(cell, digit));
        each_cell(cells & holders).flat_map(of_cell).collect()
    }
}

impl View for RatingBoard {
    fn size(&self) -> usize {
        9
    }

    fn digits(&self, cell: usize) -> Bits {
        self.marks.digits[cell].into()
    }

    fn places(&self, house: usize, digit: usize) -> Bits {
        self.marks.places[house][digit].into()
    }

    fn cell_at(&self, house: usize, position: usize) -> usize {
        cell_at(house, position)
    }

    fn is_in(&self, cell: usize, house: usize) -> bool {
        HOUSES[house] >> cell & 1 != 0
    }

    fn seeing(&self, cells: &[usize], digit: usize) -> Vec<Candidate> {
        self.candidates(common_peers(cells.iter().fold(0, |all, cell| all | 1 << cell)), 1 << digit)
    }
}
