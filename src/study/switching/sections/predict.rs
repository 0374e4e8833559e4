//! The scores of switch prediction.

use super::{Cell, Section, number};
use crate::study::switching::{CrossValidation, ModelScore, SwitchModel};

impl CrossValidation {
    /// The scores as a table for people.
    pub fn sections(&self) -> Vec<Section> {
        let row = |score: &ModelScore| {
            let name = match score.model {
                SwitchModel::Logistic => "Logistic regression (default)",
                SwitchModel::NaiveBayes => "Naive Bayes",
                SwitchModel::Vfi => "Voting feature intervals",
            };
            [Cell::text(name), number(score.precision, 3), number(score.recall, 3), number(score.f1, 3)]
        };
        let Self { sentences, boundaries, switches, folds, models } = self;
        let title = format!(
            "{switches} switches at {boundaries} boundaries in {sentences} sentences, by {folds}-fold cross-validation"
        );
        vec![Section::new(title, &["model", "precision", "recall", "F1"], models.iter().map(row))]
    }
}
