//! The records of a transcript as intonation units.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::counters::{Adjacent, Hosted, UnitTag};
use super::measures::UnitMeasures;
use crate::formats::columns::{Column, carried};
use crate::formats::write::ResultFormat;
use crate::sentence::switch::{Selection, TextEnds};
use crate::study::switching::analysis::{Analysis, Results};
use crate::study::switching::formulas::m_index;
use crate::{Error, Name, Remedy, Result, Sentence};

/// Pattichis's letters for Spanish and English.
const USUAL_LETTERS: [&str; 2] = ["S", "E"];

/// Takes each record as one intonation unit: by its columns of tags if it has them, else by its words' languages.
#[derive(Debug, Clone, Default)]
pub struct Units {
    selection: Selection,
    unit_tags: Option<Name>,
    word_tags: Option<Name>,
    has_letters: bool,
    text_ends: TextEnds,
    /// How often each letter occurred that is neither a language nor `L`.
    dropped_letters: BTreeMap<char, u64>,
    first_languages: BTreeMap<Name, u64>,
    without_lone: Adjacent,
    with_lone: Adjacent,
    by_unit: Hosted,
    by_word: Hosted,
    /// Whether the last unit had final or appeal intonation, and so ended a prosodic sentence.
    after_sentence_end: bool,
}

impl Units {
    /// The languages of `selection` are the tags' letters, by default `S` and `E`. The columns of unit tags and
    /// word tags need names only if their headings are not usual ones.
    pub fn new(selection: Selection, unit_tags: Option<Name>, word_tags: Option<Name>) -> Self {
        Self { selection, unit_tags, word_tags, ..Self::default() }
    }

    /// Takes a letter for each stretch, such as `SL`, and one for each word, such as `SSSL`. `L` is a lone item.
    fn add_letters(&mut self, tags: &str, word_tags: &str) -> Result<()> {
        let letters = letters(&self.selection.languages)?;
        let read = |letter: char| {
            let language = letters.iter().find(|code| code.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4])));
            language.cloned().map(UnitTag::Language).or(matches!(letter, 'L' | 'l').then_some(UnitTag::Lone(None)))
        };
        for letter in tags.chars().filter(|&letter| letter.is_alphabetic() && read(letter).is_none()) {
            *self.dropped_letters.entry(letter.to_ascii_uppercase()).or_default() += 1;
        }
        self.has_letters = true;
        let [tags, word_tags] = [tags, word_tags].map(|tags| Vec::from_iter(tags.chars().filter_map(read)));
        self.add_tags(&tags, &word_tags, &letters);
        Ok(())
    }

    /// A unit of one word is a lone item when it interrupts a prosodic sentence in another language.
    fn add_words(&mut self, sentence: &Sentence) {
        let mut runs = self.selection.runs(&sentence.words);
        let in_force = self.by_word.host().filter(|_| !self.after_sentence_end).cloned();
        if let ([only], Some(host)) = (runs.as_mut_slice(), &in_force)
            && only.length == 1
        {
            only.host = host;
        }
        let (mut tags, mut word_tags) = (Vec::new(), Vec::new());
        for run in runs {
            let language = Name::from(run.language);
            let tag = if run.is_lone() { UnitTag::Lone(Some(language)) } else { UnitTag::Language(language) };
            word_tags.extend(std::iter::repeat_n(tag.clone(), run.length as usize));
            tags.push(tag);
        }
        self.add_tags(&tags, &word_tags, &[]);
    }

    /// Where there are two `languages`, a lone item amid one is taken to be in the other.
    fn add_tags(&mut self, tags: &[UnitTag], word_tags: &[UnitTag], languages: &[Name]) {
        let spoken: Vec<_> = tags.iter().filter(|tag| matches!(tag, UnitTag::Language(_))).cloned().collect();
        if let Some(UnitTag::Language(first)) = spoken.first() {
            *self.first_languages.entry(first.clone()).or_default() += 1;
        }
        self.without_lone.add(&spoken);
        self.with_lone.add(tags);
        self.by_unit.count_languages(tags.first());
        self.by_unit.add(tags, self.after_sentence_end, languages);
        self.by_word.count_languages(word_tags);
        self.by_word.add(word_tags, self.after_sentence_end, languages);
    }

    fn measures(&self) -> UnitMeasures {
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

impl Analysis for Units {
    fn add(&mut self, record: &Sentence) -> Result<()> {
        if self.text_ends.is_before(record) {
            (self.without_lone.last, self.with_lone.last) = (None, None);
            self.by_unit.end_text();
            self.by_word.end_text();
        }
        let word_tags = tags(record, self.word_tags.as_deref(), Column::WordTags)?;
        match tags(record, self.unit_tags.as_deref(), Column::UnitTags)?.as_ref().or(word_tags.as_ref()) {
            Some(tags) => self.add_letters(tags, word_tags.as_deref().unwrap_or_default())?,
            None => self.add_words(record),
        }
        self.after_sentence_end = record.text.trim_end().ends_with(['.', '?']);
        Ok(())
    }

    fn uses_languages(&self, record: &Sentence) -> bool {
        let columns = [(&self.unit_tags, Column::UnitTags), (&self.word_tags, Column::WordTags)];
        columns.into_iter().all(|(named, usual)| matches!(tags(record, named.as_deref(), usual), Ok(None)))
    }

    fn results(self, format: ResultFormat, _: bool) -> Result<Results> {
        let measures = self.measures();
        let mut results = Results::new(format != ResultFormat::Text, &measures, || measures.sheets());
        if !self.has_letters {
            let note = "the words' languages were used, for there is no column of unit tags";
            results.notes.push(Error::unsuitable(note).remedied_by(Remedy::UnitTags));
        }
        let dropped: Vec<_> =
            self.dropped_letters.iter().map(|(letter, times)| format!("{letter} ({times})")).collect();
        if !dropped.is_empty() {
            let note = format!("left out the tags {}, which may hold a language", dropped.join(", "));
            results.notes.push(Error::unsuitable(note).remedied_by(Remedy::Letters));
        }
        Ok(results)
    }
}

fn tags<'r>(record: &'r Sentence, named: Option<&str>, usual: Column) -> Result<Option<Cow<'r, str>>> {
    let origin = &record.origin;
    let Some(name) = named else { return Ok(usual.carried(origin)) };
    let missing = || Error::unsuitable(format!("no column is called `{name}`")).at(&origin.place);
    carried(origin, name).map(Some).ok_or_else(missing)
}

