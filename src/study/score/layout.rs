//! One sentence's words and phrases, laid out on its line of letters.

use std::ops::Range;

use super::letters::push_letters;
use super::span::Span;
use crate::sentence::tags::{NO_LABEL, category};
use crate::{Name, Sentence, Tree};

/// A word that has letters.
#[derive(Debug, Clone)]
pub(super) struct PlacedWord {
    pub span: Span,
    /// Its index among the sentence's words.
    pub index: usize,
}

/// A phrase that has letters, with its label cut to the category.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlacedPhrase {
    pub span: Span,
    pub label: Name,
}

/// Every list is sorted. Positions are bytes of `letters`.
#[derive(Debug, Clone, Default)]
pub(super) struct Layout {
    pub letters: Vec<u8>,
    pub words: Vec<PlacedWord>,
    pub phrases: Vec<PlacedPhrase>,
    /// The distinct spans of two or more words, the whole sentence included.
    pub spans: Vec<Span>,
    /// For each gap between the sentence's words, the number of placed words before it.
    placed_before: Vec<u32>,
}

impl Layout {
    pub(super) fn set(&mut self, sentence: &Sentence) {
        self.place_words(sentence);
        self.place_phrases(sentence.tree.as_ref());
    }

    /// The spans without the whole sentence, which every parser gets right.
    pub(super) fn brackets(&self) -> &[Span] {
        let whole = Span { start: 0, end: self.letters.len() as u32 };
        self.spans.strip_prefix(&[whole]).unwrap_or(&self.spans)
    }

    pub(super) fn has_bracket(&self, span: Span) -> bool {
        self.brackets().binary_search(&span).is_ok()
    }

    /// The indices of the sentence's words from the first to the last that `span` touches.
    pub(super) fn words_under(&self, span: Span) -> Range<usize> {
        let from = &self.words[self.words.partition_point(|word| word.span.end <= span.start)..];
        let under = &from[..from.partition_point(|word| word.span.start < span.end)];
        under.first().zip(under.last()).map_or(0..0, |(first, last)| first.index..last.index + 1)
    }

    /// The position of the gap before the word with this index.
    pub(super) fn position(&self, gap: usize) -> u32 {
        let placed = self.placed_before.get(gap).map_or(self.words.len(), |&placed| placed as usize);
        self.words.get(placed).map_or(self.letters.len() as u32, |word| word.span.start)
    }

    /// Where the word with this index starts and ends. The two are the same if it has no letters.
    pub(super) fn place_of(&self, word: usize) -> [u32; 2] {
        [self.position(word), self.position(word + 1)]
    }

    pub(super) fn place_words(&mut self, sentence: &Sentence) {
        self.letters.clear();
        self.words.clear();
        self.placed_before.clear();
        self.placed_before.push(0);
        for (index, word) in sentence.words.iter().enumerate() {
            let start = self.letters.len();
            if word.pos.as_deref() != Some("-NONE-") {
                push_letters(&word.form, &mut self.letters);
            }
            let is_shared = sentence.words.get(index + 1).is_some_and(|next| next.shares_letter_with(word));
            if is_shared && self.letters[start..].last().is_some_and(u8::is_ascii) {
                self.letters.pop();
            }
            if self.letters.len() > start {
                let span = Span { start: start as u32, end: self.letters.len() as u32 };
                self.words.push(PlacedWord { span, index });
            }
            self.placed_before.push(self.words.len() as u32);
        }
    }

    pub(super) fn place_phrases(&mut self, tree: Option<&Tree>) {
        self.phrases.clear();
        self.spans.clear();
        for phrase in tree.map_or(&[][..], Tree::phrases) {
            let label = phrase.label.as_deref().map_or(NO_LABEL, category);
            let [start, end] = [phrase.start, phrase.end].map(|gap| self.placed_before[gap as usize] as usize);
            if start == end || matches!(label, "" | "ROOT" | "TOP") {
                continue;
            }
            let span = Span { start: self.words[start].span.start, end: self.words[end - 1].span.end };
            self.phrases.push(PlacedPhrase { span, label: label.into() });
            if end - start > 1 && self.spans.last() != Some(&span) {
                self.spans.push(span);
            }
        }
        // A tree lists its spans in order already, so only the labels of one span can be out of order.
        self.phrases.chunk_by_mut(|a, b| a.span == b.span).for_each(<[_]>::sort_unstable);
    }
}
