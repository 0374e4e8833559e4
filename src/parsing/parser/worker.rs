//! Takes a batch through the stages, filling in only what is missing.

use super::passages::each_passage;
use super::plan::{Extras, Need, Plan};
use super::setup::Parser;
use super::stages::Stages;
use crate::parsing::bracket::Trace;
use crate::parsing::network::Encoder;
use crate::parsing::words::Scratch;
use crate::sentence::{self, Origin};
use crate::{Item, Record, Result, Sentence};

/// The network takes about this many words at once: enough to fill its lanes, and few enough to stay in cache.
const MOST_ENCODED_WORDS: usize = 800;

/// A [`Parser`] with the scratch space for one thread.
pub struct Worker {
    extras: Extras,
    splitting: Scratch,
    stages: Stages,
    encoder: Encoder,
}

/// Words that the network reads together: a given sentence, or raw text that may hold several.
type Passage = Result<(Sentence, Plan)>;
/// What takes the sentences of some passages. It may put the worker to further use.
type Take<'t> = &'t mut dyn FnMut(&mut Worker, Vec<Result<Sentence>>) -> Result<()>;

impl Parser {
    /// Parses one text into its sentences, with heads and lemmas. For many texts, a [`Worker`] is faster.
    pub fn parse(&self, text: &str) -> Result<Vec<Sentence>> {
        let record = Record { origin: Origin { record: 1, ..Origin::default() }, text: text.into() };
        let mut worker = self.worker().with_heads(true).with_lemmas(true);
        worker.complete(vec![Ok(Item::Text(record))], self.usual_need()).into_iter().collect()
    }

    /// What [`Self::parse`] gives: a tree, or from a grammar that has no tagger, languages.
    pub fn usual_need(&self) -> Need {
        if self.grammar.has_tagger() { Need::Tree } else { Need::Languages }
    }

    /// Working space for one thread.
    pub fn worker(&self) -> Worker {
        let stages = Stages::new(self.clone());
        Worker { extras: Extras::default(), splitting: Scratch::default(), stages, encoder: Encoder::default() }
    }
}

impl Worker {
    /// Gives words their normal forms and morphemes even where nothing that is missing depends on them.
    pub fn always_normalising(mut self, always: bool) -> Self {
        self.extras.normal_forms = always;
        self
    }

    /// Gives heads and relations to each sentence with a tree that has none, if the grammar has them.
    pub fn with_heads(mut self, heads: bool) -> Self {
        self.extras.heads = heads;
        self
    }

    /// Gives a lemma to each tagged word that has none, if the grammar has lemmas.
    pub fn with_lemmas(mut self, lemmas: bool) -> Self {
        self.extras.lemmas = lemmas;
        self
    }

    /// Gives the sentences of `items`, in order, with what `need` asks for. Errors keep their places among them.
    ///
    /// Sentences go through the network together, so it is fastest on some thousands of words at a time.
    pub fn complete(&mut self, items: Vec<Result<Item>>, need: Need) -> Vec<Result<Sentence>> {
        let mut all = Vec::new();
        // Only `take` can fail.
        _ = self.complete_in_parts(items, need, |part| {
            if all.is_empty() {
                all = part
            } else {
                all.extend(part)
            }
            Ok(())
        });
        all
    }

    /// The same as [`complete`](Self::complete), but `take` gets the sentences some hundreds of words at a time, so
    /// that memory doesn't grow with a long record. It is called at least once, and an error from it ends the work.
    pub fn complete_in_parts(
        &mut self,
        items: Vec<Result<Item>>,
        need: Need,
        mut take: impl FnMut(Vec<Result<Sentence>>) -> Result<()>,
    ) -> Result<()> {
        if !self.stages.parser.options.clean || need < Need::Tree {
            return self.each_part(items, need, &mut |_, part| take(part));
        }
        // Cleaning takes away the punctuation that shows where sentences end.
        self.each_part(items, Need::Words, &mut |worker, sentences| {
            let items = sentences.into_iter().map(|found| found.map(Item::Sentence)).collect();
            worker.each_part(items, need, &mut |_, part| take(part))
        })
    }

