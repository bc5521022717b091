//! Whether a full grid solves a 9x9 puzzle, which is all that most rows of a data set need.

const CELLS: usize = 81;

/// Bytes are compared this many at a time, which any CPU does at once.
const BLOCK: usize = 16;

/// A *tally* has nine bits for the digits in each of a stack's three columns, and nine for those in any of them.
const ANY_COLUMN: u32 = 27;
const ALL_DIGITS: u64 = 0x1ff;

/// The tally of each *triad*, the three cells that a row has in a stack, by its [`key`].
static TALLIES: [u64; KEYS] = {
    let (mut tallies, mut index) = ([0; KEYS], 0);
    while index < 9 * 9 * 9 {
        let [left, middle, right] = [(index / 81) as u8, (index / 9 % 9) as u8, (index % 9) as u8];
        let any = 1 << left | 1 << middle | 1 << right;
        tallies[key(u32::from_le_bytes([left + 1, middle + 1, right + 1, 0]))] =
            1 << left | 1 << (9 + middle) | 1 << (18 + right) | any << ANY_COLUMN;
        index += 1;
    }
    tallies
};

const KEYS: usize = 1 << 12;

/// A value takes half of its byte, so the third of a word folds in between the first two. The fourth is dropped.
const fn key(values: u32) -> usize {
    (values | values >> 12) as usize % KEYS
}

/// The number of cells that the puzzle leaves empty, if the answer is a solution of it.
pub fn open_cells_if_solved(puzzle: &[u8; CELLS], answer: &[u8; CELLS]) -> Option<usize> {
    let (mut changed, mut open) = ([0; BLOCK], [0; BLOCK]);
    for (givens, values) in puzzle.as_chunks::<BLOCK>().0.iter().zip(answer.as_chunks::<BLOCK>().0) {
        for lane in 0..BLOCK {
            changed[lane] |= givens[lane].min(givens[lane] ^ values[lane]);
            open[lane] += u8::from(givens[lane] == 0);
        }
    }
    let last = puzzle[CELLS - 1];
    let keeps_givens = changed == [0; BLOCK] && (last == 0 || last == answer[CELLS - 1]);
    (keeps_givens && has_every_digit_in_every_house(answer))
        .then(|| usize::from(open.into_iter().fold(u8::from(last == 0), u8::wrapping_add)))
}

fn has_every_digit_in_every_house(values: &[u8; CELLS]) -> bool {
    let (mut stacks, mut in_each) = ([0; 3], u64::MAX);
    let word =
        |first: usize| u32::from_le_bytes([values[first], values[first + 1], values[first + 2], values[first + 3]]);
    for band in 0..3 {
        let mut boxes = [0; 3];
        for row in 3 * band..3 * band + 3 {
            let mut in_row = 0;
            for stack in 0..3 {
                let first = 9 * row + 3 * stack;
                let triad = TALLIES[key(if first + 3 < CELLS { word(first) } else { word(first - 1) >> 8 })];
                (in_row, boxes[stack]) = (in_row | triad, boxes[stack] | triad);
            }
            in_each &= in_row;
        }
        in_each &= boxes[0] & boxes[1] & boxes[2];
        stacks = [stacks[0] | boxes[0], stacks[1] | boxes[1], stacks[2] | boxes[2]];
    }
    in_each >> ANY_COLUMN == ALL_DIGITS && stacks == [(ALL_DIGITS << ANY_COLUMN) | ((1 << ANY_COLUMN) - 1); 3]
}
