//! What a tree says about each place where two counted words meet.

use super::{LOG_UNIT, Tally, is_counted};
use crate::sentence::Step;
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

    let mut tallies = Vec::with_capacity(words.len());
    let mut open_sizes = Vec::new();
    // Of the open phrases, this many also hold the last counted word.
    let mut shared = 0;
    let mut closes = false;
    for step in tree.walk() {
        match step {
            Step::Open(phrase) => open_sizes.push(size(phrase)),
            Step::Close(phrase) => {
                open_sizes.pop();
                shared = shared.min(open_sizes.len());
                closes |= size(phrase) > 1;
            }
            Step::Word(index) if words.get(index).is_some_and(is_counted) => {
                if let Some(&smallest) = open_sizes[..shared].last() {
                    tallies.push(Tally {
                        count: 1,
                        in_trees: 1,
                        closes: closes.into(),
                        opens: open_sizes[shared..].iter().any(|&size| size > 1).into(),
                        log_size: (libm::log2(smallest as f64) * LOG_UNIT).round() as u64,
                    });
                }
                (shared, closes) = (open_sizes.len(), false);
            }
            Step::Word(_) => {}
        }
    }
    tallies
}
