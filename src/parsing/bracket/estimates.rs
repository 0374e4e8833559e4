//! From a table's counts to a strength for every pair, seen or not.
//!
//! A pair's figures are drawn towards those of its two tags in all languages, the more so the rarer it is. A pair that
//! was never seen gets the figures of its tags, and failing that the table's average.

use rustc_hash::FxHashMap;

use super::binding::Binding;
use super::guesses::Guesser;
use crate::parsing::table::{Pair, PairCounts, Table};

/// How many occurrences in trees the broader figure is worth.
const PRIOR_WEIGHT: f64 = 4.0;
/// Keeps a table whose pairs all bind alike from blowing small differences up.
const LEAST_SPREAD: f64 = 0.25;

/// A language and a tag, by number.
pub(super) type ClassId = [u16; 2];

/// What the table says of one gap between words.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Bond {
    pub count: u64,
    pub estimate: Estimate,
}

/// A [`Binding`] as the loop uses it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Estimate {
    /// How much tighter the pair is than the table's average, in standard deviations.
    pub strength: f32,
    pub closes: f32,
    pub opens: f32,
}

impl Estimate {
    /// An end of the sentence. Phrases end at the last word far more often than they start at the first.
    pub(super) const EDGE: Self = Self { strength: 0.0, closes: 1.0, opens: 0.5 };
}

#[derive(Debug, Clone, Default)]
pub(super) struct Estimates {
    /// By the bits of two classes, which hash faster than they do.
    pairs: FxHashMap<u64, Bond>,
    tag_pairs: FxHashMap<[u16; 2], Estimate>,
    average: Estimate,
}

impl Estimates {
    /// `cells` are all the table's pairs with their numbers, in an order that doesn't depend on how it was built.
    pub(super) fn new<'t>(table: &'t Table, cells: &[([ClassId; 2], Pair<'t>)]) -> Self {
        let guesser = Guesser::new(table);
        let mut bindings: Vec<_> = cells.iter().map(|(_, pair)| guesser.guess(pair)).collect();

        let mut by_tags: FxHashMap<_, (PairCounts, Mean)> = FxHashMap::default();
        for ((ids, pair), &guess) in cells.iter().zip(&bindings) {
            let (tally, guesses) = by_tags.entry(tags_of(*ids)).or_default();
            *tally += pair.tally;
            guesses.add(guess, pair.tally.count as f64);
        }
        let of_tags = |(tally, guesses): &(PairCounts, Mean)| guesses.binding().updated_by(tally);

        let mut overall = Mean::default();
        for ((ids, pair), binding) in cells.iter().zip(&mut bindings) {
            let tags = &by_tags[&tags_of(*ids)];
            if tags.0.in_trees > 0 {
                *binding = of_tags(tags).updated_by(&pair.tally);
            }
            overall.add(*binding, pair.tally.count as f64);
        }

        let (average, spread) = (overall.binding(), overall.spread().max(LEAST_SPREAD));
        let estimate = |binding: Binding| Estimate {
            strength: ((average.log_size - binding.log_size) / spread) as f32,
            closes: binding.closes as f32,
            opens: binding.opens as f32,
        };
        let bond = |pair: &Pair<'_>, binding| Bond { count: pair.tally.count, estimate: estimate(binding) };
        Self {
            pairs: cells
                .iter()
                .zip(bindings)
                .map(|((ids, pair), binding)| (bytemuck::cast(*ids), bond(pair, binding)))
                .collect(),
            tag_pairs: by_tags.iter().map(|(&ids, tags)| (ids, estimate(of_tags(tags)))).collect(),
            average: estimate(average),
        }
    }

    pub(super) fn bond(&self, pair: [ClassId; 2]) -> Bond {
        let unseen = || Bond { count: 0, estimate: *self.tag_pairs.get(&tags_of(pair)).unwrap_or(&self.average) };
        self.pairs.get(&bytemuck::cast::<_, u64>(pair)).copied().unwrap_or_else(unseen)
    }
}

fn tags_of([[_, left], [_, right]]: [ClassId; 2]) -> [u16; 2] {
    [left, right]
}

impl Binding {
    fn updated_by(self, trees: &PairCounts) -> Self {
        let blend = |prior: f64, sum: f64| (PRIOR_WEIGHT * prior + sum) / (PRIOR_WEIGHT + trees.in_trees as f64);
        Self {
            log_size: blend(self.log_size, trees.log_size_sum()),
            closes: blend(self.closes, trees.closes as f64),
            opens: blend(self.opens, trees.opens as f64),
        }
    }
}

/// A weighted mean of bindings.
#[derive(Default)]
struct Mean {
    weight: f64,
    sum: Binding,
    squared_log_sizes: f64,
}

impl Mean {
    fn add(&mut self, binding: Binding, weight: f64) {
        self.weight += weight;
        self.sum.log_size += weight * binding.log_size;
        self.sum.closes += weight * binding.closes;
        self.sum.opens += weight * binding.opens;
        self.squared_log_sizes += weight * binding.log_size * binding.log_size;
    }

    fn binding(&self) -> Binding {
        let Self { weight, sum, .. } = self;
        Binding { log_size: sum.log_size / weight, closes: sum.closes / weight, opens: sum.opens / weight }
    }

    /// The standard deviation of the log size.
    fn spread(&self) -> f64 {
        let mean = self.binding().log_size;
        (self.squared_log_sizes / self.weight - mean * mean).max(0.0).sqrt()
    }
}
