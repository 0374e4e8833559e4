//! The parser, and how it is made and pickled.

use std::path::PathBuf;
use std::sync::Arc;

use parirala::bracket::Threshold;
use parirala::language::Lexicon;
use parirala::{Brackets, Grammar, Options, read};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyMapping};

use crate::errors::{Error, OrRaise};
use crate::files::open;
use crate::nodes::Sentence;
use crate::pool::Pool;
use crate::stream::{File, Texts, record};
use crate::table::Table;

/// Turns text into trees. It can be shared between threads, and pickled.
#[pyclass(module = "parirala", frozen)]
pub struct Parser {
    pool: Arc<Pool>,
    method: Method,
    /// The grammar's name, if it is a built-in one.
    builtin: Option<&'static str>,
}

/// A name and a threshold.
type Method = (String, Option<String>);

#[derive(FromPyObject, IntoPyObject)]
enum PickledGrammar<'py> {
    Builtin(String),
    Content(Bound<'py, PyBytes>),
}

/// All that a parser is made of, by content and not by path, so that it unpickles on another machine.
type Pickled<'py> = (Option<PickledGrammar<'py>>, Option<String>, Option<String>, Method, [bool; 5]);

#[pymethods]
impl Parser {
    #[new]
    #[pyo3(signature = (*, grammar=None, table=None, lexicon=None, method="grammar", threshold=None, one_per_line=false, clean=false, morphemes=false, heads=true, lemmas=true))]
    #[expect(clippy::too_many_arguments, reason = "they are keyword arguments")]
    fn new(
        grammar: Option<PathBuf>,
        table: Option<&Table>,
        lexicon: Option<&Bound<PyAny>>,
        method: &str,
        threshold: Option<&Bound<PyAny>>,
        one_per_line: bool,
        clean: bool,
        morphemes: bool,
        heads: bool,
        lemmas: bool,
    ) -> PyResult<Self> {
        let options = Options {
            grammar: grammar.as_ref().map(Grammar::find).transpose().or_raise()?,
            table: table.map(|table| table.0.clone()),
            lexicon: lexicon.map(lexicon_of).transpose()?.map(Arc::new),
            ..Options::default()
        };
        let method = (method.into(), threshold.map(ToString::to_string));
        Self::with(options, grammar, method, [one_per_line, clean, morphemes, heads, lemmas])
    }

    /// The sentences of one text.
    fn parse(&self, py: Python, text: String) -> PyResult<Vec<Sentence>> {
        let sentences = py.detach(|| self.pool.parse(vec![record(1, text)]));
        sentences.into_iter().map(|sentence| Ok(Sentence::new(sentence.or_raise()?, true))).collect()
    }

    /// For each text, its sentences; an empty cell has none. Uses all cores unless `threads` says otherwise.
    #[pyo3(signature = (texts, *, threads=None))]
    fn parse_batch(&self, texts: &Bound<PyAny>, threads: Option<usize>) -> PyResult<Vec<Vec<Sentence>>> {
        let mut parsed = self.parse_iter(texts, threads)?;
        std::iter::from_fn(|| parsed.__next__(texts.py()).transpose()).collect()
    }

    /// The same as `parse_batch`, as an iterator that reads only a little ahead.
    #[pyo3(signature = (texts, *, threads=None))]
    fn parse_iter(&self, texts: &Bound<PyAny>, threads: Option<usize>) -> PyResult<Texts> {
        Texts::new(self.pool.clone(), texts, threads)
    }

