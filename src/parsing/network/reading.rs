//! The network's opinions about one encoded sentence: a tag for each word, and a score for any span.

use std::ops::Range;

use super::weights::{FIRST_LABEL, FITS, IS_PHRASE, SPAN_WEIGHT_ONE, SPAN_WIDTH, SUM_ONE, length_class};
use super::{Encoder, Network, features, simd};
use crate::parsing::bracket::SpanScorer;
use crate::sentence::{Kind, Phrase, Word, tags};

/// A span is kept as a phrase from this probability. F1 is highest at about half of itself, not at one half.
const LEAST_CONFIDENCE: f32 = 0.4;

/// Scratch space for a [`Reading`].
#[derive(Default)]
pub struct Readout {
    /// For each word that is read: its start vector, its end vector and its tag scores.
    sums: Vec<i16>,
    /// For each word, and for the sentence's end, the number of read words before it.
    rows: Vec<usize>,
}

/// One sentence, as the network sees it.
pub struct Reading<'a> {
    network: &'a Network,
    readout: &'a Readout,
}

type Hidden = [i16; SPAN_WIDTH];

impl Readout {
    /// Reads `words`, which are sentence number `sentence` of the encoder's batch.
    pub fn read<'a>(
        &'a mut self,
        network: &'a Network,
        encoder: &Encoder,
        sentence: usize,
        words: &[Word],
    ) -> Reading<'a> {
        self.rows.clear();
        let mut count = 0;
        for word in words {
            self.rows.push(count);
            count += usize::from(features::is_read(word));
        }
        self.rows.push(count);
        // The spare row stands in when a span holds no word that is read.
        self.sums.resize((count + 1) * network.readout.outputs(), 0);
        self.sums[count * network.readout.outputs()..].fill(0);
        network.readout.apply(encoder.states(network, sentence), &mut self.sums);
        Reading { network, readout: self }
    }
}

impl Reading<'_> {
    /// Gives a part of speech to each word that has none.
    pub fn tag(&self, words: &mut [Word]) {
        let names = &self.network.weights.shape.tags;
        for (word, &row) in words.iter_mut().zip(&self.readout.rows).filter(|(word, _)| word.pos.is_none()) {
            if !features::is_read(word) {
                word.pos = Some("SYM".into());
                continue;
            }
            let scores = &self.sums(row)[2 * SPAN_WIDTH..][..names.len()];
            let mut best = best_of(scores.iter().copied());
            // A word tagged as punctuation would drop out of the tree's structure.
            if word.kind == Kind::Letters && tags::is_punctuation(&names[best]) {
                let allowed = |(name, &score): (&crate::Name, _)| (!tags::is_punctuation(name)).then_some(score);
                best = best_of(names.iter().zip(scores).map(allowed));
            }
            word.pos = Some(names[best].clone());
        }
    }

    #[inline(always)]
    fn sums(&self, row: usize) -> &[i16] {
        let width = self.network.readout.outputs();
        &self.readout.sums[row * width..][..width]
    }

    /// The first word's start vector, plus the last word's end vector, plus a vector for the length; no less than 0.
    #[inline(always)]
    fn hidden(&self, words: Range<usize>) -> Hidden {
        let first = self.readout.rows[words.start];
        let last = self.readout.rows[words.end].saturating_sub(1).max(first);
        let start = &self.sums(first)[..SPAN_WIDTH];
        let end = &self.sums(last)[SPAN_WIDTH..2 * SPAN_WIDTH];
        let length = &self.network.weights.lengths[length_class(last + 1 - first) * SPAN_WIDTH..][..SPAN_WIDTH];
        let mut hidden = [0; SPAN_WIDTH];
        for i in 0..SPAN_WIDTH {
            hidden[i] = start[i].saturating_add(end[i]).saturating_add(length[i]).max(0);
        }
        hidden
    }

    #[inline(always)]
    fn score(&self, hidden: &Hidden, output: usize) -> f32 {
        let weights = &self.network.weights;
        let row = &weights.span_weights.as_chunks::<SPAN_WIDTH>().0[output];
        let mut sum = i32::from(weights.span_bias[output]) * i32::from(SPAN_WEIGHT_ONE);
        for i in 0..SPAN_WIDTH {
            sum = sum.wrapping_add(i32::from(hidden[i]) * i32::from(row[i]));
        }
        sum as f32 / (f32::from(SUM_ONE) * f32::from(SPAN_WEIGHT_ONE))
    }
}

impl SpanScorer for Reading<'_> {
    fn fit(&mut self, words: Range<usize>) -> f32 {
        simd::vectorised(
            #[inline(always)]
            || self.score(&self.hidden(words), FITS),
        )
    }

    fn phrase(&mut self, words: Range<usize>, is_top: bool, out: &mut Vec<Phrase>) {
        let labels = &self.network.weights.shape.labels;
        let found = simd::vectorised(
            #[inline(always)]
            || {
                let hidden = self.hidden(words.clone());
                let mut confidence = logistic(self.score(&hidden, IS_PHRASE));
                // One word alone can cross nothing.
                if words.len() > 1 && (is_top || confidence >= LEAST_CONFIDENCE) {
                    confidence *= logistic(self.score(&hidden, FITS));
                }
                if !is_top && confidence < LEAST_CONFIDENCE {
                    return None;
                }
                let mut best = (0, f32::MIN);
                for label in 0..labels.len() {
                    let score = self.score(&hidden, FIRST_LABEL + label);
                    if score > best.1 {
                        best = (label, score);
                    }
                }
                Some((&labels[best.0], confidence))
            },
        );
        let Some((chain, confidence)) = found else { return };
        let confidence = calibrated(confidence, self.network.weights.shape.calibration);
        let phrase = |label| Phrase { confidence: Some(confidence), ..Phrase::new(words.clone(), label) };
        if chain.is_empty() {
            out.push(phrase(None));
        }
        out.extend(chain.iter().map(|label| phrase(Some(label.clone()))));
    }
}

/// The index of the highest score, and of the first on a tie.
fn best_of<T: Ord>(scores: impl Iterator<Item = T>) -> usize {
    scores.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(index, _)| index)
}

/// The probability whose log-odds are `calibration` times those of `probability`.
pub fn calibrated(probability: f32, calibration: f32) -> f32 {
    logistic(calibration * libm::logf(probability / (1.0 - probability).max(1e-7)))
}

/// Uses `libm`, because each system's own `exp` rounds differently.
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
