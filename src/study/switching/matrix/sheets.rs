//! The matrix language: coverage, agreement, discovered classes and the decision tree.

use super::agreement::{Agreement, MatrixSummary, MethodSummary};
use super::discovery::{CurvePoint, Discovery};
use super::prediction::{FeatureImportance, MatrixPrediction};
use crate::formats::sheet::{Cell, MOST_ROWS, Sheet};

impl MatrixSummary {
    /// The summary as tables for people. `units` names what was counted, such as "sentences".
    pub(crate) fn sheets(&self, units: &str) -> Vec<Sheet> {
        let method = |(name, method): (&&str, &MethodSummary)| {
            [Cell::text(name.replace('_', " ")), Cell::figure(method.coverage, 3), Cell::counts(&method.languages)]
        };
        let pair = |(names, agreement): (&String, &Agreement)| {
            agreement_row(&names.replace('_', " ").replace('~', ", "), agreement)
        };
        vec![
            Sheet::titled(
                format!("Matrix language of the {} mixed {units}, out of {}", self.mixed, self.units),
                ["method", "coverage", "answers"],
                self.methods.iter().map(method),
            ),
            Sheet::titled("Agreement between the methods", AGREEMENT_COLUMNS, self.agreement.iter().map(pair)),
        ]
    }
}

const AGREEMENT_COLUMNS: [&str; 4] = ["methods", "MCC", "both decide", "MCC where both decide"];

fn agreement_row(methods: &str, agreement: &Agreement) -> [Cell; 4] {
    [
        Cell::text(methods),
        Cell::figure(agreement.mcc, 3),
        agreement.both_decide.into(),
        Cell::figure(agreement.mcc_where_both_decide, 3),
    ]
}

impl Discovery {
    /// The top-N curve as a table for people.
    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        let row = |point: &CurvePoint| {
            let added = self.rankings.iter().filter_map(|(language, ranking)| {
                ranking.get(point.top - 1).map(|class| format!("{}:{language}", class.tag))
            });
            [
                (point.top as u64).into(),
                Cell::text(added.collect::<Vec<_>>().join(" ")),
                Cell::figure(point.coverage, 3),
                Cell::figure(point.agreement.mcc, 3),
                Cell::figure(point.agreement.mcc_where_both_decide, 3),
                Cell::Flag(self.best.as_ref() == Some(point)),
            ]
        };
        let title = "The N tags with the most frequent words as system classes, against the singleton principle";
        let columns = ["N", "adds", "coverage", "MCC", "MCC where both decide", "best"];
        vec![Sheet::titled(title, columns, self.curve.iter().map(row))]
    }
}

impl MatrixPrediction {
    /// The tree's scores and its main features as tables for people.
    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        let scores = [(self.simulated as u64).into(), Cell::figure(self.accuracy, 3), Cell::counts(&self.languages)];
        let feature = |feature: &FeatureImportance| {
            let name = Cell::text(format_args!("{}:{}", feature.tag, feature.language));
            [
                name,
                Cell::figure(feature.importance, 3),
                Cell::figure(feature.accuracy_alone, 3),
                Cell::figure(feature.mcc_alone, 3),
            ]
        };
        vec![
            Sheet::titled("Decision tree", ["simulated sentences", "held-out accuracy", "answers"], [scores]),
            Sheet::titled("Its agreement", AGREEMENT_COLUMNS, [agreement_row("singleton, tree", &self.agreement)]),
            Sheet::titled(
                "Its most important features",
                ["feature", "importance", "accuracy alone", "MCC alone"],
                self.features.iter().take(MOST_ROWS).map(feature),
            ),
        ]
    }
}
