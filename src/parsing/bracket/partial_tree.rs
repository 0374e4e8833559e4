//! A tree in the making.

use std::ops::Range;

use super::chain::Chain;
use super::merges::Merge;
use super::trace::Trace;
use crate::Phrase;

/// The phrases so far, and the record of how they came about.
pub(super) struct PartialTree<'a> {
    pub chain: &'a Chain,
    pub phrases: Vec<Phrase>,
    pub trace: Option<&'a mut Trace>,
}

impl PartialTree<'_> {
    pub(super) fn push_unlabelled(&mut self, span: Range<usize>) {
        self.phrases.push(Phrase::new(self.chain.words(span), None));
    }

    /// Ends a merge that no grammar scored.
    pub(super) fn keep_if(&mut self, is_phrase: bool, merge: Merge, strength: f32) {
        if is_phrase {
            self.push_unlabelled(merge.span());
        }
        if let Some(trace) = &mut self.trace {
            trace.merge(self.chain, merge, self.phrases.last().filter(|_| is_phrase), strength, None);
        }
    }
}
