//! Predicting a switch from the words before it, after Solorio and Liu.

mod counting;
mod history;
mod logistic;
mod validation;

use serde::{Deserialize, Serialize};

pub(super) use history::History;
pub use validation::{CrossValidation, ModelScore};

use crate::sentence::switch::Selection;
use crate::{Error, Result, Sentence, Word};
use counting::{NaiveBayes, VotingIntervals};
use history::Features;
use logistic::Logistic;

/// A way to learn where switches fall.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum SwitchModel {
    /// Logistic regression on the last two words and the sentence's languages so far.
    #[default]
    Logistic,
    /// Naive Bayes on the last word's language and tag.
    NaiveBayes,
    /// Voting feature intervals on the last two words' forms, languages and tags.
    Vfi,
}

impl SwitchModel {
    /// Every model, the default first.
    pub const ALL: [Self; 3] = [Self::Logistic, Self::NaiveBayes, Self::Vfi];
}

/// A boundary between two words of a sentence.
#[derive(Debug, Clone)]
struct Boundary {
    features: Features,
    is_switch: bool,
}

/// The word boundaries of a corpus, by sentence, to learn from.
///
/// A boundary is a switch when the next word counts and differs in language from the last word that did.
/// Punctuation has boundaries too, so in `yes , pero` the switch comes after the comma.
#[derive(Debug, Clone, Default)]
pub struct SwitchCorpus {
    selection: Selection,
    sentences: Vec<Vec<Boundary>>,
}

impl SwitchCorpus {
    /// An empty corpus, in which the words that `selection` counts can make a switch.
    pub fn new(selection: Selection) -> Self {
        Self { selection, sentences: Vec::new() }
    }

    /// Adds a sentence's boundaries.
    pub fn add(&mut self, sentence: &Sentence) {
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
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Forecast {
    /// From 0 to 1. The logistic model's is a probability.
    pub score: f64,
    /// Whether the score passes the model's threshold.
    pub is_switch: bool,
}

impl SwitchPredictor {
    /// A forecast for the boundary after each word. None depends on any later word.
    pub fn forecasts(&self, words: &[Word]) -> Vec<Forecast> {
        let mut history = self.history();
        let forecasts = words.iter().map(|word| {
            history.push(word);
            self.forecast(&history)
        });
        forecasts.collect()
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
    use crate::study::switching::testing::annotated;

    /// Speakers who switch after every comma, and nowhere else.
    fn corpus() -> SwitchCorpus {
        let mut corpus = SwitchCorpus::default();
        for _ in 0..30 {
            corpus.add(&annotated("oo/tl/INTJ ,/other/PUNCT I/en/PRON know/en/VERB"));
            corpus.add(&annotated("well/en/INTJ ,/other/PUNCT alam/tl/VERB ko/tl/PRON"));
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
        let words = annotated("oo/tl/INTJ ,/other/PUNCT I/en/PRON know/en/VERB").words;
        for model in SwitchModel::ALL {
            let predictor = corpus().learn(model).unwrap();
            let whole = predictor.forecasts(&words);
            assert!(whole[1].is_switch);
            (0..words.len()).for_each(|end| assert_eq!(predictor.forecasts(&words[..end]), whole[..end]));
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
