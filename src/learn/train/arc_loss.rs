//! What the network is asked about each word's arc: which word is the head, and what is the relation.

use super::batch::Member;
use super::losses::{REACH, choice};
use super::pairs::Scoring;
use crate::parsing::network::simd;
use crate::parsing::network::weights::{FIRST_RELATION, IS_HEAD, distance_class};

/// How much naming a word's relation counts.
const RELATION_WEIGHT: f32 = 0.7;

/// Returns the loss over every word, and adds to the gradients.
pub(super) fn arcs(member: &Member, mut scoring: Scoring) -> f32 {
    let analyses = &member.example.analyses;
    let tokens = member.example.tokens.iter().filter(|token| !token.is_punctuation);
    let (weight, mut loss, mut pairs) = (1.0 / analyses.len() as f32, 0.0, Vec::new());
    simd::vectorised(
        #[inline(always)]
        || {
            for (place, (token, &(row, position))) in tokens.zip(&member.words).enumerate() {
                let near = place.saturating_sub(REACH)..member.words.len().min(place + REACH);
                let answers = analyses.iter().map(|analysis| analysis.answers[token.index as usize]);
                let arcs = answers.filter_map(|answer| Some((answer.head? as usize, answer.relation)));
                let votes =
                    arcs.filter(|(head, _)| near.contains(head)).map(|(head, relation)| (head - near.start, relation));
                if votes.clone().next().is_none() {
                    continue;
                }
                let mut scores = vec![0.0; near.len()];
                pairs.clear();
                for (score, &(head_row, head_position)) in scores.iter_mut().zip(&member.words[near.clone()]) {
                    pairs.push(scoring.pair([row, head_row], distance_class(position, head_position)));
                    *score = scoring.score(&pairs[pairs.len() - 1], IS_HEAD);
                }
                let mut gradients = vec![0.0; scores.len()];
                loss += choice(&scores, votes.clone().map(|(head, _)| head), weight, &mut gradients);
                for (head, (pair, gradient)) in pairs.iter_mut().zip(gradients).enumerate() {
                    scoring.pass_back(pair, IS_HEAD, gradient);
                    let relations =
                        votes.clone().filter(|vote| vote.0 == head).filter_map(|vote| vote.1.map(usize::from));
                    if relations.clone().next().is_some() {
                        loss += scoring.choose(pair, FIRST_RELATION, relations, RELATION_WEIGHT * weight);
                    }
                    scoring.finish(pair);
                }
            }
        },
    );
    loss
}
