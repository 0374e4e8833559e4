//! Weights with their gradients, and the affine map that most of the network is made of.

use rayon::prelude::*;

use super::matrix::{Matrix, Panels, add_scaled};
use crate::parsing::network::simd;

/// Sums past this are pushed back, because the whole-number network wraps round at 16.
const SAFE_SUM: f32 = 10.0;
const PUSH_BACK: f32 = 0.02;

/// `inputs × weights + bias`, or the gradient of one.
#[derive(Clone)]
pub(super) struct Affine {
    pub weights: Matrix,
    pub bias: Matrix,
}

impl Affine {
    pub(super) fn random(inputs: usize, outputs: usize, rng: &mut fastrand::Rng) -> Self {
        let bound = (6.0 / inputs as f32).sqrt();
        Self { weights: Matrix::random(inputs, outputs, bound, rng), bias: Matrix::zeros(1, outputs) }
    }

    /// Becomes the gradient, given each word's `inputs` and the `gradients` at its outputs. Threads share out the
    /// weights and not the words, so each sum is added up in the same order on any number of them.
    pub(super) fn set_gradient(&mut self, inputs: &[&[f32]], gradients: &[&[f32]], packed: &mut Vec<Panels>) {
        /// The words whose gradients stay in the first-level cache together.
        const WORDS: usize = 128;
        /// The inputs whose weights are one thread's task.
        const BAND: usize = 96;
        packed.resize_with(gradients.len().div_ceil(WORDS), Panels::default);
        packed.par_iter_mut().zip(gradients.par_chunks(WORDS)).for_each(|(panels, rows)| panels.pack(rows));
        let outputs = self.weights.columns;
        self.weights.values.par_chunks_mut(BAND * outputs).enumerate().for_each(|(band, weights)| {
            let (mut transposed, first) = (Matrix::default(), band * BAND);
            weights.fill(0.0);
            for (rows, panels) in inputs.chunks(WORDS).zip(&*packed) {
                transposed.set_transposed(rows, first..first + weights.len() / outputs);
                panels.add_product(&transposed.values, weights);
            }
        });
        self.bias.values.fill(0.0);
        simd::vectorised(
            #[inline(always)]
            || {
                for row in gradients {
                    add_scaled(&mut self.bias.values, 1.0, row);
                }
            },
        );
    }
}

/// An [`Affine`] packed for use in both directions.
#[derive(Default)]
pub(super) struct Packed {
    weights: Panels,
    transposed: Panels,
    bias: Vec<f32>,
    scratch: Matrix,
}

impl Packed {
    pub(super) fn of(map: &Affine) -> Self {
        let mut packed = Self::default();
        packed.pack(map);
        packed
    }

    pub(super) fn pack(&mut self, map: &Affine) {
        let rows = map.weights.each_row();
        self.weights.pack(&rows);
        self.scratch.set_transposed(&rows, 0..map.weights.columns);
        self.transposed.pack(&self.scratch.each_row());
        self.bias.clone_from(&map.bias.values);
    }

    pub(super) fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub(super) fn apply(&self, inputs: &[f32], outputs: &mut [f32]) {
        outputs.chunks_exact_mut(self.bias.len()).for_each(|row| row.copy_from_slice(&self.bias));
        self.weights.add_product(inputs, outputs);
    }

    /// Adds to `input_gradients` what the `gradients` at the outputs make of them.
    pub(super) fn pass_back(&self, gradients: &[f32], input_gradients: &mut [f32]) {
        self.transposed.add_product(gradients, input_gradients);
    }
}

/// The gradient of a penalty on a sum that nears the limit of the whole-number network.
#[inline(always)]
pub(super) fn range_penalty(sum: f32) -> f32 {
    PUSH_BACK * (sum - sum.clamp(-SAFE_SUM, SAFE_SUM))
}
