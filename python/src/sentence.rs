//! Sentences, and views of their words and phrases. A view is made only when it is asked for.

use std::io::Cursor;
use std::ops::Range;

use parirala::read::{self, Reader};
use parirala::write::{self, Format, Writer};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::{Error, OrRaise, named};

/// Words with their languages, tags and tree.
#[pyclass(module = "parirala", frozen)]
pub struct Sentence(pub parirala::Sentence);

/// A word of a sentence.
#[pyclass(module = "parirala", frozen)]
pub struct Word {
    sentence: Py<Sentence>,
    index: usize,
}

/// A run of words that acts as a unit.
#[pyclass(module = "parirala", frozen)]
pub struct Phrase {
    sentence: Py<Sentence>,
    phrase: parirala::Phrase,
    /// Its place in the tree. A word or tag that a search found has none.
    index: Option<usize>,
}

fn words(sentence: &Bound<Sentence>, range: Range<usize>) -> Vec<Word> {
    range.map(|index| Word { sentence: sentence.clone().unbind(), index }).collect()
}

impl Sentence {
    fn written(&self, format: Format) -> PyResult<String> {
        let (mut writer, mut text) = (Writer::new(format), String::new());
        writer.write(&self.0, &mut text).or_raise()?;
        writer.finish(&mut text);
        Ok(text.trim_end_matches('\n').into())
    }

    fn tree_phrases(&self) -> &[parirala::Phrase] {
        self.0.tree.as_ref().map_or(&[], |tree| tree.phrases())
    }
}

#[pymethods]
impl Sentence {
    /// The sentence as typed.
    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    /// The number of the text or row that it came from, counted from 1.
    #[getter]
    fn record(&self) -> u64 {
        self.0.origin.record
    }

    /// The other columns of its row, if it came from a table.
    #[getter]
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let columns = PyDict::new(py);
        for (name, value) in self.0.origin.columns.as_deref().unwrap_or_default() {
            columns.set_item(name.as_str(), pythonize::pythonize(py, value)?)?;
        }
        Ok(columns)
    }

    #[getter]
    fn words(this: &Bound<Self>) -> Vec<Word> {
        words(this, 0..this.get().0.words.len())
    }

    /// Every phrase, parents first and left to right.
    #[getter]
    fn phrases(this: &Bound<Self>) -> Vec<Phrase> {
        (0..this.get().tree_phrases().len()).map(|index| Phrase::at(this, index)).collect()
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
        self.written(if self.0.tree.is_some() { Format::Brackets } else { Format::Tokens })
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<Sentence {}>", self.__str__()?))
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.written(Format::Svg).ok()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("from_json")?, (this.get().written(Format::Json)?,)))
    }

    /// Reads what `format("json")` wrote.
    #[staticmethod]
    fn from_json(json: String) -> PyResult<Self> {
        let options = read::Options { format: Some(read::InputFormat::Json), ..read::Options::default() };
        let sentence = Reader::new(Cursor::new(json), "<json>", &options).or_raise()?.sentences().next();
        sentence.ok_or_else(|| Error::new_err("the JSON holds no sentence"))?.map(Self).or_raise()
    }
}

impl Word {
    fn word(&self) -> &parirala::Word {
        &self.sentence.get().0.words[self.index]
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

    fn __repr__(&self) -> String {
        format!("<Word {} {} {}>", self.form(), self.lang().unwrap_or("_"), self.pos().unwrap_or("_"))
    }
}

impl Phrase {
    fn at(sentence: &Bound<Sentence>, index: usize) -> Self {
        Self {
            sentence: sentence.clone().unbind(),
            phrase: sentence.get().tree_phrases()[index].clone(),
            index: Some(index),
        }
    }

    /// What a search found: the tree's phrase with this label and these words, or else a stand-in for a tag or word.
    pub fn found(sentence: &Bound<Sentence>, label: &str, words: Range<usize>) -> Self {
        let phrase = parirala::Phrase::new(words, Some(label.into()));
        let is_it = |other: &parirala::Phrase| {
            other.words() == phrase.words() && other.label.as_deref().unwrap_or("X") == label
        };
        match sentence.get().tree_phrases().iter().position(is_it) {
            Some(index) => Self::at(sentence, index),
            None => Self { sentence: sentence.clone().unbind(), phrase, index: None },
        }
    }

    fn own_words(&self) -> &[parirala::Word] {
        &self.sentence.get().0.words[self.phrase.words()]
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
        self.phrase.label.as_deref()
    }

    /// The grammar's probability that these words are a phrase.
    #[getter]
    fn confidence(&self) -> Option<f32> {
        self.phrase.confidence
    }

    #[getter]
    fn words(&self, py: Python) -> Vec<Word> {
        words(self.sentence.bind(py), self.phrase.words())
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

    /// The phrases and words right under it, in order.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let sentence = self.sentence.bind(py);
        let Some((tree, index)) = sentence.get().0.tree.as_ref().zip(self.index) else {
            return self.words(py).into_iter().map(|word| word.into_bound_py_any(py)).collect();
        };
        let child = |child| match child {
            parirala::sentence::Child::Phrase(index) => Self::at(sentence, index).into_bound_py_any(py),
            parirala::sentence::Child::Word(index) => Word { sentence: self.sentence(py), index }.into_bound_py_any(py),
        };
        tree.children(index).map(child).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Phrase {} {}>", self.label().unwrap_or("_"), self.text())
    }
}

/// A dict for each phrase, ready for `pandas.DataFrame`. The sentences' own columns are carried along.
#[pyfunction]
pub fn phrase_rows<'py>(sentences: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let (py, mut rows) = (sentences.py(), Vec::new());
    for (number, sentence) in (1..).zip(each(sentences)?) {
        let sentence = sentence?;
        let columns = sentence.get().columns(py)?;
        for phrase in Sentence::phrases(&sentence) {
            let (row, phrase) = (PyDict::new(py), Bound::new(py, phrase)?);
            row.set_item("record", sentence.get().record())?;
            row.set_item("sentence", number)?;
            for name in ["label", "languages", "start", "end", "confidence", "text"] {
                row.set_item(name, phrase.getattr(name)?)?;
            }
            for (name, value) in &columns {
                row.set_item(if row.contains(&name)? { format!("input_{name}") } else { name.to_string() }, value)?;
            }
            rows.push(row);
        }
    }
    Ok(rows)
}

/// The sentences of any iterable. An item may be a list of them, as `parse_batch` gives.
pub fn each<'py>(
    sentences: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, Sentence>>> + use<'py>> {
    let listed = |item: PyResult<Bound<'py, PyAny>>| -> PyResult<Vec<Bound<'py, Sentence>>> {
        let item = item?;
        item.cast::<Sentence>().map_or_else(|_| item.extract(), |sentence| Ok(vec![sentence.clone()]))
    };
    Ok(sentences.try_iter()?.flat_map(move |item| match listed(item) {
        Ok(sentences) => sentences.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    }))
}
