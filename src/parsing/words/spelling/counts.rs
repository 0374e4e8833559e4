//! Counts words and their neighbours in what a splitter learns from.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::parsing::words::characters::Case;
use crate::parsing::words::conventions::Conventions;
use crate::parsing::words::cost::{Cost, cost};
use crate::parsing::words::gold::{Passage, Passages, Sources};
use crate::parsing::words::vocabulary::FOREIGN;
use crate::parsing::words::{fold, scan};
use crate::sentence::{Kind, Name};

/// How often one folded word occurs.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Count {
    /// In the word lists, and uncorrected in the treebanks.
    pub(super) edited: f64,
    /// In the lists of the profile's language.
    pub(super) native: f64,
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

    pub(super) fn rarity(&self, total: &Self) -> Cost {
        cost(self.weighted().max(0.5) / total.weighted().max(1.0))
    }

    /// See [`Entry::foreignness`](crate::parsing::words::vocabulary::Entry::foreignness).
    pub(super) fn foreignness(&self, total: &Self) -> u8 {
        if self.foreign == 0.0 || total.native == 0.0 {
            return 0;
        }
        let (foreign, native) = (self.foreign / total.foreign, self.native / total.native);
        (255.0 * foreign / (foreign + native)).ceil() as u8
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
    pub(super) fn new(sources: &Sources, passages: &Passages, conventions: &Conventions) -> Self {
        let mut counts = Self::default();
        for (lang, list) in sources.word_counts {
            let is_native = conventions.profile.language.as_ref() == Some(lang);
            for (word, times) in list {
                counts.add(fold::letters(word), |count| {
                    count.edited += *times as f64;
                    *(if is_native { &mut count.native } else { &mut count.foreign }) += *times as f64;
                });
            }
        }
        let mut parts = FxHashSet::default();
        for Passage { words, answers, .. } in passages.iter() {
            for (at, (word, answer)) in
                words.iter().zip(&answers).enumerate().filter(|(_, (word, _))| word.kind == Kind::Letters)
            {
                // A part that was seen once would make its own token look easy to part.
                let is_part = answer.is_parted || answers.get(at + 1).is_some_and(|next| next.is_parted);
                let is_counted =
                    if is_part { !parts.insert(word.normal.clone()) } else { answer.normal == word.normal };
                if is_counted {
                    counts.add(word.normal.clone(), |count| count.edited += 1.0);
                }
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

    /// Whether edited text uses a word too often for it to be text-speak, as it does `tank` and `dalaw`.
    pub(super) fn is_dictionary_word(&self, word: &str) -> bool {
        let (count, total) = (self.of(word), &self.total);
        let is_casual = count.casual >= 5.0 && count.casual / total.casual > 5.0 * count.edited / total.edited;
        let is_foreign = word.len() > 3 && count.foreignness(total) > FOREIGN;
        word.len() > 2 && word.contains(['a', 'e', 'i', 'o', 'u']) && count.edited >= 4.0 && (is_foreign || !is_casual)
    }

    /// What is to be said for leaving a word alone although annotators changed it, in annotators' votes.
    pub(super) fn doubt(&self, word: &str) -> u32 {
        if self.is_dictionary_word(word) || self.of(word).foreign > 0.0 { 2 } else { u32::from(word.len() <= 2) }
    }

    /// Whether `word` is a dictionary word that is commoner than `other`.
    pub(super) fn is_common(&self, word: &str, other: &str) -> bool {
        self.is_dictionary_word(word) && self.of(word).weighted() > self.of(other).weighted()
    }

    /// Each two words that stand side by side in running text, and how often.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&Name, &Name, u32)> {
        let all = self.neighbours.iter().flat_map(|(word, neighbours)| neighbours.iter().map(move |it| (word, it)));
        all.filter(|(_, ((side, _), _))| *side == Side::After).map(|(word, ((_, next), &times))| (word, next, times))
    }

    pub(super) fn pair(&self, word: &str, next: &str) -> u32 {
        self.beside(word, &(Side::After, next.into())) as u32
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
