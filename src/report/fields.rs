//! What takes the fields of a result, and the fields that all results share.

use serde_json::{Value, json};

use crate::grid::{Grid, Rule, Shape, Status};

/// Takes the fields of one result, in their order. One that has no value is left out. By default all but nested
/// values go to [`Fields::text`].
pub trait Fields {
    /// A word or a sentence.
    fn text(&mut self, name: &'static str, text: &str);

    /// A count.
    fn number(&mut self, name: &'static str, value: u64) {
        self.decimal(name, &value.to_string());
    }

    /// A number that a JavaScript program would round, such as a seed.
    fn long_number(&mut self, name: &'static str, value: u64) {
        self.text(name, &value.to_string());
    }

    /// A number such as `4.2` or `6.6709e21`.
    fn decimal(&mut self, name: &'static str, value: &str) {
        self.text(name, value);
    }

    /// Yes or no.
    fn flag(&mut self, name: &'static str, value: bool) {
        self.text(name, if value { "true" } else { "false" });
    }

    /// A grid. The boxes, symbols and rules of the puzzle have fields of their own.
    fn grid(&mut self, name: &'static str, grid: &Grid) {
        self.text(name, &grid.to_string());
    }

    /// The puzzle's rules, each in its text form.
    fn rules(&mut self, name: &'static str, rules: &[String]) {
        self.text(name, &rules.join("; "));
    }

    /// A list or an object, which is made only if it is wanted.
    fn nested(&mut self, _name: &'static str, _value: impl FnOnce() -> Value) {}
}

/// A result that is only a status and perhaps a message, as for a record that is unreadable.
pub fn plain(fields: &mut impl Fields, puzzle: Option<&Grid>, status: Status, message: Option<&str>) {
    match puzzle {
        Some(puzzle) => {
            start(fields, puzzle, status);
            end(fields, puzzle, message);
        }
        None => {
            fields.text("status", status.word());
            message.into_iter().for_each(|message| fields.text("message", message));
        }
    }
}

#[inline]
pub(super) fn start(fields: &mut impl Fields, puzzle: &Grid, status: Status) {
    fields.grid("puzzle", puzzle);
    fields.text("status", status.word());
}

#[inline]
pub(super) fn end(fields: &mut impl Fields, puzzle: &Grid, message: Option<&str>) {
    if !puzzle.is_plain() && (puzzle.shape() != Shape::CLASSIC || !puzzle.symbols().are_usual()) {
        // A jigsaw of a prime size has no boxes.
        if puzzle.shape().box_height() > 1 {
            fields.text("box", &puzzle.shape().to_string());
        }
        fields.text("symbols", &puzzle.symbols().to_string());
    }
    message.into_iter().for_each(|message| fields.text("message", message));
    if puzzle.has_rules() {
        fields.rules("rules", &puzzle.rules().iter().map(Rule::to_string).collect::<Vec<String>>());
    }
}

pub(super) fn place(shape: Shape, cell: usize) -> Value {
    let (row, col) = shape.position(cell);
    json!({"row": row, "col": col})
}

pub(super) fn candidate(shape: Shape, cell: usize, digit: u8) -> Value {
    let mut candidate = place(shape, cell);
    candidate["digit"] = digit.into();
    candidate
}
