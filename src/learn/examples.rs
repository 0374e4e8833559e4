//! Trees as the trainer wants them: numbers in place of words, tags and labels.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::network::features::{self, Case, Feature};
use crate::network::weights::Weights;
use crate::sentence::{Kind, Name, Sentence};
use crate::table::is_structural;

/// The most features that get a vector, which bounds a grammar's size.
const MOST_FEATURES: usize = 72_000;
/// A feature seen less often gets no vector. Rare words then teach the network what to do with unseen ones.
const LEAST_COUNT: u32 = 2;

/// A word of an [`Example`].
#[derive(Clone, Copy)]
pub struct Token {
    /// An index into [`Examples::spellings`].
    pub spelling: u32,
    pub kind: Kind,
    pub case: Case,
    pub tag: Option<u16>,
    pub is_punctuation: bool,
    /// The head, by its place among the words that are not punctuation. A root heads itself.
    pub head: Option<u32>,
    pub relation: Option<u16>,
}

/// A phrase, by its places among the words that are not punctuation.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub label: Option<u16>,
}

/// A sentence to learn from.
pub struct Example {
    pub tokens: Vec<Token>,
    /// In the tree's order, no two over the same words. A sentence with no tree has none, and teaches only tags.
    pub spans: Vec<Span>,
    /// Unlabelled brackets leave out one-word phrases, so they are no evidence against them.
    pub is_labelled: bool,
}

/// The training sentences, and the inventories that their numbers point into.
#[derive(Default)]
pub struct Examples {
    pub main: Vec<Example>,
    pub extra: Vec<Example>,
    pub silver: Vec<Example>,
    /// Each spelling with the number of times that it occurs.
    pub spellings: IndexMap<Name, u32, FxBuildHasher>,
    pub tags: IndexSet<Name>,
    pub labels: IndexSet<Vec<Name>>,
    pub relations: IndexSet<Name>,
}

impl Examples {
    /// No examples yet, with the numbering of a stored network.
    pub fn continuing(stored: &Weights) -> Self {
        let shape = &stored.shape;
        Self {
            tags: shape.tags.iter().cloned().collect(),
            labels: shape.labels.iter().cloned().collect(),
            ..Self::default()
        }
    }

    /// Numbers a sentence. One with nothing but punctuation has nothing to teach.
    pub fn number(&mut self, sentence: &Sentence) -> Option<Example> {
        let mut places = vec![0u32];
        for word in &sentence.words {
            places.push(places[places.len() - 1] + u32::from(is_structural(word)));
        }
        let mut chains: IndexMap<(u32, u32), Vec<Name>> = IndexMap::new();
        for phrase in sentence.tree.iter().flat_map(|tree| tree.phrases()) {
            let (start, end) = (places[phrase.start as usize], places[phrase.end as usize]);
            if start < end {
                chains.entry((start, end)).or_default().extend(phrase.label.clone());
            }
        }
        if places.last() == Some(&0) {
            return None;
        }
        let is_labelled = chains.values().any(|chain| !chain.is_empty());
        let spans = (chains.into_iter())
            .map(|((start, end), chain)| Span {
                start,
                end,
                label: (!chain.is_empty()).then(|| self.labels.insert_full(chain).0 as u16),
            })
            .collect();
        let mut tokens = Vec::with_capacity(sentence.words.len());
        for (index, word) in sentence.words.iter().enumerate().filter(|(_, word)| features::is_read(word)) {
            let arc = sentence.dependencies.as_ref().and_then(|dependencies| dependencies.arcs.get(index));
            let head = arc.map(|arc| arc.head.map_or(index, |head| head as usize));
            let entry = self.spellings.entry(features::spelling(word).into());
            let spelling = entry.index() as u32;
            *entry.or_default() += 1;
            tokens.push(Token {
                spelling,
                kind: word.kind,
                case: Case::of(word),
                tag: word.pos.clone().map(|pos| self.tags.insert_full(pos).0 as u16),
                is_punctuation: !is_structural(word),
                head: head.filter(|&head| places[head] < places[head + 1]).map(|head| places[head]),
                relation: arc.map(|arc| self.relations.insert_full(arc.relation.clone()).0 as u16),
            });
        }
        Some(Example { tokens, spans, is_labelled })
    }

    /// The features that get a vector: those `known` already, then the commonest of the rest.
    pub fn choose_features(&self, known: &[Feature]) -> IndexSet<Feature, FxBuildHasher> {
        let mut counts: IndexMap<Feature, u32, FxBuildHasher> = IndexMap::default();
        for token in self.main.iter().chain(&self.extra).chain(&self.silver).flat_map(|example| &example.tokens) {
            for case in [token.case, Case::Lower] {
                counts.insert(features::shape(token.kind, case), u32::MAX);
            }
        }
        counts.extend(self.tags.iter().map(|tag| (features::given_tag(tag), u32::MAX)));
        for (spelling, &count) in &self.spellings {
            features::pieces(spelling, |feature| {
                let total = counts.entry(feature).or_default();
                *total = total.saturating_add(count);
            });
        }
        counts.retain(|_, count| *count >= LEAST_COUNT);
        counts.sort_by_cached_key(|_, &count| Reverse(count));
        known.iter().copied().chain(counts.into_keys().take(MOST_FEATURES)).collect()
    }
}
