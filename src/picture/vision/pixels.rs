//! A picture in memory: its colours, and its brightness at every scale.

use std::array;

use wide::{f32x4, i32x4};

use super::point::Point;

/// No level of detail has a side shorter than this, unless the picture has.
const SHORTEST_SIDE: usize = 48;

/// The brightness of a picture at one level of detail.
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
    /// Its pixels for each of the picture's.
    pub scale: f32,
}

impl Plane {
    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut values = Vec::with_capacity(width * height);
        for rows in self.values.chunks_exact(2 * self.width) {
            let (upper, lower) = rows.split_at(self.width);
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            let sum = |[left, right]: [u8; 2]| u16::from(left) + u16::from(right);
            values.extend(squares.map(|(&upper, &lower)| ((sum(upper) + sum(lower) + 2) / 4) as u8));
        }
        Self { width, height, values, scale: self.scale / 2.0 }
    }

    /// The brightness at a place of the picture, from 0 to 255. Beyond the edge, it is that of the edge.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        self.at_four(f32x4::splat(point.x), f32x4::splat(point.y)).to_array()[0]
    }

    /// The brightness at four places at once, which takes little longer than at one.
    #[inline]
    pub fn at_four(&self, xs: f32x4, ys: f32x4) -> f32x4 {
        let split = |along: f32x4, length: usize| {
            let last = f32x4::splat((length - 1) as f32);
            let along = (along * self.scale - 0.5).max(f32x4::ZERO).fast_min(last);
            let whole = along.fast_min(last - 1.0).fast_trunc_int();
            (whole.to_array(), along - whole.round_float())
        };
        let ((columns, across), (rows, down)) = (split(xs, self.width), split(ys, self.height));
        let between = |below: usize| {
            let pairs = i32x4::from_array(array::from_fn(|lane| {
                let start = (rows[lane] as usize + below) * self.width + columns[lane] as usize;
                let pair = &self.values[start..start + 2];
                i32::from(u16::from_le_bytes([pair[0], pair[1]]))
            }));
            let (left, right) = ((pairs & i32x4::splat(0xff)).round_float(), (pairs >> 8_i32).round_float());
            left + (right - left) * across
        };
        let (upper, lower) = (between(0), between(1));
        upper + (lower - upper) * down
    }
}

pub struct Picture {
    /// Red, green and blue, row by row.
    colours: Vec<u8>,
    /// From the full size down, each half as wide as the one before.
    pub planes: Vec<Plane>,
}

impl Picture {
    /// Nothing for one that is a single pixel wide or high.
    pub fn new(width: usize, colours: Vec<u8>) -> Option<Self> {
        let values: Vec<u8> = colours.as_chunks().0.iter().map(|&colour| brightness(colour)).collect();
        let height = values.len().checked_div(width).filter(|&height| height.min(width) >= 2)?;
        let halved = |plane: &Plane| (plane.width.min(plane.height) >= 2 * SHORTEST_SIDE).then(|| plane.halved());
        let planes = std::iter::successors(Some(Plane { width, height, values, scale: 1.0 }), halved).collect();
        Some(Self { colours, planes })
    }

    /// The coarsest plane in which a length of the picture still has so many pixels.
    pub fn plane_for(&self, length: f32, pixels: f32) -> &Plane {
        self.planes.iter().rfind(|plane| length * plane.scale >= pixels).unwrap_or(&self.planes[0])
    }

    pub fn contains(&self, point: Point) -> bool {
        let Plane { width, height, .. } = self.planes[0];
        (0.0..width as f32).contains(&point.x) && (0.0..height as f32).contains(&point.y)
    }

    /// The colour of the nearest pixel.
    pub fn colour_at(&self, point: Point) -> [u8; 3] {
        let Plane { width, height, .. } = self.planes[0];
        self.colours.as_chunks().0[(point.y as usize).min(height - 1) * width + (point.x as usize).min(width - 1)]
    }
}

pub fn brightness([red, green, blue]: [u8; 3]) -> u8 {
    ((5 * u16::from(red) + 9 * u16::from(green) + 2 * u16::from(blue)) / 16) as u8
}
