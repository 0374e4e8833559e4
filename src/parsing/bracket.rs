//! The merge loop, and the methods that drive it.
//!
//! Every method joins the strongest pair of neighbours until one constituent is left. They differ in what
//! "strongest" means, and in which merges they keep as phrases.

mod estimates;
mod guesses;
mod merges;
mod strengths;
mod table_alone;
#[cfg(test)]
mod tests;
mod thesis;
mod tournament;
mod trace;
mod with_grammar;

use std::ops::Range;

pub use strengths::Strengths;
pub use thesis::Threshold;
pub use trace::Trace;

use self::merges::{Merge, Merger};
use self::strengths::Bond;
use crate::parsing::table::{is_counted, is_structural};
use crate::sentence::message::message;
use crate::{Error, Phrase, Result, Tree, Word};

/// Who decides the brackets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Method {
    /// Section 3.2.2 of the thesis: flat runs of frequent pairs, merged across the highest count first.
    Thesis {
        /// The lowest count at which a pair joins a run. See [`Threshold`].
        threshold: u64,
    },
    /// The best that a table can do alone.
    Table,
    /// A [`Judge`]'s opinion of each span, plus the table's strength for the two words that meet.
    Grammar {
        /// What one standard deviation of the table's strength is worth in the judge's log-odds.
        table_weight: f32,
    },
}

/// A grammar's opinion of the spans of one sentence. Spans are indices of words, punctuation included.
pub trait Judge {
    /// The log-odds that the span crosses no true phrase.
    fn fit(&mut self, words: Range<usize>) -> f32;

    /// Pushes the labelled phrases over exactly this span, parent first, if it is one. With `is_top` it always pushes.
    fn phrase(&mut self, words: Range<usize>, is_top: bool, out: &mut Vec<Phrase>);
}

/// Scratch space for bracketing. Keep one for each thread.
#[derive(Debug, Default)]
pub struct Bracketer {
    merger: Merger,
    chain: Chain,
}

/// The words that take part in the merges, and what the table says of each gap between them.
#[derive(Debug, Default)]
struct Chain {
    /// Each one's index in the sentence.
    kept: Vec<usize>,
    /// Bond `gap` lies before word `gap`. The first and the last stand for the ends of the sentence.
    bonds: Vec<Bond>,
}

impl Bracketer {
    /// Builds one tree over all the words. `judge` is needed by [`Method::Grammar`] alone.
    ///
    /// Fails if the table doesn't know the languages or the tags of most of the words.
    pub fn bracket(
        &mut self,
        words: &[Word],
        strengths: &Strengths,
        method: Method,
        judge: Option<&mut dyn Judge>,
        mut trace: Option<&mut Trace>,
    ) -> Result<Tree> {
        if let Some(trace) = &mut trace {
            trace.restart(method, strengths.tag_set());
        }
        if words.is_empty() {
            return Ok(Tree::default());
        }
        let Self { merger, chain } = self;
        chain.kept.clear();
        match method {
            Method::Grammar { .. } => chain.kept.extend(message(words).filter(|&at| is_structural(&words[at]))),
            _ => chain.kept.extend((0..words.len()).filter(|&at| is_counted(&words[at]))),
        }
        strengths.look_up(chain.kept.iter().map(|&index| &words[index]), method, &mut chain.bonds)?;

        let mut tree = Growing { chain, phrases: Vec::with_capacity(words.len()), trace };
        match method {
            Method::Thesis { threshold } => thesis::bracket(&mut tree, merger, threshold),
            Method::Table => table_alone::bracket(&mut tree, merger),
            Method::Grammar { table_weight } => {
                let judge = judge.ok_or_else(|| Error::usage("this method needs a grammar"))?;
                with_grammar::bracket(&mut tree, merger, words, judge, table_weight);
            }
        }
        let inner = if chain.len() == 0 { 0..words.len() } else { chain.words(0..chain.len()) };
        Ok(Tree::with_top(tree.phrases, inner, words.len(), None))
    }

    /// The table's count for each gap between the words of the last sentence.
    pub(crate) fn gap_counts(&self) -> impl Iterator<Item = u64> {
        (1..self.chain.len()).map(|gap| self.chain.bonds[gap].count)
    }
}

impl Chain {
    fn len(&self) -> usize {
        self.kept.len()
    }

    /// The sentence's words from the first of `span` to its last. So a skipped word falls into the lowest phrase that
    /// has a word on both sides of it.
    fn words(&self, span: Range<usize>) -> Range<usize> {
        self.kept[span.start]..self.kept[span.end - 1] + 1
    }
}

/// A tree in the making.
struct Growing<'a> {
    chain: &'a Chain,
    phrases: Vec<Phrase>,
    trace: Option<&'a mut Trace>,
}

impl Growing<'_> {
    fn push_unlabelled(&mut self, span: Range<usize>) {
        self.phrases.push(Phrase::new(self.chain.words(span), None));
    }

    /// Ends a merge that no grammar judged.
    fn keep_if(&mut self, is_phrase: bool, merge: Merge, strength: f32) {
        if is_phrase {
            self.push_unlabelled(merge.span());
        }
        if let Some(trace) = &mut self.trace {
            trace.merge(self.chain, merge, self.phrases.last().filter(|_| is_phrase), strength, None);
        }
    }
}
