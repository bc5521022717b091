//! What is known of an input before a frame of it is decoded. Workers only read it.

use super::claims::ChosenField;
use super::names::Role;
use super::options::{AttemptField, Options};
use crate::grid::{Grid, Shape, Symbols};

/// The caller's options, and what the input's first puzzle has settled.
#[derive(Clone, Debug, Default)]
pub struct InputLayout {
    pub options: Options,
    pub hints: Hints,
    /// The column or key that held the first puzzle, where no name called for one.
    pub puzzle_field: Option<String>,
    pub has_puzzles: bool,
    /// The field of the attempts, where the options leave that to the reader.
    pub choice: ChosenField,
}

impl InputLayout {
    pub fn new(options: Options) -> Self {
        let has_regions = options.rules.iter().any(|rule| rule.name() == "no-boxes");
        let hints = Hints { shape: options.shape, symbols: options.symbols, has_regions, ..Hints::default() };
        Self { options, hints, puzzle_field: None, has_puzzles: false, choice: ChosenField::default() }
    }

    pub fn with_fields(&self) -> Self {
        Self { options: Options { skip_fields: false, ..self.options.clone() }, ..self.clone() }
    }

    /// The name of the field that holds the attempts, as it was named or chosen.
    pub fn attempt_field(&self) -> Option<&str> {
        if let AttemptField::Named(name) = &self.options.attempt { Some(name) } else { self.choice.name() }
    }
}

/// The header of a data set, with the comments above it. Two are equal if they name the same columns.
#[derive(Clone, Debug)]
pub struct Heading {
    pub(super) delimiter: u8,
    pub(super) columns: Vec<(Vec<u8>, Role)>,
    /// The first of 81 columns that hold a cell each.
    pub(super) first_cell: Option<usize>,
    pub(super) text: Vec<u8>,
}

impl Heading {
    /// The header as it was written.
    pub fn text(&self) -> &[u8] {
        &self.text
    }
}

impl PartialEq for Heading {
    fn eq(&self, other: &Self) -> bool {
        (self.delimiter, &self.columns) == (other.delimiter, &other.columns)
    }
}

/// What is known of a grid before its cells are read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// From the user or the record's own fields.
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    /// From a `size` field, which counts only where givens are listed by their places.
    pub size: Option<usize>,
    /// The boxes and symbols of the input's first puzzle.
    pub settled: Option<(Shape, Symbols)>,
    /// The grid is a variant's, which needs few givens or none.
    pub has_rules: bool,
    /// Regions replace its boxes, or it has none.
    pub has_regions: bool,
}

impl Hints {
    /// What a puzzle shows of its attempt or its solution.
    pub fn like(puzzle: &Grid) -> Self {
        let (shape, symbols) = (puzzle.shape(), puzzle.symbols());
        Self {
            shape: Some(shape),
            symbols: Some(symbols).filter(|symbols| !symbols.are_usual()),
            size: Some(shape.size()),
            settled: Some((shape, symbols)),
            has_rules: puzzle.has_rules(),
            has_regions: !puzzle.has_boxes(),
        }
    }

    pub fn settled_by(self, grid: &Grid) -> Self {
        Self { settled: Some((grid.shape(), grid.symbols())), ..self }
    }

    /// A shape for this size. A prime has one only where the grid needs no boxes.
    pub fn shape_of(&self, size: usize) -> Option<Shape> {
        let usual = if self.has_regions { Shape::for_regions } else { Shape::of_size };
        self.shape.filter(|shape| shape.size() == size).or_else(|| usual(size))
    }

    /// The shape of a grid whose borders may show one: as named, as drawn, as settled, or the usual one.
    pub fn shape_drawn_as(&self, size: usize, drawn: Option<Shape>) -> Option<Shape> {
        // A variant with unusual boxes names them itself.
        let settled = self.settled.filter(|_| !self.has_rules).map(|(shape, _)| shape);
        [self.shape, drawn, settled]
            .into_iter()
            .flatten()
            .find(|shape| shape.size() == size)
            .or_else(|| self.shape_of(size))
    }

    /// The size of the grid that has this many cells.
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

    pub fn settled_size(&self) -> Option<usize> {
        self.settled.map(|(shape, _)| shape.size())
    }

    /// As named, or else as settled.
    pub fn expected_size(&self) -> Option<usize> {
        self.named_size().or(self.settled_size())
    }

    pub fn expects(&self, size: usize) -> bool {
        self.named_size() == Some(size) || self.settled_size() == Some(size)
    }

    /// Whether a grid of this size could only be a jigsaw, and is none.
    pub fn lacks_regions(&self, size: usize) -> bool {
        Shape::for_regions(size).is_some() && self.shape_of(size).is_none()
    }
}
