//! What a sentence gives to Python.

use std::io::Cursor;

use parirala::read::{self, InputFormat, Reader};
use parirala::sentence::Opening;
use parirala::write::{Format, Writer};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use crate::errors::{Error, OrRaise, named};
use crate::nodes::{Phrase, Sentence};
use crate::sequence::{NodeIterator, Nodes};

const OPENINGS: [Opening; 3] = [Opening::Sentence, Opening::Paragraph, Opening::Document];

/// What JSON leaves out: what the sentence opens, its text's start, its treebank lines, and whether it is alone.
type Setting = (usize, Option<u64>, Option<String>, bool);

impl Sentence {
    fn written(&self, format: Format) -> PyResult<String> {
        let (mut writer, mut text) = (Writer::new(format), String::new());
        writer.write(&self.inner, &mut text).or_raise()?;
        writer.finish(&mut text);
        Ok(text.trim_end_matches('\n').into())
    }
}

#[pymethods]
impl Sentence {
    /// The sentence as typed.
    #[getter]
    fn text(&self, py: Python) -> Py<PyString> {
        self.text.get_or_init(py, || PyString::new(py, &self.inner.text).unbind()).clone_ref(py)
    }

    /// The number of the text or row that it came from, counted from 1.
    #[getter]
    fn record(&self) -> u64 {
        self.inner.origin.record
    }

    /// The other columns of its row, if it came from a table.
    #[getter]
    pub fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let columns = PyDict::new(py);
        for (name, value) in self.inner.origin.columns.as_deref().unwrap_or_default() {
            columns.set_item(name.as_str(), pythonize::pythonize(py, value)?)?;
        }
        Ok(columns)
    }

    #[getter]
    fn words(this: &Bound<Self>) -> Nodes {
        Nodes::words(this, 0..this.get().inner.words.len())
    }

    /// Every phrase, parents first and left to right.
    #[getter]
    fn phrases(this: &Bound<Self>) -> Nodes {
        Nodes::phrases(this)
    }

    /// The phrase over all the words.
    #[getter]
    fn tree(this: &Bound<Self>) -> Option<Phrase> {
        this.get().tree_phrases().first().map(|_| Phrase::at(this, 0))
    }

    /// The sentence in any of the command line's output formats.
    fn format(&self, name: &str) -> PyResult<String> {
        self.written(named(name)?)
    }

    /// The tree as an `nltk.Tree`.
    fn to_nltk<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        // NLTK's own pattern takes a word's final backslash for an escape.
        let options = [("leaf_pattern", r"[^\s()]+")].into_py_dict(py)?;
        py.import("nltk")?.getattr("Tree")?.call_method("fromstring", (self.written(Format::Ptb)?,), Some(&options))
    }

    fn __str__(&self) -> PyResult<String> {
        self.written(if self.inner.tree.is_some() { Format::Brackets } else { Format::Tokens })
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<Sentence {}>", self.__str__()?))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.written(Format::Svg).ok()
    }

    fn __len__(&self) -> usize {
        self.inner.words.len()
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        Self::words(this).__getitem__(key)
    }

    fn __iter__(this: &Bound<Self>) -> NodeIterator {
        Self::words(this).__iter__(this.py())
    }

    fn __contains__(this: &Bound<Self>, value: &Bound<PyAny>) -> bool {
        Self::words(this).__contains__(value)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.is_same(other)
    }

    fn __hash__(&self) -> u64 {
        self.hash_of(())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let parirala::Sentence { opens, origin, treebank_lines, .. } = &self.inner;
        let setting: Setting = (*opens as usize, origin.text_start, treebank_lines.clone(), self.is_alone);
        (py.get_type::<Self>().getattr("_unpickle")?, (self.written(Format::Json)?, setting)).into_bound_py_any(py)
    }

    #[staticmethod]
    fn _unpickle(json: String, setting: Setting) -> PyResult<Self> {
        let (opens, text_start, treebank_lines, is_alone) = setting;
        let opens = OPENINGS.get(opens).copied().unwrap_or_default();
        let mut sentence = parirala::Sentence { opens, treebank_lines, ..Self::from_json(json)?.inner };
        sentence.origin.text_start = text_start;
        Ok(Self::new(sentence, is_alone))
    }

    /// Reads what `format("json")` wrote.
    #[staticmethod]
    fn from_json(json: String) -> PyResult<Self> {
        let options = read::Options { format: Some(InputFormat::Json), ..read::Options::default() };
        let sentence = Reader::new(Cursor::new(json), "<json>", &options).or_raise()?.sentences().next();
        Ok(Self::new(sentence.ok_or_else(|| Error::new_err("the JSON holds no sentence"))?.or_raise()?, false))
    }
}
