//! Turns gradients into changes of the weights.

use rayon::prelude::*;

use super::matrix::{Matrix, add_scaled, dot};
use super::model::{Dense, Model};
use crate::parsing::network::simd;
use crate::parsing::network::weights::{WEIGHT_ONE, WORD_WIDTH};

/// The largest weight that a byte can store.
const LARGEST_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;

const DENSE_RATE: f32 = 0.008;
const MOMENTUM_KEPT: f32 = 0.9;
const POWER_KEPT: f32 = 0.98;
const WEIGHT_DECAY: f32 = 0.02;

const FEATURE_RATE: f32 = 0.12;
/// Keeps a feature's first steps in proportion to its gradients, where plain AdaGrad would make them all full-sized.
const FIRST_FEATURE_POWER: f32 = 0.01;

/// AdamW for the dense weights, and AdaGrad for the feature vectors, most of which a batch never touches.
pub(super) struct Optimiser {
    steps: u32,
    momentum: Dense,
    /// The recent mean square of each weight's gradient.
    pub power: Dense,
    /// For each feature, the sum of its gradient's mean squares so far.
    feature_power: Vec<f32>,
    /// For each feature, the scale of its learning rate.
    feature_scales: Vec<f32>,
}

impl Optimiser {
    pub(super) fn new(model: &Model, feature_scales: Vec<f32>) -> Self {
        let mut zeros = model.dense.clone();
        zeros.matrices().for_each(|matrix| matrix.values.fill(0.0));
        let feature_power = vec![FIRST_FEATURE_POWER; model.features.len()];
        Self { steps: 0, momentum: zeros.clone(), power: zeros, feature_power, feature_scales }
    }

    /// Changes the dense weights. `rate_scale` scales the learning rate.
    pub(super) fn update_dense(&mut self, dense: &mut Dense, gradient: &mut Dense, rate_scale: f32) {
        self.steps += 1;
        let rate = rate_scale * DENSE_RATE;
        let correction = 1.0 / (1.0 - libm::powf(POWER_KEPT, self.steps as f32));
        let states = self.momentum.matrices().zip(self.power.matrices());
        let matrices: Vec<_> = dense.matrices().zip(gradient.matrices()).zip(states).collect();
        matrices.into_par_iter().for_each(|((weights, gradient), (momentum, power))| {
            simd::vectorised(
                #[inline(always)]
                || {
                    let states = momentum.values.iter_mut().zip(&mut power.values);
                    for ((weight, gradient), (momentum, power)) in
                        weights.values.iter_mut().zip(&gradient.values).zip(states)
                    {
                        // An unused weight's averages would sink to subnormal numbers, which are very slow.
                        let gradient = gradient + 1e-10;
                        *momentum += (1.0 - MOMENTUM_KEPT) * (gradient - *momentum);
                        *power += (1.0 - POWER_KEPT) * (gradient * gradient - *power);
                        let change = *momentum / ((*power * correction).sqrt() + 1e-4) + WEIGHT_DECAY * *weight;
                        *weight = (*weight - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                    }
                },
            );
        });
    }

    /// Changes the vectors of the features that were shown, given as (feature's row, gradients at its word).
    pub(super) fn update_features(&mut self, vectors: &mut Matrix, mut shown: Vec<(u32, &[f32])>, rate_scale: f32) {
        let rate = rate_scale * FEATURE_RATE;
        shown.par_sort_by_key(|&(row, _)| row);
        simd::vectorised(
            #[inline(always)]
            || {
                for uses in shown.chunk_by(|a, b| a.0 == b.0) {
                    let mut gradient = [0.0; WORD_WIDTH];
                    for (_, gradients) in uses {
                        add_scaled(&mut gradient, 1.0, gradients);
                    }
                    let row = uses[0].0 as usize;
                    self.feature_power[row] += dot(&gradient, &gradient) / WORD_WIDTH as f32;
                    let vector = vectors.row_mut(row);
                    add_scaled(vector, -rate * self.feature_scales[row] / self.feature_power[row].sqrt(), &gradient);
                    vector.iter_mut().for_each(|weight| *weight = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT));
                }
            },
        );
    }
}
