//! From words to a vector for each that knows the whole sentence.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::features::{self, Case, Feature};
use super::layer::{Lstm, ZERO};
use super::steps::Steps;
use super::weights::{ACTIVATION_ONE, WEIGHT_ONE, WORD_WIDTH};
use super::{Network, simd};
use crate::Word;
use crate::sentence::message::untagged_message;

/// Sentences stepped together: enough to share each read of the weights, few enough to stay in cache.
const GROUP: usize = 48;
/// A longer sentence is read in overlapping windows, which step together as short sentences do.
const WINDOW: usize = 160;
/// The words on each side of a window that are read only for context.
const MARGIN: usize = 12;
/// Slots in the cache of word vectors.
const CACHED_WORDS: usize = 1 << 13;

type WordVector = [u8; WORD_WIDTH];

/// A stretch of a batch's words that the layers read as if it were a sentence.
struct Window {
    read: Range<usize>,
    kept: Range<usize>,
}

/// Scratch space for encoding batches with one network.
#[derive(Default)]
pub(crate) struct Encoder {
    /// Recent word vectors, by a 64-bit hash of all that they depend on.
    cache: Vec<(u64, WordVector)>,
    vectors: Vec<WordVector>,
    /// Where each sentence ends among `vectors`.
    ends: Vec<usize>,
    windows: Vec<Window>,
    steps: Steps,
    lstm: Lstm,
    below: Vec<u8>,
    above: Vec<u8>,
    /// The top layer's output for each word that is read, in the batch's order.
    states: Vec<u8>,
}

impl Encoder {
    /// Encodes a batch of sentences, in place of the last batch.
    pub(crate) fn encode<'w>(&mut self, network: &Network, sentences: impl Iterator<Item = &'w [Word]>) {
        self.vectors.clear();
        self.ends.clear();
        let mut windows = std::mem::take(&mut self.windows);
        windows.clear();
        for words in sentences {
            // Read apart, what stands round a post's message can't make its last phrase seem unfinished.
            let message = untagged_message(words);
            for part in [0..message.start, message.clone(), message.end..words.len()] {
                let start = self.vectors.len();
                self.push_vectors(network, &words[part]);
                let end = self.vectors.len();
                windows.extend((start..end).step_by(WINDOW).map(|from| Window {
                    read: from.saturating_sub(MARGIN).max(start)..(from + WINDOW + MARGIN).min(end),
                    kept: from..(from + WINDOW).min(end),
                }));
            }
            self.ends.push(self.vectors.len());
        }
        windows.sort_unstable_by_key(|window| Reverse(window.read.len()));
        self.states.resize(self.vectors.len() * network.readout.inputs(), ZERO);
        for group in windows.chunks(GROUP) {
            self.run_layers(network, group);
        }
        self.windows = windows;
    }

    /// The states of one sentence of the batch.
    pub(super) fn states(&self, network: &Network, sentence: usize) -> &[u8] {
        let start = sentence.checked_sub(1).map_or(0, |before| self.ends[before]);
        let width = network.readout.inputs();
        &self.states[start * width..self.ends[sentence] * width]
    }

    fn push_vectors(&mut self, network: &Network, words: &[Word]) {
        // A one-sentence run should not pay to clear a cache that it cannot use.
        let slots = (8 * self.vectors.len()).next_power_of_two().min(CACHED_WORDS);
        if self.cache.len() < slots {
            self.cache = vec![(0, [0; WORD_WIDTH]); slots];
        }
        // Capitals mark names only where there are small letters too.
        let is_shouted =
            !words.iter().any(|word| word.bound_clitic().is_none() && word.form.chars().any(char::is_lowercase));
        for word in words.iter().filter(|word| features::is_read(word)) {
            let spelling = features::spelling(word);
            let case = if is_shouted { Case::Lower } else { Case::of(word) };
            let hints = FxBuildHasher.hash_one((word.kind, case as u8, word.pos.as_deref()));
            // An empty slot holds 0, which no key is.
            let key = xxhash_rust::xxh3::xxh3_64_with_seed(spelling.as_bytes(), hints) | 1 << 63;
            let slot = key as usize & (self.cache.len() - 1);
            if self.cache[slot].0 != key {
                self.cache[slot] = (key, word_vector(network, word, case));
            }
            self.vectors.push(self.cache[slot].1);
        }
    }

    fn run_layers(&mut self, network: &Network, group: &[Window]) {
        let lengths: Vec<usize> = group.iter().map(|window| window.read.len()).collect();
        self.steps.arrange(&lengths);
        let width = network.readout.inputs();
        for buffer in [&mut self.below, &mut self.above] {
            buffer.resize(self.steps.rows() * width.max(WORD_WIDTH), ZERO);
        }
        let rows = self.below.as_chunks_mut().0;
        for (index, window) in group.iter().enumerate() {
            for (position, vector) in self.vectors[window.read.clone()].iter().enumerate() {
                rows[self.steps.row(index, position)] = *vector;
            }
        }
        for [forwards, backwards] in network.layers.as_chunks().0 {
            self.lstm.run(forwards, &self.steps, false, &self.below, &mut self.above);
            self.lstm.run(backwards, &self.steps, true, &self.below, &mut self.above);
            std::mem::swap(&mut self.below, &mut self.above);
        }
        for (index, window) in group.iter().enumerate() {
            for word in window.kept.clone() {
                let row = self.steps.row(index, word - window.read.start);
                self.states[word * width..][..width].copy_from_slice(&self.below[row * width..][..width]);
            }
        }
    }
}

/// The sum of the vectors of a word's known features, held within ±1.
fn word_vector(network: &Network, word: &Word, case: Case) -> WordVector {
    const STEP: i16 = WEIGHT_ONE / ACTIVATION_ONE;
    let vectors = network.weights.vectors.as_chunks::<WORD_WIDTH>().0;
    // Finding every row before reading any lets their cache misses overlap.
    let (mut rows, mut count) = ([0; features::MOST], 0);
    let mut find = |feature: Feature| {
        if let Some(&row) = network.rows.get(&feature) {
            rows[count] = row as usize;
            count += 1;
        }
    };
    features::pieces(features::spelling(word), &mut find);
    find(features::shape(word.kind, case));
    word.pos.as_deref().map(features::given_tag).map(find);
    simd::vectorised(
        #[inline(always)]
        || {
            let mut sums = [0i16; WORD_WIDTH];
            for &row in &rows[..count] {
                for (sum, &value) in sums.iter_mut().zip(&vectors[row]) {
                    *sum += i16::from(value as i8);
                }
            }
            let mut vector = [0; WORD_WIDTH];
            for (value, sum) in vector.iter_mut().zip(sums) {
                *value = ((sum.clamp(-WEIGHT_ONE, WEIGHT_ONE) + WEIGHT_ONE) / STEP) as u8;
            }
            vector
        },
    )
}
