//! What the network is asked about each word. Each function returns its loss and adds to the gradients that it is given.

use std::ops::Range;

use super::batch::Member;
use super::matrix::{Matrix, add_scaled};
use crate::learn::examples::Answer;
use crate::parsing::network::logistic;

/// Longer arcs, and longer spans that are not phrases, are left out. That keeps the cost of a long sentence linear.
pub(super) const REACH: usize = 64;
/// Gradients smaller than this are not passed back. Most spans are plainly wrong, so this saves most of the work.
const NEGLIGIBLE: f32 = if cfg!(test) { 0.0 } else { 1e-3 };
/// A wrong sentence end costs two brackets and an arc.
const START_WEIGHT: f32 = 2.0;

/// A map's outputs for each row of the batch, and the gradients at them.
#[derive(Default)]
pub(super) struct Outputs {
    pub sums: Matrix,
    pub gradients: Matrix,
}

/// Cross-entropy of one choice among `scores`, summed over `votes` that each have this `weight`.
#[inline(always)]
pub(super) fn choice(scores: &[f32], votes: impl Iterator<Item = usize>, weight: f32, gradients: &mut [f32]) -> f32 {
    let (mut all_weight, mut loss) = (0.0, 0.0);
    for vote in votes {
        gradients[vote] -= weight;
        loss -= weight * scores[vote];
        all_weight += weight;
    }
    if all_weight == 0.0 {
        return 0.0;
    }
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    // Leaving the hopeless out of the total too keeps the gradients' sum at 0. Otherwise all the scores drift upwards.
    let least = highest + libm::logf(NEGLIGIBLE);
    let odds: Vec<f32> =
        scores.iter().map(|&score| if score < least { 0.0 } else { libm::expf(score - highest) }).collect();
    let total: f32 = odds.iter().sum();
    add_scaled(gradients, all_weight / total, &odds);
    loss + all_weight * (libm::logf(total) + highest)
}

/// The gradient of log-odds against votes that weigh `yes` out of `all`. Their cross-entropy is added to `loss`.
#[inline(always)]
pub(super) fn yes_or_no(score: f32, yes: f32, all: f32, loss: &mut f32) -> f32 {
    let gradient = all * logistic(score) - yes;
    if gradient.abs() < NEGLIGIBLE {
        return 0.0;
    }
    *loss += all * (score.max(0.0) - libm::logf(logistic(score.abs()))) - yes * score;
    gradient
}

/// Each token picks its answer to `question` among some `columns`.
pub(super) fn each_token(
    member: &Member,
    question: impl Fn(Answer) -> Option<u16>,
    outputs: &mut Outputs,
    columns: Range<usize>,
) -> f32 {
    let analyses = &member.example.analyses;
    let loss = |&(row, token): &(usize, usize)| {
        let votes = analyses.iter().filter_map(|analysis| question(analysis.answers[token]).map(usize::from));
        let gradients = &mut outputs.gradients.row_mut(row)[columns.clone()];
        choice(&outputs.sums.row(row)[columns.clone()], votes, 1.0 / analyses.len() as f32, gradients)
    };
    member.tokens.iter().map(loss).sum()
}

/// Each word after the first says whether it starts a sentence.
pub(super) fn sentence_starts(member: &Member, column: usize, readout: &mut Outputs) -> f32 {
    let analyses = &member.example.analyses;
    let (mut shares, mut loss) = (vec![0.0; member.words.len()], 0.0);
    for sentence in analyses.iter().flat_map(|analysis| &analysis.spans).filter(|span| span.is_sentence) {
        shares[sentence.start as usize] += 1.0 / analyses.len() as f32;
    }
    for (&(row, _), share) in member.words.iter().zip(shares).skip(1) {
        readout.gradients.row_mut(row)[column] +=
            yes_or_no(readout.sums.row(row)[column], START_WEIGHT * share, START_WEIGHT, &mut loss);
    }
    loss
}
