//! What the commands that study a corpus share: their flags, and the run from input to results.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parirala::switching::{Analysis, Coverage, Grouping, Selection, Study};
use parirala::write::ResultFormat;
use parirala::{Error, Hit, Item, Need, Parser, Printer, Remedy, Result, Sentence};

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
pub struct GroupArgs {
    /// Take each group apart: a column such as `speaker`, or `sentence`, `record`, `text` or `file`
    #[arg(long, value_name = "GROUP")]
    pub by: Option<Grouping>,
}

#[derive(clap::Args, Clone, Copy)]
pub struct CoverageArgs {
    /// Go on even if most of a file is in none of the grammar's languages; those words are still left out
    #[arg(long, help_heading = "Which words count")]
    allow_und: bool,
}

impl CoverageArgs {
    /// Refuses a file that is mostly `und`, and otherwise says which codes were no language.
    pub fn check(self, coverage: Coverage) -> Result<()> {
        if !self.allow_und {
            coverage.check()?;
        }
        coverage.note().inspect(|note| eprintln!("parirala: {note}"));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct StudyArgs<P: ParserArgs = MethodArgs> {
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    pub selection: SelectionArgs,
    #[command(flatten)]
    coverage: CoverageArgs,
    #[command(flatten)]
    pub corpus: CorpusArgs<P>,
}

/// An input, with the parser that completes it and the check on its languages.
pub struct Corpus {
    pub parser: Parser,
    /// Whether to tag the sentences that came with languages but no tags, where the grammar knows those languages.
    pub tags_what_fits: bool,
    selection: Selection,
    coverage: CoverageArgs,
    input: InputArgs,
}

/// A study whose parser is made and whose output is open.
pub struct Opened {
    pub corpus: Corpus,
    format: ResultFormat,
    output: Output,
    /// Whether every record so far was good.
    status: ExitCode,
}

impl<P: ParserArgs> StudyArgs<P> {
    pub fn open(&self, other_inputs: &[PathBuf]) -> Result<Opened> {
        let format = self.output.format()?;
        let (parser, output) = self.corpus.open(&self.output.output, other_inputs)?;
        let corpus = Corpus::new(&self.corpus.input, parser, self.selection.selection(), self.coverage);
        Ok(Opened { corpus, format, output, status: ExitCode::SUCCESS })
    }
}

impl Opened {
    /// Takes the exit status of a run over other files than the main input.
    pub fn note(&mut self, status: ExitCode) {
        self.status = worse(self.status, status);
    }

    pub fn analyse(mut self, need: Need, analysis: impl Analysis, by: Option<Grouping>) -> Result<ExitCode> {
        let mut study = Study::new(analysis.clone(), by, Printer::new(self.format, &mut self.output));
        let status =
            self.corpus.for_each(need, |sentence| analysis.uses_languages(sentence), |sentence| study.add(sentence))?;
        study.finish()?.iter().for_each(|note| eprintln!("parirala: {}", explained(note)));
        self.output.finish().map(|()| worse(self.status, status))
    }

    pub fn list(mut self, need: Need, hits: impl Fn(&Sentence) -> Vec<Hit>) -> Result<ExitCode> {
        let mut printer = Printer::new(self.format, &mut self.output);
        let status = self.corpus.for_each(need, |_| true, |sentence| printer.list(sentence, hits(sentence)))?;
        self.output.finish().map(|()| worse(self.status, status))
    }
}

impl Corpus {
    pub fn new(input: &InputArgs, parser: Parser, selection: Selection, coverage: CoverageArgs) -> Self {
        Self { parser, tags_what_fits: false, selection, coverage, input: input.clone() }
    }

    /// Gives each sentence to `sink`, and then checks those for which `is_checked` says that their languages matter.
    pub fn for_each(
        &self,
        need: Need,
        is_checked: impl Fn(&Sentence) -> bool,
        mut sink: impl FnMut(&Sentence) -> Result<()>,
    ) -> Result<ExitCode> {
        let mut coverage = Coverage::default();
        let mut fit = Fit::default();
        let finish = |sentences: &mut Vec<Sentence>, _: &mut _| {
            if self.tags_what_fits {
                self.tag(sentences)?;
            }
            Ok(std::mem::take(sentences))
        };
        let status =
            self.input.try_batches(&self.parser, need, finish, |sentences: Result<Vec<Sentence>>, errors| {
                let mut sentences = sentences?;
                fit.check(sentences.len(), errors)?;
                sentences.iter_mut().try_for_each(|sentence| {
                    coverage.unify_codes(sentence, &self.selection);
                    if is_checked(sentence) {
                        coverage.add(sentence, &self.selection);
                    }
                    sink(sentence)
                })
            })?;
        self.coverage.check(coverage).map(|()| status)
    }

    fn tag(&self, sentences: &mut [Sentence]) -> Result<()> {
        let is_untagged = |sentence: &&mut Sentence| sentence.words.iter().any(|word| word.pos.is_none());
        let mut untagged: Vec<_> = sentences.iter_mut().filter(is_untagged).collect();
        let items = untagged.iter_mut().map(|sentence| Ok(Item::Sentence(std::mem::take(*sentence)))).collect();
        for (sentence, tagged) in untagged.into_iter().zip(self.parser.worker().complete(items, Need::TreeIfFit)) {
            *sentence = tagged?;
        }
        Ok(())
    }
}

/// How many more sentences the grammar has suited than not.
#[derive(Default)]
pub struct Fit(isize);

impl Fit {
    /// Ends a run in which most sentences need another grammar, for the figures of the rest would mislead.
    pub fn check(&mut self, sentences: usize, errors: &mut Vec<Error>) -> Result<()> {
        let is_unfit = |error: &Error| error.remedy == Some(Remedy::OtherGrammar);
        self.0 += sentences as isize - errors.iter().filter(|error| is_unfit(error)).count() as isize;
        errors.iter().position(is_unfit).filter(|_| self.0 < 0).map_or(Ok(()), |first| Err(errors.remove(first)))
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
    output.write_whole(text)?;
    output.finish().map(|()| ExitCode::SUCCESS)
}

/// Writes a file into a folder, which is made if need be.
pub fn emit_in(folder: &Path, name: &str, text: &str, inputs: &[PathBuf]) -> Result<ExitCode> {
    std::fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))?;
    emit(OutputArgs { output: Some(folder.join(name)) }.open(inputs)?, text)
}
