//! What a treebank shows about where words end: abbreviations, clitics and contractions.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::characters::{Case, is_apostrophe, is_blank};
use super::{fold, scan, taglish};
use crate::sentence::{Kind, Name, Sentence};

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
    /// Whether the treebank splits off the Tagalog linker, which turns on the rules in [`taglish`].
    pub(super) is_taglish: bool,
    /// Words whose period belongs to them.
    abbreviations: BTreeSet<Name>,
    /// Endings with an apostrophe that split from any word, longest first: `n't`, `'s`.
    clitics: Vec<Name>,
    /// Single tokens that hold two words, each with its second word: `cannot` with `not`.
    contractions: IndexMap<Name, Name, FxBuildHasher>,
}

/// How often a token occurs in a treebank's text, and what the annotators made of it.
#[derive(Default)]
struct Tally {
    seen: u32,
    with_period: u32,
    /// The second word, for each time that it was split in two.
    tails: Vec<Name>,
}

impl Tally {
    /// Whether it is split often enough not to be a slip, such as a missed space or `horses` for `horse's`.
    fn is_contraction(&self) -> bool {
        self.tails.first().is_some_and(|tail| self.tails.len() >= if tail.len() == 1 { 5 } else { 3 })
    }
}

impl Conventions {
    pub(super) fn learn(gold: &[Sentence]) -> Self {
        let tallies = tally(gold);
        let is_linker = |form: &str| form.eq_ignore_ascii_case(fold::LINKER);
        let mut learned = Self {
            is_taglish: gold.iter().flat_map(|sentence| &sentence.words).any(|word| is_linker(&word.form)),
            clitics: clitics(&tallies),
            ..Self::default()
        };
        for (token, tally) in tallies {
            let is_usual = |count: usize| count >= 2 && 2 * count > tally.seen as usize;
            if token.len() > 1 && is_usual(tally.with_period as usize) {
                learned.abbreviations.insert(token);
            } else if is_usual(tally.tails.len()) && token.chars().all(char::is_alphabetic) && tally.is_contraction() {
                learned.contractions.insert(token, tally.tails[0].clone());
            }
        }
        learned
    }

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

    fn abbreviates(&self, folded: &str) -> bool {
        self.is_title(folded) || CLOSERS.contains(&folded) || self.abbreviations.contains(folded)
    }

    /// Whether an abbreviation always has a name after it.
    pub(super) fn is_title(&self, folded: &str) -> bool {
        TITLES.contains(&folded) || self.is_taglish && taglish::TITLES.contains(&folded)
    }

    /// Whether a word is spelled right although it looks like a short form.
    pub(super) fn is_fixed_spelling(&self, folded: &str) -> bool {
        let is_piece =
            |(token, tail): (&Name, &Name)| tail == folded || token.strip_suffix(tail.as_str()) == Some(folded);
        self.abbreviates(folded) || folded.len() > 1 && self.contractions.iter().any(is_piece)
    }

    /// Whether the apostrophe or hyphen that starts `form` is part of the word, and not a quote or dash.
    pub(super) fn keeps_first_sign(&self, form: &str) -> bool {
        if form.len() > 2 * LONGEST {
            return false;
        }
        let folded = fold::letters(form);
        if !form.starts_with(is_apostrophe) {
            return self.is_taglish && folded == fold::LINKER;
        }
        self.clitics.contains(&folded) || self.is_taglish && taglish::ELISIONS.contains(&folded.trim_matches('\''))
    }

    /// The byte of `form` at which a second word starts, if one does.
    pub(super) fn second_word(&self, form: &str, folded: &str) -> Option<usize> {
        let tail = match folded.contains('\'') {
            true => self.clitics.iter().find(|clitic| folded.ends_with(clitic.as_str()))?,
            false => self.contractions.get(folded)?,
        };
        let (at, _) = form.char_indices().rev().nth(tail.chars().count().checked_sub(1)?)?;
        let (head, typed_tail) = form.split_at(at);
        (head.contains(char::is_alphanumeric) && fold::letters(typed_tail) == *tail).then_some(at)
    }
}

/// Sets each sentence's tokens, as scanned from its text, beside its words.
fn tally(gold: &[Sentence]) -> BTreeMap<Name, Tally> {
    let plain = Conventions::default();
    let mut tallies: FxHashMap<Name, Tally> = FxHashMap::default();
    for sentence in gold {
        let mut tokens = FxHashSet::default();
        for token in scan::tokens(&sentence.text, &plain).filter(|token| token.kind == Kind::Letters) {
            let folded = fold::letters(&sentence.text[token.range_byte]);
            tallies.entry(folded.clone()).or_default().seen += 1;
            tokens.insert(folded);
        }
        for pair in sentence.words.windows(2) {
            let (head, tail) = (fold::letters(&pair[0].form), fold::letters(&pair[1].form));
            if pair[0].form.ends_with('.') && head.len() <= LONGEST && tokens.contains(&head) {
                tallies.entry(head.clone()).or_default().with_period += 1;
            }
            let joined = head.clone() + &tail;
            if !head.is_empty() && tail.contains(char::is_alphabetic) && tokens.contains(&joined) {
                tallies.entry(joined).or_default().tails.push(tail);
            }
        }
    }
    tallies.into_iter().collect()
}

/// The endings with an apostrophe that are split off a fair share of the time. Annotators miss many.
fn clitics(tallies: &BTreeMap<Name, Tally>) -> Vec<Name> {
    let tails: BTreeSet<&Name> = tallies.values().flat_map(|tally| &tally.tails).collect();
    let mut endings: Vec<&Name> = tails
        .into_iter()
        .filter(|tail| tail.contains('\'') && !tail.contains(char::is_numeric) && tail.len() <= LONGEST)
        .collect();
    endings.sort_by_key(|ending| std::cmp::Reverse(ending.len()));
    let mut split_and_seen = vec![(0, 0); endings.len()];
    for (token, tally) in tallies {
        if let Some(longest) = endings.iter().position(|ending| token.ends_with(ending.as_str())) {
            split_and_seen[longest].0 += tally.tails.len();
            split_and_seen[longest].1 += tally.seen as usize;
        }
    }
    let is_usual = |(split, seen): (usize, usize)| 4 * split >= seen;
    endings
        .into_iter()
        .zip(split_and_seen)
        .filter(|(_, counts)| is_usual(*counts))
        .map(|(ending, _)| ending.clone())
        .collect()
}
