//! A canonical form for a classic grid of any size, by the method of graph canonisation.
//!
//! Rows, columns, digits, bands and stacks are *parts*. Each has a colour, which is *refined* by the colours of the
//! cells that it has a share in. That nearly always tells all parts of a puzzle apart, and the order of their colours
//! is then the canonical one. Where parts stay alike, as in a full grid, each is singled out in turn and the least
//! result counts. Two results that are equal show a symmetry, which spares the tries that it maps to each other.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_128;

use crate::grid::{Digits, Grid};

/// The rows come first, then the columns, the digits, the bands and the stacks.
type Vertex = usize;

/// A hash that two grids with no rules share just if one can be turned and relabelled into the other.
pub fn hash(grid: &Grid) -> u128 {
    let (height, width) = (grid.shape().box_height(), grid.shape().box_width());
    // Boxes are made wide, so that a grid and its transpose are the same.
    let ways = [(height <= width).then_some(false), (height >= width).then_some(true)];
    ways.into_iter().flatten().map(|transposes| LabelSearch::new(grid, transposes).run()).min().unwrap_or(0)
}

fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

/// A way to single out parts that leaves none alike.
struct Leaf {
    path: Vec<Vertex>,
    order: Vec<Vertex>,
}

struct LabelSearch {
    size: usize,
    box_height: usize,
    /// By cell, its given or else its pencil marks, and whether it is a given.
    cells: Vec<(Digits, bool)>,
    /// The row, column and digit of each given, with 1, and of each digit that pencil marks lack, with 0.
    facts: Vec<([Vertex; 3], u64)>,
    /// Each row with its band, and each column with its stack.
    groups: Vec<[Vertex; 2]>,
    /// The parts that are singled out.
    path: Vec<Vertex>,
    /// For each depth, the least digest of the colours that has been seen there. Only paths that match it count.
    least: Vec<u64>,
    /// The leaves that match `least`, by the hash of the grid in their order.
    leaves: HashMap<u128, Leaf>,
    /// For each, where it takes every row, column and digit.
    symmetries: Vec<Vec<Vertex>>,
}

impl LabelSearch {
    fn new(grid: &Grid, transposes: bool) -> Self {
        let (shape, size) = (grid.shape(), grid.shape().size());
        let box_height = shape.box_height().min(shape.box_width());
        let source = |cell: usize| if transposes { cell % size * size + cell / size } else { cell };
        let cells: Vec<(Digits, bool)> =
            (0..size * size).map(source).map(|cell| (grid.allowed(cell), grid.values()[cell] != 0)).collect();
        let mut facts = Vec::new();
        for (cell, &(digits, is_given)) in cells.iter().enumerate() {
            let told = if is_given { digits } else { Digits::up_to(size) - digits };
            let parts = |digit: u8| [cell / size, size + cell % size, 2 * size + usize::from(digit) - 1];
            facts.extend(told.map(|digit| (parts(digit), u64::from(is_given))));
        }
        let (box_width, first_band) = (size / box_height, 3 * size);
        let groups_of = |line: usize| {
            [[line, first_band + line / box_height], [size + line, first_band + box_width + line / box_width]]
        };
        let groups = (0..size).flat_map(groups_of).collect();
        let (path, least, leaves, symmetries) = Default::default();
        Self { size, box_height, cells, facts, groups, path, least, leaves, symmetries }
    }

    fn run(mut self) -> u128 {
        let counts = [self.size, self.size, self.size, self.size / self.box_height, self.box_height];
        self.visit(counts.into_iter().zip(1..).flat_map(|(count, kind)| vec![mix(kind); count]).collect());
        self.leaves.into_keys().min().unwrap_or(0)
    }

    /// Recolours until no more parts can be told apart. Returns the colours of rows, columns and digits, in order.
    fn refine(&self, colours: &mut [u64]) -> Vec<u64> {
        let mut known = 0;
        // Bands and stacks pass on in the next round what they learn in this one.
        let mut has_stood_still = false;
        loop {
            let mut sums = vec![0_u64; colours.len()];
            for &(parts, kind) in &self.facts {
                let fact = mix(parts.iter().fold(kind, |sum, &part| sum.wrapping_add(colours[part])));
                parts.iter().for_each(|&part| sums[part] = sums[part].wrapping_add(fact));
            }
            for &[line, group] in &self.groups {
                sums[line] = sums[line].wrapping_add(colours[group]);
                sums[group] = sums[group].wrapping_add(colours[line]);
            }
            colours.iter_mut().zip(sums).for_each(|(colour, sum)| *colour = mix(mix(*colour) ^ sum));
            let mut sorted = colours[..3 * self.size].to_vec();
            sorted.sort_unstable();
            let count = sorted.chunk_by(u64::eq).count();
            if count == known && has_stood_still || count == sorted.len() && known > 0 {
                return sorted;
            }
            (has_stood_still, known) = (count == known, count);
        }
    }

