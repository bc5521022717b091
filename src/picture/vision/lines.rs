//! Looks for a drawn line near the side of a cell, and moves a row of corners onto it.
//!
//! A line is darker or lighter than both of its sides, or else the edge between two shades. It has to run the whole length
//! of the side, which tells it from the stroke of a digit.

use wide::f32x4;

use super::pixels::Picture;
use super::point::Point;
use super::quantile;

/// Brightness is sampled across a line at this share of a cell.
pub const STEP: f32 = 0.025;

/// How far a line is looked for, in steps: where it is hardly known, and where it is.
pub const FAR: usize = 12;
pub const NEAR: usize = 5;

/// The steps from the middle of a line to the paper beside it, for a thin line and a thick one.
const THIN: usize = 3;
const THICK: usize = 6;

const MIDDLE: usize = FAR + THICK;
type CrossSection = [f32; 2 * MIDDLE + 1];

/// A side is sampled in thirds, whose middles are these shares along it.
const THIRDS: [f32; 3] = [0.22, 0.5, 0.78];

/// A line with less contrast than this, out of 255, may be noise.
pub const FAINTEST: f32 = 1.2;

/// The brightness across a side of a cell.
pub struct Crossing {
    thirds: [CrossSection; 3],
    /// For each third, how much each place is like the middle of a line.
    likeness: [CrossSection; 3],
    reach: usize,
}

/// The line that was found at a side of a cell.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// For each third, how far across it lies, in cells.
    offsets: [f32; 3],
    /// The contrast of its faintest third, out of 255.
    pub contrast: f32,
    /// Its width times its contrast, against the brightness around it.
    pub weight: f32,
}

impl Crossing {
    /// `across` is the step to the next line that runs this way.
    pub fn of(picture: &Picture, [from, to]: [Point; 2], across: Point, reach: usize) -> Self {
        let plane = picture.plane_for(across.length(), 22.0);
        let thirds = THIRDS.map(|third| {
            let (mut profile, starts) = ([0.0; _], [-0.09, 0.0, 0.09].map(|along| from.toward(to, third + along)));
            let first = MIDDLE - reach - THICK;
            for (index, places) in profile[first..=MIDDLE + reach + THICK].chunks_mut(4).enumerate() {
                let steps = f32x4::from_array([0.0, 1.0, 2.0, 3.0]) + ((first + 4 * index) as f32 - MIDDLE as f32);
                let [right, down] = [across.x, across.y].map(|own| steps * STEP * own);
                let sample = |start: Point| plane.at_four(right + start.x, down + start.y);
                let mean = (sample(starts[0]) + sample(starts[1]) + sample(starts[2])) / 3.0;
                places.iter_mut().zip(mean.to_array()).for_each(|(place, own)| *place = own);
            }
            profile
        });
        let likeness = thirds.map(|profile: CrossSection| {
            let mut likeness = [0.0; _];
            for place in MIDDLE - reach..=MIDDLE + reach {
                let ridge = |half_width: usize| {
                    let (before, after) = (profile[place - half_width], profile[place + half_width]);
                    (before.min(after) - profile[place]).max(profile[place] - before.max(after)).max(0.0)
                };
                likeness[place] = ridge(THIN).max(ridge(THICK)) + 0.2 * (profile[place - 1] - profile[place + 1]).abs();
            }
            likeness
        });
        Self { thirds, likeness, reach }
    }

    /// How much a whole line seems to lie so many steps across.
    pub fn likeness_at(&self, steps: isize) -> f32 {
        let [first, second, third] = self.likeness.each_ref().map(|own| own[MIDDLE.wrapping_add_signed(steps)]);
        first.min(second).min(third) + (first + second + third) / 6.0
    }

