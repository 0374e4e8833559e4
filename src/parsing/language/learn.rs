//! Learns an identifier from labelled sentences, word counts and unlabelled text.

use std::sync::Arc;

use super::context::Context;
use super::counts::Counts;
use super::dictionary::MOST_LANGUAGES;
use super::foreign::Detector;
use super::identifier::{Identifier, Scratch, column_of};
use super::loans;
use crate::parsing::profile::Profile;
use crate::sentence::switch::is_language;
use crate::sentence::tags::{MIXED, OTHER, UNDETERMINED};
use crate::sentence::{Kind, codes};
use crate::{Error, Name, Result, Sentence};

const CONTEXT_ROUNDS: usize = 3;

/// What an [`Identifier`] learns from. Any part may be empty.
///
/// Words in sentences need `normal` and `kind`, which a [`Splitter`](crate::parsing::words::Splitter) sets.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sources<'a> {
    /// Where some of a sentence's words have languages, the rest only give context. A sentence with none is text in any
    /// mix of the languages, which teaches how often the language changes, and words that no list has.
    pub sentences: &'a [Sentence],
    /// Lists of (normal form, count), each with its language. A language may have several, and they may hold loans.
    pub word_counts: &'a [(Name, Vec<(String, u64)>)],
    /// Those of the counted words that were seen in lower case, and so are not just names.
    pub lower_case: &'a [(Name, Vec<String>)],
    /// The grammar's language profile.
    pub(crate) profile: Option<&'a Arc<Profile>>,
}

impl Identifier {
    /// Learns the languages that the word counts and the labels name. Where they name none, so does the result.
    pub(crate) fn learn(sources: &Sources) -> Result<Self> {
        let languages = sources.languages_after(&[])?;
        if languages.is_empty() {
            return Ok(Self::default());
        }
        let labelled = sources.labelled_counts(&languages);
        let mut listed = sources.listed_counts(&languages);
        let mut foreign = Detector::default();
        [&listed, &labelled].into_iter().for_each(|counts| foreign.add_scripts(counts));
        let mut identifier = Self::estimate(&listed, &labelled, sources);
        if sources.mixed_text().next().is_some() {
            // Text on one topic repeats its loans, which must not come to look native by their number alone.
            listed.add_all(&identifier.counts_by_frame(&languages, sources.mixed_text()), f64::sqrt);
            identifier = Self::estimate(&listed, &labelled, sources);
        }
        Ok(Self { foreign: Some(foreign), ..identifier })
    }

    /// Learns to tell its languages from the others that `samples` are in, however close those are.
    pub(crate) fn learn_foreign(&mut self, samples: &[Sentence]) {
        let words = samples.iter().flat_map(|sentence| &sentence.words).filter(|word| word.kind == Kind::Letters);
        self.foreign.get_or_insert_default().add_relatives(words.map(|word| word.normal.as_str()));
    }

    fn estimate(listed: &Counts, labelled: &Counts, sources: &Sources) -> Self {
        let prior = Context::prior(listed.languages.len());
        let dictionary = loans::dictionary(listed, labelled);
        let mut identifier = Self { dictionary, context: prior.costs(), foreign: None };
        identifier.dictionary.defer_to(labelled);
        identifier.fit_context(&prior, sources);
        identifier
    }

    /// Estimates the context model from `prior` and the best paths through the sentences, and again from the new paths.
    pub(super) fn fit_context(&mut self, prior: &Context<f64>, sources: &Sources) {
        let mut scratch = Scratch::default();
        for _ in 0..CONTEXT_ROUNDS {
            let mut counts = prior.clone();
            for sentence in sources.labelled().chain(sources.mixed_text()) {
                let path = self.best_path(&mut scratch, &sentence.words);
                // Sentences in one language are easy anyway, and a corpus of them would teach that nobody switches.
                if path.iter().any(|choice| choice.column != path[0].column) {
                    counts.add_path(path);
                }
            }
            self.context = counts.costs();
        }
    }

