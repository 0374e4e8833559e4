//! Tries a grammar on gold sentences that it has not seen, from their text, as a user would.

use std::sync::Arc;

use crate::parsing::network::calibrated;
use crate::study::score::{Scorer, Totals};
use crate::{Grammar, Item, Need, Options, Parser, Record, Result, Sentence, Tree};

fn parse(grammar: Grammar, gold: &[Sentence], mut judge: impl FnMut(&Sentence, Sentence)) -> Result<()> {
    let options = Options { grammar: Some(Arc::new(grammar)), one_per_line: true, ..Options::default() };
    let mut worker = Parser::new(options)?.worker();
    let text = |gold: &Sentence| Ok(Item::Text(Record { origin: gold.origin.clone(), text: gold.text.clone() }));
    for batch in gold.chunks(256) {
        for (gold, test) in batch.iter().zip(worker.complete(batch.iter().map(text).collect(), Need::TreeIfFit)) {
            judge(gold, test?);
        }
    }
    Ok(())
}

pub(super) fn score(grammar: Grammar, gold: &[Sentence]) -> Result<Totals> {
    let mut scorer = Scorer::default();
    parse(grammar, gold, |gold, test| _ = scorer.add(gold, &test))?;
    Ok(scorer.totals())
}

/// The calibration under which the confidences of `grammar`, which must have none yet, best foretell which of its
/// phrases are right. A network is surer than it should be, the more so the better it knows its training trees.
pub(super) fn calibration(grammar: Grammar, gold: &[Sentence]) -> Result<f32> {
    let (mut scorer, mut outcomes) = (Scorer::default(), Vec::new());
    parse(grammar, gold, |gold, mut test| {
        let tree = test.tree.take().unwrap_or_default();
        let Some((top, phrases)) = tree.phrases().split_first() else { return };
        // Scoring each phrase alone lets the scorer line up words that were split differently.
        for phrase in phrases {
            test.tree = Some(Tree::new_unchecked(vec![top.clone(), phrase.clone()]));
            let precision = scorer.add(gold, &test).bracket_precision();
            outcomes.extend(phrase.confidence.zip(precision.map(|precision| precision > 0.0)));
        }
    })?;
    let surprise = |calibration: f32| -> f32 {
        let of_one = |&(confidence, is_right): &(f32, bool)| {
            let confidence = calibrated(confidence, calibration);
            -libm::logf(if is_right { confidence } else { 1.0 - confidence }.max(1e-3))
        };
        outcomes.iter().map(of_one).sum()
    };
    let candidates = (10..=100).rev().map(|hundredths| hundredths as f32 / 100.0);
    Ok(candidates.min_by(|&a, &b| surprise(a).total_cmp(&surprise(b))).unwrap_or(1.0))
}
