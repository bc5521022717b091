//! Rules that have no place of their own, by their names.

use super::rule::{Place, Rule};

/// A name that is no rule for the whole grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no whole-grid rule; those are {known}", known = known_names())]
pub struct NotWholeGrid(pub String);

fn known_names() -> String {
    Rule::names().filter(|name| Rule::new(name, &[], Place::Grid).is_ok()).collect::<Vec<&str>>().join(", ")
}

impl Rule {
    /// The rules in a list such as `diagonal,anti-knight`.
    pub fn whole_grid(list: &str) -> Result<Vec<Self>, NotWholeGrid> {
        let rule = |text: &str| {
            text.parse()
                .ok()
                .filter(|rule: &Self| *rule.place() == Place::Grid)
                .ok_or_else(|| NotWholeGrid(text.to_owned()))
        };
        list.split([',', ';']).map(str::trim).map(rule).collect()
    }
}
