//! The corners of a grid's cells. A lattice grows from one square, a row at a time, for as long as its lines go on.
//!
//! Each line is followed by itself, so the page may be curved and the cells unevenly spaced.

use super::lines::{self, Crossing, FAINTEST, FAR, NEAR, STEP, Stroke};
use super::pixels::Picture;
use super::point::{Point, Quad};
use super::quantile;

/// More cells on a side than any Sudoku has.
const MOST_CELLS: usize = 28;

/// A line goes on if it keeps this share of its contrast, and a lattice if this share of its lines do.
const KEPT_CONTRAST: f32 = 0.3;
const KEPT_LINES: f32 = 0.6;

/// A corner has strayed if it is this share of a cell from where a flat page would have it, and far if twice that.
const STRAY: f32 = 0.065;

#[derive(Clone, Debug)]
pub struct Lattice {
    /// Row by row.
    corners: Vec<Vec<Point>>,
}

impl Lattice {
    /// With so many cells on each side, evenly spaced.
    pub fn within(outline: &Quad, cells: usize) -> Self {
        let share = |line: usize| line as f32 / cells as f32;
        let row = |row: usize| (0..=cells).map(|column| outline.at(share(column), share(row))).collect();
        Self { corners: (0..=cells).map(row).collect() }
    }

    pub fn rows(&self) -> usize {
        self.corners.len() - 1
    }

    pub fn columns(&self) -> usize {
        self.corners[0].len() - 1
    }

    fn quad(&self, [top, bottom]: [usize; 2], [left, right]: [usize; 2]) -> Quad {
        Quad(
            [(top, left), (top, right), (bottom, right), (bottom, left)].map(|(row, column)| self.corners[row][column]),
        )
    }

    pub fn outline(&self) -> Quad {
        self.quad([0, self.rows()], [0, self.columns()])
    }

    /// The outline of each cell, in reading order.
    pub fn cells(&self) -> Vec<Quad> {
        let row = |row: usize| (0..self.columns()).map(move |column| self.quad([row, row + 1], [column, column + 1]));
        (0..self.rows()).flat_map(row).collect()
    }

    /// The square of cells that starts at a row and a column.
    pub fn part(&self, top: usize, left: usize, size: usize) -> Self {
        Self { corners: self.corners[top..=top + size].iter().map(|row| row[left..=left + size].to_vec()).collect() }
    }

    /// With each cell cut into four.
    pub fn halved(&self) -> Self {
        let with_midlines = |lattice: Self| {
            let between =
                |pair: &[Vec<Point>]| pair[0].iter().zip(&pair[1]).map(|(&one, &next)| one.toward(next, 0.5)).collect();
            let rows = lattice.corners.windows(2).flat_map(|pair| [between(pair), pair[1].clone()]);
            Self { corners: lattice.corners[..1].iter().cloned().chain(rows).collect() }.transposed()
        };
        with_midlines(with_midlines(self.clone()))
    }

    pub fn transposed(&self) -> Self {
        let column = |column: usize| self.corners.iter().map(|row| row[column]).collect();
        Self { corners: (0..=self.columns()).map(column).collect() }
    }

    /// The same cells, as seen with the head a quarter turn to the right: the right side is then the top.
    pub fn turned(&self) -> Self {
        let mut turned = self.transposed();
        turned.corners.reverse();
        turned
    }

    /// Turned so that its rows run most nearly from left to right.
    pub fn upright(self) -> Self {
        let turns = std::iter::successors(Some(self.clone()), |lattice| Some(lattice.turned())).take(4);
        let rightward = |lattice: &Self| lattice.outline().sides()[0].x / lattice.outline().sides()[0].length();
        turns.max_by(|one, other| rightward(one).total_cmp(&rightward(other))).unwrap_or(self)
    }

    /// With the corners that have strayed put where a flat page would have them, if most agree on one and some are far off.
    ///
    /// A line that is missing or faint may have been taken from the digits or the text beside it.
    pub fn flattened(&self) -> Option<Self> {
        let (mut flat, strays) = self.nearest_flat()?;
        let is_mendable = quantile(strays.clone(), 0.5) < STRAY && quantile(strays.clone(), 1.0) > 2.0 * STRAY;
        for ((corner, &own), stray) in flat.corners.iter_mut().flatten().zip(self.corners.iter().flatten()).zip(strays)
        {
            *corner = if stray < STRAY { own } else { *corner };
        }
        is_mendable.then_some(flat)
    }

    /// Whether most corners are where a flat page would have them. One that has grown in noise is not.
    pub fn is_flat(&self) -> bool {
        self.nearest_flat().is_some_and(|(_, strays)| quantile(strays, 0.7) < STRAY)
    }

