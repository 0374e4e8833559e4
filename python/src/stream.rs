//! Texts and files parsed a piece at a time, with the interpreter lock released.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use parirala::read::Reader;
use parirala::sentence::Origin;
use parirala::stream::{self, Batch};
use parirala::{Item, Record};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyMapping, PyString};

use crate::corpus::is_missing;
use crate::errors::{Error, OrRaise};
use crate::nodes::Sentence;
use crate::pool::{CORES, Pool};

/// About the text in one of the library's batches.
const BATCH_BYTES: usize = 24_000;
/// Enough for threads to be seldom idle, and few enough to keep memory small.
const MOST_BATCHES_PER_THREAD: usize = 8;

/// How much to read ahead. It starts small, so that the first results come soon.
struct Pace {
    pool: Arc<Pool>,
    threads: usize,
    batches: usize,
}

impl Pace {
    fn new(pool: Arc<Pool>, threads: Option<usize>) -> Self {
        let threads = threads.unwrap_or(*CORES).clamp(1, 1024);
        Self { pool, threads, batches: threads }
    }

    fn next_size(&mut self) -> usize {
        let more = (2 * self.batches).min(MOST_BATCHES_PER_THREAD * self.threads);
        std::mem::replace(&mut self.batches, more)
    }
}

/// Gives each text's sentences.
#[pyclass(module = "parirala")]
pub struct Texts {
    pace: Pace,
    texts: Py<PyIterator>,
    taken: u64,
    ready: VecDeque<PyResult<Vec<Sentence>>>,
}

impl Texts {
    pub fn new(pool: Arc<Pool>, texts: &Bound<PyAny>, threads: Option<usize>) -> PyResult<Self> {
        if texts.is_instance_of::<PyString>() || texts.is_instance_of::<PyBytes>() {
            return Err(Error::new_err("this takes many texts; for one, use parse"));
        }
        // Going through a table gives its columns, or their names.
        if texts.get_type().hasattr("columns")? || texts.cast::<PyMapping>().is_ok() {
            return Err(PyTypeError::new_err(
                "this is a whole table; give its column of texts, as in table[\"review\"]",
            ));
        }
        Ok(Self { pace: Pace::new(pool, threads), texts: texts.try_iter()?.unbind(), taken: 0, ready: VecDeque::new() })
    }

    /// Reads and parses some more. A cell that can't be read ends the piece, and is raised in its turn.
    fn fill(&mut self, py: Python) -> PyResult<()> {
        let (first, mut room) = (self.taken + 1, self.pace.next_size() * BATCH_BYTES);
        let (mut records, mut fault) = (Vec::new(), None);
        for cell in self.texts.bind(py).clone() {
            self.taken += 1;
            match cell.and_then(|cell| text_of(&cell, self.taken - 1)) {
                Ok(text) => {
                    room = room.saturating_sub(1 + text.as_ref().map_or(0, String::len));
                    records.extend(text.map(|text| record(self.taken, text)));
                    self.ready.push_back(Ok(Vec::new()));
                }
                Err(error) => fault = Some(Err(error)),
            }
            if room == 0 || fault.is_some() {
                break;
            }
        }
        let Pace { pool, threads, .. } = &self.pace;
        let parsed = py.detach(|| pool.parse_all(stream::even_batches(records, *threads), *threads));
        for sentence in parsed.or_raise().inspect_err(|_| self.ready.clear())? {
            let record =
                sentence.as_ref().map_or_else(|error| error.place.line.unwrap_or(first), |it| it.origin.record);
            match (&mut self.ready[(record - first) as usize], sentence.or_raise()) {
                (Ok(sentences), Ok(sentence)) => sentences.push(Sentence::new(sentence, false)),
                (slot, Err(error)) => *slot = Err(error),
                (Err(_), Ok(_)) => {}
            }
        }
        self.ready.extend(fault);
        Ok(())
    }
}

#[pymethods]
impl Texts {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    pub fn __next__(&mut self, py: Python) -> PyResult<Option<Vec<Sentence>>> {
        if self.ready.is_empty() {
            py.check_signals()?;
            self.fill(py)?;
        }
        self.ready.pop_front().transpose()
    }
}

/// A text's number is also its line, by which an error names it.
pub fn record(number: u64, text: String) -> parirala::Result<Item> {
    let mut origin = Origin { record: number, ..Origin::default() };
    origin.place.line = Some(number);
    Ok(Item::Text(Record { origin, text }))
}

/// The text in a cell of a list, or of a pandas or Arrow column. An empty cell has none.
fn text_of(cell: &Bound<PyAny>, index: u64) -> PyResult<Option<String>> {
    let value =
        if !cell.is_instance_of::<PyString>() && cell.hasattr("as_py")? { &cell.call_method0("as_py")? } else { cell };
    match value.extract() {
        Ok(text) => Ok(Some(text)),
        Err(_) if is_missing(value)? => Ok(None),
        Err(_) => {
            Err(Error::new_err(format!("text {index} is {:.80}, which is not a valid string", format!("{value:?}"))))
        }
    }
}

/// Gives a file's sentences.
#[pyclass(module = "parirala")]
pub struct File {
    pace: Pace,
    /// The lock is never taken: Python's objects must be shareable, and a reader is not.
    batches: Mutex<Box<dyn Iterator<Item = Batch> + Send>>,
    ready: VecDeque<parirala::Result<parirala::Sentence>>,
}

impl File {
    pub fn new(pool: Arc<Pool>, reader: Reader, threads: Option<usize>) -> Self {
        let batches = Mutex::new(Box::new(stream::batches(reader)) as _);
        Self { pace: Pace::new(pool, threads), batches, ready: VecDeque::new() }
    }
}

#[pymethods]
impl File {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    pub fn __next__(&mut self, py: Python) -> PyResult<Option<Sentence>> {
        if self.ready.is_empty() {
            py.check_signals()?;
            let (size, batches) =
                (self.pace.next_size(), self.batches.get_mut().unwrap_or_else(PoisonError::into_inner));
            let Pace { pool, threads, .. } = &self.pace;
            self.ready = py.detach(|| pool.parse_all(batches.take(size).collect(), *threads)).or_raise()?.into();
        }
        Ok(self.ready.pop_front().transpose().or_raise()?.map(|sentence| Sentence::new(sentence, false)))
    }
}
