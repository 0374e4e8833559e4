//! A logistic regression as a splitter stores it: a signed byte for each hashed feature.

use bytes::Bytes;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::parsing::logistic::Training;

const WEIGHTS: usize = 1 << 15;
/// A log-odds of 1, in stored weights.
pub(super) const ONE: i32 = 24;

pub(super) const TRAINING: Training =
    Training { weights: WEIGHTS, passes: 5, step: 0.2, first_step: 0.8, damping: 0.1, decay: 0.002, overlooked: 0.0 };

/// A case's features, and the right answer.
pub(super) type Example = (Features, bool);

#[derive(Debug, Clone, Default)]
pub(super) struct Classifier(pub(super) Bytes);

impl Classifier {
    /// Without examples, it stays untrained.
    pub(super) fn learn(mut examples: Vec<Example>, training: Training) -> Self {
        if examples.is_empty() {
            return Self::default();
        }
        let stored = |weight: f64| ((weight * f64::from(ONE)).round() as i8).cast_unsigned();
        Self(training.fit(&mut examples).into_iter().map(stored).collect())
    }

    pub(super) fn is_trained(&self) -> bool {
        self.0.len() == WEIGHTS
    }

    /// The log-odds of yes, in units of [`ONE`]. They are 0 if it is untrained.
    pub(super) fn score(&self, features: &Features) -> i32 {
        let weights = features.as_ref().iter().filter_map(|&index| self.0.get(index as usize));
        weights.map(|weight| i32::from(weight.cast_signed())).sum()
    }
}

/// The weights that bear on one case. A feature is known by its value and by how many were added before it.
#[derive(Debug, Clone)]
pub(super) struct Features {
    indices: [u32; 36],
    len: usize,
}

impl Features {
    pub(super) fn new() -> Self {
        Self { indices: [0; _], len: 0 }
    }

    /// Adds a feature, and gives a hash by which others can be crossed with it.
    pub(super) fn add(&mut self, value: impl AsRef<[u8]>) -> u64 {
        self.cross(0, value)
    }

    /// Adds the combination of `value` with an earlier feature.
    pub(super) fn cross(&mut self, earlier: u64, value: impl AsRef<[u8]>) -> u64 {
        self.add_to_set(earlier.wrapping_add(self.len as u64 + 1), value)
    }

    /// Adds one of any number of features whose order means nothing. They come last, and any too many are left out.
    pub(super) fn add_to_set(&mut self, set: u64, value: impl AsRef<[u8]>) -> u64 {
        let hash = xxh3_64_with_seed(value.as_ref(), set);
        if let Some(index) = self.indices.get_mut(self.len) {
            *index = (hash % WEIGHTS as u64) as u32;
            self.len += 1;
        }
        hash
    }
}

impl AsRef<[u32]> for Features {
    fn as_ref(&self) -> &[u32] {
        &self.indices[..self.len]
    }
}
