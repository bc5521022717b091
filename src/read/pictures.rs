//! The records of a picture's pages.

use super::error::ReadError;
use super::options::Options;
use super::record::{Doubt, Record};
use crate::picture::{self, KnownLayout, Reading, ReadingFlaw};
use crate::write::Style;

pub use crate::picture::Page;

/// A message names no more cells than this. Its drawing marks them all.
const CELLS_NAMED: usize = 8;

pub fn pages(bytes: Vec<u8>) -> Result<Vec<Page>, ReadError> {
    picture::pages(bytes).map_err(|error| ReadError::whole(error.to_string()).in_picture("", ""))
}

/// An error is about the whole file.
pub fn records(page: &Page, options: &Options) -> Result<Vec<Record>, ReadError> {
    let readings = match page.read(KnownLayout { shape: options.shape, symbols: options.symbols }) {
        Ok(readings) => readings,
        Err(error) if page.fails_whole(&error) => return Err(ReadError::whole(error.to_string()).in_picture("", "")),
        Err(error) => {
            let mut record = Record::pictured(page.number.unwrap_or(1), place(page, None), None);
            record.refuse(error.to_string());
            return Ok(vec![record]);
        }
    };
    let is_alone = readings.len() == 1;
    let numbered = (1..).zip(readings);
    Ok(numbered.map(|(number, reading)| record(page, (!is_alone).then_some(number), reading)).collect())
}

/// `page 3, grid 2`, without a part that there is only one of.
fn place(page: &Page, grid: Option<usize>) -> String {
    let parts = [page.number.map(|number| format!("page {number}")), grid.map(|number| format!("grid {number}"))];
    parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
}

fn record(page: &Page, number: Option<usize>, reading: Reading) -> Record {
    let Reading { givens, progress, flaw, suspicion } = reading;
    let (shape, seen) = (givens.shape(), progress.with_values(progress.values()));
    let mut record = Record::pictured(page.number.unwrap_or(1), place(page, number), Some(givens));
    record.set_progress(progress.values());
    record.extras().players_marks = progress.has_marks().then(|| Box::new(progress));
    record.add_doubt(suspicion.map(Doubt::UnlessRuled));
    match flaw {
        None => {}
        Some(ReadingFlaw::Variant(sign)) => record.refuse(format!(
            "the picture holds a variant, with {sign}, whose rules are not read; give its link, or type it with its rules"
        )),
        Some(ReadingFlaw::Boxless) => record.refuse(format!("no thick lines show the boxes; name them, as with `box={shape}`")),
        Some(ReadingFlaw::Doubtful(cells)) => {
            let names: Vec<String> = cells.iter().map(|&cell| shape.cell_name(cell)).collect();
            let named = if names.len() > CELLS_NAMED { format!("{} cells", names.len()) } else { names.join(", ") };
            let mut drawing = Vec::new();
            seen.write_bracketed(&mut drawing, &cells, Style::default());
            let cause = format!("{named} cannot be read for sure; mend what is in brackets, and give this grid as text");
            record.refuse_with_drawing(cause, &String::from_utf8_lossy(&drawing));
        }
    }
    record
}