    /// The sentences of a file in any input format, with whatever annotation it lacks filled in.
    #[pyo3(signature = (path, *, threads=None, **options))]
    fn parse_file(
        &self,
        py: Python,
        path: PathBuf,
        threads: Option<usize>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Sentence>> {
        let mut parsed = self.iter_file(path, threads, options)?;
        std::iter::from_fn(|| parsed.__next__(py).transpose()).collect()
    }

    /// The same as `parse_file`, as an iterator. It can go on after a bad record has raised its error.
    #[pyo3(signature = (path, *, threads=None, **options))]
    fn iter_file(&self, path: PathBuf, threads: Option<usize>, options: Option<&Bound<PyDict>>) -> PyResult<File> {
        let one_per_line = self.pool.parser.options().one_per_line;
        let grammar_languages = self.pool.parser.grammar().languages().into();
        let defaults = read::Options { skip_trees: true, one_per_line, grammar_languages, ..Default::default() };
        let reader = open(&path, options, defaults)?;
        Ok(File::new(self.pool.clone(), reader, threads))
    }

    /// The adjacency table in use.
    #[getter]
    fn table(&self) -> Table {
        Table(Arc::new(self.pool.parser.table().clone()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Pickled<'py>,))> {
        let Options { grammar, table, lexicon, one_per_line, clean, morphemes, .. } = self.pool.parser.options();
        let content = || Some(PickledGrammar::Content(PyBytes::new(py, &grammar.as_ref()?.to_bytes())));
        let pickled = (
            self.builtin.map(|name| PickledGrammar::Builtin(name.into())).or_else(content),
            table.as_ref().map(|table| table.to_json()),
            lexicon.as_deref().map(serde_json::to_string).transpose().map_err(std::io::Error::from)?,
            self.method.clone(),
            [*one_per_line, *clean, *morphemes, self.pool.heads, self.pool.lemmas],
        );
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (pickled,)))
    }

    #[staticmethod]
    fn _unpickle(pickled: Pickled) -> PyResult<Self> {
        let (grammar, table, lexicon, method, flags) = pickled;
        let (grammar, name) = match grammar {
            Some(PickledGrammar::Builtin(name)) => (Some(Grammar::find(&name)), Some(name.into())),
            Some(PickledGrammar::Content(bytes)) => {
                (Some(Grammar::from_bytes(bytes.as_bytes().to_vec()).map(Arc::new)), None)
            }
            None => (None, None),
        };
        let lexicon = lexicon.map(|json| serde_json::from_str(&json)).transpose().map_err(std::io::Error::from)?;
        let options = Options {
            grammar: grammar.transpose().or_raise()?,
            table: table.map(|json| Table::from_json(&json)).transpose()?.map(|table| table.0),
            lexicon: lexicon.map(Arc::new),
            ..Options::default()
        };
        Self::with(options, name, method, flags)
    }
}

impl Parser {
    fn with(options: Options, grammar: Option<PathBuf>, method: Method, flags: [bool; 5]) -> PyResult<Self> {
        let brackets = match (method.0.as_str(), &method.1) {
            ("grammar", None) => Brackets::Grammar,
            ("table", None) => Brackets::Table,
            ("thesis", None) => Brackets::Thesis(Threshold::default()),
            ("thesis", Some(text)) => {
                Brackets::Thesis(text.parse().map_err(|cause| Error::new_err(format!("{cause}")))?)
            }
            _ => return Err(Error::new_err("the method is grammar, table or thesis, and only thesis has a threshold")),
        };
        let [one_per_line, clean, morphemes, heads, lemmas] = flags;
        let parser =
            parirala::Parser::new(Options { brackets, one_per_line, clean, morphemes, ..options }).or_raise()?;
        let builtin = grammar
            .and_then(|given| Grammar::builtin_names().find(|name| given.as_os_str().eq_ignore_ascii_case(name)));
        Ok(Self { pool: Arc::new(Pool::new(parser, heads, lemmas)), method, builtin })
    }
}

/// From a file, or from a dict whose values are a language, or a tuple of language, tag and normal form.
fn lexicon_of(given: &Bound<PyAny>) -> PyResult<Lexicon> {
    let Ok(words) = given.cast::<PyMapping>() else {
        return Lexicon::open(given.extract::<PathBuf>()?, &read::Options::default()).or_raise();
    };
    let entry = |item: Bound<PyAny>| -> PyResult<[String; 4]> {
        let (word, value): (String, Bound<PyAny>) = item.extract()?;
        let parts = value.extract().map(|language| vec![Some(language)]).or_else(|_| value.extract());
        let Some(parts) = parts.ok().filter(|parts: &Vec<Option<String>>| parts.len() <= 3) else {
            return Err(Error::new_err(format!(
                "give `{word}` a language, or a tuple of language, tag and normal form"
            )));
        };
        let mut cells = [Some(word)].into_iter().chain(parts);
        Ok(std::array::from_fn(|_| cells.next().flatten().unwrap_or_default()))
    };
    Lexicon::from_entries(words.items()?.iter().map(entry).collect::<PyResult<Vec<_>>>()?).or_raise()
}
