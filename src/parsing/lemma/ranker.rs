//! A log-linear model over the candidates for a word's lemma, with hashed features.

use xxhash_rust::xxh3::xxh3_64;

use super::edits::{Edits, Ending, NO_ENDING, Onset, Stem};
use super::memory::{Memory, Query};
use crate::Name;
use crate::parsing::language::{Identifier, key};

/// A stored weight is a signed byte, which counts in steps of one over this.
pub(super) const WEIGHT_SCALE: f32 = 32.0;
/// A stem that scores this much under the best is not tried with any ending.
const BEAM: f32 = 3.0;
const FRONT_FEATURES: usize = 13;
const LEMMA_FEATURES: usize = 15;

/// What the features of a candidate are drawn from.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub edits: &'a Edits,
    pub memory: &'a Memory,
    pub identifier: &'a Identifier,
}

/// A word's possible lemmas, with their scores. It is working space, and so is cleared for each word.
#[derive(Default)]
pub(super) struct Candidates {
    /// Each way to take something off the front of the word.
    pub stems: Vec<Scored<FRONT_FEATURES>>,
    /// Each ending of the best stems, with its stem's index. Its score includes its stem's.
    pub lemmas: Vec<(usize, Scored<LEMMA_FEATURES>)>,
}

pub(super) struct Scored<const N: usize> {
    pub text: Name,
    pub features: [u32; N],
    pub score: f32,
}

impl<const N: usize> Scored<N> {
    /// Each feature is some parts, and is told from others with the same parts by its place.
    fn new(text: Name, features: [[u64; 4]; N], weight: impl Fn(u32) -> f32) -> Self {
        let features: [u32; N] = std::array::from_fn(|at| (mix((N * N + at) as u64, &features[at]) >> 32) as u32);
        Self { text, features, score: features.into_iter().map(weight).sum() }
    }
}

impl Candidates {
    /// The lemma with the highest score. The stored `weights` are a power of two in number.
    pub(super) fn best(&mut self, evidence: Evidence, query: Query, weights: &[u8]) -> Name {
        let weight = |feature| f32::from(weights[feature as usize & (weights.len() - 1)].cast_signed()) / WEIGHT_SCALE;
        self.fill(evidence, query, None, weight);
        let best = self.lemmas.iter().map(|(_, lemma)| lemma).max_by(|a, b| a.score.total_cmp(&b.score));
        best.map_or_else(|| query.normal.into(), |lemma| lemma.text.clone())
    }

    /// In training, `taught` is the right lemma. It is kept within reach, and the word is left out of its family.
    pub(super) fn fill(&mut self, evidence: Evidence, query: Query, taught: Option<&str>, weight: impl Fn(u32) -> f32) {
        let (lang, pos) = (hash(query.lang), hash(query.pos));
        let stems = evidence.edits.stems(query.normal);
        let fronts: Vec<Front> = stems.iter().map(|stem| Front::new(stem, evidence.edits)).collect();
        let scored =
            |(stem, front): (&Stem, &Front)| Scored::new(stem.text.clone(), front.features(stem, lang, pos), &weight);
        self.stems.clear();
        self.stems.extend(stems.iter().zip(&fronts).map(scored));

        let least = self.stems.iter().map(|stem| stem.score).fold(f32::MIN, f32::max) - BEAM;
        let endings = evidence.edits.endings(query.normal);
        let mut tried = Vec::with_capacity(endings.len());
        for (index, stem) in self.stems.iter().enumerate().filter(|(_, stem)| stem.score >= least || taught.is_some()) {
            let lemmas = endings.iter().filter_map(|&ending| Some((index, ending, ending.undo(&stem.text)?)));
            tried.extend(lemmas.filter(|(.., lemma)| stem.score >= least || taught == Some(lemma)));
        }
        for (.., lemma) in &tried {
            evidence.memory.families.prefetch(key(lemma));
            evidence.identifier.prefetch(lemma);
        }
        self.lemmas.clear();
        for (index, ending, lemma) in tried {
            let family = evidence.memory.family_size(&lemma).saturating_sub((taught == Some(&lemma)).into());
            let rarity = evidence.identifier.rarity(&lemma, query.lang);
            let candidate = Candidate { word: query.normal, front: &fronts[index], ending, family, rarity };
            let features = candidate.features(&lemma, lang, pos);
            let lemma = Scored::new(lemma, features, &weight);
            self.lemmas.push((index, Scored { score: self.stems[index].score + lemma.score, ..lemma }));
        }
    }
}

/// What was taken off the front of a word, in terms that hold for other stems too.
struct Front<'a> {
    /// The prefix, without hyphens round it or a copy of the stem's first letters.
    prefix: &'a str,
    /// The onset and the kind of copy.
    manner: u64,
    /// The prefix and the manner.
    whole: u64,
    is_empty: bool,
}

