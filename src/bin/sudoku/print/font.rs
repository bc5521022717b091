//! The regular and the bold face, and what the layout needs to know of them.

use ttf_parser::{Face, FaceParsingError, GlyphId, name_id};

use super::page::{Align, Type};

pub struct Font<'a> {
    pub data: &'a [u8],
    pub face: Face<'a>,
    /// Nearly all text is digits, so their glyphs and widths are looked up once.
    ascii: Vec<(GlyphId, f32)>,
    /// The height of a digit, in ems.
    pub digit_height: f32,
}

pub struct Fonts<'a> {
    pub regular: Font<'a>,
    /// A font from a file has none.
    pub bold: Option<Font<'a>>,
}

impl<'a> Font<'a> {
    fn new(data: &'a [u8]) -> Result<Self, FaceParsingError> {
        let mut font = Self { data, face: Face::parse(data, 0)?, ascii: Vec::new(), digit_height: 0.0 };
        font.ascii = ('\0'..='\x7f').map(|character| font.glyph(character)).collect();
        let height = font.face.glyph_bounding_box(font.glyph('1').0).map(|bounds| font.in_ems(bounds.y_max));
        font.digit_height = height.unwrap_or(0.7);
        Ok(font)
    }

    pub fn in_ems(&self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face.units_per_em())
    }

    /// With its width in ems. A character that the font lacks has the glyph 0.
    pub fn glyph(&self, character: char) -> (GlyphId, f32) {
        self.ascii.get(character as usize).copied().unwrap_or_else(|| {
            let glyph = self.face.glyph_index(character).unwrap_or_default();
            (glyph, self.advance(glyph))
        })
    }

    pub fn advance(&self, glyph: GlyphId) -> f32 {
        self.in_ems(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }

    /// One of the font's names, in letters, digits, spaces and dashes alone.
    fn name(&self, id: u16) -> String {
        let name = self.face.names().into_iter().filter(|name| name.name_id == id).find_map(|name| name.to_string());
        name.unwrap_or_else(|| "Font".to_owned())
            .replace(|each: char| !each.is_ascii_alphanumeric() && !" -".contains(each), "")
    }

    pub fn family(&self) -> String {
        self.name(name_id::FAMILY)
    }

    pub fn postscript_name(&self) -> String {
        self.name(name_id::POST_SCRIPT_NAME).replace(' ', "")
    }
}

impl<'a> Fonts<'a> {
    /// With no file, DejaVu Sans, which has Latin, Greek and Cyrillic.
    pub fn new(file: Option<&'a [u8]>) -> Result<Self, FaceParsingError> {
        let regular = Font::new(file.unwrap_or(dejavu::sans::regular()))?;
        Ok(Self { regular, bold: file.is_none().then(|| Font::new(dejavu::sans::bold())).transpose()? })
    }

    /// With its place among the faces.
    pub fn of(&self, style: Type) -> (usize, &Font<'a>) {
        self.bold.as_ref().filter(|_| style.is_bold).map_or((0, &self.regular), |bold| (1, bold))
    }

    pub fn width(&self, text: &str, style: Type) -> f32 {
        text.chars().map(|character| self.of(style).1.glyph(character).1).sum::<f32>() * style.size
    }

    /// Where a text starts that is aligned at `x`.
    pub fn start(&self, x: f32, text: &str, style: Type) -> f32 {
        match style.align {
            Align::Left => x,
            Align::Centre => x - self.width(text, style) / 2.0,
            Align::Right => x - self.width(text, style),
        }
    }

    pub fn first_missing(&self, text: &str, style: Type) -> Option<char> {
        text.chars().find(|&character| self.of(style).1.glyph(character).0.0 == 0)
    }

    /// Lines no wider than `room`. A word is broken only if it is wider than that.
    pub fn wrap(&self, text: &str, style: Type, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let fits = |line: &str, more: &str| self.width(line, style) + self.width(more, style) <= room;
        for word in text.split([' ', '\t', '\n']).filter(|word| !word.is_empty()) {
            match lines.last_mut().filter(|line| fits(line, &format!(" {word}"))) {
                Some(line) => line.extend([" ", word]),
                None if fits("", word) => lines.push(word.to_owned()),
                None => {
                    let mut line = String::new();
                    for character in word.chars() {
                        if !line.is_empty() && !fits(&line, character.encode_utf8(&mut [0; 4])) {
                            lines.push(std::mem::take(&mut line));
                        }
                        line.push(character);
                    }
                    lines.push(line);
                }
            }
        }
        lines
    }
}
