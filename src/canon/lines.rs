//! A small grid as its rows and its columns alike, since transposing makes one the other.

use crate::grid::Grid;

/// A set of lines. The rows come first, and the columns from `COLUMNS` on.
pub type LineSet = u32;

pub const COLUMNS: usize = 9;

/// Three stacks of three places. A smaller grid's spare places have this column, which is always blank.
pub const SPARE: u8 = 9;

pub struct GridLines {
    /// By line, its values. Sixteen spare the check of an index.
    pub values: [[u8; 16]; 2 * COLUMNS],
    /// The lines that may come first.
    pub all: LineSet,
    /// By line, those of its band.
    pub bands: [LineSet; 2 * COLUMNS],
    pub blank: LineSet,
}

pub fn each(mut lines: LineSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let line = (lines != 0).then(|| lines.trailing_zeros() as usize)?;
        lines &= lines - 1;
        Some(line)
    })
}

impl GridLines {
    /// Nothing if a value is twice in a line.
    pub fn new(grid: &Grid) -> Option<Self> {
        let (shape, mut values) = (grid.shape(), [[0; 16]; 2 * COLUMNS]);
        let (size, height) = (shape.size(), shape.box_height());
        match <&[u8; 81]>::try_from(grid.values()) {
            Ok(cells) => (0..9).for_each(|row| values[row][..9].copy_from_slice(&cells[row * 9..][..9])),
            Err(_) => {
                grid.values().chunks(size).zip(&mut values).for_each(|(row, own)| own[..size].copy_from_slice(row))
            }
        }
        // With no repeats, the sum of some bits is also their union.
        let (mut sums, mut unions) = ([0_u16; 2 * COLUMNS], [0_u16; 2 * COLUMNS]);
        for row in 0..COLUMNS {
            for column in 0..COLUMNS {
                let value = values[row][column];
                values[COLUMNS + column][row] = value;
                let bit = BITS[usize::from(value % 16)];
                for line in [row, COLUMNS + column] {
                    (sums[line], unions[line]) = (sums[line] + bit, unions[line] | bit);
                }
            }
        }
        let rows: LineSet = (1 << size) - 1;
        let all = if height == shape.box_width() { rows | rows << COLUMNS } else { rows };
        let bands = if height == 3 { BANDS[1] } else { BANDS[0] };
        let blank = unions.iter().rev().fold(0, |blank, &union| blank << 1 | LineSet::from(union == 0));
        (sums == unions).then_some(Self { values, all, bands, blank })
    }

    /// Leaves out each blank line that has an open blank one before it in its band: their order makes no difference.
    pub fn worth_trying(&self, open: LineSet) -> LineSet {
        let blank = open & self.blank;
        each(blank)
            .filter(|&line| blank & self.bands[line] & ((1 << line) - 1) != 0)
            .fold(open, |left, line| left & !(1 << line))
    }
}

const BITS: [u16; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// For bands of two lines, and of three.
const BANDS: [[LineSet; 2 * COLUMNS]; 2] = {
    let (mut bands, mut line) = ([[0; 2 * COLUMNS]; 2], 0);
    while line < 2 * COLUMNS {
        let (side, place) = (line / COLUMNS * COLUMNS, line % COLUMNS);
        bands[0][line] = 0b11 << (side + place / 2 * 2);
        bands[1][line] = 0b111 << (side + place / 3 * 3);
        line += 1;
    }
    bands
};
