//! `parirala table examples`.

use std::io::Write;
use std::process::ExitCode;

use parirala::table_views::{Evidence, Example, Pattern};
use parirala::write::ResultFormat;
use parirala::{Need, Result, Sentence};

use super::CorpusArgs;
use crate::output::FormatArgs;

/// List the word pairs behind a cell, in their context
///
/// Given the corpus that a table was built from, it finds as many as the cell's count.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table examples DET:tl NOUN:en corpus.conllu")]
pub struct Args {
    /// The first word's class: NOUN:en, the thesis's n:en, NOUN for any language, or :en for any tag
    left: Pattern,
    /// The next word's class
    right: Pattern,
    /// How many words to show on each side
    #[arg(long, value_name = "N", default_value_t = 5)]
    context: usize,
    /// List only the first N, and count the rest
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let parser = self.corpus.tagger.parser()?;
        let format = self.output.format()?;
        let mut output = self.corpus.open_output(&self.output.output, None)?;
        if format == ResultFormat::Csv {
            writeln!(output, "{}", Example::CSV_HEADER)?;
        }
        let evidence = Evidence { left: self.left, right: self.right, context: self.context };
        let find = |sentences: &mut Vec<Sentence>| sentences.iter().flat_map(|one| evidence.find(one)).collect();
        let mut found = 0;
        let status = self.corpus.input.map_batches(&parser, Need::Tags, find, |examples: Vec<Example>| {
            let wanted = self.limit.map_or(usize::MAX, |limit| limit.saturating_sub(found));
            found += examples.len();
            let lines: String = examples.iter().take(wanted).map(|example| line(example, format)).collect();
            Ok(output.write_all(lines.as_bytes())?)
        })?;
        output.finish()?;
        eprintln!("{found} found");
        Ok(status)
    }
}

fn line(example: &Example, format: ResultFormat) -> String {
    match format {
        ResultFormat::Csv => example.to_csv(),
        ResultFormat::Json => format!("{}\n", serde_json::json!(example)),
        _ => format!("{example}\n"),
    }
}
