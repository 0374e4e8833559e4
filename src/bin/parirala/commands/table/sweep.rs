//! `parirala table sweep`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use parirala::bracket::Threshold;
use parirala::table::Table;
use parirala::table_views::Sweep;
use parirala::{Need, Result};

use super::{CorpusArgs, written};
use crate::output::FormatArgs;

/// Score the thesis's method at many thresholds against gold trees
///
/// `joined` is the per cent of neighbouring words that reach the threshold, and so end up in one flat run.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table sweep gold.conllu --table corpus.table.json --thresholds 10,29,1%")]
pub struct Args {
    /// A file from `parirala table build` [default: the grammar's own table]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Counts, shares of all pairs such as 0.5%, or `scaled` [default: 29, scaled, and 0.1% to 100%]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    thresholds: Vec<Threshold>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let parser = self.corpus.tagger.parser()?;
        let given = self.table.as_ref().map(Table::open).transpose()?;
        let mut sweep = Sweep::new(given.as_ref().unwrap_or(parser.table()), &self.thresholds)?;
        let format = self.output.format()?;
        let mut output = self.corpus.open_output(&self.output.output, self.table.as_ref())?;
        let status = self.corpus.input.for_each(&parser, Need::Tags, |gold| sweep.add(&gold))?;
        output.write_all(written(&sweep.finish()?, format).as_bytes())?;
        output.finish()?;
        Ok(status)
    }
}
