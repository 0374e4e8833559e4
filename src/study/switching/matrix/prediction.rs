//! The predictive system morpheme principle: a decision tree on (language, tag) counts, trained on simulated switching.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use indexmap::IndexSet;
use serde::Serialize;

use super::Clause;
use super::agreement::{Agreement, Confusion};
use super::decision_tree::{DecisionTree, Example, with_each_alone};
use super::simulation::{Frames, Simulated};
use crate::study::switching::formulas::ratio;
use crate::{Error, Name, Result};

/// One simulated sentence in this many is held out.
const HELD_OUT_EVERY: usize = 5;
const FEWEST_SIMULATED: usize = 20;

/// How many words a clause has of each language and tag.
type Counts = BTreeMap<(Name, Name), u8>;

/// Takes a corpus's clauses, and learns their matrix language from simulated sentences.
#[derive(Debug, Clone, Default)]
pub(crate) struct MatrixPredictor {
    frames: Frames,
    simulated: Vec<Simulated>,
    /// How many mixed clauses have each singleton verdict and counts.
    real: BTreeMap<(Option<Name>, Counts), u64>,
}

/// How well the tree does, and what it relies on.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct MatrixPrediction {
    /// The simulated sentences, of which a fifth are held out.
    pub simulated: usize,
    /// The share of the held-out ones whose matrix language the tree finds.
    pub accuracy: Option<f64>,
    /// How many of the corpus's mixed clauses the tree gives to each language. It decides them all.
    pub languages: BTreeMap<Name, u64>,
    /// Its agreement with the singleton principle on those.
    #[serde(flatten)]
    pub agreement: Agreement,
    /// The features, most important first.
    pub features: Vec<FeatureImportance>,
}

/// What the count of one language's words with one tag is worth.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct FeatureImportance {
    pub language: Name,
    pub tag: Name,
    /// Its share of the Gini impurity that the whole tree removes.
    pub importance: f64,
    /// The held-out accuracy of a tree that has this feature alone.
    pub accuracy_alone: Option<f64>,
    /// That tree's agreement with the singleton principle on the corpus, where the principle decides.
    pub mcc_alone: Option<f64>,
}

impl MatrixPredictor {
    /// Takes a sentence or clause of the corpus.
    pub(super) fn add(&mut self, clause: &Clause) {
        self.frames.add(clause);
        if clause.is_mixed() {
            let counts = count(clause.tagged_words().map(|(language, tag)| (language.into(), tag.into())));
            *self.real.entry((clause.singleton(), counts)).or_default() += 1;
        }
    }

    /// Takes a generated sentence to learn from. Without any, switching is simulated from the corpus itself.
    pub(super) fn add_simulated(&mut self, clause: &Clause, matrix: &str) {
        let words = clause.tagged_words().map(|(language, tag)| (language.into(), tag.into()));
        self.simulated.push((matrix.into(), words.collect()));
    }

    /// Trains the tree and tries it.
    pub(super) fn prediction(self, seed: u64) -> Result<MatrixPrediction> {
        let mut rng = Rng::with_seed(seed);
        let mut simulated = if self.simulated.is_empty() { self.frames.simulate(&mut rng) } else { self.simulated };
        rng.shuffle(&mut simulated);
        let trial = Trial::new(&simulated, &self.real)?;

        let (tree, count) = (DecisionTree::learn(&trial.training), trial.features.len());
        let importances = tree.importances(count);
        let [training, held_out, corpus] =
            [&trial.training, &trial.held_out, &trial.corpus].map(|all| with_each_alone(all, count));
        let importance = |(feature, (language, tag)): (usize, &(Name, Name))| {
            let alone = DecisionTree::learn(&training[feature]);
            FeatureImportance {
                language: language.clone(),
                tag: tag.clone(),
                importance: importances[feature],
                accuracy_alone: accuracy(&alone, &held_out[feature]),
                mcc_alone: trial.on_corpus(&alone, &corpus[feature]).0.mcc_where_both_decide,
            }
        };
        let mut features: Vec<_> = trial.features.iter().enumerate().map(importance).collect();
        features.sort_by(|left, right| right.importance.total_cmp(&left.importance));
        let (agreement, languages) = trial.on_corpus(&tree, &trial.corpus);
        Ok(MatrixPrediction {
            simulated: simulated.len(),
            accuracy: accuracy(&tree, &trial.held_out),
            languages,
            agreement,
            features,
        })
    }
}

