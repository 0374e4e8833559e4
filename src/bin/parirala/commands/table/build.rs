//! `parirala table build`.

use std::process::ExitCode;

use parirala::table::Table;
use parirala::write::ResultFormat;
use parirala::{Need, Result, Sentence};

use super::flags::TagArgs;
use crate::corpus::{CorpusArgs, emit};
use crate::output::OutputArgs;

/// Count the neighbouring words of a corpus
///
/// Missing languages and tags are predicted. From trees, the table also records how tightly each pair binds.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table build tweets.txt --tags thesis -o tweets.table.json")]
pub struct Args {
    #[command(flatten)]
    tags: TagArgs,
    /// Count pairs only, even where the input has trees
    #[arg(long)]
    no_trees: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.output.format_among(&[ResultFormat::Json])?;
        let (parser, output) = self.corpus.open(&self.output, &[])?;
        let count = |sentences: &mut Vec<Sentence>| -> Result<Table> {
            let mut part = Table::new(self.tags.tags);
            for sentence in sentences {
                sentence.tree.take_if(|_| self.no_trees);
                part.add(sentence)?;
            }
            Ok(part)
        };
        let mut table = Table::new(self.tags.tags);
        let status = self.corpus.input.map_batches(&parser, Need::Tags, count, |part| table.add_part(&part?))?;
        table.check_not_empty()?;
        emit(output, &table.to_json()).map(|_| status)
    }
}
