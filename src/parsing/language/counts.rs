//! Word counts by language, and the dictionary that they estimate.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::cost;
use super::cost_table::CostTable;
use super::dictionary::{Dictionary, key};
use super::spelling::Spelling;
use crate::Name;
use crate::parsing::profile::Profile;

/// The least share of a language's text that is taken to be new words. Published lists often leave out the rare ones.
const LEAST_UNSEEN: f64 = 0.02;

/// For each word, a count in each dictionary column. Counts may be fractions.
#[derive(Debug, Clone)]
pub(super) struct Counts<'s> {
    pub languages: &'s [Name],
    pub(crate) profile: Arc<Profile>,
    pub rows: IndexMap<&'s str, Vec<f64>, FxBuildHasher>,
    /// The words that are known to be more than names, each with a column in which it is.
    pub common_words: FxHashSet<(&'s str, usize)>,
}

impl<'s> Counts<'s> {
    pub(super) fn new(languages: &'s [Name]) -> Self {
        Self { languages, profile: Arc::default(), rows: IndexMap::default(), common_words: FxHashSet::default() }
    }

    pub(super) fn columns(&self) -> usize {
        self.languages.len() + 1
    }

    pub(super) fn add(&mut self, word: &'s str, column: usize, count: f64) {
        let columns = self.columns();
        if count > 0.0 {
            self.rows.entry(word).or_insert_with(|| vec![0.0; columns])[column] += count;
        }
    }

    /// Adds all of `other`, with each count passed through `weigh`.
    pub(super) fn add_all(&mut self, other: &Self, weigh: impl Fn(f64) -> f64) {
        for (word, row) in &other.rows {
            row.iter().enumerate().for_each(|(column, count)| self.add(word, column, weigh(*count)));
        }
    }

    pub(super) fn total(&self, column: usize) -> f64 {
        self.rows.values().map(|row| row[column]).sum()
    }

    /// How many of a column's words to expect to be new, beside its [`Self::total`]: by Good and Turing's estimate, as
    /// many as were seen just once.
    pub(super) fn unseen(&self, column: usize) -> f64 {
        let seen_once: f64 = self.rows.values().map(|row| row[column]).filter(|count| *count < 1.5).sum();
        (1.0 + seen_once).max(LEAST_UNSEEN * self.total(column))
    }

    /// A column's spelling, learned from the words that `is_used` accepts. A count above 1 adds nothing.
    pub(super) fn spelling(&self, column: usize, is_used: impl Fn(&str) -> bool) -> Spelling {
        // With a morphology, a new word is `mixed` by its affixes alone.
        if column == self.languages.len()
            && self.profile.morphology.and(self.profile.index_in(self.languages)).is_some()
        {
            return Spelling::learn([]);
        }
        let weights = self.rows.iter().map(|(word, row)| (*word, row[column].min(1.0)));
        Spelling::learn(weights.filter(|(word, weight)| *weight > 0.0 && is_used(word)))
    }

    /// Every column's [`Self::spelling`].
    pub(super) fn spellings(&self, is_used: impl Fn(&str) -> bool) -> Vec<Spelling> {
        (0..self.columns()).map(|column| self.spelling(column, &is_used)).collect()
    }

    /// A dictionary of all the words, which guesses at others by `spellings`.
    pub(super) fn dictionary(&self, spellings: Vec<Spelling>) -> Dictionary {
        let columns = 0..self.columns();
        let sizes: Vec<f64> = columns.clone().map(|column| self.total(column) + self.unseen(column)).collect();
        let novelty = columns.map(|column| cost::of(self.unseen(column) / sizes[column])).collect();

        let costs = |row: &[f64]| row.iter().zip(&sizes).map(|(count, size)| cost::of(count / size)).collect();
        let mut rows: Vec<(u32, Vec<u8>)> = self.rows.iter().map(|(word, row)| (key(word), costs(row))).collect();
        // Where two words share a key, the commoner keeps it.
        rows.sort_by_cached_key(|(_, costs)| costs.iter().copied().min());
        Dictionary::new(self.languages.to_vec(), CostTable::new(self.columns(), rows), novelty, spellings)
            .with_profile(&self.profile)
    }
}
