//! Switching across and within intonation units, after Pattichis.
//!
//! Her two publications count lone items differently, and both ways are here.

mod counters;
mod transcript;

use std::collections::BTreeMap;

use serde::Serialize;

pub use transcript::Transcript;

use super::formulas::{i_index, m_index, ratio};
use crate::sentence::switch::Selection;
use crate::{Name, Sentence};
use counters::{Adjacent, Hosted};

/// The tag of a word, or of a stretch of an intonation unit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum UnitTag {
    /// Speech in this language.
    Language(Name),
    /// A lone item, with its language where that is known.
    Lone(Option<Name>),
}

/// One intonation unit.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Unit {
    /// A tag for each stretch, such as `S` `L`.
    pub tags: Vec<UnitTag>,
    /// A tag for each word, such as `S` `S` `S` `L`. Empty where the transcript has none.
    pub word_tags: Vec<UnitTag>,
    /// Whether it has final or appeal intonation, and so ends a prosodic sentence.
    pub ends_sentence: bool,
}

impl Unit {
    /// A unit from a transcript's letters. `L` is a lone item; letters that are not `languages` are dropped.
    pub fn from_letters(tags: &str, word_tags: &str, text: &str, languages: &[Name]) -> Self {
        let read = |letters: &str| letters.chars().filter_map(|letter| read_letter(letter, languages)).collect();
        Self { tags: read(tags), word_tags: read(word_tags), ends_sentence: ends_sentence(text) }
    }
}

fn read_letter(letter: char, languages: &[Name]) -> Option<UnitTag> {
    if letter.eq_ignore_ascii_case(&'L') {
        return Some(UnitTag::Lone(None));
    }
    let is_letter = |language: &&Name| language.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4]));
    languages.iter().find(is_letter).cloned().map(UnitTag::Language)
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end().ends_with(['.', '?'])
}

/// Takes intonation units in order and gives their [`UnitMeasures`].
#[derive(Debug, Clone, Default)]
pub struct UnitTally {
    selection: Selection,
    first_languages: BTreeMap<Name, u64>,
    without_lone: Adjacent,
    with_lone: Adjacent,
    by_unit: Hosted,
    by_word: Hosted,
    after_sentence_end: bool,
}

impl UnitTally {
    /// An empty tally. Where `selection` has two languages, a lone item amid one is taken to be in the other.
    pub fn new(selection: Selection) -> Self {
        Self { selection, ..Self::default() }
    }

    /// Counts the next unit.
    pub fn add(&mut self, unit: &Unit) {
        self.add_in(unit, &self.selection.languages.clone());
    }

    fn add_in(&mut self, unit: &Unit, languages: &[Name]) {
        let spoken: Vec<_> = unit.tags.iter().filter(|tag| matches!(tag, UnitTag::Language(_))).cloned().collect();
        if let Some(UnitTag::Language(first)) = spoken.first() {
            *self.first_languages.entry(first.clone()).or_default() += 1;
        }
        self.without_lone.add(&spoken);
        self.with_lone.add(&unit.tags);

        let after_end = self.after_sentence_end;
        self.by_unit.count_languages(unit.tags.first());
        self.by_unit.add(&unit.tags, after_end, languages);
        self.by_word.count_languages(&unit.word_tags);
        self.by_word.add(&unit.word_tags, after_end, languages);
        self.after_sentence_end = unit.ends_sentence;
    }

    /// Counts tagged words as the next unit, and finds the lone items among them.
    ///
    /// A unit of one word is a lone item when it interrupts a prosodic sentence in another language.
    pub fn add_sentence(&mut self, sentence: &Sentence) {
        let mut runs = self.selection.runs(&sentence.words);
        let in_force = self.by_word.host().filter(|_| !self.after_sentence_end).cloned();
        if let ([only], Some(host)) = (runs.as_mut_slice(), &in_force)
            && only.length == 1
        {
            only.host = host;
        }
        let mut unit = Unit { ends_sentence: ends_sentence(&sentence.text), ..Unit::default() };
        for run in runs {
            let language = Name::from(run.language);
            let tag = if run.is_lone() { UnitTag::Lone(Some(language)) } else { UnitTag::Language(language) };
            unit.word_tags.extend(std::iter::repeat_n(tag.clone(), run.length as usize));
            unit.tags.push(tag);
        }
        self.add(&unit);
    }

    /// The measures of the units so far.
    pub fn measures(&self) -> UnitMeasures {
        UnitMeasures {
            languages: self.first_languages.clone().into_iter().collect(),
            m_index: m_index(self.first_languages.values().copied()),
            without_lone_2023: self.without_lone.rates(),
            with_lone_2023: self.with_lone.rates(),
            multi_word_2025: self.by_unit.over_units(false),
            both_2025: self.by_unit.over_units(true),
            words_multi_word_2025: self.by_word.over_words(false),
            words_both_2025: self.by_word.over_words(true),
        }
    }
}

