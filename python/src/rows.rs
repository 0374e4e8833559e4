//! The library's rows of words and phrases, as dicts or as columns.

use std::sync::Arc;

use indexmap::IndexSet;
use parirala::Name;
use parirala::write::{Cell, Rows};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList, PyString};
use rustc_hash::FxBuildHasher;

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

/// Texts, each kept once.
#[derive(Default)]
struct Texts(IndexSet<Name, FxBuildHasher>);

impl Texts {
    fn index_of(&mut self, text: &str) -> usize {
        self.0.get_index_of(text).unwrap_or_else(|| self.0.insert_full(text.into()).0)
    }
}

/// Python's strings for texts, each made once.
struct Strings<'py> {
    py: Python<'py>,
    texts: Texts,
    strings: Vec<Bound<'py, PyAny>>,
}

impl<'py> Strings<'py> {
    fn of(&mut self, text: &str) -> Bound<'py, PyAny> {
        let index = self.texts.index_of(text);
        if index == self.strings.len() {
            self.strings.push(PyString::new(self.py, text).into_any());
        }
        self.strings[index].clone()
    }

    fn object(&mut self, cell: Cell) -> PyResult<Bound<'py, PyAny>> {
        match cell {
            Cell::Empty => Ok(self.py.None().into_bound(self.py)),
            Cell::Number(number) => number.into_bound_py_any(self.py),
            Cell::Probability(probability) => probability.into_bound_py_any(self.py),
            Cell::Text(text) => Ok(self.of(text)),
        }
    }
}

/// A dict for each phrase, with the columns of CSV output.
#[pyfunction]
pub fn phrase_rows<'py>(sentences: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let (py, mut rows) = (sentences.py(), Vec::new());
    let mut strings = Strings { py, texts: Texts::default(), strings: Vec::new() };
    each_numbered(sentences, |member, number| {
        let (sentence, blank, mut outcome) = (member.sentence(), PyDict::new(py), Ok(()));
        let keys: Vec<_> = Rows::Phrases.names(&sentence.origin).iter().map(|name| strings.of(name)).collect();
        let (own, carried) = keys.split_at(Rows::Phrases.headings().len());
        own.iter().try_for_each(|key| blank.set_item(key, py.None()))?;
        for (key, (_, value)) in carried.iter().zip(sentence.origin.columns.as_deref().unwrap_or_default()) {
            blank.set_item(key, pythonize::pythonize(py, value)?)?;
        }
        // A copy has all its keys in place, where a new dict would grow twice.
        let mut push_row = |cells: &[Cell]| {
            let row = blank.copy()?;
            own.iter().zip(cells).try_for_each(|(key, &cell)| row.set_item(key, strings.object(cell)?))?;
            rows.push(row);
            Ok(())
        };
        let push_row =
            |cells: &[Cell]| outcome = std::mem::replace(&mut outcome, Ok(())).and_then(|()| push_row(cells));
        Rows::Phrases.each(&sentence, number, push_row).or_raise()?;
        outcome
    })?;
    Ok(rows)
}

/// Eight bytes for each row: a whole number, a float, or the index of a text. Nothing is -1, which as a float is NaN.
#[derive(Default)]
struct Column {
    values: Vec<[u8; 8]>,
    texts: Texts,
}

impl Column {
    fn push(&mut self, cell: Cell) {
        self.values.push(match cell {
            Cell::Empty => (-1i64).to_ne_bytes(),
            Cell::Number(number) => number.to_ne_bytes(),
            Cell::Probability(probability) => f64::from(probability).to_ne_bytes(),
            Cell::Text(text) => (self.texts.index_of(text) as u64).to_ne_bytes(),
        });
    }

    fn bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        PyByteArray::new(py, self.values.as_flattened())
    }
}

/// The rows' own columns as (bytes, texts); for each sentence with rows, its position in the input, its number of rows
/// and an index into the last part; and the columns that sentences carry.
type Columns<'py> = (Bound<'py, PyDict>, Bound<'py, PyByteArray>, Vec<Bound<'py, PyDict>>);

/// All that a DataFrame is made from. No cell becomes a Python object.
#[pyfunction]
#[pyo3(name = "_columns")]
pub fn columns<'py>(sentences: &Bound<'py, PyAny>, of_phrases: bool) -> PyResult<Columns<'py>> {
    let (py, rows) = (sentences.py(), if of_phrases { Rows::Phrases } else { Rows::Words });
    let mut columns: Vec<Column> = rows.headings().iter().map(|_| Column::default()).collect();
    let (mut sources, mut carried, mut latest) = (Column::default(), Vec::new(), None);
    each_numbered(sentences, |member, number| {
        let (sentence, start) = (member.sentence(), columns[0].values.len());
        let push_row = |cells: &[Cell]| columns.iter_mut().zip(cells).for_each(|(column, &cell)| column.push(cell));
        rows.each(&sentence, number, push_row).or_raise()?;
        // The sentences of one record share their columns.
        let own = &sentence.origin.columns;
        if carried.is_empty() || own.as_ref().map(Arc::as_ptr) != latest.as_ref().map(Arc::as_ptr) {
            carried.push(member.object.get().columns(py)?);
            latest = own.clone();
        }
        for number in [member.position, columns[0].values.len() - start, carried.len() - 1] {
            sources.push(Cell::Number(number as u64));
        }
        Ok(())
    })?;
    let named = PyDict::new(py);
    for (name, column) in rows.headings().iter().zip(columns) {
        named.set_item(name, (column.bytes(py), PyList::new(py, column.texts.0.iter().map(Name::as_str))?))?;
    }
    Ok((named, sources.bytes(py), carried))
}
