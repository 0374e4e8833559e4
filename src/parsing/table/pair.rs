//! What is counted for two neighbouring classes.

use std::ops::AddAssign;

use super::class::{Class, is_counted};
use crate::sentence::switch::Selection;
use crate::{Phrase, Tree, Word};

/// Logarithms are summed in whole thousandths, so that the order of addition can't change a table.
const LOG_UNIT: f64 = 1000.0;

/// One cell of a table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pair<'t> {
    pub left: Class<'t>,
    pub right: Class<'t>,
    pub tally: PairCounts,
}

/// The counts for one pair of classes. All but `count` come from sentences with a tree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PairCounts {
    /// How often the pair occurs.
    pub count: u64,
    /// How often it occurs in a tree.
    pub(crate) in_trees: u64,
    /// How often a phrase of two or more words ends with the left word.
    pub(crate) closes: u64,
    /// How often one starts with the right word.
    pub(crate) opens: u64,
    /// The sum of 1000 × log₂ of the number of words in the smallest phrase that holds both.
    pub(crate) log_size: u64,
}

impl Pair<'_> {
    /// Whether both words count, and differ in language.
    pub(crate) fn is_switch(&self, selection: &Selection) -> bool {
        let [left, right] = [self.left, self.right].map(|class| selection.language_of(class.lang, Some(class.tag)));
        left.zip(right).is_some_and(|(left, right)| left != right)
    }
}

impl PairCounts {
    /// The typical number of words in the smallest phrase that holds both words: 2 is the tightest bond.
    pub(crate) fn phrase_size(&self) -> Option<f64> {
        (self.in_trees > 0).then(|| libm::exp2(self.log_size_sum() / self.in_trees as f64))
    }

    pub(crate) fn log_size_sum(&self) -> f64 {
        self.log_size as f64 / LOG_UNIT
    }
}

impl AddAssign for PairCounts {
    fn add_assign(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.in_trees = self.in_trees.saturating_add(other.in_trees);
        self.closes = self.closes.saturating_add(other.closes);
        self.opens = self.opens.saturating_add(other.opens);
        self.log_size = self.log_size.saturating_add(other.log_size);
    }
}

/// One tally for each pair of neighbouring counted words, in order.
pub(super) fn tallies(tree: &Tree, words: &[Word]) -> Vec<PairCounts> {
    let mut counted_before = Vec::with_capacity(words.len() + 1);
    counted_before.push(0);
    for (index, word) in words.iter().enumerate() {
        counted_before.push(counted_before[index] + usize::from(is_counted(word)));
    }
    let before = |index: u32| counted_before[words.len().min(index as usize)];
    let size = |phrase: &Phrase| before(phrase.end) - before(phrase.start);

    let size_at = |phrase: usize| size(&tree.phrases()[phrase]);
    let counted = (0..words.len()).filter(|&index| is_counted(&words[index]));
    let tallies = tree.junctions(counted).map(|junction| PairCounts {
        count: 1,
        in_trees: 1,
        closes: junction.ends.is_some_and(|phrase| size_at(phrase) > 1).into(),
        opens: junction.starts.is_some_and(|phrase| size_at(phrase) > 1).into(),
        log_size: (libm::log2(size_at(junction.over) as f64) * LOG_UNIT).round() as u64,
    });
    tallies.collect()
}
