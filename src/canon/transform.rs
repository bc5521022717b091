//! A way to turn a puzzle into an equivalent one.

use std::array;
use std::sync::Arc;

use smallvec::SmallVec;

use super::draws::Draws;
use super::moved_rules::{compares_lines, moved_rules, on_moved_cells};
use super::turns::{self, Turn};
use crate::grid::rules::set::RuleSet;
use crate::grid::{Digits, Grid, Place, Random, Shape};

/// An order of up to 25 things, from 0. Those past the grid's size stay where they are.
pub(super) type Permutation = [u8; Shape::MAX_SIZE];

const UNMOVED: Permutation = {
    let (mut order, mut index) = ([0; _], 0);
    while index < order.len() {
        order[index] = index as u8;
        index += 1;
    }
    order
};

/// Transposes a grid or not, then reorders its rows and its columns within and by their boxes, and relabels its values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    shape: Shape,
    transposes: bool,
    /// For each line of the result, where it comes from.
    rows: Permutation,
    columns: Permutation,
    /// For each digit from 0, what it becomes.
    digits: Permutation,
}

impl Transform {
    /// The transform that changes nothing.
    pub fn identity(shape: Shape) -> Self {
        Self { shape, transposes: false, rows: UNMOVED, columns: UNMOVED, digits: UNMOVED }
    }

    /// Row `r` of the result is `rows[r]` of the grid, after that is transposed if it is to be, and likewise for
    /// columns; lines count from 0. The value `v` becomes `values[v - 1]`. Nothing unless that keeps every box whole.
    pub fn new(shape: Shape, transposes: bool, rows: &[usize], columns: &[usize], values: &[u8]) -> Option<Self> {
        let order = |items: &[usize], group: usize| {
            let is_order = items.len() == shape.size() && (0..shape.size()).all(|item| items.contains(&item));
            let keeps_groups = items.chunks(group).all(|own| own.iter().all(|item| item / group == own[0] / group));
            (is_order && keeps_groups)
                .then(|| array::from_fn(|index| items.get(index).map_or(index, |&item| item) as u8))
        };
        if transposes && shape.box_height() != shape.box_width() {
            return None;
        }
        let digits: Vec<usize> = values.iter().map(|&value| usize::from(value).wrapping_sub(1)).collect();
        let (rows, columns) = (order(rows, shape.box_height())?, order(columns, shape.box_width())?);
        Some(Self { shape, transposes, rows, columns, digits: order(&digits, 1)? })
    }

    pub(super) fn from_checked(shape: Shape, transposes: bool, [rows, columns, digits]: [&[u8]; 3]) -> Self {
        let mut transform = Self { transposes, ..Self::identity(shape) };
        for (own, given) in
            [(&mut transform.rows, rows), (&mut transform.columns, columns), (&mut transform.digits, digits)]
        {
            own[..given.len()].copy_from_slice(given);
        }
        transform
    }

    /// One of those that apply to a puzzle, which depends only on these numbers and the puzzle's shape and rules.
    /// It is the same in every release.
    ///
    /// Without rules, all are equally likely. With rules it is a turn or reflection that keeps them, so that cages
    /// and lines stay in one piece, and it relabels only if no rule tells digits apart.
    pub fn random(puzzle: &Grid, seed: u64, index: u64, copy: u64) -> Self {
        let (shape, draws) = (puzzle.shape(), &mut Draws::new(Random::new(seed, index, copy)));
        match puzzle.rule_set() {
            Some(rules) => Self::keeping(rules, draws),
            // With the shape as a constant, every loop unrolls.
            None if shape == Shape::CLASSIC => Self::any(Shape::CLASSIC, draws),
            None => Self::any(shape, draws),
        }
    }

    #[inline(always)]
    fn any(shape: Shape, draws: &mut Draws) -> Self {
        let (size, mut transform) = (shape.size(), Self::identity(shape));
        transform.transposes = shape.box_height() == shape.box_width() && draws.below(2) == 1;
        shuffle_lines(&mut transform.rows[..size], shape.box_height(), draws);
        shuffle_lines(&mut transform.columns[..size], shape.box_width(), draws);
        draws.shuffle(&mut transform.digits[..size]);
        transform
    }

    fn keeping(rules: &RuleSet, draws: &mut Draws) -> Self {
        let (shape, size) = (rules.layout.shape, rules.layout.size());
        let may_transpose = shape.box_height() == shape.box_width() || !rules.has_boxes;
        let turns: SmallVec<[Turn; 8]> =
            (0..if may_transpose { 8 } else { 4 }).filter(|&turn| turns::keeps(rules, turn)).collect();
        let mut transform = Self::turning(shape, turns[draws.below(turns.len())]);
        if turns::may_relabel(rules) {
            draws.shuffle(&mut transform.digits[..size]);
        }
        transform
    }

    fn turning(shape: Shape, turn: Turn) -> Self {
        let mut reversed = UNMOVED;
        reversed[..shape.size()].reverse();
        let [rows, columns] = [1, 2].map(|bit| if turn & bit == 0 { UNMOVED } else { reversed });
        Self { transposes: turn & 4 != 0, rows, columns, ..Self::identity(shape) }
    }

    /// Nothing if it moves the cells in any other way.
    fn turn(&self) -> Option<Turn> {
        let turn =
            usize::from(self.rows[0] != 0) + 2 * usize::from(self.columns[0] != 0) + 4 * usize::from(self.transposes);
        (Self { digits: self.digits, ..Self::turning(self.shape, turn) } == *self).then_some(turn)
    }

