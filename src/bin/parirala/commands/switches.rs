//! `parirala switches`.

pub(super) mod generate;
mod train;

use std::process::ExitCode;

use parirala::switching::SwitchCorpus;
use parirala::{Need, Result};

use self::train::TrainArgs;
use crate::corpus::{GroupArgs, StudyArgs};
use crate::method::TaggerArgs;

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
    group: GroupArgs,

    #[command(flatten)]
    study: StudyArgs<TaggerArgs>,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala switches predict --train conversation.tsv new.tsv")]
#[command(mut_arg("train", |flag| flag.required(true)))]
struct Predict {
    #[command(flatten)]
    train: TrainArgs,

    #[command(flatten)]
    study: StudyArgs<TaggerArgs>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            None => {
                let Evaluate { folds, seed, group, study } = self.evaluate;
                let corpus = SwitchCorpus::new(study.selection.selection()).with_folds(folds.into(), seed);
                study.open(&[])?.analyse(Need::Names, corpus, group.by)
            }
            Some(Command::Predict(Predict { train, study })) => {
                let mut opened = study.open(&train.train)?;
                let (predictor, status) =
                    train.learn(&study.corpus.input.flags, &opened.corpus.parser, study.selection.selection())?;
                opened.note(status);
                opened.list(Need::Names, |sentence| predictor.hits(&sentence.words))
            }
            Some(Command::Generate(args)) => args.run(),
        }
    }
}
