//! A parsed pattern.

use std::str::FromStr;

use super::condition::Condition;
use super::syntax;
use crate::{Error, Result};

/// A parsed pattern. Make one with [`str::parse`]; the error shows a caret at the fault.
#[derive(Debug, Clone)]
pub struct Pattern {
    pub(super) condition: Condition,
}

impl Pattern {
    /// Whether the words must have languages before it is used.
    pub fn needs_languages(&self) -> bool {
        self.condition.needs_languages()
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self { condition: syntax::parse(text)? })
    }
}
