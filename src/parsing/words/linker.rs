//! Decides whether a word ends in the profile's linker: `bagong` does, but `gulong` and `meeting` don't.
//!
//! The decision is a logistic regression over the word, its ending, its neighbours, and how common its base is.

mod learn;

use std::collections::BTreeSet;

use super::characters::Case;
use super::classifier::{Classifier, Features};
use super::cost::Cost;
use super::vocabulary::{Entry, Vocabulary};
use crate::parsing::profile::{Linker as Rules, is_listed};
use crate::sentence::{Kind, Name, Word};

/// A word splits above this score. It leans to splitting because most rare words do.
const THRESHOLD: i32 = -15;
/// The rarity given to a word that the vocabulary lacks.
const UNKNOWN: Cost = 136;

#[derive(Debug, Clone, Default)]
pub(super) struct Linker {
    /// While it is untrained, nothing splits.
    pub(super) classifier: Classifier,
    /// Words whose base lacks the shared letter, although the one with it is commoner: `iyong` is `iyo -ng`.
    pub(super) unshared: BTreeSet<Name>,
    /// Words that only look linked, as `sayang` does beside `saya`.
    pub(super) whole: BTreeSet<Name>,
}

impl Linker {
    /// Whether the word at `at` ends in the linker.
    pub(super) fn splits(&self, words: &[Word], at: usize, rules: &Rules, vocabulary: &Vocabulary) -> bool {
        may_split(&words[at], rules)
            && self.classifier.is_trained()
            && self.classifier.score(&features(words, at, rules, vocabulary)) > THRESHOLD
            && !self.whole.contains(&words[at].normal)
    }

    /// The base of a normal form that ends in the linker: `bago` for `bagong`, but `ngayon` for `ngayong`.
    pub(super) fn base<'a>(&self, linked: &'a str, next: Option<&Word>, rules: &Rules, words: &Vocabulary) -> &'a str {
        let Some(bare) = linked.strip_suffix(rules.letters()).filter(|bare| !bare.is_empty()) else { return linked };
        let is_usually_shared = match base_rarities(linked, rules, words) {
            (UNKNOWN, UNKNOWN) => rules.sharing_endings.iter().any(|ending| linked.ends_with(ending.as_str())),
            (unshared, shared) => shared < unshared,
        };
        let is_shared_here = |(word, before): &(Name, Name)| {
            word == linked && next.is_some_and(|next| next.kind == Kind::Number || next.normal == *before)
        };
        let is_shared =
            is_usually_shared && !self.unshared.contains(linked) || rules.sharing_before.iter().any(is_shared_here);
        &linked[..bare.len() + usize::from(is_shared)]
    }

    /// Leaves the base in a word that splits, and gives the linker. The place of a shared letter goes to the base.
    pub(super) fn cut(&self, word: &mut Word, next: Option<&Word>, rules: &Rules, vocabulary: &Vocabulary) -> Word {
        let base_len = self.base(&word.normal, next, rules, vocabulary).len();
        let cut = word.normal.len() - base_len;
        let form = Name::new("-") + &word.form[word.form.len() - rules.letters().len()..];
        let end = word.range_char.end;
        word.normal.truncate(base_len);
        word.form.truncate(word.form.len() - cut);
        word.range_char.end -= cut as u32;
        Word { normal: rules.form.clone(), range_char: word.range_char.end..end, ..Word::new(form) }
    }
}

/// Whether `next` is the linker of `word` as some annotators write it, with only its own letters: `ilan g`.
pub(super) fn lacks_hyphen(word: &Word, next: &Word, rules: &Rules) -> bool {
    let letters = &rules.letters()[usize::from(word.normal.ends_with(rules.shared()))..];
    next.normal == letters && word.is_attached_to(next)
}

