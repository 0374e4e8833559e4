//! From words to the readouts' sums for each, which know the whole sentence.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::features::{self, Case, Feature};
use super::lanes::{Lanes, Placed, Window};
use super::layer::Lstm;
use super::readout::Readout;
use super::simd::{BLOCK_OUTPUTS, Strip};
use super::weights::{ACTIVATION_ONE, WEIGHT_ONE, WORD_WIDTH};
use super::{Network, Reading, simd};
use crate::Word;
use crate::sentence::message::untagged_message;

/// A longer sentence is read in overlapping windows, which fill the lanes as short sentences do.
const WINDOW: usize = 160;
/// The words on each side of a window that are read only for context.
const MARGIN: usize = 12;
/// Slots in the cache of word vectors.
const CACHED_WORDS: usize = 1 << 13;

type WordVector = [u8; WORD_WIDTH];

/// Scratch space for encoding batches with one network.
#[derive(Default)]
pub(crate) struct Encoder {
    /// Recent word vectors, by a 64-bit hash of all that they depend on.
    cache: Vec<(u64, WordVector)>,
    /// A row for each word that is read, and a spare one after each sentence.
    vectors: Vec<WordVector>,
    /// For each sentence: the row of each word, and of the end. A word that is not read has the next one's.
    rows: Vec<usize>,
    /// Where each sentence starts among `rows`.
    starts: Vec<usize>,
    windows: Vec<Window>,
    lanes: Lanes,
    lstm: Lstm,
    below: Vec<Strip<u8>>,
    above: Vec<Strip<u8>>,
    readout: Readout,
    arc_readout: Readout,
}

impl Encoder {
    /// Encodes a batch of sentences, in place of the last batch. Arcs can be scored only `with_arcs`.
    pub(crate) fn encode<'w>(
        &mut self,
        network: &Network,
        sentences: impl Iterator<Item = &'w [Word]>,
        with_arcs: bool,
    ) {
        self.vectors.clear();
        self.rows.clear();
        self.starts.clear();
        for words in sentences {
            self.starts.push(self.rows.len());
            // Read apart, what stands round a post's message can't make its last phrase seem unfinished.
            let message = untagged_message(words);
            for part in [0..message.start, message.clone(), message.end..words.len()] {
                let start = self.vectors.len();
                self.push_vectors(network, &words[part]);
                let end = self.vectors.len();
                self.windows.extend((start..end).step_by(WINDOW).map(|from| Window {
                    read: from.saturating_sub(MARGIN).max(start)..(from + WINDOW + MARGIN).min(end),
                    kept: from..(from + WINDOW).min(end),
                }));
            }
            self.rows.push(self.vectors.len());
            self.vectors.push([0; WORD_WIDTH]);
        }
        self.starts.push(self.rows.len());

        let arcs = network.arc_readout.as_ref().filter(|_| with_arcs);
        let spare_rows = self.starts[1..].iter().map(|&start| self.rows[start - 1]);
        self.readout.prepare(&network.readout, self.vectors.len(), spare_rows.clone());
        arcs.inspect(|arcs| self.arc_readout.prepare(arcs, self.vectors.len(), spare_rows));
        self.windows.sort_unstable_by_key(|window| window.read.len());
        while !self.windows.is_empty() {
            self.lanes.fill(&mut self.windows);
            self.run_layers(network);
            self.readout.read(&network.readout, &self.lanes, &self.below);
            arcs.inspect(|arcs| self.arc_readout.read(arcs, &self.lanes, &self.below));
        }
    }

    /// What the network says of one sentence of the batch.
    pub(crate) fn reading<'a>(&'a self, network: &'a Network, sentence: usize) -> Reading<'a> {
        let rows = &self.rows[self.starts[sentence]..self.starts[sentence + 1]];
        Reading { network, sums: self.readout.sums(), arc_sums: self.arc_readout.sums(), rows }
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
        for word in words {
            self.rows.push(self.vectors.len());
            if !features::is_read(word) {
                continue;
            }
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

    /// Leaves the top layer's outputs in `below`.
    fn run_layers(&mut self, network: &Network) {
        const WORD_STRIPS: usize = WORD_WIDTH / BLOCK_OUTPUTS;
        let length = self.lanes.steps() * network.readout.input_strips().max(WORD_STRIPS);
        for buffer in [&mut self.below, &mut self.above] {
            buffer.resize(length.max(buffer.len()), Strip::default());
        }
        let steps = self.below.as_chunks_mut::<WORD_STRIPS>().0;
        for Placed { window, lane, first_step } in &self.lanes.windows {
            for (strips, vector) in steps[*first_step..].iter_mut().zip(&self.vectors[window.read.clone()]) {
                strips.iter_mut().zip(vector.as_chunks().0).for_each(|(strip, part)| strip[*lane] = *part);
            }
        }
        for [forwards, backwards] in network.layers.as_chunks().0 {
            self.lstm.run(forwards, &self.lanes, false, &self.below, &mut self.above);
            self.lstm.run(backwards, &self.lanes, true, &self.below, &mut self.above);
            std::mem::swap(&mut self.below, &mut self.above);
        }
    }
}

/// The sum of the vectors of a word's known features, held within ±1.
fn word_vector(network: &Network, word: &Word, case: Case) -> WordVector {
    const STEP: i16 = WEIGHT_ONE / ACTIVATION_ONE;
    let vectors = network.weights.vectors.as_chunks::<WORD_WIDTH>().0;
    // In a loop of their own, the look-ups wait for memory together. So do the reads of the rows.
    let (mut all, mut count) = ([0; features::MOST], 0);
    let mut add = |feature: Feature| {
        all[count] = feature;
        count += 1;
    };
    features::pieces(features::spelling(word), &mut add);
    add(features::shape(word.kind, case));
    word.pos.as_deref().map(features::given_tag).map(add);
    let mut rows = [None; features::MOST];
    rows.iter_mut().zip(&all[..count]).for_each(|(row, feature)| *row = network.rows.get(feature).copied());
    simd::vectorised(
        #[inline(always)]
        || {
            let mut sums = [0i16; WORD_WIDTH];
            for &row in rows[..count].iter().flatten() {
                for (sum, &value) in sums.iter_mut().zip(&vectors[row as usize]) {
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
