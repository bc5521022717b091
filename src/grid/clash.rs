//! The rules: a digit stands once in each row, column and box.

use super::digits::Digits;
use super::puzzle::Grid;
use super::shape::{House, Shape};

/// Two givens with the same digit in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The value of both.
    pub digit: u8,
    /// The two cells, in reading order.
    pub cells: [usize; 2],
    /// Of a line and a box that both hold the two cells, the line.
    pub house: House,
}

impl Grid {
    /// A cell's row and column, and its box unless regions replace the boxes.
    fn houses_of(&self, cell: usize) -> impl Iterator<Item = House> {
        self.shape().houses_of(cell).into_iter().take(if self.has_boxes() { 3 } else { 2 })
    }

    /// Every clashing pair once, in reading order.
    pub(crate) fn clashes(&self) -> impl Iterator<Item = Clash> {
        let pairs = self
            .givens()
            .flat_map(|first| self.givens().filter(move |&second| second > first).map(move |second| [first, second]));
        pairs.filter(|&[first, second]| self.values()[first] == self.values()[second]).filter_map(|cells| {
            let house = self.houses_of(cells[0]).find(|house| self.shape().houses_of(cells[1]).contains(house))?;
            Some(Clash { digit: self.values()[cells[0]], cells, house })
        })
    }

    /// The first two givens that clash, if any do. [`Grid::breaches`] has those that break a variant's rules.
    pub fn first_clash(&self) -> Option<Clash> {
        if self.shape().has_clash(self.values()) { self.clashes().next() } else { None }
    }

    /// For an empty cell, the digits that no given of its row, column or box rules out; for a given, its digit.
    pub(crate) fn candidates(&self) -> Vec<Digits> {
        let mut used = vec![[Digits::NONE; 3]; self.shape().size()];
        for cell in self.givens() {
            for house in self.houses_of(cell) {
                let digits = &mut used[house.index][house.kind as usize];
                *digits = *digits | Digits::of(self.values()[cell]);
            }
        }
        let open = |cell: usize| {
            self.houses_of(cell).fold(self.allowed(cell), |left, house| left - used[house.index][house.kind as usize])
        };
        self.values()
            .iter()
            .enumerate()
            .map(|(cell, &value)| if value == 0 { open(cell) } else { Digits::of(value) })
            .collect()
    }
}

impl Shape {
    /// Whether a house has a value twice. One pass shows it, with no tables to set up.
    pub(crate) fn has_clash(self, values: &[u8]) -> bool {
        let (size, height, width) = (self.size(), self.box_height(), self.box_width());
        let (mut columns, mut boxes, mut repeats) = ([0; Self::MAX_SIZE], [0; Self::MAX_SIZE], 0);
        for row in 0..size {
            let mut in_row = 0;
            for stack in 0..height {
                let in_box = &mut boxes[row - row % height + stack];
                for column in stack * width..(stack + 1) * width {
                    let Digits(digit) = Digits::of(values[row * size + column]);
                    repeats |= digit & (in_row | columns[column] | *in_box);
                    (in_row, columns[column], *in_box) = (in_row | digit, columns[column] | digit, *in_box | digit);
                }
            }
        }
        repeats != 0
    }
}
