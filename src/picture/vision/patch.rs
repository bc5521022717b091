//! A cell as the network sees it: a small square in which paper is 0 and ink is 1, whatever their colours.

use std::array;

use wide::f32x4;

use super::pixels::Picture;
use super::point::Quad;
use super::quantile;

pub const SIDE: usize = 32;

/// A patch goes this share of a cell beyond it on each side, to show what crosses its lines.
pub const MARGIN: f32 = 0.06;

/// The rows and columns that are clear of the lines.
const INNER: std::ops::Range<usize> = 6..26;

/// No fainter ink is raised to 1: out of 255, and as a share of the grid's usual ink. Print that shows through the
/// paper then stays faint.
const LEAST_CONTRAST: f32 = 10.0;
const LEAST_SHARE: f32 = 0.5;

pub type Patch = [f32; SIDE * SIDE];

/// The brightness of a cell, from 0 to 255.
pub fn cut(picture: &Picture, cell: &Quad) -> Patch {
    let plane = picture.plane_for(cell.size(), 36.0);
    let share = |fine: usize| (fine as f32 + 0.5) / (2 * SIDE) as f32 * (1.0 + 2.0 * MARGIN) - MARGIN;
    let shares: [f32x4; SIDE / 2] =
        array::from_fn(|four| f32x4::from_array(array::from_fn(|lane| share(4 * four + lane))));
    let mut patch: Patch = [0.0; _];
    for row in 0..2 * SIDE {
        let (left, right) = (cell.at(0.0, share(row)), cell.at(1.0, share(row)));
        // Each value is the mean of two samples by two.
        for (pair, shares) in patch[row / 2 * SIDE..][..SIDE].chunks_exact_mut(2).zip(shares) {
            let [xs, ys] = [(left.x, right.x), (left.y, right.y)].map(|(from, to)| shares * (to - from) + from);
            let samples = (plane.at_four(xs, ys) / 4.0).to_array();
            samples.into_iter().enumerate().for_each(|(index, sample)| pair[index / 2] += sample);
        }
    }
    patch
}

/// The brightness of a cell's paper, and how far its darkest and its lightest parts are from that.
#[derive(Clone, Copy)]
pub struct Tones {
    pub paper: f32,
    darker: f32,
    lighter: f32,
}

impl Tones {
    pub fn of(patch: &Patch) -> Self {
        let inner = || INNER.flat_map(|row| &patch[row * SIDE..][INNER]).copied();
        let paper = quantile(inner(), 0.5);
        Self { paper, darker: paper - quantile(inner(), 0.015), lighter: quantile(inner(), 0.985) - paper }
    }
}

/// How the digits of a grid stand out from its paper.
#[derive(Clone, Copy)]
pub struct Lighting {
    pub is_ink_dark: bool,
    /// For dark ink, as a share of the paper's brightness, since a shadow dims both. For light ink, out of 1.
    pub contrast: f32,
}

impl Lighting {
    pub fn of(cells: &[Tones]) -> Self {
        let is_ink_dark = cells.iter().map(|cell| cell.darker - cell.lighter).sum::<f32>() >= 0.0;
        let unit = Self { is_ink_dark, contrast: 1.0 };
        let contrast = |cell: &Tones| cell.darker.max(cell.lighter) / unit.usual_ink(cell.paper);
        Self { is_ink_dark, contrast: quantile(cells.iter().map(contrast), 0.88) }
    }

    /// How far the grid's usual ink is from paper of this brightness.
    pub fn usual_ink(self, paper: f32) -> f32 {
        self.contrast * if self.is_ink_dark { paper + 20.0 } else { 255.0 }
    }

    /// The contrast within a cell, as a share of the usual ink's.
    pub fn strength(self, tones: Tones) -> f32 {
        tones.darker.max(tones.lighter) / self.usual_ink(tones.paper).max(LEAST_CONTRAST)
    }

    /// From a cell's paper to its ink. A selected cell may have them the other way round from the rest.
    pub fn ink(self, tones: Tones) -> f32 {
        let Tones { paper, darker, lighter } = tones;
        let is_dark = if self.is_ink_dark { 2.0 * darker >= lighter } else { darker > 2.0 * lighter };
        let least = LEAST_CONTRAST.max(LEAST_SHARE * self.usual_ink(paper));
        if is_dark { -darker.max(least) } else { lighter.max(least) }
    }

    pub fn normalized(self, patch: &Patch) -> Patch {
        let tones = Tones::of(patch);
        let ink = self.ink(tones);
        patch.map(|value| ((value - tones.paper) / ink).clamp(-2.0, 2.0))
    }
}
