//! `parirala table merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use parirala::Result;
use parirala::table_views::Filter;
use parirala::write::ResultFormat;

use super::flags::TagArgs;
use crate::corpus::emit;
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
    #[command(flatten)]
    tags: TagArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.output.format_among(&[ResultFormat::Json])?;
        let mut sum = self.tags.open(&self.tables[0], &Filter::default())?;
        for path in &self.tables[1..] {
            sum.merge(&self.tags.open(path, &Filter::default())?).map_err(|error| error.in_file(path.display()))?;
        }
        emit(self.output.open(&self.tables)?, &sum.to_json())
    }
}
