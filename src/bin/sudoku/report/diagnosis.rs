//! A diagnosis in words and as data.

use ninefold::diagnose::{Diagnosis, Edit, Repair};
use ninefold::{Clash, Grid, Shape, Style};
use serde_json::{Value, json};

use super::fields::Fields;
use super::text::{self, push_wrapped};

/// Text shows this many repairs or extra clues; JSON has them all.
const SHOWN: usize = 8;

pub fn clash(puzzle: &Grid, clash: &Clash) -> String {
    let [first, second] = clash.cells.map(|cell| puzzle.shape().cell_name(cell));
    format!("digit {} is at both {first} and {second} in {}", puzzle.symbol(clash.digit), clash.house)
}

pub fn headline(puzzle: &Grid, diagnosis: &Diagnosis) -> String {
    match diagnosis {
        Diagnosis::Unsolvable { clashes, core, .. } => match clashes.first() {
            Some(first) => format!("no solution: {}", clash(puzzle, first)),
            None => format!("no solution: {} cannot all be right", text::counted(core.len() as u64, "given")),
        },
        Diagnosis::RuledOut { digits: cells, .. } => {
            let places = cells.iter().map(|&(cell, digit)| format!("{digit} in {}", puzzle.shape().cell_name(cell)));
            format!("the pencil marks have ruled out the true digit: {}", places.collect::<Vec<String>>().join(", "))
        }
        Diagnosis::Multiple { count, differing, .. } => format!(
            "{}{} solutions, which differ in {} cells",
            if count.limit_reached { "at least " } else { "" },
            text::grouped(count.solutions),
            differing.len()
        ),
        _ => "not a proper puzzle".to_owned(),
    }
}

pub fn describe(puzzle: &Grid, diagnosis: &Diagnosis, style: Style) -> String {
    let mut out = String::new();
    let draw = |out: &mut String, marked: &[usize]| {
        let mut frame = Vec::new();
        puzzle.write_bracketed(&mut frame, marked, style);
        out.push_str(&String::from_utf8_lossy(&frame));
    };
    match diagnosis {
        Diagnosis::Unsolvable { clashes, core, repairs, .. } => {
            if clashes.is_empty() && core.is_empty() {
                out.push_str("The pencil marks allow no solution, whatever the filled cells hold.\n");
            } else if clashes.is_empty() {
                let sentence = format!("No two givens clash, but the {} in brackets cannot all be right:", core.len());
                push_wrapped(&mut out, "", &sentence);
                draw(&mut out, core);
            } else {
                out.push_str("The givens in brackets clash:\n");
                draw(&mut out, &clashes.iter().flat_map(|clash| clash.cells).collect::<Vec<usize>>());
                clashes.iter().for_each(|each| push_wrapped(&mut out, "- ", &clash(puzzle, each)));
            }
            describe_repairs(&mut out, puzzle, repairs);
        }
        Diagnosis::RuledOut { digits: cells, .. } => {
            push_wrapped(
                &mut out,
                "",
                &format!("The filled cells have one solution, but {}.", headline(puzzle, diagnosis)),
            );
            draw(&mut out, &cells.iter().map(|&(cell, _)| cell).collect::<Vec<usize>>());
        }
        Diagnosis::Multiple { differing, extra_clues, .. } => {
            let fewest = puzzle.shape().fewest_clues();
            if puzzle.is_plain() && puzzle.clues() < fewest {
                let clues = text::counted(puzzle.clues() as u64, "clue");
                push_wrapped(
                    &mut out,
                    "",
                    &format!("It has {clues}, and no puzzle with fewer than {fewest} is unique."),
                );
            }
            push_wrapped(&mut out, "", &format!("There are {}, in brackets:", headline(puzzle, diagnosis)));
            draw(&mut out, differing);
            describe_extra_clues(&mut out, puzzle, extra_clues);
        }
        _ => {}
    }
    out
}

