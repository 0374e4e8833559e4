//! `parirala table sweep`.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::bracket::Threshold;
use parirala::table::Table;
use parirala::table_views::Sweep;
use parirala::{Need, Result};

use crate::corpus::{CorpusArgs, emit};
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
        let format = self.output.format()?;
        let (parser, output) = self.corpus.open(&self.output.output, self.table.as_slice())?;
        let given = self.table.as_ref().map(Table::open).transpose()?;
        let mut sweep = Sweep::new(given.as_ref().unwrap_or(parser.table()), &self.thresholds)?;
        let status = self.corpus.input.for_each(&parser, Need::Tags, |gold| sweep.add(&gold))?;
        emit(output, &sweep.finish()?.written(format)).map(|_| status)
    }
}
