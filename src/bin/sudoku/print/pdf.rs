//! Pages as a vector PDF.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::design::Design;
use super::font;
use super::layout::Mark;

/// The regular and the bold.
const FONTS: [(Name<'_>, Name<'_>); 2] = [(Name(b"R"), Name(b"Helvetica")), (Name(b"B"), Name(b"Helvetica-Bold"))];

pub fn write(design: &Design, pages: impl Iterator<Item = Vec<Mark>>) -> Vec<u8> {
    let (width, height) = design.paper.size();
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info, regular, bold] = std::array::from_fn(|_| next.bump());
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(&design.title)).producer(TextStr("sudoku"));
    for (id, (_, face)) in [regular, bold].into_iter().zip(FONTS) {
        pdf.type1_font(id).base_font(face).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut page_ids = Vec::new();
    for marks in pages {
        let (id, contents) = (next.bump(), next.bump());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.resources().fonts().pair(FONTS[0].0, regular).pair(FONTS[1].0, bold);
        page.finish();
        pdf.stream(contents, &draw(&marks, height));
        page_ids.push(id);
    }
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.finish()
}

fn draw(marks: &[Mark], height: f32) -> Vec<u8> {
    let short = |length: f32| (length * 100.0).round() / 100.0;
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    for mark in marks {
        match mark {
            Mark::Line { from, to, width } => {
                content.set_line_width(short(*width));
                content
                    .move_to(short(from.0), short(height - from.1))
                    .line_to(short(to.0), short(height - to.1))
                    .stroke();
            }
            Mark::Text { at, size, bold, text } => {
                let bytes: Vec<u8> = text.chars().filter_map(font::encode).collect();
                content.begin_text().set_font(FONTS[usize::from(*bold)].0, short(*size));
                content.next_line(short(at.0), short(height - at.1)).show(Str(&bytes)).end_text();
            }
        }
    }
    content.finish().to_vec()
}
