//! Rules as text: after a grid on its line, or on lines above its frame.

use crate::grid::{Grid, Place, Rule};

/// Neither a line nor a frame of cages shows boxes, so unusual ones are written as regions.
fn all_rules(grid: &Grid) -> Vec<Rule> {
    let boxes = (grid.has_rules() && grid.has_boxes() && !grid.shape().is_usual()).then(|| grid.shape().as_regions());
    boxes.into_iter().chain(grid.rules().iter().cloned()).collect()
}

pub fn push_rules_line(out: &mut Vec<u8>, grid: &Grid) {
    for (index, rule) in all_rules(grid).iter().enumerate() {
        out.extend(format!("{} {rule}", if index == 0 { " rules:" } else { ";" }).bytes());
    }
}

pub fn push_rule_lines(out: &mut Vec<u8>, grid: &Grid) {
    for rules in all_rules(grid).chunk_by(|left, right| [left.place(), right.place()] == [&Place::Grid; 2]) {
        let text = match rules[0].place() {
            Place::Grid => format!("rules: {}", rules.iter().map(Rule::to_string).collect::<Vec<_>>().join(", ")),
            Place::Map(map) => {
                let rows: Vec<String> = map.chunks(grid.shape().size()).map(String::from_iter).collect();
                format!("{}:\n{}", rules[0].name(), rows.join("\n"))
            }
            _ => rules[0].to_string(),
        };
        out.extend(text.bytes().chain([b'\n']));
    }
}
