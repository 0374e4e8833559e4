//! Languages from a network that has read the whole post, weighed with the dictionary.
//!
//! The network knows only the words that it was trained on, and the dictionary knows no neighbours.

use super::cost::{Cost, NAT};
use super::identifier::{Identifier, Scratch};
use crate::parsing::network::Reading;
use crate::sentence::tags::{MIXED, OTHER};
use crate::sentence::{Kind, Name, Word};

/// What the dictionary's log probabilities are worth beside the network's, which has seen much the same evidence.
const DICTIONARY_WEIGHT: f32 = 0.4;
/// The same where the dictionary finds a borrowed stem inside a word, which the network can't see.
const STEM_WEIGHT: f32 = 1.0;
/// The most that the dictionary holds against a language.
const MOST_COST: Cost = 12 * NAT;
/// A spelling is a word of each language in which it is no more than this much rarer than in its commonest.
const HOMOGRAPH_NATS: u8 = 5;

impl Identifier {
    /// Whether a network with these languages can stand in for the context model.
    pub(crate) fn agrees_with(&self, languages: &[Name]) -> bool {
        languages.split_last().is_some_and(|(_, languages)| languages == self.languages())
    }

    /// [`Self::identify`], by the network's `reading` of the words.
    pub(crate) fn identify_by(&self, scratch: &mut Scratch, words: &mut [Word], reading: Reading) {
        let row = &mut scratch.row;
        row.resize(self.languages().len() + 1, 0);
        let is_all_open = words.iter().all(|word| word.lang.is_none());
        words.iter().for_each(|word| self.prefetch(&word.normal));
        for (index, word) in words.iter_mut().enumerate().filter(|(_, word)| word.lang.is_none()) {
            if word.kind != Kind::Letters {
                word.lang = Some(Name::const_new(OTHER));
                continue;
            }
            self.look_up(&word.normal, row);
            let lowest = row.iter().copied().min().unwrap_or(0);
            // With no affixes to go by, `mixed` is cheapest only because no language explains the spelling.
            let has_stem = self.dictionary.native.is_some() && row.last() == Some(&lowest);
            let weight = if has_stem { STEM_WEIGHT } else { DICTIONARY_WEIGHT };
            let against = |column: usize| weight * row[column].min(lowest + MOST_COST) as f32 / NAT as f32;
            let total = |column: usize| reading.language(index, column) - against(column);
            let best = (0..row.len()).max_by(|&a, &b| total(a).total_cmp(&total(b)));
            word.lang =
                Some(best.and_then(|best| self.languages().get(best)).cloned().unwrap_or(Name::const_new(MIXED)));
        }
        if is_all_open {
            self.undo_needless_switches(words, reading);
        }
        self.fill_morphemes(words);
    }

    /// Takes back a switch into a stretch that opens with an adposition and reads as well in the language before it.
    /// Grammatical words come from the language of their clause, but a homograph's commoner language pulls its
    /// neighbours along.
    fn undo_needless_switches(&self, words: &mut [Word], reading: Reading) {
        for start in 1..words.len() {
            let (before, rest) = words.split_at_mut(start);
            let Some(language) =
                before[start - 1].lang.as_ref().filter(|&before| Some(before) != rest[0].lang.as_ref())
            else {
                continue;
            };
            if !self.languages().contains(language) || rest[0].kind != Kind::Letters || reading.best_tag(start) != "ADP"
            {
                continue;
            }
            let length = rest.iter().take_while(|word| word.lang == rest[0].lang).count();
            let is_shared = |word: &Word| {
                let [there, anywhere] = [language.as_str(), MIXED].map(|language| self.rarity(&word.normal, language));
                there.zip(anywhere).is_some_and(|(there, anywhere)| there <= anywhere + HOMOGRAPH_NATS)
            };
            if rest[..length].iter().all(is_shared) {
                rest[..length].iter_mut().for_each(|word| word.lang = Some(language.clone()));
            }
        }
    }
}
