//! Backpropagation, and steps by AdamW.

use ndarray::{Array2, Axis, Zip};

use crate::sample::Sample;
use crate::vision::glance::{MARKS, SYMBOLS, TURNS, sigmoid, softmax};
use crate::vision::network::{GEOMETRIES, NeuralNetwork, OUTPUTS};
use crate::vision::patch::Patch;

/// The symbol is what matters most, so the other answers count for less.
const OTHER_ANSWERS: f32 = 0.5;

const WEIGHT_DECAY: f32 = 0.05;

/// The cross-entropy of some samples, and its slope for each of their outputs.
fn loss(outputs: &[f32], samples: &[Sample]) -> (f32, Array2<f32>) {
    let (mut loss, mut slopes) = (0.0, Array2::zeros((samples.len(), OUTPUTS)));
    for (index, (scores, sample)) in outputs.chunks(OUTPUTS).zip(samples).enumerate() {
        let choices = [softmax(&scores[SYMBOLS]), softmax(&scores[TURNS])].concat();
        let said = choices.into_iter().chain(scores[MARKS.start..].iter().copied().map(sigmoid));
        for (output, (said, right)) in said.zip(sample.answers.0).enumerate() {
            let Some(right) = right else { continue };
            let weight = if SYMBOLS.contains(&output) { 1.0 } else { OTHER_ANSWERS };
            slopes[[index, output]] = weight * (said - right);
            let likelihood = if right == 1.0 {
                said
            } else if output < MARKS.start {
                1.0
            } else {
                1.0 - said
            };
            loss -= weight * likelihood.max(1e-9).ln();
        }
    }
    (loss, slopes)
}

/// Adds to `gradient` the slope of the samples' loss for each weight, and returns that loss.
pub fn add_gradient(network: &NeuralNetwork, samples: &[Sample], gradient: &mut NeuralNetwork) -> f32 {
    let (patches, mut windows): (Vec<Patch>, Vec<Array2<f32>>) =
        (samples.iter().map(|own| own.patch).collect(), Vec::new());
    let (loss, mut slopes) = loss(&network.run(&patches, |own| windows.push(own)), samples);
    for (index, windows) in windows.iter().enumerate().rev() {
        let (geometry, own) = (GEOMETRIES[index], &mut gradient.layers[index]);
        ndarray::linalg::general_mat_mul(1.0, &windows.t(), &slopes, 1.0, &mut own.weights);
        own.biases += &slopes.sum_axis(Axis(0));
        if index > 0 {
            let mut by_window = Array2::zeros(windows.dim());
            ndarray::linalg::general_mat_mul(1.0, &slopes, &network.layers[index].weights.t(), 0.0, &mut by_window);
            slopes = Array2::zeros((samples.len() * geometry.side.pow(2), geometry.channels));
            let arrays = (slopes.as_slice_mut(), by_window.as_slice(), windows.as_slice());
            let (Some(slopes), Some(by_window), Some(inputs)) = arrays else { unreachable!("new arrays lie in order") };
            geometry.for_each_run(samples.len(), |from, to, length| {
                for ((slope, share), input) in
                    slopes[from..][..length].iter_mut().zip(&by_window[to..]).zip(&inputs[to..])
                {
                    *slope += if *input > 0.0 { *share } else { 0.0 };
                }
            });
        }
    }
    loss
}

/// The running means of each weight's slope, and of its square.
pub struct Adam {
    means: NeuralNetwork,
    squares: NeuralNetwork,
    steps: i32,
}

impl Adam {
    pub fn new() -> Self {
        Self { means: NeuralNetwork::new(|_| 0.0), squares: NeuralNetwork::new(|_| 0.0), steps: 0 }
    }

    /// Moves the weights down the sum of two gradients.
    pub fn step(&mut self, network: &mut NeuralNetwork, [one, other]: &[NeuralNetwork; 2], rate: f32) {
        self.steps += 1;
        let (mean_bias, square_bias) = (1.0 - 0.9_f32.powi(self.steps), 1.0 - 0.99_f32.powi(self.steps));
        let update = |value: &mut f32, mean: &mut f32, square: &mut f32, one: &f32, other: &f32| {
            // The least slope keeps the means of idle weights from the slow, tiny floats.
            let slope = one + other + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *value -= rate * (*mean / mean_bias / ((*square / square_bias).sqrt() + 1e-6) + WEIGHT_DECAY * *value);
        };
        for (index, layer) in network.layers.iter_mut().enumerate() {
            let (means, squares) = (&mut self.means.layers[index], &mut self.squares.layers[index]);
            let (one, other) = (&one.layers[index], &other.layers[index]);
            let weights = Zip::from(&mut layer.weights).and(&mut means.weights).and(&mut squares.weights);
            weights.and(&one.weights).and(&other.weights).for_each(update);
            let biases = Zip::from(&mut layer.biases).and(&mut means.biases).and(&mut squares.biases);
            biases.and(&one.biases).and(&other.biases).for_each(update);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::sample::Answers;
    use crate::vision::glance::HANDWRITTEN;

    #[test]
    fn a_gradient_says_how_the_loss_changes() {
        let (mut dice, mut answers) = (Dice::new(1), Answers::UNKNOWN);
        answers.choose(SYMBOLS, 3);
        answers.say(HANDWRITTEN, false);
        let samples = [Sample { patch: std::array::from_fn(|_| dice.within(-1.0..1.0)), answers }];
        let network = crate::untrained(&mut dice);
        let mut gradient = NeuralNetwork::new(|_| 0.0);
        let loss = add_gradient(&network, &samples, &mut gradient);
        for (index, slopes) in gradient.layers.iter().enumerate() {
            let (mut moved, squares) = (network.clone(), slopes.weights.pow2().sum());
            moved.layers[index].weights.scaled_add(-0.01 / squares, &slopes.weights);
            let gain = loss - add_gradient(&moved, &samples, &mut NeuralNetwork::new(|_| 0.0));
            assert!((gain - 0.01).abs() < 0.001, "layer {index}: {gain}");
        }
    }
}
