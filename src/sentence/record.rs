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
    /// The record at which its [text](Origin::text) began. With none, the record is a text of its own.
    pub text_start: Option<u64>,
}

impl Origin {
    /// The number of its text: a stretch of speech or writing through which spans run on. No switch lies between
    /// two texts.
    ///
    /// - A line or row of raw text is a text of its own, for it may be a stranger's post. So is a line of tokens, or
    ///   a tree in brackets.
    /// - A transcript or any other annotated file is one text, up to each [document](super::Opening::Document).
    /// - A reader can be told that each file is one running text, whatever it holds. A text never outlasts its file.
    ///
    /// The reader of files applies these rules to every format, so a format's own code leaves `text_start` alone.
    pub fn text(&self) -> u64 {
        self.text_start.unwrap_or(self.record)
    }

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
