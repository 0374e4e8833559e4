//! The network in floating point, and its conversion to and from stored whole numbers.

use super::affine::Affine;
use super::matrix::Matrix;
use super::pairs::PairScorer;
use crate::parsing::network::features::Feature;
use crate::parsing::network::weights::{self, Map, SPAN_WEIGHT_ONE, SUM_ONE, Shape, WEIGHT_ONE, WORD_WIDTH, Weights};

/// The weights that every word uses, or their gradients.
#[derive(Clone)]
pub(super) struct Dense {
    /// In the order of [`Shape::maps`].
    pub maps: Vec<Affine>,
    pub spans: PairScorer,
    pub arcs: PairScorer,
}

impl Dense {
    pub(super) fn matrices(&mut self) -> impl Iterator<Item = &mut Matrix> {
        let maps = self.maps.iter_mut().flat_map(|map| [&mut map.weights, &mut map.bias]);
        maps.chain(self.spans.matrices()).chain(self.arcs.matrices())
    }
}

/// A network that is being trained.
#[derive(Clone)]
pub(super) struct Model {
    pub shape: Shape,
    pub features: Vec<Feature>,
    /// A row for each feature.
    pub vectors: Matrix,
    pub dense: Dense,
}

impl Model {
    /// An untrained network. Feature vectors start at zero, so that a feature says nothing until it is learned.
    pub(super) fn random(shape: Shape, features: Vec<Feature>, rng: &mut fastrand::Rng) -> Self {
        let maps = shape.maps().map(|(inputs, outputs)| Affine::random(inputs, outputs, rng)).collect();
        let [spans, arcs] = shape.pair_scorers().map(|sizes| PairScorer::random(sizes, rng));
        let dense = Dense { maps, spans, arcs };
        Self { vectors: Matrix::zeros(features.len(), WORD_WIDTH), shape, features, dense }
    }

    /// Takes over a stored network whose features, tags and labels are the first of this one's.
    pub(super) fn start_from(&mut self, stored: &Weights) {
        fn copy<T: Copy + Into<f32>>(target: &mut [f32], values: &[T], one: i16) {
            target.iter_mut().zip(values).for_each(|(target, &value)| *target = value.into() / f32::from(one));
        }
        copy::<i8>(&mut self.vectors.values, bytemuck::cast_slice(&stored.vectors), WEIGHT_ONE);
        for (map, stored) in self.dense.maps.iter_mut().zip(&stored.maps) {
            for (input, row) in stored.weights.chunks(stored.bias.len()).enumerate() {
                copy::<i8>(map.weights.row_mut(input), bytemuck::cast_slice(row), WEIGHT_ONE);
            }
            copy(&mut map.bias.values, &stored.bias, SUM_ONE);
        }
        for (scorer, stored) in [(&mut self.dense.spans, &stored.spans), (&mut self.dense.arcs, &stored.arcs)] {
            copy(&mut scorer.classes.values, &stored.classes, SUM_ONE);
            copy(&mut scorer.weights.values, &stored.weights, SPAN_WEIGHT_ONE);
            copy(&mut scorer.bias.values, &stored.bias, SUM_ONE);
        }
    }

    /// Rounds to the stored form.
    pub(super) fn to_weights(&self) -> Weights {
        let round = |value: f32, one: i16| (value * f32::from(one)).round();
        let bytes = |matrix: &Matrix| matrix.values.iter().map(|&value| round(value, WEIGHT_ONE) as i8 as u8).collect();
        let shorts = |matrix: &Matrix, one| matrix.values.iter().map(|&value| round(value, one) as i16).collect();
        let pair_scorer = |scorer: &PairScorer| weights::PairScorer {
            classes: shorts(&scorer.classes, SUM_ONE),
            weights: shorts(&scorer.weights, SPAN_WEIGHT_ONE),
            bias: shorts(&scorer.bias, SUM_ONE),
        };
        Weights {
            shape: self.shape.clone(),
            features: self.features.clone(),
            vectors: bytes(&self.vectors),
            maps: self
                .dense
                .maps
                .iter()
                .map(|map| Map { weights: bytes(&map.weights), bias: shorts(&map.bias, SUM_ONE) })
                .collect(),
            spans: pair_scorer(&self.dense.spans),
            arcs: pair_scorer(&self.dense.arcs),
        }
    }
}
