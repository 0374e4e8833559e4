//! A classification tree (CART, by Gini impurity) over small counts.

/// A deeper tree, or smaller leaves, would learn single sentences.
const MOST_DEPTH: usize = 12;
const FEWEST_IN_LEAF: usize = 5;

/// Counts by feature, with the class that they belong to.
#[derive(Debug, Clone)]
pub(super) struct Example {
    pub counts: Vec<u8>,
    pub class: usize,
}

#[derive(Debug)]
pub(super) struct DecisionTree {
    root: Node,
    /// For each feature, its share of the impurity that the tree removes.
    pub importances: Vec<f64>,
}

#[derive(Debug)]
enum Node {
    Leaf { class: usize },
    Branch { split: Split, low: Box<Node>, high: Box<Node> },
}

#[derive(Debug, Clone, Copy)]
struct Split {
    feature: usize,
    at_most: u8,
    gain: f64,
}

impl Split {
    fn is_low(&self, counts: &[u8]) -> bool {
        counts[self.feature] <= self.at_most
    }
}

struct Grower<'f> {
    features: &'f [usize],
    classes: usize,
    gains: Vec<f64>,
}

impl DecisionTree {
    /// Learns from the given features alone. Ties go to the earlier feature and the lower class.
    pub fn learn(examples: &[Example], features: &[usize]) -> Self {
        let classes = examples.iter().map(|example| example.class + 1).max().unwrap_or(1);
        let gains = vec![0.0; examples.first().map_or(0, |example| example.counts.len())];
        let mut grower = Grower { features, classes, gains };
        let root = grower.grow(examples.iter().collect(), 0);
        let total = grower.gains.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Self { root, importances: grower.gains.iter().map(|gain| gain / total).collect() }
    }

    pub fn classify(&self, counts: &[u8]) -> usize {
        let mut node = &self.root;
        loop {
            match node {
                Node::Leaf { class } => return *class,
                Node::Branch { split, low, high } => node = if split.is_low(counts) { low } else { high },
            }
        }
    }
}

impl Grower<'_> {
    fn grow(&mut self, examples: Vec<&Example>, depth: usize) -> Node {
        let mut sizes = vec![0; self.classes];
        examples.iter().for_each(|example| sizes[example.class] += 1);
        let may_split = depth < MOST_DEPTH && impurity(&sizes) > 0.0;
        let Some(split) = may_split.then(|| self.best_split(&examples, &sizes)).flatten() else {
            return Node::Leaf { class: (0..self.classes).rev().max_by_key(|&class| sizes[class]).unwrap_or(0) };
        };
        self.gains[split.feature] += split.gain;
        let (low, high) = examples.into_iter().partition(|example| split.is_low(&example.counts));
        Node::Branch { split, low: Box::new(self.grow(low, depth + 1)), high: Box::new(self.grow(high, depth + 1)) }
    }

    fn best_split(&self, examples: &[&Example], sizes: &[usize]) -> Option<Split> {
        let mut best: Option<Split> = None;
        for &feature in self.features {
            let highest = examples.iter().map(|example| example.counts[feature]).max()?;
            let mut by_count = vec![vec![0; self.classes]; usize::from(highest) + 1];
            examples.iter().for_each(|example| by_count[usize::from(example.counts[feature])][example.class] += 1);
            let (mut low, mut high) = (vec![0; self.classes], sizes.to_vec());
            for at_most in 0..highest {
                for (class, moved) in by_count[usize::from(at_most)].iter().enumerate() {
                    low[class] += moved;
                    high[class] -= moved;
                }
                let is_large_enough = [&low, &high].iter().all(|side| side.iter().sum::<usize>() >= FEWEST_IN_LEAF);
                let gain = impurity(sizes) - impurity(&low) - impurity(&high);
                if is_large_enough && gain > best.map_or(1e-9, |best| best.gain) {
                    best = Some(Split { feature, at_most, gain });
                }
            }
        }
        best
    }
}

/// Gini impurity, times the number of examples.
fn impurity(sizes: &[usize]) -> f64 {
    let total = sizes.iter().sum::<usize>() as f64;
    total - sizes.iter().map(|&size| (size * size) as f64).sum::<f64>() / total.max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_two_features_that_decide() {
        let examples: Vec<_> = (0..240u8)
            .map(|n| [n % 5, n % 4, n % 3])
            .map(|counts| Example { counts: counts.into(), class: usize::from(counts[1] > 1 && counts[2] > 0) })
            .collect();
        let tree = DecisionTree::learn(&examples, &[0, 1, 2]);
        assert!(examples.iter().all(|example| tree.classify(&example.counts) == example.class));
        assert_eq!(tree.importances[0], 0.0);
        assert!((tree.importances[1] + tree.importances[2] - 1.0).abs() < 1e-12);
    }
}
