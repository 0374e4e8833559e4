//! Parsing text and reading files, with the interpreter lock released.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use parirala::bracket::Threshold;
use parirala::language::Lexicon;
use parirala::read::{self, Reader};
use parirala::sentence::Origin;
use parirala::{Brackets, Grammar, Item, Need, Options, Record, Worker, stream};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyString};

use crate::errors::{Error, OrRaise, named};
use crate::sentence::Sentence;
use crate::table::Table;

/// Turns text into trees. It can be shared between threads, and pickled.
#[pyclass(module = "parirala", frozen)]
pub struct Parser {
    parser: parirala::Parser,
    method: (String, Option<String>),
    /// Workers between calls, so that a loop of single calls keeps their scratch space.
    idle: Mutex<Vec<Worker>>,
}

/// All that a parser is made of, by content and not by path, so that it unpickles on another machine.
type Pickled<'py> = (Option<Bound<'py, PyBytes>>, Option<String>, Option<String>, (String, Option<String>), [bool; 3]);

#[pymethods]
impl Parser {
    #[new]
    #[pyo3(signature = (*, grammar=None, table=None, lexicon=None, method="grammar", threshold=None, one_per_line=false, clean=false, morphemes=false))]
    #[expect(clippy::too_many_arguments, reason = "they are keyword arguments")]
    fn new(
        grammar: Option<PathBuf>,
        table: Option<&Table>,
        lexicon: Option<PathBuf>,
        method: &str,
        threshold: Option<&Bound<PyAny>>,
        one_per_line: bool,
        clean: bool,
        morphemes: bool,
    ) -> PyResult<Self> {
        let lexicon = lexicon.map(|path| Lexicon::open(path, &read::Options::default()));
        let options = Options {
            grammar: grammar.map(Grammar::open).transpose().or_raise()?.map(Arc::new),
            table: table.map(|table| table.0.clone()),
            lexicon: lexicon.transpose().or_raise()?.map(Arc::new),
            one_per_line,
            clean,
            morphemes,
            ..Options::default()
        };
        Self::with(options, (method.into(), threshold.map(ToString::to_string)))
    }

    /// The sentences of one text.
    fn parse(&self, py: Python, text: &str) -> PyResult<Vec<Sentence>> {
        py.detach(|| {
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut worker = idle().pop().unwrap_or_else(|| self.parser.worker());
            let sentences = worker.complete(vec![record(1, text)], Need::Tree);
            idle().push(worker);
            sentences.into_iter().map(|sentence| sentence.map(Sentence)).collect::<parirala::Result<_>>().or_raise()
        })
    }

    /// For each text, its sentences. Uses all cores unless `threads` says otherwise.
    #[pyo3(signature = (texts, *, threads=None))]
    fn parse_batch(&self, py: Python, texts: &Bound<PyAny>, threads: Option<usize>) -> PyResult<Vec<Vec<Sentence>>> {
        if texts.is_instance_of::<PyString>() {
            return Err(Error::new_err("parse_batch takes many texts; for one, use parse"));
        }
        let text = |(index, text): (usize, PyResult<Bound<PyAny>>)| {
            let text = text?;
            text.extract().map_err(|_| Error::new_err(format!("text {index} is {text:?}, which is not a valid string")))
        };
        let texts: Vec<PyBackedStr> = texts.try_iter()?.enumerate().map(text).collect::<PyResult<_>>()?;
        py.detach(|| {
            let mut parsed: Vec<Vec<Sentence>> = texts.iter().map(|_| Vec::new()).collect();
            let records = (1..).zip(&texts).map(|(number, text)| record(number, text));
            self.run(records, threads, |sentence| {
                parsed[sentence.origin.record as usize - 1].push(Sentence(sentence))
            })?;
            Ok(parsed)
        })
    }

    /// The sentences of a file in any input format, with whatever annotation it lacks filled in.
    #[pyo3(signature = (path, *, format=None, column=None, encoding=None, threads=None))]
    fn parse_file(
        &self,
        py: Python,
        path: PathBuf,
        format: Option<&str>,
        column: Option<String>,
        encoding: Option<&str>,
        threads: Option<usize>,
    ) -> PyResult<Vec<Sentence>> {
        let reader = open(&path, format, encoding, read::Options { column, skip_trees: true, ..Default::default() })?;
        py.detach(|| {
            let mut parsed = Vec::new();
            self.run(reader, threads, |sentence| parsed.push(Sentence(sentence)))?;
            Ok(parsed)
        })
    }

