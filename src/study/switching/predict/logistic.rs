//! Logistic regression on hashed combinations of features, with a threshold set for F1.

use super::history::Boundary;
use super::history::{Features, Value, combine};
use crate::study::switching::formulas::f1;

const WEIGHTS: usize = 1 << 18;
const PASSES: usize = 3;
/// AdaGrad's step, and the squared gradient that each weight starts with. The second keeps a word that was
/// seen once from getting a large weight.
const STEP: f64 = 0.3;
const DAMPING: f64 = 1.0;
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
    pub fn learn(boundaries: Vec<&Boundary>) -> Self {
        let mut examples: Vec<_> = boundaries.iter().map(|at| (active(&at.features), at.is_switch)).collect();
        let mut model = Self { weights: vec![0.0; WEIGHTS], threshold: 0.5 };
        let mut squared_gradients = vec![DAMPING; WEIGHTS];
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..PASSES {
            rng.shuffle(&mut examples);
            for (active, is_switch) in &examples {
                let gradient = f64::from(*is_switch) - model.predict(active);
                for &index in active {
                    let squared = &mut squared_gradients[index as usize];
                    *squared += gradient * gradient;
                    model.weights[index as usize] += STEP * gradient / squared.sqrt();
                }
            }
        }
        model.threshold = best_threshold(examples.iter().map(|(active, _)| model.predict(active)).collect());
        model
    }

    pub fn probability(&self, features: &Features) -> f64 {
        self.predict(&active(features))
    }

    fn predict(&self, active: &Active) -> f64 {
        let log_odds: f64 = active.iter().map(|&index| self.weights[index as usize]).sum();
        1.0 / (1.0 + libm::exp(-log_odds))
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
