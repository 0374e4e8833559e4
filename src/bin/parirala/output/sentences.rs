//! Writing a run's sentences in the format asked for.

use std::io::Write;
use std::path::Path;

use parirala::write::{Format, Writer};
use parirala::{Error, Result, Sentence};

use super::{Output, OutputArgs};

#[derive(clap::Args, Clone, Default)]
pub struct SentenceArgs {
    /// The output's format [default: by the extension of --output, or brackets]
    #[arg(short, long, ignore_case = true)]
    pub format: Option<Format>,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl SentenceArgs {
    pub fn format(&self) -> Format {
        self.format.or_else(|| Format::from_extension(self.output.output.as_deref()?)).unwrap_or_default()
    }

    pub fn open(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<SentenceOutput> {
        Ok(SentenceOutput { writer: Writer::new(self.format()), output: self.output.open(inputs)? })
    }

    /// Does as much of the writing as a worker thread can. Give the result to [`SentenceOutput::write`].
    pub fn prepare(&self, sentences: &mut Vec<Sentence>, errors: &mut Vec<Error>) -> Prepared {
        let format = self.format();
        if !format.can_be_joined() {
            return Prepared::Sentences(std::mem::take(sentences));
        }
        Prepared::Text(write_all(&mut Writer::new(format), sentences, errors))
    }
}

/// A batch on its way to the output.
pub enum Prepared {
    Text(String),
    Sentences(Vec<Sentence>),
}

pub struct SentenceOutput {
    writer: Writer,
    output: Output,
}

impl SentenceOutput {
    pub fn write(&mut self, batch: Prepared, errors: &mut Vec<Error>) -> Result<()> {
        let text = match batch {
            Prepared::Text(text) => text,
            Prepared::Sentences(sentences) => write_all(&mut self.writer, &sentences, errors),
        };
        Ok(self.output.write_all(text.as_bytes())?)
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
