//! A gold and a test sentence, side by side.

use std::cmp::Ordering;

use super::layout::{Layout, PlacedPhrase};
use super::span::{Crossings, Outcome, Span, pair_off};
use super::totals::{Overlap, Totals};
use crate::Sentence;

/// The latest pair compared. Its buffers are reused for the next.
#[derive(Debug, Clone, Default)]
pub(super) struct Comparison {
    pub gold: Layout,
    pub test: Layout,
    pub same_letters: bool,
    crossings: Crossings,
}

impl Comparison {
    pub fn compare(&mut self, gold: &Sentence, test: &Sentence, pass_mark: f64) -> Totals {
        self.gold.set(gold);
        self.test.set(test);
        self.same_letters = self.gold.letters == self.test.letters;

        let (words, tags) = self.count_words(gold, test);
        let brackets: Overlap = self.brackets().collect();
        let labelled: Overlap = self.phrases().collect();
        let mut counts = Totals { sentences: 1, brackets, labelled, words, tags, ..Totals::default() };
        counts.text_changed = u64::from(!self.same_letters);
        if !self.gold.spans.is_empty() {
            let has_whole = |layout: &Layout| layout.spans.len() > layout.brackets().len();
            let whole_found = self.same_letters && has_whole(&self.gold) && has_whole(&self.test);
            counts.credited = 1;
            counts.credit = (brackets.found + u64::from(whole_found)) as f64 / self.gold.spans.len() as f64;
            counts.passed = u64::from(self.same_letters && counts.credit >= pass_mark);
            counts.exact = u64::from(self.same_letters && brackets.is_perfect());
            counts.crossing = self.count_crossing(brackets);
            counts.uncrossed = u64::from(self.same_letters && counts.crossing == 0);
        }
        counts
    }

    /// What became of each unlabelled bracket.
    pub fn brackets(&self) -> impl Iterator<Item = Outcome<'_, Span>> {
        // With other letters, the test's top phrase is not gold's whole sentence, but one more wrong bracket.
        let test = if self.same_letters { self.test.brackets() } else { &self.test.spans };
        self.outcomes(self.gold.brackets(), test, Span::cmp)
    }

    /// What became of each labelled phrase.
    pub fn phrases(&self) -> impl Iterator<Item = Outcome<'_, PlacedPhrase>> {
        self.outcomes(&self.gold.phrases, &self.test.phrases, PlacedPhrase::cmp)
    }

    /// Positions in different letters can't be compared, so then nothing is found.
    fn outcomes<'a, T>(
        &self,
        gold: &'a [T],
        test: &'a [T],
        order: impl Fn(&T, &T) -> Ordering,
    ) -> impl Iterator<Item = Outcome<'a, T>> {
        let comparable = self.same_letters;
        pair_off(gold, test, move |gold, test| if comparable { order(gold, test) } else { Ordering::Less })
    }

    /// The words found, and the words found with the right tag.
    fn count_words(&self, gold: &Sentence, test: &Sentence) -> (Overlap, Overlap) {
        let tagged = |layout: &Layout, sentence: &Sentence| {
            layout.words.iter().filter(|word| sentence.words[word.index].pos.is_some()).count() as u64
        };
        let mut words = Overlap::default();
        let mut tags = Overlap { found: 0, gold: tagged(&self.gold, gold), test: tagged(&self.test, test) };
        for outcome in self.outcomes(&self.gold.words, &self.test.words, |a, b| a.span.cmp(&b.span)) {
            if let Outcome::Found(in_gold, in_test) = outcome {
                let tag = &gold.words[in_gold.index].pos;
                tags.found += u64::from(tag.is_some() && *tag == test.words[in_test.index].pos);
            }
            words.count(&outcome);
        }
        (words, tags)
    }

    fn count_crossing(&mut self, brackets: Overlap) -> u64 {
        let spurious = brackets.test - brackets.found;
        if spurious == 0 || !self.same_letters {
            return spurious;
        }
        self.crossings.set_tree(self.gold.brackets().iter().copied());
        self.test.brackets().iter().filter(|&&span| self.crossings.crosses(span)).count() as u64
    }
}
