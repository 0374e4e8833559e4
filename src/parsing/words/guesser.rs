//! Guesses whether a word that no annotator met is two words, or another word misspelled.
//!
//! Each kind of guess is a logistic regression, learned from the rare words that annotators did meet.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::classifier::{Classifier, Features};
use super::cost::Cost;
use super::novelty::Novelty;
use super::shorthand;
use super::vocabulary::{Entry, LONGEST_WORD, Vocabulary};
use crate::parsing::profile::{Profile, is_listed};
use crate::sentence::Name;

/// A word is parted above the first score, and respelled above the second: probabilities of 0.5 and about 0.7.
const PARTING_THRESHOLD: i32 = 0;
const RESPELLING_THRESHOLD: i32 = 20;
/// The commonest words with the same consonants that are tried, and the most edits that may lead to one.
const MOST_CANDIDATES: u8 = 5;
const MOST_EDITS: u8 = 5;

#[derive(Debug, Clone, Default)]
pub(super) struct Guesser {
    /// The words that were parted from the ends of several others, such as clitic pronouns.
    pub(super) enclitics: Vec<Name>,
    pub(super) parting: Classifier,
    pub(super) respelling: Classifier,
}

/// A word, and all that is known that bears on it.
#[derive(Clone, Copy)]
pub(super) struct Unknown<'a> {
    pub(super) word: &'a str,
    /// Whether it was itself parted from another.
    pub(super) is_attached: bool,
    /// How often it is in word lists, and in casual text, each as a [`magnitude`].
    pub(super) sightings: [u8; 2],
    /// The magnitude of how often two words stand side by side.
    pub(super) side_by_side: &'a dyn Fn(&str, &str) -> u8,
    pub(super) enclitics: &'a [Name],
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) novelty: &'a Novelty,
    pub(super) profile: &'a Profile,
}

/// A count on a logarithmic scale.
pub(super) fn magnitude(count: f64) -> u8 {
    [0.5, 1.5, 3.5, 9.5, 40.0].partition_point(|&least| count > least) as u8
}

impl Guesser {
    /// The likeliest reading, if the evidence for it is good.
    pub(super) fn guess(&self, unknown: &Unknown) -> Option<Name> {
        let (mut margin, mut best) = (0, None);
        if self.parting.is_trained() {
            if let Some(cut) = unknown.last_of_enclitic_chain() {
                return Some(parted(unknown.word, cut));
            }
            for (cut, features) in unknown.cuts() {
                let over = self.parting.score(&features) - PARTING_THRESHOLD;
                if over > margin {
                    (margin, best) = (over, Some(parted(unknown.word, cut)));
                }
            }
        }
        if self.respelling.is_trained() {
            for (full_form, features) in unknown.spellings() {
                let over = self.respelling.score(&features) - RESPELLING_THRESHOLD;
                if over > margin {
                    (margin, best) = (over, Some(full_form));
                }
            }
        }
        best
    }
}

/// The reading of a word as two.
pub(super) fn parted(word: &str, cut: usize) -> Name {
    [&word[..cut], " ", &word[cut..]].into_iter().collect()
}

impl<'a> Unknown<'a> {
    fn is_guessable(&self) -> bool {
        (3..=LONGEST_WORD).contains(&self.word.len()) && self.word.chars().all(char::is_alphanumeric)
    }

    /// Each byte at which the rest is a known word, with the features of a cut there.
    pub(super) fn cuts(&self) -> impl Iterator<Item = (usize, Features)> {
        let places =
            (1..if self.is_guessable() { self.word.len() - 1 } else { 0 }).filter(|&at| self.word.is_char_boundary(at));
        places.filter_map(|at| Some((at, self.cut_features(at, self.vocabulary.get(&self.word[at..])?))))
    }

