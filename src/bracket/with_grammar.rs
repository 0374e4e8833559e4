//! The table and a grammar together.

use std::ops::Range;

use super::merges::{Merge, Merger, Policy};
use super::tournament::Tournament;
use super::trace::Verdict;
use super::{Growing, Judge};
use crate::Word;

pub(super) fn bracket(tree: &mut Growing<'_>, merger: &mut Merger, words: &[Word], judge: &mut dyn Judge, weight: f32) {
    let chain = tree.chain;
    if chain.len() == 0 {
        return judge.phrase(0..words.len(), true, &mut tree.phrases);
    }
    let alone = tree.trace.is_some().then(|| GrammarAlone::new(chain.len()));
    let mut policy = ByFit { tree, judge, table_weight: weight, alone };
    for word in 0..chain.len() {
        policy.label(word..word + 1);
    }
    merger.run(chain.len(), 1..chain.len(), &mut policy);
}

struct ByFit<'t, 'a, 'j> {
    tree: &'t mut Growing<'a>,
    judge: &'j mut dyn Judge,
    table_weight: f32,
    alone: Option<GrammarAlone>,
}

/// What the grammar would choose without the table. It is followed only for a trace.
struct GrammarAlone {
    fits: Vec<f32>,
    tournament: Tournament,
}

impl ByFit<'_, '_, '_> {
    /// Adds the judge's phrases over a span, and returns the index of the first, if there is one.
    fn label(&mut self, span: Range<usize>) -> usize {
        let Growing { chain, phrases, .. } = self.tree;
        let first = phrases.len();
        self.judge.phrase(chain.words(span.clone()), span.len() == chain.len(), phrases);
        first
    }
}

impl Policy for ByFit<'_, '_, '_> {
    fn strength(&mut self, merge: Merge) -> f64 {
        let chain = self.tree.chain;
        let fit = self.judge.fit(chain.words(merge.span()));
        if let Some(alone) = &mut self.alone {
            alone.fits[merge.gap] = fit;
            alone.tournament.enter(merge.gap, fit.into());
        }
        (fit + self.table_weight * chain.bonds[merge.gap].estimate.strength).into()
    }

    fn merged(&mut self, merge: Merge) {
        let first = self.label(merge.span());
        let Growing { chain, phrases, trace } = self.tree;
        if let (Some(trace), Some(alone)) = (trace, &mut self.alone) {
            let verdict = alone.close(merge.gap);
            let strength = verdict.fit + self.table_weight * chain.bonds[merge.gap].estimate.strength;
            trace.merge(chain, merge, phrases.get(first), strength, Some(verdict));
        }
    }
}

impl GrammarAlone {
    fn new(length: usize) -> Self {
        let mut tournament = Tournament::default();
        tournament.restart(length);
        Self { fits: vec![0.0; length], tournament }
    }

    fn close(&mut self, gap: usize) -> Verdict {
        let verdict = Verdict { fit: self.fits[gap], is_first_choice: self.tournament.winner() == Some(gap) };
        self.tournament.withdraw(gap);
        verdict
    }
}
