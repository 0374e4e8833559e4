//! Cross-validation over sentences.

use serde::Serialize;
use serde_json::json;
use strum::{EnumMessage, VariantArray};

use super::{Learned, SwitchCorpus, SwitchModel};
use crate::formats::sheet::{Cell, Sheet};
use crate::formats::write::ResultFormat;
use crate::study::switching::analysis::{Analysis, Results};
use crate::study::switching::formulas::{f1, ratio};
use crate::{Error, Result, Sentence};

/// How well each model predicts the switches of sentences that it did not learn from.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct CrossValidation {
    /// The sentences, which are dealt to the folds at random.
    pub sentences: usize,
    /// The boundaries between two words of a sentence.
    pub boundaries: usize,
    /// The boundaries that are switches.
    pub switches: usize,
    pub folds: usize,
    /// The scores, the default model first.
    pub models: Vec<ModelScore>,
}

/// One model's scores for switches, from the counts of all folds together.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct ModelScore {
    pub model: SwitchModel,
    /// The share of its predicted switches that are real.
    pub precision: Option<f64>,
    /// The share of the real switches that it predicts.
    pub recall: Option<f64>,
    /// Their harmonic mean.
    pub f1: Option<f64>,
}

impl SwitchCorpus {
    /// Scores every model on the same folds.
    pub(super) fn cross_validate(&self, folds: usize, seed: u64) -> Result<CrossValidation> {
        let sentences = self.sentences.len();
        if folds < 2 {
            return Err(Error::usage("cross-validation needs at least 2 folds"));
        }
        self.check_has_switches()?;
        if sentences < folds {
            return Err(Error::unsuitable(format!(
                "{folds} folds need as many sentences, and the input has {sentences}"
            )));
        }
        let mut fold_of: Vec<usize> = (0..sentences).map(|sentence| sentence % folds).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut fold_of);
        let boundaries = || {
            let with_folds = self.sentences.iter().zip(&fold_of);
            with_folds.flat_map(|(sentence, &fold)| sentence.iter().map(move |boundary| (boundary, fold)))
        };
        let switches = boundaries().filter(|(boundary, _)| boundary.is_switch).count();

        let score = |model| {
            let (mut found, mut predicted) = (0.0, 0);
            for held_out in 0..folds {
                let training = boundaries().filter(|&(_, fold)| fold != held_out).map(|(boundary, _)| boundary);
                let learned = Learned::new(model, training.collect());
                for (boundary, _) in boundaries().filter(|&(_, fold)| fold == held_out) {
                    let is_predicted = learned.forecast(&boundary.features).is_switch;
                    predicted += u64::from(is_predicted);
                    found += f64::from(is_predicted && boundary.is_switch);
                }
            }
            let (precision, recall) = (ratio(found, predicted), ratio(found, switches as u64));
            ModelScore { model, precision, recall, f1: f1(found, predicted as f64, switches as f64) }
        };
        let models = SwitchModel::VARIANTS.iter().copied().map(score).collect();
        Ok(CrossValidation { sentences, boundaries: boundaries().count(), switches, folds, models })
    }
}

impl Analysis for SwitchCorpus {
    fn add(&mut self, sentence: &Sentence) -> Result<()> {
        SwitchCorpus::add(self, sentence);
        Ok(())
    }

    fn results(self, format: ResultFormat, is_group: bool) -> Result<Results> {
        let validation = self.cross_validate(self.folds, self.seed)?;
        let mut row = json!(validation);
        let is_flat = is_group && format == ResultFormat::Csv;
        if is_flat {
            // A row of CSV holds no list.
            let scores = validation.models.iter().map(|score| (score.model.get_serializations()[0], json!(score)));
            row["models"] = scores.collect();
        }
        Ok(Results::new(is_flat || format == ResultFormat::Json, row, || validation.sheets()))
    }
}

impl CrossValidation {
    fn sheets(&self) -> Vec<Sheet> {
        let row = |score: &ModelScore| {
            let name = match score.model {
                SwitchModel::Logistic => "Logistic regression (default)",
                SwitchModel::NaiveBayes => "Naive Bayes",
                SwitchModel::Vfi => "Voting feature intervals",
            };
            let [precision, recall, f1] = [score.precision, score.recall, score.f1].map(|it| Cell::figure(it, 3));
            [Cell::text(name), precision, recall, f1]
        };
        let Self { sentences, boundaries, switches, folds, models } = self;
        let title = format!(
            "{switches} switches at {boundaries} boundaries in {sentences} sentences, by {folds}-fold cross-validation"
        );
        vec![Sheet::titled(title, ["model", "precision", "recall", "F1"], models.iter().map(row))]
    }
}