    fn cut_features(&self, cut: usize, tail_entry: Entry) -> Features {
        let (head, tail) = self.word.split_at(cut);
        let head_entry = self.vocabulary.get(head);
        let rarity = |entry: Option<Entry>| entry.map_or(u8::MAX, |entry| entry.rarity);
        let language = |entry: Option<Entry>| entry.map_or(3, |entry| entry.foreignness / 101);
        let (rarities, languages) =
            ([head_entry, Some(tail_entry)].map(rarity), [head_entry, Some(tail_entry)].map(language));
        let [listed, casual] = self.sightings;
        let lengths = [head, tail].map(|part| part.len().min(5) as u8);
        let apart = (self.side_by_side)(head, tail);
        let gain = self.novelty.cost(self.word) - rarities.map(Cost::from).iter().sum::<Cost>();

        let mut features = Features::new();
        features.add([apart, listed.min(2)]);
        let (this_head, this_tail) = (features.add(head), features.add(tail));
        for len in [1, 2, 3] {
            features.cross(this_tail, &head.as_bytes()[cut.saturating_sub(len)..]);
        }
        features.cross(this_tail, [rarities[0] / 32]);
        features.cross(this_tail, [u8::from(head.is_ascii())]);
        features.cross(this_tail, [listed.min(1)]);
        features.cross(this_head, [rarities[1] / 24, languages[1]]);
        features.add(&head.as_bytes()[cut.saturating_sub(2)..]);
        features.add(rarities.map(|rarity| rarity / 16));
        features.add([rarities[0] / 24, lengths[0]]);
        features.add([rarities[1] / 24, lengths[1]]);
        features.add(languages);
        features.add([listed, casual.min(2)]);
        features.add([gain.div_euclid(20).clamp(-5, 5) as u8]);
        if is_listed(self.enclitics, tail) {
            let [has_accent, is_known] = self.host_class(head).map(u8::from);
            let host = 2 * has_accent + is_known;
            let this_host = features.add([host]);
            features.add([host, listed.min(1)]);
            for len in [1, 2, 3] {
                features.cross(this_host, &head.as_bytes()[cut.saturating_sub(len)..]);
            }
        }
        features
    }

    /// Whether what stands before an enclitic has an accent, and whether it is known without one.
    fn host_class(&self, head: &str) -> [bool; 2] {
        let bare: Name = head.nfd().filter(|&c| !is_combining_mark(c)).collect();
        [bare != head, self.vocabulary.get(&bare).is_some()]
    }

    /// Where the last of two enclitics starts, after a known word that they have put an accent on, as in `dímelo`.
    /// Such words are too few in a treebank to learn from, and hardly any others look like them.
    fn last_of_enclitic_chain(&self) -> Option<usize> {
        let hosts =
            |word: &'a str| self.enclitics.iter().filter_map(move |enclitic| word.strip_suffix(enclitic.as_str()));
        let is_host = |host: &str| host.chars().count() > 1 && self.host_class(host) == [true, true];
        let is_chain = |head: &&'a str| self.is_attached && is_host(head) || hosts(head).any(is_host);
        (!self.word.is_ascii()).then(|| hosts(self.word).find(is_chain))?.map(str::len)
    }

    /// Each word that it may stand for, with the features of that guess.
    pub(super) fn spellings(&self) -> impl Iterator<Item = (Name, Features)> {
        let (typed, skeleton) = (self.word.as_bytes(), shorthand::skeleton(self.word.as_bytes()));
        let is_candidate = move |entry: &Entry| {
            entry.readings.is_empty() && entry.word != typed && shorthand::skeleton(entry.word) == skeleton
        };
        let alike = self.vocabulary.bucket(self.word).filter(is_candidate).zip(0..MOST_CANDIDATES);
        let alike = alike.map(|(entry, rank)| (Name::from_utf8_lossy(entry.word), entry, rank));
        alike.chain(self.with_full_prefix()).take_while(|_| self.is_guessable()).filter_map(
            |(full_form, entry, rank)| {
                let features = self.spelling_features(&full_form, entry, rank)?;
                Some((full_form, features))
            },
        )
    }

    /// The word with the vowel that its prefix lacks, as `mgpost` is `magpost`, and its stem's entry.
    /// Affixes make more words than a vocabulary can hold.
    fn with_full_prefix(&self) -> Option<(Name, Entry<'a>, u8)> {
        let (first, rest) = self
            .word
            .split_at_checked(1)
            .filter(|(_, rest)| !rest.as_bytes().first().is_some_and(shorthand::is_vowel))?;
        let (prefix, stem) = self.profile.detached_prefixes.iter().rev().find_map(|prefix| {
            let end = prefix.strip_prefix(first)?.get(1..).filter(|end| !end.is_empty())?;
            Some((prefix, rest.strip_prefix(end).filter(|stem| stem.len() > 2)?))
        })?;
        let unknown = Entry { word: &[], readings: &[], rarity: u8::MAX, foreignness: 0 };
        let full_form = prefix.clone() + stem;
        self.vocabulary
            .get(&full_form)
            .is_none()
            .then(|| (full_form, self.vocabulary.get(stem).unwrap_or(unknown), MOST_CANDIDATES))
    }

