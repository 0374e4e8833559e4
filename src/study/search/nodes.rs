//! A sentence as Tregex sees it: phrases, tags and words are all nodes.

use std::ops::Range;

use crate::sentence::tags::NO_LABEL;
use crate::{Sentence, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The phrase with this index in the tree.
    Phrase(u32),
    /// A word's part of speech, which is the word's parent.
    Tag,
    Word,
}

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub kind: Kind,
    pub words: Range<u32>,
    pub parent: Option<u32>,
    /// The sister just before it.
    pub elder: Option<u32>,
    /// The sister just after it.
    pub younger: Option<u32>,
    /// The index of its head word. A phrase has it only after [`Nodes::set_heads`].
    pub head: u32,
    /// Its place among its parent's children, from 1.
    pub place: u32,
    pub children: u32,
}

impl Node {
    fn new(kind: Kind, words: Range<u32>) -> Self {
        Self { kind, head: words.start, words, parent: None, elder: None, younger: None, place: 1, children: 0 }
    }

    /// Its category, tag or word. A phrase with no label is `X`, as in a Penn file.
    pub(super) fn label<'s>(&self, sentence: &'s Sentence) -> &'s str {
        let word = || &sentence.words[self.words.start as usize];
        let label = match self.kind {
            Kind::Phrase(index) => {
                sentence.tree.as_ref().and_then(|tree| tree.phrases()[index as usize].label.as_ref())
            }
            Kind::Tag => word().pos.as_ref(),
            Kind::Word => Some(&word().form),
        };
        label.map_or(NO_LABEL, |label| label)
    }

    pub(super) fn word_range(&self) -> Range<usize> {
        self.words.start as usize..self.words.end as usize
    }
}

/// The nodes of one sentence. Parents and elder sisters come first.
#[derive(Debug, Default)]
pub(super) struct Nodes {
    pub all: Vec<Node>,
    /// The initial of each node's label. It rules out most nodes for most labels, with no look at the sentence.
    pub initials: Vec<u8>,
    /// The node of each word.
    pub of_words: Vec<u32>,
    /// Each dependency arc as (head, dependent), in order.
    pub arcs: Vec<(u32, u32)>,
    /// Each open phrase, with its latest child.
    open: Vec<(u32, Option<u32>)>,
}

/// A label's first byte.
pub(super) fn initial(label: &str) -> u8 {
    label.bytes().next().unwrap_or(0)
}

impl Nodes {
    pub(super) fn set(&mut self, sentence: &Sentence) {
        self.all.clear();
        self.initials.clear();
        self.open.clear();
        self.of_words.clear();
        let mut phrases = (0..).zip(sentence.tree.as_ref().map_or(&[][..], Tree::phrases)).peekable();
        for (at, word) in (0..).zip(&sentence.words) {
            while self.open.pop_if(|(node, _)| self.all[*node as usize].words.end <= at).is_some() {}
            while let Some((index, phrase)) = phrases.next_if(|(_, phrase)| phrase.start <= at) {
                let label = phrase.label.as_deref().unwrap_or(NO_LABEL);
                let node = self.add(Node::new(Kind::Phrase(index), phrase.start..phrase.end), label);
                self.open.push((node, None));
            }
            let leaf = Node::new(Kind::Word, at..at + 1);
            if let Some(tag) = &word.pos {
                let parent = Some(self.add(Node { children: 1, ..Node::new(Kind::Tag, at..at + 1) }, tag));
                self.push(Node { parent, ..leaf }, &word.form);
            } else {
                self.add(leaf, &word.form);
            }
            self.of_words.push(self.all.len() as u32 - 1);
        }
    }

    pub(super) fn set_heads(&mut self, sentence: &Sentence) {
        let heads = sentence.phrase_heads();
        for node in &mut self.all {
            if let Kind::Phrase(index) = node.kind {
                node.head = heads[index as usize] as u32;
            }
        }
        let arcs = sentence.dependencies.iter().flat_map(|dependencies| &dependencies.arcs).zip(0..);
        let words = sentence.words.len() as u32;
        self.arcs.clear();
        self.arcs.extend(arcs.filter_map(|(arc, word)| Some((arc.head.filter(|&head| head.max(word) < words)?, word))));
        self.arcs.sort_unstable();
    }

    /// Adds the next child of the innermost open phrase, and returns its index.
    #[inline(always)]
    fn add(&mut self, mut node: Node, label: &str) -> u32 {
        let index = self.all.len() as u32;
        if let Some((parent, latest_child)) = self.open.last_mut() {
            let children = &mut self.all[*parent as usize].children;
            *children += 1;
            (node.parent, node.elder, node.place) = (Some(*parent), latest_child.replace(index), *children);
            if let Some(elder) = node.elder {
                self.all[elder as usize].younger = Some(index);
            }
        }
        self.push(node, label);
        index
    }

    #[inline(always)]
    fn push(&mut self, node: Node, label: &str) {
        self.all.push(node);
        self.initials.push(initial(label));
    }
}
