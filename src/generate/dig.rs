//! Takes clues out of many full grids at once, keeping each one's solution unique.

use super::canvas::Canvas;
use super::random::Random;
use super::swaps::Swaps;
use crate::grid::{Deadline, Digits, Grid, Houses};
use crate::solve::{Solver, is_refuted_by_singles};

/// Above this size a full search can take hours, so a clue goes only if singles show that it can.
const LARGEST_MINIMAL: usize = 16;

pub struct Dig<'a> {
    pub canvas: Canvas<'a>,
    pub solution: Grid,
    pub clues: usize,
    swaps: Swaps,
    fewest: usize,
    /// The orbits still to be tried, from the last.
    orbits: Vec<&'a [usize]>,
    /// How many cells of the last orbit are out.
    lifted: usize,
}

impl<'a> Dig<'a> {
    pub fn new(canvas: Canvas<'a>, orbits: &'a [Vec<usize>], fewest: usize, random: &mut Random) -> Self {
        let mut orbits: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
        random.shuffle(&mut orbits);
        let solution = canvas.grid.clone();
        Self { swaps: Swaps::new(&canvas), canvas, clues: solution.clues(), solution, fewest, orbits, lifted: 0 }
    }

    /// Lifts clues until one needs a search, and appends the puzzles that must all be unsolvable
    /// for it to stay out. Appends none if the dig is over.
    fn advance(&mut self, rivals: &mut Vec<Grid>) {
        let known = rivals.len();
        while rivals.len() == known
            && let Some(&orbit) = self.orbits.last()
        {
            if self.lifted == orbit.len() || self.clues < self.fewest + orbit.len() {
                self.clues -= std::mem::take(&mut self.lifted);
                self.orbits.pop();
            } else {
                self.lifted += 1;
                self.lift(orbit[self.lifted - 1], rivals);
            }
        }
    }

    /// A second solution would have another digit in this cell, and this digit elsewhere in each
    /// of its houses. Whichever leaves the fewest cases is tested; mostly that is none or one.
    fn lift(&mut self, cell: usize, rivals: &mut Vec<Grid>) {
        let digit = self.solution.values()[cell];
        self.canvas.set(cell, 0);
        self.swaps.set_clue(cell, digit, false);
        let (canvas, houses) = (&self.canvas, self.canvas.houses);
        let others = canvas.candidates(cell) - Digits::of(digit);
        if others.is_empty() {
            return;
        }
        if self.swaps.has_open_swap(cell, digit, others) {
            return self.restore_orbit();
        }
        // The houses and the cell itself, each with its cases as a set of positions or digits.
        let (mut cases, mut tightest) = (others, None);
        for house in houses.of_cell[cell] {
            let cells = &houses.cells[usize::from(house)];
            let mut places = 0;
            for (position, other) in cells.iter().map(|&other| usize::from(other)).enumerate() {
                places |= u32::from(
                    (other != cell) & (canvas.grid.values()[other] == 0) & canvas.candidates(other).has(digit),
                ) << position;
            }
            if places == 0 {
                return;
            }
            if Digits(places).len() < cases.len() {
                (cases, tightest) = (Digits(places), Some(cells));
            }
        }
        rivals.extend(cases.map(|case| match tightest {
            Some(cells) => canvas.grid.with_cell(cells[usize::from(case) - 1].into(), digit),
            None => canvas.grid.with_cell(cell, case),
        }));
    }

    fn restore_orbit(&mut self) {
        for &cell in self.orbits.pop().unwrap_or_default() {
            let digit = self.solution.values()[cell];
            self.canvas.set(cell, digit);
            self.swaps.set_clue(cell, digit, true);
        }
        self.lifted = 0;
    }
}

/// Each turn tests one clue of every grid in a single batch, which keeps the kernel's lanes full.
/// Nothing if the time runs out.
pub fn dig_all(solver: &Solver, houses: &Houses, digs: &mut [Dig<'_>], deadline: Deadline) -> Option<()> {
    let (mut rivals, mut owners) = (Vec::new(), Vec::new());
    loop {
        rivals.clear();
        owners.clear();
        for (index, dig) in digs.iter_mut().enumerate() {
            dig.advance(&mut rivals);
            owners.resize(rivals.len(), index);
        }
        if rivals.is_empty() {
            return Some(());
        }
        let verdicts = if houses.shape.size() <= LARGEST_MINIMAL {
            solver.timeout(deadline.remaining()).may_be_solvable(&rivals)
        } else {
            rivals.iter().map(|rival| !is_refuted_by_singles(rival, houses)).collect()
        };
        (!deadline.passed()).then_some(())?;
        let solvable = owners.iter().zip(verdicts).filter(|&(_, solvable)| solvable);
        let mut needed: Vec<usize> = solvable.map(|(&owner, _)| owner).collect();
        needed.dedup();
        needed.into_iter().for_each(|owner| digs[owner].restore_orbit());
    }
}
