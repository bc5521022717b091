//! The candidates of a board, with the parts of a step marked.

use super::style::{BOLD, CYAN, GREEN, RED, Style, push_colored};
use crate::grid::Grid;

/// How a candidate takes part in a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    Plain,
    Pattern,
    Removed,
    Placed,
}

const TERMINAL_WIDTH: usize = 80;

/// Grids too large for a terminal are not squeezed further.
const NARROWEST_CELL: usize = 6;

/// Text that a line does not break in, and its colour.
type Word = (String, Option<&'static str>);

/// A line for each row, and more where that keeps it within a terminal's width. `board` has the digits so
/// far and the candidates, and `puzzle` the givens.
pub fn push_candidates(
    out: &mut Vec<u8>,
    [puzzle, board]: [&Grid; 2],
    highlight: impl Fn(usize, u8) -> Highlight,
    style: Style,
) {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let (box_height, box_width) =
        if puzzle.has_boxes() { (shape.box_height(), shape.box_width()) } else { (size, size) };
    let cells: Vec<Vec<Word>> = (0..size * size).map(|cell| words([puzzle, board], cell, &highlight)).collect();
    let margin = format!("r{size} ").len();
    let widths = widths(&cells, size, margin + 2 * (size / box_width) + 1 + size);
    let across = |out: &mut Vec<u8>, label: &str, bar: &str, cell: &dyn Fn(usize) -> Vec<Word>| {
        out.extend(format!("{label:margin$}").bytes());
        for (column, width) in widths.iter().enumerate() {
            if column % box_width == 0 {
                out.extend(format!("{bar} ").bytes());
            }
            let words = cell(column);
            for (text, color) in &words {
                push_colored(
                    out,
                    text.as_bytes(),
                    color.unwrap_or_default(),
                    style.color(style.color && color.is_some()),
                );
            }
            out.resize(out.len() + width + 1 - length(&words), b' ');
        }
        out.extend(bar.bytes());
        out.truncate(out.trim_ascii_end().len());
        out.push(b'\n');
    };
    let dashes = |widths: &[usize]| "-".repeat(widths.iter().sum::<usize>() + box_width + 1) + "+";
    let rule = format!("{:margin$}+{}\n", "", widths.chunks(box_width).map(dashes).collect::<String>());
    across(out, "", " ", &|column| vec![(format!("c{}", column + 1), None)]);
    for (row, cells) in cells.chunks(size).enumerate() {
        out.extend(rule.bytes().filter(|_| row % box_height == 0));
        let lines: Vec<Vec<Vec<Word>>> = cells.iter().zip(&widths).map(|(words, &width)| wrap(words, width)).collect();
        for line in 0..lines.iter().map(Vec::len).max().unwrap_or(1) {
            let label = if line == 0 { format!("r{}", row + 1) } else { String::new() };
            across(out, &label, "|", &|column| lines[column].get(line).cloned().unwrap_or_default());
        }
    }
    out.extend(
        format!("{rule}{:margin$}[5] given   (5) filled   *5 in the pattern   -5 removed   +5 placed\n", "").bytes(),
    );
}

fn words([puzzle, board]: [&Grid; 2], cell: usize, highlight: &impl Fn(usize, u8) -> Highlight) -> Vec<Word> {
    let candidate = |value: u8| match (highlight(cell, value), puzzle.symbol(value)) {
        (Highlight::Plain, symbol) => (symbol.to_string(), None),
        (Highlight::Pattern, symbol) => (format!("*{symbol}"), Some(CYAN)),
        (Highlight::Removed, symbol) => (format!("-{symbol}"), Some(RED)),
        (Highlight::Placed, symbol) => (format!("+{symbol}"), Some(GREEN)),
    };
    match (puzzle.values()[cell], board.values()[cell]) {
        (_, 0) => board.allowed(cell).map(candidate).collect(),
        (0, value) => vec![(format!("({})", puzzle.symbol(value)), None)],
        (_, value) => vec![(format!("[{}]", puzzle.symbol(value)), Some(BOLD))],
    }
}

fn length(words: &[Word]) -> usize {
    words.iter().map(|(text, _)| text.len()).sum()
}

/// Each column's, cut down from the widest until they fit beside a `frame` of that many characters.
fn widths(cells: &[Vec<Word>], size: usize, frame: usize) -> Vec<usize> {
    let needed = |column: usize| cells[column..].iter().step_by(size).map(|words| length(words)).fold(3, usize::max);
    let mut widths: Vec<usize> = (0..size).map(needed).collect();
    while frame + widths.iter().sum::<usize>() > TERMINAL_WIDTH {
        let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > NARROWEST_CELL) else { break };
        *widest -= 1;
    }
    widths
}

fn wrap(words: &[Word], width: usize) -> Vec<Vec<Word>> {
    let mut lines: Vec<Vec<Word>> = Vec::new();
    for word in words.iter().cloned() {
        match lines.last_mut().filter(|line| length(line) + word.0.len() <= width) {
            Some(line) => line.push(word),
            None => lines.push(vec![word]),
        }
    }
    lines
}
