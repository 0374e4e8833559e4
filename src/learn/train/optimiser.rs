//! Turns gradients into changes of the weights.

use super::knob;
use super::matrix::{Matrix, Panels, add_scaled, dot};
use super::model::{Dense, Model};
use crate::network::simd;
use crate::network::weights::{WEIGHT_ONE, WORD_WIDTH};

/// The largest weight that a byte can store.
const LARGEST_WEIGHT: f32 = i8::MAX as f32 / WEIGHT_ONE as f32;

/// Muon for the recurrent layers' weights, Adam for the other dense ones, and AdaGrad for each feature's vector.
pub struct Optimiser {
    steps: i32,
    momentum: Dense,
    power: Dense,
    /// For each feature, the sum of its gradient's mean squares so far.
    feature_power: Vec<f32>,
}

impl Optimiser {
    pub fn new(model: &Model) -> Self {
        let mut zeros = model.dense.clone();
        zeros.matrices().for_each(|matrix| matrix.values.fill(0.0));
        Self {
            steps: 0,
            momentum: zeros.clone(),
            power: zeros,
            feature_power: vec![knob("G0", 0.01); model.features.len()],
        }
    }

    /// Changes the dense weights. `pace` runs from 0 to 1, and scales every learning rate.
    pub fn update_dense(&mut self, dense: &mut Dense, gradient: &mut Dense, pace: f32) {
        self.steps += 1;
        let recurrent = dense.maps.len() - 2;
        let (rate, muon, decay) = (pace * knob("LR", 0.004), pace * knob("MUON", 0.0), knob("WD", 0.02));
        let correction = 1.0 / (1.0 - libm::powf(0.98, self.steps as f32));
        let state = self.momentum.matrices().zip(self.power.matrices());
        for (index, ((weights, gradient), (momentum, power))) in
            dense.matrices().zip(gradient.matrices()).zip(state).enumerate()
        {
            if muon > 0.0 && index < 2 * recurrent && index % 2 == 0 {
                for (momentum, gradient) in momentum.values.iter_mut().zip(&mut gradient.values) {
                    *momentum = 0.9 * *momentum + *gradient;
                    *gradient += 0.9 * *momentum;
                }
                orthogonalise(gradient);
                let scale = 0.2 * (weights.columns.max(weights.height()) as f32).sqrt();
                for (weight, direction) in weights.values.iter_mut().zip(&gradient.values) {
                    *weight =
                        (*weight - muon * (scale * direction + decay * *weight)).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                }
                continue;
            }
            simd::vectorised(
                #[inline(always)]
                || {
                    let state = momentum.values.iter_mut().zip(&mut power.values);
                    for ((weight, gradient), (momentum, power)) in
                        weights.values.iter_mut().zip(&gradient.values).zip(state)
                    {
                        let gradient = gradient + 1e-10;
                        *momentum += 0.1 * (gradient - *momentum);
                        *power += 0.02 * (gradient * gradient - *power);
                        let change = *momentum / ((*power * correction).sqrt() + 1e-4) + decay * *weight;
                        *weight = (*weight - rate * change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
                    }
                },
            );
        }
    }

    /// Changes the vectors of the features that were shown, given as (feature's row, errors at its word).
    pub fn update_features(&mut self, vectors: &mut Matrix, mut shown: Vec<(u32, &[f32])>, pace: f32) {
        let rate = pace * knob("ELR", 0.1);
        shown.sort_by_key(|&(row, _)| row);
        simd::vectorised(
            #[inline(always)]
            || {
                for uses in shown.chunk_by(|a, b| a.0 == b.0) {
                    let mut gradient = [0.0; WORD_WIDTH];
                    for (_, errors) in uses {
                        add_scaled(&mut gradient, 1.0, errors);
                    }
                    let row = uses[0].0 as usize;
                    self.feature_power[row] += dot(&gradient, &gradient) / WORD_WIDTH as f32;
                    add_scaled(vectors.row_mut(row), -rate / self.feature_power[row].sqrt(), &gradient);
                }
            },
        );
    }
}

/// Brings all of a matrix's singular values near 1, by Newton-Schulz iteration.
fn orthogonalise(matrix: &mut Matrix) {
    let is_tall = matrix.height() > matrix.columns;
    let (mut x, mut transposed, mut panels) = (Matrix::default(), Matrix::default(), Panels::default());
    if is_tall {
        matrix.transpose_into(&mut x)
    } else {
        x.clone_from(matrix)
    }
    let scale = 1.0 / (dot(&x.values, &x.values).sqrt() + 1e-7);
    x.values.iter_mut().for_each(|value| *value *= scale);
    let size = x.height();
    for _ in 0..knob("NS", 4.0) as usize {
        let mut gram = Matrix::zeros(size, size);
        x.transpose_into(&mut transposed);
        panels.pack(&transposed);
        panels.add_product(&x.values, &mut gram.values);
        let mut polynomial = gram.clone();
        polynomial.values.iter_mut().for_each(|value| *value *= -4.775 / 2.0315);
        panels.pack(&gram);
        panels.add_product(&gram.values, &mut polynomial.values);
        polynomial.values.iter_mut().for_each(|value| *value *= 2.0315);
        panels.pack(&x);
        x.values.iter_mut().for_each(|value| *value *= 3.4445);
        panels.add_product(&polynomial.values, &mut x.values);
    }
    if is_tall { x.transpose_into(matrix) } else { *matrix = x }
}
