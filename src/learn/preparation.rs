//! Learns all that comes before the network: word splitting, languages, the table and the rules.

use std::sync::Arc;

use bytes::Bytes;

use super::examples::Examples;
use super::identifier::learn_identifier;
use super::lemmas::learn_lemmas;
use super::split::split;
use super::splitter::learn_splitter;
use super::trigrams::TrigramModel;
use super::votes::LaterVotes;
use super::{Material, Settings};
use super::{annotation, paragraphs};
use crate::parsing::grammar::Card;
use crate::parsing::language::{self, Identifier};
use crate::parsing::lemma::Lemmatiser;
use crate::parsing::network::Network;
use crate::parsing::network::weights::Weights;
use crate::parsing::table::{Table, TagSet, is_structural};
use crate::parsing::words::Splitter;
use crate::study::rules::Rules;
use crate::{Error, Grammar, Item, Need, Options, Parser, Result, Sentence};

/// The largest weight for the table that cost no accuracy on held-out trees.
const TABLE_WEIGHT: f32 = 0.5;
/// The phrase rules that are stored.
const MOST_RULES: usize = 2_000;
/// With no sentences to learn from, the table counts this many records of each language's sample.
const SAMPLED_RECORDS: usize = 5_000;

/// The words of made-up sentences that refining rehearses, parsed by the grammar as it was.
const REHEARSED_WORDS: usize = 40_000;

/// Sentences that are in no paragraph are joined at random while they have fewer words than this, so that edited
/// prose teaches sentence ends too.
const MOST_UNMARKED_WORDS: usize = 30;

/// A grammar without its network.
pub(super) struct Prepared {
    pub card: Card,
    /// The sentences that the first of the main examples were made from, which are kept back to calibrate confidence.
    pub reserved: Vec<Sentence>,
    /// Whether another grammar may supply the tags that the material lacks.
    pub has_lender: bool,
    splitter: Splitter,
    identifier: Identifier,
    lemmatiser: Option<Lemmatiser>,
    table: Table,
    rules: Bytes,
    trigrams: Bytes,
}

impl Prepared {
    /// Also gives the examples for the network, of which there are none if the material has no sentences.
    pub(super) fn new(
        mut material: Material,
        settings: &Settings,
        report: &mut dyn FnMut(&str),
    ) -> Result<(Self, Examples)> {
        let from = settings.from.as_deref();
        let mut card = from.map_or_else(Card::default, |from| from.card.clone());
        card.sources.append(&mut material.sources);
        card.credits.extend(settings.credits.iter().cloned());
        card.licence = settings.licence.clone().or(card.licence);
        let mut note = |text: &str| {
            report(text);
            card.history.push(text.into());
        };

        let splitter = from.map_or_else(|| learn_splitter(&material), |from| Ok(from.splitter.clone()))?;
        let mut sentences = split(&splitter, std::mem::take(&mut material.main))?;
        let mut main_count = sentences.len();
        sentences.extend(split(&splitter, std::mem::take(&mut material.extra))?);
        let mut gold_count = sentences.len();
        sentences.extend(split(&splitter, std::mem::take(&mut material.silver))?);
        annotation::check_amount(main_count, sentences.len(), &material, settings)?;
        let identifier = learn_identifier(&material, &splitter, &sentences, settings, &mut note)?;
        let has_lender = annotation::has_lender(identifier.languages(), settings)?;
        if !has_lender {
            annotation::keep_tagged(&mut sentences, [&mut main_count, &mut gold_count], settings, &mut note)?;
        }

        let mut examples = from.map_or_else(Examples::default, |from| Examples::continuing(from.network.weights()));
        let mut trigrams =
            from.map_or_else(|| Ok(TrigramModel::default()), |from| TrigramModel::from_json(&from.trigrams))?;
        let mut reserved = Vec::new();
        let mut lemmatiser = from.and_then(|from| from.lemmatiser.clone());
        let mut main = if main_count > 0 {
            annotation::complete(&mut sentences, settings, &mut note)?;
            lemmatiser = learn_lemmas(&sentences, &identifier, from);
            let mut silver = sentences.split_off(gold_count);
            let extra = sentences.split_off(main_count);
            let mut rng = fastrand::Rng::with_seed(settings.seed);
            if let Some(from) = &settings.from {
                silver.extend(rehearsal(from, &trigrams, &mut rng)?);
            } else {
                examples = Examples::for_learning(&sentences, identifier.languages());
            }
            let mut as_read = |sentences: Vec<Sentence>| match examples.finds_sentences {
                true => paragraphs::joined(sentences, || rng.usize(..MOST_UNMARKED_WORDS)).collect(),
                false => sentences,
            };
            let (mut main, extra): (Vec<_>, Vec<_>) = (as_read(sentences.clone()), as_read(extra));
            if from.is_none() {
                reserved = reserve(&mut main);
            }
            let mut numbered = |sentences: Vec<Sentence>, votes: &mut LaterVotes| {
                sentences.into_iter().filter_map(|sentence| examples.number(&sentence, votes.take(&sentence))).collect()
            };
            let none = &mut LaterVotes::default();
            (examples.main, examples.extra, examples.silver) =
                (numbered(main, none), numbered(extra, none), numbered(silver, &mut material.later_votes));
            if examples.main.is_empty() {
                return Err(Error::unsuitable("the sentences hold nothing but punctuation and emoji"));
            }
            sentences
        } else if !has_lender {
            Vec::new()
        } else {
            let records = material.samples.iter().flat_map(|(_, records)| records.iter().take(SAMPLED_RECORDS));
            let mut samples = split(&splitter, records.cloned().map(Item::Text).collect())?;
            annotation::borrow_trees(&mut samples, settings, &mut note)?;
            samples
        };

        let mut table = from.map_or_else(|| Table::new(TagSet::AsGiven), |from| from.table.clone());
        let mut rules = from.map_or_else(|| Ok(Rules::default()), Grammar::rules)?;
        let mut scratch = language::Scratch::default();
        for sentence in &mut main {
            identifier.identify(&mut scratch, &mut sentence.words);
            table.add(sentence).map_err(|error| error.at(&sentence.origin.place))?;
            rules.add(sentence);
        }
        trigrams.add(&main);
        let trigrams = serde_json::to_vec(&trigrams).expect("it has only strings and numbers").into();
        rules.prune(MOST_RULES);
        let rules = serde_json::to_vec(&rules).expect("rules have only strings and numbers").into();
        Ok((Self { card, reserved, has_lender, splitter, identifier, lemmatiser, table, rules, trigrams }, examples))
    }

