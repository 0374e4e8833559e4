//! `parirala table examples`.

use std::process::ExitCode;

use parirala::table_views::{Evidence, Pattern};
use parirala::{Need, Printer, Result};

use crate::corpus::CorpusArgs;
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
        let format = self.output.format()?;
        let (parser, mut output) = self.corpus.open(&self.output.output, &[])?;
        let mut printer = Printer::new(format, &mut output);
        let evidence = Evidence { left: self.left, right: self.right, context: self.context };
        let mut found = 0;
        let status = self.corpus.input.for_each(&parser, Need::Tags, |sentence| {
            found += evidence.list(&sentence, self.limit.unwrap_or(usize::MAX).saturating_sub(found), &mut printer)?;
            Ok(())
        })?;
        output.finish()?;
        eprintln!("{found} found");
        Ok(status)
    }
}
