//! Every word list and sample, counted by normal form.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Material;
use super::material::WordCounts;
use super::split::split;
use crate::parsing::words::{self, Splitter};
use crate::sentence::Kind;
use crate::{Item, Name, Result, Sentence, Word};

/// Split words take thirty times the room of their text.
const RECORDS_AT_ONCE: usize = 256;

/// For each file: its words' counts, and the words that it has in lower case.
#[derive(Default)]
pub(super) struct Counted {
    pub all: Vec<WordCounts>,
    pub lower_case: Vec<(Name, Vec<String>)>,
}

/// Counts the lists' words, and the samples' as `splitter` gives them.
pub(super) fn count(material: &Material, splitter: &Splitter) -> Result<Counted> {
    let mut counted = Counted::default();
    for (language, list) in &material.word_lists {
        counted.add(language, list.iter().map(|(form, count)| (form.as_str(), *count)));
    }
    for (language, records) in &material.samples {
        let has_linker = splitter.profile().language.as_ref() == Some(language);
        let mut counts = FxHashMap::<Name, u64>::default();
        for some in records.chunks(RECORDS_AT_ONCE) {
            for sentence in split(splitter, some.iter().cloned().map(Item::Text).collect())? {
                forms(&sentence, has_linker).for_each(|form| *counts.entry(form.into()).or_default() += 1);
            }
        }
        counted.add(language, counts.iter().map(|(form, &count)| (form.as_str(), count)));
    }
    Ok(counted)
}

impl Counted {
    fn add<'w>(&mut self, language: &Name, forms: impl Iterator<Item = (&'w str, u64)>) {
        // Without anything learned, so that no word is taken for another's short form.
        let (neutral, mut scratch) = (Splitter::default(), words::Scratch::default());
        let (mut all, mut lower_case) = (BTreeMap::<String, u64>::new(), BTreeSet::new());
        for (form, count) in forms {
            let mut word = Word::new(form);
            neutral.describe(&mut scratch, std::slice::from_mut(&mut word));
            if word.kind != Kind::Letters {
                continue;
            }
            if !form.contains(char::is_uppercase) {
                lower_case.insert(word.normal.to_string());
            }
            let total = all.entry(word.normal.into()).or_default();
            *total = total.saturating_add(count);
        }
        self.all.push((language.clone(), all.into_iter().collect()));
        self.lower_case.push((language.clone(), lower_case.into_iter().collect()));
    }
}

/// A sentence's words. In a language with no linker, `dating` split as `dati -ng` is no sighting of `dati`.
fn forms(Sentence { words, .. }: &Sentence, has_linker: bool) -> impl Iterator<Item = &str> {
    let is_linked = move |at: usize| words[at..].iter().take(2).any(|word| word.bound_clitic().is_some());
    (0..words.len()).filter(move |&at| has_linker || !is_linked(at)).map(move |at| words[at].form.as_str())
}
