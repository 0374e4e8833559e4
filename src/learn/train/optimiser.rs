//! Turns gradients into changes of the weights.

use std::iter::repeat;

use rayon::prelude::*;

use super::matrix::{Matrix, add_scaled, dot};
use super::model::{Dense, Model};
use super::muon;
use crate::parsing::network::simd;
use crate::parsing::network::weights::{Shape, WEIGHT_ONE, WORD_WIDTH};

/// The largest weight that a byte can store.
const LARGEST_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;

const DENSE_RATE: f32 = 0.008;
const MOMENTUM_KEPT: f32 = 0.9;
const POWER_KEPT: f32 = 0.98;
const WEIGHT_DECAY: f32 = 0.02;
const MUON_MOMENTUM_KEPT: f32 = 0.95;
const MUON_WEIGHT_DECAY: f32 = 0.04;

const FEATURE_RATE: f32 = 0.12;
/// Keeps a feature's first steps in proportion to its gradients, where plain AdaGrad would make them all full-sized.
const FIRST_FEATURE_POWER: f32 = 0.01;

/// How the maps' weights are changed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::learn) enum Method {
    Adam,
    /// It is slower, and better only where the network is small for what it has to learn.
    Muon,
}

/// A [`Method`] for the dense weights, and AdaGrad for the feature vectors, most of which a batch never touches.
pub(super) struct Optimiser {
    method: Method,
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
    pub(super) fn new(model: &Model, method: Method, feature_scales: Vec<f32>) -> Self {
        let mut zeros = model.dense.clone();
        zeros.matrices().for_each(|matrix| matrix.values.fill(0.0));
        let feature_power = vec![FIRST_FEATURE_POWER; model.features.len()];
        Self { method, steps: 0, momentum: zeros.clone(), power: zeros, feature_power, feature_scales }
    }

    /// Changes the dense weights of a network of this `shape`, and spoils `gradient`. `rate_scale` scales the learning rate.
    pub(super) fn update_dense(&mut self, dense: &mut Dense, shape: &Shape, gradient: &mut Dense, rate_scale: f32) {
        self.steps += 1;
        let (method, rate) = (self.method, rate_scale * DENSE_RATE);
        let correction = 1.0 / (1.0 - libm::powf(POWER_KEPT, self.steps as f32));
        // Muon takes each gate of a layer apart, and leaves the biases and the pair scorers to Adam.
        let gate_widths =
            shape.maps().enumerate().map(|(map, (_, all))| if map < 2 * shape.depth { shape.width } else { all });
        let widths =
            gate_widths.flat_map(|width| [(method == Method::Muon).then_some(width), None]).chain(repeat(None));
        let states = self.momentum.matrices().zip(self.power.matrices());
        let matrices: Vec<_> = dense.matrices().zip(gradient.matrices()).zip(states).zip(widths).collect();
        matrices.into_par_iter().for_each(|(((weights, step), (momentum, power)), width)| {
            simd::vectorised(
                #[inline(always)]
                || {
                    let states = momentum.values.iter_mut().zip(&mut power.values);
                    for ((&weight, step), (momentum, power)) in weights.values.iter().zip(&mut step.values).zip(states)
                    {
                        // A pruned weight must not steer the others. An unused weight's averages would sink to
                        // subnormal numbers, which are very slow.
                        let gradient = if width.is_some() && weight == 0.0 { 0.0 } else { *step } + 1e-10;
                        let kept = if width.is_some() { MUON_MOMENTUM_KEPT } else { MOMENTUM_KEPT };
                        *momentum += (1.0 - kept) * (gradient - *momentum);
                        *power += (1.0 - POWER_KEPT) * (gradient * gradient - *power);
                        *step = match width {
                            Some(_) => gradient + kept * (*momentum - gradient),
                            None => *momentum / ((*power * correction).sqrt() + 1e-4),
                        };
                    }
                },
            );
            width.inspect(|&width| muon::turn_into_step(step, width));
            let decay = if width.is_some() { MUON_WEIGHT_DECAY } else { WEIGHT_DECAY };
            for (weight, step) in weights.values.iter_mut().zip(&step.values) {
                *weight = (*weight - rate * (step + decay * *weight)).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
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
