//! Takes clues out of many full grids at once, keeping each one's solution unique.

use std::hint::select_unpredictable;

use super::around::Around;
use crate::grid::{CellSet, Deadline, Digits, Grid, Houses, Random, Shape};
use crate::solve::{Solver, is_refuted_by_singles};

/// Above this size a full search can take hours, so a clue goes only if singles show that it can.
const LARGEST_MINIMAL: usize = 16;

/// A full grid, and the order in which its orbits are tried, from the last.
pub struct DigSite {
    pub solution: Grid,
    order: Vec<u16>,
}

impl DigSite {
    pub fn new(solution: Grid, orbits: usize, random: &mut Random) -> Self {
        let mut order: Vec<u16> = (0..orbits as u16).collect();
        random.shuffle(&mut order);
        Self { solution, order }
    }
}

/// What all the digs of a recipe share.
pub struct Digger {
    pub houses: &'static Houses,
    /// The groups of cells that go together.
    pub orbits: Vec<Vec<usize>>,
    pub fewest_clues: usize,
    pub solver: Solver,
}

impl Digger {
    /// A puzzle for each site, unless the time runs out.
    pub fn dig(&self, sites: &[DigSite], deadline: Deadline) -> Option<Vec<Grid>> {
        const LARGEST: usize = Shape::MAX_SIZE;
        if self.houses.shape.size() <= 9 {
            self.dig_up_to::<9, 2>(sites, deadline)
        } else {
            self.dig_up_to::<LARGEST, { (LARGEST * LARGEST).div_ceil(64) }>(sites, deadline)
        }
    }

    /// Each turn tests one case of every grid in a single batch, which keeps the kernel's lanes full.
    fn dig_up_to<const SIZE: usize, const WORDS: usize>(
        &self,
        sites: &[DigSite],
        deadline: Deadline,
    ) -> Option<Vec<Grid>> {
        let around = Around::all(self.houses);
        let mut digs: Vec<Dig<'_, SIZE, WORDS>> = sites.iter().map(|site| Dig::new(self, &around, site)).collect();
        let mut active: Vec<&mut Dig<'_, SIZE, WORDS>> = digs.iter_mut().collect();
        loop {
            active.retain_mut(|dig| dig.next_rival());
            let rivals: Vec<&Grid> = active.iter().map(|dig| &dig.puzzle).collect();
            let verdicts = match self.houses.shape.size() {
                _ if rivals.is_empty() => return Some(digs.into_iter().map(|dig| dig.puzzle).collect()),
                ..=LARGEST_MINIMAL => self.solver.until(deadline).may_be_solvable(&rivals),
                _ => {
                    rivals.iter().map(|rival| deadline.passed() || !is_refuted_by_singles(rival, self.houses)).collect()
                }
            };
            if deadline.passed() {
                return None;
            }
            active.iter_mut().zip(verdicts).for_each(|(dig, is_solvable)| dig.judge_rival(is_solvable));
        }
    }
}

/// Where to look for a second solution: with any of these digits in any of these cells.
#[derive(Clone, Copy)]
struct Cases<const WORDS: usize> {
    cells: CellSet<WORDS>,
    digits: Digits,
}

impl<const WORDS: usize> Cases<WORDS> {
    const NONE: Self = Self { cells: CellSet::NONE, digits: Digits::NONE };

    /// There is only one cell, or only one digit.
    fn pop(&mut self) -> Option<(usize, u8)> {
        let (mut cells, mut digits) = (self.cells, self.digits);
        let case = (cells.next()?, digits.next()?);
        if digits.is_empty() {
            self.cells = cells
        } else {
            self.digits = digits
        }
        Some(case)
    }
}

struct Dig<'a, const SIZE: usize, const WORDS: usize> {
    digger: &'a Digger,
    around: &'a [Around<WORDS>],
    solution: &'a [u8],
    /// The orbits still to be tried, from the last.
    order: &'a [u16],
    /// How many cells of the last orbit are out, and whether they have to go back.
    lifted: usize,
    is_needed: bool,
    /// What is still to be tried for the last cell that was lifted, and the cell of the case on trial.
    cases: Cases<WORDS>,
    on_trial: usize,
    puzzle: Grid,
    clue_count: usize,
    clues: CellSet<WORDS>,
    /// By digit, its cells in the solution.
    cells_of: [CellSet<WORDS>; SIZE],
    /// By house number, the digits of its clues.
    in_house: [[Digits; Houses::PER_CELL]; SIZE],
}

