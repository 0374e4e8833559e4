//! The runs of words outside a sentence's commonest language, and how each lies to the phrases.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::sentence::spaced;
use crate::sentence::switch::{Counted, Selection};
use crate::sentence::tags::{NO_LABEL, category};
use crate::study::switching::runs::{Run, word_counts};
use crate::{Sentence, Tree};

/// Determiners and plural words, linkers and particles, and case markers, in UPOS and in the Penn Treebank's set.
const MARKER_TAGS: [&str; 9] = ["DET", "PART", "ADP", "DT", "PDT", "RP", "POS", "IN", "PRP$"];
/// How many arcs may lie between a word and the head of the possessor that it is part of.
const POSSESSOR_DEPTH: usize = 4;

/// How a stretch lies to the phrases. Only a crossing tells against the claim that speakers switch whole constituents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shape {
    Word,
    /// All the counted words of a phrase.
    Phrase,
    /// All but the markers that another language gives the phrase.
    PhraseLessMarkers,
    /// Several whole children of one phrase.
    Sisters,
    /// It takes in a part of some phrase, and words outside that phrase.
    Crossing,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Stretch<'s> {
    #[serde(skip)]
    pub words: Range<usize>,
    /// The position of its first word in the sentence, counted from 1.
    pub word: usize,
    pub text: String,
    pub language: &'s str,
    /// How many of its words count.
    pub length: u64,
    /// Whether it is a word or a phrase, with or without its markers.
    pub is_constituent: bool,
    /// The label of that phrase or of the sisters' parent, else the tag of a single word.
    pub label: Option<&'s str>,
    /// The share of the sentence's stretches of this length that are whole phrases.
    pub chance: f64,
    pub kind: Shape,
    /// The share of them that cross a phrase.
    pub chance_of_crossing: f64,
}

/// The embedded stretches of a sentence. Of languages with equally many words, the first is the sentence's own.
pub(crate) fn embedded_stretches<'s>(sentence: &'s Sentence, selection: &Selection) -> Vec<Stretch<'s>> {
    let runs = selection.runs(&sentence.words);
    let (Some(tree), [_, _, ..]) = (&sentence.tree, runs.as_slice()) else { return Vec::new() };
    let own = word_counts(&runs).into_iter().min_by_key(|&(_, words)| Reverse(words)).map(|(language, _)| language);
    let (mut phrases, mut end) = (Phrases::new(sentence, tree, selection), 0);
    let stretches = runs.iter().filter_map(|run| {
        let start = end;
        end += run.length as usize;
        (Some(run.language) != own).then(|| phrases.stretch(run, start..end))
    });
    stretches.collect()
}

/// A tree as it lies over the counted words, so that punctuation at an edge makes no difference.
/// Every range here is one of counted words.
struct Phrases<'s> {
    sentence: &'s Sentence,
    counted: Vec<Counted<'s>>,
    /// Each phrase's range and label, parents first.
    all: Vec<(Range<usize>, &'s str)>,
    /// The label of the largest phrase with each range.
    labels: FxHashMap<Range<usize>, &'s str>,
    /// For each gap, the index of the smallest phrase over it. Of two nested phrases, the larger has the lower index.
    over_gap: Vec<usize>,
    /// By length, the shares of all stretches that are whole phrases and that cross one.
    chances: FxHashMap<usize, [f64; 2]>,
}

impl<'s> Phrases<'s> {
    fn new(sentence: &'s Sentence, tree: &'s Tree, selection: &Selection) -> Self {
        let counted: Vec<_> = selection.counted(&sentence.words).collect();
        let before = |word: u32| counted.partition_point(|counted| counted.index < word as usize);
        let all: Vec<_> = (tree.phrases().iter())
            .map(|phrase| (before(phrase.start)..before(phrase.end), phrase.label.as_deref().unwrap_or(NO_LABEL)))
            .collect();
        let over_gap = tree.junctions(counted.iter().map(|word| word.index)).map(|junction| junction.over).collect();
        let labels = all.iter().rev().cloned().collect();
        Self { sentence, counted, all, labels, over_gap, chances: FxHashMap::default() }
    }

