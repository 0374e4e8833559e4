//! What the network is asked to get right. Each function returns its loss and adds to the errors that it is given.

use super::batch::Member;
use super::matrix::{Matrix, add_scaled, dot};
use super::model::{ARC_WIDTH, Dense};
use crate::network::weights::{FIRST_LABEL, FITS, IS_PHRASE, SPAN_WIDTH, length_class};
use crate::network::{logistic, simd};

/// Longer spans that are not phrases are left out, which keeps the cost of a long sentence linear.
const LONGEST_SPAN: usize = 64;

/// A map's outputs for each row of the batch, and the errors at them.
#[derive(Default)]
pub struct Outputs {
    pub sums: Matrix,
    pub errors: Matrix,
}

/// Cross-entropy of one choice among `scores`.
#[inline(always)]
pub fn choice(scores: &[f32], right: usize, weight: f32, errors: &mut [f32]) -> f32 {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = scores.iter().map(|score| libm::expf(score - highest)).collect();
    let total: f32 = odds.iter().sum();
    add_scaled(errors, weight / total, &odds);
    errors[right] -= weight;
    weight * (libm::logf(total) + highest - scores[right])
}

/// A side task: each word picks its head. Nothing uses the answer, but learning it improves the brackets.
pub fn heads(member: &Member, side: &mut Outputs) -> f32 {
    let tokens = member.example.tokens.iter().filter(|token| !token.is_punctuation);
    let mut loss = 0.0;
    for (place, (token, &(row, _))) in tokens.zip(&member.words).enumerate() {
        let near = place.saturating_sub(LONGEST_SPAN)..member.words.len().min(place + LONGEST_SPAN);
        let Some(head) = token.head.map(|head| head as usize).filter(|head| near.contains(head)) else { continue };
        loss += simd::vectorised(
            #[inline(always)]
            || {
                let query = &side.sums.row(row)[..ARC_WIDTH];
                let key = |row| &side.sums.row(row)[ARC_WIDTH..2 * ARC_WIDTH];
                let candidates = &member.words[near.clone()];
                let scores: Vec<f32> = candidates.iter().map(|&(other, _)| dot(query, key(other))).collect();
                let mut errors = vec![0.0; scores.len()];
                let loss = choice(&scores, head - near.start, 1.0, &mut errors);
                for (&(other, _), error) in candidates.iter().zip(errors).filter(|(_, error)| error.abs() > NEGLIGIBLE)
                {
                    add_scaled(&mut side.errors.row_mut(row)[..ARC_WIDTH], error, key(other));
                    add_scaled(&mut side.errors.row_mut(other)[ARC_WIDTH..], error, query);
                }
                loss
            },
        );
    }
    loss
}

/// Errors smaller than this are not passed back. Most spans are plainly wrong, so this saves most of the work.
const NEGLIGIBLE: f32 = if cfg!(test) { 0.0 } else { 1e-3 };

/// For every span: does it cross a phrase; if not, is it one; if so, with what label.
pub fn spans(member: &Member, dense: &Dense, readout: &mut Outputs, gradient: &mut Dense) -> f32 {
    let (example, count) = (member.example, member.words.len());
    // For each gap between words, the lowest phrase round it. A span fits if it stays within those of both its edges.
    let (mut enclosed_from, mut enclosed_until) = (vec![0; count + 1], vec![count; count + 1]);
    let mut ends_from: Vec<Vec<(usize, Option<u16>)>> = vec![Vec::new(); count];
    for span in &example.spans {
        let (start, end) = (span.start as usize, span.end as usize);
        ends_from[start].push((end, span.label));
        // Children come after their parents, so the lowest phrase is written last.
        enclosed_until[start + 1..end].fill(end);
        enclosed_from[start + 1..end].fill(start);
    }
    let mut scorer = SpanScorer { member, dense, readout, gradient, loss: 0.0 };
    simd::vectorised(
        #[inline(always)]
        || {
            for (start, phrases) in ends_from.iter().enumerate() {
                let reach = count.min(start + LONGEST_SPAN);
                let long_phrases = phrases.iter().map(|&(end, _)| end).filter(|&end| end > reach);
                for end in (start + 1..=reach).chain(long_phrases) {
                    let fits = end <= enclosed_until[start] && start >= enclosed_from[end];
                    let phrase = phrases.iter().find(|phrase| phrase.0 == end);
                    let is_word = end - start == 1;
                    let is_phrase = (fits && (example.is_labelled || !is_word)).then_some(phrase.is_some());
                    let label = phrase.and_then(|phrase| phrase.1);
                    scorer.judge(start, end - 1, [(!is_word).then_some(fits), is_phrase], label);
                }
            }
        },
    );
    scorer.loss
}

