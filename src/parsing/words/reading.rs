//! What a word may be read as, and the contexts in which it is.

use super::characters::{Case, is_stop};
use super::classifier::{Classifier, Features};
use super::vocabulary::Vocabulary;
use crate::sentence::{Kind, Name, Word};

/// An ambiguous reading is taken above this score, which is a probability of about 0.7.
const THRESHOLD: i32 = 20;

/// When a reading is taken. Each is the control character that starts the reading where it is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[repr(u8)]
pub(super) enum When {
    /// Where the classifier finds that the neighbours suit it.
    InContext = 1,
    /// In a part of what was typed together, as `kin` is `akin` in `sakin`.
    Attached,
    Always,
    /// Unless the word is typed as an acronym or initial is.
    UnlessAcronym,
    /// Unless it is typed as those are or as a name is. This is for guesses.
    UnlessName,
}

/// Another spelling of a word, or two words with a space between them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reading<'a> {
    pub(super) when: When,
    pub(super) text: &'a [u8],
}

impl<'a> Reading<'a> {
    /// The readings that were stored one after another. A full form that was found without annotation is none.
    pub(super) fn all(stored: &'a [u8]) -> impl Iterator<Item = Self> {
        let readings = stored.chunk_by(|_, next| When::from_repr(*next).is_none());
        readings.filter_map(|reading| Some(Self { when: When::from_repr(reading[0])?, text: &reading[1..] }))
    }

    pub(super) fn store(when: When, text: &str, stored: &mut Name) {
        stored.push((when as u8).into());
        stored.push_str(text);
    }

    /// The first word, if it has two.
    pub(super) fn head(&self) -> Option<&'a [u8]> {
        Some(&self.text[..self.text.iter().position(|&byte| byte == b' ')?])
    }

    pub(super) fn suits(&self, context: &Context, classifier: &Classifier, vocabulary: &Vocabulary) -> bool {
        match self.when {
            When::InContext => classifier.score(&context.features(self.text, vocabulary)) > THRESHOLD,
            When::Attached => context.is_attached(),
            When::Always => true,
            When::UnlessAcronym => context.look() != Look::Acronym,
            When::UnlessName => context.look() == Look::Plain,
        }
    }
}

/// What a word's capitals and period make it look like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Plain,
    Name,
    /// An acronym, an initial, an abbreviation, or the letter of an item in a list.
    Acronym,
}

/// A word between its neighbours. The one before has its normal form, and the others are only folded.
///
/// No sentence ends are needed: the edge of a sentence and a stop look the same.
pub(super) struct Context<'a> {
    before: Option<&'a Word>,
    word: &'a Word,
    after: Option<&'a Word>,
}

impl<'a> Context<'a> {
    pub(super) fn new(before: Option<&'a Word>, word: &'a Word, after: Option<&'a Word>) -> Self {
        let is_inside = |other: &&Word| other.kind != Kind::Emoji && !other.form.starts_with(is_stop);
        Self { before: before.filter(|_| !word.starts_line).filter(is_inside), word, after: after.filter(is_inside) }
    }

    pub(super) fn is_attached(&self) -> bool {
        self.before.is_some_and(|before| before.is_attached_to(self.word))
            || self.after.is_some_and(|after| self.word.is_attached_to(after))
    }

    pub(super) fn look(&self) -> Look {
        let is_letter = self.word.normal.len() == 1;
        if self.word.form.ends_with('.') || is_letter && self.after.is_some_and(|after| after.form == ")") {
            return Look::Acronym;
        }
        let neighbours = || [self.before, self.after].into_iter().flatten().filter(|word| word.kind == Kind::Letters);
        let is_shouted =
            || neighbours().count() > 0 && !neighbours().any(|word| word.form.contains(char::is_lowercase));
        match Case::of(&self.word.form) {
            Case::Lower => Look::Plain,
            Case::Title if self.before.is_none_or(|before| before.kind != Kind::Letters) => Look::Plain,
            _ if is_shouted() || self.is_attached() => Look::Plain,
            Case::Title if self.word.normal.len() > 2 => Look::Name,
            _ => Look::Acronym,
        }
    }

    /// What bears on whether the word is to be read as `reading` here.
    pub(super) fn features(&self, reading: &[u8], vocabulary: &Vocabulary) -> Features {
        let class = |word: Option<&Word>| match word {
            Some(word) if word.kind == Kind::Letters => {
                vocabulary.get(&word.normal).map_or(20, |entry| 21 + entry.foreignness / 101)
            }
            _ => word.map_or(u8::MAX, |word| word.kind as u8),
        };
        let (before, after, look) = (class(self.before), class(self.after), self.look() as u8);
        let mut features = Features::new();
        let word = features.add(&self.word.normal);
        let this = features.cross(word, reading);
        for neighbour in [self.before, self.after] {
            let normal = neighbour.map_or("", |neighbour| &neighbour.normal);
            features.cross(this, normal);
            features.cross(this, [u8::from(self.is_attached()), neighbour.map_or(0, |it| Case::of(&it.form) as u8)]);
        }
        features.cross(this, [u8::from(self.is_attached())]);
        features.cross(this, [look]);
        features.cross(this, [before]);
        features.cross(this, [after]);
        features.cross(this, [before, after]);
        features.add([look]);
        features
    }
}