impl<'a, const SIZE: usize, const WORDS: usize> Dig<'a, SIZE, WORDS> {
    fn new(digger: &'a Digger, around: &'a [Around<WORDS>], site: &'a DigSite) -> Self {
        let (solution, mut cells_of) = (site.solution.values(), [CellSet::NONE; SIZE]);
        solution.iter().enumerate().for_each(|(cell, &value)| cells_of[usize::from(value) - 1].insert(cell));
        Self {
            digger,
            around,
            solution,
            order: &site.order,
            lifted: 0,
            is_needed: false,
            cases: Cases::NONE,
            on_trial: 0,
            puzzle: site.solution.clone(),
            clue_count: solution.len(),
            clues: cells_of.iter().fold(CellSet::NONE, |all, &cells| all | cells),
            cells_of,
            in_house: [[digger.houses.digits; _]; SIZE],
        }
    }

    fn judge_rival(&mut self, is_solvable: bool) {
        self.puzzle.set(self.on_trial, 0);
        (self.is_needed, self.cases) = (is_solvable, if is_solvable { Cases::NONE } else { self.cases });
    }

    /// Lifts clues until one needs a search, and makes the puzzle a rival that must be unsolvable
    /// for it to stay out. False if the dig is over.
    fn next_rival(&mut self) -> bool {
        while let Some((&last, earlier)) = self.order.split_last() {
            let orbit = &self.digger.orbits[usize::from(last)];
            let may_go = self.clue_count >= self.digger.fewest_clues + orbit.len();
            loop {
                if let Some((cell, digit)) = self.cases.pop() {
                    self.on_trial = cell;
                    self.puzzle.set(cell, digit);
                    return true;
                }
                let Some(&cell) = orbit.get(self.lifted).filter(|_| may_go && !self.is_needed) else { break };
                self.lifted += 1;
                self.lift(cell);
            }
            if std::mem::take(&mut self.is_needed) {
                for &cell in &orbit[..self.lifted] {
                    self.puzzle.set(cell, self.solution[cell]);
                    self.flip(cell);
                }
            } else {
                self.clue_count -= self.lifted;
            }
            (self.order, self.lifted) = (earlier, 0);
        }
        false
    }

    /// A second solution would have another digit in this cell, and this digit elsewhere in each
    /// of its houses. Whichever leaves the fewest cases is tested; mostly that is none or one.
    /// Where only singles are used, a seed's puzzles depend on that choice, ties and all.
    fn lift(&mut self, cell: usize) {
        let (digit, around) = (self.solution[cell], &self.around[cell]);
        self.puzzle.set(cell, 0);
        let others = self.digger.houses.digits - self.flip(cell) - Digits::of(digit);
        if others.is_empty() {
            return;
        }
        // Going through all the digit's cells is quicker than a loop over its clues, whose end cannot be predicted.
        let if_clue = |copy: usize| select_unpredictable(self.clues.has(copy), self.around[copy].peers, CellSet::NONE);
        let shut = self.cells_of[usize::from(digit) - 1].fold(self.clues, |shut, copy| shut | if_clue(copy));
        let places = around.houses.map(|house| house - shut);
        if places.iter().fold(false, |is_any, places| is_any | places.is_none()) {
            return;
        }
        self.is_needed =
            self.digits_outside(around.peers & shut, digit).any(|other| self.can_trade(cell, digit, other));
        if self.is_needed {
            return;
        }
        self.cases = match places.into_iter().min_by_key(|places| places.size()) {
            Some(cells) if cells.size() < others.len() => Cases { cells, digits: Digits::of(digit) },
            _ => Cases { cells: around.own, digits: others },
        };
    }

    /// Takes a clue out or puts it back. Returns the digits of the clues in its houses.
    fn flip(&mut self, cell: usize) -> Digits {
        let (own, digit, mut seen) = (self.around[cell].own, Digits::of(self.solution[cell]), Digits::NONE);
        self.clues = (self.clues | own) - (self.clues & own);
        for house in self.digger.houses.of_cell[cell] {
            let digits = &mut self.in_house.as_flattened_mut()[usize::from(house)];
            digits.0 ^= digit.0;
            seen = seen | *digits;
        }
        seen
    }

    /// The digits other than `digit` that the solution has in none of `cells`.
    fn digits_outside(&self, cells: CellSet<WORDS>, digit: u8) -> Digits {
        let outside = (0..SIZE).map(|index| u32::from((self.cells_of[index] & cells).is_none()) << index).sum();
        (Digits(outside) & self.digger.houses.digits) - Digits::of(digit)
    }

    /// Whether two digits could trade places in `cell`, and wherever that forces them to, in blank cells only.
    fn can_trade(&self, cell: usize, digit: u8, other: u8) -> bool {
        let both = self.cells_of[usize::from(digit) - 1] | self.cells_of[usize::from(other) - 1];
        let mut pending = self.around[cell].peers & both;
        let mut reached = pending | self.around[cell].own;
        while !reached.meets(self.clues) {
            let Some(next) = pending.next() else { return true };
            let forced = (self.around[next].peers & both) - reached;
            (reached, pending) = (reached | forced, pending | forced);
        }
        false
    }
}
