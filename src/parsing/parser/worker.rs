//! Takes a batch through the stages, filling in only what is missing.

use super::setup::Parser;
use crate::Record;
use crate::parsing::bracket::{Bracketer, Method, SpanScorer, Trace};
use crate::parsing::network::{Encoder, Readout};
use crate::parsing::words;
use crate::parsing::{language, lemma};
use crate::sentence::Origin;
use crate::sentence::tags::{MIXED, OTHER, UNDETERMINED};
use crate::{Error, Item, Remedy, Result, Sentence, sentence};

/// How much annotation a job needs. Each includes those above it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Sentences and words.
    Words,
    /// A language for each word.
    Languages,
    /// Parts of speech too, which mark names, where the input had no languages. Other input passes untouched.
    Names,
    /// A part of speech for each word.
    Tags,
    /// A tree, unless the sentence's languages or tags don't fit the grammar.
    TreeIfFit,
    /// A tree. One that the input had is kept.
    Tree,
    /// A tree of our own, in place of any that the input had.
    NewTree,
}

/// A [`Parser`] with the scratch space for one thread.
pub struct Worker {
    parser: Parser,
    always_normalises: bool,
    gives_heads: bool,
    gives_lemmas: bool,
    splitting: words::Scratch,
    identifying: language::Scratch,
    lemmas: lemma::Cache,
    encoder: Encoder,
    readout: Readout,
    bracketer: Bracketer,
}

/// What is left to do for a sentence once its words have languages.
#[derive(Clone, Default)]
struct Remaining {
    network: bool,
    tree: bool,
    /// If any language was the grammar's choice, the indexes of the words whose language was not.
    given: Option<Vec<usize>>,
}

impl Parser {
    /// Parses one text into its sentences. For many texts, a [`Worker`] is faster.
    pub fn parse(&self, text: &str) -> Result<Vec<Sentence>> {
        let record = Record { origin: Origin { record: 1, ..Origin::default() }, text: text.into() };
        self.worker().complete(vec![Ok(Item::Text(record))], Need::Tree).into_iter().collect()
    }

    /// Working space for one thread.
    pub fn worker(&self) -> Worker {
        Worker::new(self.clone())
    }
}

impl Worker {
    fn new(parser: Parser) -> Self {
        Self {
            bracketer: Bracketer::new(parser.grammar.splitter.profile().clone()),
            parser,
            always_normalises: false,
            gives_heads: false,
            gives_lemmas: false,
            splitting: Default::default(),
            identifying: Default::default(),
            lemmas: Default::default(),
            encoder: Default::default(),
            readout: Default::default(),
        }
    }

    /// Gives words their normal forms and morphemes even where nothing that is missing depends on them.
    pub fn always_normalising(mut self, always: bool) -> Self {
        self.always_normalises = always;
        self
    }

    /// Gives heads and relations with each tree that it makes, if the grammar has them.
    pub fn with_heads(mut self, heads: bool) -> Self {
        self.gives_heads = heads;
        self
    }

    /// Gives a lemma to each tagged word that has none, if the grammar has lemmas.
    pub fn with_lemmas(mut self, lemmas: bool) -> Self {
        self.gives_lemmas = lemmas;
        self
    }

    /// Gives the sentences of `items`, in order, with what `need` asks for. Errors keep their places among them.
    ///
    /// Sentences go through the network together, so it is fastest on some thousands of words at a time.
    pub fn complete(&mut self, items: Vec<Result<Item>>, need: Need) -> Vec<Result<Sentence>> {
        self.run(items, need, None)
    }

    /// Parses one sentence afresh, and tells how each merge was decided.
    pub fn explain(&mut self, sentence: Sentence) -> Result<(Sentence, Trace)> {
        let mut trace = Trace::default();
        let mut sentences = self.run(vec![Ok(Item::Sentence(sentence))], Need::NewTree, Some(&mut trace));
        Ok((sentences.remove(0)?, trace))
    }

    fn run(&mut self, items: Vec<Result<Item>>, need: Need, mut trace: Option<&mut Trace>) -> Vec<Result<Sentence>> {
        let mut sentences = self.split(items);
        let mut remaining = vec![Remaining::default(); sentences.len()];
        for (slot, remaining) in sentences.iter_mut().zip(&mut remaining) {
            let Ok(sentence) = slot else { continue };
            match self.identify(sentence, need) {
                Ok(found) => *remaining = found,
                Err(error) => *slot = Err(error.at(&sentence.origin.place)),
            }
        }
        let encoded = sentences.iter().zip(&remaining).filter(|(_, remaining)| remaining.network);
        let encoded = encoded.filter_map(|(sentence, _)| Some(sentence.as_ref().ok()?.words.as_slice()));
        self.encoder.encode(&self.parser.grammar.network, encoded);

        let mut encoded = 0..;
        for (slot, remaining) in sentences.iter_mut().zip(remaining) {
            let Ok(sentence) = slot else { continue };
            let index = if remaining.network { encoded.next() } else { None };
            match self.tag_and_bracket(sentence, index, remaining.tree, trace.as_deref_mut()) {
                Err(error) if need != Need::TreeIfFit => *slot = Err(error.at(&sentence.origin.place)),
                _ => self.finish(sentence, remaining.given, need >= Need::Tree && trace.is_none()),
            }
        }
        sentences
    }

