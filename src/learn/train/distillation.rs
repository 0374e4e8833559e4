//! The loss of a network that is to answer as another does. It is asked what the trees would ask it, but the other's
//! odds say much more about each answer than a tree can.

use super::batch::Member;
use super::losses::{Outputs, REACH};
use super::pairs::{Pair, PairScorer, Scoring};
use crate::parsing::network::weights::{
    FIRST_LABEL, FIRST_RELATION, FITS, IS_HEAD, IS_PHRASE, Shape, distance_class, length_class,
};
use crate::parsing::network::{logistic, simd};

/// Both networks' scores are divided by this, so that the less likely answers count too.
const TEMPERATURE: f32 = 1.5;
/// A span or an arc that the teacher finds less likely than this isn't asked for its label.
const LEAST_LABELLED: f32 = 0.2;
/// A score this far below its rival is as good as impossible.
const HOPELESS: f32 = -6.0 * TEMPERATURE;

/// A pair scorer of the teacher's, with the vectors that it reads.
#[derive(Clone, Copy)]
pub(super) struct Teacher<'a> {
    pub scorer: &'a PairScorer,
    pub vectors: &'a Outputs,
}

/// Adds the gradients for each token's tag and language, and for whether it starts a sentence.
pub(super) fn tokens(member: &Member, shape: &Shape, teacher: &Outputs, own: &mut Outputs) {
    for &(row, _) in &member.tokens {
        let (taught, scores, gradients) = (teacher.sums.row(row), own.sums.row(row), own.gradients.row_mut(row));
        for columns in [shape.tag_columns(), shape.language_columns()] {
            let differences = choice(&scores[columns.clone()], &shares(&taught[columns.clone()]));
            gradients[columns].iter_mut().zip(differences).for_each(|(gradient, difference)| *gradient = difference);
        }
        if let Some(column) = shape.start_column() {
            gradients[column] = 4.0 * yes_or_no(scores[column], taught[column]);
        }
    }
}

/// Adds the gradients for every span.
pub(super) fn spans(member: &Member, teacher: Teacher, mut scoring: Scoring) {
    simd::vectorised(
        #[inline(always)]
        || {
            for (first, &(start_row, from)) in member.words.iter().enumerate() {
                for (length, &(end_row, to)) in member.words[first..].iter().take(REACH).enumerate() {
                    let (rows, class) = ([start_row, end_row], length_class(to + 1 - from));
                    let (taught, mut pair) =
                        (teacher.scorer.pair(&teacher.vectors.sums, rows, class), scoring.pair(rows, class));
                    let mut weight = 1.0;
                    // One word alone can cross nothing.
                    for &output in &[FITS, IS_PHRASE][usize::from(length == 0)..] {
                        let (score, target) = (scoring.score(&pair, output), teacher.scorer.score(&taught, output));
                        if score.max(target) > HOPELESS {
                            scoring.pass_back(&mut pair, output, weight * yes_or_no(score, target));
                        }
                        weight *= if target > HOPELESS { logistic(target / TEMPERATURE) } else { 0.0 };
                        if weight < 0.02 {
                            break;
                        }
                    }
                    label(&mut scoring, &mut pair, teacher, &taught, FIRST_LABEL, weight);
                    scoring.finish(&mut pair);
                }
            }
        },
    );
}

/// Adds the gradients for every word's head and relation.
pub(super) fn arcs(member: &Member, teacher: Teacher, mut scoring: Scoring) {
    let (mut pairs, mut scores, mut targets) = (Vec::new(), Vec::new(), Vec::new());
    simd::vectorised(
        #[inline(always)]
        || {
            for (place, &(row, position)) in member.words.iter().enumerate() {
                pairs.clear();
                scores.clear();
                targets.clear();
                for &(head_row, head) in
                    &member.words[place.saturating_sub(REACH)..member.words.len().min(place + REACH)]
                {
                    let (rows, class) = ([row, head_row], distance_class(position, head));
                    let (taught, pair) =
                        (teacher.scorer.pair(&teacher.vectors.sums, rows, class), scoring.pair(rows, class));
                    scores.push(scoring.score(&pair, IS_HEAD));
                    targets.push(teacher.scorer.score(&taught, IS_HEAD));
                    pairs.push((taught, pair));
                }
                let shares = shares(&targets);
                for (((taught, pair), gradient), &share) in pairs.iter_mut().zip(choice(&scores, &shares)).zip(&shares)
                {
                    scoring.pass_back(pair, IS_HEAD, gradient);
                    label(&mut scoring, pair, teacher, taught, FIRST_RELATION, share);
                    scoring.finish(pair);
                }
            }
        },
    );
}

/// Takes in the gradients of a choice among the outputs from `first` on, for a pair that has this `likelihood`.
#[inline(always)]
fn label(scoring: &mut Scoring, pair: &mut Pair, teacher: Teacher, taught: &Pair, first: usize, likelihood: f32) {
    if likelihood >= LEAST_LABELLED {
        let targets = shares(&teacher.scorer.scores(taught, first));
        for (gradient, output) in choice(&scoring.scorer.scores(pair, first), &targets).into_iter().zip(first..) {
            scoring.pass_back(pair, output, likelihood * gradient);
        }
    }
}

fn yes_or_no(score: f32, target: f32) -> f32 {
    logistic(score / TEMPERATURE) - logistic(target / TEMPERATURE)
}

/// The gradients of `scores` against the teacher's shares.
fn choice(scores: &[f32], targets: &[f32]) -> Vec<f32> {
    let mut gradients = shares(scores);
    gradients.iter_mut().zip(targets).for_each(|(gradient, target)| *gradient -= target);
    gradients
}

fn shares(scores: &[f32]) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds =
        |&score: &f32| if score - highest > HOPELESS { libm::expf((score - highest) / TEMPERATURE) } else { 0.0 };
    let mut shares: Vec<f32> = scores.iter().map(odds).collect();
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}
