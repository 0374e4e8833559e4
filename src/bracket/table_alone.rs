//! The best that a table can do alone.

use super::Growing;
use super::merges::{Merge, Merger, Policy};

pub(super) fn bracket(tree: &mut Growing<'_>, merger: &mut Merger) {
    let length = tree.chain.len();
    merger.run(length, 1..length, &mut ByStrength(tree));
}

struct ByStrength<'t, 'a>(&'t mut Growing<'a>);

impl Policy for ByStrength<'_, '_> {
    fn strength(&mut self, merge: Merge) -> f64 {
        self.0.chain.bonds[merge.gap].estimate.strength.into()
    }

    fn merged(&mut self, merge: Merge) {
        self.0.keep_if(true, merge);
    }
}
