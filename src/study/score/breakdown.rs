//! Scores for parts of the test set, to show where a parser fails.

use std::cmp::Reverse;

use indexmap::IndexMap;
use strum::VariantArray;

use super::comparison::Comparison;
use super::measure::Measure;
use super::span::Outcome;
use super::{Totals, annotation};
use crate::study::search::Switches;
use crate::{Name, Sentence};

/// The name of each band of lengths, and its longest sentence.
const LENGTHS: [(&str, u64); 5] = [("1-10", 10), ("11-20", 20), ("21-30", 30), ("31-40", 40), ("41+", u64::MAX)];
const MIXING: [&str; 2] = ["monolingual", "mixed"];
const SWITCH: [&str; 2] = ["no switch", "holds a switch"];

/// A way to divide the test set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray, strum::EnumMessage)]
#[strum(serialize_all = "lowercase")]
pub enum Breakdown {
    /// Phrases by their label.
    Label,
    /// Sentences by gold's number of words, punctuation aside.
    Length,
    /// Sentences in one language, against those in more.
    Mixing,
    /// Brackets that hold a switch, against those that don't.
    Switch,
    /// Words by their language.
    Language,
}

/// The counts of each named part of the test set. Only those that its breakdown shows are filled in.
pub(super) type Parts = IndexMap<Name, Totals>;

impl Breakdown {
    /// The title of the groups' names, and the figures that it gives for each.
    pub(super) fn columns(self) -> (&'static str, &'static [Measure]) {
        match self {
            Self::Label => ("Label", Measure::OF_LABEL),
            Self::Length => ("Words", Measure::BRIEF),
            Self::Mixing => ("Languages", Measure::BRIEF),
            Self::Switch => ("Brackets", Measure::OF_SPANS),
            Self::Language => ("Language", Measure::OF_LANGUAGE),
        }
    }

    /// Whether gold's words must have languages.
    pub(super) fn needs_languages(self) -> bool {
        matches!(self, Self::Mixing | Self::Switch)
    }
}

/// The running totals of one breakdown's groups.
#[derive(Clone)]
pub(super) struct Groups {
    breakdown: Breakdown,
    totals: Parts,
}

impl Groups {
    /// One for each breakdown that is `asked` for, in a fixed order.
    pub(super) fn each_of(asked: &[Breakdown]) -> Vec<Self> {
        Breakdown::VARIANTS.iter().copied().filter(|breakdown| asked.contains(breakdown)).map(Self::new).collect()
    }

    fn new(breakdown: Breakdown) -> Self {
        let names: &[&str] = match breakdown {
            Breakdown::Label | Breakdown::Language => &[],
            Breakdown::Length => &LENGTHS.map(|(name, _)| name),
            Breakdown::Mixing => &MIXING,
            Breakdown::Switch => &SWITCH,
        };
        let totals = names.iter().map(|&name| (name.into(), Totals::default())).collect();
        Self { breakdown, totals }
    }

    pub(super) fn add(
        &mut self,
        sentences: [&Sentence; 2],
        comparison: &Comparison,
        counts: &Totals,
        switches: &Switches,
    ) {
        match self.breakdown {
            Breakdown::Label => self.add_phrases(comparison),
            Breakdown::Length => self.totals[LENGTHS.partition_point(|&(_, most)| most < counts.words.gold)] += counts,
            Breakdown::Mixing => self.totals[usize::from(switches.within(0..sentences[0].words.len()))] += counts,
            Breakdown::Language => {
                for [gold, test] in annotation::languages(sentences, &comparison.found_words) {
                    self.totals.entry(gold.into()).or_default().languages.count_one(true, gold == test);
                    self.totals.entry(test.into()).or_default().languages.count_one(false, gold != test);
                }
            }
            Breakdown::Switch => {
                for outcome in comparison.brackets() {
                    let holds_switch = switches.within(comparison.gold.words_under(*outcome.item()));
                    self.totals[usize::from(holds_switch)].brackets.count(&outcome);
                }
            }
        }
    }

    fn add_phrases(&mut self, comparison: &Comparison) {
        for outcome in comparison.phrases() {
            let phrase = outcome.item();
            let totals = self.totals.entry(phrase.label.clone()).or_default();
            totals.labelled.count(&outcome);
            if !matches!(outcome, Outcome::Spurious(_)) && comparison.gold.has_bracket(phrase.span) {
                totals.brackets.gold += 1;
                totals.brackets.found += u64::from(comparison.same_letters && comparison.test.has_bracket(phrase.span));
            }
        }
    }

    pub(super) fn finish(mut self) -> (Breakdown, Parts) {
        if matches!(self.breakdown, Breakdown::Label | Breakdown::Language) {
            let count = |totals: &Totals| totals.labelled.gold + totals.languages.gold;
            self.totals.sort_by_cached_key(|name, totals| (Reverse(count(totals)), name.clone()));
        }
        (self.breakdown, self.totals)
    }
}
