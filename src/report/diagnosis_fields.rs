//! The fields of a diagnosis.

use serde_json::{Value, json};

use super::diagnosis::{Origin, headline, remark};
use super::fields::{Fields, candidate, end, place, start};
use super::rules::Subject;
use crate::diagnose::{CombinedRepair, Diagnosis, Edit, Repair};
use crate::grid::{Breach, Clash, Status};

/// The fields of a puzzle that is not unique, with its diagnosis if it has one. `check` also gives its clues.
pub fn diagnosed(
    fields: &mut impl Fields,
    subject: Subject<'_>,
    status: Status,
    diagnosis: Option<(&Diagnosis, Origin)>,
    with_clues: bool,
) {
    let puzzle = subject.puzzle;
    start(fields, puzzle, status);
    if with_clues {
        fields.number("clues", puzzle.clues() as u64);
    }
    diagnosis.into_iter().for_each(|(found, _)| push_diagnosis(fields, subject, found));
    let message = diagnosis.map(|(found, origin)| headline(puzzle, found, origin)).or_else(|| remark(puzzle, status));
    end(fields, puzzle, message.as_deref());
}

fn push_diagnosis(fields: &mut impl Fields, subject: Subject<'_>, diagnosis: &Diagnosis) {
    let (puzzle, shape) = (subject.puzzle, subject.puzzle.shape());
    let given = |cell: usize| candidate(shape, cell, puzzle.values()[cell]);
    let edit = |repair: &Repair| {
        let from = given(repair.cell);
        let (kind, to) = match repair.edit {
            Edit::Change(digit) => ("change", candidate(shape, repair.cell, digit)),
            Edit::Move(cell) => ("move", candidate(shape, cell, puzzle.values()[repair.cell])),
            _ => return json!({"kind": "remove", "from": from}),
        };
        json!({"kind": kind, "from": from, "to": to})
    };
    let repair = |repair: &Repair| {
        let mut data = edit(repair);
        data["puzzle"] = repair.apply(puzzle).to_string().into();
        data
    };
    let combined = |repair: &CombinedRepair| {
        let kind = if repair.confusion.is_some() { "confusion" } else { "pair" };
        let edits: Value = repair.edits.iter().map(edit).collect();
        json!({"kind": kind, "edits": edits, "puzzle": repair.apply(puzzle).to_string()})
    };
    match diagnosis {
        Diagnosis::Unsolvable {
            clashes,
            breaches,
            core,
            core_rules,
            wrong_sum,
            repairs,
            rule_repairs,
            combined_repairs,
            wrong_entries,
            ..
        } => {
            if !wrong_entries.is_empty() {
                fields.nested("wrong_cells", || wrong_entries.iter().copied().map(given).collect());
            }
            let clash = |clash: &Clash| json!({"digit": clash.digit, "house": clash.house.to_string(), "cells": clash.cells.map(given)});
            let breach = |breach: &Breach| {
                let mut rule = subject.json(breach.rule);
                rule["cells"] = breach.cells.iter().copied().map(given).collect();
                rule
            };
            if !clashes.is_empty() {
                fields.nested("clashes", || clashes.iter().map(clash).collect());
            }
            if !breaches.is_empty() {
                fields.nested("breaches", || breaches.iter().map(breach).collect());
            } else if clashes.is_empty() {
                fields.nested("core", || core.iter().copied().map(given).collect());
            }
            if !core_rules.is_empty() {
                fields.nested("core_rules", || core_rules.iter().map(|&rule| subject.json(rule)).collect());
            }
            wrong_sum
                .iter()
                .for_each(|(stated, needed)| fields.nested("sums", || json!({"stated": stated, "needed": needed})));
            fields.nested("repairs", || repairs.iter().map(repair).collect());
            if puzzle.has_rules() {
                fields
                    .nested("rule_repairs", || rule_repairs.iter().map(|repair| subject.repair_json(repair)).collect());
            }
            if !combined_repairs.is_empty() {
                fields.nested("combined_repairs", || combined_repairs.iter().map(combined).collect());
            }
        }
        Diagnosis::RuledOut { digits: cells, .. } => {
            fields.nested("ruled_out", || cells.iter().map(|&(cell, digit)| candidate(shape, cell, digit)).collect())
        }
        Diagnosis::Multiple { count, differing, extra_clues, possible, repairs, .. } => {
            fields.nested("count", || count.solutions.into());
            fields.nested("limit_reached", || count.limit_reached.into());
            fields.nested("differing", || differing.iter().map(|&cell| place(shape, cell)).collect());
            fields.nested("extra_clues", || {
                extra_clues.iter().map(|&(cell, digit)| candidate(shape, cell, digit)).collect()
            });
            fields.nested("repairs", || repairs.iter().map(repair).collect());
            if puzzle.has_rules() {
                fields.nested("possible", || json!(possible));
            }
        }
    }
    if diagnosis.is_partial() {
        fields.nested("partial", || true.into());
    }
}
