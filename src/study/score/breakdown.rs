//! Scores for parts of the test set, to show where a parser fails.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::comparison::Comparison;
use super::span::Outcome;
use super::{Measure, Totals};
use crate::study::search::Switches;
use crate::{Name, Sentence};

/// The name of each band of lengths, and its longest sentence.
const LENGTHS: [(&str, u64); 5] = [("1-10", 10), ("11-20", 20), ("21-30", 30), ("31-40", 40), ("41+", u64::MAX)];
const MIXING: [&str; 2] = ["monolingual", "mixed"];
const SWITCH: [&str; 2] = ["no switch", "holds a switch"];

/// A way to divide the test set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Breakdown {
    /// Phrases by their label.
    Label,
    /// Sentences by gold's number of words, punctuation aside.
    Length,
    /// Sentences in one language, against those in more.
    Mixing,
    /// Brackets that hold a switch, against those that don't.
    Switch,
}

/// One part of the test set.
#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    /// A label, a band of lengths, or the like.
    pub name: Name,
    /// Its counts. Only those that its breakdown's [`measures`](Breakdown::measures) use are filled in.
    pub totals: Totals,
}

impl Breakdown {
    /// Every breakdown.
    pub const ALL: [Self; 4] = [Self::Label, Self::Length, Self::Mixing, Self::Switch];

    /// Its name in reports and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Label => "label",
            Self::Length => "length",
            Self::Mixing => "mixing",
            Self::Switch => "switch",
        }
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Label => "Label",
            Self::Length => "Words",
            Self::Mixing => "Languages",
            Self::Switch => "Brackets",
        }
    }

    /// The figures that it gives for each group.
    pub fn measures(self) -> &'static [Measure] {
        match self {
            Self::Label => Measure::OF_LABEL,
            Self::Length | Self::Mixing => Measure::BRIEF,
            Self::Switch => Measure::OF_SPANS,
        }
    }

    /// Whether gold's words must have languages.
    pub fn needs_languages(self) -> bool {
        matches!(self, Self::Mixing | Self::Switch)
    }
}

/// The running totals of one breakdown's groups.
#[derive(Debug)]
pub(super) struct Groups {
    breakdown: Breakdown,
    totals: IndexMap<Name, Totals>,
    switches: Switches,
}

impl Groups {
    pub fn new(breakdown: Breakdown) -> Self {
        let names: &[&str] = match breakdown {
            Breakdown::Label => &[],
            Breakdown::Length => &LENGTHS.map(|(name, _)| name),
            Breakdown::Mixing => &MIXING,
            Breakdown::Switch => &SWITCH,
        };
        let totals = names.iter().map(|&name| (name.into(), Totals::default())).collect();
        Self { breakdown, totals, switches: Switches::default() }
    }

    pub fn add(&mut self, gold: &Sentence, comparison: &Comparison, counts: &Totals) {
        if self.breakdown.needs_languages() {
            self.switches.set(&gold.words);
        }
        match self.breakdown {
            Breakdown::Label => self.add_phrases(comparison),
            Breakdown::Length => self.totals[LENGTHS.partition_point(|&(_, most)| most < counts.words.gold)] += counts,
            Breakdown::Mixing => self.totals[usize::from(self.switches.within(0..gold.words.len()))] += counts,
            Breakdown::Switch => {
                for outcome in comparison.brackets() {
                    let holds_switch = self.switches.within(comparison.gold.words_under(*outcome.item()));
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

    pub fn finish(self) -> (Breakdown, Vec<Group>) {
        let mut groups: Vec<Group> = self.totals.into_iter().map(|(name, totals)| Group { name, totals }).collect();
        if self.breakdown == Breakdown::Label {
            groups.sort_by_key(|group| (Reverse(group.totals.labelled.gold), group.name.clone()));
        }
        (self.breakdown, groups)
    }
}
