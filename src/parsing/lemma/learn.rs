//! Learns a lemmatiser from words that have lemmas.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::lemmatiser::Lemmatiser;
use super::memory::Query;
use super::ranker::{Candidates, WEIGHT_SCALE};
use crate::parsing::language::Identifier;
use crate::parsing::words::plain_spelling;
use crate::sentence::Kind;
use crate::{Name, Word};

const PASSES: usize = 4;
const LEARNING_RATE: f32 = 0.12;
/// AdaGrad's sum of squared gradients at the start. It keeps a feature's first step from being its largest by far.
const FIRST_SQUARES: f32 = 0.1;
/// The weight of finding the right stem by its own score, beside finding the right lemma.
const STEMS_ALONE: f32 = 0.5;
const WEIGHTS_PER_WORD: usize = 16;
const MOST_WEIGHTS: usize = 1 << 17;
/// The most guesses that are stored.
const MOST_REMEMBERED: usize = 10_000;

/// How often each lemma was given.
type Votes = BTreeMap<Name, u32>;

impl Lemmatiser {
    /// Learns from those of `words` that have lemmas, on top of what `known` has. They need their normal forms,
    /// languages and tags. With no lemma from either, there is no lemmatiser.
    pub(crate) fn learn<'w>(
        known: Option<&Self>,
        identifier: &Identifier,
        words: impl Iterator<Item = &'w Word>,
    ) -> Option<Self> {
        let taught: Vec<(&Word, &Name)> = words
            .filter(|word| word.kind == Kind::Letters)
            .filter_map(|word| Some((word, word.lemma.as_ref()?)))
            .collect();
        if taught.is_empty() {
            return known.cloned();
        }
        let mut lemmatiser = known.cloned().unwrap_or_default();
        lemmatiser.add_cased_tags(&taught);
        let mut votes: BTreeMap<Query, Votes> = BTreeMap::new();
        for (word, lemma) in &taught {
            *votes.entry(Query::of(word)).or_default().entry(plain_spelling(lemma)).or_default() += 1;
        }
        let mut examples: Vec<(Query, &str)> = votes.iter().map(|(query, votes)| (*query, winner([votes]))).collect();
        let pairs: BTreeSet<(&str, &str)> = examples.iter().map(|(query, lemma)| (*lemma, query.normal)).collect();
        lemmatiser.lists.edits.learn(pairs.iter().map(|(lemma, word)| (*word, *lemma)));
        lemmatiser.memory.add_families(&pairs.iter().map(|(lemma, _)| *lemma).collect::<Vec<_>>());
        lemmatiser.set_uninflected_tags(&examples);
        examples.retain(|(query, _)| !lemmatiser.lists.uninflected_tags.iter().any(|tag| tag == query.pos));
        lemmatiser.train(identifier, examples);
        lemmatiser.memorise(identifier, &votes, &fixed_capitals(&taught), known.is_some());
        Some(lemmatiser)
    }

    /// Stores its own guesses for those of `words` that recur, since a look-up is much quicker.
    pub(crate) fn remember_guesses<'w>(&mut self, identifier: &Identifier, words: impl Iterator<Item = &'w Word>) {
        let mut counts: BTreeMap<Query, u32> = BTreeMap::new();
        for word in words.filter(|word| word.kind == Kind::Letters && word.lang.is_some()) {
            *counts.entry(Query::of(word)).or_default() += 1;
        }
        let is_guessed = |query: &Query| {
            self.memory.recall(*query).is_none() && !self.lists.uninflected_tags.iter().any(|tag| tag == query.pos)
        };
        let mut recurring: Vec<_> =
            counts.into_iter().filter(|(query, count)| *count > 1 && is_guessed(query)).collect();
        recurring.sort_by_key(|&(_, count)| Reverse(count));
        let mut candidates = Candidates::default();
        let guesses: Vec<(Query, Name)> = (recurring.into_iter().take(MOST_REMEMBERED))
            .map(|(query, _)| (query, self.guess(identifier, &mut candidates, query)))
            .collect();
        let entries =
            guesses.iter().map(|(query, lemma)| (query.hashes()[2], if lemma == query.normal { "" } else { lemma }));
        self.memory.add_entries(entries);
    }

    fn add_cased_tags(&mut self, taught: &[(&Word, &Name)]) {
        let mut balance: BTreeMap<&Name, i64> = BTreeMap::new();
        for (word, lemma) in taught.iter().filter(|(word, _)| word.form.starts_with(char::is_uppercase)) {
            let Some(tag) = word.pos.as_ref().filter(|tag| !self.lists.cased_tags.contains(tag)) else { continue };
            // A tag must keep nearly all its capitals, or the first word of each sentence would keep one.
            *balance.entry(tag).or_default() += if lemma.starts_with(char::is_uppercase) { 1 } else { -4 };
        }
        self.lists.cased_tags.extend(balance.into_iter().filter(|(_, sum)| *sum > 0).map(|(tag, _)| tag.clone()));
    }

    /// Decides afresh for each tag that has enough words to tell.
    fn set_uninflected_tags(&mut self, examples: &[(Query, &str)]) {
        let mut counts: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
        for (query, lemma) in examples {
            counts.entry(query.pos).or_default()[usize::from(query.normal != *lemma)] += 1;
        }
        for (tag, [kept, changed]) in counts.into_iter().filter(|(_, [kept, changed])| kept + changed >= 100) {
            self.lists.uninflected_tags.retain(|known| known != tag);
            self.lists.uninflected_tags.extend((kept >= 9 * changed).then(|| tag.into()));
        }
    }

    /// Raises the likelihood of each distinct word's lemma, by whichever edits it is reached, with AdaGrad.
    fn train(&mut self, identifier: &Identifier, mut examples: Vec<(Query, &str)>) {
        let size = (WEIGHTS_PER_WORD * examples.len()).next_power_of_two().min(MOST_WEIGHTS).max(self.weights.len());
        // Repeating the old weights keeps each feature's weight under the longer mask.
        let old = self.weights.iter().cycle().map(|weight| f32::from(weight.cast_signed()) / WEIGHT_SCALE);
        let mut weights: Vec<f32> = old.chain(std::iter::repeat(0.0)).take(size).collect();
        // Weights that have been trained already move slowly, so that a few corrections can't undo them.
        let mut squares = vec![if self.weights.is_empty() { FIRST_SQUARES } else { 100.0 * FIRST_SQUARES }; size];
        let (mut candidates, mut rng) = (Candidates::default(), fastrand::Rng::with_seed(1));
        for _ in 0..PASSES {
            rng.shuffle(&mut examples);
            for (query, lemma) in &examples {
                let index = |feature: u32| feature as usize & (size - 1);
                candidates.fill(self.evidence(identifier), *query, Some(lemma), |feature| weights[index(feature)]);
                for_each_slope(&candidates, lemma, |feature, slope| {
                    squares[index(feature)] += slope * slope;
                    weights[index(feature)] += LEARNING_RATE * slope / squares[index(feature)].sqrt();
                });
            }
        }
        self.weights = weights.iter().map(|weight| ((weight * WEIGHT_SCALE).round() as i8).cast_unsigned()).collect();
    }

    /// Stores each word's usual lemma, and the exceptions for a language and then for a tag.
    fn memorise(
        &mut self,
        identifier: &Identifier,
        votes: &BTreeMap<Query, Votes>,
        capitals: &BTreeMap<(&str, Name), &str>,
        is_refining: bool,
    ) {
        let votes: Vec<(&Query, &Votes)> = votes.iter().collect();
        let (mut entries, mut candidates) = (Vec::new(), Candidates::default());
        for word in votes.chunk_by(|a, b| a.0.normal == b.0.normal) {
            let (first, usual) = (*word[0].0, winner(word.iter().map(|(_, votes)| *votes)));
            let mut add = |query: &Query, level: usize, lemma| {
                let lemma = capitals.get(&(query.normal, Name::new(lemma))).copied().unwrap_or(lemma);
                entries.push((query.hashes()[level], if lemma == query.normal { "" } else { lemma }));
            };
            if is_refining && word.iter().any(|(query, _)| self.memory.recall(**query).is_some()) {
                word.iter().for_each(|(query, votes)| add(query, 2, winner([*votes])));
                continue;
            }
            let is_rare = word.iter().flat_map(|(_, votes)| votes.values()).sum::<u32>() == 1;
            if is_rare && self.guess(identifier, &mut candidates, first) == usual {
                continue;
            }
            add(&first, 0, usual);
            for language in word.chunk_by(|a, b| a.0.lang == b.0.lang) {
                let in_language = winner(language.iter().map(|(_, votes)| *votes));
                if in_language != usual {
                    add(language[0].0, 1, in_language);
                }
                let tagged = language.iter().map(|(query, votes)| (query, winner([*votes])));
                tagged.filter(|(_, lemma)| *lemma != in_language).for_each(|(query, lemma)| add(query, 2, lemma));
            }
        }
        self.memory.add_entries(entries);
    }
}

