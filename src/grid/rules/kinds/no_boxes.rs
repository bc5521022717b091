//! A Latin square: only rows and columns are houses. The rule set leaves the boxes out when it sees this rule.

use crate::grid::rules::kind::Kind;

pub const KIND: Kind = Kind {
    name: "no-boxes",
    demand: "there are no boxes, so digits only differ in each row and column",
    ..Kind::USUAL
};
