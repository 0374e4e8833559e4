//! `parirala table build`.

use std::io::Write;
use std::process::ExitCode;

use parirala::table::{Table, TagSet};
use parirala::write::ResultFormat;
use parirala::{Need, Result, Sentence};

use super::CorpusArgs;
use crate::choice::choice;
use crate::output::OutputArgs;

/// Count the neighbouring words of a corpus
///
/// Missing languages and tags are predicted. From trees, the table also records how tightly each pair binds.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table build tweets.txt --tags thesis -o tweets.table.json")]
pub struct Args {
    /// The parts of speech to count
    #[arg(long, value_parser = choice::<TagSet>(), default_value = "as-given", ignore_case = true)]
    tags: TagSet,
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
        let parser = self.corpus.tagger.parser()?;
        self.output.format_among(&[ResultFormat::Json])?;
        let mut output = self.corpus.open_output(&self.output, None)?;
        let count = |sentences: &mut Vec<Sentence>| -> Result<Table> {
            let mut part = Table::new(self.tags);
            for sentence in sentences {
                sentence.tree.take_if(|_| self.no_trees);
                part.add(sentence)?;
            }
            Ok(part)
        };
        let mut table = Table::new(self.tags);
        let status = self.corpus.input.map_batches(&parser, Need::Tags, count, |part| table.add_part(&part?))?;
        table.check_not_empty()?;
        output.write_all(table.to_json().as_bytes())?;
        output.finish()?;
        Ok(status)
    }
}
