//! Finds every grid in a picture.

use super::frame::{self, GridFrame, LatticeKind};
use super::lattice::Lattice;
use super::lines::{FAINTEST, FAR, NEAR};
use super::pixels::Picture;
use super::point::{Point, Quad};
use super::quantile;
use super::seeds::seeds;

/// Finer planes than this are not searched, since no one prints a grid so small on a page so large.
const MOST_PIXELS: usize = 4_500_000;

/// In each plane, so many lattices are grown over one place before it is given up.
const TRIES: usize = 3;

/// The cells of all the seeds and lattices that are tried in one plane, since the last grid was found. This bounds the time for squared paper and the like.
const MOST_CELLS: usize = 6000;

/// A seed of so many pixels may be a whole box, whose thin lines are too faint or too short to close its cells.
const SMALLEST_BOX: f32 = 36.0;

/// A digit in a cell of fewer pixels cannot be read.
const SMALLEST_CELL: f32 = 9.0;

#[derive(Default)]
pub struct Findings {
    pub frames: Vec<GridFrame>,
    /// The rows and columns of the largest grid that is not whole.
    pub part: Option<(usize, usize)>,
}

impl Findings {
    fn is_taken(&self, point: Point) -> bool {
        self.frames.iter().any(|frame| frame.is_sure && frame.lattice.outline().contains(point))
    }

    /// Of two frames in one place, the surer or else the larger is kept.
    fn add(&mut self, new: GridFrame) {
        let (outline, rank) =
            (new.lattice.outline(), |frame: &GridFrame| (frame.is_sure, frame.size(), frame.boxes.is_some()));
        let overlaps = |old: &GridFrame| {
            outline.contains(old.lattice.outline().centre()) || old.lattice.outline().contains(outline.centre())
        };
        if !self.frames.iter().any(|old| overlaps(old) && rank(old) >= rank(&new)) {
            self.frames.retain(|old| !overlaps(old));
            self.frames.push(new);
        }
    }
}

pub fn find(picture: &Picture) -> Findings {
    let mut findings = Findings::default();
    for plane in picture.planes.iter().rev().filter(|plane| plane.values.len() <= MOST_PIXELS) {
        let (mut tried, mut cells): (Vec<Quad>, usize) = (Vec::new(), 0);
        for seed in seeds(plane) {
            let tries = || tried.iter().filter(|outline| outline.contains(seed.centre())).count();
            if cells > MOST_CELLS || seed.size() < SMALLEST_CELL || findings.is_taken(seed.centre()) || tries() >= TRIES
            {
                continue;
            }
            cells += 1;
            let Some(mut lattice) = sprout(picture, &seed, seed.size() * plane.scale >= SMALLEST_BOX) else { continue };
            lattice.grow(picture, &|point| findings.is_taken(point));
            cells += lattice.rows() * lattice.columns();
            tried.extend((lattice.rows() * lattice.columns() > 3).then(|| lattice.outline()));
            match frame::judge(finest(lattice, picture).upright(), picture) {
                LatticeKind::Frame(frame) => {
                    cells = if frame.is_sure && frame.lattice.is_flat() { 0 } else { cells };
                    findings.add(frame);
                }
                LatticeKind::Part(rows, columns) => {
                    findings.part =
                        findings.part.into_iter().chain([(rows, columns)]).max_by_key(|part| part.0 * part.1);
                }
                LatticeKind::Other => {}
            }
        }
    }
    findings
}

/// A lattice that has grown from a box of 3 by 4 cells may lie on every other line.
fn finest(lattice: Lattice, picture: &Picture) -> Lattice {
    if !(4..=8).contains(&lattice.rows()) || !(4..=8).contains(&lattice.columns()) {
        return lattice;
    }
    let mut halved = lattice.halved();
    let strokes = halved.fit(picture, NEAR);
    let contrast = |first: usize| {
        let lines = strokes.iter().flat_map(|lines| lines.iter().skip(first).step_by(2));
        quantile(lines.flatten().map(|stroke| stroke.contrast), 0.25)
    };
    if contrast(1) > (2.0 * FAINTEST).max(0.5 * contrast(0)) { halved } else { lattice }
}

/// The first cell or box of a lattice, on the lines around a seed.
fn sprout(picture: &Picture, seed: &Quad, may_be_box: bool) -> Option<Lattice> {
    if may_be_box {
        let mut lattice = Lattice::within(seed, 3);
        let strokes = lattice.fit(picture, NEAR + 2);
        let contrast = |lines: [usize; 2]| {
            let chosen = strokes.iter().flat_map(|strokes| lines.map(|line| &strokes[line])).flatten();
            quantile(chosen.map(|stroke| stroke.contrast), 0.25)
        };
        if contrast([1, 2]) > (1.5 * FAINTEST).max(0.06 * contrast([0, 3])) {
            lattice.fit(picture, NEAR);
            return Some(lattice);
        }
    }
    let mut lattice = Lattice::within(seed, 1);
    lattice.fit(picture, FAR * 2 / 3);
    let strokes = lattice.fit(picture, NEAR);
    let is_drawn = strokes.iter().flatten().flatten().all(|stroke| stroke.contrast > 1.5 * FAINTEST);
    (is_drawn && lattice.outline().is_squarish()).then_some(lattice)
}
