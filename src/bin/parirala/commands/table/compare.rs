//! `parirala table compare`.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::Result;
use parirala::table_views::compare;
use parirala::write::ResultFormat;

use super::flags::{FilterArgs, TagArgs};
use crate::corpus::emit;
use crate::output::FormatArgs;

const ROWS_FOR_PEOPLE: usize = 20;

/// List the pairs that differ most between two tables
///
/// Rates are for each 10,000 pairs. `llr` is the log-likelihood ratio G², positive where A has more. `p_holm` is its
/// p-value, corrected for the number of pairs tested.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table compare tweets.table.json news.table.json --switches")]
pub struct Args {
    /// A file from `parirala table build`
    a: PathBuf,
    /// Another
    b: PathBuf,
    #[command(flatten)]
    tags: TagArgs,
    /// Show only this many pairs [default: 20 as text, otherwise all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let filter = self.filter.filter();
        let (a, b) = (self.tags.open(&self.a, &filter)?, self.tags.open(&self.b, &filter)?);
        let mut differences = compare(&a, &b, &filter)?;
        let format = self.output.format()?;
        if let Some(top) = self.top.or((format == ResultFormat::Text).then_some(ROWS_FOR_PEOPLE)) {
            differences.truncate(top);
        }
        emit(self.output.open([&self.a, &self.b])?, &differences.written(format))
    }
}
