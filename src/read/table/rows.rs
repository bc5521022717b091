//! Where down a table its grids lie, and which rows belong to damaged ones.
//!
//! Rules, gaps and titles show where grids end. Where they do not, clashes do: rows taken from two
//! grids nearly always clash.

use std::ops::Range;

use super::block::{RULE, TITLE};
use super::columns::WIDEST_MARGIN;

/// How unlikely each part of a reading is.
pub type Cost = usize;

pub const SKIP_HEADING: Cost = 10;
pub const SKIP_EMPTY: Cost = 12;
pub const CLASH: Cost = 30;
/// For a grid whose bands are parted more than it is from the next.
const BANDED: Cost = 5;
const IRREGULAR: Cost = 40;
pub const FLAWED: Cost = 60;
/// For a line of the wrong width beside a whole grid. With a flawed grid, it is more likely part of that.
const STRAY_LINE: Cost = 45;
const DAMAGE: Cost = 90;
/// For damage that spans a line which might as well end it.
const DAMAGE_ACROSS_A_GAP: Cost = 120;
/// Damage costs more the further it is from a grid's height, and more again for each row past one too many.
const A_GRID_OF_ROWS_AMISS: Cost = 40;
const SURPLUS_ROW: Cost = 11;
/// For a grid with a wider gap inside it than around it: a little more than two damaged grids.
const GRID_ACROSS_A_GAP: Cost = 200;

/// With nothing between them, a grid is trusted once this many more follow in step.
pub const CONFIRMATIONS: usize = 6;

#[derive(Clone, Copy)]
pub struct Row {
    /// Among the lines of its block.
    pub item: usize,
    /// How strongly it is parted from the row before.
    pub parted: usize,
    /// The cost of taking it for a ruler or spacer, if it may be one.
    pub skip: Option<Cost>,
    /// It has not the width of the others.
    pub is_misfit: bool,
}

/// The rows of one record, or of those side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Grid(usize),
    Damaged(Range<usize>),
    /// It has a grid's rows, but is so close to damage that they may not be its own.
    Unsure(usize),
}

pub struct Rows<'a> {
    pub rows: &'a [Row],
    pub size: usize,
    /// More rows follow than are here.
    pub is_open: bool,
    /// What the cells cost, of the grids that start at a row; nothing if none can.
    pub cost_of_cells: &'a dyn Fn(usize) -> Option<Cost>,
}

