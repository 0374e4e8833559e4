//! The Python package: each class wraps one of the library's, and holds no logic of its own.

mod analysis;
mod corpus;
mod errors;
mod files;
mod nodes;
mod parser;
mod phrase;
mod pool;
mod rows;
mod sentence;
mod sequence;
mod stream;
mod table;
mod word;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::{metrics, score, search};
    #[pymodule_export]
    use crate::errors::Error;
    #[pymodule_export]
    use crate::files::read_annotated;
    #[pymodule_export]
    use crate::nodes::{Phrase, Sentence, Word};
    #[pymodule_export]
    use crate::parser::Parser;
    #[pymodule_export]
    use crate::rows::{columns, phrase_rows};
    #[pymodule_export]
    use crate::sequence::Nodes;
    #[pymodule_export]
    use crate::table::Table;

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
