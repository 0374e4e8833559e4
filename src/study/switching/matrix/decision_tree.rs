//! A classification tree (CART, by Gini impurity) over small counts, most of which are 0.

use std::collections::BTreeMap;

/// A deeper tree, or smaller leaves, would learn single sentences.
const MOST_DEPTH: usize = 12;
const FEWEST_IN_LEAF: u64 = 5;

/// Counts, with the class that they belong to.
#[derive(Debug, Clone)]
pub(super) struct Example {
    /// Each feature whose count is not 0, in order, with its count.
    pub counts: Vec<(usize, u8)>,
    pub class: usize,
    /// How many cases it stands for.
    pub times: u64,
}

/// Cases by class.
type Sizes = Vec<u64>;

#[derive(Debug)]
pub(super) enum DecisionTree {
    Leaf { class: usize },
    Branch { split: Split, low: Box<Self>, high: Box<Self> },
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Split {
    feature: usize,
    at_most: u8,
    gain: f64,
}

impl Split {
    fn is_low(&self, Example { counts, .. }: &Example) -> bool {
        counts.binary_search_by_key(&self.feature, |&(feature, _)| feature).map_or(0, |at| counts[at].1) <= self.at_most
    }
}

impl DecisionTree {
    /// Ties go to the earlier feature and the lower class.
    pub(super) fn learn(examples: &[Example]) -> Self {
        Self::grow(examples.iter().collect(), 0)
    }

    pub(super) fn classify(&self, example: &Example) -> usize {
        match self {
            Self::Leaf { class } => *class,
            Self::Branch { split, low, high } => if split.is_low(example) { low } else { high }.classify(example),
        }
    }

    /// For each feature, its share of the impurity that the tree removes.
    pub(super) fn importances(&self, features: usize) -> Vec<f64> {
        let (mut gains, mut waiting) = (vec![0.0; features], vec![self]);
        while let Some(node) = waiting.pop() {
            if let Self::Branch { split, low, high } = node {
                gains[split.feature] += split.gain;
                waiting.extend([&**high, &**low]);
            }
        }
        let total = gains.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        gains.iter().map(|gain| gain / total).collect()
    }

    fn grow(examples: Vec<&Example>, depth: usize) -> Self {
        let sizes = sizes(examples.iter().copied());
        let may_split = depth < MOST_DEPTH && impurity(&sizes) > 0.0;
        let Some(split) = may_split.then(|| best_split(&examples, &sizes)).flatten() else {
            return Self::Leaf { class: (0..sizes.len()).rev().max_by_key(|&class| sizes[class]).unwrap_or(0) };
        };
        let (low, high) = examples.into_iter().partition(|example| split.is_low(example));
        let [low, high] = [low, high].map(|side| Box::new(Self::grow(side, depth + 1)));
        Self::Branch { split, low, high }
    }
}

/// For each of the features, the examples as they would be with that one alone.
pub(super) fn with_each_alone(examples: &[Example], features: usize) -> Vec<Vec<Example>> {
    let sizes = sizes(examples.iter());
    let mut distributions = distributions(examples.iter(), &sizes);
    let alone = |feature| {
        let by_count = distributions.remove(&feature).unwrap_or_else(|| [(0, sizes.clone())].into());
        let cases =
            by_count.into_iter().flat_map(|(count, sizes)| sizes.into_iter().zip(0..).map(move |cases| (count, cases)));
        let cases = cases.filter(|&(_, (times, _))| times > 0);
        cases
            .map(|(count, (times, class))| Example {
                counts: Vec::from_iter((count > 0).then_some((feature, count))),
                class,
                times,
            })
            .collect()
    };
    (0..features).map(alone).collect()
}

fn sizes<'e>(examples: impl Iterator<Item = &'e Example> + Clone) -> Sizes {
    let mut sizes = vec![0; examples.clone().map(|example| example.class + 1).max().unwrap_or(0)];
    examples.for_each(|example| sizes[example.class] += example.times);
    sizes
}

/// For each feature that occurs, the cases with each count. Only the counts that are not 0 take any time.
fn distributions<'e>(examples: impl Iterator<Item = &'e Example>, all: &Sizes) -> BTreeMap<usize, BTreeMap<u8, Sizes>> {
    let mut distributions: BTreeMap<usize, BTreeMap<u8, Sizes>> = BTreeMap::new();
    for Example { counts, class, times } in examples {
        for &(feature, count) in counts {
            let by_count = distributions.entry(feature).or_default();
            by_count.entry(0).or_insert_with(|| all.clone())[*class] -= times;
            by_count.entry(count).or_insert_with(|| vec![0; all.len()])[*class] += times;
        }
    }
    distributions
}

fn best_split(examples: &[&Example], sizes: &Sizes) -> Option<Split> {
    let mut best: Option<Split> = None;
    for (feature, by_count) in distributions(examples.iter().copied(), sizes) {
        let (mut low, mut high) = (vec![0; sizes.len()], sizes.clone());
        for (at_most, moved) in by_count {
            for (class, moved) in moved.into_iter().enumerate() {
                low[class] += moved;
                high[class] -= moved;
            }
            let is_large_enough = [&low, &high].iter().all(|side| side.iter().sum::<u64>() >= FEWEST_IN_LEAF);
            let gain = impurity(sizes) - impurity(&low) - impurity(&high);
            if is_large_enough && gain > best.map_or(1e-9, |best| best.gain) {
                best = Some(Split { feature, at_most, gain });
            }
        }
    }
    best
}

/// Gini impurity, times the number of cases.
fn impurity(sizes: &[u64]) -> f64 {
    let total = sizes.iter().sum::<u64>() as f64;
    total - sizes.iter().map(|&size| (size * size) as f64).sum::<f64>() / total.max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_two_features_that_decide() {
        let example = |counts: [u8; 3]| Example {
            counts: counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect(),
            class: usize::from(counts[1] > 1 && counts[2] > 0),
            times: 1,
        };
        let examples: Vec<_> = (0..240u8).map(|n| example([n % 5, n % 4, n % 3])).collect();
        let tree = DecisionTree::learn(&examples);
        assert!(examples.iter().all(|example| tree.classify(example) == example.class));
        let importances = tree.importances(3);
        assert_eq!(importances[0], 0.0);
        assert!((importances[1] + importances[2] - 1.0).abs() < 1e-12);
    }
}
