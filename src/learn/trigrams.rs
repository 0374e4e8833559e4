//! Makes up sentences that resemble a grammar's training data, so that refining can rehearse what it knew.
//!
//! A grammar holds no sentences. It holds how often each three classes follow one another, where a class is a
//! very common word or else a tag, and the words that each tag had more than once.

use std::collections::BTreeMap;

use compact_str::format_compact;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Error, Name, Result, Sentence, Word};

/// A word is a class by itself from this share of all words.
const COMMON: f64 = 0.002;
/// The most sentences that one call of [`TrigramModel::add`] counts, which bounds the stored size.
const MOST_SENTENCES: usize = 2_200;
const LONGEST: usize = 60;
/// The class before and after a sentence.
const EDGE: &str = "";

type Counts = BTreeMap<Name, u32>;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct TrigramModel {
    /// For each two classes, the counts of the next.
    next: BTreeMap<Name, BTreeMap<Name, Counts>>,
    /// For each tag's class, the counts of its words. Any other class is a word.
    words: BTreeMap<Name, Counts>,
}

impl TrigramModel {
    pub(super) fn from_json(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json).map_err(|error| Error::malformed(format!("the grammar's word classes: {error}")))
    }

    pub(super) fn add(&mut self, sentences: &[Sentence]) {
        let sentences = || sentences.iter().step_by(sentences.len().div_ceil(MOST_SENTENCES).max(1));
        let mut counts: FxHashMap<&str, u32> = FxHashMap::default();
        sentences().flat_map(|sentence| &sentence.words).for_each(|word| *counts.entry(&word.form).or_default() += 1);
        let common = (f64::from(counts.values().sum::<u32>()) * COMMON).max(5.0) as u32;
        let count = |counts: &mut Counts, name: Name| {
            let count = counts.entry(name).or_default();
            *count = count.saturating_add(1);
        };
        for sentence in sentences() {
            let mut classes = vec![Name::from(EDGE); 2];
            for word in &sentence.words {
                if counts[word.form.as_str()] >= common {
                    classes.push(word.form.clone());
                    continue;
                }
                let class = format_compact!(" {}", word.pos.as_deref().unwrap_or_default());
                let words = self.words.entry(class.clone()).or_default();
                if counts[word.form.as_str()] > 1 {
                    count(words, word.form.clone());
                }
                classes.push(class);
            }
            classes.push(EDGE.into());
            for [first, second, third] in classes.array_windows() {
                count(self.next.entry(first.clone()).or_default().entry(second.clone()).or_default(), third.clone());
            }
        }
    }

    /// Sentences of about `words` words in all, with no annotation.
    pub(super) fn sentences(&self, words: usize, rng: &mut fastrand::Rng) -> Vec<Sentence> {
        let (mut sentences, mut total) = (Vec::new(), 0);
        while total < words {
            let mut before = [EDGE; 2];
            let classes = std::iter::from_fn(|| {
                let class = draw(self.next.get(before[0])?.get(before[1])?, rng).filter(|&class| class != EDGE)?;
                before = [before[1], class];
                Some(self.words.get(class).map_or(Some(class), |words| draw(words, rng)))
            });
            let sentence: Vec<Word> = classes.take(LONGEST).flatten().map(Word::new).collect();
            total += sentence.len().max(1);
            sentences.push(Sentence::from_words(sentence));
        }
        sentences
    }
}

fn draw<'c>(counts: &'c Counts, rng: &mut fastrand::Rng) -> Option<&'c str> {
    let mut left = rng.u64(..counts.values().map(|&count| u64::from(count)).sum::<u64>().max(1));
    let is_drawn = |(_, count): &(&Name, &u32)| left.checked_sub((**count).into()).map(|rest| left = rest).is_none();
    counts.iter().find(is_drawn).map(|(name, _)| name.as_str())
}
