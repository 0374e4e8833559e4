//! A sentence as Tregex sees it: phrases, tags and words are all nodes.

use std::ops::Range;

use crate::Sentence;
use crate::sentence::tags::NO_LABEL;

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
    /// Its place among its parent's children, from 1.
    pub place: u32,
    pub children: u32,
}

impl Node {
    /// Its category, tag or word. A phrase with no label is `X`, as in a Penn file.
    pub fn label<'s>(&self, sentence: &'s Sentence) -> &'s str {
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

    pub fn word_range(&self) -> Range<usize> {
        self.words.start as usize..self.words.end as usize
    }
}

/// The nodes of one sentence. Parents and elder sisters come first.
#[derive(Debug, Default)]
pub(super) struct Nodes {
    pub all: Vec<Node>,
    /// Each open node, with its latest child.
    open: Vec<(u32, Option<u32>)>,
}

impl Nodes {
    pub fn set(&mut self, sentence: &Sentence) {
        self.all.clear();
        self.open.clear();
        let mut phrases = (0..).zip(sentence.tree.iter().flat_map(|tree| tree.phrases())).peekable();
        for (at, word) in (0..).zip(&sentence.words) {
            while self.open.pop_if(|(node, _)| self.all[*node as usize].words.end <= at).is_some() {}
            while let Some((index, phrase)) = phrases.next_if(|(_, phrase)| phrase.start <= at) {
                self.open(Kind::Phrase(index), phrase.start..phrase.end);
            }
            if word.pos.is_some() {
                self.open(Kind::Tag, at..at + 1);
            }
            self.add(Kind::Word, at..at + 1);
        }
    }

    #[inline]
    fn open(&mut self, kind: Kind, words: Range<u32>) {
        let index = self.add(kind, words);
        self.open.push((index, None));
    }

    #[inline]
    fn add(&mut self, kind: Kind, words: Range<u32>) -> u32 {
        let index = self.all.len() as u32;
        let mut node = Node { kind, words, parent: None, elder: None, place: 1, children: 0 };
        if let Some((parent, latest_child)) = self.open.last_mut() {
            let children = &mut self.all[*parent as usize].children;
            *children += 1;
            (node.parent, node.elder, node.place) = (Some(*parent), latest_child.replace(index), *children);
        }
        self.all.push(node);
        index
    }
}
