//! Phrase rules, such as `NP → DET:tl NOUN:en`, counted over trees.
//!
//! They describe the trees that a grammar learned from. They take no part in parsing.

mod listing;
mod pcfg;
#[cfg(test)]
mod tests;
mod uses;

use std::collections::BTreeMap;

use indexmap::IndexMap;
pub use listing::{Listing, RuleFilter};
use serde::{Deserialize, Serialize};
use uses::Rule;

use crate::sentence::switch::{self, Mixed, Names};
use crate::{Error, Grammar, Name, Result, Sentence};

/// Rules with their counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    #[serde(with = "indexmap::map::serde_seq")]
    counts: IndexMap<Rule, Count>,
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
}

fn by_choice<T>(value: impl Fn(Names, Mixed) -> T) -> [[T; 3]; 2] {
    [Names::Skip, Names::Keep].map(|names| [Mixed::Skip, Mixed::Keep, Mixed::Split].map(|mixed| value(names, mixed)))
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
            *self.phrases.entry(rule.label.clone()).or_default() += 1;
            let Count { uses, switches } = self.counts.entry(rule).or_default();
            *uses += 1;
            *switches = Switches::ByChoice(by_choice(|names, mixed| {
                switches.under(names, mixed) + u64::from(switching[names as usize][mixed as usize][phrase])
            }));
        });
        if let Some(label) = top {
            *self.tops.entry(label).or_default() += 1;
        }
    }

    /// Whether its switches can be counted only with names kept and mixed words left out, as in the first grammars.
    pub fn has_fixed_switches(&self) -> bool {
        self.counts.values().any(|count| matches!(count.switches, Switches::Fixed(_)))
    }

    /// Keeps only the `most` commonest rules.
    pub(crate) fn prune(&mut self, most: usize) {
        self.counts.sort_by(|rule, count, other, other_count| other_count.uses.cmp(&count.uses).then(rule.cmp(other)));
        self.counts.truncate(most);
    }
}
