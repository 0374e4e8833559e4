//! Trains the network by gradient descent, in floating point.

mod affine;
mod arc_loss;
mod batch;
mod distillation;
mod gradient;
mod losses;
mod matrix;
mod model;
mod muon;
mod optimiser;
mod pairs;
mod pass;
mod pruning;
mod recurrent;
mod refining;
mod span_loss;
mod steps;
#[cfg(test)]
mod tests;

use batch::FeatureRows;
use gradient::Gradient;
use model::Model;
pub(super) use optimiser::Method;
use optimiser::Optimiser;
use pruning::Pruner;

use super::examples::{Example, Examples};
use crate::parsing::network::weights::Weights;
use crate::{Error, Result};

/// The number of LSTM layers.
const DEPTH: usize = 2;

/// The sentences of a batch are of about this many lengths: few enough to step together, and enough to vary.
const LENGTHS: usize = 2;

/// The settings that depend on how much data there is, and on whether a network is being refined.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hyperparameters {
    /// The words in each update.
    pub batch_words: usize,
    /// The width of a new network.
    pub width: usize,
    /// The share of activations that are hidden from the next layer.
    pub dropout: f32,
    pub method: Method,
}

/// What training starts from. The examples continue the numbering of any weights.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Random,
    /// A network that is to take in the examples, and keep what it knew.
    Refining(&'a Weights),
    /// A network that has learned the examples, and is to lose this share of its blocks but answer as it does now.
    Pruning(&'a Weights, f32),
}

impl<'a> Start<'a> {
    pub(super) fn weights(self) -> Option<&'a Weights> {
        match self {
            Self::Random => None,
            Self::Refining(weights) | Self::Pruning(weights, _) => Some(weights),
        }
    }
}

/// A network in training.
pub(super) struct Trainer {
    model: Model,
    rows: FeatureRows,
    optimiser: Optimiser,
    gradient: Gradient,
    pruner: Pruner,
    /// The scale of the dense weights' learning rate.
    dense_scale: f32,
    is_refining: bool,
    hyperparameters: Hyperparameters,
    threads: rayon::ThreadPool,
    rng: fastrand::Rng,
}

impl Trainer {
    pub(super) fn new(
        examples: &Examples,
        start: Start,
        mut hyperparameters: Hyperparameters,
        seed: u64,
        threads: usize,
    ) -> Result<Self> {
        let (stored, mut rng) = (start.weights(), fastrand::Rng::with_seed(seed));
        let features = match start {
            Start::Pruning(stored, _) => stored.features.iter().copied().collect(),
            _ => examples.choose_features(stored.map_or(&[], |stored| &stored.features)),
        };
        let (depth, width) =
            stored.map_or((DEPTH, hyperparameters.width), |stored| (stored.shape.depth, stored.shape.width));
        let shape = examples.shape(depth, width, features.len());
        let mut model = Model::random(shape, features.iter().copied().collect(), &mut rng);
        if let Some(stored) = stored {
            model.start_from(stored);
        }
        let rows = FeatureRows::new(examples, features);
        let count = model.features.len();
        let (dense_scale, feature_scales, pruned_share) = match start {
            Start::Random => (1.0, vec![1.0; count], 0.0),
            Start::Refining(_) => {
                (refining::dense_scale(examples), refining::feature_scales(examples, &rows, count), 0.0)
            }
            Start::Pruning(_, share) => {
                // There is no harm in learning the teacher by heart.
                hyperparameters.dropout = 0.0;
                (0.8, vec![0.15; count], share)
            }
        };
        let threads = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build();
        let threads = threads.map_err(|error| Error::from(std::io::Error::other(error)))?;
        let teacher = matches!(start, Start::Pruning(..)).then(|| model.clone());
        Ok(Self {
            rows,
            dense_scale,
            is_refining: matches!(start, Start::Refining(_)),
            optimiser: Optimiser::new(&model, hyperparameters.method, feature_scales),
            gradient: Gradient::new(&model, teacher, threads.current_num_threads(), hyperparameters.batch_words),
            pruner: Pruner::new(&model.dense.maps, pruned_share),
            model,
            hyperparameters,
            threads,
            rng,
        })
    }

    /// Cuts a pass over `examples` into batches, in a random order.
    pub(super) fn plan<'e>(&mut self, mut examples: Vec<&'e Example>) -> Vec<Vec<&'e Example>> {
        self.rng.shuffle(&mut examples);
        // By length, the copies of a correction would share a few batches, and be learned in a few wild steps.
        if !self.is_refining {
            examples.sort_by_cached_key(|example| example.tokens.len() * (20 + self.rng.usize(..6)));
        }
        let mut alike = vec![Vec::new()];
        let mut words = 0;
        for example in examples {
            if words >= self.hyperparameters.batch_words / LENGTHS {
                alike.push(Vec::new());
                words = 0;
            }
            words += example.tokens.len();
            alike.last_mut().expect("there is a first").push(example);
        }
        self.rng.shuffle(&mut alike);
        alike.chunks(LENGTHS).map(<[_]>::concat).collect()
    }

    /// Learns from one batch when `done`, from 0 to 1, of all training is behind.
    pub(super) fn update(&mut self, batch: &[&Example], done: f32) {
        /// The learning rates rise for this share of training, then fall to nothing.
        const WARM_UP: f32 = 0.03;
        let Self { model, rows, optimiser, gradient, pruner, dense_scale, hyperparameters, threads, rng, .. } = self;
        let rate_scale = (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP)).max(0.01);
        let parts = batch::parts(batch, threads.current_num_threads(), rng);
        threads.install(|| {
            gradient.set(model, parts, rows, hyperparameters.dropout);
            optimiser.update_dense(&mut model.dense, &model.shape, &mut gradient.dense, rate_scale * *dense_scale);
            optimiser.update_features(&mut model.vectors, gradient.of_features(), rate_scale);
            pruner.prune(&mut model.dense.maps, &optimiser.power.maps, done);
        });
    }

    /// Whether all that is to be pruned has been.
    pub(super) fn is_pruned(&self) -> bool {
        self.pruner.is_finished()
    }

    /// The network so far, as it would be stored.
    pub(super) fn weights(&self, calibration: f32) -> Weights {
        let mut weights = self.model.to_weights();
        weights.shape.calibration = calibration;
        weights
    }
}
