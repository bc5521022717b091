//! Pages as a vector PDF, with the glyphs that they use embedded.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use ttf_parser::{GlyphId, RawFace, Tag};

use super::design::{Design, PrintError};
use super::font::{Font, Fonts};
use super::page::{BLACK, Grey, Mark, Page, Pen, Point, Segment, Type};

/// The regular and the bold.
const FONT_NAMES: [Name<'_>; 2] = [Name(b"R"), Name(b"B")];

const IDENTITY: SystemInfo<'_> = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A font's measures are in thousandths of an em.
const EM: f32 = 1000.0;

/// The glyphs of a face that have been used, and by each one's new number, its character.
struct GlyphSubset {
    glyphs: GlyphRemapper,
    characters: BTreeMap<u16, char>,
    /// By character, those numbers for the digits and other ASCII, which are nearly all of the text; 0 until used.
    ascii: Vec<u16>,
}

impl GlyphSubset {
    fn new() -> Self {
        Self { glyphs: GlyphRemapper::new(), characters: BTreeMap::new(), ascii: vec![0; 128] }
    }

    fn code(&mut self, font: &Font, character: char) -> u16 {
        let mut elsewhere = 0;
        let code = self.ascii.get_mut(character as usize).unwrap_or(&mut elsewhere);
        if *code == 0 {
            *code = self.glyphs.remap(font.glyph(character).0.0);
            self.characters.entry(*code).or_insert(character);
        }
        *code
    }
}

pub fn write(design: &Design, pages: impl Iterator<Item = Result<Page, PrintError>>) -> Result<Vec<u8>, PrintError> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info, resources] = std::array::from_fn(|_| next.bump());
    pdf.catalog(catalog).pages(tree);
    let mut facts = pdf.document_info(info);
    facts.title(TextStr(&design.title)).producer(TextStr("sudoku"));
    if let Some(front) = &design.front {
        facts.author(TextStr(&front.author)).subject(TextStr(&front.subtitle));
    }
    facts.finish();
    let (mut subsets, mut page_ids) = ([GlyphSubset::new(), GlyphSubset::new()], Vec::new());
    for page in pages {
        let (page, id, contents) = (page?, next.bump(), next.bump());
        let bounds = Rect::new(0.0, 0.0, page.size.0, page.size.1);
        pdf.page(id).parent(tree).media_box(bounds).contents(contents).pair(Name(b"Resources"), resources);
        pdf.stream(contents, &Painter::paint(&page, &design.fonts, &mut subsets));
        page_ids.push(id);
    }
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    let faces =
        [Some(&design.fonts.regular), design.fonts.bold.as_ref()].into_iter().flatten().zip(&subsets).zip(FONT_NAMES);
    let used = faces.filter(|((_, subset), _)| !subset.characters.is_empty());
    let fonts = used.map(|((font, subset), name)| Ok((name, embed(&mut pdf, &mut next, font, subset)?)));
    let fonts = fonts.collect::<Result<Vec<(Name, Ref)>, PrintError>>()?;
    pdf.indirect(resources).dict().insert(Name(b"Font")).dict().pairs(fonts);
    Ok(pdf.finish())
}

fn embed(pdf: &mut Pdf, next: &mut Ref, font: &Font, subset: &GlyphSubset) -> Result<Ref, PrintError> {
    let [id, glyphs, descriptor, text, program] = std::array::from_fn(|_| next.bump());
    let data =
        subsetter::subset(font.data, 0, &subset.glyphs).map_err(|error| PrintError::Embedding(error.to_string()))?;
    let postscript = RawFace::parse(&data, 0).ok().and_then(|face| face.table(Tag::from_bytes(b"CFF ")));
    // Six capitals mark a subset, and tell it from others of its font.
    let sum =
        subset.characters.values().fold(0_u32, |sum, &character| sum.wrapping_mul(31).wrapping_add(character.into()));
    let tag: String = (0..6).map(|place| char::from(b'A' + (sum >> (4 * place) & 15) as u8)).collect();
    let name = format!("{tag}+{}", font.postscript_name());
    let (name, face) = (Name(name.as_bytes()), &font.face);
    pdf.type0_font(id)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(text);

    let mut own = pdf.cid_font(glyphs);
    own.subtype(if postscript.is_some() { CidFontType::Type0 } else { CidFontType::Type2 });
    own.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
    if postscript.is_none() {
        own.cid_to_gid_map_predefined(Name(b"Identity"));
    }
    own.widths().consecutive(0, subset.glyphs.remapped_gids().map(|glyph| font.advance(GlyphId(glyph)) * EM));
    own.finish();

    let (bounds, scaled) = (face.global_bounding_box(), |units: i16| font.in_ems(units) * EM);
    let mut own = pdf.font_descriptor(descriptor);
    own.name(name).flags(FontFlags::SYMBOLIC).italic_angle(face.italic_angle()).stem_v(80.0);
    own.bbox(Rect::new(scaled(bounds.x_min), scaled(bounds.y_min), scaled(bounds.x_max), scaled(bounds.y_max)));
    own.ascent(scaled(face.ascender())).descent(scaled(face.descender())).cap_height(font.digit_height * EM);
    match postscript {
        Some(_) => own.font_file3(program),
        None => own.font_file2(program),
    };
    own.finish();
    match postscript {
        Some(outlines) => pdf.stream(program, outlines).pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
        None => pdf.stream(program, &data).pair(Name(b"Length1"), data.len() as i32),
    };

    let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    subset.characters.iter().for_each(|(&glyph, &character)| characters.pair(glyph, character));
    pdf.cmap(text, &characters.finish());
    Ok(id)
}

