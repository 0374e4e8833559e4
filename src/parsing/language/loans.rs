//! Moves the loans in each language's word counts to the language that they come from.
//!
//! A count of Tagalog text holds `video`, `the` and `nagreply`. For each word of each list, we weigh its being the
//! list's own against its being a loan, by two signs: how it is spelled, and whether the other language has it often
//! enough to explain the count. `may` is far too frequent in Tagalog text to be only the English word, so both
//! languages keep it. The spellings are learned from the result, round after round.

use super::cost::{Cost, NAT};
use super::counts::Counts;
use super::dictionary::{Dictionary, key};
use crate::parsing::profile::is_listed;

const ROUNDS: usize = 4;
/// How many of a language's commonest words show how much of it is in another's lists.
const MARKER_WORDS: usize = 40;
/// The bounds on the share of one language's lists that is taken to be text in another.
const LEAST_BORROWING: f64 = 0.0005;
const MOST_BORROWING: f64 = 0.1;
/// A loan's greatest likely rate, as a multiple of its rate at home: between lists that borrow alike, and at most.
const EVEN_REACH: f64 = 0.25;
const LONGEST_REACH: f64 = 20.0;
/// Times the share of borrowed text, the count that a loan may have though its own language's lists lack it, as they
/// lack many names and new terms.
const UNLISTED_REACH: f64 = 40.0;
/// The weight of the log of a count, beside the log probability of a spelling.
const COUNT_WEIGHT: f64 = 1.5;
/// The log odds that a word seen once in a Tagalog list is `mixed`. Frequency counts half as much against that as
/// against a loan.
const MIXED_LOG_ODDS: f64 = -2.5;
/// A string that costs less than this many nats may be a word of two languages by chance.
const CHANCE_SPELLING: f64 = 10.0;
/// The most nats that a word gains from being listed in the language that lends it.
const LISTED_GAIN: f64 = 6.0;
/// The same for a name, and then only a common one: English text mentions `Moreno` and `Luzon` too.
const NAME_GAIN: f64 = 3.0;
/// Lower odds are none: even a hundredth of the count of `the` would make it a common Tagalog word.
const LEAST_ODDS: f64 = 0.05;

/// A dictionary from the counts in `listed`, shared out by their true column, and the `labelled` ones as they are.
pub(super) fn dictionary(listed: &Counts, labelled: &Counts) -> Dictionary {
    let lists = Lists::new(listed);
    let mut sorted = lists.share_out(labelled, None);
    for _ in 1..ROUNDS {
        // Each half of the words is judged by the other half's spellings, or every word would vouch for itself.
        let judge = sorted.all.dictionary(sorted.native.spellings(|word| half_of(word) == 1));
        let other = Dictionary { spellings: sorted.native.spellings(|word| half_of(word) == 0), ..judge.clone() };
        sorted = lists.share_out(labelled, Some(&[judge, other]));
    }
    sorted.all.dictionary(sorted.native.spellings(|_| true))
}

fn half_of(word: &str) -> usize {
    key(word) as usize % 2
}

/// The result of one round.
struct Sorted<'s> {
    all: Counts<'s>,
    /// How surely each word belongs to a language that lists it. Only these words teach spelling: what a list loses is
    /// foreign, but may be a name from anywhere.
    native: Counts<'s>,
}

/// Each language's lists, taken together.
struct Lists<'c, 's> {
    counts: &'c Counts<'s>,
    totals: Vec<f64>,
    /// By source, then list: the share of the list that is text in the source language.
    borrowing: Vec<Vec<f64>>,
}

impl<'c, 's> Lists<'c, 's> {
    fn new(counts: &'c Counts<'s>) -> Self {
        let languages = 0..counts.languages.len();
        let totals: Vec<f64> = languages.clone().map(|language| counts.total(language).max(1.0)).collect();
        let borrowing_from = |source: usize| {
            let rate = |row: &[f64], language: usize| row[language] / totals[language];
            let is_at_home = |row: &&Vec<f64>| languages.clone().all(|other| rate(row, other) <= rate(row, source));
            let mut markers: Vec<&Vec<f64>> = counts.rows.values().filter(is_at_home).collect();
            markers.sort_by(|a, b| b[source].total_cmp(&a[source]));
            markers.truncate(MARKER_WORDS);
            // The median, because a few of the markers are words of both languages.
            let share_of =
                |list: usize| median(markers.iter().map(|row| rate(row, list) / rate(row, source)).collect());
            languages.clone().map(|list| share_of(list).clamp(LEAST_BORROWING, MOST_BORROWING)).collect()
        };
        let borrowing = languages.clone().map(borrowing_from).collect();
        Self { counts, totals, borrowing }
    }

