//! Decides whether a final `ng` is the Tagalog linker: it is in `bagong`, but not in `gulong` or `meeting`.
//!
//! The decision is a logistic regression over the word, its ending, its neighbours, and how common its base is.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::characters::Case;
use super::taglish;
use super::vocabulary::{Cost, Entry, Vocabulary};
use crate::sentence::{Kind, Name, Word};

const WEIGHTS: usize = 1 << 15;
/// A stored weight is a signed byte that counts these.
const WEIGHT_STEP: f32 = 1.0 / 24.0;
const PASSES: usize = 5;
const LEARNING_RATE: f32 = 0.2;
/// The first feature, the word itself, learns faster, so that a common word goes one way in most contexts.
const WORD_LEARNING_RATE: f32 = 0.8;
const DECAY: f32 = 0.002;
/// The share of true linkers that annotators leave on their words.
const OVERLOOKED: f32 = 0.06;
/// A word splits above this score, in weight steps. It leans to splitting because most rare words do.
const THRESHOLD: i32 = -15;
/// The rarity given to a word that the vocabulary lacks.
const UNKNOWN: Cost = 136;

#[derive(Debug, Clone, Default)]
pub(super) struct Linker {
    /// One for each hashed feature. Without any, nothing splits.
    pub(super) weights: Bytes,
    /// Words whose base has no `n` in the treebank, although the one with `n` is commoner: `iyong` is `iyo -ng`.
    pub(super) without_n: BTreeSet<Name>,
    /// Words that only look linked, as `sayang` does beside `saya`.
    pub(super) whole: BTreeSet<Name>,
}

/// A treebank's sentence with each linker put back on its base.
pub(super) struct Example {
    pub(super) words: Vec<Word>,
    /// For each word, its folded base if it was split.
    pub(super) bases: Vec<Option<Name>>,
}

/// What a treebank's annotators made of one word.
#[derive(Default)]
struct Votes {
    whole: u32,
    split: u32,
    /// The splits that left an `n` on the base.
    with_n: u32,
}

impl Linker {
    pub(super) fn learn(examples: &[Example], texts: impl Iterator<Item = Vec<Word>>, vocabulary: &Vocabulary) -> Self {
        let mut cases = Vec::new();
        let mut votes: BTreeMap<Name, Votes> = BTreeMap::new();
        for Example { words, bases } in examples {
            for at in (0..words.len()).filter(|&at| may_split(&words[at])) {
                let mut indices = Vec::new();
                features(words, at, vocabulary, |index| indices.push(index));
                cases.push((indices, bases[at].is_some()));
                let votes = votes.entry(words[at].normal.clone()).or_default();
                votes.whole += u32::from(bases[at].is_none());
                votes.split += u32::from(bases[at].is_some());
                votes.with_n += u32::from(bases[at].as_ref().is_some_and(|base| base.ends_with('n')));
            }
        }
        let mut linker = Self { weights: fit(cases), ..Self::default() };
        let is_never_split = |word: &Name| votes.get(word).is_none_or(|votes| votes.split == 0);
        linker.whole = linker.wrongly_split(texts, vocabulary).filter(is_never_split).collect();
        for (word, votes) in votes {
            let (without_n, with_n) = base_rarities(&word, vocabulary);
            if votes.whole >= 2 && votes.split == 0 && without_n.min(with_n) < UNKNOWN {
                linker.whole.insert(word);
            } else if votes.split >= 8 + 6 * votes.with_n && with_n < without_n {
                // Annotators often drop an `n` that belongs, so it takes many of them to overrule the counts.
                linker.without_n.insert(word);
            }
        }
        linker
    }

    /// The words that would be split although they often stand where no linker can, as in `sayang lang`.
    /// Running text has many that the treebank lacks.
    fn wrongly_split(
        &self,
        texts: impl Iterator<Item = Vec<Word>>,
        vocabulary: &Vocabulary,
    ) -> impl Iterator<Item = Name> {
        #[derive(Default)]
        struct Uses {
            all: u32,
            split: u32,
            impossible: u32,
        }
        let mut uses: BTreeMap<Name, Uses> = BTreeMap::new();
        for words in texts {
            for at in (0..words.len()).filter(|&at| may_split(&words[at])) {
                let uses = uses.entry(words[at].normal.clone()).or_default();
                uses.all += 1;
                uses.split += u32::from(self.splits(&words, at, vocabulary));
                uses.impossible += u32::from(!taglish::may_follow_linker(words.get(at + 1)));
            }
        }
        let is_whole = |uses: &Uses| uses.split > 0 && uses.impossible >= 2 && 4 * uses.impossible >= uses.all;
        uses.into_iter().filter(move |(_, uses)| is_whole(uses)).map(|(word, _)| word)
    }

    /// Whether the word at `at` ends in the linker.
    pub(super) fn splits(&self, words: &[Word], at: usize, vocabulary: &Vocabulary) -> bool {
        if self.weights.len() != WEIGHTS || !may_split(&words[at]) {
            return false;
        }
        let mut score = 0;
        features(words, at, vocabulary, |index| score += i32::from(self.weights[index].cast_signed()));
        score > THRESHOLD && !self.whole.contains(&words[at].normal)
    }

    /// The base of a normal form that ends in the linker: `bago` for `bagong`, but `ngayon` for `ngayong`.
    pub(super) fn base<'a>(&self, linked: &'a str, next: Option<&Word>, vocabulary: &Vocabulary) -> &'a str {
        let Some(bare) = linked.strip_suffix("ng").filter(|bare| !bare.is_empty()) else { return linked };
        let has_n =
            base_has_n(linked, vocabulary) && !self.without_n.contains(linked) || taglish::is_year(linked, next);
        &linked[..bare.len() + usize::from(has_n)]
    }
}

