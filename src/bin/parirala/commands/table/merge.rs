//! `parirala table merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::Result;
use parirala::table::TagSet;
use parirala::write::ResultFormat;

use crate::choice::choice;
use crate::output::OutputArgs;

/// Add tables together
///
/// The tables of a corpus's parts merge into exactly the table of the whole.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table merge 2023.table.json 2024.table.json -o all.table.json")]
pub struct Args {
    /// Files from `parirala table build`
    #[arg(value_name = "TABLE", required = true)]
    tables: Vec<PathBuf>,
    /// `thesis` folds every table into the nine classes first
    #[arg(long, value_parser = choice::<TagSet>(), default_value = "as-given", ignore_case = true)]
    tags: TagSet,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.output.format_among(&[ResultFormat::Json])?;
        let mut sum = super::open(&self.tables[0], self.tags)?;
        for path in &self.tables[1..] {
            sum.merge(&super::open(path, self.tags)?).map_err(|error| error.in_file(path.display()))?;
        }
        super::emit(&sum.to_json(), &self.output, &self.tables)
    }
}
