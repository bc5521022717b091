//! Candidates, and everything that follows from them without a guess.

use std::mem;

use super::memo::Memo;
use super::network::Network;
use super::weights::Site;
use crate::grid::{CellSet, Digits, Shape};

/// All that a guess changes. Each candidate is held twice: by its cell, and by its digit.
#[derive(Clone, Copy)]
pub struct State<const WORDS: usize> {
    digits: [[Digits; 64]; WORDS],
    /// By digit from 0, the open cells that may take it.
    pub places: [CellSet<WORDS>; Shape::MAX_SIZE],
    /// The same for the cells that have it.
    placed: [CellSet<WORDS>; Shape::MAX_SIZE],
    pub open: CellSet<WORDS>,
}

impl<const WORDS: usize> State<WORDS> {
    pub fn digits(&self, cell: usize) -> Digits {
        self.digits.as_flattened()[cell]
    }
}

/// The candidates among which there is no way to go on.
pub struct Conflict<const WORDS: usize> {
    pub site: Site,
    pub cells: CellSet<WORDS>,
    pub digits: Digits,
}

impl<const WORDS: usize> Conflict<WORDS> {
    fn at(site: Site, cells: CellSet<WORDS>) -> Self {
        Self { site, cells, digits: Digits(u32::MAX) }
    }
}

pub struct Board<const WORDS: usize> {
    pub net: Network<WORDS>,
    pub state: State<WORDS>,
    changed: CellSet<WORDS>,
    /// By changed cell, the digits that its houses have not yet been told of.
    lost: [[Digits; 64]; WORDS],
    /// By house, the digits that have fewer places than when it was last looked at.
    thinned: Vec<Digits>,
    /// The houses that have such digits.
    waiting_houses: Vec<u16>,
    waiting_tasks: Vec<u64>,
    pub memo: Memo,
    room: Vec<Digits>,
}

impl<const WORDS: usize> Board<WORDS> {
    pub fn new(net: Network<WORDS>) -> Self {
        let no_cells = [CellSet::NONE; Shape::MAX_SIZE];
        Self {
            state: State {
                digits: [[Digits::NONE; 64]; WORDS],
                places: no_cells,
                placed: no_cells,
                open: CellSet::NONE,
            },
            changed: CellSet::NONE,
            lost: [[Digits::NONE; 64]; WORDS],
            thinned: vec![Digits::NONE; net.houses.len()],
            waiting_houses: Vec::with_capacity(net.houses.len()),
            waiting_tasks: vec![0; net.task_words],
            memo: Memo::new(net.size),
            room: Vec::new(),
            net,
        }
    }

    /// Starts over, from the candidates that `allowed` gives each cell.
    pub fn start(&mut self, allowed: impl Fn(usize) -> Digits) -> Result<(), Conflict<WORDS>> {
        let (all, cells) = (Digits::up_to(self.net.size), 0..self.net.allowed.len());
        cells.clone().for_each(|cell| self.changed.insert(cell));
        let places = [self.changed; Shape::MAX_SIZE];
        self.state = State { digits: [[all; 64]; WORDS], places, placed: [CellSet::NONE; _], open: self.changed };
        let outcome =
            cells.into_iter().try_for_each(|cell| self.restrict(cell, allowed(cell) & self.net.allowed[cell]));
        self.finish(outcome)
    }

    /// Leaves a cell only these digits, and follows that up.
    pub fn assume(&mut self, cell: usize, digits: Digits) -> Result<(), Conflict<WORDS>> {
        let outcome = self.restrict(cell, digits);
        self.finish(outcome)
    }

    fn finish(&mut self, so_far: Result<(), Conflict<WORDS>>) -> Result<(), Conflict<WORDS>> {
        so_far.and_then(|()| self.propagate()).inspect_err(|_| {
            mem::replace(&mut self.changed, CellSet::NONE)
                .for_each(|cell| self.lost.as_flattened_mut()[cell] = Digits::NONE);
            self.waiting_houses.drain(..).for_each(|house| self.thinned[usize::from(house)] = Digits::NONE);
            self.waiting_tasks.fill(0);
        })
    }

    fn restrict(&mut self, cell: usize, kept: Digits) -> Result<(), Conflict<WORDS>> {
        let gone = self.state.digits(cell) - kept;
        if gone.is_empty() {
            return Ok(());
        }
        gone.for_each(|digit| self.state.places[usize::from(digit) - 1].remove(cell));
        self.changed.insert(cell);
        self.lose(cell, gone)
    }

