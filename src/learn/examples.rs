//! Trees as the trainer wants them: numbers in place of words, tags and labels.

use std::cmp::Reverse;
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::paragraphs;
use super::votes::Vote;
use crate::parsing::network::features::{self, Case, Feature};
use crate::parsing::network::weights::{Shape, Weights};
use crate::parsing::table::is_structural;
use crate::sentence::tags::{MIXED, TOP};
use crate::sentence::{Kind, Name, Sentence};

/// The most features that get a vector, which bounds a grammar's size.
const MOST_FEATURES: usize = 72_000;
/// A feature seen less often gets no vector. Rare words then teach the network what to do with unseen ones.
const LEAST_COUNT: u32 = 2;

/// With fewer labelled words in any language, the dictionary does better without the network.
const FEWEST_LABELS: usize = 1_000;

/// A word of an [`Example`].
#[derive(Clone, Copy)]
pub(super) struct Token {
    /// An index into [`Examples::spellings`].
    pub spelling: u32,
    pub kind: Kind,
    pub case: Case,
    pub is_punctuation: bool,
    /// Its place among the example's tokens.
    pub index: u32,
}

/// What an [`Analysis`] says of a token.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub tag: Option<u16>,
    pub language: Option<u16>,
    /// The head, by its place among the words that are not punctuation. Each sentence's root heads itself.
    pub head: Option<u32>,
    /// A root has none.
    pub relation: Option<u16>,
}

/// A phrase, by its places among the words that are not punctuation.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
    pub label: Option<u16>,
    pub is_sentence: bool,
}

impl Span {
    pub(super) fn places(self) -> Range<u32> {
        self.start..self.end
    }

    pub(super) fn mapped(self, to: impl Fn(u32) -> u32) -> Self {
        Self { start: to(self.start), end: to(self.end), ..self }
    }
}

/// A sentence to learn from.
#[derive(Clone)]
pub(super) struct Example {
    pub tokens: Vec<Token>,
    /// One or more. The network learns the share of them that gives each answer.
    pub analyses: Vec<Analysis>,
}

/// A [`Vote`], in numbers.
#[derive(Clone)]
pub(super) struct Analysis {
    /// One for each token.
    pub answers: Vec<Answer>,
    /// In the tree's order, no two over the same words. A sentence with no tree has none, and teaches only tags.
    pub spans: Vec<Span>,
    /// Unlabelled brackets leave out one-word phrases, so they are no evidence against them.
    pub is_labelled: bool,
}

/// The training sentences, and the inventories that their numbers point into.
#[derive(Default)]
pub(super) struct Examples {
    pub main: Vec<Example>,
    pub extra: Vec<Example>,
    pub silver: Vec<Example>,
    /// Made-up sentences, as the grammar that is being refined parsed them.
    pub rehearsed: Vec<Example>,
    /// Each spelling with the number of times that it occurs.
    pub spellings: IndexMap<Name, u32, FxBuildHasher>,
    pub tags: IndexSet<Name>,
    pub labels: IndexSet<Vec<Name>>,
    pub relations: IndexSet<Name>,
    /// As in [`Shape`].
    pub languages: Vec<Name>,
    pub finds_sentences: bool,
    /// Whether the stored network that they continue leaves no room for new relations.
    has_fixed_relations: bool,
}

impl Examples {
    /// No examples yet, with the numbering of a stored network.
    pub(super) fn continuing(stored: &Weights) -> Self {
        let shape = &stored.shape;
        Self {
            tags: shape.tags.iter().cloned().collect(),
            labels: shape.labels.iter().cloned().collect(),
            relations: shape.relations.iter().cloned().collect(),
            languages: shape.languages.clone(),
            finds_sentences: shape.finds_sentences,
            has_fixed_relations: true,
            ..Self::default()
        }
    }

    /// No examples yet, for a new network. It learns languages and sentence ends if the `main` sentences show them.
    pub(super) fn for_learning(main: &[Sentence], languages: &[Name]) -> Self {
        let words = || main.iter().flat_map(|sentence| &sentence.words);
        let is_labelled =
            |language| words().filter(|word| word.lang.as_ref() == Some(language)).count() >= FEWEST_LABELS;
        let learns_languages = !languages.is_empty() && languages.iter().all(is_labelled);
        Self {
            languages: languages.iter().cloned().chain([MIXED.into()]).filter(|_| learns_languages).collect(),
            finds_sentences: paragraphs::show_sentence_ends(main),
            ..Self::default()
        }
    }

    /// All that came from the material.
    pub(super) fn taught(&self) -> impl Iterator<Item = &Example> {
        self.main.iter().chain(&self.extra).chain(&self.silver)
    }

    /// The shape of a network for these examples.
    pub(super) fn shape(&self, depth: usize, width: usize, features: usize) -> Shape {
        let mut labels: Vec<_> = self.labels.iter().cloned().collect();
        labels.resize(labels.len().max(1), Vec::new());
        Shape {
            depth,
            width,
            features,
            calibration: 1.0,
            tags: self.tags.iter().cloned().collect(),
            labels,
            languages: self.languages.clone(),
            finds_sentences: self.finds_sentences,
            relations: self.relations.iter().cloned().collect(),
        }
    }

