//! Places in a picture, in pixels from its top left corner.

use std::ops::{Add, Mul, Sub};

/// A place, or the step from one to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the right of this, as one walks along it.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This share of the way to `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Four corners, clockwise from the top left.
#[derive(Clone, Copy, Debug)]
pub struct Quad(pub [Point; 4]);

impl Quad {
    /// The place that is these shares of the way across and down.
    pub fn at(&self, across: f32, down: f32) -> Point {
        let [top_left, top_right, bottom_right, bottom_left] = self.0;
        top_left.toward(bottom_left, down).toward(top_right.toward(bottom_right, down), across)
    }

    /// A point within it as a camera would see it, if this is a flat square. The shares may lie beyond 0 and 1.
    pub fn in_perspective(&self, across: f32, down: f32) -> Point {
        let [origin, right, far, below] = self.0;
        let (to_right, to_below, skew) = (right - far, below - far, origin - right + far - below);
        let depths = [skew.cross(to_below), to_right.cross(skew)].map(|own| own / to_right.cross(to_below));
        let rightward = (right - origin + right * depths[0]) * across;
        let downward = (below - origin + below * depths[1]) * down;
        (origin + rightward + downward) * (1.0 + depths[0] * across + depths[1] * down).recip()
    }

    pub fn centre(&self) -> Point {
        self.at(0.5, 0.5)
    }

    pub fn sides(&self) -> [Point; 4] {
        [0, 1, 2, 3].map(|side| self.0[(side + 1) % 4] - self.0[side])
    }

    pub fn area(&self) -> f32 {
        (self.0[2] - self.0[0]).cross(self.0[3] - self.0[1]) / 2.0
    }

    /// The side of a square of the same area.
    pub fn size(&self) -> f32 {
        self.area().abs().sqrt()
    }

    pub fn contains(&self, point: Point) -> bool {
        self.sides().iter().zip(self.0).all(|(side, corner)| side.cross(point - corner) >= 0.0)
    }

    /// Whether a square could look like this from some likely angle.
    pub fn is_squarish(&self) -> bool {
        let [top, right, bottom, left] = self.sides();
        let are_parallel = |one: Point, other: Point| (one + other).length() < 0.17 * (one - other).length();
        let (across, down) = (top - bottom, right - left);
        are_parallel(top, bottom)
            && are_parallel(right, left)
            && (0.55..1.8).contains(&(across.length() / down.length()))
            && across.cross(down) > 0.75 * across.length() * down.length()
    }
}
