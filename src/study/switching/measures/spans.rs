//! The lengths of a text's spans: its longest runs of one language, across sentence ends.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::LanguageCounts;
use crate::Name;
use crate::study::switching::formulas::{Correlation, Moments};

/// A language's place in [`Spans::languages`].
pub(super) type LanguageId = usize;

/// What the measures need of the spans so far. The last span stays open, for the next sentence may lengthen it.
#[derive(Debug, Clone, Default)]
pub(super) struct Spans {
    open: Option<(LanguageId, u64)>,
    last_length: Option<u64>,
    pub languages: IndexMap<Name, LanguageCounts, FxBuildHasher>,
    pub lengths: Moments,
    pub with_next: Correlation,
}

impl Spans {
    pub fn id(&mut self, language: &str) -> LanguageId {
        self.languages.get_index_of(language).unwrap_or_else(|| {
            let counts = LanguageCounts { language: language.into(), ..LanguageCounts::default() };
            self.languages.insert_full(language.into(), counts).0
        })
    }

    /// Appends words of one language. Where that is a switch, gives the language before it.
    pub fn extend(&mut self, language: LanguageId, words: u64) -> Option<LanguageId> {
        if let Some((_, length)) = self.open.as_mut().filter(|(open, _)| *open == language) {
            *length += words;
            return None;
        }
        let before = self.close();
        self.open = Some((language, words));
        before
    }

    /// Ends a text. The next span is no neighbour of the last.
    pub fn end_text(&mut self) {
        self.close();
        self.last_length = None;
    }

    /// Ends the open span, and gives its language.
    fn close(&mut self) -> Option<LanguageId> {
        let (language, length) = self.open.take()?;
        let counts = &mut self.languages[language];
        counts.words += length;
        counts.spans += 1;
        *counts.span_lengths.entry(length).or_default() += 1;
        self.lengths.add(length);
        if let Some(last) = self.last_length.replace(length) {
            self.with_next.add(last, length);
        }
        Some(language)
    }

    /// How many closed spans have each length, whatever their language.
    pub fn by_length(&self) -> BTreeMap<u64, u64> {
        let mut all = BTreeMap::new();
        for (&length, &spans) in self.languages.values().flat_map(|counts| &counts.span_lengths) {
            *all.entry(length).or_default() += spans;
        }
        all
    }
}
