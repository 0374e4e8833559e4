//! What a table knows of a word, and which words it counts.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, VariantArray};

use crate::sentence::{Kind, tags};
use crate::{Error, Result, Word};

/// The language under which a word with none is counted.
pub(crate) const NO_LANGUAGE: &str = tags::UNDETERMINED;
/// The tag under which a word with none is counted.
pub(crate) const NO_TAG: &str = "X";

/// The parts of speech that a table counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray, EnumMessage)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TagSet {
    /// The words' own tags: UPOS, or any other set.
    #[default]
    #[strum(serialize = "upos", serialize = "as-given")]
    AsGiven,
    /// The thesis's nine classes.
    Thesis,
}

/// What a table knows of a word: its language and part of speech. It is written `NOUN:en`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Class<'t> {
    pub lang: &'t str,
    pub tag: &'t str,
}

/// Whether a word is part of its sentence's structure, as punctuation and decorative emoji are not.
pub(crate) fn is_structural(word: &Word) -> bool {
    word.kind != Kind::Emoji && !word.pos.as_deref().is_some_and(tags::is_punctuation)
}

/// Whether a table counts a word. It skips symbols too.
pub(crate) fn is_counted(word: &Word) -> bool {
    is_structural(word) && word.pos.as_deref() != Some("SYM")
}

/// Whether a word is in none of the grammar's languages, so that its tag means nothing.
pub(crate) fn is_undetermined(word: &Word) -> bool {
    word.lang.as_deref() == Some(tags::UNDETERMINED)
}

impl TagSet {
    /// The class under which a word is counted.
    pub(crate) fn class_of(self, word: &Word) -> Result<Class<'_>> {
        let tag = self.view(word.pos.as_deref().unwrap_or(NO_TAG))?;
        Ok(Class { lang: word.lang.as_deref().unwrap_or(NO_LANGUAGE), tag })
    }

    pub(super) fn view(self, tag: &str) -> Result<&str> {
        if self == TagSet::AsGiven || tags::THESIS_CLASSES.iter().any(|(class, _)| *class == tag) {
            return Ok(tag);
        }
        tags::thesis_class(tag).ok_or_else(|| {
            Error::unsuitable(format!(
                "the tag `{tag}` is not UPOS, so it belongs to none of the thesis's nine classes"
            ))
        })
    }
}

impl fmt::Display for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.tag, self.lang)
    }
}
