//! What a phrase gives to Python.

use std::ops::Range;

use parirala::sentence::Child;
use parirala::write;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Error;
use crate::nodes::{Node, Phrase, Sentence, Word, object};
use crate::sequence::Nodes;

impl Phrase {
    fn range(&self) -> Range<usize> {
        match self.node {
            Node::Phrase(index) => self.sentence.get().tree_phrases()[index].words(),
            Node::Word(_, index) => index..index + 1,
        }
    }

    fn own_words(&self) -> &[parirala::Word] {
        &self.sentence.get().inner.words[self.range()]
    }
}

#[pymethods]
impl Phrase {
    #[getter]
    fn sentence(&self, py: Python) -> Py<Sentence> {
        self.sentence.clone_ref(py)
    }

    #[getter]
    fn label(&self) -> Option<&str> {
        match &self.node {
            Node::Phrase(index) => self.sentence.get().tree_phrases()[*index].label.as_deref(),
            Node::Word(label, _) => Some(label),
        }
    }

    /// The grammar's probability that these words are a phrase.
    #[getter]
    fn confidence(&self) -> Option<f32> {
        self.sentence.get().tree_phrases()[self.index()?].confidence
    }

    #[getter]
    fn words(&self, py: Python) -> Nodes {
        Nodes::words(self.sentence.bind(py), self.range())
    }

    /// Its words as they were typed.
    #[getter]
    fn text(&self) -> String {
        let mut text = String::new();
        write::push_text(self.own_words(), &mut text);
        text
    }

    /// Its words' languages, as in CSV output.
    #[getter]
    fn languages(&self) -> String {
        write::languages(self.own_words()).into()
    }

    /// `text[phrase.start:phrase.end]` is the phrase in the text that was parsed.
    #[getter]
    fn start(&self) -> u32 {
        self.own_words().first().map_or(0, |word| word.range_char.start)
    }

    #[getter]
    fn end(&self) -> u32 {
        self.own_words().last().map_or(0, |word| word.range_char.end)
    }

    /// Its place in `sentence.phrases`. A tag or word that a search found has none.
    #[getter]
    fn index(&self) -> Option<usize> {
        if let Node::Phrase(index) = self.node { Some(index) } else { None }
    }

    /// The index of its first word, and one past that of its last.
    #[getter]
    fn span(&self) -> (usize, usize) {
        (self.range().start, self.range().end)
    }

    /// The phrase right over it.
    #[getter]
    fn parent(&self, py: Python) -> Option<Phrase> {
        let links = self.sentence.get().links();
        let parent = self.index().map_or_else(|| links.word_parents[self.range().start], |at| links.phrase_parents[at]);
        parent.map(|index| Self::at(self.sentence.bind(py), index))
    }

    /// Its head word: by the sentence's dependencies, or without them by Collins's rules.
    #[getter]
    fn head(&self, py: Python) -> Word {
        let head = self.index().map_or(self.range().start, |index| self.sentence.get().links().heads[index]);
        Word::at(self.sentence.bind(py), head)
    }

    /// The phrases and words right under it, in order.
    #[getter]
    fn children(&self, py: Python) -> Nodes {
        self.index().map_or_else(|| self.words(py), |index| Nodes::children(self.sentence.bind(py), index))
    }

    /// If a search found it, the phrase or word for each of the pattern's names.
    #[getter]
    fn captures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let captures = PyDict::new(py);
        for (name, node) in &self.captures {
            let child = node.as_ref().map(|node| match *node {
                Node::Phrase(index) => Child::Phrase(index),
                Node::Word(_, index) => Child::Word(index),
            });
            captures.set_item(name, child.map(|child| object(self.sentence.bind(py), child)).transpose()?)?;
        }
        Ok(captures)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.node == other.node && self.sentence.get().is_same(other.sentence.get())
    }

    fn __hash__(&self) -> u64 {
        self.sentence.get().hash_of(&self.node)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let parts = (&self.sentence, self.node.clone(), self.captures.clone());
        (py.get_type::<Self>().getattr("_unpickle")?, parts).into_bound_py_any(py)
    }

    #[staticmethod]
    fn _unpickle(sentence: Py<Sentence>, node: Node, captures: Vec<(String, Option<Node>)>) -> PyResult<Self> {
        let is_there = |node: &Node| match *node {
            Node::Phrase(index) => index < sentence.get().tree_phrases().len(),
            Node::Word(_, index) => index < sentence.get().inner.words.len(),
        };
        if !captures.iter().filter_map(|(_, node)| node.as_ref()).chain([&node]).all(is_there) {
            return Err(Error::new_err("the pickled phrase is not in its sentence"));
        }
        Ok(Self { sentence, node, captures })
    }

    fn __repr__(&self) -> String {
        format!("<Phrase {} {}>", self.label().unwrap_or("_"), self.text())
    }
}
