//! Unique rectangles and loops: cells that would allow two solutions if left with two digits.

use super::board::RatingBoard;
use super::classic_sets::{
    ALL, ClassicCells, HOUSES, PEERS, Set, cell_at, cells_at, common_peers, each, each_cell, first, houses_of,
    places_of, select, shared_houses, size, subsets, union,
};
use super::deduction::{Candidate, Deduction, Escape, Pattern, Subset};
use super::technique::Technique;

pub fn find(board: &RatingBoard) -> Option<Deduction> {
    let (mut best, mut considered) = (None, Vec::new());

    for start in each_cell(board.cells_with(2)) {
        let digits = board.marks.digits[start];
        let holders = each(digits).fold(!0, |holders, digit| holders & board.holders[digit]);
        let core = core(holders, start);
        if core >> start & 1 != 0 {
            LoopSearch {
                board,
                digits,
                core,
                cells: Vec::with_capacity(18),
                visited: 0,
                considered: &mut considered,
                best: &mut best,
            }
            .visit(start, [0; 2], 2, 0, None);
        }
    }
    best.map(|(_, step)| step)
}

/// In tenths, of the shortest loop that has at least `length` cells.
fn rating(length: usize) -> usize {
    if length > 8 { 50 } else { 43 + length.max(4).div_ceil(2) }
}

/// The members of `cells` that could be on a loop through `start`, which has two in each house it touches.
fn core(mut cells: ClassicCells, start: usize) -> ClassicCells {
    let has_company = |cells: ClassicCells, cell: usize| {
        places_of(cell).iter().fold(true, |all, &(house, _)| all & (cells & PEERS[cell] & HOUSES[house] != 0))
    };
    while has_company(cells, start) {
        let kept = each_cell(cells).fold(0, |kept, cell| kept | ClassicCells::from(has_company(cells, cell)) << cell);
        if kept == cells {
            return cells;
        }
        cells = kept;
    }
    0
}

struct LoopSearch<'a> {
    board: &'a RatingBoard,
    digits: Set,
    /// The cells that could be on a loop of the digits.
    core: ClassicCells,
    cells: Vec<usize>,
    visited: ClassicCells,
    /// Each loop is met from each of its pairs, and both ways round.
    considered: &'a mut Vec<(Set, ClassicCells)>,
    /// With its type number, which breaks ties.
    best: &'a mut Option<(u8, Deduction)>,
}

