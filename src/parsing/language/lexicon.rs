//! A user's own decisions about words, which overrule the identifier, the tagger and the normal forms.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::parsing::words::plain_spelling;
use crate::{Error, Name, Result, Word};

/// Words with the language, part of speech or normal form that they always have.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Lexicon {
    entries: FxHashMap<Name, Entry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub lang: Option<Name>,
    pub pos: Option<Name>,
    pub normal: Option<Name>,
    /// The word as the user wrote it.
    pub word: Name,
}

impl Lexicon {
    /// Adds an entry, which also covers its word's other spellings, unless they have entries of their own.
    pub(crate) fn add(&mut self, mut entry: Entry) -> Result<()> {
        entry.normal = entry.normal.as_deref().map(plain_spelling);
        let word = &entry.word;
        if self.entries.get(word).is_some_and(|earlier| earlier.word == *word && *earlier != entry) {
            return Err(Error::malformed(format!(
                "`{word}` is listed above with another language, tag or normal form; keep one of the two"
            )));
        }
        self.entries.entry(plain_spelling(word)).or_insert_with(|| entry.clone());
        self.entries.insert(word.clone(), entry);
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The language of each entry that has one.
    pub(crate) fn languages(&self) -> impl Iterator<Item = &Name> {
        self.entries.values().filter_map(|entry| entry.lang.as_ref())
    }

    /// Gives each listed word its normal form, and its language and tag where it has none. A word is looked up as
    /// typed, then in lower case, then by its normal form.
    pub(crate) fn apply(&self, words: &mut [Word]) {
        for word in words {
            let typed = self.entries.get(&word.form).or_else(|| self.entries.get(&word.form.to_lowercase()));
            if let Some(normal) =
                typed.or_else(|| self.entries.get(&word.normal)).and_then(|entry| entry.normal.clone())
            {
                word.normal = normal;
            }
            if let Some(entry) = typed.filter(|entry| entry.is_annotation()).or_else(|| self.entries.get(&word.normal))
            {
                word.lang = word.lang.take().or_else(|| entry.lang.clone());
                word.pos = word.pos.take().or_else(|| entry.pos.clone());
            }
        }
    }
}

impl Entry {
    /// Whether it says more than how its word is spelled.
    pub(crate) fn is_annotation(&self) -> bool {
        self.lang.is_some() || self.pos.is_some()
    }
}
