//! A pair scorer, forwards and back. `network::pairs` has the same sums in whole numbers.

use super::affine::range_penalty;
use super::losses::{Outputs, choice};
use super::matrix::{Matrix, add_scaled, dot};
use crate::parsing::network::weights::SPAN_WIDTH;

/// The weights of a pair scorer, or their gradients.
#[derive(Clone)]
pub(super) struct PairScorer {
    pub classes: Matrix,
    /// A row for each output.
    pub weights: Matrix,
    pub bias: Matrix,
}

impl PairScorer {
    pub(super) fn random((classes, outputs): (usize, usize), rng: &mut fastrand::Rng) -> Self {
        Self {
            classes: Matrix::zeros(classes, SPAN_WIDTH),
            weights: Matrix::random(outputs, SPAN_WIDTH, 0.1, rng),
            bias: Matrix::zeros(1, outputs),
        }
    }

    #[inline(always)]
    pub(super) fn pair(&self, vectors: &Matrix, rows: [usize; 2], class: usize) -> Pair {
        let first = &vectors.row(rows[0])[..SPAN_WIDTH];
        let second = &vectors.row(rows[1])[SPAN_WIDTH..2 * SPAN_WIDTH];
        let by_class = &self.classes.row(class)[..SPAN_WIDTH];
        let mut hidden = [0.0; SPAN_WIDTH];
        for i in 0..SPAN_WIDTH {
            let sum = first[i] + second[i] + by_class[i];
            hidden[i] = if sum > 0.0 { sum } else { 0.0 };
        }
        Pair { rows, class, hidden, gradients: None }
    }

    #[inline(always)]
    pub(super) fn score(&self, pair: &Pair, output: usize) -> f32 {
        dot(&pair.hidden, self.weights.row(output)) + self.bias.values[output]
    }

    /// The scores of the outputs from `first` on.
    #[inline(always)]
    pub(super) fn scores(&self, pair: &Pair, first: usize) -> Vec<f32> {
        let mut scores = vec![0.0; self.bias.columns - first];
        for (score, output) in scores.iter_mut().zip(first..) {
            *score = self.score(pair, output);
        }
        scores
    }

    pub(super) fn matrices(&mut self) -> [&mut Matrix; 3] {
        [&mut self.classes, &mut self.weights, &mut self.bias]
    }
}

/// Two rows of the batch, with the hidden layer over them and its gradient so far.
pub(super) struct Pair {
    rows: [usize; 2],
    class: usize,
    hidden: [f32; SPAN_WIDTH],
    gradients: Option<[f32; SPAN_WIDTH]>,
}

/// A scorer at work on a batch.
pub(super) struct Scoring<'a> {
    pub scorer: &'a PairScorer,
    pub gradient: &'a mut PairScorer,
    pub vectors: &'a mut Outputs,
}

impl Scoring<'_> {
    #[inline(always)]
    pub(super) fn pair(&self, rows: [usize; 2], class: usize) -> Pair {
        self.scorer.pair(&self.vectors.sums, rows, class)
    }

    #[inline(always)]
    pub(super) fn score(&self, pair: &Pair, output: usize) -> f32 {
        self.scorer.score(pair, output)
    }

    /// Takes in the gradient at one output.
    #[inline(always)]
    pub(super) fn pass_back(&mut self, pair: &mut Pair, output: usize, gradient: f32) {
        if gradient != 0.0 {
            add_scaled(self.gradient.weights.row_mut(output), gradient, &pair.hidden);
            self.gradient.bias.values[output] += gradient;
            add_scaled(pair.gradients.get_or_insert([0.0; SPAN_WIDTH]), gradient, self.scorer.weights.row(output));
        }
    }

    /// The loss of a choice among the outputs from `first` on, whose gradient it takes in.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        pair: &mut Pair,
        first: usize,
        votes: impl Iterator<Item = usize>,
        weight: f32,
    ) -> f32 {
        let scores = self.scorer.scores(pair, first);
        let mut gradients = vec![0.0; scores.len()];
        let loss = choice(&scores, votes, weight, &mut gradients);
        for (gradient, output) in gradients.into_iter().zip(first..) {
            self.pass_back(pair, output, gradient);
        }
        loss
    }

    /// Passes all that was taken in on to the two words.
    #[inline(always)]
    pub(super) fn finish(&mut self, pair: &mut Pair) {
        let Some(gradients) = &mut pair.gradients else { return };
        for (gradient, &hidden) in gradients.iter_mut().zip(&pair.hidden) {
            *gradient = if hidden > 0.0 { *gradient + range_penalty(hidden) } else { 0.0 };
        }
        add_scaled(self.vectors.gradients.row_mut(pair.rows[0]), 1.0, gradients);
        add_scaled(&mut self.vectors.gradients.row_mut(pair.rows[1])[SPAN_WIDTH..], 1.0, gradients);
        add_scaled(self.gradient.classes.row_mut(pair.class), 1.0, gradients);
    }
}
