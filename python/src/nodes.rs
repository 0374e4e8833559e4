//! Sentences, and views of their words and phrases. A view is made only when it is asked for.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::OnceLock;

use parirala::sentence::Child;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice};

/// Words with their languages, tags, heads and tree.
#[pyclass(module = "parirala", frozen, sequence)]
pub struct Sentence {
    pub inner: parirala::Sentence,
    /// Whether its text was parsed on its own, so that its record's number says nothing.
    pub is_alone: bool,
    links: OnceLock<Links>,
    hash: OnceLock<u64>,
}

/// The ways up and down a tree, as indices.
pub struct Links {
    pub phrase_parents: Vec<Option<usize>>,
    pub word_parents: Vec<Option<usize>>,
    pub heads: Vec<usize>,
}

/// A word of a sentence.
#[pyclass(module = "parirala", frozen)]
pub struct Word {
    pub sentence: Py<Sentence>,
    pub index: usize,
}

/// A run of words that acts as a unit.
#[pyclass(module = "parirala", frozen)]
pub struct Phrase {
    pub sentence: Py<Sentence>,
    pub node: Node,
    /// What a search's named nodes stood for.
    pub captures: Vec<(String, Option<Node>)>,
}

/// A phrase of the tree, or a tag or word that a search found.
#[derive(Clone, PartialEq, Hash, FromPyObject, IntoPyObject)]
pub enum Node {
    Phrase(usize),
    /// Its label, and the word's index.
    Word(String, usize),
}

impl Sentence {
    pub fn new(inner: parirala::Sentence, is_alone: bool) -> Self {
        Self { inner, is_alone, links: OnceLock::new(), hash: OnceLock::new() }
    }

    pub fn tree_phrases(&self) -> &[parirala::Phrase] {
        self.inner.tree.as_ref().map_or(&[], |tree| tree.phrases())
    }

    pub fn links(&self) -> &Links {
        self.links.get_or_init(|| {
            let (phrases, words) = (self.tree_phrases().len(), self.inner.words.len());
            let (mut phrase_parents, mut word_parents) = (vec![None; phrases], vec![None; words]);
            for parent in 0..phrases {
                for child in self.inner.tree.iter().flat_map(|tree| tree.children(parent)) {
                    match child {
                        Child::Phrase(index) => phrase_parents[index] = Some(parent),
                        Child::Word(index) => word_parents[index] = Some(parent),
                    }
                }
            }
            Links { phrase_parents, word_parents, heads: self.inner.phrase_heads() }
        })
    }

    /// Whether two have the same text and annotation, wherever they came from. Confidences are rounded in JSON.
    pub fn is_same(&self, other: &Self) -> bool {
        let is_same_word = |(a, b): (&parirala::Word, &parirala::Word)| {
            (&a.form, &a.range_char, &a.lang, &a.pos, &a.lemma) == (&b.form, &b.range_char, &b.lang, &b.pos, &b.lemma)
        };
        let [one, two] = [self, other].map(|it| it.tree_phrases().iter().map(|phrase| (phrase.words(), &phrase.label)));
        let (a, b) = (&self.inner, &other.inner);
        std::ptr::eq(self, other)
            || (a.text == b.text
                && a.words.len() == b.words.len()
                && a.words.iter().zip(&b.words).all(is_same_word)
                && a.dependencies == b.dependencies
                && one.eq(two))
    }

    /// The hash of one of its parts.
    pub fn hash_of(&self, part: impl Hash) -> u64 {
        hashed((self.hash.get_or_init(|| hashed(&self.inner.text)), part))
    }
}

fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Word {
    pub fn at(sentence: &Bound<Sentence>, index: usize) -> Self {
        Self { sentence: sentence.clone().unbind(), index }
    }
}

impl Phrase {
    pub fn at(sentence: &Bound<Sentence>, index: usize) -> Self {
        Self { sentence: sentence.clone().unbind(), node: Node::Phrase(index), captures: Vec::new() }
    }
}

/// A run of a sentence's words or phrases. It reads as a list does, and costs nothing to get.
#[pyclass(module = "parirala", frozen, sequence, generic)]
pub struct Nodes {
    sentence: Py<Sentence>,
    range: Range<usize>,
    are_phrases: bool,
}

impl Nodes {
    pub fn words(sentence: &Bound<Sentence>, range: Range<usize>) -> Self {
        Self { sentence: sentence.clone().unbind(), range, are_phrases: false }
    }

    pub fn phrases(sentence: &Bound<Sentence>) -> Self {
        Self { are_phrases: true, ..Self::words(sentence, 0..sentence.get().tree_phrases().len()) }
    }

    fn item<'py>(&self, py: Python<'py>, at: usize) -> PyResult<Bound<'py, PyAny>> {
        let (sentence, index) = (self.sentence.bind(py), self.range.start + at);
        if self.are_phrases {
            Phrase::at(sentence, index).into_bound_py_any(py)
        } else {
            Word::at(sentence, index).into_bound_py_any(py)
        }
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.__getitem__(&PySlice::full(py))
    }
}

#[pymethods]
impl Nodes {
    fn __len__(&self) -> usize {
        self.range.len()
    }

    pub fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, length) = (key.py(), self.range.len() as isize);
        if let Ok(slice) = key.cast::<PySlice>() {
            let slice = slice.indices(length)?;
            let items =
                (0..slice.slicelength as isize).map(|at| self.item(py, (slice.start + at * slice.step) as usize));
            return Ok(PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_any());
        }
        let at: isize = key.extract()?;
        if !(-length..length).contains(&at) {
            return Err(PyIndexError::new_err("index out of range"));
        }
        self.item(py, at.rem_euclid(length) as usize)
    }

    pub fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(self.list(py)?.try_iter()?.into_any())
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> PyResult<bool> {
        self.list(other.py())?.eq(other)
    }

    fn __add__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.list(other.py())?.add(other)
    }

    fn __radd__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        other.add(self.list(other.py())?)
    }

    #[pyo3(signature = (value, start=0, stop=isize::MAX, /))]
    fn index(&self, value: &Bound<PyAny>, start: isize, stop: isize) -> PyResult<usize> {
        self.list(value.py())?.call_method1("index", (value, start, stop))?.extract()
    }

    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<PyAny>) -> PyResult<usize> {
        self.list(value.py())?.call_method1("count", (value,))?.extract()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(self.list(py)?.to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (py.get_type::<PyList>(), (self.list(py)?,)).into_bound_py_any(py)
    }
}
