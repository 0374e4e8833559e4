//! Finds a grammar by its name, its path or its bytes.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::{Grammar, file};
use crate::sentence::codes;
use crate::sentence::switch::is_language;
use crate::{Error, Result, Word};

/// The name and file of each built-in model. The first is the default.
#[cfg(not(without_models))]
static BUILT_IN: [(&str, &[u8]); 2] = [("taglish", parirala_taglish::FILE), ("es-en", parirala_es_en::FILE)];
#[cfg(without_models)]
static BUILT_IN: [(&str, &[u8]); 0] = [];

impl Grammar {
    /// The default model, which is for Taglish.
    pub fn builtin() -> Result<Arc<Self>> {
        Self::find(Self::builtin_names().next().ok_or_else(|| Error::usage("no model is built in; give a grammar"))?)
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

    /// The end of a message that names the first built-in model that `fits`. It loads them, so it is for errors.
    pub(crate) fn suggestion(fits: impl Fn(Arc<Self>) -> bool) -> String {
        let name = Self::builtin_names().find(|name| Self::find(name).is_ok_and(&fits));
        name.map(|name| format!(" (the built-in grammar `{name}` fits)")).unwrap_or_default()
    }

    /// The same, for a model that has all the languages of some words, if this one hasn't.
    pub(crate) fn suggestion_for(&self, words: &[Word]) -> String {
        let fits = |grammar: &Self| {
            let mut given = words.iter().filter_map(|word| word.lang.as_ref()).filter(|code| is_language(code));
            given.all(|code| codes::position(grammar.languages(), code).is_some())
        };
        if fits(self) { String::new() } else { Self::suggestion(|other| fits(&other)) }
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
