//! Takes new evidence into an identifier whose own sources are no longer at hand.

use std::collections::BTreeMap;

use super::context::Context;
use super::cost::{self, Cost, NEVER};
use super::cost_table::CostTable;
use super::counts::Counts;
use super::dictionary::{Dictionary, key};
use super::identifier::Identifier;
use super::learn::Sources;
use crate::{Name, Result};

/// What is known of a word counts as much as its labels in this many words of text would. One label therefore settles
/// a rare word, while it takes hundreds to shift `at`.
const WORDS_BEHIND_ENTRY: f64 = 5_000.0;
/// The probability of a labelled word that was too rare to have one worth keeping.
const LEAST_LABELLED: f64 = 2e-5;
/// The weight, in words, of the old context model's every state, and of a known language beside a new list of it.
const WORDS_BEHIND_CONTEXT: f64 = 5_000.0;
const WORDS_BEHIND_LANGUAGE: f64 = 100_000.0;

impl Identifier {
    /// A copy that has also learned from `sources`, which may bring new languages.
    ///
    /// Words that `sources` lacks keep their entries, and the known languages keep their spellings.
    pub(crate) fn refined(&self, sources: &Sources) -> Result<Self> {
        if self.languages().is_empty() {
            return Self::learn(sources);
        }
        let sources = &Sources { profile: Some(&self.dictionary.profile), ..*sources };
        let languages = sources.languages_after(self.languages())?;
        let labelled = sources.labelled_counts(&languages);
        let listed = sources.listed_counts(&languages);
        let mut dictionary = self.dictionary.extended(&listed, &labelled);
        dictionary.defer_to(&labelled);

        let mut foreign = self.foreign.clone().unwrap_or_default();
        // The new words alone can't show all the scripts of an identifier that never recorded its own.
        if !foreign.scripts.is_empty() {
            [&listed, &labelled].into_iter().for_each(|counts| foreign.add_scripts(counts));
        }
        // A new language may be one of the relatives, whose dictionary would win all its sentences.
        if languages.len() > self.languages().len() {
            foreign.relatives = Dictionary::default();
        }

        let mut prior = Context::prior(languages.len());
        prior.add_model(&self.context, WORDS_BEHIND_CONTEXT);
        let mut refined = Self { dictionary, context: prior.costs(), foreign: Some(foreign) };
        refined.fit_context(&prior, sources);
        Ok(refined)
    }
}

impl Dictionary {
    /// Moves each labelled word towards its labels.
    pub(super) fn defer_to(&mut self, labelled: &Counts) {
        self.revise(labelled, |probabilities, labels| {
            let whole = probabilities.iter().copied().fold(LEAST_LABELLED, f64::max);
            let old_weight = whole * WORDS_BEHIND_ENTRY;
            let all_weight = old_weight + labels.iter().sum::<f64>();
            for (probability, count) in probabilities.iter_mut().zip(labels) {
                let kept = old_weight / all_weight;
                // Squared for a language with no label, since the context may favour it many times over.
                let kept = if *count == 0.0 { kept * kept } else { kept };
                *probability = *probability * kept + whole * count / all_weight;
            }
        });
    }

    /// A copy with a column for each new language, and with the listed words added.
    pub(super) fn extended(&self, listed: &Counts, labelled: &Counts) -> Self {
        let mut all = listed.clone();
        all.add_all(labelled, |count| count);
        let (languages, old_mixed): (&[Name], usize) = (all.languages, self.mixed());
        let new_columns = old_mixed..languages.len();
        let size = |column| {
            all.total(column) + if new_columns.contains(&column) { all.unseen(column) } else { WORDS_BEHIND_LANGUAGE }
        };
        let sizes: Vec<f64> = (0..all.columns()).map(size).collect();

        let new_novelty = new_columns.clone().map(|column| cost::of(all.unseen(column) / sizes[column]));
        let new_spellings = new_columns.clone().map(|column| all.spelling(column, |_| true));
        let rows = self.known.rows().map(|(key, row)| (key, before_last(row, new_columns.clone().map(|_| NEVER))));
        let mut extended = Self::new(
            languages.to_vec(),
            CostTable::new(all.columns(), rows),
            before_last(&self.novelty, new_novelty),
            before_last(&self.spellings, new_spellings),
        )
        .with_profile(&self.profile);
        extended.revise(&all, |probabilities, counts| {
            for ((probability, count), size) in probabilities.iter_mut().zip(counts).zip(&sizes) {
                *probability = probability.max(count / size);
            }
        });
        extended
    }

    /// Lets `change` alter the probabilities of each word in `counts`, given its counts.
    fn revise(&mut self, counts: &Counts, change: impl Fn(&mut [f64], &[f64])) {
        let mut costs = vec![0; counts.columns()];
        let mut revised: BTreeMap<u32, Vec<u8>> = BTreeMap::new();
        for (word, counts) in &counts.rows {
            self.look_up(word, &mut costs);
            let probability = |cost: &Cost| cost::probability(u8::try_from(*cost).unwrap_or(NEVER));
            let mut probabilities: Vec<f64> = costs.iter().map(probability).collect();
            change(&mut probabilities, counts);
            revised.insert(key(word), probabilities.into_iter().map(cost::of).collect());
        }
        self.known = self.known.with_rows(revised.into_iter().collect());
    }
}

/// A row with new columns put in before the last, which is `mixed`.
fn before_last<T: Clone>(row: &[T], new: impl Iterator<Item = T>) -> Vec<T> {
    let mut row = row.to_vec();
    let last = row.pop();
    row.extend(new.chain(last));
    row
}
