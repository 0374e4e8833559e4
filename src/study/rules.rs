//! Phrase rules, such as `NP → DET:tl NOUN:en`, counted over trees.
//!
//! They describe the trees that a grammar learned from. They take no part in parsing.

mod listing;
mod pcfg;
#[cfg(test)]
mod tests;
mod uses;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use listing::{Listing, RuleFilter};
use serde::{Deserialize, Serialize};
use uses::Rule;

use crate::sentence::switch::{self, Mixed, Names};
use crate::{Error, Grammar, Name, Result, Sentence};

/// Rules with their counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Rules {
    counts: BTreeMap<Rule, Count>,
    /// The number of phrases with each label. Pruning leaves it alone, so that probabilities stay true.
    phrases: BTreeMap<Name, u64>,
    /// The number of trees with each label at the top.
    tops: BTreeMap<Name, u64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Count {
    uses: u64,
    switches: Switches,
}

/// The uses in which the language changes between two of the children.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Switches {
    /// For each choice of [`Names`], and then of [`Mixed`].
    ByChoice([[u64; 3]; 2]),
    /// As the first grammars stored it: with names kept and mixed words left out.
    Fixed(u64),
}

impl Default for Switches {
    fn default() -> Self {
        Self::ByChoice(Default::default())
    }
}

impl Switches {
    fn under(self, names: Names, mixed: Mixed) -> u64 {
        match self {
            Self::ByChoice(counts) => counts[names as usize][mixed as usize],
            Self::Fixed(count) => count,
        }
    }

    fn plus(self, other: Self) -> Self {
        let sum = |names, mixed| self.under(names, mixed).saturating_add(other.under(names, mixed));
        match (self, other) {
            (Self::ByChoice(_), Self::ByChoice(_)) => Self::ByChoice(by_choice(sum)),
            _ => Self::Fixed(sum(Names::Keep, Mixed::Skip)),
        }
    }
}

fn by_choice<T>(value: impl Fn(Names, Mixed) -> T) -> [[T; 3]; 2] {
    [Names::Skip, Names::Keep].map(|names| [Mixed::Skip, Mixed::Keep, Mixed::Split].map(|mixed| value(names, mixed)))
}

/// JSON has no keys but strings, so the counts are stored as a list.
#[derive(Serialize, Deserialize)]
struct Stored {
    counts: Vec<(Rule, Count)>,
    phrases: BTreeMap<Name, u64>,
    tops: BTreeMap<Name, u64>,
}

impl Grammar {
    /// The phrase rules of its training trees, with their counts.
    pub fn rules(&self) -> Result<Rules> {
        serde_json::from_slice(&self.rules).map_err(|error| Error::malformed(format!("the grammar's rules: {error}")))
    }
}

impl Rules {
    /// Counts the rules in a sentence's tree, if it has one.
    pub(crate) fn add(&mut self, sentence: &Sentence) {
        let mut top = None;
        let switching = by_choice(|names, mixed| {
            uses::switching_phrases(sentence, &switch::Selection { languages: Vec::new(), names, mixed })
        });
        uses::for_each(sentence, |phrase, rule| {
            top = Some(rule.label.clone());
            add_to(&mut self.phrases, &rule.label, 1);
            let switches = by_choice(|names, mixed| switching[names as usize][mixed as usize][phrase].into());
            self.counts.entry(rule).or_default().add(Count { uses: 1, switches: Switches::ByChoice(switches) });
        });
        if let Some(label) = top {
            add_to(&mut self.tops, &label, 1);
        }
    }

    /// Whether its switches can be counted only with names kept and mixed words left out, as in the first grammars.
    pub fn has_fixed_switches(&self) -> bool {
        self.counts.values().any(|count| matches!(count.switches, Switches::Fixed(_)))
    }

    /// Keeps only the `most` commonest rules.
    pub(crate) fn prune(&mut self, most: usize) {
        let mut counts: Vec<_> = std::mem::take(&mut self.counts).into_iter().collect();
        counts.sort_by_key(|(_, count)| Reverse(count.uses));
        self.counts = counts.into_iter().take(most).collect();
    }
}

impl Count {
    fn add(&mut self, other: Self) {
        self.uses = self.uses.saturating_add(other.uses);
        self.switches = self.switches.plus(other.switches);
    }
}

fn add_to(counts: &mut BTreeMap<Name, u64>, label: &Name, count: u64) {
    let total = counts.entry(label.clone()).or_default();
    *total = total.saturating_add(count);
}

impl From<Stored> for Rules {
    fn from(Stored { counts, phrases, tops }: Stored) -> Self {
        Self { counts: counts.into_iter().collect(), phrases, tops }
    }
}

impl From<Rules> for Stored {
    fn from(Rules { counts, phrases, tops }: Rules) -> Self {
        Self { counts: counts.into_iter().collect(), phrases, tops }
    }
}
