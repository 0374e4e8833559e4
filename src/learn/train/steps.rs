//! The order in which several sentences are stepped through together, so that weights are read once for all.

use std::ops::Range;

/// Rows laid out a step at a time: every sentence's first word, then every second word, and so on.
/// With the longest sentence first, those still running at any step are the first few.
///
/// Lengths 3, 2, 1 give the rows `a0 b0 c0 | a1 b1 | a2`.
#[derive(Default)]
pub(super) struct Steps {
    starts: Vec<usize>,
}

impl Steps {
    /// Lays out sentences whose `lengths` never increase.
    pub(super) fn arrange(&mut self, lengths: &[usize]) {
        self.starts.clear();
        self.starts.push(0);
        for position in 0..lengths.first().copied().unwrap_or(0) {
            self.starts.push(self.rows() + lengths.partition_point(|&length| length > position));
        }
    }

    /// The number of words in all.
    pub(super) fn rows(&self) -> usize {
        self.starts.last().copied().unwrap_or(0)
    }

    /// The row of a sentence's word.
    pub(super) fn row(&self, sentence: usize, position: usize) -> usize {
        self.starts[position] + sentence
    }

    /// The rows of each step, from the first words or from the last.
    pub(super) fn each(&self, backwards: bool) -> impl Iterator<Item = Range<usize>> {
        let count = self.starts.len() - 1;
        (0..count).map(move |i| if backwards { count - 1 - i } else { i }).map(|i| self.starts[i]..self.starts[i + 1])
    }
}
