//! The measures of words and phrases together, and the listings behind them.

use serde::Serialize;

use super::analysis::{Analysis, Results};
use super::measures::{Measures, Tally};
use super::syntax::{SyntaxMeasures, SyntaxTally, embedded_stretches, gaps};
use crate::formats::write::ResultFormat;
use crate::sentence::switch::Selection;
use crate::{Error, Hit, Result, Sentence};

/// How much a text switches, and if asked, where in its trees.
#[derive(Debug, Clone)]
pub struct Metrics {
    words: Tally,
    phrases: Option<SyntaxTally>,
}

#[derive(Serialize)]
struct Row<'m> {
    #[serde(flatten)]
    words: &'m Measures,
    #[serde(skip_serializing_if = "Option::is_none")]
    phrases: &'m Option<SyntaxMeasures>,
}

impl Metrics {
    /// Measures the words that `selection` counts.
    pub fn new(selection: Selection, with_phrases: bool) -> Self {
        Self { phrases: with_phrases.then(|| SyntaxTally::new(selection.clone())), words: Tally::new(selection) }
    }
}

impl Analysis for Metrics {
    fn add(&mut self, sentence: &Sentence) -> Result<()> {
        self.words.add(sentence);
        self.phrases.iter_mut().for_each(|phrases| phrases.add(sentence));
        Ok(())
    }

    fn results(self, format: ResultFormat, is_group: bool) -> Result<Results> {
        let (words, phrases) = (&self.words.measures(), &self.phrases.map(|phrases| phrases.measures()));
        let mut results = Results::new(format != ResultFormat::Text, Row { words, phrases }, || {
            let of_words = if is_group { Vec::new() } else { words.sheets() };
            of_words.into_iter().chain(phrases.iter().flat_map(SyntaxMeasures::sheets)).collect()
        });
        results.summary = (format == ResultFormat::Text).then(|| words.summary());
        if !is_group {
            let occurs = |code: &str| words.languages.iter().any(|counts| counts.language.eq_ignore_ascii_case(code));
            let absent = self.words.selection.languages.iter().filter(|code| !occurs(code));
            let absent = absent.map(|code| Error::unsuitable(format!("no word that counts has the language `{code}`")));
            results.notes = absent.chain(words.caution()).collect();
        }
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
}

impl Listing {
    /// Those of one sentence.
    pub fn hits(self, sentence: &Sentence, selection: &Selection) -> Vec<Hit> {
        match self {
            Self::Switches => gaps(sentence, selection).iter().filter(|gap| gap.is_switch()).map(Hit::new).collect(),
            Self::Stretches => embedded_stretches(sentence, selection).iter().map(Hit::new).collect(),
        }
    }
}
