//! The rules of a variant in messages and diagnoses.

use crate::diagnose::RuleRepair;
use crate::grid::{Breach, Grid, Place};
use crate::read::Record;
use serde_json::{Value, json};

/// A puzzle, and the record that knows where its rules were stated.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The puzzle that was diagnosed.
    pub puzzle: &'a Grid,
    /// With it, rules are named with their lines.
    pub record: Option<&'a Record>,
}

impl Subject<'_> {
    /// Nothing if the record is all on one line.
    fn line(self, rule: usize) -> Option<u64> {
        self.record.filter(|record| record.spans_lines())?.rule_line(rule)
    }

    /// As it is written, but without a map.
    pub(super) fn name(self, index: usize) -> String {
        let rule = &self.puzzle.rules()[index];
        let text = if matches!(rule.place(), Place::Map(_)) { rule.name().to_owned() } else { rule.to_string() };
        self.line(index).map_or_else(|| format!("`{text}`"), |line| format!("`{text}` on line {line}"))
    }

    pub(super) fn breach(self, breach: &Breach) -> String {
        let cells: Vec<String> = breach.cells.iter().map(|&cell| self.puzzle.shape().cell_name(cell)).collect();
        let subject = match &cells[..] {
            [] => "no digits can keep".to_owned(),
            [cell] => format!("the given at {cell} breaks"),
            _ => format!("the givens at {} break", cells.join(", ")),
        };
        format!(
            "{subject} {} ({})",
            self.name(breach.rule),
            self.puzzle.rules()[breach.rule].demand_at(self.puzzle.shape())
        )
    }

    pub(super) fn repair(self, repair: &RuleRepair) -> String {
        match repair.total {
            Some(total) => format!("make it {total} in {}", self.name(repair.rule)),
            None => format!("drop {}", self.name(repair.rule)),
        }
    }

    pub(super) fn json(self, rule: usize) -> Value {
        let line = self.record.and_then(|record| record.rule_line(rule));
        json!({"index": rule, "rule": self.puzzle.rules()[rule].to_string(), "line": line})
    }

    pub(super) fn repair_json(self, repair: &RuleRepair) -> Value {
        let (from, repaired) = (self.json(repair.rule), repair.apply(self.puzzle));
        match repair.total {
            Some(total) => json!({"kind": "change", "from": from, "to": total, "puzzle": repaired.to_string()}),
            None => json!({"kind": "remove", "from": from, "puzzle": repaired.to_string()}),
        }
    }
}

/// A row of text for each row of the grid, with each cell's digits in its column.
pub fn digit_table(puzzle: &Grid, possible: &[Vec<u8>]) -> String {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let width = |column: usize| possible.iter().skip(column).step_by(size).map(Vec::len).max().unwrap_or(1);
    let starts_box = |line: usize, length: usize| puzzle.has_boxes() && line > 0 && line.is_multiple_of(length);
    let mut out = String::new();
    for (row, cells) in possible.chunks(size).enumerate() {
        let mut line = String::from(if starts_box(row, shape.box_height()) { "\n" } else { "" });
        for (column, digits) in cells.iter().enumerate() {
            let digits: String = digits.iter().map(|&digit| puzzle.symbol(digit)).collect();
            line += &format!(
                "{}{digits:1$} ",
                if starts_box(column, shape.box_width()) { "| " } else { "" },
                width(column)
            );
        }
        out += line.trim_end();
        out.push('\n');
    }
    out
}
