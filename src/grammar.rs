//! Everything that is learned, in one file: word splitting, languages, tags, the table and the span scorer.

mod card;
mod file;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
pub use card::{Card, Role, Source};

use crate::language::Identifier;
use crate::network::Network;
use crate::rules::Rules;
use crate::table::Table;
use crate::words::Splitter;
use crate::{Error, Name, Result};

/// A learned model. It is all that a [`Parser`](crate::Parser) needs for raw text.
pub struct Grammar {
    pub(crate) card: Card,
    pub(crate) splitter: Splitter,
    pub(crate) identifier: Identifier,
    pub(crate) table: Table,
    /// What one standard deviation of the table's strength is worth in the network's log-odds.
    pub(crate) table_weight: f32,
    pub(crate) network: Network,
    /// JSON. Parsing never needs the rules, so they are read on demand.
    pub(crate) rules: Bytes,
    /// JSON, from which refining makes up sentences to rehearse.
    pub(crate) babbler: Bytes,
}

/// Puts the built-in file's feature vectors on cache lines.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

static TAGLISH: &Aligned<[u8]> = &Aligned(*include_bytes!("../grammars/taglish.grammar"));

impl Grammar {
    /// The Taglish model that is built into the library. It is loaded once, and shared.
    pub fn builtin() -> Result<Arc<Self>> {
        static LOADED: OnceLock<Arc<Grammar>> = OnceLock::new();
        if let Some(grammar) = LOADED.get() {
            return Ok(grammar.clone());
        }
        // A test checks the checksum, so that a short run needn't touch every page of the file.
        let grammar = file::read(Bytes::from_static(&TAGLISH.0), file::Checksum::Trust)?;
        Ok(LOADED.get_or_init(|| Arc::new(grammar)).clone())
    }

    /// Reads a file that `learn` wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        file::load(path).and_then(Self::from_bytes).map_err(|error| error.in_file(path.display()))
    }

    /// Reads what [`Self::to_bytes`] wrote. A damaged, truncated or foreign file is an error that says which.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self> {
        file::read(bytes.into(), file::Checksum::Verify)
    }

    /// The stored form, with its format version and checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self)
    }

    /// What it was learned from, and its licence.
    pub fn card(&self) -> &Card {
        &self.card
    }

    /// The adjacency table of its training sentences.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The phrase rules of its training trees, with their counts.
    pub fn rules(&self) -> Result<Rules> {
        serde_json::from_slice(&self.rules).map_err(|error| Error::malformed(format!("the grammar's rules: {error}")))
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
