//! Finds a grammar by its name, its path or its bytes.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::{Grammar, file};
use crate::Result;

/// The name and file of each built-in model. The first is the default.
static BUILT_IN: [(&str, &[u8]); 1] = [("taglish", parirala_taglish::FILE)];

impl Grammar {
    /// The default model, which is for Taglish.
    pub fn builtin() -> Result<Arc<Self>> {
        Self::find(BUILT_IN[0].0)
    }

    /// The names of the built-in models.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The built-in model of this name, which is loaded once and shared, or else the grammar in this file.
    pub fn find(name: impl AsRef<Path>) -> Result<Arc<Self>> {
        static LOADED: [OnceLock<Arc<Grammar>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        let name = name.as_ref();
        let Some(index) = Self::builtin_names().position(|known| name.as_os_str().eq_ignore_ascii_case(known)) else {
            return Self::open(name).map(Arc::new);
        };
        if let Some(grammar) = LOADED[index].get() {
            return Ok(grammar.clone());
        }
        // A test checks the checksum, so that a short run needn't touch every page of the file.
        let grammar = file::read(Bytes::from_static(BUILT_IN[index].1), file::Checksum::Trust)?;
        Ok(LOADED[index].get_or_init(|| Arc::new(grammar)).clone())
    }

    /// Reads a file that `learn` wrote.
    pub(crate) fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        file::load(path).and_then(Self::from_bytes).map_err(|error| error.in_file(path.display()))
    }

    /// Reads what [`Self::to_bytes`] wrote. A damaged, truncated or foreign file is an error that says which.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self> {
        file::read(bytes.into(), file::Checksum::Verify)
    }

    /// The stored form, with its format version and checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self)
    }
}
