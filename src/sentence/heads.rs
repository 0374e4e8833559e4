//! The head word of each phrase.

use super::tags::category;
use super::{Dependency, Sentence, Step, head_rules};

impl Sentence {
    /// The index of each phrase's head word, in the order of [`Tree::phrases`](super::Tree::phrases).
    ///
    /// With dependencies, it is the word whose own head lies outside the phrase, or of several such the one nearest
    /// the root. Without them it is chosen by Collins's rules for Penn labels, under which a preposition heads its
    /// `PP`. Either way, a phrase has the head word of one of its children. The time taken is linear.
    pub fn phrase_heads(&self) -> Vec<usize> {
        let arcs = self.arcs();
        if arcs.is_empty() {
            return self.percolate(|label, categories, _| head_rules::head_child(label, categories));
        }
        let depths = depths(arcs);
        // Punctuation is placed in the tree without regard to its arc.
        let rank = |word: usize| (arcs.get(word).is_none_or(|arc| arc.relation == "punct"), depths.get(word));
        self.percolate(|_, _, heads| (0..heads.len()).min_by_key(|&child| rank(heads[child])).unwrap_or(0))
    }

    /// Hands head words up the tree. `choose` picks a child from the label, and the children's categories and heads.
    fn percolate(&self, choose: impl Fn(&str, &[&str], &[usize]) -> usize) -> Vec<usize> {
        let Some(tree) = &self.tree else { return Vec::new() };
        let mut found = Vec::with_capacity(tree.phrases().len());
        // The children met so far of all the open phrases, and where each phrase's begin.
        let (mut categories, mut heads, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for step in tree.walk() {
            let (label, head) = match step {
                Step::Open(phrase) => {
                    open.push((found.len(), heads.len()));
                    found.push(phrase.start as usize);
                    continue;
                }
                Step::Word(word) => (self.words.get(word).and_then(|word| word.pos.as_deref()).unwrap_or(""), word),
                Step::Close(phrase) => {
                    let Some((index, first)) = open.pop().filter(|&(_, first)| first < heads.len()) else { continue };
                    let label = phrase.label.as_deref().map(category);
                    let child = first + choose(label.unwrap_or(""), &categories[first..], &heads[first..]);
                    let label = label.unwrap_or(categories[child]);
                    found[index] = heads[child];
                    categories.truncate(first);
                    heads.truncate(first);
                    (label, found[index])
                }
            };
            categories.push(category(label));
            heads.push(head);
        }
        found
    }
}

/// How many arcs lead from each word to the root, plus one. Each arc is followed once, even in a cycle.
fn depths(arcs: &[Dependency]) -> Vec<u32> {
    let mut depths = vec![0; arcs.len()];
    let mut path = Vec::new();
    for word in 0..depths.len() {
        let mut next = Some(word);
        while let Some(word) = next.filter(|&word| depths.get(word) == Some(&0)) {
            depths[word] = 1;
            path.push(word);
            next = arcs[word].head.map(|head| head as usize);
        }
        let above = next.and_then(|word| depths.get(word).copied()).unwrap_or(0);
        for (word, depth) in path.drain(..).rev().zip(above + 1..) {
            depths[word] = depth;
        }
    }
    depths
}
