//! The rules: a digit stands once in each row, column and box.

use super::{Digits, Grid, House};

/// Two givens with the same digit in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    pub digit: u8,
    pub cells: [usize; 2],
    /// Of a line and a box that both hold the two cells, the line.
    pub house: House,
}

impl Grid {
    /// Every clashing pair once, in reading order.
    pub(crate) fn clashes(&self) -> impl Iterator<Item = Clash> {
        let pairs = self
            .givens()
            .flat_map(|first| self.givens().filter(move |&second| second > first).map(move |second| [first, second]));
        pairs.filter(|&[first, second]| self.values()[first] == self.values()[second]).filter_map(|cells| {
            let [first, second] = cells.map(|cell| self.shape.houses_of(cell));
            let house = first.into_iter().find(|house| second.contains(house))?;
            Some(Clash { digit: self.values()[cells[0]], cells, house })
        })
    }

    pub(crate) fn first_clash(&self) -> Option<Clash> {
        // Most grids have none, which one pass shows.
        let mut seen = [[Digits::NONE; 3]; super::Shape::MAX_SIZE];
        let mut repeats = Digits::NONE;
        let (size, height, width) = (self.shape.size(), self.shape.box_height(), self.shape.box_width());
        for (row, values) in self.values().chunks(size).enumerate() {
            for (stack, values) in values.chunks(width).enumerate() {
                let box_index = row - row % height + stack;
                for (column, &value) in (stack * width..).zip(values) {
                    for (kind, index) in [row, column, box_index].into_iter().enumerate() {
                        repeats = repeats | (seen[index][kind] & Digits::of(value));
                        seen[index][kind] = seen[index][kind] | Digits::of(value);
                    }
                }
            }
        }
        if repeats.is_empty() { None } else { self.clashes().next() }
    }

    /// For an empty cell, the digits that no given rules out directly; for a given, its digit.
    pub(crate) fn candidates(&self) -> Vec<Digits> {
        let mut used = vec![[Digits::NONE; 3]; self.shape.size()];
        for cell in self.givens() {
            for house in self.shape.houses_of(cell) {
                let digits = &mut used[house.index][house.kind as usize];
                *digits = *digits | Digits::of(self.values()[cell]);
            }
        }
        let open = |cell: usize| {
            let houses = self.shape.houses_of(cell).into_iter();
            houses.fold(self.allowed(cell), |left, house| left - used[house.index][house.kind as usize])
        };
        self.values()
            .iter()
            .enumerate()
            .map(|(cell, &value)| if value == 0 { open(cell) } else { Digits::of(value) })
            .collect()
    }
}
