//! A sentence's words or phrases as a sequence, in which finding one takes no search.

use std::ops::Range;

use parirala::sentence::Child;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice};

use crate::nodes::{Node, Phrase, Sentence, Word, object};

/// A run of a sentence's words or phrases. It reads as a list does, and costs nothing to get.
#[pyclass(module = "parirala", frozen, sequence, generic)]
pub struct Nodes {
    sentence: Py<Sentence>,
    among: Among,
    range: Range<usize>,
}

/// What the range is of.
#[derive(Clone, Copy)]
enum Among {
    Words,
    Phrases,
    /// The sentence's [`Links::children`](crate::nodes::Links::children).
    Children,
}

impl Nodes {
    pub fn words(sentence: &Bound<Sentence>, range: Range<usize>) -> Self {
        Self { sentence: sentence.clone().unbind(), among: Among::Words, range }
    }

    pub fn phrases(sentence: &Bound<Sentence>) -> Self {
        Self { among: Among::Phrases, ..Self::words(sentence, 0..sentence.get().tree_phrases().len()) }
    }

    pub fn children(sentence: &Bound<Sentence>, phrase: usize) -> Self {
        let starts = &sentence.get().links().first_children;
        Self { among: Among::Children, ..Self::words(sentence, starts[phrase]..starts[phrase + 1]) }
    }

    fn child(&self, index: usize) -> Child {
        match self.among {
            Among::Words => Child::Word(index),
            Among::Phrases => Child::Phrase(index),
            Among::Children => self.sentence.get().links().children[index],
        }
    }

    fn item<'py>(&self, py: Python<'py>, at: usize) -> PyResult<Bound<'py, PyAny>> {
        object(self.sentence.bind(py), self.child(self.range.start + at))
    }

    /// The place of the one item that equals `value`.
    fn position(&self, value: &Bound<PyAny>) -> Option<usize> {
        let (sentence, child) = match (value.cast::<Word>(), value.cast::<Phrase>().map(Bound::get)) {
            (Ok(word), _) => (&word.get().sentence, Child::Word(word.get().index)),
            (_, Ok(Phrase { sentence, node: Node::Phrase(index), .. })) => (sentence, Child::Phrase(*index)),
            _ => return None,
        };
        let own = Some(self.sentence.get()).filter(|own| own.is_same(sentence.get()))?;
        let index = match (self.among, child) {
            (Among::Children, _) => {
                let first_word = |child: &Child| match *child {
                    Child::Word(index) => index,
                    Child::Phrase(index) => own.tree_phrases()[index].words().start,
                };
                let siblings = &own.links().children[self.range.clone()];
                self.range.start + siblings.binary_search_by_key(&first_word(&child), first_word).ok()?
            }
            (_, Child::Word(index) | Child::Phrase(index)) => index,
        };
        (self.range.contains(&index) && self.child(index) == child).then(|| index - self.range.start)
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.__getitem__(&PySlice::full(py))
    }
}

/// Goes through [`Nodes`], making each item only when it is reached.
#[pyclass(module = "parirala")]
pub struct NodeIterator(Nodes);

#[pymethods]
impl NodeIterator {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Self(nodes) = self;
        nodes.range.next().map(|index| object(nodes.sentence.bind(py), nodes.child(index))).transpose()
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

    pub fn __iter__(&self, py: Python) -> NodeIterator {
        NodeIterator(Self { sentence: self.sentence.clone_ref(py), among: self.among, range: self.range.clone() })
    }

    pub fn __contains__(&self, value: &Bound<PyAny>) -> bool {
        self.position(value).is_some()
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
        let within = PySlice::new(value.py(), start, stop, 1).indices(self.range.len() as isize)?;
        let found = self.position(value).filter(|&at| (within.start..within.stop).contains(&(at as isize)));
        found.ok_or_else(|| PyValueError::new_err(format!("{value:?} is not in the sequence")))
    }

    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<PyAny>) -> usize {
        self.__contains__(value).into()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(self.list(py)?.to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (py.get_type::<PyList>(), (self.list(py)?,)).into_bound_py_any(py)
    }
}
