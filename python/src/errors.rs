//! The library's errors, in Python's terms.

use parirala::{Cause, Remedy};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use strum::{EnumMessage, VariantArray};

pyo3::create_exception!(parirala, Error, PyValueError, "Bad input, with its file, line and cause.");

/// Turns the library's errors into Python's.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for parirala::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match &error.cause {
            Cause::Io(cause) => std::io::Error::new(cause.kind(), error.to_string()).into(),
            _ => Error::new_err(explained(&error)),
        })
    }
}

/// An error, with the argument that gets past it.
pub fn explained(error: &parirala::Error) -> String {
    error.remedy.and_then(hint).map_or_else(|| error.to_string(), |hint| format!("{error}; {hint}"))
}

fn hint(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::OtherGrammar => "name another with Parser(grammar=...)".into(),
        Remedy::Column => "name the column of texts with column=...".into(),
        Remedy::NoHeader => "name the column of texts with column=..., or give no_header=True".into(),
        Remedy::Paragraphs => "give format=\"text\" for a record a line, or format=\"paragraphs\"".into(),
        Remedy::Tier => "name those that are speech with tiers=[...]".into(),
        Remedy::Undetermined => "use a grammar that knows them, or count only the rest with allow_und=True".into(),
        Remedy::Sheet => "pick one with sheet=...".into(),
        Remedy::Encoding(name) => format!("name the encoding, as in encoding={name:?}"),
        Remedy::InputFormat(name) => format!("name its format, as in format={name:?}"),
        Remedy::OutputFormat(name) => format!("try sentence.format({name:?})"),
        Remedy::Languages => "name the languages to count with languages=[...]".into(),
        Remedy::TagSet => "give both tables the same thesis_tags".into(),
        // The rest belong to jobs that only the command line does.
        _ => return None,
    })
}

/// The choice with this name. A choice's own name is the last of its spellings.
pub fn named<T: VariantArray + EnumMessage + Copy>(name: &str) -> PyResult<T> {
    let is_named = |choice: &&T| choice.get_serializations().iter().any(|known| known.eq_ignore_ascii_case(name));
    T::VARIANTS.iter().find(is_named).copied().ok_or_else(|| {
        let names: Vec<_> =
            T::VARIANTS.iter().filter_map(|choice| choice.get_serializations().last().copied()).collect();
        Error::new_err(format!("`{name}` is not one of {}", names.join(", ")))
    })
}
