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
mod schedule;
mod settings;
mod split;
mod splitter;
mod train;
mod trigrams;
mod variation;
mod votes;
mod word_counts;
mod word_list;

pub use material::{Material, Part};
use preparation::Prepared;
use schedule::Schedule;
pub use settings::{Progress, Settings};
use train::Start;

use crate::parsing::network::weights::Weights;
use crate::{Error, Grammar, Result};

/// Past this, too few weights are left to join the words to the answers.
const MOST_PRUNED: f32 = 0.9;

/// Learns a grammar. With development sentences, it is the one of whichever pass scored best on them.
pub fn learn(mut material: Material, settings: &Settings, mut report: impl FnMut(Progress)) -> Result<Grammar> {
    if !(0.0..=MOST_PRUNED).contains(&settings.prune) {
        return Err(Error::usage(format!("the share to prune must be from 0 to {MOST_PRUNED}")));
    }
    if settings.prune > 0.0 && settings.from.is_some() {
        return Err(Error::usage("pruning needs all of a grammar's material, so it can't go with refining"));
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

    let schedule = Schedule::new(&prepared, &examples, &dev, settings);
    let passes = schedule.passes;
    let pruning_passes = if settings.prune > 0.0 { passes } else { 0 };
    let first_share = passes as f32 / (passes + pruning_passes) as f32;
    let mut history = vec![format!("Trained for {passes} passes with seed {}.", settings.seed)];
    let start = settings.from.as_ref().map_or(Start::Random, |from| Start::Refining(from.network.weights()));
    let mut weights = schedule.train(start, passes, 0.0..first_share, &mut history, &mut report)?;
    if pruning_passes > 0 {
        history.push(format!("Pruned {:.0}% of its weights in {pruning_passes} more passes.", 100.0 * settings.prune));
        let start = Start::Pruning(&weights, settings.prune);
        weights = schedule.train(start, pruning_passes, first_share..1.0, &mut history, &mut report)?;
    }
    prepared.card.history.append(&mut history);
    Ok(prepared.with_weights(weights))
}
