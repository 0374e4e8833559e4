//! Trees that take no knowledge, to show what a score is worth.

use crate::{Phrase, Sentence, Tree};

/// A way to bracket words without looking at them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Baseline {
    /// `[[[a b] c] d]`
    LeftBranching,
    /// `[a [b [c d]]]`
    RightBranching,
}

impl Baseline {
    /// Both baselines.
    pub const ALL: [Self; 2] = [Self::LeftBranching, Self::RightBranching];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::LeftBranching => "left-branching",
            Self::RightBranching => "right-branching",
        }
    }

    /// The words of `gold` under this baseline's tree.
    pub fn parse(self, gold: &Sentence) -> Sentence {
        let count = gold.words.len();
        let phrases = (0..count).map(|left_out| match self {
            Self::LeftBranching => Phrase::new(0..count - left_out, None),
            Self::RightBranching => Phrase::new(left_out..count, None),
        });
        Sentence {
            words: gold.words.clone(),
            tree: Some(Tree::new_unchecked(phrases.collect())),
            ..Sentence::default()
        }
    }
}
