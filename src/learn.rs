//! Learns a [`Grammar`] from trees, from tagged text, or from plain words; or refines one.

mod annotation;
mod assessment;
mod corpora;
mod examples;
mod identifier;
mod induce;
mod lemmas;
mod material;
mod paragraphs;
mod preparation;
mod settings;
mod split;
mod splitter;
mod train;
mod trigrams;
mod variation;
mod votes;
mod word_counts;
mod word_list;

use examples::Example;
pub use material::{Material, Part};
use preparation::Prepared;
pub use settings::{Progress, Settings};
use train::{Hyperparameters, PRUNING, Trainer};
use variation::Parts;

use crate::parsing::network::weights::Weights;
use crate::{Error, Grammar, Result};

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

/// Past this, too few weights are left to join the words to the answers.
const MOST_PRUNED: f32 = 0.9;

/// Learns a grammar. With development sentences, it is the one of whichever pass scored best on them.
pub fn learn(mut material: Material, settings: &Settings, mut report: impl FnMut(Progress)) -> Result<Grammar> {
    if !(0.0..=MOST_PRUNED).contains(&settings.prune) {
        return Err(Error::usage(format!("the share to prune must be from 0 to {MOST_PRUNED}")));
    }
    let dev: Vec<_> = paragraphs::joined(std::mem::take(&mut material.dev), || 0).collect();
    let (mut prepared, examples) = Prepared::new(material, settings, &mut |note| report(Progress::Note(note)))?;
    if examples.main.is_empty() && !prepared.has_lender {
        return Ok(prepared.with_weights(Weights::none()?));
    }
    if examples.main.is_empty() {
        let lender = settings.from.clone().map_or_else(Grammar::builtin, Ok)?;
        if settings.from.is_none() {
            prepared.card.credits.extend(lender.card.credits.iter().cloned());
            prepared.card.licence = prepared.card.licence.or(lender.card.licence.clone());
        }
        return Ok(prepared.with_weights(lender.network.weights().clone()));
    }

    let words = |examples: &[Example]| examples.iter().map(|example| example.tokens.len()).sum::<usize>() as f32;
    let (main_words, extra_words) =
        (words(&examples.main), words(&examples.extra) + words(&examples.silver) + words(&examples.rehearsed));
    let repeats = (MAIN_SHARE / (1.0 - MAIN_SHARE) * extra_words / main_words).ceil().clamp(1.0, MOST_REPEATS) as usize;
    let (hyperparameters, passes) = hyperparameters(main_words + extra_words, settings);
    prepared.card.history.push(format!("Trained for {passes} passes with seed {}.", settings.seed));
    if settings.prune > 0.0 {
        prepared.card.history.push(format!("Pruned {:.0}% of the network's weights.", 100.0 * settings.prune));
    }

    let stored = settings.from.as_ref().map(|grammar| grammar.network.weights());
    let mut trainer = Trainer::new(&examples, stored, hyperparameters, settings.seed, settings.threads)?;
    let mut calibration = stored.map_or(USUAL_CALIBRATION, |stored| stored.shape.calibration);
    let passes_in_reserve = (passes as f32 * CALIBRATION_POINT) as usize;
    // Refining is too short to learn anything by heart, and varied corrections teach less.
    let variation = if settings.from.is_some() { 0.0 } else { (FULLY_VARIED_WORDS / main_words).sqrt().min(1.0) };
    let parts_of = |corpus| Parts::of(corpus, &examples, variation);
    let (main_parts, extra_parts) = (parts_of(&examples.main[prepared.reserved.len()..]), parts_of(&examples.extra));
    let (mut best, mut rng) = (None, fastrand::Rng::with_seed(!settings.seed));
    for pass in 1..=passes {
        let main = &examples.main[if pass <= passes_in_reserve { prepared.reserved.len() } else { 0 }..];
        let mut gold = main_parts.variations(main, repeats, &mut rng);
        gold.extend(extra_parts.variations(&examples.extra, repeats.min(EXTRA_REPEATS), &mut rng));
        let plan = trainer.plan(gold.iter().chain(&examples.silver).chain(&examples.rehearsed).collect());
        for (index, batch) in plan.iter().enumerate() {
            let done = ((pass - 1) as f32 + index as f32 / plan.len() as f32) / passes as f32;
            trainer.update(batch, done);
            report(Progress::Trained(done));
        }
        if pass == passes_in_reserve && !prepared.reserved.is_empty() {
            calibration = assessment::calibration(prepared.with_weights(trainer.weights(1.0)), &prepared.reserved)?;
        }
        if !dev.is_empty() && (passes - pass).is_multiple_of(passes.div_ceil(MOST_SCORES)) {
            let weights = trainer.weights(calibration);
            let totals = assessment::score(prepared.with_weights(weights.clone()), &dev)?;
            let f1 = totals.bracket_f1().unwrap_or(0.0);
            let is_pruned = settings.prune == 0.0 || (pass - 1) as f32 >= PRUNING.end * passes as f32 || pass == passes;
            if is_pruned && best.as_ref().is_none_or(|(best, _, _)| f1 >= *best) {
                best = Some((f1, pass, weights));
            }
            report(Progress::Scored { pass, totals: &totals });
        }
    }
    let Some((f1, pass, mut weights)) = best else { return Ok(prepared.with_weights(trainer.weights(calibration))) };
    weights.shape.calibration = calibration;
    prepared
        .card
        .history
        .push(format!("Kept pass {pass}, for its bracket F1 of {f1:.1} on the development sentences."));
    Ok(prepared.with_weights(weights))
}

/// The less there is to learn from, the more passes, the smaller the batches, and the more dropout.
fn hyperparameters(words: f32, settings: &Settings) -> (Hyperparameters, usize) {
    let root = words.sqrt();
    let fresh = Hyperparameters {
        batch_words: (2.0 * root).clamp(100.0, 1600.0) as usize,
        width: if words < WIDE_FROM_WORDS { 96 } else { 160 },
        dropout: (0.03 + 68.0 / root).min(0.35),
        pruned_share: settings.prune,
    };
    let (hyperparameters, passes) = match settings.from {
        Some(_) => (Hyperparameters { dropout: 0.1, ..fresh }, 4),
        None => (fresh, (10_000.0 / root).clamp(10.0, 60.0) as usize),
    };
    (hyperparameters, settings.passes.unwrap_or(passes))
}
