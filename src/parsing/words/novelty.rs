//! How likely a string of letters is as a word that we have not met: `blorf` may be one, `mgnda` hardly.

use bytes::Bytes;

use super::cost::Cost;
use crate::parsing::language::spelling::Spelling;

/// The symbols after the edge of a word. The last two stand for any digit, and for anything else.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz2-";
const SYMBOLS: usize = LETTERS.len() + 1;
const EDGE: usize = 0;
/// The cost of meeting any word that no list has, as about 3 in 100 running words are.
const NEW_WORD: Cost = 28;

/// A [`Spelling`] tabulated for speed: the cost of each symbol after each two others. Without them, every string is a likely word.
#[derive(Debug, Clone, Default)]
pub(super) struct Novelty(pub(super) Bytes);

impl Novelty {
    /// Learns from distinct words that are spelled right.
    pub(super) fn learn<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let spelling = Spelling::learn(words.map(|word| (word, 1.0)));
        let letter = |symbol: usize| (symbol % SYMBOLS).checked_sub(1).map(|index| char::from(LETTERS[index]));
        let cost = |triple: usize| {
            let before = [triple / SYMBOLS.pow(2), triple / SYMBOLS].map(letter);
            spelling.cost_after(before, letter(triple)).min(u8::MAX.into()) as u8
        };
        Self((0..SYMBOLS.pow(3)).map(cost).collect())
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
