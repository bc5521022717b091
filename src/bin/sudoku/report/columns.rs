//! The formats, and the fields that each command writes.

use super::text::push_csv_text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    Grid,
    #[default]
    Line,
    Json,
    Csv,
    Link,
}

/// A command's scalar fields, and how its plain output is laid out.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    leading: &'static [&'static str],
    own: &'static [&'static str],
    /// Those that came after the first release, and so follow all the others.
    appended: &'static [&'static str],
    /// Those that only JSON has, in groups.
    nested: &'static [&'static [&'static str]],
    /// In the `grid` format its results are parted by empty lines.
    pub(super) draws_grids: bool,
    /// An empty line follows each record's results.
    pub(super) spaced: bool,
    /// A result is a puzzle and two more columns, parted by tabs.
    pub tabular: bool,
    /// Its results are puzzles, which can be links.
    pub writes_puzzles: bool,
}

const LEADING: &[&str] = &["source", "line", "puzzle", "status"];
const DIAGNOSIS: &[&str] = &[
    "clashes",
    "breaches",
    "core",
    "core_rules",
    "sums",
    "repairs",
    "rule_repairs",
    "combined_repairs",
    "ruled_out",
    "count",
    "limit_reached",
    "differing",
    "extra_clues",
    "possible",
    "wrong_cells",
    "partial",
];
const TRAILING: &[&str] = &["box", "symbols", "message", "rules"];

impl Columns {
    pub const SOLVE: Self = Self {
        draws_grids: true,
        nested: &[&["candidates"]],
        ..Self::of(&["solution", "calls", "max_depth", "iterations", "elapsed_us"])
    };
    pub const CHECK: Self = Self { nested: &[DIAGNOSIS], ..Self::of(&["clues"]) };
    pub const COUNT: Self = Self::of(&["count", "limit_reached"]);
    pub const ESTIMATE: Self = Self { appended: &["estimate", "low", "high"], ..Self::COUNT };
    pub const LIST: Self = Self { spaced: true, ..Self::of(&["count", "limit_reached", "solution"]) };
    pub const CONVERT: Self = Self { draws_grids: true, writes_puzzles: true, ..Self::of(&[]) };
    pub const CANONICAL: Self = Self { nested: &[&["automorphisms"]], ..Self::CONVERT };

    pub const VERIFY: Self = Self { nested: &[&["wrong_cells"]], ..Self::of(&["attempt", "filled", "mistakes"]) };
    pub const HINT: Self = Self {
        appended: &["step", "steps_to_digit"],
        nested: &[DIAGNOSIS, &["cells", "steps", "candidates"]],
        ..Self::of(&["technique", "text", "mistakes"])
    };

    pub const EXPLAIN: Self = Self {
        nested: &[DIAGNOSIS, &["techniques", "steps"]],
        ..Self::of(&["rating", "ep", "ed", "level", "hardest"])
    };
    pub const RATE: Self = Self { tabular: true, ..Self::EXPLAIN };

    pub const GENERATE: Self = Self {
        leading: &["puzzle", "status"],
        draws_grids: true,
        writes_puzzles: true,
        ..Self::of(&["solution", "clues", "seed", "index", "rating", "level"])
    };

    const fn of(own: &'static [&'static str]) -> Self {
        Self {
            leading: LEADING,
            own,
            appended: &[],
            nested: &[],
            draws_grids: false,
            spaced: false,
            tabular: false,
            writes_puzzles: false,
        }
    }

    pub(super) fn names(self) -> impl Iterator<Item = &'static str> {
        self.leading.iter().chain(self.own).chain(TRAILING).chain(self.appended).copied()
    }

    pub(super) fn count(&self) -> usize {
        self.leading.len() + self.own.len() + TRAILING.len() + self.appended.len()
    }

    pub(super) fn name(&self, mut index: usize) -> Option<&'static str> {
        for group in [self.leading, self.own, TRAILING, self.appended] {
            match group.get(index) {
                Some(name) => return Some(name),
                None => index -= group.len(),
            }
        }
        None
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        // The first letter tells nearly all names apart, with no call to compare them.
        let is_it = |own: &&str| own.len() == name.len() && own.as_bytes()[0] == name.as_bytes()[0] && *own == name;
        [self.leading, self.own, TRAILING, self.appended].iter().chain(self.nested).any(|group| group.iter().any(is_it))
    }

    /// `kept` are the input's own columns.
    pub fn csv_header<'a>(self, kept: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
        let mut header = self.names().collect::<Vec<&str>>().join(",").into_bytes();
        for name in kept {
            header.push(b',');
            push_csv_text(&mut header, name);
        }
        header.push(b'\n');
        header
    }
}
