//! The network as it is stored: its sizes, its tags and labels, and whole-number weights.

use bytes::{Buf, BufMut, Bytes};
use serde::{Deserialize, Serialize};

use super::features::Feature;
use super::simd::BLOCK_OUTPUTS;
use crate::{Error, Name, Result};

/// An activation of 1. Activations lie in ±1.
pub const ACTIVATION_ONE: i16 = 32;
/// A weight of 1. Weights fit a byte, so they lie in ±2.
pub const WEIGHT_ONE: i16 = 64;
/// A sum of 1. Sums wrap round past ±16, so training keeps them well inside that.
pub const SUM_ONE: i16 = ACTIVATION_ONE * WEIGHT_ONE;
/// A weight of 1 in the span scorer, whose few weights can afford more precision.
pub const SPAN_WEIGHT_ONE: i16 = 256;

/// The width of a word's vector.
pub const WORD_WIDTH: usize = 64;
/// The width of the span scorer's hidden layer.
pub const SPAN_WIDTH: usize = 96;
/// The three parts of an LSTM cell: the update gate, the candidate and the output gate.
pub const GATES: usize = 3;
/// The number of values that [`length_class`] takes.
pub const LENGTH_CLASSES: usize = 12;

/// The span scorer's output for "crosses no phrase".
pub const FITS: usize = 0;
/// The span scorer's output for "is a phrase, given that it crosses none".
pub const IS_PHRASE: usize = 1;
/// The span scorer's output for the first label.
pub const FIRST_LABEL: usize = 2;

/// Groups span lengths, more coarsely as they grow.
pub fn length_class(words: usize) -> usize {
    [1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40].partition_point(|&most| most < words)
}

/// The sizes of a network, and what its outputs stand for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// The number of two-way recurrent layers.
    pub depth: usize,
    /// The width of each direction of each layer.
    pub width: usize,
    /// The number of features that have a vector.
    pub features: usize,
    /// What the log-odds of a phrase are multiplied by, to give a confidence that means what it says.
    pub calibration: f32,
    /// The parts of speech.
    pub tags: Vec<Name>,
    /// The labels. Each is a chain of phrases over the same words, parent first; an empty one is unlabelled.
    pub labels: Vec<Vec<Name>>,
}

impl Shape {
    /// The (inputs, outputs) of each affine map: each layer's two directions, then the readout,
    /// which gives a word's start vector, end vector and tag scores.
    pub fn maps(&self) -> impl Iterator<Item = (usize, usize)> {
        let below = |map: usize| if map < 2 { WORD_WIDTH } else { 2 * self.width };
        let readout = (2 * self.width, 2 * SPAN_WIDTH + self.tags.len().next_multiple_of(BLOCK_OUTPUTS));
        (0..2 * self.depth).map(move |map| (below(map) + self.width, GATES * self.width)).chain([readout])
    }

    /// The number of the span scorer's outputs.
    pub fn span_outputs(&self) -> usize {
        FIRST_LABEL + self.labels.len()
    }

    fn is_sound(&self) -> bool {
        (1..=8).contains(&self.depth)
            && (1..=1024).contains(&self.width)
            && self.width.is_multiple_of(BLOCK_OUTPUTS)
            && self.features <= 1 << 24
            && (0.01..=1.0).contains(&self.calibration)
            && !self.tags.is_empty()
            && !self.labels.is_empty()
    }
}

/// An affine map, with a row of weights for each input.
#[derive(Debug, Clone, PartialEq)]
pub struct Map {
    pub weights: Bytes,
    pub bias: Vec<i16>,
}

/// Everything that training gives.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights {
    pub shape: Shape,
    /// The feature that each row of `vectors` belongs to, commonest first.
    pub features: Vec<Feature>,
    /// Signed bytes. This is most of the file, so it is never copied.
    pub vectors: Bytes,
    /// In the order of [`Shape::maps`].
    pub maps: Vec<Map>,
    /// A row of [`SPAN_WIDTH`] sums for each length class.
    pub lengths: Vec<i16>,
    /// A row of [`SPAN_WIDTH`] weights for each output of the span scorer.
    pub span_weights: Vec<i16>,
    /// A sum for each output of the span scorer.
    pub span_bias: Vec<i16>,
}

impl Weights {
    /// The numbers, little-endian. The shape is stored apart, as JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.vectors.to_vec();
        self.features.iter().for_each(|&feature| bytes.put_u32_le(feature));
        for map in &self.maps {
            bytes.put_slice(&map.weights);
            map.bias.iter().for_each(|&value| bytes.put_i16_le(value));
        }
        for &value in self.lengths.iter().chain(&self.span_weights).chain(&self.span_bias) {
            bytes.put_i16_le(value);
        }
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote for a network of this shape.
    pub fn from_bytes(shape: Shape, mut bytes: Bytes) -> Result<Self> {
        let size = || {
            shape.features * (WORD_WIDTH + size_of::<Feature>())
                + shape.maps().map(|(inputs, outputs)| (inputs + 2) * outputs).sum::<usize>()
                + 2 * (LENGTH_CLASSES * SPAN_WIDTH + shape.span_outputs() * (SPAN_WIDTH + 1))
        };
        if !shape.is_sound() || bytes.len() != size() {
            return Err(Error::malformed("the grammar's weights don't match its stated sizes"));
        }
        let shorts = |bytes: &mut Bytes, count: usize| (0..count).map(|_| bytes.get_i16_le()).collect();
        Ok(Self {
            vectors: bytes.split_to(shape.features * WORD_WIDTH),
            features: (0..shape.features).map(|_| bytes.get_u32_le()).collect(),
            maps: (shape.maps())
                .map(|(inputs, outputs)| Map {
                    weights: bytes.split_to(inputs * outputs),
                    bias: shorts(&mut bytes, outputs),
                })
                .collect(),
            lengths: shorts(&mut bytes, LENGTH_CLASSES * SPAN_WIDTH),
            span_weights: shorts(&mut bytes, shape.span_outputs() * SPAN_WIDTH),
            span_bias: shorts(&mut bytes, shape.span_outputs()),
            shape,
        })
    }
}
