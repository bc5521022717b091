//! One page as a PNG picture.

use png::{ColorType, Encoder, EncodingError, Filter, PixelDimensions, Unit};
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};
use ttf_parser::OutlineBuilder;

use super::design::{INCH, PrintError};
use super::font::Fonts;
use super::page::{Grey, Mark, Page, Pen, Segment};

/// This bounds the memory, since each pixel takes five bytes.
const MOST_MEGAPIXELS: u8 = 100;

const METRES_IN_AN_INCH: f32 = 0.0254;

pub fn write(fonts: &Fonts, page: &Page, dpi: f32) -> Result<Vec<u8>, PrintError> {
    let (scale, too_large) = (dpi / INCH, PrintError::Pixels(MOST_MEGAPIXELS));
    let [width, height] = [page.size.0, page.size.1].map(|length| (length * scale).round());
    let fits = width * height <= f32::from(MOST_MEGAPIXELS) * 1e6;
    let mut picture = fits.then(|| Pixmap::new(width as u32, height as u32)).flatten().ok_or(too_large.clone())?;
    picture.fill(Color::WHITE);
    let to_pixels = Transform::from_scale(scale, scale);
    for mark in &page.marks {
        match mark {
            Mark::Figure { path, fill, pen } => {
                let Some(path) = figure(path) else { continue };
                fill.iter()
                    .for_each(|&grey| picture.fill_path(&path, &paint(grey), FillRule::Winding, to_pixels, None));
                pen.iter().for_each(|&pen| picture.stroke_path(&path, &paint(pen.grey), &stroke(pen), to_pixels, None));
            }
            &Mark::Text { at: (x, y), style, ref text } => {
                let (font, mut x) = (fonts.of(style).1, fonts.start(x, text, style));
                let unit = font.in_ems(1_u8) * style.size;
                for (glyph, width) in text.chars().map(|character| font.glyph(character)) {
                    let (mut outline, place) =
                        (Outline(PathBuilder::new()), to_pixels.pre_translate(x, y).pre_scale(unit, -unit));
                    if let Some(path) = font.face.outline_glyph(glyph, &mut outline).and_then(|_| outline.0.finish()) {
                        picture.fill_path(&path, &paint(style.grey), FillRule::Winding, place, None);
                    }
                    x += width * style.size;
                }
            }
        }
    }
    encode_in_grey(&picture, dpi).map_err(|_| too_large)
}

fn encode_in_grey(picture: &Pixmap, dpi: f32) -> Result<Vec<u8>, EncodingError> {
    let (mut bytes, greys) = (Vec::new(), picture.pixels().iter().map(|pixel| pixel.red()).collect::<Vec<u8>>());
    let mut encoder = Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(ColorType::Grayscale);
    let to_the_metre = (dpi / METRES_IN_AN_INCH).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: to_the_metre, yppu: to_the_metre, unit: Unit::Meter }));
    // Line art packs better as it is.
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&greys)?;
    writer.finish()?;
    Ok(bytes)
}

fn paint(grey: Grey) -> Paint<'static> {
    let (level, mut paint) = ((grey * 255.0).round() as u8, Paint::default());
    paint.set_color_rgba8(level, level, level, u8::MAX);
    paint
}

fn stroke(pen: Pen) -> Stroke {
    let (line_cap, line_join) =
        if pen.is_round { (LineCap::Round, LineJoin::Round) } else { (LineCap::Square, LineJoin::Miter) };
    let dash = pen.dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0));
    Stroke { width: pen.width, line_cap, line_join, dash, ..Stroke::default() }
}

fn figure(segments: &[Segment]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &segment in segments {
        match segment {
            Segment::Move((x, y)) => path.move_to(x, y),
            Segment::Line((x, y)) => path.line_to(x, y),
            Segment::Curve([a, b, end]) => path.cubic_to(a.0, a.1, b.0, b.1, end.0, end.1),
            Segment::Close => path.close(),
        }
    }
    path.finish()
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
