//! A batch of examples, each disguised a little so that the network copes with text as people type it.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::steps::Steps;
use crate::learn::examples::{Example, Examples, Token};
use crate::parsing::network::features::{self, Case, Feature};

/// The share of sentences shown in lower case.
const LOWER_CASE: f32 = 0.2;
/// The share of those that lose their punctuation too.
const UNPUNCTUATED: f32 = 0.7;
/// The share of words shown in capitals.
const SHOUTED: f32 = 0.004;
/// The share of sentences shown with their tags, as tagged input is.
const TAGS_GIVEN: f32 = 0.08;
/// The share of those shown with nothing else.
const TAGS_ONLY: f32 = 0.2;
/// The share of words shown only by their pieces, as an unseen word is.
const FORGOTTEN: f32 = 0.25;
/// The share of those pieces that are hidden.
const PIECE_HIDDEN: f32 = 0.1;
/// The share of words that lose all their letters, as an emoji that stands in for a word does.
const BLANKED: f32 = 0.01;

/// Finds the rows of a token's feature vectors.
pub(super) struct FeatureRows {
    index: IndexSet<Feature, FxBuildHasher>,
    by_spelling: Vec<Vec<u32>>,
    by_tag: Vec<Feature>,
}

impl FeatureRows {
    pub(super) fn new(examples: &Examples, index: IndexSet<Feature, FxBuildHasher>) -> Self {
        let rows_of = |spelling: &crate::Name| {
            let mut rows = Vec::new();
            features::pieces(spelling, |feature| rows.extend(index.get_index_of(&feature).map(|row| row as u32)));
            rows
        };
        let by_spelling = examples.spellings.keys().map(rows_of).collect();
        Self { index, by_spelling, by_tag: examples.tags.iter().map(|tag| features::given_tag(tag)).collect() }
    }

    /// The rows of a token's pieces. If the whole word has one, it is first.
    pub(super) fn pieces(&self, token: &Token) -> &[u32] {
        &self.by_spelling[token.spelling as usize]
    }

    fn row(&self, feature: Feature) -> Option<u32> {
        self.index.get_index_of(&feature).map(|row| row as u32)
    }
}

/// An example as the network is to see it this time.
pub(super) struct Shown<'e> {
    example: &'e Example,
    tokens: Vec<Token>,
    /// All else that is left to chance comes from this, so it doesn't matter which thread gets the example.
    seed: u64,
}

/// Disguises a batch's examples, and shares them out in at most `count` parts of about as many words, longest first.
pub(super) fn parts<'e>(examples: &[&'e Example], count: usize, rng: &mut fastrand::Rng) -> Vec<Vec<Shown<'e>>> {
    let mut all: Vec<Shown> =
        examples.iter().map(|&example| Shown { example, tokens: disguise(example, rng), seed: rng.u64(..) }).collect();
    all.sort_by_key(|shown| Reverse(shown.tokens.len()));
    let total: usize = all.iter().map(|shown| shown.tokens.len()).sum();
    let (mut parts, mut words) = (Vec::from_iter((0..count).map(|_| Vec::new())), 0);
    for shown in all {
        let middle = words + shown.tokens.len() / 2;
        words += shown.tokens.len();
        parts[middle * count / total].push(shown);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// An example in a batch.
pub(super) struct Member<'e> {
    pub example: &'e Example,
    /// The seed of its dropout.
    pub seed: u64,
    /// For each word that is not punctuation: its row in the batch, and its position among the words shown.
    pub words: Vec<(usize, usize)>,
    /// For each token shown: its row in the batch, and its index in the example.
    pub tokens: Vec<(usize, usize)>,
}

/// One thread's part of a batch, laid out in [`Steps`].
#[derive(Default)]
pub(super) struct Batch<'e> {
    pub steps: Steps,
    pub members: Vec<Member<'e>>,
    /// (row of the batch, row of a feature vector) for every feature shown.
    pub features: Vec<(u32, u32)>,
}

impl<'e> Batch<'e> {
    pub(super) fn new(part: Vec<Shown<'e>>, rows: &FeatureRows) -> Self {
        let mut batch = Self::default();
        batch.steps.arrange(&part.iter().map(|shown| shown.tokens.len()).collect::<Vec<_>>());
        for (sentence, Shown { example, tokens, seed }) in part.into_iter().enumerate() {
            let mut rng = fastrand::Rng::with_seed(seed);
            let tags_given = rng.f32() < TAGS_GIVEN;
            let blanked = if tags_given && rng.f32() < TAGS_ONLY { 1.0 } else { BLANKED };
            let mut member = Member { example, seed: rng.u64(..), words: Vec::new(), tokens: Vec::new() };
            for (position, token) in tokens.into_iter().enumerate() {
                let row = batch.steps.row(sentence, position);
                let mut show = |feature_row: u32| batch.features.push((row as u32, feature_row));
                if rng.f32() >= blanked {
                    for (i, &feature_row) in rows.pieces(&token).iter().enumerate() {
                        if rng.f32() >= if i == 0 { FORGOTTEN } else { PIECE_HIDDEN } {
                            show(feature_row);
                        }
                    }
                }
                let tag = example.analyses[0].answers[token.index as usize].tag;
                let tag = tag.filter(|_| tags_given).map(|tag| rows.by_tag[usize::from(tag)]);
                let hints = [Some(features::shape(token.kind, token.case)), tag];
                hints.into_iter().flatten().filter_map(|feature| rows.row(feature)).for_each(show);
                member.tokens.push((row, token.index as usize));
                if !token.is_punctuation {
                    member.words.push((row, position));
                }
            }
            batch.members.push(member);
        }
        batch
    }

    /// The rows, a sentence at a time.
    pub(super) fn rows(&self) -> impl Iterator<Item = usize> {
        self.members.iter().flat_map(|member| &member.tokens).map(|&(row, _)| row)
    }
}

fn disguise(example: &Example, rng: &mut fastrand::Rng) -> Vec<Token> {
    let mut tokens = example.tokens.clone();
    if rng.f32() < LOWER_CASE {
        tokens.iter_mut().for_each(|token| token.case = Case::Lower);
        if rng.f32() < UNPUNCTUATED {
            tokens.retain(|token| !token.is_punctuation);
        }
    }
    tokens.iter_mut().filter(|_| rng.f32() < SHOUTED).for_each(|token| token.case = Case::Upper);
    tokens
}
