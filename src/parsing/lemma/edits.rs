//! The ways from a word to its lemma. A change at the front and one at the back combine freely, so a small treebank
//! covers pairs of affixes that it never shows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Name;

/// Longer words are their own lemmas, which bounds the work for one word.
const LONGEST_WORD: usize = 64;
/// The letters that a lemma must share with its word. Fewer is suppletion, which only the memory can hold.
const LEAST_SHARED: usize = 2;
/// A change that fewer words show is taken for a slip of the annotator's.
const LEAST_WORDS: usize = 2;
/// The most changes of each kind that are kept.
const MOST_CHANGES: usize = 400;

/// What happens at the start of a stem, once a prefix of any length is cut off.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Onset {
    Kept,
    /// These letters, which follow the first one or two, are dropped: `s-um-ulat`.
    Infix(Name),
    /// The prefix's last letter had swallowed the lemma's first: `nam-aril` from `baril`.
    Fused {
        last: char,
        first: char,
    },
}

/// What happens at the end of a stem.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Ending {
    pub cut: Name,
    pub added: Name,
    /// A change to the last letter but one of what is left: `putul-in` from `putol`.
    pub mutation: Option<(char, char)>,
}

/// The changes that a treebank showed, besides those that change nothing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Edits {
    onsets: Vec<Onset>,
    endings: Vec<Ending>,
}

/// A word without its prefix and infix.
pub(super) struct Stem<'a> {
    pub prefix: &'a str,
    pub onset: &'a Onset,
    pub text: Name,
}

pub(super) static NO_ENDING: Ending = Ending { cut: Name::const_new(""), added: Name::const_new(""), mutation: None };

impl Edits {
    /// Adds the changes that lead from distinct words to their lemmas.
    pub(super) fn learn<'w>(&mut self, pairs: impl Iterator<Item = (&'w str, &'w str)>) {
        let changed = pairs.filter(|(word, lemma)| word != lemma && word.len() <= LONGEST_WORD);
        let (onsets, endings): (Vec<_>, Vec<_>) = changed.filter_map(|(word, lemma)| align(word, lemma)).unzip();
        add_commonest(&mut self.onsets, onsets, &Onset::Kept);
        add_commonest(&mut self.endings, endings, &NO_ENDING);
    }

    /// Each way to take a prefix and an infix off `word`. The first takes nothing off.
    pub(super) fn stems<'a>(&'a self, word: &'a str) -> Vec<Stem<'a>> {
        let mut stems = Vec::with_capacity(2 * word.len().min(LONGEST_WORD));
        stems.push(Stem { prefix: "", onset: &Onset::Kept, text: word.into() });
        if word.len() > LONGEST_WORD {
            return stems;
        }
        for (start, _) in word.char_indices().rev().skip(LEAST_SHARED - 1).filter(|(_, letter)| *letter != '-') {
            let (prefix, rest) = word.split_at(start);
            let onsets = self.onsets.iter().filter(|onset| onset.may_fit(prefix, rest));
            for onset in onsets.chain((start > 0).then_some(&Onset::Kept)) {
                stems.extend(onset.undo(prefix, rest).map(|text| Stem { prefix, onset, text }));
            }
        }
        stems
    }

    /// The endings that `word` may have. The first changes nothing.
    pub(super) fn endings(&self, word: &str) -> Vec<&Ending> {
        // Nearly all fail on their last byte, which is much quicker to compare than a suffix.
        let may_fit =
            |ending: &&Ending| ending.cut.bytes().next_back().is_none_or(|last| word.bytes().next_back() == Some(last));
        let endings = self.endings.iter().filter(may_fit).filter(|ending| ending.undo(word).is_some());
        [&NO_ENDING].into_iter().chain(endings).collect()
    }

    /// Each infix that is known.
    pub(super) fn infixes(&self) -> impl Iterator<Item = &str> {
        self.onsets.iter().filter_map(|onset| if let Onset::Infix(infix) = onset { Some(&**infix) } else { None })
    }
}

