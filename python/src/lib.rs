//! The Python package: each class wraps one of the library's, and holds no logic of its own.

mod analysis;
mod errors;
mod parser;
mod sentence;
mod table;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::{metrics, score, search};
    #[pymodule_export]
    use crate::errors::Error;
    #[pymodule_export]
    use crate::parser::{Parser, read_annotated};
    #[pymodule_export]
    use crate::sentence::{Phrase, Sentence, Word, phrase_rows};
    #[pymodule_export]
    use crate::table::Table;
}
