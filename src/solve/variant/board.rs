//! Everything that follows from some candidates without a guess.
//!
//! What has to be followed up is found by testing whole blocks of cells and houses, which costs less than keeping lists.

use std::mem;

use super::memo::Memo;
use super::network::Network;
use super::sets::Sets;
use super::sight::PeerMasks;
use super::state::{HouseDigit, State};
use super::weights::ConflictSite;
use crate::grid::{CellSet, Digits};

/// The candidates among which there is no way to go on.
pub struct Conflict<const WORDS: usize> {
    pub site: ConflictSite,
    pub cells: CellSet<WORDS>,
    pub digits: Digits,
}

impl<const WORDS: usize> Conflict<WORDS> {
    fn at(site: ConflictSite, cells: CellSet<WORDS>) -> Self {
        Self { site, cells, digits: Digits(u32::MAX) }
    }
}

/// Whether a stage has removed any candidate.
type StageResult<const WORDS: usize> = Result<bool, Conflict<WORDS>>;

pub struct VariantBoard<S, const WORDS: usize> {
    pub net: Network<WORDS>,
    pub sight: PeerMasks<S>,
    pub state: State<S>,
    /// The cells as their links and tasks last saw them, and the houses as they were last looked at for pointing.
    known: State<S>,
    empty: State<S>,
    waiting_tasks: Vec<u64>,
    pub memo: Memo,
    pub slots: Vec<HouseDigit>,
    room: Vec<Digits>,
}

impl<S: Sets, const WORDS: usize> VariantBoard<S, WORDS> {
    pub fn new(net: Network<WORDS>) -> Self {
        let empty = State::open(net.size, net.houses.len());
        Self {
            sight: PeerMasks::new(&net),
            state: empty.clone(),
            known: empty.clone(),
            slots: empty.slot_list(),
            empty,
            waiting_tasks: vec![0; net.task_words],
            memo: Memo::new(net.size),
            room: Vec::new(),
            net,
        }
    }

    /// Starts over, from the candidates that `allowed` gives each cell.
    pub fn start(&mut self, allowed: impl Fn(usize) -> Digits) -> Result<(), Conflict<WORDS>> {
        self.state.cells.copy_from_slice(&self.empty.cells);
        self.state.houses.copy_from_slice(&self.empty.houses);
        self.known.cells.fill(S::splat(0));
        self.known.houses.fill(S::splat(0));
        self.waiting_tasks.fill(0);
        for cell in 0..self.net.allowed.len() {
            self.restrict(cell, allowed(cell) & self.net.allowed[cell])?;
        }
        self.propagate()
    }

    /// Leaves a cell only these digits, and follows that up. Nothing else may be left to follow from the state.
    pub fn assume(&mut self, cell: usize, digits: Digits) -> Result<(), Conflict<WORDS>> {
        self.known.cells.copy_from_slice(&self.state.cells);
        self.state.copy_open_places(&mut self.known);
        self.waiting_tasks.fill(0);
        self.restrict(cell, digits)?;
        self.propagate()
    }

    #[inline(always)]
    fn restrict(&mut self, cell: usize, kept: Digits) -> StageResult<WORDS> {
        let digits = self.state.digits(cell);
        match digits & kept {
            Digits::NONE => Err(Conflict::at(ConflictSite::Cell, CellSet::just(cell))),
            left if left == digits => Ok(false),
            left => {
                self.narrow(cell, left, digits - left);
                Ok(true)
            }
        }
    }

    #[inline(never)]
    fn narrow(&mut self, cell: usize, left: Digits, gone: Digits) {
        if left.is_single() {
            self.state.place(&self.sight, cell, left.0.trailing_zeros() as usize);
        } else {
            self.state.remove(&self.sight, cell, gone);
        }
    }