    /// Numbers a sentence. One with nothing but punctuation has nothing to teach.
    pub(super) fn number(&mut self, sentence: &Sentence, later_votes: Vec<Vote>) -> Option<Example> {
        let mut places = vec![0u32];
        for word in &sentence.words {
            places.push(places[places.len() - 1] + u32::from(is_structural(word)));
        }
        if places.last() == Some(&0) {
            return None;
        }
        let read: Vec<usize> = (0..sentence.words.len()).filter(|&at| features::is_read(&sentence.words[at])).collect();
        // Only the first vote adds tags and labels: another may have another tag set, or other punctuation.
        let first = Vote::of(sentence);
        self.tags.extend(read.iter().filter_map(|&at| first.tags[at].clone()));
        self.labels.extend(chains(&first, &places).into_values().filter(|chain| !chain.is_empty()));
        let votes = [first].into_iter().chain(later_votes);
        let analyses = votes.map(|vote| self.analysis(&vote, &read, &places)).collect();
        let token = |(&at, index): (&usize, u32)| {
            let word = &sentence.words[at];
            let entry = self.spellings.entry(features::spelling(word).into());
            let spelling = entry.index() as u32;
            *entry.or_default() += 1;
            Token { spelling, kind: word.kind, case: Case::of(word), is_punctuation: !is_structural(word), index }
        };
        Some(Example { tokens: read.iter().zip(0..).map(token).collect(), analyses })
    }

    /// `read` lists the words that are tokens. `places` counts, for each word, those before it that are not punctuation.
    fn analysis(&mut self, vote: &Vote, read: &[usize], places: &[u32]) -> Analysis {
        let chains = chains(vote, places);
        let is_labelled = chains.values().any(|chain| !chain.is_empty());
        let sentences = vote.tree.iter().flat_map(|tree| tree.sentences());
        let sentences: Vec<Range<u32>> =
            sentences.map(|top| places[top.start as usize]..places[top.end as usize]).collect();
        let spans = (chains.into_iter())
            .map(|((start, end), chain)| Span {
                start,
                end,
                label: self.labels.get_index_of(&chain).filter(|_| !chain.is_empty()).map(|label| label as u16),
                is_sentence: sentences.contains(&(start..end)),
            })
            .collect();
        let answer = |&at: &usize| {
            let arc = vote.dependencies.as_ref().and_then(|dependencies| dependencies.arcs.get(at));
            let place = |word: usize| (places[word] < places[word + 1]).then_some(places[word]);
            let own_sentence = sentences.get(sentences.partition_point(|sentence| sentence.end <= places[at]));
            let within_sentence =
                |head: u32| if own_sentence.is_none_or(|own| own.contains(&head)) { head } else { places[at] };
            let head = place(at)
                .and(arc)
                .and_then(|arc| place(arc.head.map_or(at, |head| head as usize)))
                .map(within_sentence);
            let relation = arc.filter(|_| head.is_some_and(|head| head != places[at])).map(|arc| &arc.relation);
            self.relations.extend(relation.filter(|_| !self.has_fixed_relations).cloned());
            let language = self.languages.iter().position(|language| vote.languages[at].as_ref() == Some(language));
            Answer {
                tag: vote.tags[at].as_ref().and_then(|tag| self.tags.get_index_of(tag)).map(|tag| tag as u16),
                language: language.map(|language| language as u16),
                head,
                relation: relation.and_then(|relation| self.relations.get_index_of(relation)).map(|index| index as u16),
            }
        };
        Analysis { answers: read.iter().map(answer).collect(), spans, is_labelled }
    }

    /// The features that get a vector: those `known` already, then the commonest of the rest.
    pub(super) fn choose_features(&self, known: &[Feature]) -> IndexSet<Feature, FxBuildHasher> {
        let mut counts: IndexMap<Feature, u32, FxBuildHasher> = IndexMap::default();
        for token in self.taught().flat_map(|example| &example.tokens) {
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

/// The labels of each span that is a phrase, parent first.
fn chains(vote: &Vote, places: &[u32]) -> IndexMap<(u32, u32), Vec<Name>> {
    let mut chains: IndexMap<(u32, u32), Vec<Name>> = IndexMap::new();
    for phrase in vote.tree.iter().flat_map(|tree| tree.phrases()) {
        let (start, end) = (places[phrase.start as usize], places[phrase.end as usize]);
        if start < end {
            chains.entry((start, end)).or_default().extend(phrase.label.clone().filter(|label| label != TOP));
        }
    }
    chains
}

#[cfg(test)]
impl Examples {
    /// The sample corpus, as main examples.
    pub(crate) fn of_sample() -> Self {
        let file = include_str!("../../corpora/taglish.conllu").as_bytes();
        let mut examples = Self::default();
        for sentence in
            crate::formats::read::Reader::new(file, "sample.conllu", &Default::default()).unwrap().sentences()
        {
            let mut sentence = sentence.unwrap();
            crate::parsing::words::Splitter::default().describe(&mut Default::default(), &mut sentence.words);
            let example = examples.number(&sentence, Vec::new());
            examples.main.extend(example);
        }
        examples
    }
}
