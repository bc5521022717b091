//! A cell that is being drawn, at twice a patch's size, and the camera that then spoils it.

use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Rect, Stroke, StrokeDash, Transform};

use crate::dice::Dice;
use crate::vision::patch::{MARGIN, Patch, SIDE};

const FINE: usize = 2 * SIDE;
const CELL: f32 = FINE as f32 / (1.0 + 2.0 * MARGIN);

/// The cell runs from -0.5 to 0.5. A shade is 0 for paper and 1 for the grid's usual ink.
pub struct Canvas {
    shades: Vec<f32>,
    view: Transform,
    mask: Mask,
}

impl Canvas {
    /// The lattice may be off by this share of a cell.
    pub fn new(dice: &mut Dice, error: f32, quarter_turns: usize) -> Self {
        let (middle, mut near) = (FINE as f32 / 2.0, |value: f32| (value + dice.about(error)) * CELL);
        let view =
            Transform::from_row(near(1.0), near(0.0), near(0.0), near(1.0), near(0.0) + middle, near(0.0) + middle);
        let mask = Mask::new(FINE as u32, FINE as u32).expect("a mask of some size");
        Self { shades: vec![0.0; FINE * FINE], view: view.pre_rotate(90.0 * quarter_turns as f32), mask }
    }

    pub fn fill(&mut self, path: &Path, place: Transform, shade: f32) {
        self.mask.clear();
        self.mask.fill_path(path, FillRule::Winding, true, self.view.pre_concat(place));
        for (own, &cover) in self.shades.iter_mut().zip(self.mask.data()) {
            *own += (shade - *own) * f32::from(cover) / 255.0;
        }
    }

    pub fn stroke(&mut self, path: &Path, place: Transform, width: f32, shade: f32) {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(outline) = path.clone().transform(place).and_then(|path| path.stroke(&stroke, CELL)) {
            self.fill(&outline, Transform::identity(), shade);
        }
    }

    pub fn rectangle(&mut self, [left, top, right, bottom]: [f32; 4], place: Transform, shade: f32) {
        if let Some(rectangle) = Rect::from_ltrb(left, top, right, bottom) {
            self.fill(&PathBuilder::from_rect(rectangle), place, shade);
        }
    }

    pub fn disc(&mut self, (x, y): (f32, f32), radius: f32, shade: f32) {
        if let Some(circle) = PathBuilder::from_circle(x, y, radius) {
            self.fill(&circle, Transform::identity(), shade);
        }
    }

    /// Straight lines through some points.
    pub fn lines(
        &mut self,
        points: &[(f32, f32)],
        place: Transform,
        width: f32,
        shade: f32,
        dashes: Option<StrokeDash>,
    ) {
        let mut path = PathBuilder::new();
        path.move_to(points[0].0, points[0].1);
        points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        let dashed = |path: Path| dashes.map_or(Some(path.clone()), |dashes| path.dash(&dashes, CELL));
        if let Some(path) = path.finish().and_then(dashed) {
            self.stroke(&path, place, width, shade);
        }
    }

    /// Blurs by a Gaussian whose deviation is this share of a cell.
    pub fn blur(&mut self, deviation: f32) {
        let (deviation, reach) = (deviation * CELL + 0.01, (2.5 * deviation * CELL).ceil() as usize);
        let weight = |offset: usize| (-0.5 * ((offset as f32 - reach as f32) / deviation).powi(2)).exp();
        let total: f32 = (0..=2 * reach).map(weight).sum();
        let weights: Vec<f32> = (0..=2 * reach).map(|offset| weight(offset) / total).collect();
        // Each pass blurs down the columns and transposes.
        for _ in 0..2 {
            let mut blurred = vec![0.0; FINE * FINE];
            for y in 0..FINE {
                let mut sums = [0.0; FINE];
                for (offset, weight) in weights.iter().enumerate() {
                    let row = &self.shades[(y + offset).saturating_sub(reach).min(FINE - 1) * FINE..][..FINE];
                    sums.iter_mut().zip(row).for_each(|(sum, shade)| *sum += weight * shade);
                }
                (0..FINE).for_each(|x| blurred[x * FINE + y] = sums[x]);
            }
            self.shades = blurred;
        }
    }

    /// At a patch's size.
    pub fn shades(&self) -> Patch {
        let mean =
            |start: usize| [0, 1, FINE, FINE + 1].iter().map(|offset| self.shades[start + offset]).sum::<f32>() / 4.0;
        std::array::from_fn(|place| mean(place / SIDE * 2 * FINE + place % SIDE * 2))
    }
}

/// Noise of up to 1 either way, which changes smoothly over so many pixels of a patch.
pub fn noise(dice: &mut Dice, grain: f32) -> Patch {
    let side = (SIDE as f32 / grain) as usize + 3;
    let (knots, start): (Vec<f32>, f32) =
        ((0..side * side).map(|_| dice.within(-1.0..1.0)).collect(), dice.within(0.0..1.0));
    std::array::from_fn(|place| {
        let (x, y) = ((place % SIDE) as f32 / grain + start, (place / SIDE) as f32 / grain + start);
        let (knot, across, down) = (y as usize * side + x as usize, x - x as i32 as f32, y - y as i32 as f32);
        let between = |knot: usize| knots[knot] + (knots[knot + 1] - knots[knot]) * across;
        between(knot) + (between(knot + side) - between(knot)) * down
    })
}

/// For each pixel, how much of the light a shadow with a straight edge lets through.
pub fn shadow(dice: &mut Dice) -> Patch {
    let ((down, across), depth) = (dice.within(0.0..6.3).sin_cos(), dice.within(0.0..0.55));
    let (edge, softness) = (dice.within(-14.0..14.0), dice.within(1.2..5.0).powi(2));
    std::array::from_fn(|place| {
        let beyond = ((place % SIDE) as f32 - 16.0) * across + ((place / SIDE) as f32 - 16.0) * down - edge;
        1.0 - depth * (0.5 + beyond / softness / 2.0).clamp(0.0, 1.0)
    })
}
