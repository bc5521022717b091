//! A puzzle in progress, of any size. `W` is the number of words in a set of its cells.

use std::sync::Arc;

use crate::grid::{CellSet, Digits, Grid};
use crate::logic::bits::{Bits, each, is_pair};
use crate::logic::deduction::{Candidate, Deduction};
use crate::logic::scene::Scene;
use crate::logic::terrain::Terrain;
use crate::logic::view::View;

/// The terrain as sets of cells.
pub struct TerrainSets<const W: usize> {
    pub houses: Vec<CellSet<W>>,
    pub peers: Vec<CellSet<W>>,
    /// Each two houses that share two cells or more, the earlier first.
    pub crossings: Vec<[usize; 2]>,
}

impl<const W: usize> TerrainSets<W> {
    /// It is kept with the terrain, which puzzles without rules share.
    fn of(terrain: &Terrain) -> Arc<Self> {
        let kept = Arc::clone(terrain.sight.get_or_init(|| Arc::new(Self::new(terrain))));
        kept.downcast().expect("the boards of one terrain are equally wide")
    }

    fn new(terrain: &Terrain) -> Self {
        let houses: Vec<CellSet<W>> = terrain.houses.iter().map(|house| CellSet::of(&house.cells)).collect();
        let mut crossings: Vec<[usize; 2]> =
            (0..houses.len()).flat_map(|one| (one + 1..houses.len()).map(move |other| [one, other])).collect();
        crossings.retain(|&[one, other]| (houses[one] & houses[other]).nth(1).is_some());
        Self { houses, peers: terrain.peers.iter().map(|peers| CellSet::of(peers)).collect(), crossings }
    }
}

#[derive(Clone)]
pub struct PlayerBoard<const W: usize> {
    /// The puzzle as it was set, without the steps since.
    pub puzzle: Grid,
    pub terrain: Arc<Terrain>,
    pub sight: Arc<TerrainSets<W>>,
    pub size: usize,
    /// From 1, with 0 for an empty cell.
    pub values: Vec<u8>,
    /// By cell; none once it is filled.
    pub marks: Vec<Bits>,
    /// By digit, the cells that have it as a candidate.
    pub holders: Vec<CellSet<W>>,
    /// For each house in turn, each digit's positions.
    pub places: Vec<Bits>,
    pub empty: CellSet<W>,
}

impl<const W: usize> PlayerBoard<W> {
    /// `progress` has the puzzle's size. Its values fill the cells that are not given, and its marks narrow the rest.
    pub fn new(puzzle: &Grid, progress: &Grid) -> Self {
        let terrain = Terrain::of(puzzle);
        let sight = TerrainSets::of(&terrain);
        let value = |(&given, &entry): (&u8, &u8)| if given == 0 { entry } else { given };
        let values: Vec<u8> = puzzle.values().iter().zip(progress.values()).map(value).collect();
        let mut board = Self {
            puzzle: puzzle.clone(),
            size: terrain.size,
            marks: vec![0; values.len()],
            holders: vec![CellSet::NONE; terrain.size],
            places: vec![0; sight.houses.len() * terrain.size],
            empty: (0..values.len()).filter(|&cell| values[cell] == 0).collect(),
            sight,
            values,
            terrain,
        };
        let mut seen = vec![CellSet::NONE; board.size + 1];
        for (&value, &peers) in board.values.iter().zip(&board.sight.peers) {
            seen[usize::from(value)] = seen[usize::from(value)] | peers;
        }
        board.holders.iter_mut().zip(&seen[1..]).for_each(|(holders, &seen)| *holders = board.empty - seen);
        for digit in 0..board.size {
            for cell in board.holders[digit] {
                board.marks[cell] |= 1 << digit;
                for &(house, position) in &board.terrain.homes[cell] {
                    board.places[house * board.size + digit] |= 1 << position;
                }
            }
        }
        for cell in board.empty.filter(|_| puzzle.has_marks() || progress.has_marks()) {
            let allowed = puzzle.allowed(cell) & progress.allowed(cell);
            each(board.marks[cell] & !allowed.0).for_each(|digit| board.eliminate(cell, digit));
        }
        board
    }

    pub fn scene(&self) -> Scene {
        let (puzzle, terrain) = (self.puzzle.clone(), self.terrain.clone());
        Scene { puzzle, terrain, values: self.values.clone(), marks: self.marks.clone() }
    }

