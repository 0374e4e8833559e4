//! How likely a string is as a new word of one language: character 4-grams with absolute discounting.

use rustc_hash::FxHashMap;

use super::cost::{self, Cost, NAT, RULED_OUT};
use super::cost_table::CostTable;

const ORDER: usize = 4;
/// Letters past this many say nothing new about a word's language.
pub(crate) const MOST_LETTERS: usize = 48;
/// Taken from each count and given to shorter contexts. A gram with no more than this is not stored.
const DISCOUNT: f64 = 1.0;
const UNSEEN_LETTER: Cost = 6 * NAT;

/// Up to [`ORDER`] letters of 16 bits each, the latest lowest. No letter is 0, so grams of different lengths differ.
type Gram = u64;
/// The letter that stands before and after a word.
const EDGE: Gram = 1;

/// One language's spelling. A gram's row holds the cost of its last letter after the others, and the cost of backing
/// off from it to a shorter context.
#[derive(Debug, Clone)]
pub(crate) struct Spelling(pub CostTable);

impl Spelling {
    pub(crate) const ROW_WIDTH: usize = 2;

    /// Learns from distinct words, each weighted by how far it belongs to the language.
    pub(crate) fn learn<'w>(words: impl IntoIterator<Item = (&'w str, f64)>) -> Self {
        let mut counts: FxHashMap<Gram, f64> = FxHashMap::default();
        for (word, weight) in words {
            for (window, longest) in windows(word) {
                for length in 1..=longest {
                    *counts.entry(last(window, length)).or_default() += weight;
                }
            }
        }
        // Shorter grams sort first, so each finds the probability that it backs off to already there.
        let mut counts: Vec<(Gram, f64)> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|(gram, _)| *gram);

        let mut contexts: FxHashMap<Gram, Continuations> = FxHashMap::default();
        for (gram, count) in &counts {
            let context = contexts.entry(gram >> 16).or_default();
            context.total += count;
            context.discounted += count.min(DISCOUNT);
        }

        let unseen_letter = cost::probability(UNSEEN_LETTER as u8);
        let mut probabilities: FxHashMap<Gram, f64> = FxHashMap::default();
        let rows = counts.into_iter().filter(|(_, count)| *count > DISCOUNT).map(|(gram, count)| {
            let context = &contexts[&(gram >> 16)];
            let shorter = probabilities.get(&last(gram, length(gram) - 1)).copied().unwrap_or(unseen_letter);
            let probability = (count - DISCOUNT + context.discounted * shorter) / context.total;
            probabilities.insert(gram, probability);
            let back_off = contexts.get(&gram).map_or(1.0, |next| next.discounted / next.total);
            (key(gram), [cost::of(probability), cost::of(back_off)])
        });
        Self(CostTable::new(Self::ROW_WIDTH, rows))
    }

    /// The cost of spelling `word`. With nothing learned, every word is ruled out.
    pub(crate) fn cost(&self, word: &str) -> Cost {
        if self.0.is_empty() {
            return RULED_OUT;
        }
        windows(word).map(|(window, longest)| self.letter_cost(window, longest)).sum()
    }

    /// The cost of a letter after just two others. `None` is the edge of the word.
    pub(crate) fn cost_after(&self, before: [Option<char>; 2], letter: Option<char>) -> Cost {
        let gram = |letter: Option<char>| letter.map_or(EDGE, Gram::from);
        let window = before[1].map_or(0, |_| gram(before[0])) << 32 | gram(before[1]) << 16 | gram(letter);
        self.letter_cost(window, length(window))
    }

    fn letter_cost(&self, window: Gram, longest: usize) -> Cost {
        let mut backed_off = 0;
        for length in (1..=longest).rev() {
            let gram = last(window, length);
            if let Some([letter, _]) = self.0.get(key(gram)) {
                return backed_off + Cost::from(*letter);
            }
            if let Some([_, back_off]) = self.0.get(key(gram >> 16)) {
                backed_off += Cost::from(*back_off);
            }
        }
        backed_off + UNSEEN_LETTER
    }
}

/// The counts of the letters that follow one context.
#[derive(Default)]
struct Continuations {
    total: f64,
    discounted: f64,
}

/// The longest gram that ends at each letter and at the closing edge, with its length.
fn windows(word: &str) -> impl Iterator<Item = (Gram, usize)> {
    let letters = word.chars().take(MOST_LETTERS).map(|letter| (Gram::from(letter) & 0xFFFF).max(EDGE + 1));
    letters.chain([EDGE]).scan(EDGE, |window, letter| {
        *window = *window << 16 | letter;
        Some((*window, length(*window)))
    })
}

fn length(gram: Gram) -> usize {
    ORDER - gram.leading_zeros() as usize / 16
}

fn last(gram: Gram, length: usize) -> Gram {
    gram & Gram::MAX.unbounded_shr(16 * (ORDER - length) as u32)
}

fn key(gram: Gram) -> u32 {
    xxhash_rust::xxh3::xxh3_64(&gram.to_le_bytes()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelling(words: &str) -> Spelling {
        Spelling::learn(words.split(' ').map(|word| (word, 1.0)))
    }

    #[test]
    fn a_new_word_is_cheaper_in_the_language_that_it_looks_like() {
        let tagalog = spelling("kalabaw kalayaan salamat bayan dalawa malaya tahanan kasama");
        let english = spelling("string spring thing strength sprint three street think");
        assert!(tagalog.cost("kabayan") < english.cost("kabayan"));
        assert!(english.cost("thrings") < tagalog.cost("thrings"));
    }

    #[test]
    fn the_letters_that_may_follow_a_context_share_its_probability() {
        let spelling = spelling("aba abab baba bab abba aab bba abab ab ba");
        let [a, b] = [Gram::from(b'a'), Gram::from(b'b')];
        let context = EDGE << 48 | a << 32 | b << 16;
        let costs = [a, b, EDGE].map(|letter| spelling.letter_cost(context | letter, ORDER));
        let total: f64 = costs.into_iter().map(|cost| cost::probability(cost as u8)).sum();
        assert!((total - 1.0).abs() < 0.07, "{total}");
    }
}
