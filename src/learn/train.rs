//! Trains the network by gradient descent, in floating point.

mod affine;
mod arc_loss;
mod batch;
mod losses;
mod matrix;
mod model;
mod optimiser;
mod pairs;
mod pass;
mod recurrent;
mod span_loss;
#[cfg(test)]
mod tests;

use affine::Packed;
use batch::{Batch, FeatureRows};
use matrix::add_scaled;
use model::Model;
use optimiser::Optimiser;
use pass::Pass;

use super::examples::{Example, Examples};
use crate::parsing::network::weights::Weights;

/// The number of LSTM layers.
const DEPTH: usize = 2;

/// A batch is always cut in this many parts, so that the number of threads cannot change the result.
const PARTS: usize = 2;

/// The settings that depend on how much data there is, and on whether a network is being refined.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hyperparameters {
    /// The words in each update.
    pub batch_words: usize,
    /// The width of a new network.
    pub width: usize,
    /// The share of activations that are hidden from the next layer.
    pub dropout: f32,
    /// The scale of the dense weights' learning rates.
    pub dense_rate_scale: f32,
    /// The scale of the feature vectors' learning rate.
    pub feature_rate_scale: f32,
}

/// A network in training.
pub(super) struct Trainer {
    model: Model,
    rows: FeatureRows,
    optimiser: Optimiser,
    maps: Vec<Packed>,
    passes: [Pass; PARTS],
    hyperparameters: Hyperparameters,
    threads: usize,
    rng: fastrand::Rng,
}

impl Trainer {
    /// Starts from random weights, or from a `stored` network whose numbering `examples` continues.
    pub(super) fn new(
        examples: &Examples,
        stored: Option<&Weights>,
        hyperparameters: Hyperparameters,
        seed: u64,
        threads: usize,
    ) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let features = examples.choose_features(stored.map_or(&[], |stored| &stored.features));
        let (depth, width) =
            stored.map_or((DEPTH, hyperparameters.width), |stored| (stored.shape.depth, stored.shape.width));
        let shape = examples.shape(depth, width, features.len());
        let mut model = Model::random(shape, features.iter().copied().collect(), &mut rng);
        if let Some(stored) = stored {
            model.start_from(stored);
        }
        Self {
            rows: FeatureRows::new(examples, features),
            optimiser: Optimiser::new(&model),
            maps: model.dense.maps.iter().map(|_| Packed::default()).collect(),
            passes: std::array::from_fn(|_| Pass::new(&model)),
            model,
            hyperparameters,
            threads,
            rng,
        }
    }

    /// Cuts a pass over `examples` into parts of batches, in a random order. The sentences of a part are
    /// of about one length, so that they step together to the end.
    pub(super) fn plan<'e>(&mut self, mut examples: Vec<&'e Example>) -> Vec<[Vec<&'e Example>; PARTS]> {
        self.rng.shuffle(&mut examples);
        examples.sort_by_cached_key(|example| example.tokens.len() * (20 + self.rng.usize(..6)));
        let mut parts = vec![Vec::new()];
        let mut words = 0;
        for example in examples {
            if words >= self.hyperparameters.batch_words / PARTS {
                parts.push(Vec::new());
                words = 0;
            }
            words += example.tokens.len();
            parts.last_mut().expect("there is a first part").push(example);
        }
        self.rng.shuffle(&mut parts);
        parts
            .chunks_mut(PARTS)
            .map(|parts| std::array::from_fn(|i| parts.get_mut(i).map(std::mem::take).unwrap_or_default()))
            .collect()
    }

    /// Learns from one batch when `done`, from 0 to 1, of all training is behind.
    pub(super) fn update(&mut self, parts: &[Vec<&Example>; PARTS], done: f32) {
        /// The learning rates rise for this share of training, then fall to nothing.
        const WARM_UP: f32 = 0.03;
        self.maps.iter_mut().zip(&self.model.dense.maps).for_each(|(packed, map)| packed.pack(map));
        let (mut first_rng, mut second_rng) = (self.rng.fork(), self.rng.fork());
        let work = |pass: &mut Pass, part: usize, rng: &mut fastrand::Rng| {
            let batch = Batch::new(&parts[part], &self.rows, rng);
            pass.run(&self.model, &self.maps, &batch, self.hyperparameters.dropout, rng);
            batch.features
        };
        let [first, second] = &mut self.passes;
        let features_shown = if self.threads > 1 {
            std::thread::scope(|scope| {
                let other = scope.spawn(|| work(second, 1, &mut second_rng));
                [work(first, 0, &mut first_rng), other.join().expect("a training thread never panics")]
            })
        } else {
            [work(first, 0, &mut first_rng), work(second, 1, &mut second_rng)]
        };

        let rate_scale = (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP)).max(0.01);
        for (total, part) in first.gradient.matrices().zip(second.gradient.matrices()) {
            add_scaled(&mut total.values, 1.0, &part.values);
        }
        self.optimiser.update_dense(
            &mut self.model.dense,
            &mut first.gradient,
            rate_scale * self.hyperparameters.dense_rate_scale,
        );
        let shown = self.passes.iter().zip(&features_shown).flat_map(|(pass, features)| {
            features.iter().map(|&(row, feature)| (feature, pass.word_gradients.row(row as usize)))
        });
        self.optimiser.update_features(
            &mut self.model.vectors,
            shown.collect(),
            rate_scale * self.hyperparameters.feature_rate_scale,
        );
    }

    /// The network so far, as it would be stored.
    pub(super) fn weights(&self, calibration: f32) -> Weights {
        let mut weights = self.model.to_weights();
        weights.shape.calibration = calibration;
        weights
    }
}
