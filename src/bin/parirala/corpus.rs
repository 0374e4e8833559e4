//! What the commands that study a corpus share: their flags, and the run from input to results.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parirala::switching::{Analysis, Grouping, Study};
use parirala::{Hit, Need, Parser, Printer, Result, Sentence};

use crate::input::{InputArgs, InputFlags, ReadArgs};
use crate::message::explained;
use crate::method::{MethodArgs, TaggerArgs};
use crate::output::{FormatArgs, Output, OutputArgs};
use crate::selection::SelectionArgs;

/// Flags that make a parser.
pub trait ParserArgs: clap::Args {
    /// The parser, and the files that it was made from.
    fn load(&self) -> Result<(Parser, Vec<&PathBuf>)>;
}

impl ParserArgs for TaggerArgs {
    fn load(&self) -> Result<(Parser, Vec<&PathBuf>)> {
        Ok((self.parser()?, self.files().collect()))
    }
}

impl ParserArgs for MethodArgs {
    fn load(&self) -> Result<(Parser, Vec<&PathBuf>)> {
        Ok((self.parser()?, self.files().collect()))
    }
}

#[derive(clap::Args)]
pub struct CorpusArgs<P: ParserArgs = TaggerArgs> {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub method: P,
}

impl<P: ParserArgs> CorpusArgs<P> {
    /// The parser, and an output that is none of the inputs, nor of `others`.
    pub fn open(&self, output: &OutputArgs, others: &[PathBuf]) -> Result<(Parser, Output)> {
        let (parser, files) = self.method.load()?;
        Ok((parser, output.open(self.input.paths().iter().chain(files).chain(others))?))
    }
}

#[derive(clap::Args)]
pub struct StudyArgs<P: ParserArgs = MethodArgs> {
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    pub selection: SelectionArgs,
    #[command(flatten)]
    pub corpus: CorpusArgs<P>,
}

/// A study whose parser is made and whose output is open.
pub struct Opened {
    pub parser: Parser,
    input: InputArgs,
    format: parirala::write::ResultFormat,
    output: Output,
    /// Whether every record so far was good.
    status: ExitCode,
}

impl<P: ParserArgs> StudyArgs<P> {
    pub fn open(&self, other_inputs: &[PathBuf]) -> Result<Opened> {
        let format = self.output.format()?;
        let (parser, output) = self.corpus.open(&self.output.output, other_inputs)?;
        Ok(Opened { parser, input: self.corpus.input.clone(), format, output, status: ExitCode::SUCCESS })
    }
}

impl Opened {
    /// Takes the exit status of a run over other files than the main input.
    pub fn note(&mut self, status: ExitCode) {
        self.status = worse(self.status, status);
    }

    pub fn analyse(mut self, need: Need, analysis: impl Analysis, by: Option<Grouping>) -> Result<ExitCode> {
        let mut study = Study::new(analysis, by, Printer::new(self.format, &mut self.output));
        let status = self.input.for_each(&self.parser, need, |sentence| study.add(&sentence))?;
        study.finish()?.iter().for_each(|note| eprintln!("parirala: {}", explained(note)));
        self.output.finish().map(|()| worse(self.status, status))
    }

    pub fn list(mut self, need: Need, hits: impl Fn(&Sentence) -> Vec<Hit>) -> Result<ExitCode> {
        let mut printer = Printer::new(self.format, &mut self.output);
        let status = self.input.for_each(&self.parser, need, |sentence| printer.list(&sentence, hits(&sentence)))?;
        self.output.finish().map(|()| worse(self.status, status))
    }
}

/// Files that are read beside the main input. They share its encoding, but their own names give their format.
pub fn second_input(main: &InputFlags, files: &[PathBuf]) -> InputArgs {
    let read = ReadArgs { encoding: main.read.encoding, ..ReadArgs::default() };
    InputArgs { files: files.into(), text: None, flags: InputFlags { read, ..main.clone() } }
}

/// Failure if either run had a bad record.
pub fn worse(first: ExitCode, second: ExitCode) -> ExitCode {
    if first == ExitCode::SUCCESS { second } else { first }
}

/// Writes the whole of an output.
pub fn emit(mut output: Output, text: &str) -> Result<ExitCode> {
    output.write_all(text.as_bytes())?;
    output.finish().map(|()| ExitCode::SUCCESS)
}

/// Writes a file into a folder, which is made if need be.
pub fn emit_in(folder: &Path, name: &str, text: &str, inputs: &[PathBuf]) -> Result<ExitCode> {
    std::fs::create_dir_all(folder).map_err(|error| parirala::Error::from(error).in_file(folder.display()))?;
    emit(OutputArgs { output: Some(folder.join(name)) }.open(inputs)?, text)
}