/// A base and its linker as one word: `bago` gives `bagong`, and `ngayon` gives `ngayong`.
pub(super) fn joined(base: &str) -> Name {
    Name::new(base.strip_suffix(['n', 'N']).unwrap_or(base)) + "ng"
}

/// Gives a word back the `n` that a clitic swallowed: `ngayo'y` is `ngayon ay`, but `di'y` is not `din ay`.
pub(super) fn restore_n(word: &mut Name, vocabulary: &Vocabulary) {
    const FAR_COMMONER: Cost = 20;
    let (without_n, with_n) = base_rarities(&joined(word), vocabulary);
    if with_n + FAR_COMMONER < without_n && !word.ends_with('n') {
        word.push('n');
    }
}

/// Whether a word ends in a vowel and `ng`, and in `ng` as typed too.
fn may_split(word: &Word) -> bool {
    matches!(word.normal.as_bytes(), [.., _, b'a' | b'e' | b'i' | b'o' | b'u', b'n', b'g'])
        && matches!(word.form.as_bytes(), [.., _, b'n' | b'N', b'g' | b'G'])
        && word.kind == Kind::Letters
        && !taglish::is_fused(word)
}

fn base_has_n(linked: &str, vocabulary: &Vocabulary) -> bool {
    match base_rarities(linked, vocabulary) {
        (UNKNOWN, UNKNOWN) => ["syong", "hang", "hing", "aang"].iter().any(|ending| linked.ends_with(ending)),
        (without_n, with_n) => with_n < without_n,
    }
}

/// The rarity of a word's two possible bases, without `n` and with it.
fn base_rarities(linked: &str, vocabulary: &Vocabulary) -> (Cost, Cost) {
    let rarity =
        |cut: usize| look_up(&linked[..linked.len() - cut], vocabulary).map_or(UNKNOWN, |entry| entry.rarity.into());
    (rarity("ng".len()), rarity("g".len()))
}

/// A word's entry, or that of its part after a hyphen.
fn look_up<'a>(word: &str, vocabulary: &'a Vocabulary) -> Option<Entry<'a>> {
    vocabulary.get(word).or_else(|| vocabulary.get(word.rsplit_once('-')?.1))
}

/// Calls `add` with the index of each weight that bears on the word at `at`.
fn features(words: &[Word], at: usize, vocabulary: &Vocabulary, mut add: impl FnMut(usize)) {
    let mut template = 0;
    let mut feature = |within: u64, value: &[u8]| {
        template += 1;
        let hash = xxh3_64_with_seed(value, within.wrapping_add(template));
        add(hash as usize % WEIGHTS);
        hash
    };
    let word = &words[at];
    let letters = word.normal.as_bytes();
    let this_word = feature(0, letters);
    for len in [0, 3, 4, 5, 6, 7] {
        feature(0, &letters[letters.len().saturating_sub(len)..]);
    }

    let entry = look_up(&word.normal, vocabulary);
    let (without_n, with_n) = base_rarities(&word.normal, vocabulary);
    let (base, whole) = (without_n.min(with_n), entry.map_or(UNKNOWN, |entry| entry.rarity.into()));
    let known = u8::from(base != UNKNOWN) + 2 * u8::from(whole != UNKNOWN);
    let foreignness = entry.map_or(0, |entry| entry.foreignness.div_ceil(100));
    let vowel = letters[letters.len() - 3];
    for width in [8, 20] {
        feature(0, &[known, (base - whole).div_euclid(width).clamp(-4, 4) as u8]);
    }
    feature(0, &[known, (base / 16) as u8]);
    feature(0, &[known, foreignness, u8::from(vowel == b'i')]);
    feature(0, &[u8::from(base != UNKNOWN), letters.len().min(9) as u8]);

    let is_name = at > 0 && Case::of(&word.form) == Case::Title;
    feature(0, &[u8::from(is_name), known]);
    let before = at.checked_sub(1).map_or(&[][..], |before| words[before].normal.as_bytes());
    feature(this_word, before);
    // An emoji between a linker and the next word changes nothing.
    if let Some(next) = words[at + 1..].iter().find(|next| next.kind != Kind::Emoji) {
        let after = next.normal.as_bytes();
        feature(0, after);
        feature(0, &[u8::from(taglish::may_follow_linker(Some(next)))]);
        feature(this_word, after);
        feature(0, &[next.kind as u8, u8::from(is_name), Case::of(&next.form) as u8]);
    }
}

/// Logistic regression by AdaGrad, in a fixed order. A word left whole may still have had a linker.
fn fit(mut cases: Vec<(Vec<usize>, bool)>) -> Bytes {
    let mut weights = vec![0.0_f32; WEIGHTS];
    let mut squares = vec![0.1_f32; WEIGHTS];
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..PASSES {
        random.shuffle(&mut cases);
        for (indices, is_split) in &cases {
            let score: f32 = indices.iter().map(|&index| weights[index]).sum();
            let chance = 1.0 / (1.0 + libm::expf(-score));
            let overlooked = chance * OVERLOOKED;
            let truth = if *is_split { 1.0 } else { overlooked / (overlooked + 1.0 - chance) };
            let error = chance - truth;
            for (nth, &index) in indices.iter().enumerate() {
                let rate = if nth == 0 { WORD_LEARNING_RATE } else { LEARNING_RATE };
                let gradient = error + DECAY * weights[index];
                squares[index] += gradient * gradient;
                weights[index] -= rate * gradient / squares[index].sqrt();
            }
        }
    }
    weights.iter().map(|weight| ((weight / WEIGHT_STEP).round() as i8).cast_unsigned()).collect()
}