impl Onset {
    /// A quick test, which nearly all fail.
    fn may_fit(&self, prefix: &str, rest: &str) -> bool {
        match (self, rest.as_bytes()) {
            (Self::Infix(infix), &[a, b, c, ..]) if (a | b).is_ascii() => {
                infix.as_bytes().first().is_none_or(|&first| first == b || first == c)
            }
            (Self::Fused { last, .. }, _) => prefix.ends_with(*last),
            _ => true,
        }
    }

    fn undo(&self, prefix: &str, rest: &str) -> Option<Name> {
        match self {
            Self::Kept => Some(rest.into()),
            Self::Infix(infix) => rest.char_indices().skip(1).take(2).find_map(|(at, _)| {
                let after = rest[at..].strip_prefix(infix.as_str())?;
                Some(Name::new(&rest[..at]) + after)
            }),
            Self::Fused { last, first } => prefix.ends_with(*last).then(|| Name::from_iter([first]) + rest),
        }
    }
}

impl Ending {
    /// The lemma of a stem that has this ending.
    pub(super) fn undo(&self, stem: &str) -> Option<Name> {
        let kept = stem.strip_suffix(self.cut.as_str())?;
        let mut lemma = Name::new(kept);
        let (at, last_but_one) = kept.char_indices().nth_back(LEAST_SHARED - 1).unwrap_or_default();
        match self.mutation {
            _ if last_but_one == '\0' && *self != NO_ENDING => return None,
            Some((from, _)) if from != last_but_one => return None,
            Some((from, to)) => lemma.replace_range(at..at + from.len_utf8(), to.encode_utf8(&mut [0; 4])),
            None => {}
        }
        Some(lemma + &self.added)
    }

    /// The ending that turns `stem` into `lemma`, if they start alike.
    fn between(stem: &[char], lemma: &[char]) -> Option<Self> {
        let shared = stem.iter().zip(lemma).take_while(|(a, b)| a == b).count();
        let text = |letters: &[char]| letters.iter().collect();
        match (&stem[shared..], &lemma[shared..]) {
            _ if shared < LEAST_SHARED => None,
            ([from, next, cut @ ..], [to, last]) if next == last => {
                Some(Self { cut: text(cut), added: Name::default(), mutation: Some((*from, *to)) })
            }
            (cut, added) => Some(Self { cut: text(cut), added: text(added), mutation: None }),
        }
    }
}

/// The changes that lead from `word` to `lemma` and make up the fewest letters.
fn align(word: &str, lemma: &str) -> Option<(Onset, Ending)> {
    let (word, lemma): (Vec<char>, Vec<char>) = (word.chars().collect(), lemma.chars().collect());
    let first = *lemma.first()?;
    let mut ways = Vec::new();
    for start in 0..word.len() {
        let rest = &word[start..];
        ways.push((0, Onset::Kept, rest.to_vec()));
        for at in (1..=2).filter(|at| at + 2 < rest.len()) {
            let infix = Onset::Infix(rest[at..at + 2].iter().collect());
            ways.push((at, infix, [&rest[..at], &rest[at + 2..]].concat()));
        }
        if let Some(&last) = word[..start].last() {
            ways.push((3, Onset::Fused { last, first }, [&[first], rest].concat()));
        }
    }
    let ways = ways.into_iter().filter_map(|(cost, onset, stem)| {
        let ending = Ending::between(&stem, &lemma)?;
        let made_up = ending.added.chars().count() + usize::from(ending.mutation.is_some());
        Some((cost + 2 * made_up, onset, ending))
    });
    ways.min_by_key(|(cost, _, ending)| (*cost, ending.cut.len())).map(|(_, onset, ending)| (onset, ending))
}

fn add_commonest<T: Ord>(known: &mut Vec<T>, seen: Vec<T>, no_change: &T) {
    let mut counts = BTreeMap::new();
    for change in seen.into_iter().filter(|change| change != no_change && !known.contains(change)) {
        *counts.entry(change).or_insert(0) += 1;
    }
    let mut counts: Vec<(T, usize)> = counts.into_iter().filter(|(_, count)| *count >= LEAST_WORDS).collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    known.extend(counts.into_iter().take(MOST_CHANGES).map(|(change, _)| change));
}
