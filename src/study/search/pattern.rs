//! A parsed pattern.

use std::str::FromStr;

use super::condition::{Condition, Needs};
use super::syntax;
use crate::sentence::switch::Selection;
use crate::{Error, Name, Result};

/// A parsed pattern. Make one with [`str::parse`]; the error shows a caret at the fault.
#[derive(Debug, Clone)]
pub struct Pattern {
    pub(super) condition: Condition,
    pub(super) names: Vec<Name>,
    pub(super) needs: Needs,
    pub(super) selection: Selection,
}

impl Pattern {
    /// The same pattern, where `selection` says which words can make a `{switch}`.
    pub fn with_switches(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// The names that it gives to nodes, in the order of [`Match::captures`](super::Match::captures).
    pub fn names(&self) -> &[Name] {
        &self.names
    }

    /// Whether the words must have languages before it is used.
    pub fn needs_languages(&self) -> bool {
        self.needs.languages
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (condition, names) = syntax::parse(text)?;
        Ok(Self { needs: condition.needs(), condition, names, selection: Selection::default() })
    }
}
