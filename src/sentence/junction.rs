//! Where two words meet in a tree.

use super::Tree;

/// How a tree lies between two words. Phrases are given by their index in [`Tree::phrases`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Junction {
    /// The smallest phrase that holds both words.
    pub over: usize,
    /// The largest that holds only the first.
    pub ends: Option<usize>,
    /// The largest that holds only the second.
    pub starts: Option<usize>,
}

impl Tree {
    /// The junction of each of `words`, whose indices must not fall, with the next. It takes linear time.
    pub(crate) fn junctions(&self, words: impl Iterator<Item = usize>) -> impl Iterator<Item = Junction> {
        let (phrases, mut open, mut next) = (self.phrases(), Vec::new(), 0);
        words.filter_map(move |word| {
            let ends = std::iter::from_fn(|| open.pop_if(|at: &mut usize| phrases[*at].words().end <= word)).last();
            let shared = open.len();
            while let Some(phrase) = phrases.get(next).filter(|phrase| phrase.words().start <= word) {
                open.extend(phrase.words().contains(&word).then_some(next));
                next += 1;
            }
            Some(Junction { over: *open[..shared].last()?, ends, starts: open.get(shared).copied() })
        })
    }
}
