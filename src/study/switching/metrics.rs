//! The measures of words and phrases together, and the listings behind them.

use serde::Serialize;
use serde_json::Value;

use super::analysis::{Analysis, Results};
use super::groups::Grouping;
use super::measures::{Measures, Resampler, Tally};
use super::syntax::{SyntaxMeasures, SyntaxTally, embedded_stretches, gaps};
use crate::formats::write::ResultFormat;
use crate::sentence::switch::Selection;
use crate::study::bootstrap::Bootstrap;
use crate::{Error, Hit, Result, Sentence};

/// How much a text switches, and if asked, where in its trees.
#[derive(Debug, Clone)]
pub struct Metrics {
    words: Tally,
    phrases: Option<SyntaxTally>,
    resampler: Option<Resampler>,
}

#[derive(Serialize)]
struct Row<'m> {
    #[serde(flatten)]
    words: &'m Measures,
    #[serde(skip_serializing_if = "Option::is_none")]
    phrases: &'m Option<SyntaxMeasures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    intervals: Option<Value>,
}

impl Metrics {
    /// Measures the words that `selection` counts.
    pub fn new(selection: Selection, with_phrases: bool) -> Self {
        Self {
            phrases: with_phrases.then(|| SyntaxTally::new(selection.clone())),
            words: Tally::new(selection),
            resampler: None,
        }
    }

    /// Adds 95% intervals, from corpora that are drawn a whole text, speaker or other part at a time.
    pub fn with_intervals(self, bootstrap: Bootstrap, parts: Grouping) -> Self {
        Self { resampler: Some(Resampler::new(bootstrap, parts)), ..self }
    }
}

impl Analysis for Metrics {
    fn add(&mut self, sentence: &Sentence) -> Result<()> {
        match &mut self.resampler {
            Some(resampler) => resampler.add(&mut self.words, sentence),
            None => self.words.add(sentence),
        }
        self.phrases.iter_mut().for_each(|phrases| phrases.add(sentence));
        Ok(())
    }

    fn results(self, format: ResultFormat, is_group: bool) -> Result<Results> {
        let (words, phrases) = (&self.words.measures(), &self.phrases.map(|phrases| phrases.measures()));
        let intervals = self.resampler.map(|resampler| resampler.intervals(self.words.clone())).transpose()?;
        let caution = intervals.as_ref().and_then(|intervals| intervals.caution());
        let is_fatal = !is_group && intervals.as_ref().is_some_and(|intervals| intervals.is_empty());
        let caution = match caution {
            Some(error) if is_fatal => return Err(error),
            caution => caution,
        };
        let row = Row { words, phrases, intervals: intervals.as_ref().map(|intervals| intervals.to_json()) };
        let mut results = Results::new(format != ResultFormat::Text, row, || {
            let intervals = intervals.iter().map(|intervals| intervals.sheet(words));
            let of_words = if is_group { Vec::new() } else { words.sheets() };
            of_words.into_iter().chain(intervals).chain(phrases.iter().flat_map(SyntaxMeasures::sheets)).collect()
        });
        results.summary = (format == ResultFormat::Text).then(|| words.summary());
        if !is_group {
            let occurs = |code: &str| words.languages.iter().any(|counts| counts.language.eq_ignore_ascii_case(code));
            let absent = self.words.selection.languages.iter().filter(|code| !occurs(code));
            let absent = absent.map(|code| Error::unsuitable(format!("no word that counts has the language `{code}`")));
            results.notes = absent.chain(words.caution()).collect();
        }
        results.notes.extend(caution);
        Ok(results)
    }
}

/// What can be listed, each with its place in the tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "lowercase")]
pub enum Listing {
    /// The switches inside sentences, each with the phrase that it falls in.
    Switches,
    /// The runs of words outside their sentence's commonest language.
    Stretches,
    /// Every gap between two words of a sentence that count, switched or not.
    Gaps,
}

impl Listing {
    /// Those of one sentence.
    pub fn hits(self, sentence: &Sentence, selection: &Selection) -> Vec<Hit> {
        if self == Self::Stretches {
            let stretches = embedded_stretches(sentence, selection);
            return stretches.iter().map(|stretch| Hit::new(stretch.words.clone(), stretch)).collect();
        }
        let gaps = gaps(sentence, selection).into_iter().filter(|gap| gap.is_switch || self == Self::Gaps);
        gaps.map(|gap| Hit::new(gap.words.clone(), gap)).collect()
    }
}