    pub fn stroke(&self) -> Stroke {
        let peak = MIDDLE.wrapping_add_signed(likeliest(self.reach, |steps| self.likeness_at(steps)));
        let (mut offsets, mut contrast, mut weights) = ([0.0; 3], f32::MAX, [0.0; 3]);
        for (third, (likeness, profile)) in self.likeness.iter().zip(&self.thirds).enumerate() {
            let highest = likeness[peak - 2..=peak + 2].iter().copied().fold(0.0, f32::max);
            let (mut total, mut moment) = (f32::EPSILON, 0.0);
            for place in peak - 4..=peak + 4 {
                let share = (likeness[place] - highest / 2.0).max(0.0);
                (total, moment) = (total + share, moment + share * (place as f32 - peak as f32));
            }
            offsets[third] = (peak as f32 - MIDDLE as f32 + moment / total) * STEP;
            contrast = contrast.min(highest);
            let (before, after) = (profile[peak - THICK], profile[peak + THICK]);
            let beyond = |&value: &f32| value - value.clamp(before.min(after), before.max(after));
            weights[third] =
                profile[peak - THICK..peak + THICK].iter().map(beyond).sum::<f32>().abs() / (60.0 + before.max(after));
        }
        Stroke { offsets, contrast, weight: quantile(weights, 0.5) }
    }
}

/// The steps across at which a line is likeliest. Of two lines, the nearer is preferred.
pub fn likeliest(reach: usize, likeness: impl Fn(isize) -> f32) -> isize {
    let score = |steps: isize| (likeness(steps) + 0.01) * (1.0 - 0.5 * (steps as f32 / reach as f32).powi(2));
    let scored = (-(reach as isize)..=reach as isize).map(|steps| (steps, score(steps)));
    scored.max_by(|(_, one), (_, other)| one.total_cmp(other)).map_or(0, |(steps, _)| steps)
}

/// For a row of corners, each with its step to the next such row, the crossing of each side between two of them.
pub fn crossings(picture: &Picture, corners: &[Point], across: &[Point], reach: usize) -> Vec<Crossing> {
    let crossing = |side: usize| {
        Crossing::of(picture, [corners[side], corners[side + 1]], across[side].toward(across[side + 1], 0.5), reach)
    };
    (0..corners.len() - 1).map(crossing).collect()
}

/// Moves each corner across, onto a straight line through the strokes near it. Returns the strokes.
pub fn fit(picture: &Picture, corners: &mut [Point], across: &[Point], reach: usize) -> Vec<Stroke> {
    let strokes: Vec<Stroke> = crossings(picture, corners, across, reach).iter().map(Crossing::stroke).collect();
    let usual = quantile(strokes.iter().map(|stroke| stroke.contrast), 0.5).max(2.0 * FAINTEST);
    let before = corners.to_vec();
    for (index, corner) in corners.iter_mut().enumerate() {
        let (start, end) = (index.saturating_sub(2), (index + 2).min(strokes.len()));
        let along = (before[end] - before[start]) * ((end - start) as f32).recip();
        // Least squares, in cells along and across. The small sums at the start hold a corner that has no stroke.
        let [mut total, mut xs, mut ys, mut squares, mut products] = [0.05, 0.0, 0.0, 0.02, 0.0];
        for side in start..end {
            for (third, offset) in THIRDS.into_iter().zip(strokes[side].offsets) {
                let seen = before[side].toward(before[side + 1], third) + across[side] * offset - *corner;
                let (x, y) = (side as f32 + third - index as f32, along.cross(seen) / along.cross(across[index]));
                let trust = (strokes[side].contrast / usual).min(1.0).powi(2) * (1.0 - x.abs() / 2.4);
                (total, xs, ys) = (total + trust, xs + trust * x, ys + trust * y);
                (squares, products) = (squares + trust * x * x, products + trust * x * y);
            }
        }
        let shift = (ys * squares - xs * products) / (total * squares - xs * xs);
        *corner = *corner + across[index] * if shift.is_finite() { shift.clamp(-0.35, 0.35) } else { 0.0 };
    }
    strokes
}
