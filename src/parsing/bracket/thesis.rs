//! Section 3.2.2 of the thesis, exactly.

use std::fmt;
use std::str::FromStr;

use super::merges::{Merge, Merger, Policy};
use super::partial_tree::PartialTree;
use crate::parsing::table::Table;
use crate::{Error, Result};

/// The count below which the thesis's judges found every pair that they would not accept.
const THESIS_COUNT: u64 = 29;
/// The size of the corpus for which they chose it.
const THESIS_TWEETS: u64 = 7_188;

/// The lowest count at which a pair joins a run. It is written `29`, `scaled` or `0.5%`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Threshold {
    /// This count, whatever the size of the table.
    Count(u64),
    /// 29 for every 7,188 sentences in the table, as the thesis had for its tweets.
    Scaled,
    /// This many in a hundred of all the pairs in the table.
    Percent(f64),
}

impl Threshold {
    /// The count that it stands for in `table`.
    pub(crate) fn count(self, table: &Table) -> u64 {
        match self {
            Self::Count(count) => count,
            Self::Scaled => table.sentences().saturating_mul(THESIS_COUNT).div_ceil(THESIS_TWEETS).max(1),
            Self::Percent(percent) => (table.total().count as f64 * percent / 100.0).ceil() as u64,
        }
    }
}

impl Default for Threshold {
    fn default() -> Self {
        Self::Count(THESIS_COUNT)
    }
}

impl FromStr for Threshold {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let threshold = match text.strip_suffix('%') {
            Some(number) => number.parse().ok().filter(|percent| (0.0..=100.0).contains(percent)).map(Self::Percent),
            None if text.eq_ignore_ascii_case("scaled") => Some(Self::Scaled),
            None => text.parse().ok().map(Self::Count),
        };
        threshold.ok_or_else(|| {
            Error::usage("a threshold is a count such as 29, a share of all pairs such as 0.5%, or `scaled`")
        })
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Scaled => f.write_str("scaled"),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

pub(super) fn bracket(tree: &mut PartialTree<'_>, merger: &mut Merger, threshold: u64) {
    let chain = tree.chain;
    let breaks = (1..chain.len()).filter(|&gap| chain.bonds[gap].count < threshold);
    let mut start = 0;
    for end in breaks.clone().chain((chain.len() > 0).then_some(chain.len())) {
        if end - start > 1 {
            tree.push_unlabelled(start..end);
        }
        if let Some(trace) = &mut tree.trace {
            trace.run(chain, start..end);
        }
        start = end;
    }
    merger.run(chain.len(), breaks, &mut ByCount(tree));
}

struct ByCount<'t, 'a>(&'t mut PartialTree<'a>);

impl Policy for ByCount<'_, '_> {
    fn strength(&mut self, merge: Merge) -> f64 {
        self.0.chain.bonds[merge.gap].count as f64
    }

    fn merged(&mut self, merge: Merge) {
        let count = self.strength(merge);
        self.0.keep_if(true, merge, count as f32);
    }
}