    /// Parses one sentence afresh, and tells how each merge was decided.
    pub fn explain(&mut self, sentence: Sentence) -> Result<(Sentence, Trace)> {
        Ok(self.explain_item(Item::Sentence(sentence), Need::NewTree)?.remove(0))
    }

    /// The sentences of an item, each with the merges that made its tree in the context of the others.
    pub fn explain_item(&mut self, item: Item, need: Need) -> Result<Vec<(Sentence, Trace)>> {
        self.stages.traces = Some(Vec::new());
        let sentences = self.complete(vec![Ok(item)], need);
        let mut traces = self.stages.traces.take().unwrap_or_default();
        // Cleaning takes the sentences through the stages twice.
        let traces = traces.split_off(traces.len().saturating_sub(sentences.len()));
        Ok(sentences.into_iter().collect::<Result<Vec<_>>>()?.into_iter().zip(traces).collect())
    }

    fn each_part(&mut self, items: Vec<Result<Item>>, need: Need, take: Take) -> Result<()> {
        let (parser, mut splitting) = (self.stages.parser.clone(), std::mem::take(&mut self.splitting));
        let (mut passages, mut words) = (Vec::with_capacity(items.len()), 0);
        let mut add = |passage: Result<Sentence>, is_raw| {
            if words >= MOST_ENCODED_WORDS {
                words = 0;
                self.flush(&mut passages, need, take)?;
            }
            words += passage.as_ref().map_or(0, |passage| passage.words.len());
            passages.push(passage.and_then(|passage| self.begin(passage, is_raw, need)));
            Ok(())
        };
        items.into_iter().try_for_each(|item| match item {
            Ok(Item::Text(record)) => each_passage(&parser, &mut splitting, record, |passage| add(passage, true)),
            sentence => add(sentence.and_then(Item::into_sentence), false),
        })?;
        self.splitting = splitting;
        self.flush(&mut passages, need, take)
    }

    /// Finishes `passages`, and gives their sentences in parts that stay small even if a passage had to be long.
    fn flush(&mut self, passages: &mut Vec<Passage>, need: Need, take: Take) -> Result<()> {
        let sentences = self.finish(passages, need);
        let (mut part, mut words) = (Vec::with_capacity(sentences.len()), 0);
        for sentence in sentences {
            if words >= MOST_ENCODED_WORDS {
                take(self, std::mem::take(&mut part))?;
                words = 0;
            }
            words += sentence.as_ref().map_or(0, |sentence| sentence.words.len());
            part.push(sentence);
        }
        take(self, part)
    }

    fn begin(&mut self, mut passage: Sentence, is_raw: bool, need: Need) -> Passage {
        let parser = &self.stages.parser;
        let length = if parser.options.one_per_line { sentence::check_length(passage.words.len()) } else { Ok(()) };
        let plan = length.and_then(|()| Plan::new(parser, &passage, is_raw, need, self.extras));
        let mut plan = plan.map_err(|error| error.at(&passage.origin.place))?;
        self.stages.before_network(&mut passage, &mut plan, need);
        Ok((passage, plan))
    }

    /// Empties `passages` through the network, and the stages after it.
    fn finish(&mut self, passages: &mut Vec<Passage>, need: Need) -> Vec<Result<Sentence>> {
        let grammar = self.stages.parser.grammar.clone();
        let encoded = passages.iter().flatten().filter(|(_, plan)| plan.network);
        let with_arcs = encoded.clone().any(|(_, plan)| plan.heads);
        self.encoder.encode(&grammar.network, encoded.map(|(passage, _)| passage.words.as_slice()), with_arcs);
        let (mut indices, mut out) = (0.., Vec::with_capacity(passages.len()));
        for passage in passages.drain(..) {
            match passage {
                Ok((passage, plan)) => {
                    let index = if plan.network { indices.next() } else { None };
                    let reading = index.map(|index| self.encoder.reading(&grammar.network, index));
                    self.stages.after_network(passage, reading, &plan, need, &mut out);
                }
                Err(error) => out.push(Err(error)),
            }
        }
        out
    }
}