fn count(words: impl Iterator<Item = (Name, Name)>) -> Counts {
    let mut counts = Counts::new();
    for word in words {
        let count = counts.entry(word).or_default();
        *count = count.saturating_add(1);
    }
    counts
}

/// The simulated and the real sentences, with their features and languages numbered.
struct Trial<'c> {
    features: Vec<(Name, Name)>,
    languages: Vec<Name>,
    training: Vec<Example>,
    held_out: Vec<Example>,
    /// The mixed clauses, whose classes are places in `verdicts`: the answers of the singleton principle.
    corpus: Vec<Example>,
    verdicts: IndexSet<Option<&'c str>>,
}

impl<'c> Trial<'c> {
    fn new(simulated: &[Simulated], real: &'c BTreeMap<(Option<Name>, Counts), u64>) -> Result<Self> {
        let languages = Vec::from_iter(simulated.iter().map(|(matrix, _)| matrix.clone()).collect::<BTreeSet<_>>());
        if languages.len() < 2 || simulated.len() < FEWEST_SIMULATED {
            return Err(Error::unsuitable(format!(
                "too little text to simulate switching: the tree needs {FEWEST_SIMULATED} sentences with parts of \
                 speech and two matrix languages, and has {} with {}",
                simulated.len(),
                languages.len()
            )));
        }
        let features: BTreeSet<_> = simulated.iter().flat_map(|(_, words)| words).collect();
        let features: Vec<_> = features.into_iter().cloned().collect();
        let example = |counts: &Counts, class, times| {
            let known =
                counts.iter().filter_map(|(feature, &count)| Some((features.binary_search(feature).ok()?, count)));
            Example { counts: known.collect(), class, times }
        };
        let class = |matrix: &Name| languages.partition_point(|language| language < matrix);
        let examples = simulated.iter().map(|(matrix, words)| example(&count(words.iter().cloned()), class(matrix), 1));
        let mut held_out: Vec<_> = examples.collect();
        let training = held_out.split_off(simulated.len() / HELD_OUT_EVERY);
        let mut verdicts = IndexSet::new();
        let corpus = real
            .iter()
            .map(|((verdict, counts), &times)| example(counts, verdicts.insert_full(verdict.as_deref()).0, times));
        Ok(Self { corpus: corpus.collect(), features, languages, training, held_out, verdicts })
    }

    fn on_corpus(&self, tree: &DecisionTree, corpus: &[Example]) -> (Agreement, BTreeMap<Name, u64>) {
        let (mut confusion, mut languages) = (Confusion::default(), BTreeMap::new());
        for clause in corpus {
            let matrix = &self.languages[tree.classify(clause)];
            confusion.add(self.verdicts[clause.class], Some(matrix), clause.times);
            *languages.entry(matrix.clone()).or_default() += clause.times;
        }
        (confusion.agreement(), languages)
    }
}

fn accuracy(tree: &DecisionTree, examples: &[Example]) -> Option<f64> {
    let right = examples.iter().filter(|example| tree.classify(example) == example.class);
    ratio(right.map(|example| example.times).sum::<u64>() as f64, examples.iter().map(|example| example.times).sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence::testing::sentence;
    use crate::study::switching::Selection;

    fn predictor(texts: &[&str], times: usize) -> MatrixPredictor {
        let mut predictor = MatrixPredictor::default();
        for text in texts.repeat(times) {
            predictor.add(&Clause::whole(&sentence(text), &Selection::default()));
        }
        predictor
    }

    const TEXTS: [&str; 2] = [
        "w/VERB/tl w/PRON/tl w/PART/tl w/DET/tl w/ADJ/tl w/ADV/tl w/NOUN/en",
        "w/PRON/en w/AUX/en w/VERB/en w/DET/en w/ADJ/en w/ADV/en w/NOUN/tl",
    ];

    #[test]
    fn a_tree_from_simulated_switching_finds_the_matrix_language_of_real_sentences() {
        let prediction = predictor(&TEXTS, 100).prediction(1).unwrap();
        assert_eq!((prediction.accuracy, prediction.agreement.mcc), (Some(1.0), Some(1.0)));
        assert!((prediction.features.iter().map(|feature| feature.importance).sum::<f64>() - 1.0).abs() < 1e-9);
        assert_eq!(prediction, predictor(&TEXTS, 100).prediction(1).unwrap());
    }

    #[test]
    fn too_little_text_is_an_error() {
        assert!(predictor(&TEXTS, 2).prediction(1).unwrap_err().to_string().contains("too little text"));
    }
}
