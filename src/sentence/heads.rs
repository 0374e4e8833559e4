//! The head word of each phrase.

use super::tags::category;
use super::{Dependency, Sentence, Step, Tree, head_rules};

impl Sentence {
    /// The index of each phrase's head word, in the order of [`Tree::phrases`](super::Tree::phrases).
    ///
    /// With dependencies, it is the word whose own head lies outside the phrase, or of several such the one nearest
    /// the root. Without them it is chosen by Collins's rules for Penn labels, under which a preposition heads its
    /// `PP`. Either way, a phrase has the head word of one of its children. The time taken is linear.
    pub fn phrase_heads(&self) -> Vec<usize> {
        match &self.tree {
            None => Vec::new(),
            Some(tree) if self.arcs().is_empty() => self.heads_by_rules(tree),
            Some(tree) => heads_by_arcs(tree, self.arcs()),
        }
    }

    /// Hands head words up the tree, from the child that the rules pick.
    fn heads_by_rules(&self, tree: &Tree) -> Vec<usize> {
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
                    let child = first + head_rules::head_child(label.unwrap_or(""), &categories[first..]);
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

/// The first of each phrase's words that are nearest the root.
fn heads_by_arcs(tree: &Tree, arcs: &[Dependency]) -> Vec<usize> {
    let (depths, phrases) = (depths(arcs), tree.phrases());
    // Punctuation is placed in the tree without regard to its arc.
    let rank = |word: usize| (arcs.get(word).is_none_or(|arc| arc.relation == "punct"), depths.get(word));
    let mut heads = vec![0; phrases.len()];
    // Going backwards, the phrases that wait for a parent are on a stack, the leftmost on top.
    let mut waiting: Vec<usize> = Vec::with_capacity(16);
    for (index, phrase) in phrases.iter().enumerate().rev() {
        let mut words = phrase.words();
        let of_children = std::iter::from_fn(|| {
            let word = words.next()?;
            let Some(child) = waiting.pop_if(|child| phrases[*child].words().start == word) else { return Some(word) };
            words.start = phrases[child].words().end;
            Some(heads[child])
        });
        heads[index] = of_children.min_by_key(|&word| rank(word)).unwrap_or(phrase.words().start);
        waiting.push(index);
    }
    heads
}

/// How many arcs lead from each word to the root, plus one. Each arc is followed once, even in a cycle.
fn depths(arcs: &[Dependency]) -> Vec<u32> {
    let mut depths = vec![0; arcs.len()];
    let mut path = Vec::with_capacity(16);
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
