//! The data model: records, sentences, words and trees. It knows no file format and no stage.

mod dependencies;
pub(crate) mod message;
pub mod tags;
#[cfg(test)]
pub(crate) mod testing;
mod tree;
mod word;

use std::sync::Arc;

pub use dependencies::{Dependencies, Dependency};
pub use tree::{Child, Phrase, Step, Tree};
pub use word::{Kind, Morpheme, Word};

use crate::error::{Error, Place, Result};

/// The most words that one sentence may have.
pub const MAX_WORDS: usize = 100_000;
/// The most phrases that one tree in a file may have, and so the deepest that they may nest.
pub const MAX_PHRASES: usize = 300_000;

/// A short string, such as a word, tag or label. Up to 24 bytes need no allocation.
pub type Name = compact_str::CompactString;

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

/// One unit of input.
#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    /// Text that still needs splitting.
    Text(Record),
    /// Words, with whatever annotation the input had.
    Sentence(Sentence),
}

impl Item {
    /// The sentence, for jobs that take annotation as it is. Raw text gives an error.
    pub fn into_sentence(self) -> Result<Sentence> {
        match self {
            Self::Sentence(sentence) => Ok(sentence),
            Self::Text(record) => {
                let cause = "this is raw text with no annotation: run `parse` on it, or name its --input-format";
                Err(Error::unsuitable(cause).at(&record.origin.place))
            }
        }
    }
}

/// The largest unit of text that a sentence is the first of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opening {
    /// Only itself: it goes on from the sentence before.
    #[default]
    Sentence,
    /// A paragraph or post: a record of raw text, or `# newpar` in CoNLL-U.
    Paragraph,
    /// A document: `# newdoc` in CoNLL-U.
    Document,
}

/// Words with their annotation. Each stage fills in what is missing and keeps what is there.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    /// Where it came from.
    pub origin: Origin,
    /// What it is the first sentence of.
    pub opens: Opening,
    /// The sentence as typed, or its words with spaces between them where the input had no text.
    pub text: String,
    /// The words in order. A blank record gives one sentence with none.
    pub words: Vec<Word>,
    /// The phrases over the words.
    pub tree: Option<Tree>,
    /// A head and a relation for each word.
    pub dependencies: Option<Dependencies>,
    /// Its lines in the treebank that it came from, so that fields which no stage uses can be written back.
    pub treebank_lines: Option<String>,
}

impl Sentence {
    /// A sentence whose text is its words with a space between them.
    pub fn from_words(mut words: Vec<Word>) -> Self {
        let mut text = String::with_capacity(words.iter().map(|word| word.form.len() + 1).sum());
        let mut start = 0;
        for word in &mut words {
            if start > 0 {
                text.push(' ');
            }
            text.push_str(&word.form);
            word.range_char = start..start + code_points(&word.form);
            start = word.range_char.end + 1;
        }
        Self { text, words, ..Self::default() }
    }
}

/// Refuses a sentence of more than [`MAX_WORDS`] words.
pub fn check_length(words: usize) -> Result<()> {
    if words > MAX_WORDS {
        return Err(Error::too_large(format!("the sentence has more than {MAX_WORDS} words, which is the limit")));
    }
    Ok(())
}

/// Refuses a tree of more than [`MAX_PHRASES`] phrases.
pub(crate) fn check_phrases(phrases: usize) -> Result<()> {
    if phrases > MAX_PHRASES {
        return Err(Error::too_large(format!("the tree has more than {MAX_PHRASES} phrases, which is the limit")));
    }
    Ok(())
}

/// The length of `text` in the unit of [`Word::range_char`].
pub(crate) fn code_points(text: &str) -> u32 {
    if text.is_ascii() { text.len() as u32 } else { text.chars().count() as u32 }
}
