//! Adjacency tables.

use std::path::PathBuf;
use std::sync::Arc;

use parirala::bracket::Threshold;
use parirala::table;
use parirala::table_views::{Filter, View};
use parirala::write::ResultFormat;
use pyo3::prelude::*;

use crate::corpus::each;
use crate::errors::{OrRaise, named};

/// How often each (language, part of speech) follows each other.
#[pyclass(module = "parirala", frozen)]
pub struct Table(pub Arc<table::Table>);

impl Table {
    fn view(&self, filter: &Filter, measure: &str) -> PyResult<View<'_>> {
        View::new(&self.0, filter, named(measure)?, Threshold::default()).or_raise()
    }
}

#[pymethods]
impl Table {
    /// Counts the pairs of tagged sentences. With `thesis_tags`, over the thesis's nine classes.
    #[new]
    #[pyo3(signature = (sentences, *, thesis_tags=false))]
    fn new(sentences: &Bound<PyAny>, thesis_tags: bool) -> PyResult<Self> {
        let mut table = table::Table::new(if thesis_tags { table::TagSet::Thesis } else { table::TagSet::AsGiven });
        each(sentences, |member| table.add(&member.sentence()).or_raise())?;
        Ok(Self(Arc::new(table)))
    }

    /// Reads a file from `parirala table build`.
    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        Ok(Self(Arc::new(table::Table::open(path).or_raise()?)))
    }

    /// Reads what `to_json` wrote.
    #[staticmethod]
    pub fn from_json(json: &str) -> PyResult<Self> {
        Ok(Self(Arc::new(table::Table::from_json(json.as_bytes()).or_raise()?)))
    }

    /// The content of a table file.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// A dict for each pair, commonest first, with every measure; ready for `pandas.DataFrame`.
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &self.view(&Filter::default(), "count")?.to_sheet().to_json())?)
    }

    /// A heat map, as SVG, of every language pair or of one.
    #[pyo3(signature = (left=None, right=None, *, measure="count"))]
    fn heat_map(&self, left: Option<&str>, right: Option<&str>, measure: &str) -> PyResult<String> {
        let [from, to] = [left, right].map(|language| language.into_iter().map(Into::into).collect());
        Ok(self.view(&Filter { from, to, ..Filter::default() }, measure)?.written(ResultFormat::Svg, false))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.heat_map(None, None, "count").ok()
    }

    fn __add__(&self, other: &Self) -> PyResult<Self> {
        let mut merged = table::Table::clone(&self.0);
        merged.merge(&other.0).or_raise()?;
        Ok(Self(Arc::new(merged)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }

    fn __repr__(&self) -> String {
        format!("<Table of {} pairs in {} sentences>", self.0.pair_count(), self.0.sentences())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("from_json")?, (this.get().to_json(),)))
    }
}
