//! `parirala table`.

use std::process::ExitCode;

use parirala::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        Err(Error::usage("this command is not built yet"))
    }
}
