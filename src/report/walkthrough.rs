//! A whole path as numbered steps, for an 80-column terminal.

use crate::grid::{Grid, Status};
use crate::logic::{Grade, Paragraph, Step};
use crate::prose::{self, push_wrapped};
use crate::rate::Explanation;
use crate::write::Style;

/// Stands for a space at which a line must not break.
const GLUE: &str = "\0";

/// An explanation as numbered steps, between drawings of its first and last grids. `with_marks` also draws the candidates
/// before each step that is no single.
pub fn walkthrough(puzzle: &Grid, explanation: &Explanation, style: Style, with_marks: bool) -> String {
    let Explanation { start, end, steps, grade, is_hint } = explanation;
    let frame = |grid: &Grid| drawing(|out| grid.write_frame(out, puzzle, style));
    let mut sections = Vec::from_iter((!is_hint).then(|| frame(if puzzle.has_rules() { puzzle } else { start })));
    let reasons: Vec<Option<String>> = steps.iter().map(Step::brief_reason).collect();
    let mut passed = 0;
    for run in reasons.chunk_by(|reason, next| reason.is_some() && next.is_some() && !is_hint) {
        sections.push(match run {
            [Some(_), ..] if !is_hint => singles(puzzle, passed + 1, &steps[passed..], run),
            _ => in_full(passed + 1, &steps[passed], grade, (with_marks && run[0].is_none()).then_some(style)),
        });
        passed += run.len();
    }
    sections.extend((!is_hint && !steps.is_empty()).then(|| frame(end)));
    if !is_hint || grade.status != Status::Unique || steps.is_empty() {
        sections.push(verdict(grade, steps.len()));
    }
    sections.join("\n")
}

fn drawing(draw: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut bytes = Vec::new();
    draw(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

fn singles(puzzle: &Grid, first: usize, steps: &[Step], reasons: &[Option<String>]) -> String {
    let single = |(step, reason): (&Step, &String)| {
        let placed = step.placement()?;
        Some(
            format!("{}={} ({reason})", puzzle.shape().cell_name(placed.cell()), puzzle.symbol(placed.value()))
                .replace(' ', GLUE),
        )
    };
    let singles: Vec<String> = steps.iter().zip(reasons.iter().flatten()).filter_map(single).collect();
    let mut out = match singles.len() {
        1 => format!("{first}. Single\n"),
        count => format!("{first}-{}. Singles\n", first + count - 1),
    };
    push_wrapped(&mut out, "   ", &(singles.join(", ") + "."));
    out.replace(GLUE, " ")
}

/// With a style, the candidates are drawn too.
fn in_full(number: usize, step: &Step, grade: &Grade, marks: Option<Style>) -> String {
    let rating = if grade.is_rated() { format!(" ({})", step.rating()) } else { String::new() };
    let mut out = format!("{number}. {}{rating}\n", step.technique().title());
    out.extend(marks.map(|style| drawing(|out| step.write_marks(out, style))));
    for Paragraph { depth, text, .. } in step.reasoning() {
        let bullet = if depth % 2 == 1 { "- " } else { "" };
        push_wrapped(&mut out, &format!("   {}{bullet}", "  ".repeat(depth / 2 * 2)), &text);
    }
    out
}

fn verdict(grade: &Grade, steps: usize) -> String {
    let (steps, level) = (prose::counted(steps as u64, "step"), grade.level().name());
    let (name, figure) = match grade.is_rated() {
        true => ("Rating", format!("{} ({level})", grade.rating)),
        false => ("Level", level.to_owned()),
    };
    let verdict = match grade.hardest {
        _ if grade.status != Status::Unique => {
            format!("Gave up after {steps}. The {} is at least {figure}.", name.to_lowercase())
        }
        Some(hardest) => format!("Solved in {steps}. {name} {figure}; hardest step: {}.", hardest.title()),
        None => "The grid is already full, and it is right.".to_owned(),
    };
    let mut out = String::new();
    push_wrapped(&mut out, "", &verdict);
    out
}