    /// One round. In the first there are no judges, and the counts alone decide.
    fn share_out(&self, labelled: &Counts<'s>, judges: Option<&[Dictionary; 2]>) -> Sorted<'s> {
        let mut sorted = Sorted { all: labelled.clone(), native: labelled.clone() };
        let mut guess = vec![0; labelled.columns()];
        let mut shares = vec![0.0; labelled.columns()];
        let profile = &self.counts.profile;
        let own = profile.index_in(self.counts.languages);
        for (word, counts) in &self.counts.rows {
            let listings = counts.iter().copied().enumerate().filter(|(_, count)| *count > 0.0);
            if own.is_some() && is_listed(&profile.homographs, word) {
                listings.for_each(|(list, count)| sorted.all.add(word, list, count));
                continue;
            }
            if let Some(judges) = judges {
                judges[half_of(word)].guess(word, &mut guess);
            }
            for (list, count) in listings {
                let is_own = own == Some(list);
                self.weigh(word, list, counts, &guess, is_own && judges.is_some(), &mut shares);
                shares.iter().enumerate().for_each(|(column, share)| sorted.all.add(word, column, count * share));
                let weight = if is_own { profile.spelling_weight(word) } else { 1.0 };
                sorted.native.add(word, list, weight * (2.0 * shares[list] - 1.0));
            }
        }
        sorted
    }

    /// Fills `shares` with the part of a word's count in `list` that belongs to each column.
    fn weigh(&self, word: &str, list: usize, counts: &[f64], guess: &[Cost], may_be_mixed: bool, shares: &mut [f64]) {
        let as_native = COUNT_WEIGHT * libm::log(counts[list]);
        for (column, score) in shares.iter_mut().enumerate() {
            let spelling = f64::from(guess[column]) / f64::from(NAT);
            let by_counts = if column == list {
                as_native
            } else if column < self.totals.len() {
                self.score_as_loan(word, list, column, counts[column], spelling)
            } else if may_be_mixed {
                MIXED_LOG_ODDS + as_native / 2.0
            } else {
                f64::NEG_INFINITY
            };
            *score = by_counts - spelling;
        }
        let best = shares.iter().copied().fold(f64::MIN, f64::max);
        let odds = |score: f64| Some(libm::exp(score - best)).filter(|odds| *odds >= LEAST_ODDS).unwrap_or(0.0);
        shares.iter_mut().for_each(|score| *score = odds(*score));
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
    }

    /// The evidence that a word in `list` is a loan from `source`: how high a count that could well explain.
    fn score_as_loan(&self, word: &str, list: usize, source: usize, count_at_home: f64, spelling: f64) -> f64 {
        let at_home_rate = count_at_home / self.totals[source] * self.totals[list];
        let (borrowed, lent) = (self.borrowing[source][list], self.borrowing[list][source]);
        // A word in both lists most likely went the way that the borrowing goes.
        let by_borrowing = (EVEN_REACH * borrowed / lent).min(LONGEST_REACH) * at_home_rate;
        // Even a clean list has a few of the other language's common words, as names or in quotations.
        let by_chance = at_home_rate.sqrt() / 2.0;
        // A long word that the lender lists is that word, however oddly it is spelled.
        let most_gain = if borrowed <= lent || count_at_home == 0.0 {
            0.0
        } else if self.counts.common_words.contains(&(word, source)) {
            LISTED_GAIN
        } else {
            libm::log1p(count_at_home).min(NAME_GAIN)
        };
        let gain = (spelling - CHANCE_SPELLING).clamp(0.0, most_gain);
        COUNT_WEIGHT * libm::log(by_borrowing + by_chance + UNLISTED_REACH * borrowed) + gain
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