    /// Returns the depth at which the search goes on.
    fn visit(&mut self, mut colours: Vec<u64>) -> usize {
        let (sorted, depth) = (self.refine(&mut colours), self.path.len());
        let digest = sorted.iter().fold(0, |digest, &colour| mix(digest ^ colour));
        match self.least.get(depth) {
            Some(&least) if digest > least => return depth,
            Some(&least) if digest == least => {}
            _ => {
                self.least.truncate(depth);
                self.least.push(digest);
                self.leaves.clear();
            }
        }
        // A second row tells little where the first has not, so the largest class goes first.
        let largest = sorted.chunk_by(u64::eq).max_by_key(|class| class.len()).filter(|class| class.len() > 1);
        let Some(&[colour, ..]) = largest else { return self.add_leaf(&colours) };
        let mut tried = Vec::new();
        for part in (0..3 * self.size).filter(|&part| colours[part] == colour) {
            if self.orbit(part).iter().any(|other| tried.contains(other)) {
                continue;
            }
            let mut next = colours.clone();
            next[part] = mix(!colour);
            tried.push(part);
            self.path.push(part);
            let goes_on_at = self.visit(next);
            self.path.pop();
            if goes_on_at < depth {
                return goes_on_at;
            }
        }
        depth
    }

    /// The parts that a part goes to under the known symmetries that leave the path alone.
    fn orbit(&self, part: Vertex) -> Vec<Vertex> {
        let keeps_path = |symmetry: &&Vec<Vertex>| self.path.iter().all(|&own| symmetry[own] == own);
        let symmetries: Vec<&Vec<Vertex>> = self.symmetries.iter().filter(keeps_path).collect();
        let (mut orbit, mut passed) = (vec![part], 0);
        while let Some(&next) = orbit.get(passed) {
            for symmetry in &symmetries {
                orbit.extend((!orbit.contains(&symmetry[next])).then_some(symmetry[next]));
            }
            passed += 1;
        }
        orbit
    }

    fn add_leaf(&mut self, colours: &[u64]) -> usize {
        let mut keys: Vec<(u64, u64)> = colours.iter().map(|&colour| (0, colour)).collect();
        self.groups.iter().for_each(|&[line, group]| keys[line].0 = colours[group]);
        let mut order: Vec<Vertex> = (0..3 * self.size).collect();
        order.chunks_mut(self.size).for_each(|parts| parts.sort_unstable_by_key(|&part| keys[part]));
        let hash = self.hash_in(&order);
        let Some(known) = self.leaves.get(&hash) else {
            self.leaves.insert(hash, Leaf { path: self.path.clone(), order });
            return self.path.len();
        };
        let mut symmetry = vec![0; order.len()];
        known.order.iter().zip(&order).for_each(|(&from, &to)| symmetry[from] = to);
        self.symmetries.push(symmetry);
        // From where the two paths part, this branch is the image of one that has been searched.
        known.path.iter().zip(&self.path).take_while(|(known, own)| known == own).count()
    }

    /// The hash of the grid with its rows, columns and digits in this order.
    fn hash_in(&self, order: &[Vertex]) -> u128 {
        let (size, mut labels, mut bytes) = (self.size, vec![0; self.size], vec![self.box_height as u8]);
        order[2 * size..].iter().zip(0..).for_each(|(&digit, label)| labels[digit - 2 * size] = label);
        for &row in &order[..size] {
            for &column in &order[size..2 * size] {
                let (digits, is_given) = self.cells[row * size + column - size];
                let relabelled = || digits.map(|digit| 1_u32 << labels[usize::from(digit) - 1]).sum();
                let digits = if digits == Digits::up_to(size) { digits.0 } else { relabelled() };
                bytes.extend((digits << 1 | u32::from(is_given)).to_le_bytes());
            }
        }
        xxh3_128(&bytes)
    }
}
