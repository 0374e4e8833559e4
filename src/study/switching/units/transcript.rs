//! The rows of a transcript as intonation units.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Unit, UnitTally, read_letter};
use crate::formats::columns::{Column, carried};
use crate::{Error, Name, Result, Sentence};

/// Pattichis's letters for Spanish and English.
const USUAL_LETTERS: [&str; 2] = ["S", "E"];

/// Reads each record as one intonation unit: by its columns of tags if it has them, else by its words' languages.
#[derive(Debug, Clone, Default)]
pub struct Transcript {
    unit_tags: Option<Name>,
    word_tags: Option<Name>,
    tagged_rows: u64,
    dropped_letters: BTreeMap<char, u64>,
}

impl Transcript {
    /// Names the columns of unit tags and of word tags, where their headings are not usual ones.
    pub fn new(unit_tags: Option<Name>, word_tags: Option<Name>) -> Self {
        Self { unit_tags, word_tags, ..Self::default() }
    }

    /// Counts a record in `tally`, whose selected languages are the transcript's letters: by default `S` and `E`.
    pub fn add(&mut self, record: &Sentence, tally: &mut UnitTally) -> Result<()> {
        let word_tags = tags(record, self.word_tags.as_deref(), Column::WordTags)?;
        let unit_tags = tags(record, self.unit_tags.as_deref(), Column::UnitTags)?;
        let Some(unit_tags) = unit_tags.as_ref().or(word_tags.as_ref()) else {
            tally.add_sentence(record);
            return Ok(());
        };
        let letters = letters(&tally.selection.languages)?;
        self.tagged_rows += 1;
        for letter in
            unit_tags.chars().filter(|&letter| letter.is_alphabetic() && read_letter(letter, &letters).is_none())
        {
            *self.dropped_letters.entry(letter.to_ascii_uppercase()).or_default() += 1;
        }
        let unit = Unit::from_letters(unit_tags, word_tags.as_deref().unwrap_or_default(), &record.text, &letters);
        tally.add_in(&unit, &letters);
        Ok(())
    }

    /// How many records had a column of tags.
    pub fn tagged_rows(&self) -> u64 {
        self.tagged_rows
    }

    /// How often each letter occurred that is neither a language nor `L`.
    pub fn dropped_letters(&self) -> &BTreeMap<char, u64> {
        &self.dropped_letters
    }
}

fn tags<'r>(record: &'r Sentence, named: Option<&str>, usual: Column) -> Result<Option<Cow<'r, str>>> {
    let origin = &record.origin;
    let Some(name) = named else { return Ok(usual.carried(origin)) };
    carried(origin, name)
        .map(Some)
        .ok_or_else(|| Error::unsuitable(format!("no column is called `{name}`")).at(&origin.place))
}

fn letters(languages: &[Name]) -> Result<Vec<Name>> {
    if let Some(language) = languages.iter().find(|name| name.chars().count() != 1 || name.eq_ignore_ascii_case("L")) {
        return Err(Error::usage(format!(
            "a transcript's languages are single letters other than L, as in --languages T,E; `{language}` is not one"
        )));
    }
    Ok(if languages.is_empty() { USUAL_LETTERS.map(Name::from).into() } else { languages.into() })
}
