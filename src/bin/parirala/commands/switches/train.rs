//! The flags that say which model of switch points to learn, and from what.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::switching::{Analysis, Coverage, Selection, SwitchCorpus, SwitchModel, SwitchPredictor};
use parirala::{Need, Parser, Remedy, Result};

use crate::choice::choice;
use crate::corpus::second_input;
use crate::input::InputFlags;

#[derive(clap::Args)]
pub struct TrainArgs {
    /// The mixed text to learn switch points from; once for each file
    #[arg(long, value_name = "FILE")]
    pub train: Vec<PathBuf>,

    /// The model to learn
    #[arg(long, value_parser = choice::<SwitchModel>(), default_value = "logistic", requires = "train")]
    model: SwitchModel,
}

impl TrainArgs {
    pub fn learn(
        &self,
        flags: &InputFlags,
        parser: &Parser,
        selection: Selection,
    ) -> Result<(SwitchPredictor, ExitCode)> {
        let (mut corpus, mut coverage) = (SwitchCorpus::new(selection.clone()), Coverage::default());
        let status = second_input(flags, &self.train).for_each(parser, Need::Names, |sentence| {
            coverage.add(&sentence, &selection);
            corpus.add(&sentence)
        })?;
        coverage.check().map_err(|error| error.remedied_by(Remedy::OtherGrammar))?;
        Ok((corpus.learn(self.model)?, status))
    }
}
