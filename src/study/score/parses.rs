//! Our own parses of gold's text.

use super::Given;
use super::post::Passage;
use super::recut::Parse;
use crate::parsing::stream;
use crate::{Item, Need, Parser, Result, Sentence, Worker};

/// About as many words as the network is fastest on.
const BATCH_WORDS: usize = 4000;

/// Gives `sink` each passage with our parse of it, in order.
pub(super) fn parse_each(
    mut passages: impl Iterator<Item = Passage> + Send,
    (parser, given, threads): (&Parser, Given, usize),
    mut sink: impl FnMut(Passage, Parse) -> Result<()>,
) -> Result<()> {
    let batches = std::iter::from_fn(|| {
        let (mut batch, mut words) = (Vec::new(), 0);
        while words < BATCH_WORDS
            && let Some(passage) = passages.next()
        {
            words += 1 + passage.sentences().iter().map(|sentence| sentence.words.len()).sum::<usize>();
            batch.push(passage);
        }
        Some(batch).filter(|batch| !batch.is_empty())
    });
    let is_post = |passage: &Passage| matches!(passage, Passage::Post(_));
    let work = |workers: &mut [Option<Worker>; 2], batch: Vec<Passage>| {
        let mut parses = Vec::with_capacity(batch.len());
        for run in batch.chunk_by(|a, b| is_post(a) == is_post(b)) {
            let slot = &mut workers[usize::from(is_post(&run[0]))];
            let worker = slot.take().unwrap_or_else(|| parser.clone().one_per_line(!is_post(&run[0])).worker());
            let (worker, need) = asked_for_what_gold_has(worker, run);
            let inputs = run.iter().map(|passage| given.input(passage.sentences())).collect();
            let parsed = complete_each(slot.insert(worker), inputs, need);
            parses.extend(run.iter().zip(parsed).map(|(gold, sentences)| Parse::of(gold.sentences(), sentences)));
        }
        batch.into_iter().zip(parses)
    };
    stream::map_batches(batches, threads, Default::default, work, |mut pairs| {
        pairs.try_for_each(|(gold, parse)| sink(gold, parse))
    })
}

fn asked_for_what_gold_has(worker: Worker, passages: &[Passage]) -> (Worker, Need) {
    let gold = || passages.iter().flat_map(Passage::sentences);
    let words = || gold().flat_map(|sentence| &sentence.words);
    let need = match (gold().any(|sentence| sentence.tree.is_some()), words().any(|word| word.pos.is_some())) {
        (true, _) => Need::NewTree,
        (false, true) => Need::Tags,
        (false, false) => Need::Languages,
    };
    let has_heads = gold().any(|sentence| sentence.dependencies.is_some());
    (worker.with_heads(has_heads).with_lemmas(words().any(|word| word.lemma.is_some())), need)
}

/// The sentences of each input. They are told apart by their records, which are renumbered for that.
fn complete_each(worker: &mut Worker, inputs: Vec<Option<Item>>, need: Need) -> Vec<Vec<Result<Sentence>>> {
    let numbered = inputs.iter().zip(0..).filter_map(|(input, number)| {
        let mut input = input.clone()?;
        input.origin_mut().record = number;
        Some(Ok(input))
    });
    let Ok(sentences) = worker.complete(numbered.collect(), need).into_iter().collect::<Result<Vec<_>>>() else {
        // An error has no record.
        return inputs.into_iter().map(|input| worker.complete(input.into_iter().map(Ok).collect(), need)).collect();
    };
    let mut parses: Vec<Vec<_>> = inputs.iter().map(|_| Vec::new()).collect();
    sentences.into_iter().for_each(|sentence| parses[sentence.origin.record as usize].push(Ok(sentence)));
    parses
}
