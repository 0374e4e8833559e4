//! Counts that can be added, and the measures that are computed from them last.

use std::ops::AddAssign;

use super::span::Outcome;

/// How many things gold has, how many the test has, and how many both have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Overlap {
    pub found: u64,
    pub gold: u64,
    pub test: u64,
}

impl Overlap {
    /// The per cent of the test's that are right.
    pub(crate) fn precision(&self) -> Option<f64> {
        per_cent(self.found as f64, self.test)
    }

    /// The per cent of gold's that were found.
    pub(crate) fn recall(&self) -> Option<f64> {
        per_cent(self.found as f64, self.gold)
    }

    /// The harmonic mean of precision and recall.
    pub(crate) fn f1(&self) -> Option<f64> {
        per_cent(2.0 * self.found as f64, self.gold + self.test)
    }

    /// How many were missed or spurious.
    pub(crate) fn errors(&self) -> u64 {
        self.gold + self.test - 2 * self.found
    }

    pub(super) fn is_perfect(&self) -> bool {
        self.errors() == 0
    }

    /// Counts one thing that gold, the test, both or neither have.
    pub(super) fn count_one(&mut self, in_gold: bool, in_test: bool) {
        self.found += u64::from(in_gold && in_test);
        self.gold += u64::from(in_gold);
        self.test += u64::from(in_test);
    }

    pub(super) fn count<T>(&mut self, outcome: &Outcome<T>) {
        self.count_one(!matches!(outcome, Outcome::Spurious(_)), !matches!(outcome, Outcome::Missed(_)));
    }
}

impl<'a, T> FromIterator<Outcome<'a, T>> for Overlap {
    fn from_iter<I: IntoIterator<Item = Outcome<'a, T>>>(outcomes: I) -> Self {
        let mut tally = Self::default();
        outcomes.into_iter().for_each(|outcome| tally.count(&outcome));
        tally
    }
}

impl AddAssign for Overlap {
    fn add_assign(&mut self, other: Self) {
        self.found += other.found;
        self.gold += other.gold;
        self.test += other.test;
    }
}

/// The counts of any number of tree pairs. Each measure is in per cent, and `None` where it would be 0/0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Totals {
    /// Gold's sentences.
    pub(crate) sentences: u64,
    /// The posts that were scored as wholes. Below, each counts as one sentence.
    pub(crate) posts: u64,
    /// The pairs whose letters differ. They score nothing.
    pub(crate) text_changed: u64,
    /// Unlabelled spans of two or more words, as a set, without the whole sentence.
    pub(crate) brackets: Overlap,
    /// Every phrase with its label, as a multiset.
    pub(crate) labelled: Overlap,
    /// Words that have letters or digits.
    pub(crate) words: Overlap,
    /// Those words with their tags.
    pub(crate) tags: Overlap,
    /// Those words with their heads; with their relations too; and with their lemmas.
    pub(crate) heads: Overlap,
    pub(crate) relations: Overlap,
    pub(crate) lemmas: Overlap,
    /// The languages of the words that both sides have, and of those the `mixed` ones.
    pub(crate) languages: Overlap,
    pub(crate) mixed: Overlap,
    /// Sentence ends inside posts.
    pub(crate) ends: Overlap,
    /// The sentences that have a gold span. The counts below are over these.
    pub(crate) credited: u64,
    /// The sum of their credits. A credit is the share of gold spans found, the whole sentence included.
    pub(crate) credit: f64,
    /// Those whose credit reaches the pass mark.
    pub(crate) passed: u64,
    /// Those with exactly gold's brackets.
    pub(crate) exact: u64,
    /// Their test brackets that cross a gold one.
    pub(crate) crossing: u64,
    /// Those with no crossing bracket.
    pub(crate) uncrossed: u64,
}

impl Totals {
    /// The thesis's headline: the sentences whose credit reaches the pass mark.
    pub fn pass_rate(&self) -> Option<f64> {
        per_cent(self.passed as f64, self.credited)
    }

    /// The precision of unlabelled brackets.
    pub fn bracket_precision(&self) -> Option<f64> {
        self.brackets.precision()
    }

    /// The recall of unlabelled brackets.
    pub fn bracket_recall(&self) -> Option<f64> {
        self.brackets.recall()
    }

    /// The F1 of unlabelled brackets.
    pub fn bracket_f1(&self) -> Option<f64> {
        self.brackets.f1()
    }

    /// The F1 of labelled phrases.
    pub fn labelled_f1(&self) -> Option<f64> {
        self.labelled.f1()
    }

    /// The F1 of words with their tags. `None` too when one side's words have no tags at all.
    pub fn upos_f1(&self) -> Option<f64> {
        self.f1_if_annotated(self.tags)
    }

    pub(super) fn f1_if_annotated(&self, annotation: Overlap) -> Option<f64> {
        let is_missing = (annotation.gold == 0 && self.words.gold > 0) || (annotation.test == 0 && self.words.test > 0);
        annotation.f1().filter(|_| !is_missing)
    }
}

impl AddAssign<&Totals> for Totals {
    fn add_assign(&mut self, other: &Self) {
        self.sentences += other.sentences;
        self.text_changed += other.text_changed;
        self.brackets += other.brackets;
        self.labelled += other.labelled;
        self.words += other.words;
        self.tags += other.tags;
        self.posts += other.posts;
        self.heads += other.heads;
        self.relations += other.relations;
        self.lemmas += other.lemmas;
        self.languages += other.languages;
        self.mixed += other.mixed;
        self.ends += other.ends;
        self.credited += other.credited;
        self.credit += other.credit;
        self.passed += other.passed;
        self.exact += other.exact;
        self.crossing += other.crossing;
        self.uncrossed += other.uncrossed;
    }
}

pub(super) fn per_cent(part: f64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| 100.0 * part / whole as f64)
}
