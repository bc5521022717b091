//! Which part of a lattice is a Sudoku, and what its thick lines say of its boxes.

use super::lattice::Lattice;
use super::lines::{NEAR, Stroke};
use super::pixels::Picture;
use super::quantile;

const SIZES: std::ops::RangeInclusive<usize> = 4..=25;

/// A lattice may have grown by so many rows into whatever is printed beside its grid.
const STRAY_ROWS: usize = 2;

/// Lines between boxes have at least so many times the weight of the others.
const THICKER: f32 = 1.2;

/// A square of cells.
#[derive(Clone, Debug)]
pub struct GridFrame {
    pub lattice: Lattice,
    /// The height and width of a box, if thick lines show them.
    pub boxes: Option<(usize, usize)>,
    /// Its lines leave no doubt that it is a whole Sudoku.
    pub is_sure: bool,
    /// Some thick lines run where no box has its edge, as in a jigsaw.
    pub has_odd_walls: bool,
}

/// What a lattice turned out to be.
pub enum LatticeKind {
    Frame(GridFrame),
    /// This many rows and columns of a grid that has more.
    Part(usize, usize),
    Other,
}

/// The weight of each line between rows, and of each between columns.
struct LineWeights([Vec<f32>; 2]);

impl LineWeights {
    /// How many times as heavy as the other lines the lightest edge of a box is, in the square that starts at `corner`.
    fn contrast(&self, corner: [usize; 2], size: usize, box_sides: [usize; 2], with_border: bool) -> f32 {
        let (mut lightest, mut thin) = (f32::MAX, Vec::new());
        for (weights, (start, side)) in self.0.iter().zip(corner.into_iter().zip(box_sides)) {
            for line in usize::from(!with_border)..size + usize::from(with_border) {
                match line % side {
                    0 => lightest = lightest.min(weights[start + line]),
                    _ => thin.push(weights[start + line]),
                }
            }
        }
        lightest / (quantile(thin, 0.85) + 0.002)
    }

    /// Whether every third line is thick, in each direction that has the most.
    fn has_bands_of_three(&self) -> bool {
        let most = self.0[0].len().max(self.0[1].len());
        self.0.iter().filter(|weights| weights.len() == most).all(|weights| {
            let is_thick = |line: usize| weights[line] > THICKER * weights[line - 1].max(weights[line + 1]);
            most > 6 && (1..=3).any(|first| (first..most - 1).step_by(3).all(is_thick))
        })
    }
}

impl GridFrame {
    pub fn size(&self) -> usize {
        self.lattice.rows()
    }

    /// As [`Lattice::turned`].
    pub fn turned(&self) -> Self {
        Self { lattice: self.lattice.turned(), boxes: self.boxes.map(|(height, width)| (width, height)), ..*self }
    }
}

pub fn judge(mut lattice: Lattice, picture: &Picture) -> LatticeKind {
    let (rows, columns) = (lattice.rows(), lattice.columns());
    if rows.min(columns) < 3 {
        return LatticeKind::Other;
    }
    lattice.fit(picture, NEAR);
    let strokes = lattice.fit(picture, NEAR);
    let weight = |line: &Vec<Stroke>| quantile(line.iter().map(|stroke| stroke.weight), 0.5);
    let weights = LineWeights(strokes.each_ref().map(|lines| lines.iter().map(weight).collect()));
    let mut best: Option<(f32, usize, [usize; 2], [usize; 2])> = None;
    for size in (rows.min(columns) - STRAY_ROWS..=rows.min(columns)).filter(|size| SIZES.contains(size)) {
        for sides in (2..size).filter(|height| size % height == 0).map(|height| [height, size / height]) {
            for corner in (0..=rows - size).flat_map(|top| (0..=columns - size).map(move |left| [top, left])) {
                let contrast = weights.contrast(corner, size, sides, rows != size || columns != size);
                if contrast > best.map_or(THICKER, |(contrast, ..)| contrast) {
                    best = Some((contrast, size, corner, sides));
                }
            }
        }
    }
    match best {
        Some((_, size, corner @ [top, left], sides @ [height, width])) => {
            let has_odd_walls = has_odd_walls(&strokes, corner, size);
            // A corner of a larger grid may have the lines of a small one, but not its border.
            let is_sure = size >= 9 || weights.contrast(corner, size, sides, true) > THICKER;
            LatticeKind::Frame(GridFrame {
                lattice: lattice.part(top, left, size),
                boxes: Some((height, width)),
                is_sure,
                has_odd_walls,
            })
        }
        None if rows.max(columns) <= 9
            && rows.min(columns) < 9
            && weights.has_bands_of_three()
            && lattice.is_flat() =>
        {
            LatticeKind::Part(rows, columns)
        }
        None if rows == columns && SIZES.contains(&rows) => {
            let has_odd_walls = has_odd_walls(&strokes, [0, 0], rows);
            LatticeKind::Frame(GridFrame { lattice, boxes: None, is_sure: false, has_odd_walls })
        }
        None => LatticeKind::Other,
    }
}

/// Whether several of the inner lines are thick in some places and thin in others.
fn has_odd_walls(strokes: &[Vec<Vec<Stroke>>; 2], [top, left]: [usize; 2], size: usize) -> bool {
    let [across, down] = strokes;
    let between_rows = across[top + 1..top + size].iter().map(|line| &line[left..left + size]);
    let lines = between_rows.chain(down[left + 1..left + size].iter().map(|line| &line[top..top + size]));
    let weights = || lines.clone().flatten().map(|stroke| stroke.weight);
    let (thin, thick) = (quantile(weights(), 0.3), quantile(weights(), 0.9));
    let share = |stroke: &Stroke| (stroke.weight - thin) / (thick - thin);
    let is_mixed =
        |line: &&[Stroke]| line.iter().any(|own| share(own) > 0.7) && line.iter().any(|own| share(own) < 0.2);
    // The outline of a selected cell or two is no wall.
    thick > 1.5 * thin && lines.clone().filter(is_mixed).count() > (size * 2 / 3).min(5)
}
