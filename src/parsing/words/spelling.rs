//! Gives lengthened words, laughter and text-speak their ordinary spellings.

mod counts;
mod learn;

use std::collections::BTreeSet;

use super::characters::Case;
use super::conventions::Conventions;
use super::novelty::Novelty;
use super::vocabulary::{Cost, Entry, LONGEST_WORD, Vocabulary};
use super::{fold, shorthand};
use crate::sentence::{Kind, Name, Word};

/// How much likelier a short form must be than a new word, for a string that was never seen.
const GUESS_MARGIN: Cost = 12;

/// The ways to shorten a word are Filipino texters' own, and they use them less on words of other languages.
const FOREIGN_COST: Cost = 20;

/// What is known about how words are spelled.
#[derive(Debug, Clone, Default)]
pub(super) struct Spelling {
    pub(super) vocabulary: Vocabulary,
    pub(super) novelty: Novelty,
    /// A word and a letter after it that means itself there, as in `size m`.
    pub(super) literal_letters: BTreeSet<(Name, Name)>,
}

impl Spelling {
    /// Turns the folded spelling in each `normal` of one sentence into the ordinary one.
    pub(super) fn respell(&self, words: &mut [Word], conventions: &Conventions) {
        let is_shouted = words.len() > 2 && !words.iter().any(|word| word.form.contains(char::is_lowercase));
        for at in 0..words.len() {
            let word = &words[at];
            // `2loy` looks like a number with a unit.
            let is_number = word.kind == Kind::Number && word.normal.starts_with('2') && word.normal.len() > 3;
            if word.kind != Kind::Letters && !is_number {
                continue;
            }
            let mut entry = self.vocabulary.get(&word.normal);
            if entry.is_none()
                && !is_number
                && let Some(plain) = self.without_flourish(&word.normal, conventions)
            {
                entry = self.vocabulary.get(&plain);
                words[at].normal = plain;
            }
            let is_spelled_in_full = entry.is_some_and(|entry| entry.full_form.is_empty());
            if is_spelled_in_full || !may_be_short(words, at, entry.is_some(), is_shouted) {
                continue;
            }
            let word = &words[at].normal;
            let full_form = match entry {
                Some(entry) => Some(Name::from_utf8_lossy(entry.full_form)),
                None => self.guess(word).or_else(|| self.doubled(word).filter(|_| conventions.is_taglish)),
            };
            if let Some(full_form) = full_form.filter(|full_form| self.fits(words, at, entry, full_form)) {
                (words[at].normal, words[at].kind) = (full_form, Kind::Letters);
            }
        }
    }

    /// An unknown word without its laughter, lengthening or needless apostrophe.
    fn without_flourish(&self, word: &str, conventions: &Conventions) -> Option<Name> {
        if let Some(laugh) = fold::laughter(word) {
            return Some(laugh.into());
        }
        if word.contains('\'') && !word.starts_with('\'') && conventions.second_word(word, word).is_none() {
            let bare: Name = word.split('\'').collect();
            return (conventions.is_taglish && bare.len() > 2 && self.vocabulary.get(&bare).is_some()).then_some(bare);
        }
        is_lengthened(word).then(|| self.shortened(word))
    }

    /// The commonest known word that lengthens to `word`. Failing that, `word` with each long run as one letter.
    fn shortened(&self, word: &str) -> Name {
        let lengthens_to_word = |entry: &Entry| {
            let (mut known, mut typed) = (runs(entry.word), runs(word.as_bytes()));
            known.all(|run| typed.next().is_some_and(|long| long.starts_with(run))) && typed.next().is_none()
        };
        // `goood` is `good` although `god` is as common: a common word that keeps a doubled letter gets a start.
        let cost = |entry: &Entry| Cost::from(entry.rarity) - 16 * entry.word.len() as Cost;
        if let Some(entry) = self.vocabulary.bucket(word).filter(lengthens_to_word).min_by_key(cost) {
            return Name::from_utf8_lossy(entry.word);
        }
        // Three of a letter inside a word are often right: `maaasahan`, `Schifffahrt`.
        let last = runs(word.as_bytes()).count() - 1;
        let is_long = |at, run: &[u8]| run[0].is_ascii_alphabetic() && run.len() >= if at == last { 3 } else { 4 };
        let kept =
            runs(word.as_bytes()).enumerate().flat_map(|(at, run)| if is_long(at, run) { &run[..1] } else { run });
        Name::from_utf8_lossy(&kept.copied().collect::<Vec<u8>>())
    }

