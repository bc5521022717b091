//! Puzzles as pages: `layout` places lines and text, and `pdf` and `svg` write them out.

mod design;
mod font;
mod layout;
mod pdf;
mod svg;
#[cfg(test)]
mod tests;

use design::PrintError;
pub use design::{Design, Entry, FileKind, Paper};

pub fn render(design: &Design, entries: &[Entry]) -> Result<Vec<u8>, PrintError> {
    design.check()?;
    let mut pages = layout::pages(design, entries);
    match design.kind {
        FileKind::Pdf => Ok(pdf::write(design, pages)),
        FileKind::Svg => match (pages.next(), pages.count()) {
            (page, 0) => Ok(svg::write(design, &page.unwrap_or_default()).into_bytes()),
            (_, more) => Err(PrintError::Pages(more + 1)),
        },
    }
}
