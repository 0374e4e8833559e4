//! The library's rows of words and phrases, as dicts or as columns.

use std::collections::HashMap;

use parirala::Name;
use parirala::write::{Cell, Rows};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::corpus::{Member, each};
use crate::errors::OrRaise;

/// Gives `take` each sentence that has words, with its number among them all.
fn each_numbered<'py>(
    sentences: &Bound<'py, PyAny>,
    mut take: impl FnMut(&Member<'py>, u64) -> PyResult<()>,
) -> PyResult<()> {
    let mut number = 0;
    each(sentences, |member| {
        number += 1;
        if member.object.get().inner.words.is_empty() { Ok(()) } else { take(&member, number) }
    })
}

/// A dict for each phrase, with the columns of CSV output.
#[pyfunction]
pub fn phrase_rows<'py>(sentences: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let mut rows = Vec::new();
    each_numbered(sentences, |member, number| {
        for row in Rows::Phrases.of(&member.sentence(), number).or_raise()? {
            rows.push(pythonize::pythonize(sentences.py(), &row)?);
        }
        Ok(())
    })?;
    Ok(rows)
}

/// One float for each row: a number, the index of a text, or NaN for nothing.
#[derive(Default)]
struct Column {
    values: Vec<u8>,
    texts: HashMap<Name, usize>,
}

impl Column {
    fn push(&mut self, cell: Cell) {
        let value = match cell {
            Cell::Empty => f64::NAN,
            Cell::Number(number) => number as f64,
            Cell::Probability(probability) => probability.into(),
            Cell::Text(text) => {
                let next = self.texts.len();
                *self.texts.entry(text.into()).or_insert(next) as f64
            }
        };
        self.values.extend(value.to_ne_bytes());
    }

    fn finish<'py>(self, py: Python<'py>) -> (Bound<'py, PyBytes>, Vec<String>) {
        let mut texts = vec![String::new(); self.texts.len()];
        self.texts.into_iter().for_each(|(text, index)| texts[index] = text.into());
        (PyBytes::new(py, &self.values), texts)
    }
}

/// Of a sentence with rows: its position in the input, its number of rows, and the columns that it carries.
type Source<'py> = (usize, usize, Bound<'py, PyDict>);

/// The rows' own columns as (floats, texts), and the sentences that they are from. No cell becomes a Python object.
#[pyfunction]
#[pyo3(name = "_columns")]
pub fn columns<'py>(
    sentences: &Bound<'py, PyAny>,
    of_phrases: bool,
) -> PyResult<(Bound<'py, PyDict>, Vec<Source<'py>>)> {
    let (py, rows) = (sentences.py(), if of_phrases { Rows::Phrases } else { Rows::Words });
    let mut columns: Vec<Column> = rows.headings().iter().map(|_| Column::default()).collect();
    let mut sources = Vec::new();
    each_numbered(sentences, |member, number| {
        let mut count = 0;
        let push_row = |cells: &[Cell]| {
            columns.iter_mut().zip(cells).for_each(|(column, &cell)| column.push(cell));
            count += 1;
        };
        rows.each(&member.sentence(), number, push_row).or_raise()?;
        sources.push((member.position, count, member.object.get().columns(py)?));
        Ok(())
    })?;
    let named = PyDict::new(py);
    rows.headings().iter().zip(columns).try_for_each(|(name, column)| named.set_item(name, column.finish(py)))?;
    Ok((named, sources))
}
