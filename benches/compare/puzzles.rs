//! The benchmark's input.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// What `--job filter` lets pass: most of a list of minimal puzzles, and not all.
pub const MOST_CLUES: usize = 25;

/// The first two words of a line.
#[derive(Clone)]
pub struct Puzzle {
    pub cells: String,
    /// Its count or rating, if the list gives that.
    pub answer: String,
}

impl Puzzle {
    pub fn clues(&self) -> usize {
        self.cells.bytes().filter(|&cell| cell != b'.').count()
    }
}

pub fn read(file: &Path) -> Result<Vec<Puzzle>> {
    let puzzle = |line: &str| {
        let mut words = line.split_whitespace();
        Some(Puzzle { cells: words.next()?.replace('0', "."), answer: words.next().unwrap_or_default().to_owned() })
    };
    let puzzles: Vec<Puzzle> =
        fs::read_to_string(file)?.lines().filter(|line| !line.starts_with('#')).filter_map(puzzle).collect();
    ensure!(!puzzles.is_empty(), "no puzzles");
    Ok(puzzles)
}

pub fn repeat(list: &[Puzzle], copies: usize, scramble: bool) -> Vec<Puzzle> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut puzzles: Vec<Puzzle> = list.iter().cycle().take(list.len() * copies).cloned().collect();
    for puzzle in puzzles.iter_mut().filter(|puzzle| scramble && puzzle.cells.len() == 81) {
        puzzle.cells = scrambled(&puzzle.cells, &mut random);
    }
    puzzles
}

/// The same puzzle in disguise.
fn scrambled(puzzle: &str, random: &mut Xoshiro256PlusPlus) -> String {
    let (rows, columns, digits) = (line_order(random), line_order(random), shuffled::<9>(random));
    let transposed = random.next_u32() & 1 == 1;
    let cell = |index: usize| {
        let (row, column) = (rows[index / 9], columns[index % 9]);
        match puzzle.as_bytes()[if transposed { column * 9 + row } else { row * 9 + column }] {
            digit @ b'1'..=b'9' => char::from(b'1' + digits[usize::from(digit - b'1')] as u8),
            _ => '.',
        }
    };
    (0..81).map(cell).collect()
}

fn line_order(random: &mut Xoshiro256PlusPlus) -> Vec<usize> {
    shuffled::<3>(random).into_iter().flat_map(|chute| shuffled::<3>(random).map(|line| chute * 3 + line)).collect()
}

fn shuffled<const N: usize>(random: &mut Xoshiro256PlusPlus) -> [usize; N] {
    let mut order = std::array::from_fn(|index| index);
    order.sort_by_cached_key(|_| random.next_u64());
    order
}
