//! Each word's vector: the sum of its features' vectors, held within ±1.
//!
//! The features' vectors are far larger than the processor's cache, so a batch's words are gathered first, and then
//! wait for memory together.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::features::{self, Case, Feature};
use super::weights::{ACTIVATION_ONE, WEIGHT_ONE, WORD_WIDTH};
use super::{Network, simd};
use crate::Word;

/// The most slots for recent words.
const MOST_SLOTS: usize = 1 << 13;
/// The row of a feature that has no vector.
const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct WordVector(pub [u8; WORD_WIDTH]);

/// A word of the batch.
struct Wanted {
    slot: u32,
    /// How many of the batch's features are its own. With none, its slot has it already.
    features: u32,
}

/// The vectors of a batch's words, with a cache of recent ones.
#[derive(Default)]
pub(super) struct WordVectors {
    /// For each slot, a hash of all that its vector depends on. An empty slot holds 0, which no key is.
    keys: Vec<u64>,
    slots: Vec<WordVector>,
    wanted: Vec<Wanted>,
    /// The features of the words that the cache lacks, and then their rows.
    features: Vec<Feature>,
    vectors: Vec<WordVector>,
}

impl WordVectors {
    /// Starts a batch of about so many words.
    pub(super) fn start(&mut self, words: usize) {
        // A one-sentence run should not pay to clear a cache that it cannot use.
        let slots = (16 * words).next_power_of_two().min(MOST_SLOTS);
        if self.keys.len() < slots {
            (self.keys, self.slots) = (vec![0; slots], vec![WordVector([0; _]); slots]);
        }
        self.wanted.clear();
        self.features.clear();
    }

    /// The rows so far.
    pub(super) fn len(&self) -> usize {
        self.wanted.len()
    }

    pub(super) fn push(&mut self, word: &Word, case: Case) {
        let spelling = features::spelling(word);
        let hints = FxBuildHasher.hash_one((word.kind, case as u8, word.pos.as_deref()));
        let key = xxhash_rust::xxh3::xxh3_64_with_seed(spelling.as_bytes(), hints) | 1 << 63;
        let (slot, first) = (key as usize & (self.keys.len() - 1), self.features.len());
        simd::prefetch(&self.slots[slot].0[0]);
        if std::mem::replace(&mut self.keys[slot], key) != key {
            features::pieces(spelling, |feature| self.features.push(feature));
            self.features.push(features::shape(word.kind, case));
            self.features.extend(word.pos.as_deref().map(features::given_tag));
        }
        self.wanted.push(Wanted { slot: slot as u32, features: (self.features.len() - first) as u32 });
    }

    /// Adds a row that is never read.
    pub(super) fn push_spare(&mut self) {
        self.wanted.push(Wanted { slot: 0, features: 0 });
    }

    /// Works out the vector of each row.
    pub(super) fn finish(&mut self, network: &Network) {
        const STEP: i16 = WEIGHT_ONE / ACTIVATION_ONE;
        let Self { slots, wanted, features: rows, vectors, .. } = self;
        let stored = network.weights.vectors.as_chunks::<WORD_WIDTH>().0;
        for feature in rows.iter_mut() {
            *feature = network.rows.get(feature).copied().unwrap_or(NO_ROW);
            stored.get(*feature as usize).inspect(|vector| simd::prefetch(&vector[0]));
        }
        let mut rows = rows.iter();
        vectors.clear();
        simd::vectorised(
            #[inline(always)]
            || {
                for &Wanted { slot, features } in wanted.iter() {
                    let slot = &mut slots[slot as usize];
                    if features > 0 {
                        let mut sums = [0i16; WORD_WIDTH];
                        for &row in rows.by_ref().take(features as usize) {
                            for (sum, &value) in sums.iter_mut().zip(stored.get(row as usize).unwrap_or(&[0; _])) {
                                *sum += i16::from(value as i8);
                            }
                        }
                        for (value, sum) in slot.0.iter_mut().zip(sums) {
                            *value = ((sum.clamp(-WEIGHT_ONE, WEIGHT_ONE) + WEIGHT_ONE) / STEP) as u8;
                        }
                    }
                    vectors.push(*slot);
                }
            },
        );
    }

    /// A vector for each row, after [`Self::finish`].
    pub(super) fn rows(&self) -> &[WordVector] {
        &self.vectors
    }
}
