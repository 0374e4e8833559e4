//! Mixed sentences from aligned parallel text.

mod blocks;
mod pair;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use serde_json::Value;

use super::predict::{Forecast, SwitchPredictor};
use crate::formats::read::language_code;
use crate::{Error, Name, Record, Remedy, Result, Sentence, Word, Worker};
use blocks::Block;
use pair::AlignedPair;

/// How to choose the switch points.
#[derive(Debug, Clone, Copy)]
pub enum Strategy<'p> {
    /// Where a model predicts a switch from the words written so far; failing that, where it scores highest.
    Predicted(&'p SwitchPredictor),
    /// At each possible point with this probability, and at one of them at least.
    Random(f64),
    /// Around one whole phrase, and around each other phrase with this probability.
    Constituents(f64),
}

/// The column of a generated sentence that has the language that it starts in, or that took the phrases.
pub(super) const MATRIX_COLUMN: &str = "matrix";

/// Mixes the lines of aligned parallel text, on any number of threads.
#[derive(Debug)]
pub struct Generator<'p> {
    languages: [Name; 2],
    strategy: Strategy<'p>,
    seed: u64,
    has_trees: AtomicBool,
}

impl<'p> Generator<'p> {
    /// `languages` are those of the two columns, in order.
    pub fn new(languages: &[Name], strategy: Strategy<'p>, seed: u64) -> Result<Self> {
        match <[Name; 2]>::try_from(Vec::from_iter(languages.iter().map(|code| language_code(code)))) {
            Ok(languages) if languages[0] != languages[1] => {
                Ok(Self { languages, strategy, seed, has_trees: false.into() })
            }
            _ => Err(Error::usage("parallel text has two languages, in the order of its columns")
                .remedied_by(Remedy::Languages)),
        }
    }

    /// The mixed sentence for a line of sentence, translation and word links (`0-0 1-2`), with tabs between the three.
    /// A pair with no switch point gives its first side, which carries no column.
    pub fn mix(&self, line: Record, worker: &mut Worker) -> Result<Sentence> {
        let mut pair =
            AlignedPair::from_line(&line.text, &self.languages).map_err(|error| error.at(&line.origin.place))?;
        pair.sides[0].origin = line.origin;
        self.has_trees.fetch_or(pair.annotate(worker), Ordering::Relaxed);
        Ok(generate(&pair, self.strategy, self.seed).unwrap_or_else(|| std::mem::take(&mut pair.sides[0])))
    }

    /// After the last line, fails if there were phrases to swap and no line could be parsed.
    pub fn finish(self) -> Result<()> {
        if self.has_trees.into_inner() || !matches!(self.strategy, Strategy::Constituents(_)) {
            return Ok(());
        }
        let [first, second] = self.languages;
        Err(Error::unsuitable(format!("the grammar parses neither `{first}` nor `{second}`"))
            .remedied_by(Remedy::OtherGrammar))
    }
}

/// Mixes a pair's two sentences. It switches only where both have said the same so far, so nothing is lost or
/// said twice; a pair with no such point gives `None`. The result depends on the pair and the seed alone.
fn generate(pair: &AlignedPair, strategy: Strategy, seed: u64) -> Option<Sentence> {
    let mut rng = Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(pair.sides[0].text.as_bytes(), seed));
    let blocks = blocks::split(pair);
    let matrix = usize::from(rng.bool());
    let sides = match strategy {
        Strategy::Predicted(predictor) => {
            let mut history = predictor.history();
            alternate(pair, &blocks, matrix, |written| {
                written.iter().for_each(|word| history.push(word));
                predictor.forecast(&history)
            })
        }
        Strategy::Random(rate) => alternate(pair, &blocks, matrix, |_| {
            let score = rng.f64();
            Forecast { score, is_switch: 1.0 - score <= rate }
        }),
        Strategy::Constituents(rate) => swap_phrases(pair, &blocks, matrix, rate, &mut rng),
    }?;

    let words = blocks.iter().zip(sides).flat_map(|(block, side)| block.words(pair, side));
    let mut sentence = Sentence::from_words(words.cloned().collect());
    sentence.origin = pair.sides[0].origin.clone();
    sentence.origin.columns = Some([(MATRIX_COLUMN.into(), Value::from(pair.languages[matrix].as_str()))].into());
    Some(sentence)
}

