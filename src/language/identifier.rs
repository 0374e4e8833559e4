//! Gives each word the language in which it is most frequent.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::sentence::Kind;
use crate::sentence::tags::{MIXED, OTHER};
use crate::{Error, Name, Result, Sentence, Word};

/// What an [`Identifier`] learns from. Any of the three may be empty.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sources<'a> {
    /// Sentences whose words have languages.
    pub labelled: &'a [Sentence],
    /// Lists of (normal form, count), each with its language. A language may have several.
    pub word_counts: &'a [(Name, Vec<(String, u64)>)],
    /// Sentences in any mix of the languages, without labels.
    pub mixed_text: &'a [Sentence],
}

/// Finds the language of each word.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Identifier {
    languages: Vec<Name>,
    words: BTreeMap<Name, Name>,
}

/// Working space for [`Identifier::identify`]; one for each thread.
#[derive(Debug, Default)]
pub struct Scratch {}

impl Identifier {
    /// Learns from labelled sentences, word counts, or both.
    pub fn learn(sources: &Sources) -> Result<Self> {
        Self::default().refined(sources)
    }

    /// A copy that has also learned from `sources`.
    pub fn refined(&self, sources: &Sources) -> Result<Self> {
        let mut best: BTreeMap<Name, (f64, &Name)> = BTreeMap::new();
        for (language, counts) in sources.word_counts {
            let total: u64 = counts.iter().map(|(_, count)| count).sum();
            for (word, count) in counts {
                let share = *count as f64 / total as f64;
                let entry = best.entry(word.into()).or_insert((share, language));
                if share > entry.0 {
                    *entry = (share, language);
                }
            }
        }
        let mut words = self.words.clone();
        words.extend(best.into_iter().map(|(word, (_, language))| (word, language.clone())));
        let labelled = sources.labelled.iter().flat_map(|sentence| &sentence.words);
        words.extend(labelled.filter_map(|word| Some((word.normal.clone(), word.lang.clone()?))));
        let mut languages: Vec<Name> =
            words.values().filter(|lang| *lang != MIXED && *lang != OTHER).cloned().collect();
        languages.sort();
        languages.dedup();
        Ok(Self { languages, words })
    }

    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: Bytes) -> Result<Self> {
        serde_json::from_slice(&bytes).map_err(|_| Error::malformed("the language model is damaged"))
    }

    /// The languages that it tells apart, without `mixed` and `other`.
    pub fn languages(&self) -> &[Name] {
        &self.languages
    }

    /// Fills in each missing language.
    pub fn identify(&self, _scratch: &mut Scratch, words: &mut [Word]) {
        for word in words.iter_mut().filter(|word| word.lang.is_none()) {
            let language = self.words.get(&word.normal).or(self.languages.last());
            word.lang = Some(language.filter(|_| word.kind == Kind::Letters).cloned().unwrap_or(OTHER.into()));
        }
    }
}