    fn moved_rules(&self, rules: &Arc<RuleSet>) -> Option<Arc<RuleSet>> {
        match self.turn().filter(|&turn| turns::keeps(rules, turn)) {
            _ if self.digits != UNMOVED && !turns::may_relabel(rules) => None,
            Some(_) if rules.rules.iter().all(|rule| *rule.place() == Place::Grid) => Some(Arc::clone(rules)),
            Some(_) => on_moved_cells(rules, &self.targets()).map(Arc::new),
            None if compares_lines(rules) => None,
            None => moved_rules(rules, &self.targets()).map(Arc::new),
        }
    }

    /// The grid with its values, pencil marks and rules moved. Nothing if it has another shape, or a rule that
    /// would not mean the same afterwards.
    pub fn apply(&self, grid: &Grid) -> Option<Grid> {
        let is_turned_over = self.transposes && self.shape.box_height() != self.shape.box_width();
        if grid.shape() != self.shape || (is_turned_over && grid.has_boxes()) {
            return None;
        }
        let mut moved = self.move_values(grid)?;
        if grid.has_marks() {
            let relabel = |digits: Digits| digits.map(|value| self.relabel(value)).collect();
            moved = moved.with_marks(self.sources().map(|cell| relabel(grid.allowed(cell))).collect());
        }
        match grid.rule_set() {
            Some(rules) => Some(moved.with_rule_set(Some(self.moved_rules(rules)?))),
            None => Some(moved),
        }
    }

    /// The values alone of any grid of this size, such as the solution of a jigsaw. Nothing for another size.
    pub fn move_values(&self, grid: &Grid) -> Option<Grid> {
        // Tables as long as a masked index can be need no check.
        let mut relabelled = [0; 32];
        relabelled[1..].iter_mut().zip(&self.digits).for_each(|(value, digit)| *value = digit + 1);
        match <&[u8; 81]>::try_from(grid.values()) {
            _ if grid.values().len() != self.shape.cell_count() => None,
            Ok(values) => {
                let ((down, across), mut cells, mut moved) = (self.strides(), [0; 256], [0; 81]);
                cells[..81].copy_from_slice(values);
                let columns: [usize; 9] = array::from_fn(|column| usize::from(self.columns[column]) * across % 128);
                for (own, &row) in moved.chunks_exact_mut(9).zip(&self.rows) {
                    let row = &cells[usize::from(row) * down % 128..][..128];
                    let value = |column: usize| relabelled[usize::from(row[columns[column]] % 32)];
                    // Gathered in a word, which is quicker than a store for each cell.
                    let word = (0..8).fold(0, |word, column| word | u64::from(value(column)) << (8 * column));
                    own[..8].copy_from_slice(&word.to_le_bytes());
                    own[8] = value(8);
                }
                Some(grid.with_values(&moved))
            }
            Err(_) => {
                let moved: Vec<u8> = self.sources().map(|cell| relabelled[usize::from(grid.values()[cell])]).collect();
                Some(grid.with_values(&moved))
            }
        }
    }

    /// The one that undoes it.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let [rows, columns, digits] = [self.rows, self.columns, self.digits].map(|order| {
            let mut inverse = UNMOVED;
            order.iter().zip(0..).for_each(|(&item, place)| inverse[usize::from(item)] = place);
            inverse
        });
        let (rows, columns) = if self.transposes { (columns, rows) } else { (rows, columns) };
        Self { rows, columns, digits, ..*self }
    }

    /// This one, and then another. Nothing if they are for different shapes.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let through = |inner: Permutation, outer: Permutation| inner.map(|item| outer[usize::from(item)]);
        let (rows, columns) = if next.transposes { (self.columns, self.rows) } else { (self.rows, self.columns) };
        (self.shape == next.shape).then(|| Self {
            shape: self.shape,
            transposes: self.transposes != next.transposes,
            rows: through(next.rows, rows),
            columns: through(next.columns, columns),
            digits: through(self.digits, next.digits),
        })
    }

    /// What a value from 1 up becomes.
    pub(super) fn relabel(&self, value: u8) -> u8 {
        self.digits[usize::from(value) - 1] + 1
    }

    /// How far apart two rows, and two columns, lie among the cells of the grid.
    fn strides(&self) -> (usize, usize) {
        if self.transposes { (1, self.shape.size()) } else { (self.shape.size(), 1) }
    }

    /// For each cell of the result, where it comes from.
    pub(super) fn sources(&self) -> impl Iterator<Item = usize> {
        let (size, (down, across)) = (self.shape.size(), self.strides());
        let row = move |&row: &u8| {
            self.columns[..size].iter().map(move |&column| usize::from(row) * down + usize::from(column) * across)
        };
        self.rows[..size].iter().flat_map(row)
    }

    /// For each cell of the grid, where it goes.
    fn targets(&self) -> Vec<usize> {
        self.inverse().sources().collect()
    }
}

#[inline(always)]
fn shuffle_lines(lines: &mut [u8], group: usize, draws: &mut Draws) {
    let mut groups = UNMOVED;
    draws.shuffle(&mut groups[..lines.len() / group]);
    for (own, &source) in lines.chunks_exact_mut(group).zip(&groups) {
        own.iter_mut().zip(0..).for_each(|(line, place)| *line = source * group as u8 + place);
        draws.shuffle(own);
    }
}

/// A random equivalent of a puzzle. It depends only on the seed, the puzzle's number and the copy's, both from 1.
pub fn shuffle(puzzle: &Grid, seed: u64, index: u64, copy: u64) -> Grid {
    Transform::random(puzzle, seed, index, copy).apply(puzzle).expect("it was drawn for this puzzle")
}
