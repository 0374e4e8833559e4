//! Switch rates by phrase and by pair of tags, against chance.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use compact_str::format_compact;
use indexmap::IndexMap;
use serde::Serialize;

use super::gaps::{Edge, gaps};
use super::stretches::{Shape, embedded_stretches};
use crate::sentence::switch::Selection;
use crate::sentence::tags::NO_LABEL;
use crate::study::switching::formulas::ratio;
use crate::{Name, Sentence};

/// Takes sentences with trees and gives their [`SyntaxMeasures`].
#[derive(Debug, Clone, Default)]
pub(crate) struct SyntaxTally {
    selection: Selection,
    sentences: u64,
    all: Counts,
    by_edge: BTreeMap<Edge, Counts>,
    by_phrase: BTreeMap<Name, Counts>,
    by_tags: BTreeMap<Name, Counts>,
    stretches: StretchCounts,
}

#[derive(Debug, Clone, Copy, Default)]
struct Counts {
    gaps: u64,
    switches: u64,
}

/// Where the switches inside sentences fall.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct SyntaxMeasures {
    /// The sentences that had a tree.
    pub sentences: u64,
    /// The gaps between neighbouring words that count.
    pub gaps: u64,
    /// The gaps at which the language changes.
    pub switches: u64,
    /// The switches at which a phrase starts or ends.
    pub switches_at_edges: u64,
    pub by_edge: Vec<Rate>,
    /// The rates by the smallest phrase that holds both words, most switches first.
    pub by_phrase: Vec<Rate>,
    /// The rates by the two words' tags, most switches first.
    pub by_tags: Vec<Rate>,
    /// The stretches outside their sentences' commonest language.
    pub stretches: StretchCounts,
}

/// How often one kind of gap has a switch. Chance gives every gap the corpus's own rate.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Rate {
    /// The kind: a label, two tags, or an edge.
    pub name: Name,
    pub gaps: u64,
    /// Those with a switch.
    pub switches: u64,
    /// `switches` over `gaps`.
    pub rate: f64,
    /// The switches that chance would give.
    pub expected: f64,
    /// `switches` over `expected`.
    pub ratio: Option<f64>,
    /// The difference in standard deviations, were the corpus's switches dealt to its gaps at random.
    pub z: Option<f64>,
}

/// How many embedded stretches are whole constituents.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct StretchCounts {
    /// The stretches of one word.
    pub single_words: u64,
    /// The longer ones.
    pub multi_word: u64,
    /// The longer ones that are whole phrases.
    pub constituents: u64,
    /// How many would be, were each moved to a random place in its sentence.
    pub expected_constituents: f64,
    /// The longer ones that are a phrase less the markers that another language gives it.
    pub phrases_less_markers: u64,
    /// Those that are several whole children of one phrase.
    pub sisters: u64,
    /// Those that cut into a phrase.
    pub crossings: u64,
    /// How many would, were each moved to a random place in its sentence.
    pub expected_crossings: f64,
    /// The whole phrases by label, commonest first.
    pub constituent_labels: IndexMap<Name, u64>,
    /// The single words by the label of the phrase that each makes, else by tag, commonest first.
    pub single_word_labels: IndexMap<Name, u64>,
}

impl SyntaxTally {
    pub(crate) fn new(selection: Selection) -> Self {
        Self { selection, ..Self::default() }
    }

    /// Counts a sentence, if it has a tree.
    pub(crate) fn add(&mut self, sentence: &Sentence) {
        self.sentences += u64::from(sentence.tree.is_some() && !sentence.words.is_empty());
        for gap in gaps(sentence, &self.selection) {
            let (Some(edge), Some(phrase)) = (gap.edge, gap.phrase) else { break };
            let [before, after] = [gap.tag_before, gap.tag_after].map(|tag| tag.unwrap_or(NO_LABEL));
            let by_edge = self.by_edge.entry(edge).or_default();
            let by_phrase = self.by_phrase.entry(phrase.into()).or_default();
            let by_tags = self.by_tags.entry(format_compact!("{before} {after}")).or_default();
            for counts in [&mut self.all, by_edge, by_phrase, by_tags] {
                counts.gaps += 1;
                counts.switches += u64::from(gap.is_switch);
            }
        }
        let counts = &mut self.stretches;
        for stretch in embedded_stretches(sentence, &self.selection) {
            let (count, labels) = match stretch.kind {
                Shape::Word => (&mut counts.single_words, Some(&mut counts.single_word_labels)),
                Shape::Phrase => (&mut counts.constituents, Some(&mut counts.constituent_labels)),
                Shape::PhraseLessMarkers => (&mut counts.phrases_less_markers, None),
                Shape::Sisters => (&mut counts.sisters, None),
                Shape::Crossing => (&mut counts.crossings, None),
            };
            *count += 1;
            if let Some((labels, label)) = labels.zip(stretch.label) {
                *labels.entry(label.into()).or_default() += 1;
            }
            if stretch.kind != Shape::Word {
                counts.multi_word += 1;
                counts.expected_constituents += stretch.chance;
                counts.expected_crossings += stretch.chance_of_crossing;
            }
        }
    }

    pub(crate) fn measures(&self) -> SyntaxMeasures {
        let ranked = |kinds: &BTreeMap<Name, Counts>| {
            let mut rates: Vec<_> = kinds.iter().map(|(name, counts)| self.rate(name, *counts)).collect();
            rates.sort_by_key(|rate| Reverse(rate.switches));
            rates
        };
        let mut stretches = self.stretches.clone();
        stretches.constituent_labels.sort_by_key(|_, count| Reverse(*count));
        stretches.single_word_labels.sort_by_key(|_, count| Reverse(*count));
        SyntaxMeasures {
            sentences: self.sentences,
            gaps: self.all.gaps,
            switches: self.all.switches,
            switches_at_edges: self.all.switches - self.by_edge.get(&Edge::None).map_or(0, |counts| counts.switches),
            by_edge: self.by_edge.iter().map(|(edge, counts)| self.rate(edge.into(), *counts)).collect(),
            by_phrase: ranked(&self.by_phrase),
            by_tags: ranked(&self.by_tags),
            stretches,
        }
    }

    fn rate(&self, name: &str, Counts { gaps, switches }: Counts) -> Rate {
        let overall = self.all.switches as f64 / self.all.gaps as f64;
        let expected = gaps as f64 * overall;
        // The hypergeometric variance: these gaps are drawn from all of them without replacement.
        let undrawn = ratio((self.all.gaps - gaps) as f64, self.all.gaps - 1).unwrap_or(0.0);
        let variance = expected * (1.0 - overall) * undrawn;
        Rate {
            name: name.into(),
            gaps,
            switches,
            rate: switches as f64 / gaps as f64,
            expected,
            ratio: (expected > 0.0).then(|| switches as f64 / expected),
            z: (variance > 0.0).then(|| (switches as f64 - expected) / variance.sqrt()),
        }
    }
}
