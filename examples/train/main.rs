//! Trains the network that reads cells, and writes its weights. The README beside this file names the data.

#[path = "../../src/picture/vision/mod.rs"]
#[allow(dead_code, reason = "the product uses more of it than training does")]
mod vision;

mod canvas;
mod dice;
mod drawn;
mod fonts;
mod learn;
mod pen;
mod photos;
mod sample;
mod scenery;

use std::path::PathBuf;
use std::{fs, thread};

use anyhow::Result;
use clap::Parser;

use crate::dice::Dice;
use crate::drawn::Studio;
use crate::fonts::Fonts;
use crate::learn::Adam;
use crate::photos::Photo;
use crate::sample::Sample;
use crate::vision::glance::{Glance, SYMBOLS};
use crate::vision::network::NeuralNetwork;
use crate::vision::patch::{Patch, SIDE};

/// Each of two threads takes so many groups of samples for a step.
const GROUPS: usize = 4;
const GROUP: usize = 16;

/// The share of samples that are from photos.
const FROM_PHOTOS: f32 = 0.22;

const HIGHEST_RATE: f32 = 0.002;

#[derive(Parser)]
struct Args {
    /// A clone of wichtounet/sudoku_dataset
    #[arg(long)]
    wicht: PathBuf,

    /// A clone of francois-rozet/sudoku
    #[arg(long)]
    rozet: PathBuf,

    /// Where Debian keeps its fonts
    #[arg(long, default_value = "/usr/share")]
    share: PathBuf,

    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// Each is on 128 samples
    #[arg(long, default_value_t = 50_000)]
    steps: usize,

    /// Draw some samples as a PNG file, and do not train
    #[arg(long, value_name = "FILE")]
    show: Option<PathBuf>,

    #[arg(short, long, default_value = "src/picture/weights.bin")]
    output: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let studio = Studio { printed: Fonts::printed(&args.share)?, handwritten: Fonts::handwritten(&args.share)? };
    let mut dice = Dice::new(args.seed);
    if let Some(path) = args.show {
        let patches: Vec<Patch> = (0..40 * 24).map(|_| studio.sample(&mut dice).patch).collect();
        let value = |x: usize, y: usize| patches[y / SIDE * 40 + x / SIDE][y % SIDE * SIDE + x % SIDE];
        let pixel = |x: u32, y: u32| image::Luma([(200.0 - 150.0 * value(x as usize, y as usize)) as u8]);
        return Ok(image::GrayImage::from_fn(40 * SIDE as u32, 24 * SIDE as u32, pixel).save(path)?);
    }
    let [photos, measured] = photos::load(&args.wicht, &args.rozet)?;
    let real: Vec<Sample> = measured.iter().flat_map(Photo::samples).collect();
    let drawn: Vec<Sample> = (0..5000).map(|_| studio.sample(&mut dice)).collect();
    let sample =
        |dice: &mut Dice| if dice.chance(FROM_PHOTOS) { dice.pick(&photos).sample(dice) } else { studio.sample(dice) };
    let (mut network, mut adam, mut loss) = (untrained(&mut dice), Adam::new(), 0.0);
    let mut dice = [1, 2].map(|thread| Dice::new(args.seed << 8 | thread));
    let stage = args.steps.div_ceil(20);
    for step in 1..=args.steps {
        let half = |dice: &mut Dice| {
            let mut gradient = NeuralNetwork::new(|_| 0.0);
            let group = |_| learn::add_gradient(&network, &[(); GROUP].map(|()| sample(dice)), &mut gradient);
            ((0..GROUPS).map(group).sum::<f32>(), gradient)
        };
        let [first, second] = &mut dice;
        let ((one_loss, one), (other_loss, other)) = thread::scope(|scope| {
            let other = scope.spawn(|| half(second));
            (half(first), other.join().expect("no thread panics"))
        });
        let rate = HIGHEST_RATE * (step as f32 / 300.0).min(1.0) * (1.0 - step as f32 / args.steps as f32);
        adam.step(&mut network, &[one, other], rate);
        loss += one_loss + other_loss;
        if step % stage == 0 || step == args.steps {
            let mean = std::mem::take(&mut loss) / (stage * 2 * GROUPS * GROUP) as f32;
            println!(
                "step {step}: loss {mean:.4}; photos {}; drawn {}",
                misread(&network, &real),
                misread(&network, &drawn)
            );
            fs::write(&args.output, bytes(&network))?;
        }
    }
    Ok(())
}

/// Weights that neither grow nor shrink the values from layer to layer.
fn untrained(dice: &mut Dice) -> NeuralNetwork {
    NeuralNetwork::new(|inputs| dice.within(-1.0..1.0) * (5.0 / inputs as f32).sqrt())
}

/// How many symbols are misread, and how many of those with next to no doubt.
fn misread(network: &NeuralNetwork, samples: &[Sample]) -> String {
    let glances = Glance::of_each(network, &samples.iter().map(|sample| sample.patch).collect::<Vec<Patch>>());
    let right = |sample: &Sample| sample.answers.0[SYMBOLS].iter().position(|&answer| answer == Some(1.0));
    let shares: Vec<f32> =
        glances.iter().zip(samples).filter_map(|(glance, own)| Some(glance.symbols[right(own)?])).collect();
    let below = |share: f32| shares.iter().filter(|&&own| own < share).count();
    format!("{} of {} misread, {} surely", below(0.5), shares.len(), below(0.001))
}

/// What [`NeuralNetwork::from_bytes`] reads.
fn bytes(network: &NeuralNetwork) -> Vec<u8> {
    let values = network.layers.iter().flat_map(|layer| layer.weights.iter().chain(&layer.biases));
    values.flat_map(|value| (((value.to_bits() + 0x8000) >> 16) as u16).to_le_bytes()).collect()
}
