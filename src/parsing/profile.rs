//! What is particular to a language and can't be learned. A grammar stores its profile, and most have the empty one.
//!
//! The profiles that `learn` knows are the JSON files in `profile/`. Every word in them is in lower case.
//! Morphology needs code, which a profile names.

mod tagalog;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

pub(crate) use tagalog::Reading;

use crate::sentence::{Kind, Name, Word};

const BUILT_IN: [&str; 1] = [include_str!("profile/tagalog.json")];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Profile {
    /// The code of the language.
    pub language: Option<Name>,
    pub linker: Option<Linker>,
    /// Abbreviations that come before a name.
    pub titles: Vec<Name>,
    /// Words that are written with an apostrophe for a lost first syllable, as `'yung` is for `iyong`.
    pub elisions: Vec<Name>,
    /// Letters that make an amount of the digits after them, in each case that they are typed in, longest first.
    pub currencies: Vec<Name>,
    /// Prefixes that people often write apart from their stem.
    pub detached_prefixes: IndexSet<Name, FxBuildHasher>,
    /// How those of them begin that may also be conjunctions.
    pub conjunction_prefixes: Vec<Name>,
    /// A character, what texters type it for, and the cost of that in eighths of a nat.
    pub shorthand: Vec<(char, Name, i32)>,
    /// The character that doubles the word before it, as in `araw2`.
    pub doubler: Option<char>,
    /// How affixes go on stems, among them those of other languages.
    pub morphology: Option<Morphology>,
    /// Words that are spelled like another language's, where counts can't tell them from a popular loan: native words,
    /// old loans, and the short spellings of chat. Each language keeps its own count, and the context decides.
    pub homographs: Vec<Name>,
    /// Letters outside the old alphabet, which mostly mark names and loans.
    pub foreign_letters: Name,
    pub loose_prefix: Option<LoosePrefix>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Morphology {
    Tagalog,
}

/// A detached prefix that passes for a word of another language, as `i` does in `i send mo` and `pwede i adjust`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct LoosePrefix {
    form: Name,
    /// Words that mostly have a verb after them.
    before_verb: Vec<Name>,
    /// The pronouns that follow a verb as its agent.
    after_verb: Vec<Name>,
}

/// A bound clitic that follows a vowel, or shares its first letter with its host: `bago -ng`, `ngayon -ng`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Linker {
    /// The clitic as a word of its own, with its hyphen.
    pub form: Name,
    /// Particles and short pronouns that never follow it.
    pub never_before: Vec<Name>,
    /// Words that have grown together with it.
    pub fused: Vec<Name>,
    /// Endings which show that an unknown host has the shared letter.
    pub sharing_endings: Vec<Name>,
    /// Words whose host has that letter before a number or before the second word: `taong gulang` is from `taon`,
    /// "year", and not from the commoner `tao`, "person".
    pub sharing_before: Vec<(Name, Name)>,
    /// Other clitics that swallow that letter, as in `ngayo'y`.
    pub swallowers: Vec<Name>,
}

