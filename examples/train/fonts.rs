//! The outlines of digits and letters in Debian's fonts.

use std::collections::HashMap;
use std::fs;
use std::path::Path as FilePath;

use anyhow::{Context, Result, ensure};
use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

use crate::dice::Dice;

/// Folders below `/usr/share`. The README beside this file names their packages.
const PRINTED: &str = "fonts/opentype/b612 fonts/opentype/cabin fonts/opentype/cantarell fonts/opentype/inter \
    fonts/opentype/league-spartan fonts/opentype/linux-libertine fonts/opentype/play fonts/opentype/roboto \
    fonts/opentype/urw-base35 fonts/truetype/adf fonts/truetype/andika fonts/truetype/charis fonts/truetype/clear-sans \
    fonts/truetype/comfortaa fonts/truetype/crosextra fonts/truetype/dejavu fonts/truetype/firacode \
    fonts/truetype/freefont fonts/truetype/hack fonts/truetype/jetbrains-mono fonts/truetype/karla fonts/truetype/lato \
    fonts/truetype/liberation fonts/truetype/manrope fonts/truetype/open-sans fonts/truetype/oxygen \
    fonts/truetype/cmu fonts/truetype/noto \
    fonts/truetype/paratype fonts/truetype/quicksand fonts/truetype/roboto fonts/truetype/vollkorn \
    texmf/fonts/opentype/public/tex-gyre";
const HANDWRITTEN: &str = "fonts/opentype/bwht fonts/opentype/comic-neue fonts/truetype/breip fonts/truetype/femkeklaver \
    fonts/truetype/fifthhorseman fonts/truetype/humor-sans fonts/truetype/kristi fonts/truetype/rufscript \
    fonts/truetype/sjfonts fonts/truetype/tomsontalks";

/// Files whose digits are pictures or stand in frames.
const NOT_TEXT: [&str; 5] = ["D050000L", "StandardSymbols", "LinBiolinum_K", "LinLibertine_I", "Math"];

/// Each outline is centred on 0, where an 8 is 1 high.
pub struct Font {
    outlines: HashMap<char, Path>,
    is_slanted: bool,
}

/// Families of fonts, so that one with many weights does not crowd out the others.
pub struct Fonts(Vec<Vec<Font>>);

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

impl Font {
    /// Nothing for a file that lacks a digit or a capital.
    fn read(bytes: &[u8]) -> Option<Self> {
        let face = Face::parse(bytes, 0).ok()?;
        let eight = face.glyph_bounding_box(face.glyph_index('8')?)?;
        let (scale, middle) = (1.0 / f32::from(eight.height()), f32::from(eight.y_min + eight.y_max) / 2.0);
        let outline = |symbol: char| {
            let mut outline = Outline(PathBuilder::new());
            let bounds = face.outline_glyph(face.glyph_index(symbol)?, &mut outline)?;
            let centred = Transform::from_translate(-f32::from(bounds.x_min + bounds.x_max) / 2.0, -middle);
            Some((symbol, outline.0.finish()?.transform(centred.post_scale(scale, -scale))?))
        };
        let outlines = ('0'..='9').chain('A'..='Z').map(outline).collect::<Option<_>>()?;
        Some(Self { outlines, is_slanted: face.is_italic() || face.is_oblique() })
    }

    pub fn outline(&self, symbol: char) -> &Path {
        &self.outlines[&symbol]
    }
}

impl Fonts {
    pub fn printed(share: &FilePath) -> Result<Self> {
        Self::load(share, PRINTED)
    }

    pub fn handwritten(share: &FilePath) -> Result<Self> {
        Self::load(share, HANDWRITTEN)
    }

    fn load(share: &FilePath, folders: &str) -> Result<Self> {
        let family = |folder: &str| {
            let mut fonts = Vec::new();
            add_fonts(&share.join(folder), &mut fonts).with_context(|| format!("the fonts in {folder}"))?;
            ensure!(!fonts.is_empty(), "{folder} has no font with digits");
            Ok(fonts)
        };
        Ok(Self(folders.split_whitespace().map(family).collect::<Result<_>>()?))
    }

    /// Slanted fonts are rare in puzzles, so one is seldom kept.
    pub fn pick(&self, dice: &mut Dice) -> &Font {
        loop {
            let family = dice.pick(&self.0);
            let font = dice.pick(family);
            if dice.chance(if font.is_slanted { 0.05 } else { 0.4 + family.len() as f32 / 50.0 }) {
                return font;
            }
        }
    }
}

fn add_fonts(folder: &FilePath, fonts: &mut Vec<Font>) -> Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    for path in paths.iter().filter(|path| !NOT_TEXT.iter().any(|name| path.to_string_lossy().contains(name))) {
        match path.is_dir() {
            true => add_fonts(path, fonts)?,
            false => fonts.extend(Font::read(&fs::read(path)?)),
        }
    }
    Ok(())
}
