//! How likely a word is in each language, whatever its neighbours.

use std::sync::Arc;

use super::cost::{self, Cost, NAT, NEVER, RULED_OUT};
use super::cost_table::CostTable;
use super::spelling::Spelling;
use crate::Name;
use crate::parsing::profile::{Profile, Reading};

/// The most languages that one dictionary tells apart.
pub(super) const MOST_LANGUAGES: usize = 32;
/// The cost of making a new word from others with a hyphen.
const COMPOUND: Cost = 2 * NAT;
/// The cost of a number as a part of a word, in every language.
const NUMBER: Cost = 6 * NAT;

/// Costs come in rows, with a column for each language and a last one for `mixed`.
#[derive(Debug, Clone, Default)]
pub(super) struct Dictionary {
    pub languages: Vec<Name>,
    pub(crate) profile: Arc<Profile>,
    /// The index of the profile's language, without which its rules don't apply.
    pub native: Option<usize>,
    /// A row for each word that has been seen, under its [`key`].
    pub known: CostTable,
    /// For each column, the cost of a word's being new.
    pub novelty: Vec<u8>,
    /// For each column, the spelling of its new words.
    pub spellings: Vec<Spelling>,
}

pub(crate) fn key(word: &str) -> u32 {
    xxhash_rust::xxh3::xxh3_64(word.as_bytes()) as u32
}

impl Dictionary {
    pub(super) fn new(languages: Vec<Name>, known: CostTable, novelty: Vec<u8>, spellings: Vec<Spelling>) -> Self {
        Self { languages, known, novelty, spellings, ..Self::default() }
    }

    pub(crate) fn with_profile(self, profile: &Arc<Profile>) -> Self {
        Self { native: profile.index_in(&self.languages), profile: profile.clone(), ..self }
    }

    /// The column of `mixed`.
    pub(super) fn mixed(&self) -> usize {
        self.languages.len()
    }

    /// The row of a normal form that has been seen.
    pub(super) fn known_costs(&self, word: &str) -> Option<&[u8]> {
        self.known.get(key(word))
    }

    /// Fills `row` with the costs of a normal form.
    pub(super) fn look_up(&self, word: &str, row: &mut [Cost]) {
        if let Some(known) = self.known_costs(word) {
            row.iter_mut().zip(known).for_each(|(cost, known)| *cost = Cost::from(*known));
        } else {
            self.guess(word, row);
            row.iter_mut().zip(&self.novelty).for_each(|(cost, novelty)| *cost += Cost::from(*novelty));
        }
    }

    /// Fills `row` with the costs of a string among each column's new words.
    pub(super) fn guess(&self, word: &str, row: &mut [Cost]) {
        for (column, cost) in row.iter_mut().enumerate() {
            *cost = self.shape_cost(word, column);
        }
        if let Some(native) = self.native {
            self.for_each_stem(word, native, |_, _, language, cost| {
                let column = if language == native { native } else { self.mixed() };
                row[column] = row[column].min(cost);
            });
        }
    }

    /// The best reading of a word as the profile's affixes on another language's stem, with that stem and language.
    pub(super) fn mixed_reading(&self, word: &str) -> Option<(Reading, Name, &Name)> {
        let native = self.native?;
        let mut best = None;
        let mut best_cost = RULED_OUT;
        self.for_each_stem(word, native, |reading, stem, language, cost| {
            if language != native && cost < best_cost {
                (best, best_cost) = (Some((reading.clone(), stem.into(), &self.languages[language])), cost);
            }
        });
        best
    }

    /// Visits each reading of a word with each language of its stem, and the cost of the two together.
    fn for_each_stem(&self, word: &str, native: usize, mut visit: impl FnMut(&Reading, &str, usize, Cost)) {
        self.profile.for_each_reading(word, &mut |reading, stem| {
            let known = self.known_costs(stem);
            if known.is_none() && !reading.is_hyphenated {
                return;
            }
            for language in 0..self.languages.len() {
                let cost = match known {
                    // A number is no switch: `ika-10`, `mag-3`.
                    _ if is_number(stem) && language != native => continue,
                    Some(row) => Cost::from(row[language]),
                    None => Cost::from(self.novelty[language]) + self.shape_cost(stem, language),
                };
                visit(reading, stem, language, reading.cost + cost::as_loan(cost));
            }
        });
    }

    /// The cost of a new word by its letters, or by its parts where it has hyphens.
    fn shape_cost(&self, word: &str, column: usize) -> Cost {
        let spelling = &self.spellings[column];
        let whole = spelling.cost(word);
        if column == self.mixed() || !word.contains('-') {
            return whole;
        }
        let part_cost = |part: &str| match self.known_costs(part).map(|row| row[column]) {
            _ if is_number(part) => NUMBER,
            Some(cost) if cost != NEVER => Cost::from(cost),
            _ => Cost::from(self.novelty[column]) + spelling.cost(part),
        };
        whole.min(word.split('-').map(part_cost).fold(COMPOUND, Cost::saturating_add))
    }
}

fn is_number(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit())
}
