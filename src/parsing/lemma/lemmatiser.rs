//! Gives words their lemmas.

use bytes::Bytes;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::edits::Edits;
use super::memory::{Memory, Query};
use super::ranker::{Candidates, Evidence};
use crate::parsing::language::{CostTable, Identifier};
use crate::parsing::sections::{put_part, take_part};
use crate::sentence::switch::is_language;
use crate::sentence::tags::{MIXED, UNDETERMINED};
use crate::sentence::{Kind, codes};
use crate::{Error, Name, Result, Word};

/// The cache starts again at this many words, so that memory stays bounded.
const MOST_CACHED: usize = 100_000;
/// More bytes than this are no word, and each candidate for their lemma would be a copy of them.
const LONGEST_GUESSED: usize = 1_000;

#[derive(Debug, Clone, Default)]
pub(crate) struct Lemmatiser {
    pub(super) lists: Lists,
    pub(super) memory: Memory,
    /// The ranker's, as signed bytes. They are a power of two in number.
    pub(super) weights: Bytes,
}

/// The small parts, which are stored as JSON.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Lists {
    pub edits: Edits,
    /// The tags whose lemmas keep their capitals: names, or German nouns.
    pub cased_tags: Vec<Name>,
    /// The tags whose words are nearly all their own lemmas, so that a guess would do more harm than good.
    pub uninflected_tags: Vec<Name>,
}

/// One thread's working space, with the lemmas that it has worked out. It serves one grammar.
#[derive(Default)]
pub(crate) struct Cache {
    candidates: Candidates,
    lemmas: FxHashMap<u64, Name>,
}

impl Lemmatiser {
    /// Gives a lemma to each tagged word that has none. The words have their normal forms and languages.
    pub(crate) fn fill(&self, identifier: &Identifier, cache: &mut Cache, words: &mut [Word]) {
        for word in words.iter_mut().filter(|word| word.lemma.is_none() && word.pos.is_some()) {
            word.lemma = Some(self.lemma(identifier, cache, word));
        }
    }

    fn lemma(&self, identifier: &Identifier, cache: &mut Cache, word: &Word) -> Name {
        let query = Query::of(word);
        if word.kind != Kind::Letters || word.normal.is_empty() {
            return word.form.clone();
        }
        let is_foreign = query.lang == UNDETERMINED
            || is_language(query.lang) && codes::position(identifier.languages(), query.lang).is_none();
        let lemma = if is_foreign { word.form.to_lowercase() } else { self.recall_or_guess(identifier, cache, query) };
        match self.lists.cased_tags.iter().any(|tag| tag == query.pos) {
            // The normal form of a name may have been respelled as if it were a common word.
            true if lemma == word.normal && word.is_name() => word.form.clone(),
            true => cased_as(&word.form, &lemma),
            false => lemma,
        }
    }

    fn recall_or_guess(&self, identifier: &Identifier, cache: &mut Cache, query: Query) -> Name {
        if cache.lemmas.len() >= MOST_CACHED {
            cache.lemmas.clear();
        }
        let find = || {
            self.memory.recall(query).map_or_else(|| self.guess(identifier, &mut cache.candidates, query), Name::new)
        };
        cache.lemmas.entry(query.hashes()[2]).or_insert_with(find).clone()
    }

    /// The lemma of a word that is not in the memory.
    pub(super) fn guess(&self, identifier: &Identifier, candidates: &mut Candidates, query: Query) -> Name {
        if query.normal.len() > LONGEST_GUESSED || self.lists.uninflected_tags.iter().any(|tag| tag == query.pos) {
            return query.normal.into();
        }
        let stem = (query.lang == MIXED).then(|| identifier.borrowed_stem(query.normal)).flatten();
        stem.unwrap_or_else(|| candidates.best(self.evidence(identifier), query, &self.weights))
    }

    pub(super) fn evidence<'a>(&'a self, identifier: &'a Identifier) -> Evidence<'a> {
        Evidence { edits: &self.lists.edits, memory: &self.memory, identifier }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        let lists = serde_json::to_vec(&self.lists).expect("lists of strings are valid JSON");
        [&lists[..], &self.weights, &self.memory.spellings].iter().for_each(|part| put_part(&mut out, part));
        self.memory.entries.put(&mut out);
        self.memory.families.put(&mut out);
        out
    }

    /// Reads what [`Self::to_bytes`] wrote, without copying its tables. No bytes stand for no lemmatiser.
    pub(crate) fn from_bytes(mut bytes: Bytes) -> Result<Option<Self>> {
        let damaged = || Error::malformed("the grammar's lemmas are damaged or cut short");
        (!bytes.is_empty()).then(|| Self::take(&mut bytes).ok_or_else(damaged)).transpose()
    }

    fn take(bytes: &mut Bytes) -> Option<Self> {
        let lists = serde_json::from_slice(&take_part(bytes)?).ok()?;
        let weights = take_part(bytes).filter(|weights| weights.len().is_power_of_two())?;
        let spellings = take_part(bytes)?;
        let (entries, families) = (CostTable::take(bytes, Memory::ENTRY_WIDTH)?, CostTable::take(bytes, 1)?);
        Some(Self { lists, weights, memory: Memory { entries, spellings, families } })
    }
}

/// `lemma` with the capitals that those letters have in `form`, or at least with its first.
fn cased_as(form: &str, lemma: &str) -> Name {
    let is_same = |(typed, plain): (char, char)| typed == plain || typed.to_lowercase().eq([plain]);
    let shared = |start: usize| form[start..].chars().zip(lemma.chars()).take_while(|pair| is_same(*pair)).count();
    let length = lemma.chars().count();
    let start = form.char_indices().map(|(start, _)| start).take(64).find(|start| shared(*start) == length);
    let (start, shared) = start.map_or_else(|| (0, shared(0)), |start| (start, length));
    form[start..].chars().take(shared).chain(lemma.chars().skip(shared)).collect()
}
