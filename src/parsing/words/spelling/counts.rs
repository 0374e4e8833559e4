//! Counts words and their neighbours in what a splitter learns from.

use rustc_hash::FxHashMap;

use crate::parsing::words::characters::Case;
use crate::parsing::words::conventions::Conventions;
use crate::parsing::words::{Sources, fold, scan, taglish};
use crate::sentence::{Kind, Name};

/// How often one folded word occurs.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Count {
    /// In the word lists and the treebank, whose spelling is trusted.
    pub(super) edited: f64,
    /// In the Tagalog lists.
    pub(super) tagalog: f64,
    /// In the lists of other languages.
    pub(super) foreign: f64,
    /// In running text.
    pub(super) casual: f64,
    /// In running text, in capitals among words that are not.
    pub(super) as_acronym: f64,
}

impl Count {
    /// All occurrences. Running text counts extra, because it is scarcer and more like what is parsed.
    pub(super) fn weighted(&self) -> f64 {
        self.edited + 3.0 * self.casual
    }
}

/// The side of a word that a neighbour is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Before,
    After,
}

/// How often each word stands on each side of one word.
pub(super) type Neighbours = FxHashMap<(Side, Name), u32>;

#[derive(Debug, Default)]
pub(super) struct Counts {
    pub(super) words: FxHashMap<Name, Count>,
    pub(super) total: Count,
    /// From running text only.
    pub(super) neighbours: FxHashMap<Name, Neighbours>,
}

impl Counts {
    pub(super) fn new(sources: &Sources, conventions: &Conventions) -> Self {
        let mut counts = Self::default();
        for (lang, list) in sources.word_counts {
            for (word, times) in list {
                counts.add(fold::letters(word), |count| {
                    count.edited += *times as f64;
                    *(if lang == taglish::TAGALOG { &mut count.tagalog } else { &mut count.foreign }) += *times as f64;
                });
            }
        }
        for sentence in sources.gold {
            for form in forms(&sentence.text, conventions).flatten() {
                counts.add(fold::letters(form), |count| count.edited += 1.0);
            }
        }
        for text in sources.text {
            counts.add_running_text(text, conventions);
        }
        counts
    }

    fn add(&mut self, word: Name, change: impl Fn(&mut Count)) {
        if word.contains(char::is_alphabetic) && !word.contains('\'') {
            change(self.words.entry(word).or_default());
            change(&mut self.total);
        }
    }

    fn add_running_text(&mut self, text: &str, conventions: &Conventions) {
        let has_lower_case = text.contains(char::is_lowercase);
        let mut before: Option<Name> = None;
        for form in forms(text, conventions) {
            let word = form.map(fold::letters);
            if let Some((form, word)) = form.zip(word.clone()) {
                let is_acronym = has_lower_case && Case::of(form) == Case::Upper;
                self.add(word, |count| {
                    count.casual += 1.0;
                    count.as_acronym += f64::from(is_acronym);
                });
            }
            if let Some((before, word)) = before.zip(word.clone()) {
                *self.neighbours.entry(before.clone()).or_default().entry((Side::After, word.clone())).or_default() +=
                    1;
                *self.neighbours.entry(word).or_default().entry((Side::Before, before)).or_default() += 1;
            }
            before = word;
        }
    }

    pub(super) fn of(&self, word: &str) -> Count {
        self.words.get(word).copied().unwrap_or_default()
    }

    /// How often `neighbour` stands beside `word` in running text.
    pub(super) fn beside(&self, word: &str, neighbour: &(Side, Name)) -> f64 {
        self.neighbours.get(word).and_then(|neighbours| neighbours.get(neighbour)).map_or(0.0, |&times| times.into())
    }
}

/// The words of a text, with `None` for each token that isn't one.
fn forms<'a>(text: &'a str, conventions: &'a Conventions) -> impl Iterator<Item = Option<&'a str>> {
    scan::tokens(text, conventions).map(|token| (token.kind == Kind::Letters).then(|| &text[token.range_byte]))
}
