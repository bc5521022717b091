//! Why a grid, a shape or a set of symbols cannot be made.

/// Why values do not make a grid, or text a [`Shape`](crate::Shape) or [`Symbols`](crate::Symbols).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are too few or too many values.
    #[error("{found} cells, {needed} needed")]
    #[non_exhaustive]
    CellCount {
        /// The number of values given.
        found: usize,
        /// The number of cells in the shape.
        needed: usize,
    },
    /// A value is above the grid's size, or a pencil mark is 0.
    #[error("the value {0} does not fit this grid")]
    Value(u8),
    /// The grid has no cell of this number.
    #[error("this grid has no cell {0}")]
    Cell(usize),
    /// The text is not a box, such as `3x2`.
    #[error("expected HEIGHTxWIDTH, each 2 or more, with at most 25 cells")]
    Shape,
    /// The text is not a set of symbols.
    #[error("expected a different letter or digit for each value of a grid, such as 0123456789ABCDEF")]
    Symbols,
}
