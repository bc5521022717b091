//! A diagnosis in words.

use crate::diagnose::{CombinedRepair, Diagnosis, Edit, Repair, RuleRepair, diagnose, diagnose_in_progress};
use crate::grid::{Clash, Grid, Status};
use crate::prose::{self, push_wrapped};
use crate::read::Record;
use crate::solve::Solver;
use crate::write::Style;

use super::rules::{Subject, digit_table};

/// Text shows this many clashes or repairs; JSON has them all.
const SHOWN: usize = 8;

const PARTIAL: &str =
    "This diagnosis is partial: the work ran out before all was found. `timeout=SECONDS` gives it longer.";

const UNTOLD_ENTRIES: &str = "If you have filled some of this in, your entries cannot be told from the givens here. \
    Give the puzzle as it was printed, and your grid with `attempt=…`, to learn which entry is wrong.";

/// Whose the digits of a grid are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is known which digits are givens and which are entries.
    Known,
    /// A player may have filled some in.
    Unknown,
}

impl Origin {
    /// For a player's record. With no attempt beside it, the grid may be the player's own.
    pub fn of(record: &Record) -> Self {
        let has_digits = record.puzzle().is_some_and(|puzzle| puzzle.clues() > 0);
        if record.attempt().is_none() && record.entries().is_none() && has_digits { Self::Unknown } else { Self::Known }
    }

    /// The diagnosis of a grid whose digits have this origin.
    pub fn diagnose(self, solver: &Solver, grid: &Grid, status: Status) -> Option<Diagnosis> {
        match self {
            Self::Known => diagnose(solver, grid, status),
            Self::Unknown => diagnose_in_progress(solver, grid, status),
        }
    }
}

/// What a status needs said about it, where there is no diagnosis.
#[inline]
pub fn remark(puzzle: &Grid, status: Status) -> Option<String> {
    match status {
        Status::Unsolvable => Some(
            evident_fault(puzzle).map_or_else(|| "no solution".to_owned(), |fault| format!("no solution: {fault}")),
        ),
        Status::Multiple => Some("more than one solution".to_owned()),
        Status::Stuck => Some("singles and locked candidates go no further; `explain` does".to_owned()),
        Status::Timeout => Some("gave up at the time limit".to_owned()),
        _ => None,
    }
}

/// The first that takes no search.
fn evident_fault(puzzle: &Grid) -> Option<String> {
    let breach = || puzzle.breaches().next().map(|breach| Subject { puzzle, record: None }.breach(&breach));
    puzzle.first_clash().map(|first| clash(puzzle, &first)).or_else(breach)
}

fn clash(puzzle: &Grid, clash: &Clash) -> String {
    let [first, second] = clash.cells.map(|cell| puzzle.shape().cell_name(cell));
    format!("digit {} is at both {first} and {second} in {}", puzzle.symbol(clash.digit), clash.house)
}

fn sums((stated, needed): (u32, u32)) -> String {
    format!("the sums come to {stated}, where a full grid adds up to {needed}")
}

fn counted_core(givens: &[usize], rules: &[usize]) -> String {
    let [some_givens, some_rules] =
        [(givens, "given"), (rules, "rule")].map(|(parts, noun)| prose::counted(parts.len() as u64, noun));
    match (givens, rules) {
        (_, []) => some_givens,
        ([], _) => some_rules,
        _ => format!("{some_givens} and {some_rules}"),
    }
}

fn wrong_entries_named(puzzle: &Grid, cells: &[usize]) -> String {
    let names = prose::list(cells.iter().map(|&cell| puzzle.shape().cell_name(cell)), "and");
    if cells.len() == 1 {
        format!("the entry at {names} is wrong")
    } else {
        format!("the entries at {names} are wrong")
    }
}

/// A diagnosis in one sentence.
pub fn headline(puzzle: &Grid, diagnosis: &Diagnosis, origin: Origin) -> String {
    let mut headline = finding(puzzle, diagnosis);
    if diagnosis.is_partial() {
        headline += " (partial diagnosis)";
    }
    if origin == Origin::Unknown && matches!(diagnosis, Diagnosis::Unsolvable { .. }) {
        headline += "; entries cannot be told from givens here, so give the puzzle, and your grid with `attempt=…`";
    }
    headline
}

