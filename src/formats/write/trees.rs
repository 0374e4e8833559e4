//! What the writers ask of a tree.

use crate::{Error, Result, Sentence, Tree};

pub(super) fn tree_of(sentence: &Sentence) -> Result<&Tree> {
    static EMPTY: std::sync::LazyLock<Tree> = std::sync::LazyLock::new(Tree::default);
    let tree = sentence.tree.as_ref().or(sentence.words.is_empty().then(|| &*EMPTY));
    tree.ok_or_else(|| Error::unsuitable("the sentence has no tree; `parse` gives it one").at(&sentence.origin.place))
}

/// The index of each phrase's parent.
pub(super) fn parents(tree: &Tree) -> impl Iterator<Item = Option<usize>> {
    let mut open: Vec<(usize, u32)> = Vec::with_capacity(16);
    tree.phrases().iter().enumerate().map(move |(index, phrase)| {
        while open.pop_if(|(_, end)| *end <= phrase.start).is_some() {}
        let parent = open.last().map(|&(parent, _)| parent);
        open.push((index, phrase.end));
        parent
    })
}
