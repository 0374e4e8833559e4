//! The scores of single sentences, as CSV or JSON Lines.

use serde_json::{Map, Value};

use super::Totals;
use super::measure::Measure;
use crate::Sentence;
use crate::formats::escape::{csv_row, push_json};
use crate::formats::write::ResultFormat;

/// Rows that are not yet written out.
#[derive(Clone)]
pub(super) struct Rows {
    pub text: String,
    is_json: bool,
    /// None before the first row.
    measures: Vec<&'static Measure>,
}

impl Rows {
    pub(super) fn new(format: ResultFormat) -> Self {
        Self { text: String::new(), is_json: format == ResultFormat::Json, measures: Vec::new() }
    }

    /// A file of trees alone gets no columns for what it can't have.
    fn start(&mut self, gold: &Sentence) {
        let has_more =
            gold.dependencies.is_some() || gold.words.iter().any(|word| word.lang.is_some() || word.lemma.is_some());
        let more = if has_more { Measure::OF_ANNOTATION } else { &[] };
        let all = [Measure::OF_TREES, Measure::OF_WORDS, Measure::COUNTS, more].into_iter().flatten();
        self.measures = all.filter(|measure| measure.key != "sentences").collect();
        if !self.is_json {
            let keys = self.measures.iter().map(|measure| measure.key);
            csv_row(["sentence", "line", "system"].into_iter().chain(keys).chain(["text"]), &mut self.text);
        }
    }

    /// Adds one system's score on sentence `number`. A measure that would be 0/0 is empty or null.
    pub(super) fn push(&mut self, number: u64, system: &str, gold: &Sentence, counts: &Totals) {
        if self.measures.is_empty() {
            self.start(gold);
        }
        let (line, measures) = (gold.origin.place.line, self.measures.iter().copied());
        if !self.is_json {
            let first = [number.to_string(), line.map(|line| line.to_string()).unwrap_or_default(), system.to_owned()];
            let values = measures.map(|measure| measure.text(counts).unwrap_or_default());
            return csv_row(first.into_iter().chain(values).chain([gold.text.clone()]), &mut self.text);
        }
        let first: [(_, Value); 3] = [("sentence", number.into()), ("line", line.into()), ("system", system.into())];
        let mut object = Map::from_iter(first.map(|(key, value)| (key.to_owned(), value)));
        object.extend(Measure::json(measures, counts));
        object.insert("text".to_owned(), gold.text.as_str().into());
        push_json(&object.into(), &mut self.text);
        self.text.push('\n');
    }
}
