//! The sentences of whatever holds some: a list, the nested lists of `parse_batch`, a pandas column.

use std::borrow::Cow;

use parirala::sentence::Opening;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::nodes::Sentence;

/// A sentence, with its place among those that were given.
pub struct Member<'py> {
    pub object: Bound<'py, Sentence>,
    /// The index of the item that it is, or is in.
    pub position: usize,
    record: u64,
}

impl Member<'_> {
    /// The sentence, in the record that its place gives it if it was parsed alone.
    pub fn sentence(&self) -> Cow<'_, parirala::Sentence> {
        let mut sentence = Cow::Borrowed(&self.object.get().inner);
        if sentence.origin.record != self.record {
            sentence.to_mut().origin.record = self.record;
        }
        sentence
    }
}

/// Gives `take` each sentence of an iterable, whose items may be lists of them or empty cells.
pub fn each<'py>(sentences: &Bound<'py, PyAny>, mut take: impl FnMut(Member<'py>) -> PyResult<()>) -> PyResult<()> {
    if let Ok(only) = sentences.cast::<Sentence>() {
        return take(Member { object: only.clone(), position: 0, record: only.get().inner.origin.record });
    }
    let mut latest = 0;
    for (position, item) in sentences.try_iter()?.enumerate() {
        let item = item?;
        let (listed, is_list): (Vec<Bound<Sentence>>, _) = match item.cast::<Sentence>() {
            Ok(sentence) => (vec![sentence.clone()], false),
            Err(_) if is_missing(&item)? => continue,
            Err(_) if item.is_instance_of::<PyString>() => {
                return Err(PyTypeError::new_err("expected sentences, not text; Parser.parse_batch gives them"));
            }
            Err(_) => (item.extract()?, true),
        };
        for object in listed {
            let Sentence { inner, is_alone, .. } = object.get();
            latest = match (is_alone, is_list) {
                (false, _) => inner.origin.record,
                (true, true) => position as u64 + 1,
                (true, false) => latest + u64::from(inner.opens > Opening::Sentence || latest == 0),
            };
            take(Member { object, position, record: latest })?;
        }
    }
    Ok(())
}

/// Whether a cell is empty, in any of the ways of Python and pandas.
pub fn is_missing(cell: &Bound<PyAny>) -> PyResult<bool> {
    if cell.is_instance_of::<PyList>() {
        return Ok(false);
    }
    let is_pandas_null = || cell.get_type().name().map(|name| name == "NAType" || name == "NaTType");
    Ok(cell.is_none() || is_pandas_null()? || cell.extract::<f64>().is_ok_and(f64::is_nan))
}
