//! What the network is asked about each span: does it cross a phrase; if not, is it one; if so, with what label.

use super::batch::Member;
use super::losses::{NEGLIGIBLE, Outputs, REACH, choice};
use super::matrix::{add_scaled, dot};
use super::model::Dense;
use crate::learn::examples::Analysis;
use crate::parsing::network::weights::{FIRST_LABEL, FITS, IS_PHRASE, SPAN_WIDTH, length_class};
use crate::parsing::network::{logistic, simd};

/// Few spans have a label, so the other two questions would drown that one.
const LABEL_WEIGHT: f32 = 2.0;

/// Returns the loss over every span, and adds to the gradients and the gradient.
pub fn spans(member: &Member, dense: &Dense, readout: &mut Outputs, gradient: &mut Dense) -> f32 {
    let count = member.words.len();
    let outlines: Vec<Outline> = member.example.analyses.iter().map(|analysis| Outline::of(analysis, count)).collect();
    let mut scorer = SpanLoss { member, dense, readout, gradient, loss: 0.0 };
    let (mut votes, mut ends) = (Votes::default(), Vec::new());
    simd::vectorised(
        #[inline(always)]
        || {
            for start in 0..count {
                let reach = count.min(start + REACH);
                let phrases = outlines.iter().flat_map(|outline| &outline.ends_from[start]);
                ends.clear();
                ends.extend((start + 1..=reach).chain(phrases.map(|&(end, _)| end).filter(|&end| end > reach)));
                ends.sort_unstable();
                ends.dedup();
                for &end in &ends {
                    votes.count(&outlines, start, end);
                    scorer.add_losses(start, end - 1, &votes);
                }
            }
        },
    );
    scorer.loss
}

/// A tree, arranged to answer for any span at once.
struct Outline {
    /// For each gap between words, the lowest phrase round it. A span fits if it stays within those of both its edges.
    enclosing: Vec<(usize, usize)>,
    ends_from: Vec<Vec<(usize, Option<u16>)>>,
    is_labelled: bool,
}

impl Outline {
    fn of(analysis: &Analysis, words: usize) -> Self {
        let (mut enclosing, mut ends_from) = (vec![(0, words); words + 1], vec![Vec::new(); words]);
        for span in &analysis.spans {
            let (start, end) = (span.start as usize, span.end as usize);
            ends_from[start].push((end, span.label));
            // Children come after their parents, so the lowest phrase is written last.
            enclosing[start + 1..end].fill((start, end));
        }
        Self { enclosing, ends_from, is_labelled: analysis.is_labelled }
    }
}

/// What a sentence's trees say of one span.
#[derive(Default)]
struct Votes {
    fits: Poll,
    is_phrase: Poll,
    labels: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Poll {
    yes: u32,
    all: u32,
}

impl Poll {
    fn add(&mut self, answer: bool) {
        self.yes += u32::from(answer);
        self.all += 1;
    }
}

impl Votes {
    #[inline(always)]
    fn count(&mut self, outlines: &[Outline], start: usize, end: usize) {
        (self.fits, self.is_phrase) = Default::default();
        self.labels.clear();
        let is_word = end - start == 1;
        for outline in outlines {
            let fits = end <= outline.enclosing[start].1 && start >= outline.enclosing[end].0;
            if !is_word {
                self.fits.add(fits);
            }
            if fits && (outline.is_labelled || !is_word) {
                let phrase = outline.ends_from[start].iter().find(|phrase| phrase.0 == end);
                self.is_phrase.add(phrase.is_some());
                self.labels.extend(phrase.and_then(|phrase| phrase.1).map(usize::from));
            }
        }
    }
}

struct SpanLoss<'a> {
    member: &'a Member<'a>,
    dense: &'a Dense,
    readout: &'a mut Outputs,
    gradient: &'a mut Dense,
    loss: f32,
}

type Hidden = [f32; SPAN_WIDTH];

impl SpanLoss<'_> {
    /// Scores the span from word `first` to word `last`.
    #[inline(always)]
    fn add_losses(&mut self, first: usize, last: usize, votes: &Votes) {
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
        let mut gradients = [0.0; SPAN_WIDTH];
        let mut has_gradient = false;
        let weight = 1.0 / self.member.example.analyses.len() as f32;
        for (output, poll) in [(FITS, votes.fits), (IS_PHRASE, votes.is_phrase)] {
            if poll.all == 0 {
                continue;
            }
            let (score, yes, all) = (self.score(&hidden, output), weight * poll.yes as f32, weight * poll.all as f32);
            let gradient = all * logistic(score) - yes;
            if gradient.abs() > NEGLIGIBLE {
                self.loss += all * (score.max(0.0) - libm::logf(logistic(score.abs()))) - yes * score;
                self.pass_back(&hidden, output, gradient, &mut gradients);
                has_gradient = true;
            }
        }
        if !votes.labels.is_empty() {
            let outputs = FIRST_LABEL..self.dense.span_bias.columns;
            let scores: Vec<f32> = outputs.clone().map(|output| self.score(&hidden, output)).collect();
            let mut label_gradients = vec![0.0; scores.len()];
            self.loss += choice(&scores, votes.labels.iter().copied(), LABEL_WEIGHT * weight, &mut label_gradients);
            for (output, gradient) in outputs.zip(label_gradients).filter(|(_, gradient)| gradient.abs() > NEGLIGIBLE) {
                self.pass_back(&hidden, output, gradient, &mut gradients);
                has_gradient = true;
            }
        }
        if has_gradient {
            for i in 0..SPAN_WIDTH {
                gradients[i] = if hidden[i] > 0.0 { gradients[i] } else { 0.0 };
            }
            add_scaled(self.readout.gradients.row_mut(start_row), 1.0, &gradients);
            add_scaled(&mut self.readout.gradients.row_mut(end_row)[SPAN_WIDTH..], 1.0, &gradients);
            add_scaled(self.gradient.lengths.row_mut(class), 1.0, &gradients);
        }
    }

    #[inline(always)]
    fn score(&self, hidden: &Hidden, output: usize) -> f32 {
        dot(hidden, self.dense.span_weights.row(output)) + self.dense.span_bias.values[output]
    }

    #[inline(always)]
    fn pass_back(&mut self, hidden: &Hidden, output: usize, gradient: f32, gradients: &mut Hidden) {
        add_scaled(self.gradient.span_weights.row_mut(output), gradient, hidden);
        self.gradient.span_bias.values[output] += gradient;
        add_scaled(gradients, gradient, self.dense.span_weights.row(output));
    }
}