    fn lose(&mut self, cell: usize, gone: Digits) -> Result<(), Conflict<WORDS>> {
        let (digits, lost) = (&mut self.state.digits.as_flattened_mut()[cell], &mut self.lost.as_flattened_mut()[cell]);
        (*digits, *lost) = (*digits - gone, *lost | gone);
        if *digits == Digits::NONE { Err(Conflict::at(Site::Cell, CellSet::just(cell))) } else { Ok(()) }
    }

    /// Takes a digit from some open cells that have it.
    fn strike(&mut self, digit: u8, mut cells: CellSet<WORDS>) -> Result<(), Conflict<WORDS>> {
        let places = &mut self.state.places[usize::from(digit) - 1];
        (*places, self.changed) = (*places - cells, self.changed | cells);
        cells.try_for_each(|cell| self.lose(cell, Digits::of(digit)))
    }

    /// Cheap things first: cells, then houses, then tasks in their order.
    fn propagate(&mut self) -> Result<(), Conflict<WORDS>> {
        loop {
            if let Some(cell) = self.changed.next() {
                self.follow_cell(cell)?;
            } else if let Some(house) = self.waiting_houses.pop() {
                let (house, digits) =
                    (self.net.houses[usize::from(house)], mem::take(&mut self.thinned[usize::from(house)]));
                self.confine(house, digits)?;
            } else if let Some(index) = self.waiting_tasks.iter().position(|&word| word != 0) {
                self.run_task(index * 64 + self.waiting_tasks[index].trailing_zeros() as usize)?;
            } else {
                return Ok(());
            }
        }
    }

    fn follow_cell(&mut self, cell: usize) -> Result<(), Conflict<WORDS>> {
        let (digits, lost) = (self.state.digits(cell), mem::take(&mut self.lost.as_flattened_mut()[cell]));
        if digits.is_single() {
            let index = digits.0.trailing_zeros() as usize;
            self.state.open.remove(cell);
            self.state.places[index].remove(cell);
            self.state.placed[index].insert(cell);
            self.strike(index as u8 + 1, self.state.places[index] & self.net.sees[cell])?;
        }
        for index in 0..self.net.links.of_cell[cell].len() {
            let link = self.net.links.of_cell[cell][index];
            let other = usize::from(link.other);
            self.restrict(other, self.net.links.support(link, digits))
                .map_err(|_| Conflict::at(Site::Cell, CellSet::of(&[cell, other])))?;
        }
        if !lost.is_empty() {
            for &house in &self.net.houses_of[cell] {
                let thinned = &mut self.thinned[usize::from(house)];
                if *thinned == Digits::NONE {
                    self.waiting_houses.push(house);
                }
                *thinned = *thinned | lost;
            }
        }
        let wakes = &self.net.wakes[cell * self.net.task_words..];
        self.waiting_tasks.iter_mut().zip(wakes).for_each(|(waiting, &woken)| *waiting |= woken);
        Ok(())
    }

    /// Each of `digits` is in one of `cells`: in its only place, and in no cell that sees all its places.
    fn confine(&mut self, cells: CellSet<WORDS>, digits: Digits) -> Result<(), Conflict<WORDS>> {
        for digit in digits {
            let index = usize::from(digit) - 1;
            if !(self.state.placed[index] & cells).is_none() {
                continue;
            }
            let mut places = self.state.places[index] & cells;
            let first = places.next().ok_or(Conflict { site: Site::House, cells, digits: Digits::of(digit) })?;
            if places.is_none() {
                self.restrict(first, Digits::of(digit))?;
                continue;
            }
            let mut seers = self.state.places[index] & self.net.sees[first];
            while let Some(place) = places.next().filter(|_| !seers.is_none()) {
                seers = seers & self.net.sees[place];
            }
            self.strike(digit, seers)?;
        }
        Ok(())
    }

    fn run_task(&mut self, number: usize) -> Result<(), Conflict<WORDS>> {
        let task = &self.net.tasks[number];
        let set = task.set;
        self.room.clear();
        self.room.extend(task.cells.iter().map(|&cell| self.state.digits(cell)));
        let needed = self.memo.run(number, task, &mut self.room).ok_or_else(|| Conflict::at(task.site(), set))?;
        for index in 0..self.room.len() {
            self.restrict(self.net.tasks[number].cells[index], self.room[index])?;
        }
        self.waiting_tasks[number / 64] &= !(1 << (number % 64));
        self.confine(set, needed)
    }
}
