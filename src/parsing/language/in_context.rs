//! Languages from a network that has read the whole post, weighed with the dictionary.
//!
//! The network knows only the words that it was trained on, and the dictionary knows no neighbours.

use super::cost::{Cost, NAT};
use super::identifier::{Identifier, Scratch};
use crate::sentence::tags::{MIXED, OTHER};
use crate::sentence::{Kind, Name, Word};

/// What the dictionary's log probabilities are worth beside the network's, which has seen much the same evidence.
const DICTIONARY_WEIGHT: f32 = 0.4;
/// The most that the dictionary holds against a language.
const MOST_COST: Cost = 12 * NAT;

impl Identifier {
    /// Whether a network with these languages can stand in for the context model.
    pub(crate) fn agrees_with(&self, languages: &[Name]) -> bool {
        languages.split_last().is_some_and(|(_, languages)| languages == self.languages())
    }

    /// [`Self::identify`], given the network's `score` for a word and a language, both by index.
    pub(crate) fn identify_by(&self, scratch: &mut Scratch, words: &mut [Word], score: impl Fn(usize, usize) -> f32) {
        let row = &mut scratch.row;
        row.resize(self.languages().len() + 1, 0);
        for (index, word) in words.iter_mut().enumerate().filter(|(_, word)| word.lang.is_none()) {
            if word.kind != Kind::Letters {
                word.lang = Some(Name::const_new(OTHER));
                continue;
            }
            self.look_up(&word.normal, row);
            let highest = row.iter().min().map_or(0, |lowest| lowest + MOST_COST);
            let total =
                |column: usize| score(index, column) - DICTIONARY_WEIGHT * row[column].min(highest) as f32 / NAT as f32;
            let best = (0..row.len()).max_by(|&a, &b| total(a).total_cmp(&total(b)));
            word.lang =
                Some(best.and_then(|best| self.languages().get(best)).cloned().unwrap_or(Name::const_new(MIXED)));
        }
        self.fill_morphemes(words);
    }
}
