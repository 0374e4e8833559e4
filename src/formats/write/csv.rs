//! CSV with a phrase or a word a row.

use compact_str::ToCompactString;
use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value};

use super::json::push_probability;
use super::rows::{Cell, Rows};
use crate::formats::columns::cell_text;
use crate::formats::escape::{csv_row, push_json};
use crate::{Name, Result, Sentence};

/// The last column. It holds, as JSON, any carried column that the first sentence didn't have.
const LEFTOVERS: &str = "other_columns";

/// The columns of a file, and how many sentences it has.
#[derive(Debug, Default)]
pub struct Csv {
    carried: IndexSet<Name>,
    sentences: u64,
}

impl Csv {
    /// Writes the header if there was no sentence to bring it.
    pub fn finish(&self, rows: Rows, out: &mut String) {
        if self.sentences == 0 {
            csv_row(rows.header(self.carried.iter()).chain([LEFTOVERS.into()]), out);
        }
    }

    pub fn add(&mut self, rows: Rows, sentence: &Sentence, out: &mut String) -> Result<()> {
        let start = out.len();
        if self.sentences == 0 {
            let columns = sentence.origin.columns.as_deref().unwrap_or_default();
            self.carried = columns.iter().map(|(name, _)| name.clone()).filter(|name| name != LEFTOVERS).collect();
            self.finish(rows, out);
        }
        let carried = self.carried_cells(sentence);
        let push_row = |cells: &[Cell]| csv_row(cells.iter().map(shown).chain(carried.iter().cloned()), out);
        rows.each(sentence, self.sentences + 1, push_row).inspect_err(|_| out.truncate(start))?;
        self.sentences += 1;
        Ok(())
    }

    fn carried_cells(&self, sentence: &Sentence) -> Vec<Name> {
        let columns = sentence.origin.columns.as_deref().unwrap_or_default();
        let mut values: IndexMap<&Name, &Value> = columns.iter().map(|(name, value)| (name, value)).collect();
        let cell = |name| values.swap_remove(name).map_or(Name::default(), |value| cell_text(value).into());
        let mut cells: Vec<Name> = self.carried.iter().map(cell).collect();
        let leftovers: Map<String, Value> =
            values.into_iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
        let mut json = String::new();
        if !leftovers.is_empty() {
            push_json(&leftovers.into(), &mut json);
        }
        cells.push(json.into());
        cells
    }
}

fn shown(cell: &Cell) -> Name {
    match *cell {
        Cell::Empty => Name::default(),
        Cell::Number(number) => number.to_compact_string(),
        Cell::Text(text) => text.into(),
        Cell::Probability(probability) => {
            let mut text = String::new();
            push_probability(probability, &mut text);
            text.into()
        }
    }
}
