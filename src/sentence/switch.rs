//! What a switch is. Every count, listing and search of switches rests on this file.
//!
//! A switch lies between two words that count, that differ in language, and that have no word that counts between
//! them. [`Selection`] says which words count. None lies between two texts: see [`Origin::text`](super::Origin::text).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tags::{self, MIXED, OTHER};
use super::{Name, Sentence, Word};

/// What corpora write in place of a language: for signs, names, acronyms, and words that are unknown, foreign or
/// in both languages.
#[rustfmt::skip]
const NO_LANGUAGES: &[&str] = &[
    OTHER, "oth", "others", "rest", "none", "n/a", "null", "x", "o", "?",
    "und", "undef", "undefined", "undetermined", "unk", "unknown", "mis", "zxx", "foreign",
    "univ", "universal", "neutral", "punct", "punctuation", "symbol", "number", "emoji", "url",
    "sym", "num", "sign", "emoticon", "emt", "hashtag", "mention", "oov",
    "ne", "name", "named", "acro", "acronym", "ambiguous", "ambig", "amb", "both", "shared",
];

/// Whether a code names one language. `mixed`, `other`, `und`, `univ`, `ne`, `eng&spa` and their kind don't.
pub(crate) fn is_language(code: &str) -> bool {
    // Nearly every word has a code of two letters.
    if let [first, second] = code.as_bytes() {
        return !matches!(&[*first, *second].map(|letter| letter.to_ascii_lowercase()), b"ne" | b"fw" | b"na");
    }
    // A subtype, as in `NE.PER` or `ne-loc`, makes no difference.
    let kind = code.split(['.', '-', '_', ':']).next().unwrap_or_default();
    let is_listed = NO_LANGUAGES.iter().any(|listed| listed.eq_ignore_ascii_case(kind));
    !(is_listed || kind.is_empty() || code.contains(['&', '/']) || is_mixed(code))
}

/// Whether a word with this code is in some language or languages, even if nobody knows which.
pub(crate) fn is_speech(code: &str) -> bool {
    is_language(code) || is_mixed(code) || code == tags::UNDETERMINED
}

/// Whether a code marks a word that switches inside: `mixed`, or CHAT's `eng+spa`.
pub(crate) fn is_mixed(code: &str) -> bool {
    code.len() > 2 && (code.eq_ignore_ascii_case(MIXED) || code.eq_ignore_ascii_case("mix") || code.contains('+'))
}

/// Which words count, and so can make a switch.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    /// The codes to count, such as `en` and `tl`, or `ne` where that is Nepali. If empty, all that name one
    /// language, as `mixed`, `other`, `und` and `ne` don't.
    pub languages: Vec<Name>,
    /// What to do with proper names.
    pub names: Names,
    /// What to do with words that switch inside.
    pub mixed: Mixed,
}

/// What to do with words that are tagged as proper names.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray, strum::EnumMessage,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Names {
    /// Leave them out, so that a name makes no switch.
    #[default]
    Skip,
    /// Count each as a word of its language.
    Keep,
}

/// What to do with words that switch inside.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray, strum::EnumMessage,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mixed {
    /// Leave them out.
    #[default]
    Skip,
    /// Count them as a language of their own.
    Keep,
    /// Count each part as a word, where the parts are known.
    Split,
}

/// Follows a run of sentences from text to text. They may come from separate calls, which each number from 1.
#[derive(Debug, Clone, Default)]
pub(crate) struct TextEnds(Option<(u64, Option<Arc<str>>)>);

impl TextEnds {
    /// Whether the next sentence is in another text than the last.
    pub(crate) fn is_before(&mut self, sentence: &Sentence) -> bool {
        let (text, file) = (sentence.origin.text(), &sentence.origin.place.file);
        let is_new = sentence.starts_a_text() || self.0.as_ref().is_none_or(|last| (last.0, &last.1) != (text, file));
        if is_new {
            self.0 = Some((text, file.clone()));
        }
        is_new
    }
}

/// A word that counts, or a part of one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Counted<'s> {
    /// The word's index in its sentence.
    pub index: usize,
    pub form: &'s str,
    pub language: &'s str,
}

