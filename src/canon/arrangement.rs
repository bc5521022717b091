//! The first lines of a result, and as much of the order of the columns and digits as those settle.
//!
//! Columns that are blank so far can still change places within their stack, and so can blank stacks. Both
//! kinds come first, since a blank is least.

use std::array;

use super::lines::{COLUMNS, GridLines, LineSet, SPARE};
use crate::grid::Shape;

/// The label of a digit that has not been met. Whichever it gets will be above all labels so far.
pub const NEW: u8 = 15;

/// A line as it would read, four bits a place and the first highest.
pub type PackedLine = u64;

const STACK_BITS: usize = 12;

const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

#[derive(Clone, Copy)]
pub struct Arrangement {
    /// By value; 0 for a blank.
    pub labels: [u8; 16],
    /// By stack and place.
    pub columns: [[u8; 3]; 3],
    /// By stack, how many of its first columns are free to change places.
    pub free: [u8; 3],
    pub free_stacks: u8,
    pub labelled: u8,
    /// The lines so far, five bits each and the last lowest.
    pub lines: u64,
    pub unused: LineSet,
    /// The lines that may come next.
    pub open: LineSet,
}

/// The three things in rising order as far as they are free, and a bit for each of `ORDERS` that gives that.
/// Blanks that are free stay so, and keep their order.
const fn sorted(things: [u16; 3], free: usize) -> ([u16; 3], u8) {
    let (mut least, mut ways, mut way) = (things, 0, 0);
    while way < [1, 1, 2, 6][free] {
        let [a, b, c] = ORDERS[way];
        let own = [things[a as usize], things[b as usize], things[c as usize]];
        let first_two = free < 2 || (own[0] <= own[1] && (own[1] != 0 || a < b));
        if first_two && (free < 3 || (own[1] <= own[2] && (own[2] != 0 || b < c))) {
            (least, ways) = (own, ways | 1 << way);
        }
        way += 1;
    }
    (least, ways)
}

/// By free columns less one, and a stack's three labels: the same of `sorted`.
static STACKS: [[(u16, u8); 1 << STACK_BITS]; 3] = {
    let (mut table, mut index) = ([[(0, 0); 1 << STACK_BITS]; 3], 0);
    while index < 3 << STACK_BITS {
        let (free, labels) = (index >> STACK_BITS, (index % (1 << STACK_BITS)) as u16);
        let ([a, b, c], ways) = sorted([labels >> 8, labels >> 4 & 15, labels & 15], free + 1);
        table[free][labels as usize] = (a << 8 | b << 4 | c, ways);
        index += 1;
    }
    table
};

fn each_order(mut ways: u8) -> impl Iterator<Item = [usize; 3]> {
    std::iter::from_fn(move || {
        let way = (ways != 0).then(|| ways.trailing_zeros() as usize)?;
        ways &= ways - 1;
        Some(ORDERS[way].map(usize::from))
    })
}

impl Arrangement {
    /// The arrangement in which no line has been placed yet.
    pub fn start(shape: Shape, lines: &GridLines) -> Self {
        let (width, stacks) = (shape.box_width(), shape.box_height());
        let column = |stack: usize, place: usize| {
            if stack < stacks && place < width { (stack * width + place) as u8 } else { SPARE }
        };
        let mut labels = [NEW; 16];
        labels[0] = 0;
        Self {
            labels,
            columns: array::from_fn(|stack| array::from_fn(|place| column(stack, place))),
            free: array::from_fn(|stack| if stack < stacks { width as u8 } else { 1 }),
            free_stacks: stacks as u8,
            labelled: 0,
            lines: 0,
            unused: lines.all,
            open: lines.all,
        }
    }

    /// For each stack, its least labels in a line and the orders that give them.
    #[inline(always)]
    fn stacks(&self, line: &[u8; 16]) -> [(u16, u8); 3] {
        let label = |column: u8| usize::from(self.labels[usize::from(line[usize::from(column % 16)] % 16)]);
        array::from_fn(|stack| {
            let [a, b, c] = self.columns[stack];
            STACKS[usize::from(self.free[stack] - 1)][(label(a) << 8 | label(b) << 4 | label(c)) % (1 << STACK_BITS)]
        })
    }

    /// The least that a line can read if it comes next.
    #[inline(always)]
    pub fn key(&self, line: &[u8; 16]) -> PackedLine {
        let [mut a, mut b, mut c] = self.stacks(line).map(|(labels, _)| PackedLine::from(labels));
        if self.free_stacks >= 2 {
            (a, b) = (a.min(b), a.max(b));
        }
        if self.free_stacks == 3 {
            (a, b, c) = (a.min(c), b.min(a.max(c)), b.max(c));
        }
        (a << STACK_BITS | b) << STACK_BITS | c
    }

    /// Adds each way for a line to come next and read its least.
    pub fn extend(&self, lines: &GridLines, line: usize, next: &mut Vec<Self>) {
        let (values, mut own) = (&lines.values[line], *self);
        own.take(lines, line);
        if self.free == [1; 3] && self.free_stacks <= 1 {
            if own.labelled < 9 {
                own.label(values);
            }
            return next.push(own);
        }
        let stacks = self.stacks(values);
        // The blanks in front stay free.
        let free: [u8; 3] =
            array::from_fn(|stack| (((stacks[stack].0.leading_zeros() - 4) / 4) as u8).clamp(1, self.free[stack]));
        let (least, ways) = sorted(stacks.map(|(labels, _)| labels), self.free_stacks.into());
        own.free_stacks = self.free_stacks.min(least.iter().take_while(|&&labels| labels == 0).count() as u8);
        for [first, second, third] in each_order(ways) {
            own.free = [free[first], free[second], free[third]];
            let orders = |stack: usize| {
                each_order(stacks[stack].1).map(move |order| order.map(|place| self.columns[stack][place]))
            };
            for a in orders(first) {
                for b in orders(second) {
                    for c in orders(third) {
                        let mut child = Self { columns: [a, b, c], ..own };
                        child.label(values);
                        next.push(child);
                    }
                }
            }
        }
    }

    pub fn take(&mut self, lines: &GridLines, line: usize) {
        let side: LineSet = ((1 << COLUMNS) - 1) << (line / COLUMNS * COLUMNS);
        self.lines = self.lines << 5 | line as u64;
        self.unused &= side & !(1 << line);
        let band = self.unused & lines.bands[line];
        self.open = if band == 0 { self.unused } else { band };
    }

    #[inline(always)]
    fn label(&mut self, line: &[u8; 16]) {
        // Read from a copy, so that no load waits for the store before it.
        let (known, mut labelled) = (self.labels, self.labelled);
        for &column in self.columns.as_flattened() {
            let value = usize::from(line[usize::from(column % 16)] % 16);
            labelled += u8::from(known[value] == NEW);
            self.labels[value] = if known[value] == NEW { labelled } else { known[value] };
        }
        self.labelled = labelled;
    }

    /// The line that came at a place, when there are `size` in all.
    pub fn line(&self, place: usize, size: usize) -> usize {
        (self.lines >> (5 * (size - 1 - place))) as usize % 32
    }

    /// How many orders of the columns it stands for.
    pub fn freedom(&self) -> u64 {
        self.free.iter().chain([&self.free_stacks]).map(|&free| [1, 1, 2, 6][usize::from(free)]).product()
    }
}
