//! How likely a string of letters is as a word that we have not met: `blorf` may be one, `mgnda` hardly.

use bytes::Bytes;

use super::cost::{Cost, cost};

/// The edge of a word, the 26 letters, a digit, and anything else.
const SYMBOLS: usize = 29;
const EDGE: usize = 0;
/// The cost of meeting any word that no list has, as about 3 in 100 running words are.
const NEW_WORD: Cost = 28;

/// The cost of each symbol after each two others. Without them, every string is a likely word.
#[derive(Debug, Clone, Default)]
pub(super) struct Novelty(pub(super) Bytes);

impl Novelty {
    /// Learns from distinct words that are spelled right.
    pub(super) fn learn<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut triples = vec![0.0; SYMBOLS.pow(3)];
        let mut pairs = vec![0.0; SYMBOLS.pow(2)];
        for triple in words.flat_map(triples_of) {
            triples[triple] += 1.0;
            pairs[triple % SYMBOLS.pow(2)] += 1.0;
        }
        // Each row of counts leans on the shorter context as much as on this many examples.
        let smoothed = |counts: &[f64], at: usize, fallback: f64| {
            const WEIGHT: f64 = 5.0;
            let row: f64 = counts[at - at % SYMBOLS..][..SYMBOLS].iter().sum();
            (counts[at] + WEIGHT * fallback) / (row + WEIGHT)
        };
        let costs = (0..triples.len()).map(|triple| {
            let after_one = smoothed(&pairs, triple % SYMBOLS.pow(2), 1.0 / SYMBOLS as f64);
            cost(smoothed(&triples, triple, after_one)).min(u8::MAX.into()) as u8
        });
        Self(costs.collect())
    }

    /// The extra cost of reading `typed` as `full_form` where `typed` looks the more like a word, as `mag-aral` does
    /// beside `mag-aaral`. Shortening makes a word harder to say, not easier.
    pub(super) fn doubt(&self, typed: &str, full_form: &str) -> Cost {
        (2 * (self.cost(full_form) - self.cost(typed) + 8)).clamp(0, 64)
    }

    /// The cost of meeting `word` as a new word.
    pub(super) fn cost(&self, word: &str) -> Cost {
        let letters: Cost =
            triples_of(word).filter_map(|triple| self.0.get(triple)).map(|&cost| Cost::from(cost)).sum();
        NEW_WORD + letters
    }
}

fn triples_of(word: &str) -> impl Iterator<Item = usize> {
    let symbols = word.bytes().map(|byte| match byte {
        b'a'..=b'z' => usize::from(byte - b'a') + 1,
        b'0'..=b'9' => SYMBOLS - 2,
        _ => SYMBOLS - 1,
    });
    symbols.chain([EDGE]).scan(0, |triple, symbol| {
        *triple = (*triple * SYMBOLS + symbol) % SYMBOLS.pow(3);
        Some(*triple)
    })
}
