//! The ways to decide brackets, and what the most accurate one asks of a grammar.

use std::ops::Range;

use crate::Phrase;

/// Who decides the brackets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Method {
    /// Section 3.2.2 of the thesis: flat runs of frequent pairs, merged across the highest count first.
    Thesis {
        /// The lowest count at which a pair joins a run. See [`Threshold`].
        threshold: u64,
    },
    /// The best that a table can do alone.
    Table,
    /// A [`SpanScorer`]'s score for each span, plus the table's strength for the two words that meet.
    Grammar {
        /// What one standard deviation of the table's strength is worth in the scorer's log-odds.
        table_weight: f32,
    },
}

/// A grammar's scores for the spans of one sentence. Spans are indices of words, punctuation included.
pub(crate) trait SpanScorer {
    /// The log-odds that the span crosses no true phrase.
    fn fit(&mut self, words: Range<usize>) -> f32;

    /// Pushes the labelled phrases over exactly this span, parent first, if it is one. With `is_top` it always pushes.
    fn phrase(&mut self, words: Range<usize>, is_top: bool, out: &mut Vec<Phrase>);
}