    fn stretch(&mut self, run: &Run<'s>, range: Range<usize>) -> Stretch<'s> {
        let words = &self.sentence.words[run.words.clone()];
        let inner_gaps = self.over_gap.get(range.start..range.end - 1).unwrap_or_default();
        let (kind, label) = match (inner_gaps.iter().min(), self.labels.get(&range).copied()) {
            (None, label) => (Shape::Word, label.or(words[0].pos.as_deref()).or(Some(NO_LABEL))),
            (_, Some(label)) => (Shape::Phrase, Some(label)),
            (Some(&parent), _) if self.lacks_only_markers(run, &range, parent) => {
                (Shape::PhraseLessMarkers, Some(self.all[parent].1))
            }
            (Some(&parent), _) if self.crosses(&range, parent) => (Shape::Crossing, None),
            (Some(&parent), _) => (Shape::Sisters, Some(self.all[parent].1)),
        };
        let [chance, chance_of_crossing] = if kind == Shape::Word { [1.0, 0.0] } else { self.chances(range.len()) };
        Stretch {
            words: run.words.clone(),
            word: run.words.start + 1,
            text: spaced(words),
            language: run.language,
            length: run.length,
            is_constituent: !matches!(kind, Shape::Sisters | Shape::Crossing),
            label,
            chance,
            kind,
            chance_of_crossing,
        }
    }

    /// Whether either end of a range lies inside a child of `parent`, the smallest phrase that holds it.
    fn crosses(&self, range: &Range<usize>, parent: usize) -> bool {
        let ends = [range.start.checked_sub(1), Some(range.end - 1)];
        ends.into_iter().flatten().filter_map(|gap| self.over_gap.get(gap)).any(|&over| over > parent)
    }

    /// Looks outward from the stretch, and so stops at the next one, which keeps the time linear.
    fn lacks_only_markers(&self, run: &Run, range: &Range<usize>, parent: usize) -> bool {
        let (whole, label) = &self.all[parent];
        // In a noun phrase a pronoun is the possessor, and in a clause it is an argument.
        let is_nominal = matches!(category(label), "NP" | "DP" | "NML");
        let mut rest = self.counted[whole.start..range.start].iter().rev().chain(&self.counted[range.end..whole.end]);
        rest.all(|word| {
            let tag = self.sentence.words[word.index].pos.as_deref().unwrap_or_default();
            let is_marker = MARKER_TAGS.contains(&tag) || (is_nominal && matches!(tag, "PRON" | "PRP"));
            word.language != run.language && (is_marker || self.is_in_possessor(word.index, &run.words))
        })
    }

    fn is_in_possessor(&self, word: usize, possessed: &Range<usize>) -> bool {
        let Some(dependencies) = &self.sentence.dependencies else { return false };
        let upward =
            std::iter::successors(dependencies.arcs.get(word), |arc| dependencies.arcs.get(arc.head? as usize));
        let mut possessors = upward.take(POSSESSOR_DEPTH).filter(|arc| arc.relation.ends_with("poss"));
        possessors.any(|arc| arc.head.is_some_and(|head| possessed.contains(&(head as usize))))
    }

    fn chances(&mut self, length: usize) -> [f64; 2] {
        if let Some(&known) = self.chances.get(&length) {
            return known;
        }
        let mut found = [0.0; 2];
        // A sliding minimum: those of the window's gaps that have no larger phrase over a later one.
        let mut window: VecDeque<usize> = VecDeque::new();
        for (gap, &over) in self.over_gap.iter().enumerate() {
            while window.pop_back_if(|earlier| self.over_gap[*earlier] >= over).is_some() {}
            window.push_back(gap);
            let Some(start) = (gap + 2).checked_sub(length) else { continue };
            window.pop_front_if(|first| *first < start);
            let range = start..start + length;
            found[0] += f64::from(self.labels.contains_key(&range));
            found[1] += f64::from(self.crosses(&range, self.over_gap[window[0]]));
        }
        *self.chances.entry(length).or_insert(found.map(|count| count / (self.counted.len() - length + 1) as f64))
    }
}
