//! Which words count, and the runs of one language that they form.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::sentence::tags::{MIXED, OTHER};
use crate::{Name, Word};

/// Which words the measures count. Words of no language never do.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Which words count"))]
pub struct Selection {
    /// The languages to count, such as en,tl. By default, all.
    #[cfg_attr(feature = "cli", arg(long, value_name = "LANG", value_delimiter = ','))]
    pub languages: Vec<Name>,
    /// What to do with proper names.
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub names: Names,
    /// What to do with words that switch inside.
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub mixed: Mixed,
}

/// What to do with words that are tagged as proper names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Names {
    /// Leave them out, so that a name makes no switch.
    #[default]
    Skip,
    /// Count each as a word of its language.
    Keep,
}

/// What to do with words that switch inside, such as `nag-drive`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Mixed {
    /// Leave them out.
    #[default]
    Skip,
    /// Count them as a language of their own.
    Keep,
    /// In the measures, count each known part as a word. Elsewhere, leave them out.
    Split,
}

/// A word that counts: its index in the sentence, and its language.
pub(super) type Counted<'s> = (usize, &'s str);

impl Selection {
    /// The language that a word counts for, if it counts.
    #[inline]
    pub fn language<'w>(&self, word: &'w Word) -> Option<&'w str> {
        let language = word.lang.as_deref().filter(|_| !self.skips_as_name(word))?;
        let counts = if language == MIXED { self.mixed == Mixed::Keep } else { self.picks(language) };
        counts.then_some(language)
    }

    pub(crate) fn skips_as_name(&self, word: &Word) -> bool {
        self.names == Names::Skip && word.is_name()
    }

    fn picks(&self, language: &str) -> bool {
        language != OTHER
            && (self.languages.is_empty() || self.languages.iter().any(|picked| picked.eq_ignore_ascii_case(language)))
    }

    /// The whole words that count.
    pub(super) fn words<'s>(&self, words: &'s [Word]) -> impl Iterator<Item = Counted<'s>> {
        words.iter().enumerate().filter_map(|(index, word)| Some((index, self.language(word)?)))
    }

    /// The runs of the words that count, and of the parts of mixed words where those do.
    pub(crate) fn runs<'s>(&self, words: &'s [Word]) -> Vec<Run<'s>> {
        if self.mixed != Mixed::Split {
            return runs(self.words(words));
        }
        runs(words.iter().enumerate().filter(|(_, word)| !self.skips_as_name(word)).flat_map(|(index, word)| {
            let parts = word.morphemes.iter().map(|part| part.lang.as_str()).filter(|language| self.picks(language));
            self.language(word).into_iter().chain(parts).map(move |language| (index, language))
        }))
    }
}

/// A longest run of counted words in one language, inside one sentence.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Run<'s> {
    pub language: &'s str,
    /// How many counted words it has.
    pub length: u64,
    /// From its first word to its last, with any uncounted ones between them.
    pub words: Range<usize>,
    /// The language that a lone item interrupts; for any other run, its own.
    pub host: &'s str,
}

impl Run<'_> {
    pub fn is_lone(&self) -> bool {
        !is_same(self.language, self.host)
    }
}

/// Groups a sentence's counted words into runs, and finds the lone items among them.
///
/// The host is the language of the latest run of two or more words. Before the first such run it is that run's
/// language, and in a sentence without one, the first word's. So in `A B A` only `B` is lone.
pub(super) fn runs<'s>(counted: impl Iterator<Item = Counted<'s>>) -> Vec<Run<'s>> {
    let mut runs: Vec<Run> = Vec::new();
    for (index, language) in counted {
        match runs.last_mut() {
            Some(run) if is_same(run.language, language) => {
                run.length += 1;
                run.words.end = index + 1;
            }
            _ => runs.push(Run { language, length: 1, words: index..index + 1, host: language }),
        }
    }
    let mut host = runs.iter().find(|run| run.length > 1).or(runs.first()).map_or("", |run| run.language);
    for run in &mut runs {
        if run.length > 1 {
            host = run.language;
        }
        run.host = host;
    }
    runs
}

/// Compares two codes. They are so short that `==`, which calls `memcmp`, is a tenth of the time of `metrics`.
fn is_same(one: &str, other: &str) -> bool {
    one.bytes().eq(other.bytes())
}

/// Each language's number of words, in order of first appearance.
pub(super) fn word_counts<'s>(runs: &[Run<'s>]) -> Vec<(&'s str, u64)> {
    let mut counts: Vec<(&str, u64)> = Vec::new();
    for run in runs {
        match counts.iter_mut().find(|(language, _)| is_same(language, run.language)) {
            Some((_, count)) => *count += run.length,
            None => counts.push((run.language, run.length)),
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::Morpheme;

    fn lone(languages: &str) -> Vec<usize> {
        let runs = runs(languages.split(' ').enumerate());
        runs.iter().filter(|run| run.is_lone()).map(|run| run.words.start).collect()
    }

    #[test]
    fn a_lone_item_is_one_word_outside_its_hosts_language() {
        assert_eq!(lone("a b a"), [1]);
        assert_eq!(lone("b a a"), [0]);
        assert_eq!(lone("b a b a a"), [0, 2]);
        assert_eq!(lone("a a a a b b a b b"), [6]);
        assert!(lone("a a b b").is_empty());
        assert!(lone("a").is_empty());
    }

    #[test]
    fn options_decide_which_words_count() {
        let mut drive = Word::tagged("nag-drive", "mixed", "VERB");
        drive.morphemes = [("nag-", "tl"), ("drive", "en")]
            .map(|(form, lang)| Morpheme { form: form.into(), lang: lang.into() })
            .into();
        let words = [
            drive,
            Word::tagged("si", "tl", "DET"),
            Word::tagged("Mary", "en", "PROPN"),
            Word::tagged("!", "other", "PUNCT"),
        ];
        let languages =
            |selection: Selection| selection.runs(&words).iter().map(|run| run.language).collect::<Vec<_>>();

        assert_eq!(languages(Selection::default()), ["tl"]);
        assert_eq!(languages(Selection { names: Names::Keep, ..Selection::default() }), ["tl", "en"]);
        assert_eq!(languages(Selection { mixed: Mixed::Keep, ..Selection::default() }), ["mixed", "tl"]);
        assert_eq!(languages(Selection { mixed: Mixed::Split, ..Selection::default() }), ["tl", "en", "tl"]);
        assert_eq!(
            languages(Selection { languages: vec!["EN".into()], names: Names::Keep, mixed: Mixed::Split }),
            ["en"]
        );
    }
}
