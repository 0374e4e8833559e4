//! Predicting a switch from the words before it, after Solorio and Liu.

mod counting;
mod history;
mod logistic;
mod validation;

use serde::Serialize;
use serde_json::json;

pub(super) use history::History;

use crate::sentence::switch::Selection;
use crate::{Error, Hit, Result, Sentence, Word};
use counting::{NaiveBayes, VotingIntervals};
use history::{Boundary, Features};
use logistic::Logistic;

/// A way to learn where switches fall.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, strum::VariantArray, strum::EnumMessage)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum SwitchModel {
    /// Logistic regression on the last two words and the sentence's languages so far.
    #[default]
    Logistic,
    /// Naive Bayes on the last word's language and tag.
    NaiveBayes,
    /// Voting feature intervals on the last two words' forms, languages and tags.
    Vfi,
}

/// The word boundaries of a corpus, by sentence, to learn from.
///
/// A boundary is a switch when the next word counts and differs in language from the last word that did.
/// Punctuation has boundaries too, so in `yes , pero` the switch comes after the comma.
#[derive(Debug, Clone, Default)]
pub struct SwitchCorpus {
    folds: usize,
    seed: u64,
    selection: Selection,
    sentences: Vec<Vec<Boundary>>,
}

impl SwitchCorpus {
    /// An empty corpus, in which the words that `selection` counts can make a switch.
    pub fn new(selection: Selection) -> Self {
        Self { selection, folds: 10, ..Self::default() }
    }

    /// Sets the cross-validation that it does as an [`Analysis`](super::Analysis), in place of 10 folds and seed 0.
    pub fn with_folds(self, folds: usize, seed: u64) -> Self {
        Self { folds, seed, ..self }
    }

    /// Adds a sentence's boundaries.
    pub(super) fn add(&mut self, sentence: &Sentence) {
        if sentence.words.is_empty() {
            return;
        }
        let mut history = History::new(&self.selection);
        let boundaries = sentence.words.windows(2).map(|pair| {
            history.push(&pair[0]);
            Boundary { features: history.features(), is_switch: history.would_switch(&pair[1]) }
        });
        self.sentences.push(boundaries.collect());
    }

    /// Learns from all the sentences.
    pub fn learn(&self, model: SwitchModel) -> Result<SwitchPredictor> {
        self.check_has_switches()?;
        let learned = Learned::new(model, self.sentences.iter().flatten().collect());
        Ok(SwitchPredictor { selection: self.selection.clone(), learned })
    }

    fn check_has_switches(&self) -> Result<()> {
        if self.sentences.iter().flatten().any(|boundary| boundary.is_switch) {
            return Ok(());
        }
        Err(Error::unsuitable("no sentence switches language, so there is nothing to learn from"))
    }
}

/// A learned model of where switches fall.
#[derive(Debug, Clone)]
pub struct SwitchPredictor {
    selection: Selection,
    learned: Learned,
}

/// A model's opinion of the boundary after a word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Forecast {
    /// From 0 to 1. The logistic model's is a probability.
    pub score: f64,
    /// Whether the score passes the model's threshold.
    pub is_switch: bool,
}

impl SwitchPredictor {
    /// A forecast for the boundary after each word. None depends on any later word.
    pub fn hits(&self, words: &[Word]) -> Vec<Hit> {
        let mut history = self.history();
        let hits = words.iter().enumerate().map(|(index, word)| {
            history.push(word);
            let Forecast { score, is_switch } = self.forecast(&history);
            Hit::new(
                index..index + 1,
                json!({ "word": word.form, "lang": word.lang, "score": score, "is_switch": is_switch }),
            )
        });
        hits.collect()
    }

    pub(super) fn history<'w>(&self) -> History<'_, 'w> {
        History::new(&self.selection)
    }

    pub(super) fn forecast(&self, history: &History) -> Forecast {
        self.learned.forecast(&history.features())
    }
}

#[derive(Debug, Clone)]
enum Learned {
    Logistic(Logistic),
    NaiveBayes(NaiveBayes),
    Vfi(VotingIntervals),
}

impl Learned {
    fn new(model: SwitchModel, boundaries: Vec<&Boundary>) -> Self {
        match model {
            SwitchModel::Logistic => Self::Logistic(Logistic::learn(boundaries)),
            SwitchModel::NaiveBayes => Self::NaiveBayes(NaiveBayes::learn(&boundaries)),
            SwitchModel::Vfi => Self::Vfi(VotingIntervals::learn(&boundaries)),
        }
    }

    fn forecast(&self, features: &Features) -> Forecast {
        let (score, threshold) = match self {
            Self::Logistic(model) => (model.probability(features), model.threshold),
            Self::NaiveBayes(model) => (model.probability(features), 0.5),
            Self::Vfi(model) => (model.share_of_votes(features), 0.5),
        };
        Forecast { score, is_switch: score > threshold }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::testing::sentence;

    /// Speakers who switch after every comma, and nowhere else.
    fn corpus() -> SwitchCorpus {
        let mut corpus = SwitchCorpus::default();
        for _ in 0..30 {
            corpus.add(&sentence("oo/INTJ/tl ,/PUNCT/other I/PRON/en know/VERB/en"));
            corpus.add(&sentence("well/INTJ/en ,/PUNCT/other alam/VERB/tl ko/PRON/tl"));
        }
        corpus
    }

    #[test]
    fn every_model_learns_a_plain_rule() {
        let validation = corpus().cross_validate(10, 1).unwrap();
        assert_eq!((validation.boundaries, validation.switches), (180, 60));
        assert_eq!(validation.models.iter().map(|score| score.f1).collect::<Vec<_>>(), [Some(1.0); 3]);
    }

    #[test]
    fn a_forecast_uses_nothing_from_after_its_boundary() {
        let words = sentence("oo/INTJ/tl ,/PUNCT/other I/PRON/en know/VERB/en").words;
        for model in <SwitchModel as strum::VariantArray>::VARIANTS {
            let predictor = corpus().learn(*model).unwrap();
            let whole = predictor.hits(&words);
            assert_eq!(whole[1].fields["is_switch"], true);
            (0..words.len()).for_each(|end| assert_eq!(predictor.hits(&words[..end]), whole[..end]));
        }
    }

    #[test]
    fn switches_that_nothing_foretells_are_not_found() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut corpus = SwitchCorpus::default();
        for _ in 0..100 {
            let mut language = 0;
            let words = (0..20).map(|_| {
                language ^= usize::from(rng.f64() < 0.1);
                Word::tagged(&rng.u16(..).to_string(), ["a", "b"][language], "NOUN")
            });
            corpus.add(&Sentence::from_words(words.collect()));
        }
        let validation = corpus.cross_validate(3, 1).unwrap();
        assert!(validation.models.iter().all(|score| score.f1.unwrap() < 0.25), "{validation:?}");
    }
}
