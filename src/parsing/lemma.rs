//! A lemma for each word, learned from any treebank that has them.
//!
//! A word that the treebank had is looked up in `memory`. For any other, `edits` proposes what is left once affixes
//! are taken off, and the `ranker` picks among those.

mod edits;
mod learn;
mod lemmatiser;
mod memory;
mod ranker;
#[cfg(test)]
mod tests;

pub(crate) use lemmatiser::{Cache, Lemmatiser};
