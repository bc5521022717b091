//! A record as its file had it, with only its grids changed.

use std::borrow::Cow;
use std::ops::Range;

use super::{CellFields, Unmovable};
use crate::canon::transform::Transform;
use crate::grid::Grid;
use crate::read::{Excerpt, Record};

/// A row of CSV, a line of JSON or a plain line, ready to follow its puzzle as [`CellFields`] are. Its columns, separators,
/// quotes and blanks stay as they are.
#[derive(Debug)]
pub struct AsWritten<'a> {
    text: &'a [u8],
    fields: CellFields<'static>,
    /// By field, where it stands in the text and how it is quoted there.
    places: Vec<(Range<usize>, Quoting)>,
}

#[derive(Clone, Copy, Debug)]
enum Quoting {
    /// Plain text.
    None,
    Csv {
        is_quoted: bool,
    },
    Json {
        is_string: bool,
    },
}

impl Quoting {
    fn undone(self, written: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Csv { is_quoted: true } if written.contains(&b'"') => {
                String::from_utf8_lossy(written).replace("\"\"", "\"").into_bytes().into()
            }
            Self::Json { is_string: true } => {
                serde_json::from_slice(written).map_or(written.into(), |text: String| text.into_bytes().into())
            }
            _ => written.into(),
        }
    }

    fn applied(self, text: &str) -> Cow<'_, str> {
        let is_json = || serde_json::from_str::<&serde_json::value::RawValue>(text).is_ok();
        match self {
            Self::Csv { is_quoted: true } => text.replace('"', "\"\"").into(),
            // A number may now start with 0.
            Self::Json { is_string } if is_string || !is_json() => serde_json::Value::from(text).to_string().into(),
            _ => text.into(),
        }
    }
}

impl<'a> AsWritten<'a> {
    /// `excerpt` is the record's own.
    pub fn of(record: &Record, excerpt: &Excerpt<'a>) -> Result<Self, Unmovable> {
        let (text, mut names, mut places) = (excerpt.text, Vec::new(), Vec::new());
        if excerpt.heading.is_none() && !excerpt.is_json {
            names.push("label".into());
            places.push((excerpt.body.clone(), Quoting::None));
        } else {
            for value in excerpt.values() {
                let is_quoted = value.is_quoted;
                names.push(value.name);
                places.push((
                    value.span,
                    if excerpt.is_json { Quoting::Json { is_string: is_quoted } } else { Quoting::Csv { is_quoted } },
                ));
            }
        }
        let texts: Vec<Cow<'_, [u8]>> =
            places.iter().map(|(span, quoting)| quoting.undone(&text[span.clone()])).collect();
        let plain = record.with_fields(names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)));
        let fields = CellFields::of(&plain, |_| true)?.into_owned();
        let has_copy = |puzzle: &Grid| match puzzle.has_marks() {
            true => fields.marks.iter().any(|(_, marks)| marks == puzzle),
            false => fields.layers.iter().any(|layer| layer.is_copy_of(puzzle)),
        };
        let is_movable = record.puzzle().is_some_and(has_copy) && record.entries().is_none();
        is_movable.then_some(Self { text, fields, places }).ok_or(Unmovable::Puzzle)
    }

    /// Appends the text once `puzzle` has become `result` by the transform. `puzzle` is the record's own, or that with fewer
    /// givens.
    pub fn write_moved(
        &self,
        out: &mut Vec<u8>,
        puzzle: &Grid,
        transform: &Transform,
        result: &Grid,
    ) -> Result<(), Unmovable> {
        if (result.shape(), result.symbols(), result.rules()) != (puzzle.shape(), puzzle.symbols(), puzzle.rules()) {
            return Err(Unmovable::Puzzle);
        }
        let (moved, start, mut passed) = (self.fields.moved_to(puzzle, transform, result.clone())?, out.len(), 0);
        for ((old, new), (span, quoting)) in self.fields.record.fields().zip(moved.fields()).zip(&self.places) {
            if old.text() == new.text() {
                continue;
            } else if old.is_garbled() {
                out.truncate(start);
                return Err(Unmovable::Unknown(old.name().to_owned()));
            }
            out.extend_from_slice(&self.text[std::mem::replace(&mut passed, span.end)..span.start]);
            out.extend_from_slice(quoting.applied(new.text()).as_bytes());
        }
        out.extend_from_slice(&self.text[passed..]);
        Ok(())
    }
}