    /// The steps that follow the tree, which is better for having been made with each word's nearest language.
    fn finish(&mut self, sentence: &mut Sentence, given: Option<Vec<usize>>, may_cut_words: bool) {
        let Parser { grammar, options, .. } = &self.parser;
        if let Some(given) = given {
            grammar.identifier.mark_foreign(&mut sentence.words, |index| given.binary_search(&index).is_ok());
        }
        if options.morphemes && may_cut_words {
            language::bracket_morphemes(sentence);
        }
        if let Some(lemmatiser) = grammar.lemmatiser.as_ref().filter(|_| self.gives_lemmas) {
            lemmatiser.fill(&grammar.identifier, &mut self.lemmas, &mut sentence.words);
        }
    }

    fn split(&mut self, items: Vec<Result<Item>>) -> Vec<Result<Sentence>> {
        let Parser { grammar, options, .. } = &self.parser;
        let mut sentences = Vec::with_capacity(items.len());
        for item in items {
            match item {
                Ok(Item::Text(record)) => {
                    match grammar.splitter.split(&mut self.splitting, record, options.one_per_line) {
                        Ok(split) => sentences.extend(split.into_iter().map(within_limit)),
                        Err(error) => sentences.push(Err(error)),
                    }
                }
                Ok(Item::Sentence(sentence)) => sentences.push(Ok(sentence)),
                Err(error) => sentences.push(Err(error)),
            }
        }
        sentences
    }

    /// Runs the stages that come before the network, if the sentence lacks anything that depends on them.
    fn identify(&mut self, sentence: &mut Sentence, need: Need) -> Result<Remaining> {
        let Parser { grammar, options, method, .. } = &self.parser;
        let cleans = options.clean && need >= Need::Tree;
        let words = &sentence.words;
        let wants_tags = need >= Need::Tags || (need == Need::Names && words.iter().all(|word| word.lang.is_none()));
        let lacks_tags = wants_tags && words.iter().any(|word| word.pos.is_none());
        let lacks_languages = need >= Need::Languages && words.iter().any(|word| word.lang.is_none());
        let tree = need == Need::NewTree || cleans || (need >= Need::TreeIfFit && sentence.tree.is_none());
        let network = lacks_tags || cleans || (tree && matches!(method, Method::Grammar { .. }));
        let mut remaining = Remaining { network, tree, given: None };
        if !(network || lacks_languages || options.morphemes || self.always_normalises || self.gives_lemmas) {
            return Ok(remaining);
        }

        // A tagger for other languages would give tags that look as good as any, and mean nothing.
        let given = words
            .iter()
            .filter_map(|word| word.lang.as_ref())
            .filter(|lang| ![MIXED, OTHER, UNDETERMINED].contains(&lang.as_str()));
        let foreign: Vec<_> = given.filter(|lang| !grammar.languages().contains(lang)).collect();
        if need == Need::TreeIfFit && !foreign.is_empty() {
            return Ok(Remaining::default());
        }
        if lacks_tags && 2 * foreign.len() > words.len() {
            return Err(Error::unsuitable(format!(
                "the grammar can't tag words in `{}`, because it knows only {}",
                foreign[0],
                grammar.languages().join(" and "),
            ))
            .remedied_by(Remedy::OtherGrammar));
        }

        if words.iter().any(|word| word.normal.is_empty()) {
            grammar.splitter.describe(&mut self.splitting, &mut sentence.words);
        }
        if let Some(lexicon) = options.lexicon.as_ref().filter(|_| need >= Need::Languages) {
            lexicon.apply(&mut sentence.words);
        }
        if cleans {
            words::clean(sentence);
        }
        if need >= Need::Languages {
            let given = (0..sentence.words.len()).filter(|index| sentence.words[*index].lang.is_some());
            remaining.given = lacks_languages.then(|| given.collect());
            grammar.identifier.identify(&mut self.identifying, &mut sentence.words);
        }
        Ok(remaining)
    }

    /// `encoded` is the sentence's place in the encoder's batch, if it has one.
    fn tag_and_bracket(
        &mut self,
        sentence: &mut Sentence,
        encoded: Option<usize>,
        wants_tree: bool,
        trace: Option<&mut Trace>,
    ) -> Result<()> {
        let Parser { grammar, strengths, method, .. } = &self.parser;
        let mut reading =
            encoded.map(|index| self.readout.read(&grammar.network, &self.encoder, index, &sentence.words));
        if let Some(reading) = &reading {
            reading.tag(&mut sentence.words);
        }
        if wants_tree {
            let scorer = reading.as_mut().map(|reading| reading as &mut dyn SpanScorer);
            sentence.tree = Some(self.bracketer.bracket(&sentence.words, strengths, *method, scorer, trace)?);
        }
        Ok(())
    }
}

fn within_limit(sentence: Sentence) -> Result<Sentence> {
    sentence::check_length(sentence.words.len()).map_err(|error| error.at(&sentence.origin.place))?;
    Ok(sentence)
}
