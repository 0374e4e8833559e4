//! The best that a table can do alone.
//!
//! The tightest pair merges first, but a merge waits if the phrase is unlikely to end where it would: `sa` waits for
//! all of `bagong office`. A merge is kept as a phrase if phrases often open at its left edge and close at its right.

use super::chain::Chain;
use super::merges::{Merge, Merger, Policy};
use super::partial_tree::PartialTree;

/// What a certain phrase end at a merge's right edge adds to its strength.
const CLOSING_WEIGHT: f32 = 0.75;
/// The least chance of opening at one edge and closing at the other that makes a phrase.
const LEAST_CHANCE: f32 = 0.08;

pub(super) fn bracket(tree: &mut PartialTree<'_>, merger: &mut Merger) {
    let length = tree.chain.len();
    merger.run(length, 1..length, &mut ByStrength(tree));
}

struct ByStrength<'t, 'a>(&'t mut PartialTree<'a>);

impl Policy for ByStrength<'_, '_> {
    fn strength(&mut self, merge: Merge) -> f64 {
        strength(self.0.chain, merge).into()
    }

    fn merged(&mut self, merge: Merge) {
        let chain = self.0.chain;
        let chance = chain.bonds[merge.start].estimate.opens * chain.bonds[merge.end].estimate.closes;
        self.0.keep_if(chance >= LEAST_CHANCE || merge.span().len() == chain.len(), merge, strength(chain, merge));
    }
}

fn strength(chain: &Chain, merge: Merge) -> f32 {
    chain.bonds[merge.gap].estimate.strength + CLOSING_WEIGHT * chain.bonds[merge.end].estimate.closes
}
