//! Runs one of the methods over a sentence.

use std::sync::Arc;

use super::chain::Chain;
use super::merges::Merger;
use super::method::{Method, SpanScorer};
use super::partial_tree::PartialTree;
use super::strengths::Strengths;
use super::trace::Trace;
use super::{table_alone, thesis, with_grammar};
use crate::parsing::profile::Profile;
use crate::parsing::table::{is_counted, is_structural};
use crate::sentence::message::message;
use crate::{Error, Result, Tree, Word};

/// Scratch space for bracketing. Keep one for each thread.
#[derive(Debug, Default)]
pub(crate) struct Bracketer {
    merger: Merger,
    chain: Chain,
    profile: Arc<Profile>,
}

impl Bracketer {
    /// A bracketer that keeps the profile's detached prefixes with their stems.
    pub(crate) fn new(profile: Arc<Profile>) -> Self {
        Self { profile, ..Self::default() }
    }

    /// Builds one tree over all the words. `scorer` is needed by [`Method::Grammar`] alone.
    ///
    /// Fails if the table doesn't know the languages or the tags of most of the words.
    pub(crate) fn bracket(
        &mut self,
        words: &[Word],
        strengths: &Strengths,
        method: Method,
        scorer: Option<&mut dyn SpanScorer>,
        mut trace: Option<&mut Trace>,
    ) -> Result<Tree> {
        if let Some(trace) = &mut trace {
            trace.restart(method, strengths.tag_set());
        }
        if words.is_empty() {
            return Ok(Tree::default());
        }
        let Self { merger, chain, profile } = self;
        chain.kept.clear();
        match method {
            Method::Grammar { .. } => chain.kept.extend(message(words).filter(|&at| is_structural(&words[at]))),
            _ => chain.kept.extend((0..words.len()).filter(|&at| is_counted(&words[at]))),
        }
        strengths.look_up(chain.kept.iter().map(|&index| &words[index]), method, &mut chain.bonds)?;

        let mut tree = PartialTree { chain, phrases: Vec::with_capacity(words.len()), trace };
        match method {
            Method::Thesis { threshold } => thesis::bracket(&mut tree, merger, threshold),
            Method::Table => table_alone::bracket(&mut tree, merger),
            Method::Grammar { table_weight } => {
                let scorer = scorer.ok_or_else(|| Error::usage("this method needs a grammar"))?;
                with_grammar::bracket(&mut tree, merger, words, scorer, table_weight, profile);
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