    fn eliminate(&mut self, cell: usize, digit: usize) {
        self.marks[cell] &= !(1 << digit);
        self.holders[digit].remove(cell);
        for &(house, position) in &self.terrain.homes[cell] {
            self.places[house * self.size + digit] &= !(1 << position);
        }
    }

    pub fn apply(&mut self, step: &Deduction) {
        step.eliminations.iter().for_each(|gone| self.eliminate(gone.cell(), gone.digit()));
        if let Some((cell, digit)) = step.placement.map(|placed| (placed.cell(), placed.digit())) {
            self.values[cell] = digit as u8 + 1;
            self.empty.remove(cell);
            each(self.marks[cell]).for_each(|own| self.eliminate(cell, own));
            (self.holders[digit] & self.peers(cell)).for_each(|peer| self.eliminate(peer, digit));
        }
    }

    /// A cell's value, or its candidates.
    pub fn allowed(&self, cell: usize) -> Digits {
        Digits(self.marks[cell]) | Digits::of(self.values[cell])
    }

    pub fn house(&self, house: usize) -> CellSet<W> {
        self.sight.houses[house]
    }

    pub fn houses(&self) -> std::ops::Range<usize> {
        0..self.sight.houses.len()
    }

    pub fn peers(&self, cell: usize) -> CellSet<W> {
        self.sight.peers[cell]
    }

    /// The empty cells that see all of `cells`.
    pub fn seen_by(&self, cells: CellSet<W>) -> CellSet<W> {
        cells.fold(self.empty, |seen, cell| seen & self.peers(cell))
    }

    pub fn cells_at(&self, house: usize, positions: Bits) -> CellSet<W> {
        each(positions).map(|position| self.cell_at(house, position)).collect()
    }

    /// The cells with two candidates.
    pub fn pairs(&self) -> CellSet<W> {
        self.empty.filter(|&cell| is_pair(self.marks[cell])).collect()
    }

    /// The candidates that some cells have between them.
    pub fn digits_of(&self, cells: CellSet<W>) -> Bits {
        cells.fold(0, |digits, cell| digits | self.marks[cell])
    }

    /// Each house in which a digit has two places, with those. No two cells come twice.
    pub fn conjugates(&self, digit: usize) -> Vec<(usize, [usize; 2])> {
        let mut found: Vec<(usize, [usize; 2])> = Vec::new();
        // Lines come first, since players name a link by its line.
        for house in (self.terrain.first_row..self.houses().end).chain(0..self.terrain.first_row) {
            let places = self.places(house, digit);
            if is_pair(places) {
                let cells =
                    [places.trailing_zeros(), places.ilog2()].map(|position| self.cell_at(house, position as usize));
                found.extend(found.iter().all(|&(_, known)| known != cells).then_some((house, cells)));
            }
        }
        found
    }

    /// The candidates for `digits` in `cells`.
    pub fn candidates(&self, cells: CellSet<W>, digits: Bits) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for cell in cells {
            each(self.marks[cell] & digits).for_each(|digit| candidates.push(Candidate::new(cell, digit)));
        }
        candidates
    }

    /// For each of `digits`, its candidates among the cells that `victims` gives.
    pub fn gather(&self, digits: Bits, victims: impl Fn(usize) -> CellSet<W>) -> Vec<Candidate> {
        let of = |digit: usize| (victims(digit) & self.holders[digit]).map(move |cell| Candidate::new(cell, digit));
        sorted(each(digits).flat_map(of))
    }
}

pub fn sorted(candidates: impl IntoIterator<Item = Candidate>) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = candidates.into_iter().collect();
    candidates.sort_unstable();
    candidates.dedup();
    candidates
}

impl<const W: usize> View for PlayerBoard<W> {
    fn size(&self) -> usize {
        self.size
    }

    fn digits(&self, cell: usize) -> Bits {
        self.marks[cell]
    }

    fn places(&self, house: usize, digit: usize) -> Bits {
        self.places[house * self.size + digit]
    }

    fn cell_at(&self, house: usize, position: usize) -> usize {
        self.terrain.houses[house].cells[position]
    }

    fn is_in(&self, cell: usize, house: usize) -> bool {
        self.house(house).has(cell)
    }

    fn seeing(&self, cells: &[usize], digit: usize) -> Vec<Candidate> {
        self.candidates(self.seen_by(CellSet::of(cells)) & self.holders[digit], 1 << digit)
    }
}