    /// Whether the neighbours of the word at `at` allow it to be short for `full_form`.
    fn fits(&self, words: &[Word], at: usize, entry: Option<Entry>, full_form: &Name) -> bool {
        let word = &words[at].normal;
        let before = at.checked_sub(1).map(|before| &words[before].normal);
        if word.len() == 1
            && before.is_some_and(|before| self.literal_letters.contains(&(before.clone(), word.clone())))
        {
            return false;
        }
        // Between two English words, `n` is not `na`.
        let is_foreign = |word: &Name| self.vocabulary.get(word).is_some_and(|entry| entry.is_foreign());
        let is_out_of_place = entry.is_none_or(|entry| entry.foreignness > 0)
            && before.is_some_and(is_foreign)
            && words.get(at + 1).is_some_and(|after| is_foreign(&after.normal) || after.kind != Kind::Letters)
            && !is_foreign(full_form);
        !is_out_of_place
    }

    /// The known word that an unknown one most likely stands for, unless it is likelier to be a word itself.
    fn guess(&self, word: &str) -> Option<Name> {
        if self.novelty.0.is_empty() || !(3..=LONGEST_WORD).contains(&word.len()) || word.contains('\'') {
            return None;
        }
        let mut limit = self.novelty.cost(word) - GUESS_MARGIN;
        let mut best = None;
        for entry in self.vocabulary.bucket(word).filter(|entry| entry.full_form.is_empty()) {
            if Cost::from(entry.rarity) + shorthand::ANY_CHANGE >= limit {
                break;
            }
            let rarity = Cost::from(entry.rarity) + if entry.is_foreign() { FOREIGN_COST } else { 0 };
            let Some(typing) = shorthand::typing_cost(word.as_bytes(), entry.word, limit - rarity) else { continue };
            let full_form = Name::from_utf8_lossy(entry.word);
            let cost = rarity + typing + self.novelty.doubt(word, &full_form);
            // `2pcs` counts things; it is not `topics`.
            if cost < limit && !(entry.is_foreign() && word.starts_with('2')) {
                (limit, best) = (cost, Some(full_form));
            }
        }
        best
    }

    /// `araw-araw` for `araw2`.
    fn doubled(&self, word: &str) -> Option<Name> {
        let half = word.strip_suffix('2').filter(|half| half.len() > 2)?;
        let entry = self.vocabulary.get(half)?;
        (entry.full_form.is_empty() && !entry.is_foreign()).then(|| [half, "-", half].into_iter().collect())
    }
}

/// Whether the way a word is typed allows it to be text-speak, and not a name, initial or acronym.
fn may_be_short(words: &[Word], at: usize, is_listed: bool, is_shouted: bool) -> bool {
    let word = &words[at];
    let is_letter = word.normal.len() == 1;
    let is_list_item = is_letter && words.get(at + 1).is_some_and(|next| next.form == ")");
    if word.form.ends_with('.') || is_list_item {
        return false;
    }
    match Case::of(&word.form) {
        Case::Lower => true,
        _ if is_shouted => is_listed,
        Case::Title => {
            let opens_sentence = at == 0 || at == 1 && words[0].kind != Kind::Letters;
            let before_lower_case = words.get(at + 1).is_some_and(|next| next.form.starts_with(char::is_lowercase));
            is_listed && word.normal.len() > 2 || opens_sentence && (before_lower_case || !is_letter)
        }
        Case::Upper => false,
    }
}

fn runs(word: &[u8]) -> impl Iterator<Item = &[u8]> {
    word.chunk_by(|a, b| a == b)
}

/// Whether it has a letter three times running, and some other letter too, unlike `www` and `III`.
fn is_lengthened(word: &str) -> bool {
    runs(word.as_bytes()).any(|run| run.len() >= 3 && run.len() < word.len() && run[0].is_ascii_alphabetic())
}
