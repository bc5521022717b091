//! All that can be seen of a grid's cells, the right way up.

use std::sync::LazyLock;

use super::cover::Cover;
use super::vision::frame::GridFrame;
use super::vision::glance::{BLANK, Glance, TURNED, UNKNOWN};
use super::vision::network::NeuralNetwork;
use super::vision::patch::{self, Lighting, Patch, Tones};
use super::vision::pixels::{Picture, brightness};
use super::vision::point::Quad;
use super::vision::quantile;

/// `examples/train` makes the weights.
static NETWORK: LazyLock<NeuralNetwork> = LazyLock::new(|| NeuralNetwork::from_bytes(include_bytes!("weights.bin")));

/// The cells with the most ink are asked which way is up.
const ASKED: usize = 16;

/// A digit's ink is sampled at so many places each way, within this share of its cell.
const INK_SAMPLES: usize = 48;
const INK_AREA: f32 = 0.72;

/// By so much of a [`Sighting::muddle`].
const FLAT_IS_LIKELIER: f32 = 0.02;

pub struct Sighting {
    pub frame: GridFrame,
    /// The cells, in reading order.
    pub cells: Vec<SeenCell>,
}

pub struct SeenCell {
    pub glance: Glance,
    pub ink: Ink,
    /// The brightness of its paper.
    pub shade: f32,
    /// Only for one that looks empty.
    pub cover: Cover,
}

/// What a digit is written with. Colours are red, green and blue, out of 255.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    pub colour: [f32; 3],
    pub paper: [f32; 3],
    /// The width of its strokes, as a share of the cell.
    pub weight: f32,
}

impl Sighting {
    /// Nothing for lines that may be no grid, and have no digits between them.
    pub fn of(picture: &Picture, frame: GridFrame) -> Option<Self> {
        let first = Self::within(picture, frame)?;
        let Some(lattice) = first.frame.lattice.flattened() else { return Some(first) };
        // The page may really be curved, so the cells decide.
        let flat = Self::within(picture, GridFrame { lattice, ..first.frame });
        Some(flat.filter(|flat| flat.muddle() < first.muddle() + FLAT_IS_LIKELIER).unwrap_or(first))
    }

    /// How unlike the clear cells of a classic puzzle these are.
    fn muddle(&self) -> f32 {
        let muddle = |Glance { symbols, decorated, .. }: &Glance| {
            1.0 - quantile(symbols[..UNKNOWN].iter().copied(), 1.0) + decorated / 4.0
        };
        self.cells.iter().map(|cell| muddle(&cell.glance)).sum()
    }

    fn within(picture: &Picture, mut frame: GridFrame) -> Option<Self> {
        let (mut patches, mut tones) = cut(picture, &frame);
        let lighting = Lighting::of(&tones);
        let mut inkiest: Vec<usize> = (0..patches.len()).collect();
        inkiest.sort_by(|&one, &other| lighting.strength(tones[other]).total_cmp(&lighting.strength(tones[one])));
        let asked: Vec<Patch> = inkiest.iter().take(ASKED).map(|&cell| lighting.normalized(&patches[cell])).collect();
        let mut votes = Glance::of_each(&NETWORK, &asked);
        votes.retain(|glance| glance.symbols[BLANK] < 0.5);
        if votes.len() < 3 && !frame.is_sure {
            return None;
        }
        // No one cell can outvote many, and the network's own leaning to upright is taken out.
        let prior = |turns: usize| if turns == 0 { 1.0 - TURNED } else { TURNED / 3.0 };
        let support = |turns: usize| votes.iter().map(|own| (own.turns[turns] / prior(turns) + 0.05).ln()).sum::<f32>();
        let turns = (0..4).rev().max_by(|&one, &other| support(one).total_cmp(&support(other))).unwrap_or(0);
        if turns > 0 {
            frame = (0..turns).fold(frame, |frame, _| frame.turned());
            (patches, tones) = cut(picture, &frame);
        }
        patches.iter_mut().for_each(|patch| *patch = lighting.normalized(patch));
        let cell = |(cell, (mut glance, quad)): (usize, (Glance, Quad))| {
            let is_blank = glance.symbol() == BLANK;
            let cover = if is_blank { Cover::of(picture, &quad, cell, &tones, lighting) } else { Cover::None };
            if cover == Cover::Certain || !is_in_view(picture, &quad) {
                glance.symbols.iter_mut().enumerate().for_each(|(symbol, share)| *share = f32::from(symbol == UNKNOWN));
            }
            let has_ink = glance.symbols[BLANK] < 0.999;
            let ink =
                if has_ink { Ink::of(picture, &quad, lighting.ink(tones[cell]).signum()) } else { Ink::default() };
            SeenCell { glance, ink, shade: tones[cell].paper, cover }
        };
        let glances = Glance::of_each(&NETWORK, &patches).into_iter();
        Some(Self { cells: glances.zip(frame.lattice.cells()).enumerate().map(cell).collect(), frame })
    }
}

fn cut(picture: &Picture, frame: &GridFrame) -> (Vec<Patch>, Vec<Tones>) {
    let patches: Vec<Patch> = frame.lattice.cells().iter().map(|cell| patch::cut(picture, cell)).collect();
    let tones = patches.iter().map(Tones::of).collect();
    (patches, tones)
}

/// Whether the picture has all the part of a cell where a digit would be.
fn is_in_view(picture: &Picture, cell: &Quad) -> bool {
    [(0.35, 0.5), (0.65, 0.5), (0.5, 0.27), (0.5, 0.73)]
        .into_iter()
        .all(|(across, down)| picture.contains(cell.at(across, down)))
}

impl Ink {
    /// `sign` is 1 for ink that is lighter than its paper, and else -1.
    fn of(picture: &Picture, cell: &Quad, sign: f32) -> Self {
        let share = |index: usize| 0.5 + INK_AREA * ((index as f32 + 0.5) / INK_SAMPLES as f32 - 0.5);
        let places =
            || (0..INK_SAMPLES.pow(2)).map(|place| cell.at(share(place % INK_SAMPLES), share(place / INK_SAMPLES)));
        let colours: Vec<[u8; 3]> = places().map(|place| picture.colour_at(place)).collect();
        let level = |colour: &[u8; 3]| sign * f32::from(brightness(*colour));
        let [low, ground, peak] = [0.25, 0.45, 0.985].map(|share| quantile(colours.iter().map(level), share));
        let mean = |from: f32, to: f32| {
            let chosen: Vec<&[u8; 3]> = colours.iter().filter(|colour| (from..=to).contains(&level(colour))).collect();
            [0, 1, 2].map(|channel| chosen.iter().map(|own| f32::from(own[channel])).sum::<f32>() / chosen.len() as f32)
        };
        // A stroke's area is its width times its length, and its outline is twice its length.
        let plane = picture.plane_for(cell.size(), INK_SAMPLES as f32 / INK_AREA);
        let cover = |place| ((sign * plane.at(place) - ground) / (peak - ground + 1.0) * 1.5 - 0.25).clamp(0.0, 1.0);
        let cover: Vec<f32> = places().map(cover).collect();
        let slope = |at: usize| (cover[at + 1] - cover[at]).hypot(cover[at + INK_SAMPLES] - cover[at]);
        let outline: f32 = (0..cover.len() - INK_SAMPLES).filter(|at| (at + 1) % INK_SAMPLES != 0).map(slope).sum();
        let weight = 2.0 * cover.iter().sum::<f32>() / (outline + 1.0) * INK_AREA / INK_SAMPLES as f32;
        Self { colour: mean(peak, 255.0), paper: mean(low, ground), weight }
    }
}
