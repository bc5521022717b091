//! Windoku: more boxes, a cell apart from each other and from the edge.

use crate::grid::rules::kind::{Kind, Numbers, Takes};
use crate::grid::rules::layout::Clue;
use crate::grid::rules::partial::Partial;
use crate::grid::rules::plan::Plan;
use crate::grid::shape::Shape;

pub const KIND: Kind = Kind {
    name: "windows",
    demand: "no digit repeats in a window",
    numbers: Numbers::None,
    takes: Takes::Nothing,
    is_obeyed,
    constrain,
    ..Kind::USUAL
};

/// The rows, or the columns, of each window of that `length`.
fn spans(length: usize, size: usize) -> Vec<Vec<usize>> {
    (1..size - length).step_by(length + 1).map(|start| (start..start + length).collect()).collect()
}

fn crossings(rows: &[Vec<usize>], columns: &[Vec<usize>], size: usize) -> Vec<Vec<usize>> {
    let cells = |rows: &[usize], columns: &[usize]| {
        rows.iter().flat_map(|row| columns.iter().map(move |column| row * size + column)).collect()
    };
    rows.iter().flat_map(|rows| columns.iter().map(move |columns| cells(rows, columns))).collect()
}

pub fn of(shape: Shape) -> Vec<Vec<usize>> {
    let size = shape.size();
    crossings(&spans(shape.box_height(), size), &spans(shape.box_width(), size), size)
}

fn is_obeyed(_: &Clue, grid: &Partial) -> bool {
    of(grid.layout.shape).iter().all(|cells| grid.are_distinct(cells))
}

fn constrain(_: &Clue, plan: &mut Plan) {
    let (shape, size) = (plan.layout.shape, plan.layout.size());
    plan.names.extend(of(shape).into_iter().zip(1..).map(|(cells, number)| (format!("window {number}"), cells)));
    if shape.box_height() != shape.box_width() {
        return plan.distinct.extend(of(shape));
    }
    // The lines between square windows make hidden ones with what the others leave.
    let mut spans = spans(shape.box_height(), size);
    spans.push((0..size).step_by(shape.box_height() + 1).collect());
    plan.distinct.extend(crossings(&spans, &spans, size));
}