impl Rows<'_> {
    fn boundary(&self, row: usize) -> usize {
        match self.rows.get(row) {
            Some(next) if row > 0 => next.parted,
            _ => usize::MAX,
        }
    }

    /// The strongest parting within some rows, and the weaker of those around them.
    fn partings(&self, rows: Range<usize>) -> (usize, usize) {
        let inner = self.rows[rows.clone()].iter().skip(1).map(|row| row.parted).max().unwrap_or(0);
        // A ruler or spacer parts grids as well as any gap.
        let is_padding = |row: usize| self.rows.get(row).is_some_and(|row| row.skip.is_some());
        let side =
            |boundary: usize, beside: usize| self.boundary(boundary).max(if is_padding(beside) { inner } else { 0 });
        (inner, side(rows.start, rows.start.wrapping_sub(1)).min(side(rows.end, rows.end)))
    }

    fn cost_of_grid(&self, start: usize) -> Option<Cost> {
        let rows = self.rows.get(start..start + self.size)?;
        let (inner, outer) = self.partings(start..start + self.size);
        if inner >= TITLE {
            return None;
        }
        let cells = (self.cost_of_cells)(start)?;
        let band = rows.iter().skip(1).position(|row| row.parted == inner).unwrap_or(0) + 1;
        let is_regular = self.size.is_multiple_of(band)
            && (1..self.size).all(|row| (rows[row].parted == inner) == (row % band == 0));
        match (is_regular, outer >= inner) {
            (true, true) => Some(cells),
            (true, false) => Some(cells + BANDED),
            (_, true) if cells != CLASH || rows.len() == self.rows.len() => Some(cells + IRREGULAR),
            _ => (cells == 0).then_some(GRID_ACROSS_A_GAP),
        }
    }

    fn is_stray_line(&self, rows: &Range<usize>) -> bool {
        rows.len() == 1 && self.rows[rows.start].is_misfit
    }

    /// Whether some rows start or end with a sound grid that is set off from the rest of them.
    fn has_grid_at_an_end(&self, rows: &Range<usize>) -> bool {
        let is_set_off = |start: usize| {
            let (inner, outer) = self.partings(start..start + self.size);
            let has_padding = [start, start + self.size - 1].iter().any(|&row| self.rows[row].skip.is_some());
            outer > inner && !has_padding && (self.cost_of_cells)(start) == Some(0)
        };
        rows.len() > self.size && (is_set_off(rows.start) || is_set_off(rows.end - self.size))
    }

    fn cost_of_damage(&self, rows: Range<usize>) -> Cost {
        if self.is_stray_line(&rows) {
            return STRAY_LINE;
        }
        let (inner, outer) = self.partings(rows.clone());
        let surplus = rows.len().saturating_sub(self.size + 1);

        let is_across = inner > outer
            || (inner > RULE && (inner == outer || surplus > self.size / 2))
            || self.has_grid_at_an_end(&rows);
        let across = if is_across { DAMAGE_ACROSS_A_GAP } else { 0 };
        DAMAGE + across + A_GRID_OF_ROWS_AMISS * rows.len().abs_diff(self.size) / self.size + SURPLUS_ROW * surplus
    }

    /// Whole grids at even intervals, if that accounts for every row.
    ///
    /// Of two places that are equally likely, one must start or end the block to be taken.
    pub fn in_step(&self) -> Option<Vec<Part>> {
        let leads = 0..=self.rows.iter().take_while(|row| row.skip.is_some()).count();
        let spare = if self.rows.len() >= 2 * self.size { WIDEST_MARGIN } else { 0 };
        let steps = leads.flat_map(|lead| (0..=spare).map(move |spacers| (lead, self.size + spacers)));
        let mut readings: Vec<(Vec<Part>, Cost)> =
            steps.filter_map(|(lead, stride)| self.stepping(lead, stride)).collect::<Vec<_>>();
        let is_afloat = |parts: &[Part]| {
            parts[0] != Part::Grid(0) && parts[parts.len() - 1] != Part::Grid(self.rows.len() - self.size)
        };
        readings.sort_by_cached_key(|(parts, cost)| (*cost, usize::from(is_afloat(parts))));
        readings.dedup();
        match &readings[..] {
            [(parts, cost), (_, next), ..] if cost == next && is_afloat(parts) => None,
            _ => readings.into_iter().next().map(|(parts, _)| parts),
        }
    }

    fn stepping(&self, lead: usize, stride: usize) -> Option<(Vec<Part>, Cost)> {
        let skipped = |rows: Range<usize>| self.rows[rows].iter().map(|row| row.skip).sum::<Option<Cost>>();
        let (mut parts, mut cost, mut end, mut worst) = (Vec::new(), 0, 0, 0);
        for start in (lead..(self.rows.len() + 1).saturating_sub(self.size)).step_by(stride) {
            if end > 0 && skipped(end..self.rows.len()).is_some() {
                break;
            }
            let (gap, own) = (skipped(end..start)?, self.cost_of_grid(start)?);
            (cost, worst, end) = (cost + gap + own, worst.max(own), start + self.size);
            parts.push(Part::Grid(start));
        }
        if self.is_open {
            cost += self.rows[end..].iter().filter_map(|row| row.skip).sum::<Cost>();
            parts.truncate(parts.len().saturating_sub(CONFIRMATIONS).max(1));
        } else {
            cost += skipped(end..self.rows.len())?;
        }
        let is_alone = parts.len() == 1 && !self.is_open;
        (!parts.is_empty() && (worst < CLASH || is_alone)).then_some((parts, cost))
    }

    /// A few rows that touch a grid may belong anywhere in it, if it clashes or they touch no other.
    fn join_stray_rows(&self, parts: &mut Vec<Part>) {
        parts.dedup_by(|later, earlier| {
            let (rows, start, [seam, far_side]) = match (&*earlier, &*later) {
                (Part::Damaged(rows), &Part::Grid(start)) => (rows, start, [rows.end, rows.start]),
                (&Part::Grid(start), Part::Damaged(rows)) => (rows, start, [rows.start, rows.end]),
                _ => return false,
            };
            let is_set_apart = self.boundary(far_side) > 0 && (seam == start || self.boundary(start) > 0);
            let written = self.rows[rows.clone()].iter().filter(|row| row.skip.is_none()).count();
            let is_joined = written * 2 < self.size
                && self.boundary(seam) == 0
                && ((is_set_apart && !self.is_stray_line(rows)) || (self.cost_of_cells)(start) != Some(0));
            if is_joined {
                *earlier = Part::Damaged(rows.start.min(start)..rows.end.max(start + self.size));
            }
            is_joined
        });
        // Between two grids whose bands are parted, they may as well belong to either.
        for index in 0..parts.len() {
            let Part::Grid(start) = parts[index] else { continue };
            let touches = |other: usize, seam: usize| {
                matches!(parts.get(other), Some(Part::Damaged(rows)) if rows.len() * 2 < self.size && !self.is_stray_line(rows))
                    && self.boundary(seam) == 0
            };
            let is_touched = touches(index.wrapping_sub(1), start) || touches(index + 1, start + self.size);
            if is_touched && self.partings(start..start + self.size).0 > 0 {
                parts[index] = Part::Unsure(start);
            }
        }
    }

    /// The likeliest reading of all. A grid is trusted only if no other reading is as likely.
    pub fn likeliest(&self) -> Vec<Part> {
        let count = self.rows.len();
        let mut moves: Vec<(Range<usize>, Cost, Option<Part>)> = Vec::new();
        for start in 0..count {
            moves.extend(self.rows[start].skip.map(|cost| (start..start + 1, cost, None)));
            moves
                .extend(self.cost_of_grid(start).map(|cost| (start..start + self.size, cost, Some(Part::Grid(start)))));
            for end in start + 1..=count.min(start + 2 * self.size + 2) {
                let goes_on = self.is_open && end == count && end - start < self.size;
                moves.push((
                    start..end,
                    if goes_on { 0 } else { self.cost_of_damage(start..end) },
                    Some(Part::Damaged(start..end)),
                ));
            }
        }
        let (mut before, mut after) = (vec![Cost::MAX / 2; count + 1], vec![Cost::MAX / 2; count + 1]);
        (before[0], after[count]) = (0, 0);
        moves.iter().for_each(|(rows, cost, _)| before[rows.end] = before[rows.end].min(before[rows.start] + cost));
        moves
            .iter()
            .rev()
            .for_each(|(rows, cost, _)| after[rows.start] = after[rows.start].min(after[rows.end] + cost));
        moves.retain(|(rows, cost, _)| before[rows.start] + cost + after[rows.end] == after[0]);

        let (mut parts, mut passed) = (Vec::new(), 0);
        let is_contested = |own: &Range<usize>| {
            moves.iter().filter(|(rows, ..)| rows.start < own.end && own.start < rows.end).count() > 1
        };
        for (rows, _, part) in &moves {
            if rows.start == passed {
                let is_unsure = matches!(part, Some(Part::Grid(_))) && is_contested(rows);
                parts.extend(if is_unsure { Some(Part::Unsure(rows.start)) } else { part.clone() });
                passed = rows.end;
            }
        }
        self.join_stray_rows(&mut parts);
        if self.is_open {
            // What comes near the end may look different once more rows are known, and so may
            // the rest of a doubtful stretch once its start has gone.
            let doubtful = parts.iter().take_while(|part| !matches!(part, Part::Grid(_))).count();
            parts.truncate(doubtful.min(CONFIRMATIONS / 2).max(parts.len().saturating_sub(CONFIRMATIONS)).max(1));
        }
        parts
    }
}
