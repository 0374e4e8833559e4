//! `parirala convert`.

use std::process::ExitCode;

use parirala::Result;
use parirala::write::Format;

use crate::input::InputArgs;
use crate::output::SentenceArgs;

/// Rewrite annotated data in another format, without parsing
///
/// Languages and tags are kept wherever the format can hold them. Trees are derived from the heads in CoNLL-U.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  parirala convert treebank.conllu --format ptb -o treebank.ptb",
    mut_arg("one_per_line", |flag| flag.hide(true))
)]
pub struct Args {
    #[command(flatten)]
    output: SentenceArgs,
    /// Keep the traces, function tags and wrappers of Penn trees
    #[arg(long)]
    verbatim: bool,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut input = self.input.input();
        input.options.annotated = true;
        input.options.verbatim = self.verbatim;
        // A treebank's own lines already say all that CoNLL-U can say of its trees.
        let format = self.output.format()?;
        input.options.skip_trees =
            matches!(format, Format::Words | Format::Conllu | Format::Tagged | Format::Tokens | Format::Text);

        let mut output = self.output.open_sentences(&input.paths)?;
        let status = input.run_annotated(output.preparer(), |batch, errors| output.write(batch, errors))?;
        output.finish()?;
        Ok(status)
    }
}
