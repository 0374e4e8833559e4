//! Several trees of one sentence. Their disagreements show how sure a teacher is, which one tree can't.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::sentence::{Dependencies, Name, Sentence, Tree};

/// What someone made of a sentence's words.
pub(super) struct Vote {
    pub tags: Vec<Option<Name>>,
    pub languages: Vec<Option<Name>>,
    pub tree: Option<Tree>,
    pub dependencies: Option<Dependencies>,
}

impl Vote {
    pub(super) fn of(sentence: &Sentence) -> Self {
        let tags = sentence.words.iter().map(|word| word.pos.clone()).collect();
        let languages = sentence.words.iter().map(|word| word.lang.clone()).collect();
        Self { tags, languages, tree: sentence.tree.clone(), dependencies: sentence.dependencies.clone() }
    }
}

/// The votes after the first, for each run of words that has been seen, by its hash.
#[derive(Default)]
pub(super) struct LaterVotes(FxHashMap<u128, Vec<Vote>>);

impl LaterVotes {
    /// Gives the sentence back if its words are new, and otherwise keeps its vote.
    pub(super) fn keep_if_seen(&mut self, sentence: Sentence) -> Option<Sentence> {
        match self.0.entry(forms(&sentence)) {
            Entry::Vacant(entry) => {
                entry.insert(Vec::new());
                Some(sentence)
            }
            Entry::Occupied(entry) => {
                entry.into_mut().push(Vote::of(&sentence));
                None
            }
        }
    }

    pub(super) fn take(&mut self, sentence: &Sentence) -> Vec<Vote> {
        self.0.remove(&forms(sentence)).unwrap_or_default()
    }
}

fn forms(sentence: &Sentence) -> u128 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    for word in &sentence.words {
        hasher.update(word.form.as_bytes());
        hasher.update(&[0xff]);
    }
    hasher.digest128()
}
