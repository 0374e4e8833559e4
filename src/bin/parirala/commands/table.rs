//! `parirala table`.

mod build;
mod compare;
mod examples;
mod flags;
mod merge;
mod show;
mod sweep;

use std::process::ExitCode;

use parirala::Result;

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
