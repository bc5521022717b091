//! All that a guess changes. Each candidate is held twice: by its cell, and by its digit in each of its houses.

use super::sets::Sets;
use super::sight::PeerMasks;
use crate::grid::{CellSet, Digits};

/// The bits that are listed between two looks at whether any are left.
const AT_ONCE: usize = 4;

#[derive(Clone)]
pub struct State<S> {
    size: usize,
    /// The candidates of each cell, or its digit and [`Sets::SETTLED`].
    pub cells: Vec<S>,
    /// For each block of houses, the positions of each digit, and then those of the open cells. A digit's positions
    /// count only where they are open, and it is [`Sets::SETTLED`] in a house that has it.
    pub houses: Vec<S>,
}

/// A digit in a house.
#[derive(Clone, Copy)]
pub struct HouseDigit(u32);

impl HouseDigit {
    /// From 0.
    #[inline(always)]
    pub fn digit<S: Sets>(self) -> usize {
        self.0 as usize / S::LANES % S::LANES
    }

    #[inline(always)]
    pub fn house<S: Sets>(self) -> usize {
        self.0 as usize / (S::LANES * S::LANES) * S::LANES + self.0 as usize % S::LANES
    }
}

/// Of a cell among some blocks of cells.
#[inline(always)]
pub fn digits_in<S: Sets>(cells: &[S], cell: usize) -> Digits {
    Digits(cells[cell / S::LANES].get(cell) & !S::SETTLED)
}

impl<S: Sets> State<S> {
    /// Any cell may take any digit. What the blocks have room for beyond that is settled.
    pub fn open(size: usize, house_count: usize) -> Self {
        let (settled, room) = (S::splat(S::SETTLED), S::room(size));
        let block = |used: usize| {
            let mut block = S::splat(Digits::up_to(size).0);
            (used..S::LANES).for_each(|unused| block.add(unused, S::SETTLED));
            block
        };
        let cells =
            (0..S::cell_blocks(size)).map(|index| block((size * size).saturating_sub(index * S::LANES))).collect();
        let mut houses = Vec::new();
        for places in (0..house_count).step_by(S::LANES).map(|first| block(house_count - first)) {
            houses.extend((0..=room).map(|digit| if digit < size { places } else { places | settled }));
        }
        Self { size, cells, houses }
    }

    /// The digits that a block of houses has room for, which is also the index of its open cells.
    #[inline(always)]
    fn room(&self) -> usize {
        S::room(self.size)
    }

    #[inline(always)]
    pub fn digits(&self, cell: usize) -> Digits {
        digits_in(&self.cells, cell)
    }

    /// Gives each digit of another state the open positions that it has here.
    #[inline(always)]
    pub fn copy_open_places(&self, other: &mut Self) {
        let room = self.room();
        for (own, copy) in self.houses.chunks_exact(room + 1).zip(other.houses.chunks_exact_mut(room + 1)) {
            (0..room).for_each(|digit| copy[digit] = own[digit] & own[room]);
        }
    }

    /// The open positions of a digit in a house, with [`Sets::SETTLED`] if the house has it.
    #[inline(always)]
    pub fn places(&self, slot: HouseDigit) -> u32 {
        let (house, room) = (slot.house::<S>(), self.room());
        let block = &self.houses[house / S::LANES * (room + 1)..][..=room];
        block[slot.digit::<S>().min(room)].get(house) & block[room].get(house)
    }

    /// The open positions of a digit from 0, in the first block of houses.
    #[inline(always)]
    pub fn in_rows(&self, digit: usize) -> S {
        self.houses[digit] & self.houses[self.room()]
    }

    /// The cells for which `test` gives a bit. It gets each block with its index.
    #[inline(always)]
    pub fn cells_where<const WORDS: usize>(&self, test: impl Fn(usize, S) -> u32) -> CellSet<WORDS> {
        let mut words = [0; WORDS];
        for (index, &block) in self.cells[..S::cell_blocks(self.size)].iter().enumerate() {
            words[index * S::LANES / 64] |= u64::from(test(index, block)) << (index * S::LANES % 64);
        }
        CellSet::from_words(words)
    }

    #[inline(always)]
    pub fn open_cells<const WORDS: usize>(&self) -> CellSet<WORDS> {
        self.cells_where(|_, block| (block & S::splat(S::SETTLED)).empties())
    }

