//! What a treebank shows about where words end: abbreviations, clitics and units.

mod learn;

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::characters::{Case, is_apostrophe, is_blank};
use super::fold;
use crate::parsing::profile::{Profile, is_listed};
use crate::sentence::Name;

/// Abbreviations that come before a name, and so never end a sentence.
const TITLES: [&str; 10] = ["dr", "dra", "fr", "mr", "mrs", "ms", "mt", "prof", "st", "vs"];
/// Abbreviations that may end a sentence.
const CLOSERS: [&str; 7] = ["co", "corp", "etc", "inc", "jr", "ltd", "sr"];
/// Words that are abbreviations only before a number, as in `No. 7`.
const BEFORE_NUMBERS: [&str; 18] = [
    "no", "nos", "art", "vol", "pp", "tel", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct",
    "nov", "dec",
];
/// No abbreviation or clitic is longer, in bytes.
const LONGEST: usize = 8;

/// How one treebank's language is written. Every word here is folded.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Conventions {
    /// It has a section of its own.
    #[serde(skip)]
    pub(super) profile: Arc<Profile>,
    /// Words whose period belongs to them.
    abbreviations: BTreeSet<Name>,
    /// Endings with an apostrophe that split from any word, longest first: `n't`, `'s`.
    clitics: Vec<Name>,
    /// Words that keep such an ending: `gov't`.
    #[serde(default)]
    unsplit: BTreeSet<Name>,
    /// Words that are parted from a number that they touch, with a `0` in its place: `0pcs`, `zone0`.
    #[serde(default)]
    units: BTreeSet<Name>,
    /// Single tokens that hold two words, each with its second word: `cannot` with `not`. Only version 1
    /// grammars have any; later ones have readings in their vocabulary.
    contractions: IndexMap<Name, Name, FxBuildHasher>,
}

impl Conventions {
    /// Whether the period between `word` and `after` belongs to the word.
    pub(super) fn is_abbreviation(&self, word: &str, after: &str) -> bool {
        if word.len() > LONGEST {
            return false;
        }
        let next = after.trim_start_matches(is_blank).chars().next();
        let is_initial = word.chars().count() == 1 && Case::of(word) == Case::Title && word != "I" && next.is_some();
        let folded = fold::letters(word);
        is_initial
            || self.abbreviates(&folded)
            || BEFORE_NUMBERS.contains(&folded.as_str()) && next.is_some_and(char::is_numeric)
    }

    pub(super) fn abbreviates(&self, folded: &str) -> bool {
        self.is_title(folded) || CLOSERS.contains(&folded) || self.abbreviations.contains(folded)
    }

    /// Whether an abbreviation always has a name after it.
    pub(super) fn is_title(&self, folded: &str) -> bool {
        TITLES.contains(&folded) || is_listed(&self.profile.titles, folded)
    }

    /// Whether the apostrophe or hyphen that starts `form` is part of the word, and not a quote or dash.
    pub(super) fn keeps_first_sign(&self, form: &str) -> bool {
        if form.len() > 2 * LONGEST {
            return false;
        }
        let folded = fold::letters(form);
        if !form.starts_with(is_apostrophe) {
            return self.profile.is_linker(&folded);
        }
        self.clitics.contains(&folded) || is_listed(&self.profile.elisions, folded.trim_matches('\''))
    }

    /// The clitic that a word ends in.
    pub(super) fn clitic(&self, folded: &str) -> Option<&Name> {
        self.clitics.iter().find(|clitic| folded.ends_with(clitic.as_str())).filter(|_| !self.unsplit.contains(folded))
    }

    /// The byte of `form` at which a second word starts, if one does.
    pub(super) fn second_word(&self, form: &str, folded: &str) -> Option<usize> {
        if let Some((cut, unit)) = beside_number(form) {
            return self.units.contains(&unit).then_some(cut);
        }
        let tail = match folded.contains('\'') {
            true => self.clitic(folded)?,
            false => self.contractions.get(folded)?,
        };
        let (at, _) = form.char_indices().rev().nth(tail.chars().count().checked_sub(1)?)?;
        let (head, typed_tail) = form.split_at(at);
        (head.contains(char::is_alphanumeric) && fold::letters(typed_tail) == *tail).then_some(at)
    }
}

/// For letters with a number on one side, the byte at which the two meet, and the letters with a `0` for the number.
fn beside_number(form: &str) -> Option<(usize, Name)> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let (cut, letters, unit) = match (form.as_bytes().first()?, form.as_bytes().last()?) {
        (b'0'..=b'9', _) => form.find(is_letter).map(|cut| (cut, &form[cut..], Name::new("0") + &form[cut..]))?,
        (_, b'0'..=b'9') => {
            form.rfind(is_letter).map(|last| (last + 1, &form[..=last], Name::new(&form[..=last]) + "0"))?
        }
        _ => return None,
    };
    letters.chars().all(is_letter).then(|| (cut, unit.to_lowercase()))
}
