//! Logistic regression on hashed features, learned by AdaGrad in a fixed order.

/// How to learn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Training {
    /// The number of weights. Every feature is an index below it.
    pub weights: usize,
    pub passes: usize,
    pub step: f64,
    /// The step for each example's first feature.
    pub first_step: f64,
    /// The squared gradient that a weight starts with, which keeps a feature that was seen once from a large weight.
    pub damping: f64,
    /// The strength of L2 regularisation.
    pub decay: f64,
    /// The share of true examples that are labelled false.
    pub overlooked: f64,
}

impl Training {
    /// The weights for examples that are each their features and their label. The examples are left shuffled.
    pub(crate) fn fit(&self, examples: &mut [(impl AsRef<[u32]>, bool)]) -> Vec<f64> {
        let mut weights = vec![0.0; self.weights];
        let mut squares = vec![self.damping; self.weights];
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..self.passes {
            rng.shuffle(examples);
            for (features, label) in examples.iter() {
                let chance = probability(&weights, features.as_ref());
                let overlooked = chance * self.overlooked;
                let truth = if *label { 1.0 } else { overlooked / (overlooked + 1.0 - chance).max(f64::MIN_POSITIVE) };
                for (nth, index) in features.as_ref().iter().map(|&index| index as usize).enumerate() {
                    let gradient = chance - truth + self.decay * weights[index];
                    squares[index] += gradient * gradient;
                    let step = if nth == 0 { self.first_step } else { self.step };
                    weights[index] -= step * gradient / squares[index].sqrt();
                }
            }
        }
        weights
    }
}

/// The probability that an example with these features is true.
pub(crate) fn probability(weights: &[f64], features: &[u32]) -> f64 {
    let log_odds: f64 = features.iter().map(|&index| weights[index as usize]).sum();
    1.0 / (1.0 + libm::exp(-log_odds))
}