    /// `rank` is the place among words with the same consonants. A guess at a prefix comes after them all.
    fn spelling_features(&self, full_form: &str, entry: Entry, rank: u8) -> Option<Features> {
        let edits = Edits::between(self.word.as_bytes(), full_form.as_bytes())?;
        let typed = self.word.as_bytes();
        let [listed, casual] = self.sightings;
        let (is_foreign, length) = (u8::from(entry.is_foreign()), typed.len().min(9) as u8);
        let as_new_word = self.novelty.cost(self.word);
        let oddness = as_new_word - self.novelty.cost(full_form);
        let typing = shorthand::typing_cost(typed, full_form.as_bytes(), Cost::MAX, self.profile);
        let gain =
            typing.map_or(9, |typing| (as_new_word - Cost::from(entry.rarity) - typing).div_euclid(12).clamp(-5, 6));

        let mut features = Features::new();
        features.add([listed]);
        features.add([casual, listed.min(1)]);
        features.add([rank, edits.count()]);
        features.add([rank / MOST_CANDIDATES, entry.rarity / 20, listed.min(1)]);
        features.add([edits.count(), length]);
        features.add([entry.rarity / 10]);
        features.add([is_foreign, length, u8::from(typed.iter().any(shorthand::is_vowel))]);
        features.add([oddness.div_euclid(8).clamp(-4, 6) as u8]);
        features.add([gain as u8, is_foreign]);
        features.add([typing.map_or(0, |typing| typing / 10) as u8]);
        for Edit { typed, full, before, after } in edits.list() {
            let class = |byte: u8| if byte == 0 { 0 } else { 1 + u8::from(shorthand::is_vowel(&byte)) };
            let is_double = u8::from([before, after].contains(&typed.max(full)));
            features.add_to_set(100, [typed, full, is_foreign, is_double]);
            features.add_to_set(101, [class(typed), class(full), class(before), class(after), is_double]);
            features.add_to_set(102, [typed, full, before]);
            features.add_to_set(103, [typed, full, after]);
        }
        Some(features)
    }
}

/// A byte that is typed for another, and the full form's bytes on each side. A 0 stands for none.
struct Edit {
    typed: u8,
    full: u8,
    before: u8,
    after: u8,
}

/// The table of Levenshtein distances between the endings of a typed word and of its full form.
struct Edits<'a> {
    typed: &'a [u8],
    full: &'a [u8],
    distances: [[u8; LONGEST_WORD + 1]; LONGEST_WORD + 1],
}

impl<'a> Edits<'a> {
    /// `None` if they are too far apart.
    fn between(typed: &'a [u8], full: &'a [u8]) -> Option<Self> {
        if typed.len().max(full.len()) > LONGEST_WORD || typed.len().abs_diff(full.len()) > MOST_EDITS.into() {
            return None;
        }
        let mut distances = [[0; _]; _];
        for i in (0..=typed.len()).rev() {
            for j in (0..=full.len()).rev() {
                distances[i][j] = match (typed.get(i), full.get(j)) {
                    (Some(a), Some(b)) if a == b => distances[i + 1][j + 1],
                    (Some(_), Some(_)) => {
                        1 + u8::min(distances[i + 1][j + 1], distances[i + 1][j]).min(distances[i][j + 1])
                    }
                    _ => (typed.len() - i + full.len() - j) as u8,
                };
            }
        }
        Some(Self { typed, full, distances }).filter(|edits| edits.count() <= MOST_EDITS)
    }

    fn count(&self) -> u8 {
        self.distances[0][0]
    }

    fn list(&self) -> impl Iterator<Item = Edit> {
        let Self { typed, full, distances } = self;
        let (mut i, mut j) = (0, 0);
        std::iter::from_fn(move || {
            while typed.get(i).is_some_and(|byte| full.get(j) == Some(byte)) {
                (i, j) = (i + 1, j + 1);
            }
            let is_closer = |&(down, right): &(usize, usize)| {
                i + down <= typed.len() && j + right <= full.len() && distances[i + down][j + right] < distances[i][j]
            };
            let (down, right) = [(0, 1), (1, 0), (1, 1)].into_iter().find(is_closer)?;
            let at =
                |bytes: &[u8], at: usize, len: usize| if len == 0 { 0 } else { bytes.get(at).copied().unwrap_or(0) };
            let (before, after) = (at(full, j.saturating_sub(1), j), at(full, j + right, 1));
            let edit = Edit { typed: at(typed, i, down), full: at(full, j, right), before, after };
            (i, j) = (i + down, j + right);
            Some(edit)
        })
    }
}
