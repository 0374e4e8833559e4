//! A tree as a flat list of spans, so that no depth of nesting can overflow the stack.

use std::cmp::Reverse;
use std::ops::Range;

use super::Name;
use crate::error::{Error, Result};

/// A run of words that acts as a unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Phrase {
    /// The index of its first word.
    pub start: u32,
    /// One past the index of its last word.
    pub end: u32,
    /// Its category, such as `NP`. The table-only methods give none.
    pub label: Option<Name>,
    /// The grammar's probability that these words are a phrase.
    pub confidence: Option<f32>,
}

impl Phrase {
    /// A phrase over `words`, with no confidence.
    pub fn new(words: Range<usize>, label: Option<Name>) -> Self {
        Self { start: words.start as u32, end: words.end as u32, label, confidence: None }
    }

    /// The indices of its words.
    pub fn words(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Well-nested, non-empty phrases, parents first. The first covers the whole sentence.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Tree {
    phrases: Vec<Phrase>,
}

/// One move in a left-to-right walk over a tree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Step<'t> {
    /// A phrase begins.
    Open(&'t Phrase),
    /// The word with this index.
    Word(usize),
    /// A phrase ends.
    Close(&'t Phrase),
}

/// What lies right under a phrase.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Child {
    /// The phrase with this index in [`Tree::phrases`].
    Phrase(usize),
    /// The word with this index.
    Word(usize),
}

impl Tree {
    /// A tree of phrases in any order. Of two over the same words, the earlier is the parent.
    ///
    /// It is an error if a phrase is empty, if two cross, or if none starts at the first word and holds all the others.
    pub fn new(phrases: Vec<Phrase>) -> Result<Self> {
        let tree = Self::new_unchecked(phrases);
        let mut open_ends = Vec::new();
        for (index, &Phrase { start, end, .. }) in tree.phrases.iter().enumerate() {
            while open_ends.pop_if(|open_end| *open_end <= start).is_some() {}
            if start >= end || open_ends.last().is_some_and(|&open_end| end > open_end) {
                return Err(Error::malformed(format!("the span [{start}, {end}] is empty or crosses another")));
            }
            if open_ends.is_empty() && (index > 0 || start > 0) {
                return Err(Error::malformed("no phrase covers the whole sentence"));
            }
            open_ends.push(end);
        }
        Ok(tree)
    }

    /// [`Tree::new`] for phrases that are well nested by the way they were made.
    pub(crate) fn new_unchecked(mut phrases: Vec<Phrase>) -> Self {
        phrases.sort_by_key(|phrase| (phrase.start, Reverse(phrase.end)));
        Self { phrases }
    }

    /// A tree whose top covers all `word_count` words, from phrases that left out the words around `inner`.
    ///
    /// The highest phrase over `inner` is stretched. If there is none, a top with `label` is added.
    pub(crate) fn with_top(
        mut phrases: Vec<Phrase>,
        inner: Range<usize>,
        word_count: usize,
        label: Option<Name>,
    ) -> Self {
        match phrases.iter_mut().find(|phrase| phrase.words() == inner) {
            Some(top) => (top.start, top.end) = (0, word_count as u32),
            None => phrases.push(Phrase::new(0..word_count, label)),
        }
        Self::new_unchecked(phrases)
    }

    /// The phrases, parents before children and left to right.
    pub fn phrases(&self) -> &[Phrase] {
        &self.phrases
    }

    /// The children of the phrase with this index, in order.
    pub fn children(&self, parent: usize) -> impl Iterator<Item = Child> {
        let (mut words, mut next) = (self.phrases[parent].words(), parent + 1);
        std::iter::from_fn(move || {
            let word = words.next()?;
            next += self.phrases[next..].partition_point(|phrase| (phrase.start as usize) < word);
            let Some(phrase) = self.phrases.get(next).filter(|phrase| phrase.start as usize == word) else {
                return Some(Child::Word(word));
            };
            words.start = phrase.end as usize;
            Some(Child::Phrase(next))
        })
    }

    /// Walks the tree as its bracketed form reads.
    pub(crate) fn walk(&self) -> impl Iterator<Item = Step<'_>> {
        let mut waiting = self.phrases.iter().peekable();
        let mut open: Vec<&Phrase> = Vec::with_capacity(16);
        let mut word = 0;
        std::iter::from_fn(move || {
            if let Some(phrase) = open.pop_if(|phrase| phrase.end <= word) {
                return Some(Step::Close(phrase));
            }
            if let Some(phrase) = waiting.next_if(|phrase| phrase.start <= word) {
                open.push(phrase);
                return Some(Step::Open(phrase));
            }
            open.last()?;
            word += 1;
            Some(Step::Word(word as usize - 1))
        })
    }
}
