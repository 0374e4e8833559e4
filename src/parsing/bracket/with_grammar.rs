//! The table and a grammar together.

use std::ops::Range;

use super::merges::{Merge, Merger, Policy};
use super::method::SpanScorer;
use super::partial_tree::PartialTree;
use super::tournament::Tournament;
use super::trace::GrammarScore;
use crate::Word;
use crate::parsing::profile::Profile;

pub(super) fn bracket(
    tree: &mut PartialTree<'_>,
    merger: &mut Merger,
    words: &[Word],
    scorer: &mut dyn SpanScorer,
    weight: f32,
    profile: &Profile,
) {
    let chain = tree.chain;
    if chain.len() == 0 {
        return scorer.phrase(0..words.len(), true, &mut tree.phrases);
    }
    let alone = tree.trace.is_some().then(|| GrammarAlone::new(chain.len()));
    let mut policy = ByFit { tree, scorer, table_weight: weight, alone };

    // A prefix that was typed apart starts out joined to its stem, so no phrase can part them.
    let open_gaps = (1..chain.len()).filter(
        |&gap| !matches!(&words[chain.words(gap - 1..gap + 1)], [prefix, stem] if profile.is_detached_prefix(prefix, stem)),
    );
    let mut start = 0;
    for end in open_gaps.clone().chain([chain.len()]) {
        policy.label_unit(start..end);
        start = end;
    }
    merger.run(chain.len(), open_gaps, &mut policy);
}

struct ByFit<'t, 'a, 'j> {
    tree: &'t mut PartialTree<'a>,
    scorer: &'j mut dyn SpanScorer,
    table_weight: f32,
    alone: Option<GrammarAlone>,
}

/// What the grammar would choose without the table. It is followed only for a trace.
struct GrammarAlone {
    fits: Vec<f32>,
    tournament: Tournament,
}

impl ByFit<'_, '_, '_> {
    /// Adds the scorer's phrases over a span, and returns the index of the first, if there is one.
    fn label(&mut self, span: Range<usize>) -> usize {
        let PartialTree { chain, phrases, .. } = self.tree;
        let first = phrases.len();
        let is_top = span.len() == chain.len();
        self.scorer.phrase(chain.words(span), is_top, phrases);
        if let Some(top) = phrases.get_mut(first).filter(|_| is_top) {
            // Whatever the scorer thinks of its label, the whole sentence is a phrase.
            top.confidence = top.confidence.and(Some(1.0));
        }
        first
    }

    /// Labels a word, if it is a phrase. A stem with its prefix is one whatever the scorer thinks.
    fn label_unit(&mut self, span: Range<usize>) {
        let first = self.label(span.clone());
        if span.len() == 1 {
            return;
        }
        let PartialTree { chain, phrases, trace } = self.tree;
        if phrases.len() == first {
            self.scorer.phrase(chain.words(span.clone()), true, phrases);
        }
        if let Some(trace) = trace {
            trace.prefix(chain.words(span));
        }
    }
}

impl Policy for ByFit<'_, '_, '_> {
    fn strength(&mut self, merge: Merge) -> f64 {
        let chain = self.tree.chain;
        let fit = self.scorer.fit(chain.words(merge.span()));
        if let Some(alone) = &mut self.alone {
            alone.fits[merge.gap] = fit;
            alone.tournament.enter(merge.gap, fit.into());
        }
        (fit + self.table_weight * chain.bonds[merge.gap].estimate.strength).into()
    }

    fn merged(&mut self, merge: Merge) {
        let first = self.label(merge.span());
        let PartialTree { chain, phrases, trace } = self.tree;
        if let (Some(trace), Some(alone)) = (trace, &mut self.alone) {
            let score = alone.close(merge.gap);
            let strength = score.fit + self.table_weight * chain.bonds[merge.gap].estimate.strength;
            trace.merge(chain, merge, phrases.get(first), strength, Some(score));
        }
    }
}

impl GrammarAlone {
    fn new(length: usize) -> Self {
        let mut tournament = Tournament::default();
        tournament.restart(length);
        Self { fits: vec![0.0; length], tournament }
    }

    fn close(&mut self, gap: usize) -> GrammarScore {
        let score = GrammarScore { fit: self.fits[gap], is_first_choice: self.tournament.winner() == Some(gap) };
        self.tournament.withdraw(gap);
        score
    }
}
