//! Sentences out, in every format.
//!
//! ```
//! use parirala::write::{Format, Options, Writer};
//! use parirala::{Phrase, Sentence, Tree, Word};
//!
//! let mut sentence = Sentence::from_words(["sa", "bago", "-ng", "office"].map(Word::new).into());
//! sentence.tree = Some(Tree::new([0..4, 1..4, 1..3].map(|words| Phrase::new(words, None)).into()));
//! let mut text = String::new();
//! Writer::new(Format::Brackets, Options::default()).write(&sentence, &mut text)?;
//! assert_eq!(text, "[sa [[bago -ng] office]]\n");
//! # Ok::<(), parirala::Error>(())
//! ```

mod brackets;
mod conllu;
mod escape;
mod json;
mod penn;
mod phrases;
mod surface;
mod tagged;

use std::path::Path;

pub use self::escape::{csv_cell, csv_row, dot_text, xml_text};
use crate::{Error, Result, Sentence, Tree};

/// How sentences are written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// A tree a line in square brackets, for people.
    #[default]
    Brackets,
    /// The same, with a label on each phrase.
    #[cfg_attr(feature = "cli", value(alias = "labeled"))]
    Labelled,
    /// A Penn Treebank tree a line, for NLTK and EVALB.
    Ptb,
    /// A JSON object a line, with all that is known.
    #[cfg_attr(feature = "cli", value(alias = "jsonl"))]
    Json,
    /// Universal Dependencies' CoNLL-U.
    Conllu,
    /// A word a line: word, language and part of speech.
    Tagged,
    /// A sentence a line, with spaces between its words.
    Tokens,
    /// A sentence a line, as it was typed.
    Text,
    /// A phrase a row, for spreadsheets.
    Csv,
}

impl Format {
    /// The format that a file's extension stands for.
    pub fn from_extension(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "ptb" | "mrg" => Self::Ptb,
            "json" | "jsonl" => Self::Json,
            "conllu" => Self::Conllu,
            "tsv" => Self::Tagged,
            "tokens" => Self::Tokens,
            "csv" => Self::Csv,
            _ => return None,
        })
    }

    /// Whether it has nothing to show for a sentence without a tree.
    pub fn needs_trees(self) -> bool {
        !matches!(self, Self::Json | Self::Conllu | Self::Tagged | Self::Tokens | Self::Text)
    }
}

/// Choices within a format.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {}

/// Writes sentences one at a time. It keeps no state, so threads can share it.
#[derive(Debug, Clone, Copy)]
pub struct Writer {
    format: Format,
}

impl Writer {
    /// A writer of this format.
    pub fn new(format: Format, _options: Options) -> Self {
        Self { format }
    }

    /// Appends a sentence with its line ending. After an error, nothing has been appended.
    pub fn write(&self, sentence: &Sentence, out: &mut String) -> Result<()> {
        let words = &sentence.words;
        match self.format {
            Format::Brackets => brackets::write(words, tree_of(sentence)?, false, out),
            Format::Labelled => brackets::write(words, tree_of(sentence)?, true, out),
            Format::Ptb => penn::write(words, tree_of(sentence)?, out),
            Format::Json => json::write(sentence, out),
            Format::Tokens => surface::tokens(words, out),
            Format::Text => escape::push_on_one_line(&sentence.text, out),
            // These have no way to show a sentence with no words.
            Format::Conllu | Format::Tagged if words.is_empty() => return Ok(()),
            Format::Conllu => conllu::write(sentence, out),
            Format::Tagged => tagged::write(words, out),
            Format::Csv => return phrases::Sheet::for_columns_of(sentence).add(sentence, out),
        }
        out.push('\n');
        Ok(())
    }
}

fn tree_of(sentence: &Sentence) -> Result<&Tree> {
    static EMPTY: std::sync::LazyLock<Tree> = std::sync::LazyLock::new(Tree::default);
    let tree = sentence.tree.as_ref().or(sentence.words.is_empty().then(|| &*EMPTY));
    tree.ok_or_else(|| Error::unsuitable("the sentence has no tree; `parse` gives it one").at(&sentence.origin.place))
}

/// The index of each phrase's parent.
fn parents(tree: &Tree) -> impl Iterator<Item = Option<usize>> {
    let mut open: Vec<(usize, u32)> = Vec::with_capacity(16);
    tree.phrases().iter().enumerate().map(move |(index, phrase)| {
        while open.pop_if(|(_, end)| *end <= phrase.start).is_some() {}
        let parent = open.last().map(|&(parent, _)| parent);
        open.push((index, phrase.end));
        parent
    })
}