    /// For each house in which a digit has one place left or none, the first such digit.
    #[inline(always)]
    pub fn cornered<'a>(&self, list: &'a mut [HouseDigit]) -> &'a [HouseDigit] {
        let (room, mut count) = (self.room(), 0);
        for (index, block) in self.houses.chunks_exact(room + 1).enumerate() {
            let mut digits = S::splat(0);
            for digit in 0..room {
                digits = digits | (block[digit] & block[room]).without_lowest().where_empty() & S::splat(1 << digit);
            }
            for lane in Digits(digits.others()).map(|lane| usize::from(lane) - 1) {
                let digit = digits.get(lane).trailing_zeros() as usize;
                (list[count], count) = (HouseDigit(((index * S::LANES + digit) * S::LANES + lane) as u32), count + 1);
            }
        }
        &list[..count]
    }

    /// The digits in houses for which `test` gives a bit. It gets each block of open positions, with its index in
    /// `houses`.
    #[inline(always)]
    pub fn slots_where<'a>(
        &self,
        list: &'a mut [HouseDigit],
        mut test: impl FnMut(usize, S) -> u32,
    ) -> &'a [HouseDigit] {
        let (room, mut count) = (self.room(), 0);
        for (index, block) in self.houses.chunks_exact(room + 1).enumerate() {
            let mut words = [0; 16];
            for digit in 0..room {
                let bits = test(index * (room + 1) + digit, block[digit] & block[room]);
                words[digit * S::LANES / 64 % 16] |= u64::from(bits) << (digit * S::LANES % 64);
            }
            for (place, mut word) in words.into_iter().enumerate().take((room * S::LANES).div_ceil(64)) {
                // The end of a loop over bits is a surprise to the CPU, so it is looked for only after several.
                loop {
                    let (slots, mut found) = (&mut list[count..][..AT_ONCE], 0);
                    for slot in slots {
                        *slot = HouseDigit((index * S::LANES * S::LANES + place * 64) as u32 + word.trailing_zeros());
                        (found, word) = (found + usize::from(word != 0), word & word.wrapping_sub(1));
                    }
                    count += found;
                    if word == 0 {
                        break;
                    }
                }
            }
        }
        &list[..count]
    }

    /// Room for [`State::slots_where`].
    pub fn slot_list(&self) -> Vec<HouseDigit> {
        vec![HouseDigit(0); self.houses.len() * S::LANES + AT_ONCE]
    }

    /// Fills an open cell with one of its digits, from 0, and takes that from the cells that it sees.
    #[inline(always)]
    pub fn place(&mut self, sight: &PeerMasks<S>, cell: usize, digit: usize) {
        let (taken, room, cells) = (S::splat(1 << digit), self.room(), &mut self.cells[..S::cell_blocks(self.size)]);
        cells.iter_mut().zip(sight.in_cells(cell)).for_each(|(block, &seen)| *block = block.without(seen & taken));
        let own = &mut cells[cell / S::LANES];
        *own = own.without(S::only(cell % S::LANES, u32::MAX)) | S::only(cell % S::LANES, S::SETTLED | 1 << digit);
        for (block, around) in self.houses.chunks_exact_mut(room + 1).zip(sight.in_houses(cell)) {
            block[room] = block[room].without(around.own);
            block[digit] = block[digit].without(around.seen) | around.homes;
        }
    }

    /// Takes some of its candidates from an open cell.
    #[inline(always)]
    pub fn remove(&mut self, sight: &PeerMasks<S>, cell: usize, gone: Digits) {
        let (room, own) = (self.room(), &mut self.cells[cell / S::LANES]);
        *own = own.without(S::only(cell % S::LANES, gone.0));
        for digit in gone.map(|digit| usize::from(digit) - 1) {
            for (block, around) in self.houses.chunks_exact_mut(room + 1).zip(sight.in_houses(cell)) {
                block[digit] = block[digit].without(around.own);
            }
        }
    }
}

/// States to go back to.
pub struct Stack<S> {
    blocks: Vec<S>,
    /// The length of each state on the stack.
    length: usize,
}

impl<S: Sets> Stack<S> {
    pub fn new(like: &State<S>) -> Self {
        Self { blocks: Vec::new(), length: like.cells.len() + like.houses.len() }
    }

    /// Puts a state at this height, and forgets any above it.
    #[inline(always)]
    pub fn put(&mut self, height: usize, state: &State<S>) {
        self.blocks.truncate(height * self.length);
        self.blocks.extend_from_slice(&state.cells);
        self.blocks.extend_from_slice(&state.houses);
    }

    /// A state's blocks, which start with those of its cells.
    #[inline(always)]
    pub fn at(&self, height: usize) -> &[S] {
        &self.blocks[height * self.length..][..self.length]
    }

    #[inline(always)]
    pub fn copy_to(&self, height: usize, state: &mut State<S>) {
        let (cells, houses) = self.at(height).split_at(state.cells.len());
        state.cells.copy_from_slice(cells);
        state.houses.copy_from_slice(houses);
    }
}
