//! Logistic regression on hashed combinations of features, with a threshold set for F1.

use super::history::Boundary;
use super::history::{Features, Value, combine};
use crate::parsing::logistic::{Training, probability};
use crate::study::switching::formulas::f1;

const WEIGHTS: usize = 1 << 18;
const TRAINING: Training =
    Training { weights: WEIGHTS, passes: 3, step: 0.3, first_step: 0.3, damping: 1.0, decay: 0.0, overlooked: 0.0 };
const TEMPLATES: usize = 14;

#[derive(Debug, Clone)]
pub(super) struct Logistic {
    weights: Vec<f64>,
    pub threshold: f64,
}

type Active = [u32; TEMPLATES];

/// The indices of the weights that apply at a boundary.
fn active(features: &Features) -> Active {
    let Features { last, second_last, language, run, switches, switched_after } = *features;
    let templates: [&[Value]; TEMPLATES] = [
        &[],
        &[language],
        &[last.tag],
        &[last.form],
        &[language, last.tag],
        &[language, last.form],
        &[language, second_last.form],
        &[language, second_last.tag, last.tag],
        &[second_last.form, last.form],
        &[second_last.language, last.language],
        &[language, run, switches],
        &[run, last.tag],
        &[language, switches, last.tag],
        &[switched_after, run, last.tag],
    ];
    std::array::from_fn(|template| (combine(template, templates[template]) % WEIGHTS as u64) as u32)
}

impl Logistic {
    pub(super) fn learn(boundaries: Vec<&Boundary>) -> Self {
        let mut examples: Vec<_> = boundaries.iter().map(|at| (active(&at.features), at.is_switch)).collect();
        let weights = TRAINING.fit(&mut examples);
        let threshold = best_threshold(examples.iter().map(|(active, _)| probability(&weights, active)).collect());
        Self { weights, threshold }
    }

    pub(super) fn probability(&self, features: &Features) -> f64 {
        probability(&self.weights, &active(features))
    }
}

/// The threshold with the highest F1, were the probabilities right: half of that F1 (a property of the measure).
/// The training labels would give too high a one, for the model has seen them.
fn best_threshold(mut probabilities: Vec<f64>) -> f64 {
    probabilities.sort_unstable_by(|left, right| right.total_cmp(left));
    let actual = probabilities.iter().sum();
    let mut found = 0.0;
    let scores = probabilities.iter().zip(1u32..).filter_map(|(probability, predicted)| {
        found += probability;
        f1(found, predicted.into(), actual)
    });
    scores.fold(0.0, f64::max) / 2.0
}
