//! From a table's counts to a strength for every pair, seen or not.

use rustc_hash::FxHashMap;

use super::strengths::{Bond, ClassId};
use crate::table::Tally;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Estimate {
    pub strength: f32,
}

impl Estimate {
    pub const EDGE: Self = Self { strength: 0.0 };
}

#[derive(Debug, Clone)]
pub(super) struct Estimates {
    pairs: FxHashMap<[ClassId; 2], Bond>,
    tag_pairs: FxHashMap<[u16; 2], f64>,
}

impl Estimates {
    pub fn new(cells: &[([ClassId; 2], Tally)]) -> Self {
        let mut total = Tally::default();
        let mut by_tags: FxHashMap<[u16; 2], Tally> = FxHashMap::default();
        for &([left, right], tally) in cells {
            total += tally;
            *by_tags.entry([left[1], right[1]]).or_default() += tally;
        }
        let shrink = |tally: &Tally, prior: f64| (tally.log_size_sum() + 3.0 * prior) / (tally.in_trees as f64 + 3.0);
        let mean = shrink(&total, 3.0);
        let tag_pairs: FxHashMap<_, _> =
            by_tags.iter().map(|(&key, tally)| (key, mean - shrink(tally, mean))).collect();
        let bond = |[left, right]: [ClassId; 2], tally: Tally| {
            let strength = mean - shrink(&tally, mean - tag_pairs[&[left[1], right[1]]]);
            Bond { count: tally.count, estimate: Estimate { strength: strength as f32 } }
        };
        Self { pairs: cells.iter().map(|&(key, tally)| (key, bond(key, tally))).collect(), tag_pairs }
    }

    pub fn bond(&self, pair: [ClassId; 2]) -> Bond {
        self.pairs.get(&pair).copied().unwrap_or_else(|| {
            let strength = self.tag_pairs.get(&[pair[0][1], pair[1][1]]).map_or(0.0, |&strength| strength as f32);
            Bond { count: 0, estimate: Estimate { strength } }
        })
    }
}
