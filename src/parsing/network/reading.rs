//! What the network says of some encoded words: scores for each word, and for any span or arc.

use std::ops::Range;

use super::pairs::Hidden;
use super::weights::{
    FIRST_LABEL, FIRST_RELATION, FITS, IS_HEAD, IS_PHRASE, SPAN_WIDTH, SUM_ONE, distance_class, length_class,
};
use super::{Network, features, simd};
use crate::parsing::bracket::SpanScorer;
use crate::sentence::{Kind, Name, Phrase, Word, tags};

/// A span is kept as a phrase from this probability. F1 is highest at about half of itself, not at one half.
const LEAST_CONFIDENCE: f32 = 0.4;
/// Log-odds below this are surely below [`LEAST_CONFIDENCE`], which saves working out the probability.
const HOPELESS: f32 = -0.5;

/// Some words, as the network sees them.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub(super) network: &'a Network,
    /// A row of the readout's outputs for each word that is read.
    pub(super) sums: &'a [i16],
    /// The same for the arcs' readout.
    pub(super) arc_sums: &'a [i16],
    /// The row of each word, and of the end.
    pub(super) rows: &'a [usize],
}

impl<'a> Reading<'a> {
    /// Some of the words, counted afresh from 0.
    pub(crate) fn part(self, words: Range<usize>) -> Self {
        Self { rows: &self.rows[words.start..=words.end], ..self }
    }

    /// Gives a part of speech to each word that has none.
    pub(crate) fn tag(&self, words: &mut [Word]) {
        let shape = self.network.shape();
        for (word, &row) in words.iter_mut().zip(self.rows).filter(|(word, _)| word.pos.is_none()) {
            if !features::is_read(word) {
                word.pos = Some("SYM".into());
                continue;
            }
            let scores = &self.sums(row)[shape.tag_columns()];
            let mut best = best_of(scores.iter().copied());
            // A word tagged as punctuation would drop out of the tree's structure.
            if word.kind == Kind::Letters && tags::is_punctuation(&shape.tags[best]) {
                let allowed = |(name, &score): (&Name, _)| (!tags::is_punctuation(name)).then_some(score);
                best = best_of(shape.tags.iter().zip(scores).map(allowed));
            }
            word.pos = Some(shape.tags[best].clone());
        }
    }

    /// The log probability, less some constant, that a word is in the network's language of this index.
    pub(crate) fn language(&self, word: usize, language: usize) -> f32 {
        self.word_score(word, self.network.shape().language_columns().start + language)
    }

    /// The log-odds that a word starts a sentence.
    pub(crate) fn starts_sentence(&self, word: usize) -> f32 {
        self.network.shape().start_column().map_or(f32::MIN, |column| self.word_score(word, column))
    }

    /// The log probability, less a constant for each word, that `head` is its head. A root heads itself.
    pub(crate) fn arc(&self, word: usize, head: usize) -> f32 {
        simd::vectorised(
            #[inline(always)]
            || self.network.weights.arcs.score(&self.arc_hidden(word, head), IS_HEAD),
        )
    }

    /// The likeliest relation of a word to this head.
    pub(crate) fn relation(&self, word: usize, head: usize) -> &'a Name {
        let best = simd::vectorised(
            #[inline(always)]
            || self.network.weights.arcs.best(&self.arc_hidden(word, head), FIRST_RELATION),
        );
        &self.network.shape().relations[best]
    }

    fn word_score(&self, word: usize, column: usize) -> f32 {
        f32::from(self.sums(self.rows[word])[column]) / f32::from(SUM_ONE)
    }

    #[inline(always)]
    fn sums(&self, row: usize) -> &[i16] {
        let width = self.network.readout.output_strips() * simd::BLOCK_OUTPUTS;
        &self.sums[row * width..][..width]
    }

    #[inline(always)]
    fn span_hidden(&self, words: Range<usize>) -> Hidden {
        let first = self.rows[words.start];
        let last = self.rows[words.end].saturating_sub(1).max(first);
        self.network.weights.spans.hidden(self.sums(first), self.sums(last), length_class(last + 1 - first))
    }

    #[inline(always)]
    fn arc_hidden(&self, word: usize, head: usize) -> Hidden {
        let (word, head) = (self.rows[word], self.rows[head]);
        let sums = self.arc_sums.as_chunks::<{ 2 * SPAN_WIDTH }>().0;
        self.network.weights.arcs.hidden(&sums[word], &sums[head], distance_class(word, head))
    }
}

impl SpanScorer for Reading<'_> {
    fn fit(&mut self, words: Range<usize>) -> f32 {
        simd::vectorised(
            #[inline(always)]
            || self.network.weights.spans.score(&self.span_hidden(words), FITS),
        )
    }

    fn phrase(&mut self, words: Range<usize>, is_top: bool, out: &mut Vec<Phrase>) {
        let (shape, spans) = (self.network.shape(), &self.network.weights.spans);
        let found = simd::vectorised(
            #[inline(always)]
            || {
                let hidden = self.span_hidden(words.clone());
                let log_odds = spans.score(&hidden, IS_PHRASE);
                if !is_top && log_odds < HOPELESS {
                    return None;
                }
                let mut confidence = logistic(log_odds);
                // One word alone can cross nothing.
                if words.len() > 1 && (is_top || confidence >= LEAST_CONFIDENCE) {
                    confidence *= logistic(spans.score(&hidden, FITS));
                }
                if !is_top && confidence < LEAST_CONFIDENCE {
                    return None;
                }
                Some((&shape.labels[spans.best(&hidden, FIRST_LABEL)], confidence))
            },
        );
        let Some((chain, confidence)) = found else { return };
        let confidence = calibrated(confidence, shape.calibration);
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
pub(crate) fn calibrated(probability: f32, calibration: f32) -> f32 {
    logistic(calibration * libm::logf(probability / (1.0 - probability).max(1e-7)))
}

/// Uses `libm`, because each system's own `exp` rounds differently.
pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}
