//! The three ways to decide a clause's matrix language.

use serde::Serialize;

use super::Clause;
use crate::Name;
use crate::study::switching::runs::{Run, runs, word_counts};

/// The parts of speech that conventionally hold system morphemes.
pub const SYSTEM_CLASSES: [&str; 5] = ["DET", "AUX", "CCONJ", "SCONJ", "PRON"];

/// The matrix language of a sentence or clause by each method. `None` is a method that can't decide.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Verdicts<'s> {
    /// By the singleton (morpheme order) principle: the only language with two adjacent words in a mixed clause.
    pub singleton: Option<&'s str>,
    /// By the system morpheme principle: the only language that supplies a word of the system classes.
    pub system_morpheme: Option<&'s str>,
    /// The language with the most words.
    pub word_majority: Option<&'s str>,
}

impl<'s> Clause<'s> {
    /// The matrix language by each method, given the tags of the system classes.
    pub(super) fn verdicts(&self, system_classes: &[Name]) -> Verdicts<'s> {
        let runs = self.runs();
        let is_system = |tag: &str| system_classes.iter().any(|class| class.eq_ignore_ascii_case(tag));
        let system_words = self.tagged_words().filter(|(_, tag)| is_system(tag));
        Verdicts {
            singleton: by_singletons(&runs),
            system_morpheme: sole(system_words.map(|(language, _)| language)),
            word_majority: by_majority(&runs),
        }
    }

    /// The verdict against which the other methods are scored.
    pub(super) fn singleton(&self) -> Option<Name> {
        by_singletons(&self.runs()).map(Name::from)
    }

    fn runs(&self) -> Vec<Run<'s>> {
        runs(self.words.iter().map(|&(language, _)| language).enumerate())
    }
}

fn by_singletons<'s>(runs: &[Run<'s>]) -> Option<&'s str> {
    match runs {
        [] | [_] => None,
        // A single word between two of one language is an insertion, though no language has two adjacent words.
        [first, _, last] if first.language == last.language && runs.iter().all(|run| run.length == 1) => {
            Some(first.language)
        }
        _ => sole(runs.iter().filter(|run| run.length > 1).map(|run| run.language)),
    }
}

fn by_majority<'s>(runs: &[Run<'s>]) -> Option<&'s str> {
    let counts = word_counts(runs);
    let most = counts.iter().map(|&(_, words)| words).max()?;
    sole(counts.iter().filter(|&&(_, words)| words == most).map(|&(language, _)| language))
}

/// The language, if there is exactly one.
fn sole<'s>(mut languages: impl Iterator<Item = &'s str>) -> Option<&'s str> {
    let first = languages.next()?;
    languages.all(|language| language == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sentence;
    use crate::sentence::testing::{lettered, sentence};
    use crate::study::switching::Selection;

    fn verdicts(sentence: &Sentence) -> Verdicts<'_> {
        Clause::whole(sentence, &Selection::default()).verdicts(&SYSTEM_CLASSES.map(Name::from))
    }

    #[test]
    fn the_singleton_principle_needs_one_language_with_adjacent_words() {
        let cases = [
            ("aab", Some("a")),
            ("abba", Some("b")),
            ("aba", Some("a")),
            ("aabca", Some("a")),
            ("aabb", None),
            ("ab", None),
            ("aa", None),
            ("abc", None),
        ];
        for (letters, matrix) in cases {
            assert_eq!(verdicts(&lettered(letters)).singleton, matrix, "{letters}");
        }
    }

    #[test]
    fn system_morphemes_can_outvote_the_majority() {
        let mixed = sentence("super/ADV/en late/ADJ/en ang/DET/tl delivery/NOUN/en");
        let expected = Verdicts { singleton: Some("en"), system_morpheme: Some("tl"), word_majority: Some("en") };
        assert_eq!(verdicts(&mixed), expected);
        let sentence = sentence("but/CCONJ/en siya/PRON/tl");
        assert_eq!(verdicts(&sentence), Verdicts { singleton: None, system_morpheme: None, word_majority: None });
    }
}