/// The side that each block is taken from, going over to the other wherever `forecast` says so.
/// It is given each block's words once they are written.
fn alternate<'p>(
    pair: &'p AlignedPair,
    blocks: &[Block],
    first: usize,
    mut forecast: impl FnMut(&'p [Word]) -> Forecast,
) -> Option<Vec<usize>> {
    let mut sides = vec![first; blocks.len()];
    let mut best: Option<(f64, usize)> = None;
    let mut has_spoken = false;
    for next in 1..blocks.len() {
        let side = sides[next - 1];
        let Forecast { score, is_switch } = forecast(blocks[next - 1].words(pair, side));
        has_spoken |= blocks[next - 1].is_translated;
        let is_possible = has_spoken && blocks[next].is_translated;
        sides[next] = side ^ usize::from(is_possible && is_switch);
        if is_possible && best.is_none_or(|(best, _)| score > best) {
            best = Some((score, next));
        }
    }
    let (_, likeliest) = best?;
    if sides.iter().all(|&side| side == first) {
        sides[likeliest..].fill(1 - first);
    }
    Some(sides)
}

/// The side that each block is taken from, when phrases that are made of whole blocks go over to the other.
fn swap_phrases(pair: &AlignedPair, blocks: &[Block], matrix: usize, rate: f64, rng: &mut Rng) -> Option<Vec<usize>> {
    let mut phrases = blocks::phrases(pair, blocks);
    rng.shuffle(&mut phrases);
    let translated = |range: Range<usize>| blocks[range].iter().filter(|block| block.is_translated).count();
    // The matrix language keeps at least half of what is translated, or it would be the matrix in name only.
    let all = translated(0..blocks.len());
    let mut swapped = 0;
    let mut sides = vec![matrix; blocks.len()];
    for phrase in phrases {
        let size = translated(phrase.clone());
        let fits = size > 0 && 2 * (swapped + size) <= all && sides[phrase.clone()].iter().all(|&side| side == matrix);
        if fits && (swapped == 0 || rng.f64() < rate) {
            sides[phrase].fill(1 - matrix);
            swapped += size;
        }
    }
    (swapped > 0).then_some(sides)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::sentence::testing::sentence;
    use crate::study::switching::{SwitchCorpus, SwitchModel};
    use crate::{Phrase, Tree};

    fn pair() -> AlignedPair {
        let line = "Ana bought a red car yesterday .\tAna compró un coche rojo ayer .\t0-0 1-1 2-2 3-4 4-3 5-5 6-6";
        AlignedPair::from_line(line, &["en".into(), "es".into()]).unwrap()
    }

    fn outcomes(pair: &AlignedPair, strategy: Strategy) -> BTreeSet<String> {
        (0..200).filter_map(|seed| generate(pair, strategy, seed)).map(|mixed| mixed.text).collect()
    }

    #[test]
    fn no_switch_falls_where_the_word_orders_differ() {
        let texts = outcomes(&pair(), Strategy::Random(0.5));
        // Four blocks differ between the sides, and two of the sixteen choices are not mixed.
        assert_eq!(texts.len(), 14);
        assert!(texts.iter().all(|text| text.contains("red car") != text.contains("coche rojo")));
    }

    #[test]
    fn only_whole_phrases_are_swapped() {
        let mut pair = pair();
        assert!(outcomes(&pair, Strategy::Constituents(1.0)).is_empty());
        pair.sides[0].tree =
            Some(Tree::new_unchecked([0..7, 0..1, 2..5, 3..4].map(|words| Phrase::new(words, None)).into()));
        let expected = ["Ana bought un coche rojo yesterday .", "Ana compró a red car ayer ."];
        assert_eq!(Vec::from_iter(outcomes(&pair, Strategy::Constituents(1.0))), expected);
    }

    #[test]
    fn a_model_switches_where_its_corpus_did() {
        let mut corpus = SwitchCorpus::default();
        for _ in 0..20 {
            corpus.add(&sentence("we/X/en bought/X/en a/X/en casa/X/es grande/X/es"));
            corpus.add(&sentence("él/X/es compró/X/es un/X/es big/X/en house/X/en"));
        }
        let predictor = corpus.learn(SwitchModel::Logistic).unwrap();
        let expected = ["Ana bought a coche rojo ayer .", "Ana compró un red car yesterday ."];
        assert_eq!(Vec::from_iter(outcomes(&pair(), Strategy::Predicted(&predictor))), expected);
    }
}
