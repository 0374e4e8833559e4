//! What a word gives to Python.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::Error;
use crate::nodes::{Phrase, Sentence, Word};

impl Word {
    fn word(&self) -> &parirala::Word {
        &self.sentence.get().inner.words[self.index]
    }

    fn arc(&self) -> Option<&parirala::sentence::Dependency> {
        self.sentence.get().inner.dependencies.as_ref()?.arcs.get(self.index)
    }
}

#[pymethods]
impl Word {
    /// The word as typed. A split linker is `-ng`.
    #[getter]
    fn form(&self) -> &str {
        &self.word().form
    }

    /// The ordinary spelling by which it was looked up.
    #[getter]
    fn normal(&self) -> Option<&str> {
        Some(self.word().normal.as_str()).filter(|normal| !normal.is_empty())
    }

    #[getter]
    fn lang(&self) -> Option<&str> {
        self.word().lang.as_deref()
    }

    #[getter]
    fn pos(&self) -> Option<&str> {
        self.word().pos.as_deref()
    }

    /// `text[word.start:word.end]` is the word in the text that was parsed.
    #[getter]
    fn start(&self) -> u32 {
        self.word().range_char.start
    }

    #[getter]
    fn end(&self) -> u32 {
        self.word().range_char.end
    }

    #[getter]
    fn is_name(&self) -> bool {
        self.word().is_name()
    }

    /// The parts of a `mixed` word, as (form, language).
    #[getter]
    fn morphemes(&self) -> Vec<(&str, &str)> {
        self.word().morphemes.iter().map(|part| (part.form.as_str(), part.lang.as_str())).collect()
    }

    /// Its dictionary form, or for Tagalog its root.
    #[getter]
    fn lemma(&self) -> Option<&str> {
        self.word().lemma.as_deref()
    }

    /// The word that it depends on, which is None for the root. It is an error if the sentence has no heads.
    #[getter]
    fn head(&self, py: Python) -> PyResult<Option<Word>> {
        let cause = "the sentence has no heads, because its grammar, method or file has none";
        let arc = self.arc().ok_or_else(|| Error::new_err(cause))?;
        Ok(arc.head.map(|head| Word::at(self.sentence.bind(py), head as usize)))
    }

    /// Its dependency relation to its head.
    #[getter]
    fn relation(&self) -> Option<&str> {
        self.arc().map(|arc| arc.relation.as_str())
    }

    #[getter]
    fn sentence(&self, py: Python) -> Py<Sentence> {
        self.sentence.clone_ref(py)
    }

    /// The smallest phrase that holds it.
    #[getter]
    fn parent(&self, py: Python) -> Option<Phrase> {
        self.sentence.get().links().word_parents[self.index].map(|index| Phrase::at(self.sentence.bind(py), index))
    }

    /// Its place in `sentence.words`.
    #[getter]
    fn index(&self) -> usize {
        self.index
    }

    /// Its index, and the next.
    #[getter]
    fn span(&self) -> (usize, usize) {
        (self.index, self.index + 1)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.index == other.index && self.sentence.get().is_same(other.sentence.get())
    }

    fn __hash__(&self) -> u64 {
        self.sentence.get().hash_of(self.index)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (py.import("operator")?.getattr("getitem")?, (&self.sentence, self.index)).into_bound_py_any(py)
    }

    fn __repr__(&self) -> String {
        format!("<Word {} {} {}>", self.form(), self.lang().unwrap_or("_"), self.pos().unwrap_or("_"))
    }
}
