//! Rules chosen and ranked for reading.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::uses::{self, Rule};
use super::{Rules, pcfg};
use crate::formats::escape::{harmless, pretty_json};
use crate::formats::sheet::{Cell, Sheet};
use crate::formats::write::ResultFormat;
use crate::parsing::table::list_some;
use crate::sentence::spaced;
use crate::sentence::switch;
use crate::study::table_views::graph::{self, Edge};
use crate::{Error, Grammar, Name, Result, Sentence};

/// What to tell a reader of rules, who may take them for the parser.
const CAVEAT: &str = "These rules are counts over the training trees. A neural span scorer does the parsing.";

/// Which rules to list. The default is all of them.
#[derive(Debug, Clone, Default)]
pub struct RuleFilter {
    /// Only the rules for these labels, in any letter case.
    pub labels: Vec<Name>,
    /// Only the rules in which a switch was seen, ranked by how often it was.
    pub switches_only: bool,
    /// Whether names and mixed words make a switch.
    pub switch: switch::Selection,
    /// Only the rules that were used at least this often.
    pub min_count: u64,
    /// Only this many, from the top.
    pub top: Option<usize>,
}

/// What is known about one rule.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Entry {
    /// How many phrases it built.
    pub count: u64,
    /// Their share of all the phrases with its label.
    pub probability: f64,
    /// In how many of them the language changes between two children.
    pub switches: u64,
    /// Phrases that [`Listing::find_examples`] found.
    pub examples: Vec<String>,
}

/// Rules, the commonest first.
#[derive(Debug, Clone)]
pub struct Listing<'r> {
    rules: &'r Rules,
    entries: IndexMap<&'r Rule, Entry>,
    switches_only: bool,
    switch: switch::Selection,
    /// How many rules matched, before the cut to the top ones.
    matches: usize,
}

impl Rules {
    /// Chooses and ranks rules. Fails on a label that no phrase has.
    pub fn list(&self, filter: &RuleFilter) -> Result<Listing<'_>> {
        let is_known = |wanted: &Name| self.phrases.keys().any(|label| label.eq_ignore_ascii_case(wanted));
        if let Some(label) = filter.labels.iter().find(|label| !is_known(label)) {
            let labels = list_some(&self.phrases.keys().map(Name::as_str).collect::<Vec<_>>());
            return Err(Error::unsuitable(format!("the grammar has no label `{label}`; it has {labels}")));
        }
        let is_wanted = |label: &str| {
            filter.labels.is_empty() || filter.labels.iter().any(|wanted| wanted.eq_ignore_ascii_case(label))
        };
        let switch = filter.switch.clone();
        let switches = |count: &super::Count| count.switches.under(switch.names, switch.mixed);
        let mut chosen: Vec<_> = (self.counts.iter())
            .filter(|(rule, count)| is_wanted(&rule.label) && count.uses >= filter.min_count.max(1))
            .filter(|(_, count)| !filter.switches_only || switches(count) > 0)
            .collect();
        chosen.sort_by_key(|&(rule, count)| {
            (Reverse(if filter.switches_only { switches(count) } else { count.uses }), rule)
        });

        let matches = chosen.len();
        let entries = chosen.into_iter().take(filter.top.unwrap_or(matches)).map(|(rule, count)| {
            let phrases = self.phrases.get(&rule.label).map_or(count.uses, |&phrases| phrases.max(count.uses));
            let probability = count.uses as f64 / phrases as f64;
            (rule, Entry { count: count.uses, probability, switches: switches(count), examples: Vec::new() })
        });
        let entries = entries.collect();
        Ok(Listing { rules: self, entries, switch, switches_only: filter.switches_only, matches })
    }
}

impl Listing<'_> {
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Rule, &Entry)> {
        self.entries.iter().map(|(&rule, entry)| (rule, entry))
    }

    /// Takes examples from a sentence's tree, up to `most` different ones for each rule.
    ///
    /// In a listing of rules with a switch, only phrases with one are taken.
    pub fn find_examples(&mut self, sentence: &Sentence, most: usize) {
        let Some(tree) = &sentence.tree else { return };
        let has_switch = uses::switching_phrases(sentence, &self.switch);
        uses::for_each(sentence, |phrase, rule| {
            if let Some(entry) = self.entries.get_mut(&rule)
                && entry.examples.len() < most
                && (has_switch[phrase] || !self.switches_only)
            {
                let words = sentence.words.get(tree.phrases()[phrase].words()).unwrap_or_default();
                let example = spaced(words);
                if !entry.examples.contains(&example) {
                    entry.examples.push(example);
                }
            }
        });
    }

    /// The rules as DOT or a PCFG; or as JSON or for people, with the sources and licence of their `grammar`.
    pub fn written(&self, format: ResultFormat, grammar: &Grammar) -> Result<String> {
        let card = grammar.card();
        Ok(match format {
            ResultFormat::Json => pretty_json(&json!({ "card": card, "note": CAVEAT, "rules": self.to_json() })),
            ResultFormat::Dot => self.to_dot(),
            ResultFormat::Pcfg => pcfg::write(self.rules, self.entries().map(|(rule, entry)| (rule, entry.count)))?,
            _ => format!("{}\n{CAVEAT}\n\n{card}", self.to_text()).chars().map(harmless).collect(),
        })
    }

    /// Aligned columns, with each rule's examples under it.
    fn to_text(&self) -> String {
        let mut sheet = Sheet::new(&["count", "probability", "switches", "rule"]);
        for (rule, entry) in self.entries() {
            let probability = Cell::Number(entry.probability, 3);
            sheet.push([entry.count.into(), probability, entry.switches.into(), Cell::text(rule)]);
            for example in &entry.examples {
                sheet.push([Cell::Empty, Cell::Empty, Cell::Empty, Cell::text(format_args!("  “{example}”"))]);
            }
        }
        format!("{}{} of {} rules\n", sheet.to_text(), self.entries.len(), self.matches)
    }

    /// An array with an object for each rule.
    fn to_json(&self) -> Value {
        let object = |(rule, entry): (&Rule, &Entry)| {
            json!({
                "rule": rule.to_string(),
                "label": rule.label,
                "children": rule.children.iter().map(ToString::to_string).collect::<Vec<_>>(),
                "count": entry.count,
                "probability": entry.probability,
                "switches": entry.switches,
                "examples": entry.examples,
            })
        };
        self.entries().map(object).collect()
    }

    /// A Graphviz graph with an arrow from each label to each of its children, and how often the listed rules put it there.
    fn to_dot(&self) -> String {
        let mut counts: BTreeMap<_, f64> = BTreeMap::new();
        for (rule, entry) in self.entries() {
            for child in &rule.children {
                *counts.entry((&rule.label, child)).or_default() += entry.count as f64;
            }
        }
        graph::to_dot(counts.into_iter().map(|((label, child), count)| Edge {
            from: graph::Node { name: label.to_string(), lang: None },
            to: graph::Node { name: child.to_string(), lang: child.lang() },
            label: count.to_string(),
            weight: count,
            is_dashed: false,
        }))
    }
}
