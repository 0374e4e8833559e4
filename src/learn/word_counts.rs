//! Every word list and sample, counted by normal form.

use std::collections::{BTreeMap, BTreeSet};

use super::Material;
use super::material::WordCounts;
use super::split::split;
use crate::parsing::words::{self, Splitter};
use crate::sentence::Kind;
use crate::{Item, Name, Result, Sentence, Word};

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
        let sentences = split(splitter, records.iter().cloned().map(Item::Text).collect())?;
        let has_linker = splitter.profile().language.as_ref() == Some(language);
        counted.add(language, sentences.iter().flat_map(|sentence| forms(sentence, has_linker)).map(|form| (form, 1)));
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