impl Selection {
    /// The language that a whole word counts for, if it counts.
    #[inline]
    pub(crate) fn language<'w>(&self, word: &'w Word) -> Option<&'w str> {
        self.language_of(word.lang.as_deref()?, word.pos.as_deref())
    }

    /// The same, for a word of which only the code and the tag are known.
    #[inline]
    pub(crate) fn language_of<'w>(&self, code: &'w str, tag: Option<&str>) -> Option<&'w str> {
        if self.names == Names::Skip && tag.is_some_and(tags::is_name) {
            return None;
        }
        if is_mixed(code) { (self.mixed == Mixed::Keep).then_some(MIXED) } else { self.picks(code).then_some(code) }
    }

    pub(crate) fn skips_as_name(&self, word: &Word) -> bool {
        self.names == Names::Skip && word.is_name()
    }

    fn picks(&self, code: &str) -> bool {
        if self.languages.is_empty() {
            return is_language(code);
        }
        code != OTHER && self.languages.iter().any(|picked| picked.eq_ignore_ascii_case(code))
    }

    /// The form and language of a word if it counts, or of those of its parts that do.
    pub(crate) fn parts<'w>(&self, word: &'w Word) -> impl Iterator<Item = (&'w str, &'w str)> + Clone {
        let whole = self.language(word).map(|language| (word.form.as_str(), language));
        let is_split = self.mixed == Mixed::Split && whole.is_none() && !self.skips_as_name(word);
        let parts = if is_split { word.morphemes.as_slice() } else { &[] };
        let parts = parts.iter().filter(|part| self.picks(&part.lang));
        whole.into_iter().chain(parts.map(|part| (part.form.as_str(), part.lang.as_str())))
    }

    /// All that counts in a sentence, in order.
    pub(crate) fn counted<'s>(&self, words: &'s [Word]) -> impl Iterator<Item = Counted<'s>> + Clone {
        words
            .iter()
            .enumerate()
            .flat_map(|(index, word)| self.parts(word).map(move |(form, language)| Counted { index, form, language }))
    }

    /// The switches inside a sentence, in order, as the indices of the word before and the word after.
    ///
    /// The two are the same for a switch between the parts of a word. A phrase holds a switch if it holds both.
    pub(crate) fn switches(&self, words: &[Word]) -> impl Iterator<Item = [usize; 2]> {
        let mut last = None;
        self.counted(words).filter_map(move |after| {
            let before: Counted = last.replace(after)?;
            (before.language != after.language).then_some([before.index, after.index])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::Morpheme;
    use crate::sentence::testing::sentence;

    #[test]
    fn only_a_language_makes_a_switch() {
        for code in "other und univ ne NE.PER acro unk ambiguous fw OTH eng&spa eng+spa Mixed _ undef zxx shared_en NA"
            .split(' ')
        {
            let words = sentence(&format!("a/X/tl b/X/{code} c/X/tl d/X/en")).words;
            assert_eq!(Vec::from_iter(Selection::default().switches(&words)), [[2, 3]], "{code}");
        }
        assert!(
            ["tl", "eng", "lang1", "pt-br", "nl", "nep", "S"].into_iter().all(is_language) && !is_language("en/tl")
        );
    }

    #[test]
    fn a_code_that_is_asked_for_is_a_language() {
        let nepali = Selection { languages: vec!["ne".into(), "EN".into()], ..Selection::default() };
        assert_eq!(Vec::from_iter(nepali.switches(&sentence("a/X/ne b/X/hi c/X/en").words)), [[0, 2]]);
    }

    #[test]
    fn names_and_mixed_words_count_when_asked() {
        let mut words = sentence("siya/PRON/tl nag-drive/VERB/mixed kay/ADP/tl John/PROPN/en daw/PART/tl").words;
        let part = |form: &str, lang: &str| Morpheme { form: form.into(), lang: lang.into() };
        words[1].morphemes = vec![part("nag-", "tl"), part("drive", "en")];
        let switches =
            |names, mixed| Vec::from_iter(Selection { languages: Vec::new(), names, mixed }.switches(&words));
        assert!(switches(Names::Skip, Mixed::Skip).is_empty());
        assert_eq!(switches(Names::Keep, Mixed::Skip), [[2, 3], [3, 4]]);
        assert_eq!(switches(Names::Skip, Mixed::Keep), [[0, 1], [1, 2]]);
        assert_eq!(switches(Names::Skip, Mixed::Split), [[1, 1], [1, 2]]);
    }
}
