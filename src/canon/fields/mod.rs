//! The fields of a record that have a value for each cell, which must follow its puzzle when that changes.
//!
//! Such values are a *layer*: a solution, a mask, a copy of the puzzle in a prompt. `find` tells where a layer's values
//! stand in the text, and `layer` what they mean.

mod find;
mod layer;
mod places;
#[cfg(test)]
mod tests;
mod written;

use std::borrow::Cow;

use self::find::Found;
use self::layer::{CellLayer, ValueSlot};
pub use self::written::AsWritten;
use super::transform::Transform;
use crate::grid::Grid;
use crate::read::{Field, Record};

/// A field that cannot follow its puzzle, mostly with its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unmovable {
    /// It has a value for each cell, but they are neither the puzzle's digits nor a mask.
    #[error("`{0}` has a value for each cell, but in no form that can move with the puzzle")]
    Unknown(String),
    /// It names cells by their places, as `r3c4` or a list of rows and columns does.
    #[error("`{0}` names cells, which would be others after the puzzle has moved")]
    NamesCells(String),
    /// It would be another for a puzzle with fewer givens, as pencil marks would.
    #[error("`{0}` is about the cells, and may not hold once givens are dropped")]
    Outdated(String),
    /// Its puzzle is written in a form that cannot be changed in place, such as a link, or has rules that would change.
    #[error("this record's puzzle cannot be changed where it stands")]
    Puzzle,
}

/// A record's fields, ready to follow its puzzle through a shuffle or the loss of givens.
///
/// ```
/// use ninefold::canon::{CellFields, Transform};
/// use ninefold::read::{Options, Reader};
///
/// let file = "puzzle,mask\n4..2.1....41.4..,1001010000110100\n";
/// let record = Reader::new(file.as_bytes(), Options::default()).next().unwrap()?;
/// let puzzle = record.puzzle().unwrap();
/// let moved = CellFields::of(&record, |_| true)?.moved(puzzle, &Transform::random(puzzle, 7, 2, 1))?;
///
/// assert_eq!(moved.puzzle().unwrap().to_string(), "3.2..1....13.3..");
/// assert_eq!(moved.field("mask").unwrap().text(), "1010010000110100");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct CellFields<'a> {
    record: Cow<'a, Record>,
    /// By field. A grid whose values have no text of their own, as with empty fields for blanks, has become a line.
    texts: Vec<Cow<'a, str>>,
    layers: Vec<CellLayer>,
    /// Fields that are a grid of pencil marks, which is written anew as a line.
    marks: Vec<(usize, Grid)>,
    /// The first field that names cells.
    with_places: Option<usize>,
}

impl<'a> CellFields<'a> {
    /// Looks through the fields for which `is_kept` holds. The others stay as they are.
    pub fn of(record: &'a Record, is_kept: impl Fn(&Field<'_>) -> bool) -> Result<Self, Unmovable> {
        let texts = record.fields().map(|field| field.text().into()).collect();
        let mut own =
            Self { record: Cow::Borrowed(record), texts, layers: Vec::new(), marks: Vec::new(), with_places: None };
        let Some(puzzle) = record.puzzle() else { return Ok(own) };
        let mut in_columns = Vec::new();
        for slots in find::in_columns(record, puzzle) {
            let first = slots[0].field;
            in_columns.extend(slots.iter().map(|slot| slot.field));
            if record.fields().enumerate().any(|(index, field)| in_columns.contains(&index) && is_kept(&field)) {
                let layer = CellLayer::read(slots, &own.texts, puzzle, false);
                own.layers.push(layer.ok_or_else(|| Unmovable::Unknown(own.name(first)))?);
            }
        }
        for (index, field) in record.fields().enumerate() {
            if in_columns.contains(&index) || !is_kept(&field) {
                continue;
            }
            match find::in_field(index, &field, &mut own.texts, puzzle) {
                Found::Layers(layers) if layers.is_empty() && places::is_of_blanks_or_givens(field.text(), puzzle) => {
                    own.with_places.get_or_insert(index);
                }
                Found::Layers(layers) => own.layers.extend(layers),
                Found::Marks(marks) => own.marks.push((index, marks)),
                Found::Unknown => return Err(Unmovable::Unknown(own.name(index))),
            }
            own.with_places = own.with_places.or(places::names_cells(&own.texts[index], puzzle).then_some(index));
        }
        Ok(own)
    }

    fn into_owned(self) -> CellFields<'static> {
        let Self { record, texts, layers, marks, with_places } = self;
        let texts = texts.into_iter().map(|text| text.into_owned().into()).collect();
        CellFields { record: Cow::Owned(record.into_owned()), texts, layers, marks, with_places }
    }

    fn name(&self, field: usize) -> String {
        self.record.fields().nth(field).map_or("", |field| field.name()).to_owned()
    }

    /// The record of `puzzle` after the transform, with the fields to match. `puzzle` is the record's own, or that with
    /// fewer givens.
    ///
    /// # Panics
    ///
    /// If the transform does not [apply](Transform::apply) to the puzzle.
    pub fn moved(&self, puzzle: &Grid, transform: &Transform) -> Result<Record, Unmovable> {
        self.moved_to(puzzle, transform, transform.apply(puzzle).expect("the transform is for this puzzle"))
    }

    /// Moves the fields to a result that is at hand. It may be in other symbols, as a [canonical form](super::Canonical) is.
    pub fn moved_to(&self, puzzle: &Grid, transform: &Transform, result: Grid) -> Result<Record, Unmovable> {
        let before = self.record.puzzle().unwrap_or(puzzle);
        let dropped: Vec<usize> = before.differences(puzzle).map(|(cell, _)| cell).collect();
        if let Some(field) = self.with_places.filter(|_| *transform != Transform::identity(puzzle.shape())) {
            return Err(Unmovable::NamesCells(self.name(field)));
        } else if let Some(field) = self.with_places.filter(|_| !dropped.is_empty()) {
            return Err(Unmovable::Outdated(self.name(field)));
        }
        let mut edits: Vec<(&ValueSlot, Cow<'_, str>)> = Vec::new();
        for layer in &self.layers {
            let values = layer.without_givens(before, &dropped);
            let values = values.ok_or_else(|| Unmovable::Outdated(self.name(layer.slots[0].field)))?;
            let moved = transform.sources().map(|cell| layer.spell(values[cell], transform, &result, &self.texts));
            edits.extend(layer.slots.iter().zip(moved));
        }
        edits.sort_by_key(|(slot, _)| (slot.field, slot.span.start));
        let mut texts = self.texts.iter().map(|text| Cow::Borrowed(&**text)).collect::<Vec<_>>();
        for edits in edits.chunk_by(|(one, _), (other, _)| one.field == other.field) {
            texts[edits[0].0.field] = edited(&self.texts[edits[0].0.field], edits).into();
        }
        for (field, marks) in &self.marks {
            let moved = transform.apply(marks).filter(|_| dropped.is_empty());
            texts[*field] = moved.ok_or_else(|| Unmovable::Outdated(self.name(*field)))?.to_string().into();
        }
        Ok(self.record.with_puzzle(result, &texts))
    }
}

/// The edits are in order.
fn edited(text: &str, edits: &[(&ValueSlot, Cow<'_, str>)]) -> String {
    let (mut edited, mut passed) = (String::with_capacity(text.len()), 0);
    for (ValueSlot { span, .. }, value) in edits {
        edited.push_str(&text[std::mem::replace(&mut passed, span.end)..span.start]);
        edited.push_str(value);
    }
    edited + &text[passed..]
}
