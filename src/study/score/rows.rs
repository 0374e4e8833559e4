//! The scores of single sentences, as CSV and JSON.

use serde_json::{Map, Value};

use super::{Measure, Totals};
use crate::Sentence;
use crate::formats::escape::{csv_row, push_json};

/// One system's score on one sentence.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    /// The sentence's number, counted from 1.
    pub number: u64,
    /// The system's name.
    pub system: &'a str,
    /// The gold sentence.
    pub gold: &'a Sentence,
    /// What [`Scorer::add`](super::Scorer::add) gave for it.
    pub counts: Totals,
}

fn measures() -> impl Iterator<Item = &'static Measure> {
    Measure::SCORES.iter().chain(Measure::COUNTS).filter(|measure| measure.key != "sentences")
}

impl Row<'_> {
    /// Appends the header of the CSV.
    pub fn push_csv_header(out: &mut String) {
        let keys = measures().map(|measure| measure.key);
        csv_row(["sentence", "line", "system"].into_iter().chain(keys).chain(["text"]), out);
    }

    /// Appends a line of CSV. A measure that would be 0/0 is an empty cell.
    pub fn push_csv(&self, out: &mut String) {
        let line = self.gold.origin.place.line.map(|line| line.to_string()).unwrap_or_default();
        let values = measures().map(|measure| measure.text(&self.counts).unwrap_or_default());
        let cells = [self.number.to_string(), line, self.system.to_owned()].into_iter().chain(values);
        csv_row(cells.chain([self.gold.text.clone()]), out);
    }

    /// Appends a line of JSON, with the CSV's columns as keys.
    pub fn push_json(&self, out: &mut String) {
        let entry = |key: &str, value: Value| (key.to_owned(), value);
        let mut object = Map::from_iter([
            entry("sentence", self.number.into()),
            entry("line", self.gold.origin.place.line.into()),
            entry("system", self.system.into()),
        ]);
        object.extend(Measure::json(measures(), &self.counts));
        object.extend([entry("text", self.gold.text.as_str().into())]);
        push_json(&object.into(), out);
        out.push('\n');
    }
}
