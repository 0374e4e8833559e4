//! Opening files through the library's reader, with its options as keywords.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use parirala::read::{self, Reader};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{Error, OrRaise, named};
use crate::nodes::Sentence;

pub fn open(path: &Path, keywords: Option<&Bound<PyDict>>, mut options: read::Options) -> PyResult<Reader> {
    for (key, value) in keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        match key.extract()? {
            "format" => options.format = Some(named(value.extract()?)?),
            "column" => options.column = Some(value.to_string()),
            "sheet" => options.sheet = Some(value.extract()?),
            "encoding" => {
                let encoding = read::encoding_named(value.extract()?);
                options.encoding = Some(encoding.map_err(|cause| Error::new_err(cause.to_string()))?);
            }
            "rename" => {
                let codes = value.extract::<HashMap<String, String>>()?.into_iter();
                options.renames = codes.map(|(old, new)| (old.into(), new.into())).collect();
            }
            "no_header" => options.no_header = value.extract()?,
            "tiers" => options.tiers = value.extract().map(|one| vec![one]).or_else(|_| value.extract())?,
            "retracings" => options.retracings = value.extract()?,
            "running_text" => options.running_text = value.extract()?,
            "function_tags" => options.function_tags = value.extract()?,
            other => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{other}'"))),
        }
    }
    Reader::open(path, &options).or_raise()
}

/// The sentences of an annotated file or a transcript, as they are. CoNLL-U's dependencies become trees.
#[pyfunction]
#[pyo3(name = "read", signature = (path, **options))]
pub fn read_annotated(py: Python, path: PathBuf, options: Option<&Bound<PyDict>>) -> PyResult<Vec<Sentence>> {
    let reader = open(&path, options, read::Options { annotated: true, ..Default::default() })?;
    py.detach(|| reader.sentences().map(|sentence| Ok(Sentence::new(sentence.or_raise()?, false))).collect())
}
