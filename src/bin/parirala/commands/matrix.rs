//! `parirala matrix`.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::switching::{
    Discoverer, Discovery, MatrixPrediction, MatrixPredictor, MatrixSummary, MatrixTally, SYSTEM_CLASSES, Scope,
    Strategy, Verdicts,
};
use parirala::{Error, Name, Need, Parser, Result};
use serde::Serialize;

use super::metrics::printer::{InRecord, Printer, PrinterArgs};
use super::switches::generate::{self, PHRASE_RATE};
use super::switches::{second_input, worse};
use crate::input::InputArgs;
use crate::method::MethodArgs;
use crate::selection::SelectionArgs;

/// Find the matrix language, which gives a mixed sentence its grammar
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parirala matrix reviews.csv --column review --clauses --list
  parirala matrix corpus.conllu --discover --predict")]
pub struct Args {
    /// List every sentence or clause with each method's answer, in place of the summary
    #[arg(long, conflicts_with_all = ["discover", "predict"])]
    list: bool,

    /// Decide for each clause of the tree, not for each sentence
    #[arg(long)]
    clauses: bool,

    /// The tags of the system classes
    #[arg(long, value_name = "TAG", value_delimiter = ',', default_values = SYSTEM_CLASSES)]
    classes: Vec<Name>,

    /// Rank the tags by their words' frequencies, and try the top N as system classes
    #[arg(long)]
    discover: bool,

    /// With --discover, take the frequencies from this text in place of the input; once for each file
    #[arg(long, value_name = "FILE", requires = "discover")]
    frequencies: Vec<PathBuf>,

    /// Train a decision tree on simulated switching, and show what it relies on
    #[arg(long)]
    predict: bool,

    /// With --predict, simulate from this aligned parallel text, whose columns are in the order of --languages
    #[arg(long, value_name = "FILE", requires_all = ["predict", "languages"])]
    parallel: Option<PathBuf>,

    /// With --predict, the seed of the simulation
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    printer: PrinterArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    method: MethodArgs,
}

#[derive(Serialize)]
struct Row<'s> {
    mixed: bool,
    #[serde(flatten)]
    verdicts: Verdicts<'s>,
    text: String,
}

#[derive(Serialize)]
struct Results {
    #[serde(flatten)]
    summary: MatrixSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    discovery: Option<Discovery>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prediction: Option<MatrixPrediction>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let parser = self.method.parser()?;
        let paths = self.input.paths();
        let inputs = paths.iter().chain(&self.frequencies).chain(&self.parallel).chain(self.method.files());
        let mut printer = self.printer.open(inputs)?;
        let status = if self.list { self.list(&parser, &mut printer)? } else { self.summarise(&parser, &mut printer)? };
        printer.finish()?;
        Ok(status)
    }

    fn scope(&self) -> (Scope, Need) {
        if self.clauses { (Scope::Clause, Need::Tree) } else { (Scope::Sentence, Need::Tags) }
    }

    fn list(&self, parser: &Parser, printer: &mut Printer) -> Result<ExitCode> {
        let (scope, need) = self.scope();
        self.input.for_each(parser, need, |sentence| {
            scope.clauses(&sentence, &self.selection.selection()).iter().try_for_each(|clause| {
                let row =
                    Row { mixed: clause.is_mixed(), verdicts: clause.verdicts(&self.classes), text: clause.text() };
                printer.row(&InRecord { record: sentence.origin.record, row })
            })
        })
    }

    fn summarise(&self, parser: &Parser, printer: &mut Printer) -> Result<ExitCode> {
        let (scope, need) = self.scope();
        let mut tally = MatrixTally::new(self.classes.clone());
        let mut discoverer = self.discover.then(Discoverer::default);
        let mut predictor = self.predict.then(MatrixPredictor::default);
        let mut status = self.input.for_each(parser, need, |sentence| {
            for clause in scope.clauses(&sentence, &self.selection.selection()) {
                tally.add(&clause);
                predictor.iter_mut().for_each(|predictor| predictor.add(&clause));
                if let Some(discoverer) = &mut discoverer {
                    discoverer.add(&clause);
                    if self.frequencies.is_empty() {
                        discoverer.count_words(&clause);
                    }
                }
            }
            Ok(())
        })?;
        if let Some(discoverer) = discoverer.as_mut().filter(|_| !self.frequencies.is_empty()) {
            status = worse(status, self.count_words(parser, discoverer)?);
        }
        if let Some(predictor) = &mut predictor {
            status = worse(status, self.simulate(parser, predictor)?);
        }

        let results = Results {
            summary: tally.summary(),
            discovery: discoverer.map(|discoverer| discoverer.discovery()),
            prediction: predictor.map(|predictor| predictor.prediction(self.seed)).transpose()?,
        };
        if results.summary.mixed > 0 && results.summary.methods["system_morpheme"].languages.is_empty() {
            eprintln!(
                "parirala: the system classes decide nothing; if the tags are not UPOS, name them with --classes"
            );
        }
        let mut sections = results.summary.sections(if self.clauses { "clauses" } else { "sentences" });
        sections.extend(results.discovery.iter().flat_map(Discovery::sections));
        sections.extend(results.prediction.iter().flat_map(MatrixPrediction::sections));
        printer.result(&results, &sections)?;
        Ok(status)
    }

    fn count_words(&self, parser: &Parser, discoverer: &mut Discoverer) -> Result<ExitCode> {
        second_input(&self.input.flags, &self.frequencies).for_each(parser, Need::Tags, |sentence| {
            Scope::Sentence
                .clauses(&sentence, &self.selection.selection())
                .iter()
                .for_each(|whole| discoverer.count_words(whole));
            Ok(())
        })
    }

    /// Without parallel text, the predictor simulates from the corpus itself.
    fn simulate(&self, parser: &Parser, predictor: &mut MatrixPredictor) -> Result<ExitCode> {
        let Some(path) = &self.parallel else { return Ok(ExitCode::SUCCESS) };
        let languages = generate::two_languages(&self.selection.languages)?;
        let source = generate::Source { path, languages, encoding: self.input.flags.read.encoding };
        let (status, counts) = source.generate(parser, Strategy::Constituents(PHRASE_RATE), self.seed, |mixed| {
            let clauses = Scope::Sentence.clauses(&mixed.sentence, &self.selection.selection());
            clauses.iter().for_each(|whole| predictor.add_simulated(whole, &mixed.matrix));
            Ok(())
        })?;
        if counts.mixed == 0 {
            return Err(Error::unsuitable("no pair has a phrase that can be swapped").in_file(path.display()));
        }
        Ok(status)
    }
}
