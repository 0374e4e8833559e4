//! From words to the readouts' sums for each, which know the whole sentence.

use super::features::{self, Case};
use super::lanes::{Lanes, Placed, Window};
use super::layer::Lstm;
use super::readout::Readout;
use super::simd::{BLOCK_OUTPUTS, Strip};
use super::weights::WORD_WIDTH;
use super::word_vectors::WordVectors;
use super::{Network, Reading};
use crate::Word;
use crate::sentence::message::untagged_message;

/// A longer sentence is read in overlapping windows, which fill the lanes as short sentences do.
const WINDOW: usize = 160;
/// The words on each side of a window that are read only for context.
const MARGIN: usize = 12;

/// Scratch space for encoding batches with one network.
#[derive(Default)]
pub(crate) struct Encoder {
    /// A row for each word that is read, and a spare one after each sentence.
    vectors: WordVectors,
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
        sentences: impl Iterator<Item = &'w [Word]> + Clone,
        with_arcs: bool,
    ) {
        self.vectors.start(sentences.clone().map(<[_]>::len).sum());
        self.rows.clear();
        self.starts.clear();
        for words in sentences {
            self.starts.push(self.rows.len());
            // Read apart, what stands round a post's message can't make its last phrase seem unfinished.
            let message = untagged_message(words);
            for part in [0..message.start, message.clone(), message.end..words.len()] {
                let start = self.vectors.len();
                self.push_vectors(&words[part]);
                let end = self.vectors.len();
                self.windows.extend((start..end).step_by(WINDOW).map(|from| Window {
                    read: from.saturating_sub(MARGIN).max(start)..(from + WINDOW + MARGIN).min(end),
                    kept: from..(from + WINDOW).min(end),
                }));
            }
            self.rows.push(self.vectors.len());
            self.vectors.push_spare();
        }
        self.vectors.finish(network);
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

    fn push_vectors(&mut self, words: &[Word]) {
        // Capitals mark names only where there are small letters too.
        let is_shouted =
            !words.iter().any(|word| word.bound_clitic().is_none() && word.form.chars().any(char::is_lowercase));
        for word in words {
            self.rows.push(self.vectors.len());
            if features::is_read(word) {
                self.vectors.push(word, if is_shouted { Case::Lower } else { Case::of(word) });
            }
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
            for (strips, vector) in steps[*first_step..].iter_mut().zip(&self.vectors.rows()[window.read.clone()]) {
                strips.iter_mut().zip(vector.0.as_chunks().0).for_each(|(strip, part)| strip[*lane] = *part);
            }
        }
        for [forwards, backwards] in network.layers.as_chunks().0 {
            self.lstm.run(forwards, &self.lanes, false, &self.below, &mut self.above);
            self.lstm.run(backwards, &self.lanes, true, &self.below, &mut self.above);
            std::mem::swap(&mut self.below, &mut self.above);
        }
    }
}
