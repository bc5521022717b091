//! What f-puzzles calls each rule, and the fields that it keeps it in. Reading and writing share this.

/// A link's data may unpack to this many characters.
pub const MOST_UNPACKED: usize = 1 << 20;

/// Our own key, for the text of rules that the format cannot state. The player finds them in the `ruleset`.
pub const OTHER_RULES: &str = "otherrules";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fields {
    /// The key is just `true`.
    Flag,
    /// One `cell`.
    Cell,
    Cells,
    /// `cells`, and perhaps a `value`.
    CellsAndValue,
    /// `lines`, each a rule of its own.
    Lines,
    LinesAndValue,
    /// A `cell` outside the grid, and a `value`.
    Outside,
    /// `cells`, and `X` or `V` as the `value`.
    Xv,
    /// A `cell` outside the grid, a `direction` and a `value`.
    Diagonal,
    /// The `cells` of the circle, and `lines` that start in it.
    Arrow,
    /// `cells` and `values`.
    Quadruple,
    /// `cells` and `cloneCells`.
    Clone,
}

pub struct Key {
    pub name: &'static str,
    pub rule: &'static str,
    pub fields: Fields,
}

const fn key(name: &'static str, rule: &'static str, fields: Fields) -> Key {
    Key { name, rule, fields }
}

pub static KEYS: &[Key] = &[
    key("diagonal-", "diagonal-down", Fields::Flag),
    key("diagonal+", "diagonal-up", Fields::Flag),
    key("antiknight", "anti-knight", Fields::Flag),
    key("antiking", "anti-king", Fields::Flag),
    key("disjointgroups", "disjoint", Fields::Flag),
    key("nonconsecutive", "non-consecutive", Fields::Flag),
    key("odd", "odd", Fields::Cell),
    key("even", "even", Fields::Cell),
    key("minimum", "minimum", Fields::Cell),
    key("maximum", "maximum", Fields::Cell),
    key("extraregion", "house", Fields::Cells),
    key("rowindexer", "row-indexer", Fields::Cells),
    key("columnindexer", "column-indexer", Fields::Cells),
    key("boxindexer", "box-indexer", Fields::Cells),
    key("killercage", "cage", Fields::CellsAndValue),
    key("difference", "white", Fields::CellsAndValue),
    key("ratio", "black", Fields::CellsAndValue),
    key("thermometer", "thermo", Fields::Lines),
    key("slowthermometer", "slow-thermo", Fields::Lines),
    key("palindrome", "palindrome", Fields::Lines),
    key("betweenline", "between", Fields::Lines),
    key("renban", "renban", Fields::Lines),
    key("regionsumline", "region-sum", Fields::Lines),
    key("entropicline", "entropic", Fields::Lines),
    key("modularline", "modular", Fields::Lines),
    key("nabner", "nabner", Fields::Lines),
    key("doublearrow", "double-arrow", Fields::Lines),
    key("zipperline", "zipper", Fields::Lines),
    key("whispers", "whisper", Fields::LinesAndValue),
    key("sandwichsum", "sandwich", Fields::Outside),
    key("xsum", "x-sum", Fields::Outside),
    key("skyscraper", "skyscraper", Fields::Outside),
    key("littlekillersum", "sum", Fields::Diagonal),
    key("xv", "sum", Fields::Xv),
    key("arrow", "arrow", Fields::Arrow),
    key("quadruple", "quadruple", Fields::Quadruple),
    key("clone", "clone", Fields::Clone),
];

/// The names in the list `negative`, and their rules.
pub const NEGATIVES: [(&str, &str); 2] = [("ratio", "negative-ratio"), ("xv", "negative-xv")];

pub const XV: [(&str, u32); 2] = [("X", 10), ("V", 5)];

/// A little killer's `direction`, and its step down and to the right.
pub const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("DR", (1, 1)), ("DL", (1, -1)), ("UR", (-1, 1)), ("UL", (-1, -1))];

impl Key {
    /// Only a sandwich can be 0. Any other sum or count of 0 stands for none.
    pub fn takes_zero_as_none(&self) -> bool {
        !["sandwich", "white", "black", "whisper"].contains(&self.rule)
    }
}

/// The cells that a clue outside the grid points along.
pub fn diagonal_from(outside: (usize, usize), (down, right): (isize, isize), size: usize) -> Vec<(usize, usize)> {
    let along = |start: usize, by: isize| start.checked_add_signed(by).filter(|end| (1..=size).contains(end));
    let next = |&(row, column): &(usize, usize)| along(row, down).zip(along(column, right));
    std::iter::successors(next(&outside), next).collect()
}