/// Visits features with their slopes in the log likelihood of `lemma`, and in that of its stem by the stems' scores
/// alone, on which the beam relies. A lemma that no edit reaches teaches nothing.
fn for_each_slope(candidates: &Candidates, lemma: &str, mut visit: impl FnMut(u32, f32)) {
    /// Smaller slopes aren't worth their time.
    const LEAST_SLOPE: f32 = 0.003;
    let Candidates { stems, lemmas } = candidates;
    let right =
        softmax(lemmas.iter().map(|(_, found)| if found.text == lemma { found.score } else { f32::NEG_INFINITY }));
    if right.iter().any(|share| share.is_nan()) {
        return;
    }
    let mut visit_all = |features: &[u32], slope: f32| {
        features.iter().filter(|_| slope.abs() > LEAST_SLOPE).for_each(|feature| visit(*feature, slope));
    };
    let mut stem_slopes: Vec<f32> =
        softmax(stems.iter().map(|stem| stem.score)).iter().map(|share| -STEMS_ALONE * share).collect();
    let predicted = softmax(lemmas.iter().map(|(_, found)| found.score));
    for ((stem, found), (right, predicted)) in lemmas.iter().zip(right.into_iter().zip(predicted)) {
        visit_all(&found.features, right - predicted);
        stem_slopes[*stem] += (1.0 + STEMS_ALONE) * right - predicted;
    }
    stems.iter().zip(stem_slopes).for_each(|(stem, slope)| visit_all(&stem.features, slope));
}

