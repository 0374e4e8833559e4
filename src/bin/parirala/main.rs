//! The command line: flags in, library calls, an exit status out.

mod choice;
mod commands;
mod corpus;
mod input;
mod message;
mod method;
mod output;
mod selection;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use parirala::Cause;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(status) => status,
        Err(error) => match &error.cause {
            // `parirala ... | head` has what it asked for.
            Cause::Io(io) if io.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            cause => {
                eprintln!("parirala: {}", message::explained(&error));
                ExitCode::from(if matches!(cause, Cause::Usage(_)) { 2 } else { 1 })
            }
        },
    }
}
