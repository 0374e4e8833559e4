//! The scores of single sentences, as CSV or JSON Lines.

use serde_json::{Map, Value};

use super::Totals;
use super::measure::Measure;
use crate::Sentence;
use crate::formats::escape::{csv_row, push_json};
use crate::formats::write::ResultFormat;

fn measures() -> impl Iterator<Item = &'static Measure> {
    Measure::SCORES.iter().chain(Measure::COUNTS).filter(|measure| measure.key != "sentences")
}

pub fn push_header(format: ResultFormat, out: &mut String) {
    if format != ResultFormat::Json {
        let keys = measures().map(|measure| measure.key);
        csv_row(["sentence", "line", "system"].into_iter().chain(keys).chain(["text"]), out);
    }
}

/// Appends one system's score on sentence `number`. A measure that would be 0/0 is empty or null.
pub fn push(format: ResultFormat, number: u64, system: &str, gold: &Sentence, counts: &Totals, out: &mut String) {
    let line = gold.origin.place.line;
    if format != ResultFormat::Json {
        let first = [number.to_string(), line.map(|line| line.to_string()).unwrap_or_default(), system.to_owned()];
        let values = measures().map(|measure| measure.text(counts).unwrap_or_default());
        return csv_row(first.into_iter().chain(values).chain([gold.text.clone()]), out);
    }
    let first: [(_, Value); 3] = [("sentence", number.into()), ("line", line.into()), ("system", system.into())];
    let mut object = Map::from_iter(first.map(|(key, value)| (key.to_owned(), value)));
    object.extend(Measure::json(measures(), counts));
    object.insert("text".to_owned(), gold.text.as_str().into());
    push_json(&object.into(), out);
    out.push('\n');
}
