//! Weights with their gradients, and the affine map that most of the network is made of.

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

    /// Adds to this gradient what `inputs` and the `gradients` at the outputs make of it.
    pub(super) fn add_gradient(&mut self, inputs: &Matrix, gradients: &Matrix, scratch: &mut Scratch) {
        inputs.transpose_into(&mut scratch.transposed);
        scratch.panels.pack(gradients);
        scratch.panels.add_product(&scratch.transposed.values, &mut self.weights.values);
        simd::vectorised(
            #[inline(always)]
            || {
                for row in gradients.values.chunks_exact(gradients.columns) {
                    add_scaled(&mut self.bias.values, 1.0, row);
                }
            },
        );
    }
}

/// Space for [`Affine::add_gradient`].
#[derive(Default)]
pub(super) struct Scratch {
    transposed: Matrix,
    panels: Panels,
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
    pub(super) fn pack(&mut self, map: &Affine) {
        self.weights.pack(&map.weights);
        map.weights.transpose_into(&mut self.scratch);
        self.transposed.pack(&self.scratch);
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
