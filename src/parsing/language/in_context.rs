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
/// The log-odds from which a switch into homographs stands.
const SURE_SWITCH: f32 = 4.0;

impl Identifier {
    /// Whether a network with these languages can stand in for the context model.
    pub(crate) fn agrees_with(&self, languages: &[Name]) -> bool {
        languages.split_last().is_some_and(|(_, languages)| languages == self.languages())
    }

    /// [`Self::identify`], by the network's `reading` of the words.
    pub(crate) fn identify_by(&self, scratch: &mut Scratch, words: &mut [Word], reading: Reading) {
        let (row, columns) = (&mut scratch.row, self.languages().len() + 1);
        row.resize(columns, 0);
        let is_all_open = words.iter().all(|word| word.lang.is_none());
        words.iter().for_each(|word| self.prefetch(&word.normal));
        for (index, word) in words.iter_mut().enumerate().filter(|(_, word)| word.lang.is_none()) {
            if word.kind != Kind::Letters {
                word.lang = Some(Name::const_new(OTHER));
                continue;
            }
            let score = self.scores(row, word, index, reading);
            let best = (0..columns).max_by(|&a, &b| score(a).total_cmp(&score(b)));
            word.lang =
                Some(best.and_then(|best| self.languages().get(best)).cloned().unwrap_or(Name::const_new(MIXED)));
        }
        if is_all_open {
            self.undo_needless_switches(row, words, reading);
        }
        self.fill_morphemes(words);
    }

    /// The log probability, less a constant, that word `index` is in each column's language.
    #[inline]
    fn scores<'r>(
        &self,
        row: &'r mut [Cost],
        word: &Word,
        index: usize,
        reading: Reading<'r>,
    ) -> impl Fn(usize) -> f32 + use<'r> {
        self.look_up(&word.normal, row);
        let lowest = row.iter().copied().min().unwrap_or(0);
        // With no affixes to go by, `mixed` is cheapest only because no language explains the spelling.
        let has_stem = self.dictionary.native.is_some() && row.last() == Some(&lowest);
        let weight = if has_stem { STEM_WEIGHT } else { DICTIONARY_WEIGHT };
        move |column| reading.language(index, column) - weight * row[column].min(lowest + MOST_COST) as f32 / NAT as f32
    }

    /// Takes back a doubtful switch into homographs after two words of their other language. Each word was decided
    /// alone, which lets a homograph's commoner language break into a stretch of the other.
    fn undo_needless_switches(&self, row: &mut [Cost], words: &mut [Word], reading: Reading) {
        let column = |word: &Word| self.languages().iter().position(|language| Some(language) == word.lang.as_ref());
        for start in 2..words.len() {
            if words[start - 1].lang == words[start].lang || words[start - 2].lang != words[start - 1].lang {
                continue;
            }
            let (Some(host), Some(guest)) = (column(&words[start - 1]), column(&words[start])) else { continue };
            let language = &self.languages()[host];
            let end = start + words[start..].iter().take_while(|word| word.lang == words[start].lang).count();
            let is_shared = |word: &Word| {
                let [there, anywhere] = [language.as_str(), MIXED].map(|language| self.rarity(&word.normal, language));
                there.zip(anywhere).is_some_and(|(there, anywhere)| there <= anywhere + HOMOGRAPH_NATS)
            };
            let log_odds = |index: usize| {
                let score = self.scores(row, &words[index], index, reading);
                score(guest) - score(host)
            };
            if words[start..end].iter().all(is_shared) && (start..end).map(log_odds).sum::<f32>() < SURE_SWITCH {
                words[start..end].iter_mut().for_each(|word| word.lang = Some(language.clone()));
            }
        }
    }
}
