//! Raw text, and where it came from.

use std::sync::Arc;

use super::Name;
use crate::error::Place;

/// Where a sentence came from.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Origin {
    /// The record's number, counted from 1 across all the inputs of a run.
    pub record: u64,
    /// The file and line at which the record starts.
    pub place: Place,
    /// The user's other columns (id, speaker, rating) as (name, value), carried to the output.
    pub columns: Option<Arc<[(Name, serde_json::Value)]>>,
}

impl Origin {
    /// About how much room the carried columns take.
    pub(crate) fn carried_bytes(&self) -> usize {
        let size = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string().len(), str::len);
        self.columns.as_deref().unwrap_or_default().iter().map(|(name, value)| name.len() + size(value)).sum()
    }
}

/// Raw text that is not yet split into sentences: a line, or a cell of a table.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Record {
    /// Where it came from.
    pub origin: Origin,
    /// The text as given.
    pub text: String,
}
