//! `parirala switches`.

pub(super) mod generate;

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::switching::{Forecast, Selection, SwitchCorpus, SwitchModel};
use parirala::{Need, Parser, Result};
use serde::Serialize;

use super::metrics::printer::{InRecord, PrinterArgs};
use crate::input::{InputArgs, InputFlags, ReadArgs};
use crate::method::TaggerArgs;
use crate::selection::SelectionArgs;

/// Learn where speakers switch, and generate mixed sentences
///
/// Without a subcommand, scores three models by cross-validation on the input.
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  parirala switches conversation.tsv
  parirala switches predict --train conversation.tsv --text \"Sabi niya, late na daw\"
  parirala switches generate aligned.tsv --languages en,es"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    evaluate: Evaluate,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Score the boundary after each word, from the words before it
    Predict(Predict),
    /// Make mixed sentences from aligned parallel text
    Generate(generate::Args),
}

#[derive(clap::Args)]
struct Evaluate {
    /// The number of folds
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(2..=100))]
    folds: u16,

    /// The seed that deals the sentences to the folds
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    corpus: CorpusArgs,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala switches predict --train conversation.tsv new.tsv")]
struct Predict {
    /// The mixed text to learn from; once for each file
    #[arg(long, value_name = "FILE", required = true)]
    train: Vec<PathBuf>,

    /// The model to learn
    #[arg(long, value_enum, default_value_t)]
    model: SwitchModel,

    #[command(flatten)]
    corpus: CorpusArgs,
}

#[derive(clap::Args)]
struct CorpusArgs {
    #[command(flatten)]
    printer: PrinterArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    tagger: TaggerArgs,
}

#[derive(Serialize)]
struct Row<'w> {
    word: &'w str,
    lang: Option<&'w str>,
    #[serde(flatten)]
    forecast: Forecast,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            None => self.evaluate.run(),
            Some(Command::Predict(args)) => args.run(),
            Some(Command::Generate(args)) => args.run(),
        }
    }
}

impl Evaluate {
    fn run(self) -> Result<ExitCode> {
        let CorpusArgs { printer, input, selection, tagger } = self.corpus;
        let mut printer = printer.open(input.paths().iter().chain(tagger.files()))?;
        let (corpus, status) = read_corpus(&input, &tagger.parser()?, selection.selection())?;
        let validation = corpus.cross_validate(self.folds.into(), self.seed)?;
        printer.result(&validation, &validation.sections())?;
        printer.finish()?;
        Ok(status)
    }
}

impl Predict {
    fn run(self) -> Result<ExitCode> {
        let CorpusArgs { printer, input, selection, tagger } = self.corpus;
        let mut printer = printer.open(input.paths().iter().chain(&self.train).chain(tagger.files()))?;
        let parser = tagger.parser()?;
        let (corpus, training_status) =
            read_corpus(&second_input(&input.flags, &self.train), &parser, selection.selection())?;
        let predictor = corpus.learn(self.model)?;
        let status = input.for_each(&parser, Need::Names, |sentence| {
            sentence.words.iter().zip(predictor.forecasts(&sentence.words)).try_for_each(|(word, forecast)| {
                let row = Row { word: &word.form, lang: word.lang.as_deref(), forecast };
                printer.row(&InRecord { record: sentence.origin.record, row })
            })
        })?;
        printer.finish()?;
        Ok(worse(training_status, status))
    }
}

fn read_corpus(input: &InputArgs, parser: &Parser, selection: Selection) -> Result<(SwitchCorpus, ExitCode)> {
    let mut corpus = SwitchCorpus::new(selection);
    let status = input.for_each(parser, Need::Names, |sentence| {
        corpus.add(&sentence);
        Ok(())
    })?;
    Ok((corpus, status))
}

/// Files that are read beside the main input. They share its encoding, but their own names give their format.
pub(super) fn second_input(main: &InputFlags, files: &[PathBuf]) -> InputArgs {
    let read = ReadArgs { encoding: main.read.encoding, ..ReadArgs::default() };
    InputArgs { files: files.into(), text: None, flags: InputFlags { read, ..main.clone() } }
}

/// Failure if either run had a bad record.
pub(super) fn worse(first: ExitCode, second: ExitCode) -> ExitCode {
    if first == ExitCode::SUCCESS { second } else { first }
}