    /// Counts each word under its usual frame. The stretches in one frame are that language's text with its loans, just
    /// as a word list is.
    fn counts_by_frame<'s>(&self, languages: &'s [Name], sentences: impl Iterator<Item = &'s Sentence>) -> Counts<'s> {
        let mut counts = Counts::new(languages);
        let mut scratch = Scratch::default();
        for sentence in sentences {
            for choice in self.best_path(&mut scratch, &sentence.words) {
                counts.add(&sentence.words[choice.word].normal, choice.frame, 1.0);
            }
        }
        for row in counts.rows.values_mut() {
            let most = row.iter().copied().fold(0.0, f64::max);
            row.iter_mut().filter(|count| **count < most).for_each(|count| *count = 0.0);
        }
        counts
    }
}

impl<'a> Sources<'a> {
    pub(crate) fn labelled(&self) -> impl Iterator<Item = &'a Sentence> + use<'a> {
        self.sentences.iter().filter(|sentence| sentence.words.iter().any(|word| word.lang.is_some()))
    }

    fn mixed_text(&self) -> impl Iterator<Item = &'a Sentence> + use<'a> {
        self.sentences.iter().filter(|sentence| sentence.words.iter().all(|word| word.lang.is_none()))
    }

    /// The `known` languages, then the new ones here in alphabetical order.
    pub(super) fn languages_after(&self, known: &[Name]) -> Result<Vec<Name>> {
        for (language, counts) in self.word_counts {
            if [MIXED, OTHER, UNDETERMINED].contains(&language.as_str()) {
                return Err(Error::usage(format!("`{language}` is not a language, so it can't have a word list")));
            }
            if counts.iter().all(|(_, count)| *count == 0) {
                return Err(Error::unsuitable(format!("a word list for `{language}` has no words")));
            }
        }
        let labels = self.labels().map(|(_, language)| language).filter(|label| is_language(label));
        let named = self.word_counts.iter().map(|(language, _)| language).chain(labels);
        let mut languages = known.to_vec();
        for language in named.collect::<std::collections::BTreeSet<_>>() {
            languages.extend(codes::position(&languages, language).is_none().then(|| language.clone()));
        }
        if languages.len() > MOST_LANGUAGES {
            let (count, examples) = (languages.len(), languages[..5].join(", "));
            return Err(Error::too_large(format!(
                "the data names {count} languages ({examples}, ...), and the limit is {MOST_LANGUAGES}"
            )));
        }
        Ok(languages)
    }

    fn no_counts(&self, languages: &'a [Name]) -> Counts<'a> {
        Counts { profile: self.profile.cloned().unwrap_or_default(), ..Counts::new(languages) }
    }

    pub(super) fn labelled_counts(&self, languages: &'a [Name]) -> Counts<'a> {
        let mut counts = self.no_counts(languages);
        for (word, language) in self.labels() {
            if let Some(column) = column_of(languages, language) {
                counts.add(word, column, 1.0);
            }
        }
        counts
    }

    pub(super) fn listed_counts(&self, languages: &'a [Name]) -> Counts<'a> {
        let mut counts = self.no_counts(languages);
        for (language, list) in self.word_counts {
            let Some(column) = column_of(languages, language) else { continue };
            // Sorted, so that the order of a list, which may be a hash table's, can't change the result.
            let mut list: Vec<&(String, u64)> = list.iter().collect();
            list.sort_unstable();
            for (word, count) in list {
                counts.add(word, column, *count as f64);
            }
        }
        for (language, list) in self.lower_case {
            let Some(column) = column_of(languages, language) else { continue };
            counts.common_words.extend(list.iter().map(|word| (word.as_str(), column)));
        }
        counts
    }

    /// Each labelled word's normal form and language.
    fn labels(&self) -> impl Iterator<Item = (&'a str, &'a Name)> + use<'a> {
        let words = self.labelled().flat_map(|sentence| &sentence.words);
        let words = words.filter(|word| word.kind == Kind::Letters);
        words.filter_map(|word| Some((word.normal.as_str(), word.lang.as_ref()?)))
    }
}
