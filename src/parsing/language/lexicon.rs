//! A user's own decisions about words, which overrule the identifier and the tagger.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::parsing::words::Splitter;
use crate::{Name, Word};

/// Words with the language, and perhaps the part of speech, that they always have.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Lexicon {
    entries: FxHashMap<Name, Entry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub lang: Option<Name>,
    pub pos: Option<Name>,
}

impl Lexicon {
    /// A lexicon of `entries`, whose keys are `words` in the order that they were listed.
    pub(crate) fn new(mut entries: FxHashMap<Name, Entry>, mut words: Vec<Word>) -> Self {
        // An entry also covers its word's other spellings, unless they have entries of their own.
        Splitter::default().describe(&mut Default::default(), &mut words);
        for word in words {
            let entry = entries[&word.form].clone();
            entries.entry(word.normal).or_insert(entry);
        }
        Self { entries }
    }

    /// The language of each entry that has one.
    pub(crate) fn languages(&self) -> impl Iterator<Item = &Name> {
        self.entries.values().filter_map(|entry| entry.lang.as_ref())
    }

    /// Gives each listed word its language and tag, where it has none. A word is looked up as typed, then in lower
    /// case, then by its normal form.
    pub fn apply(&self, words: &mut [Word]) {
        for word in words {
            let entry = self.entries.get(&word.form).or_else(|| self.entries.get(&word.form.to_lowercase()));
            if let Some(entry) = entry.or_else(|| self.entries.get(&word.normal)) {
                word.lang = word.lang.take().or_else(|| entry.lang.clone());
                word.pos = word.pos.take().or_else(|| entry.pos.clone());
            }
        }
    }
}
