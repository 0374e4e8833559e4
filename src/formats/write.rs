//! Sentences out, in every format.
//!
//! ```
//! use parirala::write::{Format, Writer};
//! use parirala::{Phrase, Sentence, Tree, Word};
//!
//! let mut sentence = Sentence::from_words(["sa", "bago", "-ng", "office"].map(Word::new).into());
//! sentence.tree = Some(Tree::new([0..4, 1..4, 1..3].map(|words| Phrase::new(words, None)).into())?);
//! let mut text = String::new();
//! Writer::new(Format::Brackets).write(&sentence, &mut text)?;
//! assert_eq!(text, "[sa [[bago -ng] office]]\n");
//! # Ok::<(), parirala::Error>(())
//! ```

mod brackets;
mod carried;
mod conllu;
mod csv;
mod format;
mod json;
mod penn;
mod rows;
mod surface;
mod tagged;
mod trees;

pub(crate) use self::carried::Carried;
use self::csv::Csv;
pub use self::format::{Format, ResultFormat};
pub use self::rows::{Cell, Rows};
pub use self::surface::{languages, push_text};
use self::trees::tree_of;
use crate::formats::draw::{self, Document, Picture};
use crate::{Result, Sentence};

/// Writes any number of sentences as one valid file.
#[derive(Debug)]
pub struct Writer {
    format: Format,
    csv: Csv,
    pictures: Document,
}

impl Writer {
    /// A writer that has written nothing yet.
    pub fn new(format: Format) -> Self {
        let picture = match format {
            Format::Latex => Picture::Latex,
            Format::Dot => Picture::Dot,
            _ => Picture::Svg,
        };
        Self { format, csv: Csv::default(), pictures: Document::new(picture) }
    }

    /// Appends a sentence with its line ending, after the header if it is the first and the format has one.
    ///
    /// # Errors
    /// If the format needs a tree that the sentence lacks, or can't hold one so large. The file stays valid.
    pub fn write(&mut self, sentence: &Sentence, out: &mut String) -> Result<()> {
        let words = &sentence.words;
        match self.format {
            Format::Brackets => brackets::write(words, tree_of(sentence)?, false, out),
            Format::Labelled => brackets::write(words, tree_of(sentence)?, true, out),
            Format::Ptb => penn::write(words, tree_of(sentence)?, out),
            Format::Json => json::write(sentence, out),
            Format::Tokens => surface::tokens(words, out),
            Format::Text => super::escape::push_on_one_line(&sentence.text, out),
            // These have no way to show a sentence with no words.
            Format::Conllu | Format::Tagged | Format::Tree if words.is_empty() => return Ok(()),
            Format::Conllu => conllu::write(sentence, out),
            Format::Tagged => tagged::write(sentence, out),
            Format::Tree => draw::terminal(sentence, out)?,
            Format::Csv => return self.csv.add(Rows::Phrases, sentence, out),
            Format::Words => return self.csv.add(Rows::Words, sentence, out),
            Format::Svg | Format::Latex | Format::Dot => return self.pictures.add(sentence, out),
        }
        out.push('\n');
        Ok(())
    }

    /// Appends what the file still lacks. For a format that [can be joined](Format::can_be_joined), that is nothing.
    pub fn finish(self, out: &mut String) {
        match self.format {
            Format::Csv => self.csv.finish(Rows::Phrases, out),
            Format::Words => self.csv.finish(Rows::Words, out),
            Format::Svg | Format::Latex | Format::Dot => self.pictures.finish(out),
            _ => {}
        }
    }
}
