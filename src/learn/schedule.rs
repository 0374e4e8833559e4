//! The passes over the examples: how many, what is in each, and which one's weights are kept.

use std::ops::Range;

use super::examples::{Example, Examples};
use super::preparation::Prepared;
use super::train::{Hyperparameters, Method, Start, Trainer};
use super::variation::Parts;
use super::{Progress, Settings, assessment};
use crate::parsing::network::weights::Weights;
use crate::{Result, Sentence};

/// The main sentences are repeated until they are at least this share of a pass, so that extra trees don't drown them.
const MAIN_SHARE: f32 = 0.3;
/// Enough for a single correction to tell.
const MOST_REPEATS: f32 = 200.0;
/// Gold trees of another corpus count this many times as much as model-labelled ones, but never more than the main.
const EXTRA_REPEATS: usize = 2;
/// The most times that development scores are worked out.
const MOST_SCORES: usize = 20;
/// After this share of the passes, confidence is calibrated on the reserved sentences, which then join the rest.
const CALIBRATION_POINT: f32 = 0.8;
/// About what calibration finds, for grammars with too few sentences to reserve any.
const USUAL_CALIBRATION: f32 = 0.5;

/// More main words than this are varied less, as they have more variety of their own.
const FULLY_VARIED_WORDS: f32 = 60_000.0;
/// With fewer words to learn from, a wider network is only slower.
const WIDE_FROM_WORDS: f32 = 100_000.0;

/// How to train on some examples.
pub(super) struct Schedule<'a> {
    pub passes: usize,
    prepared: &'a Prepared,
    examples: &'a Examples,
    dev: &'a [Sentence],
    settings: &'a Settings,
    hyperparameters: Hyperparameters,
    /// How often each main example is in a pass.
    repeats: usize,
    main_parts: Parts<'a>,
    extra_parts: Parts<'a>,
}

impl<'a> Schedule<'a> {
    /// The less there is to learn from, the more passes, the smaller the batches, and the more dropout.
    pub(super) fn new(
        prepared: &'a Prepared,
        examples: &'a Examples,
        dev: &'a [Sentence],
        settings: &'a Settings,
    ) -> Self {
        let count = |examples: &[Example]| examples.iter().map(|example| example.tokens.len()).sum::<usize>() as f32;
        let (main, rest) =
            (count(&examples.main), count(&examples.extra) + count(&examples.silver) + count(&examples.rehearsed));
        let root = (main + rest).sqrt();
        let (dropout, passes, variation) = match settings.from {
            // Refining is too short to learn anything by heart, and varied corrections teach less.
            Some(_) => (0.1, 4.0, 0.0),
            None => (
                (0.03 + 68.0 / root).min(0.35),
                (10_000.0 / root).clamp(10.0, 60.0),
                (FULLY_VARIED_WORDS / main).sqrt().min(1.0),
            ),
        };
        let is_wide = main + rest >= WIDE_FROM_WORDS;
        // Muon needs thousands of batches to beat Adam. Its cost is by the batch, so it takes larger ones.
        let (method, batch_scale) =
            if is_wide && settings.prune > 0.0 { (Method::Muon, 1.5) } else { (Method::Adam, 1.0) };
        Self {
            passes: settings.passes.unwrap_or(passes as usize),
            hyperparameters: Hyperparameters {
                batch_words: (batch_scale * (2.0 * root).clamp(100.0, 1600.0)) as usize,
                width: if is_wide { 160 } else { 96 },
                dropout,
                method,
            },
            repeats: (MAIN_SHARE / (1.0 - MAIN_SHARE) * rest / main).ceil().clamp(1.0, MOST_REPEATS) as usize,
            main_parts: Parts::of(&examples.main[prepared.reserved.len()..], examples, variation),
            extra_parts: Parts::of(&examples.extra, examples, variation),
            prepared,
            examples,
            dev,
            settings,
        }
    }

    /// Makes some passes, which are this `share` of all training. It gives the weights of the one that scored best
    /// on the development sentences, or else of the last.
    pub(super) fn train(
        &self,
        start: Start,
        passes: usize,
        share: Range<f32>,
        history: &mut Vec<String>,
        report: &mut impl FnMut(Progress),
    ) -> Result<Weights> {
        let Self { prepared, examples, dev, settings, .. } = *self;
        let mut trainer = Trainer::new(examples, start, self.hyperparameters, settings.seed, settings.threads)?;
        let mut calibration = start.weights().map_or(USUAL_CALIBRATION, |weights| weights.shape.calibration);
        // A network that has been trained has seen the reserve.
        let is_fresh = start.weights().is_none() && !prepared.reserved.is_empty();
        let passes_in_reserve = if is_fresh { (passes as f32 * CALIBRATION_POINT) as usize } else { 0 };
        let (mut best, mut rng) = (None, fastrand::Rng::with_seed(!settings.seed));
        for pass in 1..=passes {
            let main = &examples.main[if pass <= passes_in_reserve { prepared.reserved.len() } else { 0 }..];
            let mut gold = self.main_parts.variations(main, self.repeats, &mut rng);
            gold.extend(self.extra_parts.variations(&examples.extra, self.repeats.min(EXTRA_REPEATS), &mut rng));
            let plan = trainer.plan(gold.iter().chain(&examples.silver).chain(&examples.rehearsed).collect());
            for (index, batch) in plan.iter().enumerate() {
                let done = ((pass - 1) as f32 + index as f32 / plan.len() as f32) / passes as f32;
                trainer.update(batch, done);
                report(Progress::Trained(share.start + done * (share.end - share.start)));
            }
            if pass == passes_in_reserve {
                calibration = assessment::calibration(prepared.with_weights(trainer.weights(1.0)), &prepared.reserved)?;
            }
            if !dev.is_empty() && (passes - pass).is_multiple_of(passes.div_ceil(MOST_SCORES)) {
                let weights = trainer.weights(calibration);
                let totals = assessment::score(prepared.with_weights(weights.clone()), dev)?;
                let f1 = totals.bracket_f1().unwrap_or(0.0);
                if trainer.is_pruned() && best.as_ref().is_none_or(|(best, _, _)| f1 >= *best) {
                    best = Some((f1, pass, weights));
                }
                report(Progress::Scored { pass, totals: &totals });
            }
        }
        let Some((f1, pass, mut weights)) = best else { return Ok(trainer.weights(calibration)) };
        weights.shape.calibration = calibration;
        history.push(format!("Kept pass {pass}, for its bracket F1 of {f1:.1} on the development sentences."));
        Ok(weights)
    }
}