/// Writes a page's operators, and repeats none that still holds.
struct Painter<'a> {
    content: Content,
    height: f32,
    fonts: &'a Fonts<'a>,
    subsets: &'a mut [GlyphSubset; 2],
    fill: Grey,
    pen: Option<Pen>,
    /// Within a run of text: where its last line started, and its face and size.
    run: Option<(Point, (usize, f32))>,
    /// Room for the glyphs of a text.
    codes: Vec<u8>,
}

/// A page is drawn in whole hundredths of a point, which are shorter than decimals and quicker to write.
const UNITS_PER_POINT: f32 = 100.0;

fn units(length: f32) -> f32 {
    (length * UNITS_PER_POINT + 0.5) as i32 as f32
}

impl<'a> Painter<'a> {
    fn paint(page: &Page, fonts: &'a Fonts, subsets: &'a mut [GlyphSubset; 2]) -> Vec<u8> {
        let (content, codes) = (Content::new(), Vec::new());
        let mut painter =
            Self { content, height: page.size.1, fonts, subsets, fill: BLACK, pen: None, run: None, codes };
        // Restored at the end, for a printer's software that adds to the page.
        painter.content.save_state().transform([1.0 / UNITS_PER_POINT, 0.0, 0.0, 1.0 / UNITS_PER_POINT, 0.0, 0.0]);
        for mark in &page.marks {
            match mark {
                Mark::Figure { path, fill, pen } => painter.figure(path, *fill, *pen),
                Mark::Text { at, style, text } => painter.text(*at, *style, text),
            }
        }
        painter.end_run();
        painter.content.restore_state();
        painter.content.finish().into_vec()
    }

    fn point(&self, (x, y): Point) -> Point {
        (units(x), units(self.height - y))
    }

    fn end_run(&mut self) {
        if self.run.take().is_some() {
            self.content.end_text();
        }
    }

    fn fill_with(&mut self, grey: Grey) {
        if std::mem::replace(&mut self.fill, grey) != grey {
            self.content.set_fill_gray(grey);
        }
    }

    fn take_up(&mut self, pen: Pen) {
        // Rounded up, so that no line falls under a printer's least.
        self.content.set_line_width((pen.width * UNITS_PER_POINT).ceil());
        if self.pen.replace(pen).is_none_or(|old| Pen { width: pen.width, ..old } != pen) {
            let (cap, join) = match pen.is_round {
                true => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
                false => (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin),
            };
            self.content.set_stroke_gray(pen.grey).set_line_cap(cap).set_line_join(join);
            self.content.set_dash_pattern(pen.dashes.into_iter().flatten().map(units), 0.0);
        }
    }

    fn figure(&mut self, path: &[Segment], fill: Option<Grey>, pen: Option<Pen>) {
        self.end_run();
        fill.into_iter().for_each(|grey| self.fill_with(grey));
        pen.into_iter().for_each(|pen| self.take_up(pen));
        for &segment in path {
            match segment {
                Segment::Move(to) => {
                    let (x, y) = self.point(to);
                    self.content.move_to(x, y)
                }
                Segment::Line(to) => {
                    let (x, y) = self.point(to);
                    self.content.line_to(x, y)
                }
                Segment::Curve(points) => {
                    let [a, b, end] = points.map(|point| self.point(point));
                    self.content.cubic_to(a.0, a.1, b.0, b.1, end.0, end.1)
                }
                Segment::Close => self.content.close_path(),
            };
        }
        match (fill, pen) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, _) => self.content.stroke(),
        };
    }

    fn text(&mut self, (x, y): Point, style: Type, text: &str) {
        let ((face, font), start) = (self.fonts.of(style), self.point((self.fonts.start(x, text, style), y)));
        let (last, old) = self.run.replace((start, (face, style.size))).unzip();
        if last.is_none() {
            self.content.begin_text();
        }
        if old != Some((face, style.size)) {
            self.content.set_font(FONT_NAMES[face], units(style.size));
        }
        self.fill_with(style.grey);
        let (subset, last) = (&mut self.subsets[face], last.unwrap_or_default());
        self.codes.clear();
        for character in text.chars() {
            let code = subset.code(font, character);
            self.codes.extend(code.to_be_bytes());
        }
        self.content.next_line(start.0 - last.0, start.1 - last.1).show(Str(&self.codes));
    }
}