fn finding(puzzle: &Grid, diagnosis: &Diagnosis) -> String {
    match diagnosis {
        Diagnosis::Unsolvable { wrong_entries, .. } if !wrong_entries.is_empty() => {
            format!("no solution: {}", wrong_entries_named(puzzle, wrong_entries))
        }
        Diagnosis::Unsolvable { core, core_rules, wrong_sum, .. } => {
            let cause = evident_fault(puzzle).or_else(|| wrong_sum.map(sums));
            let all = || format!("{} cannot all be right", counted_core(core, core_rules));
            format!("no solution: {}", cause.unwrap_or_else(all))
        }
        Diagnosis::RuledOut { digits: cells, .. } => {
            let places = cells
                .iter()
                .map(|&(cell, digit)| format!("{} in {}", puzzle.symbol(digit), puzzle.shape().cell_name(cell)));
            format!("the pencil marks have ruled out the true digit: {}", places.collect::<Vec<String>>().join(", "))
        }
        Diagnosis::Multiple { count, differing, .. } if differing.is_empty() => {
            format!("at least {} solutions", prose::grouped(count.solutions))
        }
        Diagnosis::Multiple { count, differing, is_partial, .. } => format!(
            "{}{} solutions, which differ in {}{} cells",
            if count.limit_reached { "at least " } else { "" },
            prose::grouped(count.solutions),
            if *is_partial { "at least " } else { "" },
            differing.len()
        ),
    }
}

/// A diagnosis in full, with drawings.
pub fn describe(subject: Subject<'_>, diagnosis: &Diagnosis, origin: Origin, style: Style) -> String {
    let (puzzle, is_partial, mut out) = (subject.puzzle, diagnosis.is_partial(), String::new());
    let (digit, digits) = if origin == Origin::Known { ("given", "givens") } else { ("digit", "digits") };
    let draw = |out: &mut String, marked: &[usize]| {
        let mut frame = Vec::new();
        puzzle.write_bracketed(&mut frame, marked, style);
        out.push_str(&String::from_utf8_lossy(&frame));
    };
    match diagnosis {
        Diagnosis::Unsolvable { wrong_entries, .. } if !wrong_entries.is_empty() => {
            let sentence = format!("The givens have one solution, but {}:", wrong_entries_named(puzzle, wrong_entries));
            push_wrapped(&mut out, "", &sentence);
            draw(&mut out, wrong_entries);
        }
        Diagnosis::Unsolvable {
            clashes,
            breaches,
            core,
            core_rules,
            wrong_sum,
            repairs,
            rule_repairs,
            combined_repairs,
            ..
        } => {
            if !clashes.is_empty() || !breaches.is_empty() {
                let broken = breaches.iter().flat_map(|breach| breach.cells.iter().copied());
                let cells: Vec<usize> = clashes.iter().flat_map(|clash| clash.cells).chain(broken).collect();
                if !cells.is_empty() {
                    let fault = if breaches.is_empty() { "clash" } else { "break the rules" };
                    out.push_str(&format!("The {digits} in brackets {fault}:\n"));
                    draw(&mut out, &cells);
                }
                let clashing = clashes.iter().map(|each| clash(puzzle, each));
                let faults = clashing.chain(breaches.iter().map(|each| subject.breach(each)));
                faults.take(SHOWN).for_each(|fault| push_wrapped(&mut out, "- ", &fault));
                describe_rest(&mut out, clashes.len() + breaches.len());
            } else if !core_rules.is_empty() {
                if core.is_empty() {
                    out.push_str("No grid keeps all of this:\n");
                } else {
                    draw(&mut out, core);
                    out.push_str(&format!("No grid has the {digits} in brackets and keeps all of this:\n"));
                }
                core_rules.iter().for_each(|&rule| push_wrapped(&mut out, "- ", &subject.name(rule)));
            } else if core.is_empty() {
                out.push_str("The pencil marks allow no solution, whatever the filled cells hold.\n");
            } else {
                let sentence = match core.len() {
                    1 => format!("Nothing clashes, but this {digit} cannot be right:"),
                    count => format!("No two {digits} clash, but these {count} {digits} cannot all be right:"),
                };
                push_wrapped(&mut out, "", &sentence);
                draw(&mut out, core);
            }
            wrong_sum
                .iter()
                .for_each(|&sum| push_wrapped(&mut out, "", &format!("The cages cover the grid, but {}.", sums(sum))));
            if origin == Origin::Unknown {
                push_wrapped(&mut out, "", UNTOLD_ENTRIES);
            }
            if !is_partial || !repairs.is_empty() || !rule_repairs.is_empty() {
                describe_repairs(&mut out, subject, repairs, rule_repairs, origin);
            }
            describe_combined(&mut out, puzzle, combined_repairs);
        }
        Diagnosis::RuledOut { digits: cells, .. } => {
            push_wrapped(
                &mut out,
                "",
                &format!("The filled cells have one solution, but {}.", finding(puzzle, diagnosis)),
            );
            draw(&mut out, &cells.iter().map(|&(cell, _)| cell).collect::<Vec<usize>>());
        }
        Diagnosis::Multiple { differing, extra_clues, possible, repairs, .. } => {
            let fewest = puzzle.shape().fewest_clues();
            if puzzle.is_plain() && puzzle.clues() < fewest {
                let clues = prose::counted(puzzle.clues() as u64, "clue");
                push_wrapped(
                    &mut out,
                    "",
                    &format!("It has {clues}, and no puzzle with fewer than {fewest} is unique."),
                );
            }
            if differing.is_empty() {
                push_wrapped(&mut out, "", &format!("There are {}.", finding(puzzle, diagnosis)));
            } else {
                push_wrapped(&mut out, "", &format!("There are {}, in brackets:", finding(puzzle, diagnosis)));
                draw(&mut out, differing);
            }
            if puzzle.has_rules() && !is_partial {
                out.push_str("The digits that each cell can still take:\n");
                out.push_str(&digit_table(puzzle, possible));
            }
            if !is_partial || !extra_clues.is_empty() {
                describe_extra_clues(&mut out, puzzle, extra_clues, repairs);
            }
            if !repairs.is_empty() {
                out.push_str("Or was a given mistyped?\n");
                describe_repairs(&mut out, subject, repairs, &[], Origin::Known);
            }
        }
    }
    if is_partial {
        push_wrapped(&mut out, "", PARTIAL);
    }
    out
}

