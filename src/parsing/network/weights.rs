//! The network as it is stored: its sizes, its tags and labels, and whole-number weights.

use std::ops::Range;

use bytes::{Buf, BufMut, Bytes};
use serde::{Deserialize, Serialize};

use super::features::Feature;
use super::simd::BLOCK_OUTPUTS;
use crate::{Error, Name, Result};

/// An activation of 1. Activations lie in ±1.
pub(crate) const ACTIVATION_ONE: i16 = 32;
/// A weight of 1. Weights fit a byte, so they lie in ±2.
pub(crate) const WEIGHT_ONE: i16 = 64;
/// A sum of 1. Sums wrap round past ±16, so training keeps them well inside that.
pub(crate) const SUM_ONE: i16 = ACTIVATION_ONE * WEIGHT_ONE;
/// A weight of 1 in a pair scorer, whose few weights can afford more precision.
pub(crate) const SPAN_WEIGHT_ONE: i16 = 256;

/// The width of a word's vector.
pub(crate) const WORD_WIDTH: usize = 64;
/// The width of a pair scorer's hidden layer.
pub(crate) const SPAN_WIDTH: usize = 96;
/// The three parts of an LSTM cell: the update gate, the candidate and the output gate.
pub(crate) const GATES: usize = 3;
/// The number of values that [`length_class`] takes.
pub(crate) const LENGTH_CLASSES: usize = 12;

/// The number of values that [`distance_class`] takes.
pub(crate) const DISTANCE_CLASSES: usize = 2 * LENGTH_CLASSES + 1;

/// The arc scorer's output for "is this word's head".
pub(crate) const IS_HEAD: usize = 0;
/// The arc scorer's output for the first relation.
pub(crate) const FIRST_RELATION: usize = 1;

/// The span scorer's output for "crosses no phrase".
pub(crate) const FITS: usize = 0;
/// The span scorer's output for "is a phrase, given that it crosses none".
pub(crate) const IS_PHRASE: usize = 1;
/// The span scorer's output for the first label.
pub(crate) const FIRST_LABEL: usize = 2;

/// Groups span lengths, more coarsely as they grow.
#[inline(always)]
pub(crate) fn length_class(words: usize) -> usize {
    const LONGEST: [usize; LENGTH_CLASSES - 1] = [1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40];
    /// A bit for each length at which a class ends.
    const ENDS: u64 = {
        let (mut ends, mut class) = (0, 0);
        while class < LONGEST.len() {
            ends |= 1 << LONGEST[class];
            class += 1;
        }
        ends
    };
    (ENDS & ((1 << words.min(63)) - 1)).count_ones() as usize
}

/// Groups arcs by their direction and length. A root is taken to head itself.
#[inline(always)]
pub(crate) fn distance_class(word: usize, head: usize) -> usize {
    if word == head { 0 } else { 1 + 2 * length_class(word.abs_diff(head)) + usize::from(head < word) }
}

/// The sizes of a network, and what its outputs stand for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shape {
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
    /// The languages, with `mixed` last. There are none if its sentences had none.
    #[serde(default)]
    pub languages: Vec<Name>,
    /// Whether it says where sentences start.
    #[serde(default)]
    pub finds_sentences: bool,
    /// The dependency relations. Without any, it has no arc scorer.
    #[serde(default)]
    pub relations: Vec<Name>,
}

impl Shape {
    /// The (inputs, outputs) of each affine map: each layer's two directions; the readout; and, where there are
    /// relations, one that gives a word's vectors as a dependent and as a head.
    pub(crate) fn maps(&self) -> impl Iterator<Item = (usize, usize)> {
        let below = |map: usize| if map < 2 { WORD_WIDTH } else { 2 * self.width };
        let readout = (2 * self.width, self.tag_columns().end.next_multiple_of(BLOCK_OUTPUTS));
        let arcs = (!self.relations.is_empty()).then_some((2 * self.width, 2 * SPAN_WIDTH));
        (0..2 * self.depth).map(move |map| (below(map) + self.width, GATES * self.width)).chain([readout]).chain(arcs)
    }

    /// The readout's columns for languages. They follow a word's vectors as the start and as the end of a span.
    pub(crate) fn language_columns(&self) -> Range<usize> {
        2 * SPAN_WIDTH..2 * SPAN_WIDTH + self.languages.len()
    }

