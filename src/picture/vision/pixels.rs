//! A picture in memory: its colours, and its brightness at every scale.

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
        let split = |along: f32, length: usize| {
            let along = (along * self.scale - 0.5).max(0.0).min((length - 1) as f32);
            let whole = (along as i32).min(length as i32 - 2);
            (whole as usize, along - whole as f32)
        };
        let ((x, across), (y, down)) = (split(point.x, self.width), split(point.y, self.height));
        let between = |start: usize| {
            let (left, right) = (f32::from(self.values[start]), f32::from(self.values[start + 1]));
            left + (right - left) * across
        };
        let (upper, lower) = (between(y * self.width + x), between((y + 1) * self.width + x));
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
