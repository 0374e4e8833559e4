//! The paper's two classifiers, each with the features that it did best with, as far as a tagged file has them.

use rustc_hash::FxHashMap;

use super::history::{Boundary, Features, Value};

/// A number for boundaries without a switch, and one for those with.
type ByClass = [f64; 2];

/// How often each value of each attribute occurs in each class.
#[derive(Debug, Clone)]
struct Counts<const ATTRIBUTES: usize> {
    classes: ByClass,
    values: [FxHashMap<Value, ByClass>; ATTRIBUTES],
}

impl<const ATTRIBUTES: usize> Counts<ATTRIBUTES> {
    fn new(boundaries: &[&Boundary], attributes: fn(&Features) -> [Value; ATTRIBUTES]) -> Self {
        let mut counts = Self { classes: [0.0; 2], values: std::array::from_fn(|_| FxHashMap::default()) };
        for boundary in boundaries {
            let class = usize::from(boundary.is_switch);
            counts.classes[class] += 1.0;
            for (seen, value) in counts.values.iter_mut().zip(attributes(&boundary.features)) {
                seen.entry(value).or_default()[class] += 1.0;
            }
        }
        counts
    }

    /// The counts of each value that training saw, with how many different values its attribute has.
    fn of(&self, values: [Value; ATTRIBUTES]) -> impl Iterator<Item = (ByClass, f64)> {
        self.values.iter().zip(values).filter_map(|(seen, value)| Some((*seen.get(&value)?, seen.len() as f64)))
    }
}

fn share_of_switch([stay, switch]: ByClass) -> f64 {
    if switch > 0.0 { switch / (stay + switch) } else { 0.0 }
}

/// Naive Bayes with add-one smoothing.
#[derive(Debug, Clone)]
pub(super) struct NaiveBayes(Counts<2>);

impl NaiveBayes {
    fn attributes(features: &Features) -> [Value; 2] {
        [features.last.language, features.last.tag]
    }

    pub(super) fn learn(boundaries: &[&Boundary]) -> Self {
        Self(Counts::new(boundaries, Self::attributes))
    }

    pub(super) fn probability(&self, features: &Features) -> f64 {
        share_of_switch([0, 1].map(|class| {
            let size = self.0.classes[class];
            let seen = self.0.of(Self::attributes(features));
            (size + 1.0) * seen.map(|(counts, different)| (counts[class] + 1.0) / (size + different)).product::<f64>()
        }))
    }
}

/// Demiröz and Güvenir's voting feature intervals. Each attribute has one vote, and shares it by how
/// common its value is within each class, so the classes' sizes play no part.
#[derive(Debug, Clone)]
pub(super) struct VotingIntervals(Counts<6>);

impl VotingIntervals {
    fn attributes(Features { last, second_last, .. }: &Features) -> [Value; 6] {
        [last.form, last.language, last.tag, second_last.form, second_last.language, second_last.tag]
    }

    pub(super) fn learn(boundaries: &[&Boundary]) -> Self {
        Self(Counts::new(boundaries, Self::attributes))
    }

    pub(super) fn share_of_votes(&self, features: &Features) -> f64 {
        let mut votes = [0.0; 2];
        for (counts, _) in self.0.of(Self::attributes(features)) {
            let for_switch = share_of_switch([0, 1].map(|class| counts[class] / self.0.classes[class].max(1.0)));
            votes = [votes[0] + 1.0 - for_switch, votes[1] + for_switch];
        }
        share_of_switch(votes)
    }
}
