//! `parirala matrix`.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::switching::{Generator, MatrixLanguage, SYSTEM_CLASSES, Strategy};
use parirala::{Error, Name, Need, Result};

use super::switches::generate::{self, PHRASE_RATE};
use crate::corpus::{GroupArgs, StudyArgs, second_input};

/// Find the matrix language, which gives a mixed sentence its grammar
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parirala matrix reviews.csv --column review --clauses --list
  parirala matrix corpus.conllu --discover --predict")]
pub struct Args {
    /// List every sentence or clause with each method's answer, in place of the summary
    #[arg(long, conflicts_with_all = ["discover", "predict", "by"])]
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
    group: GroupArgs,

    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut study = self.study.open(&[&self.frequencies, self.parallel.as_slice()].concat())?;
        let mut matrix = MatrixLanguage::new(self.study.selection.selection(), self.classes, self.clauses);
        // Two of the three methods need only languages, so a sentence that can't be tagged is no error.
        study.corpus.tags_what_fits = !(self.clauses || self.discover || self.predict);
        let need = match self.clauses {
            true => Need::Tree,
            false if study.corpus.tags_what_fits => Need::Names,
            false => Need::Tags,
        };
        if self.list {
            return study.list(need, |sentence| matrix.hits(sentence));
        }
        let flags = &self.study.corpus.input.flags;
        if self.discover {
            matrix.discover();
        }
        if !self.frequencies.is_empty() {
            study.note(second_input(flags, &self.frequencies).for_each(
                &study.corpus.parser,
                Need::Tags,
                |sentence| {
                    matrix.add_frequencies(&sentence);
                    Ok(())
                },
            )?);
        }
        if self.predict {
            matrix.predict(self.seed);
        }
        if let Some(path) = &self.parallel {
            let languages = &self.study.selection.languages;
            let generator = Generator::new(languages, Strategy::Constituents(PHRASE_RATE), self.seed)?;
            let (status, [_, mixed]) = generate::run(generator, path, flags, &study.corpus.parser, |sentences| {
                sentences.iter().for_each(|sentence| matrix.add_generated(sentence));
                Ok(())
            })?;
            if mixed == 0 {
                return Err(Error::unsuitable("no pair has a phrase that can be swapped").in_file(path.display()));
            }
            study.note(status);
        }
        study.analyse(need, matrix, self.group.by)
    }
}
