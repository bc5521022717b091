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
    let size = puzzle.shape().size();
    let cells: Vec<Vec<Word>> = (0..size * size).map(|cell| words([puzzle, board], cell, &highlight)).collect();
    // Before each column, and after the last. A jigsaw's walls take the place of the space between two cells.
    let is_boxed =
        |column: usize| column.is_multiple_of(if puzzle.has_boxes() { puzzle.shape().box_width() } else { size });
    let (margin, gaps) = (format!("r{size} ").len(), (0..=size).map(|column| if is_boxed(column) { 3 } else { 1 }));
    let widths = widths(&cells, size, margin + gaps.sum::<usize>() - 2);
    let is_wall = |one: usize, other: usize| puzzle.region(one) != puzzle.region(other);
    let across = |out: &mut Vec<u8>, label: &str, gap: &dyn Fn(usize) -> [u8; 2], cell: &dyn Fn(usize) -> Vec<Word>| {
        out.extend(format!("{label:margin$}").bytes());
        for column in 0..=size {
            let [padding, middle] = gap(column);
            out.extend(
                &[padding, middle, padding]
                    [usize::from(column == 0 || !is_boxed(column))..2 + usize::from(column < size && is_boxed(column))],
            );
            let words = if column < size { cell(column) } else { Vec::new() };
            for (text, color) in &words {
                push_colored(
                    out,
                    text.as_bytes(),
                    color.unwrap_or_default(),
                    style.color(style.color && color.is_some()),
                );
            }
            out.resize(out.len() + widths.get(column).map_or(0, |width| width - length(&words)), b' ');
        }
        out.truncate(out.trim_ascii_end().len());
        out.push(b'\n');
    };
    across(out, "", &|_| *b"  ", &|column| vec![(format!("c{}", column + 1), None)]);
    for row in 0..=size {
        let is_under_wall =
            |column: usize| row.is_multiple_of(size) || is_wall((row - 1) * size + column, row * size + column);
        if (0..size).any(is_under_wall) {
            let corner = |column: usize| match (
                is_boxed(column),
                column > 0 && column < size && is_under_wall(column - 1) && is_under_wall(column),
            ) {
                (true, _) => [if puzzle.has_boxes() || row.is_multiple_of(size) { b'-' } else { b' ' }, b'+'],
                (_, true) => *b"--",
                _ => *b"  ",
            };
            across(out, "", &corner, &|column| {
                vec![("-".repeat(if is_under_wall(column) { widths[column] } else { 0 }), None)]
            });
        }
        let own = cells.iter().skip(row * size).zip(&widths);
        let lines: Vec<Vec<Vec<Word>>> = own.map(|(words, &width)| wrap(words, width)).collect();
        let bar = |column: usize| {
            if is_boxed(column) || is_wall(row * size + column - 1, row * size + column) { *b" |" } else { *b"  " }
        };
        for line in 0..lines.iter().map(Vec::len).max().unwrap_or(0) {
            let label = if line == 0 { format!("r{}", row + 1) } else { String::new() };
            across(out, &label, &bar, &|column| lines[column].get(line).cloned().unwrap_or_default());
        }
    }
    out.extend(format!("{:margin$}[5] given   (5) filled   *5 in the pattern   -5 removed   +5 placed\n", "").bytes());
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
