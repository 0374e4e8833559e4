//! `parirala table`.

mod build;
mod compare;
mod examples;
mod filter;
mod merge;
mod show;
mod sweep;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use parirala::Result;
use parirala::Sheet;
use parirala::table::{Table, TagSet};
use parirala::write::ResultFormat;

use crate::input::InputArgs;
use crate::method::TaggerArgs;
use crate::output::{Output, OutputArgs};

/// Build, read and compare adjacency tables
///
/// A table counts how often each language and part of speech follows each other one.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parirala table build corpus.conllu -o corpus.table.json\n  \
                        parirala table show corpus.table.json --from en --to tl")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Build(build::Args),
    Show(show::Args),
    Examples(examples::Args),
    Merge(merge::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            Command::Build(args) => args.run(),
            Command::Show(args) => args.run(),
            Command::Examples(args) => args.run(),
            Command::Merge(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::Sweep(args) => args.run(),
        }
    }
}

// The flags of the commands that read a corpus.
#[derive(clap::Args)]
struct CorpusArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    tagger: TaggerArgs,
}

impl CorpusArgs {
    fn open_output(&self, output: &OutputArgs, table: Option<&PathBuf>) -> Result<Output> {
        output.open(self.input.paths().iter().chain(self.tagger.files()).chain(table))
    }
}

fn written(sheet: &Sheet, format: ResultFormat) -> String {
    match format {
        ResultFormat::Csv => sheet.to_csv(),
        ResultFormat::Json => format!("{:#}\n", sheet.to_json()),
        _ => sheet.to_text(),
    }
}

/// Opens a table file, and folds its tags into the thesis's classes if `tags` asks for them.
fn open(path: &Path, tags: TagSet) -> Result<Table> {
    Table::open(path)?.with_tags(tags).map_err(|error| error.in_file(path.display()))
}

fn emit<'a>(text: &str, output: &OutputArgs, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<ExitCode> {
    let mut output = output.open(inputs)?;
    output.write_all(text.as_bytes())?;
    output.finish()?;
    Ok(ExitCode::SUCCESS)
}
