//! The runs of one language that a sentence's counted words form.

use std::ops::Range;

use crate::Word;
use crate::sentence::switch::Selection;

impl Selection {
    pub(crate) fn runs<'s>(&self, words: &'s [Word]) -> Vec<Run<'s>> {
        runs(self.counted(words).map(|counted| (counted.index, counted.language)))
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
    pub(crate) fn is_lone(&self) -> bool {
        !is_same(self.language, self.host)
    }
}

/// Groups a sentence's counted words into runs, and finds the lone items among them.
///
/// The host is the language of the latest run of two or more words. Before the first such run it is that run's
/// language, and in a sentence without one, the first word's. So in `A B A` only `B` is lone.
pub(super) fn runs<'s>(counted: impl Iterator<Item = (usize, &'s str)>) -> Vec<Run<'s>> {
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
}