fn letters(languages: &[Name]) -> Result<Vec<Name>> {
    if let Some(code) = languages.iter().find(|code| code.chars().count() != 1 || code.eq_ignore_ascii_case("L")) {
        let cause = format!("a transcript's languages are single letters other than L, and `{code}` is not one");
        return Err(Error::usage(cause).remedied_by(Remedy::Letters));
    }
    Ok(if languages.is_empty() { USUAL_LETTERS.map(Name::from).into() } else { languages.into() })
}

#[cfg(test)]
mod tests {
    use super::super::measures::UnitRates;
    use super::*;
    use crate::sentence::testing::lettered;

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
            let without = UnitRates::new(spanish + english, spanish + english - 1, across, within);
            let with = UnitRates::new(spanish + english, spanish + english - 1, across_lone, within_lone);
            let values =
                [m_index([spanish, english]), without.i_across, with.i_across, without.i_within, with.i_within];
            assert_eq!(values.map(|value| format!("{:.2}", value.unwrap())).join(" "), row);
        }
    }

    #[test]
    fn tagged_words_count_as_their_transcript_would() {
        let selection = Selection { languages: vec!["s".into(), "e".into()], ..Selection::default() };
        let [mut tagged, mut transcribed] = [(); 2].map(|()| Units::new(selection.clone(), None, None));
        for (words, tags, word_tags) in
            [("sse", "SL", "SSL"), ("ss", "S", "SS"), ("e", "L", "L"), ("ssee", "SE", "SSEE"), ("ese", "ELE", "ELE")]
        {
            tagged.add_words(&lettered(words));
            transcribed.add_letters(tags, word_tags).unwrap();
        }
        assert_eq!(tagged.measures(), transcribed.measures());
        assert_eq!(tagged.measures().with_lone_2023, UnitRates::new(5, 4, 3, 3));
    }
}
