//! Sentences, and views of their words and phrases. A view is made only when it is asked for.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parirala::sentence::Child;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

/// Words with their languages, tags, heads and tree.
#[pyclass(module = "parirala", frozen, sequence)]
pub struct Sentence {
    pub inner: parirala::Sentence,
    /// Whether its text was parsed on its own, so that its record's number says nothing.
    pub is_alone: bool,
    /// Its text as Python's string, which is made once.
    pub text: PyOnceLock<Py<PyString>>,
    links: OnceLock<Box<Links>>,
    hash: OnceLock<u64>,
    /// Shared by sentences that have been found the same, so that comparing their words compares them only once.
    identity: AtomicU64,
}

/// The ways up and down a tree, as indices.
pub struct Links {
    pub phrase_parents: Vec<Option<usize>>,
    pub word_parents: Vec<Option<usize>>,
    pub heads: Vec<usize>,
    /// The children of every phrase, one phrase after another.
    pub children: Vec<Child>,
    /// Where each phrase's children start, and where the last one's end.
    pub first_children: Vec<usize>,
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
        static MADE: AtomicU64 = AtomicU64::new(0);
        let identity = MADE.fetch_add(1, Relaxed).into();
        Self { inner, is_alone, text: PyOnceLock::new(), links: OnceLock::new(), hash: OnceLock::new(), identity }
    }

    pub fn tree_phrases(&self) -> &[parirala::Phrase] {
        self.inner.tree.as_ref().map_or(&[], |tree| tree.phrases())
    }

    pub fn links(&self) -> &Links {
        self.links.get_or_init(|| {
            let (phrases, words) = (self.tree_phrases().len(), self.inner.words.len());
            let (mut phrase_parents, mut word_parents) = (vec![None; phrases], vec![None; words]);
            let (mut children, mut first_children) = (Vec::with_capacity(phrases + words), vec![0; phrases + 1]);
            for parent in 0..phrases {
                for child in self.inner.tree.iter().flat_map(|tree| tree.children(parent)) {
                    match child {
                        Child::Phrase(index) => phrase_parents[index] = Some(parent),
                        Child::Word(index) => word_parents[index] = Some(parent),
                    }
                    children.push(child);
                }
                first_children[parent + 1] = children.len();
            }
            Box::new(Links { phrase_parents, word_parents, heads: self.inner.phrase_heads(), children, first_children })
        })
    }

    /// Whether two have the same text and annotation, wherever they came from. Confidences are rounded in JSON.
    pub fn is_same(&self, other: &Self) -> bool {
        let [one, two] = [self, other].map(|it| it.identity.load(Relaxed));
        let is_same = one == two || self.has_content_of(other);
        if is_same {
            [self, other].iter().for_each(|it| it.identity.store(one.min(two), Relaxed));
        }
        is_same
    }

    fn has_content_of(&self, other: &Self) -> bool {
        let is_same_word = |(a, b): (&parirala::Word, &parirala::Word)| {
            (&a.form, &a.range_char, &a.lang, &a.pos, &a.lemma) == (&b.form, &b.range_char, &b.lang, &b.pos, &b.lemma)
        };
        let [one, two] = [self, other].map(|it| it.tree_phrases().iter().map(|phrase| (phrase.words(), &phrase.label)));
        let (a, b) = (&self.inner, &other.inner);
        a.text == b.text
            && a.words.len() == b.words.len()
            && a.words.iter().zip(&b.words).all(is_same_word)
            && a.dependencies == b.dependencies
            && one.eq(two)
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

/// The view of a word or phrase.
pub fn object<'py>(sentence: &Bound<'py, Sentence>, child: Child) -> PyResult<Bound<'py, PyAny>> {
    match child {
        Child::Phrase(index) => Phrase::at(sentence, index).into_bound_py_any(sentence.py()),
        Child::Word(index) => Word::at(sentence, index).into_bound_py_any(sentence.py()),
    }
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
