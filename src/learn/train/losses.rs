//! What the network is asked about each word. Each function returns its loss and adds to the gradients that it is given.

use std::ops::Range;

use super::batch::Member;
use super::matrix::{Matrix, add_scaled, dot};
use super::model::ARC_WIDTH;
use crate::learn::examples::Answer;
use crate::parsing::network::simd;
use crate::parsing::network::weights::SPAN_WIDTH;

/// Longer arcs, and longer spans that are not phrases, are left out. That keeps the cost of a long sentence linear.
pub const REACH: usize = 64;
/// Errors smaller than this are not passed back. Most spans are plainly wrong, so this saves most of the work.
pub const NEGLIGIBLE: f32 = if cfg!(test) { 0.0 } else { 1e-3 };
/// How much naming a word's relation counts.
const RELATION_WEIGHT: f32 = 0.5;

/// A map's outputs for each row of the batch, and the gradients at them.
#[derive(Default)]
pub struct Outputs {
    pub sums: Matrix,
    pub gradients: Matrix,
}

/// Cross-entropy of one choice among `scores`, summed over `votes` that each have this `weight`.
#[inline(always)]
pub fn choice(scores: &[f32], votes: impl Iterator<Item = usize>, weight: f32, gradients: &mut [f32]) -> f32 {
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
    let odds: Vec<f32> = scores.iter().map(|score| libm::expf(score - highest)).collect();
    let total: f32 = odds.iter().sum();
    add_scaled(gradients, all_weight / total, &odds);
    loss + all_weight * (libm::logf(total) + highest)
}

/// Each token picks one of `count` tags.
pub fn tags(member: &Member, count: usize, readout: &mut Outputs) -> f32 {
    each_token(member, |answer| answer.tag, 1.0, readout, 2 * SPAN_WIDTH..2 * SPAN_WIDTH + count)
}

/// A side task: each token names its relation. Nothing uses the answer, but learning it improves the brackets.
pub fn relations(member: &Member, side: &mut Outputs) -> f32 {
    let columns = 2 * ARC_WIDTH..side.sums.columns;
    each_token(member, |answer| answer.relation, RELATION_WEIGHT, side, columns)
}

fn each_token(
    member: &Member,
    question: impl Fn(Answer) -> Option<u16>,
    weight: f32,
    outputs: &mut Outputs,
    columns: Range<usize>,
) -> f32 {
    let analyses = &member.example.analyses;
    let loss = |&(row, token): &(usize, usize)| {
        let votes = analyses.iter().filter_map(|analysis| question(analysis.answers[token]).map(usize::from));
        let gradients = &mut outputs.gradients.row_mut(row)[columns.clone()];
        choice(&outputs.sums.row(row)[columns.clone()], votes, weight / analyses.len() as f32, gradients)
    };
    member.tokens.iter().map(loss).sum()
}

/// Another side task: each word picks its head.
pub fn heads(member: &Member, side: &mut Outputs) -> f32 {
    let analyses = &member.example.analyses;
    let tokens = member.example.tokens.iter().filter(|token| !token.is_punctuation);
    let mut loss = 0.0;
    for (place, (token, &(row, _))) in tokens.zip(&member.words).enumerate() {
        let near = place.saturating_sub(REACH)..member.words.len().min(place + REACH);
        let heads = analyses.iter().filter_map(|analysis| Some(analysis.answers[token.index as usize].head? as usize));
        let votes = heads.filter(|head| near.contains(head)).map(|head| head - near.start);
        if votes.clone().next().is_none() {
            continue;
        }
        loss += simd::vectorised(
            #[inline(always)]
            || {
                let query = &side.sums.row(row)[..ARC_WIDTH];
                let key = |row| &side.sums.row(row)[ARC_WIDTH..2 * ARC_WIDTH];
                let candidates = &member.words[near.clone()];
                let scores: Vec<f32> = candidates.iter().map(|&(other, _)| dot(query, key(other))).collect();
                let mut gradients = vec![0.0; scores.len()];
                let loss = choice(&scores, votes, 1.0 / analyses.len() as f32, &mut gradients);
                for (&(other, _), gradient) in
                    candidates.iter().zip(gradients).filter(|(_, gradient)| gradient.abs() > NEGLIGIBLE)
                {
                    add_scaled(&mut side.gradients.row_mut(row)[..ARC_WIDTH], gradient, key(other));
                    add_scaled(&mut side.gradients.row_mut(other)[ARC_WIDTH..], gradient, query);
                }
                loss
            },
        );
    }
    loss
}
