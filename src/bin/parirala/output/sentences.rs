//! Writing a run's sentences in the format asked for.

use std::io::Write;
use std::path::Path;

use parirala::write::{Format, Writer};
use parirala::{Error, Result, Sentence};
use strum::VariantArray;

use super::file::Output;
use super::format::{FormatArgs, Offer};

pub struct AnySentences;

impl Offer for AnySentences {
    type Format = Format;
    const FORMATS: &[Format] = Format::VARIANTS;
}

pub type SentenceArgs<O = AnySentences> = FormatArgs<O>;

impl<O: Offer<Format = Format>> FormatArgs<O> {
    pub fn open_sentences(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<SentenceOutput> {
        let format = self.format()?;
        Ok(SentenceOutput { format, writer: Writer::new(format), output: self.open(inputs)? })
    }
}

/// A batch on its way to the output.
pub enum Prepared {
    Text(String),
    Sentences(Vec<Sentence>),
}

pub struct SentenceOutput {
    format: Format,
    writer: Writer,
    output: Output,
}

impl SentenceOutput {
    /// Does as much of the writing as a worker thread can. Give its results to [`SentenceOutput::write`].
    pub fn preparer(&self) -> impl Fn(&mut Vec<Sentence>, &mut Vec<Error>) -> Prepared + use<> {
        let format = self.format;
        move |sentences, errors| match format.can_be_joined() {
            true => Prepared::Text(write_all(&mut Writer::new(format), sentences, errors)),
            false => Prepared::Sentences(std::mem::take(sentences)),
        }
    }

    pub fn write(&mut self, batch: Prepared, errors: &mut Vec<Error>) -> Result<()> {
        let text = match batch {
            Prepared::Text(text) => text,
            Prepared::Sentences(sentences) => write_all(&mut self.writer, &sentences, errors),
        };
        Ok(self.output.write_all(text.as_bytes())?)
    }

    /// Writes sentences that come from no run of batches. One that the format can't hold is an error.
    pub fn write_now(&mut self, sentences: Vec<Sentence>) -> Result<()> {
        let mut errors = Vec::new();
        self.write(Prepared::Sentences(sentences), &mut errors)?;
        errors.into_iter().next().map_or(Ok(()), Err)
    }

    pub fn finish(mut self) -> Result<()> {
        let mut text = String::new();
        self.writer.finish(&mut text);
        self.output.write_all(text.as_bytes())?;
        self.output.finish()
    }
}

fn write_all(writer: &mut Writer, sentences: &[Sentence], errors: &mut Vec<Error>) -> String {
    let mut text = String::new();
    errors.extend(sentences.iter().filter_map(|sentence| writer.write(sentence, &mut text).err()));
    text
}