fn describe_repairs(
    out: &mut String,
    subject: Subject<'_>,
    repairs: &[Repair],
    rule_repairs: &[RuleRepair],
    origin: Origin,
) {
    let puzzle = subject.puzzle;
    if repairs.is_empty() && rule_repairs.is_empty() {
        let part = if puzzle.has_rules() { "cell or rule" } else { "cell" };
        return out.push_str(&format!("No change to one {part} leaves exactly one solution.\n"));
    }
    let order = if origin == Origin::Known { ", likeliest first" } else { ", though it may alter a printed clue" };
    out.push_str(&format!("Each of these leaves exactly one solution{order}:\n"));
    // The givens leave room for the likeliest edits of rules.
    let room = SHOWN - rule_repairs.len().min(SHOWN / 2);
    let sentences = repairs
        .iter()
        .take(room)
        .map(|repair| edit(puzzle, repair))
        .chain(rule_repairs.iter().map(|repair| subject.repair(repair)));
    sentences.take(SHOWN).for_each(|sentence| push_wrapped(out, "- ", &sentence));
    describe_rest(out, repairs.len() + rule_repairs.len());
}

fn edit(puzzle: &Grid, repair: &Repair) -> String {
    let (name, digit) = (puzzle.shape().cell_name(repair.cell), puzzle.symbol(puzzle.values()[repair.cell]));
    match repair.edit {
        Edit::Change(to) => format!("change {name} from {digit} to {}", puzzle.symbol(to)),
        Edit::Move(to) => format!("move the {digit} from {name} to {}", puzzle.shape().cell_name(to)),
        _ => format!("remove the {digit} from {name}"),
    }
}

fn describe_combined(out: &mut String, puzzle: &Grid, repairs: &[CombinedRepair]) {
    let sentence = |CombinedRepair { edits, confusion, .. }: &CombinedRepair| match *confusion {
        Some((written, meant)) => {
            let cells = prose::list(edits.iter().map(|edit| puzzle.shape().cell_name(edit.cell)), "and");
            format!("read {} in place of {} at {cells}", puzzle.symbol(meant), puzzle.symbol(written))
        }
        None => prose::list(edits.iter().map(|each| edit(puzzle, each)), "and"),
    };
    if !repairs.is_empty() {
        out.push_str("Are several digits wrong? Each of these leaves exactly one solution:\n");
        repairs.iter().take(SHOWN).for_each(|repair| push_wrapped(out, "- ", &sentence(repair)));
        describe_rest(out, repairs.len());
    }
}

fn describe_extra_clues(out: &mut String, puzzle: &Grid, clues: &[(usize, u8)], repairs: &[Repair]) {
    if clues.is_empty() {
        let inference = if repairs.is_empty() { ", so more than one is missing" } else { "" };
        return out.push_str(&format!("No single clue makes it unique{inference}.\n"));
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
        push_wrapped(out, "- ", &format!("and {} more, which its JSON lists", total - SHOWN));
    }
}
