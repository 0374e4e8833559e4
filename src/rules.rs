//! Phrase rules, such as `NP → DET:tl NOUN:en`, counted over trees.
//!
//! They describe the trees that a grammar learned from. They take no part in parsing.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::sentence::Step;
use crate::table::is_structural;
use crate::{Name, Phrase, Sentence};

/// The label of a phrase, or the tag of a word, that has none.
const UNLABELLED: &str = "X";

/// Rules with their counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Rules {
    counts: BTreeMap<Rule, u64>,
    /// The number of phrases with each label. Pruning leaves it alone, so that probabilities stay true.
    phrases: BTreeMap<Name, u64>,
    /// The number of trees with each label at the top.
    tops: BTreeMap<Name, u64>,
}

/// A phrase's label and its children, without punctuation.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Rule {
    /// The phrase's label.
    pub label: Name,
    /// What it is made of, in order.
    pub children: Vec<Child>,
}

/// A part of a phrase.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Child {
    /// A phrase with this label.
    Phrase(Name),
    /// A word with this part of speech and language.
    Word(Name, Option<Name>),
}

/// JSON has no keys but strings, so the counts are stored as a list.
#[derive(Serialize, Deserialize)]
struct Stored {
    counts: Vec<(Rule, u64)>,
    phrases: BTreeMap<Name, u64>,
    tops: BTreeMap<Name, u64>,
}

impl Rules {
    /// Counts the rules in a sentence's tree, if it has one.
    pub fn add(&mut self, sentence: &Sentence) {
        let mut top = None;
        for_each_rule(sentence, |rule, _| {
            top = Some(rule.label.clone());
            add_to(&mut self.phrases, rule.label.clone(), 1);
            add_to(&mut self.counts, rule, 1);
        });
        if let Some(label) = top {
            add_to(&mut self.tops, label, 1);
        }
    }

    /// Keeps only the `most` commonest rules.
    pub fn prune(&mut self, most: usize) {
        let mut counts: Vec<_> = std::mem::take(&mut self.counts).into_iter().collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        self.counts = counts.into_iter().take(most).collect();
    }

    /// Adds the counts of other rules.
    pub fn merge(&mut self, other: &Rules) {
        other.counts.iter().for_each(|(rule, &count)| add_to(&mut self.counts, rule.clone(), count));
        other.phrases.iter().for_each(|(label, &count)| add_to(&mut self.phrases, label.clone(), count));
        other.tops.iter().for_each(|(label, &count)| add_to(&mut self.tops, label.clone(), count));
    }
}

fn add_to<K: Ord>(counts: &mut BTreeMap<K, u64>, key: K, count: u64) {
    let total = counts.entry(key).or_default();
    *total = total.saturating_add(count);
}

/// Visits the rule and the words of each phrase, children before parents.
fn for_each_rule(sentence: &Sentence, mut visit: impl FnMut(Rule, Range<usize>)) {
    let label = |phrase: &Phrase| phrase.label.clone().unwrap_or(Name::const_new(UNLABELLED));
    let mut open: Vec<Vec<Child>> = Vec::new();
    for step in sentence.tree.iter().flat_map(|tree| tree.walk()) {
        let child =
            match step {
                Step::Open(_) => {
                    open.push(Vec::new());
                    None
                }
                Step::Word(index) => sentence.words.get(index).filter(|word| is_structural(word)).map(|word| {
                    Child::Word(word.pos.clone().unwrap_or(Name::const_new(UNLABELLED)), word.lang.clone())
                }),
                Step::Close(phrase) => open.pop().filter(|children| !children.is_empty()).map(|children| {
                    visit(Rule { label: label(phrase), children }, phrase.words());
                    Child::Phrase(label(phrase))
                }),
            };
        if let Some(siblings) = open.last_mut() {
            siblings.extend(child);
        }
    }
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

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} →", self.label)?;
        self.children.iter().try_for_each(|child| write!(f, " {child}"))
    }
}

impl fmt::Display for Child {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phrase(name) | Self::Word(name, None) => f.write_str(name),
            Self::Word(tag, Some(lang)) => write!(f, "{tag}:{lang}"),
        }
    }
}
