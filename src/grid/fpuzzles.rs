//! What f-puzzles calls each rule, and the fields that it keeps it in. Reading and writing share this.

/// A link's data may unpack to this many characters.
pub const MOST_UNPACKED: usize = 1 << 20;

/// Our own key, for the text of rules that the format cannot state. The player finds them in the `ruleset`.
pub const OTHER_RULES: &str = "otherrules";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClueForm {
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

pub struct RuleKey {
    pub name: &'static str,
    pub rule: &'static str,
    pub fields: ClueForm,
}

const fn key(name: &'static str, rule: &'static str, fields: ClueForm) -> RuleKey {
    RuleKey { name, rule, fields }
}

pub static KEYS: &[RuleKey] = &[
    key("diagonal-", "diagonal-down", ClueForm::Flag),
    key("diagonal+", "diagonal-up", ClueForm::Flag),
    key("antiknight", "anti-knight", ClueForm::Flag),
    key("antiking", "anti-king", ClueForm::Flag),
    key("disjointgroups", "disjoint", ClueForm::Flag),
    key("nonconsecutive", "non-consecutive", ClueForm::Flag),
    key("odd", "odd", ClueForm::Cell),
    key("even", "even", ClueForm::Cell),
    key("minimum", "minimum", ClueForm::Cell),
    key("maximum", "maximum", ClueForm::Cell),
    key("extraregion", "house", ClueForm::Cells),
    key("rowindexer", "row-indexer", ClueForm::Cells),
    key("columnindexer", "column-indexer", ClueForm::Cells),
    key("boxindexer", "box-indexer", ClueForm::Cells),
    key("killercage", "cage", ClueForm::CellsAndValue),
    key("difference", "white", ClueForm::CellsAndValue),
    key("ratio", "black", ClueForm::CellsAndValue),
    key("thermometer", "thermo", ClueForm::Lines),
    key("slowthermometer", "slow-thermo", ClueForm::Lines),
    key("palindrome", "palindrome", ClueForm::Lines),
    key("betweenline", "between", ClueForm::Lines),
    key("renban", "renban", ClueForm::Lines),
    key("regionsumline", "region-sum", ClueForm::Lines),
    key("entropicline", "entropic", ClueForm::Lines),
    key("modularline", "modular", ClueForm::Lines),
    key("nabner", "nabner", ClueForm::Lines),
    key("doublearrow", "double-arrow", ClueForm::Lines),
    key("zipperline", "zipper", ClueForm::Lines),
    key("whispers", "whisper", ClueForm::LinesAndValue),
    key("sandwichsum", "sandwich", ClueForm::Outside),
    key("xsum", "x-sum", ClueForm::Outside),
    key("skyscraper", "skyscraper", ClueForm::Outside),
    key("littlekillersum", "sum", ClueForm::Diagonal),
    key("xv", "sum", ClueForm::Xv),
    key("arrow", "arrow", ClueForm::Arrow),
    key("quadruple", "quadruple", ClueForm::Quadruple),
    key("clone", "clone", ClueForm::Clone),
];

/// The names in the list `negative`, and their rules.
pub const NEGATIVES: [(&str, &str); 2] = [("ratio", "negative-ratio"), ("xv", "negative-xv")];

pub const XV: [(&str, u32); 2] = [("X", 10), ("V", 5)];

/// A little killer's `direction`, and its step down and to the right.
pub const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("DR", (1, 1)), ("DL", (1, -1)), ("UR", (-1, 1)), ("UL", (-1, -1))];

impl RuleKey {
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
