//! Learns all that comes before the network: word splitting, languages, the table and the rules.

use bytes::Bytes;

use super::annotation;
use super::corpora::Corpora;
use super::examples::Examples;
use super::identifier::learn_identifier;
use super::lemmas::learn_lemmas;
use super::split::split;
use super::splitter::learn_splitter;
use super::trigrams::TrigramModel;
use super::{Material, Settings};
use crate::parsing::grammar::Card;
use crate::parsing::language::{self, Identifier};
use crate::parsing::lemma::Lemmatiser;
use crate::parsing::network::Network;
use crate::parsing::network::weights::Weights;
use crate::parsing::table::{Table, TagSet};
use crate::parsing::words::Splitter;
use crate::study::rules::Rules;
use crate::{Grammar, Item, Result, Sentence};

/// The largest weight for the table that cost no accuracy on held-out trees.
const TABLE_WEIGHT: f32 = 0.5;
/// The phrase rules that are stored.
const MOST_RULES: usize = 2_000;
/// With no sentences to learn from, the table counts this many records of each language's sample.
const SAMPLED_RECORDS: usize = 5_000;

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

        let mut trigrams =
            from.map_or_else(|| Ok(TrigramModel::default()), |from| TrigramModel::from_json(&from.trigrams))?;
        let (mut examples, mut reserved) = Default::default();
        let mut lemmatiser = from.and_then(|from| from.lemmatiser.clone());
        let mut main = if main_count > 0 {
            annotation::complete(&mut sentences, settings, &mut note)?;
            lemmatiser = learn_lemmas(&mut sentences, &identifier, from);
            let silver = sentences.split_off(gold_count);
            let extra = sentences.split_off(main_count);
            let corpora = Corpora { main: &sentences, extra, silver, later_votes: material.later_votes };
            (examples, reserved) = corpora.into_examples(identifier.languages(), &trigrams, settings)?;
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
