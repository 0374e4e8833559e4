//! The comments above a sentence, in CoNLL-U and in tagged words.

use serde_json::Value;

use super::lines::{MAX_SENTENCE_BYTES, too_large};
use crate::sentence::Opening;
use crate::{Name, Result, Sentence};

/// The name and value of a comment such as `# speaker = Ana`.
pub(crate) fn comment(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('#')?.split_once('=')?;
    Some((name.trim(), value.trim()))
}

#[derive(Default)]
pub(crate) struct Comments {
    opens: Opening,
    columns: Vec<(Name, Value)>,
    bytes: usize,
}

impl Comments {
    pub(crate) fn add(&mut self, line: &str) -> Result<()> {
        match line.trim_start_matches('#').split_whitespace().next() {
            Some("newpar") => self.opens = self.opens.max(Opening::Paragraph),
            Some("newdoc") => self.opens = Opening::Document,
            _ => {}
        }
        self.columns.extend(comment(line).map(|(name, value)| (name.into(), value.into())));
        self.bytes += line.len();
        if self.bytes > MAX_SENTENCE_BYTES { Err(too_large(MAX_SENTENCE_BYTES)) } else { Ok(()) }
    }

    /// Gives a sentence its opening and its carried columns.
    pub(crate) fn describe(self, mut sentence: Sentence) -> Sentence {
        sentence.opens = self.opens;
        sentence.origin.columns = (!self.columns.is_empty()).then(|| self.columns.into());
        sentence
    }
}