    /// The readout's column for the log-odds that a word starts a sentence.
    pub(crate) fn start_column(&self) -> Option<usize> {
        self.finds_sentences.then_some(self.language_columns().end)
    }

    /// The readout's columns for tags. They are last, so that refining can add some.
    pub(crate) fn tag_columns(&self) -> Range<usize> {
        let first = self.language_columns().end + usize::from(self.finds_sentences);
        first..first + self.tags.len()
    }

    /// The (classes, outputs) of the span scorer, and of the arc scorer.
    pub(crate) fn pair_scorers(&self) -> [(usize, usize); 2] {
        let arcs =
            if self.relations.is_empty() { (0, 0) } else { (DISTANCE_CLASSES, FIRST_RELATION + self.relations.len()) };
        [(LENGTH_CLASSES, FIRST_LABEL + self.labels.len()), arcs]
    }

    /// The bytes that its weights take.
    fn size(&self) -> usize {
        let pair_scorer = |(classes, outputs)| 2 * ((classes + outputs) * SPAN_WIDTH + outputs);
        self.features * (WORD_WIDTH + size_of::<Feature>())
            + self.maps().map(|(inputs, outputs)| (inputs + 2) * outputs).sum::<usize>()
            + self.pair_scorers().into_iter().map(pair_scorer).sum::<usize>()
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
pub(crate) struct Map {
    pub weights: Bytes,
    pub bias: Vec<i16>,
}

/// Everything that training gives.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Weights {
    pub shape: Shape,
    /// The feature that each row of `vectors` belongs to, commonest first.
    pub features: Vec<Feature>,
    /// Signed bytes. This is most of the file, so it is never copied.
    pub vectors: Bytes,
    /// In the order of [`Shape::maps`].
    pub maps: Vec<Map>,
    /// Scores a span by its first and last words.
    pub spans: PairScorer,
    /// Scores an arc by its dependent and its head.
    pub arcs: PairScorer,
}

/// One hidden layer over two words' vectors and the class of the distance between them.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PairScorer {
    /// A row of [`SPAN_WIDTH`] sums for each class.
    pub classes: Vec<i16>,
    /// A row of [`SPAN_WIDTH`] weights for each output.
    pub weights: Vec<i16>,
    /// A sum for each output.
    pub bias: Vec<i16>,
}

impl Weights {
    /// Those of a grammar with no tagger. They are never run.
    pub(crate) fn none() -> Result<Self> {
        Self::from_bytes(Shape::default(), vec![0; Shape::default().size()].into())
    }

    /// The numbers, little-endian. The shape is stored apart, as JSON.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.vectors.to_vec();
        self.features.iter().for_each(|&feature| bytes.put_u32_le(feature));
        for map in &self.maps {
            bytes.put_slice(&map.weights);
            map.bias.iter().for_each(|&value| bytes.put_i16_le(value));
        }
        for PairScorer { classes, weights, bias } in [&self.spans, &self.arcs] {
            classes.iter().chain(weights).chain(bias).for_each(|&value| bytes.put_i16_le(value));
        }
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote for a network of this shape.
    pub(crate) fn from_bytes(shape: Shape, mut bytes: Bytes) -> Result<Self> {
        if !(shape.is_sound() || shape == Shape::default()) || bytes.len() != shape.size() {
            return Err(Error::malformed("the grammar's weights don't match its stated sizes"));
        }
        let shorts = |bytes: &mut Bytes, count: usize| (0..count).map(|_| bytes.get_i16_le()).collect::<Vec<_>>();
        let pair_scorer = |bytes: &mut Bytes, (classes, outputs): (usize, usize)| PairScorer {
            classes: shorts(bytes, classes * SPAN_WIDTH),
            weights: shorts(bytes, outputs * SPAN_WIDTH),
            bias: shorts(bytes, outputs),
        };
        Ok(Self {
            vectors: bytes.split_to(shape.features * WORD_WIDTH),
            features: (0..shape.features).map(|_| bytes.get_u32_le()).collect(),
            maps: (shape.maps())
                .map(|(inputs, outputs)| Map {
                    weights: bytes.split_to(inputs * outputs),
                    bias: shorts(&mut bytes, outputs),
                })
                .collect(),
            spans: pair_scorer(&mut bytes, shape.pair_scorers()[0]),
            arcs: pair_scorer(&mut bytes, shape.pair_scorers()[1]),
            shape,
        })
    }
}