    /// With how far each corner is from it, in cells.
    fn nearest_flat(&self) -> Option<(Self, Vec<f32>)> {
        let (rows, columns, cell) = (self.rows(), self.columns(), self.outline().size() / self.rows() as f32);
        let spans = |lines: usize| {
            let inset = 0..=((lines - 1) / 2).min(3);
            inset.clone().flat_map(move |first| inset.clone().map(move |last| [first, lines - last]))
        };
        let flat = |(down, across): ([usize; 2], [usize; 2])| {
            let (quad, share) = (self.quad(down, across), |line: usize, [first, last]: [usize; 2]| {
                (line as f32 - first as f32) / (last - first) as f32
            });
            let row = |row| {
                (0..=columns).map(|column| quad.in_perspective(share(column, across), share(row, down))).collect()
            };
            Self { corners: (0..=rows).map(row).collect() }
        };
        let strays = |flat: &Self| -> Vec<f32> {
            let pairs = self.corners.iter().flatten().zip(flat.corners.iter().flatten());
            pairs.map(|(&own, &expected)| (own - expected).length() / cell).collect()
        };
        let misfit = |flat: &Self| (strays(flat).iter().map(|stray| stray.min(2.0 * STRAY)).sum::<f32>() * 1e3) as u32;
        let flat = spans(rows)
            .flat_map(|down| spans(columns).map(move |across| (down, across)))
            .map(flat)
            .min_by_key(misfit)?;
        let strays = strays(&flat);
        Some((flat, strays))
    }

    /// For each corner of a line, the step toward the next line.
    fn steps_down(&self, line: usize) -> Vec<Point> {
        let (above, below) = (line.saturating_sub(1).min(self.rows().saturating_sub(2)), (line + 1).min(self.rows()));
        let step = |(&upper, &lower): (&Point, &Point)| (lower - upper) * ((below - above) as f32).recip();
        self.corners[above].iter().zip(&self.corners[below]).map(step).collect()
    }

    /// Moves all lines onto the picture's. Returns the strokes of each line between rows, and of each between columns.
    pub fn fit(&mut self, picture: &Picture, reach: usize) -> [Vec<Vec<Stroke>>; 2] {
        [(); 2].map(|()| {
            let lines = 0..=self.rows();
            let fit_line = |line: usize| {
                let across = self.steps_down(line);
                lines::fit(picture, &mut self.corners[line], &across, reach)
            };
            let strokes = lines.map(fit_line).collect();
            *self = self.transposed();
            strokes
        })
    }

    /// Adds rows and columns on every side where the lines go on, but none whose place `is_taken`.
    pub fn grow(&mut self, picture: &Picture, is_taken: &dyn Fn(Point) -> bool) {
        // A side that has stopped is tried again if the others have grown, since it then has more lines to go by.
        let mut idle_sides = 0;
        while idle_sides < 4 {
            let has_grown = self.rows() < MOST_CELLS && self.add_row(picture, is_taken);
            idle_sides = if has_grown { 0 } else { idle_sides + 1 };
            *self = self.turned();
        }
    }

    /// Adds a row at the bottom, if the picture has one.
    fn add_row(&mut self, picture: &Picture, is_taken: &dyn Fn(Point) -> bool) -> bool {
        let (last, steps) = (self.corners[self.rows()].clone(), self.steps_down(self.rows()));
        let mut next: Vec<Point> = last.iter().zip(&steps).map(|(&corner, &step)| corner + step).collect();
        let sideways = |column: usize| last[column.max(1)] - last[column.max(1) - 1];
        let (mut drawn, mut going_on, mut contrasts) = (0.0, 0.0, Vec::new());
        for column in 0..last.len() {
            let contrast =
                |to: Point| Crossing::of(picture, [last[column], to], sideways(column), NEAR).stroke().contrast;
            let (before, after) = (contrast(self.corners[self.rows() - 1][column]), contrast(next[column]));
            let inner = last[column].toward(next[column], 0.6);
            if before > FAINTEST && picture.contains(inner) {
                drawn += 1.0;
                going_on += f32::from(after > FAINTEST.max(KEPT_CONTRAST * before) && !is_taken(inner));
                contrasts.push(after);
            }
        }
        if going_on < (KEPT_LINES * drawn).max(0.3 * last.len() as f32).max(2.0) {
            return false;
        }
        // The grid may have no border, and then the new line stays where it was expected.
        let crossings = lines::crossings(picture, &next, &steps, FAR);
        let likeness =
            |steps: isize| crossings.iter().map(|own| own.likeness_at(steps)).sum::<f32>() / crossings.len() as f32;
        let shift = lines::likeliest(FAR, likeness);
        if likeness(shift) > KEPT_CONTRAST * quantile(contrasts, 0.25) {
            next.iter_mut().zip(&steps).for_each(|(corner, &step)| *corner = *corner + step * (shift as f32 * STEP));
            lines::fit(picture, &mut next, &steps, NEAR);
        }
        for column in 0..last.len() {
            let mut line = [self.corners[self.rows() - 1][column], last[column], next[column]];
            lines::fit(picture, &mut line, &[sideways(column); 3], NEAR);
            next[column] = line[2];
        }
        let cell = |column: usize| Quad([last[column], last[column + 1], next[column + 1], next[column]]);
        let is_regular =
            (0..self.columns()).filter(|&column| cell(column).is_squarish()).count() * 4 > self.columns() * 3;
        self.corners.extend(is_regular.then_some(next));
        is_regular
    }
}