/// Gives words back the letter that another clitic swallowed: `ngayo'y` is `ngayon ay`, but `di'y` is not `din ay`.
pub(super) fn restore_swallowed(words: &mut [Word], rules: &Rules, vocabulary: &Vocabulary) {
    const FAR_COMMONER: Cost = 20;
    for at in 1..words.len() {
        if is_listed(&rules.swallowers, &words[at].normal) && words[at - 1].kind == Kind::Letters {
            let word = &mut words[at - 1].normal;
            let (unshared, shared) = base_rarities(&rules.joined(word), rules, vocabulary);
            if shared + FAR_COMMONER < unshared && !word.ends_with(rules.shared()) {
                word.push(rules.shared());
            }
        }
    }
}

/// Whether a word ends in a vowel and the linker's letters, and in those letters as typed too.
fn may_split(word: &Word, rules: &Rules) -> bool {
    let (letters, typed) = (rules.letters().as_bytes(), word.form.as_bytes());
    let is_typed = |start: usize| {
        typed[start + 1..].eq_ignore_ascii_case(letters) && !typed[start].eq_ignore_ascii_case(&letters[0])
    };
    word.normal.as_bytes().last() == letters.last()
        && matches!(word.normal.as_bytes().strip_suffix(letters), Some([.., _, b'a' | b'e' | b'i' | b'o' | b'u']))
        && typed.len().checked_sub(letters.len() + 1).is_some_and(is_typed)
        && word.kind == Kind::Letters
        // A treebank may split `'yung`, with its apostrophe.
        && !(is_listed(&rules.fused, &word.normal) && word.form.starts_with(char::is_alphabetic))
}

/// The rarity of a word's two possible bases, without the shared letter and with it.
fn base_rarities(linked: &str, rules: &Rules, vocabulary: &Vocabulary) -> (Cost, Cost) {
    let bare = linked.len() - rules.letters().len();
    let rarity = |len: usize| look_up(&linked[..len], vocabulary).map_or(UNKNOWN, |entry| entry.rarity.into());
    (rarity(bare), rarity(bare + 1))
}

/// A word's entry, or that of its part after a hyphen.
fn look_up<'a>(word: &str, vocabulary: &'a Vocabulary) -> Option<Entry<'a>> {
    vocabulary.get(word).or_else(|| vocabulary.get(word.rsplit_once('-')?.1))
}

fn features(words: &[Word], at: usize, rules: &Rules, vocabulary: &Vocabulary) -> Features {
    let (word, mut features) = (&words[at], Features::new());
    let letters = word.normal.as_bytes();
    let this_word = features.add(letters);
    for len in [0, 3, 4, 5, 6, 7] {
        features.add(&letters[letters.len().saturating_sub(len)..]);
    }

    let entry = look_up(&word.normal, vocabulary);
    let (unshared, shared) = base_rarities(&word.normal, rules, vocabulary);
    let (base, whole) = (unshared.min(shared), entry.map_or(UNKNOWN, |entry| entry.rarity.into()));
    let known = u8::from(base != UNKNOWN) + 2 * u8::from(whole != UNKNOWN);
    let foreignness = entry.map_or(0, |entry| entry.foreignness.div_ceil(100));
    let vowel = letters[letters.len() - rules.letters().len() - 1];
    for width in [8, 20] {
        features.add([known, (base - whole).div_euclid(width).clamp(-4, 4) as u8]);
    }
    features.add([known, (base / 16) as u8]);
    features.add([known, foreignness, u8::from(vowel == b'i')]);
    features.add([u8::from(base != UNKNOWN), letters.len().min(9) as u8]);

    let is_name = at > 0 && Case::of(&word.form) == Case::Title;
    features.add([u8::from(is_name), known]);
    features.cross(this_word, at.checked_sub(1).map_or("", |before| &words[before].normal));
    // An emoji between a linker and the next word changes nothing.
    if let Some(next) = words[at + 1..].iter().find(|next| next.kind != Kind::Emoji) {
        features.add(&next.normal);
        features.add([u8::from(rules.may_precede(Some(next)))]);
        features.cross(this_word, &next.normal);
        features.add([next.kind as u8, u8::from(is_name), Case::of(&next.form) as u8]);
    }
    features
}