    /// Cheap things first. After any of them has removed something, it starts again.
    fn propagate(&mut self) -> Result<(), Conflict<WORDS>> {
        loop {
            while self.naked_singles()? {}
            if !(self.follow_cells()? || self.hidden_singles()? || self.point()? || self.run_tasks()?) {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn naked_singles(&mut self) -> StageResult<WORDS> {
        let cells: CellSet<WORDS> = self.state.cells_where(|_, block| block.without_lowest().empties());
        for cell in cells {
            let digits = self.state.digits(cell).some().ok_or(Conflict::at(ConflictSite::Cell, CellSet::just(cell)))?;
            self.state.place(&self.sight, cell, digits.0.trailing_zeros() as usize);
        }
        Ok(!cells.is_none())
    }

    #[inline(always)]
    fn hidden_singles(&mut self) -> StageResult<WORDS> {
        let slots = self.state.cornered(&mut self.slots);
        for &slot in slots {
            let (house, digit) = (slot.house::<S>(), slot.digit::<S>());
            match self.state.places(slot) {
                places if places & S::SETTLED != 0 => {}
                0 => {
                    return Err(Conflict {
                        site: ConflictSite::House,
                        cells: self.net.houses[house],
                        digits: Digits(1 << digit),
                    });
                }
                place => self.state.place(&self.sight, self.sight.cell_at(house, place.trailing_zeros()), digit),
            }
        }
        Ok(!slots.is_empty())
    }

    /// Narrows what the cells that have changed are linked to, and wakes their tasks.
    #[inline(always)]
    fn follow_cells(&mut self) -> StageResult<WORDS> {
        if self.net.has_only_groups() {
            return Ok(false);
        }
        let known = &self.known.cells;
        let changed: CellSet<WORDS> = self.state.cells_where(|index, block| (block ^ known[index]).others());
        self.known.cells.copy_from_slice(&self.state.cells);
        let mut has_narrowed = false;
        for cell in changed & self.net.bound {
            let wakes = &self.net.wakes[cell * self.net.task_words..];
            self.waiting_tasks.iter_mut().zip(wakes).for_each(|(waiting, &woken)| *waiting |= woken);
            let digits = self.state.digits(cell);
            for index in 0..self.net.links.of_cell[cell].len() {
                let link = self.net.links.of_cell[cell][index];
                let other = usize::from(link.other);
                has_narrowed |= (self.restrict(other, self.net.links.support(link, digits)))
                    .map_err(|_| Conflict::at(ConflictSite::Cell, CellSet::of(&[cell, other])))?;
            }
        }
        Ok(has_narrowed)
    }

    /// A digit is in no cell that sees all its places in a house.
    #[inline(always)]
    fn point(&mut self) -> StageResult<WORDS> {
        let known = &mut self.known.houses;
        let slots = self.state.slots_where(&mut self.slots, |index, places| {
            let has_few =
                (places.without_lowest().without_lowest().without_lowest() | places & S::splat(S::SETTLED)).empties();
            (mem::replace(&mut known[index], places) ^ places).others() & has_few
        });
        let mut has_struck = false;
        for index in 0..slots.len() {
            let slot = self.slots[index];
            let (house, places) = (slot.house::<S>(), self.state.places(slot));
            let seers = |position: u32| self.sight.in_rows(self.sight.cell_at(house, position));
            // With two places, the second is the last.
            let (first, last) = (places.trailing_zeros(), (places | 1).ilog2());
            let second = (places & places.wrapping_sub(1) | 1 << last).trailing_zeros();
            let victims = self.state.in_rows(slot.digit::<S>()) & seers(first) & seers(second) & seers(last);
            if victims.others() != 0 && places != 0 && places & S::SETTLED == 0 {
                has_struck |= self.strike(slot.digit::<S>(), victims)?;
            }
        }
        Ok(has_struck)
    }

    /// Takes a digit, from 0, out of some positions of the rows.
    #[inline(never)]
    fn strike(&mut self, digit: usize, victims: S) -> StageResult<WORDS> {
        let (size, rows) = (self.net.size, Digits(victims.others()) & Digits::up_to(self.net.size));
        for row in rows.map(|row| usize::from(row) - 1) {
            for column in Digits(victims.get(row)) {
                self.restrict(row * size + usize::from(column) - 1, Digits(!(1 << digit)))?;
            }
        }
        Ok(!rows.is_empty())
    }

    /// Runs them in their order, until one removes something.
    #[inline(always)]
    fn run_tasks(&mut self) -> StageResult<WORDS> {
        while let Some(index) = self.waiting_tasks.iter().position(|&word| word != 0) {
            let bit = self.waiting_tasks[index].trailing_zeros() as usize;
            self.waiting_tasks[index] ^= 1 << bit;
            if self.run_task(index * 64 + bit)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn run_task(&mut self, number: usize) -> StageResult<WORDS> {
        let task = &self.net.tasks[number];
        let set = task.set;
        self.room.clear();
        self.room.extend(task.cells.iter().map(|&cell| self.state.digits(cell)));
        let needed = self.memo.run(number, task, &mut self.room).ok_or_else(|| Conflict::at(task.site(), set))?;
        let (mut has_narrowed, mut placed) = (false, Digits::NONE);
        for index in 0..self.room.len() {
            has_narrowed |= self.restrict(self.net.tasks[number].cells[index], self.room[index])?;
            placed = placed | if self.room[index].is_single() { self.room[index] } else { Digits::NONE };
        }
        for digit in needed - placed {
            has_narrowed |= self.confine(number, digit)?;
        }
        Ok(has_narrowed)
    }

    /// A digit is in one of a task's cells: in its only place, and in no cell that sees all its places.
    fn confine(&mut self, number: usize, digit: u8) -> StageResult<WORDS> {
        let (task, index) = (&self.net.tasks[number], usize::from(digit) - 1);
        let (mut victims, mut count, mut last) = (self.state.in_rows(index), 0, 0);
        for (&cell, digits) in task.cells.iter().zip(&self.room) {
            let has_it = digits.has(digit);
            victims = victims & (self.sight.in_rows(cell) | S::splat(u32::from(has_it).wrapping_sub(1)));
            (count, last) = (count + usize::from(has_it), if has_it { cell } else { last });
        }
        match count {
            0 => Err(Conflict { site: ConflictSite::House, cells: task.set, digits: Digits::of(digit) }),
            1 => self.restrict(last, Digits::of(digit)),
            _ if victims.others() == 0 => Ok(false),
            _ => self.strike(index, victims),
        }
    }
}