fn softmax(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let highest = scores.clone().fold(f32::MIN, f32::max);
    let odds: Vec<f32> = scores.map(|score| libm::expf(score - highest)).collect();
    let all: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / all).collect()
}

/// The lemmas that have capitals however the word is typed, as `I` and `English` do, under the word and plain lemma.
fn fixed_capitals<'w>(taught: &[(&'w Word, &'w Name)]) -> BTreeMap<(&'w str, Name), &'w str> {
    let mut counts: BTreeMap<(&str, Name), BTreeMap<&str, u32>> = BTreeMap::new();
    for (word, lemma) in taught {
        // A name takes its capitals from the text, so here it only shows that the word is in use.
        let spelling = if word.is_name() { "" } else { lemma.as_str() };
        *counts.entry((&word.normal, plain_spelling(lemma))).or_default().entry(spelling).or_default() += 1;
    }
    let fixed = counts.into_iter().filter_map(|(key, mut counts)| {
        counts.remove("");
        let all: u32 = counts.values().sum();
        let (spelling, _) = counts.into_iter().find(|(_, count)| *count > 1 && 4 * count > 3 * all)?;
        spelling.contains(char::is_uppercase).then_some((key, spelling))
    });
    fixed.collect()
}

/// The lemma with the most votes, and of those the shortest.
fn winner<'v>(votes: impl IntoIterator<Item = &'v Votes>) -> &'v str {
    let mut all: BTreeMap<&str, u32> = BTreeMap::new();
    votes.into_iter().flatten().for_each(|(lemma, count)| *all.entry(lemma).or_default() += count);
    all.into_iter().min_by_key(|(lemma, count)| (Reverse(*count), lemma.len())).map_or("", |(lemma, _)| lemma)
}