    pub(super) fn with_weights(&self, weights: Weights) -> Grammar {
        Grammar {
            card: self.card.clone(),
            splitter: self.splitter.clone(),
            identifier: self.identifier.clone(),
            lemmatiser: self.lemmatiser.clone(),
            table: self.table.clone(),
            table_weight: if self.table.total().count == 0 { 0.0 } else { TABLE_WEIGHT },
            network: Network::new(weights),
            rules: self.rules.clone(),
            trigrams: self.trigrams.clone(),
        }
    }
}

/// Made-up text, parsed by a grammar as it is, so that refining keeps what it knew.
fn rehearsal(grammar: &Arc<Grammar>, trigrams: &TrigramModel, rng: &mut fastrand::Rng) -> Result<Vec<Sentence>> {
    let mut made_up = trigrams.sentences(REHEARSED_WORDS, rng);
    made_up.retain(|sentence| !sentence.words.is_empty());
    let parser = Parser::new(Options { grammar: Some(grammar.clone()), ..Options::default() })?;
    let items = made_up.into_iter().map(|sentence| Ok(Item::Sentence(sentence))).collect();
    let parsed: Vec<Sentence> =
        parser.worker().with_heads(true).complete(items, Need::Tree).into_iter().collect::<Result<_>>()?;
    let most_words = if grammar.network.shape().finds_sentences { MOST_UNMARKED_WORDS } else { 0 };
    Ok(paragraphs::joined(parsed, || rng.usize(..=most_words)).collect())
}

/// Moves one sentence in twenty to the front, up to 150, and gives copies of them. Small material can't spare any.
fn reserve(sentences: &mut [Sentence]) -> Vec<Sentence> {
    if sentences.len() < 400 {
        return Vec::new();
    }
    let mut count = 0;
    for index in (0..sentences.len()).step_by((sentences.len() / 150).max(20)) {
        let Sentence { words, tree, .. } = &sentences[index];
        if tree.is_some() && words.len() <= 100 && words.iter().any(is_structural) {
            sentences.swap(count, index);
            count += 1;
        }
    }
    sentences[..count].to_vec()
}
