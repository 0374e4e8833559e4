//! The network in floating point, and its conversion to and from stored whole numbers.

use super::affine::Affine;
use super::matrix::Matrix;
use crate::parsing::network::features::Feature;
use crate::parsing::network::weights::{
    LENGTH_CLASSES, Map, SPAN_WEIGHT_ONE, SPAN_WIDTH, SUM_ONE, Shape, WEIGHT_ONE, WORD_WIDTH, Weights,
};

/// The width of the vectors by which a word finds its head.
pub const ARC_WIDTH: usize = 32;

/// The weights that every word uses, or their gradients.
#[derive(Clone)]
pub struct Dense {
    /// In the order of [`Shape::maps`], then the map for the side tasks, which is not stored.
    pub maps: Vec<Affine>,
    pub lengths: Matrix,
    /// A row for each output of the span scorer.
    pub span_weights: Matrix,
    pub span_bias: Matrix,
}

impl Dense {
    pub fn matrices(&mut self) -> impl Iterator<Item = &mut Matrix> {
        let maps = self.maps.iter_mut().flat_map(|map| [&mut map.weights, &mut map.bias]);
        maps.chain([&mut self.lengths, &mut self.span_weights, &mut self.span_bias])
    }
}

/// A network that is being trained.
pub struct Model {
    pub shape: Shape,
    pub features: Vec<Feature>,
    /// A row for each feature.
    pub vectors: Matrix,
    pub dense: Dense,
}

impl Model {
    /// An untrained network. Feature vectors start at zero, so that a feature says nothing until it is learned.
    pub fn random(shape: Shape, features: Vec<Feature>, relations: usize, rng: &mut fastrand::Rng) -> Self {
        let side_tasks = (2 * shape.width, 2 * ARC_WIDTH + relations.next_multiple_of(16));
        let dense = Dense {
            maps: shape
                .maps()
                .chain([side_tasks])
                .map(|(inputs, outputs)| Affine::random(inputs, outputs, rng))
                .collect(),
            lengths: Matrix::zeros(LENGTH_CLASSES, SPAN_WIDTH),
            span_weights: Matrix::random(shape.span_outputs(), SPAN_WIDTH, 0.1, rng),
            span_bias: Matrix::zeros(1, shape.span_outputs()),
        };
        Self { vectors: Matrix::zeros(features.len(), WORD_WIDTH), shape, features, dense }
    }

    /// Takes over a stored network whose features, tags and labels are the first of this one's.
    pub fn start_from(&mut self, stored: &Weights) {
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
        copy(&mut self.dense.lengths.values, &stored.lengths, SUM_ONE);
        copy(&mut self.dense.span_weights.values, &stored.span_weights, SPAN_WEIGHT_ONE);
        copy(&mut self.dense.span_bias.values, &stored.span_bias, SUM_ONE);
    }

    /// Rounds to the stored form.
    pub fn to_weights(&self) -> Weights {
        let round = |value: f32, one: i16| (value * f32::from(one)).round();
        let bytes = |matrix: &Matrix| matrix.values.iter().map(|&value| round(value, WEIGHT_ONE) as i8 as u8).collect();
        let shorts = |matrix: &Matrix, one| matrix.values.iter().map(|&value| round(value, one) as i16).collect();
        let stored_maps = self.dense.maps.iter().take(self.shape.maps().count());
        Weights {
            shape: self.shape.clone(),
            features: self.features.clone(),
            vectors: bytes(&self.vectors),
            maps: stored_maps
                .map(|map| Map { weights: bytes(&map.weights), bias: shorts(&map.bias, SUM_ONE) })
                .collect(),
            lengths: shorts(&self.dense.lengths, SUM_ONE),
            span_weights: shorts(&self.dense.span_weights, SPAN_WEIGHT_ONE),
            span_bias: shorts(&self.dense.span_bias, SUM_ONE),
        }
    }
}
