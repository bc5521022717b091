//! The formats, and the fields that each command writes.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    Grid,
    #[default]
    Line,
    Json,
    Csv,
    Link,
}

/// A command's fields, and how its plain output is laid out.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    /// The columns of CSV, between spaces. A new one goes last, so that scripts which count columns keep working.
    scalar: &'static str,
    /// The fields that only JSON has.
    nested: &'static str,
    /// JSON has the fields of a diagnosis too.
    has_diagnosis: bool,
    /// In the `grid` format its results are parted by empty lines.
    pub(super) draws_grids: bool,
    /// An empty line follows each record's results.
    pub(super) spaced: bool,
    /// A result is a puzzle and two more columns, parted by tabs.
    pub tabular: bool,
    /// Its results are puzzles, which can be links.
    pub writes_puzzles: bool,
}

const DIAGNOSIS: &str = "clashes breaches core core_rules sums repairs rule_repairs combined_repairs ruled_out count \
    limit_reached differing extra_clues possible wrong_cells partial";

impl Columns {
    pub const SOLVE: Self = Self {
        draws_grids: true,
        nested: "candidates",
        ..Self::of("source line puzzle status solution calls max_depth iterations elapsed_us box symbols message rules")
    };
    pub const CHECK: Self =
        Self { has_diagnosis: true, ..Self::of("source line puzzle status clues box symbols message rules") };
    pub const COUNT: Self = Self::of("source line puzzle status count limit_reached box symbols message rules");
    pub const ESTIMATE: Self =
        Self::of("source line puzzle status count limit_reached box symbols message rules estimate low high");
    pub const LIST: Self = Self {
        spaced: true,
        ..Self::of("source line puzzle status count limit_reached solution box symbols message rules")
    };
    pub const CONVERT: Self = Self {
        draws_grids: true,
        writes_puzzles: true,
        ..Self::of("source line puzzle status box symbols message rules")
    };
    pub const CANONICAL: Self = Self { nested: "automorphisms", ..Self::CONVERT };
    pub const VERIFY: Self = Self {
        nested: "wrong_cells",
        ..Self::of("source line puzzle status attempt filled mistakes box symbols message rules score")
    };
    pub const HINT: Self = Self {
        nested: "cells steps candidates",
        has_diagnosis: true,
        ..Self::of("source line puzzle status technique text mistakes box symbols message rules step steps_to_digit")
    };
    pub const EXPLAIN: Self = Self {
        nested: "techniques steps",
        has_diagnosis: true,
        ..Self::of("source line puzzle status rating ep ed level hardest box symbols message rules")
    };
    pub const RATE: Self = Self { tabular: true, ..Self::EXPLAIN };
    pub const GENERATE: Self = Self {
        draws_grids: true,
        writes_puzzles: true,
        ..Self::of("puzzle status solution clues seed index rating level box symbols message rules")
    };

    const fn of(scalar: &'static str) -> Self {
        Self {
            scalar,
            nested: "",
            has_diagnosis: false,
            draws_grids: false,
            spaced: false,
            tabular: false,
            writes_puzzles: false,
        }
    }

    pub(super) fn scalar(self) -> Vec<&'static str> {
        self.scalar.split_whitespace().collect()
    }

    /// The nested ones too.
    pub(super) fn all(self) -> Vec<&'static str> {
        let groups = [self.scalar, self.nested, if self.has_diagnosis { DIAGNOSIS } else { "" }];
        groups.into_iter().flat_map(str::split_whitespace).collect()
    }
}
