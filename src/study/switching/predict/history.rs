//! What is known at a word boundary. Words come in one at a time, so no feature can look ahead.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Word;
use crate::sentence::switch::Selection;

/// A hashed value, or combination of values.
pub(super) type Value = u64;

/// Counts above these tell the model nothing more.
const LONGEST_RUN: u64 = 4;
const MOST_SWITCHES: u64 = 2;

/// A boundary between two words of a sentence.
#[derive(Debug, Clone)]
pub(super) struct Boundary {
    pub features: Features,
    pub is_switch: bool,
}

/// What the models see of a boundary.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Features {
    pub last: WordFeatures,
    pub second_last: WordFeatures,
    /// The language of the last word that counts, which punctuation leaves in force.
    pub language: Value,
    /// How many words that language has had in a row.
    pub run: Value,
    /// How many switches the sentence has had.
    pub switches: Value,
    /// The tag of the word that the last switch came after.
    pub switched_after: Value,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct WordFeatures {
    pub form: Value,
    pub language: Value,
    pub tag: Value,
}

/// The words of a sentence so far.
#[derive(Debug, Clone)]
pub(in crate::study::switching) struct History<'s, 'w> {
    selection: &'s Selection,
    language: Option<&'w str>,
    features: Features,
}

impl<'s, 'w> History<'s, 'w> {
    pub(super) fn new(selection: &'s Selection) -> Self {
        Self { selection, language: None, features: Features::default() }
    }

    pub(super) fn would_switch(&self, next: &Word) -> bool {
        self.language.zip(self.selection.parts(next).next()).is_some_and(|(current, (_, next))| current != next)
    }

    pub(crate) fn push(&mut self, word: &'w Word) {
        let is_switch = self.would_switch(word);
        let features = &mut self.features;
        if is_switch {
            features.run = 0;
            features.switches = MOST_SWITCHES.min(features.switches + 1);
            features.switched_after = features.last.tag;
        }
        if let Some((_, language)) = self.selection.parts(word).last() {
            self.language = Some(language);
            features.language = hash(Some(language));
            features.run = LONGEST_RUN.min(features.run + 1);
        }
        features.second_last = features.last;
        features.last = WordFeatures {
            form: hash(Some(&word.form.to_lowercase())),
            language: hash(word.lang.as_deref()),
            tag: hash(word.pos.as_deref()),
        };
    }

    pub(super) fn features(&self) -> Features {
        self.features
    }
}

fn hash(text: Option<&str>) -> Value {
    xxh3_64(text.unwrap_or_default().as_bytes())
}

/// One value for several, distinct for each `template`.
pub(super) fn combine(template: usize, values: &[Value]) -> Value {
    values.iter().fold(template as u64, |seed, value| xxh3_64_with_seed(&value.to_le_bytes(), seed))
}
