//! Places to start looking for a grid: areas that lines close in, and that look like squares.

use std::ops::RangeInclusive;

use super::pixels::Plane;
use super::point::{Point, Quad};

/// A pixel is on a line if it stands out from the mean of those within this distance.
const RADIUS: usize = 4;
const NEIGHBOURS: u16 = ((2 * RADIUS + 1) * (2 * RADIUS + 1)) as u16;

/// By how much, out of 255.
const LINE_CONTRAST: u16 = 2;

/// In pixels of a plane. Larger squares are found in a coarser one.
const SIDES: RangeInclusive<u32> = 9..=140;

/// Pixels side by side that are on no line.
#[derive(Clone, Copy)]
struct PixelRun {
    row: u32,
    start: u32,
    end: u32,
    /// An earlier run of the same area, or the run itself.
    parent: u32,
}

/// Runs that are joined into areas as the rows go by.
#[derive(Default)]
struct Areas {
    runs: Vec<PixelRun>,
    /// The first run of the row above that a further run may touch.
    above: usize,
}

impl Areas {
    fn root(&mut self, mut run: usize) -> usize {
        while self.runs[run].parent as usize != run {
            self.runs[run].parent = self.runs[self.runs[run].parent as usize].parent;
            run = self.runs[run].parent as usize;
        }
        run
    }

    /// `on_line` has a 1 for each pixel that is on a line, and else a 0.
    fn add_row(&mut self, row: u32, on_line: &[u8]) {
        let (first, mut end) = (self.runs.len(), 0);
        while let Some(gap) = memchr::memchr(0, &on_line[end..]) {
            let (start, own) = (end + gap, self.runs.len());
            end = memchr::memchr(1, &on_line[start..]).map_or(on_line.len(), |length| start + length);
            self.runs.push(PixelRun { row, start: start as u32, end: end as u32, parent: own as u32 });
            while self.above < first && self.runs[self.above].end as usize <= start {
                self.above += 1;
            }
            let mut above = self.above;
            while above < first && (self.runs[above].start as usize) < end {
                let (one, other) = (self.root(above), self.root(own));
                self.runs[one.max(other)].parent = one.min(other) as u32;
                above += 1;
            }
        }
        self.above = first;
    }

    /// The runs of each area that has about the size of a seed.
    fn of_fitting_size(mut self) -> Vec<PixelRun> {
        let mut bounds: Vec<[u32; 3]> = self.runs.iter().map(|run| [run.start, run.end, run.row]).collect();
        for index in 0..self.runs.len() {
            let (root, run) = (self.root(index), self.runs[index]);
            self.runs[index].parent = root as u32;
            bounds[root] = [bounds[root][0].min(run.start), bounds[root][1].max(run.end), run.row];
        }
        let fits = |run: &&PixelRun| {
            let ([left, right, bottom], top) = (bounds[run.parent as usize], self.runs[run.parent as usize].row);
            SIDES.contains(&(right - left)) && SIDES.contains(&(bottom + 1 - top))
        };
        let mut fitting: Vec<PixelRun> = self.runs.iter().filter(fits).copied().collect();
        fitting.sort_by_key(|run| run.parent);
        fitting
    }
}

/// The squares between dark lines and those between light ones, the most perfect first.
pub fn seeds(plane: &Plane) -> Vec<Quad> {
    let width = plane.width;
    let row = |y: usize| &plane.values[y.saturating_sub(RADIUS).min(plane.height - 1) * width..][..width];
    let (mut columns, mut sums) = (vec![0_u16; width + 2 * RADIUS], vec![0_u16; width]);
    let (mut areas, mut on_line) = ([Areas::default(), Areas::default()], vec![0_u8; width]);
    for y in 0..2 * RADIUS {
        columns[RADIUS..].iter_mut().zip(row(y)).for_each(|(sum, &value)| *sum += u16::from(value));
    }
    for y in 0..plane.height {
        columns[RADIUS..].iter_mut().zip(row(y + 2 * RADIUS)).for_each(|(sum, &value)| *sum += u16::from(value));
        for margin in 0..RADIUS {
            (columns[margin], columns[RADIUS + width + margin]) = (columns[RADIUS], columns[RADIUS + width - 1]);
        }
        sums.fill(0);
        for shift in 0..=2 * RADIUS {
            sums.iter_mut().zip(&columns[shift..]).for_each(|(sum, column)| *sum += column);
        }
        for (is_dark, areas) in [true, false].into_iter().zip(&mut areas) {
            for ((on_line, &sum), &value) in on_line.iter_mut().zip(&sums).zip(row(y + RADIUS)) {
                let own = u16::from(value) * NEIGHBOURS;
                let (low, high) = if is_dark { (own, sum) } else { (sum, own) };
                *on_line = u8::from(low + LINE_CONTRAST * NEIGHBOURS < high);
            }
            areas.add_row(y as u32, &on_line);
        }
        columns[RADIUS..].iter_mut().zip(row(y)).for_each(|(sum, &value)| *sum -= u16::from(value));
    }
    let mut found: Vec<(f32, Quad)> = Vec::new();
    for runs in areas.map(Areas::of_fitting_size) {
        found.extend(runs.chunk_by(|one, other| one.parent == other.parent).filter_map(square));
    }
    found.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    found.into_iter().map(|(_, Quad(corners))| Quad(corners.map(|corner| corner * plane.scale.recip()))).collect()
}

/// The square that an area fills, with how far it is from filling it exactly.
fn square(runs: &[PixelRun]) -> Option<(f32, Quad)> {
    let ends = || runs.iter().flat_map(|run| [run.start, run.end - 1].map(|x| Point::new(x as f32, run.row as f32)));
    let furthest =
        |measure: &dyn Fn(Point) -> f32| ends().max_by(|&one, &other| measure(one).total_cmp(&measure(other)));
    let middle = ends().fold(Point::default(), |sum, end| sum + end) * (0.5 / runs.len() as f32);
    let first = furthest(&|end| (end - middle).dot(end - middle))?;
    let third = furthest(&|end| (end - first).dot(end - first))?;
    let second = furthest(&|end| end.cross(third - first))?;
    let fourth = furthest(&|end| (third - first).cross(end))?;
    // The corners move out from the area's last pixels to the lines.
    let inner = Quad([first, second, third, fourth]);
    let outward = |corner: Point, by: f32| corner.toward(inner.centre(), -by / inner.size()) + Point::new(0.5, 0.5);
    let filled = runs.iter().map(|run| run.end - run.start).sum::<u32>() as f32 / (inner.size() + 1.0).powi(2);
    let is_square = inner.is_squarish() && (0.55..1.3).contains(&filled);
    is_square.then(|| ((filled - 1.0).abs(), Quad(inner.0.map(|corner| outward(corner, 2.5)))))
}
