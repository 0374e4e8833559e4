//! A gold and a test sentence, side by side.

use std::cmp::Ordering;

use super::annotation;
use super::layout::{Layout, PlacedPhrase};
use super::post::Unit;
use super::span::{Crossings, Outcome, Span, pair_off};
use super::totals::{Overlap, Totals};

/// The latest pair compared. Its buffers are reused for the next.
#[derive(Debug, Clone, Default)]
pub(super) struct Comparison {
    pub gold: Layout,
    pub test: Layout,
    pub same_letters: bool,
    /// The indices, in gold and in the test, of each word that both have.
    pub found_words: Vec<[usize; 2]>,
    crossings: Crossings,
}

impl Comparison {
    pub(super) fn compare(&mut self, gold: Unit, test: Unit, pass_mark: f64) -> Totals {
        self.gold.set(gold.sentence);
        self.test.place_words(test.sentence);
        // Gold that has only tags says nothing against any bracket.
        let scores_trees = gold.sentence.tree.is_some() || gold.sentence.words.is_empty();
        self.test.place_phrases(test.sentence.tree.as_ref().filter(|_| scores_trees));
        self.same_letters = self.gold.letters == self.test.letters;

        let (brackets, labelled, words) = (self.brackets().collect(), self.phrases().collect(), self.find_words());
        let mut counts = Totals { sentences: 1, brackets, labelled, words, ..Totals::default() };
        counts.text_changed = u64::from(!self.same_letters);
        annotation::count([gold.sentence, test.sentence], [&self.gold, &self.test], &self.found_words, &mut counts);
        if let Some((gold, test)) = gold.joints.zip(test.joints) {
            (counts.sentences, counts.posts) = (gold.ends.len() as u64, 1);
            let (gold_ends, test_ends) = (inner_ends(&self.gold, &gold.ends), inner_ends(&self.test, &test.ends));
            counts.ends = self.outcomes(&gold_ends, &test_ends, u32::cmp).collect();
            if scores_trees && !self.gold.letters.is_empty() {
                counts.brackets.test += test.strays.brackets;
                counts.labelled.test += test.strays.phrases;
                // The post is given, so it counts as found whether or not a tree covers it.
                self.credit([1, u64::from(self.same_letters)], pass_mark, &mut counts);
            }
        } else if !self.gold.spans.is_empty() {
            let has_whole = |layout: &Layout| layout.spans.len() > layout.brackets().len();
            let whole_found = self.same_letters && has_whole(&self.gold) && has_whole(&self.test);
            self.credit([has_whole(&self.gold), whole_found].map(u64::from), pass_mark, &mut counts);
        }
        counts
    }

    /// The measures that are averaged over sentences. The span of the whole counts towards the credit.
    fn credit(&mut self, [whole, whole_found]: [u64; 2], pass_mark: f64, counts: &mut Totals) {
        let brackets = counts.brackets;
        counts.credited = 1;
        counts.credit = (brackets.found + whole_found) as f64 / (brackets.gold + whole) as f64;
        counts.passed = u64::from(self.same_letters && counts.credit >= pass_mark);
        counts.exact = u64::from(self.same_letters && brackets.is_perfect());
        counts.crossing = self.count_crossing(brackets);
        counts.uncrossed = u64::from(self.same_letters && counts.crossing == 0);
    }

    /// What became of each unlabelled bracket.
    pub(super) fn brackets(&self) -> impl Iterator<Item = Outcome<'_, Span>> {
        // With other letters, the test's top phrase is not gold's whole sentence, but one more wrong bracket.
        let test = if self.same_letters { self.test.brackets() } else { &self.test.spans };
        self.outcomes(self.gold.brackets(), test, Span::cmp)
    }

    /// What became of each labelled phrase.
    pub(super) fn phrases(&self) -> impl Iterator<Item = Outcome<'_, PlacedPhrase>> {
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

    fn find_words(&mut self) -> Overlap {
        let (mut words, mut found) = (Overlap::default(), std::mem::take(&mut self.found_words));
        found.clear();
        for outcome in self.outcomes(&self.gold.words, &self.test.words, |a, b| a.span.cmp(&b.span)) {
            if let Outcome::Found(in_gold, in_test) = outcome {
                found.push([in_gold.index, in_test.index]);
            }
            words.count(&outcome);
        }
        self.found_words = found;
        words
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

/// The distinct positions inside a post at which sentences end.
fn inner_ends(layout: &Layout, ends: &[usize]) -> Vec<u32> {
    let mut ends: Vec<u32> = ends.iter().map(|&end| layout.position(end)).collect();
    ends.retain(|&end| 0 < end && (end as usize) < layout.letters.len());
    ends.dedup();
    ends
}
