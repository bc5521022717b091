//! What is known of a grid before its cells are read.

use super::line::unquote;
use crate::grid::{Grid, Shape, Symbols};

#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// From the user or the record's own fields.
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// Those of the file's last puzzle.
    pub last: Option<(Shape, Symbols)>,
    /// The grid is a variant's, which needs few givens or none.
    pub has_rules: bool,
    /// And regions replace its boxes.
    pub has_regions: bool,
}

impl Hints {
    /// These hints, overruled by a record's `box` and `symbols` fields.
    pub fn with_fields(self, shape: &[u8], symbols: &[u8]) -> Self {
        let [shape, symbols] = [shape, symbols].map(|text| str::from_utf8(unquote(text)).unwrap_or_default());
        Self { shape: shape.parse().ok().or(self.shape), symbols: symbols.parse().ok().or(self.symbols), ..self }
    }

    /// A variant settles nothing for the puzzles after it.
    pub fn after(self, grid: &Grid) -> Self {
        if grid.has_rules() { self } else { Self { last: Some((grid.shape(), grid.symbols())), ..self } }
    }

    /// A variant with unusual boxes names them itself, and so does not take those of the puzzle before.
    pub fn without_unusual_boxes(self) -> Self {
        Self { last: self.last.filter(|(shape, _)| shape.is_usual()), ..self }
    }

    /// A shape for this size. A prime has one only where a map of regions has named it.
    pub fn shape_of(&self, size: usize) -> Option<Shape> {
        self.shape.filter(|shape| shape.size() == size).or_else(|| Shape::of_size(size))
    }

    /// The shape of a grid whose borders may show one: as named, as drawn, as the last puzzle's, or the usual one.
    pub fn shape_drawn_as(&self, size: usize, drawn: Option<Shape>) -> Option<Shape> {
        let shapes = [self.shape, drawn, self.last.map(|(shape, _)| shape)];
        shapes.into_iter().flatten().find(|shape| shape.size() == size).or_else(|| Shape::of_size(size))
    }

    /// As [`size_of`](super::cells::size_of), but also the size that a map of regions has named.
    pub fn size_of(&self, cells: usize) -> Option<usize> {
        Some(cells.isqrt()).filter(|&size| size * size == cells && self.shape_of(size).is_some())
    }

    /// The shape in whose houses a grid's givens must not clash.
    pub fn houses_of(&self, grid: &Grid) -> Shape {
        if self.has_regions { grid.shape().without_boxes() } else { grid.shape() }
    }

    /// The size that was asked for.
    pub fn named_size(&self) -> Option<usize> {
        self.shape.map(Shape::size).or(self.symbols.map(|symbols| symbols.size()))
    }

    pub fn last_size(&self) -> Option<usize> {
        self.last.map(|(shape, _)| shape.size())
    }

    /// As named, or else as the last puzzle's.
    pub fn expected_size(&self) -> Option<usize> {
        self.named_size().or(self.last_size())
    }

    /// Whether a grid of this size could only be a jigsaw, and is none.
    pub fn lacks_regions(&self, size: usize) -> bool {
        Shape::for_regions(size).is_some() && self.shape_of(size).is_none()
    }

    pub fn expects(&self, size: usize) -> bool {
        self.named_size() == Some(size) || self.last_size() == Some(size)
    }
}
