//! Why text is no rule, or a rule does not fit its grid.

/// Why text is not a [`Rule`](crate::Rule), or a rule does not fit a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No rule has this name.
    #[error("unknown rule `{}`", .0.escape_debug())]
    Unknown(String),
    /// The rule has too few or too many numbers or cells.
    #[error("`{name}` takes {takes}")]
    #[non_exhaustive]
    Form {
        /// The rule's name.
        name: &'static str,
        /// What it should have, in words.
        takes: &'static str,
    },
    /// This word stands where a cell should.
    #[error("`{}` is not a cell, such as r1c2", .0.escape_debug())]
    NotACell(String),
    /// This word stands where a number should.
    #[error("`{}` is not a number from 0 to {most}", .0.escape_debug(), most = MOST_NUMBER)]
    NotANumber(String),
    /// The rule names this cell twice.
    #[error("{0} is named twice")]
    Twice(String),
    /// A cell, line or digit is beyond the grid's size.
    #[error("{what} is off a {size}x{size} grid")]
    #[non_exhaustive]
    OffGrid {
        /// Its name.
        what: String,
        /// The cells in a row of the grid.
        size: usize,
    },
    /// A map has this many cells, which is not the number that its grid has.
    #[error("a map of {0} cells does not fit the grid")]
    MapSize(usize),
    /// Some regions are too small or too large.
    #[error("{}; each needs {needed}", list_regions(.sizes))]
    #[non_exhaustive]
    RegionSizes {
        /// The character of each, and the cells that it has.
        sizes: Vec<(char, usize)>,
        /// The cells in a row of the grid.
        needed: usize,
    },
    /// There is a second map of regions.
    #[error("the regions are given twice")]
    SecondMap,
    /// The grid has no boxes for windows to lie between.
    #[error("no window fits a grid of this shape")]
    NoWindows,
    /// There are more rules than a puzzle may have.
    #[error("more than {MOST_RULES} rules")]
    TooMany,
}

/// One of the rules given to [`Grid::with_rules`](crate::Grid::with_rules) does not fit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule {}: {error}", .rule + 1)]
#[non_exhaustive]
pub struct Misfit {
    /// Its place among them, from 0.
    pub rule: usize,
    /// What is wrong with it.
    pub error: RuleError,
}

/// Above the sum of a whole 25x25 grid.
pub const MOST_NUMBER: u32 = 9999;

/// Enough for a dot on every edge and a cage round every cell of a 25x25 grid.
pub const MOST_RULES: usize = 2000;

fn list_regions(sizes: &[(char, usize)]) -> String {
    let each = |&(name, cells): &(char, usize)| {
        format!("region `{}` has {cells} cell{}", name.escape_debug(), if cells == 1 { "" } else { "s" })
    };
    sizes.iter().take(4).map(each).collect::<Vec<_>>().join(", ")
}