    /// The adjacency table in use.
    #[getter]
    fn table(&self) -> Table {
        Table(Arc::new(self.parser.table().clone()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Pickled<'py>,))> {
        let Options { grammar, table, lexicon, one_per_line, clean, morphemes, .. } = this.get().parser.options();
        let pickled = (
            grammar.as_ref().map(|grammar| PyBytes::new(this.py(), &grammar.to_bytes())),
            table.as_ref().map(|table| table.to_json()),
            lexicon.as_deref().map(serde_json::to_string).transpose().map_err(std::io::Error::from)?,
            this.get().method.clone(),
            [*one_per_line, *clean, *morphemes],
        );
        Ok((this.get_type().getattr("_unpickle")?, (pickled,)))
    }

    #[staticmethod]
    fn _unpickle(pickled: Pickled) -> PyResult<Self> {
        let (grammar, table, lexicon, method, [one_per_line, clean, morphemes]) = pickled;
        let grammar = grammar.map(|bytes| Grammar::from_bytes(bytes.as_bytes().to_vec()));
        let lexicon = lexicon.map(|json| serde_json::from_str(&json)).transpose().map_err(std::io::Error::from)?;
        let options = Options {
            grammar: grammar.transpose().or_raise()?.map(Arc::new),
            table: table.map(|json| Table::from_json(&json)).transpose()?.map(|table| table.0),
            lexicon: lexicon.map(Arc::new),
            one_per_line,
            clean,
            morphemes,
            ..Options::default()
        };
        Self::with(options, method)
    }
}

impl Parser {
    fn with(options: Options, method: (String, Option<String>)) -> PyResult<Self> {
        let brackets = match (method.0.as_str(), &method.1) {
            ("grammar", None) => Brackets::Grammar,
            ("table", None) => Brackets::Table,
            ("thesis", None) => Brackets::Thesis(Threshold::default()),
            ("thesis", Some(text)) => {
                Brackets::Thesis(text.parse().map_err(|cause| Error::new_err(format!("{cause}")))?)
            }
            _ => return Err(Error::new_err("the method is grammar, table or thesis, and only thesis has a threshold")),
        };
        let parser = parirala::Parser::new(Options { brackets, ..options }).or_raise()?;
        Ok(Self { parser, method, idle: Mutex::default() })
    }

    fn run(
        &self,
        items: impl Iterator<Item = parirala::Result<Item>> + Send,
        threads: Option<usize>,
        mut keep: impl FnMut(parirala::Sentence),
    ) -> PyResult<()> {
        let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        let work = |worker: &mut Worker, batch| worker.complete(batch, Need::Tree);
        let sink = |batch: Vec<parirala::Result<_>>| batch.into_iter().try_for_each(|sentence| sentence.map(&mut keep));
        stream::map_ordered(items, threads, || self.parser.worker(), work, sink).or_raise()
    }
}

fn record(number: u64, text: &str) -> parirala::Result<Item> {
    Ok(Item::Text(Record { origin: Origin { record: number, ..Origin::default() }, text: text.into() }))
}

fn open(path: &Path, format: Option<&str>, encoding: Option<&str>, options: read::Options) -> PyResult<Reader> {
    let encoding = encoding.map(read::encoding_named).transpose().map_err(|cause| Error::new_err(cause.to_string()))?;
    Reader::open(path, &read::Options { format: format.map(named).transpose()?, encoding, ..options }).or_raise()
}

/// The sentences of an annotated file, as they are. CoNLL-U's dependencies become trees.
#[pyfunction]
#[pyo3(name = "read", signature = (path, *, format=None, encoding=None))]
pub fn read_annotated(
    py: Python,
    path: PathBuf,
    format: Option<&str>,
    encoding: Option<&str>,
) -> PyResult<Vec<Sentence>> {
    let reader = open(&path, format, encoding, read::Options { annotated: true, ..Default::default() })?;
    py.detach(|| reader.sentences().map(|sentence| sentence.map(Sentence)).collect::<parirala::Result<_>>().or_raise())
}
