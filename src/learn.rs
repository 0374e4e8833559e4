//! Learns a [`Grammar`] from trees, from tagged text, or from plain words; or refines one.

mod annotation;
mod examples;
mod material;
mod preparation;
mod train;

use std::sync::Arc;

use examples::{Example, Examples};
pub use material::Material;
use preparation::Prepared;
use train::{Regime, Trainer, knob};

use crate::score::{Scorer, Totals};
use crate::{Grammar, Item, Need, Options, Parser, Record, Result, Sentence};

/// How to learn. The defaults suit a few hundred sentences and tens of thousands alike.
#[derive(Clone)]
pub struct Settings {
    /// The same material and seed give the same grammar, on any number of threads.
    pub seed: u64,
    /// Passes over the sentences. By default, small material gets more.
    pub passes: Option<usize>,
    /// Training uses one thread or two.
    pub threads: usize,
    /// A grammar to refine, in place of starting from nothing.
    pub from: Option<Arc<Grammar>>,
    /// The terms on which the grammar is offered, for its card.
    pub licence: Option<String>,
    /// Who made the material, for the card.
    pub credits: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, passes: None, threads: 2, from: None, licence: None, credits: Vec::new() }
    }
}

/// News from [`learn`] while it works.
#[derive(Debug)]
pub enum Progress<'a> {
    /// A choice that the material forced, which the user should know of. It goes on the card too.
    Note(&'a str),
    /// The share of training that is done, from 0 to 1.
    Trained(f32),
    /// A pass has ended, and the grammar so far has these scores on the development sentences.
    Scored {
        /// The pass, counted from 1.
        pass: usize,
        /// The scores.
        totals: Totals,
    },
}

/// The main sentences are repeated until they are at least this share of a pass, so that extra trees don't drown them.
const MAIN_SHARE: f32 = 0.12;
/// The most times that development scores are worked out.
const MOST_SCORES: usize = 20;

/// Learns a grammar. With development sentences, it is the one of whichever pass scored best on them.
pub fn learn(mut material: Material, settings: &Settings, mut report: impl FnMut(Progress)) -> Result<Grammar> {
    let dev = std::mem::take(&mut material.dev);
    let (mut prepared, examples) = Prepared::new(material, settings, &mut |note| report(Progress::Note(note)))?;
    if examples.main.is_empty() {
        let lender = settings.from.clone().map_or_else(Grammar::builtin, Ok)?;
        if settings.from.is_none() {
            prepared.card.credits.extend(lender.card.credits.iter().cloned());
            prepared.card.licence = prepared.card.licence.or(lender.card.licence.clone());
        }
        return Ok(prepared.with_weights(lender.network.weights().clone()));
    }

    let words = |examples: &[Example]| examples.iter().map(|example| example.tokens.len()).sum::<usize>() as f32;
    let (main_words, extra_words) = (words(&examples.main), words(&examples.extra));
    let share = knob("SHARE", MAIN_SHARE);
    let repeats = (share / (1.0 - share) * extra_words / main_words).ceil().clamp(1.0, 20.0) as usize;
    let (regime, passes) = regime(main_words + extra_words, settings);
    prepared.card.history.push(format!("Trained for {passes} passes with seed {}.", settings.seed));

    let stored = settings.from.as_ref().map(|grammar| grammar.network.weights());
    let mut trainer = Trainer::new(&examples, stored, regime, settings.seed, settings.threads);
    let mut best = None;
    for pass in 1..=passes {
        let plan = trainer.plan(one_pass(&examples, repeats));
        let mut loss = 0.0;
        for (index, batch) in plan.iter().enumerate() {
            let done = ((pass - 1) as f32 + index as f32 / plan.len() as f32) / passes as f32;
            loss += trainer.update(batch, done);
            report(Progress::Trained(done));
        }
        if !dev.is_empty() && (passes - pass).is_multiple_of(passes.div_ceil(MOST_SCORES)) {
            eprintln!("loss {}", loss / (main_words * repeats as f32 + extra_words));
            let weights = trainer.weights();
            let totals = score(prepared.with_weights(weights.clone()), &dev)?;
            let f1 = totals.bracket_f1().unwrap_or(0.0);
            if best.as_ref().is_none_or(|(best, _, _)| f1 >= *best) {
                best = Some((f1, pass, weights));
            }
            report(Progress::Scored { pass, totals });
        }
    }
    let Some((f1, pass, weights)) = best else { return Ok(prepared.with_weights(trainer.weights())) };
    prepared
        .card
        .history
        .push(format!("Kept pass {pass}, for its bracket F1 of {f1:.1} on the development sentences."));
    Ok(prepared.with_weights(weights))
}

/// The less there is to learn from, the more passes, the smaller the batches, and the more dropout.
fn regime(words: f32, settings: &Settings) -> (Regime, usize) {
    let root = words.sqrt();
    let mut passes = (12_000.0 / root).clamp(10.0, 80.0) as usize;
    let mut regime = Regime {
        batch_words: knob("BATCH", (2.0 * root).clamp(100.0, 2400.0)) as usize,
        dropout: knob("DROP", (0.05 + 60.0 / root).min(0.35)),
        dense_pace: 1.0,
        feature_pace: 1.0,
    };
    if settings.from.is_some() {
        passes = 10;
        regime = Regime {
            dropout: knob("DROP", 0.1),
            dense_pace: knob("DP", 0.05),
            feature_pace: knob("FP", 0.2),
            ..regime
        };
    }
    (regime, settings.passes.unwrap_or(passes))
}

fn one_pass(examples: &Examples, repeats: usize) -> Vec<&Example> {
    std::iter::repeat_n(&examples.main, repeats).flatten().chain(&examples.extra).collect()
}

/// Parses each gold sentence from its text, as a user would.
fn score(grammar: Grammar, gold: &[Sentence]) -> Result<Totals> {
    let options = Options { grammar: Some(Arc::new(grammar)), one_per_line: true, ..Options::default() };
    let mut worker = Parser::new(options)?.worker();
    let mut scorer = Scorer::default();
    for gold in gold.chunks(256) {
        let texts =
            gold.iter().map(|gold| Ok(Item::Text(Record { origin: gold.origin.clone(), text: gold.text.clone() })));
        for (gold, test) in gold.iter().zip(worker.complete(texts.collect(), Need::TreeIfFit)) {
            scorer.add(gold, &test?);
        }
    }
    Ok(scorer.totals())
}
