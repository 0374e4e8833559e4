//! What a tree says about each place where two counted words meet.

use super::{LOG_UNIT, Tally, is_counted};
use crate::{Phrase, Tree, Word};

/// One tally for each pair of neighbouring counted words, in order.
pub(super) fn tallies(tree: &Tree, words: &[Word]) -> Vec<Tally> {
    let mut counted_before = Vec::with_capacity(words.len() + 1);
    counted_before.push(0);
    for (index, word) in words.iter().enumerate() {
        counted_before.push(counted_before[index] + usize::from(is_counted(word)));
    }
    let before = |index: u32| counted_before[words.len().min(index as usize)];
    let size = |phrase: &Phrase| before(phrase.end) - before(phrase.start);

    let size_at = |phrase: usize| size(&tree.phrases()[phrase]);
    let counted = (0..words.len()).filter(|&index| is_counted(&words[index]));
    let tallies = tree.junctions(counted).map(|junction| Tally {
        count: 1,
        in_trees: 1,
        closes: junction.ends.is_some_and(|phrase| size_at(phrase) > 1).into(),
        opens: junction.starts.is_some_and(|phrase| size_at(phrase) > 1).into(),
        log_size: (libm::log2(size_at(junction.over) as f64) * LOG_UNIT).round() as u64,
    });
    tallies.collect()
}
