//! Everything that is learned, in one file: word splitting, languages, tags, the table and the span scorer.

mod card;
mod file;
mod open;
mod version_1;

use bytes::Bytes;
pub use card::Card;
pub(crate) use card::{Role, Source};

use crate::Name;
use crate::parsing::language::Identifier;
use crate::parsing::lemma::Lemmatiser;
use crate::parsing::network::Network;
use crate::parsing::table::Table;
use crate::parsing::words::Splitter;

/// A learned model. It is all that a [`Parser`](crate::Parser) needs for raw text.
pub struct Grammar {
    pub(crate) card: Card,
    pub(crate) splitter: Splitter,
    pub(crate) identifier: Identifier,
    pub(crate) lemmatiser: Option<Lemmatiser>,
    pub(crate) table: Table,
    /// What one standard deviation of the table's strength is worth in the network's log-odds.
    pub(crate) table_weight: f32,
    pub(crate) network: Network,
    /// JSON. Parsing never needs the rules, so they are read on demand.
    pub(crate) rules: Bytes,
    /// A trigram model in JSON, from which refining makes up sentences to rehearse.
    pub(crate) trigrams: Bytes,
}

impl Grammar {
    /// What it was learned from, and its licence.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// The adjacency table of its training sentences.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether it gives words their heads and relations.
    pub fn has_heads(&self) -> bool {
        !self.network.shape().relations.is_empty()
    }

    /// Whether it gives tags and trees. One that learned no tags for its languages gives only those languages.
    pub(crate) fn has_tagger(&self) -> bool {
        !self.tags().is_empty()
    }

    /// Whether it gives words their lemmas.
    pub fn has_lemmas(&self) -> bool {
        self.lemmatiser.is_some()
    }

    /// The languages that it tells apart, besides `mixed` and `other`.
    pub fn languages(&self) -> &[Name] {
        self.identifier.languages()
    }

    /// The parts of speech that it predicts.
    pub fn tags(&self) -> &[Name] {
        &self.network.weights().shape.tags
    }

    /// The phrase labels that it predicts, in alphabetical order.
    pub fn labels(&self) -> Vec<&Name> {
        let mut labels: Vec<&Name> = self.network.weights().shape.labels.iter().flatten().collect();
        labels.sort();
        labels.dedup();
        labels
    }
}