impl Profile {
    /// The profile for material with these languages and words: that of one of the languages, or one whose linker is
    /// among the words, or else the empty one. This alone turns a language's rules on.
    pub(crate) fn choose<'a>(languages: &[&str], words: impl Iterator<Item = &'a Word> + Clone) -> Self {
        let suits = |profile: &Self| {
            profile.language.as_deref().is_some_and(|language| languages.contains(&language))
                || words.clone().any(|word| profile.is_linker(&word.form))
        };
        let parsed = |json| serde_json::from_str(json).expect("a test reads each built-in profile");
        BUILT_IN.into_iter().map(parsed).find(suits).unwrap_or_default()
    }

    /// The profile of a language, which is empty for most.
    pub(crate) fn of(language: &str) -> Self {
        Self::choose(&[language], std::iter::empty())
    }

    pub(crate) fn is_linker(&self, form: &str) -> bool {
        self.linker.as_ref().is_some_and(|linker| linker.form.eq_ignore_ascii_case(form))
    }

    /// Whether `prefix` is written apart from `stem`, as in `nag download`. Both must be tagged.
    pub(crate) fn is_detached_prefix(&self, prefix: &Word, stem: &Word) -> bool {
        let is_conjunction = || {
            prefix.pos.as_deref() == Some("SCONJ")
                && self.conjunction_prefixes.iter().any(|start| prefix.normal.starts_with(start.as_str()))
        };
        prefix.lang == self.language
            && stem.kind == Kind::Letters
            && !matches!(stem.pos.as_deref(), Some("PRON" | "DET" | "PART" | "ADP" | "CCONJ" | "SCONJ"))
            && self.detached_prefixes.contains(&prefix.normal)
            && !is_conjunction()
    }

    /// The place of its language among others.
    pub(crate) fn index_in(&self, languages: &[Name]) -> Option<usize> {
        languages.iter().position(|language| Some(language) == self.language.as_ref())
    }

    /// Calls `visit` with each way to read a lower-case word as affixes on a stem, and that stem.
    pub(crate) fn for_each_reading(&self, word: &str, visit: &mut impl FnMut(&Reading, &str)) {
        if let Some(Morphology::Tagalog) = self.morphology {
            tagalog::for_each_reading(word, visit);
        }
    }

    /// Whether the word at `index` is an affix that stands alone, whatever its neighbours' languages.
    pub(crate) fn is_loose_affix(&self, words: &[Word], index: usize) -> bool {
        let is_among = |word: Option<&Word>, list| word.is_some_and(|word| is_listed(list, &word.normal));
        match self.loose_prefix.as_ref().filter(|prefix| prefix.form == words[index].normal) {
            Some(prefix) => {
                is_among(words[..index].last(), &prefix.before_verb)
                    || is_among(words.get(index + 2), &prefix.after_verb)
            }
            None => self.is_linker(&words[index].form),
        }
    }

    /// How much a listed word shows of the language's spelling.
    pub(crate) fn spelling_weight(&self, word: &str) -> f64 {
        if word.contains(|letter| self.foreign_letters.contains(letter)) { 0.1 } else { 1.0 }
    }

    /// Whether a stored profile is one that the code can follow.
    pub(crate) fn is_sound(&self) -> bool {
        let is_clitic = |form: &Name| Word::new(form.clone()).bound_clitic().is_some_and(|letters| letters.len() > 1);
        self.linker.as_ref().is_none_or(|linker| is_clitic(&linker.form))
            && self.shorthand.iter().all(|(_, _, cost)| (1..=255).contains(cost))
    }
}

impl Linker {
    /// Its letters as typed: `ng`.
    pub(crate) fn letters(&self) -> &str {
        &self.form[1..]
    }

    /// The letter that it may share with its host.
    pub(crate) fn shared(&self) -> char {
        self.form.as_bytes()[1].to_ascii_lowercase().into()
    }

    /// A host and the linker as one word: `bago` gives `bagong`, and `ngayon` gives `ngayong`.
    pub(crate) fn joined(&self, host: &str) -> Name {
        Name::new(host.strip_suffix(|last: char| last.to_ascii_lowercase() == self.shared()).unwrap_or(host))
            + self.letters()
    }

    /// Whether it can come just before `next`.
    pub(crate) fn may_precede(&self, next: Option<&Word>) -> bool {
        next.is_some_and(|next| {
            !is_listed(&self.never_before, &next.normal) && !matches!(next.normal.as_str(), "." | "," | "!" | "?")
        })
    }
}

/// Whether a short list has a word. Comparing first letters saves most calls to `memcmp`.
pub(crate) fn is_listed(list: &[Name], word: &str) -> bool {
    list.iter().any(|listed| listed.as_bytes().first() == word.as_bytes().first() && listed == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_profile_is_sound_and_has_no_unknown_key() {
        for json in BUILT_IN {
            let profile: Profile = serde_json::from_str(json).unwrap();
            assert!(profile.is_sound());
            assert_eq!(serde_json::to_value(profile).unwrap(), json.parse::<serde_json::Value>().unwrap());
        }
    }

    #[test]
    fn a_language_or_its_linker_turns_a_profile_on() {
        let chosen = |languages, form| Profile::choose(languages, [Word::new(form)].iter());
        assert_eq!(chosen(&["en", "tl"], "bago").language.as_deref(), Some("tl"));
        assert_eq!(chosen(&[], "-NG"), Profile::of("tl"));
        assert_eq!(chosen(&["de", "tr"], "ng"), Profile::default());
    }
}
