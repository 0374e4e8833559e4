//! The words of a sentence that take part in the merges.

use std::ops::Range;

use super::estimates::Bond;

/// The words that take part in the merges, and what the table says of each gap between them.
#[derive(Debug, Default)]
pub(super) struct Chain {
    /// Each one's index in the sentence.
    pub kept: Vec<usize>,
    /// Bond `gap` lies before word `gap`. The first and the last stand for the ends of the sentence.
    pub bonds: Vec<Bond>,
}

impl Chain {
    pub(super) fn len(&self) -> usize {
        self.kept.len()
    }

    /// The sentence's words from the first of `span` to its last. So a skipped word falls into the lowest phrase that
    /// has a word on both sides of it.
    pub(super) fn words(&self, span: Range<usize>) -> Range<usize> {
        self.kept[span.start]..self.kept[span.end - 1] + 1
    }
}
