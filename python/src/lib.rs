//! The Python package: each class wraps one of the library's, and holds no logic of its own.

mod analysis;
mod parser;
mod sentence;
mod table;

use parirala::Cause;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(parirala, Error, PyValueError, "Bad input, with its file, line and cause.");

/// Turns the library's errors into Python's.
trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for parirala::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match &error.cause {
            Cause::Io(cause) => std::io::Error::new(cause.kind(), error.to_string()).into(),
            _ => Error::new_err(error.to_string()),
        })
    }
}

/// The choice that has this name on the command line.
fn named<T: clap::ValueEnum>(name: &str) -> PyResult<T> {
    T::from_str(name, true).map_err(|_| {
        let names =
            T::value_variants().iter().filter_map(|choice| Some(choice.to_possible_value()?.get_name().to_owned()));
        Error::new_err(format!("`{name}` is not one of {}", names.collect::<Vec<_>>().join(", ")))
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::Error;
    #[pymodule_export]
    use crate::analysis::{metrics, score, search};
    #[pymodule_export]
    use crate::parser::{Parser, read_annotated};
    #[pymodule_export]
    use crate::sentence::{Phrase, Sentence, Word, phrase_rows};
    #[pymodule_export]
    use crate::table::Table;
}