impl<'a> Front<'a> {
    fn new(stem: &Stem<'a>, edits: &Edits) -> Self {
        let prefix = stem.prefix.trim_end_matches('-');
        let (one, two) = (first(&stem.text, 1), first(&stem.text, 2));
        let before = without_end(prefix, &two[one.len()..]).unwrap_or(prefix);
        let round_infix = |infix| Some((without_end(without_end(before, infix)?, one)?, hash(infix)));
        let (prefix, copy) = (without_end(prefix, two).map(|prefix| (prefix, 2)))
            .or_else(|| edits.infixes().find_map(round_infix))
            .or_else(|| without_end(prefix, one).map(|prefix| (prefix, 1)))
            .unwrap_or((prefix, 0));
        let onset = match stem.onset {
            Onset::Kept => 0,
            Onset::Infix(infix) => hash(infix),
            Onset::Fused { last, first } => mix(1, &[u64::from(*last), u64::from(*first)]),
        };
        let (prefix, manner) = (prefix.trim_end_matches('-'), mix(1, &[onset, copy]));
        Self { prefix, manner, whole: mix(manner, &[hash(prefix)]), is_empty: stem.prefix.is_empty() && onset == 0 }
    }

    fn features(&self, stem: &Stem, lang: u64, pos: u64) -> [[u64; 4]; FRONT_FEATURES] {
        let Self { prefix, manner, whole, .. } = *self;
        let text = stem.text.as_str();
        let is_empty = u64::from(self.is_empty);
        let hyphen = u64::from(stem.prefix.ends_with('-')) + 2 * u64::from(text.contains('-'));
        // Whether the stem is said twice, as in `dami-dami`, and whether it still starts with a copy.
        let echo = u64::from(memchr::memmem::find(stem.prefix.as_bytes(), first(text, 3).as_bytes()).is_some());
        let stutter =
            [1, 2].map(|length| u64::from(text[first(text, length).len()..].starts_with(first(text, length))));
        [
            [whole, 0, 0, 0],
            [whole, lang, pos, 0],
            [whole, hash(first(text, 1)), 0, 0],
            [whole, hash(first(text, 2)), 0, 0],
            [manner, hash(last(prefix, 2)), 0, 0],
            [hash(last(prefix, 3)), 0, 0, 0],
            [hash(first(prefix, 3)), prefix.len() as u64, 0, 0],
            [manner, lang, is_empty, 0],
            [hyphen, echo, lang, is_empty],
            [hyphen, echo, pos, is_empty],
            [stutter[0], stutter[1], lang, 0],
            [hash(first(text, 3)), lang, is_empty, 0],
            [hash(&first(text, 3)[first(text, 1).len()..]), lang, 0, 0],
        ]
    }
}

struct Candidate<'a> {
    word: &'a str,
    front: &'a Front<'a>,
    ending: &'a Ending,
    /// How many other words have it as their lemma.
    family: u8,
    /// How rare it is as a word, if it is one.
    rarity: Option<u8>,
}

impl Candidate<'_> {
    fn features(&self, lemma: &str, lang: u64, pos: u64) -> [[u64; 4]; LEMMA_FEATURES] {
        let Ending { cut, added, mutation } = self.ending;
        let ending = mix(hash(cut), &[hash(added), mutation.map_or(0, |(_, to)| to.into())]);
        let changes = u64::from(!self.front.is_empty) + 2 * u64::from(*self.ending != NO_ENDING);
        let family = u64::from(self.family.min(3));
        let rarity = self.rarity.map_or(0, |nats| 1 + u64::from(nats) / 2);
        let length = lemma.chars().count().min(10) as u64;
        [
            [ending, lang, 0, 0],
            [ending, lang, pos, 0],
            [ending, self.front.whole, 0, 0],
            [ending, hash(first(self.word, 2)), lang, 0],
            [ending, hash(last(lemma, 1)), lang, pos],
            [ending, hash(last(lemma, 2)), lang, 0],
            [ending, hash(last(lemma, 3)), lang, 0],
            [hash(last(lemma, 2)), lang, pos, 0],
            [changes, lang, pos, 0],
            [family, changes, 0, 0],
            [family, changes.min(1), lang, pos],
            [rarity, changes, lang, 0],
            [rarity, family, changes.min(1), 0],
            [length, changes.min(1), lang, 0],
            [length, family.min(1), rarity.min(1), changes.min(1)],
        ]
    }
}

fn first(text: &str, letters: usize) -> &str {
    if let Some(start) = text.get(..letters).filter(|start| start.is_ascii()) {
        return start;
    }
    text.char_indices().nth(letters).map_or(text, |(end, _)| &text[..end])
}

fn last(text: &str, letters: usize) -> &str {
    if let Some(end) = text.get(text.len().saturating_sub(letters)..).filter(|end| end.is_ascii()) {
        return end;
    }
    text.char_indices().nth_back(letters - 1).map_or(text, |(start, _)| &text[start..])
}

/// `strip_suffix`, for ends so short that a call to `memcmp` would be most of the work.
fn without_end<'a>(text: &'a str, end: &str) -> Option<&'a str> {
    let length = text.len().checked_sub(end.len())?;
    text.bytes().rev().zip(end.bytes().rev()).all(|(a, b)| a == b).then(|| &text[..length])
}

fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

/// Stored weights depend on this, so it can't be a hasher that another version or platform may change.
fn mix(seed: u64, parts: &[u64]) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    parts.iter().fold(seed.wrapping_mul(ODD), |hash, part| (hash.rotate_left(26) ^ part).wrapping_mul(ODD))
}
