//! Cells from public photos, cut out just as the product would.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::ImageReader;

use crate::canvas;
use crate::dice::Dice;
use crate::sample::{Answers, Sample};
use crate::vision::find::find;
use crate::vision::glance::{BLANK, DECORATED, HANDWRITTEN, LOOSE_MARKS, MARKS, SYMBOLS, TURNED, TURNS};
use crate::vision::patch::{self, Lighting, Tones};
use crate::vision::pixels::Picture;
use crate::vision::point::{Point, Quad};

pub struct Photo {
    picture: Picture,
    cells: Vec<Quad>,
    lighting: Lighting,
    digits: Vec<usize>,
    /// The digits that are printed, where that is known.
    printed: Option<Vec<usize>>,
}

/// The photos to learn from, and those to measure by.
pub fn load(wicht: &Path, rozet: &Path) -> Result<[Vec<Photo>; 2]> {
    let (mut learnt, mut measured) = (Vec::new(), Vec::new());
    let list = fs::read_to_string(wicht.join("datasets/v2_train.desc")).context("Wicht's list of training photos")?;
    for (index, name) in list.lines().filter_map(|line| line.strip_prefix("images/")).enumerate() {
        let printed = digits(&wicht.join("images").join(name))?;
        for path in ["images", "mixed"].map(|folder| wicht.join(folder).join(name)).iter().filter(|path| path.exists())
        {
            let photo = Photo::open(path, Some(printed.clone()))?;
            if index % 8 == 7 { &mut measured } else { &mut learnt }.extend(photo);
        }
    }
    // Every fourth of the handwritten ones is kept for the figures in the manual.
    let path = |folder: &str, number: usize| rozet.join(format!("resources/images/{folder}/sudoku_{number:04}.jpg"));
    let handwritten = (1..=400).filter(|number| number % 4 != 0).map(|number| path("handwritten", number));
    let paths: Vec<PathBuf> = handwritten.chain((1..=100).map(|number| path("generated", number))).collect();
    for (index, path) in paths.iter().enumerate() {
        if index % 16 == 15 { &mut measured } else { &mut learnt }.extend(Photo::open(path, None)?);
    }
    Ok([learnt, measured])
}

/// The last 81 words of the file beside a photo.
fn digits(photo: &Path) -> Result<Vec<usize>> {
    let text = fs::read_to_string(photo.with_extension("dat")).with_context(|| photo.display().to_string())?;
    let words: Vec<&str> = text.split_whitespace().collect();
    Ok(words[words.len().saturating_sub(81)..].iter().map(|word| word.parse()).collect::<Result<_, _>>()?)
}

impl Photo {
    /// Nothing if its grid is not found, or has its ink in other cells than its digits.
    fn open(path: &Path, printed: Option<Vec<usize>>) -> Result<Option<Self>> {
        let image = ImageReader::open(path)?.with_guessed_format()?.decode()?.into_rgb8();
        let picture = Picture::new(image.width() as usize, image.into_raw()).context("an empty picture")?;
        let frames = find(&picture).frames.into_iter().filter(|frame| frame.size() == 9);
        let Some(frame) = frames.max_by_key(|frame| frame.lattice.outline().area() as u32) else { return Ok(None) };
        let (cells, digits) = (frame.lattice.cells(), digits(path)?);
        let tones: Vec<Tones> = cells.iter().map(|cell| Tones::of(&patch::cut(&picture, cell))).collect();
        let lighting = Lighting::of(&tones);
        let is_wrong = |&(&tones, &digit): &(&Tones, &usize)| (lighting.strength(tones) > 0.25) != (digit != BLANK);
        if tones.iter().zip(&digits).filter(is_wrong).count() > 12 {
            eprintln!("left out: {}", path.display());
            return Ok(None);
        }
        Ok(Some(Self { picture, cells, lighting, digits, printed }))
    }

    /// A cell that is cut a little askew, and may be turned.
    pub fn sample(&self, dice: &mut Dice) -> Sample {
        let mut cell = dice.below(81);
        if self.digits[cell] == BLANK {
            cell = dice.below(81);
        }
        let (size, turns) = (self.cells[cell].size(), if dice.chance(TURNED) { 1 + dice.below(3) } else { 0 });
        let shift = Point::new(dice.about(0.06), dice.about(0.06));
        let mut corners =
            self.cells[cell].0.map(|corner| corner + (shift + Point::new(dice.about(0.1), dice.about(0.1))) * size);
        corners.rotate_right(turns);
        let lighting = Lighting { contrast: self.lighting.contrast * dice.within(0.8..1.3), ..self.lighting };
        let mut patch = lighting.normalized(&patch::cut(&self.picture, &Quad(corners)));
        let (level, grain) = (dice.within(0.0..0.3).powi(2), dice.within(1.0..4.0));
        patch.iter_mut().zip(canvas::noise(dice, grain)).for_each(|(value, noise)| *value += level * noise);
        Sample { patch, answers: self.answers(cell, turns) }
    }

    /// Each cell as it is.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        let patch = |cell: usize| self.lighting.normalized(&patch::cut(&self.picture, &self.cells[cell]));
        (0..81).map(move |cell| Sample { patch: patch(cell), answers: self.answers(cell, 0) })
    }

    fn answers(&self, cell: usize, turns: usize) -> Answers {
        let (mut answers, digit) = (Answers::UNKNOWN, self.digits[cell]);
        MARKS.chain([LOOSE_MARKS, DECORATED]).for_each(|output| answers.say(output, false));
        if turns == 0 || digit == BLANK {
            answers.choose(SYMBOLS, digit);
        }
        if digit != BLANK {
            answers.choose(TURNS, turns);
            self.printed.iter().for_each(|printed| answers.say(HANDWRITTEN, printed[cell] == BLANK));
        }
        answers
    }
}
