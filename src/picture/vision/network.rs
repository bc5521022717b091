//! A small convolutional network, which says what a patch shows.
//!
//! Values lie with a row for each place of each patch, and a column for each channel. A layer copies the window around each
//! place into one row, and is then a product of matrices.

use ndarray::{Array1, Array2};

use super::patch::{Patch, SIDE};

/// What the last layer gives for a patch. [`Glance`](super::glance::Glance) has the meaning.
pub const OUTPUTS: usize = 43;

/// A layer's input, and the windows over it.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub side: usize,
    pub channels: usize,
    pub window: usize,
    pub stride: usize,
    pub padding: usize,
}

const fn geometry(side: usize, channels: usize, window: usize, stride: usize, padding: usize) -> Geometry {
    Geometry { side, channels, window, stride, padding }
}

pub const GEOMETRIES: [Geometry; 6] = [
    geometry(SIDE, 1, 6, 2, 2),
    geometry(16, 32, 3, 2, 1),
    geometry(8, 48, 3, 1, 1),
    geometry(8, 48, 3, 2, 1),
    geometry(4, 64, 4, 1, 0),
    geometry(1, 128, 1, 1, 0),
];

impl Geometry {
    /// The windows along a side.
    pub fn steps(self) -> usize {
        (self.side + 2 * self.padding - self.window) / self.stride + 1
    }

    /// The values in a window.
    pub fn width(self) -> usize {
        self.window * self.window * self.channels
    }

    /// Calls `visit` for each row of each window of so many patches: with where it lies in the input, where in the
    /// windows, and its length. What lies beyond the edge is left out.
    #[inline]
    pub fn for_each_run(self, patches: usize, mut visit: impl FnMut(usize, usize, usize)) {
        let Self { side, channels, window, stride, padding } = self;
        let inside = |step: usize| padding.saturating_sub(step * stride)..window.min(side + padding - step * stride);
        let mut start = 0;
        for patch in 0..patches {
            for down in 0..self.steps() {
                for across in 0..self.steps() {
                    let columns = inside(across);
                    for row in inside(down) {
                        let (y, x) = (down * stride + row - padding, across * stride + columns.start - padding);
                        let source = ((patch * side + y) * side + x) * channels;
                        visit(source, start + (row * window + columns.start) * channels, columns.len() * channels);
                    }
                    start += self.width();
                }
            }
        }
    }

    pub fn windows(self, input: &[f32]) -> Array2<f32> {
        let patches = input.len() / (self.side * self.side * self.channels);
        let mut windows = Array2::zeros((patches * self.steps().pow(2), self.width()));
        let values = windows.as_slice_mut().expect("a new array lies in order");
        self.for_each_run(patches, |from, to, length| values[to..][..length].copy_from_slice(&input[from..][..length]));
        windows
    }
}

#[derive(Clone)]
pub struct NetworkLayer {
    pub weights: Array2<f32>,
    pub biases: Array1<f32>,
}

#[derive(Clone)]
pub struct NeuralNetwork {
    pub layers: Vec<NetworkLayer>,
}

impl NeuralNetwork {
    /// `value` gives the weights of each layer and then its biases. It is told how many inputs each output has.
    pub fn new(mut value: impl FnMut(usize) -> f32) -> Self {
        let outputs = GEOMETRIES[1..].iter().map(|next| next.channels).chain([OUTPUTS]);
        let layer = |(own, outputs): (&Geometry, usize)| NetworkLayer {
            weights: Array2::from_shape_simple_fn((own.width(), outputs), || value(own.width())),
            biases: Array1::from_shape_simple_fn(outputs, || value(own.width())),
        };
        Self { layers: GEOMETRIES.iter().zip(outputs).map(layer).collect() }
    }

    /// Each value is the upper half of an `f32`, with its low byte first.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut values = bytes.as_chunks().0.iter().map(|&[low, high]| f32::from_le_bytes([0, 0, low, high]));
        Self::new(|_| values.next().expect("there is a value for each weight"))
    }

    /// A row of outputs for each patch. `keep` is given the windows of each layer, which training needs.
    pub fn run(&self, patches: &[Patch], mut keep: impl FnMut(Array2<f32>)) -> Vec<f32> {
        let mut values = patches.as_flattened().to_vec();
        for (index, (geometry, layer)) in GEOMETRIES.iter().zip(&self.layers).enumerate() {
            let windows = geometry.windows(&values);
            let least = if index + 1 < self.layers.len() { 0.0 } else { f32::MIN };
            values = windows.dot(&layer.weights).into_raw_vec_and_offset().0;
            for place in values.chunks_exact_mut(layer.biases.len()) {
                let biases = layer.biases.as_slice().expect("biases lie in order");
                place.iter_mut().zip(biases).for_each(|(value, bias)| *value = (*value + bias).max(least));
            }
            keep(windows);
        }
        values
    }
}
