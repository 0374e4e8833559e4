//! The matrix language: coverage, agreement, discovered classes and the decision tree.

use super::{Cell, MOST_ROWS, Section, listed, number};
use crate::study::switching::{
    Agreement, CurvePoint, Discovery, FeatureImportance, MatrixPrediction, MatrixSummary, MethodSummary,
};

impl MatrixSummary {
    /// The summary as tables for people. `units` names what was counted, such as "sentences".
    pub fn sections(&self, units: &str) -> Vec<Section> {
        let method = |(name, method): (&&str, &MethodSummary)| {
            [Cell::text(name.replace('_', " ")), number(method.coverage, 3), listed(&method.languages)]
        };
        let pair = |(names, agreement): (&String, &Agreement)| {
            agreement_row(&names.replace('_', " ").replace('~', ", "), agreement)
        };
        vec![
            Section::new(
                format!("Matrix language of the {} mixed {units}, out of {}", self.mixed, self.units),
                &["method", "coverage", "answers"],
                self.methods.iter().map(method),
            ),
            Section::new("Agreement between the methods", AGREEMENT_COLUMNS, self.agreement.iter().map(pair)),
        ]
    }
}

const AGREEMENT_COLUMNS: &[&str; 4] = &["methods", "MCC", "both decide", "MCC where both decide"];

fn agreement_row(methods: &str, agreement: &Agreement) -> [Cell; 4] {
    [
        Cell::text(methods),
        number(agreement.mcc, 3),
        agreement.both_decide.into(),
        number(agreement.mcc_where_both_decide, 3),
    ]
}

impl Discovery {
    /// The top-N curve as a table for people.
    pub fn sections(&self) -> Vec<Section> {
        let row = |point: &CurvePoint| {
            let added = self.rankings.iter().filter_map(|(language, ranking)| {
                ranking.get(point.top - 1).map(|class| format!("{}:{language}", class.tag))
            });
            [
                (point.top as u64).into(),
                Cell::text(added.collect::<Vec<_>>().join(" ")),
                number(point.coverage, 3),
                number(point.agreement.mcc, 3),
                number(point.agreement.mcc_where_both_decide, 3),
                Cell::Flag(self.best.as_ref() == Some(point)),
            ]
        };
        let title = "The N tags with the most frequent words as system classes, against the singleton principle";
        let columns = &["N", "adds", "coverage", "MCC", "MCC where both decide", "best"];
        vec![Section::new(title, columns, self.curve.iter().map(row))]
    }
}

impl MatrixPrediction {
    /// The tree's scores and its main features as tables for people.
    pub fn sections(&self) -> Vec<Section> {
        let scores = [(self.simulated as u64).into(), number(self.accuracy, 3), listed(&self.languages)];
        let feature = |feature: &FeatureImportance| {
            let name = Cell::text(format_args!("{}:{}", feature.tag, feature.language));
            [name, number(feature.importance, 3), number(feature.accuracy_alone, 3), number(feature.mcc_alone, 3)]
        };
        vec![
            Section::new("Decision tree", &["simulated sentences", "held-out accuracy", "answers"], [scores]),
            Section::new("Its agreement", AGREEMENT_COLUMNS, [agreement_row("singleton, tree", &self.agreement)]),
            Section::new(
                "Its most important features",
                &["feature", "importance", "accuracy alone", "MCC alone"],
                self.features.iter().take(MOST_ROWS).map(feature),
            ),
        ]
    }
}
