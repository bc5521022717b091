//! Things that lie on top of a grid, such as an app's button or a finger. What is under them looks empty, and may not be.

use super::vision::patch::{Lighting, Tones};
use super::vision::pixels::Picture;
use super::vision::point::Quad;
use super::vision::quantile;

/// A cover is at least this share of the usual ink away from the paper around it.
const STRENGTH: f32 = 0.3;

/// Its own brightness varies by no more than this, out of 255.
const EVENNESS: f32 = 6.0;

/// The paper around a cell is that of the cells within so many rows and columns.
const REACH: usize = 2;

const FEWEST_IN_A_SHADOW: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    None,
    /// A spot within the cell, which may also just show that it is selected.
    Spot,
    /// It hides a line of the grid too, as no highlight does.
    Certain,
}

impl Cover {
    /// `tones` are those of all the cells, and `quad` is the outline of this one.
    pub fn of(picture: &Picture, quad: &Quad, cell: usize, tones: &[Tones], lighting: Lighting) -> Self {
        let size = tones.len().isqrt();
        let is_near =
            |&own: &usize| (own / size).abs_diff(cell / size).max((own % size).abs_diff(cell % size)) <= REACH;
        let paper = quantile((0..tones.len()).filter(is_near).map(|own| tones[own].paper), 0.5);
        let plane = picture.plane_for(quad.size(), 36.0);
        let at = |(across, down): (f32, f32)| plane.at(quad.at(0.5 + across, 0.5 + down));
        let middle = at((0.0, 0.0));
        let is_alike = |place: (f32, f32)| (at(place) - middle).abs() <= EVENNESS;
        let corners = |far: f32| [(far, far), (far, -far), (-far, far), (-far, -far)];
        let is_solid = corners(0.2).into_iter().filter(|&place| is_alike(place)).count() >= 3;
        if (middle - paper).abs() < STRENGTH * lighting.usual_ink(paper) || !is_solid {
            return Self::None;
        }
        let runs_out = |(across, down): (f32, f32)| {
            (20..=35).map(|step| step as f32 / 50.0).all(|far| is_alike((across * far, down * far)))
        };
        let hidden_lines =
            [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].into_iter().filter(|&way| runs_out(way)).count();
        // A shadow lies on many cells and may dim a line beyond sight, but not most of the lines round a cell.
        let is_as_dark = |&own: &usize| (tones[own].paper - middle).abs() <= 2.0 * EVENNESS;
        if (0..tones.len()).filter(is_near).filter(is_as_dark).count() >= FEWEST_IN_A_SHADOW && hidden_lines < 3 {
            return Self::None;
        }
        match hidden_lines > 0 {
            true => Self::Certain,
            false if corners(0.4).into_iter().all(is_alike) => Self::None,
            false => Self::Spot,
        }
    }
}