struct SpanScorer<'a> {
    member: &'a Member<'a>,
    dense: &'a Dense,
    readout: &'a mut Outputs,
    gradient: &'a mut Dense,
    loss: f32,
}

type Hidden = [f32; SPAN_WIDTH];

impl SpanScorer<'_> {
    /// Scores the span from word `first` to word `last` against whichever answers are known.
    #[inline(always)]
    fn judge(&mut self, first: usize, last: usize, answers: [Option<bool>; 2], label: Option<u16>) {
        let ((start_row, from), (end_row, to)) = (self.member.words[first], self.member.words[last]);
        let class = length_class(to + 1 - from);
        let start = &self.readout.sums.row(start_row)[..SPAN_WIDTH];
        let end = &self.readout.sums.row(end_row)[SPAN_WIDTH..2 * SPAN_WIDTH];
        let length = &self.dense.lengths.row(class)[..SPAN_WIDTH];
        let mut hidden = [0.0; SPAN_WIDTH];
        for i in 0..SPAN_WIDTH {
            let sum = start[i] + end[i] + length[i];
            hidden[i] = if sum > 0.0 { sum } else { 0.0 };
        }
        let mut errors = [0.0; SPAN_WIDTH];
        let mut has_errors = false;
        for (output, answer) in [FITS, IS_PHRASE].into_iter().zip(answers) {
            let Some(answer) = answer else { continue };
            let error = logistic(self.score(&hidden, output)) - f32::from(answer);
            if error.abs() > NEGLIGIBLE {
                self.loss -= libm::logf(1.0 - error.abs().min(0.999_999));
                self.pass_back(&hidden, output, error, &mut errors);
                has_errors = true;
            }
        }
        if let Some(label) = label {
            let outputs = FIRST_LABEL..self.dense.span_bias.columns;
            let scores: Vec<f32> = outputs.clone().map(|output| self.score(&hidden, output)).collect();
            let mut label_errors = vec![0.0; scores.len()];
            self.loss += choice(&scores, label.into(), 1.0, &mut label_errors);
            for (output, error) in outputs.zip(label_errors).filter(|(_, error)| error.abs() > NEGLIGIBLE) {
                self.pass_back(&hidden, output, error, &mut errors);
                has_errors = true;
            }
        }
        if has_errors {
            for i in 0..SPAN_WIDTH {
                errors[i] = if hidden[i] > 0.0 { errors[i] } else { 0.0 };
            }
            add_scaled(self.readout.errors.row_mut(start_row), 1.0, &errors);
            add_scaled(&mut self.readout.errors.row_mut(end_row)[SPAN_WIDTH..], 1.0, &errors);
            add_scaled(self.gradient.lengths.row_mut(class), 1.0, &errors);
        }
    }

    #[inline(always)]
    fn score(&self, hidden: &Hidden, output: usize) -> f32 {
        dot(hidden, self.dense.span_weights.row(output)) + self.dense.span_bias.values[output]
    }

    #[inline(always)]
    fn pass_back(&mut self, hidden: &Hidden, output: usize, error: f32, errors: &mut Hidden) {
        add_scaled(self.gradient.span_weights.row_mut(output), error, hidden);
        self.gradient.span_bias.values[output] += error;
        add_scaled(errors, error, self.dense.span_weights.row(output));
    }
}