impl LoopSearch<'_> {
    /// `houses` are those touched by the even and by the odd cells so far. `spare` more cells may
    /// have other candidates, and any number may while `extras` is one digit.
    fn visit(&mut self, cell: usize, mut houses: [u32; 2], spare: i32, mut extras: Set, came_along: Option<usize>) {
        houses[self.cells.len() % 2] |= houses_of(cell);
        self.cells.push(cell);
        self.visited |= 1 << cell;
        let (length, places) = (self.cells.len(), &self.board.marks.places);
        let (low, high) = (first(self.digits), first(self.digits & (self.digits - 1)));
        for (house, position) in places_of(cell).into_iter().filter(|&(house, _)| Some(house) != came_along) {
            for next in
                each(places[house][low] & places[house][high] & !(1 << position)).map(|place| cell_at(house, place))
            {
                if next == self.cells[0] && houses[0] == houses[1] && length >= 4 {
                    self.consider_loop();
                } else if self.visited >> next & 1 == 0 {
                    // As on the scale, the extras of cells tried before this one count too.
                    let others = self.board.marks.digits[next] & !self.digits;
                    extras |= others;
                    let fits = (houses[length % 2] & houses_of(next) == 0) & (self.core >> next & 1 != 0);
                    if fits & ((others == 0) | (size(extras) == 1) | (spare > 0))
                        && self.could_win(rating(length + 1), 1)
                    {
                        self.visit(next, houses, spare - i32::from(others != 0), extras, Some(house));
                    }
                }
            }
        }
        self.cells.pop();
        self.visited &= !(1 << cell);
    }

    fn could_win(&self, rating: usize, kind: u8) -> bool {
        self.best.as_ref().is_none_or(|(best_kind, best)| (rating, kind) < (best.rating.0.into(), *best_kind))
    }

    fn consider_loop(&mut self) {
        let (board, digits) = (self.board, self.digits);
        if self.considered.contains(&(digits, self.visited)) {
            return;
        }
        self.considered.push((digits, self.visited));
        let others = |cell: usize| board.marks.digits[cell] & !digits;
        let roof: ClassicCells =
            self.cells.iter().filter(|&&cell| others(cell) != 0).fold(0, |roof, cell| roof | 1 << cell);
        let extras = each_cell(roof).fold(0, |extras, cell| extras | others(cell));
        if roof.count_ones() == 1 {
            self.offer(1, 0, Escape::OneCell, board.candidates(roof, digits));
        } else if size(extras) == 1 {
            self.offer(2, 0, Escape::OneDigit, board.candidates(common_peers(roof), extras));
        }
        if roof.count_ones() != 2 {
            return;
        }
        if size(extras) >= 2 {
            for count in size(extras)..=7 {
                shared_houses(roof).for_each(|house| self.consider_sets(house, roof, extras, count));
            }
        }
        let conjugate = each(digits).find_map(|digit| {
            shared_houses(roof).find(|&house| board.holders[digit] & HOUSES[house] == roof).map(|house| (house, digit))
        });
        if let Some((house, digit)) = conjugate {
            self.offer(4, 0, Escape::Conjugate { house, digit }, board.candidates(roof, digits & !(1 << digit)));
        }
    }

    /// Type 3: the two cells of `roof` act as one in a set of `count`.
    fn consider_sets(&mut self, house: usize, roof: ClassicCells, extras: Set, count: usize) {
        let (board, room) = (self.board, size(self.board.empty[house]));
        let roof_positions =
            each_cell(roof).fold(0, |positions: Set, cell| positions | 1 << places_of(cell)[house / 9].1);
        if room >= 2 * count {
            let candidates = board.digits_in(house);
            let in_both = each_cell(roof).fold(extras, |shared, cell| shared & board.marks.digits[cell]);
            for positions in subsets(select(&candidates, |digits| size(digits) >= 2) & !roof_positions, count - 1) {
                let (digits, cells) = (union(&candidates, positions) | in_both, cells_at(house, positions));
                if size(digits) == count && extras & !digits == 0 {
                    let eliminations = board.candidates(HOUSES[house] & !cells & !roof, digits);
                    self.offer(3, count - 1, Escape::Naked(Subset::new(house, positions, digits)), eliminations);
                }
            }
        }
        if room > 2 * count {
            let places = &board.marks.places[house];
            for further in subsets(select(places, |places| places != 0) & !extras & !self.digits, count - 2) {
                let digits = further | self.digits;
                let positions = union(places, digits) & !roof_positions;
                if size(positions) == count - 1 {
                    let cells = cells_at(house, positions);
                    self.offer(
                        3,
                        count - 2,
                        Escape::Hidden(Subset::new(house, positions, digits)),
                        board.candidates(cells, ALL & !digits),
                    );
                }
            }
        }
    }

    fn offer(&mut self, kind: u8, bonus: usize, escape: Escape, eliminations: Vec<Candidate>) {
        let length = self.cells.len();
        let rating = rating(length) + bonus;
        if !self.could_win(rating, kind) {
            return;
        }
        let technique = if length == 4 { Technique::UniqueRectangle } else { Technique::UniqueLoop };
        if let Some(step) = Deduction::eliminating(
            technique,
            eliminations,
            Pattern::Loop { cells: self.cells.clone(), digits: self.digits.into(), escape },
        ) {
            *self.best = Some((kind, step.rated(rating)));
        }
    }
}