/// How a transcript switches across and within its intonation units.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct UnitMeasures {
    /// How many units start in each language, lone items aside.
    pub languages: Vec<(Name, u64)>,
    /// The M-index of those counts.
    pub m_index: Option<f64>,
    /// The 2023 count with lone items deleted.
    pub without_lone_2023: UnitRates,
    /// The 2023 count with lone items as a third symbol, so that entering and leaving one both count.
    pub with_lone_2023: UnitRates,
    /// The 2025 count in which a lone item takes the language before it.
    pub multi_word_2025: CombinedRates,
    /// The 2025 count in which entering a lone item is a switch, and leaving it is not.
    pub both_2025: CombinedRates,
    /// The multi-word count over words. It has none where the transcript has no word tags.
    pub words_multi_word_2025: WordRates,
    /// The count of both kinds over words.
    pub words_both_2025: WordRates,
}

/// Switches across the boundaries of units, and within units.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct UnitRates {
    /// The units that have a tag that counts.
    pub units: u64,
    /// The boundaries between units at which the language changes.
    pub across: u64,
    /// The units with one or more switches inside.
    pub within: u64,
    /// `across` over the number of boundaries.
    pub i_across: Option<f64>,
    /// `within` over the number of units.
    pub i_within: Option<f64>,
}

impl UnitRates {
    /// The indices that follow from the counts.
    pub fn new(units: u64, across: u64, within: u64) -> Self {
        Self { units, across, within, i_across: i_index(across, units), i_within: ratio(within as f64, units) }
    }
}

/// Switches across and within units, joined into one index.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct CombinedRates {
    /// The two kinds apart.
    #[serde(flatten)]
    pub rates: UnitRates,
    /// The M-index of the units' first tags. A unit that starts with a lone item is left out.
    pub m_index: Option<f64>,
    /// Across plus within, less the units expected to have both.
    pub switches: Option<f64>,
    /// `switches` over the number of units.
    pub i_index: Option<f64>,
    /// The switches inside prosodic sentences, by direction.
    pub directions: Vec<UnitDirection>,
}

/// The same transcript measured word by word.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct WordRates {
    /// The words that count. Lone items in a row count as one.
    pub words: u64,
    /// The M-index of the words that are not lone items.
    pub m_index: Option<f64>,
    /// The switch points.
    pub switches: u64,
    /// `switches` over the number of gaps between words.
    pub i_index: Option<f64>,
    /// The switches inside prosodic sentences, by direction.
    pub directions: Vec<UnitDirection>,
}

/// The switches from one language to another inside prosodic sentences.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct UnitDirection {
    /// The language before.
    pub from: Name,
    /// The language after, or `L` for a lone item whose language is not known.
    pub to: Name,
    /// How many there are.
    pub switches: u64,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::switching::testing::lettered;

    #[test]
    fn pattichis_table_4_3_follows_from_table_4_1() {
        // Units in Spanish and English; across without and with lone items; within likewise.
        let table_4_1 = [
            [1911, 532, 77, 101, 5, 23],
            [616, 2035, 194, 238, 12, 58],
            [1040, 1501, 376, 464, 29, 112],
            [994, 1266, 189, 252, 17, 71],
            [737, 894, 264, 276, 21, 49],
        ];
        // The second row's M-index is misprinted as 0.56.
        let table_4_3 = [
            "0.52 0.03 0.04 0.00 0.01",
            "0.55 0.07 0.09 0.00 0.02",
            "0.94 0.15 0.18 0.01 0.04",
            "0.97 0.08 0.11 0.01 0.03",
            "0.98 0.16 0.17 0.01 0.03",
        ];
        for ([spanish, english, across, across_lone, within, within_lone], row) in table_4_1.into_iter().zip(table_4_3)
        {
            let without = UnitRates::new(spanish + english, across, within);
            let with = UnitRates::new(spanish + english, across_lone, within_lone);
            let values =
                [m_index([spanish, english]), without.i_across, with.i_across, without.i_within, with.i_within];
            assert_eq!(values.map(|value| format!("{:.2}", value.unwrap())).join(" "), row);
        }
    }

    #[test]
    fn tagged_words_count_as_their_transcript_would() {
        let languages = vec![Name::from("s"), Name::from("e")];
        let selection = Selection { languages: languages.clone(), ..Selection::default() };
        let (mut tagged, mut transcribed) = (UnitTally::new(selection.clone()), UnitTally::new(selection));
        for (words, tags, word_tags) in
            [("sse", "SL", "SSL"), ("ss", "S", "SS"), ("e", "L", "L"), ("ssee", "SE", "SSEE"), ("ese", "ELE", "ELE")]
        {
            tagged.add_sentence(&lettered(words));
            transcribed.add(&Unit::from_letters(tags, word_tags, "", &languages));
        }
        assert_eq!(tagged.measures(), transcribed.measures());
        assert_eq!(tagged.measures().with_lone_2023, UnitRates::new(5, 3, 3));
    }
}