fn describe_repairs(out: &mut String, puzzle: &Grid, repairs: &[Repair]) {
    if repairs.is_empty() {
        return out.push_str("No change to one cell leaves exactly one solution.\n");
    }
    out.push_str("Each of these leaves exactly one solution, likeliest first:\n");
    for repair in repairs.iter().take(SHOWN) {
        let (name, digit) = (puzzle.shape().cell_name(repair.cell), puzzle.symbol(puzzle.values()[repair.cell]));
        let sentence = match repair.edit {
            Edit::Change(to) => format!("change {name} from {digit} to {}", puzzle.symbol(to)),
            Edit::Move(to) => format!("move the {digit} from {name} to {}", puzzle.shape().cell_name(to)),
            _ => format!("remove the {digit} from {name}"),
        };
        push_wrapped(out, "- ", &sentence);
    }
    describe_rest(out, repairs.len());
}

fn describe_extra_clues(out: &mut String, puzzle: &Grid, clues: &[(usize, u8)]) {
    if clues.is_empty() {
        return out.push_str("No single clue makes it unique, so more than one is missing.\n");
    }
    out.push_str("Was a clue left out? Any one of these makes it unique:\n");
    let by_cell = || clues.chunk_by(|(cell, _), (next, _)| cell == next);
    let places = by_cell().map(|clues| {
        let digits: Vec<String> = clues.iter().map(|&(_, digit)| puzzle.symbol(digit).to_string()).collect();
        format!("{}={}", puzzle.shape().cell_name(clues[0].0), digits.join("/"))
    });
    push_wrapped(out, "  ", &places.collect::<Vec<String>>().join(", "));
}

fn describe_rest(out: &mut String, total: usize) {
    if total > SHOWN {
        push_wrapped(out, "- ", &format!("and {} more, which `check --why --format json` lists", total - SHOWN));
    }
}

pub fn candidate(shape: Shape, cell: usize, digit: u8) -> Value {
    let (row, col) = shape.position(cell);
    json!({"row": row, "col": col, "digit": digit})
}

pub fn push_fields(fields: &mut Fields<'_>, puzzle: &Grid, diagnosis: &Diagnosis) {
    let shape = puzzle.shape();
    let given = |cell: usize| candidate(shape, cell, puzzle.values()[cell]);
    match diagnosis {
        Diagnosis::Unsolvable { clashes, core, repairs, .. } => {
            let clash = |clash: &Clash| json!({"digit": clash.digit, "house": clash.house.to_string(), "cells": clash.cells.map(given)});
            let repair = |repair: &Repair| {
                let (from, repaired) = (given(repair.cell), repair.apply(puzzle).to_string());
                let (kind, to) = match repair.edit {
                    Edit::Change(digit) => ("change", candidate(shape, repair.cell, digit)),
                    Edit::Move(cell) => ("move", candidate(shape, cell, puzzle.values()[repair.cell])),
                    _ => return json!({"kind": "remove", "from": from, "puzzle": repaired}),
                };
                json!({"kind": kind, "from": from, "to": to, "puzzle": repaired})
            };
            if clashes.is_empty() {
                fields.nested("core", || core.iter().copied().map(given).collect());
            } else {
                fields.nested("clashes", || clashes.iter().map(clash).collect());
            }
            fields.nested("repairs", || repairs.iter().map(repair).collect());
        }
        Diagnosis::RuledOut { digits: cells, .. } => {
            fields.nested("ruled_out", || cells.iter().map(|&(cell, digit)| candidate(shape, cell, digit)).collect())
        }
        Diagnosis::Multiple { count, differing, extra_clues, .. } => {
            let place = |&cell: &usize| json!({"row": shape.position(cell).0, "col": shape.position(cell).1});
            fields.nested("count", || count.solutions.into());
            fields.nested("limit_reached", || count.limit_reached.into());
            fields.nested("differing", || differing.iter().map(place).collect());
            fields.nested("extra_clues", || {
                extra_clues.iter().map(|&(cell, digit)| candidate(shape, cell, digit)).collect()
            });
        }
        _ => {}
    }
}
