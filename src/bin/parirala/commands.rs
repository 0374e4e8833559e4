//! One module for each command.

mod convert;
mod grammar;
mod learn;
mod matrix;
mod metrics;
mod parse;
mod reference;
mod report;
mod score;
mod search;
mod switches;
mod table;

use std::process::ExitCode;

use clap::CommandFactory;
use parirala::Result;

/// A constituency parser for Taglish and other code-switched text.
#[derive(clap::Parser)]
#[command(name = "parirala", version, max_term_width = 100)]
#[command(after_help = "Example:\n  parirala parse --text \"Nag-drive siya sa bagong office kahapon.\"")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Parse(parse::Args),
    Score(score::Args),
    Convert(convert::Args),
    Table(table::Args),
    Learn(learn::Args),
    Grammar(grammar::Args),
    Metrics(metrics::Args),
    Matrix(matrix::Args),
    Switches(switches::Args),
    Report(report::Args),
    Search(search::Args),
    Tags(reference::Tags),
    Completions(reference::Completions),
    Man(reference::Man),
}

impl Cli {
    pub fn run(self) -> Result<ExitCode> {
        match self.command {
            Command::Parse(args) => args.run(),
            Command::Score(args) => args.run(),
            Command::Convert(args) => args.run(),
            Command::Table(args) => args.run(),
            Command::Learn(args) => args.run(),
            Command::Grammar(args) => args.run(),
            Command::Metrics(args) => args.run(),
            Command::Matrix(args) => args.run(),
            Command::Switches(args) => args.run(),
            Command::Report(args) => args.run(),
            Command::Search(args) => args.run(),
            Command::Tags(args) => args.run(),
            Command::Completions(args) => args.run(Self::command()),
            Command::Man(args) => args.run(Self::command()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_a_summary_and_an_example() {
        Cli::command().debug_assert();
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            let example = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(command.get_about().is_some() && example.contains("parirala "), "{}", command.get_name());
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
